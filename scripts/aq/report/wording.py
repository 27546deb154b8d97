"""Names, lists, dates and statistics as the pages' sentences give them."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date

from aq.analysis import numbers
from aq.core.console import counted
from aq.core.parameters import known_parameter, with_code
from aq.core.project import seed
from aq.marts.reading import Row

_STATISTICS = {
    "max_8hr": "daily maximum 8-hour mean",
    "mean": "daily mean",
    "max_1hr": "daily maximum hour",
}
_SUSPICIONS = {
    "negative": "far below zero",
    "pm25_above_pm10": "PM2.5 above PM10",
    "spike": "a spike",
    "stuck": "stuck at one value",
}


def parameter_name(code: int) -> str:
    """The name, with the code where the name usually means another parameter, as PM2.5 does."""
    parameter = with_code(code)
    usual = known_parameter(parameter.name)
    return f"{parameter.name} ({code})" if usual and usual.code != code else parameter.name


def region(sites: list[Row]) -> str:
    """Such as `Bexar, TX, 2011-2015`, from the sites themselves."""
    if not sites:
        return "an empty study"
    states = {row["county_fips"][:2]: row["state"] for row in seed("counties")}
    with_ids = [site for site in sites if site["county_code"]]
    counties = {site["aqsid"][:5]: site["county_name"] or site["aqsid"][:5] for site in with_ids}
    in_states = sorted({states.get(fips[:2], fips[:2]) for fips in counties})
    where = ", ".join(in_states) if len(in_states) <= 3 else f"{len(in_states)} states"
    if not counties:
        where = counted(len(sites), "site")
    elif len(counties) > 2:
        where = f"{len(counties)} counties of {where}"
    else:
        where = f"{' and '.join(sorted(counties.values()))}, {where}"
    first = min(site["first_date"] for site in sites).year
    last = max(site["last_date"] for site in sites).year
    return f"{where}, {numbers.span(first, last)}"


def concentration(value: float | None, parameter_code: int) -> str:
    """Ozone keeps its three decimals, as in 0.070."""
    if value is None:
        return ""
    return f"{value:.3f}" if with_code(parameter_code).group == "Ozone" else f"{value:g}"


def listed(words: Iterable[str], last_joint: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {last_joint} {last}" if others else last


def in_formats(files: Counter[str]) -> str:
    """From the number of files in each format."""
    return listed(f"{counted(n, 'file')} in the format “{name}”" for name, n in files.most_common())


def day_ranges(days: Iterable[date]) -> str:
    return _ranges(days, date.toordinal, "%Y-%m-%d")


def month_ranges(months: Iterable[date]) -> str:
    return _ranges(months, lambda month: 12 * month.year + month.month, "%B %Y")


def _ranges(dates: Iterable[date], number: Callable[[date], int], spelling: str) -> str:
    """Dates whose numbers follow on are joined: `May 2023 to July 2023, March 2024`."""
    runs: dict[int, list[date]] = {}
    for place, each in enumerate(sorted(dates)):
        runs.setdefault(number(each) - place, []).append(each)
    ends = (sorted({run[0], run[-1]}) for run in runs.values())
    return ", ".join(" to ".join(end.strftime(spelling) for end in each) for each in ends)


FILTERS: dict[str, Callable[..., str]] = {
    "concentration": concentration,
    "day_ranges": day_ranges,
    "in_formats": in_formats,
    "listed": listed,
    "month_ranges": month_ranges,
    "parameter_name": parameter_name,
    "statistic": _STATISTICS.__getitem__,
    "suspicion": _SUSPICIONS.__getitem__,
}
