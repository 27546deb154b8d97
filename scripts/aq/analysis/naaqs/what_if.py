"""Design values with some days excluded: the same dbt models on a scratch copy of their sites."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import duckdb

from aq.analysis.naaqs.explain import explain
from aq.analysis.naaqs.question import Question, predecessors
from aq.analysis.naaqs.standards import standards
from aq.core import engine
from aq.core.engine import Connection, is_among, literal, literals
from aq.core.errors import AqError
from aq.core.parameters import parameter
from aq.core.study import Study
from aq.dbt_run import runner
from aq.lake.change import changing
from aq.lake.datasets import EVENTS, LEDGER, MONITORS, POLLUTANTS, SITES, SUMMARIES, VOIDS, Dataset
from aq.lake.lake import Lake, open_lake
from aq.readers.options import Options


def explain_without(
    connection: Connection,
    study: Study,
    question: Question,
    days: Sequence[date],
    files: Sequence[Path],
) -> str:
    """The working as if EPA had concurred with an event on each day and those in the files."""
    as_built = question.design_values(connection)
    sites = [question.site, *predecessors(as_built[0])]
    for day in days:
        if not question.first_day <= day <= date(question.year, 12, 31):
            raise AqError(f"{day} is outside the period of the design value for {question.year}.")
    supposed = f"""
        select aqsid, parameter_code, day::timestamp as starts_at,
            day + interval 1 day as ends_before
        from unnest([{literals(days)}]::date[]) as days (day), (
            select aqsid, parameter_code from lake.pollutants where {is_among("aqsid", sites)}
            union
            select aqsid, parameter_code from lake.summaries where {is_among("aqsid", sites)}
        )"""
    if files:
        _read_events(connection, study, files)
        supposed += f" union all by name from listed_events where {is_among('aqsid', sites)}"
    connection.execute(f"create temp table supposed_events as {supposed}")
    named = _days_with_values(connection, question)
    with rebuilt(connection, study, [question], "+path:models/marts/naaqs") as after_build:
        lines = [f"What if these days were excluded: {', '.join(map(str, named))}"]
        for before, after in zip(as_built, question.design_values(after_build), strict=False):
            monitor = f"monitor {before['poc']} " if before["poc"] else ""
            lines.append(f"  {monitor}as built:     {question.verdict(before)}")
            lines.append(f"  {monitor}without them: {question.verdict(after)}")
        lines.append("This is no design value until EPA concurs. The study is unchanged.")
        return "\n".join([*lines, "", explain(after_build, question)])


@contextmanager
def rebuilt(
    connection: Connection, study: Study, questions: Sequence[Question], selector: str
) -> Iterator[Connection]:
    """The selected models for the questions' sites, with the events in `supposed_events`."""
    with tempfile.TemporaryDirectory(prefix="aq-", ignore_cleanup_errors=True) as folder:
        scratch = Study(Path(folder))
        _copy_sites(connection, open_lake(study.lake), scratch, questions)
        runner.build_tables(scratch, selector)
        with duckdb.connect(scratch.database, read_only=True) as built:
            yield built


def _read_events(connection: Connection, study: Study, files: Sequence[Path]) -> None:
    """Into `listed_events`, as a landing would read them."""
    from aq.landing import in_memory  # the readers are slow to import

    with engine.connect(Path(tempfile.gettempdir())) as reader:
        try:
            in_memory.load(reader, study, files, Options())
        except AqError as error:  # whose first line gives advice on landing
            causes = str(error).partition("\n")[2] or error
            raise AqError(f"The list of events cannot be read.\n{causes}") from error
        query = "select file_name, line, reason from lake.rejects order by all"
        if rejected := reader.execute(query).fetchone():
            raise AqError("{}, line {}: {}".format(*rejected))
        events = reader.sql("from lake.events").to_arrow_table()
    if not events.num_rows:
        raise AqError(f"{', '.join(map(str, files))} lists no exceptional event.")
    connection.register("listed_events", events)


def _days_with_values(connection: Connection, question: Question) -> list[date]:
    """Those that an event touches. A mistyped date would otherwise look like one without effect."""
    found = connection.execute(f"""
        select distinct date_local from naaqs_daily
        semi join supposed_events as events
            on events.parameter_code in ({literals(question.standard.parameter_codes)})
            and date_local + 1 > starts_at and date_local < ends_before
        where {question.condition} and {question.in_days} order by all""").fetchall()
    if not found:
        raise AqError(
            f"Site {question.site} has no {question.standard.name} value on any of those days."
        )
    return [day for (day,) in found]


def _most_complete_sites(connection: Connection, question: Question) -> list[tuple[str, str, int]]:
    """Sites, standards and years that show how far the study reaches, for this and other standards.

    That decides whether the question's year is in progress, and whether a closed site has it.
    """
    query = f"""
        select distinct on (year, standard = {literal(question.standard.name)})
            aqsid, standard, year
        from naaqs_annual where year >= {question.year} order by completeness_pct desc, aqsid"""
    return connection.execute(query).fetchall()


def _copy_sites(
    connection: Connection, lake: Lake, scratch: Study, questions: Sequence[Question]
) -> None:
    wanted: dict[tuple[str, int], set[int | None]] = {}  # the years of each; None for all
    for question in questions:
        sites = [question.site, *predecessors(question.design_values(connection)[0])]
        records: list[tuple[str, str, int | None]] = [
            *((site, question.standard.name, None) for site in sites),
            *_most_complete_sites(connection, question),
        ]
        for site, standard, year in records:
            for code in standards()[standard].parameter_codes:
                wanted.setdefault((site, code), set()).add(year)
    with changing(scratch) as change:
        change.start_afresh(connection, simulated=lake.simulated)
        for dataset in (POLLUTANTS, VOIDS, SUMMARIES):
            for path in lake.paths(dataset):
                # Asked one by one, each condition lets DuckDB skip most of a file.
                rows = " union all ".join(
                    f"from ({lake.select(dataset, [path])}) "
                    f"where aqsid = {literal(site)} and parameter_code = {code}"
                    for (site, code), years in wanted.items()
                    if _holds(dataset, path, code, years)
                )
                if rows:
                    change.write(connection, dataset, rows, path)
        # The ledger says where each monitor list came from, which sets its precedence.
        for dataset in (SITES, MONITORS, LEDGER):
            change.write(connection, dataset, lake.select(dataset))
        events = f"{lake.select(EVENTS)} union all by name from supposed_events"
        change.write(connection, EVENTS, events)


def _holds(dataset: Dataset, path: str, code: int, years: set[int | None]) -> bool:
    group = parameter(str(code)).group
    return any(
        path == dataset.path(group, year) if year else path.startswith(dataset.folder(group) + "/")
        for year in years
    )
