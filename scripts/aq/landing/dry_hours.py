"""The rain of a file's last hour, where the next file's first row says that there was none.

Rain is stamped with the end of its hour. An amount above zero brings a row for that hour, but a
zero is not worth one: nearly every file would begin with an hour of no weather. So the zero is
kept in the stamped row's `zero_before`, and fills the hour whenever a file brings it.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from aq.core.engine import Connection
from aq.lake.datasets import WEATHER, WEATHER_VALUES
from aq.lake.lake import Lake
from aq.landing.spill_file import SpillFile

_ZEROS = """
    select
        location, year(datetime - interval 1 hour) as year,
        datetime_utc - interval 1 hour as datetime_utc, unnest(split(zero_before, ',')) as name
    from ({}) where zero_before is not null"""


def find(spill: SpillFile, lake: Lake) -> list[str]:
    """Create `dry_hours`, and return a query for the partitions in which the new ones lie."""
    landing = "select distinct group_or_station, year from staged_counts where dataset = 'weather'"
    paths = {
        WEATHER.path(station, year + n)
        for station, year in spill.connection.execute(landing).fetchall()
        for n in (0, 1)
    }
    stored = _ZEROS.format(lake.select(WEATHER, sorted(paths)))
    spill.connection.execute(f"create table dry_hours as select *, false as is_new from ({stored})")
    incoming = _ZEROS.format("from incoming_weather")
    spill.collect(WEATHER.name, f"select *, true as is_new from ({incoming})", into="dry_hours")
    return ["select distinct location, year from dry_hours where is_new"]


def fill(cursor: Connection, hours: pa.Table, *_: object) -> pa.Table:
    """Put those zeros into the hours for which no file has a value."""
    cursor.register("hours", hours.append_column("position", [np.arange(len(hours))]))
    is_dry = "hours.location = dry_hours.location and hours.datetime_utc = dry_hours.datetime_utc"
    names = cursor.execute(f"select name from dry_hours semi join hours on {is_dry}").fetchall()
    for name in (name for name in WEATHER_VALUES if (name,) in names):
        found = cursor.execute(f"""
            select position from hours semi join dry_hours on {is_dry} and name = '{name}'
            where not is_daily
            qualify count({name}) over (partition by location, datetime_utc) = 0
        """).fetchnumpy()["position"]
        filled = pc.if_else(np.isin(np.arange(len(hours)), found), 0.0, hours[name])
        hours = hours.set_column(hours.column_names.index(name), name, filled)
    return hours
