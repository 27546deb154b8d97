"""The marts of a copy and after a purge, and queries of files that have not landed."""

import json
import shutil
from datetime import date

from aq.lake.row_filter import RowFilter
from aq.maintenance.mirror import mirror
from aq.maintenance.verify import verify
from aq.marts import record
from helpers import aq
from made_lakes import mart, mart_files
from store_lakes import OZONE, contents


def test_a_mirror_builds_the_same_marts(small_study, study):
    mirror(small_study, study)
    aq(study, "build")
    for name in (each.name for each in record.read(small_study).marts):
        assert mart(study, name) == mart(small_study, name), name
    verify(study.lake)


def test_the_marts_follow_a_purge_in_a_slice(small_study, study):
    mirror(small_study, study, RowFilter(groups=("Ozone",)))
    # The whole lake's marts stand in for a first build of the slice.
    for path in (
        *mart_files(small_study),
        record.location(small_study).relative_to(small_study.home),
    ):
        (study.home / path).parent.mkdir(exist_ok=True)
        shutil.copy(small_study.home / path, study.home / path)
    assert mart(study, "pollutant_daily", date_local=date(2019, 6, 1))
    aq(study, "purge", "--file", "mislabelled.csv", "--yes")
    ozone = mart(small_study, "pollutant_daily", parameter_code=OZONE)
    assert mart(study, "pollutant_daily") == [r for r in ozone if r["date_local"].year != 2019]
    assert not [path for path, content in mart_files(study).items() if b"2019-06" in content]


def test_raw_files_and_other_lakes_are_queried_as_if_landed_and_nothing_is_stored(
    small_study, study
):
    query = """select * exclude (site_name, county_name)
        from pollutant_hourly left join weather_hourly using (datetime) order by all"""
    before = contents(small_study.home)
    raw, lake = (
        aq(study, "sql", query, "--format=json", "--from", path).stdout
        for path in (small_study.home / "raw", small_study.home)
    )
    assert raw == lake
    assert len(json.loads(raw)) == 27
    assert contents(small_study.home) == before
    assert not study.home.exists()
