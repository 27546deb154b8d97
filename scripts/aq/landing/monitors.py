"""Which monitor a row is of, and in what unit: the part that samples and summaries share."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from aq.core import cells, parameters
from aq.core.engine import literals
from aq.lake.datasets import FLAG, NUMBER, PRELIMINARY_SOURCES, TEXT, WHOLE
from aq.readers.format import TO_INFER
from aq.readers.rows import Mask, Numbers, Parsed, Rows

SITE = ("aqsid", "state", "county", "site", "any_site")
OZONE = 44201
NO_VALUE = "no value"
MISSING_CODE = "the value is a missing-value code"

# Between two rows of one key: EPA, then a state or a source that is not named, then preliminary
# data, and non-regulatory data last.
SOURCE_RANK = f"""case
    when is_non_regulatory then 3
    when data_source = 'EPA' then 0
    when data_source in ({literals(PRELIMINARY_SOURCES)}) then 2
    else 1 end"""

# With --replace, a file drops only those rows of the lake that equal its own in these columns.
MONITOR_AND_SOURCE = (
    "aqsid",
    "parameter_code",
    "poc",
    "duration_code",
    "data_source",
    "is_non_regulatory",
)

_SOURCES = {"epa": "EPA", "usepa": "EPA", "aqs": "EPA", "airnow": "AirNow"}
_HIGH_CODES = (9999, 9999.9, 99999)
# Missing-value codes that can be real values too: a pressure, or a dust storm in EPA's files.
_DOUBTFUL_CODES = (999, 999.9)
_DURATIONS = {
    "1hour": "1",
    "60minute": "1",
    "24hour": "7",
    "1440minute": "7",
    "3hour": "B",
    "180minute": "B",
    "5minute": "H",
    "24hrblkavg": "X",
    "3hrblkavg": "Y",
    "8hrrunavgbeginhour": "W",
    "8hrrunavgendhour": "Z",
}


class Series(NamedTuple):
    """What a monitor's rows share: everything but their time, value and qualifier."""

    aqsid: str
    parameter_code: int
    pollutant_name: str
    pollutant_group: str
    poc: int
    duration_code: str | None  # None where it has to be inferred
    units: str
    factor: float | None  # to those units; None where ozone's unit has to be inferred
    method_code: str | None
    data_source: str | None
    min_value: float
    max_value: float
    unconvertible: str | None  # the unit that the file gave, if no factor leads from it
    is_non_regulatory: bool


SERIES_SCHEMA = pa.schema(
    dict.fromkeys(Series._fields, TEXT)
    | dict.fromkeys(("parameter_code", "poc"), WHOLE)
    | dict.fromkeys(("factor", "min_value", "max_value"), NUMBER)
    | {"is_non_regulatory": FLAG}
)


def series_of(rows: Rows) -> Parsed[Series]:
    fields = ("parameter", "poc", "duration", "unit", "method", "source", "is_non_regulatory")
    return rows.parse(_series, *SITE, *fields)


def group_and_site(series: Series) -> tuple[str, str]:
    return series.pollutant_group, series.aqsid


def concentrations(rows: Rows, series: Parsed[Series], name: str) -> Numbers:
    values = rows.number(name)
    is_code = rows.is_missing_code(values)
    if (values >= min(_DOUBTFUL_CODES)).any():
        is_code |= np.isin(values, _HIGH_CODES)
        is_code |= np.isin(values, _DOUBTFUL_CODES) & series.array(bool, _takes_them_for_codes)
    rows.reject(is_code, MISSING_CODE, name)
    return values


def _takes_them_for_codes(series: Series) -> bool:
    return series.pollutant_group != parameters.OTHER and series.data_source != "EPA"


def refuse_other_units(rows: Rows, series: Parsed[Series], has_value: Mask) -> None:
    for place, found in enumerate(series.results):
        if found and found.unconvertible is not None:
            rows.refuse(
                has_value & (series.index == place),
                f"{found.pollutant_name} in the unit '{found.unconvertible}' "
                f"cannot be converted to {found.units}"
                if found.unconvertible
                else f"{found.pollutant_name} has no unit; give it with --units",
            )


def out_of_range(value: str) -> str:
    """The reason to reject a value, in SQL. Noise puts small values just below zero: they stay."""
    return f"""case when {value} not between min_value and max_value then
        format('impossible for {{}}, which lies from {{:g}} to {{:g}} {{}}',
            pollutant_name, min_value, max_value, units) end"""


def converted(value: str, factor: str = "factor") -> str:
    """SQL for value x factor, rounded so that 71 ppb gives the same double as 0.071 ppm."""
    return f"round({value} * {factor} * 1e9) / 1e9 + 0"  # round(x, 9) calls pow() for each row


@lru_cache(maxsize=2**16)
def _series(*texts: str | None) -> Series:
    *site, parameter_text, poc, duration, unit, method, source, is_non_regulatory = texts
    aqsid = cells.site_id(*site)
    parameter = parameters.parameter(parameter_text)
    factor: float | None
    if unit == TO_INFER:
        is_voc = parameter.code // 1000 in (43, 45)
        units = parameter.units or ("ppbC" if is_voc else "unknown")
        factor = None if parameter.code == OZONE else 1.0
    else:
        units, factor = parameters.conversion(parameter, unit)
    if duration == TO_INFER:
        duration_code = "1" if parameter.units in ("ppm", "ppb") else None  # gases are hourly
    else:
        duration_code = _duration(duration)
    return Series(
        aqsid,
        parameter.code,
        parameter.name,
        parameter.group,
        cells.whole(poc, "POC"),
        duration_code,
        units,
        factor,
        cells.code(method, 3, "method code") if method and method[0].isdigit() else None,
        _SOURCES.get(cells.key(source), source.upper()) if source else None,
        parameter.min_value,
        parameter.max_value,
        (unit or "") if factor is None and unit != TO_INFER else None,
        bool(cells.yes_or_no(is_non_regulatory)),
    )


def _duration(text: str | None) -> str:
    """AQS's code. A duration that no mart uses keeps its own words."""
    if text is None:
        raise ValueError("the duration is missing")
    if code := re.fullmatch(r"0?(\w)([.,]0)?", text):
        return code[1].upper()
    if not re.search(r"[A-Za-z]", text):
        raise ValueError("not an AQS duration")
    return _DURATIONS.get(cells.key(text).removesuffix("s"), text.upper())
