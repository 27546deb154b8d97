"""The database in which a user's queries run: a study's tables, or those of any files."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import duckdb
import pyarrow as pa

from aq.core.console import note
from aq.core.engine import Connection
from aq.core.errors import AqError
from aq.core.study import Study
from aq.lake.lake import Lake, open_lake
from aq.marts import filled, record, tables
from aq.marts.compiled_views import Relation


@dataclass(frozen=True)
class Session:
    connection: Connection
    lake: Lake | None  # None for raw files
    built: record.BuildRecord | None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    @property
    def has_current_marts(self) -> bool:
        return bool(self.lake and self.built and self.built.is_current(self.lake))

    def warn_if_marts_lag(self) -> None:
        if not self.has_current_marts:
            note(record.MARTS_LAG)

    def reads_marts(self, query: str) -> bool:
        marts = self.built.marts if self.built else []
        return any(mart.name.lower() in query.lower() for mart in marts)

    @contextmanager
    def running(self, query: str = "") -> Iterator[None]:
        """Warn if a user's query reads marts that lag, and turn DuckDB's errors into ours."""
        if self.reads_marts(query):
            self.warn_if_marts_lag()
        try:
            yield
        except (duckdb.Error, pa.ArrowException, OSError) as error:  # Arrow relays them as OSError
            message = str(error)
            if re.search(f"(?i)Table with name .?({'|'.join(filled.TABLES)}).? does not", message):
                message = "No gaps have been filled since the lake last changed. Run `aq fill`."
            elif re.search("Table with name .* does not exist", message):
                message += '\n`aq sql "show tables"` lists the tables.'
                message += "" if self.built else " The marts appear after `aq build`."
            raise AqError(message) from error


def open_session(
    study: Study, views: Callable[[], list[Relation]] = list, other_lake: Path | None = None
) -> Session:
    """The study's tables, or those of another lake.

    `views` gives the marts that are views, as dbt compiled them. The caller closes the session.
    """
    lake = open_lake(other_lake or study.lake)
    study = Study(lake.folder.parent)
    built = record.read(study) if study.lake == lake.folder else None
    session = Session(connection := tables.connect(lake), lake, built)
    with session.running():
        tables.add_marts(connection, study, built, views())
        filled.create_views(connection, study, lake, tables.simulated_mark(connection))
    return session


def open_loaded(
    study: Study, views: Callable[[], list[Relation]], load: Callable[[Connection], None]
) -> Session:
    """As `open_session`, with the tables that `load` puts in schema `lake` in place of a lake."""
    session = Session(connection := tables.connect(None), None, None)
    with session.running():
        load(connection)
        connection.execute(tables.SEARCH_PATH)
        tables.add_marts(connection, study, None, views())
    return session


@contextmanager
def connect_to_marts(study: Study) -> Iterator[Connection]:
    """For a command that needs a build, and must not wait for one that is running."""
    with open_session(study) as session, session.running():
        if not session.built:
            raise AqError(f"{study.home} has no marts yet. Run `aq build`.")
        session.warn_if_marts_lag()
        yield session.connection
