"""Whether a lake's files are as they were written."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pyarrow.parquet as pq

from aq.core.errors import AqError, Damaged
from aq.lake import files, manifest
from aq.lake.lake import Lake, exists, is_half_finished, open_lake, read_meta
from aq.lake.manifest import MANIFEST


def faults(folder: Path) -> list[str]:
    """A line for each file of the manifest that is missing or changed."""
    if is_half_finished(folder) or not (exists(folder) or (folder / MANIFEST).exists()):
        open_lake(folder)  # raises for a lake that is missing or half-finished
    with suppress(Damaged):
        read_meta(folder)  # raises for a newer format, whose files we cannot check
    listed = manifest.read(folder)

    def fault(path: str) -> str | None:
        file, entry = folder / path, listed[path]
        if not file.is_file():
            return f"missing: {file}, which {MANIFEST} lists"
        if files.sha256(file) != entry["sha256"]:
            return f"changed: {file} differs from its checksum in {MANIFEST}"
        size, n_rows = file.stat().st_size, pq.read_metadata(file).num_rows
        if size != entry["bytes"] or n_rows != entry["rows"]:
            return f"changed: {folder / MANIFEST} misstates the size of {path}"
        return None

    with ThreadPoolExecutor() as pool:
        found = list(filter(None, pool.map(fault, listed)))
    if found and (is_half_finished(folder) or manifest.read(folder) != listed):
        raise AqError(f"A command changed the lake in {folder} while it was read. Try again.")
    return found


def check(lake: Lake, paths: Iterable[str]) -> None:
    """Check files before rewriting them, which would give damaged rows a valid checksum."""
    for path in paths:
        if path in lake.files and not files.has_checksum(
            lake.folder / path, lake.files[path]["sha256"]
        ):
            raise Damaged(
                f"{lake.folder / path} is damaged, so nothing was changed. Restore it from a copy."
            )


def open_verified(folder: Path) -> Lake:
    """Open a lake and check every file, before its rows are copied or published."""
    if found := faults(folder):
        raise Damaged(
            "\n  ".join([f"The lake in {folder} is damaged, so nothing was changed.", *found])
            + "\nRestore it from a copy."
        )
    return open_lake(folder)
