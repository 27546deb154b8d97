"""EPA's design-value workbooks and AirData's list of monitors, as downloaded."""

from datetime import date

import pytest

from aq.core.errors import AqError
from aq.readers.workbook import sheets_as_csv
from helpers import lake_rows, shared
from rawfiles import landed, write

# file: the last year of its edition, and the rows of its appendix
WORKBOOKS = {
    "CO_DesignValues_2022_2023_FINAL_05_07_24.xlsx": (2023, 436),
    "NO2_DesignValues_2021_2023_FINAL_05_07_24.xlsx": (2023, 685),
    "O3_DesignValues_2017_2019_FINAL_05_26_20.xlsx": (2019, 1764),
    "O3_DesignValues_2021_2023_FINAL_06_04_24.xlsx": (2023, 1643),
    "PM10_DesignValues_2021_2023_FINAL_05_07_24.xlsx": (2023, 1605),
    "PM25_DesignValues_2017_2019_FINAL_05_06_20.xlsx": (2019, 2488),
    "PM25_DesignValues_2021_2023_FINAL_08_08_24.xlsx": (2023, 2985),
    "Pb_DesignValues_2021_2023_FINAL_05_07_24.xlsx": (2023, 518),
    "SO2_DesignValues_2021_2023_FINAL_05_07_24.xlsx": (2023, 1063),
    "pm25_designvalues_2022_2024_final_05_28_25.xlsx": (2024, 3017),
}


@pytest.mark.parametrize("name", WORKBOOKS)
def test_a_workbook_lands_its_appendix_and_nothing_else(study, name):
    outcome = landed(study, shared(f"epa-tables/{name}"))
    assert (outcome.files, outcome.rejects) == (1, 0)
    query = "select listing_year, count(*) from lake.monitors group by all"
    assert lake_rows(study, query) == [WORKBOOKS[name]]


@pytest.mark.parametrize("name", ["appendix.csv", "design_values.xlsx"])
def test_an_appendix_gives_the_primary_monitor(study, name):
    landed(study, shared(f"../cases/dv-workbook-appendix/{name}"))
    query = """select aqsid, poc, primary_begin, sampling_interval_days, methods, season_end
        from lake.monitors order by poc"""
    assert lake_rows(study, query) == [
        ("060379901", 1, None, 6, "145", "12-31"),
        ("060379901", 3, date(2020, 1, 1), 1, "209", "12-31"),
    ]
    assert lake_rows(study, "from lake.sites") == []


def test_a_table_of_design_values_is_no_list_of_sites(study, tmp_path):
    workbook = shared("epa-tables/PM10_DesignValues_2021_2023_FINAL_05_07_24.xlsx")
    (tmp_path / "a.csv").write_bytes(sheets_as_csv(workbook)["Table5. Monitor Status"])
    with pytest.raises(AqError, match="give the workbook to `aq compare`"):
        landed(study, tmp_path / "a.csv")


def test_airdatas_list_gives_todays_primary(study):
    landed(study, shared("../cases/aqs-monitors/aqs_monitors.csv"))
    query = "select aqsid, parameter_code, poc, primary_begin, primary_end from lake.monitors"
    assert lake_rows(study, query) == [("481139901", 88101, 3, date(2015, 1, 1), None)]


def test_airdatas_list_closes_an_idle_monitor_and_dates_an_exclusion(study, tmp_path):
    file = write(
        tmp_path / "aqs_monitors.csv",
        "State Code,County Code,Site Number,Parameter Code,POC,First Year of Data,"
        "Last Sample Date,Exclusions,NAAQS Primary Monitor,Extraction Date",
        "01,003,0010,88101,1,2000,2012-06-30,All (2009-04-03 - 2011-01-02),,2024-05-01",
        "CC,040,0207,44201,1,,,,,2024-05-01",
    )
    landed(study, file)
    query = "select aqsid, monitor_end, exclusion_begin, exclusion_end from lake.monitors"
    assert lake_rows(study, f"{query} order by aqsid") == [
        ("010030010", date(2012, 6, 30), date(2009, 4, 3), date(2011, 1, 2)),
        ("CC0400207", None, None, None),
    ]
