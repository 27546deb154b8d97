"""A landing happens whole or not at all, and never over what is not ours."""

from pathlib import Path

import pyarrow.dataset
import pytest

from aq.core.errors import AqError
from aq.core.study import Study
from aq.lake import files
from aq.lake.datasets import WEATHER
from aq.lake.lake import open_lake
from aq.lake.lock import exclusive
from aq.landing.land import land
from aq.readers.source import SIMULATED_MARK
from helpers import aq, lake_rows
from rawfiles import lab_file, lab_row, landed, snapshot, values, write
from store_lakes import measurements, usual_files, weather_file


def two_years(path, value):
    return lab_file(path, *(lab_row(value, day=f"{year}-06-01") for year in (2022, 2023)))


def test_every_bad_file_is_named_and_the_lake_stays_as_it_was(study, tmp_path):
    landed(study, two_years(tmp_path / "first.csv", 1))
    before = snapshot(study.lake)
    two_years(tmp_path / "raw/good.csv", 2)
    lab_file(tmp_path / "raw/words.csv", lab_row("high"))
    lab_file(tmp_path / "raw/dates.csv", lab_row(1, day="2023-02-30"))
    message = aq(study, "land", tmp_path / "raw", status=1).stderr
    assert "words.csv, line 2: not a number ('high')" in message
    assert "dates.csv, line 2: no such date" in message
    assert snapshot(study.lake) == before

    landed(study, tmp_path / "raw", exclude=["words.*", "raw/dates.csv"])
    assert values(study) == [2, 2]


@pytest.mark.parametrize("survived", range(7))
def test_a_landing_stopped_at_any_rename_is_finished_by_the_next(
    study, tmp_path, monkeypatch, survived
):
    landed(study, two_years(tmp_path / "a.csv", 1))
    replace, budget = files.replace, iter(range(survived))

    def stop_midway(source, destination):
        if next(budget, None) is None:
            raise KeyboardInterrupt
        replace(source, destination)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(files, "replace", stop_midway)
        land(study, [two_years(tmp_path / "b.csv", 2)])
    if survived:
        with pytest.raises(AqError, match="half-finished"):
            open_lake(study.lake)
    else:
        assert values(study) == [1, 1]
    landed(study, tmp_path / "b.csv")
    assert values(study) == [2, 2]
    assert lake_rows(study, "select count(*) from lake.ledger") == [(2,)]


def test_a_second_writer_is_told_to_wait(study, tmp_path):
    with exclusive(study):
        result = aq(study, "land", two_years(tmp_path / "a.csv", 1), status=1)
    assert "Another aq or dbt command is working" in result.stderr


@pytest.mark.parametrize(("refusals", "succeeds"), [(2, True), (99, False)])
def test_a_file_that_is_held_is_retried_then_named(tmp_path, monkeypatch, refusals, succeeds):
    rename, held = Path.replace, iter(range(refusals))

    def as_on_windows(source, destination):
        if next(held, None) is not None:
            raise PermissionError
        rename(source, destination)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(files, "RETRY_PAUSES", (0, 0, 0))
    new, old = write(tmp_path / "new", "new"), write(tmp_path / "old.csv", "old")
    if succeeds:
        files.replace(new, old)
    else:
        with pytest.raises(AqError, match=r"old\.csv cannot be changed: another program"):
            files.replace(new, old)
    assert old.read_text() == ("new\n" if succeeds else "old\n")


@pytest.mark.parametrize("result", ["csv/site_registry.csv", "parquet/daily/x.parquet"])
def test_a_folder_with_the_labs_old_results_is_never_written(study, tmp_path, result):
    write(study.home / result, "old")
    with pytest.raises(AqError, match="files that aq did not write"):
        land(study, [two_years(tmp_path / "a.csv", 1)])
    assert snapshot(study.home) == {study.home / result: b"old\n"}


def test_the_studys_own_outputs_never_land(study, tmp_path):
    landed(study, two_years(study.home / "raw/a.csv", 1))
    output = two_years(study.home / "csv/b.csv", 2)
    assert landed(study, tmp_path).files == 0
    with pytest.raises(AqError, match="own outputs"):
        land(study, [output])


def test_a_sync_tools_copies_never_count(study, tmp_path):
    landed(study, two_years(tmp_path / "a.csv", 1))
    folder = study.lake / "pollutants/pollutant_group=NOx_Family/year=2023"
    (folder / "part-0-LAPTOP.parquet").write_bytes((folder / "part-0.parquet").read_bytes())
    write(folder / "desktop.ini", "[.ShellClassInfo]")
    landed(study, lab_file(tmp_path / "b.csv", lab_row(2, hour=1)))
    assert values(study) == [1, 1, 2]


def test_real_files_clear_a_simulated_lake_and_simulated_ones_never_enter_a_real_one(
    study, tmp_path, caplog
):
    caplog.set_level("INFO", "aq")
    simulated = lab_file(tmp_path / "simulated.csv", f"{lab_row(1, hour=5)} {SIMULATED_MARK}")
    real = two_years(tmp_path / "real.csv", 2)
    with pytest.raises(AqError, match=r"is simulated and .* is not"):
        land(study, [simulated, real])
    landed(study, simulated)
    assert open_lake(study.lake).simulated

    landed(study, real)
    assert "simulated data, which was cleared" in caplog.text
    assert (values(study), open_lake(study.lake).simulated) == ([2, 2], False)
    with pytest.raises(AqError, match="holds real data"):
        land(study, [simulated], afresh=True)


def test_a_simulated_studys_marts_and_partitions_never_land(study, tmp_path):
    demo = Study(tmp_path / "demo")
    landed(demo, lab_file(demo.home / "raw/a.csv", f"{lab_row(1)} {SIMULATED_MARK}"))
    mart = two_years(demo.home / "csv/b.csv", 2)
    for path in (mart, mart.parent, demo.lake / "pollutants"):
        with pytest.raises(AqError, match="an output of a simulated study"):
            land(study, [path])
    assert landed(study, two_years(demo.home / "raw/real.csv", 2)).landed == 2


def test_odd_names_stay_text_and_arrow_reads_the_lake_as_it_is(tmp_path):
    study = Study(tmp_path / "the lab's [2027] study!")
    names = ["../O'Hare/a=b%20?", "St. Paul.", "twin", "TWIN"]
    rows = [f"1688234400,{name},{29 + n},-98,20" for n, name in enumerate(names)]
    landed(study, write(tmp_path / "it's [new]!.csv", "dt,site_name,lat,lon,temp", *rows))
    expected = ["../O'Hare/a=b%20?", "St. Paul.", "TWIN (2)", "twin"]
    assert sorted(n for (n,) in lake_rows(study, "select location from lake.weather")) == expected
    weather = pyarrow.dataset.dataset(study.lake / "weather", partitioning="hive").to_table()
    assert sorted(weather["location"].to_pylist()) == expected
    assert weather.drop_columns(["location", "year"]).schema == WEATHER.schema


def test_a_dry_run_describes_and_writes_nothing(study, tmp_path):
    file = lab_file(tmp_path / "a.csv", lab_row(45, parameter=44201), lab_row(1, day="2024-01-02"))
    assert aq(study, "land", "--dry-run", file).stdout.splitlines()[1:] == [
        "  format: lab By_Pollutant",
        "  sites: 480290059",
        "  dates: 2023-06-01 to 2024-01-02",
        "  units: NO2 in ppb, Ozone in ppm",
        "  rows: 2, with 0 rejects",
    ]
    assert not study.home.exists()


def test_a_folder_above_the_lake_is_not_taken_for_a_partition(study, tmp_path):
    nested = Study(tmp_path / "year=1999" / "poc=7" / "location=x")
    raw = usual_files(tmp_path / "raw")
    for each in (study, nested):
        landed(each, raw)
        landed(each, weather_file(tmp_path / "later.csv", "A=B + 5% é.", lat=31))
    assert measurements(nested) == measurements(study)
