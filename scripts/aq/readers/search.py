"""From the paths that a user names to the tables in them."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path, PurePath

from aq.core.console import note
from aq.core.errors import AqError
from aq.core.project import DBT_FOLDERS
from aq.core.study import Study
from aq.lake import lake
from aq.lake.integrity import open_verified
from aq.lake.lake import Lake
from aq.readers.errors import BadFile, NotData
from aq.readers.options import Options
from aq.readers.recognise import recognise
from aq.readers.source import sources_in
from aq.readers.table import Table
from aq.readers.unknown import UNKNOWN

_MOST_NAMED = 3  # of the sheets or members of one file that are skipped for one cause
_HINT = ": no table with dates and numbers was found in it"


@dataclass
class Found:
    tables: list[Table] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    lake: Lake | None = None  # set, with no tables, when the path is another study's lake


def find_tables(
    study: Study, paths: Sequence[Path], options: Options, exclude: Sequence[str] = ()
) -> Found:
    found = Found()
    ours = [path.resolve() for path in (*study.written_folders, study.scratch, study.database)]
    for path in paths:
        if not path.exists():
            raise AqError(f"{path} does not exist.")
        if any(path.resolve().is_relative_to(folder) for folder in ours):
            raise AqError(f"{path} is one of this study's own outputs, which never land.")
        if (other := lake.folder_at(path)) and other.resolve() not in ours:
            if len(paths) > 1 or exclude:
                raise AqError(f"{path} holds a lake. Land it by itself, and without --exclude.")
            return Found(lake=open_verified(other))
        if _is_simulated_output(path.resolve()):
            raise AqError(
                f"{path} is an output of a simulated study, and would pass for real data."
            )
        for file in _files(path, ours + _dbt_folders(study)) if path.is_dir() else [path]:
            if not is_excluded(file, exclude):
                _look_into(file, found, options, exclude, is_named=file == path)
    for message in found.skipped:
        note(f"Skipped {message}.")
    if not found.tables and not found.problems:
        raise AqError(f"There is no file to land in {', '.join(map(str, paths))}.")
    return found


def _is_simulated_output(path: Path) -> bool:
    if path == path.parent:
        return False
    study = Study(path.parent)
    if path in study.written_folders and lake.exists(study.lake):
        return bool(lake.read_meta(study.lake)["simulated"])
    return _is_simulated_output(path.parent)


def _files(folder: Path, ours: list[Path]) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=fail):
        here = Path(parent)
        # Hidden folders, and the results of this or any other study, hold no raw data.
        outputs = ours + _study_folders(Study(here.resolve()))
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".") and (here / name).resolve() not in outputs
        )
        for link in (here / name for name in folders if (here / name).is_symlink()):
            note(f"Skipped {link}: it is a link to a folder; name it to land its files.")
        files = (here / name for name in sorted(names))
        yield from (file for file in files if file.is_file() and file.resolve() not in ours)


def _study_folders(study: Study) -> list[Path]:
    """A study's results and its own dbt files, such as seeds. None if the folder is no study."""
    return [*study.written_folders, *_dbt_folders(study)] if lake.exists(study.lake) else []


def _dbt_folders(study: Study) -> list[Path]:
    return [study.home.resolve() / name for name in DBT_FOLDERS]


def is_excluded(path: PurePath, patterns: Sequence[str]) -> bool:
    """A pattern matches a file's or a folder's name, or the end of its path."""
    return any(
        fnmatch(f"/{part.as_posix()}", f"*/{PurePath(pattern).as_posix().lstrip('/')}")
        for pattern in patterns
        for part in (path, *path.parents)
    )


def _look_into(
    file: Path, found: Found, options: Options, exclude: Sequence[str], *, is_named: bool
) -> None:
    try:
        sources = sources_in(file)
    except BadFile as error:
        found.problems.append(error.about(str(file)))
        return
    skipped: dict[str, list[str]] = defaultdict(list)  # by cause
    for source in sources:
        try:
            if not is_excluded(PurePath(source.label), exclude):
                found.tables.append(recognise(source, options))
        except NotData as error:
            skipped[str(error)].append(error.about(source.label))
        except BadFile as error:
            found.problems.append(error.about(source.label))
    messages = [] if sources else [f"{file}: the zip holds no file"]
    for cause, each in skipped.items():
        is_many = len(each) > _MOST_NAMED and cause != UNKNOWN
        messages += [f"{len(each)} tables of {file}: {cause}"] if is_many else each
    if is_named and sum(map(len, skipped.values())) == len(sources):
        found.problems += [text + _HINT * text.endswith(UNKNOWN) for text in messages]
    else:
        found.skipped += messages
