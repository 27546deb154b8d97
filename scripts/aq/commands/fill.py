import click

from aq.core.study import Study


@click.command()
@click.pass_obj
def command(study: Study) -> None:
    """Fill gaps of up to 48 hours, and say how well.

    Each missing hour gets an estimate with a 90% interval, from the hours around it, other sites
    and pollutants, the weather and the time of day. The results are the tables
    pollutant_hourly_filled, pollutant_daily_filled and fill_accuracy. No mart reads them, and the
    next change to the lake removes them.

    \b
    Examples:
      aq fill
      aq export pollutant_daily_filled filled.csv
    """
    from aq.analysis.fill.fill import fill
    from aq.analysis.fill.summary import summary

    fill(study)
    click.echo(summary(study))
