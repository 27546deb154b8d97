"""Rules that pass through many models, from a lake's rows to the marts. Each site is one case."""

from datetime import date, timedelta

import pytest

from aq.core.study import Study
from helpers import aq
from made_lakes import CO, LEAD, NO2, OZONE, PM25, make_lake, mart, samples, summary

LEAD_STP = 12128
NEW_YEAR, LONE_LEAD, OLD_LEAD, TWO_NO2, ONE_DAY, SENSOR, LATER_ROW = (
    f"0603790{n:02}" for n in range(1, 8)
)


def days(first, last, step=1):
    return [first + timedelta(n) for n in range(0, (last - first).days + 1, step)]


def lead():
    lone = {date(2021, 6, 3): 0.738}
    scheduled = days(date(2021, 1, 4), date(2023, 12, 31), step=6)
    values = {day: 0.01 for day in scheduled if (day.year, day.month) != (2021, 6)} | lone
    for day, value in values.items():
        yield from samples(LEAD, [value], day, aqsid=LONE_LEAD, duration_code="7")
    for day in (date(2008, 12, 31), date(2009, 1, 1)):
        yield from samples(LEAD_STP, [0.2], day, aqsid=OLD_LEAD, duration_code="7")


def no2():
    """The primary, POC 1, misses the second quarter of 2022. Both stop in June 2024."""
    for poc, maximum in ((1, 40.0), (2, 50.0)):
        row = summary(NO2, aqsid=TWO_NO2, poc=poc, mean=9.0, maximum=maximum)
        for day in days(date(2021, 1, 1), date(2024, 6, 30)):
            if poc == 2 or not date(2022, 4, 1) <= day <= date(2022, 6, 30):
                yield row | {"date_local": day}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("rules"))
    june = date(2023, 6, 1)
    sensor = {"aqsid": SENSOR, "is_non_regulatory": True}
    make_lake(
        study,
        pollutants=[
            *samples(CO, [4.0] * 8, date(2022, 12, 31), first_hour=16, aqsid=NEW_YEAR),
            *samples(CO, [1.0] * 24, date(2023, 1, 1), aqsid=NEW_YEAR),
            *samples(CO, [3.0] * 8, june, first_hour=8, aqsid=NEW_YEAR),
            *lead(),
            *samples(OZONE, [0.09] * 24, june, aqsid=ONE_DAY),
            *samples(CO, [1.0] * 24, june, aqsid=ONE_DAY),
            *samples(PM25, [200.0] * 24, june, **sensor),
            *samples(PM25, [8.0], date(2026, 1, 1), aqsid=LATER_ROW, duration_code="7"),
        ],
        summaries=no2(),
    )
    aq(study, "build")
    return study


def design_values(study, site, standard):
    rows = mart(study, "naaqs_design_values", aqsid=site, standard=standard)
    return {row["year"]: (row["poc"], row["value"], row["is_valid"]) for row in rows}


def test_cos_second_maximum_takes_no_hour_of_the_year_before(built):
    [row] = mart(built, "naaqs_annual", aqsid=NEW_YEAR, standard="co_8hr", year=2023)
    assert row["value"] == 1.0


def test_a_lone_lead_sample_makes_no_violation(built):
    found = design_values(built, LONE_LEAD, "pb_3mo")
    assert found == dict.fromkeys((2021, 2022, 2023), (None, 0.01, False))


def test_lead_at_standard_conditions_counts_until_2008(built):
    assert [row["date_local"].year for row in mart(built, "naaqs_daily", aqsid=OLD_LEAD)] == [2008]


def test_another_no2_monitor_gives_the_value_that_the_primary_cannot(built):
    found = design_values(built, TWO_NO2, "no2_1hr")
    assert (found[2023], found[2024]) == ((2, 50, True), (None, 40, False))


def test_a_later_row_gives_no_other_site_a_year_and_ends_none(built):
    assert {row["aqsid"] for row in mart(built, "naaqs_design_values", year=2024)} == {TWO_NO2}
    [row] = mart(built, "naaqs_design_values", aqsid=TWO_NO2, standard="no2_1hr", year=2024)
    assert row["is_in_progress"]


def test_only_the_day_with_hours_has_an_aqi(built):
    rows = mart(built, "aqi_daily", aqsid=ONE_DAY)
    assert [(row["date_local"], row["aqi"]) for row in rows] == [(date(2023, 6, 1), 161)]


def test_a_sensor_has_a_marked_aqi_and_reaches_no_standard_or_county(built):
    [row] = mart(built, "aqi_daily", aqsid=SENSOR)
    assert (row["aqi"], row["is_non_regulatory"]) == (275, True)
    assert mart(built, "naaqs_daily", aqsid=SENSOR) == []
    [county] = mart(built, "aqi_county_annual", year=2023)
    assert (county["max_aqi"], county["pollutants"]) == (161, "Ozone, NO2, CO")


def test_what_if_keeps_a_year_that_only_other_sites_reach(built):
    question = (OLD_LEAD, "pb_3mo", 2010, "--exclude", "2008-12-31")
    assert "without them: none" in aq(built, "explain", *question).stdout
