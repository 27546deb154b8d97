"""Raw files' checksums, kept beside the lake so that an unchanged file is not read again.

As in git's index, a file counts as unchanged while its size, times and inode are.
"""

import json
from collections.abc import Container, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from aq.core.errors import AqError
from aq.landing.staging import NewFile
from aq.readers.errors import BadFile
from aq.readers.source import Source, State

# A file that changes twice within one tick of its clock keeps its times. FAT's tick is 2 seconds.
_TICK_NS = 3 * 10**9


class Checksums:
    def __init__(self, folder: Path | None, landed: Container[str]) -> None:
        """Only checksums in `landed` are recalled, so a file that will land is always hashed.

        With no folder, nothing is recalled or saved.
        """
        self._file = folder / "checksums.json" if folder else None
        try:
            self._saved: dict[str, Any] = json.loads(self._file.read_bytes()) if self._file else {}
            self._known = {k: entry for k, entry in self._saved.items() if entry[0] in landed}
        except (OSError, ValueError, AttributeError, LookupError, TypeError):
            self._saved, self._known = {}, {}
        # Not recalled before the next landing, since two members of a zip can share a name.
        self._seen: dict[str, Any] = {}

    def fingerprint(self, source: Source) -> tuple[str, int]:
        """As `Source.fingerprint`. Several threads may call it at once."""
        key, state = str(Path(source.label).absolute()), source.state
        entry = self._known.pop(key, [])
        if entry[2:] != [*state]:
            entry = [*source.fingerprint(), *state]
        if max(state.mtime_ns, state.ctime_ns) < source.found_at_ns - _TICK_NS:
            self._seen[key] = entry
        return entry[0], entry[1]

    def close(self) -> None:
        if self._file and (entries := self._known | self._seen) != self._saved:
            self._file.write_text(json.dumps(entries), encoding="utf-8")


def require_unchanged(files: Iterable[NewFile]) -> None:
    """Or the ledger would name one version of a file, and the lake hold rows of another.

    A file that has only grown, as a logger's does, still holds all that its checksum stands for.
    """
    for file in files:
        source = file.table.source
        with suppress(BadFile):
            is_untouched = State.of(Path(source.path)) == source.state
            if is_untouched or source.fingerprint(up_to=file.size)[0] == file.sha256:
                continue
        raise AqError(f"{source.label} changed while it was read, so nothing landed. Try again.")
