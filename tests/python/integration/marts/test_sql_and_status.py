"""`aq sql` and `aq status`, before a build and after one."""

import csv
import io
import json
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import date, timedelta

import duckdb
import pytest

from aq.core.study import Study
from aq.lake.lock import exclusive
from aq.marts import record
from helpers import aq, aq_in_process
from made_lakes import OZONE, SITE, make_lake, samples, weather

LAKE = {
    "pollutants": samples(OZONE, [0.04] * 24) + samples(OZONE, [0.06], date(2023, 12, 1), 13),
    "weather": weather("St. Mary's", [32.2222], humidity=70, wind_speed=4, wind_deg=90),
    "stations": [{"location": "St. Mary's", "lat": 29.7, "lon": -98.5}],
    "rejects": [{"reason": "no value"}, {"reason": "not a number"}],
}


@pytest.fixture(scope="module")
def landed(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("query") / "Ann's study! [2]")
    make_lake(study, **LAKE)
    return study


@pytest.fixture(scope="module")
def built(landed):
    study = Study(landed.home.with_name("Ann's copy! [2]"))
    shutil.copytree(landed.home, study.home)
    aq(study, "build")
    return study


def rows(study, query):
    return json.loads(aq_in_process(study, "sql", query, "--format", "json"))


def test_the_lake_can_be_queried_before_a_build(landed):
    counts = "select count(*) as n, (select count(*) from conflicts) as lost from pollutant_hourly"
    assert rows(landed, counts) == [{"n": 25, "lost": 0}]
    assert "after `aq build`" in aq(landed, "sql", "from pollutant_daily", status=1).stderr
    assert "have not been built" in aq(landed, "status").stdout


def test_hourly_tables_have_the_labs_columns(built):
    (sample,) = rows(built, "from pollutant_hourly where month = 12")
    expected = {"site_name": "Camp Bullis", "county_code": "029", "time_local": "13:00"}
    assert sample.items() >= (expected | {"season": "DJF", "season_year": 2024, "hour": 13}).items()
    (hour,) = rows(built, "from weather_hourly")
    expected = {"location": "St. Mary's", "dt": 1682920800, "season_year": 2023, "wind_u": -4}
    assert hour.items() >= (expected | {"heat_index_c": 41.07, "temp_f": 89.99996}).items()


def test_a_query_neither_waits_for_a_build_nor_opens_its_database(built):
    with exclusive(built), duckdb.connect(built.database):
        result = aq(built, "sql", "select aqsid, mean from pollutant_daily where valid_day")
    assert result.stdout == f"aqsid      mean\n---------  ----\n{SITE}  0.04\n"
    assert not result.stderr


def test_csv_keeps_text_as_text(landed):
    query = (
        """select '=1+1' as "@a", -2.5 as b, '-3' as b, E'"é",\\n' as c, null as d, ' +x' as e"""
    )
    output = aq(landed, "sql", query, "--format", "csv").stdout
    assert list(csv.reader(io.StringIO(output))) == [
        ["'@a", "b", "b", "c", "d", "e"],
        ["'=1+1", "-2.5", "-3", '"é",\n', "", "' +x"],
    ]


def test_json_is_valid_for_any_result(landed):
    assert rows(landed, "select 1 where false") == []
    assert rows(landed, "select 'nan'::double as a, date '2023-05-01' as b") == [
        {"a": None, "b": "2023-05-01"}
    ]


@pytest.mark.parametrize(("output_format", "n_heads"), [("table", 2), ("csv", 1), ("json", 0)])
def test_a_result_of_many_batches_is_whole_and_in_order(landed, output_format, n_heads):
    query = "select range as n from range(25000) order by n desc"
    lines = aq_in_process(landed, "sql", query, "--format", output_format).splitlines()[n_heads:]
    assert [int(line.strip('[{"n:}],')) for line in lines] == list(range(24999, -1, -1))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("selec 1", "syntax error"),
        ("select nothing from ledger", "nothing"),
        ("select if(range < 400000, 0, error('late')) from range(500000)", "late"),
    ],
)
def test_a_bad_query_gets_a_message(landed, query, cause):
    assert cause in aq_in_process(landed, "sql", query, status=1)


def test_the_prompt_runs_statements_in_one_session(landed):
    script = "create table t as\nselect 'a;' -- b;\nas µ;\nfrom t;\nfrom nothing;\nselect 2;"
    result = aq(landed, "sql", "--format=csv", typed=script, status=1)
    assert result.stdout == "Count\n1\nµ\na;\n"
    assert "nothing does not exist" in result.stderr


def test_a_script_that_is_not_utf8_gets_a_message(landed):
    command = [sys.executable, "-m", "aq", "--home", landed.home, "sql"]
    result = subprocess.run(command, input="select 'µg';".encode("cp1252"), capture_output=True)
    assert result.stderr.startswith(b"Error: The statements are not UTF-8")


def test_status_shows_holdings_gaps_and_the_last_build(built):
    lines = [" ".join(line.split()) for line in aq(built, "status").stdout.splitlines()]
    assert "0 files landed, with 1 reject and 0 conflicts." in lines
    assert "Ozone 1 25 2023-05-01 2023-12-01" in lines
    assert f"Ozone {SITE} 2023-05-02 2023-11-30 213" in lines
    assert "The marts are up to date." in lines


@pytest.mark.parametrize(("step", "gaps"), [(31, []), (32, ["31"] * 5)])
def test_status_finds_gaps_of_over_thirty_days_before_a_build(study, step, gaps):
    days = [date(2023, 1, 1) + timedelta(step * n) for n in range(6)]
    make_lake(study, pollutants=[row for day in days for row in samples(OZONE, [0.04], day)])
    lines = aq_in_process(study, "status").splitlines()
    assert [line.split()[-1] for line in lines if SITE in line] == gaps


def test_marts_that_lag_or_lack_a_file_are_said_to(built, study):
    shutil.copytree(built.home, study.home)
    record.write(study, replace(record.read(study), aq_version="0.1.0"))
    assert "out of date: aq 0.1.0 built them" in aq_in_process(study, "status")
    make_lake(study, **LAKE | {"rejects": []})
    assert "the lake has changed" in aq_in_process(study, "status")
    assert "older than the lake" in aq(study, "sql", "from pollutant_daily").stderr
    (study.home / "csv" / "site_registry.csv").unlink()
    assert "lack csv/site_registry.csv" in aq(study, "status").stdout
