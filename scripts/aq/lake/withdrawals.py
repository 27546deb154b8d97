"""A withdrawal is a purge's request: these sites or days, or all, of the file with this checksum.

The log `purges` counts what went, by this lake's ledger ids. A withdrawal names no such id, so
another copy of the lake can repeat it. Landing the raw file again undoes it.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote, unquote

from aq.core.engine import Connection
from aq.lake.change import Change
from aq.lake.datasets import CONFLICTS, LEDGER, WITHDRAWALS, Dataset
from aq.lake.lake import Lake, column_types
from aq.lake.purge_log import purged_files
from aq.lake.row_filter import RowFilter


class Withdrawal(NamedTuple):
    rows: RowFilter  # an empty filter takes whole files, with their lists and rejects
    sha256: str | None  # of the file whose rows go; None for every file


class Withdrawn:
    """The rows of one lake that some withdrawals take."""

    def __init__(self, connection: Connection, lake: Lake, chosen: Iterable[Withdrawal]) -> None:
        entries = connection.execute(f"""
            select sha256, list(ledger_id) from ({lake.select(LEDGER)})
            where ledger_id not in ({purged_files(lake)}) group by sha256
        """).fetchall()
        by_content = dict(entries)
        by_content[None] = [ledger_id for _, its_ids in entries for ledger_id in its_ids]
        self._ledger_ids: dict[RowFilter, list[int]] = defaultdict(list)
        for rows, sha256 in chosen:
            if sha256 in by_content:
                self._ledger_ids[rows] += by_content[sha256]

    def __bool__(self) -> bool:
        return bool(self._ledger_ids)

    @property
    def whole_files(self) -> str:
        """A query for the ledger entries that go whole."""
        return _as_query(self._ledger_ids.get(RowFilter(), []))

    def condition(self, dataset: Dataset) -> str:
        """In SQL, which of a dataset's rows go."""
        columns, terms = column_types(dataset), ["false"]
        is_measured = dataset.partitioned_by or dataset is CONFLICTS
        for rows, ledger_ids in self._ledger_ids.items():
            if not rows or (is_measured and rows.applies_to(columns)):
                is_chosen = f"ledger_id in ({_as_query(ledger_ids)})"
                if dataset is CONFLICTS:
                    is_chosen = f"({is_chosen} or winning_{is_chosen})"
                terms.append(f"({is_chosen} and {rows.condition(columns)})")
        return f"coalesce({' or '.join(terms)}, false)"


def read(connection: Connection, query: str) -> list[Withdrawal]:
    """From a query for rows of the dataset `withdrawals`."""
    found = connection.execute(f"select sites, last_day, sha256 from ({query})").fetchall()
    return [
        Withdrawal(RowFilter(sites=_sites_in(sites), end=last_day), sha256)
        for sites, last_day, sha256 in found
    ]


def add(connection: Connection, change: Change, lake: Lake, query: str) -> None:
    """Merge a query's rows into the lake's withdrawals. One undone in either stays undone."""
    ours = lake.select(WITHDRAWALS)
    both = f"""
        select purge_id, sha256, sites, last_day, bool_or(has_landed_again) as has_landed_again
        from (from ({ours}) union all by name from ({query})) group by all order by all"""
    if connection.execute(f"from ({both}) except from ({ours})").fetchall():
        change.write(connection, WITHDRAWALS, both)


def undo(connection: Connection, change: Change, lake: Lake, contents: str) -> None:
    """Undo the withdrawals of files that have landed again. The query selects their checksums."""
    landed_again = f"""
        select * replace (true as has_landed_again) from ({lake.select(WITHDRAWALS)})
        where sha256 in ({contents})"""
    add(connection, change, lake, landed_again)


def joined(sites: Iterable[str]) -> str:
    """For the column `sites`. A site's name may hold a comma."""
    return ",".join(quote(site, safe=" ") for site in sorted(sites))


def _as_query(ledger_ids: list[int]) -> str:
    return f"select unnest({ledger_ids}::integer[]) as ledger_id"


def _sites_in(text: str | None) -> tuple[str, ...]:
    return tuple(map(unquote, text.split(","))) if text else ()
