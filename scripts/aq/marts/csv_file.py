"""A mart's CSV file, made from its Parquet file.

Turning numbers into text is most of the cost, so a row that has not changed keeps its line.
"""

from functools import partial
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from aq.core import spreadsheet
from aq.core.arrays import run_lengths, run_starts
from aq.core.engine import Connection, file_list, literal

_BLOCK_BYTES = 2**20


def write(connection: Connection, parquet: Path, csv: Path) -> None:
    _write_rows(connection, _rows(parquet), csv)


def revise(
    connection: Connection, parquet: Path, csv: Path, old_parquet: Path, old_csv: Path
) -> None:
    """The same bytes as `write` gives, with as many lines as possible taken from the old file."""
    old_checksums = _checksums(connection, old_parquet)
    old_rows = pc.index_in(_checksums(connection, parquet), old_checksums).fill_null(-1).to_numpy()
    is_new = old_rows < 0
    if 2 * is_new.sum() >= len(is_new):
        return write(connection, parquet, csv)

    connection.register("is_new", pa.table([is_new], ["is_new"]))
    new_rows = f"select rows.* from ({_rows(parquet)}) as rows positional join is_new"
    _write_rows(connection, f"{new_rows} where is_new.is_new", new_csv := csv.with_suffix(".new"))
    new_ends, old_ends = _line_ends(new_csv), _line_ends(old_csv)
    if len(new_ends) + len(old_ends) != is_new.sum() + len(old_checksums) + 2:
        return write(connection, parquet, csv)  # a cell holds a line break

    lines = np.where(is_new, is_new.cumsum() - 1, old_rows)
    starts = run_starts(is_new, lines - np.arange(len(lines)))
    with new_csv.open("rb") as new, old_csv.open("rb") as old, csv.open("wb") as target:
        _copy(new, 0, new_ends[0], target)  # the header
        for start, n_lines in zip(starts, run_lengths(starts, len(lines)), strict=True):
            source, ends = (new, new_ends) if is_new[start] else (old, old_ends)
            _copy(source, ends[lines[start]], ends[lines[start] + n_lines], target)


def _rows(parquet: Path) -> str:
    return f"select * from read_parquet({file_list([parquet])}, hive_partitioning = false)"


def _write_rows(connection: Connection, query: str, csv: Path) -> None:
    # A cast in the Parquet scan formats each distinct value once, not each row.
    text = f"select columns(*)::varchar from ({spreadsheet.without_formulas(connection, query)})"
    connection.execute(f"copy ({text}) to {literal(csv)} (format csv, header)")


def _checksums(connection: Connection, parquet: Path) -> pa.ChunkedArray:
    row = "row(*columns(*))"
    query = f"select hash(hash({row}), typeof({row})) from ({_rows(parquet)})"
    return connection.sql(query).to_arrow_table()[0]


def _line_ends(csv: Path) -> NDArray[Any]:
    with csv.open("rb") as file:
        blocks = enumerate(iter(partial(file.read, _BLOCK_BYTES), b""))
        ends = [
            np.flatnonzero(np.frombuffer(block, np.uint8) == ord("\n")) + n * _BLOCK_BYTES + 1
            for n, block in blocks
        ]
    return np.concatenate(ends)


def _copy(source: IO[bytes], start: int, end: int, target: IO[bytes]) -> None:
    source.seek(start)
    for at in range(start, end, _BLOCK_BYTES):
        target.write(source.read(min(_BLOCK_BYTES, end - at)))
