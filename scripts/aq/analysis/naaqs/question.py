"""A site, a standard and a year, and the design values that answer them."""

import re
from dataclasses import dataclass
from datetime import date

from aq.analysis.naaqs.standards import Standard
from aq.core.engine import Connection, Row, literal, rows
from aq.core.errors import AqError


@dataclass(frozen=True)
class Question:
    site: str
    standard: Standard
    year: int

    @property
    def first_year(self) -> int:
        return self.year - self.standard.n_years + 1

    @property
    def first_day(self) -> date:
        """The period's first day. Lead's first 3-month mean starts in the November before."""
        if self.standard.form == "lead":
            return date(self.first_year - 1, 11, 1)
        return date(self.first_year, 1, 1)

    @property
    def condition(self) -> str:
        return f"aqsid = {literal(self.site)} and standard = {literal(self.standard.name)}"

    @property
    def in_days(self) -> str:
        return f"date_local between '{self.first_day}' and '{self.year}-12-31'"

    @property
    def in_years(self) -> str:
        return f"year between {self.first_year} and {self.year}"

    def rows_behind(self, design_value: Row) -> str:
        """A condition that keeps the rows of that design value's monitor, or of its whole site."""
        return f"{self.condition} and poc is not distinct from {design_value['poc'] or 'null'}"

    def design_values(self, connection: Connection) -> list[Row]:
        """The site's row of naaqs_design_values, or one row a monitor for standards such as CO."""
        held = rows(connection, f"from naaqs_design_values where {self.condition} order by poc")
        if found := [row for row in held if row["year"] == self.year]:
            return found
        of_site = f"select standard from naaqs_annual where aqsid = {literal(self.site)}"
        others = {row["year"] for row in held} or {
            row["standard"] for row in rows(connection, of_site)
        }
        hint = "It has no regulatory data in this study."
        if others:
            hint = f"It has them for {', '.join(map(str, sorted(others)))}."
        raise AqError(
            f"Site {self.site} has no {self.standard.name} design value for {self.year}. {hint}"
        )

    def verdict(self, row: Row) -> str:
        """Such as `0.074 ppm, valid, exceeds the level of 0.070`."""
        if row["value"] is None:
            return "none"
        value, level = self.figure(row, "value"), f"the level of {self.standard.stated_level}"
        if not row["is_valid"]:
            return f"{value}, not valid, so not compared with {level}"
        return f"{value}, valid, {'exceeds' if row['exceeds'] else 'meets'} {level}"

    def figure(self, row: Row, column: str) -> str:
        """The row's value with its unit, and as many decimals as the standard is stated in."""
        units = "exceedances a year" if row["units"] == "count" else row["units"]
        return f"{row[column]:.{self.standard.decimals}f} {units}"


def predecessors(design_value: Row) -> list[str]:
    """The earlier sites whose record a relocated site continues."""
    return re.findall(r"\d{9}", design_value["predecessors"] or "")
