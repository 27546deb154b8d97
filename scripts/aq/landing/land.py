"""`aq land`: files into the lake, all of them or none."""

import dataclasses
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import pyarrow as pa

from aq.core import engine
from aq.core.console import counted, note, progress_bar
from aq.core.engine import Connection
from aq.core.errors import AqError
from aq.core.study import Study
from aq.lake import places, withdrawals
from aq.lake.change import Change, changing
from aq.lake.datasets import PLACE_HISTORY, PURGES, SUMMARIES, WEATHER, WITHDRAWALS
from aq.lake.lake import Lake
from aq.lake.upgrade import upgrade_unchanged_files
from aq.landing import (
    carry_over,
    earlier_landings,
    intake,
    ledger,
    new_entries,
    other_lake,
    raw_files,
    replace_guard,
    replacing,
    samples,
    summaries,
)
from aq.landing.checksums import Checksums, require_unchanged
from aq.landing.dataset_rules import DatasetRules
from aq.landing.history import History
from aq.landing.merge import Merger, Replacements
from aq.landing.outcome import Outcome
from aq.landing.plan import Job
from aq.landing.replace_guard import Confirm
from aq.landing.request_scopes import RequestScopes
from aq.landing.request_scopes import register as register_scopes
from aq.landing.spill_file import SpillFile
from aq.landing.staging import RULES
from aq.marts.outputs import remove_outputs
from aq.readers.options import Options
from aq.readers.search import Found, find_tables


def land(
    study: Study,
    paths: Sequence[Path],
    options: Options | None = None,
    *,
    exclude: Sequence[str] = (),
    replace: bool = False,
    afresh: bool = False,
    scopes: RequestScopes | None = None,
    confirm: Confirm | None = None,
) -> Outcome:
    """Land files, folders or a lake. `afresh` first clears a simulated lake, not a real one.

    `scopes` says which sites and years each fetched file holds in full, and so replaces.
    `confirm` is asked before a large loss of rows; without it, such a landing is refused.
    """
    found = find_tables(study, paths, options or Options(), exclude)
    with (
        changing(study) as change,
        engine.connect(study.scratch / "spill") as connection,
        closing(SpillFile(connection, study.scratch)) as spill,
    ):
        lake = _lake_for(found, change, connection, afresh=afresh)
        if found.lake:
            result = _land_lake(spill, change, lake, found.lake, replace=replace, confirm=confirm)
        else:
            result = land_files(
                spill, change, lake, found, replace=replace, scopes=scopes, confirm=confirm
            )
        clears_simulation = change.before and change.before.simulated and not lake.simulated
        if clears_simulation:
            remove_outputs(study)
    pa.default_memory_pool().release_unused()  # a build may follow, and has its own allocator
    if clears_simulation:
        note("The lake held simulated data, which was cleared to make room for these real files.")
    return result


def land_files(
    spill: SpillFile,
    change: Change,
    lake: Lake,
    found: Found,
    *,
    replace: bool = False,
    scopes: RequestScopes | None = None,
    confirm: Confirm | None = None,
) -> Outcome:
    """Read the files into the spill file, then merge their rows into the lake's partitions."""
    connection = spill.connection
    history = History.of(connection, lake)
    # A landing that replaces also reads files that have landed before: a user may repeat a landing
    # with --replace, and EPA may return to an earlier version of a year.
    rereads = replace or scopes is not None
    with closing(Checksums(None if rereads else spill.folder, history.held_in_full)) as checksums:
        named = intake.one_per_checksum(found, checksums.fingerprint)
    new_files = [file for file in named if rereads or not history.has_landed(file)]
    if n_skipped := len(found.tables) - len(new_files):
        note(f"Skipped {counted(n_skipped, 'file')} whose content has landed.")
    reminders = [] if rereads else earlier_landings.reminders(connection, lake, history, named)
    if not new_files and not found.problems:
        return Outcome(notes=reminders)
    new_files = intake.numbered(new_files, history.next_id)
    staging, all_rules = intake.read_files(spill, lake, new_files, found.problems)
    require_unchanged(new_files)
    entries = ledger.describe_files(staging, new_files, history, replaces=replace or bool(scopes))
    ledger.register(connection, lake, history, entries)
    merger = Merger(spill, change, lake, history.next_id)
    replacements = {
        rules.dataset.name: _replacements(merger, rules, replace) for rules in all_rules
    }
    if scopes:
        register_scopes(connection, scopes)
        replacing.remember(connection, "from scopes")
        # Daily summaries are replaced too, or they would stand in for samples that EPA withdrew.
        for rules in (samples.RULES, summaries.RULES):
            if rules in all_rules or (rules is summaries.RULES and lake.paths(SUMMARIES)):
                replacements[rules.dataset.name] = Replacements(replacing.by_request_scopes(rules))
    _merge(merger, replacements, confirm)
    if lake.paths(PURGES) or lake.paths(WITHDRAWALS):
        # Landing a raw file again takes back the requests to purge it, in other copies too.
        withdrawals.undo(connection, change, lake, "select sha256 from new_files")
    upgrade_unchanged_files(connection, change, lake)
    if spill.folder:
        raw_files.remember(spill.folder, new_files)
    return Outcome.of(connection, new_files, reminders)


def _land_lake(
    spill: SpillFile,
    change: Change,
    lake: Lake,
    other: Lake,
    *,
    replace: bool,
    confirm: Confirm | None,
) -> Outcome:
    """Land another study's lake, with its purges and replacements."""
    connection = spill.connection
    lake, n_purged = carry_over.purge(connection, change, lake, other, confirm)
    history = History.of(connection, lake)
    result = Outcome()
    if new_entries.choose(connection, lake, other, history, replace=replace):
        merger = Merger(spill, change, lake, history.next_id)
        all_rules = other_lake.stage(spill, lake, other)
        ledger.register(connection, lake, history, other_lake.copy_logs(merger, other, all_rules))
        replacements = {}
        for name, rules in RULES.items():
            replaced = _replacements(merger, rules, replace) if name in spill else Replacements()
            replaced.stored += carry_over.replaced_there(connection, lake, other, rules)
            replaced.incoming += carry_over.replaced_here(connection, lake, other, rules)
            replacements[name] = replaced
        _merge(merger, replacements, confirm)
        result = Outcome.of(connection, [], [])
    withdrawals.add(connection, change, lake, other.select(WITHDRAWALS))
    if result.files or change.has_changed(WITHDRAWALS.path()):
        upgrade_unchanged_files(connection, change, lake)
    return dataclasses.replace(result, purged=n_purged)


def _lake_for(found: Found, change: Change, connection: Connection, *, afresh: bool) -> Lake:
    """The lake to land into. Simulated and real rows never mix."""
    simulated = [table.source.label for table in found.tables if table.is_simulated]
    real = [table.source.label for table in found.tables if not table.is_simulated]
    if found.lake:
        (simulated if found.lake.simulated else real).append(str(found.lake.folder))
    before = change.before
    if simulated and real:
        raise AqError(f"{simulated[0]} is simulated and {real[0]} is not, so nothing was landed.")
    if simulated and before and not before.simulated:
        raise AqError(
            f"{simulated[0]} is simulated, and the lake in {before.folder} holds real data. "
            "Choose another study folder with `aq --home DIR`."
        )
    if before and not (before.simulated and (real or afresh)):
        return before
    return change.start_afresh(connection, simulated=bool(simulated))


def _replacements(merger: Merger, rules: DatasetRules, replace: bool) -> Replacements:
    if replace or rules.always_replaces:
        periods = replacing.by_periods(merger.spill, merger.lake, rules)
        return Replacements(stored=[periods], asks_before_loss=not rules.always_replaces)
    return Replacements(
        incoming=replacing.since_first_landed(merger.connection, merger.lake, rules)
    )


def _merge(merger: Merger, replacements: dict[str, Replacements], confirm: Confirm | None) -> None:
    """Stage the new partitions, then the ledger, and then the sites and stations."""
    connection, change, lake = merger.connection, merger.change, merger.lake
    jobs = [job for name in replacements for job in merger.plan(RULES[name], replacements[name])]
    with progress_bar(desc="Writing", total=len(jobs)) as bar:

        def merge(job: Job) -> None:
            merger.merge(job)
            bar.update()

        engine.in_parallel(merge, jobs)
    to_confirm = [RULES[name] for name in replacements if replacements[name].asks_before_loss]
    replace_guard.check(connection, to_confirm, confirm)
    ledger.write(connection, change, lake)
    if not len(connection.table("new_place_history")):
        return
    history = f"""
        from ({lake.select(PLACE_HISTORY)})
        union all by name
        select new_place_history.* replace (coalesce(landing_order, 0) as landing)
        from new_place_history left join landed_files using (ledger_id)"""
    stations = "from stations" if WEATHER.name in replacements else None
    places.update(connection, change, lake, history, stations)
