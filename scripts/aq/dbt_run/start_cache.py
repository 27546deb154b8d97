"""What dbt would work out anew in every build, though it depends only on the installation."""

import marshal
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import metadata
from typing import Any, TypeVar

import jinja2
from jinja2.sandbox import SandboxedEnvironment

from aq.dbt_run import user_cache

Value = TypeVar("Value")

_LIBRARIES = ("dbt-core", "dbt-common", "dbt-adapters", "dbt-duckdb", "jinja2")


class StartCache:
    def __init__(self, project: str) -> None:
        versions = " ".join([sys.version, *map(metadata.version, _LIBRARIES)])
        self._path = user_cache.location(versions + project, ".marshal")
        try:
            self._known: dict[str, Any] = marshal.loads(self._path.read_bytes())
        except (OSError, ValueError, EOFError):
            self._known = {}
        self._n_saved = len(self._known)

    def copy_of(self, name: str, make: Callable[[], Value]) -> Value:
        """What `make` gave the first time, as an object that the caller may change."""
        if name not in self._known:
            self._known[name] = pickle.dumps(make())
        value: Value = pickle.loads(self._known[name])
        return value

    @contextmanager
    def keeping_bytecode(self) -> Iterator[None]:
        """dbt compiles every macro and model from a string, which Jinja's own cache skips."""

        def compile_once(jinja: jinja2.Environment, source: Any, *more: Any, **named: Any) -> Any:
            if more or named or not isinstance(source, str):
                return jinja2.Environment.compile(jinja, source, *more, **named)
            key = f"{type(jinja).__name__} {source}"
            if key not in self._known:
                self._known[key] = jinja2.Environment.compile(jinja, source)
            return self._known[key]

        SandboxedEnvironment.compile = compile_once  # type: ignore[assignment, method-assign]
        try:
            yield
        finally:
            del SandboxedEnvironment.compile

    def save(self) -> None:
        if len(self._known) > self._n_saved:
            user_cache.save(self._path, marshal.dumps(self._known))
