"""`aq publish`, step by step."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import psycopg2

from aq.core import engine
from aq.core.console import counted, note
from aq.core.study import Study
from aq.lake.integrity import open_verified
from aq.lake.lake import open_lake
from aq.lake.lock import exclusive
from aq.marts.record import BuildRecord
from aq.publish import budget, guards, marts, reader, staging, state, target
from aq.publish.address import Address
from aq.publish.choice import Choice
from aq.publish.database import Database, connect, run, sole_publisher
from aq.publish.plan import Plan, compare
from aq.publish.state import Publication


@dataclass(frozen=True)
class Options:
    choice: Choice | None = None  # None keeps the last publish's
    reader: str | None = None
    allow_simulated: bool = False
    replace: bool = False
    replace_if_complete: bool = False


def publish(study: Study, address: Address, options: Options) -> str:
    """Bring the database up to date with the marts, and say what that took."""
    budget_gb = budget.from_environment()
    open_lake(study.lake)  # fails if there is no lake, before the lock creates a folder
    with exclusive(study), _workspace(study) as (folder, connection):
        lake = open_verified(study.lake)  # a damaged file may have passed the build's tests
        built = guards.current_build(study, lake)
        if not options.allow_simulated:
            guards.check_real(lake)
        with sole_publisher(address), connect(address) as database:
            staging.clear(database)
            earlier = state.latest(database)
            is_other_lake = earlier is not None and earlier.lake_id != lake.lake_id
            takes_over = is_other_lake and options.replace_if_complete and not options.replace
            if earlier and not (options.replace or takes_over):
                guards.check_same_lake(connection, lake, earlier)
            choice = options.choice or _remembered_choice(earlier)
            chosen = marts.chosen(study, connection, built, choice)

            ours = state.our_relations(database)
            if takes_over:
                guards.check_no_rows_are_lost(database, chosen, ours)
            plan = compare(database, chosen, ours)
            guards.check_names_free(database, plan, ours, is_first=not earlier)
            guards.check_no_dependents_break(database, plan)
            guards.check_no_values_are_lost(database, plan)
            budget.check(database, connection, plan, budget_gb)

            publication = Publication(
                publish_id=earlier.publish_id + 1 if earlier else 1,
                lake_id=lake.lake_id,
                lake_revision=lake.revision,
                history=guards.history(connection, lake),
                choice=choice,
                readers=_readers(database, address, earlier, options.reader),
                digest=marts.digest(chosen),
                files_digest=marts.files_digest(built),
            )
            is_same = earlier == replace(publication, publish_id=publication.publish_id - 1)
            if is_same and not (plan.changes or plan.removed or options.reader):
                return f"Postgres at {address} is up to date: 0 rows sent."

            rows = sum(mart.rows for mart in chosen)
            note(f"Sending {counted(plan.rows, 'row')} to {address}.")
            try:
                state_and_log = _state_and_log(publication, built, rows, plan.rows)
                token = staging.send(database, connection, plan, state_and_log, folder)
                target.test_and_apply(study, address, token)
            finally:
                _tidy(database, plan)
            return _summary(address, chosen, plan)


@contextmanager
def _workspace(study: Study) -> Iterator[tuple[Path, engine.Connection]]:
    folder = study.scratch / "publish"
    folder.mkdir(exist_ok=True)
    try:
        with engine.connect(folder / "spill") as connection:
            yield folder, connection
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _remembered_choice(earlier: Publication | None) -> Choice:
    choice = earlier.choice if earlier else Choice()
    if choice != Choice():
        note(f"Keeping the last publish's {choice}. `aq publish --everything` ends that.")
    return choice


def _readers(
    database: Database, address: Address, earlier: Publication | None, new: str | None
) -> list[str]:
    names = list(earlier.readers) if earlier else []
    if new is not None:
        reader.set_up(database, address, new)
        names.append(new)
    return reader.existing(database, names)


def _state_and_log(
    publication: Publication, built: BuildRecord, rows: int, sent: int
) -> dict[str, Any]:
    """What dbt keeps in `aq_state`, and what it writes in `aq.publish_log`."""
    log = {
        "aq_version": built.aq_version,
        "built_at": built.built_at,
        "simulated": built.simulated,
        "chosen": str(publication.choice) or None,
        "rows_published": rows,
        "rows_sent": sent,
    }
    return {"publication": asdict(publication), "log": log}


def _tidy(database: Database, plan: Plan) -> None:
    """Drop the staged tables, and vacuum. If that fails, the next publish does it."""
    with suppress(psycopg2.Error):
        staging.clear(database)
        tables = [change.mart.relation.sql_name for change in plan.tables]
        tables += ["aq_state.slices", "aq_state.marts", "aq_state.publication"]
        if present := [table for table in tables if state.exists(database, table)]:
            run(database, f"vacuum (analyze, skip_locked) {', '.join(present)}")


def _summary(address: Address, chosen: list[marts.Mart], plan: Plan) -> str:
    rows = counted(sum(mart.rows for mart in chosen), "row")
    lines = [
        f"Published {counted(len(chosen), 'mart')} to {address}: {plan.rows:,} of {rows} sent."
    ]
    names = {mart.relation.name for mart in chosen}
    if gone := [relation.name for relation in plan.removed if relation.name not in names]:
        lines.append(f"Removed from Postgres: {', '.join(gone)}.")
    return "\n".join(lines)
