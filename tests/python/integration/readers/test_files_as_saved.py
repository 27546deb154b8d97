"""A file as people and their programs save it lands like a clean one, or says why not."""

import csv
import gzip
import io
import json
import random
import re
import zipfile

import openpyxl
import pytest

from aq.core.errors import AqError
from aq.core.study import Study
from aq.landing.land import land
from aq.readers import api_reply, delimited, source
from helpers import aq, lake_rows
from rawfiles import API_HEADER, contents, lab_file, lab_row, landed, rd_row, values, write

TABLE = [
    API_HEADER.split(","),
    *(
        f"06,037,0002,42602,1,34.1,-117.9,2022-01-0{day},{hour:02}:00,{day + hour / 8},"
        "Parts per billion,1,,099,2022-05-20".split(",")
        for day in (3, 4)
        for hour in (0, 9, 13)
    ),
]


def saved(table=TABLE, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(table)
    return text.getvalue()


CLEAN = saved()
HEADER, BODY = CLEAN.split("\n", 1)


def respelled(dates):
    return re.sub(r"(2022)-0(\d)-(0?)(\d\d?)", dates, CLEAN)


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook():
    book, packed = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes", "on this download"])
    sheet = book.create_sheet("data")
    for row in TABLE:
        sheet.append(row)
    book.save(packed)
    return packed.getvalue()


def reply(**header):
    rows = [dict(zip(TABLE[0], row, strict=True)) for row in TABLE[1:]]
    return json.dumps({"Header": [{"status": "Success"} | header], "Data": rows}, indent=2)


VARIANTS = {
    "gzip": gzip.compress(CLEAN.encode()),
    "zip with a folder": zipped(**{"hourly/": "", "hourly/a.csv": CLEAN, "notes.pdf": "%PDF-1.4"}),
    "workbook": workbook(),
    "json": reply(),
    "byte-order mark": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "tabs": saved(delimiter="\t"),
    "pipes and decimal commas": saved(delimiter="|").replace(".", ","),
    "semicolons and decimal commas": saved(delimiter=";").replace(".", ","),
    "quotes and spaces": saved(quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "header case and spaces": f"{HEADER.upper().replace('_', ' ')}\n{BODY}",
    "header dots": f"{HEADER.title().replace('_', '.')}\n{BODY}",
    "dropped zeros": CLEAN.replace("06,037,0002", "6,37,2").replace(",099,", ",99,"),
    "codes as floats": CLEAN.replace("06,037,0002,42602,1,", "6.0,37.0,2.0,42602.0,1.0,"),
    "month first": respelled(r"\2/\4/\1"),
    "day first": respelled(r"\3\4/0\2/\1"),
    "month names": CLEAN.replace("2022-01-03", "3-Jan-22").replace("2022-01-04", "Jan 4 2022"),
    "clock of twelve hours": CLEAN.replace("13:00", "1:00:00 PM").replace(",00:00", ",12:00 AM"),
    "empty rows": CLEAN.replace("\n", "\n\n  \n" + "," * 14 + "\n"),
    "joined, with the header again": CLEAN + HEADER,
    "times without zeros or colons": CLEAN.replace("09:00", "900").replace(",00:00", ",0"),
    "dates as readr writes them": re.sub(r"(01-0\d),", r"\1T00:00:00Z,", CLEAN),
    "title": "Hourly NO2, Azusa\n\n" + CLEAN,
    "reordered and extra columns": saved([[n, *reversed(row)] for n, row in enumerate(TABLE)]),
    "a last empty field": f"{HEADER}\n" + BODY.replace("\n", ",\n"),
    "another encoding in an unused column": saved([[*row, "Doña"] for row in TABLE]).encode(
        "cp1252"
    ),
}


def file_of(content, folder):
    path = folder / "download.dat"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.fixture(scope="module")
def clean_rows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    landed(Study(folder / "study"), file_of(CLEAN, folder))
    rows = contents(Study(folder / "study"))
    assert [row[0] for row in rows] == ["060370002"] * 6
    return rows


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_lands_like_the_clean_file(study, tmp_path, clean_rows, name):
    assert landed(study, file_of(VARIANTS[name], tmp_path)).rejects == 0
    assert contents(study) == clean_rows


@pytest.mark.parametrize("name", ["crlf", "cr", "json", "empty rows"])
@pytest.mark.parametrize("block", [7, 101])
def test_the_size_of_a_block_changes_nothing(study, tmp_path, clean_rows, monkeypatch, name, block):
    for module in (delimited, api_reply):
        monkeypatch.setattr(module, "BLOCK_BYTES", block)
    assert landed(study, file_of(VARIANTS[name], tmp_path)).rejects == 0
    assert contents(study) == clean_rows


def test_dates_that_could_be_either_are_refused_until_the_order_is_given(study, tmp_path):
    file = lab_file(tmp_path / "a.csv", lab_row(1, day="01/02/2024"))
    with pytest.raises(AqError, match=r"01/02/2024, could have .* --date-order"):
        landed(study, file)
    landed(study, file, date_order="dmy")
    assert lake_rows(study, "select date_local::text from lake.pollutants") == [("2024-02-01",)]


def test_rd_rows_may_end_early_but_a_damaged_first_row_is_no_title(study, tmp_path):
    rows = ["X" + rd_row(1), rd_row(2, hour=1), rd_row(3, hour=2)[:-14], rd_row(4, hour=3)[:-3]]
    landed(study, write(tmp_path / "a.txt", *rows, rd_row(56, hour=4)[:-16]))
    assert values(study) == [2, 3, 4]
    assert lake_rows(study, "select line from lake.rejects order by line") == [(1,), (5,)]


NOISE = random.Random(1).randbytes(5000)
BAD = {
    "cut short or damaged": gzip.compress((CLEAN * 5000).encode())[:-500],
    "it is empty": b"",
    "no known format": NOISE,
    "download.dat/a.pdf: it is in no known format": zipped(**{"a.pdf": "%PDF-1.4"}),
    "it is cut short": zipped(a=CLEAN)[:-30],
    "lacks the column Sample Measurement": CLEAN.replace("sample_measurement", "x"),
    "line 3: a quotation mark is never closed": CLEAN.replace(",09:00", ',"09:00', 1),
    "line 4: a quotation mark is never closed": re.sub(r"(3,13:00.*,)", r'\1"', CLEAN),
    "line 8: a second header": CLEAN
    + HEADER.replace("date_local,time_local", "time_local,date_local"),
    "more than one reply": reply() + reply(),
    "it is UTF-16": CLEAN.encode("utf-16"),
    "line 8: a line is longer than the limit": CLEAN + "x" * 300_000,
    "over the limit of 5,000 columns": HEADER + ",x" * 5000,
    "JSON is cut short": reply()[:-200],
    "a request that failed": reply(status="Failed", url="?key=secret"),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_named_with_its_cause(study, tmp_path, cause):
    with pytest.raises(AqError, match=r"download\.dat") as error:
        land(study, [file_of(BAD[cause], tmp_path)])
    assert cause in str(error.value)
    assert "secret" not in str(error.value)
    assert not study.lake.exists()


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped(a=content)])
def test_a_file_over_the_unpacked_limit_is_refused(study, tmp_path, monkeypatch, pack):
    monkeypatch.setattr(source, "MAX_UNPACKED_BYTES", 10**5)
    with pytest.raises(AqError, match="over the limit"):
        land(study, [file_of(pack((CLEAN + BODY * 500).encode()), tmp_path)])


def test_a_bad_value_deep_in_a_file_keeps_its_line(study, tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 2**20)
    rows = [lab_row(1, hour=n % 24, poc=n // 24) for n in range(60_000)]
    rows[100], rows[200], rows[49_999] = "", "too,few", lab_row("1O.5")
    outcome = landed(study, lab_file(tmp_path / "a.csv", *rows))
    assert "a.csv, line 50001: not a number ('1O.5')" in " ".join(outcome.notes)
    assert lake_rows(study, "select line from lake.rejects order by line") == [(202,), (50_001,)]


@pytest.mark.parametrize(
    "table",
    [
        ("aqsid,pollutant,start_date,end_date,n_hours", "480290032,Ozone,2011-01-01,2015-12-31,9"),
        ("AQS Site ID,Site Name,Status", "480290032,Northwest,Pending"),
        ("aqsid,year_month,site_name,county_name,mean", "480290032,2023-01,Northwest,Bexar,1"),
    ],
)
def test_a_stray_table_is_no_list_of_events_or_sites(study, tmp_path, table):
    with pytest.raises(AqError, match="no known format"):
        land(study, [write(tmp_path / "a.csv", *table)])


def test_strays_in_a_folder_are_listed_and_skipped(study, tmp_path):
    write(tmp_path / "raw/a.csv", CLEAN)
    write(tmp_path / "raw/desktop.ini", "[.ShellClassInfo]")
    (tmp_path / "raw/manual.pdf").write_bytes(b"%PDF-1.4\n" + NOISE)
    result = aq(study, "land", tmp_path / "raw")
    assert re.findall(r"Skipped .*raw.(\S+):", result.stderr) == ["desktop.ini", "manual.pdf"]
    assert result.stdout.startswith("Read 6 rows from 1 file: 6 landed")
