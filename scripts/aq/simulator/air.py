"""What is in the air at a site, hour by hour, given the weather."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from aq.simulator import truth
from aq.simulator.geography import Place
from aq.simulator.weather import Weather
from aq.simulator.year import Numbers, Year, bell

_PM25 = (truth.PM25, truth.PM25_NOT_FOR_NAAQS)


@dataclass(frozen=True)
class Air:
    aqsid: str
    place: Place
    year: Year
    weather: Weather

    def concentration(self, parameter_code: int) -> Numbers:
        """In the lake's unit: the parameter's hourly pattern, scaled to `truth.annual_mean`."""
        if parameter_code == truth.NOX:
            return self.concentration(truth.NO) + self.concentration(truth.NO2)
        shape = _SHAPES.get(parameter_code, Air._hydrocarbon)(self)
        if parameter_code in truth.VOC_MEANS:
            shape = shape * self._scatter(0.3, 2, parameter_code)
        mean = truth.annual_mean(parameter_code, self.place, self.year.number)
        values = np.asarray(shape * (mean / shape.mean()))
        return values + self._smoke() if parameter_code in _PM25 else values

    def _smoke(self) -> Numbers:
        days = self.year.time.astype("datetime64[D]")
        return np.asarray(sum(pm25 * (days == day) for day, pm25 in truth.SMOKE.items()))

    def _ozone(self) -> Numbers:
        """A background that Gulf air thins in summer, and what sun and heat add in still air."""
        year, weather = self.year, self.weather
        season = 1 + 0.25 * bell(year.day - 115, 50) - 0.3 * bell(year.day - 200, 40)
        background = season * (1 + 0.2 * year.daily_wave(peak_hour=14))
        background *= 1 - 0.55 * bell(weather.wind_speed, 2.5) * (weather.sun_height == 0)
        sunshine = _recent(weather.ghi_cloudy_sky, hours=4) / 700
        made = sunshine * np.exp((weather.temp_c - 28) / 25) * 4.5 / (3 + weather.wind_speed)
        made *= 0.75 + 0.35 * self._plume(truth.SAN_ANTONIO, reach_km=50, width_deg=45)
        episodes = np.exp(0.14 * year.regional(36, "ozone"))
        return np.asarray((background + made) * episodes * self._scatter(0.07, 3, "ozone"))

    def _exhaust(self) -> Numbers:
        """Rush hours on working days, trapped by calm nights and winter."""
        year = self.year
        rush = bell(year.hour - 7, 1.8) + 0.8 * bell(year.hour - 18.5, 2.5)
        traffic = 0.45 + 0.4 * bell(year.hour - 13, 6) + np.where(year.is_weekday, 1, 0.35) * rush
        winter = 1 + 0.2 * year.yearly_wave(peak_day=5)
        return np.asarray(traffic * winter * self._trapping() * self._scatter(0.35, 3, "exhaust"))

    def _nitric_oxide(self) -> Numbers:
        return self._exhaust() ** 2.2

    def _carbon_monoxide(self) -> Numbers:
        exhaust = self._exhaust()
        return np.asarray(1.2 + exhaust / exhaust.mean())

    def _sulfur_dioxide(self) -> Numbers:
        """A tall stack's plume, which daytime mixing brings to the ground."""
        plume = self._plume(truth.nearest_source(self.place), reach_km=15, width_deg=18)
        return 0.15 + plume * (0.4 + self.weather.sun_height) * self._scatter(0.9, 2, "stack")

    def _fine_particles(self) -> Numbers:
        """Regional haze, smoke in spring and Saharan dust in summer, washed out by rain."""
        year = self.year
        far_away = 0.45 * bell(year.day - 120, 30) + 0.6 * bell(year.day - 195, 28)
        haze = np.exp(0.3 * year.regional(24, "haze"))
        haze += far_away * np.exp(0.8 * year.regional(36, "dust"))
        washed = 1 / (1 + _recent(self.weather.rain_mm, hours=12))
        return np.asarray(haze * washed * self._trapping() ** 0.3 * self._scatter(0.2, 4, "pm"))

    def _pm25(self) -> Numbers:
        """With its highest days compressed, so that no day but the smoke's reaches EPA's tier 1."""
        hours = self._fine_particles().reshape(-1, 24)
        days = hours.mean(axis=1, keepdims=True) / hours.mean()
        held = np.where(days > 1, 1 + 0.7 * np.tanh((days - 1) / 0.7), days)
        return np.asarray(hours * held / days).ravel()

    def _coarse_particles(self) -> Numbers:
        blown = 1 + (self.weather.wind_speed / 9) ** 2
        return self._fine_particles() * blown * self._scatter(0.25, 12, "dust")

    def _hydrocarbon(self) -> Numbers:
        plume = self._plume(truth.nearest_source(self.place), reach_km=8, width_deg=35)
        return (0.3 + 2 * plume) * self._trapping() * self._scatter(0.5, 5, "leaks")

    def _trapping(self) -> Numbers:
        weather = self.weather
        return np.asarray(1 / ((1 + weather.wind_speed) * (0.6 + weather.sun_height)))

    def _plume(self, source: Place, reach_km: float, width_deg: float) -> Numbers:
        """Near 1 while the wind comes from a close source, and otherwise near 0."""
        off_axis = (self.weather.wind_deg - self.place.bearing_to(source) + 180) % 360 - 180
        return bell(off_axis, width_deg) / (1 + self.place.km_to(source) / reach_km)

    def _scatter(self, size: float, memory_hours: float, name: object) -> Numbers:
        return np.asarray(np.exp(size * self.year.noise(memory_hours, name, self.aqsid)))


def _recent(values: Numbers, hours: int) -> Numbers:
    """The mean of each hour and those just before it."""
    return np.convolve(values, np.full(hours, 1 / hours))[: len(values)].astype(np.float64)


_SHAPES: dict[int, Callable[[Air], Numbers]] = {
    truth.OZONE: Air._ozone,
    truth.NO2: Air._exhaust,
    truth.NO: Air._nitric_oxide,
    truth.CO: Air._carbon_monoxide,
    truth.SO2: Air._sulfur_dioxide,
    **dict.fromkeys(_PM25, Air._pm25),
    truth.PM10: Air._coarse_particles,
    truth.LEAD: Air._coarse_particles,
}
