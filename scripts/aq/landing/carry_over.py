"""Another lake's purges and replacements, which are repeated here when that lake lands."""

from aq.core.console import counted
from aq.core.engine import Connection
from aq.lake import removal, withdrawals
from aq.lake.change import Change
from aq.lake.datasets import LEDGER, WITHDRAWALS
from aq.lake.lake import Lake
from aq.lake.upgrade import upgrade_unchanged_files
from aq.lake.withdrawals import Withdrawal, Withdrawn
from aq.landing import ledger, replace_guard, replacing
from aq.landing.dataset_rules import DatasetRules
from aq.landing.replace_guard import Confirm
from aq.landing.replacing import ReplacedPeriods


def new_purges(connection: Connection, lake: Lake, other: Lake) -> list[Withdrawal]:
    """The other lake's purges that this lake has not made, from its withdrawals: their requests.

    A file that was purged there and landed again, perhaps with other options, is purged here too,
    and then lands as that lake has it.
    """
    return withdrawals.read(
        connection,
        f"""
        from ({other.select(WITHDRAWALS)})
        anti join ({lake.select(WITHDRAWALS)}) using (purge_id, sha256)
        where not has_landed_again or (
            sites is null and last_day is null
            and sha256 in (select sha256 from ({ledger.last_entries(other)}) where not is_partial)
        )""",
    )


def purge(
    connection: Connection, change: Change, lake: Lake, other: Lake, confirm: Confirm | None
) -> tuple[Lake, int]:
    """Repeat the other lake's purges, and commit. Returns the new lake and the rows purged."""
    purges = new_purges(connection, lake, other)
    if not (withdrawn := Withdrawn(connection, lake, purges)):
        return lake, 0
    # A purge by age may only have been meant to free a laptop's disk.
    by_age = [each for each in purges if each.rows.end and not each.rows.sites]
    if n_old := removal.count(connection, lake, Withdrawn(connection, lake, by_age)):
        last_day = max(each.rows.end for each in by_age if each.rows.end)
        replace_guard.require(
            confirm,
            f"The lake in {other.folder} has purged its rows up to {last_day}, so landing it would "
            f"purge {counted(n_old, 'row')} here too. To keep them, land its raw files instead.",
        )
    n_rows = removal.count(connection, lake, withdrawn)
    removal.remove(connection, change, lake, withdrawn)
    upgrade_unchanged_files(connection, change, lake)
    return change.commit_so_far(), n_rows


def replaced_there(
    connection: Connection, lake: Lake, other: Lake, rules: DatasetRules
) -> list[ReplacedPeriods]:
    """Our rows that the other lake has replaced. Rows of files that it never landed stay."""
    all_periods = replacing.recorded(
        connection, lake, rules, "replaced_there", "from their_replacements"
    )
    if not all_periods:
        return []
    name, partition = rules.dataset.name, rules.dataset.partitioned_by
    # Keep our rows that the other lake still holds from a file that both have: they land only once.
    connection.execute(f"""
        create table kept_{name} as
        select {", ".join(rules.key)}
        from ({replacing.with_replacer(all_periods, f"from their_{name} where not is_new")})
        where replaced_by is not null
    """)
    same_key = " and ".join(f"kept.{c} is not distinct from stored.{c}" for c in rules.key)
    is_gone = f"""
        stored.sha256 in (select sha256 from ({other.select(LEDGER)}))
        and not exists (from kept_{name} as kept where {same_key})"""
    partitions = f"""
        select distinct {f"{partition}, year" if partition else "'', 0"}
        from ({replacing.with_replacer(all_periods, rules.rows_in(lake))})
        where replaced_by is not null"""
    first, *others = (
        periods.only_where(is_gone)._replace(partitions=None) for periods in all_periods
    )
    return [first._replace(partitions=partitions), *others]


def replaced_here(
    connection: Connection, lake: Lake, other: Lake, rules: DatasetRules
) -> list[ReplacedPeriods]:
    """The other lake's rows that we have replaced, in replacements that it does not know of."""
    unknown = f"""
        select replacements.*
        from ({replacing.in_force(lake)}) as replacements
        inner join landed_files using (ledger_id)
        left join ({ledger.last_entries(other)}) as theirs using (sha256)
        where occurrence > coalesce(theirs.n_replacements, 0)"""
    all_periods = replacing.recorded(connection, lake, rules, "replaced_here", unknown)
    return [
        periods.only_where("covered.landing_order > stored.previous_order")
        for periods in all_periods
    ]
