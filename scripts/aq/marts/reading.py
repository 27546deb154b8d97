"""The files of the last build, opened for a command that draws them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from aq.core import engine
from aq.core.console import note
from aq.core.engine import Connection
from aq.core.errors import AqError
from aq.core.study import Study
from aq.lake.lake import open_lake
from aq.lake.lock import exclusive
from aq.marts import filled, record, tables
from aq.marts.compiled_views import Relation
from aq.marts.record import BuildRecord

Row = engine.Row


@dataclass(frozen=True)
class Marts:
    connection: Connection
    build: BuildRecord
    is_current: bool

    def rows(self, query: str, *parameters: object) -> list[Row]:
        return engine.rows(self.connection, query, *parameters)


@contextmanager
def open_marts(study: Study, needed: Iterable[str], views: list[Relation]) -> Iterator[Marts]:
    """Holds the study, so that no build replaces one file after another has been read."""
    open_lake(study.lake)  # says that there is no data, and creates no folder
    with exclusive(study), tables.connect(lake := open_lake(study.lake)) as connection:
        build = record.read(study)
        if not build or not set(needed) <= set(build.create_views(study, connection)):
            raise AqError(f"The marts of {study.home} are not all there. Run `aq build` first.")
        if not (is_current := build.is_current(lake)):
            note(record.MARTS_LAG)
        tables.add_marts(connection, study, build, views)
        if is_current:
            filled.create_views(connection, study, lake, "")
        yield Marts(connection, build, is_current)


def grouped(rows: Iterable[Row], *columns: str) -> defaultdict[Any, list[Row]]:
    """By the value of one column, or by the tuple of several."""
    groups, key = defaultdict(list), itemgetter(*columns)
    for row in rows:
        groups[key(row)].append(row)
    return groups
