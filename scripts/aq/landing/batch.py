"""A block of rows with its columns typed, and the conversions that every dataset needs."""

import threading
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from aq.readers.dates import DAY, to_date
from aq.readers.rows import Parsed, Rows, Seconds

FIRST_DAY = date(1957, 1, 1)  # AQS begins then
IMPOSSIBLE_DATE = f"the date is before {FIRST_DAY.year} or after tomorrow"

_DAYS = np.arange("1898-12-31", "2101-01-02", dtype="datetime64[D]")
_YEAR_OF_DAY = _DAYS.astype("datetime64[Y]").astype(np.int16) + np.int16(1970)


@dataclass
class Batch:
    columns: dict[str, Any]  # NumPy or Arrow arrays, a value for each row
    # What many rows share, such as their monitor and unit. A staged row has only its number.
    series: Parsed[Any] | None = None
    starts: Seconds | None = None  # for a site's measurements: each row's local standard time


class Numbering:
    """A number for each thing that rows share, the same in every block and thread."""

    def __init__(self) -> None:
        self._numbers: dict[Any, int] = {}
        self._lock = threading.Lock()

    def of(self, keys: list[Any]) -> NDArray[np.int32]:
        """None, of a rejected row, gets 0."""
        with self._lock:
            known = self._numbers
            return np.array([known.setdefault(k, len(known)) if k else 0 for k in keys], np.int32)

    def table(self, name: str, schema: pa.Schema) -> pa.Table:
        """The keys, which are named tuples, each with its number."""
        rows = [{**key._asdict(), name: number} for key, number in self._numbers.items()]
        return pa.Table.from_pylist(rows, schema.append(pa.field(name, pa.int32())))


def times(seconds: Seconds) -> pa.Array:
    return pa.array(seconds * 1_000_000, pa.timestamp("us"))


def years(seconds: Seconds) -> NDArray[np.int16]:
    days = seconds // DAY - _DAYS[0].astype(np.int64)
    return np.asarray(_YEAR_OF_DAY.take(days, mode="clip"))


def numbers(values: NDArray[np.float64]) -> pa.Array:
    is_missing = np.isnan(values)
    return pa.array(values, mask=is_missing if is_missing.any() else None)


def dates_of(rows: Rows, name: str, *, strict: bool = True) -> pa.Array:
    # EPA's lists give planned ends of a monitor's periods, as far off as 2100.
    last_day = date.max if name.endswith("_end") else _tomorrow()

    def day(text: str | None) -> int | None:
        if text is None:
            return None
        seconds = rows.table.stamp(text, name).seconds
        if not FIRST_DAY <= to_date(seconds) <= last_day:
            raise ValueError(IMPOSSIBLE_DATE)
        return seconds // DAY

    return rows.parse(day, name, strict=strict).arrow(pa.int32()).cast(pa.date32())


def reject_impossible_dates(rows: Rows, batch: Batch) -> None:
    first, after_last = np.array([FIRST_DAY, _tomorrow() + timedelta(1)], "datetime64[us]")
    for name in ("datetime", "date_local", "starts_at", "ends_before"):
        if name in batch.columns:
            when = batch.columns[name].to_numpy(zero_copy_only=False)
            is_late = when > after_last if name == "ends_before" else when >= after_last
            rows.reject((when < first) | is_late, IMPOSSIBLE_DATE, "date", "first", "last")


def _tomorrow() -> date:
    """The last date that a row may have: in the site's time zone it may be tomorrow already."""
    return date.today() + timedelta(1)
