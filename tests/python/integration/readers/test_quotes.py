"""Wherever a file is cut into blocks, its quotation marks cost no row and make none."""

import csv
import random

import pytest

from aq.readers import delimited
from aq.readers.errors import BadFile
from aq.readers.options import Options
from aq.readers.recognise import recognise
from aq.readers.source import sources_in
from rawfiles import LAB_HEADER, lab_row, write

NAMES = ("Lake", '6" pipe', 'a ""b', '""', '"a,"', '"a\nb"', '"\n"', '"a ""b""\n""c"""', '"a" 6"')


def names_and_lines(path):
    [source] = sources_in(path)
    table, found = recognise(source, Options()), []
    for rows, _ in table.blocks(table.fields):
        assert not rows.rejects
        names = rows.texts["site_name"]
        found += zip(names.spellings.take(names.index).to_pylist(), rows.lines, strict=True)
    return [(name.decode(), line) for name, line in found]


def named(name):
    return lab_row(1).replace("Calaveras Lake_0059", name)


@pytest.mark.parametrize(("comma", "end"), [(",", "\n"), (", ", "\r\n"), (",", "\r")])
@pytest.mark.parametrize("block_bytes", [70, 333, 2000])
def test_stray_quotes_and_quoted_line_ends_read_as_in_one_piece(
    tmp_path, monkeypatch, block_bytes, comma, end
):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", block_bytes)
    rows = [named(name) for name in random.Random(block_bytes).choices(NAMES, k=150)]
    text = "\n".join([LAB_HEADER, *rows]).replace("x,", f"x{comma}").replace("\n", end)
    (file := tmp_path / "a.csv").write_bytes(text.encode())
    reader = csv.reader(text.splitlines(keepends=True), skipinitialspace=True)
    expected = [(row[-1].strip(), reader.line_num - row[-1].count(end)) for row in reader]
    assert [(name.strip(), line) for name, line in names_and_lines(file)] == expected[1:]


def test_a_first_cell_may_have_two_lines_but_two_ditto_marks_make_no_cell(tmp_path):
    header, row = f"note,{LAB_HEADER}", named("Lake")
    two_lines = write(tmp_path / "a.csv", header, f'"a\nb",{row}', f",{row}")
    assert names_and_lines(two_lines) == [("Lake", 2), ("Lake", 4)]
    with pytest.raises(BadFile, match="never closed"):
        names_and_lines(write(tmp_path / "b.csv", header, *[f'",{row}'] * 2))


@pytest.mark.parametrize("block_bytes", [70, 2**20])
@pytest.mark.parametrize("n_rows_after", [1, 3000])
def test_an_unclosed_quote_swallows_no_rows(tmp_path, monkeypatch, block_bytes, n_rows_after):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", block_bytes)
    rows = [named("Lake"), named('"Lake'), *[lab_row(1)] * n_rows_after]
    with pytest.raises(BadFile, match="never closed") as error:
        names_and_lines(write(tmp_path / "a.csv", f"{LAB_HEADER},", *rows))
    assert error.value.line == 3
