"""A lone midnight value is taken for a 24-hour sample until other files show it to be an hour.

This runs on the lake's rows and the new ones together, so their order of landing does not matter.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from aq.core.engine import Connection, literal
from aq.lake.datasets import POLLUTANTS, VOIDS
from aq.lake.lake import Lake
from aq.landing.spill_file import SpillFile

_HOURS_OF_AN_ANALYZER = 24  # in a month; fewer may be filter samples with a stray start time

_SERIES = "aqsid, parameter_code, poc, coalesce(method_code, '') as method"
_INFERRED = "select ledger_id from landed_files where has_inferred_durations"
_IS_LONE = f"duration_code = '7' and ledger_id in ({_INFERRED})"


def mark(cursor: Connection, samples: pa.Table, spill: SpillFile, lake: Lake) -> pa.Table:
    """Make hours of the inferred 24-hour samples whose monitor and method has hours on that day,
    just before it, or throughout its month."""
    durations = samples["duration_code"]
    if not cursor.execute(_INFERRED).fetchall() or "7" not in pc.unique(durations).to_pylist():
        return samples
    cursor.register("samples", samples.append_column("position", [np.arange(len(samples))]))
    found = cursor.execute(f"""
        create temp table lone as
        select
            {_SERIES}, date_trunc('month', datetime) as month, datetime, position,
            pollutant_group, year
        from samples where {_IS_LONE};

        with hours as (
            select {_SERIES}, datetime from samples
            where duration_code = '1' and parameter_code in (select parameter_code from lone)
        ),
        days as (
            select
                aqsid, parameter_code, poc, method, date_trunc('day', datetime) as day,
                count(distinct datetime) filter (hour(datetime) > 0) as n_hours,
                max(hour(datetime)) = 23 as runs_to_midnight
            from hours semi join lone using (aqsid, parameter_code, poc, method)
            group by all
        )
        select position
        from lone inner join days using (aqsid, parameter_code, poc, method)
        where day >= month - interval 1 day and day < month + interval 1 month
        group by position
        having bool_or(day = datetime or (runs_to_midnight and day + interval 1 day = datetime))
            or sum(n_hours) filter (day >= month) >= {_HOURS_OF_AN_ANALYZER}
    """).fetchnumpy()["position"]
    found = np.append(found, _after_the_years_last_hour(cursor, "lone", spill, lake)["position"])
    if not len(found):
        return samples
    is_hour = np.isin(np.arange(len(samples)), found)
    marked = pc.if_else(is_hour, "1", durations.cast(pa.string())).dictionary_encode()
    return samples.set_column(samples.column_names.index("duration_code"), "duration_code", marked)


def following_years(spill: SpillFile, lake: Lake) -> list[str]:
    """Queries for the lake's partitions whose first midnight the new rows show to be an hour."""
    connection = spill.connection
    following = connection.execute(f"""
        with landing as (from staged_counts where dataset = 'pollutants' and exists ({_INFERRED}))
        select group_or_station, year + 1 from landing
        except select group_or_station, year from landing
    """).fetchall()
    if not (stored := _stored(lake, following)):
        return []
    lone = f"(select {_SERIES}, datetime, pollutant_group, year from ({stored}) where {_IS_LONE})"
    hours = _after_the_years_last_hour(connection, lone, spill, lake).to_pylist()
    return [f"select {literal(hour['pollutant_group'])}, {hour['year']}" for hour in hours]


def _after_the_years_last_hour(
    cursor: Connection, lone: str, spill: SpillFile, lake: Lake
) -> pa.Table:
    """The rows of `lone` whose monitor and method has the hour before, in another partition."""
    first = cursor.sql(
        f"from {lone} where datetime = date_trunc('year', datetime)"
    ).to_arrow_table()
    if not len(first):
        return first
    cursor.register("first_midnights", first)
    before = "select pollutant_group, year - 1, aqsid from first_midnights"
    stored = _stored(lake, [(group, year) for group, year, _ in cursor.sql(before).fetchall()])
    buffers = cursor.execute(f"""
        select buffer from staged_counts
        where dataset = 'pollutants' and (group_or_station, year, site) in ({before})
    """).fetchall()
    incoming = buffers and "from incoming_pollutants where problem is null"
    hours = [
        f"""select {_SERIES}, datetime + interval 1 hour as datetime
        from ({rows}) where duration_code = '1'"""
        for rows in filter(None, (stored, incoming))
    ]
    if not hours:
        return first[:0]
    with spill.cursor(POLLUTANTS.name, [buffer for (buffer,) in buffers]) as with_buffers:
        with_buffers.register("first_midnights", first)
        return with_buffers.sql(f"""
            from first_midnights semi join ({" union all ".join(hours)})
                using (aqsid, parameter_code, poc, method, datetime)
        """).to_arrow_table()


def _stored(lake: Lake, partitions: list[tuple[str, int]]) -> str | None:
    paths = {dataset.path(*each) for dataset in (POLLUTANTS, VOIDS) for each in partitions}
    found = sorted(paths & lake.files.keys())
    return lake.select(POLLUTANTS, found) if found else None
