"""The fewest days whose exclusion would attain a standard. This search only proposes them: the
dbt models then say what the design value would be.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from aq.analysis.naaqs.question import Question
from aq.core.engine import Connection, Row, rows

_TOLERANCE = 1e-9  # a sum of doubles that is exactly at the lowest violation may read below it


class Day(NamedTuple):
    date: date
    value: float
    weight: int  # in a mean


class Part(NamedTuple):
    """A year or a quarter, which adds its own share to the design value."""

    excludable: list[date]  # from the highest
    shares: list[float]  # with none of those days excluded, with one, and so on


def fewest_days(
    connection: Connection, question: Question, row: Row, among: Container[date] | None = None
) -> list[date] | None:
    """For a row of naaqs_design_values. None if no choice `among` the given days is enough."""
    form = question.standard.form
    own_rows = question.rows_behind(row)
    query = f"""
        select date_local, value, {"n_observations" if form == "no2_mean" else 1}, is_valid
        from naaqs_daily where {own_rows} and {question.in_days} and is_used
        order by value desc, date_local"""
    found = connection.execute(query).fetchall()
    days = [Day(*day[:3]) for day in found]
    allowed = {day.date for day in days if among is None or day.date in among}
    limit = row["lowest_violation"] - _TOLERANCE
    if form == "co":
        return _for_second_maxima(days, allowed, limit)
    if form == "lead":
        return _for_three_month_means(days, allowed, limit)
    in_period = f"{own_rows} and {question.in_years}"
    if form == "pm10":
        quarters = rows(connection, f"from naaqs_quarterly where {in_period}")
        return _for_exceedances(days, allowed, limit, quarters)
    years = rows(connection, f"from naaqs_annual where {in_period} and value is not null")
    valid = [day for day, (*_, is_valid) in zip(days, found, strict=True) if is_valid]
    parts: list[Part] = []
    for year in years:
        ranked = valid if year["ranked_among"] == "valid days" else days
        of_year = [day for day in ranked if day.date.year == year["year"]]
        if year["rank"]:
            parts.append(_ranked(of_year, allowed, year["rank"], 1 / len(years)))
        else:
            groups = _grouped(of_year, _quarter if form == "pm25_mean" else _year)
            parts += [_mean(group, allowed, 1 / len(groups) / len(years)) for group in groups]
    return _best_split(parts, limit)


def _year(day: date) -> int:
    return day.year


def _quarter(day: date) -> int:
    return 4 * day.year + (day.month - 1) // 3


def _month(day: date) -> int:
    return 12 * day.year + day.month


def _grouped(days: Sequence[Day], period: Callable[[date], int]) -> list[list[Day]]:
    groups = defaultdict(list)
    for day in days:
        groups[period(day.date)].append(day)
    return list(groups.values())


def _ranked(days: Sequence[Day], allowed: set[date], rank: int, share: float) -> Part:
    """An excluded day still counts toward completeness, so the rank stays as it is."""
    excludable = [day for day in days if day.date in allowed][: max(len(days) - rank, 0)]
    left = list(days)
    shares = [share * left[rank - 1].value]
    for day in excludable:
        left.remove(day)
        shares.append(share * left[rank - 1].value)
    return Part([day.date for day in excludable], shares)


def _mean(days: Sequence[Day], allowed: set[date], share: float) -> Part:
    excludable = [day for day in days if day.date in allowed][: len(days) - 1]
    total, weight = sum(d.value * d.weight for d in days), sum(d.weight for d in days)
    shares = [share * total / weight]
    for day in excludable:
        total, weight = total - day.value * day.weight, weight - day.weight
        shares.append(share * total / weight)
    return Part([day.date for day in excludable], shares)


def _best_split(parts: Sequence[Part], limit: float) -> list[date] | None:
    """Of all ways to take each part's highest days, that with the fewest below the limit."""
    lowest = np.zeros(1)  # the lowest sum of the parts so far, for each number of days excluded
    choices = []
    for part in parts:
        sums = np.full((len(part.shares), len(lowest) + len(part.excludable)), np.inf)
        for n_days, share in enumerate(part.shares):
            sums[n_days, n_days : n_days + len(lowest)] = lowest + share
        choices.append(sums.argmin(axis=0))
        lowest = sums.min(axis=0)
    if lowest.min() >= limit:
        return None
    n_left, chosen = int(np.argmax(lowest < limit)), []
    for part, choice in zip(reversed(parts), reversed(choices), strict=True):
        chosen += part.excludable[: choice[n_left]]
        n_left -= choice[n_left]
    return sorted(chosen)


def _for_exceedances(
    days: Sequence[Day], allowed: set[date], limit: float, quarters: Sequence[Row]
) -> list[date] | None:
    """PM10: an exceedance weighs most in the quarter that has the fewest samples."""
    parts = []
    for of_year in _grouped(days, _year):
        weights = {}
        for quarter in (q for q in quarters if q["year"] == of_year[0].date.year):
            index, n_above = 4 * quarter["year"] + quarter["quarter"] - 1, quarter["n_exceedances"]
            for day in [day for day in of_year if _quarter(day.date) == index][: n_above or 0]:
                weights[day.date] = quarter["expected_exceedances"] / n_above
        excludable = sorted(filter(allowed.__contains__, weights), key=lambda day: -weights[day])
        left = sum(weights.values()) - np.cumsum([0, *(weights[day] for day in excludable)])
        parts.append(Part(excludable, [round(each + _TOLERANCE, 1) / 3 for each in left]))
    return _best_split(parts, limit)


def _for_second_maxima(days: Sequence[Day], allowed: set[date], limit: float) -> list[date] | None:
    """CO: each year may keep one high day."""
    chosen = []
    for high in _grouped([day for day in days if day.value >= limit], _year):
        *others, kept = sorted((day.date for day in high), key=lambda day: day not in allowed)
        chosen += others or [kept]  # a lone day that violates has both of the highs
    return sorted(chosen) if allowed.issuperset(chosen) else None


def _for_three_month_means(
    days: Sequence[Day], allowed: set[date], limit: float
) -> list[date] | None:
    """Lead: from the highest 3-month mean, take the day that weighs most, until none is above."""
    months = {_month(group[0].date): group for group in _grouped(days, _month)}
    chosen: list[date] = []
    while True:
        means = {
            month: np.mean([d.value for d in group]) for month, group in months.items() if group
        }
        windows = [[m for m in range(last - 2, last + 1) if m in means] for last in means]
        whole = [window for window in windows if len(window) == 3]
        worst = max(whole, key=lambda window: sum(means[m] for m in window), default=[])
        if sum(means[month] for month in worst) / 3 < limit:
            return sorted(chosen)
        gains = {
            day: (day.value - means[month]) / max(len(months[month]) - 1, 1)
            for month in worst
            for day in months[month]
            if day.date in allowed
        }
        if not gains:
            return None
        day = max(gains, key=gains.__getitem__)
        months[_month(day.date)].remove(day)
        chosen.append(day.date)
