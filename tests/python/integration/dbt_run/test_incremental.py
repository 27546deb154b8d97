"""After any changes to the lake or the project, a build gives what a build from nothing gives."""

import json
import os
import random
import shutil
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import product

import duckdb
import pytest

from aq.core.study import Study
from aq.dbt_run import runner
from aq.dbt_run.database import fingerprint
from aq.landing.land import land
from helpers import ROOT, plain_dbt
from made_lakes import mart_files
from rawfiles import write
from store_lakes import purged

SITES = ("480290059", "480290032")
INCREMENTAL = "+config.materialized:incremental"
YEARS = range(2020, 2025)
# Parameter, unit and highest value.
MEASURED = (
    (44201, "ppm", 0.12),
    (42101, "ppm", 9),
    (42602, "ppb", 90),
    (88101, "ug/m3", 50),
    (81102, "ug/m3", 200),
)
SAMPLES = (
    "state_code,county_code,site_number,parameter_code,poc,date_local,time_local,"
    "sample_measurement,units_of_measure,sample_duration_code,qualifier,method_code"
)
SUMMARIES = (
    "state_code,county_code,site_number,parameter_code,poc,date_local,sample_duration_code,"
    "pollutant_standard,event_type,units_of_measure,arithmetic_mean,first_max_value"
)


def around_new_year(year):
    return [date(year, 1, 1), date(year, 1, 2), date(year, 12, 30), date(year, 12, 31)]


def monitor(site, parameter, poc):
    return f"{site[:2]},{site[2:5]},{site[5:]},{parameter},{poc}"


class Changes:
    """Each method changes the lake as a user might, at the ends of one year."""

    def __init__(self, study, folder, seed, files=()):
        self.study, self.folder, self.random = study, folder, random.Random(seed)
        self.files = list(files)

    def land(self, *lines, replace=False):
        self.files.append(write(self.folder / f"{len(self.files)}.csv", *lines))
        land(self.study, self.files[-1:], replace=replace, confirm=lambda _: True)

    def samples(self, days, sites=SITES, pocs=(1,), share=0.9, replace=False):
        rows = (
            f"{monitor(site, code, poc)},{day},{hour:02}:00,"
            f"{self.random.uniform(0, top):.3f},{unit},1,,999"
            for site, (code, unit, top), poc, day, hour in product(
                sites, MEASURED, pocs, days, range(24)
            )
            if self.random.random() < share
        )
        self.land(SAMPLES, *rows, replace=replace)

    def weather(self, days):
        midnights = (datetime(*day.timetuple()[:3], 6, tzinfo=UTC).timestamp() for day in days)
        rows = (
            f"{int(midnight) + 3600 * hour},Airport,29.3,-98.3,"
            + ",".join(str(self.random.randrange(top)) for top in (35, 9, 360))
            for midnight, hour in product(midnights, range(24))
        )
        self.land("dt,site_name,lat,lon,temp,wind_speed,wind_deg", *rows)

    def revise_new_years_day(self, year):
        self.samples([date(year, 1, 1)])

    def replace_new_years_eve(self, year):
        self.samples([date(year, 12, 31)], share=0.7, replace=True)

    def extend_a_second_monitor(self, year):
        """It then ran through the years between, and so may be their primary."""
        self.samples(around_new_year(year), pocs=(0,))

    def revise_weather(self, year):
        self.weather([date(year, 12, 31), date(year, 12, 31) + timedelta(1)])

    def exclude_an_event_by_summary(self, year):
        row = f"{monitor(SITES[0], 88101, 1)},{year}-06-01,7,PM25 24-hour 2012"
        self.land(SUMMARIES, f"{row},Included,ug/m3,70,70", f"{row},Concurred,ug/m3,9,9")

    def list_an_event(self, year):
        self.land("aqsid,parameter_code,date,event", f"{SITES[1]},44201,{year}-12-31,Smoke")

    def list_monitors(self, year):
        self.land(
            "aqsid,parameter_code,poc,primary_begin,exclusion_begin,exclusion_concurred",
            *(f"{SITES[0]},{code},1,2000-01-01,{year}-01-02,Y" for code, *_ in MEASURED),
        )

    def purge_the_last_file(self, _):
        purged(self.study, files=(str(self.files[-1]),))

    def purge_early_years(self, _):
        purged(self.study, end=date(YEARS[1], 1, 1))


def tables(study):
    """Every table's rows, and the checksums of the years of those that are incremental."""
    with duckdb.connect(study.database, read_only=True) as database:
        listed = database.sql("select schema_name, table_name, comment from duckdb_tables()")
        rows, years = {}, {}
        for schema, name, comment in listed.fetchall():
            rows[name] = database.sql(f"from {schema}.{name} order by all").fetchall()
            years |= {name: json.loads(comment)} if comment else {}
    return rows, years


def differing(study, other):
    """A study that started from the template also has tables that no partial build makes."""
    (ours, our_years), (theirs, their_years) = tables(study), tables(other)
    names = {*our_years, *their_years} | (ours.keys() & theirs.keys())
    return [name for name in names if ours.get(name) != theirs.get(name)]


def from_nothing(study):
    fresh = Study(study.home.with_name("fresh"))
    shutil.rmtree(fresh.home, ignore_errors=True)
    shutil.copytree(study.lake, fresh.lake)
    return fresh


def rebuilt_years(before, after):
    return {
        name: [int(year) for year in years if years[year] != before[name].get(year)]
        for name, years in after.items()
    }


@pytest.fixture(scope="module")
def first_landings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    changes = Changes(Study(folder / "study"), folder, seed="first")
    days = [day for year in YEARS for day in around_new_year(year)]
    changes.weather(days)
    changes.samples(days)
    changes.samples(days[:2], pocs=(0,))
    runner.build_tables(changes.study, INCREMENTAL)
    return changes


@pytest.fixture
def changes(study, tmp_path, first_landings, request):
    """Changes to a study whose incremental models are built."""
    shutil.copytree(first_landings.study.home, study.home)
    return Changes(study, tmp_path, getattr(request, "param", 0), first_landings.files)


@pytest.mark.parametrize("changes", range(int(os.environ.get("AQ_TEST_SEEDS", 1))), indirect=True)
def test_any_landings_revisions_and_purges_give_the_marts_of_a_full_build(study, changes):
    steps = [
        changes.revise_new_years_day,
        changes.replace_new_years_eve,
        changes.extend_a_second_monitor,
        changes.revise_weather,
        changes.exclude_an_event_by_summary,
        changes.list_an_event,
        changes.list_monitors,
        changes.purge_the_last_file,
        changes.purge_early_years,
    ]
    changes.random.shuffle(steps)
    for step in steps:
        build = (
            runner.build
            if step == steps[-1]
            else partial(runner.build_tables, selector=INCREMENTAL)
        )
        before, _ = tables(study)
        step(changes.random.choice(YEARS[1:-1]))
        build(study)
        build(fresh := from_nothing(study))
        assert not differing(study, fresh), step.__name__
        assert tables(study)[0] != before, step.__name__
    assert mart_files(study) == mart_files(fresh)


def test_a_new_day_rebuilds_its_year_even_after_a_build_of_one_mart(study, changes):
    _, before = tables(study)
    with duckdb.connect(study.database) as database:  # shows which rows a build leaves alone
        database.execute("update pollutant_daily set basis = 'untouched'")
    study.database_fingerprint.write_bytes(fingerprint(study))

    changes.samples([date(2024, 7, 1)])
    runner.build_tables(study, "pollutant_daily")  # from inputs that lack the day
    runner.build_tables(study, INCREMENTAL)
    rebuilt = rebuilt_years(before, tables(study)[1])
    assert rebuilt["weather_daily"] == []
    assert rebuilt["site_weather_stations"] == [2024]
    assert rebuilt["int_ozone_days"] == [2023, 2024]  # 8-hour windows cross New Year
    assert rebuilt["naaqs_daily"] == [2024]  # but those of 2023 came out as they were
    with duckdb.connect(study.database) as database:
        days = "select distinct date_local from pollutant_daily where basis <> 'untouched'"
        assert {day for (day,) in database.sql(days).fetchall()} == {
            date(2024, 7, 1),
            *around_new_year(2024),
        }


def test_an_edit_in_the_database_does_not_outlive_a_build(study, changes):
    before = tables(study)
    with duckdb.connect(study.database) as database:
        database.execute("update pollutant_daily set mean = mean * 1000")
    runner.build_tables(study, "+pollutant_daily")
    assert tables(study)[0] == before[0]


def test_plain_dbt_rebuilds_what_rests_on_a_changed_model_macro_or_seed(study, changes, tmp_path):
    project = tmp_path / "project"
    for name in ("models", "seeds", "macros"):
        shutil.copytree(ROOT / name, project / name)
    shutil.copy(ROOT / "dbt_project.yml", project)

    def build(study, selector=INCREMENTAL, status=0):
        selection = (f"--select={selector}", "--resource-types=model seed")
        arguments = ("build", f"--project-dir={project}", *selection)
        plain_dbt(study, tmp_path / "dbt", *arguments, status=status)
        return tables(study)

    def edit(name, old, new):
        text = (project / name).read_text(encoding="utf-8")
        (project / name).write_text(text.replace(old, new, 1), encoding="utf-8")

    before, years = tables(study)
    edit("seeds/non_regulatory_methods.csv", "42101,011", "42602,999")
    edit("models/staging/stg_samples.sql", "{{ is_preliminary_source('data_source') }}", "poc = 0")
    edit("models/intermediate/int_monitor_days.sql", "select\n", "select\n    1 as added,\n")
    edit("macros/averages.sql", ")) / 1e6", ")) / 2e6")
    after = build(study)
    for ours, theirs in zip(after, build(from_nothing(study)), strict=True):
        assert not [name for name in theirs if ours[name] != theirs[name]]
    assert all(after[0][name] != before[name] for name in ("naaqs_daily", "weather_daily"))
    assert after[1]["int_derived_hours"] == years["int_derived_hours"]  # it rests on none of them

    edit("models/intermediate/int_monitor_days.sql", "1 as added", "mistyped")
    kept, _ = build(study, "int_monitor_days", status=1)
    assert not [name for name in kept | after[0] if kept.get(name) != after[0].get(name)]
