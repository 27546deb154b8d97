"""Split a landing into jobs that each fit in memory, however large a partition is."""

from dataclasses import dataclass
from typing import NamedTuple

from aq.core.engine import Connection, literal
from aq.lake.lake import Lake
from aq.landing.dataset_rules import DatasetRules
from aq.landing.spill_file import ROWS_AT_A_TIME, in_portions


class Partition(NamedTuple):
    group_or_station: str
    year: int


class Step(NamedTuple):
    """The rows that are merged at once."""

    buffers: set[int]  # the spill file's partition buffers that hold them
    sites: tuple[str, str] | None = None  # its first and last site or station, unless it has all

    def holds(self, site: str) -> str:
        """SQL for whether the column `site` is among this step's."""
        bounds = " and ".join(map(literal, self.sites or ()))
        return f"{site}::text between {bounds}" if bounds else "true"


@dataclass(frozen=True)
class Job:
    """Several small partitions in one step, or a large one in steps of a few sites."""

    rules: DatasetRules
    partitions: list[Partition]
    steps: list[Step]


def jobs(connection: Connection, lake: Lake, rules: DatasetRules, replaced: list[str]) -> list[Job]:
    """Jobs for the partitions with incoming rows, and those that the `replaced` queries select."""
    name = rules.dataset.name
    counts = f"""
        select group_or_station, year, buffer, n_rows from staged_counts where dataset = '{name}'
    """
    for query in replaced:
        counts += f" union all select *, null, 0 from ({query})"
    touched = connection.execute(f"""
        select group_or_station, year, coalesce(list(buffer) filter (n_rows > 0), []), sum(n_rows)
        from ({counts})
        group by group_or_station, year order by group_or_station, year
    """).fetchall()
    buffers, sizes = {}, {}
    for group_or_station, year, its_buffers, n_rows in touched:
        partition = Partition(group_or_station, year)
        stored = (lake.files[path]["rows"] for path in stored_paths(lake, rules, [partition]))
        buffers[partition], sizes[partition] = its_buffers, (n_rows + sum(stored)) * rules.row_size

    def steps(partitions: list[Partition]) -> list[Step]:
        if sizes[partitions[0]] > ROWS_AT_A_TIME:
            return _by_sites(connection, lake, rules, partitions[0])
        return [Step({buffer for partition in partitions for buffer in buffers[partition]})]

    return [Job(rules, some, steps(some)) for some in in_portions([*sizes], sizes.__getitem__)]


def stored_paths(lake: Lake, rules: DatasetRules, partitions: list[Partition]) -> list[str]:
    paths = (dataset.path(*partition) for dataset in rules.stored_in for partition in partitions)
    return [path for path in paths if path in lake.files]


def _by_sites(
    connection: Connection, lake: Lake, rules: DatasetRules, partition: Partition
) -> list[Step]:
    site, stored = rules.key[0], lake.select(rules.dataset, stored_paths(lake, rules, [partition]))
    found = connection.execute(f"""
        select site, coalesce(list(buffer) filter (buffer is not null), []), sum(n_rows)
        from (
            select site, buffer, n_rows from staged_counts
            where dataset = '{rules.dataset.name}' and year = {partition.year}
                and group_or_station = {literal(partition.group_or_station)}
            union all select {site}, null, count(*) from ({stored}) group by {site}
        )
        group by site order by site
    """).fetchall()
    buffers = {name: its_buffers for name, its_buffers, _ in found}
    sizes = {name: n_rows for name, _, n_rows in found}
    return [
        Step(
            {buffer for name in names for buffer in buffers[name]},
            (names[0], names[-1]),
        )
        for names in in_portions([*sizes], sizes.__getitem__)
    ]
