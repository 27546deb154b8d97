"""dbt's parse of the project, which takes seconds, kept for the next command and the next study."""

import shutil
from contextlib import suppress
from pathlib import Path

from aq.dbt_run import user_cache

_PARSE, _STAMP = "partial_parse.msgpack", "parsed_project.txt"


def prepare(target: Path, state: str) -> None:
    """Leave in dbt's target folder a parse of the files in this state, or none.

    If dbt updated an older parse, it would keep the seeds' old paths and lose the tests' `meta`.
    """
    stamp = target / _STAMP
    if stamp.exists() and stamp.read_bytes() == state.encode():
        return
    target.mkdir(parents=True, exist_ok=True)
    (target / _PARSE).unlink(missing_ok=True)
    with suppress(OSError):
        shutil.copyfile(user_cache.location(state, ".msgpack"), target / _PARSE)
    stamp.write_bytes(state.encode())


def share(target: Path, state: str) -> None:
    """Keep a study's parse in the user's cache folder, for the next study."""
    with suppress(OSError):
        user_cache.save(user_cache.location(state, ".msgpack"), (target / _PARSE).read_bytes())
