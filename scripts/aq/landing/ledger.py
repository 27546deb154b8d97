"""The ledger, with one entry for each landed file, and the logs of rows that did not land."""

import uuid

import pyarrow as pa

from aq.core.engine import Connection
from aq.lake.change import Change, now
from aq.lake.datasets import (
    CONFLICTS,
    FORMAT_VERSION,
    LEDGER,
    OVERLAPS,
    PURGES,
    REJECTS,
    REPLACEMENTS,
)
from aq.lake.lake import Lake
from aq.landing.history import History
from aq.landing.staging import NewFile, Staging


def last_entries(lake: Lake) -> str:
    """A query for each checksum's last ledger entry, with how much of that file the lake holds."""
    return f"""
        select
            ledger.*,
            purged.ledger_id is not null as is_partial,
            coalesce(purged.is_whole, false) as is_purged,
            coalesce(purged.is_slice, false) as is_slice,
            coalesce(max(occurrence) over (partition by sha256), 0) as n_replacements
        from ({lake.select(LEDGER)}) as ledger
        left join (
            select
                ledger_id,
                bool_or(cause = 'file') as is_whole,
                bool_or(purged_at is null) as is_slice
            from ({lake.select(PURGES)}) group by ledger_id
        ) as purged using (ledger_id)
        left join (
            select distinct ledger_id, occurrence from ({lake.select(REPLACEMENTS)})
        ) using (ledger_id)
        qualify row_number() over (partition by sha256 order by ledger_id desc) = 1"""


def describe_files(
    staging: Staging, new_files: list[NewFile], history: History, *, replaces: bool
) -> pa.Table:
    return pa.Table.from_pylist(
        [
            {
                "ledger_id": file.ledger_id,
                "file_name": file.table.source.name.encode(errors="replace").decode(),
                "sha256": file.sha256,
                "format": file.table.format.name,
                "dataset": file.table.format.dataset.name,
                "rows_read": staging.rows_read[file.ledger_id],
                "has_non_regulatory": file.has_non_regulatory,
                "has_inferred_durations": file.has_inferred_durations,
                "format_version": FORMAT_VERSION,
                "landing": history.next_landing,
                "replaces": replaces,
            }
            for file in new_files
        ]
    )


def register(connection: Connection, lake: Lake, history: History, new_files: pa.Table) -> None:
    """Create `new_files`, this landing's files, and `landed_files`, those of every landing."""
    order = history.order | {
        file["ledger_id"]: file["landing"]
        if file["replaces"]
        else history.earlier_order.get(file["sha256"], file["landing"])
        for file in new_files.to_pylist()
    }
    connection.from_arrow(new_files).create("new_files")
    connection.register(
        "landing_orders", pa.table({"ledger_id": [*order], "landing_order": [*order.values()]})
    )
    columns = "ledger_id, sha256, format, has_inferred_durations, format_version"
    connection.execute(f"""
        create table landed_files as
        select
            *,
            lag(landing_order) over (partition by sha256 order by ledger_id) as previous_order
        from (
            select {columns} from new_files
            union all select {columns} from ({lake.select(LEDGER)})
        )
        inner join landing_orders using (ledger_id)
    """)


def write(connection: Connection, change: Change, lake: Lake) -> None:
    """Create `entries`, this landing's part of the ledger, and add it and its logs to the lake."""
    connection.execute(f"""
        create table entries as
        select
            new_files.*,
            '{uuid.uuid4()}' as landing_id,
            timestamp '{now()}' as landed_at,
            coalesce(landed, 0)::bigint as rows_landed,
            coalesce(lost, 0) as rows_conflict,
            coalesce(rejected, 0) as rows_rejected,
            rows_read - rows_landed - rows_conflict - rows_rejected as rows_duplicate,
            coalesce(displaced, 0)::bigint as rows_displaced
        from new_files
        left join (
            select ledger_id, sum(landed) as landed, sum(displaced) as displaced
            from row_counts group by ledger_id
        ) using (ledger_id)
        left join (
            select ledger_id, count(*) as lost from new_conflicts group by all
        ) using (ledger_id)
        left join (
            select ledger_id, count(*) as rejected from staged_rejects group by all
        ) using (ledger_id);

        create view new_rejects as
        select ledger_id, file_name, line, reason, value
        from staged_rejects inner join new_files using (ledger_id)
    """)
    if len(connection.table("new_replacements")):
        connection.execute(f"""
            update new_replacements set occurrence = 1 + coalesce((
                select n_replacements
                from ({last_entries(lake)}) inner join new_files using (sha256)
                where new_files.ledger_id = new_replacements.ledger_id
            ), 0)
            where occurrence is null
        """)
    for dataset, rows in (
        (LEDGER, "entries"),
        (REJECTS, "new_rejects"),
        (CONFLICTS, "new_conflicts"),
        (OVERLAPS, "(select distinct * from new_overlaps)"),
        (REPLACEMENTS, "new_replacements"),
    ):
        change.append(connection, lake, dataset, f"from {rows}")
