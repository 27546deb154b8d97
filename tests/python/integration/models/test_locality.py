"""Rows of one site and date change no figure of another site, nor of a period without that date.

Half of a random study's sites each gain rows on a date of their own, so two builds try many cases.
`AQ_TEST_SEEDS` sets the number of studies. `reads_further` lists the documented exceptions.
"""

import os
import random
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

import pytest

from aq.dbt_run import runner
from aq.marts import record
from made_lakes import (
    CO,
    LEAD,
    NO2,
    OZONE,
    PM10,
    PM25,
    SO2,
    make_lake,
    mart,
    samples,
    summary,
    weather,
)

# Each parameter's usual highest value, which puts some sites above its standards.
HIGHEST = {OZONE: 0.08, CO: 9, NO2: 110, SO2: 80, PM25: 40, PM10: 170, LEAD: 0.3}
FILTER_INTERVALS = {PM25: 3, PM10: 6, LEAD: 6}
SITES = [f"06{county}9{n:03}" for county in ("037", "059", "065", "071") for n in range(7)]
FIRST_DAY, LAST_DAY = date(2019, 1, 3), date(2022, 8, 20)  # the last year is unfinished
STATIONS = {"Coast": 34.0, "Valley": 34.2, "Pass": 34.4}
OF_THE_OPEN_YEAR = {"is_in_progress", "critical_value"}


@dataclass(frozen=True)
class Addition:
    site: str
    day: date
    parameter: int
    poc: int


def between(first, last, step=1):
    return [first + timedelta(n) for n in range(0, (last - first).days + 1, step)]


def day_of_data(dice, site, parameter, day, poc=1, n_hours=0):
    """Some hours, or else a filter sample or EPA's summaries, with the name of their dataset."""
    values = [round(dice.uniform(0, HIGHEST[parameter]), 3) for _ in range(n_hours or 1)]
    monitor = {"aqsid": site, "poc": poc}
    if n_hours and parameter != LEAD:
        return "pollutants", samples(parameter, values, day, 24 - n_hours, **monitor)
    if parameter in FILTER_INTERVALS:
        return "pollutants", samples(parameter, values[:1], day, duration_code="7", **monitor)
    eight_hours = {
        OZONE: [
            {"duration_code": "W", "windows_per_day": n, "observation_count": n} for n in (17, 24)
        ],
        CO: [{"duration_code": "Z"}],
    }
    figures = monitor | {"mean": values[0] / 2, "maximum": values[0]}
    statistics = [{}, *eight_hours.get(parameter, [])]
    return "summaries", [summary(parameter, day, **figures, **each) for each in statistics]


def random_study(dice):
    """A lake, and each site's parameters. Sites miss days, and some close early."""
    lake = {"pollutants": [], "summaries": [], "weather": [], "sites": [], "stations": []}
    measured = {site: dice.sample(sorted(HIGHEST), 2) for site in SITES}
    for site, parameters in measured.items():
        position = {"lat": dice.uniform(33.9, 34.5), "lon": -118.0}
        lake["sites"].append({"aqsid": site, "listing": "measurements"} | position)
        last_day = LAST_DAY - timedelta(dice.choice([0, 0, dice.randrange(600)]))
        share = dice.choice([0.7, 0.95, 1])
        for parameter in parameters:
            for day in between(FIRST_DAY, last_day, FILTER_INTERVALS.get(parameter, 1)):
                if dice.random() < share:
                    is_hourly = day.day in (1, 31) and parameter not in FILTER_INTERVALS
                    name, rows = day_of_data(dice, site, parameter, day, n_hours=24 * is_hourly)
                    lake[name] += rows
    for name, lat in STATIONS.items():
        lake["stations"].append({"location": name, "lat": lat, "lon": -118.0})
        for day in dice.sample(between(FIRST_DAY, LAST_DAY), dice.randrange(400, 1200)):
            lake["weather"] += weather(name, [dice.uniform(0, 30)], day, wind_speed=3, wind_deg=90)
    return lake, measured


def add_rows(dice, lake, measured):
    """Inside the study, at New Year, before its first day and years after its last."""
    days = [
        *dice.sample(between(FIRST_DAY, LAST_DAY), 8),
        *(date(2020, 12, 31), date(2021, 1, 1), date(2020, 4, 1)),
        *(date(2016, 6, 1), dice.choice([date(2022, 12, 31), date(2023, 2, 1)]), date(2025, 6, 1)),
    ]
    additions = []
    for site, day in zip(dice.sample(SITES, len(days)), days, strict=True):
        added = Addition(site, day, dice.choice(measured[site]), dice.choice([1, 1, 2]))
        n_hours = dice.choice([0, 1, 7, 24])
        name, rows = day_of_data(dice, site, added.parameter, day, added.poc, n_hours)
        same = ("aqsid", "parameter_code", "poc", "date_local")
        key = [rows[0][column] for column in same]
        lake[name] = [row for row in lake[name] if [row[c] for c in same] != key] + rows
        additions.append(added)
    return additions


def last_of(month):
    return month.replace(day=monthrange(month.year, month.month)[1])


def period(name, row, columns):
    """The first and last day that a mart's row is a figure of."""
    if columns == {"rank"}:  # among the days of its year
        return date(row["date_local"].year, 1, 1), date(row["date_local"].year, 12, 31)
    if "date_local" in row:
        return row["date_local"], row["date_local"]
    if "year_month" in row or "quarter" in row:
        year = row.get("year") or int(row["year_month"][:4])
        last = 3 * row["quarter"] if "quarter" in row else int(row["year_month"][5:])
        first = last - 2 * ("quarter" in row)
        return date(year, first, 1), last_of(date(year, last, 1))
    if "month" in row:  # a 3-month mean of lead
        return (row["month"] - timedelta(55)).replace(day=1), last_of(row["month"])
    if "year" not in row:
        return date.min, date.max
    is_design_value = name.startswith("naaqs_") and name != "naaqs_annual"
    first_year = row.get("first_year", row["year"] - 2 * is_design_value)
    return date(first_year, 1, 1), date(row["year"], 12, 31)


def reads_further(name, columns, added, row, is_paired_anew):
    """Whether a documented rule lets the addition change this row of its own site or county."""
    first, last = period(name, row, columns)
    is_regulatory = name.startswith(("naaqs_", "aqi_"))
    follows_a_schedule = name.startswith("naaqs_") or name == "pollutant_completeness"
    rules = {
        "an 8-hour window reaches across midnight": added.parameter in (OZONE, CO)
        and (is_regulatory or all("8hr" in column for column in columns))
        and -1 <= (added.day - first).days <= (last - first).days + 1,
        "a schedule is inferred from the ten samples on either side": follows_a_schedule
        and added.parameter in (PM25, PM10)
        and -200 <= (added.day - first).days <= (last - first).days + 200,
        "a primary is inferred from the monitors that ran": added.poc > 1
        and name.startswith("naaqs_"),
        "a site's offset from its county rests on all its days": name == "county_daily",
        "a day with no data has the station of the days around it": name == "analysis_daily"
        and columns <= {"weather_station", "distance_km"},
        "a site's later data close its open year": added.day > last and columns <= OF_THE_OPEN_YEAR,
        "the outlook is of a site's last years": name == "naaqs_outlook" and added.day > last,
        "a site's station covers most of its days": is_paired_anew and "weather_station" in row,
        "a site's last year, latest value and baseline are chosen from all its years": columns
        <= {"last_data_year", "closed_on", "is_latest", "baseline_year", "change"},
    }
    return any(rules.values())


def belongs_to(added, key, row):
    """A county's or an area's figure belongs to each of its sites."""
    if "aqsid" in key:
        return row["aqsid"] == added.site
    return "weather_station" not in key and added.site.startswith(row.get("county_fips", ""))


def built_marts(study, lake):
    make_lake(study, **lake)
    runner.build(study)
    return {
        each.name: (each.key, {tuple(map(r.get, each.key)): r for r in mart(study, each.name)})
        for each in record.read(study).definitions
    }


def unexplained_changes(before, after, additions):
    stations = [
        {row["aqsid"]: row["weather_station"] for row in marts["site_registry"][1].values()}
        for marts in (before, after)
    ]
    # The one rule that reads other sites: data later in the unfinished year can close it for all.
    is_open_year_moved = any(LAST_DAY < a.day <= date(LAST_DAY.year, 12, 31) for a in additions)
    for name, (key, old_rows) in before.items():
        new_rows = after[name][1]
        for values in old_rows.keys() | new_rows.keys():
            old, new = old_rows.get(values, {}), new_rows.get(values, {})
            columns = {c for c in old | new if old.get(c) != new.get(c)}
            if is_open_year_moved:
                columns -= OF_THE_OPEN_YEAR
            is_newly_open = is_open_year_moved and name == "naaqs_outlook" and not old
            if not columns or is_newly_open:
                continue
            first, last = period(name, row := old or new, columns)
            if not any(
                not old  # a new row, such as an empty month before a later one, changes no figure
                or first <= added.day <= last
                or reads_further(
                    name, columns, added, row, stations[0][added.site] != stations[1][added.site]
                )
                for added in additions
                if belongs_to(added, key, row)
            ):
                yield f"{name} {values}: { {c: (old.get(c), new.get(c)) for c in columns} }"


@pytest.mark.parametrize("seed", range(int(os.environ.get("AQ_TEST_SEEDS", 1))))
def test_a_row_changes_only_the_figures_whose_site_and_period_hold_it(study, seed):
    dice = random.Random(seed)
    lake, measured = random_study(dice)
    before = built_marts(study, lake)
    additions = add_rows(dice, lake, measured)
    after = built_marts(study, lake)

    assert all(before[name] != after[name] for name in ("pollutant_daily", "naaqs_annual"))
    changes = sorted(unexplained_changes(before, after, additions))
    assert not changes, "\n".join(map(str, [*additions, *changes]))
