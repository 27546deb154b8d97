"""A publish that is refused, fails, is killed or meets another leaves readers a whole set."""

import dataclasses
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psycopg2
import pytest

from aq.core import engine
from aq.core.errors import AqError
from aq.core.study import Study
from aq.lake.change import changing
from aq.lake.datasets import LEDGER, PURGES
from aq.lake.lake import open_lake
from aq.lake.row_filter import RowFilter
from aq.maintenance.mirror import mirror
from aq.marts import record
from aq.publish import address, database
from benchmark.postgres import OWNER, PASSWORD, SERVICE_USER, free_port, program, rows
from helpers import aq_in_process, require
from publishing import wait_until

STAGED, APPLIED = "aq_staging.pollutant_daily", "aq.site_registry"
WAITING = """select pid from pg_stat_activity
    where datname = current_database() and wait_event = 'advisory'"""
SEEN = """select
    (select count(*) from aq.aq_weather_daily),
    (select count(*) from aq.pollutant_daily where site_name like '%!') > 0,
    (select count(*) from aq.site_registry where site_name like '%!') > 0,
    (select count(*) from aq.publish_log)"""


@contextmanager
def paused_at(setup, table):
    """A publish stops at the tenth row of this table, until the block ends."""
    setup.before_each_row(table, "if n = 10 then perform pg_advisory_xact_lock(1); end if")
    with closing(psycopg2.connect(setup.url)) as gate:
        rows(gate, "select pg_advisory_lock(1)")
        yield


def start_publish(setup, url=None):
    return subprocess.Popen(
        [sys.executable, "-m", "aq", "--home", setup.study.home, "publish", "--allow-simulated"],
        env=os.environ | {"AQ_POSTGRES_URL": url or setup.url},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def record_as_built(study, **changes):
    built, lake = record.read(study), open_lake(study.lake)
    study.scratch.mkdir(exist_ok=True)
    record.write(study, dataclasses.replace(built, lake_revision=lake.revision, **changes))


def rewrite_ledger(study, query):
    with engine.connect(study.scratch) as connection, changing(study) as change:
        change.write(connection, LEDGER, query.format(ledger=change.before.select(LEDGER)))


@pytest.fixture
def pooled_url(published):
    """The published database behind PgBouncer in transaction mode."""
    require(program("pgbouncer"), "PgBouncer is not installed")
    server, port = published.server, free_port()
    (server.folder / "users").write_text(f'"{OWNER}" "{PASSWORD}"\n', "utf-8")
    (server.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={server.port}\n[pgbouncer]\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "pool_mode = transaction\nserver_round_robin = 1\nauth_type = plain\nauth_file = users\n"
    )
    command = [program("pgbouncer"), "--quiet", "pgbouncer.ini"]
    with subprocess.Popen(command, cwd=server.folder, user=SERVICE_USER) as pooler:
        yield server.url(published.database).replace(f":{server.port}/", f":{port}/")
        pooler.kill()


def test_readers_see_the_old_set_or_the_new_one(published):
    [old] = published.sql(SEEN)
    new = (old[0], True, True, 2)
    published.revise()
    seen, ended = set(), threading.Event()

    def read():
        with closing(psycopg2.connect(published.url)) as reader:
            while not ended.wait(0.01):
                seen.update(rows(reader, SEEN))

    with closing(psycopg2.connect(published.url)) as slow_reader, ThreadPoolExecutor() as pool:
        slow_reader.isolation_level = "repeatable read"
        rows(slow_reader, "select 1")  # takes its snapshot, and no lock
        reading = pool.submit(read)
        try:
            with paused_at(published, APPLIED):
                publishing = pool.submit(published.publish)
                wait_until(lambda: published.sql(WAITING) or publishing.done())
                assert published.sql(SEEN) == [old]
            publishing.result()
            wait_until(lambda: new in seen or reading.done())
        finally:
            ended.set()
        assert rows(slow_reader, SEEN) == [old]
    reading.result()
    assert seen == {old, new}


@pytest.mark.parametrize("table", [STAGED, APPLIED])
def test_a_kill_leaves_the_old_set_and_the_next_publish_clears_up(published, table):
    before = published.contents()
    published.revise()
    with paused_at(published, table), start_publish(published) as publisher:
        wait_until(lambda: published.sql(WAITING) or publisher.poll() is not None)
        assert publisher.poll() is None, publisher.stdout.read()
        publisher.kill()
    published.stop_meddling()
    assert published.contents() == before
    assert bool(published.relations("aq_staging")) == (table == APPLIED)
    published.publish()
    published.assert_equals_marts()


FULL = "raise disk_full using message = 'project size limit (512 MB) has been exceeded'"
CUT_OFF = "perform pg_terminate_backend(pg_backend_pid())"


@pytest.mark.parametrize(
    ("table", "mishap", "message"),
    [
        (STAGED, FULL, r"(?s)storage cap at pollutant_daily: project size limit.*--years"),
        (APPLIED, FULL, r"(?s)storage cap at site_registry: project size limit.*--years"),
        (STAGED, CUT_OFF, "connection to .* was lost"),
        (APPLIED, CUT_OFF, r"Publishing to .* failed"),
        (STAGED, "return null", "did not pass the test rows_are_as_sent"),
        (STAGED, "new.n_hours := 25", "did not pass the test rows_meet_conditions"),
        (STAGED, "new.date_local := new.date_local - 1", "did not pass the test keys_are_unique"),
    ],
)
def test_a_failure_leaves_the_old_set_and_nothing_staged(published, table, mishap, message):
    size = "select pg_relation_size('aq.pollutant_daily')"
    before, size_before = published.contents(), published.one(size)
    published.revise()
    published.before_each_row(table, f"if n = 10 then {mishap}; end if")
    # The mishap comes once, so trying again would succeed.
    with pytest.raises(AqError, match=message):
        published.publish()
    assert published.contents() == before
    assert not published.relations("aq_staging")
    assert published.one(size) <= size_before


def test_two_publishers_take_turns_behind_pgbouncer(published, pooled_url, tmp_path):
    published.revise()
    other = dataclasses.replace(
        published, study=Study(shutil.copytree(published.study.home, tmp_path / "other"))
    )
    other.revise()
    with paused_at(published, APPLIED):
        first = start_publish(published, pooled_url)
        wait_until(lambda: published.sql(WAITING) or first.poll() is not None)
        second = start_publish(other, pooled_url)
        wait_until(lambda: len(published.sql(WAITING)) == 2 or second.poll() is not None)
    said = [process.communicate()[0] for process in (first, second)]
    assert (first.returncode, second.returncode) == (0, 0), said
    assert "Waiting for another publish" in said[1]
    other.assert_equals_marts()
    assert published.one("select count(*) from aq.publish_log") == 3


def test_a_sleeping_database_is_waited_for(published, caplog):
    caplog.set_level("INFO", "aq")
    published.server.stop()
    alarm = threading.Timer(1.5, published.server.start)
    alarm.start()
    try:
        with (
            pytest.raises(AqError, match="Cannot connect"),
            database.connect(address.parse(published.url), wait_seconds=0),
        ):
            pass
        assert "up to date" in published.publish()
    finally:
        alarm.join()
    assert "to wake" in caplog.text


def test_dbt_too_keeps_to_the_urls_demands(published):
    url = f"{published.url}&require_auth=md5"  # which the server does not use
    result = published.aq("dbt", "debug", "--target", "neon", status=1, AQ_POSTGRES_URL=url)
    assert "authentication method requirement" in result.stdout


def test_only_a_passed_build_of_the_present_lake_is_published(unpublished):
    study = unpublished.study
    with pytest.raises(AqError, match=r"simulated.*--allow-simulated"):
        unpublished.publish(allow_simulated=False)
    rewrite_ledger(study, "from ({ledger}) limit 1")
    with pytest.raises(AqError, match="lake has changed"):
        unpublished.publish()
    record_as_built(study, passed=False)
    with pytest.raises(AqError, match="partial or untested"):
        unpublished.publish()
    record_as_built(study, passed=True)
    unpublished.file("aqi_daily").unlink()
    with pytest.raises(AqError, match=r"daily\.parquet is missing"):
        unpublished.publish()
    record.location(study).unlink()
    with pytest.raises(AqError, match="not been built"):
        unpublished.publish()
    assert not unpublished.relations()


def test_an_old_copy_or_another_lake_needs_replace(published, template):
    more = "from ({ledger}) union all select * replace ('later' as landing_id) from ({ledger})"
    rewrite_ledger(published.study, more)
    record_as_built(published.study)
    published.publish()
    with pytest.raises(AqError, match=r"old copy.*--replace"):
        template.publish(published.url)

    with engine.connect(published.study.scratch) as connection, changing(published.study) as change:
        lake = change.start_afresh(connection, simulated=False)
    record_as_built(published.study)
    with pytest.raises(AqError, match=r"another lake.*--replace"):
        published.publish()
    published.publish(replace=True)
    assert published.sql("select lake_id from aq.publish_log order by publish_id")[-1] == (
        lake.lake_id,
    )


def test_a_lake_begun_anew_takes_over_only_when_it_is_as_full(published):
    daily = published.file("pollutant_daily").read_bytes()
    built = record.read(published.study)
    before = published.contents()
    with engine.connect(published.study.scratch) as connection, changing(published.study) as change:
        lake = change.start_afresh(connection, simulated=False)
    record_as_built(published.study)
    published.rebuild("pollutant_daily", "from mart where date_local <> '2025-06-15'")
    with pytest.raises(AqError, match=r"pollutant_daily that this lake lacks.*2025-06"):
        published.publish(replace_if_complete=True)
    assert published.contents() == before

    published.file("pollutant_daily").write_bytes(daily)
    record.write(published.study, built)
    record_as_built(published.study)
    published.publish(replace_if_complete=True)
    assert published.one("select lake_id from aq.publish_log order by publish_id desc limit 1") == (
        lake.lake_id
    )


def test_a_purge_is_published_and_no_copy_from_before_it_undoes_that(published, template):
    with engine.connect(published.study.scratch) as connection, changing(published.study) as change:
        purge = "select 1 as ledger_id, 'rows' as cause, 5 as rows_purged, now() as purged_at"
        change.write(connection, PURGES, purge)
    record_as_built(published.study)
    published.publish()
    with pytest.raises(AqError, match="old copy"):
        template.publish(published.url)


def test_a_slice_needs_replace(published, tmp_path):
    part = Study(tmp_path / "slice")
    mirror(published.study, part, RowFilter(years=(2025,)))
    shutil.copytree(record.location(published.study).parent, record.location(part).parent)
    record_as_built(part)
    with pytest.raises(AqError, match=r"is a slice.*--replace"):
        dataclasses.replace(published, study=part).publish()


@pytest.mark.parametrize(
    "options", ["--years 23", "--years 2025-2020", "--everything --years 2020"]
)
def test_wrong_usage(study, options):
    aq_in_process(study, "publish", *options.split(), status=2)
