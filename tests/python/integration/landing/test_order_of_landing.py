"""The same files give the same study in any order, together or one by one.

The exception is by design: of two rows of one rank that differ, the later landing wins. So the
files of a random study repeat each other and disagree across ranks, but never within one.
"""

import os
import random
from datetime import UTC, date, datetime, timedelta
from functools import cache

import pytest

from aq.core.study import Study
from aq.landing import spill_file
from aq.landing.land import land
from aq.readers.options import Options
from helpers import aq, lake_rows
from made_lakes import mart_files
from rawfiles import LAB_HEADER, contents, lab_file, lab_row, landed, write
from store_lakes import purged, weather_file

N_SEEDS = int(os.environ.get("AQ_TEST_SEEDS", 4))
DATASETS = ("pollutants", "voids", "summaries", "weather", "sites", "stations")
SITES = ("480290059", "060370002")
DAYS = [date(2022, 12, 30) + timedelta(n) for n in range(4)]
OPTIONS = Options(site=SITES[0], units={"": "ppb"})


def random_files(folder, seed):
    """What a row says follows from its key and rank, and a name or position from its day."""
    draw = random.Random(seed)

    def value(*key):
        return random.Random(f"{seed} {key}").randint(1, 80)

    def some_hours():
        return [(day, hour) for day in draw.sample(DAYS, 2) for hour in range(draw.randint(20, 24))]

    def samples():
        site, code = draw.choice(SITES), draw.choice((44201, 42602))
        source = draw.choice(("EPA", "TCEQ", "AirNow"))
        yield (
            "aqsid,state_code,county_code,site_number,parameter_code,poc,date_local,time_local,"
            "sample_measurement,units,pollutant_name,data_source,site_name"
        )
        for day, hour in some_hours():
            yield (
                f"{site},{site[:2]},{site[2:5]},{site[5:]},{code},1,{day},{hour:02}:00,"
                f"{value(site, code, source, day, hour)},ppb,x,{source},Name {value(site, day)}"
            )

    def transactions():
        for day, hour in some_hours():
            given = value(SITES[0], 42602, "TCEQ", day, hour)
            row = f"|48|029|0059|42602|2|1|008|099|{day:%Y%m%d}|{hour:02}:00|"
            yield f"RD|I{row}{given + 1}|"
            yield f"RD|D{row}|" if given < 9 else f"RD|U{row}{given}|"

    def own_table():
        yield "date,o3"
        yield from (f"{day} {hour:02}:00,{value(day, hour)}" for day, hour in some_hours())

    def summaries():
        yield (
            "Date,Site ID,POC,Daily Mean PM2.5 Concentration,Units,AQS Parameter Code,"
            "Site Latitude,Site Longitude"
        )
        for day in draw.sample(DAYS, 2):
            yield f"{day},{SITES[0]},1,{value(day)},ug/m3 LC,88101,29.{value(day, 'lat')},-98.3"

    def particles():
        """Whole days, the hours after midnight, or midnights alone, with no duration stated."""
        yield LAB_HEADER
        hours = draw.choice((range(24), range(1, 3), [0], [0]))
        for day in draw.sample([*DAYS[:2], date(2022, 12, 1), date(2022, 11, 30)], 2):
            yield from (lab_row(value(day, hour), hour, day, 88101) for hour in hours)

    def weather():
        lat = draw.choice((29.3, 31.3))  # two stations, which go by the same names
        columns = draw.choice((["temp"], ["temp", "wind_speed", "wind_deg"], ["temp", "humidity"]))
        yield ",".join(["dt,site_name,lat,lon", *columns])
        for day, hour in some_hours():
            utc = datetime(day.year, day.month, day.day, hour, tzinfo=UTC).timestamp()
            place = f"Station {value(day) % 3},{lat + value(day) / 1e5},-98.3"
            fields = (str(value(name, day, hour) / 4) for name in columns)
            yield ",".join([f"{utc:.0f}", place, *fields])

    formats = [samples, samples, weather, weather, weather, summaries, particles, particles]
    formats += draw.choices([samples, transactions, own_table, summaries], k=3)
    return [write(folder / f"{n}.csv", *lines()) for n, lines in enumerate(formats)]


def together_and_in_turns(folder, seed):
    files, draw = random_files(folder, seed), random.Random(seed)
    together, in_turns, other = (Study(folder / name) for name in ("together", "turns", "other"))
    land(together, files, OPTIONS)
    draw.shuffle(files)
    land(other, files[:2], OPTIONS)
    landings = [[other.home], *([file] for file in files[2:])]
    for paths in draw.sample(landings, len(landings)):
        land(in_turns, paths, OPTIONS)
    return together, in_turns


@pytest.fixture(scope="module")
def studies_of(tmp_path_factory):
    return cache(lambda seed: together_and_in_turns(tmp_path_factory.mktemp("order"), seed))


@pytest.mark.parametrize("seed", range(N_SEEDS))
def test_any_order_gives_the_same_lake(studies_of, seed):
    together, in_turns = studies_of(seed)
    assert contents(together) and contents(together, "weather")
    for dataset in DATASETS:
        assert contents(in_turns, dataset) == contents(together, dataset), dataset


def test_any_order_gives_the_same_marts(studies_of):
    studies = studies_of(0)
    for study in studies:
        aq(study, "build")
    assert mart_files(studies[0]) == mart_files(studies[1])


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_lone_midnight_and_a_namesake_station_land_alike_in_either_order(study, tmp_path, order):
    for n in order:
        rows = (lab_row(9, hour, parameter=88101) for hour in ([0], range(1, 24))[n])
        station = weather_file(tmp_path / f"w{n}.csv", "Airport", 29.3 + n, [2023], hours=1 + n)
        landed(study, lab_file(tmp_path / f"{n}.csv", *rows), station)
    durations = "select duration_code, count(*) from lake.pollutants group by all"
    assert lake_rows(study, durations) == [("1", 24)]
    rows = "select location, lat, count(*) from lake.weather join lake.stations using (location)"
    assert lake_rows(study, f"{rows} group by all order by all") == [
        ("Airport", 29.3, 1),
        ("Airport (2)", 30.3, 2),
    ]


def in_each_order(folder, files):
    """Studies of two files: together, one by one either way, and with one in another lake."""
    land(other := Study(folder / "other"), files[1:])
    orders = [[files], [files[:1], files[1:]], [files[1:], files[:1]], [files[:1], [other.home]]]
    for n, landings in enumerate(orders):
        study = Study(folder / str(n))
        for paths in landings:
            landed(study, *paths)
        yield study


def test_new_years_lone_midnight_is_an_hour_if_it_follows_one(tmp_path, monkeypatch):
    monkeypatch.setattr(spill_file, "ROWS_AT_A_TIME", 1)  # each year is merged by itself
    eve = [lab_row(9, hour, "2022-12-31", 88101, poc=poc) for poc, hour in ((1, 23), (2, 22))]
    midnights = [lab_row(9, 0, "2023-01-01", 88101, poc=poc) for poc in (1, 2, 3)]
    files = [lab_file(tmp_path / "a.csv", *eve), lab_file(tmp_path / "b.csv", *midnights)]
    durations = "select duration_code from lake.pollutants where year = 2023 order by poc"
    for study in in_each_order(tmp_path, files):
        assert lake_rows(study, durations) == [("1",), ("7",), ("7",)]


@pytest.mark.parametrize("cut", [1672552800, 1685599200], ids=["New Year", "June"])
def test_two_files_of_weather_give_the_rain_of_one_joined_file(study, tmp_path, cut):
    def master(name, hours):
        firsts = {"Dry": "500,,", "Wet": "500,2,", "Snowy": "600,,3", "Unwatched": ",,"}
        rows = (
            f"{cut + 3600 * hour},{station},{27 + n},-98.3,20,{'500,,' if hour else first}"
            for n, (station, first) in enumerate(firsts.items())
            for hour in hours
        )
        return write(tmp_path / name, "dt,site_name,lat,lon,temp,weather_id,rain_1h,snow_1h", *rows)

    landed(study, master("joined.csv", [-2, -1, 0, 1]))
    hours = "select location, datetime, temp_c, rain_1h, snow_1h from lake.weather order by all"
    joined = lake_rows(study, hours)
    assert [row[3:] for row in joined[1::4]] == [(0, 0), (0, 3), (None, None), (2, 0)]
    for each in in_each_order(tmp_path, [master("a.csv", [-2, -1]), master("b.csv", [0, 1])]):
        assert lake_rows(each, hours) == joined


def named(folder, name, day):
    return lab_file(folder / f"{name}.csv", lab_row(1, day=day).replace("Calaveras Lake", name))


def site_name(study):
    return lake_rows(study, "select site_name from lake.sites")[0][0]


def test_a_sites_most_recent_name_stands_until_its_file_is_purged(study, tmp_path):
    for name, day in (("Aster", "2023-06-01"), ("Zinnia", "2021-06-01"), ("Mallow", "2022-06-01")):
        landed(study, named(tmp_path, name, day))
        assert site_name(study) == "Aster"
    purged(study, files=("Aster.csv",))
    assert site_name(study) == "Mallow"
    landed(study, named(tmp_path, "Corrected", "2022-06-01"))
    assert site_name(study) == "Corrected"


@pytest.mark.parametrize(("written", "lon"), [("(98.3)", -98.3), ("#REF!", None), ("-983", None)])
def test_a_site_keeps_its_name_however_its_longitude_is_written(study, tmp_path, written, lon):
    header = (
        "State Code,County Code,Site Num,Parameter Code,POC,Date Local,Time Local,"
        "Sample Measurement,Units of Measure,Local Site Name,Latitude,Longitude"
    )
    row = f"48,029,0059,42602,1,2023-06-01,01:00,5,Parts per billion,Aster,29.2,{written}"
    landed(study, write(tmp_path / "a.csv", header, row))
    assert lake_rows(study, "select site_name, lon from lake.sites") == [("Aster", lon)]


def test_a_sensor_does_not_move_a_monitors_site(study, tmp_path):
    for day, lat, regulatory in (("2022-06-01", 29.2, True), ("2023-06-01", 29.9, False)):
        file = write(tmp_path / "a.csv", "date,no2,lat,lon", f"{day} 01:00,5,{lat},-98.3")
        landed(study, file, site=SITES[0], units={"": "ppb"}, regulatory=regulatory)
    assert lake_rows(study, "select lat from lake.sites") == [(29.2,)]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
def test_a_station_has_its_most_recent_name_and_position(study, tmp_path, order):
    files = [("Field", 29.3, 2021), ("Field", 29.32, 2022), ("Airport", 29.3201, 2023)]
    for name, lat, year in (files[at] for at in order):
        landed(study, weather_file(tmp_path / f"{year}.csv", name, lat, [year]))
    rows = "select location, lat, count(*) from lake.weather join lake.stations using (location)"
    assert lake_rows(study, f"{rows} group by all") == [("Airport", 29.3201, 9)]
    purged(study, files=("2023.csv",))
    assert lake_rows(study, f"{rows} group by all") == [("Field", 29.32, 6)]
