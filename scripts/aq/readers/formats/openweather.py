"""OpenWeather's History Bulk. It names no units, and repeats an hour for each condition."""

import numpy as np

from aq.lake.datasets import WEATHER
from aq.readers import dates
from aq.readers.errors import BadFile
from aq.readers.format import Format
from aq.readers.formats import preceding_hour
from aq.readers.formats.headings import POSITION
from aq.readers.formats.weather_units import metric, relative_humidity
from aq.readers.rows import Rows

_SYSTEMS = {"kelvin": ("K", "m/s"), "metric": ("C", "m/s"), "imperial": ("F", "mph")}
_SAME_NAME = ("humidity", "pressure", "wind_speed", "wind_deg", "wind_gust", "clouds_all")
_IRRADIANCE = [f"{part}_{sky}_sky" for part in ("ghi", "dni", "dhi") for sky in ("cloudy", "clear")]

MEASURES = {name: name for name in (*_SAME_NAME, "visibility", "rain_1h", "snow_1h", *_IRRADIANCE)}
MEASURES |= {"feels_like_c": "feels_like", "dew_point_c": "dew_point"}
MEASURES |= {"station_pressure": "grnd_level", "condition": "weather_id", "rain_3h": "rain_3h"}


def adapt(rows: Rows, usual_units: str | None = None) -> list[Rows]:
    _set_utc(rows)
    rows["station"] = rows.derive(_name, "station", "city")
    if "units" not in rows.table.inferred:
        rows.table.inferred["units"] = _unit_system(rows, usual_units)
    degrees, speed = _SYSTEMS[rows.table.inferred["units"]]
    for name in ("temp_c", "feels_like_c", "dew_point_c"):
        rows[name] = metric(rows.reading(name), degrees)
    for name in ("wind_speed", "wind_gust"):
        rows[name] = metric(rows.reading(name), speed)
    # Rain is blank when it is dry, but only an hour with a condition was watched for it, and
    # some stations give only a total of three hours.
    is_dry = rows.has("condition") & ~(rows.reading("rain_3h") > 0)
    amounts = [name for name in ("rain_1h", "snow_1h") if name in rows]
    for name in amounts:
        rows[name] = np.where(is_dry & ~rows.has(name), 0, rows.reading(name))
    # OpenWeather defines both as the "volume for the last hour".
    return [preceding_hour.move_back(rows, amounts, by=("station", "lat", "lon")), rows]


def _name(name: str | None, city_id: str | None) -> str | None:
    """A file ordered by coordinates has no city name, and the oldest have only a city id."""
    return None if name == "Custom location" else name or city_id


def _set_utc(rows: Rows) -> None:
    seconds = rows.number("dt")
    is_time = (seconds >= 10**8) & (seconds < (dates.YEARS.stop - 1971) * 365 * dates.DAY)
    rows.reject(~is_time, "dt is not a time in Unix seconds", "dt")
    rows["utc"] = np.where(is_time, seconds, 0).astype(np.int64)


def _unit_system(rows: Rows, usual: str | None) -> str:
    temp = rows.reading("temp_c")
    if (temp > 150).sum() > (temp <= 150).sum():
        return "kelvin"
    if rows.table.header.find("temp_f") is not None:
        return "metric"
    if rows.table.options.weather_units:
        return rows.table.options.weather_units
    if (temp > 55).mean() > 0.1:  # no place is that hot in Celsius
        return "imperial"

    # Temperature and dew point give the file's own humidity on one scale only.
    dew_point, humidity = rows.reading("dew_point_c"), rows.reading("humidity")
    celsius, fahrenheit = (
        np.nansum(abs(relative_humidity(metric(temp, u), metric(dew_point, u)) - humidity))
        for u in "CF"
    )
    if max(celsius, fahrenheit) > 3 * min(celsius, fahrenheit) + len(rows):
        return "metric" if celsius < fahrenheit else "imperial"
    if usual:
        return usual
    raise BadFile(
        "it does not say its units, and its temperatures could be Celsius or Fahrenheit; "
        "say which with --weather-units metric or imperial"
    )


BULK = Format(
    "OpenWeather bulk",
    WEATHER,
    required={"dt": "dt", "temp_c": "temp", "_": "dt_iso"},
    optional=MEASURES | POSITION | {"station": "location|site_name|city_name", "city": "city_id"},
    unless="temp_f|datetime_local",  # the lab's master
    adapt=adapt,
)

IRRADIANCE = Format(
    "OpenWeather irradiance",
    WEATHER,
    required={"dt": "dt", "ghi_cloudy_sky": "ghi_cloudy_sky"},
    optional=MEASURES | POSITION | {"station": "city_name|site_name"},
    unless="temp",
    adapt=_set_utc,
)
