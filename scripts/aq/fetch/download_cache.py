"""The download cache, a study's `fetched` folder: each request's latest reply, and its date."""

import gzip
import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import date
from pathlib import Path
from typing import IO, Any, cast

import filelock

from aq.core.errors import AqError
from aq.core.study import Study
from aq.fetch.choice import Choice, today
from aq.lake import files
from aq.lake.row_filter import RowFilter
from aq.landing.request_scopes import RequestScope
from aq.readers.source import Source, sources_in


@dataclass
class Download:
    """What the cache knows of one request. Its file holds the last reply that had rows."""

    scope: RequestScope | None = None
    fetched_on: date | None = None  # None until it is fetched, and once it is known to be stale
    checked_on: date | None = None  # when EPA was last asked whether it had revised these rows
    version: str = ""  # a checksum of the reply's rows
    edition: str = ""  # AirData's size and date of the file, and the places and codes kept
    sha256: str | None = None  # as in the ledger; None if no reply had rows
    has_landed: bool = False


@dataclass
class DownloadCache:
    folder: Path
    downloads: dict[str, Download] = field(default_factory=dict)  # by path in the folder
    choices: list[Choice] = field(default_factory=list)

    @property
    def history(self) -> Path:
        """Hidden, so that `aq land` on the folder takes the latest replies and nothing else."""
        return self.folder / ".history"

    @property
    def received(self) -> Source:
        """The reply that is being received."""
        (source,) = sources_in(self._received_path)
        return source

    @property
    def _received_path(self) -> Path:
        return self.history / "reply.tmp"

    @property
    def _index(self) -> Path:
        return self.history / "index.json"

    @contextmanager
    def receiving(self) -> Iterator[IO[bytes]]:
        with gzip.open(self._received_path, "wb", compresslevel=3) as file:
            yield cast(IO[bytes], file)

    def store(
        self, name: str, version: str | None = None, *, is_empty: bool = False, again: bool = False
    ) -> str:
        """Save the reply just received under `name`, and say whether it is new or changed."""
        download, path = self.downloads.setdefault(name, Download()), self.folder / name
        download.fetched_on = download.checked_on = today()
        if is_empty and download.sha256:
            result = f"no rows, so the earlier ones stay; if EPA withdrew them, purge --file {path}"
            download.fetched_on = None  # the service may have been at fault, so ask again
        elif is_empty:
            result = "no rows"
        else:
            result = self._keep(download, path, version or self.received.fingerprint()[0], again)
        self.save()
        return result

    def _keep(self, download: Download, path: Path, version: str, again: bool) -> str:
        if version == download.version and path.exists():
            download.has_landed &= not again
            return "unchanged"
        result = "changed" if download.sha256 else "new"
        files.flush(self._received_path)
        if path.exists():  # archived, since EPA no longer serves a value that it withdrew
            files.replace(path, self.history / f"{files.sha256(path)[:8]}_{path.name}")
        download.sha256, download.version = self.received.fingerprint()[0], version
        download.has_landed = False
        files.replace(self._received_path, path)
        return result

    def reconcile_with_ledger(self, landed: Collection[str]) -> None:
        """A reply that a restored or new lake lacks must land again, or be fetched if gone."""
        for name, download in self.downloads.items():
            download.has_landed &= download.sha256 in landed
            if download.sha256 and not download.has_landed and not (self.folder / name).exists():
                self.downloads[name] = Download(download.scope)

    def not_landed(self) -> dict[Path, Download]:
        downloads = self.downloads.items()
        return {self.folder / name: d for name, d in downloads if d.sha256 and not d.has_landed}

    def remember(self, choices: Iterable[Choice]) -> None:
        self.choices = list(dict.fromkeys([*self.choices, *choices]))
        self.save()

    def save(self) -> None:
        index = {
            "choices": [
                {
                    "what": c.what,
                    "places": c.rows.sites,
                    "parameter_codes": c.rows.parameter_codes,
                    "years": c.rows.years,
                }
                for c in self.choices
            ],
            "entries": {name: asdict(download) for name, download in self.downloads.items()},
        }
        draft = self._index.with_suffix(".tmp")
        draft.write_text(json.dumps(index, default=str), "utf-8")
        files.flush(draft)
        files.replace(draft, self._index)

    def load(self) -> None:
        if not self._index.exists():
            return
        try:
            index = json.loads(self._index.read_bytes(), object_hook=_typed)
            self.choices = [
                Choice(
                    c["what"],
                    RowFilter(
                        c["places"], c["parameter_codes"], years=c["years"], with_counties=True
                    ),
                )
                for c in index["choices"]
            ]
            self.downloads = {
                name: Download(**download) for name, download in index["entries"].items()
            }
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise AqError(f"{self._index} is damaged. Delete it to fetch afresh.") from error
        if any(Path(name).anchor or ".." in Path(name).parts for name in self.downloads):
            raise AqError(f"{self._index} names a file outside its folder. Delete it.")


@contextmanager
def open_cache(study: Study) -> Iterator[DownloadCache]:
    """Lock the cache for one fetch. The lake is locked only while the replies land."""
    cache = DownloadCache(study.home / "fetched")
    cache.history.mkdir(parents=True, exist_ok=True)
    try:
        held = filelock.FileLock(study.scratch / "fetch.lock").acquire(timeout=0)
    except filelock.Timeout:
        raise AqError(f"Another `aq fetch` is working in {study.home}.") from None
    with held:
        cache.load()
        try:
            yield cache
        finally:
            for draft in cache.history.glob("*.tmp"):
                files.remove(draft)


def _typed(fields: dict[str, Any]) -> dict[str, Any]:
    """Restore the tuples and dates that JSON stores as lists and text."""
    for name, value in fields.items():
        if isinstance(value, list):
            fields[name] = tuple(value)
        elif value and name.endswith("_on"):
            fields[name] = date.fromisoformat(value)
        elif value and name == "scope":
            fields[name] = RequestScope(**value)
    return fields
