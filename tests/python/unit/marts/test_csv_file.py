"""A CSV file that keeps the lines of unchanged rows equals one that is written whole."""

import random

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from aq.marts import csv_file

TEXTS = ["Calaveras", "1,3-Butadiene", 'a "b"', "=1+1", "", None, "Peñitas", "one\rtwo"]


def written(folder, name, rows):
    parquet, csv = folder / f"{name}.parquet", folder / f"{name}.csv"
    pq.write_table(pa.Table.from_pylist(rows), parquet, row_group_size=50)
    with duckdb.connect() as connection:
        csv_file.write(connection, parquet, csv)
    return parquet, csv


def revised(old, new):
    with duckdb.connect() as connection:
        csv_file.revise(connection, new[0], csv := new[1].with_stem("revised"), *old)
    return csv.read_bytes()


@pytest.mark.parametrize("seed", range(12))
def test_any_rows_added_changed_or_removed(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(csv_file, "_BLOCK_BYTES", 64)
    draw = random.Random(seed)
    texts = [*TEXTS, "two\nlines"] if seed % 4 == 0 else TEXTS

    def row():
        return {"is_new": draw.choice(texts), "rows": draw.choice([None, 0.1, draw.random()])}

    before = [row() for _ in range(200)]
    after, share = [], draw.choice([0, 0.02, 0.3, 0.9])
    for each in before:
        after += draw.choice([[], [row()], [each, row()]]) if draw.random() < share else [each]
    new = written(tmp_path, "new", after)
    assert revised(written(tmp_path, "old", before), new) == new[1].read_bytes()


def test_only_new_rows_are_formatted(tmp_path):
    rows = [{"site": site} for site in "abc"]
    old = written(tmp_path, "old", rows)
    old[1].write_bytes(old[1].read_bytes().upper())
    new = written(tmp_path, "new", [rows[0], {"site": "new"}, rows[2]])
    assert revised(old, new).split() == [b"site", b"A", b"new", b"C"]


@pytest.mark.parametrize("after", [{"n": True}, {"renamed": 1}, {"n": 1, "added": None}])
def test_a_change_of_columns(tmp_path, after):
    new = written(tmp_path, "new", [after])
    assert revised(written(tmp_path, "old", [{"n": 1}]), new) == new[1].read_bytes()
