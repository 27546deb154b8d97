"""Lakes written row by row, past landing's checks, and a look at the marts built from them."""

import tempfile
from collections import defaultdict
from datetime import date, datetime, timedelta
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from aq.core import engine
from aq.core.project import seed
from aq.lake.change import changing
from aq.lake.datasets import DATASETS
from aq.marts import record

SITE = "480290052"
DAY = date(2023, 5, 1)
OZONE, CO, SO2, NO2 = 44201, 42101, 42401, 42602
PM25, PM10, LEAD = 88101, 81102, 14129


def _monitor(parameter, day):
    (facts,) = [row for row in seed("parameters") if row["parameter_code"] == str(parameter)]
    return {
        **{name: facts[name] for name in ("pollutant_name", "pollutant_group", "units")},
        "aqsid": SITE,
        "parameter_code": parameter,
        "poc": 1,
        "date_local": day,
        "duration_code": "1",
        "data_source": "EPA",
        "is_non_regulatory": False,
    }


def _hour(day, hour):
    return datetime(day.year, day.month, day.day) + timedelta(hours=hour)


def samples(parameter, values, day=DAY, first_hour=0, step_hours=1, **columns):
    return [
        _monitor(parameter, day)
        | {"datetime": _hour(day, first_hour + i * step_hours), "sample_measurement": value}
        | columns
        for i, value in enumerate(values)
    ]


def summary(parameter, day=DAY, **columns):
    usual = {"windows_per_day": 0, "excludes_events": False, "observation_count": 24}
    return _monitor(parameter, day) | usual | columns


def weather(location, temperatures, day=DAY, **columns):
    return [
        {"location": location, "date_local": day, "temp_c": temperature, "is_daily": False}
        | {"datetime": _hour(day, hour), "datetime_utc": _hour(day, hour + 6)}
        | columns
        for hour, temperature in enumerate(temperatures)
    ]


def ledger_row(number, **columns):
    """A landed file of 100 rows, none of them refused."""
    counts = {"read": 100, "landed": 100} | dict.fromkeys(
        ("duplicate", "conflict", "rejected", "displaced"), 0
    )
    return (
        {"ledger_id": number, "landing": number, "file_name": f"{number}.csv", "sha256": "0" * 64}
        | {"landed_at": datetime(2024, 1, 1), "dataset": "pollutants", "format": "AQS RD"}
        | {f"rows_{name}": count for name, count in counts.items()}
        | columns
    )


def make_lake(study, **datasets):
    """Replace the study's lake with these rows, given by the name of their dataset."""
    with engine.connect(Path(tempfile.gettempdir())) as connection, changing(study) as change:
        change.start_afresh(connection, simulated=False)
        for name, rows in datasets.items():
            dataset = DATASETS[name]
            files = defaultdict(list)
            for row in rows:
                by = dataset.partitioned_by
                files[dataset.path(*((row[by], row["date_local"].year) if by else ()))].append(row)
            for path, part in files.items():
                connection.register("part", pa.Table.from_pylist(part, dataset.schema))
                change.write(connection, dataset, "select * from part", path)


def mart(study, name, **where):
    """The rows of a mart's Parquet file that have the given values."""
    (path,) = [mart.parquet for mart in record.read(study).marts if mart.name == name]
    with pq.ParquetFile(study.home / path) as file:
        return [row for row in file.read().to_pylist() if where.items() <= row.items()]


def mart_files(study):
    """The content of every file that the last build wrote."""
    paths = [path for mart in record.read(study).marts for path in mart.paths]
    return {path: (study.home / path).read_bytes() for path in paths}
