"""What the database holds, by the bookkeeping that each publish leaves in schema `aq_state`."""

from dataclasses import dataclass, field, fields

from aq.publish.choice import Choice
from aq.publish.database import Database, run
from aq.publish.relation import Relation


@dataclass(frozen=True)
class Publication:
    publish_id: int
    lake_id: str
    lake_revision: str
    history: list[str]  # the lake's landings and purges
    choice: Choice
    readers: list[str]
    digest: str  # of the published rows
    # Digest of the build's files. Not compared, since equal rows can be written as different bytes.
    files_digest: str = field(compare=False)


def latest(database: Database) -> Publication | None:
    if not exists(database, "aq_state.publication"):
        return None
    [(stored,)] = run(database, "select publication from aq_state.publication")
    return Publication(**stored | {"choice": Choice(**stored["choice"])})


def exists(database: Database, name: str) -> bool:
    return run(database, "select to_regclass(%s)", name) != [(None,)]


def our_relations(database: Database) -> dict[str, Relation]:
    """The tables and views that aq published and that still exist, with columns in their order."""
    if not exists(database, "aq_state.marts"):
        return {}
    rows = run(
        database,
        """select definition, array(
            select attname::text from pg_attribute where attrelid = relation order by attnum
        )
        from aq_state.marts where relation = to_regclass(format('aq.%I', name))""",
    )
    relations = {}
    for stored, present in rows:
        columns = {name: stored["columns"][name] for name in present if name in stored["columns"]}
        given = {each.name: stored[each.name] for each in fields(Relation)}
        relations[stored["name"]] = Relation(**given | {"columns": columns})
    return relations


def fingerprints(database: Database, table: Relation) -> dict[str, str | None]:
    """The fingerprint of each slice, or None where its rows were changed after they were sent."""
    rows = run(
        database,
        f"""select slice, case when sent.checksum = held.checksum then sent.fingerprint end
        from (select * from aq_state.slices where mart = %s) as sent
        full join (
            select {table.slice} as slice, {table.checksum} as checksum
            from {table.sql_name} group by 1
        ) as held using (slice)""",
        table.name,
    )
    return dict(rows)
