"""The tables in a file: itself, the members of a zip, or the sheets of a workbook."""

import gzip
import hashlib
import io
import sys
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple, cast

from aq.readers.errors import BadFile
from aq.readers.limits import (
    BLOCK_BYTES,
    MAX_LINE_BYTES,
    MAX_UNPACKED_BYTES,
    MAX_WORKBOOK_BYTES,
)
from aq.readers.workbook import sheets_as_csv

SIMULATED_MARK = "aq-simulated"

Opener = Callable[[], AbstractContextManager[IO[bytes]]]

_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_WORKBOOK_MEMBERS = ("xl/workbook.xml", "xl/workbook.bin")

# zipfile raises RuntimeError for a password and for a method it lacks.
_DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, RuntimeError)


class State(NamedTuple):
    """What changes when a file is written."""

    size: int
    mtime_ns: int
    ctime_ns: int
    inode: int

    @staticmethod
    def of(path: Path) -> "State":
        stat = path.stat()
        return State(stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino)


@dataclass(frozen=True)
class Source:
    label: str  # for messages: the path as the user gave it
    name: str  # for the ledger: the name alone, with no folder
    opener: Opener
    path: str  # of the file that holds it
    found_at_ns: int
    state: State  # of that file then, before any of it was read

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The content, unpacked."""
        with _readable(), self.opener() as stream:
            is_gzip = stream.read(2) == b"\x1f\x8b"
            stream.seek(0)
            yield cast(IO[bytes], gzip.GzipFile(fileobj=stream)) if is_gzip else stream

    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(2 * MAX_LINE_BYTES)

    def fingerprint(self, up_to: int = sys.maxsize) -> tuple[str, int]:
        """SHA-256 and size of the unpacked content, so that a gzipped copy is the same file."""
        digest, size = hashlib.sha256(), 0
        with self.open() as stream:
            while block := stream.read(min(BLOCK_BYTES // 8, up_to - size)):
                digest.update(block)
                size += len(block)
                _check_size(size, MAX_UNPACKED_BYTES)
        return digest.hexdigest(), size


def sources_in(path: Path) -> list[Source]:
    with _readable():
        source = partial(Source, path=str(path), found_at_ns=time.time_ns(), state=State.of(path))
        members = _members(path)
    if members is None:
        return [source(str(path), path.name, lambda: path.open("rb"))]
    return [
        source(f"{path}/{name}", f"{path.name}/{PurePosixPath(name).name}", opener)
        for name, opener in members
    ]


def _members(path: Path) -> list[tuple[str, Opener]] | None:
    """A zip's files or a workbook's sheets, by name. None for any other file."""
    with path.open("rb") as file:
        mark = file.read(4)
    if mark == _OLD_OFFICE_MARK:
        with suppress(BadFile):  # a .doc or a Thumbs.db begins like an .xls
            return _sheets(path)
    if mark not in _ZIP_MARKS:
        _check_size(path.stat().st_size, MAX_UNPACKED_BYTES)
        return None
    archive = zipfile.ZipFile(_Reopened(path))
    members = [member for member in archive.infolist() if not member.is_dir()]
    if any(member.filename in _WORKBOOK_MEMBERS for member in members):
        _check_size(sum(member.file_size for member in members), MAX_WORKBOOK_BYTES)
        return _sheets(path)
    _check_size(max((member.file_size for member in members), default=0), MAX_UNPACKED_BYTES)
    return [(member.filename, partial(archive.open, member)) for member in members]


class _Reopened(io.RawIOBase):
    """A file that is open only during each read. With it, a zip's directory is read once for all
    its members, and Windows can still move the zip."""

    def __init__(self, path: Path) -> None:
        self._path, self._at = path, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:
            offset += self._path.stat().st_size
        offset += self._at * (whence == io.SEEK_CUR)
        if offset < 0:
            raise OSError("before the start of the file")
        self._at = offset
        return offset

    def read(self, size: int = -1) -> bytes:
        with self._path.open("rb") as file:
            file.seek(self._at)
            content = file.read(size)
        self._at += len(content)
        return content


def _sheets(path: Path) -> list[tuple[str, Opener]]:
    return [(name, partial(io.BytesIO, text)) for name, text in sheets_as_csv(path).items()]


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise BadFile(f"it is over the limit of {limit / 10**9:g} GB unpacked; split it")


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise BadFile(f"it is cut short or damaged ({error}); fetch it again") from error
    except PermissionError as error:
        raise BadFile("it cannot be read; close any program that has it open") from error
