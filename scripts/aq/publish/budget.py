"""The storage that a publish needs at its peak, when old, staged and new rows all exist."""

import math
import os
from collections import Counter

from aq.core.engine import Connection, identifier
from aq.core.errors import AqError
from aq.lake.row_filter import year_of
from aq.publish.database import HOW_TO_PUBLISH_LESS, Database, run
from aq.publish.plan import Change, Plan

VARIABLE = "AQ_POSTGRES_BUDGET_GB"
DEFAULT_GB = 0.5

# Postgres's page layout, in bytes.
_WIDTHS = {"boolean": 1, "smallint": 2, "integer": 4, "date": 4, "real": 4}  # else 8
_ROW_OVERHEAD = 44  # pointer, header, null map and padding
_INDEX_ENTRY = 50
_SHARED_INDEX_ENTRY = 12  # where many rows have one value, it is stored once
_SLICE_BYTES = 2 * 120  # a slice's row in aq_staging.slices and in aq_state.slices
_TABLE_BYTES = 100_000  # a table's catalog rows and first pages


def from_environment() -> float:
    text = os.environ.get(VARIABLE, "").strip()
    try:
        gigabytes = float(text or DEFAULT_GB)
    except ValueError:
        gigabytes = math.nan
    if not gigabytes > 0:
        raise AqError(f"{VARIABLE} is {text!r}. Give a number of gigabytes, such as {DEFAULT_GB}.")
    return gigabytes


def check(database: Database, connection: Connection, plan: Plan, budget_gb: float) -> None:
    """A publish that only removes rows always passes, so a full database can be made smaller."""
    if not plan.rows:
        return
    peak = estimate_peak(database, connection, plan)
    if peak > budget_gb * 1e9:
        raise AqError(
            f"The database holds {_megabytes(database_size(database))} and would reach about "
            f"{_megabytes(peak)} during this publish, over the budget of "
            f"{_megabytes(budget_gb * 1e9)}. Nothing was sent. In Postgres the marts take about:\n"
            f"{_sizes(connection, plan.tables)}\n"
            f"{HOW_TO_PUBLISH_LESS}, or raise {VARIABLE} if your plan allows more."
        )


def database_size(database: Database) -> int:
    return int(run(database, "select pg_database_size(current_database())")[0][0])


def estimate_peak(database: Database, connection: Connection, plan: Plan) -> float:
    growth = (_growth(database, connection, change) for change in plan.tables if change.rows)
    return database_size(database) + sum(growth)


def _growth(database: Database, connection: Connection, change: Change) -> float:
    row, entry = _bytes_per_row(connection, change)
    room = 0.0  # space that earlier publishes freed, which Postgres reuses
    if change.before:
        table = change.before.sql_name
        [(size, rows)] = run(database, f"select pg_table_size(%s), count(*) from {table}", table)
        room = max(0, size - rows * row)
    staged = change.rows * row
    bookkeeping = _TABLE_BYTES + _SLICE_BYTES * len(change.slices)
    return staged + max(0, staged - room) + change.rows * entry + bookkeeping


def _bytes_per_row(connection: Connection, change: Change) -> tuple[float, float]:
    """The bytes that a row takes in the table, and in the table's index."""
    relation = change.mart.relation
    widths = []
    for name, column in relation.columns.items():
        value, sql_type = identifier(name), column["type"]
        width = f"strlen({value}) + 1" if sql_type == "text" else _WIDTHS.get(sql_type, 8)
        widths.append(f"if({value} is null, 0, {width})")
    query = f"select coalesce(avg({' + '.join(widths)}), 0) from ({change.mart.query})"
    [(row,)] = connection.execute(query).fetchall()
    entry = _INDEX_ENTRY if relation.indexed == relation.key else _SHARED_INDEX_ENTRY
    return row + _ROW_OVERHEAD, entry


def _sizes(connection: Connection, tables: list[Change]) -> str:
    """The size by mart, pollutant group and year, which are what the options choose among."""
    sizes: dict[str, Counter[str]] = {"mart": Counter(), "group": Counter(), "year": Counter()}
    for change in tables:
        relation, row = change.mart.relation, sum(_bytes_per_row(connection, change))
        group = "pollutant_group" if "pollutant_group" in relation.columns else "null"
        for *labels, rows in connection.execute(
            f"select {group}, {year_of(relation.filterable) or 'null'}, count(*) "
            f"from ({change.mart.query}) group by 1, 2"
        ).fetchall():
            for counter, label in zip(sizes.values(), (relation.name, *labels), strict=True):
                if label:
                    counter[str(label)] += round(rows * row)
    return "\n".join(f"  by {what}: {_listed(size)}" for what, size in sizes.items() if size)


def _listed(sizes: Counter[str]) -> str:
    return ", ".join(f"{name} {_megabytes(size)}" for name, size in sorted(sizes.items()))


def _megabytes(size: float) -> str:
    return f"{size / 1e6:,.1f} MB"
