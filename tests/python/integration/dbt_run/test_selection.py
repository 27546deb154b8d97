"""A build that leaves nodes out gives what a build of every node gives."""

import shutil

import duckdb
import pytest

from aq.core.project import project_state
from aq.core.study import Study
from aq.dbt_run import runner, selection, user_cache
from aq.dbt_run.steps import QUIETLY
from aq.lake.lake import open_lake
from aq.marts import record
from made_lakes import (
    CO,
    LEAD,
    NO2,
    OZONE,
    PM10,
    PM25,
    SITE,
    SO2,
    make_lake,
    mart_files,
    samples,
    summary,
    weather,
)

# Each lacks the inputs of some tags, and has all others.
SUMMARIES_AND_WEATHER = {
    "summaries": [
        summary(code, mean=1.0, maximum=1.0, duration_code=duration)
        for code, duration in {CO: "1", NO2: "1", PM25: "7", PM10: "7", LEAD: "7"}.items()
    ],
    "weather": [
        row
        for place in ("Airport", f"Site {SITE}")
        for row in weather(place, [20.0] * 24, wind_speed=3.0, wind_deg=90.0)
    ],
    "stations": [{"location": "Airport", "lat": 29.6, "lon": -98.6}],
}
OZONE_AND_SO2_HOURS = {"pollutants": samples(OZONE, [0.04] * 24) + samples(SO2, [3.0] * 24)}


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    """A study's first build saves the template, unless an earlier one has."""
    path = user_cache.location(project_state(), ".duckdb")
    if not path.exists():
        make_lake(study := Study(tmp_path_factory.mktemp("first")), **OZONE_AND_SO2_HOURS)
        runner.build(study)
    return path


def rows_of(database, names):
    with duckdb.connect(database, read_only=True) as connection:
        return {name: connection.sql(f"from {name} order by all").fetchall() for name in names}


def checksums_of_years(study):
    with duckdb.connect(study.database, read_only=True) as connection:
        return dict(connection.sql("select table_name, comment from duckdb_tables()").fetchall())


def columns_of(study):
    with duckdb.connect(study.database, read_only=True) as connection:
        query = "select schema_name, table_name, column_index, column_name, data_type"
        return set(connection.sql(f"{query} from duckdb_columns()").fetchall())


def sql_of_views(study):
    definitions = record.read(study).definitions
    return [each.compiled_sql for each in definitions if each.meta.get("publish") == "view"]


def test_the_template_holds_seeds_and_nothing_of_a_study(template):
    with duckdb.connect(template, read_only=True) as connection:
        tables = connection.sql("select schema_name, estimated_size > 0 from duckdb_tables()")
        expected = {("seeds", True), ("intermediate", False), ("main", False)}
        assert set(tables.fetchall()) - {("staging", False)} == expected
    assert b"part-0.parquet" not in template.read_bytes()


def test_inputs_that_come_and_go_give_the_tables_of_a_build_of_every_node(study, template):
    tested = set()
    for datasets in (SUMMARIES_AND_WEATHER, OZONE_AND_SO2_HOURS):
        make_lake(study, **datasets)
        runner.build(study)
        assert record.read(study).is_current(open_lake(study.lake))
        if not tested:  # the template's tables, which no build has made, change no year
            before = checksums_of_years(study)
            runner.build_tables(study, "pollutant_daily")
            assert checksums_of_years(study) == before

        whole = Study(study.home.with_name(f"whole of {len(datasets)}"))
        shutil.copytree(study.lake, whole.lake)
        run = runner.invoke(whole, ["build", "--exclude-resource-type=unit_test", *QUIETLY])
        assert mart_files(study) == mart_files(whole)
        assert record.read(study).checks == record.read(whole).checks
        assert columns_of(study) == columns_of(whole)
        assert sql_of_views(study) == sql_of_views(whole) != []

        unmet = set(selection.lasting(open_lake(study.lake), ""))
        tags = {
            f"{step.node['schema']}.{step.node['alias']}": set(step.node["tags"])
            for step in run.steps
            if step.node["config"].get("materialized") in ("table", "incremental")
        }
        rows = rows_of(whole.database, tags)
        assert rows_of(study.database, tags) == rows
        assert not [name for name in tags if tags[name] & unmet and rows[name]]
        tested |= unmet
    assert {tag for each in tags.values() for tag in each if tag.startswith("needs_")} < tested


def test_a_large_lake_is_built_one_model_at_a_time(study, monkeypatch):
    make_lake(study, **OZONE_AND_SO2_HOURS)
    invoke, one_at_a_time = runner.invoke, []

    def spy(study, arguments, **more):
        one_at_a_time.append("--threads=1" in arguments)
        return invoke(study, arguments, **more)

    monkeypatch.setattr(runner, "invoke", spy)
    runner.build(study)
    monkeypatch.setattr(runner, "_MOST_ROWS_FOR_TWO_THREADS", 47)
    runner.build(study)
    assert one_at_a_time == [False, True]
    assert record.read(study).passed
