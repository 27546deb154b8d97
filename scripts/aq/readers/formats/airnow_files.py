"""The nationwide files at files.airnowtech.org: HourlyAQObs, HourlyData and daily_data."""

import re
from collections.abc import Iterator

import numpy as np

from aq.core.cells import key
from aq.lake.datasets import POLLUTANTS, SUMMARIES
from aq.readers import clock
from aq.readers.dates import HOUR
from aq.readers.format import Fields, Format, Header
from aq.readers.formats import airnow
from aq.readers.formats.airnow_names import DAILY_STATISTICS, code, daily_statistic
from aq.readers.formats.headings import POSITION
from aq.readers.options import Options
from aq.readers.rows import Rows

_OZONE_WINDOWS = 17  # the 8-hour means of a day, under the 2015 standard
OBSERVED = {name: int(code(name)) for name in ("OZONE", "PM25", "PM10", "NO2", "SO2", "CO")}
_HOURLY_FIELDS = ("date", "time", "aqsid", "site_name", "offset", "parameter", "unit", "value")
_DAILY_FIELDS = ("date", "aqsid", "site_name", "parameter", "unit", "value")
_HOURLY_ROW = re.compile(
    r"[^|]{6,12}\|\d\d?:00[^|]*\|[\w.+]{5,12}\|[^|]*\|[-+\u2212]?\d\d?([.,]\d+)?\|[A-Za-z][^|]*\|\D"
)


def withdrawn(name: str) -> str:
    """The column in which `aq fetch recent` marks a value that AirNow's file once had."""
    return f"{name}_Withdrawn"


def _set_site_and_hour(rows: Rows) -> None:
    """The file gives UTC, and the offset of the site's standard time, unless that is 0."""
    rows["aqsid"] = rows.derive(airnow.aqs_id, "aqsid")
    offset = np.nan_to_num(rows.number("offset") * HOUR).astype(np.int64)
    is_unknown = (offset == 0) & rows.is_kept
    if "lat" not in rows:
        rows.reject(is_unknown, "the site's offset from UTC is missing", "aqsid")
    elif is_unknown.any():
        offset = np.where(is_unknown, clock.standard_offsets(rows, is_unknown), offset)
    rows["local"] = clock.shown_time(rows) + offset


def _adapt_observations(rows: Rows) -> Iterator[Rows]:
    _set_site_and_hour(rows)
    for name in (name for name in OBSERVED if name in rows):
        samples = rows.where(rows.is_kept & (rows.has(name) | rows.has(withdrawn(name))))
        samples["is_deleted"] = samples.has(withdrawn(name))
        samples["parameter"] = code(name)
        samples["value"], samples["unit"] = samples.texts[name], samples.texts.get(f"{name} unit")
        yield samples


def _adapt_hourly(rows: Rows) -> None:
    _set_site_and_hour(rows)
    rows["parameter"] = rows.derive(code, "parameter")


def _adapt_daily(rows: Rows) -> None:
    rows["aqsid"] = rows.derive(airnow.aqs_id, "aqsid")
    is_maximum = rows.parse(daily_statistic, "parameter").array(bool, lambda found: found[2])
    rows["duration"] = rows.derive(lambda name: daily_statistic(name)[1], "parameter")
    rows["parameter"] = rows.derive(lambda name: daily_statistic(name)[0], "parameter")
    value = rows.number("value")
    rows["mean"] = np.where(is_maximum, np.nan, value)
    rows["maximum"] = np.where(is_maximum, value, np.nan)
    rows["windows_per_day"] = np.full(len(rows), _OZONE_WINDOWS)
    airnow.without_missing_codes(rows, "aqi")


def _locate_hourly(header: Header, options: Options) -> Fields | None:
    row = "|".join(cell.strip() for cell in header.cells)
    is_hourly = len(header.cells) > len(_HOURLY_FIELDS) and _HOURLY_ROW.match(row)
    return {name: at for at, name in enumerate(_HOURLY_FIELDS)} if is_hourly else None


def _locate_daily(header: Header, options: Options) -> Fields | None:
    row = header.cells
    if len(row) < 8 or key(row[3]) not in DAILY_STATISTICS or not any(map(str.isdigit, row[0])):
        return None
    fields = {name: at for at, name in enumerate(_DAILY_FIELDS)}
    return fields | ({"aqi": 8, "lat": 10, "lon": 11} if len(row) >= 12 else {})  # version 2


OBSERVATIONS = Format(
    "AirNow HourlyAQObs",
    POLLUTANTS,
    required={
        "aqsid": "AQSID",
        "date": "ValidDate",
        "time": "ValidTime",
        "_": "|".join(f"{name}_Unit" for name in OBSERVED),
    },
    optional=POSITION
    | {"site_name": "SiteName", "offset": "GMTOffset"}
    | {name: name for name in (*OBSERVED, *map(withdrawn, OBSERVED))}
    | {f"{name} unit": f"{name}_Unit" for name in OBSERVED},
    constants=airnow.PRELIMINARY_HOURS,
    adapt=_adapt_observations,
    date_order="mdy",
)
HOURLY = Format(
    "AirNow HourlyData",
    POLLUTANTS,
    required={},
    constants=airnow.PRELIMINARY_HOURS,
    adapt=_adapt_hourly,
    locate=_locate_hourly,
    width=9,
    date_order="mdy",
)
DAILY = Format(
    "AirNow daily_data",
    SUMMARIES,
    required={},
    constants=airnow.PRELIMINARY,
    adapt=_adapt_daily,
    locate=_locate_daily,
    width=8,
    date_order="mdy",
)
