"""The three tables as Parquet files, which appear together or not at all."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from aq.analysis.fill.accuracy import Row
from aq.analysis.fill.hours import HOUR_US, IS_SAME_SERIES, hours_of
from aq.core.engine import Connection, file_list
from aq.core.study import FILL_ACCURACY, FILLED_DAYS, FILLED_HOURS, Study
from aq.lake import files
from aq.lake.lake import Lake
from aq.marts import filled

DAYS_MODEL = "int_filled_days"
_BATCH_ROWS = 122_880
_SCORES = pa.schema(
    {"method": pa.string()}
    | dict.fromkeys(("measure", "shortest_gap", "longest_gap"), pa.int32())
    | dict.fromkeys(("n_hours_tested", "n_hours_filled"), pa.int64())
    | dict.fromkeys(("rmse", "mae", "bias", "rmse_ratio", "coverage"), pa.float64())
)


@dataclass(frozen=True)
class Drafts:
    study: Study
    lake: Lake
    connection: Connection  # has the tables of `hours.HourlyTables`

    def write_hours(self, estimates: dict[int, pa.Table]) -> None:
        self._write(FILLED_HOURS, (self._hours(*each) for each in estimates.items()))

    def _hours(self, year: int, estimates: pa.Table) -> str:
        self.connection.register("estimates", estimates)
        span = hours_of(year)
        return f"""
            with marked as (
                from hours where is_preliminary or is_non_regulatory
            ),
            estimated as (
                select
                    estimates.id, estimates.hour, gap_length::integer as gap_hours,
                    round(estimates.value, 6) as value,
                    round(low, 6) as low, round(high, 6) as high,
                    (earlier.is_preliminary or later.is_preliminary) is true as is_preliminary,
                    (earlier.is_non_regulatory or later.is_non_regulatory) is true
                        as is_non_regulatory
                from estimates
                left join marked as earlier
                    on earlier.id = estimates.id and earlier.hour = gap_start - 1
                left join marked as later
                    on later.id = estimates.id and later.hour = gap_start + gap_length
            ),
            together as (
                from hours where hour >= {span.start} and hour < {span.stop}
                union all by name from estimated
            )
            select
                *, place as aqsid, make_timestamp(hour * {HOUR_US}) as datetime,
                datetime::date as date_local, gap_hours is not null as is_filled
            from together join series using (id)
            where pollutant_group is not null
            order by id, hour
        """

    def write_days(self) -> None:
        """The model of the days reads `site_hourly`, and knows a filled hour by a `poc` of -1."""
        hours = file_list([_draft(self.study, FILLED_HOURS)])
        self.connection.execute(f"""
            create or replace view aq.main.site_hourly as
            select * exclude (is_filled), if(is_filled, -1, null) as poc
            from read_parquet({hours}, hive_partitioning = false)
        """)
        days = f"""
            select hourly.*, pollutant_name, pollutant_group
            from aq.intermediate.{DAYS_MODEL} as hourly
            join series on {IS_SAME_SERIES}
            order by id, date_local
        """
        self._write(FILLED_DAYS, [days])

    def write_accuracy(self, rows: list[Row]) -> None:
        self.connection.register("scores", pa.Table.from_pylist(rows, _SCORES))
        named = """
            from scores
            join (select distinct on (measure) * from series order by measure, id) using (measure)
            order by measure, shortest_gap, longest_gap, method
        """
        self._write(FILL_ACCURACY, [named])

    def _write(self, name: str, queries: Iterable[str]) -> None:
        columns, writer = ", ".join(filled.TABLES[name][1]), None
        with ExitStack() as stack:
            for query in queries:
                rows = self.connection.sql(query).select(columns).to_arrow_reader(_BATCH_ROWS)
                if not writer:
                    schema = rows.schema.with_metadata({filled.REVISION_KEY: self.lake.revision})
                    writer = pq.ParquetWriter(_draft(self.study, name), schema, compression="zstd")
                    stack.enter_context(writer)
                for batch in rows:
                    writer.write_batch(batch)


@contextmanager
def writing(study: Study, lake: Lake, connection: Connection) -> Iterator[Drafts]:
    study.filled.mkdir(exist_ok=True)
    try:
        yield Drafts(study, lake, connection)
        for name in filled.TABLES:
            files.flush(_draft(study, name))
            files.remove(filled.location(study, name))
        for name in filled.TABLES:
            files.replace(_draft(study, name), filled.location(study, name))
    finally:
        for name in filled.TABLES:
            files.remove(_draft(study, name))


def _draft(study: Study, name: str) -> Path:
    """Beside the file, so that a purge finds what a killed command left."""
    return filled.location(study, name).with_suffix(".tmp")
