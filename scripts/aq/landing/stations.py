"""Which weather station a file's name and position stand for."""

import math

import pyarrow as pa

from aq.core.engine import Connection
from aq.core.errors import AqError
from aq.lake.datasets import PLACE_HISTORY, STATIONS, TEXT, WHOLE
from aq.lake.lake import Lake
from aq.lake.places import free_name
from aq.readers.dates import HOUR
from aq.readers.zones import standard_offset

# In degrees: about 100 m, for a position rounded another way, and 5 km, for an airport's station
# that was surveyed again or moved across the field.
SAME_PLACE, SAME_STATION = 0.001, 0.05
MAX_NAME_BYTES = 60  # it becomes a folder's name


def name_stations(connection: Connection, lake: Lake) -> None:
    """Create `stations`, old and new, and `station_names`, the station of each staged series."""
    unplaced = connection.execute("select name from series_weather where is_from_option").fetchall()
    if len(unplaced) > 1:
        raise AqError(
            f"--position would put {min(unplaced)[0]} and {max(unplaced)[0]} in one place, so "
            "nothing was landed. Land each station in a command of its own."
        )
    stations = connection.sql(lake.select(STATIONS)).to_arrow_table().to_pylist()
    known = connection.execute(f"""
        select distinct location, name, lat, lon from ({lake.select(PLACE_HISTORY)})
        where location is not null
        union select location, location, lat, lon from ({lake.select(STATIONS)})
        order by all
    """).fetchall()
    places = connection.execute("""
        select series, name, lat, lon, min(ledger_id)
        from series_weather inner join staged_places using (series)
        group by series, name_rank, name, lat, lon
        order by name_rank, max(last_seen) desc, name, lat, lon
    """).fetchall()
    names = []
    for series, name, lat, lon, ledger_id in places:
        name = name.encode()[:MAX_NAME_BYTES].decode(errors="ignore")
        location = next((each[0] for each in known if _is_same(each[1:], name, lat, lon)), None)
        if location is None:
            location = free_name(name, (station["location"] for station in stations))
            offset = standard_offset(lat, lon) / HOUR
            station = location, lat, lon, offset, ledger_id
            stations.append(dict(zip(STATIONS.schema.names, station, strict=True)))
        known.append((location, name, lat, lon))
        names.append({"series": series, "location": location, "short_name": name})
    schema = pa.schema({"series": WHOLE, "location": TEXT, "short_name": TEXT})
    connection.from_arrow(pa.Table.from_pylist(names, schema)).create("station_names")
    connection.from_arrow(pa.Table.from_pylist(stations, STATIONS.schema)).create("stations")


def add_to_history(connection: Connection) -> None:
    connection.execute("""
        insert into new_place_history by name
        select location, short_name as name, lat, lon, name_rank as rank, last_seen, ledger_id
        from staged_places
        inner join series_weather using (series)
        inner join station_names using (series)
    """)


def _is_same(known: tuple[str, float, float], name: str, lat: float, lon: float) -> bool:
    reach = SAME_STATION if known[0].casefold() == name.casefold() else SAME_PLACE
    return math.dist(known[1:], (lat, lon)) <= reach
