"""AirNow, OpenAQ, AQMIS, IMPROVE and GHCN-Daily, in their known variations."""

import json
import zipfile
from datetime import datetime
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.parquet
import pytest

from aq.core.errors import AqError
from helpers import lake_rows
from rawfiles import landed, values, write

SAMPLES = """
    select concat_ws(' ', aqsid, parameter_code, strftime(datetime, '%m-%d %H'), duration_code,
        sample_measurement, data_source, if(is_non_regulatory, 'non-regulatory', null))
    from lake.pollutants order by all"""
MENDENHALL = "36.109006,-79.802314"  # EPA's site 370810013


def samples(study, tmp_path, text, **options):
    landed(study, write(tmp_path / "a.txt", text), **options)
    return [row for (row,) in lake_rows(study, SAMPLES)]


API = "39.7,-75.5,2024-01-15T05:00,PM2.5"
IDS = "Example,Agency,100039901,840100039901"


@pytest.mark.parametrize(
    "text",
    [
        f"{API},6.4,UG/M3,9.0,40,1,{IDS}",
        f"{API},6.4,UG/M3,9.0,{IDS}",
        f"a,b,c,d,e,f,g,h,i,j,k,l,m\n{API},UG/M3,6.4,9.0,40,1,{IDS}",
        "01/15/24|05:00|840100039901|Example|-5|PM2.5|UG/M3|9.0|Agency\n"
        "01/15/24|05:00|000010102|St. John's|-4|PM2.5|UG/M3|3.0|Newfoundland\n"
        "01/15/24|05:00|DK1010001|Dhaka|6|PM2.5|UG/M3|150|U.S. Department of State\n"
        "01/15/24|05:00|100039901|Example|-5|UV-AETH|UG/M3|0.4|Agency",
    ],
)
def test_airnow_lands_the_hours_own_value(study, tmp_path, text):
    assert samples(study, tmp_path, text) == ["100039901 88101 01-15 00 1 9.0 AirNow"]


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        (f"{API},6.4,UG/M3,40,1,{IDS}", "includerawconcentrations=1"),
        (f"{API},6.4,UG/M3,40,1,{IDS},extra", "includerawconcentrations=1"),
        (f"{API},40,1,{IDS}", "includerawconcentrations=1"),
        (f"{API},6.4,UG/M3,9.0,40,1", "does not name its sites"),
        (f"Latitude,Longitude,UTC,Parameter,Unit,Value,AQI\n{API},UG/M3,6.4,40", "NowCast"),
        ('[{"DateObserved": "2024-01-15", "ReportingArea": "Dover", "AQI": 40}]', "AQI points"),
    ],
)
def test_airnow_without_hourly_values_is_refused(study, tmp_path, text, cure):
    with pytest.raises(AqError, match=cure):
        samples(study, tmp_path, text)


def test_a_zip_of_airnows_hours_lands(study, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for hour in range(24):
            row = f"03/02/24|{hour:02}:00|630720970007|Mayaguez|-4|NO2|PPB|{hour}|Agency\n"
            archive.writestr(f"{hour}.dat", row)
    landed(study, tmp_path / "a.zip")
    assert values(study) == list(range(24))
    assert lake_rows(study, SAMPLES)[0] == ("720970007 42602 03-01 20 1 0.0 AirNow",)


ARCHIVE = "location_id,sensors_id,location,datetime,lat,lon,parameter,units,value"
EXPLORER = (
    "location_id,location_name,parameter,value,unit,datetimeUtc,datetimeLocal,latitude,longitude,"
    "isMonitor,provider"
)
ENDS = "2023-07-01T15:00:00Z,2023-07-01T11:00:00-04:00"
PERIOD = {
    "datetimeFrom": {"utc": "2023-07-01T14:00:00Z", "local": "2023-07-01T10:00:00-04:00"},
    "datetimeTo": {"utc": "2023-07-01T15:00:00Z", "local": "2023-07-01T11:00:00-04:00"},
}
VERSION_2 = {"locationId": 7, "location": "M", "parameter": "pm25", "value": 8, "unit": "µg/m³"}
VERSION_2 |= {"date": PERIOD["datetimeFrom"], "sensorType": "reference grade"}
VERSION_2 |= {"coordinates": {"latitude": 36.109, "longitude": -79.8023}}
VERSION_3 = [
    {"value": value, "parameter": {"name": "pm25", "units": "µg/m³"}, "period": PERIOD}
    | {"flagInfo": {"hasFlags": value > 8}, "coordinates": None}
    for value in (8, 900)
]


@pytest.mark.parametrize(
    ("text", "options", "site"),
    [
        (
            f"{ARCHIVE}\n7,1,M-7,2023-07-01T11:00:00-04:00,{MENDENHALL},pm25,µg/m³,8",
            {},
            "370810013",
        ),
        (f"{ARCHIVE}\n7,1,M-7,2023-07-01T11:00:00-04:00,36.12,-79.8,pm25,µg/m³,8", {}, "M-7"),
        (
            f"{ARCHIVE}\n7,1,M-7,2023-07-01T11:00:00-04:00,{MENDENHALL},pm25,µg/m³,8\n"
            f"7,2,M-7,2023-07-01T11:00:00-04:00,{MENDENHALL},um003,particles/cm³,300",
            {},
            "M-7",
        ),
        (f"{EXPLORER}\n900001,M,pm25,8,µg/m³,{ENDS},{MENDENHALL},,AirNow", {}, "370810013"),
        (f"{EXPLORER}\n7,M,pm25,8,µg/m³,{ENDS},{MENDENHALL},false,Clarity", {}, "M-7"),
        (
            f"{EXPLORER}\n,,,ppm,,,,,,,text\n"  # a row of units
            + "".join(f",M,pm25,8,µg/m³,{ENDS},{MENDENHALL},,{by}\n" for by in ("AirNow", "")),
            {},
            "370810013",
        ),
        (json.dumps({"meta": {}, "results": [VERSION_2]}), {}, "370810013"),
        (json.dumps({"results": VERSION_3}), {"site": "Roof", "position": (36, -79)}, "Roof"),
    ],
)
def test_openaq_lands_by_the_hours_start_and_matches_only_monitors(
    study, tmp_path, text, options, site
):
    expected = f"{site} 88101 07-01 09 1 8.0 OPENAQ non-regulatory"
    assert samples(study, tmp_path, text, **options) == [expected]


def test_openaq_without_a_position_finds_standard_time_or_asks(study, tmp_path):
    header = "sensor_id,value,units,pollutant,datetime_from_utc,datetime_from_local,datetime_to_utc"
    summer, winter = (
        f"5,8,µg/m³,pm25,2023-{month}-01T19:00Z,2023-{month}-01T{local},2023-{month}-01T20:00Z"
        for month, local in (("07", "12:00-07:00"), ("12", "11:00-08:00"))
    )
    with pytest.raises(AqError, match="--position"):
        samples(study, tmp_path, f"{header}\n{summer}")
    found = samples(study, tmp_path, f"{header}\n{summer}\n{winter}")
    assert [row.split()[4:6] for row in found] == [["07-01", "11"], ["12-01", "11"]]


def test_openaqs_minutes_end_at_their_stamp(study, tmp_path):
    rows = (f"7,1,M-7,2023-01-05T00:{m}0:00-05:00,{MENDENHALL},pm25,µg/m³,8" for m in range(6))
    landed(study, write(tmp_path / "a.csv", ARCHIVE, *rows))
    query = "select aqsid, min(datetime)::text, count(*) from lake.pollutants group by all"
    assert lake_rows(study, query) == [("M-7", "2023-01-04 23:50:00", 6)]


def test_aqmis_follows_its_quality_and_prelim_columns(study, tmp_path):
    rows = (
        f"2160,2016-04-01,{hour},0.03,OZONE,Parts Per Million ( ppm ),{flags},Pasadena,"
        "34.132778,-118.127222"
        for hour, flags in enumerate(("0,", "1,y", "4,y"))
    )
    header = "site,date,start_hour,value,variable,units,quality,prelim,name,latitude,longitude"
    text = "\n".join([header, *rows, " ", " Quality Flag Definition ", "0, Valid observation"])
    assert samples(study, tmp_path, text) == [
        "060372005 44201 04-01 00 1 0.03 CARB",
        "060372005 44201 04-01 01 1 0.03 CARB PRELIMINARY",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "SiteCode,Date,MF:Value,MF:StatusFlag\nEXAM1,06/14/2021,3.5,V0\nEXAM1,06/17/2021,0,M3",
        "SiteCode|POC|FactDate|ParamCode|FactValue|Units|Status\n"
        "EXAM1|1|2021-06-14|MF|3.5|ug/m^3|V0\nEXAM1|1|2021-06-14|ZNf|0.01|ug/m^3|V0",
        "Sites\n" + "A Park,PARK1\n" * 200 + "\nData\n\n"
        "Dataset,SiteCode,POC,Date,MF_Val\nIMPAER,EXAM1,1,06/14/2021,3.5",
    ],
    ids=["wide", "long", "report"],
)
def test_improve_lands_in_each_layout(study, tmp_path, text):
    assert samples(study, tmp_path, text) == ["EXAM1 88502 06-14 00 7 3.5 IMPROVE non-regulatory"]


GHCN = "STATION,NAME,LATITUDE,LONGITUDE,DATE,PRCP,TMAX,TMIN,TMIN_ATTRIBUTES"
DAY = "USW00099999,Example,29.6,-95.3,2020-01-15"


@pytest.mark.parametrize("cells", ["0.10,70,50", "2.5,21.1,10.0", "   25,  211,  100"])
def test_ghcn_daily_shows_its_units_and_its_failed_tests(study, tmp_path, cells):
    landed(study, write(tmp_path / "a.csv", GHCN, f'{DAY},{cells},",I,W"'))
    query = (
        "select is_daily, round(rain_24h, 1), round(temp_c_max, 1), temp_c_min from lake.weather"
    )
    assert lake_rows(study, query) == [(True, 2.5, 21.1, None)]


def test_a_row_of_totals_says_nothing_of_ghcn_dailys_units(study, tmp_path):
    landed(study, write(tmp_path / "a.csv", GHCN, f"{DAY},2,21,10.5,", "Total,,,,,62,651,325.5,"))
    assert lake_rows(study, "select temp_c_max from lake.weather") == [(21,)]


def test_ghcn_daily_units_are_never_guessed(study, tmp_path):
    file = write(tmp_path / "a.csv", GHCN, f"{DAY},0,35,20,")
    with pytest.raises(AqError, match="--weather-units"):
        landed(study, file)
    landed(study, file, weather_units="metric")
    assert lake_rows(study, "select temp_c_max from lake.weather") == [(35,)]


def test_parquet_keeps_its_time_zone_and_its_decimals(study, tmp_path):
    times = [datetime(2023, 7, 1, hour, tzinfo=ZoneInfo("America/Chicago")) for hour in (1, 2)]
    table = pa.table({"date": times, "no2": pa.array([7.3, None], pa.float32())})
    pyarrow.parquet.write_table(table, tmp_path / "a.parquet")
    landed(study, tmp_path / "a.parquet", site="480290032", units={"": "ppb"})
    assert lake_rows(study, SAMPLES) == [("480290032 42602 07-01 00 1 7.3 non-regulatory",)]
    (tmp_path / "b.parquet").write_bytes((tmp_path / "a.parquet").read_bytes()[:-9])
    with pytest.raises(AqError, match="Parquet file is cut short"):
        landed(study, tmp_path / "b.parquet")
