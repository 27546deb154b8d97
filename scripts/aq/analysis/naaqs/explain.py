"""The working behind a design value, in words and tables. Every figure is read from a mart."""

from collections.abc import Iterator
from textwrap import indent

from aq.analysis.naaqs.question import Question
from aq.core.console import counted
from aq.core.engine import Connection, Row, literal, rows
from aq.marts.formats import short_table

_FEWEST_DAYS_SHOWN = 5


def explain(connection: Connection, question: Question) -> str:
    of_year = f"from naaqs_design_values where {question.condition} and year = {question.year}"
    if not rows(connection, of_year) and (outlook := _outlook(connection, question, question.year)):
        title = f"Site {question.site} has no regulatory {question.standard.name} data"
        return "\n".join([f"{title} for {question.year}, so no design value.", *outlook])
    workings = (_Working(connection, question, row) for row in question.design_values(connection))
    return "\n\n\n".join("\n\n".join(filter(None, working.sections())) for working in workings)


def _outlook(connection: Connection, question: Question, critical_year: int) -> list[str]:
    """What naaqs_outlook adds: the period's preliminary days, and one year's critical value."""
    found = rows(connection, f"from naaqs_outlook where {question.condition} order by year")
    by_year = {row["year"]: row for row in found}
    lines = []
    left_out = {
        year: row["n_preliminary_days"]
        for year, row in by_year.items()
        if question.first_year <= year <= question.year and row["n_preliminary_days"]
    }
    if left_out:
        days = " and ".join(f"{counted(n, 'day')} of {year}" for year, n in left_out.items())
        lines.append(f"Left out: {days} with preliminary data. `aq watch` counts them.")
    if row := by_year.get(critical_year):
        lines += _critical_value(row)
    return lines


def _critical_value(row: Row) -> list[str]:
    if row["critical_value"] is None:
        return []
    label = "Critical value" + (", with preliminary data" if row.get("is_preliminary") else "")
    if row["critical_value"] < 0:
        return [f"{label}: the two years before {row['year']} alone exceed the level."]
    critical = f"{_number(row['critical_value'])} {row['units']}"
    return [f"{label}: {critical} in {row['year']} would exceed the level."]


class _Working:
    """The sections that explain one row of naaqs_design_values."""

    def __init__(self, connection: Connection, question: Question, row: Row) -> None:
        self.connection, self.question, self.row = connection, question, row
        self.standard, self.form = question.standard, question.standard.form
        self.own_rows = question.rows_behind(row)
        self.units = "ug/m3" if self.form == "pm10" else row["units"]  # of a daily value
        self.in_period = f"{self.own_rows} and {question.in_years}"
        self.days = f"naaqs_daily where {self.own_rows} and {question.in_days}"

    def sections(self) -> Iterator[str]:
        yield self._heading()
        yield self._years()
        yield self._months() if self.form == "lead" else self._quarters()
        if self.form == "pm10":
            yield self._exceedances()
        elif self.form != "lead":
            yield from self._ranked_days()
        yield self._events()
        yield self._substitution_test()
        yield self._arithmetic()

    def _heading(self) -> str:
        row, first, last = self.row, self.question.first_year, self.question.year
        monitor = f", monitor {row['poc']}" if row["poc"] else ""
        county = f", {row['county_name']}" if row["county_name"] else ""
        span = f"{first}-{last}" if first < last else last
        lines = [
            f"{row['site_name']} ({row['aqsid']}{monitor}){county}",
            f"{self.standard.title}, {span}: {self.standard.citation}",
            "",
            f"Design value: {self.question.verdict(row)}",
            f"Validity: {row['validity_reason']}",
        ]
        if row["predecessors"]:
            lines.append(
                f"Combined site: the record continues that of site {row['predecessors']}, "
                "as far as the study holds those data."
            )
        if row["successor"]:
            lines.append(f"Combined site: the record continues at site {row['successor']}.")
        if row["is_inferred"]:
            lines.append(f"Inferred from the data: {row['inferred']}.")
        if row["is_in_progress"]:
            lines.append(f"{row['year']} is in progress, so this may change.")
        lines += _critical_value(row)
        lines += _outlook(self.connection, self.question, last + 1)
        return "\n".join(lines)

    def _years(self) -> str:
        return self._table(
            f"Each year's {self.standard.statistic}"
            + ("" if self.form == "pm10" else f", in {self.units}"),
            f"""select year, {self._shown("value")} as value, credited_days, required_days,
                    completeness_pct as percent, {_yes("is_valid")} as valid, monitors
                from range({self.question.first_year}, {self.question.year + 1}) as years (year)
                left join (from naaqs_annual where {self.own_rows}) using (year) order by year""",
        )

    def _quarters(self) -> str:
        more = ""
        if self.standard.is_mean:
            more = ", n_values as values, mean::decimal(18, 6) as mean"
        elif self.form == "pm10":
            more = ", n_exceedances as exceedances, expected_exceedances as expected"
        if self.form not in ("ozone", "co", "no2_mean"):  # which are not judged by quarters
            more = f", {_yes('is_complete')} as complete{more}"
        return self._table(
            "Completeness by quarter" + (", in season" if self.form == "ozone" else ""),
            f"""select year, quarter, credited_days, required_days,
                    completeness_pct as percent {more}
                from naaqs_quarterly where {self.in_period} order by all""",
        )

    def _months(self) -> str:
        return self._table(
            "Months, and the 3-month mean that ends in each",
            f"""select strftime(month, '%Y-%m') as month, credited_days, required_days,
                    monthly_mean::decimal(18, 6) as monthly_mean,
                    value::decimal(18, 2) as three_month_mean,
                    completeness_pct as percent,
                    if(year(month) = {self.question.year}, test_value, null) as test_value,
                    {_yes(f"contains(valid_for, '{self.question.year}')")} as valid
                from naaqs_lead_monthly where aqsid = {literal(self.question.site)}
                    and month between '{self.question.first_day}' and '{self.question.year}-12-01'
                order by all""",
        )

    def _exceedances(self) -> str:
        return self._table(
            f"The highest days, in {self.units}",
            f"""select date_local as date, value, monitors from {self.days} and is_used
                qualify row_number() over (order by value desc, date_local) <= {_FEWEST_DAYS_SHOWN}
                    + (select sum(n_exceedances) from naaqs_quarterly
                        where {self.in_period})
                order by value desc, date""",
        )

    def _ranked_days(self) -> Iterator[str]:
        years = f"from naaqs_annual where {self.in_period} order by year"
        for year in rows(self.connection, years):
            if not year["chosen_date"]:
                continue
            title = f"The highest days of {year['year']}"
            if year["rank"]:
                count = f", from a count of {year['n_counted']}" if year["n_counted"] else ""
                title += f": rank {year['rank']} among {year['ranked_among']}{count}"
            chosen = f"date_local = '{year['chosen_date']}'"
            # CO's second maximum need not be the highest of its day.
            mark = f"chosen, for {_number(year['value'])}" if self.form == "co" else "chosen"
            yield self._table(
                title,
                f"""select rank, date_local as date, {self._shown("value")} as value,
                        n_observations as observations, monitors,
                        {_yes("is_valid")} as valid, if({chosen}, '<- {mark}', '') as " "
                    from {self.days} and year(date_local) = {year["year"]} and is_used
                    qualify rank <= greatest(
                        max(rank) filter ({chosen}) over () + 1, {_FEWEST_DAYS_SHOWN})
                    order by rank""",
            )

    def _events(self) -> str:
        table = self._table(
            "Exceptional events left out, which still count toward completeness",
            f"""select date_local as date, {self._shown("value_with_events")} as with_event,
                    if(is_used, {self._shown("value")}, null) as without
                from {self.days} and has_event order by date""",
        )
        return table or "No exceptional event was left out."

    def _substitution_test(self) -> str:
        if self.row["test_value"] is None:
            return "" if self.form == "lead" else "No substitution test was used."
        table = self._table(
            "Substitution test, which settles validity and leaves the value as it is",
            f"""select test, filled_year as year, filled_quarter as quarter,
                    n_copies as days_filled, round(substitute, 6) as filled_with
                from naaqs_substitutions
                where {self.question.condition} and naaqs_substitutions.year = {self.question.year}
                order by all""",
        )
        return f"{table}\n  The test gives {self.question.figure(self.row, 'test_value')}."

    def _arithmetic(self) -> str:
        row = self.row
        lines = ["Truncation and rounding", f"  {self.standard.digits}."]
        if self.form == "lead":
            lines.append("  The design value is the highest valid 3-month mean.")
        elif row["value"] is not None:
            combined = {
                "co": "The higher year",
                "no2_mean": "The year's mean",
                "pm10": "The sum of the years, divided by 3,",
            }.get(self.form, "The mean of the years")
            exact, value = _number(row["unrounded_value"]), self.question.figure(row, "value")
            how = "truncated" if self.form == "ozone" else "rounded"
            lines.append(f"  {combined} is {exact}, {how} to {value}.")
        if self.form == "ozone":
            lines.append(f"  Completeness over the years rounds to {row['completeness_pct']}%.")
        return "\n".join(lines)

    def _shown(self, column: str) -> str:
        """SQL for the column with a fixed number of decimals, so that its values line up."""
        finest = 3 if self.form in ("ozone", "lead", "co") else 1
        return f"{column}::decimal(18, {6 if self.standard.is_mean else finest})"

    def _table(self, title: str, query: str) -> str:
        """The query's rows under a title, or an empty string if it has none."""
        table = short_table(self.connection.sql(query))
        return table and f"{title}\n{indent(table, '  ')}"


def _yes(flag: str) -> str:
    return f"if({flag}, 'yes', 'no')"


def _number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")
