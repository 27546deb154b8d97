"""What collaborators find in Postgres, and what a publish sends."""

import dataclasses
import subprocess
import sys
from urllib.parse import quote

import psycopg2
import pytest
import yaml

from aq.core.errors import AqError
from aq.core.project import PROJECT
from aq.lake.lake import open_lake
from aq.marts import record
from aq.publish import budget, status
from aq.publish.address import Address
from aq.publish.choice import Choice
from benchmark.postgres import PASSWORD, query
from publishing import Setup
from store_lakes import flip

SIZE = "select pg_database_size(current_database())"
LAST_SENT = "select rows_sent from aq.publish_log order by publish_id desc limit 1"


def test_every_relation_equals_its_mart(published):
    published.assert_equals_marts()
    exposures = yaml.safe_load((PROJECT / "models/marts/_exposures.yml").read_bytes())["exposures"]
    [refs] = [exposure["depends_on"] for exposure in exposures if exposure["name"] == "neon"]
    assert {f"ref('{name}')" for name in published.relations() - {"publish_log"}} == set(refs)
    assert published.one("select count(temp_c) from aq.aq_weather_daily") > 1000
    assert ("029",) in published.sql("select county_code from aq.site_registry")


def test_columns_have_types_and_comments(published):
    columns = published.sql("""
        select relname, attname, format_type(atttypid, null), col_description(attrelid, attnum)
        from pg_class join pg_attribute on attrelid = oid
        where relnamespace = 'aq'::regnamespace and relkind in ('r', 'v') and attnum > 0""")
    types = {name: sql_type for table, name, sql_type, _ in columns if table == "pollutant_daily"}
    expected = {"aqsid": "text", "date_local": "date", "mean": "double precision"}
    assert types.items() >= (expected | {"n_hours": "integer", "valid_day": "boolean"}).items()
    comments = {(table, name): comment for table, name, _, comment in columns}
    assert all(comments.values())
    assert "is not TCEQ's CAMS number" in comments["site_registry", "site_number"]
    about = published.one("select obj_description('aq.aq_weather_daily'::regclass)")
    assert about.startswith("One row per site, parameter and local standard day")


def test_the_log_names_the_data(published):
    lake, built = open_lake(published.study.lake), record.read(published.study)
    assert published.sql("""
        select lake_id, lake_revision, simulated, aq_version, built_at at time zone 'UTC',
            published_at between built_at and now(), rows_sent = rows_published
        from aq.publish_log""") == [
        (lake.lake_id, lake.revision, True, built.aq_version, built.built_at, True, True)
    ]


def test_awkward_values_arrive_as_they_are(published):
    texts = r"""['', null, 'a,"b"', E'two\nlines', '\.', '\N', 'Peña 100%', '{{ x }}''; --']"""
    numbers = "[0.1::double + 0.2, 1e-300, 'inf'::double, null]"
    published.rebuild(
        "site_registry",
        f"""select * replace (
            {texts}[row_number() over () % 8 + 1] as notes,
            if(n_records = 0, {numbers}[row_number() over () % 4 + 1], distance_km) as distance_km
        ) from mart""",
    )
    published.publish()
    published.assert_equals_marts()


def test_only_changes_are_sent_and_what_left_leaves(published):
    assert "0 rows sent" in published.publish()
    assert published.one("select count(*) from aq.publish_log") == 1

    for mart in ("pollutant_daily", "aq_weather_daily"):
        published.rebuild(
            mart,
            """select * replace (if(date_local = '2025-12-25', std + 1, std) as std) from mart
            where date_local >= '2024-02-01' and date_local != '2025-12-31'""",
        )
    published.publish()
    published.assert_equals_marts()
    december = "select count(*) from aq.pollutant_daily where date_local >= '2025-12-01'"
    assert 0 < published.one(LAST_SENT) <= published.one(december)


def test_dbt_finds_and_a_publish_mends_what_was_edited_in_postgres(published):
    published.sql("""
        update aq.pollutant_daily set n_hours = 99 where date_local = '2024-03-03';
        insert into aq.site_registry select * from aq.site_registry limit 1;
        delete from aq.weather_daily where date_local < '2024-02-01'""")
    assert "ERROR=3" in published.aq("dbt", "test", "--target", "neon", status=1).stdout
    published.sql("drop table aq.pollutant_monthly")
    published.publish()
    published.assert_equals_marts()
    assert "pollutant_monthly" in published.relations()
    # Outside a publish, dbt tests and changes nothing.
    before = published.contents()
    assert "ERROR=0 SKIP=0" in published.aq("dbt", "build", "--target=neon").stdout
    assert published.contents() == before


def test_what_collaborators_built_survives_new_rows_and_columns(published):
    published.sql("""
        create view aq.theirs as select aqsid, mean, temp_c from aq.aq_weather_daily;
        create index their_index on aq.pollutant_daily (date_local);
        create table aq.their_table as select 1 as n;
        create schema if not exists aq_staging;
        create table aq_staging.their_draft ();
        grant select on aq.pollutant_daily, aq.aq_weather_daily to public""")
    published.revise()
    for mart in ("pollutant_daily", "aq_weather_daily"):
        published.rebuild(mart, "select 7 as added, * from mart")
    published.rebuild("site_registry", "select * exclude (notes) from mart")
    published.publish()

    assert published.one("select count(*) from aq.theirs") > 1000
    for name in ("pollutant_daily", "aq_weather_daily"):
        assert published.one(f"select has_table_privilege('public', 'aq.{name}', 'select')")
    published.sql("drop view aq.theirs; drop index aq.their_index")
    published.sql("drop table aq.their_table, aq_staging.their_draft")
    published.assert_equals_marts()
    assert "0 rows sent" in published.publish()


def test_a_change_of_columns_stops_at_what_it_would_break(published):
    published.sql("""
        create view aq.their_view as select mean from aq.aq_weather_daily;
        create index their_index on aq.pollutant_daily (poc);
        create view aq.unharmed as select mean from aq.pollutant_daily;
        grant select on aq.aq_weather_daily to public;
        grant update (mean) on aq.aq_weather_daily to pg_monitor""")
    for mart in ("pollutant_daily", "aq_weather_daily"):
        published.rebuild(mart, "select * replace (poc::text as poc) from mart")
    before = published.contents()
    with pytest.raises(AqError, match=r"(?s)view aq\.their_view.*index aq\.their_index") as refusal:
        published.publish()
    assert "unharmed" not in str(refusal.value)
    assert published.contents() == before

    published.sql("drop view aq.their_view; drop index aq.their_index")
    published.publish()
    published.sql("drop view aq.unharmed")
    published.assert_equals_marts()
    assert published.sql("""select
        has_table_privilege('public', 'aq.aq_weather_daily', 'select'),
        has_column_privilege('pg_monitor', 'aq.aq_weather_daily', 'mean', 'update'),
        has_column_privilege('pg_monitor', 'aq.aq_weather_daily', 'max', 'update')""") == [
        (True, True, False)
    ]


def test_a_table_of_anothers_is_never_replaced(unpublished):
    unpublished.sql("create schema aq; create table aq.pollutant_daily as select 1 as n")
    with pytest.raises(AqError, match=r"did not create aq\.pollutant_daily"):
        unpublished.publish(replace=True)
    assert unpublished.sql("table aq.pollutant_daily") == [(1,)]


def test_a_choice_removes_the_rest_and_is_remembered(published):
    published.sql("create view public.theirs as table aq.aqi_daily")
    choice = Choice(["aq_weather_daily"], ["Ozone"], first_year=2025)
    with pytest.raises(AqError, match=r"view theirs depends on aq\.aqi_daily"):
        published.publish(choice=choice)
    published.sql("drop view theirs")

    options = "--marts", "aq_weather_daily", "--groups", "Ozone", "--years", "2025-"
    # Thinning needs no room, so it works in a database that is over its budget.
    result = published.aq("publish", "--allow-simulated", *options, AQ_POSTGRES_BUDGET_GB="0.001")
    assert "aqi_daily" in result.stdout.partition("Removed from Postgres: ")[2]
    view_and_sources = {
        "aq_weather_daily",
        "pollutant_daily",
        "site_weather_stations",
        "weather_daily",
    }
    assert published.relations() == view_and_sources | {"publish_log"}
    assert published.sql(
        "select distinct pollutant_group, extract(year from date_local) from aq.aq_weather_daily"
    ) == [("Ozone", 2025)]
    assert "0 rows sent" in published.publish()

    published.publish(choice=Choice())
    published.assert_equals_marts()
    assert "aqi_daily" in published.relations()


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        (Choice(marts=["naaqs_daily"]), "naaqs_daily is not a mart that can be published"),
        (Choice(groups=["O'zone"]), "O'zone is not a pollutant group. Choose from .*Ozone"),
        (Choice(first_year=2040), "no rows for --years 2040-"),
    ],
)
def test_a_choice_of_nothing_is_refused(published, choice, message):
    with pytest.raises(AqError, match=message):
        published.publish(choice=choice)


def test_the_budget_refuses_before_anything_is_sent(unpublished, template, monkeypatch):
    # Room for the tables as they end up, but not for their staged copy too.
    monkeypatch.setenv(budget.VARIABLE, str(template.one(SIZE) / 1e9))
    with pytest.raises(
        AqError, match=r"(?s)over the budget.*pollutant_daily.*Ozone.*2024.*--years"
    ):
        unpublished.publish()
    assert not unpublished.sql("select from pg_namespace where nspname like 'aq%'")
    monkeypatch.setenv(budget.VARIABLE, "half")
    with pytest.raises(AqError, match="Give a number of gigabytes"):
        unpublished.publish()


def test_the_size_levels_off(published):
    sizes = []
    for _ in range(5):
        published.revise()
        published.publish()
        sizes.append(published.one("select pg_total_relation_size('aq.pollutant_daily')"))
    assert max(sizes[2:]) <= 1.1 * max(sizes[:2])


def test_a_reader_reads_all_and_writes_nothing(published, monkeypatch):
    name, secret = f"reader_{published.database}", "a reader's secret"
    with pytest.raises(AqError, match="Set AQ_READER_PASSWORD"):
        published.publish(reader=name)
    monkeypatch.setenv("AQ_READER_PASSWORD", secret)
    with pytest.raises(AqError, match="can do more than read"):
        published.publish(reader="publisher")
    published.publish(reader=name, choice=Choice(marts=["site_registry"]))
    published.publish(choice=Choice())  # the marts that come later are granted too

    url = published.server.url(published.database, name, secret)
    for relation in published.relations():
        query(url, f"table aq.{relation} limit 1")
    for statement in (
        "delete from aq.pollutant_daily",
        "insert into aq.site_registry default values",
        "truncate aq.publish_log",
        "create table aq.mine ()",
        "table aq_state.publication",
    ):
        with pytest.raises(psycopg2.errors.InsufficientPrivilege):
            query(url, f"begin read write; {statement}")
    assert "s secret" not in (published.server.folder / "log").read_text("utf-8")


def test_status_says_whether_postgres_is_up_to_date(published, unpublished, monkeypatch):
    assert published.aq("status").stdout.endswith(f"/{published.database} is up to date.\n")
    monkeypatch.setenv("AQ_POSTGRES_URL", published.url)
    published.rebuild("site_registry", "from mart order by aqsid desc")  # other bytes, same rows
    assert status.describe(published.study).endswith("is up to date.")
    assert "0 rows sent" in published.publish()
    published.revise()
    for url, expected in {
        published.url: "is out of date",
        unpublished.url: "has nothing published",
        published.server.url("missing"): "could not be checked",
    }.items():
        monkeypatch.setenv("AQ_POSTGRES_URL", url)
        assert expected in status.describe(published.study)


def test_a_daily_mart_is_published_only_if_its_meta_says_so(published):
    built = record.read(published.study)
    mart, definition = (
        dataclasses.replace(next(e for e in each if e.name == "pollutant_daily"), name="workings")
        for each in (built.marts, built.definitions)
    )
    built.marts.append(mart)
    built.definitions.append(dataclasses.replace(definition, meta_json="{}"))
    record.write(published.study, built)
    assert "0 rows sent" in published.publish()


def test_a_users_model_is_published_only_if_its_config_says_so(published):
    (models := published.study.home / "models").mkdir()
    (models / "patients.sql").write_text("select 'Ann' as name")
    (models / "Tally.sql").write_text(
        "{{ config(meta={'publish': true}) }} select 2023.0::double as year, [1, 2] as ids, "
        "1.5 as share, count(*) as n from {{ ref('patients') }}"
    )
    published.aq("build")
    published.sql('create table aq."Tally" ()')
    with pytest.raises(AqError, match=r"did not create aq\.Tally"):
        published.publish()
    published.sql('drop table aq."Tally"')
    published.publish()
    assert "patients" not in published.relations()
    assert published.sql('table aq."Tally"') == [(2023, "[1, 2]", 1.5, 1)]
    published.publish(choice=Choice(["pollutant_daily"]))
    assert "Tally" not in published.relations()


def test_control_characters_in_any_text_are_published_and_a_nul_is_replaced(published):
    text = "'a' || chr(0) || chr(1) || chr(27) || chr(13) || chr(10) || '\\.' || chr(10)"
    expected = "a\ufffd\x01\x1b\r\n\\.\n"
    published.rebuild("site_registry", f"select * replace ({text} as site_name) from mart")
    station = f"weather_station || {text} as weather_station"  # part of the key, and of a slice
    published.rebuild("wind_roses", f"select * replace ({station}) from mart")
    published.publish()
    assert published.sql("select distinct site_name from aq.site_registry") == [(expected,)]
    assert published.one("select min(weather_station) from aq.wind_roses").endswith(expected)
    assert "0 rows sent" in published.publish()


def test_run_publishes_real_data_and_leaves_the_password_nowhere(study, postgres, tmp_path):
    setup = Setup(study, postgres, postgres.new_database())
    hours = "".join(f"2023-05-01 {hour:02}:00,{30 + hour}\n" for hour in range(24))
    (tmp_path / "ozone.csv").write_text(f"date,o3\n{hours}")
    options = "--site=060370016", "--units=o3=ppb", "--regulatory"
    results = [
        setup.aq("run", tmp_path / "ozone.csv", *options),
        setup.aq("dbt", "--debug", "test", "-t", "neon"),
    ]
    setup.assert_equals_marts()
    assert setup.sql("select aqsid, max from aq.pollutant_daily") == [("060370016", 0.053)]

    wrong = postgres.url(setup.database, password=f"{PASSWORD}x")
    results.append(setup.aq("publish", status=1, AQ_POSTGRES_URL=wrong))
    assert "password authentication failed" in results[-1].stderr
    written = [path for path in study.home.rglob("*") if path.is_file()]
    assert {"dbt.log", "manifest.json", "run_results.json"} <= {path.name for path in written}
    texts = [path.read_bytes() for path in written]
    texts += [(result.stdout + result.stderr).encode() for result in results]
    assert not any(quote(PASSWORD[-16:]).encode() in text for text in texts)


def test_without_a_url_publishing_is_skipped_and_loads_no_driver(ready):
    script = """if True:
        import os, sys
        from aq.cli import main
        os.environ.pop("AQ_POSTGRES_URL", None)
        for command in (["status"], ["dbt", "debug", "--quiet", "--connection"], ["publish"]):
            main(["--home", sys.argv[1], *command], standalone_mode=False)
        assert not {"psycopg2", "dbt.adapters.postgres"} & set(sys.modules)"""
    said = subprocess.check_output([sys.executable, "-c", script, ready.home], encoding="utf-8")
    assert said.endswith("\nAQ_POSTGRES_URL is not set, so publishing is skipped.\n")


def test_values_in_a_column_of_anothers_are_never_lost(published):
    published.sql("alter table aq.site_registry add remark text")
    published.sql("update aq.site_registry set remark = 'mine'")
    published.sql("alter table aq.pollutant_daily add unused text")
    assert "0 rows sent" in published.publish()
    published.revise()
    for choice in (None, Choice(marts=["aqi_daily"])):
        with pytest.raises(AqError, match=r"column remark of aq\.site_registry"):
            published.publish(choice=choice)
    assert published.one("select bool_and(remark = 'mine') from aq.site_registry")


def test_a_refused_role_never_shows_its_password(published, monkeypatch):
    monkeypatch.setenv("AQ_READER_PASSWORD", "hunter2")
    monkeypatch.setattr(Address, "is_neon", True)  # which is sent the password as it is
    with pytest.raises(AqError, match="reserved") as refusal:
        published.publish(reader="public")
    assert "hunter2" not in str(refusal.value)


def test_a_damaged_mart_or_lake_is_named(published):
    flip(published.file("pollutant_daily"))
    with pytest.raises(AqError, match=r"pollutant_daily\.parquet .* not as the build wrote it"):
        published.publish()
    flip(next((published.study.lake / "pollutants").rglob("*.parquet")))
    with pytest.raises(AqError, match=r"changed: .*pollutant_group="):
        published.publish()
