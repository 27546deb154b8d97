"""What an epidemiologist takes away: a site's days, a county's days, and exposure at addresses."""

import csv
import os
from datetime import date, timedelta

import numpy as np
import pyarrow.parquet as pq
import pytest

from aq.analysis.exposure import tracts
from aq.analysis.exposure.points import read_points
from aq.core.errors import AqError
from aq.core.study import Study
from helpers import aq, aq_in_process
from made_lakes import (
    CO,
    NO2,
    OZONE,
    PM25,
    SITE,
    make_lake,
    mart,
    samples,
    summary,
    weather,
)

BENZENE, ETHANE, METHANE, XYLENES, M_XYLENE = 45201, 43202, 43201, 45109, 45205
NORTH, MIDDLE, SOUTH, SENSOR, DOWNLOADED = (f"48029900{n}" for n in range(1, 6))
POSITIONS = {NORTH: (29.6, -98.5), MIDDLE: (29.5, -98.5), SOUTH: (29.3, -98.5)}
POSITIONS |= {SENSOR: (29.45, -98.5), DOWNLOADED: (29.5, -98.6)}
KM_PER_DEGREE = 111.195

# A chain: each site shares ten days with the next, and the first shares none with the last.
CHAIN = {NORTH: (range(40), 0), MIDDLE: (range(30, 70), 4), SOUTH: (range(60, 100), 11)}


def day(n):
    return date(2022, 12, 1) + timedelta(days=n)


def air(n):
    return 10.0 + n % 7 + n / 10


def lake():
    eight_hours = {"aqsid": DOWNLOADED, "duration_code": "W", "windows_per_day": 17}
    pollutants = [
        *(
            row
            for site, (days, offset) in CHAIN.items()
            for n in days
            for row in samples(NO2, [air(n) + offset] * (24 if n != 5 else 12), day(n), aqsid=site)
        ),
        *samples(NO2, [500.0] * 24, day(35), aqsid=SENSOR, is_non_regulatory=True),
        *samples(NO2, [400.0] * 24, day(36), aqsid=SOUTH, data_source="AirNow"),
        *samples(OZONE, [0.02] * 10 + [0.06] * 8 + [0.02] * 14, day(0)),
        *samples(CO, [1.0] * 16 + [3.0] * 8, day(0)),
        *samples(OZONE, [0.09] * 24, day(2), aqsid=DOWNLOADED, data_source="AirNow"),
        *samples(PM25, [9.0], day(0), duration_code="7"),
        *samples(PM25, [6.0], day(6), duration_code="7"),
        *(
            row
            for code, ppbc in {
                BENZENE: 6,
                ETHANE: 10,
                METHANE: 2000,
                XYLENES: 16,
                M_XYLENE: 8,
            }.items()
            for row in samples(code, [ppbc], day(0), duration_code="7")
        ),
    ]
    for row in pollutants:
        row["date_local"] = row["datetime"].date()
    return {
        "pollutants": pollutants,
        "summaries": [
            summary(OZONE, day(0), maximum=0.05, observation_count=17, **eight_hours),
            summary(OZONE, day(1), maximum=0.03, observation_count=5, **eight_hours),
            summary(OZONE, day(2), maximum=0.04, observation_count=17, **eight_hours),
        ],
        "sites": [
            {"aqsid": site, "lat": lat, "lon": lon, "listing": "positions"}
            for site, (lat, lon) in POSITIONS.items()
        ],
        "stations": [{"location": "Airport", "lat": 29.55, "lon": -98.5}],
        "weather": [
            *weather("Airport", [20.0] * 24, day(0), humidity=40.0),
            *weather("Airport", [21.0] * 24, day(3)),
            *weather("Airport", [35.0] * 6, day(4)),
        ],
    }


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("health"))
    make_lake(study, **lake())
    aq(study, "build")
    return study


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_an_8_hour_maximum_is_carried_beside_the_mean_and_never_as_it(built):
    days = mart(built, "pollutant_daily", aqsid=SITE, date_local=day(0))
    found = {row["parameter_code"]: (row["mean"], row["max_8hr"]) for row in days}
    assert found[OZONE] == pytest.approx((1 / 30, 0.06))
    assert found[CO] == pytest.approx((5 / 3, 3))
    assert found[PM25] == (9, None)
    downloaded = mart(built, "pollutant_daily", aqsid=DOWNLOADED)
    assert columns(downloaded, "mean", "max", "valid_day", "max_8hr", "valid_8hr")[:2] == [
        (None, None, False, 0.05, True),
        (None, None, False, 0.03, False),
    ]
    assert columns(downloaded, "max_8hr", "is_preliminary_8hr")[2] == (0.04, False)
    [month] = mart(built, "pollutant_monthly", aqsid=DOWNLOADED)
    assert (month["max_8hr_mean"], month["n_valid_days_8hr"]) == (0.045, 2)
    assert columns(mart(built, "pollutant_trends", aqsid=DOWNLOADED), "statistic") == [("max_8hr",)]


def test_a_site_has_every_calendar_day_and_only_whole_days_values(built):
    days = mart(built, "analysis_daily", aqsid=SITE)
    assert [row["date_local"] for row in days] == [day(n) for n in range(7)]
    assert [row["pm25"] for row in days] == [9, None, None, None, None, None, 6]
    assert [row["temp_c"] for row in days] == [20, None, None, 21, None, None, None]
    assert [row["o3_max_8hr"] for row in days[:2]] == [0.06, None]
    flags = "is_preliminary", "is_non_regulatory"
    assert columns(mart(built, "analysis_daily", aqsid=SENSOR), *flags) == [(False, True)]
    assert columns(mart(built, "analysis_daily", aqsid=SOUTH)[:2], "no2", *flags) == [
        (400, True, False),
        (None, False, False),
    ]


def test_vocs_add_up_in_ppbv_without_methane_or_a_compound_twice(built):
    assert columns(mart(built, "pollutant_daily", parameter_code=ETHANE), "mean_ppbv") == [(5,)]
    first = mart(built, "analysis_daily", aqsid=SITE)[0]
    assert (first["voc_total_ppbv"], first["n_vocs"]) == (1 + 5 + 2, 3)


def test_a_chain_of_monitors_makes_no_step_and_keeps_the_true_trend(built):
    days = mart(built, "county_daily", county_fips="48029")
    assert [row["date_local"] for row in days] == [day(n) for n in range(100)]
    assert [days[n]["n_sites_no2"] for n in (4, 5, 35, 36, 45)] == [1, 0, 2, 2, 1]
    above = [row["no2"] - air(n) for n, row in enumerate(days) if n != 5]
    assert above == pytest.approx([(40 * 4 + 40 * 11) / 119] * 99, abs=0.01)
    assert columns(days[:2], "temp_c", "weather_station") == [(20, "Airport"), (None, None)]


def test_openairs_table_has_all_the_weather(built, tmp_path):
    aq_in_process(built, "export", "openair", tmp_path / "wide.parquet", "--site", SITE)
    assert columns(read(tmp_path / "wide.parquet"), "air_temp", "RH")[0] == (20, 40)


def read(path):
    with pq.ParquetFile(path) as file:
        return file.read().to_pylist()


def expose(study, folder, text, *options, status=0):
    """The rows, and what the command printed."""
    (folder / "points.csv").write_text(text, encoding="utf-8")
    files = folder / "points.csv", folder / "out.parquet"
    said = aq_in_process(study, "exposure", *files, "--overwrite", *options, status=status)
    return [] if status else read(files[1]), said


HOME = f"id,latitude,longitude,date\n007,29.575,-98.5,{day(35)}\n"


@pytest.mark.parametrize(("method", "above"), [("nearest", 0), ("idw", 0.4)])
def test_a_point_takes_the_regulatory_monitors_in_reach(built, tmp_path, method, above):
    [row], _ = expose(built, tmp_path, HOME, "--method", method, "--parameter", "no2")
    assert row == {
        "id": "007",
        "date_local": day(35),
        "metric": "no2",
        "value": pytest.approx(air(35) + above),
        "units": "ppb",
        "method": method,
        "distance_km": pytest.approx(0.025 * KM_PER_DEGREE, abs=0.01),
        "n_monitors": 2,
        # In this year two sites differ by 4 on nine days, and two by 7 on ten.
        "cv_rmse": pytest.approx(np.sqrt((9 * 16 + 10 * 49) / 19)),
        "is_estimated": True,
    }


def test_kriging_is_exact_at_a_monitor_and_gives_nothing_out_of_reach(built, tmp_path):
    points = "id,lat,lon\nat,29.5,-98.5\nmidway,29.55,-98.5\nfar,30.2,-98.5\nunplaced,,\n"
    period = "--start", day(35), "--end", day(35)
    rows, said = expose(built, tmp_path, points, "--parameter", "no2", *period)
    assert columns(rows, "value", "n_monitors", "distance_km") == [
        (air(35) + 4, 2, 0),
        (air(35) + 2, 2, 5.56),
        (None, 0, 66.72),
        (None, 0, None),
    ]
    assert "2 of 4 have a monitor within 50 km" in said
    rows, _ = expose(built, tmp_path, points, "--parameter", "no2", *period, "--max-km", 70)
    assert rows[2]["value"] == air(35)


def test_someone_who_moves_gets_each_days_place_and_every_pollutant(built, tmp_path):
    points = (
        "Cohort of 2022\n\nMRN;Address;Lat;Long;Start Date;End Date\n"
        "a;1 Elm;29,6;-98,5;;31.12.2022\n;;;;;\na;2 Oak;29,5;-98,5;01.01.2023;03.01.2023\n"
        "b;3 Ash;29,5;-98,5;01.01.1990;01.01.1991\n"
    )
    rows, said = expose(built, tmp_path, points, "--column", "id=MRN")
    assert {row["metric"] for row in rows} == {"o3_max_8hr", "pm25", "no2", "co"}
    no2 = [row["value"] for row in rows if row["metric"] == "no2"]
    expected = [None if n == 5 else air(n) + 4 * (n > 30) for n in range(34)]
    assert no2 == pytest.approx(expected)
    assert "Left out, with no day from 2022-12-01 to 2023-03-10: 1 point." in said


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("SECRET,-98.123,29.123,2023-01-01", "line 3: the latitude or longitude is impossible"),
        ("SECRET,29.123 N,98.123 W,2023-01-01", "line 3: the position is not in decimal degrees"),
        ("SECRET,29.123,-98.123,2023-02-30", "line 3: no such date"),
        ("SECRET,29.123,-98.123", "line 3: the row does not have the table's 4 fields"),
        ("SECRET,29.123,-98.123,02/03/2023", "say which with --date-order"),
        (",29.123,-98.123,2023-01-01", "line 3: the id is missing"),
        (f"007,29.123,-98.123,{day(35)}", "line 3: line 2 has the same id"),
    ],
)
def test_a_bad_row_is_named_by_its_line_and_never_quoted(built, tmp_path, row, cause):
    _, said = expose(built, tmp_path, f"{HOME}{row}\n", status=1)
    assert cause in said
    assert not any(private in said for private in ("SECRET", "007", ".123", "2023"))
    assert [path.name for path in tmp_path.iterdir()] == ["points.csv"]


@pytest.mark.parametrize("header", ["", "mrn,y,x,birth\n"])
def test_a_table_without_the_headings_is_not_quoted_or_offered_for_landing(tmp_path, header):
    path = tmp_path / "points.csv"
    path.write_text(header + "A17,29.123,-98.123,1961-05-03\n" * 3, encoding="utf-8")
    with pytest.raises(AqError, match="no table with the columns id") as refused:
        read_points(path, {}, None)
    said = str(refused.value).replace(str(path), "")
    assert not any(word in said for word in (".123", "1961", "aq land"))


def test_addresses_reach_only_the_output_and_there_only_as_an_id(built, tmp_path):
    def files():
        return {path: path.read_bytes() for path in built.home.rglob("*") if path.is_file()}

    before, temporary = files(), tmp_path / "temporary"
    temporary.mkdir()
    (tmp_path / "points.csv").write_text(HOME.replace("007", "=SECRET"), encoding="utf-8")
    folders = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), os.fspath(temporary))
    said = aq(built, "exposure", tmp_path / "points.csv", tmp_path / "out.csv", env=folders)
    assert "SECRET" not in said.stdout + said.stderr
    assert files() == before
    assert not list(temporary.iterdir())
    text = (tmp_path / "out.csv").read_text("utf-8")
    assert {row["id"] for row in csv.DictReader(text.splitlines())} == {"'=SECRET"}
    assert "29.575" not in text

    inside = built.home / "csv" / "out.csv"
    said = aq_in_process(built, "exposure", tmp_path / "points.csv", inside, status=1)
    assert "among the study's own outputs" in said


def test_a_countys_mean_weighs_its_tracts_by_population(built, tmp_path):
    options = "--parameter", "no2", "--start", day(35), "--end", day(35), "--max-km", 20
    aq_in_process(built, "exposure", "--tracts", tmp_path / "tracts.parquet", *options)
    rows, [county] = read(tmp_path / "tracts.parquet"), read(tmp_path / "tracts_counties.parquet")
    people = {f"{row['geoid']:011}": row["population"] for row in read(tracts.FILE)}
    assert sum(people[row["id"]] for row in rows) == 2_009_324  # Bexar's census count
    values, weights = np.transpose([(r["value"], people[r["id"]]) for r in rows if r["value"]])
    assert county["value"] == pytest.approx(np.average(values, weights=weights))
    assert county["population_pct"] == pytest.approx(100 * sum(weights) / 2_009_324, abs=0.01)
    assert 0 < county["n_tracts"] == len(values) < len(rows)
