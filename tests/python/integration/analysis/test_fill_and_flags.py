"""`aq fill` and `pollutant_flags` on one made lake around New Year, each site a case."""

import shutil
from datetime import date, datetime, timedelta

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import aq
from aq.analysis.fill import accuracy, self_test
from aq.analysis.fill.hours import Hours, Series
from aq.core.study import Study
from aq.dbt_run import runner
from aq.landing.land import land
from aq.marts.filled import TABLES
from helpers import aq_in_process, lake_rows, shared
from made_lakes import NO2, OZONE, PM25, SO2, make_lake, mart, mart_files, samples, summary, weather
from rawfiles import write
from statements import checked_report, reading
from store_lakes import purged

FIRST_DAY, START = date(2022, 12, 2), datetime(2022, 12, 2)
N_HOURS, NEW_YEAR = 60 * 24, 30 * 24
GAPPY, NEIGHBOUR, AIRNOW, SENSOR, BRIEF, SUSPECT = (f"48029900{n}" for n in range(6))
FILLABLE = [100, *range(300, 348), *range(NEW_YEAR - 3, NEW_YEAR + 3)]
TOO_LONG = range(1000, 1049)


def true_ozone():
    rng = np.random.default_rng(0)
    regional = np.convolve(rng.normal(size=N_HOURS), np.ones(12), "same") * 0.002
    cycle = 0.04 + 0.012 * np.sin(np.arange(N_HOURS) * np.pi / 12)
    return np.round(cycle + regional + rng.normal(0, 0.001, (5, N_HOURS)), 4)


def hourly_series(parameter, values, site, missing=(), **columns):
    rows = samples(parameter, values, FIRST_DAY, aqsid=site, **columns)
    kept = (row for hour, row in enumerate(rows) if hour not in missing)
    return [row | {"date_local": row["datetime"].date()} for row in kept]


def at(hour):
    return START + timedelta(hours=hour)


def rows(study, query):
    return aq.open(study.home).sql(query).fetchall()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    study, ozone = Study(tmp_path_factory.mktemp("fill")), true_ozone()
    no2 = 10.0 + np.arange(N_HOURS) % 5
    no2[NEW_YEAR - 40 : NEW_YEAR + 15] = 0
    no2[203:215], no2[403:414] = 7, 7
    no2[[503, NEW_YEAR + 120]] = 90  # the last and the first hour of a day
    no2[598:601] = -4
    pollutants = [
        *hourly_series(OZONE, ozone[0], GAPPY, {*FILLABLE, *TOO_LONG}),
        *hourly_series(OZONE, ozone[1], NEIGHBOUR, {700}),
        *hourly_series(OZONE, ozone[1] + 0.001, NEIGHBOUR, range(690), poc=2),
        *hourly_series(OZONE, ozone[2], AIRNOW, {50}, data_source="AirNow"),
        *hourly_series(OZONE, ozone[3], SENSOR, {50}, is_non_regulatory=True),
        *hourly_series(OZONE, ozone[4, :30], BRIEF, {10}),
        *hourly_series(NO2, no2, SUSPECT),
        *hourly_series(SO2, [0.0] * N_HOURS, SUSPECT, {50}),
    ]
    hours = weather("Airport", range(24), FIRST_DAY)
    stations = [{"location": "Airport", "lat": 29.5, "lon": -98.5}]
    make_lake(study, pollutants=pollutants, weather=hours, stations=stations)
    runner.build(study)
    return study, mart_files(study)


@pytest.fixture(scope="module")
def filled(built):
    assert "Filled 58 hours" in aq_in_process(built[0], "fill")
    return built[0]


@pytest.fixture
def copy(filled, study):
    shutil.copytree(filled.home, study.home)
    return study


def test_flags_are_whole_across_midnight_and_new_year(built):
    found = mart(built[0], "pollutant_flags")
    assert {(row["aqsid"], row["parameter_code"]) for row in found} == {(SUSPECT, NO2)}
    assert sorted((row["first_hour"], row["flag"], row["n_hours"]) for row in found) == [
        (at(203), "stuck", 12),
        (at(503), "spike", 1),
        (at(598), "negative", 3),
        (at(NEW_YEAR - 40), "stuck", 55),
        (at(NEW_YEAR + 120), "spike", 1),
    ]


def test_gaps_of_up_to_48_hours_are_filled_close_to_the_truth(filled):
    query = (
        f"select datetime, value, low, high from pollutant_hourly_filled where aqsid = '{GAPPY}'"
    )
    hours, *estimates = zip(*rows(filled, f"{query} and is_filled order by 1"), strict=True)
    (value, low, high), truth = np.array(estimates), true_ozone()[0, FILLABLE]
    assert list(hours) == [at(hour) for hour in FILLABLE]
    assert np.sqrt(np.mean((value - truth) ** 2)) < 0.002  # the series' deviation is 0.011
    assert np.mean((low <= truth) & (truth <= high)) > 0.75
    assert 0.002 < np.mean(high - low) < 0.008


def test_measured_hours_and_the_marts_stay_as_they_were(built, filled):
    columns = "select aqsid, parameter_code, datetime, value, is_preliminary, is_non_regulatory"
    measured = f"{columns} from pollutant_hourly_filled where not is_filled order by all"
    assert rows(filled, measured) == rows(filled, f"{columns} from site_hourly order by all")
    assert mart_files(filled) == built[1]


def test_estimates_carry_the_marks_of_their_record(filled):
    for table in ("pollutant_hourly_filled", "pollutant_daily_filled"):
        marks = f"select distinct aqsid, is_preliminary, is_non_regulatory from {table}"
        assert rows(filled, f"{marks} where is_filled order by 1") == [
            (GAPPY, False, False),
            (AIRNOW, True, False),
            (SENSOR, False, True),
            (SUSPECT, False, False),
        ]


def test_days_are_those_of_the_mart_unless_they_were_filled(filled):
    differing = """
        select aqsid, date_local, n_hours_filled, ours.n_hours, ours.valid_day
        from pollutant_daily_filled as ours
        full join pollutant_daily as days using (aqsid, parameter_code, date_local)
        where (ours.mean, ours.valid_day) is distinct from (days.mean, days.valid_day)
    """
    found = rows(filled, differing)
    assert all(n_filled for _, _, n_filled, _, _ in found)
    assert (GAPPY, at(312).date(), 24, 24, True) in found
    [(highest,)] = rows(
        filled,
        f"select max_8hr from pollutant_daily_filled where aqsid = '{NEIGHBOUR}' "
        f"and date_local = '{FIRST_DAY}'",
    )
    assert highest == pytest.approx(max(true_ozone()[1, n : n + 8].mean() for n in range(7, 24)))


def test_the_tables_are_described_and_exported(filled, tmp_path):
    for table in TABLES:
        described = (
            f"select bool_and(comment > '') from duckdb_columns() where table_name = '{table}'"
        )
        assert rows(filled, described) == [(True,)]
    said = aq_in_process(filled, "export", "fill_accuracy", tmp_path / "accuracy.csv")
    assert "Wrote" in said


def test_a_second_run_gives_the_same_files(filled, copy):
    shutil.rmtree(copy.filled)
    aq_in_process(copy, "fill")
    for name in TABLES:
        file = f"{name}.parquet"
        assert (copy.filled / file).read_bytes() == (filled.filled / file).read_bytes()


def test_a_landing_ends_the_tables_even_if_their_files_come_back(filled, copy, tmp_path):
    events = write(
        tmp_path / "e.csv", "aqsid,parameter_code,date,event", f"{GAPPY},44201,2023-01-05,Fire"
    )
    land(copy, [events])
    assert not list(copy.filled.iterdir())
    shutil.copytree(filled.filled, copy.filled, dirs_exist_ok=True)
    for table in TABLES:
        assert "Run `aq fill`" in aq_in_process(copy, "sql", f"from {table}", status=1)


def test_a_purge_leaves_no_file_behind(study, tmp_path):
    heading = "state_code,county_code,site_number,parameter_code,poc,date_local,time_local"
    row = "48,029,9000,44201,1,2023-01-05,01:00,0.04,ppm"
    land(study, [write(tmp_path / "a.csv", f"{heading},sample_measurement,units_of_measure", row)])
    study.filled.mkdir()
    for name in TABLES:
        (study.filled / f"{name}.parquet").write_bytes(b"0.04")
    (study.filled / "pollutant_hourly_filled.tmp").write_bytes(b"left by a killed command")
    assert "match their checksums" in aq_in_process(study, "verify")
    purged(study, sites=(GAPPY,))
    assert not list(study.filled.iterdir())


def test_daily_data_alone_is_refused(study):
    make_lake(study, summaries=[summary(PM25, mean=9.0, maximum=9.0)])
    assert "no hourly samples" in aq_in_process(study, "fill", status=1)


def test_real_ozone_is_filled_better_than_by_the_usual_methods(study):
    land(study, [shared("real/los-angeles-2014/input")])
    query = """
        select dense_rank() over (order by aqsid) - 1,
            datediff('hour', date '2014-01-01', datetime), sample_measurement
        from lake.pollutants"""
    site, hour, value = zip(*lake_rows(study, query), strict=True)
    values = np.full((max(site) + 1, 8760), np.nan)
    values[site, hour] = value
    series = [Series(n, str(n), "Ozone", OZONE, 1) for n in range(len(values))]
    with threadpool_limits(1):
        tests, training = self_test.holdouts(Hours(series, 0, values), dict.fromkeys(series, 1), 0)
        corrections = {"Ozone": self_test.correction_from(training)}
        scores = list(accuracy.rows(tests, corrections, np.zeros(0), np.zeros(0)))
    *_, short, of_all = (row for row in scores if row["method"] == "aq")
    assert short["rmse_ratio"] < 0.75
    assert of_all["rmse_ratio"] < 0.75
    assert 0.87 <= of_all["coverage"] <= 0.93


def test_the_report_counts_suspect_and_filled_hours(copy):
    first_page, _ = checked_report(copy)
    assert "5 runs of samples, covering 72 hours" in first_page
    assert "58 missing hours" in first_page
    quality = reading.read_page(copy, "quality.html")
    assert reading.table(quality.select_one('[aria-label="Suspect hours"]')) == [
        ["NO2", "far below zero", "1", "1", "3"],
        ["NO2", "a spike", "1", "2", "2"],
        ["NO2", "stuck at one value", "1", "2", "67"],
    ]
    filled = reading.table(quality.select_one('[aria-label="Filled hours"]'))
    assert [row[:2] for row in filled] == [["SO2 ppb", "1"], ["Ozone ppm", "57"]]
