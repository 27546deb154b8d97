"""The record of a study's last build: its mart files, the lake they came from, and its checks."""

import json
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from aq.core.engine import Connection, file_list, identifier
from aq.core.errors import AqError
from aq.core.project import VERSION
from aq.core.study import Study
from aq.lake import files
from aq.lake.lake import Lake

MARTS_LAG = "The marts are older than the lake, or untested. `aq build` brings them up to date."

_Entry = TypeVar("_Entry", "Mart", "Check", "Definition")


@dataclass(frozen=True)
class Mart:
    name: str
    parquet: str  # relative to the study folder, like `csv`
    csv: str | None
    rows: int
    sha256: str  # of the Parquet file
    csv_modified_ns: int = 0  # tells the CSV file as written from one that was saved since

    @property
    def paths(self) -> list[str]:
        return [self.parquet, self.csv] if self.csv else [self.parquet]

    def query(self, study: Study) -> str:
        file = file_list([study.home / self.parquet])
        return f"select * from read_parquet({file}, hive_partitioning = false)"


@dataclass(frozen=True)
class Check:
    name: str
    status: str  # pass, warn, fail, error or skipped
    count: int  # of failing rows
    finding: str  # in plain words; empty for a check that passed
    description: str
    reason: str = ""  # why a finding may be harmless, and what to do about it
    names: str = ""  # the first few failing rows in words, such as a station and its last date


@dataclass(frozen=True)
class Definition:
    """What dbt knew of a mart when it wrote the mart's files."""

    name: str
    description: str
    columns: list[str]
    column_descriptions: list[str]
    key: list[str]  # the columns of its `unique_key` test
    nullable: list[str]  # those of the key that may be null
    conditions: list[str]  # of its `every_row` tests
    compiled_sql: str = ""
    is_own: bool = False  # whether the model lies in the study folder
    meta_json: str = "{}"

    @property
    def meta(self) -> dict[str, Any]:
        return dict(json.loads(self.meta_json))


@dataclass(frozen=True)
class BuildRecord:
    built_at: datetime  # UTC
    aq_version: str
    lake_id: str
    lake_revision: str
    simulated: bool
    # False if the checks did not all run, or the build stopped while it put its files in place.
    passed: bool
    marts: list[Mart]
    checks: list[Check]
    definitions: list[Definition] = field(default_factory=list)

    def is_current(self, lake: Lake) -> bool:
        """Whether this version of aq built and tested the marts from the lake as it now is."""
        return not self.why_not_current(lake)

    def why_not_current(self, lake: Lake) -> str | None:
        if not self.passed:
            return "The marts come from a partial or untested run"
        if self.lake_revision != lake.revision:
            return "The marts are out of date: the lake has changed since they were built"
        if self.aq_version != VERSION:
            return f"The marts are out of date: aq {self.aq_version} built them"
        return None

    def changed_files(self, study: Study) -> list[Path]:
        sums = {study.home / mart.parquet: mart.sha256 for mart in self.marts}
        return [path for path, sha256 in sums.items() if not files.has_checksum(path, sha256)]

    def create_views(self, study: Study, connection: Connection) -> list[str]:
        """Show each mart whose Parquet file is there as a view, and return their names."""
        marts = [mart for mart in self.marts if (study.home / mart.parquet).exists()]
        for mart in marts:
            view = identifier(mart.name)
            connection.execute(f"create or replace view {view} as {mart.query(study)}")
        return [mart.name for mart in marts]


def location(study: Study) -> Path:
    return study.lake / "build" / "build.parquet"


def read(study: Study) -> BuildRecord | None:
    """The record of the build that wrote the mart files, or None before the first."""
    path = location(study)
    if not path.exists():
        return None
    try:
        with pq.ParquetFile(path) as file:
            (row,) = file.read().to_pylist()
        record = BuildRecord(
            marts=_entries(Mart, row.pop("marts")),
            checks=_entries(Check, row.pop("checks")),
            definitions=_entries(Definition, row.pop("definitions")),
            **row,
        )
    except (ValueError, KeyError, TypeError) as error:
        raise AqError(f"{path} is damaged. Delete it and run `aq build`.") from error
    paths = [Path(name) for mart in record.marts for name in mart.paths]
    if any(name.anchor or ".." in name.parts for name in paths):
        raise AqError(f"{path} names a file outside the study. Delete it and run `aq build`.")
    return record


def write(study: Study, record: BuildRecord) -> None:
    draft = study.scratch / "build.tmp"
    pq.write_table(pa.Table.from_pylist([asdict(record)]), draft)
    files.flush(draft)
    files.replace(draft, location(study))


def _entries(entry: type[_Entry], rows: list[dict[str, Any]]) -> list[_Entry]:
    """Another version of aq may have recorded other fields."""
    names = {each.name for each in fields(entry)}
    return [entry(**{name: row[name] for name in names & row.keys()}) for row in rows]
