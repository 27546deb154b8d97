"""A file that has landed is not read again while its size and times show no change."""

import os
import zipfile
from contextlib import suppress

import openpyxl
import pytest

from aq.core.errors import AqError
from aq.landing import checksums, intake
from aq.readers.source import Source
from helpers import lake_rows
from rawfiles import LAB_HEADER, lab_file, lab_row, landed, values


@pytest.fixture
def hashed(monkeypatch):
    names, fingerprint = [], Source.fingerprint
    monkeypatch.setattr(Source, "fingerprint", lambda s: names.append(s.name) or fingerprint(s))
    return names


def test_only_a_new_changed_or_just_written_file_is_hashed(study, tmp_path, monkeypatch, hashed):
    file = lab_file(tmp_path / "a.csv", lab_row(5))
    monkeypatch.setattr(checksums, "_TICK_NS", 3600 * 10**9)
    landed(study, file)
    monkeypatch.setattr(checksums, "_TICK_NS", -(10**9))
    for _ in range(3):  # the first landing came within a tick of the writing, and proved nothing
        assert landed(study, file).files == 0
    assert len(hashed) == 2

    landed(study, file, replace=True)
    landed(study, file)
    assert len(hashed) == 3

    (study.scratch / "checksums.json").write_text('{"cut short": [', encoding="utf-8")
    assert landed(study, file).files == 0


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_members_of_a_zip_may_share_a_name(study, tmp_path, monkeypatch):
    monkeypatch.setattr(checksums, "_TICK_NS", -(10**9))
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for hour in range(6):
            archive.write(lab_file(tmp_path / "a.csv", lab_row(hour, hour)), "a.csv")
    landed(study, tmp_path / "a.zip")
    assert values(study) == list(range(6))


def save(path, value):
    """A plain file, zip or workbook of one row, whose size does not depend on the digit."""
    if path.suffix == ".csv":
        lab_file(path, lab_row(value))
    elif path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("a.csv", f"{LAB_HEADER}\n{lab_row(value)}")
    else:
        book = openpyxl.Workbook()
        for line in (LAB_HEADER, lab_row(value)):
            book.active.append(line.split(","))
        book.save(path)
    return path


@pytest.mark.parametrize("name", ["a.csv", "a.zip"])
@pytest.mark.skipif(os.name == "nt", reason="Windows keeps no time of a file's last change")
def test_a_file_overwritten_with_its_size_and_mtime_restored_lands(
    study, tmp_path, monkeypatch, name
):
    monkeypatch.setattr(checksums, "_TICK_NS", -(10**9))
    before = (file := save(tmp_path / name, 5)).stat()
    landed(study, file)
    os.utime(save(file, 4), ns=(before.st_atime_ns, before.st_mtime_ns))
    landed(study, file)
    assert values(study) == [4]


@pytest.mark.parametrize("name", ["a.csv", "a.zip", "a.xlsx"])
@pytest.mark.parametrize("step", ["one_per_checksum", "read_files"])
def test_a_file_saved_while_it_lands_loses_neither_version(
    study, tmp_path, monkeypatch, name, step
):
    monkeypatch.setattr(checksums, "_TICK_NS", -(10**9))
    file, run = save(tmp_path / name, 5), getattr(intake, step)
    first_version = file.read_bytes()
    with monkeypatch.context() as patch, suppress(AqError):
        patch.setattr(intake, step, lambda *given: save(file, 4) and run(*given))
        landed(study, file)
    landed(study, file)
    assert values(study) == [4]

    file.write_bytes(first_version)
    landed(study, file)
    assert lake_rows(study, "select value + winning_value from lake.conflicts") == [(9,)]


def test_a_log_that_grows_while_it_lands_is_not_refused(study, tmp_path, monkeypatch):
    file, run = save(tmp_path / "a.csv", 5), intake.read_files
    monkeypatch.setattr(
        intake,
        "read_files",
        lambda *given: lab_file(file, lab_row(5), lab_row(6, 1)) and run(*given),
    )
    landed(study, file)
    assert values(study) == [5, 6]
