"""Models as dbt compiles them, for queries that need no build."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from aq.core import engine
from aq.core.study import Study
from aq.dbt_run import runner, view_cache
from aq.dbt_run.steps import QUIETLY
from aq.lake.change import changing
from aq.marts.compiled_views import Relation

_LISTS_TABLES = re.compile(r"\b(show|describe|pragma|information_schema|(duckdb|sqlite|pg)_\w+)\b")


def compiled_views(*models: str) -> list[Relation]:
    """These models, or else the marts that are views, with all that they read."""
    views = view_cache.read() or _compile()
    return _with_inputs(views, models or _offered(views))


def views_for(query: str | None) -> list[Relation]:
    """The marts that are views and that a query names. Creating them all takes half a second."""
    if query is None or _LISTS_TABLES.search(query.lower()):
        return compiled_views()
    views = view_cache.read() or _compile()
    return _with_inputs(views, [name for name in _offered(views) if name in query.lower()])


def _offered(views: view_cache.Views) -> list[str]:
    return [name for name, needed in views.items() if needed[-1].is_offered]


def _with_inputs(views: view_cache.Views, models: Sequence[str]) -> list[Relation]:
    return list(dict.fromkeys(relation for name in models for relation in views[name]))


def _compile() -> view_cache.Views:
    """Once for an installation, unless a build came first. An empty study takes no one's lock."""
    with tempfile.TemporaryDirectory(prefix="aq-", ignore_cleanup_errors=True) as folder:
        study = Study(Path(folder))
        with changing(study) as change, engine.connect(study.scratch) as connection:
            change.start_afresh(connection, simulated=False)
        selection = "--select=resource_type:model resource_type:seed"
        run = runner.invoke(study, ["compile", "--target=local", selection, *QUIETLY])
        runner.check_success(study, run)
    return view_cache.save(run.steps)
