"""Fill a study's gaps a year at a time, and write the three tables."""

from collections import defaultdict

import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

from aq.analysis.fill import accuracy, files, gaps, self_test
from aq.analysis.fill.anomalies import Anomalies
from aq.analysis.fill.correction import Correction
from aq.analysis.fill.first_guess import Guesses, guess
from aq.analysis.fill.hours import FEWEST_HOURS, MAKES_HOURS, HourlyTables, Hours, hours_of
from aq.core.console import counted, note, progress_bar
from aq.core.engine import in_parallel
from aq.core.errors import AqError
from aq.core.study import Study
from aq.dbt_run import runner
from aq.dbt_run.views import compiled_views
from aq.lake.integrity import open_verified
from aq.lake.lake import Lake, open_lake
from aq.lake.lock import exclusive
from aq.marts import record, tables
from aq.marts.session import open_session

_MARGIN_DAYS = 15  # of the years on either side, so that a gap across New Year has its edges
_ESTIMATES = pa.schema(
    dict.fromkeys(("id", "hour", "gap_start", "gap_length"), pa.int32())
    | dict.fromkeys(("value", "low", "high"), pa.float64())
)


def fill(study: Study) -> None:
    lake, built = open_lake(study.lake), record.read(study)
    _check_has_hours(lake)
    if not (built and built.is_current(lake)):
        note("Building the marts first, as they say which monitor stands for a site.")
        runner.build(study)
    views = compiled_views("site_hourly", "weather_hourly", files.DAYS_MODEL)
    # One thread in each library: the series run side by side, and sums come out the same each time.
    with exclusive(study), open_session(study, lambda: views) as session, threadpool_limits(1):
        lake = open_verified(study.lake)
        hourly = HourlyTables(session.connection)
        corrections, tests = self_test.learn(hourly)
        by_year = {
            year: _fill_year(hourly.read(year, _MARGIN_DAYS), year, corrections)
            for year in progress_bar(hourly.years, desc="Filling", unit="year")
        }
        filled = pa.concat_tables(by_year.values())
        measure = np.array([series.measure for series in hourly.series])[filled["id"].to_numpy()]
        scores = accuracy.rows(tests, corrections, measure, filled["gap_length"].to_numpy())
        with files.writing(study, lake, session.connection) as drafts:
            drafts.write_hours(by_year)
            drafts.write_days()
            drafts.write_accuracy(list(scores))


def _check_has_hours(lake: Lake) -> None:
    with tables.connect(lake) as connection:
        if not connection.execute(f"from lake.pollutants where {MAKES_HOURS} limit 1").fetchall():
            raise AqError(
                f"{lake.folder.parent} has no hourly samples, and only hours are filled. "
                "Land hourly data: daily summaries and 24-hour samples stay as they are."
            )


def _fill_year(hours: Hours, year: int, corrections: dict[str | None, Correction]) -> pa.Table:
    span, hour = hours_of(year), hours.first_hour + np.arange(hours.values.shape[1])
    wanted, n_left = {}, 0
    for row, series in enumerate(hours.series):
        missing = gaps.fillable(hours.values[row]) & (span.start <= hour) & (hour < span.stop)
        if series.group and missing.any():
            if hours.can_fill(row) and series.group in corrections:
                wanted[row] = np.flatnonzero(missing)
            else:
                n_left += 1
    if n_left:
        note(
            f"In {year}, {counted(n_left, 'record')} stayed unfilled, with under {FEWEST_HOURS} "
            "measured hours, or more hours in gaps than measured."
        )
    anomalies = Anomalies(hours.values)

    def estimates(rows: list[int]) -> pa.Table:
        parts = [guess(anomalies, row, wanted[row]) for row in rows]
        guesses, series = Guesses.joined(parts), hours.series[rows[0]]
        ids = np.repeat([hours.series[row].id for row in rows], [len(p.hour) for p in parts])
        when = (hour[guesses.hour], hour[guesses.gap_start], guesses.gap_length)
        values = corrections[series.group].apply(guesses, series.measure)
        return pa.table([ids, *when, *values], schema=_ESTIMATES)

    by_measure = defaultdict(list)
    for row in wanted:
        by_measure[hours.series[row].measure].append(row)
    parts = in_parallel(estimates, by_measure.values())
    return pa.concat_tables([_ESTIMATES.empty_table(), *parts])
