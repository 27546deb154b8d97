"""The outlook, the exceedances and the candidates, on a lake in which each site is a case."""

import json
import random
from datetime import date, datetime, timedelta

import pytest

from aq.core.study import Study
from helpers import aq, aq_in_process
from made_lakes import CO, NO2, OZONE, PM10, PM25, SO2, make_lake, mart, samples, summary
from statements import checked_report

AQI_ONLY_PM25 = 88502
SEEDS = range(3)
NO_MONITOR, OTHER_POC, BOTH, SMOKY, ENDED = (f"0603791{n:02}" for n in range(5))
AIRNOW = {"data_source": "AirNow"}


def twins(seed):
    """Two sites with the same data. The second's open year is preliminary."""
    return f"0603790{seed}1", f"0603790{seed}2"


def days(first, last):
    return [first + timedelta(n) for n in range((last - first).days + 1)]


def record(seed):
    """Two years of EPA's summaries and part of a third, which ends in hours, with random gaps."""
    chance = random.Random(seed)
    last = date(2023, chance.randint(3, 11), chance.randint(1, 28))
    typical = {OZONE: 0.045, PM25: 11, PM10: 50, NO2: 40, SO2: 25, CO: 3}
    for code, usual in typical.items():
        for poc in chance.choice([[1], [2], [1, 3]]):
            for day in days(date(2021, 1, 1), last):
                value = round(usual * chance.lognormvariate(0, 0.3 if code == OZONE else 0.5), 3)
                if chance.random() < 0.08:
                    continue
                if (last - day).days < 10 or (code == CO and day.day == 1):
                    hours = [
                        value * chance.uniform(0.5, 1.5) for _ in range(chance.randint(15, 24))
                    ]
                    yield from (("pollutants", row) for row in samples(code, hours, day, poc=poc))
                elif code != CO:
                    duration = {OZONE: "W", PM25: "7", PM10: "7"}.get(code, "1")
                    row = summary(
                        code, day, poc=poc, duration_code=duration, mean=value, maximum=value
                    )
                    yield "summaries", row | {"windows_per_day": 17 * (code == OZONE)}


def event(site, code, day):
    start = datetime(day.year, day.month, day.day)
    return {"aqsid": site, "parameter_code": code, "starts_at": start} | {
        "ends_before": start + timedelta(1)
    }


def filters(site, values, **columns):
    for day, value in values.items():
        yield from samples(PM25, [value], day, aqsid=site, duration_code="7", **columns)


def cases():
    day = date(2023, 3, 1)
    yield from samples(AQI_ONLY_PM25, [9.0] * 24, day, aqsid=NO_MONITOR)
    yield from samples(PM25, [90.0] * 24, day + timedelta(1), aqsid=NO_MONITOR, **AIRNOW)
    yield from samples(CO, [10.0] * 24, day, aqsid=OTHER_POC, poc=4)
    yield from samples(CO, [12.0] * 24, day + timedelta(5), aqsid=OTHER_POC, **AIRNOW)
    yield from samples(PM25, [35.4] * 24, day, aqsid=BOTH, poc=3)
    yield from samples(PM25, [80.0] * 24, day, aqsid=BOTH, **AIRNOW)
    yield from samples(PM25, [35.5] * 24, day + timedelta(1), aqsid=BOTH, **AIRNOW)
    # Each year's 98th percentile is 20, from its Januaries. June is always 10, but for the fires.
    usual = {
        day: 20 if day.month == 1 else 10 for day in days(date(2020, 1, 1), date(2022, 12, 31))
    }
    fires = {date(2022, 6, n): 60 for n in range(1, 11)}
    special = {date(2021, 6, 1): 15.0, date(2021, 6, 5): 9.9, date(2022, 1, 5): 29.9}
    ordinary = {day: value for day, value in (usual | special).items() if day not in fires}
    yield from filters(SMOKY, ordinary)
    yield from filters(SMOKY, fires)
    yield from filters(SMOKY, dict(list(fires.items())[:5]), poc=2, qualifier="IT")
    yield from filters(SMOKY, dict(list(fires.items())[5:]), poc=2, qualifier="2,RT")
    yield from filters(ENDED, {day: 30 + day.year - 2020 for day in usual})


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("season"))
    rows = {"pollutants": list(cases()), "summaries": []}
    rows["events"] = [event(SMOKY, PM25, date(2022, 6, 10))]
    for seed in SEEDS:
        regulatory, marked = twins(seed)
        for dataset, row in record(seed):
            source = AIRNOW if row["date_local"].year == 2023 else {}
            rows[dataset] += [row | {"aqsid": regulatory}, row | {"aqsid": marked} | source]
        rows["events"] += [
            event(site, PM25, day)
            for site in twins(seed)
            for day in (date(2022, 5, 5), date(2023, 2, 2))
        ]
    make_lake(study, **rows)
    aq(study, "build")
    return study


def by_key(study, name, site, *left_out):
    return {
        (row["standard"], row.get("year") or row["date_local"]): {
            column: value for column, value in row.items() if column not in ("aqsid", *left_out)
        }
        for row in mart(study, name, aqsid=site)
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_without_preliminary_data_the_outlook_is_the_design_value(built, seed):
    site, _ = twins(seed)
    outlook, stated = by_key(built, "naaqs_outlook", site), by_key(built, "naaqs_site", site)
    assert len([key for key in outlook if key[1] == 2023]) == 13
    for key in outlook.keys() & stated.keys():
        ours, theirs = outlook[key], stated[key]
        assert (ours["design_value"], ours["is_valid"]) == (theirs["value"], theirs["is_valid"])
        assert not ours["is_preliminary"]


@pytest.mark.parametrize("seed", SEEDS)
def test_marking_the_open_year_as_preliminary_leaves_the_outlook_as_it_was(built, seed):
    marks = ("is_preliminary", "n_preliminary_days")
    for name in ("naaqs_outlook", "naaqs_exceedances"):
        regulatory, marked = (by_key(built, name, site, *marks) for site in twins(seed))
        assert regulatory
        assert marked == regulatory
    site = twins(seed)[1]
    assert all(row["is_preliminary"] for row in mart(built, "naaqs_outlook", aqsid=site, year=2023))
    for row in mart(built, "naaqs_exceedances", aqsid=site):
        assert row["is_preliminary"] == (row["date_local"].year == 2023)
    assert mart(built, "naaqs_annual", aqsid=site, year=2023) == []


def test_no_mart_holds_a_second_record_as_a_site(built):
    found = aq_in_process(
        built, "sql", "--format=json", "select table_name from duckdb_columns() "
        "where column_name = 'aqsid' and schema_name = 'main'"
    )  # fmt: skip
    every_id = " union ".join(f"select aqsid from {row['table_name']}" for row in json.loads(found))
    assert "naaqs_daily" in every_id
    assert "(" not in aq_in_process(built, "sql", every_id)


def test_airnow_counts_only_where_the_site_has_a_regulatory_monitor(built):
    assert mart(built, "naaqs_outlook", aqsid=NO_MONITOR) == []
    assert mart(built, "naaqs_exceedances", aqsid=NO_MONITOR) == []


def test_airnow_continues_the_monitor_that_the_site_has(built):
    [row] = mart(built, "naaqs_outlook", aqsid=OTHER_POC, standard="co_1hr")
    assert (row["poc"], row["highest_days"], row["design_value"]) == (4, "12.0, 10.0", 12)


def test_the_regulatory_day_wins_and_an_exceedance_is_rounded_as_the_standard(built):
    rows = mart(built, "naaqs_exceedances", aqsid=BOTH)
    assert [(row["date_local"].day, row["value"], row["is_preliminary"]) for row in rows] == [
        (2, 35.5, True)
    ]


def test_the_year_after_the_last_has_a_critical_value_before_any_data(built):
    [row] = mart(built, "naaqs_outlook", aqsid=ENDED, standard="pm25_24hr", year=2023)
    assert (row["annual_value"], row["critical_value"]) == (None, 3 * 35.5 - 31 - 32)
    assert row["days_to_violation"] == 8
    for year in (2022, 2023):
        said = aq_in_process(built, "explain", ENDED, "pm25_24hr", year)
        assert said.count("Critical value: 43.5 ug/m3 in 2023 would exceed the level.") == 1


def test_tiers_follow_the_lesser_percentile_without_flagged_days(built):
    found = {
        str(row["date_local"]): (row["threshold"], row["tier"], row["qualifiers"], row["n_years"])
        for row in mart(built, "event_candidates", aqsid=SMOKY)
    }
    assert found["2021-06-01"] == (10, 1, None, 3)
    assert found["2022-01-05"] == (20, 2, None, 3)
    assert found["2022-06-06"] == (10, 1, "2,RT", 3)
    assert "2021-06-05" not in found


def test_a_request_is_listed_until_its_event_lands(built):
    assert [row["date_local"].day for row in mart(built, "event_requests")] == [6, 7, 8, 9]


def test_the_report_is_true_of_preliminary_data(built):
    first_page, methods = checked_report(built)
    assert all(part in first_page for part in ("The season so far", "with preliminary data"))
    assert all(part in methods for part in ("Preliminary data", "88502", "Exceptional events"))
