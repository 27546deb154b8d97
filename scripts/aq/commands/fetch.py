import click

from aq.commands import _slice_options
from aq.core.cells import site_id
from aq.core.study import Study


def _county(text: str) -> list[str]:
    from aq.fetch.choice import county_code

    return [county_code(text)]


@click.command()
@click.argument("what", nargs=-1, type=click.Choice(["samples", "monitors", "weather", "recent"]))
@_slice_options.listed(
    "--county counties", _county, metavar="COUNTY", help="Its sites: 48029, Bexar or 'Bexar TX'."
)
@_slice_options.listed(
    "--site sites", lambda text: [site_id(text)], metavar="AQSID", help="Only this site."
)
@_slice_options.parameters
@_slice_options.groups
@_slice_options.years
@click.option("--airdata", is_flag=True, help="Take samples from AirData even if a key is set.")
@click.option("--again", is_flag=True, help="Fetch and land also what seems not to have changed.")
@click.option("--exclude", multiple=True, metavar="GLOB", help="Keep, but do not land, these.")
@click.option("--no-build", is_flag=True, help="Stop once the replies have landed.")
@click.pass_obj
def command(
    study: Study,
    what: tuple[str, ...],
    counties: tuple[str, ...],
    sites: tuple[str, ...],
    parameters: tuple[int, ...],
    groups: tuple[str, ...],
    years: tuple[int, ...],
    airdata: bool,
    again: bool,
    exclude: tuple[str, ...],
    no_build: bool,
) -> None:
    """Fetch what EPA has added or changed, build, and say which design values moved.

    Samples and monitor lists come from the AQS API if AQS_EMAIL and AQS_KEY are set; otherwise
    samples come from AirData. Weather comes from Open-Meteo. By default: the criteria pollutants
    at the study's sites, for this year and the ten before. With nothing chosen, all that was
    fetched before is brought up to today.

    `recent` needs no key. It adds AirNow's preliminary hours, from where the study's data end.

    \b
    Examples:
      aq fetch
      aq fetch recent
      aq fetch samples weather --county "Bexar TX" --groups Ozone --years 2021-2023
      aq fetch monitors --county 48029 --parameter pm25 --years 1990-2025
    """
    from aq.fetch.choice import choose
    from aq.fetch.design_value_changes import build_and_compare
    from aq.fetch.fetch import fetch

    chosen = (counties + sites, parameters, groups, years)
    what = what or (("samples",) if any(chosen) else ())
    choices = [choose(subject, *chosen) for subject in what]
    fetch(study, choices, airdata=airdata, again=again, exclude=exclude)
    if not no_build:
        build_and_compare(study)
