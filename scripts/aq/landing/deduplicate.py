"""Of several rows with one key, which stays. docs/landing.md gives the rules in words."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from aq.core.arrays import combined_codes, dictionary_encoded, taken
from aq.core.engine import Connection
from aq.lake import merged_rows
from aq.lake.datasets import CONFLICTS, POLLUTANTS, TIME, Dataset
from aq.lake.lake import column_types
from aq.landing.dataset_rules import DatasetRules
from aq.readers.format import DELETE, INSERT, UPDATE
from aq.readers.rows import Mask

Integers = NDArray[np.int64]

_NO_FIELDS = ("ledger_id", "year", "sources")


def deduplicate(
    cursor: Connection, rules: DatasetRules, rows: pa.Table, first_new_id: int
) -> pa.Table:
    """One row for each key, in the order of the lake. The losers are logged."""
    partition = [rules.dataset.partitioned_by, "year"] if rules.dataset.partitioned_by else []
    keys = _as_numbers(rows.select(list(dict.fromkeys([*partition, *rules.key]))))
    order = np.argsort(keys, kind="stable")
    if _runs(keys[order])[0].all():
        return taken(rows, order)
    rows = rows.combine_chunks()
    order = _without_repeats(rows, keys, order)
    is_first, is_shared = _runs(keys[order])
    if is_shared.any():
        positions = np.maximum.accumulate(np.arange(len(order)) * is_first)
        duplicates = rows.take(order[is_shared])
        duplicates = duplicates.append_column("position", [positions[is_shared]])
        kept = _winners(cursor, rules, duplicates, first_new_id)
        order[kept["position"].to_numpy()] = len(rows) + np.arange(len(kept))
        rows = rows.select([name for name in rows.column_names if name in kept.column_names])
        rows = pa.concat_tables([rows, kept.select(rows.column_names).cast(rows.schema)])
    return taken(rows, order[is_first])


def _runs(sorted_keys: Integers) -> tuple[Mask, Mask]:
    """Which rows are the first of their key, and which share theirs."""
    is_first = np.append(True, sorted_keys[1:] != sorted_keys[:-1])
    return is_first, ~(is_first & np.append(is_first[1:], True))


def _without_repeats(rows: pa.Table, keys: Integers, order: Integers) -> Integers:
    """Drop a file's exact copies of its own rows, so that few duplicates need the slower SQL."""
    shared = np.flatnonzero(_runs(keys[order])[1])
    rows = rows.select([name for name in rows.column_names if name != "sources"])
    _, originals = np.unique(_as_numbers(rows.take(order[shared])), return_index=True)
    return np.delete(order, np.delete(shared, originals))


def _as_numbers(keys: pa.Table) -> Integers:
    return combined_codes((_codes(column.combine_chunks()) for column in keys.columns), len(keys))


def _codes(column: pa.Array) -> tuple[Integers, int]:
    """Numbers from 0 that sort as the column does, with null last, and how many are possible."""
    if column.type == TIME and len(column) and not column.null_count:
        # Most times differ, which would make their ranks slow to find.
        seconds = column.cast(pa.timestamp("s")).to_numpy().view(np.int64)
        return seconds - seconds.min(), int(np.ptp(seconds)) + 1
    encoded = dictionary_encoded(column)
    ranks = pc.rank(encoded.dictionary).to_numpy().astype(np.int64) - 1
    ranks = np.append(ranks, len(ranks))
    n_codes = len(ranks) - (not column.null_count)
    return ranks.take(encoded.indices.fill_null(len(ranks) - 1).to_numpy()), n_codes


def _winners(
    cursor: Connection, rules: DatasetRules, duplicates: pa.Table, first_new_id: int
) -> pa.Table:
    """One row for each key. The rows of a key share a `position`, which their winner keeps."""
    cursor.register("duplicates", duplicates)
    columns = column_types(rules.dataset)
    fields = [name for name in columns if name not in (*rules.key, *_NO_FIELDS)]
    described = [name for name in columns if name in CONFLICTS.schema.names]
    if "date_local" in columns and "datetime" not in columns:
        described.append("date_local as datetime")
    compared = _compared(rules, fields, has_transactions="action" in duplicates.column_names)
    values = (merged_rows.best_value(rules.dataset, n, "precedence", "fills_gaps") for n in fields)
    cursor.execute(f"""
        create temp table compared as {compared};

        create temp table kept as
        select
            position,
            {"".join(f"any_value({name}) as {name}, " for name in (*rules.key, "year"))}
            {"".join(f"{value} as {name}, " for value, name in zip(values, fields, strict=True))}
            min(ledger_id) filter (says_the_same) as ledger_id,  -- the first file with the value
            list(compared.ledger_id) as ledger_ids,
            count(*) filter (compared.ledger_id < {first_new_id}) as n_stored
        from compared
        group by position;

        insert into new_conflicts by name
        select distinct
            '{rules.dataset.name}' as dataset,
            {", ".join(described)},
            unnest(difference),
            winning_ledger_id
        from compared
        where difference is not null and not is_superseded;

        insert into new_overlaps
        select distinct source_id, ledger_id
        from (select unnest(ledger_ids) as source_id, ledger_id from kept)
        where source_id <> ledger_id;

        insert into row_counts by name
        select
            greatest(ledger_id, {first_new_id}) as ledger_id,
            sum(n_stored - (ledger_id < {first_new_id})::integer) as displaced
        from kept
        group by all
    """)
    kept = "select * exclude (ledger_ids, n_stored) from kept"
    if rules.dataset.merged_fields:
        kept += f" inner join ({_sources(rules.dataset)}) using (position)"
    return cursor.sql(kept).to_arrow_table()


def _sources(dataset: Dataset) -> str:
    """Each key's sources, without those that better ones of the same format cover in full.

    Such a source would go with them in a --replace, and a weekly download would add one each time.
    """
    return f"""
        with all_sources as (
            select
                position, precedence, unnest(own) as source, generate_subscripts(own, 1) as place
            from (select position, precedence, {merged_rows.sources(dataset)} as own from compared)
        ),
        described as (
            select
                all_sources.*,
                format,
                source.ledger_id = kept.ledger_id as names_the_row,
                list_sum(list_transform(
                    source.fields, lambda value, n: if(value is null, 0, 1 << n)
                ))::integer as given
            from all_sources
            inner join kept using (position)
            inner join landed_files on source.ledger_id = landed_files.ledger_id
        ),
        needed as (
            from described
            qualify names_the_row or given & ~coalesce(bit_or(given) over (
                partition by position, format order by precedence, place
                rows between unbounded preceding and 1 preceding
            ), 0) <> 0
        )
        select position, if(count(*) > 1, list(source order by precedence, place), null) as sources
        from needed group by position"""


def _has_any(names: tuple[str, ...], row: str) -> str:
    return f"coalesce({', '.join(row + name for name in names)}) is not null"


def _compared(rules: DatasetRules, fields: list[str], has_transactions: bool) -> str:
    """Each duplicate, with its precedence within its key and whether it equals the winner."""
    is_outdated = "false"
    if "changed_on" in fields:  # a row with no change date is never outdated
        latest = "max(changed_on) over (partition by position, rank)"
        is_outdated = f"coalesce(changed_on < {latest}, false)"
    # A file's AQS transactions apply in their order, so only its last one counts. Between files of
    # one landing, a delete beats an update, and an update an insert. An insert after a delete
    # counts as an update.
    transactions = f"false as is_superseded, false as follows_delete, {INSERT} as effect"
    if has_transactions:
        its_file = "over (partition by position, ledger_id)"
        transactions = f"""
            coalesce(transaction_line < max(transaction_line) {its_file}, false) as is_superseded,
            coalesce(bool_or(action = {DELETE}) {its_file}, false) as follows_delete,
            if(follows_delete and action = {INSERT}, {UPDATE}, coalesce(action, {INSERT}))
                as effect"""
    # The higher value comes first, so that a doubt never favours attainment. The other fields
    # only make the order of the files irrelevant.
    ties = "".join(f"{name} desc nulls last, " for name in dict.fromkeys((*rules.values, *fields)))
    of_winner = ", ".join(("rank", "ledger_id", "follows_delete", *rules.values))
    confirms = "(agrees and not is_outdated and not winner.follows_delete)"
    has_all = "".join(f" and ({n} is not null or winner.{n} is null)" for n in rules.values)
    return f"""
        with ranked as (
            select duplicates.*, {rules.rank} as rank, landing_order
            from duplicates left join landed_files using (ledger_id)
        ),
        dated as (select *, {is_outdated} as is_outdated, {transactions} from ranked),
        ordered as (
            select
                *,
                row_number() over best_first as precedence,
                first_value(struct_pack({of_winner}))
                    over best_first as winner
            from dated
            window best_first as (
                partition by position
                order by
                    is_superseded, rank, is_outdated, landing_order desc, effect desc,
                    {ties} ledger_id
            )
        )
        select
            * exclude (winner),
            winner.ledger_id as winning_ledger_id,
            {_first_difference(rules)} as difference,
            difference is null and rank = winner.rank as agrees,
            agrees {has_all} as says_the_same,
            precedence = 1 or {"true" if rules.dataset.merged_fields else confirms} as fills_gaps
        from ordered
    """


def _first_difference(rules: DatasetRules) -> str:
    def differs(name: str) -> str:
        """A null is no conflict, unless it is a voided sample or a calm or variable wind."""
        if name in rules.dataset.merged_as_one:
            both = (_has_any(rules.dataset.merged_as_one, row) for row in ("", "winner."))
            return f"{' and '.join(both)} and {name} is distinct from winner.{name}"
        return f"{name} {'is distinct from' if rules.dataset is POLLUTANTS else '<>'} winner.{name}"

    cases = "".join(
        f"""when {differs(name)} then struct_pack(
            measure := '{name}',
            value := try_cast({name} as double),
            winning_value := try_cast(winner.{name} as double)
        ) """
        for name in rules.values
    )
    nothing = "null::struct(measure text, value double, winning_value double)"
    return f"case {cases} else {nothing} end" if cases else nothing
