"""Options that choose a part of the data. Each may be repeated, or list values with commas."""

import re
from collections.abc import Callable
from typing import Any

import click

from aq.core.cells import is_aqs_id, site_or_name

Command = Callable[..., None]


def listed(
    name: str, meaning: Callable[[str], list[Any]], **settings: Any
) -> Callable[[Command], Command]:
    """An option whose values are what `meaning` makes of each text between its commas."""

    def parse(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> Any:
        try:
            parts = (part.strip() for text in texts for part in text.split(","))
            return tuple(value for part in parts for value in meaning(part))
        except ValueError as error:
            raise click.BadParameter(str(error)) from error

    return click.option(*name.split(), multiple=True, callback=parse, **settings)


def _years(text: str) -> list[int]:
    found = re.fullmatch(r"(\d{4})(?:-(\d{4}))?", text)
    if not found or found[1] > (found[2] or found[1]):
        raise ValueError("write years such as 2023, 2021-2023 or 2019,2023")
    return list(range(int(found[1]), int(found[2] or found[1]) + 1))


def _sites(context: click.Context, _: click.Parameter, texts: tuple[str, ...]) -> tuple[str, ...]:
    """Commas separate AQS ids. In a name, a comma is part of it."""
    sites = []
    try:
        for text in texts:
            parts = [site_or_name(part) for part in text.split(",") if part.strip()]
            sites += parts if parts and all(map(is_aqs_id, parts)) else [site_or_name(text)]
    except ValueError as error:
        raise click.BadParameter(str(error)) from error
    return tuple(sites)


def _parameter(text: str) -> list[int]:
    from aq.core.parameters import parameter

    return [parameter(text).code]


def _standard(text: str) -> list[str]:
    from aq.analysis.naaqs.standards import standard_named

    return [standard_named(text).name]


def _group(text: str) -> list[str]:
    """As the lake spells it. Each command says for itself that it has no such group."""
    from aq.core.parameters import known_group

    return [known_group(text) or text]


parameters = listed(
    "--parameter parameters", _parameter, metavar="NAME", help="Only this one: o3, or 44201."
)
years = listed("--years", _years, metavar="YEARS", help="Only these: 2023, or 2021-2023.")
groups = listed("--groups", _group, metavar="NAMES", help="Only these: Ozone,PM2.5.")
sites = click.option(
    "--site", "sites", multiple=True, callback=_sites, metavar="SITE", help="Only this id or name."
)
standards = listed(
    "--standard standards", _standard, metavar="NAME", help="Only this one, such as o3_8hr_2015."
)
