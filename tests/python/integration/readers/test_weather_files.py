"""No column, hour or cell of a weather file is dropped or shifted in silence."""

import random
from datetime import datetime, timedelta

import pytest

from aq.core.errors import AqError
from aq.core.study import Study
from aq.readers import delimited
from helpers import aq_in_process, lake_rows
from rawfiles import landed, write

START = datetime(2023, 6, 1, 12)


def stamp(hour):
    return f"{START + timedelta(hours=hour):%Y-%m-%dT%H:%M}"


def weather(study, columns):
    return lake_rows(study, f"select {columns} from lake.weather order by location, datetime_utc")


def rejects(study):
    return lake_rows(study, "select line, value from lake.rejects order by line")


def open_meteo(folder, headings, *rows):
    place = ("latitude,longitude,utc_offset_seconds,timezone", "27.5,-99.5,0,GMT", "")
    lines = (f"{stamp(hour)},{row}" for hour, row in enumerate(rows))
    return write(folder / "open-meteo.csv", *place, f"time,{headings}", *lines)


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("temperature_2m,relative_humidity_2m (%)", "10,50"),
        ("temperature_2m,dew_point_2m (°F)", "50,41"),
        ("temperature_2m,wind_speed_10m (mp/h)", "50,4"),
        ("temperature_2m_era5 (°C),relative_humidity_2m (%)", "10,50"),
        ("temperature_2m_era5_land (°C),temperature_2m_ecmwf_ifs (°C)", "10,11"),
        ("temperature_2m_cerra (undefined),temperature_2m_era5 (°F)", "NaN,50"),
        ("temperature_2m_spread (K),temperature_2m (°C)", "1,10"),
    ],
)
def test_open_meteos_temperature_lands_under_each_heading(study, tmp_path, headings, row):
    landed(study, open_meteo(tmp_path, headings, row))
    assert weather(study, "temp_c") == [(10,)]


def test_an_open_meteo_column_is_named_if_unread_and_refused_if_its_unit_is_open(study, tmp_path):
    file = open_meteo(tmp_path, "cloud_cover_low (%),temperature_2m", "5,10")
    output = aq_in_process(study, "land", file)
    assert "not read: cloud_cover_low (%)." in output
    assert "temperature_2m states no unit, and is read as C." in output
    with pytest.raises(AqError, match="line 4: wind_speed_10m could be in km/h, m/s"):
        landed(study, open_meteo(tmp_path, "wind_speed_10m,temperature_2m (°C)", "5,10"))


def test_open_meteos_rain_and_sun_belong_to_the_hour_before_their_stamp(study, tmp_path):
    headings = "temperature_2m (°C),precipitation (mm),shortwave_radiation (W/m²)"
    landed(study, open_meteo(tmp_path, headings, "20,1,100", "21,0,200", "22,3,300"))
    assert weather(study, "hour(datetime_utc), temp_c, rain_1h, ghi_cloudy_sky") == [
        (11, None, 1, 100),
        (12, 20, 0, 200),
        (13, 21, 3, 300),
        (14, 22, None, None),
    ]


@pytest.mark.parametrize("block_bytes", [90, 2**20])
def test_no_rain_is_lost_between_two_blocks(tmp_path, monkeypatch, block_bytes):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", block_bytes)
    rain = random.Random(3).choices([0, 0, 1, 2, 5], k=40)
    file = open_meteo(tmp_path, "temperature_2m (°C),rain (mm)", *(f"20,{mm}" for mm in rain))
    landed(study := Study(tmp_path / "study"), file)
    found = {time: mm for time, mm in weather(study, "datetime_utc, rain_1h") if mm is not None}
    assert found == {START + timedelta(hours=n - 1): mm for n, mm in enumerate(rain) if n or mm}


def test_rain_stays_with_its_place_in_a_file_of_several_with_one_name(study, tmp_path):
    rows = (
        f"{1685620800 + 3600 * n},x,Custom location,{lat},-99.5,293,500,{mm}"
        for lat, amounts in ((27, ("", "")), (29, ("", 4)))
        for n, mm in enumerate(amounts)
    )
    header = "dt,dt_iso,city_name,lat,lon,temp,weather_id,rain_1h"
    landed(study, write(tmp_path / "a.csv", header, *rows))
    assert weather(study, "rain_1h") == [(0,), (None,), (4,), (None,)]


NOAA_RAIN = {
    "ISD": ("DATE,REPORT_TYPE,LATITUDE,LONGITUDE,TMP,WND,AA1", '"+0200,5",,"01,00{}0,9,5"'),
    "GHCNh": (
        "DATE,temperature_Report_Type,LATITUDE,LONGITUDE,STATION,temperature,precipitation",
        "A,20,{}",
    ),
    "LCD": (
        "DATE,REPORT_TYPE,LATITUDE,LONGITUDE,STATION,HourlyDryBulbTemperature,"
        "HourlyStationPressure,HourlyPrecipitation",
        "A,20,990,{}",
    ),
    "Iowa": ("valid,type,lat,lon,station,tmpc,p01m", "A,20,{}"),
}


@pytest.mark.parametrize("name", NOAA_RAIN)
@pytest.mark.parametrize(("minute", "expected"), [("00", [5, None]), ("53", [0, 5])])
def test_an_airports_rain_fell_in_the_hour_up_to_its_report(
    study, tmp_path, name, minute, expected
):
    header, rest = NOAA_RAIN[name]
    rows = (
        f"2023-06-01T{hour}:{minute},FM-15,29.5,-98.5,{rest.format(mm)}"
        for hour, mm in ((12, 0), (13, 5))
    )
    landed(study, write(tmp_path / "a.csv", header, *rows), timezone="UTC")
    assert weather(study, "temp_c, rain_1h") == [(20, mm) for mm in expected]


def ghcnh(folder, *readings):
    header = "STATION|DATE|LATITUDE|LONGITUDE|temperature|temperature_Quality_Code|"
    header += "temperature_Report_Type|relative_humidity|wind_speed"
    rows = (f"A|{stamp(n)}|29.5|-98.5|{reading}|FM15|50|3" for n, reading in enumerate(readings))
    return write(folder / "a.psv", header, *rows)


def test_ghcnh_leaves_out_what_failed_a_test_and_keeps_what_was_accepted(study, tmp_path):
    failed, accepted = [*"CDEFHKLNSTUVWsc2367", "Sn", "CW"], [*"AIMPR0145", ""]
    landed(study, ghcnh(tmp_path, *(f"30.0|{code}" for code in failed + accepted)))
    expected = [(None, None, 3)] * len(failed) + [(30, 50, 3)] * len(accepted)
    assert weather(study, "temp_c, humidity, wind_speed") == expected


def test_an_awos_stations_whole_degrees_stay_in_ghcnh_and_isd(study, tmp_path):
    landed(study, ghcnh(tmp_path, *["30.0|C"] * 48, "45.5|C"))
    assert weather(study, "temp_c") == [(30,)] * 48 + [(None,)]
    isd = (f'{stamp(n)},FM-15,40,-90,"+0300,{code}",' for n, code in enumerate("ACIMPRU"))
    landed(study, write(tmp_path / "b.csv", "DATE,REPORT_TYPE,LATITUDE,LONGITUDE,TMP,WND", *isd))
    assert weather(study, "temp_c").count((30,)) == 48 + 7


def lab_master(folder, *rows):
    lines = (f"{1685620800 + 3600 * n},{row}" for n, row in enumerate(rows))
    return write(folder / "a.csv", "dt,site_name,lat,lon,temp,wind_speed,wind_deg", *lines)


WINDS = {"3,VRB": (3, None), "3,999": (3, None), "Calm,calm": (0, None), "3,NNW": (3, 337.5)}


def test_a_winds_words_cost_nothing_else(study, tmp_path):
    landed(study, lab_master(tmp_path, *(f"A,27.5,-99.5,20,{wind}" for wind in WINDS)))
    rows = (f"{stamp(n)},{wind},40" for n, wind in enumerate(WINDS))
    own = write(tmp_path / "b.csv", "date,ws,wd,o3", *rows)
    landed(study, own, site="371190041", units={"": "ppb"})
    assert weather(study, "wind_speed, wind_deg") == [*WINDS.values()] * 2
    assert rejects(study) == []


def test_a_bad_cell_is_a_reject_and_the_rest_of_its_hour_lands(study, tmp_path):
    cells = ("20,3,90", "20,x,90", "20,3,450", "-95,3,90", "21,3,90", "#REF!,,")
    landed(study, lab_master(tmp_path, *(f"A,27.5,-99.5,{row}" for row in cells)))
    assert weather(study, "temp_c, wind_speed, wind_deg") == [
        (20, 3, 90),
        (20, None, 90),
        (20, 3, None),
        (None, 3, 90),
        (21, 3, 90),
    ]
    assert rejects(study) == [(3, "x"), (4, "450"), (5, "-95"), (7, "#REF!")]


def test_a_column_that_is_wrong_throughout_refuses_the_file(study, tmp_path):
    with pytest.raises(AqError, match="impossible for wind_speed"):
        landed(study, lab_master(tmp_path, *["A,27.5,-99.5,20,300,90"] * 4))


def test_a_blank_position_is_that_of_the_stations_other_rows(study, tmp_path):
    places = ("A,,-99.5", "A,27.5,-99.5", "B,29.5,-98.5", "B,,", "B,n/a,x", "B,?.?,1", "C,,")
    landed(study, lab_master(tmp_path, *(f"{place},20,3,90" for place in places)))
    assert weather(study, "location") == [("A",)] * 2 + [("B",)] * 4
    assert rejects(study) == [(8, "C")]


def test_a_blank_position_costs_no_sample_that_is_in_utc(study, tmp_path):
    rows = (
        f"840481410037,0,20230601T0{hour}00-0000,44201,60,.041,007,1,{lat},-106.5"
        for hour, lat in ((7, ""), (8, 31.77))
    )
    header = "site,data_status,datetime,parameter,duration,value,unit,poc,lat,lon"
    landed(study, write(tmp_path / "a.csv", header, *rows))
    assert lake_rows(study, "select hour(datetime) from lake.pollutants") == [(0,), (1,)]


def test_an_iowa_row_with_no_metar_is_on_its_neighbours_clock(study, tmp_path):
    rows = ("SAT,2023-07-01 12:51,KSAT 011751Z", "SAT,2023-07-01 13:51,M")
    header = "station,valid,metar,lat,lon,sped"
    landed(study, write(tmp_path / "a.csv", header, *(f"{row},29.5,-98.5,25" for row in rows)))
    assert weather(study, "hour(datetime_utc), wind_speed") == [(17, 11.176), (18, 11.176)]
