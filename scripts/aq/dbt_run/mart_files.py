"""The end of a dbt run: each mart's files, and the record of the build."""

import json
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any

from aq.core import engine
from aq.core.engine import identifier
from aq.core.errors import AqError
from aq.core.project import VERSION
from aq.dbt_run import own_models
from aq.dbt_run.database import Database
from aq.dbt_run.steps import Node, Step, checks
from aq.lake.change import now
from aq.lake.datasets import DATASETS
from aq.marts import outputs
from aq.marts.record import BuildRecord, Definition, Mart


def write(database: Database, steps: list[Step], nodes: dict[str, Node]) -> None:
    """Replace the files together, and only after a run of every mart in which nothing failed."""
    ran = {step.node["unique_id"]: step.node for step in steps if step.status != "skipped"}
    if database.is_whole_build:
        ran = nodes | ran
    marts = sorted(filter(_has_files, nodes.values()), key=lambda node: node["name"])
    if any(step.has_failed for step in steps) or any(m["unique_id"] not in ran for m in marts):
        return
    definitions = [_definition(ran[mart["unique_id"]], nodes) for mart in marts]
    study, lake, paths = database.study, database.lake, _paths(marts)

    def stage(mart: tuple[Node, Definition]) -> Mart:
        node, definition = mart
        order = f"order by {', '.join(definition.key)}" if definition.key else ""
        with database.connection.cursor() as cursor:
            query = engine.with_narrow_sums(cursor, f"from {node['relation_name']} {order}")
            files = paths[node["unique_id"]]
            return outputs.stage(study, cursor, node["name"], query, files, earlier)

    earlier = outputs.start_staging(study)
    try:
        with database.checkpointing():
            staged = engine.in_parallel(stage, zip(marts, definitions, strict=True))
        built = BuildRecord(
            built_at=now(),
            aq_version=VERSION,
            lake_id=lake.lake_id,
            lake_revision=lake.revision,
            simulated=lake.simulated,
            passed=all(key in ran for key, node in nodes.items() if _runs_in_a_build(node)),
            marts=staged,
            checks=checks(steps),
            definitions=definitions,
        )
        outputs.put_in_place(study, built)
    finally:
        outputs.discard_staged(study)
    _drop_removed_models(database.connection, nodes)


def _runs_in_a_build(node: Node) -> bool:
    is_step = node["resource_type"] in ("seed", "model", "test")
    return is_step and node["config"]["materialized"] != "ephemeral"


def _has_files(node: Node) -> bool:
    is_relation = _runs_in_a_build(node) and node["resource_type"] != "test"
    return is_relation and (own_models.is_own(node) or "parquet" in node["config"]["meta"])


def _paths(marts: list[Node]) -> dict[str, tuple[str, str | None]]:
    """Each mart's Parquet and CSV file. None may take the place of the lake's or another's."""
    paths, taken = {}, set()
    for mart in sorted(marts, key=own_models.is_own):
        meta = mart["config"]["meta"]
        parquet, csv = meta.get("parquet", f"parquet/own/{mart['name']}.parquet"), meta.get("csv")
        for folder, path in {"parquet": parquet, **({"csv": csv} if csv else {})}.items():
            if not _is_allowed(folder, str(path)) or path.lower() in taken:
                raise AqError(
                    f"{mart['original_file_path']} cannot have the file {path}. Choose a free "
                    "name, such as parquet/own/NAME.parquet or csv/NAME.csv."
                )
            taken.add(path.lower())
        paths[mart["unique_id"]] = parquet, csv
    return paths


def _is_allowed(folder: str, path: str) -> bool:
    parts = PureWindowsPath(path.lower()).parts
    is_inside = parts[:1] == (folder,) and ".." not in parts and path == str(PurePosixPath(path))
    if not is_inside or not path.endswith(f".{folder}"):
        return False
    return folder == "csv" or (len(parts) > 2 and parts[1] not in (*DATASETS, "build", "_pending"))


def _definition(model: Node, nodes: dict[str, Node]) -> Definition:
    grain = next(iter(_test_arguments(model, nodes, "unique_key")), {})
    row_tests = _test_arguments(model, nodes, "every_row")
    return Definition(
        name=model["name"],
        description=model["description"].strip(),
        columns=list(model["columns"]),
        column_descriptions=[column["description"].strip() for column in model["columns"].values()],
        key=grain.get("columns", []),
        nullable=grain.get("nullable", []),
        conditions=sorted(condition for test in row_tests for condition in test["satisfies"]),
        compiled_sql=model.get("compiled_code") or "",
        is_own=own_models.is_own(model),
        meta_json=json.dumps(model["config"]["meta"], default=str),
    )


def _test_arguments(model: Node, nodes: dict[str, Node], test: str) -> list[dict[str, Any]]:
    """The arguments of each such generic test that must hold for all of the model's rows."""
    return [
        node["test_metadata"]["kwargs"]
        for node in nodes.values()
        if node.get("attached_node") == model["unique_id"]
        and node["test_metadata"]["name"] == test
        and node["config"]["severity"].lower() == "error"
        and not node["config"]["where"]
    ]


def _drop_removed_models(connection: engine.Connection, nodes: dict[str, Node]) -> None:
    """dbt leaves the table of a removed model, and with it rows that have since been purged.

    A table that a user made by hand in `main` stays.
    """
    current = {(node["schema"], node["alias"]) for node in nodes.values()}
    tables = connection.execute("""
        select table_schema, table_name, if(table_type = 'VIEW', 'view', 'table')
        from information_schema.tables
        where table_schema in ('staging', 'intermediate', 'seeds', 'own')
    """).fetchall()
    for schema, name, relation_type in tables:
        if (schema, name) not in current:
            connection.execute(f"drop {relation_type} {schema}.{identifier(name)}")
