"""Options that give a day or a distance."""

import math
from datetime import date
from typing import Any

import click


class _Day(click.ParamType[date]):
    name = "date"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        day: date = click.DateTime(["%Y-%m-%d"]).convert(value, param, ctx).date()
        return day


class _Kilometres(click.FloatRange):
    name = "km"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(km := super().convert(value, param, ctx)):  # which passes any range
            self.fail(f"{value} is not a number.", param, ctx)
        return km


KM = _Kilometres(0.01, 5000)
start = click.option("--start", type=_Day(), help="The first day, as 2023-05-01.")
end = click.option("--end", type=_Day(), help="The last day.")


def check_order(start: date | None, end: date | None) -> None:
    if start and end and start > end:
        raise click.UsageError("--start lies after --end.")
