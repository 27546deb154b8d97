"""Write a scenario as the lab's raw files, a station's year at a time."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa

from aq.core.console import progress_bar
from aq.core.engine import ahead
from aq.readers.source import SIMULATED_MARK
from aq.simulator import csv_text, folder, pollutant_file
from aq.simulator.air import Air
from aq.simulator.geography import Station
from aq.simulator.monitors import monitors_at
from aq.simulator.sampling import sample
from aq.simulator.scenario import Scenario
from aq.simulator.sites import Site, sites_by_station
from aq.simulator.weather import weather_at
from aq.simulator.weather_file import weather_text
from aq.simulator.year import Year


def write_raw(scenario: Scenario, root: Path) -> list[Path]:
    """Replace any earlier simulation under `root`, and return the files written."""
    network = sites_by_station(scenario)
    folder.clear_earlier_simulation(root)
    years = (Year(number, scenario.seed) for number in scenario.years)
    station_years = ((year, *each) for year in years for each in network.items())
    steps = len(scenario.years) * len(network)
    progress = progress_bar(desc="Simulating", total=steps, unit="station-year")
    with folder.RawFolder(root) as raw, progress:
        _write_coordinates(raw, (site for sites in network.values() for site in sites))
        for texts in ahead(lambda each: [*_texts(scenario, *each)], station_years):
            for text in texts:
                raw.append(*text)
            progress.update()
    return raw.paths


def _texts(
    scenario: Scenario, year: Year, station: Station, sites: list[Site]
) -> Iterator[tuple[str, bytes, pa.Buffer | bytes]]:
    """A station's year of weather, and its sites' samples: each file's name, header and lines."""
    years = f"{scenario.years[0]}_{scenario.years[-1]}"
    weather = weather_at(station, year)
    yield folder.WEATHER_FILE.format(years=years), *weather_text(station, weather, year)
    for site in sites:
        air = Air(site.aqsid, site.place, year, weather)
        for monitor in monitors_at(site, year.number, scenario):
            name = folder.POLLUTANT_FILE.format(group=monitor.parameter.group, years=years)
            for lines in pollutant_file.pollutant_lines(monitor, sample(monitor, air), year):
                yield name, pollutant_file.HEADER, lines


def _write_coordinates(raw: folder.RawFolder, sites: Iterable[Site]) -> None:
    header = csv_text.header(("aqsid", "latitude", "longitude", "origin"))
    for site in sites:
        if site.is_located:
            line = csv_text.cells(site.aqsid, site.place.lat, site.place.lon, SIMULATED_MARK)
            raw.append(folder.COORDINATE_FILE, header, f"{line}\n".encode())
