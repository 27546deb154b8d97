"""EPA's design values and AQI from its own daily files."""

import pytest

from aq.marts import record
from epa_sets import check_areas, check_set, compare, parts, published_indexes, run
from helpers import shared
from made_lakes import PM25, mart
from statements import checked_report


def check_without_and_with_lists(study, edition, n_figures, n_indexes):
    run(study, edition, *parts(n_figures, "input"))
    for name, count in n_figures.items():
        check_set(study, name, count)
    assert published_indexes(study) == (n_indexes, n_indexes)

    run(study, edition, *parts(n_figures, "monitors.csv"))
    for name, count in n_figures.items():
        check_set(study, name, count, has_list=True)


def test_downloads_from_before_2024_give_epas_figures(study):
    n_figures = {
        "north-carolina-2018": 73,
        "salt-lake-pm25-2016-2019": 10,
        "washington-dc-2016-2019": 89,
    }
    check_without_and_with_lists(study, "pre2024", n_figures, n_indexes=44714)
    ozone = shared("epa-tables/O3_DesignValues_2017_2019_FINAL_05_26_20.xlsx")
    assert compare(study, ozone) == ((54, 54, 6, 6), set())
    # This site went from every third day to daily in April.
    months = mart(study, "pollutant_completeness", aqsid="371190042", parameter_code=PM25)
    assert [month["interval_days"] for month in months] == [3] * 3 + [1] * 9
    assert sum(month["n_scheduled_days"] for month in months[:3]) == 30
    _, methods = checked_report(study)
    assert "all from published daily summaries" in methods
    assert "hourly" not in methods


def test_later_downloads_give_epas_figures_and_its_annual_summary(study):
    n_figures = {
        "baltimore-2019-2024": 18,
        "charlotte-ozone-2010-2019": 12,
        "chicago-lead-2009-2014": 8,
        "houston-pm25-2018-2024": 239,
        "us-lead-2019-2023": 369,
    }
    check_without_and_with_lists(study, "2024", n_figures, n_indexes=37345)
    summary = shared("formats/epa-annual-summary/annual_conc_by_monitor_2024_texas_slice.csv")
    assert compare(study, summary) == ((7, 7, 0, 0), set())
    # Granite City's one site is among SITES_WITH_OTHER_DATA.
    check_areas(study, ["Pb"], 13, different=["Granite City, IL"])
    assert mart(study, "site_registry", n_records=0) == []  # none of South Texas's
    [charlotte] = mart(study, "site_registry", site_name="Garinger High School")
    assert charlotte["cbsa_name"] == "Charlotte-Concord-Gastonia, NC-SC"
    assert "Charlotte-Rock Hill, NC-SC" in charlotte["designated_areas"].split(";")
    warnings = {check.name for check in record.read(study).checks if check.finding}
    assert warnings.isdisjoint({"silent_sites", "site_counts", "unlisted_sites"})


@pytest.mark.parametrize(
    ("edition", "patterns", "n_indexes"),
    [
        ("2024", ["epa-download-daily/*", "epa-airdata-daily/*2022*", "aqs-api-json/daily*"], 4101),
        ("pre2024", ["epa-airdata-daily/*2012*"], 1422),
    ],
)
def test_the_aqi_equals_epas_in_each_daily_format(study, edition, patterns, n_indexes):
    run(study, edition, *(path for glob in patterns for path in shared("formats").glob(glob)))
    assert published_indexes(study) == (n_indexes, n_indexes)
