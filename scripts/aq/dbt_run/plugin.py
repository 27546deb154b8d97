"""The one module that imports dbt: it starts dbt, and is the plugin that ties dbt to a study.

profiles.yml names the plugin, so plain `dbt` behaves as `aq` does.
"""

import atexit
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.duckdb.utils import TargetConfig
from dbt.artifacts.schemas.results import TestStatus
from dbt.cli.exceptions import DbtUsageException
from dbt.cli.main import dbtRunner
from dbt.contracts.graph.manifest import Manifest
from dbt_common.dataclass_schema import dbtClassMixin
from dbt_common.exceptions import DbtRuntimeError

from aq.core import engine
from aq.core.errors import AqError
from aq.core.study import Study
from aq.dbt_run import findings, mart_files, own_models, parse_cache
from aq.dbt_run.database import Database
from aq.dbt_run.start_cache import StartCache
from aq.dbt_run.steps import QUIETLY, Run, Step

# dbt does not tell a plugin when a command ends, so `invoke` closes this, or else Python's exit.
_opened = ExitStack()
atexit.register(_opened.close)


def invoke(arguments: Sequence[str], database: Database | None, project: str | None) -> Run:
    """Without a database that the caller holds, the plugin takes the study's when dbt needs it.

    With the state of a project that all studies share, dbt starts from the user's cache.
    """
    Plugin.given = database
    try:
        with _opened, _from_cache(project) if project else nullcontext(dbtRunner()) as dbt:
            outcome = _outcome(dbt, arguments)
    finally:
        Plugin.given = None
    results = getattr(outcome.result, "results", [])
    return Run(
        outcome.success,
        [_step(result) for result in results if hasattr(result, "failures")],
        str(outcome.exception) if outcome.exception else None,
        isinstance(outcome.exception, DbtUsageException),
    )


def _outcome(dbt: dbtRunner, arguments: Sequence[str]) -> Any:
    outcome = dbt.invoke(list(arguments))
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    return outcome


@contextmanager
def _from_cache(project: str) -> Iterator[dbtRunner]:
    """A runner that has the parsed project, and the schemas by which dbt checks its settings."""
    kept, json_schema = StartCache(project), vars(dbtClassMixin)["json_schema"]

    def parse() -> dict[str, Any] | None:
        """The manifest's fields by name: pickled whole, it would get them back in wrong places."""
        if not (manifest := _outcome(dbtRunner(), ["parse", "--target=local", *QUIETLY]).result):
            return None
        parse_cache.share(Path(os.environ["DBT_TARGET_PATH"]), project)
        names = (field.name for field in fields(manifest))
        return {name: getattr(manifest, name) for name in names if not name.startswith("_")}

    @cache
    def kept_schema(cls: type) -> Any:
        return kept.copy_of(f"{cls.__module__}.{cls.__qualname__}", json_schema.__get__(None, cls))

    dbtClassMixin.json_schema = classmethod(kept_schema)  # type: ignore
    try:
        with kept.keeping_bytecode():
            parsed = kept.copy_of("manifest", parse)
            # With no manifest, dbt parses again and reports why that failed.
            yield dbtRunner(Manifest(**parsed) if parsed else None)
        if parsed:
            kept.save()
    finally:
        dbtClassMixin.json_schema = json_schema  # type: ignore[method-assign]


class Plugin(BasePlugin):
    given: Database | None = None

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        study = Study(Path(os.environ.get("AQ_HOME") or "data").resolve())
        with _as_dbt_error():
            _opened.close()
            self.database = self.given or _opened.enter_context(Database(study))
            _opened.callback(DuckDBConnectionManager.close_all_connections)
            own_models.check_copy(study)
            creds.path = self.database.prepare(config)

    def configure_connection(self, conn: engine.Connection) -> None:
        with _as_dbt_error():
            self.database.create_lake_views(conn)

    def store(self, target_config: TargetConfig) -> None:
        """The macro `finish_build` calls this when a run ends."""
        results, nodes = (target_config.config[name] for name in ("results", "nodes"))
        self.database.has_finished = True
        with _as_dbt_error():
            for result in results:
                if result.status in ("warn", "fail"):
                    self._examine(result)
            steps = [*map(_step, results)]
            if findings.are_all_reported(steps, nodes):
                self.database.note_checked_landing()
            mart_files.write(self.database, steps, nodes)

    def _examine(self, result: Any) -> None:
        """Name a test's failing rows in its result. A strict build turns warnings to failures."""
        test, connection = _step(result).node, self.database.connection
        result.adapter_response["names"] = findings.names(connection, test)
        if self.database.is_strict and not findings.are_settled(connection, test):
            result.status = TestStatus.Fail


def _step(result: Any) -> Step:
    node = result.node.to_dict(omit_none=False)
    names = result.adapter_response.get("names", "")
    return Step(node, str(result.status), str(result.message or ""), result.failures or 0, names)


@contextmanager
def _as_dbt_error() -> Iterator[None]:
    """dbt prints its own errors as a message, and all others with a traceback."""
    try:
        yield
    except (AqError, OSError, duckdb.Error) as error:
        # After a blank line DuckDB quotes the query, which is ours and no help to the user.
        raise DbtRuntimeError(str(error).split("\n\n")[0]) from error
