"""A study's aq.duckdb while dbt works in it."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

import duckdb
import pyarrow as pa

from aq.core import engine
from aq.core.engine import identifier
from aq.core.errors import AqError
from aq.core.study import Study
from aq.lake import files
from aq.lake.lake import open_lake
from aq.lake.lock import exclusive

# DuckDB's file headers change with every checkpoint and, unlike a file's time, survive a copy.
_HEADER_BYTES = 3 * 4096


def fingerprint(study: Study) -> bytes:
    """Call only while the database is closed: Windows lets no one else read an open one."""
    with study.database.open("rb") as file:
        return file.read(_HEADER_BYTES)


class Database:
    """Holds the study's lock. A run that finishes leaves the database's fingerprint behind.

    With it go `contents`, which tell aq.dbt_run.selection what the next build need not make again.
    """

    def __init__(self, study: Study, is_whole_build: bool = False, is_strict: bool = False) -> None:
        self.study = study
        self.is_whole_build = is_whole_build  # so what dbt does not run is up to date
        self.is_strict = is_strict
        self.has_finished = False
        self.contents: list[str] = []
        self._held = ExitStack()
        self._working_copy: Path | None = None

    def __enter__(self) -> Self:
        if not self.study.home.exists():
            open_lake(self.study.lake)  # says that there is no data, and creates no folder
        self._held.enter_context(exclusive(self.study))
        self.earlier_contents = self._contents_if_as_built()
        return self

    def __exit__(self, *_: object) -> None:
        with self._held:
            if self.has_finished:
                self.connection.close()
                if self._working_copy:
                    draft = shutil.copy(self._working_copy, self.study.scratch)
                    files.replace(Path(draft), self.study.database)
                contents = " ".join(self.contents).encode()
                self.study.database_fingerprint.write_bytes(fingerprint(self.study) + contents)

    def prepare(self, config: dict[str, Any]) -> str:
        """Add our settings to DuckDB's, and return the path by which to open the database."""
        self.lake = open_lake(self.study.lake)
        config.update(engine.settings(self.study.scratch / "spill"))
        path = self._path()
        self.connect = partial(duckdb.connect, path, config=config)
        try:
            self.connect().close()  # dbt would fail with a traceback
        except duckdb.Error as error:
            raise AqError(self._why_it_does_not_open(str(error))) from error
        return str(path)

    def create_lake_views(self, connection: engine.Connection) -> None:
        self.connection = connection
        connection.execute("set global TimeZone = 'UTC'; begin")
        self.lake.create_views(connection)
        self._list_lake_files()
        connection.execute("create table if not exists lake.checked_landings (landing integer)")
        if self.earlier_contents is None:
            self._force_full_refresh()
        connection.execute("commit")

    def note_checked_landing(self) -> None:
        """Keep the latest landing's number: this build has reported the faults up to it."""
        self.connection.execute("""
            insert into lake.checked_landings
            select max(landing) from lake.ledger except from lake.checked_landings
        """)

    @contextmanager
    def checkpointing(self) -> Iterator[None]:
        """Write the tables to disk meanwhile. dbt would do so at its end, with one core idle."""
        with self.connection.cursor() as cursor, ThreadPoolExecutor(1) as pool:
            written = pool.submit(cursor.execute, "checkpoint")
            yield
            with suppress(duckdb.TransactionException):  # a user's hook has left one open
                written.result()

    def _path(self) -> Path:
        if "?" not in str(self.study.home):
            return self.study.database
        # DuckDB takes what follows a ? for a URL's query, so dbt works on a copy elsewhere.
        copy = Study(Path(self._held.enter_context(tempfile.TemporaryDirectory(prefix="aq-"))))
        if self.study.database.exists():
            shutil.copyfile(self.study.database, copy.database)
        self._working_copy = copy.database
        return copy.database

    def _contents_if_as_built(self) -> list[str] | None:
        """None if anything but dbt has written to the database since."""
        try:
            kept, header = self.study.database_fingerprint.read_bytes(), fingerprint(self.study)
        except OSError:  # no build yet, or another program has the database open
            return None
        if kept[:_HEADER_BYTES] != header or self.study.database_log.exists():
            return None
        return kept[_HEADER_BYTES:].decode().split()

    def _why_it_does_not_open(self, error: str) -> str:
        holder = re.search(r"(?:held|open) in\s+(.+?\(PID \d+\))", error, re.DOTALL)
        if holder or re.search("set lock|another process|haring violation|same database", error):
            return (
                f"{self.study.database} is open in {holder[1] if holder else 'another program'}. "
                "Close that connection and run the command again. A notebook that uses `aq.open` "
                "or reads the marts' Parquet files never blocks a build."
            )
        return f"{self.study.database} cannot be opened: {error}\nDelete it; a build makes it anew."

    def _list_lake_files(self) -> None:
        """Create `lake.files`, from which incremental models learn what has changed.

        The checksums are taken afresh, so that a build also sees a file that was edited by hand.
        """
        paths = list(self.lake.files)
        sums = engine.in_parallel(files.sha256, (self.lake.folder / path for path in paths))
        self.connection.register("listed", pa.table({"path": paths, "sha256": sums}))
        self.connection.execute("""
            create or replace table lake.files as
            select
                split_part(path, '/', 1) as dataset,
                try_cast(regexp_extract(path, '/year=([0-9]+)/', 1) as integer) as year,
                sha256(path || sha256) as sha256  -- the path names the group or the station
            from listed
        """)
        self.connection.unregister("listed")

    def _force_full_refresh(self) -> None:
        """Clear the checksums in the incremental tables' comments, so that dbt rebuilds them."""
        tables = "select schema_name, table_name from duckdb_tables() where comment like '{%}'"
        for names in self.connection.execute(tables).fetchall():
            self.connection.execute(f"comment on table {'.'.join(map(identifier, names))} is null")
