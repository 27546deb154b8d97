"""Every sentence and table of the first page."""

import re
from collections import Counter
from datetime import date, timedelta

import pytest

from aq.analysis.naaqs.standards import standards
from aq.report.folder import site_page
from statements.reading import Claims, distinct, ends, having, numbers, table, text, total, where

_VERDICTS = {True: "Violates", False: "Meets", None: "Not valid"}
_STATISTICS = {"max_1hr": "maximum hour", "max_8hr": "maximum 8-hour mean", "mean": "daily mean"}
_MOST_ROWS = 50
_RECORD = ("first_date", "last_date")


def check(page, facts):
    latest = _latest_periods(facts)
    strictest = where(latest, is_strictest_level=True)
    standings = {site: _standing(where(strictest, aqsid=site)) for site in facts.sites}
    _headline(page, facts, strictest, standings)
    _directory(page, facts, standings)
    listed = distinct(strictest + _counted(latest), "standard")
    assert {section["id"] for section in page.select(".values")} == listed
    for name in listed:
        _design_values(page.find(id=name), facts, where(latest, standard=name))
    rows = page.select(".summary tbody tr")
    assert {row.a["href"][1:] for row in rows} == distinct(strictest, "standard")
    for row in rows:
        _summary(row, where(strictest, standard=row.a["href"][1:]))
    _events(page.find(id="events"), facts)
    _season(page.find(id="season"), facts)
    _areas(page.find(id="areas"), facts)
    _episodes(page.find(id="episodes"), facts)
    _sensors(page.find(id="sensors"), facts)
    _hours(page.find(id="hours"), facts)


def _latest_periods(facts):
    """Each with `state`: current, ended or continued."""
    full_years = [row["year"] for row in facts.naaqs_annual if (row["completeness_pct"] or 0) >= 75]
    last_day = max(distinct(facts.sites.values(), "last_date"))
    held = distinct(facts.naaqs_site, "aqsid", "standard")

    def state(row):
        if (row["continued_at"], row["standard"]) in held:
            return "continued"
        is_closed = (row["closed_on"] or date.max) <= last_day
        is_stale = row["last_data_year"] + 2 <= max(full_years, default=0)
        is_listed = facts.sites[row["aqsid"]]["data_status"] == "closed"
        return "ended" if is_closed or is_stale or is_listed else "current"

    return [row | {"state": state(row)} for row in where(facts.naaqs_site, is_latest=True)]


def _standing(rows):
    for standing, found in {
        "Violates": where(rows, state="current", exceeds=True),
        "Meets": where(rows, state="current", exceeds=False),
        "Cannot be judged": where(rows, state="current"),
        "Not current": where(rows, state="ended", is_valid=True),
        "Relocated": distinct(rows, "state") == {"continued"},
    }.items():
        if found:
            return standing
    return "Cannot be judged"


def _counted(rows):
    return [row for row in rows if row["is_valid"] and row["state"] != "continued"]


def _headline(page, facts, rows, standings):
    def sites(*wanted):
        return {site for site, standing in standings.items() if standing in wanted}

    now, _, earlier = text(page.h1).partition("; ")
    n_violating, n_current = len(sites("Violates")), len(sites("Violates", "Meets"))
    if n_current > 1:
        assert numbers(now) == [n_violating, n_current]
    elif n_current:
        assert now.endswith("violates a standard" if n_violating else "violates no standard")
        assert now.startswith("The site") == (len(standings) == 1)
    else:
        assert now.startswith("No current site" if _counted(rows) else "No site has a valid")
    violated = distinct(where(rows, state="ended", exceeds=True), "aqsid") - sites("Violates")
    assert numbers(earlier) == [len(violated)] * bool(violated)

    valid = _counted(rows)
    changes = [row["change"] for row in having(valid, "change")]
    lead = Claims(page.select(".lead"))
    lead.claim("has data from", figures=lambda: [len(standings)])
    lead.claim("periods that end in", valid, lambda: ends(distinct(valid, "year")))
    moves = [len(changes), sum(each < 0 for each in changes), sum(each > 0 for each in changes)]
    lead.claim("fell and", changes, moves)
    lead.claim("A design value is")
    years = ends([site[end].year for site in facts.sites.values() for end in _RECORD])
    lead.claim("Most standards need", not valid, lambda: years * (years[-1] - years[0] < 2))
    lead.check_none_left()

    current = where(rows, state="current")
    lists = {
        "Would violate if exceptional events counted": (
            distinct(where(current, exceeds_with_events=True), "aqsid") - sites("Violates")
        ),
        "Not current": sites("Not current"),
        "Counted at the site that continues the record": sites("Relocated"),
        "Cannot be judged": sites("Cannot be judged"),
        "Judged on only some standards": (
            distinct(where(current, is_valid=False), "aqsid") & sites("Meets")
        ),
    }
    shown = {text(item).partition(":")[0]: _linked(item) for item in page.select(".standings li")}
    assert shown == {
        f"{label} ({len(found)})": sorted(facts.sites[site]["site_name"] for site in found)[:6]
        for label, found in lists.items()
        if found
    }


def _linked(element):
    return [link.text for link in element.select('a[href^="site-"]')]


def _name(facts, site):
    return " ".join(facts.sites[site]["site_name"].split())


def _directory(page, facts, standings):
    sites = sorted(facts.sites.values(), key=lambda site: (site["site_name"], site["aqsid"]))
    for row, site in zip(table(page.find(id="directory")), sites, strict=True):
        name, standing, aqsid, county, areas, _, years = row
        assert (name, county) == (_name(facts, site["aqsid"]), site["county_name"] or "")
        assert standing.startswith(standings[site["aqsid"]])
        assert aqsid == (site["aqsid"] if site["county_code"] else "")
        assert (site["cbsa_name"] or "") in areas
        assert numbers(years) == ends([site["first_date"].year, site["last_date"].year])


def _values(row):
    """As shown: the design value, then that with events if it differs."""
    differs = row["value_with_events"] not in (None, row["value"])
    return [row["value"] or 0, *[row["value_with_events"]] * differs]


def _design_values(section, facts, rows):
    standard = standards()[rows[0]["standard"]]
    level, *counts = numbers(section.summary.select_one(".quiet").text.replace("above 150", ""))
    assert level == rows[0]["naaqs_level"]
    assert ("above 150 µg/m³" in section.summary.text) == (standard.form == "pm10")
    if not rows[0]["is_strictest_level"]:
        n_valid, rows = len(_counted(rows)), where(_counted(rows), exceeds=True)
        assert counts == [n_valid, len(rows)]
    pages = [link["href"] for link in section.select("tbody a")]
    assert sorted(pages) == sorted(site_page(row["aqsid"]) for row in rows)
    shown = dict(zip(pages, table(section), strict=True))
    trends = where(
        facts.pollutant_trends, parameter_code=standard.parameter_code, is_non_regulatory=False
    )
    for row in rows:
        name, value, verdict, period, change, trend, county = shown[site_page(row["aqsid"])]
        assert (name, county) == (_name(facts, row["aqsid"]), row["county_name"] or "")
        assert numbers(value) == _values(row)
        assert verdict.startswith(_VERDICTS[row["exceeds"]])
        assert row["is_valid"] or row["validity_reason"] in verdict
        years, _, ended = period.partition(" ")
        assert numbers(years) == ends([row["first_year"], row["year"]])
        assert bool(ended) == (row["state"] != "current")
        assert numbers(change) == [row["change"], row["baseline_year"]] * bool(row["baseline_year"])
        tested = having(where(trends, aqsid=row["aqsid"]), "direction")
        assert bool(trend) == bool(tested)
        for each in tested:
            assert trend.startswith(each["direction"])
            assert _STATISTICS[each["statistic"]] in text(section.select_one(".note"))


def _summary(shown, rows):
    current, ended = (where(rows, state=state, is_valid=True) for state in ("current", "ended"))
    violating, violated = where(current, exceeds=True), where(ended, exceeds=True)
    verdict, change = shown.select("td")
    counts = [len(violating), len(current)] * bool(current)
    assert numbers(verdict.select_one(".verdict").text) == counts
    said = re.findall(r"Of (\d+) not current, (\w+) violated", verdict.text)
    assert said == [(str(len(ended)), str(len(violated) or "none"))] * bool(ended)

    def highest(rows, most=10):
        return sorted(rows, key=lambda row: (-row["value"], row["site_name"]))[:most]

    named = (highest(violating) or highest(current, 1)) + highest(violated)
    assert _linked(verdict) == [row["site_name"] for row in named]
    for element, row in zip(verdict.select(".named"), named, strict=True):
        assert set(_values(row)) <= set(numbers(element.text))
    if changes := [row["change"] for row in having(_counted(rows), "change")]:
        words = Counter("lower" if n < 0 else "higher" if n else "the same" for n in changes)
        assert sorted(text(change).split(", ")) == sorted(f"{n} {w}" for w, n in words.items())


def _rows(section, expected):
    """A section's table. It is there only if the study has rows for it."""
    assert bool(section) == bool(expected)
    shown = table(section) if section else []
    assert len(shown) == min(len(expected), _MOST_ROWS)
    assert not expected[_MOST_ROWS:] or f"of {len(expected):,};" in section.text
    return shown


def _one(rows, facts, name, title, **values):
    [row] = [
        row
        for row in where(rows, **values)
        if _name(facts, row["aqsid"]) == name
        and title.startswith(standards()[row["standard"]].title)
    ]
    return row


def _events(section, facts):
    events, periods = where(facts.naaqs_daily, has_event=True), []
    for row in where(facts.naaqs_site, is_strictest_level=True):
        days = distinct(where(events, aqsid=row["aqsid"], standard=row["standard"]), "date_local")
        days = {day for day in days if row["first_year"] <= day.year <= row["year"]}
        is_shown = row["is_latest"] or row["value"] != row["value_with_events"]
        if days and is_shown and row["year"] <= row["last_data_year"]:
            periods.append(row | {"days": days})
    for name, title, period, value, with_events, days in _rows(section, periods):
        row = _one(periods, facts, name, title, year=numbers(period)[-1])
        for cell, ending in ((value, ""), (with_events, "_with_events")):
            assert numbers(cell) == [row[f"value{ending}"] or 0]
            assert cell.endswith(_VERDICTS[row[f"exceeds{ending}"]])
        count, _, ranges = days.partition(": ")
        spans = [list(map(date.fromisoformat, each.split(" to "))) for each in ranges.split(", ")]
        listed = {s[0] + timedelta(n) for s in spans for n in range((s[-1] - s[0]).days + 1)}
        assert (*numbers(count), listed) == (len(row["days"]), row["days"])


def _season(section, facts):
    strictest = distinct(where(facts.naaqs_site, is_strictest_level=True), "standard")
    years = distinct(facts.naaqs_outlook, "aqsid", "standard", "year")
    begun = [
        row
        for row in having(facts.naaqs_outlook, "last_day")
        if row["standard"] in strictest
        and (
            row["n_preliminary_days"]
            or (row["aqsid"], row["standard"], row["year"] + 1) not in years
        )
    ]
    for name, title, until, *cells in _rows(section, begun):
        row = _one(begun, facts, name, title, last_day=date.fromisoformat(until[:10]))
        assert ("preliminary" in until) == row["is_preliminary"]
        if row["critical_value"] is not None and row["critical_value"] <= 0:
            assert cells.pop(3) == "any"
            row = row | {"critical_value": None}
        figures = [row["annual_value"], row["design_value"] or 0, row["naaqs_level"]]
        figures += [row["critical_value"], row["n_exceedances"]]
        figures += [row["days_to_violation"]] * ("-12-31" not in until)
        expected = [figure for figure in figures if figure is not None]
        assert numbers(" ".join(cells)) == pytest.approx(expected, abs=0.001)


def _areas(section, facts):
    strictest = distinct(where(facts.naaqs_site, is_strictest_level=True), "standard")
    latest = {
        (row["area_name"], row["area_type"], row["standard"]): row
        for row in sorted(facts.naaqs_area, key=lambda row: row["year"])
        if row["area_type"] == "designated" or row["standard"] in strictest
    }
    for area, title, period, value, name, sites in _rows(section, list(latest.values())):
        area, kind, _ = area.rsplit(" ", 2)
        kind = "cbsa" if kind == "statistical" else kind
        row = _one(latest.values(), facts, name, title, area_name=area, area_type=kind)
        assert (numbers(period)[-1], *numbers(value)) == (row["year"], row["value"])
        assert ("Violates" in value) == row["exceeds"]
        assert ("Meets" in value) == (row["is_complete"] and not row["exceeds"])
        assert numbers(sites) == [row["n_sites"], row["n_sites_listed"]]
        assert ("may be higher" in sites) != row["is_complete"]


def _episodes(section, facts):
    assert bool(section) == bool(facts.event_candidates)
    for days, _, n_sites, highest, name, _, _ in table(section) if section else []:
        first, last = numbers(days)[0], numbers(days)[-1]
        during = [day for day in facts.event_candidates if first <= str(day["date_local"]) <= last]
        assert 0 < int(n_sites) <= len(distinct(during, "aqsid"))
        at_site = [day["value"] for day in during if _name(facts, day["aqsid"]) == name]
        assert numbers(highest)[0] in at_site


def _sensors(section, facts):
    compared = [row for row in facts.sensor_evaluation if row["n_days"]]
    for (sensor, _, monitor, *cells, targets), row in zip(
        _rows(section, compared), compared, strict=False
    ):
        assert sensor == _name(facts, row["sensor_id"])
        assert monitor.startswith(_name(facts, row["aqsid"]))
        figures = (row[c] for c in ("n_days", "slope", "intercept", "r2", "rmse", "raw_rmse"))
        expected = [figure for figure in figures if figure is not None]
        assert numbers(" ".join(cells)) == pytest.approx(expected, rel=0.005, abs=1e-9)
        assert targets == {True: "Met", False: "Not met", None: "Not judged"}[row["meets_targets"]]


def _hours(section, facts):
    flags, claims = facts.pollutant_flags, Claims(section.select("p") if section else [])
    claims.claim("Screening flagged", flags, lambda: [len(flags), total(flags, "n_hours"), 0])
    claims.claim("There are estimates", facts.n_filled, lambda: [facts.n_filled])
    claims.check_none_left()
