"""Totals and means that a service stamps with the end of their hour, such as rain."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from aq.readers.dates import HOUR
from aq.readers.rows import Mask, Numbers, Parsed, Rows, Text

_OF_STATION = ("station", "lat", "lon", "is_own_name")


def move_back(rows: Rows, names: Collection[str], by: Sequence[str] = ("station",)) -> Rows:
    """Move these fields of each row that is stamped on the hour to the hour before.

    The fields `by` tell stations apart. Returns new rows for the hours that the block has no row
    for. Such an hour is worth a row only if some amount in it is above zero, or if it ended the
    block before. Otherwise the field `zero_before` keeps its zeros, for a file that has that hour.
    """
    clock = "utc" if "utc" in rows else "local"
    stamps = rows.values[clock]
    stations = rows.parse(lambda *texts: texts, *by)
    hours = stations.index.astype(np.int64) * 2**32 + stamps // HOUR
    is_moved = rows.is_kept & (stamps % HOUR == 0)
    amounts = {name: np.where(is_moved, rows.values[name], np.nan) for name in names}

    follows_block = _follows_earlier_block(rows, stations, stamps // HOUR)
    by_hour = np.flatnonzero(rows.is_kept)[np.argsort(hours[rows.is_kept], kind="stable")]
    (following, has_next), (_, has_previous) = (_find(hours + n, hours, by_hour) for n in (1, -1))
    has_amount, has_zero = np.zeros((2, len(rows)), dtype=bool)
    for name, amount in amounts.items():
        has_amount |= amount > 0
        has_zero |= amount == 0
        own = np.where(is_moved, np.nan, rows.values[name])
        rows[name] = np.where(
            np.isnan(own) & has_next, _highest(amount, hours, by_hour)[following], own
        )

    is_new = (has_amount | (has_zero & follows_block)) & ~has_previous
    rows["zero_before"] = _names_of_zeros(amounts, has_zero & ~has_previous & ~is_new)
    added = rows.where(is_new)
    added.texts = {n: text for n, text in added.texts.items() if n in _OF_STATION}
    added.n_repeats = -int((is_new & follows_block).sum())  # the block before has counted that hour
    added.values = {n: values for n, values in added.values.items() if n == "preference"}
    added.values |= {name: amount[is_new] for name, amount in amounts.items()}
    added[clock] = stamps[is_new] - HOUR
    return added


def _names_of_zeros(amounts: dict[str, Numbers], mask: Mask) -> Text:
    names = [
        ",".join(name for name in sorted(amounts) if amounts[name][row] == 0)
        for row in np.flatnonzero(mask)
    ]
    return Text(pa.array(["", *names], pa.binary()), mask.cumsum() * mask)


def _follows_earlier_block(rows: Rows, stations: Parsed[Any], hours: np.ndarray) -> Mask:
    """Which rows come one hour after their station's last row in the blocks before."""
    last_hours = rows.table.inferred.setdefault("last_hours", {})
    last = np.array([last_hours.get(name, -(2**32)) for name in stations.results], np.int64)
    follows = np.asarray(hours - 1 == last[stations.index])
    np.maximum.at(last, stations.index[rows.is_kept], hours[rows.is_kept])
    last_hours.update(zip(stations.results, last, strict=True))
    return follows


def _find(wanted: np.ndarray, hours: np.ndarray, by_hour: np.ndarray) -> tuple[np.ndarray, Mask]:
    """Each wanted hour's first place in `by_hour`, and whether it is there."""
    known = np.append(hours[by_hour], np.iinfo(np.int64).max)
    places = np.searchsorted(known, wanted)
    return places, known[places] == wanted


def _highest(amount: np.ndarray, hours: np.ndarray, by_hour: np.ndarray) -> np.ndarray:
    """At each hour's first place in `by_hour`, the highest amount of its rows."""
    highest = np.full(len(by_hour) + 1, np.nan)
    if len(firsts := np.flatnonzero(np.diff(hours[by_hour], prepend=-(2**62)))):
        highest[firsts] = np.fmax.reduceat(amount[by_hour], firsts)
    return highest
