"""What stops a publish before anything is sent."""

from aq.core.engine import Connection, identifier
from aq.core.errors import AqError
from aq.core.study import Study
from aq.lake.datasets import LEDGER, PURGES
from aq.lake.lake import Lake
from aq.marts import record
from aq.publish import state
from aq.publish.database import Database, run
from aq.publish.marts import Mart
from aq.publish.plan import Plan
from aq.publish.relation import Relation
from aq.publish.state import Publication

# The objects, other than aq's own, that depend on a relation or on some of its columns.
_DEPENDENTS = """
    select distinct coalesce(
        pg_describe_object('pg_class'::regclass, rule.ev_class, 0),
        pg_describe_object(classid, objid, objsubid)
    )
    from pg_depend
    left join pg_rewrite as rule
        on classid = 'pg_rewrite'::regclass and objid = rule.oid and rule.rulename = '_RETURN'
    left join pg_attribute on attrelid = refobjid and attnum = refobjsubid
    cross join (select %s::text) as ours (name)
    where
        refclassid = 'pg_class'::regclass and refobjid = to_regclass(format('aq.%%I', ours.name))
        and deptype != 'i' and (%s or attname = any(%s::name[]))
        and coalesce(rule.ev_class, 0) not in (select relation from aq_state.marts)
        and objid is distinct from to_regclass(format('aq.%%I', ours.name || '_index'))
    order by 1"""

# A table's columns, except generated ones, whose values cannot be lost.
_STORED_COLUMNS = """
    select attname from pg_attribute
    where attrelid = to_regclass(%s) and attnum > 0 and not attisdropped and attgenerated = ''
    order by attnum"""


def current_build(study: Study, lake: Lake) -> record.BuildRecord:
    built = record.read(study)
    cause = built.why_not_current(lake) if built else "The marts have not been built"
    if built and not cause:
        return built
    raise AqError(f"{cause}. Nothing was published. Run `aq build`, then publish.")


def check_real(lake: Lake) -> None:
    if lake.simulated:
        raise AqError(
            "The lake holds simulated data, which readers could take for real, so nothing was "
            "published. To publish it all the same, run `aq publish --allow-simulated`."
        )


def history(connection: Connection, lake: Lake) -> list[str]:
    """A name for each landing and purge that the lake has been through."""
    events = connection.execute(
        f"""select landing_id from ({lake.select(LEDGER)})
        union select 'purge of ' || purged_at from ({lake.select(PURGES)}) where cause != 'slice'
        order by 1"""
    )
    return [event for (event,) in events.fetchall()]


def check_same_lake(connection: Connection, lake: Lake, earlier: Publication) -> None:
    slices = connection.execute(f"from ({lake.select(PURGES)}) where cause = 'slice'").fetchall()
    if lake.lake_id != earlier.lake_id:
        cause = "The database was published from another lake"
    elif slices and lake.revision != earlier.lake_revision:
        cause = "This lake is a slice of the one that was published"
    elif set(earlier.history) - set(history(connection, lake)):
        cause = "This lake is an old copy: it lacks a landing or a purge that was published"
    else:
        return
    raise AqError(
        f"{cause}. Nothing was changed. To replace the published rows with this lake's, run "
        "`aq publish --replace`."
    )


def check_no_rows_are_lost(
    database: Database, marts: list[Mart], ours: dict[str, Relation]
) -> None:
    """Another lake may take over if it has as many days for every published site and month."""
    tables = [relation for relation in ours.values() if relation.kind == "table"]
    new_slices = {mart.relation.name: mart.slices for mart in marts}
    for table in [table for table in tables if "date_local" in table.columns] or tables:
        new = {name: part.rows for name, part in new_slices.get(table.name, {}).items()}
        counts = f"select {table.slice}, count(*) from {table.sql_name} group by 1"
        fuller = sorted(name for name, rows in run(database, counts) if rows > new.get(name, 0))
        if fuller:
            raise AqError(
                f"The database has rows of aq.{table.name} that this lake lacks, first at "
                f"{fuller[0].replace('|', ', ')}. Nothing was changed. Fetch or land them, or run "
                "`aq publish --replace` to drop them."
            )


def check_names_free(
    database: Database, plan: Plan, ours: dict[str, Relation], is_first: bool
) -> None:
    names = [change.mart.relation.name for change in plan.changes] + ["publish_log"] * is_first
    new = [name for name in names if name not in ours]
    if taken := [f"aq.{name}" for name in new if state.exists(database, f"aq.{identifier(name)}")]:
        raise AqError(
            f"aq did not create {', '.join(taken)}, and never replaces what is not its own. "
            "Rename or drop each of them, or publish to another database."
        )


def check_no_dependents_break(database: Database, plan: Plan) -> None:
    """Refuse a change that would drop someone else's view, index or trigger."""
    losses: dict[str, list[str]] = {relation.name: [] for relation in plan.removed}
    for change in plan.changes:
        if change.dropped_columns:
            losses[change.mart.relation.name] = change.dropped_columns
    obstacles = []
    for name, columns in losses.items():
        loss = f"loses or changes {', '.join(columns)}" if columns else "has to be dropped"
        for (dependent,) in run(database, _DEPENDENTS, name, not columns, columns):
            obstacles.append(f"  {dependent} depends on aq.{name}, which {loss}")
    if obstacles:
        raise AqError(
            "Nothing was changed, because the publish would break what others have built:\n"
            + "\n".join(obstacles)
            + "\nHave its owner drop it, publish, and then create it again."
        )


def check_no_values_are_lost(database: Database, plan: Plan) -> None:
    """A column that others added to our table would lose its values with the rows that go."""
    rewritten = [change.before for change in plan.tables if change.before and change.slices]
    for relation in (*rewritten, *(held for held in plan.removed if held.kind == "table")):
        table = relation.sql_name
        for (column,) in run(database, _STORED_COLUMNS, table):
            filled = f"select 1 from {table} where {identifier(column)} is not null limit 1"
            if column not in relation.columns and run(database, filled):
                raise AqError(
                    f"aq did not create the column {column} of aq.{relation.name}, whose values "
                    "the publish would lose, so nothing was changed. Move them to a table of "
                    "their own, and drop the column."
                )
