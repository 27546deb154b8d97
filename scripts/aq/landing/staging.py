"""Read files into the spill file, where their rows wait until all have been checked."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from aq.core.engine import ahead
from aq.core.project import seed
from aq.lake.lake import Lake
from aq.landing import lists, samples, site_facts, summaries, weather
from aq.landing.batch import Batch, Numbering, reject_impossible_dates
from aq.landing.dataset_rules import DatasetRules
from aq.landing.monitors import Series
from aq.landing.spill_file import SpillFile
from aq.readers import joined
from aq.readers.errors import BadFile
from aq.readers.limits import BLOCK_BYTES
from aq.readers.rows import Parsed, Rows
from aq.readers.table import Table

RULES = {
    rules.dataset.name: rules
    for rules in (
        samples.RULES,
        summaries.RULES,
        weather.RULES,
        lists.SITE_RULES,
        lists.MONITOR_RULES,
        lists.EVENT_RULES,
    )
}


@dataclass
class NewFile:
    """A file that this landing reads."""

    table: Table
    sha256: str
    size: int
    ledger_id: int = 0
    # These are set while the file is read.
    has_regulatory: bool = False
    has_non_regulatory: bool = False
    has_inferred_durations: bool = False


class Staging:
    def __init__(self, spill: SpillFile) -> None:
        self.spill = spill
        self.connection = spill.connection
        self.rows_read: Counter[int] = Counter()
        self._lock = threading.Lock()
        self._series = {name: Numbering() for name in RULES}
        self._buffers = Numbering()
        self._facts = site_facts.SiteFacts(spill)

    def read(self, file: NewFile, progress: Callable[[int], object]) -> None:
        """Stage one file. Several threads may do so at once."""
        blocks = file.table.read()
        for rows, size in _one_ahead(blocks) if file.size > BLOCK_BYTES else blocks:
            self._stage(rows, _typed(rows), [file])
            progress(size)

    def read_joined(self, files: list[NewFile]) -> bool:
        """Stage small files of one layout at once, or nothing if they must be read one by one."""
        try:
            rows = joined.read([file.table for file in files])
            batch = _typed(rows)
        except BadFile:
            return False
        reasons = {rejects["reason"][0].as_py() for rejects in rows.rejects}
        if is_plain := reasons <= set(ordinary_reasons()):
            self._stage(rows, batch, files)
        return is_plain

    def finish(self, lake: Lake) -> list[DatasetRules]:
        """Create a view `incoming_<dataset>` for each dataset that has rows, and return those."""
        self.spill.flush()
        self.connection.execute("""
            create table staged_rejects (line bigint, reason text, value text, ledger_id integer)
        """)
        self.spill.collect(
            "read_rejects", "select * exclude (buffer) from staged_read_rejects", "staged_rejects"
        )
        self._facts.finish(lake)
        all_rules = [rules for name, rules in RULES.items() if name in self.spill]
        for rules in all_rules:
            name = rules.dataset.name
            if rules.series_schema is not None:
                series = self._series[name].table("series", rules.series_schema)
                self._create_series(f"series_{name}", series)
            self.spill.create_view(name, rules.incoming(self.spill, lake))
        return all_rules

    def _create_series(self, name: str, series: pa.Table) -> None:
        """Text becomes an enum, which DuckDB copies, sorts and writes about twice as fast."""
        self.connection.from_arrow(series).create(name)
        texts = [field.name for field in series.schema if field.type == pa.string()]
        enums = "".join(
            f"""create type {name}_{column} as enum (
                select {column} from {name} where {column} is not null
                union select unnest(['1', '7'])  -- inferred durations: 1 hour and 24 hours
                order by all
            );"""
            for column in texts
        )
        casts = ", ".join(f"{column}::{name}_{column} as {column}" for column in texts)
        self.connection.execute(enums)
        self.connection.execute(
            f"create or replace table {name} as select * replace ({casts}) from {name}"
        )

    def _stage(self, rows: Rows, batch: Batch | None, files: list[NewFile]) -> None:
        ledger_ids = [file.ledger_id for file in files]
        tables = [("read_rejects", rejects) for rejects in rows.rejects]
        if batch:
            columns = batch.columns | {"line": rows.lines}
            if batch.starts is not None:
                self._facts.add(rows, batch.starts, ledger_ids)
            if batch.series:
                columns |= self._series_and_buffers(rows, batch.series, columns["year"])
                _note_kinds_of_series(rows, batch.series, files)
            table = pa.table(columns)
            kept = table if rows.is_kept.all() else table.filter(rows.is_kept)
            tables.append((rows.dataset.name, kept))
        n_rows = np.zeros(len(files), np.int64)
        for name, table in tables:
            origins, lines = rows.table.origins(table["line"].to_numpy())
            table = table.drop_columns("line").append_column("line", [lines])
            ids = np.array(ledger_ids, np.int32).take(origins)
            self.spill.add(name, table.append_column("ledger_id", [ids]))
            n_rows += np.bincount(origins, minlength=len(files)) if len(files) > 1 else len(table)
        with self._lock:
            self.rows_read.update(dict(zip(ledger_ids, n_rows.tolist(), strict=True)))
            self.rows_read[ledger_ids[0]] += rows.n_repeats

    def _series_and_buffers(
        self, rows: Rows, series: Parsed[Any], years: NDArray[np.int16]
    ) -> dict[str, NDArray[np.int32]]:
        name = rows.dataset.name
        buffers = self._buffers.of(
            [each and RULES[name].buffer_of(each) for each in series.results]
        )
        return {
            "series": self._series[name].of(series.results).take(series.index),
            # A buffer holds one year, which is the last byte of its number.
            "buffer": (buffers << 8).take(series.index) | years & 0xFF,
        }


def ordinary_reasons() -> list[str]:
    """Why rows of a sound file are rejected, such as for having no value."""
    return [row["reason"] for row in seed("ordinary_rejects")]


def _typed(rows: Rows) -> Batch | None:
    if not rows.is_kept.any():
        return None
    batch = RULES[rows.dataset.name].to_batch(rows)
    reject_impossible_dates(rows, batch)
    return batch


def _note_kinds_of_series(rows: Rows, series: Parsed[Any], files: list[NewFile]) -> None:
    origins, results, _ = rows.by_file(series)
    for origin, each in zip(origins.tolist(), results, strict=True):
        if isinstance(each, Series):
            file = files[origin]
            file.has_regulatory |= not each.is_non_regulatory
            file.has_non_regulatory |= each.is_non_regulatory
            file.has_inferred_durations |= each.duration_code is None


def _one_ahead(blocks: Iterator[tuple[Rows, int]]) -> Iterator[tuple[Rows, int]]:
    """Parse the next block while this one is staged."""
    with closing(ahead(lambda rest: next(rest, None), repeat(blocks), n_items=1)) as coming:
        yield from iter(coming.__next__, None)
