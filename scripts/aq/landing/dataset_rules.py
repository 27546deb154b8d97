"""How one dataset lands: how its rows are typed, what its key is, and which duplicate wins."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from aq.core.engine import Connection
from aq.lake import merged_rows
from aq.lake.datasets import POLLUTANTS, VOIDS, Dataset
from aq.lake.lake import Lake
from aq.landing.batch import Batch
from aq.landing.spill_file import SpillFile
from aq.readers.rows import Rows


@dataclass(frozen=True)
class DatasetRules:
    dataset: Dataset
    to_batch: Callable[[Rows], Batch]
    # Returns a query over `staged_<dataset>` and `series_<dataset>` that has the dataset's
    # columns, `line`, `buffer`, and `problem`: the reason to reject a row, if there is one.
    incoming: Callable[[SpillFile, Lake], str]
    key: tuple[str, ...]  # begins with the site or station
    values: tuple[str, ...] = ()  # rows of one key conflict if these columns differ
    series_schema: pa.Schema | None = None
    # From a series to the key of its partition buffer. That is of one site and one partition.
    buffer_of: Callable[[Any], Hashable] = lambda series: series
    rank: str = "0"  # SQL: of two rows with one key, the lower rank always wins
    # On a file's days, --replace drops the lake's rows that equal the file's in these columns.
    replaced_by: tuple[str, ...] = ()
    always_replaces: bool = False
    row_size: int = 1  # how many samples take as much memory as one of its rows
    # Changes the lake's rows and the new ones by what other files say of the hours around them.
    amend: Callable[[Connection, pa.Table, SpillFile, Lake], pa.Table] = lambda _, rows, *__: rows
    # Queries for the partitions that `amend` will change though no new row lies in them.
    also_amended: Callable[[SpillFile, Lake], list[str]] = lambda *_: []

    @property
    def stored_in(self) -> list[Dataset]:
        """A sample lies in `voids` if it has no value, and else in `pollutants`."""
        return [POLLUTANTS, VOIDS] if self.dataset is POLLUTANTS else [self.dataset]

    def rows_in(self, lake: Lake) -> str:
        """A query for the lake's rows, as each file gave them."""
        return merged_rows.apart(self.dataset, " union all ".join(map(lake.select, self.stored_in)))
