"""A mart as Postgres holds it. The macros in macros/postgres/ read the same fields, as JSON."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, TypedDict

from aq.core.engine import identifier

# A mart is compared and sent in slices. A slice is the rows that share these values, such as one
# site's ozone in one month.
_SLICE_PARTS = {
    "aqsid": "aqsid",
    "weather_station": "weather_station",
    "pollutant_group": "pollutant_group",
    "date_local": "left(date_local::text, 7)",
    "year_month": "left(year_month::text, 4)",
    "year": '"year"',
}

# The types that DuckDB and Postgres turn into the same text.
_WRITTEN_ALIKE = ("text", "integer", "bigint", "date")


class Column(TypedDict):
    type: str
    description: str


@dataclass(frozen=True)
class Relation:
    name: str
    kind: Literal["table", "view"]  # published databases store this name in `aq_state`
    description: str
    columns: dict[str, Column]
    key: list[str]
    nullable: list[str]
    conditions: list[str]
    query: str  # of a view

    @property
    def sql_name(self) -> str:
        return f"aq.{identifier(self.name)}"

    @property
    def filterable(self) -> list[str]:
        """The columns that a choice of groups or years applies to. A year must be in the key."""
        key = [name for name in self.key if name != "month" or self.columns[name]["type"] == "date"]
        return [*key, *{"pollutant_group"} & self.columns.keys()]

    @property
    def slice(self) -> str:
        """SQL for the name of a row's slice, which DuckDB and Postgres work out alike."""
        parts = [
            part
            for name, part in _SLICE_PARTS.items()
            if name in self.columns and self.columns[name]["type"] in _WRITTEN_ALIKE
        ]
        return f"concat_ws('|', {', '.join(parts)})" if parts else "''::text"

    @property
    def checksum(self) -> str:
        """Postgres's SQL for a figure that changes if anyone edits a slice there."""
        return f"sum(hash_record_extended(row({self.sorted_columns}), 1))"

    @property
    def sorted_columns(self) -> str:
        return ", ".join(map(identifier, sorted(self.columns)))

    @property
    def indexed(self) -> list[str]:
        """The index's columns. Leaving out the date makes the index five times smaller."""
        series = [name for name in self.key if name in ("aqsid", "parameter_code", "standard")]
        return series if "aqsid" in series else self.key

    def for_dbt(self) -> dict[str, Any]:
        derived = {"slice": self.slice, "checksum": self.checksum, "indexed": self.indexed}
        return asdict(self) | derived
