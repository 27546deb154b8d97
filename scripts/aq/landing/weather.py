"""Weather: one metric row for each station and hour, or for a day that comes as a summary."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from aq.core import cells
from aq.lake.datasets import FLAG, NUMBER, TEXT, WEATHER, WHOLE
from aq.lake.lake import Lake
from aq.landing import dry_hours, stations
from aq.landing.batch import Batch, numbers, times, years
from aq.landing.dataset_rules import DatasetRules
from aq.landing.monitors import NO_VALUE
from aq.landing.spill_file import SpillFile
from aq.readers import clock, positions, wind
from aq.readers.dates import HOUR
from aq.readers.rows import Numbers, Parsed, Rows

# Wider than any value ever observed. Irradiance takes the default.
_DEFAULT_RANGE = (0, 2000)
_RANGES = {
    "temp_c": (-90, 60),
    "temp_c_min": (-90, 60),
    "temp_c_max": (-90, 60),
    "feels_like_c": (-110, 90),
    "dew_point_c": (-100, 45),
    "humidity": (0, 105),
    "pressure": (450, 1100),  # some services put a mountain's own pressure here
    "station_pressure": (450, 1100),
    "wind_speed": (0, 115),
    "wind_deg": (0, 360),
    "wind_gust": (0, 115),
    "clouds_all": (0, 100),
    "visibility": (0, 400_000),
    "rain_1h": (0, 400),
    "snow_1h": (0, 400),
}


class Place(NamedTuple):
    name: str
    lat: float
    lon: float
    is_from_option: bool
    name_rank: int  # of several names for one station: the study's own, a service's, a made-up one


def to_batch(rows: Rows) -> Batch:
    places = _places(rows)
    offset = clock.standard_offsets(rows, rows.is_kept)
    utc = rows.values["utc"] if "utc" in rows else clock.local_standard_time(rows) - offset

    values = {name: _possible_values(rows, name) for name in WEATHER.merged_fields}
    values["wind_deg"][values["wind_speed"] == 0] = np.nan  # a calm is not a north wind
    is_empty = np.logical_and.reduce([np.isnan(value) for value in values.values()])
    rows.is_kept &= ~(is_empty & rows.has_rejected_cell)  # its only value is a reject already
    rows.reject(is_empty, NO_VALUE)

    # A report belongs to the hour in which it was made. Of several in an hour, the lowest
    # `preference` wins, and then the last, whose rain covers most of the hour.
    hour = utc - utc % HOUR
    choice = rows.values.get("preference", 0) * HOUR + (hour - utc)
    columns = {
        "datetime_utc": times(hour),
        "datetime": times(hour + offset),
        "year": years(hour + offset),
        "preference": choice.astype(np.int32),
        "is_daily": rows.values.get("is_daily", np.zeros(len(rows), dtype=bool)),
        "zero_before": rows.parse(lambda names: names, "zero_before").arrow(TEXT),
    }
    return Batch(columns | {name: numbers(value) for name, value in values.items()}, places)


def _places(rows: Rows) -> Parsed[Place | None]:
    locate = positions.locator(rows)

    def place(
        lat: str | None, lon: str | None, name: str | None, *site: str | None
    ) -> Place | None:
        if not (point := locate(lat, lon, name, *site)):
            return None
        name_rank = 2 if not name else 0 if "is_own_name" in rows else 1
        name = cells.words(name) or f"{point[0]:.3f} {point[1]:.3f}"
        return Place(name, *point, point is rows.table.options.position, name_rank)

    return rows.parse(place, *positions.FIELDS)


def _possible_values(rows: Rows, name: str) -> Numbers:
    """NaN in place of an impossible value, which costs the hour none of its other values."""
    is_converted = name in rows.values
    values = rows.reading(name)
    if is_converted:  # a change of unit leaves floating-point noise
        values = values.round(9)
    if name == "wind_deg":
        values = np.where(values == wind.VARIABLE, np.nan, values)
    low, high = _RANGES.get(name, _DEFAULT_RANGE)
    is_impossible = (values < low) | (values > high)
    reason = f"impossible for {name}, which lies from {low} to {high} in metric units"
    rows.reject_cell(is_impossible, reason, name)
    return np.where(is_impossible, np.nan, values) if is_impossible.any() else values


def incoming(spill: SpillFile, lake: Lake) -> str:
    spill.collect(
        "weather",
        """select series, ledger_id, max(datetime) as last_seen,
            bool_or(preference <> 0) as has_choices
        from staged_weather group by all""",
        into="staged_places",
    )
    stations.name_stations(spill.connection, lake)
    stations.add_to_history(spill.connection)
    reports = """
        select staged.*, location, datetime::date as date_local, null::varchar as problem
        from staged_weather as staged inner join station_names using (series)
    """
    if not spill.connection.execute("from staged_places where has_choices").fetchall():
        return reports
    return f"""{reports} qualify
        preference = min(preference) over (partition by location, year, ledger_id, datetime_utc)"""


RULES = DatasetRules(
    WEATHER,
    to_batch,
    incoming,
    key=("location", "datetime_utc", "is_daily"),
    values=WEATHER.merged_fields,
    series_schema=pa.schema(zip(Place._fields, (TEXT, NUMBER, NUMBER, FLAG, WHOLE), strict=True)),
    replaced_by=("location", "format"),
    row_size=2,
    amend=dry_hours.fill,
    also_amended=dry_hours.find,
)
