"""Samples: one value of one monitor, over an hour, a day or some other duration."""

import re

import numpy as np
import pyarrow as pa

from aq.lake.datasets import POLLUTANTS
from aq.lake.lake import Lake
from aq.landing import doubtful_units, inference, midnight_hours, monitors
from aq.landing.batch import Batch, dates_of, numbers, times, years
from aq.landing.dataset_rules import DatasetRules
from aq.landing.spill_file import SpillFile
from aq.readers.clock import local_standard_time
from aq.readers.format import DELETE
from aq.readers.rows import Rows

QUALIFIERS = ("null_code", "qualifier", *(f"qualifier_{n}" for n in range(2, 11)))


def to_batch(rows: Rows) -> Batch:
    is_void = rows.has("null_code") | rows.values.get("is_deleted", False)
    is_void |= rows.values.get("action") == DELETE
    if is_void.any():  # a voided sample has no value, even if the file writes one such as -999
        rows["value"] = np.where(is_void, np.nan, rows.number("value"))
    doubtful_units.check(rows, "value")
    series = monitors.series_of(rows)
    start = local_standard_time(rows)
    value = monitors.concentrations(rows, series, "value")
    qualifier = rows.parse(_qualifier_codes, *QUALIFIERS)

    # An empty value voids the lake's sample only if a qualifier says why. Otherwise it is a reject.
    is_void |= np.isnan(value) & qualifier.array(bool, bool)
    rows.reject(np.isnan(value) & ~is_void, monitors.NO_VALUE)
    monitors.refuse_other_units(rows, series, ~is_void)
    columns = {
        "datetime": times(start),
        "year": years(start),
        "value": numbers(value),
        "qualifier": qualifier.arrow(pa.string()),
        "changed_on": dates_of(rows, "changed_on", strict=False),
    }
    if "action" in rows.values:
        columns["action"] = rows.values["action"]
    return Batch(columns, series, start)


def incoming(spill: SpillFile, _: Lake) -> str:
    factor, duration, joins = "factor", "series.duration_code", ""
    if inference.is_needed(spill.connection):
        inference.infer_units_and_durations(spill)
        hour, day = (f"'{code}'::series_pollutants_duration_code" for code in "17")
        factor = "coalesce(factor, if(abs(value) >= ppb.from_value, 0.001, 1))"
        duration = f"coalesce({duration}, if(filters.series is null, {hour}, {day}))"
        # A join key is made null where the row cannot match, so DuckDB skips nearly every row.
        joins = """
            left join ozone_in_ppb as ppb
                on ppb.series = if(factor is null, staged.series, null)
                and ppb.ledger_id = staged.ledger_id and ppb.day = datetime::date
            left join filter_samples as filters
                on filters.series = if(datetime = datetime::date, staged.series, null)
                and filters.ledger_id = staged.ledger_id and filters.start = datetime"""
    return f"""
        select
            staged.*,
            series.* exclude (series, duration_code),
            datetime::date as date_local,
            {duration} as duration_code,
            {monitors.converted("value", factor)} as sample_measurement,
            {monitors.out_of_range("sample_measurement")} as problem
        from staged_pollutants as staged
        inner join series_pollutants as series using (series)
        {joins}
    """


def _qualifier_codes(*texts: str | None) -> str | None:
    """The codes alone: the API writes `BF - Precision/Zero/Span.`"""
    codes = (
        code.upper()
        for text in texts
        if text
        for code in re.findall(r"(?:^|[,;.]\s*)(\w{1,3})\s-\s", text)
        or re.findall(r"[^\s,;]+", text)
    )
    return ",".join(dict.fromkeys(code.removesuffix(".0") for code in codes)) or None


RULES = DatasetRules(
    POLLUTANTS,
    to_batch,
    incoming,
    key=("aqsid", "parameter_code", "poc", "duration_code", "datetime"),
    values=("sample_measurement",),
    series_schema=monitors.SERIES_SCHEMA,
    buffer_of=monitors.group_and_site,
    rank=monitors.SOURCE_RANK,
    replaced_by=monitors.MONITOR_AND_SOURCE,
    amend=midnight_hours.mark,
    also_amended=midnight_hours.following_years,
)
