from datetime import date
from pathlib import Path
from typing import Any

import click

from aq.commands import _extent_options, _output_file, _slice_options
from aq.core.console import counted
from aq.core.study import Study


@click.command()
@click.argument("what")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["parquet", "arrow", "csv"]),
    help="Default: by the file's ending.",
)
@_slice_options.sites
@_slice_options.parameters
@_slice_options.groups
@_slice_options.years
@_extent_options.start
@_extent_options.end
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
@click.pass_obj
def command(
    study: Study,
    /,
    what: str,
    file: Path,
    file_format: str | None,
    start: date | None,
    end: date | None,
    overwrite: bool,
    **limits: Any,
) -> None:
    """Write a table or a query as Parquet, Arrow or CSV.

    WHAT is a mart or any other table of `aq sql`, a query, or `openair` for openair's wide table.

    \b
    Examples:
      aq export pollutant_daily daily.csv
      aq export pollutant_hourly ozone.parquet --parameter o3 --years 2021-2023
      aq export "from site_registry where county_name = 'Bexar'" bexar.arrow
      aq export openair mydata.csv --site 480290032
    """
    if not (file_format := file_format or _output_file.FORMATS.get(file.suffix.lower())):
        raise click.UsageError("End the file's name in .parquet, .arrow or .csv, or give --format.")
    _extent_options.check_order(start, end)
    _output_file.refuse_existing(file, overwrite)
    from aq.analysis.export.export import export
    from aq.core.parameters import group
    from aq.lake.row_filter import RowFilter

    groups = tuple(map(group, limits["groups"]))
    rows = RowFilter(limits["sites"], limits["parameters"], groups, limits["years"], start, end)
    click.echo(f"Wrote {counted(export(study, what, file, file_format, rows), 'row')} to {file}.")
