"""Files that people published, and small cases like them: each lands right, or is told why not."""

import shlex

import pytest

from helpers import aq_in_process, lake_rows, shared

SAMPLES = """
    select count(*), count(distinct aqsid), strftime(min(datetime), '%Y-%m-%d %H'),
        round(avg(sample_measurement), 3), min(data_source)
    from lake.pollutants where parameter_code = """

# A file with its options: a query, or a parameter for SAMPLES, and the row that it gives.
LANDED = {
    "airdata-hourly-noheader": (44201, (1323, 1, "1994-01-01 00", 0.015, "EPA")),
    "airnow-api-pandas": (88101, (1476, 42, "2025-12-31 19", 4.394, "AirNow")),
    "airnow-hourlyaqobs": (44201, (123, 123, "2024-04-07 14", 0.048, "AirNow")),
    "airnowtech": (88101, (730, 1, "2019-08-01 00", 7.805, "AirNow")),
    "aqmis-no2": (42602, (712, 1, "2017-10-01 00", 24.574, "CARB")),
    "aqmis-ozone-many": (44201, (2204, 4, "2016-04-01 00", 0.036, "CARB PRELIMINARY")),
    "improve": (88502, (2063, 9, "2012-06-02 00", 6.078, "IMPROVE")),
    "openaq-v1": (44201, (1152, 1, "2020-08-05 22", 0.024, "OPENAQ")),
    "openaq-v3-api": (88101, (471, 8, "2016-03-06 11", 3.417, "OPENAQ")),
    "ghcn-daily": ("select count(*), round(max(temp_c_max), 1) from lake.weather", (1102, 40.6)),
    "tamis-gis": ("select count(*), count(lat) from lake.sites", (87, 86)),
}
CASES = {
    "airnow-hourlyaqobs-as-site-list": (88101, (2, 2, "2024-06-15 10", 10.5, "AirNow")),
    "airnowtech-invalid-qc": (88101, (22, 1, "2019-08-19 00", 10, "AirNow")),
    "airnow-api-with-header/airnow.csv": (88101, (3, 1, "2024-01-15 00", 8.533, "AirNow")),
    "airnow-api-with-header/airnow.json": (88101, (2, 1, "2024-01-15 00", 8.75, "AirNow")),
    "airnow-dat/HourlyData_2024061518.dat": (44201, (1, 1, "2024-06-15 12", 0.044, "AirNow")),
    "airnow-dat/daily_data_v2.dat": (
        "select maximum, data_source from lake.summaries where duration_code = 'W'",
        (0.051, "AirNow"),
    ),
    "openaq-hour-ending --site 350019901": (88101, (24, 1, "2024-01-15 00", 11, "OPENAQ")),
    "aqmis-unit-and-hour --parameter no2 --site 060859901 --units ppm --column time=start_hour": (
        "select count(*), max(aqsid), arg_max(hour(datetime), sample_measurement), "
        "max(sample_measurement) from lake.pollutants",
        (6, "060859901", 3, 50),
    ),
    "improve": (88502, (2, 2, "2021-06-14 00", 4, "IMPROVE")),
    "tamis-site-report": ("select aqsid, lat, lon from lake.sites", ("482019901", 29.7, -95.4)),
    "ghcn-daily": ("select round(temp_c_max, 1) from lake.weather", (21.1,)),
    "parquet": (44201, (3, 1, "2023-06-15 00", 0.04, "EPA")),
    "old-xls --site 510369901 --units ug/m3": (88101, (2, 1, "2023-06-15 01", 8.5, None)),
    "gas-in-ugm3 --site 481139906 --units ug/m3": (44201, (1, 1, "2023-06-15 01", 0.05, None)),
    "airdata-no-header": (44201, (3, 1, "2023-06-15 00", 0.04, "EPA")),
    "reject-text-garbled": ("select count(*), sum(mean) from lake.summaries", (2, 17)),
}
REFUSED = {
    "public-files/airvision-xls": "AirVision report",
    "public-files/amp350mx": "AMP501",
    "public-files/api-quarterly": "a quarterly summary holds no measurements",
    "public-files/epa-aqi-daily-report": "AQI points",
    "public-files/minute-reference": "--site SITE --units no=UNIT",
    "../cases/amp350mx": "AMP501",
    "../cases/api-quarterly": "a quarterly summary holds no measurements",
    "../cases/aqi-report-as-concentration --site 060379901 --units ppb": "AQI points",
    "../cases/so2-mislabelled-ppm --site 481139907": "probably ppb",
}
ALL_LANDED = {f"public-files/{name}": each for name, each in LANDED.items()}
ALL_LANDED |= {f"../cases/{name}": each for name, each in CASES.items()}


def land(study, command, status):
    path, *options = shlex.split(command)
    return aq_in_process(study, "land", shared(path), "--exclude=*.md", *options, status=status)


@pytest.mark.parametrize("command", ALL_LANDED)
def test_it_lands_right(study, command):
    land(study, command, status=0)
    query, expected = ALL_LANDED[command]
    assert lake_rows(study, query if isinstance(query, str) else f"{SAMPLES}{query}") == [expected]


@pytest.mark.parametrize("command", REFUSED)
def test_it_is_refused_with_its_cause(study, command):
    assert REFUSED[command] in land(study, command, status=1)
