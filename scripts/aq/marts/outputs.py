"""The marts as files: written in the scratch folder, then put in place together."""

import dataclasses
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from aq.core.engine import Connection, literal
from aq.core.project import VERSION
from aq.core.study import Study
from aq.lake import files
from aq.marts import csv_file, record, simulated_outputs
from aq.marts.record import BuildRecord, Mart

# The files are sorted, so their statistics prune as well as Bloom filters would.
_PARQUET = "format parquet, compression zstd, compression_level 1, write_bloom_filter false"


def start_staging(study: Study) -> list[Mart]:
    """Discard what a killed build had staged, and return the marts whose files may be kept."""
    discard_staged(study)
    earlier = record.read(study)
    return earlier.marts if earlier and earlier.aq_version == VERSION else []


def stage(
    study: Study,
    connection: Connection,
    name: str,
    query: str,
    paths: tuple[str, str | None],
    earlier: Sequence[Mart],
) -> Mart:
    """Write a mart's Parquet and CSV file where no reader looks, unless they would not change."""
    parquet, csv = paths
    staged = _staged(study, parquet)
    # try() hides the table's statistics, from which DuckDB would mark some columns as never null.
    copy = f"copy (select try(columns(*)) from ({query}\n)) to {literal(staged)} ({_PARQUET})"
    [(rows,)] = connection.execute(copy).fetchall()
    mart = Mart(name, parquet, csv, rows, files.sha256(staged))
    old = next((each for each in earlier if each.paths == mart.paths), None)
    if old and not _is_as_written(study, old):
        old = None
    if old and old.sha256 == mart.sha256:
        files.remove(staged)
        return dataclasses.replace(old, name=name)
    files.flush(staged)
    if not csv:
        return mart
    staged_csv = _staged(study, csv)
    if old:
        csv_file.revise(connection, staged, staged_csv, study.home / parquet, study.home / csv)
    else:
        csv_file.write(connection, staged, staged_csv)
    files.flush(staged_csv)
    return dataclasses.replace(mart, csv_modified_ns=staged_csv.stat().st_mtime_ns)


def put_in_place(study: Study, built: BuildRecord) -> None:
    """Put the staged files in place of the earlier ones, and record the build."""
    earlier = record.read(study)
    paths = [path for mart in built.marts for path in mart.paths]
    if earlier:
        _remove(study, {path for mart in earlier.marts for path in mart.paths} - set(paths))
    # Recorded first, so that a stop halfway is never taken for a build that passed.
    record.write(study, dataclasses.replace(built, passed=False))
    # A CSV that is open in a spreadsheet is the likeliest obstacle, so those go last.
    for path in sorted(paths, key=lambda path: path.endswith(".csv")):
        if (staged := _staged(study, path)).exists():
            files.replace(staged, study.home / path)
    record.write(study, built)


def discard_staged(study: Study) -> None:
    shutil.rmtree(study.scratch / "exports", ignore_errors=True)


def remove_outputs(study: Study) -> None:
    """Delete the mart files, aq.duckdb, and any report or surface of simulated data.

    The caller holds the study.
    """
    for path in simulated_outputs.find(study):
        _remove(study, {path.relative_to(study.home).as_posix()})
    if built := record.read(study):
        _remove(study, {path for mart in built.marts for path in mart.paths})
    for path in (study.database, study.database_log, study.database_fingerprint):
        files.remove(path)
    _remove(study, {record.location(study).relative_to(study.home).as_posix()})


def _is_as_written(study: Study, mart: Mart) -> bool:
    if mart.csv:
        csv = study.home / mart.csv
        if not csv.is_file() or csv.stat().st_mtime_ns != mart.csv_modified_ns:
            return False
    return files.has_checksum(study.home / mart.parquet, mart.sha256)


def _remove(study: Study, paths: set[str]) -> None:
    for path in paths:
        files.remove(study.home / path)
        for folder in Path(path).parents[:-1]:
            with suppress(OSError):  # not empty
                (study.home / folder).rmdir()


def _staged(study: Study, path: str) -> Path:
    staged = study.scratch / "exports" / path
    staged.parent.mkdir(parents=True, exist_ok=True)
    return staged
