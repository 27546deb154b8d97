from datetime import date
from pathlib import Path

import click

from aq.analysis.exposure.request import HEADINGS, METHODS, Request
from aq.analysis.surface.request import DEFAULT_MAX_KM
from aq.commands import _extent_options, _output_file
from aq.commands._slice_options import listed
from aq.core.study import Study

_FILE = click.Path(dir_okay=False, path_type=Path)


def _column(text: str) -> list[tuple[str, str]]:
    field, _, heading = text.partition("=")
    if field not in HEADINGS or not heading:
        raise ValueError(f"write FIELD=HEADING, where FIELD is one of {', '.join(HEADINGS)}")
    return [(field, heading)]


@click.command()
@click.argument("files", nargs=-1, type=_FILE, metavar="[POINTS] OUT")
@click.option("--tracts", is_flag=True, help="Use the census tracts of the study's counties.")
@listed(
    "--parameter parameters",
    lambda name: [name],
    metavar="NAME",
    help="Only this one: o3, pm25, or a metric such as no2_max_1hr.",
)
@_extent_options.start
@_extent_options.end
@click.option("--method", type=click.Choice(METHODS), default="kriging", show_default=True)
@click.option(
    "--max-km",
    type=_extent_options.KM,
    default=DEFAULT_MAX_KM,
    show_default=True,
    help="Use only the monitors this near a point.",
)
@listed("--column columns", _column, metavar="FIELD=HEADING", help="Such as id=record_number.")
@click.option("--date-order", type=click.Choice(["mdy", "dmy"]), help="For dates like 1/2/2023.")
@click.option("--overwrite", is_flag=True, help="Replace OUT if it exists.")
@click.pass_obj
def command(
    study: Study,
    files: tuple[Path, ...],
    tracts: bool,
    parameters: tuple[str, ...],
    start: date | None,
    end: date | None,
    method: str,
    max_km: float,
    columns: tuple[tuple[str, str], ...],
    date_order: str | None,
    overwrite: bool,
) -> None:
    """Estimate daily values at addresses or census tracts.

    POINTS is a table with id, latitude and longitude, and optionally a date, or a start and an end.
    OUT ends in .parquet, .arrow or .csv. Nothing of the points is kept in the study.

    \b
    Examples:
      aq exposure homes.csv exposure.parquet --parameter o3
      aq exposure --tracts tracts.csv --start 2023-01-01 --end 2023-12-31
    """
    if len(files) != (1 if tracts else 2):
        raise click.UsageError("Give POINTS and OUT, or --tracts and OUT.")
    *_, out = files
    if not (file_format := _output_file.FORMATS.get(out.suffix.lower())):
        raise click.UsageError("End OUT's name in .parquet, .arrow or .csv.")
    if not tracts and out.exists() and out.samefile(files[0]):
        raise click.UsageError("OUT would replace POINTS. Choose another name.")
    _extent_options.check_order(start, end)
    _output_file.refuse_existing(out, overwrite)

    from aq.analysis.exposure import make, points

    request = Request(parameters, start, end, method, max_km)
    if tracts:
        counties = out.with_stem(f"{out.stem}_counties")
        _output_file.refuse_existing(counties, overwrite)
        click.echo(make.at_tracts(study, request, out, counties, file_format))
    else:
        table = points.read_points(files[0], dict(columns), date_order)
        click.echo(make.at_points(study, request, table, out, file_format))
