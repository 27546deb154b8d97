"""The numbers behind the charts, as the text that a page holds.

That one text is drawn, tabulated and saved by the page's script, and shown as it is without one.
To keep it small, a blank cell repeats the one above, and a date is its day alone within a month.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from aq.analysis.naaqs.standards import standards
from aq.core.engine import identifier
from aq.core.project import seed
from aq.marts.reading import Marts, Row
from aq.marts.tables import simulated_mark
from aq.report.wording import parameter_name

_NONE = "\N{EN DASH}"
_USERS_TEXT = ("site", "aqsid", "units", "method", "qualifiers")
# The standard whose days a pollutant's series shows, and their statistic.
_DAILY_STATISTICS = {
    "o3_8hr_2015": "max_8hr",
    "co_8hr": "max_8hr",
    "no2_1hr": "max_1hr",
    "so2_1hr": "max_1hr",
    "pm25_24hr": "mean",
    "pm10_24hr": "mean",
}
_PM10_LEVEL = "150"  # µg/m³. The standard's own level is a number of days above it.


@dataclass(frozen=True)
class Table:
    text: str
    cells: pa.Table

    def __len__(self) -> int:
        return len(self.cells)

    @cached_property
    def rows(self) -> list[Row]:
        return list(self.cells.to_pylist())

    @cached_property
    def first(self) -> Row:
        return dict(self.cells[:1].to_pylist()[0])

    def tally(self, column: str) -> dict[str | None, int]:
        counts = pc.value_counts(self.cells[column]).to_pylist()
        return {each["values"]: each["counts"] for each in counts}

    def total(self, column: str) -> int:
        return int(pc.sum(self.cells[column].cast(pa.int64())).as_py())

    def highest(self, n: int, column: str = "value") -> list[Row]:
        """Of equal values, the earlier."""
        values = self.cells[column].cast(pa.float64())
        lowest = pc.min(values.take(pc.select_k_unstable(values, n, [("", "descending")])))
        rows = self.cells.filter(pc.greater_equal(values, lowest)).to_pylist()
        return sorted(rows, key=lambda row: -float(row[column]))[:n]


class Tables:
    """The views of tables.sql, each split by its column `key`."""

    def __init__(self, marts: Marts) -> None:
        self._connection = marts.connection
        self._mark = simulated_mark(marts.connection)
        _create_standards(marts)
        _create_parameters(marts)
        self._connection.execute(Path(__file__).with_suffix(".sql").read_text("utf-8"))
        views = marts.rows("select view_name from duckdb_views() where schema_name = 'chart'")
        self._views = {row["view_name"]: self._read(f"chart.{row['view_name']}") for row in views}

    def __getitem__(self, view: str) -> dict[str, Table]:
        return self._views[view]

    def of_rows(self, rows: Sequence[Row]) -> Table:
        texts = [{k: None if v is None else str(v) for k, v in row.items()} for row in rows]
        self._connection.register("given", pa.Table.from_pylist([t | {"key": ""} for t in texts]))
        return self._read("given")[""]

    def _read(self, view: str) -> dict[str, Table]:
        columns = ", ".join(
            f"{_as_text(identifier(name), sql_type)} as {identifier(name)}"
            for name, sql_type, *_ in self._connection.execute(f"describe {view}").fetchall()
        )
        query = f"select {columns} {self._mark} from {view}"
        cells = self._connection.sql(query).to_arrow_table().combine_chunks()
        if not len(cells):
            return {}
        keys, cells = cells["key"].fill_null(""), cells.drop_columns("key")
        is_same_table = _repeats(keys)
        shown = [_shortened(i, cells, is_same_table) for i in range(cells.num_columns)]
        lines = pc.utf8_rtrim(pc.binary_join_element_wise(*shown, "\t"), "\t")
        edges = np.append(np.flatnonzero(~np.asarray(is_same_table)), len(cells)).tolist()
        texts = pc.binary_join(pa.ListArray.from_arrays(edges, lines.combine_chunks()), "\n")
        heading = "\t".join(cells.column_names)
        return {
            keys[start].as_py(): Table(f"{heading}\n{text}", cells[start:end])
            for text, start, end in zip(texts.to_pylist(), edges, edges[1:], strict=False)
        }


def _create_standards(marts: Marts) -> None:
    rows = [
        {
            "standard": name,
            "parameter_code": standard.parameter_code,
            "decimals": standard.decimals,
            "stated_level": standard.stated_level,
            "units_text": standard.units.replace("µg/m³", "ug/m3"),  # a CSV has the marts' spelling
            "daily_statistic": _DAILY_STATISTICS.get(name),
            "daily_level": _PM10_LEVEL if standard.form == "pm10" else standard.stated_level,
        }
        for name, standard in standards().items()
    ]
    marts.connection.register("standards", pa.Table.from_pylist(rows))


def _create_parameters(marts: Marts) -> None:
    """`usual_kind` is the kind of data that are neither preliminary nor non-regulatory."""
    regulated = {int(row["parameter_code"]) for row in seed("parameters") if row["naaqs_use"]}
    query = """select parameter_code from pollutant_trends
        union select parameter_code from method_timeline"""
    rows = [
        {
            "parameter_code": code,
            "name": parameter_name(code),
            "usual_kind": "regulatory" if code in regulated else "agency",
        }
        for (code,) in marts.connection.execute(query).fetchall()
    ]
    types = {"parameter_code": pa.int32(), "name": pa.string(), "usual_kind": pa.string()}
    marts.connection.register("parameters", pa.Table.from_pylist(rows, pa.schema(types)))


def _as_text(column: str, sql_type: str) -> str:
    return f"digits({column})" if sql_type == "DOUBLE" else f"nullif({column}::varchar, '')"


def _repeats(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return pa.chunked_array([[False], *pc.equal(column[1:], column[:-1]).chunks])


def _shortened(i: int, cells: pa.Table, is_same_table: pa.ChunkedArray) -> pa.ChunkedArray:
    column = cells.column(i).fill_null(_NONE)
    if cells.column_names[i] == "date_local":
        is_same_month = pc.and_(is_same_table, _repeats(pc.utf8_slice_codeunits(column, 0, 7)))
        return pc.if_else(is_same_month, pc.utf8_slice_codeunits(column, 8), column)
    # The first two columns are what is plotted, and read best in full.
    if i > 1:
        column = pc.if_else(pc.and_(is_same_table, _repeats(column)), "", column)
    if cells.column_names[i] in _USERS_TEXT:
        column = pc.replace_substring(pc.replace_substring(column, "\t", " "), "\n", " ")
    return column
