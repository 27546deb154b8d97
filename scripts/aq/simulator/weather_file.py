"""A station's year as lines of the lab's weather master, whose 45 columns are mostly derived."""

from functools import lru_cache

import numpy as np
import pyarrow as pa

from aq.readers.source import SIMULATED_MARK
from aq.simulator import csv_text
from aq.simulator.csv_text import rounded
from aq.simulator.geography import Station
from aq.simulator.weather import Weather
from aq.simulator.year import UTC_OFFSET_HOURS, Numbers, Year

Columns = dict[str, pa.Array | str]

SEASONS = pa.array(["DJF", "MAM", "JJA", "SON"])
# OpenWeather's id and name for five steps of cloud, and for rain.
CONDITION_IDS = pa.array(["800", "801", "802", "803", "804", "500"])
CONDITIONS = pa.array(["Clear", "Clouds", "Clouds", "Clouds", "Clouds", "Rain"])


def weather_text(station: Station, weather: Weather, year: Year) -> tuple[bytes, pa.Buffer]:
    """The header, and the lines."""
    columns = {
        **_times(year),
        "site_name": csv_text.cells(station.name),
        "county_name": station.county,
        "lat": str(station.place.lat),
        "lon": str(station.place.lon),
        **_warmth(weather),
        "pressure": rounded(weather.pressure_hpa),
        "sea_level": rounded(weather.pressure_hpa),
        "grnd_level": rounded(weather.pressure_hpa - 0.115 * station.elevation_m),
        **_wind(weather),
        **_irradiance(station, weather),
        **_sky(weather),
        "weather_description": SIMULATED_MARK,
    }
    return csv_text.header(columns), csv_text.lines(*columns.values())


@lru_cache(maxsize=2)
def _times(year: Year) -> Columns:
    utc = year.time - UTC_OFFSET_HOURS
    return {
        "dt": pa.array(utc.astype("datetime64[s]").astype(np.int64)).cast(pa.string()),
        "datetime_utc": csv_text.clock(utc, r"\1 \2:\3+00:00"),
        "datetime_local": csv_text.clock(year.time, rf"\1 \2:\3{UTC_OFFSET_HOURS:03}:00"),
        "date_local": csv_text.clock(year.time, r"\1"),
        "year": str(year.number),
        "month": csv_text.with_point(year.month, 0),
        "hour_local": csv_text.with_point(year.hour, 0),
        "season": SEASONS.take(year.month % 12 // 3),
    }


def _warmth(weather: Weather) -> Columns:
    temp, dew_point = weather.temp_c, weather.dew_point_c
    humidity = 100 * _vapour_pressure_hpa(dew_point) / _vapour_pressure_hpa(temp)
    # Steadman's apparent temperature, which in still air is close to the heat index.
    in_still_air = temp + 0.33 * _vapour_pressure_hpa(dew_point) - 4
    return {
        "temp": rounded(temp, 2),
        "temp_min": rounded(temp - 0.8, 2),
        "temp_max": rounded(temp + 0.8, 2),
        "temp_f": rounded(temp * 1.8 + 32, 2),
        "feels_like": rounded(in_still_air - 0.7 * weather.wind_speed, 2),
        "dew_point": rounded(dew_point, 2),
        "td_spread": rounded(temp - dew_point, 2),
        "heat_index_c": rounded(in_still_air, 2, is_empty=(temp < 26) | (humidity < 40)),
        "humidity": rounded(humidity),
    }


def _vapour_pressure_hpa(temp_c: Numbers) -> Numbers:
    return np.asarray(6.112 * np.exp(17.62 * temp_c / (243.12 + temp_c)))  # Magnus


def _wind(weather: Weather) -> Columns:
    speed, direction = weather.wind_speed, np.radians(weather.wind_deg)
    return {
        "wind_speed": rounded(speed, 2),
        "wind_deg": rounded(weather.wind_deg),
        "wind_gust": rounded(1.5 * speed, 2, is_empty=speed < 5),
        "wind_u": rounded(-speed * np.sin(direction), 2),
        "wind_v": rounded(-speed * np.cos(direction), 2),
    }


def _irradiance(station: Station, weather: Weather) -> Columns:
    columns: Columns = {}
    for sky, total, diffuse_share in (
        ("cloudy", weather.ghi_cloudy_sky, 0.15 + 0.85 * weather.cloud_fraction**2),
        ("clear", weather.ghi_clear_sky, 0.15),
    ):
        direct = total * (1 - diffuse_share) / np.maximum(weather.sun_height, 0.05)
        for component, values in (("ghi", total), ("dni", direct), ("dhi", total * diffuse_share)):
            name = f"{component}_{sky}_sky"
            columns[name] = rounded(values, 1) if station.has_irradiance else ""
    return columns


def _sky(weather: Weather) -> Columns:
    is_raining = weather.rain_mm >= 0.1
    last_hours_rain = np.append(0, weather.rain_mm[:-1])  # as OpenWeather stamps it
    cloud_step = np.digitize(weather.cloud_fraction, [0.11, 0.25, 0.51, 0.85])
    condition = np.where(is_raining, len(CONDITIONS) - 1, cloud_step)
    return {
        "clouds_all": rounded(100 * weather.cloud_fraction),
        "cloud_fraction": rounded(weather.cloud_fraction, 2),
        "visibility": rounded(10_000 / (1 + weather.rain_mm / 2)),
        "rain_1h": rounded(last_hours_rain, 2, is_empty=last_hours_rain < 0.1),
        "rain_3h": "",
        "snow_1h": "",
        "is_raining": csv_text.with_point(is_raining.astype(np.int64), 0),
        "weather_id": CONDITION_IDS.take(condition),
        "weather_main": CONDITIONS.take(condition),
    }
