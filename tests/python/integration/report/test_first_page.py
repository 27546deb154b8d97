"""The first page and Methods of a study with closed and relocated sites, events and a purge.

Other modules hold their own studies to the same checks, through `checked_report`.
"""

from datetime import date, datetime, timedelta

import pytest

from aq.core.study import Study
from browsing import opened
from helpers import aq
from made_lakes import CO, PM10, PM25, ledger_row, make_lake, mart, samples
from statements import checked_report

OLD_SITE, NEW_SITE = "171192009", "171190120"  # EPA's tables have the move on 2021-06-01
CLOSED_BY_EPA = "245100040"  # its PM10 monitor, in 2021
STOPPED, LISTED_CLOSED, LATE, SMOKY, BRIEF, DUSTY = (f"49035900{n}" for n in range(1, 7))
REFITTED = "490359007"


def filters(aqsid, first_year, last_day, value, code=PM25):
    """Every day, and 60 in each June's first ten if the site has fires."""
    first_day = max(date(first_year, 1, 1), date(2021, 6, 1) if aqsid == NEW_SITE else date.min)
    for day in (first_day + timedelta(n) for n in range((last_day - first_day).days + 1)):
        is_fire = aqsid in (SMOKY, OLD_SITE) and day.month == 6 and day.day <= 10
        yield from samples(code, [60 if is_fire else value], day, aqsid=aqsid, duration_code="7")


def fires(aqsid, year):
    days = {"starts_at": datetime(year, 6, 1), "ends_before": datetime(year, 6, 11)}
    return {"aqsid": aqsid, "parameter_code": PM25} | days


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    study, end = Study(tmp_path_factory.mktemp("first page")), date(2023, 12, 31)
    names = {STOPPED: "Stopped", LISTED_CLOSED: "Shut", LATE: "Late", SMOKY: "Cañon <b>"}
    make_lake(
        study,
        pollutants=[
            *filters(OLD_SITE, 2018, date(2021, 5, 31), 12),
            *filters(NEW_SITE, 2021, end, 6),
            *filters(CLOSED_BY_EPA, 2018, date(2020, 12, 31), 20, PM10),
            *filters(STOPPED, 2019, date(2021, 12, 31), 13),
            *filters(LISTED_CLOSED, 2021, end, 7),
            *filters(LATE, 2020, date(2022, 12, 31), 8),
            *filters(SMOKY, 2021, end, 8),
            *filters(BRIEF, 2023, end, 20),
            *filters(REFITTED, 2018, date(2020, 12, 31), 20, PM10),
            *filters(REFITTED, 2023, date(2023, 1, 31), 5),
            *samples(62101, [50.0] * 24, date(2023, 7, 5), aqsid=STOPPED),
            *filters(DUSTY, 2021, end, 155, PM10),
            *samples(CO, [40.0] * 24, date(2023, 6, 5), aqsid=SMOKY),
            *samples(CO, [1.0] * 24, date(2023, 7, 5), aqsid=SMOKY),
        ],
        events=[
            fires(OLD_SITE, 2020),
            *(fires(SMOKY, year) for year in (2021, 2022, 2023)),
            fires(SMOKY, 2023) | {"parameter_code": CO},
        ],
        sites=[
            {"aqsid": site, "listing": "inventory", "site_name": name}
            | {"data_status": "closed" if site == LISTED_CLOSED else "active"}
            for site, name in names.items()
        ],
        ledger=[
            ledger_row(1, format="own table"),
            ledger_row(2, rows_landed=90, rows_conflict=4, rows_rejected=6),
            ledger_row(3, rows_displaced=7),
        ],
        purges=[
            {"ledger_id": 1, "cause": "file", "rows_purged": 100},
            {"ledger_id": 2, "cause": "rows", "rows_purged": 5},
        ],
    )
    aq(study, "build")
    return study


@pytest.fixture(scope="module")
def said(built):
    return checked_report(built)


def test_a_closed_site_is_not_current_and_a_relocated_one_counts_once(said):
    first_page, _ = said
    now = "1 of the 4 current sites that can be judged violates a standard"
    assert first_page.startswith(f"{now}; 1 site violated one before its data ended")
    ended = "Oldtown (closed in 2021), Shut (closed), Stopped (PM2.5: data end in 2021)"
    assert f"Not current (3): {ended}" in first_page
    assert "Counted at the site that continues the record (1): " in first_page


def test_a_site_that_dropped_one_pollutant_and_began_another_has_not_ended(said):
    assert f"Cannot be judged (2): {BRIEF}, {REFITTED}" in said[0]


def test_events_show_both_values_and_their_days(built, said):
    first_page, methods = said
    assert "Would violate if exceptional events counted (1): Cañon <b>" in first_page
    days = ", ".join(f"{year}-06-01 to {year}-06-10" for year in (2021, 2022, 2023))
    assert f"8 Meets 60 Violates 30 days: {days}" in first_page
    assert "1.0 Meets 40.0 Violates 1 day: 2023-06-05" in first_page
    assert "at 3 sites; they counted toward completeness" in methods
    [row] = mart(built, "naaqs_site", aqsid=NEW_SITE, standard="pm25_24hr", year=2022)
    assert (row["value"], row["value_with_events"]) == ((12 + 12 + 6) / 3, (60 + 12 + 6) / 3)


def test_pm10_is_in_expected_days(said):
    assert "1.0 expected days a year above 150 µg/m³" in said[0]
    assert f"{DUSTY} in Salt Lake (365.0 expected days" in said[0]


def test_methods_tell_of_purges_and_name_no_purged_source(said):
    _, methods = said
    assert "We then removed 105 rows, by purging 1 whole file and part of 1 file." in methods
    assert "own table" not in methods


def test_the_sites_can_be_searched_by_name_county_and_area(built, said):
    with opened(built) as page:
        rows = page.locator("#directory tbody tr:visible")
        for words, n_sites in {"canon": 1, "salt LAKE": 7, "st. louis": 2, "nowhere": 0}.items():
            page.get_by_label("Find a site").fill(words)
            assert (rows.count(), page.inner_text("output")) == (n_sites, f"{n_sites} of 10 sites")
        page.get_by_label("Find a site").fill(DUSTY)
        assert page.locator(".values tbody tr:visible").count() == 1
        assert page.locator(".values:visible").count() == 1
