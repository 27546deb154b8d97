"""Merge incoming rows with the partitions of the lake that they touch."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from aq.core.arrays import run_starts
from aq.core.engine import Connection, ahead
from aq.lake import integrity
from aq.lake.change import Change
from aq.lake.datasets import (
    CONFLICTS,
    COUNT,
    FORMAT_VERSION,
    POLLUTANTS,
    REPLACEMENTS,
    VOIDS,
    Dataset,
)
from aq.lake.lake import Lake
from aq.lake.writer import with_dictionary_text
from aq.landing import plan, replace_guard, replacing, stored_samples
from aq.landing.dataset_rules import DatasetRules
from aq.landing.deduplicate import deduplicate
from aq.landing.plan import Job, Step
from aq.landing.replacing import ReplacedPeriods
from aq.landing.spill_file import SpillFile


@dataclass
class Replacements:
    """The periods in which a dataset's stored rows are dropped, and its incoming rows kept out."""

    stored: list[ReplacedPeriods] = field(default_factory=list)
    incoming: list[ReplacedPeriods] = field(default_factory=list)
    asks_before_loss: bool = False


@dataclass
class Merger:
    spill: SpillFile
    change: Change
    lake: Lake
    first_new_id: int  # ledger entries from this one on are this landing's

    def __post_init__(self) -> None:
        self.connection = self.spill.connection
        self._replacements: dict[str, Replacements] = {}
        self.connection.execute(f"""
            create table row_counts (ledger_id integer, landed bigint, displaced bigint);
            create table new_overlaps (ledger_id integer, winning_ledger_id integer);
            create table new_conflicts as {self.lake.select(CONFLICTS, [])};
            create table new_replacements as {self.lake.select(REPLACEMENTS, [])}
        """)

    def plan(self, rules: DatasetRules, replacements: Replacements) -> list[Job]:
        self._replacements[rules.dataset.name] = replacements
        if replacements.asks_before_loss:
            replace_guard.create_log(self.connection, rules)
        partitions = [periods.partitions for periods in replacements.stored if periods.partitions]
        partitions += rules.also_amended(self.spill, self.lake)
        return plan.jobs(self.connection, self.lake, rules, partitions)

    def merge(self, job: Job) -> None:
        """Stage the new files of some partitions. Several threads may do so at once."""
        stored = plan.stored_paths(self.lake, job.rules, job.partitions)
        integrity.check(self.lake, stored)
        steps = ahead(lambda step: self._merged(job, step, stored), job.steps, n_items=1)
        with ExitStack() as open_files, closing(steps):
            appenders = {}
            for merged in steps:
                for dataset, path, rows in _by_file(job.rules, merged):
                    if path not in appenders:
                        appenders[path] = open_files.enter_context(
                            self.change.writing(dataset, path)
                        )
                    appenders[path](rows)
                    if len(job.steps) == 1:  # close each file at once: there may be thousands
                        open_files.close()
        for path in set(stored) - appenders.keys():
            self.change.drop(path)

    def _merged(self, job: Job, step: Step, stored_paths: list[str]) -> pa.Table:
        """The incoming rows and the lake's, with one winner for each key."""
        rules, name = job.rules, job.rules.dataset.name
        with self.spill.cursor(name, step.buffers) as cursor:
            stored = self._stored(cursor, job, step, stored_paths) if stored_paths else []
            incoming = [self._incoming(cursor, rules, step)] if step.buffers else []
            tables = [*stored, *incoming] or [_schema(rules).empty_table()]
            both = pa.concat_tables(tables, promote_options="default")
            both = rules.amend(cursor, both, self.spill, self.lake)
            merged = deduplicate(cursor, rules, both, self.first_new_id)
            self._count_landed(cursor, rules, merged)
            if self._replacements[name].asks_before_loss and stored_paths:
                replace_guard.log_dropped(cursor, rules, both[sum(map(len, stored)) :])
        return merged

    def _stored(self, cursor: Connection, job: Job, step: Step, paths: list[str]) -> list[pa.Table]:
        dataset, periods = job.rules.dataset, self._replacements[job.rules.dataset.name].stored
        is_plain = not periods and self.lake.format_version == FORMAT_VERSION
        if is_plain and dataset is POLLUTANTS and step.sites:
            [partition] = job.partitions
            return [stored_samples.read(self.lake, path, partition, step.sites) for path in paths]
        rows = f"from ({self.lake.select(dataset, paths)}) where {step.holds(job.rules.key[0])}"
        return [_table(cursor, job.rules, replacing.still_stored(cursor, dataset, periods, rows))]

    def _incoming(self, cursor: Connection, rules: DatasetRules, step: Step) -> pa.Table:
        name = rules.dataset.name
        rows = f"from incoming_{name} where problem is null"
        if not rules.dataset.partitioned_by:  # a list has one buffer for all its sites
            rows += f" and {step.holds(rules.key[0])}"
        periods = self._replacements[name].incoming
        rows = replacing.not_replaced(cursor, periods, rows, "incoming_rows")
        rows = f"select columns(lambda name: name <> 'sources'), null as sources from ({rows})"
        if not self.spill.has_column(name, "action"):
            return _table(cursor, rules, rows)
        rows = f"select *, if(action is null, null, line) as transaction_line from ({rows})"
        return _table(cursor, rules, rows, ("action", pa.int8()), ("transaction_line", COUNT))

    def _count_landed(self, cursor: Connection, rules: DatasetRules, rows: pa.Table) -> None:
        cursor.register("merged", rows.select(["ledger_id"]))
        cursor.execute(f"""
            insert into row_counts select ledger_id, count(*), 0 from merged
            where ledger_id >= {self.first_new_id} group by ledger_id
        """)


def _schema(rules: DatasetRules) -> pa.Schema:
    part = [(rules.dataset.partitioned_by, pa.string())] if rules.dataset.partitioned_by else []
    return with_dictionary_text(pa.schema([*rules.dataset.schema, *part, ("year", pa.int32())]))


def _table(
    cursor: Connection, rules: DatasetRules, query: str, *more: tuple[str, pa.DataType]
) -> pa.Table:
    schema = pa.schema([*_schema(rules), *more])
    query = query if rules.dataset.partitioned_by else f"select *, 0 as year from ({query})"
    return cursor.sql(query).select(*schema.names).to_arrow_table().cast(schema)


def _by_file(rules: DatasetRules, rows: pa.Table) -> Iterator[tuple[Dataset, str, pa.Table]]:
    """Rows that are in the order of their partitions, split by the file that they go to."""
    if not len(rows):
        return
    if not (partitioned_by := rules.dataset.partitioned_by):
        yield rules.dataset, rules.dataset.path(), rows
        return
    parts, years = rows[partitioned_by].combine_chunks(), rows["year"].to_numpy()
    for start, end in pairwise([*run_starts(parts.indices.to_numpy(), years).tolist(), len(rows)]):
        partition, its_rows = (parts[start].as_py(), years[start]), rows[start:end]
        if rules.dataset is POLLUTANTS and its_rows["sample_measurement"].null_count:
            is_void = its_rows["sample_measurement"].is_null()
            yield VOIDS, VOIDS.path(*partition), its_rows.filter(is_void)
            its_rows = its_rows.filter(pc.invert(is_void))
        yield rules.dataset, rules.dataset.path(*partition), its_rows
