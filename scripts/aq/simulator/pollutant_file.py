"""A monitor's year as lines of the lab's By_Pollutant file, with that file's quirks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pyarrow as pa

from aq.readers.source import SIMULATED_MARK
from aq.simulator import csv_text, truth
from aq.simulator.monitors import HOURLY, Monitor
from aq.simulator.sampling import Samples
from aq.simulator.year import Flags, Year

HEADER = (
    b"state_code,county_code,site_number,parameter_code,poc,date_local,time_local,"
    b"sample_measurement,method_code,county_name,pollutant_name,aqsid,data_source,"
    b"pollutant_group,site_name\n"
)

# From this date, the lab's rows have TCEQ's ozone in ppm, and another spelling of the site's name.
REFRESHED = np.datetime64("2025-07-01T00")
DOWNLOADED_TWICE = {"Ozone", "NOx_Family", "PM2.5"}


def pollutant_lines(monitor: Monitor, samples: Samples, year: Year) -> Iterator[pa.Buffer]:
    for source, download in _downloads(monitor, samples, year):
        is_late = year.time[download.hours] >= REFRESHED
        for is_refreshed in (False, True):
            part = _only(download, is_late == is_refreshed)
            if monitor.parameter_code == truth.OZONE:
                part = _ozone(part, in_ppb=source == "TCEQ" and not is_refreshed)
            if len(part.hours):
                yield _lines(monitor, part, year, source, is_refreshed)


def _downloads(monitor: Monitor, samples: Samples, year: Year) -> Iterator[tuple[str, Samples]]:
    """The samples, and then those of them that reached the lab a second time."""
    site, month = monitor.site, year.month[samples.hours]
    source = "TCEQ" if site.network == "TCEQ" else "EPA"
    yield source, samples
    if monitor.interval_hours != HOURLY:
        return
    if source == "TCEQ" and monitor.parameter.group in DOWNLOADED_TWICE:
        yield source, _only(samples, month == 6)
    if site.network == "BOTH":
        yield "TCEQ", _nudged(_only(samples, month == 3))
    elif monitor.parameter_code == truth.SO2 and not monitor.planted_values:
        yield source, _nudged(_only(samples, month == 10))


def _only(samples: Samples, is_kept: Flags) -> Samples:
    return replace(samples, hours=samples.hours[is_kept], counts=samples.counts[is_kept])


def _nudged(samples: Samples) -> Samples:
    return replace(samples, counts=samples.counts + samples.hours % 3 - 1)


def _ozone(samples: Samples, *, in_ppb: bool) -> Samples:
    """In ppb as the analyser gave it, or truncated to 0.001 ppm as AQS keeps it."""
    if in_ppb:
        return replace(samples, decimals=1)
    return replace(samples, counts=samples.counts // 10, decimals=3)


def _lines(
    monitor: Monitor, samples: Samples, year: Year, source: str, is_refreshed: bool
) -> pa.Buffer:
    site, parameter = monitor.site, monitor.parameter
    state, county, number = site.aqsid[:2], site.aqsid[2:5], site.aqsid[5:]
    name = site.name if is_refreshed else site.lab_name
    if parameter.group == "VOCs":
        name = ""  # as in the lab's files; this also offsets the bytes that SIMULATED_MARK adds
    return csv_text.lines(
        csv_text.cells(int(state), int(county), int(number), monitor.parameter_code, monitor.poc),
        _dates_and_times(year).take(samples.hours),
        csv_text.with_point(samples.counts, samples.decimals),
        csv_text.cells(
            samples.method_code,
            site.county.upper() if source == "TCEQ" else site.county,
            parameter.name,
            site.aqsid,
            source,
            parameter.group,
            f"{name}_{number} {SIMULATED_MARK}",
        ),
    )


@lru_cache(maxsize=2)
def _dates_and_times(year: Year) -> pa.Array:
    return csv_text.clock(year.time, r"\1,\2")
