"""The project's goals for speed, each measured beside the last release in the same run."""

import math
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import click

from aq.core.project import PROJECT
from benchmark import table, week
from benchmark.bench import Bench, Result, Skipped, Stage, aq, median
from benchmark.measure import Failed, Measurement
from benchmark.sizes import SIZES
from benchmark.suites import SUITES, shapes

RELEASE = "56b8c04"

_STAGES = {stage.name: stage for suite in SUITES.values() for stage in suite}
_run = _STAGES["run"].run
_LARGE_SIZES = ("ten-times", "nation")  # a run takes minutes, so one is enough
_OF_RELEASE, _FLOORS, _SECONDS = "of the release", "times the floor", "s"


@dataclass(frozen=True)
class Goal:
    name: str
    label: str
    size: str
    run: Callable[[Bench], Result]
    limit: float
    unit: str = _OF_RELEASE
    gigabytes: float | None = None
    followed_by: tuple[str, ...] = ()  # stages that only have to finish


def _first_study(bench: Bench) -> Result:
    folder = shapes.real_sets() / "charlotte-ozone-2010-2019" / "input"
    return shapes.run_from_nothing(bench, [folder], [folder])


def _week(bench: Bench) -> Result:
    return Result(bench.run(aq("run", week.new_week(bench))))


def _nothing_new(bench: Bench) -> Result:
    bench.to_read(week.before_the_week)
    return Result(bench.run(aq("run", week.earlier_files(bench))))


GOALS = (
    Goal("lab", "`aq run` from nothing, the lab's size", "lab", _run, 0.8, gigabytes=1.5),
    Goal("first", "A first study (the Charlotte set)", "lab", _first_study, 0.6),
    Goal("week", "One new week", "lab", _week, 0.7),
    Goal("small-files", "3,000 small files", "lab", _STAGES["small-files"].run, 4, _FLOORS),
    Goal("demo", "`aq demo`", "lab", _STAGES["demo"].run, 0.7),
    Goal("nothing-new", "Nothing new, ten times the size", "ten-times", _nothing_new, 1, _SECONDS),
    Goal("large-week", "One new week, ten times the size", "ten-times", _week, 0.5),
    Goal(
        "nation", "The nation", "nation", _run, 2.5, _FLOORS, 4, followed_by=("report", "publish")
    ),
)


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("names", nargs=-1, type=click.Choice([goal.name for goal in GOALS]))
@click.option(
    "--raw",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="A folder in which to keep each size's files.",
)
@click.option("--repeat", type=click.IntRange(min=1), default=5, help="Take the median of N runs.")
@click.option("--beside", metavar="COMMIT", default=RELEASE, help="Default: the last release.")
def main(names: tuple[str, ...], raw: Path | None, repeat: int, beside: str) -> None:
    """Print each goal, or the named ones, with what was measured, as Markdown.

    \b
    Example:
      python -m benchmark.goals --raw raw-files lab week
    """
    click.echo(f"{table.machine()}\n")
    click.echo(f"| Work | Now | At {beside} | Measured | Goal | Peak memory | Met |")
    click.echo("|---|--:|--:|--:|--:|--:|---|")
    chosen = (goal for goal in GOALS if not names or goal.name in names)
    for size, goals in groupby(chosen, key=lambda goal: goal.size):
        with tempfile.TemporaryDirectory(prefix="aq-", ignore_cleanup_errors=True) as folder:
            work, runs = Path(folder), 1 if size in _LARGE_SIZES else repeat
            now = Bench(SIZES[size], (raw or work) / size, work / "now", runs)
            then = now.of_other_code(_checkout(beside, work / "code"), work / "then")
            for goal in goals:
                try:
                    click.echo(_row(goal, now, then, runs))
                    for name in goal.followed_by:
                        click.echo(_following_row(_STAGES[name], now))
                except Skipped as reason:
                    click.echo(f"| {goal.label} | | | | | | Skipped: {reason} |")


def _checkout(commit: str, folder: Path) -> Path:
    archive = folder.with_suffix(".zip")
    subprocess.run(["git", "archive", f"--output={archive}", commit], cwd=PROJECT, check=True)
    shutil.unpack_archive(archive, folder)
    return folder


def _row(goal: Goal, now: Bench, then: Bench, runs: int) -> str:
    # In turn, so that a change in the machine's speed affects both alike.
    pairs = [(goal.run(now), _run_release(goal, then)) for _ in range(runs)]
    ours, theirs = (median(results) for results in zip(*pairs, strict=True))
    seconds, peak = ours.measured.seconds, max(run.measured.peak_bytes for run, _ in pairs)
    base = {_OF_RELEASE: theirs.measured, _FLOORS: ours.floor, _SECONDS: None}[goal.unit]
    figure = seconds / base.seconds if base else seconds
    is_met = figure <= goal.limit and (not goal.gigabytes or peak <= goal.gigabytes * 1e9)
    limit = f"{goal.limit:g}" + (f"; {goal.gigabytes:g} GB" if goal.gigabytes else "")
    release = "fails" if math.isinf(theirs.measured.seconds) else f"{theirs.measured.seconds:.2f} s"
    return (
        f"| {goal.label} | {seconds:.2f} s | {release} "
        f"| {figure:.2f} {goal.unit} | {limit} | {peak / 1e6:,.0f} MB "
        f"| {'yes' if is_met else 'no'} |"
    )


def _run_release(goal: Goal, then: Bench) -> Result:
    """A goal that is not a share of the release's time stands even if the release fails at it."""
    try:
        return goal.run(then)
    except Failed as failure:
        if goal.unit == _OF_RELEASE:
            raise
        click.echo(failure, err=True)
        return Result(Measurement(math.inf, 0))


def _following_row(stage: Stage, bench: Bench) -> str:
    measured = stage.run(bench).measured
    megabytes = measured.peak_bytes / 1e6
    return f"| Then {stage.label} | {measured.seconds:.2f} s | | | | {megabytes:,.0f} MB | yes |"


if __name__ == "__main__":
    main(prog_name="python -m benchmark.goals")
