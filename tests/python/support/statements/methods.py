"""Every sentence and table of the Methods page."""

import statistics
from collections import Counter

from aq.analysis.naaqs.standards import standards
from aq.core.project import VERSION
from aq.marts import record
from statements.reading import Claims, distinct, ends, having, numbers, table, total, where

_SOURCES = {None: "do not name", "PURPLEAIR": "PurpleAir"}
_OF_AIR = ("pollutants", "summaries")
_STATISTICS = {"max_1hr": "maximum hour", "max_8hr": "8-hour mean", "mean": "the daily mean"}


def check(page, facts):
    *paragraphs, software = page.select("article > p:not(.lead)")
    assert f"aq {VERSION}" in software.text
    assert software.code.text == record.read(facts.study).lake_revision[:12]
    claims = Claims(paragraphs)
    for part in (_sources, _files, _days, _kinds_of_data, _weather, _design_values, _trends):
        part(claims.claim, facts)
    for phrase in ("azimuthal equidistant", "exponential variogram", "root mean square"):
        claims.claim(phrase, "Leave-one-out error" in page.text)
    claims.check_none_left()
    _tables(page, facts)


def _is_valid(day):
    return bool(day["valid_day"] or day["valid_8hr"])


def _shares(counts, whole):
    """A count that is the whole reads `all`."""
    return [count for count in counts if 0 < count < whole]


def _sources(claim, facts):
    sites = list(facts.sites.values())
    with_ids = having(sites, "county_code")
    n_counties = len(distinct(with_ids, "state_code", "county_code"))
    claim(
        "We analysed",
        figures=lambda: [
            *filter(None, [len(distinct(facts.pollutant_daily, "parameter_code"))]),
            len(sites),
            *_shares([len(with_ids)], len(sites)),
            *[n_counties] * bool(n_counties),
            min(distinct(sites, "first_date")),
            max(distinct(sites, "last_date")),
        ],
    )
    claim("nothing was measured", facts.is_simulated)
    if not facts.is_simulated:
        rows = [row for dataset in _OF_AIR for row in facts.lake(dataset, "data_source")]
        sources = Counter(row["data_source"] for row in rows)
        order = sorted(sources, key=lambda name: (name is None, -sources[name]))
        whole = len(rows)
        claim(
            f"{'Of' if any(sources) else 'held'} {whole:,} value",
            figures=lambda: [whole, *_shares([sources[name] for name in order], whole)],
            words=lambda: {_SOURCES.get(name, name): True for name in sources},
        )


def _files(claim, facts):
    counts = ("rows_read", "rows_duplicate", "rows_conflict", "rows_rejected")
    files = facts.lake("ledger", "ledger_id", "format", "dataset", "rows_displaced", *counts)
    purges = facts.lake("purges", "ledger_id", "cause", "rows_purged")
    gone = distinct(where(purges, cause="file"), "ledger_id")
    for phrase, is_of_kind in {
        "The values were read from": lambda dataset: dataset in _OF_AIR,
        "It was read from": lambda dataset: dataset == "weather",
        "We also read": lambda dataset: dataset not in (*_OF_AIR, "weather"),
    }.items():
        kept = (f for f in files if is_of_kind(f["dataset"]) and f["ledger_id"] not in gone)
        formats = Counter(file["format"] for file in kept)
        figures = [n for name, count in formats.most_common() for n in (count, *numbers(name))]
        claim(phrase, formats, figures, formats)
    read, *others = (total(files, count) for count in counts)
    claim("of all kinds", files, lambda: [read, len(files), *others])
    claim("we preferred", any(f["rows_conflict"] for f in files if f["dataset"] in _OF_AIR))
    claim("Later files", total(files, "rows_displaced"), lambda: [total(files, "rows_displaced")])
    n_files = [len(gone), len(distinct(purges, "ledger_id") - gone)]
    claim("by purging", purges, lambda: [total(purges, "rows_purged"), *filter(None, n_files)])


def _days(claim, facts):
    days = facts.pollutant_daily
    hourly, filters, summaries = (where(days, basis=b) for b in ("hourly", "24-hour", "summary"))
    claim(
        "each for one site and parameter",
        figures=lambda: [
            len(days),
            *_shares([len(hourly), len(filters)], len(days)),
            *[24] * bool(filters),
            *_shares([len(summaries)], len(days)),
        ],
        words=lambda: {"hourly": hourly, "samples": filters, "summaries": summaries},
    )
    maxima = where(summaries, mean=None)
    claim("and no mean", maxima, lambda: [len(maxima)])
    durations = distinct(facts.lake("pollutants", "duration_code"), "duration_code")
    is_short = any(each == "H" or "MINUTE" in each or "SECOND" in each for each in durations)
    claim("shorter readings", is_short and hourly, lambda: [45])
    whole_summaries = having(summaries, "mean") or where(summaries, valid_8hr=None)
    rules = {18: hourly, 24: filters, 75: whole_summaries, 8: having(days, "valid_8hr")}
    n_valid = sum(map(_is_valid, days))
    share = [n_valid, 1000 * n_valid // len(days) / 10] * (n_valid < len(days))
    claim("A day was valid", figures=lambda: [*filter(rules.get, rules), *share])
    monitors = distinct(having(facts.method_timeline, "poc"), "aqsid", "parameter_code", "poc")
    per_series = Counter((site, code) for site, code, poc in monitors if poc < 90)
    collocated = {site for (site, _), n in per_series.items() if n > 1}
    claim("several monitors", collocated, lambda: [len(collocated)], lambda: {"hours": hourly})
    negative = [
        day
        for day in days
        if min(day["min"] or 0, day["mean"] or 0) < 0 and day["pollutant_group"] != "Other"
    ]
    claim("Negative values", negative, lambda: [len(negative)])
    claim("no imputed value")


def _kinds_of_data(claim, facts):
    days = facts.pollutant_daily
    dates = [d["date_local"] for d in days if d["is_preliminary"] or d["is_preliminary_8hr"]]
    claim("Preliminary data", dates, lambda: [len(dates), min(dates), max(dates)])
    for_aqi = where(days, parameter_code=88502)
    claim("88502", for_aqi, lambda: [88502, len(for_aqi)])
    others = where(days, is_non_regulatory=True)
    claim("Non-regulatory data", others, lambda: [len(others), len(distinct(others, "aqsid"))])

    corrected = Counter(c for _, c in distinct(facts.sensor_daily, "sensor_id", "correction") if c)
    by_barkjohn, by_map = corrected["barkjohn_cf_1"], corrected["fire_and_smoke_map_atm"]
    figures = [*[2021, by_barkjohn] * bool(by_barkjohn), *[by_map] * bool(by_map), 5, 70]
    claim("corrected for humidity", corrected, figures)
    compared = [row for row in facts.sensor_evaluation if row["n_days"]]
    judged = having(compared, "meets_targets")
    claim("We regressed", compared, lambda: [len(compared)])
    claim("EPA's targets", judged, lambda: [len(judged), 100, 23, total(judged, "meets_targets")])

    flags = facts.pollutant_flags
    claim(
        "Screening flagged",
        flags,
        lambda: [len(flags), total(flags, "n_hours"), 0],
        lambda: {flag: where(flags, flag=flag) for flag in ("stuck", "spike")},
    )
    claim("In separate tables", facts.n_filled, lambda: [facts.n_filled, 48])


def _weather(claim, facts):
    runs = [run for run in facts.site_weather_stations if run["n_weather_days"]]
    days = having(facts.aq_weather_daily, "n_weather_hours")
    counts = [len(distinct(runs, "weather_station")), len(distinct(runs, "aqsid"))]
    claim("Weather came from", days, lambda: [*counts, len(facts.sites)])
    months, all_months = (
        {12 * day["date_local"].year + day["date_local"].month - 1 for day in each}
        for each in (days, facts.pollutant_daily)
    )
    edges = [m // 12 for m in sorted(months) if not {m - 1, m + 1} <= months]
    claim(
        "It covers",
        days,
        lambda: [len(days), len(months), len(all_months), *edges],
        lambda: {f"({min(distinct(days, 'date_local')):%B %Y}": True},
    )
    pairs = distinct(runs, "aqsid", "weather_station", "distance_km")
    own = {pair for pair in pairs if pair[1] == f"Site {pair[0]}"}
    claim("at the site itself", own, lambda: [len(own)])
    km = [km for _, _, km in pairs - own if km is not None]
    claim("nearest station", km, lambda: [round(statistics.median(km), 1), round(max(km), 1)])
    claim(
        "another within", len(pairs - own) > len({site for site, *_ in pairs - own}), lambda: [50]
    )
    claim("no known position", len(pairs - own) > len(km), lambda: [len(pairs - own) - len(km)])
    stations = distinct(runs, "weather_station")
    roses = [r for r in facts.wind_roses if r["direction_deg"] and r["weather_station"] in stations]
    claim("Wind roses", roses, lambda: [30, roses[0]["calm_below_m_s"]])
    claim("Polar plots", total(facts.pollution_roses, "direction_deg"), lambda: [10, 1])
    correlations = (v for t in facts.pollutant_trends for k, v in t.items() if "correlation_" in k)
    claim("Pearson's", any(value is not None for value in correlations))


def _design_values(claim, facts):
    values = having(facts.naaqs_design_values, "value")
    valid, inferred = where(values, is_valid=True), having(values, "inferred")
    claim("Design values followed", facts.naaqs_site, lambda: [40, 50])
    n_tested = len(having(valid, "test_value"))
    claim("met the rules", values, lambda: [len(values), len(valid), *[n_tested] * bool(n_tested)])
    claim("own latest valid period", valid)
    inferences = sorted({each for row in inferred for each in row["inferred"].split("; ")})
    figures = [len(inferred), *numbers(" ".join(inferences))]
    claim("we had to infer", inferred, figures, lambda: dict.fromkeys(inferences, True))
    relocated = {
        row["aqsid"]
        for row in having(values, "predecessors")
        if any(f"{site} until" in row["predecessors"] for site in facts.sites)
    }
    claim("relocated", relocated, lambda: [len(relocated)])

    events = distinct(where(facts.naaqs_daily, has_event=True), "aqsid", "date_local")
    n_changed = sum(row["value_with_events"] not in (None, row["value"]) for row in values)
    claim("concurred by EPA", events, lambda: [len(events), len(dict(events)), n_changed])
    claim("trends keep them", events)
    claim("No exceptional event", facts.naaqs_site and not events)
    requests = distinct(facts.event_requests, "aqsid", "date_local")
    claim("A request for exclusion", requests, lambda: [len(requests)])
    claim("The outlook", total(facts.naaqs_outlook, "n_preliminary_days"))
    claim("candidate events", facts.event_candidates, lambda: [len(facts.event_candidates), 98])
    claim(
        "The index followed",
        facts.aqi_daily,
        lambda: [40, 58, 2024],
        lambda: {"before": facts.aqi_daily[0]["breakpoints"] != "2024"},
    )


def _trends(claim, facts):
    series = facts.pollutant_trends
    tested = having(series, "slope_per_year")
    months = distinct(tested, "n_months")
    claim("We could test", tested, lambda: [len(tested), len(series), *ends(months)])
    counts = Counter(sorted(row["statistic"] for row in tested))
    claim(
        "Trends are of",
        tested,
        lambda: [n for name, count in counts.items() for n in (*numbers(_STATISTICS[name]), count)],
        lambda: {words: counts[name] for name, words in _STATISTICS.items()},
    )
    claim("Mann-Kendall", tested, lambda: [95, 1968, 1982])
    claim("serial correlation", tested, lambda: [1, 2004, 2009])
    claim("rising or falling", tested, lambda: [0.05])
    adjusted = having(tested, "adjusted_slope_per_year")
    claim("the weather's effect", adjusted, lambda: [len(adjusted)])
    claim("The test was repeated", adjusted)


def _tables(page, facts):
    groups = {}
    for day in facts.pollutant_daily:
        group = day["pollutant_group"]
        key = (10**6, group) if group in ("VOCs", "Other") else (day["parameter_code"], "")
        groups.setdefault(key, []).append(day)
    rows = table(page.select_one('[aria-label="The data by pollutant"]'))
    for (name, *cells), ((_, group), days) in zip(rows, sorted(groups.items()), strict=True):
        assert name.startswith(group or days[0]["pollutant_name"])
        dates = distinct(days, "date_local")
        counts = [len(distinct(days, "aqsid")), len(days), sum(map(_is_valid, days))]
        assert numbers(" ".join(cells)) == [*counts, str(min(dates)), str(max(dates))]

    levels = {row["standard"]: row["naaqs_level"] for row in facts.naaqs_site}
    shown = [row for each in page.select('[aria-label="The standards"]') for row in table(each)]
    assert {row[0]: numbers(row[1])[0] for row in shown} == {
        standards()[name].title: level for name, level in levels.items()
    }
