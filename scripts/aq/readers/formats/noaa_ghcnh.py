"""NOAA's Global Historical Climatology Network hourly, which replaced ISD: UTC and metric."""

from string import ascii_lowercase

import numpy as np

from aq.core import cells
from aq.lake.datasets import WEATHER
from aq.readers import clock, dates
from aq.readers.format import Format
from aq.readers.formats.headings import POSITION
from aq.readers.formats.noaa_reports import DOUBTFUL, hourly_reports, with_rain
from aq.readers.formats.weather_units import metric
from aq.readers.rows import Mask, Rows

_MEASURES = {
    "temp_c": "temperature",
    "dew_point_c": "dew_point_temperature",
    "humidity": "relative_humidity",
    "pressure": "sea_level_pressure",
    "station_pressure": "station_level_pressure",
    "wind_speed": "wind_speed",
    "wind_gust": "wind_gust",
    "wind_deg": "wind_direction",
    "visibility": "visibility",
    "rain_1h": "precipitation",
}
_DATE_PARTS = ("year", "month", "day", "hour", "minute")

# A quality code has a letter for each test that the value failed: see QC_TESTS in the repository
# glamod/glamod_landQC. Only files from before 2026 have the capitals. A value taken over from ISD
# may have A, I, M, P or R instead, which mark it as accepted.
_FAILED_TESTS = {*ascii_lowercase, *"CDEFHKLNSTUVW", *DOUBTFUL}
_FEWEST_AWOS_REPORTS = 24


def _adapt(block: Rows) -> list[Rows]:
    block["report"] = block.derive(lambda own, rain: own or rain, "report", "rain_report")
    rows = hourly_reports(block)
    rows["utc"] = clock.shown_time(rows) if "date" in rows else _from_parts(rows)
    has_failed = {name: _has_failed(rows, name) for name in _MEASURES}
    has_failed["humidity"] |= has_failed["temp_c"] | has_failed["dew_point_c"]  # it is derived
    for name, mask in has_failed.items():
        rows[name] = np.where(mask, np.nan, rows.reading(name))
    rows["visibility"] = metric(rows.number("visibility"), "km")
    return with_rain(rows, rows.number("rain_1h"))


def _has_failed(rows: Rows, name: str) -> Mask:
    quality = f"{name} quality"
    has_failed = rows.test(lambda code: _FAILED_TESTS.intersection(code), quality)
    if name not in ("temp_c", "dew_point_c"):
        return has_failed
    # C is also ISD's mark on a sound reading in whole degrees, from an AWOS station. Such a
    # station has it on report after report, whereas the climatological test fails rare outliers.
    may_be_awos = rows.test(lambda code: code == "C", quality) & (rows.reading(name) % 1 == 0)
    if may_be_awos.sum() > max(_FEWEST_AWOS_REPORTS, len(rows) / 10):
        rows.table.inferred["is_awos"] = True
    return has_failed & ~may_be_awos if "is_awos" in rows.table.inferred else has_failed


def _from_parts(rows: Rows) -> np.ndarray:
    def midnight(*parts: str | None) -> int:
        return dates.stamp(dates.from_parts(*parts)).seconds

    def time(hour: str | None, minute: str | None) -> int:
        return dates.time_of_day(f"{cells.whole(hour, 'hour')}:{cells.whole(minute, 'minute'):02}")

    days = rows.parse(midnight, "year", "month", "day").array(np.int64)
    return np.asarray(days + rows.parse(time, "hour", "minute").array(np.int64))


GHCNH = Format(
    "NOAA GHCNh",
    WEATHER,
    required={
        "station": "Station_name|Station_ID|STATION",
        "temp_c": "temperature",
        "report": "temperature_Report_Type",
        "_": "DATE|Year",
    },
    optional=POSITION
    | _MEASURES
    | {f"{name} quality": f"{heading}_Quality_Code" for name, heading in _MEASURES.items()}
    | {name: name for name in ("date", *_DATE_PARTS)}
    | {"rain_report": "precipitation_Report_Type"},
    adapt=_adapt,
)
