"""dbt, run in this process on a study. It writes nothing into the installation."""

import gc
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from aq.core.console import note, shows_progress
from aq.core.environment import environment
from aq.core.errors import BuildFailed
from aq.core.project import PROJECT, project_state, state_of
from aq.core.study import Study
from aq.dbt_run import own_models, parse_cache, selection, template, view_cache
from aq.dbt_run.database import Database
from aq.dbt_run.steps import QUIETLY, Run, Step, checks
from aq.lake import lake
from aq.marts.checks import summary
from aq.marts.record import Check

_BUILD = ("build", "--target=local", "--exclude-resource-type=unit_test", *QUIETLY)
# In a larger lake one query fills the cores, and two at a time can run out of memory.
_MOST_ROWS_FOR_TWO_THREADS = 30_000_000


def build(study: Study, strict: bool = False) -> list[Check]:
    """Build and test the marts, put their files in place, and return what the checks found."""
    threads = _threads(lake.open_lake(study.lake))  # a bad lake is reported before dbt's slow start
    if shows_progress():
        note("Building the marts ...")
    project = project_state()
    with Database(study, is_whole_build=True, is_strict=strict) as database:
        reused = selection.reusable(database, project)
        arguments = [*_BUILD, *threads, *selection.leaving_out(reused)]
        run = invoke(study, arguments, database=database)
        check_success(study, run)
        database.contents = selection.lasting(database.lake, project)
        if not reused:
            view_cache.save(run.steps)
            template.save(database, run.steps, project)
    return checks(run.steps)


def build_tables(study: Study, selector: str) -> None:
    """Build some tables of aq.duckdb, with no checks and no files."""
    chosen = ["--exclude-resource-type=test", f"--select={selector}"]
    with Database(study) as database:
        database.contents = selection.reusable(database, project_state())
        arguments = [*_BUILD, *chosen, *selection.leaving_out(database.contents)]
        check_success(study, invoke(study, arguments, database=database))


def invoke(
    study: Study,
    arguments: Sequence[str],
    target_folder: str = "",
    database: Database | None = None,
) -> Run:
    """Run any dbt command. `target_folder` keeps apart the artifacts of the Postgres target."""
    with ExitStack() as stack:
        if has_lake := lake.exists(study.lake):
            folder = study.scratch.resolve() / target_folder
        else:  # a folder that holds no lake is not ours to write in
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="aq-")))
        own_files = own_models.files(study) if has_lake and not target_folder else []
        if has_lake:
            own_models.copy(study)
        state = project_state() + state_of(own_files)
        parse_cache.prepare(folder / "target", state)
        # Every dbt command accepts these as environment variables, but not all as options.
        variables = {
            "AQ_HOME": study.home.resolve(),
            # Studies with no models of their own all give "none", so they share a cached parse.
            "AQ_PACKAGES": own_models.packages_folder(study).resolve() if own_files else "none",
            "DBT_PROJECT_DIR": PROJECT,
            "DBT_PROFILES_DIR": PROJECT,
            "DBT_TARGET_PATH": folder / "target",
            "DBT_LOG_PATH": folder / "logs",
            "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
        }
        # Nothing of a user's own code, command or database may reach the shared cache folder.
        is_shared = set(QUIETLY) <= set(arguments) and not (own_files or target_folder)
        with environment({name: str(value) for name, value in variables.items()}), _no_gc():
            _defer_serializers()
            from aq.dbt_run import plugin  # dbt takes seconds to import

            return plugin.invoke(arguments, database, state if is_shared else None)


def check_success(study: Study, run: Run) -> None:
    if run.is_success:
        return
    if run.error:
        cause = re.sub(r"^(\s*(Database|Runtime) Error\n)+\s*", "", run.error)
    elif failed := [step for step in run.steps if step.status == "fail"]:
        # Bad data can fail a check and break a model. The check's message is the clearer one.
        cause = "A check failed, so the mart files are as they were. " + _where_to_look(failed[0])
    else:
        cause = "\n".join(step.message for step in run.steps if step.status == "error")
    for path in own_models.files(study):  # dbt prints their paths without the study folder
        name = re.escape(str(path.relative_to(study.home)))
        cause = re.sub(rf"(?<![\w/\\]){name}", str(path).replace("\\", r"\\"), cause)
    found = checks(run.steps)
    raise BuildFailed(summary(found) if found else "", cause)


def _threads(opened: lake.Lake) -> list[str]:
    n_rows = sum(file["rows"] for file in opened.files.values())
    return ["--threads=1"] if n_rows > _MOST_ROWS_FOR_TWO_THREADS else []


def _where_to_look(step: Step) -> str:
    is_own = own_models.is_own(step.node)
    return f"See {step.node['original_file_path'] if is_own else 'docs/data-quality.md'}."


def _defer_serializers() -> None:
    """Importing dbt would compile a serializer for each of its classes, and it uses few."""
    from mashumaro.config import BaseConfig

    BaseConfig.lazy_compilation = True


@contextmanager
def _no_gc() -> Iterator[None]:
    """dbt makes millions of objects that live to its end, and collecting only rescans them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.unfreeze()  # which leaves them in the oldest generation, where collections are rare
        gc.enable()
