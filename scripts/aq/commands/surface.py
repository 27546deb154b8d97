from datetime import date

import click

from aq.analysis.surface.request import DEFAULT_MAX_KM, METHODS, Request
from aq.commands import _extent_options
from aq.core.study import Study


@click.command()
@click.argument("what")
@click.option(
    "--year",
    type=click.IntRange(1957, 9999),
    metavar="YEAR",
    help="A design value's last year, or a mean's year. Default: the latest with enough sites.",
)
@_extent_options.start
@_extent_options.end
@click.option("--method", type=click.Choice(list(METHODS)), default="kriging", show_default=True)
@click.option(
    "--max-km",
    type=_extent_options.KM,
    default=DEFAULT_MAX_KM,
    show_default=True,
    help="Leave blank what is farther than this from every site.",
)
@click.option("--cell-km", type=_extent_options.KM, help="A cell's side. Default: by the area.")
@click.pass_obj
def command(
    study: Study,
    what: str,
    year: int | None,
    start: date | None,
    end: date | None,
    method: str,
    max_km: float,
    cell_km: float | None,
) -> None:
    """Map a design value or a mean between the monitors.

    WHAT is a standard, such as o3_8hr_2015 or pm25_annual, or a parameter's name or code. A
    parameter's mean is of --year, or from --start to --end. The grid and its standard error go to
    the study's `surfaces` folder as Parquet, GeoJSON, PNG and SVG, and the next `aq report` shows
    them.

    \b
    Examples:
      aq surface pm25_annual
      aq surface ozone --start 2025-05-01 --end 2025-09-30 --method idw
    """
    if (start or end) and not (start and end and start <= end and not year):
        raise click.UsageError("Give either --year, or --start and an --end that is no earlier.")

    from aq.analysis.surface.make import make

    first, last = (day.isoformat() if day else None for day in (start, end))
    make(study, Request(what, year, first, last, method, max_km, cell_km))
