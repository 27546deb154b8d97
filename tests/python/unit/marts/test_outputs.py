"""A mart's files are replaced only if they differ from what the build would write."""

import os
from datetime import datetime

import duckdb
import pyarrow.parquet as pq
import pytest

from aq.core.project import VERSION
from aq.core.study import Study
from aq.lake import files
from aq.marts import outputs
from aq.marts.record import BuildRecord

PATHS = ("parquet/own/numbers.parquet", "csv/numbers.csv")


@pytest.fixture
def study(tmp_path):
    study = Study(tmp_path)
    build(study, 1)
    return study


def stage(study, number):
    earlier = outputs.start_staging(study)
    with duckdb.connect() as connection:
        return outputs.stage(study, connection, "numbers", f"select {number} as n", PATHS, earlier)


def build(study, number):
    marts = [stage(study, number)]
    record = BuildRecord(datetime(2026, 1, 1), VERSION, "", "", False, True, marts, [])
    outputs.put_in_place(study, record)


def numbers(study):
    with duckdb.connect() as connection:  # closed, since Windows cannot replace an open file
        read = "from query_table(?)"
        return [connection.execute(read, [str(study.home / p)]).fetchall()[0] for p in PATHS]


def test_only_a_changed_mart_is_put_in_place(study, monkeypatch):
    placed, replace = [], files.replace
    monkeypatch.setattr(files, "replace", lambda *two: (placed.append(two[1].stem), replace(*two)))
    build(study, 1)
    build(study, 1)
    assert "numbers" not in placed
    build(study, 2)
    assert numbers(study) == [(2,), (2,)]


@pytest.mark.parametrize("path", PATHS)
def test_a_deleted_or_edited_file_is_written_again(study, path):
    (study.home / path).unlink()
    build(study, 1)
    assert numbers(study) == [(1,), (1,)]
    (study.home / path).write_bytes(b"n\n7\n")
    os.utime(study.home / path, (1e9, 1e9))  # the clock may not have ticked since the build
    build(study, 1)
    assert numbers(study) == [(1,), (1,)]


def test_what_a_killed_build_staged_is_never_put_in_place(study):
    stage(study, 2)
    build(study, 1)
    assert numbers(study) == [(1,), (1,)]


def test_a_csv_that_a_stopped_build_did_not_replace_is_written_by_the_next(study, monkeypatch):
    os.utime(study.home / PATHS[1], (1e9, 1e9))
    replace = files.replace

    def stop_at_the_csv(source, destination):
        if destination.suffix == ".csv":
            raise KeyboardInterrupt
        replace(source, destination)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(files, "replace", stop_at_the_csv)
        build(study, 2)
    assert numbers(study) == [(2,), (1,)]
    build(study, 2)
    assert numbers(study) == [(2,), (2,)]


def test_a_files_schema_does_not_depend_on_whether_it_has_nulls(study):
    assert pq.read_schema(study.home / PATHS[0]).field("n").nullable
