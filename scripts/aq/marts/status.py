"""What a study holds, its gaps, and whether its marts are up to date."""

from collections.abc import Callable

import duckdb

from aq.core.console import counted
from aq.core.engine import Connection
from aq.core.errors import AqError
from aq.core.study import Study
from aq.lake.lake import Lake, open_lake
from aq.marts import checks, record, tables
from aq.marts.compiled_views import Relation
from aq.marts.formats import short_table

_HOLDINGS = """
    select
        data, count(distinct place) as sites, count(*) as rows,
        min(date_local) as first_day, max(date_local) as last_day
    from (
        select pollutant_group as data, aqsid as place, date_local from lake.pollutants
        union all
        select pollutant_group || ' (daily)', aqsid, date_local from lake.summaries
        union all
        select 'weather', location, date_local from lake.weather
    )
    group by data order by data"""

_LONGEST_GAPS = """
    select
        coalesce(pollutant_name, 'weather') as data, coalesce(aqsid, weather_station) as site,
        first_date as first_day, last_date as last_day, n_days as days
    from data_gaps
    order by days desc, data, site, first_day
    limit 5"""


def describe(study: Study, views: Callable[[], list[Relation]]) -> str:
    """`views` gives the model `data_gaps` as dbt compiled it."""
    lake = open_lake(study.lake)
    built = record.read(study)
    megabytes = sum(entry["bytes"] for entry in lake.files.values()) / 1e6
    origin = "simulated" if lake.simulated else "real"
    try:
        with tables.connect(lake) as connection:
            holdings = short_table(connection.sql(_HOLDINGS))
            tables.add_marts(connection, study, built, views())
            gaps = short_table(connection.sql(_LONGEST_GAPS))
            sections = [
                f"{study.home}: {origin} data, {megabytes:,.1f} MB\n{_landings(connection)}",
                holdings or "The lake holds no measurements.",
                gaps and f"The longest gaps:\n{gaps}",
                _marts(study, lake, built),
            ]
    except duckdb.Error as error:
        cause = str(error).splitlines()[0]
        raise AqError(f"{cause}\n`aq verify` checks every file of the lake.") from error
    return "\n\n".join(filter(None, sections))


def _landings(connection: Connection) -> str:
    [(files, latest, rejects, conflicts)] = connection.execute(
        """select
            count(distinct (landing, file_name, sha256)), max(landed_at),
            (select count(*) from lake.rejects where reason != 'no value'),
            (select count(*) from lake.conflicts)
        from lake.ledger"""
    ).fetchall()
    when = f", the last on {latest:%Y-%m-%d %H:%M} UTC" if latest else ""
    problems = f"{counted(rejects, 'reject')} and {counted(conflicts, 'conflict')}"
    return f"{counted(files, 'file')} landed{when}, with {problems}."


def _marts(study: Study, lake: Lake, built: record.BuildRecord | None) -> str:
    if not built:
        return "The marts have not been built. Run `aq build`."
    paths = [path for mart in built.marts for path in mart.paths]
    if missing := [path for path in paths if not (study.home / path).exists()]:
        state = f"The marts lack {missing[0]}. Run `aq build`."
    elif cause := built.why_not_current(lake):
        state = f"{cause}. Run `aq build`."
    else:
        state = "The marts are up to date."
    return f"{state}\nBuilt on {built.built_at:%Y-%m-%d %H:%M} UTC: {checks.summary(built.checks)}"
