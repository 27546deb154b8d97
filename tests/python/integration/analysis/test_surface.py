"""On simulated data, the analyses find what was planted: a slope, a field and a plume."""

import json
import math
import shutil
from collections import defaultdict
from xml.etree import ElementTree

import numpy as np
import pyarrow.parquet as pq
import pytest

from aq.analysis.surface.observations import default_year
from aq.core.project import seed
from aq.core.study import Study
from aq.readers.source import SIMULATED_MARK
from aq.simulator import truth
from aq.simulator.geography import Place
from aq.simulator.scenario import Scenario
from aq.simulator.simulate import simulate
from browsing import numbers, opened, saved
from helpers import aq, aq_in_process, lake_rows
from made_lakes import OZONE, PM25, mart
from rawfiles import lab_file, lab_row, landed, write

PLANTED = {(row["aqsid"], int(row["parameter_code"])) for row in seed("planted_design_values")}
CALAVERAS_LAKE = "480290059"


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("surface") / "Ann's [maps]!")
    simulate(study, Scenario(voc_compounds=1))
    aq(study, "build")
    return study


def surface(study, *arguments, status=0):
    return aq_in_process(study, "surface", *arguments, status=status)


def grid(study, name):
    with pq.ParquetFile(study.surfaces / f"{name}.parquet") as file:
        table = file.read()
    return table.to_pylist(), json.loads(table.schema.metadata[b"aq.surface"])


def test_trends_recover_the_planted_slope(simulated):
    trends = mart(simulated, "pollutant_trends", parameter_code=PM25)
    trends = [trend for trend in trends if (trend["aqsid"], PM25) not in PLANTED]
    planted = truth.FIELDS[PM25].per_year
    assert len(trends) >= 10
    for prefix in ("", "adjusted_"):
        slopes = [trend[f"{prefix}slope_per_year"] for trend in trends]
        assert np.median(slopes) == pytest.approx(planted, rel=0.3)
        covered = [t[f"{prefix}slope_low"] < planted < t[f"{prefix}slope_high"] for t in trends]
        assert np.mean(covered) >= 0.9


def test_the_pollution_rose_points_at_the_source(simulated):
    (site,) = mart(simulated, "site_registry", aqsid=CALAVERAS_LAKE)
    where = {"aqsid": CALAVERAS_LAKE, "parameter_code": truth.SO2, "cycle": "wind_direction"}
    worst = max(mart(simulated, "pollutant_cycles", **where), key=lambda row: row["mean"])
    bearing = Place(site["lat"], site["lon"]).bearing_to(truth.POWER_STATION)
    assert abs(worst["step"] - bearing) < 30


def test_a_polar_plot_has_each_hour_in_the_cell_of_its_wind(simulated):
    (site,) = mart(simulated, "site_registry", aqsid=CALAVERAS_LAKE)
    hours = lake_rows(
        simulated,
        f"""select wind_deg, wind_speed, sample_measurement
        from (
            from lake.pollutants where aqsid = '{CALAVERAS_LAKE}' and parameter_code = {OZONE}
            qualify count(*) over (partition by date_local) >= 18
        )
        join lake.weather using (datetime)
        where location = '{site["weather_station"]}'
            and (wind_deg + wind_speed > 0 or wind_speed < 0.5)""",
    )
    cells = defaultdict(list)
    for direction, speed, value in hours:
        if speed < 0.5:
            cells[0, 0].append(value)
        else:
            cells[10 * math.ceil(direction / 10 - 0.5) or 360, math.ceil(speed)].append(value)
    found = mart(simulated, "pollution_roses", aqsid=CALAVERAS_LAKE, parameter_code=OZONE)
    assert len(found) == len(cells) > 200
    for row in found:
        values = cells[row["direction_deg"], row["max_speed_m_s"]]
        assert (row["n_hours"], row["mean"]) == (len(values), pytest.approx(np.mean(values)))


@pytest.mark.parametrize("parameter", [OZONE, PM25])
def test_kriging_recovers_the_field_better_than_the_nearest_site(simulated, parameter):
    printed = surface(simulated, str(parameter), "--year=2024")
    assert all(words in printed for words in ("ordinary kriging", "inverse distance", "simulated"))
    cells, about = grid(simulated, f"{parameter}_2024-01-01_2024-12-31_kriging")
    sites = {Place(site["lat"], site["lon"]): site["value"] for site in about["sites"]}
    misses = []
    for cell in (cell for cell in cells if cell["value"] is not None):
        place = Place(cell["lat"], cell["lon"])
        guesses = np.array([cell["value"], sites[min(sites, key=place.km_to)]])
        misses.append(guesses - truth.annual_mean(parameter, place, 2024))
    by_kriging, by_nearest_site = np.sqrt(np.mean(np.square(misses), axis=0))
    assert by_kriging < by_nearest_site


@pytest.mark.parametrize("method", ["kriging", "idw"])
def test_the_files_agree_and_far_cells_and_the_sea_are_blank(simulated, method):
    surface(simulated, "pm25_annual", "--method", method, "--max-km=30", "--cell-km=4")
    name = f"pm25_annual_2025_{method}_max30km_cell4km"
    cells, about = grid(simulated, name)
    valid = mart(simulated, "naaqs_design_values", standard="pm25_annual", year=2025, is_valid=True)
    assert {(s["aqsid"], s["value"]) for s in about["sites"]} <= {
        (row["aqsid"], row["value"]) for row in valid
    }
    filled = [cell for cell in cells if cell["value"] is not None]
    assert max(cell["nearest_site_km"] for cell in filled) == pytest.approx(29.9, abs=0.1)
    assert any(cell["nearest_site_km"] < 30 and cell["value"] is None for cell in cells)
    near, far = (
        [c["standard_error"] for c in filled if c["nearest_site_km"] // 10 == i] for i in (0, 2)
    )
    assert 0 < np.mean(near) < np.mean(far)

    features = json.loads((simulated.surfaces / f"{name}.geojson").read_bytes())["features"]
    assert [feature["properties"]["value"] for feature in features] == [c["value"] for c in filled]
    (ring,) = features[0]["geometry"]["coordinates"]
    assert np.mean(ring[:4], axis=0) == pytest.approx([filled[0]["lon"], filled[0]["lat"]])
    assert Place(*ring[0][::-1]).km_to(Place(*ring[1][::-1])) == pytest.approx(4, rel=0.01)
    assert (simulated.surfaces / f"{name}_error.png").read_bytes().startswith(b"\x89PNG")
    assert "Simulated" in (simulated.surfaces / f"{name}.svg").read_text("utf-8")
    error_map = ElementTree.parse(simulated.surfaces / f"{name}_error.svg").getroot()
    assert ("kriging variogram" in " ".join(error_map.itertext())) == (method == "idw")


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [
        ("co_8hr", 1, "needs 8 separate sites with a position and a valid design value"),
        ("pm25_annual --year 2021", 1, "for 2019\N{EN DASH}2021, and the study has 0"),
        ("pm25 --start 2025-07-01 --end 2026-06-30", 1, "75% of their PM2.5 days"),
        ("smog", 1, "The standards are o3_8hr_2015"),
        ("pm25 --cell-km 0.1", 1, "larger --cell-km"),
        ("pm25_annual --start 2025-01-01 --end 2025-02-01", 1, "Give --year"),
        ("pm25 --start 2025-01-01", 2, "--end"),
        ("pm25 --max-km nan", 2, "nan is not a number"),
    ],
)
def test_a_refusal_gives_its_reason(simulated, arguments, status, reason):
    assert reason in surface(simulated, *arguments.split(), status=status)


@pytest.mark.parametrize(
    ("n_sites", "year"),
    [
        ({2022: 30, 2023: 28, 2024: 1, 2051: 0}, 2023),
        ({2022: 30, 2023: 28, 2024: 9}, 2023),
        ({1990: 80, 2022: 12, 2023: 8}, 2023),
        ({2022: 5, 2023: 2}, 2022),
    ],
)
def test_a_few_later_sites_do_not_move_the_default_year(n_sites, year):
    assert default_year(n_sites) == year


def test_the_report_shows_surfaces_and_says_simulated_everywhere(simulated):
    surface(simulated, "pm25", "--year=2023", "--method=idw")
    aq(simulated, "report")
    for path in simulated.report.glob("*.html"):
        assert "Simulated data." in path.read_text("utf-8"), path
    with opened(simulated) as page:
        annual = page.locator('[data-choice="PM2.5, annual (2024)"]').text_content()
        assert "Shaded by ordinary kriging" in annual
        page.get_by_label("Map").select_option(label="PM2.5: mean, 2023, by inverse distance")
        title = "PM2.5: mean, 2023 (µg/m³)"
        _, about = grid(simulated, "88101_2023-01-01_2023-12-31_idw")
        drawn = {row["aqsid"]: (float(row["value"]), row["origin"]) for row in numbers(page, title)}
        assert drawn == {
            site["aqsid"]: (pytest.approx(site["value"], abs=0.05), SIMULATED_MARK)
            for site in about["sites"]
        }
        assert b"Simulated" in saved(page, title, "SVG")


@pytest.mark.parametrize("command", ["land", "restore"])
def test_real_data_leave_no_simulated_report_or_surface(simulated, study, tmp_path, command):
    surface(simulated, "pm25_annual")
    if not simulated.report.exists():
        aq(simulated, "report")
    shutil.copytree(simulated.home, study.home)
    own = {write(study.report / "notes.html", "Simulated"), write(study.surfaces / "a.parquet")}
    real = Study(tmp_path / "real")
    landed(real, lab_file(tmp_path / "real.csv", lab_row(1)))
    aq(study, command, real.home, *["--overwrite"] * (command == "restore"))
    assert {*study.report.iterdir(), *study.surfaces.iterdir()} == own
