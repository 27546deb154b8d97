from datetime import date, timedelta

import click

from aq.commands import _slice_options
from aq.core.console import counted, note
from aq.core.study import Study


@click.command()
@click.option(
    "--older-than-days",
    type=click.IntRange(0, 100_000),
    metavar="N",
    help="What was measured more than N days before today.",
)
@_slice_options.sites
@click.option(
    "--file",
    "files",
    multiple=True,
    metavar="NAME",
    help="What this file, or each file in this folder, brought.",
)
@click.option(
    "--ledger-id", "ledger_ids", type=int, multiple=True, help="A file, by its ledger entry."
)
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@click.pass_obj
def command(
    study: Study,
    older_than_days: int | None,
    sites: tuple[str, ...],
    files: tuple[str, ...],
    ledger_ids: tuple[int, ...],
    yes: bool,
) -> None:
    """Remove rows by age, site or landed file.

    Shows what would go, and asks. A row goes if it meets every condition. The marts are built
    again, and what was purged can land again.

    \b
    Examples:
      aq purge --file ozone_2019.csv
      aq purge --site 480290032 --older-than-days 3650 --yes
    """
    if older_than_days is None and not (sites or files or ledger_ids):
        raise click.UsageError("Say what to purge: --older-than-days, --site or --file.")
    from aq.lake.change import now
    from aq.lake.row_filter import RowFilter
    from aq.landing.refill import refill
    from aq.maintenance.purge import purge
    from aq.maintenance.renew_marts import renew_marts
    from aq.maintenance.selection import Selection

    def approve(preview: str) -> None:
        click.echo(preview)
        if not yes:
            click.confirm("Purge them?", abort=True, err=True)

    end = None if older_than_days is None else date.today() - timedelta(older_than_days + 1)
    start = now()
    n_rows = purge(study, Selection(RowFilter(sites=sites, end=end), files, ledger_ids), approve)
    click.echo(f"Purged {counted(n_rows, 'row')}.")
    if n_rows:
        note("The raw files are unchanged: landing them, or their folder, brings the rows back.")
        refill(study, since=start)
    renew_marts(study)
