"""`aq explain` and `aq compare`, on a lake whose figures are known by construction."""

import gzip
import json
import zipfile
from collections import Counter
from datetime import date, datetime, timedelta

import openpyxl
import pytest

from aq.analysis.compare import files
from aq.core.study import Study
from helpers import aq, aq_in_process, shared
from made_lakes import (
    CO,
    LEAD,
    OZONE,
    PM10,
    PM25,
    SITE,
    ledger_row,
    make_lake,
    mart,
    mart_files,
    samples,
    summary,
)
from statements import reading

OTHER_SITE, NAMED_SITE = "482010001", "Roof, north"
LAST_DAY = date(2025, 6, 30)
PEAKS = {  # each year's highest ozone, in ppb, from 1 May on
    2022: [90, 80, 75, 72, 70],
    2023: [90, 80, 75, 71, 68],
    2024: [99, 90, 80, 75, 70, 66],
    2025: [60, 60, 60, 60],
}
TABLE = "aqsid,poc,standard,year,statistic,value,valid\n"


def days(first, last=LAST_DAY, step=1):
    return [first + timedelta(n) for n in range(0, (last - first).days + 1, step)]


def ozone():
    peaks = {date(year, 5, 1 + 2 * n): ppb for year in PEAKS for n, ppb in enumerate(PEAKS[year])}
    for day in days(date(2022, 1, 1)):
        yield from samples(OZONE, [0.03] * 10 + [peaks.get(day, 40) / 1000] * 8 + [0.03] * 6, day)
    yield from samples(OZONE, [0.2] * 24, date(2024, 8, 1), poc=2, data_source="AirNow")
    yield from samples(OZONE, [0.2] * 24, LAST_DAY + timedelta(5), data_source="AirNow")


def filters(parameter, value, scheduled, **columns):
    for day in scheduled:
        yield from samples(parameter, [value(day)], day, duration_code="7", **columns)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("naaqs") / "a study's [folder]!")
    sixth_days = days(date(2021, 11, 6), step=6)
    # Five of the 15 PM2.5 samples of the second quarter of 2023 are missing.
    most = [day for day in sixth_days if (day.year, day.month) != (2023, 4)]
    change = date(2023, 8, 15)  # of the PM10 sampler
    primary = {"aqsid": OTHER_SITE, "parameter_code": PM25, "primary_begin": date(2020, 1, 1)}
    smoke = {"starts_at": datetime(2024, 5, 1), "ends_before": datetime(2024, 5, 2)}
    make_lake(
        study,
        pollutants=[
            *ozone(),
            *filters(PM25, lambda day: 20 if day == date(2022, 4, 5) else 8, most),
            *filters(PM10, lambda day: 20, [day for day in sixth_days if day < change]),
            *filters(PM10, lambda day: 30, [day for day in sixth_days if day > change], poc=2),
            *filters(LEAD, lambda day: 0.5 if day == date(2021, 11, 6) else 0.02, sixth_days),
            *filters(PM25, lambda day: 10, sixth_days[:5], aqsid=OTHER_SITE),
            *filters(PM25, lambda day: 20, sixth_days[:5], aqsid=OTHER_SITE, poc=2),
            *filters(PM25, lambda day: 7, sixth_days[-5:], aqsid=NAMED_SITE),
            *samples(CO, [1] * 8 + [9.5, 12] + [1] * 8, date(2024, 2, 1)),
        ],
        summaries=[summary(CO, date(2023, 2, 1), maximum=30.0, poc=2)],
        events=[{"aqsid": SITE, "parameter_code": OZONE, **smoke}],
        monitors=[
            primary | {"poc": 2, "listing_year": 2023, "ledger_id": 1},
            primary | {"poc": 1, "ledger_id": 2},
        ],
        ledger=[
            ledger_row(1, format="EPA monitor list"),
            ledger_row(2, format="AQS API monitors"),
        ],
    )
    aq(study, "build")
    return study


def explained(study, *arguments):
    """The working, with each run of spaces as one."""
    lines = aq_in_process(study, "explain", SITE, *arguments).splitlines()
    return [" ".join(line.split()) for line in lines]


def test_ozone_shows_its_years_its_ranks_its_event_and_its_truncation(built):
    lines = explained(built, "o3_8hr_2015", 2024)
    for line in (
        "Ozone, 8-hour (2015), 2022-2024: 40 CFR 50.19 and Part 50 Appendix U",
        "Design value: 0.071 ppm, valid, exceeds the level of 0.070",
        "2024 0.070 275 275 100 yes 1",
        "2024 4 61 61 100",
        "4 2024-05-09 0.070 17 1 yes <- chosen",
        "2024-05-01 0.099 0.030",
        "The mean of the years is 0.071, truncated to 0.071 ppm.",
    ):
        assert line in lines


def test_a_year_in_progress_has_a_critical_value(built):
    lines = explained(built, "o3_8hr_2015", 2025)
    assert "Critical value: 0.072 ppm in 2025 would exceed the level." in lines
    in_progress = mart(built, "naaqs_design_values", is_in_progress=True)
    assert {row["year"] for row in in_progress} == {2025}


def test_a_site_with_a_name_is_explained_and_watched(built):
    heading, *_ = aq_in_process(built, "explain", NAMED_SITE, "pm25_annual", 2025).splitlines()
    assert heading == f"{NAMED_SITE} ({NAMED_SITE})"
    watched = json.loads(aq_in_process(built, "watch", "--site", NAMED_SITE, "--format=json"))
    assert {(row["aqsid"], row["annual_value"]) for row in watched} == {(NAMED_SITE, 7)}
    assert aq_in_process(built, "events", "--site", NAMED_SITE, "--format=json") == "[]\n"


def test_leads_critical_value_is_a_3_month_mean_on_the_sites_page(built):
    aq_in_process(built, "report")
    page = reading.read_page(built, f"site-{SITE}.html")
    season = page.select_one('[aria-label="The season so far"]')
    needed = {standard: to_violate for standard, *_, to_violate in reading.table(season)}
    assert needed["Lead, rolling 3-month, 2025"] == "A 3-month mean of 0.1550"


def test_a_substitution_test_and_an_inferred_schedule_are_shown(built):
    lines = explained(built, "pm25_annual", 2024)
    for line in (
        "Design value: 8.1 ug/m3, valid, meets the level of 9.0",
        "Inferred from the data: the sampling schedule.",
        "2023 2 10 15 67 no 10 8.000000",
        "high 2023 2 5 20.0",
        "The test gives 8.4 ug/m3.",
    ):
        assert line in lines
    [row] = mart(built, "naaqs_design_values", aqsid=SITE, standard="pm25_annual", year=2024)
    assert (row["first_year"], row["is_inferred"]) == (2022, True)


def test_lead_reaches_back_to_november(built):
    lines = explained(built, "pb_3mo", 2024)
    assert "Design value: 0.05 ug/m3, valid, meets the level of 0.15" in lines
    assert "2022-01 5 5 0.020000 0.05 100 yes" in lines


def test_pm10_is_for_the_monitor_until_2023_and_then_for_the_site(built):
    rows = mart(built, "naaqs_design_values", standard="pm10_24hr")
    verdicts = {(row["year"], row["poc"]): row["is_valid"] for row in rows if row["year"] > 2022}
    assert verdicts == {(2023, 1): False, (2023, 2): False, (2024, None): True, (2025, None): False}
    headings = [line for line in explained(built, "pm10_24hr", 2023) if SITE in line]
    assert headings == [f"Camp Bullis ({SITE}, monitor {poc}), Bexar" for poc in (1, 2)]


def test_co_takes_two_hours_of_one_day_and_nothing_from_daily_maxima(built):
    rows = mart(built, "naaqs_design_values", standard="co_1hr", year=2024)
    assert [(row["poc"], row["value"], row["is_valid"]) for row in rows] == [
        (1, 9.5, True),
        (2, None, False),
    ]
    assert "1 2024-02-01 12.000 18 1 yes <- chosen, for 9.5" in explained(built, "co_1hr", 2024)


def test_airnow_counts_for_the_aqi_alone_until_there_is_better(built):
    day = {"date_local": LAST_DAY + timedelta(5)}
    assert [row["aqi"] for row in mart(built, "aqi_daily", **day)] == [300]
    assert mart(built, "naaqs_daily", **day) == []
    day = {"date_local": date(2024, 8, 1)}
    assert [row["aqi"] for row in mart(built, "aqi_daily", **day)] == [37]
    [row] = mart(built, "naaqs_daily", standard="o3_8hr_2008", **day)
    assert row["value"] == 0.04


def test_what_if_reruns_the_models_and_leaves_the_study_alone(built):
    before = mart_files(built), (built.lake / "manifest.json").read_bytes()
    lines = explained(built, "o3_8hr_2015", 2024, "--exclude", "2022-05-01,2023-05-03")
    assert lines[1:3] == [
        "as built: 0.071 ppm, valid, exceeds the level of 0.070",
        "without them: 0.069 ppm, valid, meets the level of 0.070",
    ]
    assert "2022 0.070 275 275 100 yes 1" in lines
    assert (mart_files(built), (built.lake / "manifest.json").read_bytes()) == before


def test_what_if_follows_the_same_monitor_list_as_the_build(built):
    report = aq(built, "explain", OTHER_SITE, "pm25_annual", 2021, "--exclude", "2021-11-06").stdout
    assert "as built:     20.0 ug/m3" in report
    assert "without them: 20.0 ug/m3" in report


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ((SITE, "ozone", 2024), 2, "choose from o3_8hr_2015"),
        (("Camp Bullis", "pb_3mo", 2024), 1, "Site Camp Bullis has no pb_3mo design value"),
        ((SITE, "pb_3mo", 2030), 1, "It has them for 2021, 2022"),
        ((SITE, "no2_1hr", 2024), 1, "It has them for co_1hr"),
        ((SITE, "pb_3mo", 2024, "--exclude", "5/1/2024"), 2, "not a date"),
        ((SITE, "pb_3mo", 2024, "--exclude", "2020-05-01"), 1, "outside the period"),
        ((SITE, "pb_3mo", 2024, "--exclude", "2021-11-07"), 1, "no pb_3mo value"),
    ],
)
def test_explain_says_what_is_wrong_with_a_question(built, arguments, status, message):
    assert message in aq_in_process(built, "explain", *arguments, status=status)


def test_compare_is_exact_but_for_unrounded_means(built, tmp_path):
    (table := tmp_path / "epa.csv").write_text(
        TABLE
        + f"{SITE},7,o3_8hr_2015,2024,design_value,0.071,true\n"  # ours is for the site
        + f"{SITE},,pm25_annual,2023,annual,8.00009,\n"
        + f"{SITE},,pm25_annual,2024,annual,8.00011,\n"
        + f"{SITE},,o3_8hr_2015,2023,annual,0.07101,\n"
        + f"{SITE},,pb_3mo,2024,design_value,0.05,false\n"
        + f"{SITE},9,co_1hr,2024,annual,9.5,\n"
    )
    report = " ".join(aq_in_process(built, "compare", table, status=1).split())
    assert "all 6 3 2 1 4 differences" in report
    assert f"{SITE} pb_3mo design_value 2024 0.05 0.05 false true" in report


def test_compare_reads_a_spreadsheets_file_and_can_pass_over_flags(built, tmp_path):
    text = "\ufeffAQSID;Standard;Year;Statistic;Value;Valid\r\n"
    text += f"{SITE};pb_3mo;2024;design_value;0,05;N\r\n"
    (table := tmp_path / "epa.csv.gz").write_bytes(gzip.compress(text.encode()))
    assert "No differences in value" in aq_in_process(built, "compare", table, "--values-only")


def test_compare_takes_the_annual_summarys_row_without_concurred_events(built, tmp_path):
    rows = [
        "State Code,County Code,Site Num,POC,Pollutant Standard,Year,Event Type,4th Max Value",
        "48,29,52,1,Ozone 8-hour 2015,2024,Concurred Events Excluded,0.07",
        "48,29,52,1,Ozone 8-hour 2015,2024,Events Included,0.075",
        "48,29,52,1,Ozone 8-hour 2015,2023,Events Excluded,0.01",
        "48,29,52,1,Ozone 8-hour 2015,2023,Events Included,0.071",
        "48,29,52,1,Ozone 1-hour 1979,2023,No Events,0.2",
        "6,37,2,1,Ozone 8-hour 2015,2023,No Events,0.081",
    ]
    with zipfile.ZipFile(archive := tmp_path / "annual.zip", "w") as file:
        file.writestr("folder/annual.csv", "\n".join(rows))
    report = " ".join(aq_in_process(built, "compare", archive).split())
    assert "all 2 2 0 0 Not compared: 1 figure" in report


def test_compare_takes_from_a_workbook_only_the_sites_and_years_that_the_study_holds(
    built, tmp_path
):
    title = "Site-Level Design Value{} for the 2015 8-Hour Ozone NAAQS"
    fourth = [f"{year} 4th Highest Daily Maximum Value (ppm)" for year in (2022, 2023, 2024)]
    periods = [f"{year - 2}-{year} Design Value (ppm) [1,2]" for year in (2015, 2024)]
    sheets = {
        "Status": [
            [f"Table 5. {title.format('s')}"],
            [],
            ["State", "AQS Site ID", f"Valid\n{periods[1]}", f"Invalid {periods[1]}", *fourth],
            ["Texas", int(SITE), " ", 0.071, None, 0.071, 0.07],
            ["Ohio", "390350034", 0.08, " ", 0.08, 0.08, 0.08],
            ["Notes:"],
        ],
        "History": [
            [f"Table 6. {title.format(' History')}"],
            ["AQS Site ID", *periods],
            [SITE, 0.08, None],
        ],
        "Appendix": [["Monitor Information"], ["AQS Site ID", "POC"], [SITE, 1]],
    }
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "ozone.xlsx")
    report = " ".join(aq_in_process(built, "compare", tmp_path / "ozone.xlsx", status=1).split())
    assert "all 3 3 1 0 Not compared: 5 figures" in report
    assert f"{SITE} o3_8hr_2015 design_value 2024 0.071 0.071 false true" in report


@pytest.mark.parametrize(
    ("pattern", "counts"),
    [
        ("CO_*", {"co_8hr": (2961, 0, 443), "co_1hr": (2961, 0, 443)}),
        ("NO2_*", {"no2_annual": (4004, 0, 10), "no2_1hr": (3094, 1289, 0)}),
        ("PM10_*", {"pm10_24hr": (4774, 2195, 563)}),
        ("SO2_*", {"so2_1hr": (3501, 1166, 320)}),
        ("pm25_*2024*", {"pm25_annual": (7721, 2953, 0), "pm25_24hr": (7767, 2969, 320)}),
        ("PM25dvs*", {"pm25_annual": (7550, 9718, 0), "pm25_24hr": (7575, 9718, 0)}),
    ],
)
def test_compare_reads_epas_files_as_downloaded(pattern, counts):
    """Each standard's valid design values, annual values and values of areas."""
    figures = files.read(next(shared("epa-tables").glob(pattern)))
    found = Counter(
        (each.standard, each.statistic) for each in figures if each.is_valid is not False
    )
    for standard, expected in counts.items():
        statistics = ("design_value", "annual", "area")
        assert tuple(found[standard, statistic] for statistic in statistics) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "epa.csv: it is neither"),
        (TABLE, "no figure that can be compared"),
        (f"{TABLE}\n{SITE},,pb_3mo,2024,annual,high,\n", "epa.csv, line 3: not a number"),
        (f"{TABLE}{SITE},,pb_3mo,2024\n", "line 2: the row has 4 fields"),
    ],
)
def test_compare_names_the_line_and_cause_of_a_bad_file(built, tmp_path, text, message):
    (table := tmp_path / "epa.csv").write_text(text)
    assert message in aq_in_process(built, "compare", table, status=1)
