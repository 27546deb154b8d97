"""NOAA's GHCN-Daily: a station's summary of each day, in one of three sets of units."""

import re
from functools import partial

import numpy as np

from aq.core.cells import key
from aq.core.parameters import known_parameter
from aq.lake.datasets import WEATHER
from aq.readers import clock
from aq.readers.errors import BadFile, NotData
from aq.readers.format import Fields, Format, Header
from aq.readers.formats.headings import POSITION
from aq.readers.formats.weather_units import metric
from aq.readers.options import Options
from aq.readers.rows import Numbers, Rows

_MEASURES = {  # field: NOAA's element, and its unit where the file is imperial
    "temp_c": ("TAVG", "degF"),
    "temp_c_min": ("TMIN", "degF"),
    "temp_c_max": ("TMAX", "degF"),
    "rain_24h": ("PRCP", "inches"),
    "wind_speed": ("AWND", "mph"),
    "wind_gust": ("WSF5|WSFG", "mph"),
    "humidity": ("RHAV", ""),
}
_STATION_ID = re.compile(r"[A-Z]{2}[0-9A-Z]\w{8}")
_ENOUGH = 10  # values, for their decimals to be no accident


def _units(values: dict[str, Numbers]) -> str:
    """Climate Data Online writes whole °F and hundredths of inches, or °C and mm to a tenth.
    NOAA's own files have whole tenths of metric units."""

    def known(*names: str) -> Numbers:
        joined = np.concatenate([values[name] for name in names])
        return np.asarray(joined[~np.isnan(joined)])

    def n_fractions(numbers: Numbers) -> int:
        return int((numbers.round(6) % 1 != 0).sum())

    temperatures = known("temp_c", "temp_c_min", "temp_c_max")
    rain, amounts = known("rain_24h"), known("rain_24h", "wind_speed", "wind_gust")
    ranges = values["temp_c_max"] - values["temp_c_min"]
    is_too_hot = (np.abs(temperatures) > 57).any()  # for °C
    is_whole = not n_fractions(temperatures) and (is_too_hot or len(temperatures) >= _ENOUGH)
    if not len(temperatures) and not amounts.any():  # a dry spell is the same in any unit
        return "metric"
    if n_fractions(temperatures) and not is_too_hot:
        return "metric"
    if n_fractions(rain * 10) or (is_whole and n_fractions(amounts)):
        return "imperial"
    if n_fractions(rain) >= _ENOUGH:
        return "metric"
    if not n_fractions(amounts):
        if (
            (np.abs(temperatures) > 135).any()
            or (rain > 30).any()
            or (amounts > 0).sum() >= _ENOUGH
        ):
            return "tenths"
        if is_whole and (~np.isnan(ranges)).sum() >= _ENOUGH:
            return "tenths" if np.nanmedian(ranges) > 45 else "imperial"
    return ""


def _adapt(rows: Rows) -> None:
    table = rows.table
    rows["local"] = clock.shown_time(rows)
    values = {name: rows.reading(name) for name in _MEASURES}
    if "units" not in table.inferred:
        # Only NOAA's own files have the date before the position, and the name after it.
        order = [table.fields.get(name, -1) for name in ("date", "lat", "station")]
        shown = _units({name: each[rows.is_kept] for name, each in values.items()})
        units = shown or table.options.weather_units or ("tenths" * (order == [1, 2, 5]))
        if not units:
            raise BadFile("its values do not show their units; say which with --weather-units")
        table.inferred["units"] = units
    for name, (_, imperial) in _MEASURES.items():
        if imperial and table.inferred["units"] == "imperial":
            values[name] = metric(values[name], imperial)
        elif imperial and table.inferred["units"] == "tenths":
            values[name] = values[name] / 10
        # The second attribute is blank, unless the value failed one of NOAA's tests.
        has_failed = rows.test(partial(re.match, r"[^,]*,\s*[A-Z]"), f"{name} attributes")
        has_failed |= rows.has(f"{name} quality")
        rows[name] = np.where(has_failed, np.nan, values[name])
    rows["is_daily"] = np.ones(len(rows), dtype=bool)


def _locate(header: Header, options: Options) -> Fields | None:
    first, *others = (cell.strip() for cell in header.cells)
    if _STATION_ID.fullmatch(first) and len(others) > 2 and re.fullmatch(r"\d{8}", others[0]):
        raise NotData(
            "it is GHCN-Daily with a row for each element and no position; "
            "get the station's CSV from Climate Data Online"
        )
    if None in map(header.find, ("STATION", "DATE", "TMAX|TMIN|TAVG|PRCP|AWND")):
        return None
    if options.columns or any(map(known_parameter, header.cells)):  # joined to air quality
        return None
    if header.find(POSITION["lat"]) is None and not options.position:
        raise NotData("it seems to be GHCN-Daily, but has no position; give --position LAT,LON")
    # Older downloads follow each element with a measurement flag and a quality flag.
    found = header.fields({f"{name} quality": element for name, (element, _) in _MEASURES.items()})
    flags = {at for at, cell in enumerate(header.cells) if key(cell) == "qualityflag"}
    return {name: at + 2 for name, at in found.items() if at + 2 in flags}


GHCN_DAILY = Format(
    "NOAA GHCN-Daily",
    WEATHER,
    required={},
    optional=POSITION
    | {"date": "DATE", "station": "NAME|STATION_NAME|STATION"}
    | {name: element for name, (element, _) in _MEASURES.items()}
    | {
        f"{name} attributes": re.sub(r"(\w+)", r"\1_ATTRIBUTES", element)
        for name, (element, _) in _MEASURES.items()
    },
    # The Summary of the Day and of the Month, whose PRCP is in other units or of other periods.
    unless="TEMP|FRSHTT|EMXT|EMXP|DP01|HTDD",
    adapt=_adapt,
    locate=_locate,
)
