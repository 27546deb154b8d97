"""Text with a comma, semicolon, tab or pipe between its fields."""

import csv
import re
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.csv
from numpy.typing import NDArray

from aq.core.engine import ahead
from aq.readers.errors import BadFile
from aq.readers.format import Fields
from aq.readers.limits import BLOCK_BYTES, MAX_LINE_BYTES
from aq.readers.rows import Mask, Rows, Text, reject_table
from aq.readers.table import Table

_Columns = dict[int, Text]  # of the rows with the header's number of fields
_Ragged = dict[int, str]  # the text of the other rows, by their place in the block

_DICTIONARY = pa.dictionary(pa.int32(), pa.binary())
# Arrow passes over this much once for each column, so it should fit in the processor's cache.
_CACHED_BYTES = 2**19
_MANY_DISTINCT = 0.08  # of a column's cells. Beyond this, a dictionary costs more than it saves.
_BLANK = r"^\s*$"
_REMARK = r"^\s*(#|END OF FILE|$)"  # how AQS extracts and AQCSV end
_TOO_LONG = f"a line is longer than the limit of {MAX_LINE_BYTES // 1024} KB"


@dataclass
class Delimited(Table):
    delimiter: str
    is_spaced: bool  # a space follows each delimiter, which would hide an opening quote
    first_byte: int  # of the first row
    first_line: int

    def blocks(self, fields: Fields) -> Iterator[tuple[Rows, int]]:
        line = self.first_line
        for block, rest, columns, ragged in self._split_blocks(fields):
            if _has_long_line(block) or len(rest) > MAX_LINE_BYTES:
                raise BadFile(_TOO_LONG, line + _first_long_line(block + rest))
            if block:
                line = yield from self._checked(block, line, columns, ragged, fields)

    def _split_blocks(self, fields: Fields) -> Iterator[tuple[bytes, bytes, _Columns, _Ragged]]:
        """The first block shows which columns a dictionary does not help. Threads do the rest."""
        types = dict.fromkeys({0, *fields.values()}, _DICTIONARY)
        delimiter = self.delimiter.encode()
        separators = (b"\n", b"\r", delimiter, delimiter + b" " * self.is_spaced)

        def split(cut: tuple[bytes, bytes]) -> tuple[bytes, bytes, _Columns, _Ragged]:
            return *cut, *(self._split(cut[0], types) if cut[0] else ({}, {}))

        with self.source.open() as stream:
            stream.read(self.first_byte)
            with closing(ahead(split, _whole_rows(stream, separators))) as blocks:
                for first in islice(blocks, 1):
                    yield first
                    for at, text in first[2].items():
                        if len(text.spellings) > _MANY_DISTINCT * len(text.index):
                            types[at] = pa.binary()
                yield from blocks

    def _checked(
        self, block: bytes, line: int, columns: _Columns, ragged: _Ragged, fields: Fields
    ) -> Generator[tuple[Rows, int], None, int]:
        """Yield a block's rows, and return the line after it."""
        numbers = self._line_numbers(block, line, len(columns[0].index) + len(ragged))
        rows = self._rows(columns, np.delete(numbers[:-1], list(ragged)), fields)

        padded = {}
        for place, text in ragged.items():
            at = int(numbers[place])
            if re.match(_REMARK, text.strip(f'"{self.delimiter}')):
                continue
            self.require_one_file()
            if fitted := self._fit_to_header(text, is_usual=len(ragged) > len(rows)):
                padded[at] = fitted
            else:
                reason = f"the row does not have the table's {len(self.header.cells)} fields"
                rows.rejects.append(reject_table([at], reason, [text]))
        if padded:
            lines = "\n".join(padded.values()).encode()
            columns, ragged = self._split(lines, dict.fromkeys(columns, _DICTIONARY))
            if ragged:
                raise BadFile("the row's fields cannot be told apart", [*padded][min(ragged)])
            rows = rows.joined(self._rows(columns, np.array(list(padded)), fields))
        yield rows, len(block)
        return int(numbers[-1])

    def _line_numbers(self, block: bytes, first: int, n_rows: int) -> NDArray[np.int64]:
        """The line of each row, and the line after them. A quoted cell can hold line ends."""
        end = b"\n" if b"\n" in block else b"\r"
        n_ends = b'"' in block and np.count_nonzero(np.frombuffer(block, np.uint8) == ord(end))
        if n_rows >= n_ends + (not block.endswith(end)):
            return np.arange(first, first + n_rows + 1)
        self.require_one_file()
        lines = [text.decode(errors="replace") for text in block.splitlines(keepends=True)]
        # An empty line is added, which counts as a row unless a quoted cell is still open.
        reader = csv.reader([*lines, "\n"], delimiter=self.delimiter, skipinitialspace=True)
        starts = [0]
        with suppress(csv.Error):  # an unclosed quote has made one cell too long
            for _ in reader:
                row = lines[starts[-1] : reader.line_num]
                if reader.line_num > len(lines) or self._are_several_rows(row):
                    break
                starts.append(reader.line_num)
        if len(starts) != n_rows + 1:
            raise BadFile("a quotation mark is never closed", first + starts[-1])
        return first + np.array(starts)

    def _are_several_rows(self, lines: list[str]) -> bool:
        """Whether the lines that quotes join have the fields of two rows, as with ditto marks."""
        if len(lines) == 1:
            return False
        counts, in_a_row = [line.count(self.delimiter) for line in lines], self.header.n_named - 1
        return max(counts[1:]) >= in_a_row and sum(counts) >= 2 * in_a_row

    def _split(self, block: bytes, types: dict[int, pa.DataType]) -> tuple[_Columns, _Ragged]:
        if not _is_utf8(block):
            block = block.decode(errors="replace").encode()
        if self.is_spaced:
            block = block.replace(f'{self.delimiter} "'.encode(), f'{self.delimiter}"'.encode())
        try:
            return self._read_csv(block, types, _CACHED_BYTES)
        except pa.ArrowInvalid:  # a quote that is never closed has made one row longer than that
            return self._read_csv(block, types, len(block) + 1)

    def _read_csv(
        self, block: bytes, types: dict[int, pa.DataType], bytes_at_a_time: int
    ) -> tuple[_Columns, _Ragged]:
        ragged = {}

        def set_aside(row: Any) -> str:
            ragged[row.number - 1] = row.text
            return "skip"

        named = {str(at): arrow_type for at, arrow_type in types.items()}
        table = pyarrow.csv.read_csv(
            pa.BufferReader(block),
            pyarrow.csv.ReadOptions(
                column_names=[str(at) for at in range(len(self.header.cells))],
                block_size=bytes_at_a_time,
                use_threads=False,  # so that a row knows its number
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self.delimiter,
                newlines_in_values=b'"' in block,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(include_columns=[*named], column_types=named),
        )
        return dict(zip(types, map(Text.of, table.columns), strict=True)), ragged

    def _rows(self, columns: _Columns, lines: NDArray[np.int64], fields: Fields) -> Rows:
        rows = Rows(self, self.format.dataset, lines, {n: columns[at] for n, at in fields.items()})
        is_empty = np.ones(len(rows), dtype=bool)
        for at in sorted(columns, key=lambda at: len(columns[at].spellings)):  # quickest first
            if is_empty.any():
                is_empty &= columns[at].matches(_BLANK if at else _REMARK)
        is_empty |= self._is_header(rows, fields)
        return rows.where(~is_empty) if is_empty.any() else rows

    def _is_header(self, rows: Rows, fields: Fields) -> Mask:
        """Joined files repeat their header. One with other columns is refused."""
        found = np.zeros(len(rows), dtype=bool)
        if not self.format.width and (time := rows.texts.get("date") or rows.texts.get("dt")):
            found = time.is_in(self.header.cells)
        if found.any():
            for name, at in fields.items():
                differs = found & ~rows.texts[name].is_in([self.header.cells[at]])
                rows.refuse(differs, "a second header has other columns; split the file there")
        return found

    def _fit_to_header(self, text: str, *, is_usual: bool) -> str | None:
        """Trim or pad a row that differs from the header only by empty fields at its end."""
        extra = text.count(self.delimiter) + 1 - len(self.header.cells)
        if extra > 0 and self.format.has_long_rows:
            return text.rsplit(self.delimiter, extra)[0]
        if (
            extra > 0
            and (is_usual or self.format.min_fields)
            and text.endswith(self.delimiter * extra)
        ):
            return text[:-extra]
        n_needed = self.format.min_fields or (np.inf if self.format.width else self.header.n_named)
        if extra < 0 and text.count(self.delimiter) + 1 >= n_needed:
            return text + self.delimiter * -extra
        return None


def _whole_rows(stream: IO[bytes], separators: tuple[bytes, ...]) -> Iterator[tuple[bytes, bytes]]:
    """Blocks that end with a row, each with what was read beyond that."""
    rest = b""
    while True:
        more = stream.read(BLOCK_BYTES)
        block = b"".join([rest, more, stream.readline(BLOCK_BYTES // 8192)])
        if not block:
            return
        end = _end_of_rows(block, separators) if len(more) == BLOCK_BYTES else len(block)
        yield block[:end], (rest := block[end:])


def _end_of_rows(block: bytes, separators: tuple[bytes, ...]) -> int:
    """After the last line end that is in no quoted cell, unless that cell is too long to be one."""
    # A last \r may be half of a \r\n, so it waits for the next block.
    end = last_line = _line_start(block, len(block) - block.endswith(b"\r"))
    while (opening := _open_quote(block, end, separators)) is not None:
        end = _line_start(block, opening)
        if len(block) - end > MAX_LINE_BYTES:
            return last_line
    return end


def _line_start(block: bytes, at: int) -> int:
    start = block.rfind(b"\n", 0, at) + 1
    return block.rfind(b"\r", start, at) + 1 or start


def _open_quote(block: bytes, at: int, separators: tuple[bytes, ...]) -> int | None:
    """Where the quoted cell opens that is still open at this place, if one is.

    Doubled quotes change nothing. A single one after a separator opens or closes a cell. Any other
    closes one or is plain text, as for inches, so nothing before it matters.
    """
    open_or_close = []
    while after := block.rfind(b'"', 0, at) + 1:
        at = after
        while block.endswith(b'"', 0, at):
            at -= 1
        if (after - at) % 2:
            if at and not block.endswith(separators, 0, at):
                break
            open_or_close.append(at)
    return open_or_close[0] if len(open_or_close) % 2 else None


def _is_utf8(block: bytes) -> bool:
    """Several times as fast as decoding it."""
    offsets = pa.py_buffer(np.array([0, len(block)], np.int32))
    try:
        pa.StringArray.from_buffers(1, offsets, pa.py_buffer(block)).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def _has_long_line(block: bytes) -> bool:
    starts = range(0, len(block) - MAX_LINE_BYTES, MAX_LINE_BYTES // 2)
    return any(
        all(block.find(end, start, start + MAX_LINE_BYTES) < 0 for end in (b"\n", b"\r"))
        for start in starts
    )


def _first_long_line(block: bytes) -> int:
    return next((n for n, line in enumerate(block.splitlines()) if len(line) >= MAX_LINE_BYTES), 0)
