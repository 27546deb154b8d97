"""The analysis marts on San Antonio's real data, against independent libraries."""

import csv
from collections import defaultdict

import numpy as np
import pymannkendall
import pytest
from scipy import stats

from aq.core.study import Study
from browsing import opened
from helpers import aq, aq_in_process, lake_rows, shared
from made_lakes import CO, OZONE, SITE, mart
from statements import checked_report

WEATHER = ("temp_c", "humidity", "wind_speed")


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("trends"))
    folder = shared("real/san-antonio-2011-2015")
    aq(study, "run", folder / "input", folder / "weather")
    return study


def by_series(study, name):
    series = defaultdict(list)
    for row in mart(study, name):
        series[row["aqsid"], row["parameter_code"]].append(row)
    return series


def on_calendar(means):
    """A row for each year and a column for each month, with NaN in the holes."""
    table = np.full((5, 12), np.nan)
    for year_month, mean in means.items():
        table[int(year_month[:4]) - 2011, int(year_month[5:]) - 1] = mean
    return table


def corrected(table):
    """pymannkendall's test, with its variance inflated as docs/methods.md says."""
    plain, is_known = pymannkendall.seasonal_test(table.ravel(), period=12), np.isfinite(table)
    detrended = (table - plain.slope * np.arange(5)[:, None]).round(9)
    ranks = stats.rankdata(detrended, axis=0, nan_policy="omit") - (is_known.sum(axis=0) + 1) / 2
    neighbours = np.column_stack([ranks.ravel()[:-1], ranks.ravel()[1:]])
    before, after = neighbours[np.isfinite(neighbours).all(axis=1)].T
    r, n_free = before @ after / np.sqrt((before @ before) * (after @ after)), is_known.sum() - 12
    r = np.clip((n_free * r + 2) / (n_free - 4), 0, 0.9)
    sigma = np.sqrt(plain.var_s * (1 + 2 * len(before) / is_known.sum() * r / (1 - r)))
    return plain, sigma, 2 * stats.norm.sf(max(abs(plain.s) - 1, 0) / sigma)


def test_slopes_are_pymannkendalls_and_their_variance_allows_for_autocorrelation(real):
    months = by_series(real, "pollutant_monthly")
    trends = [row for row in mart(real, "pollutant_trends") if not row["reason"]]
    assert len(trends) == 11
    for trend in trends:
        rows = months[trend["aqsid"], trend["parameter_code"]]
        column = "max_8hr_mean" if trend["parameter_code"] in (OZONE, CO) else "monthly_mean"
        table = on_calendar({row["year_month"]: row[column] for row in rows})
        plain, sigma, p_value = corrected(table)
        assert trend["n_months"] == np.isfinite(table).sum()
        assert trend["slope_per_year"] == pytest.approx(plain.slope, rel=1e-9)
        assert trend["kendall_tau"] == pytest.approx(plain.Tau)
        assert trend["p_value"] == pytest.approx(p_value, rel=1e-6)

        slopes = np.ravel([(table[j] - table[i]) / (j - i) for j in range(5) for i in range(j)])
        slopes = np.sort(slopes[~np.isnan(slopes)])
        rank = round((len(slopes) - stats.norm.ppf(0.975) * sigma) / 2)
        ends = list(slopes[[rank - 1, -rank]]) if rank > 0 else [None, None]
        assert [trend["slope_low"], trend["slope_high"]] == pytest.approx(ends)


def test_the_weathers_effect_is_each_seasons_least_squares_fit_over_the_same_days(real):
    days = by_series(real, "aq_weather_daily")
    trends = [row for row in mart(real, "pollutant_trends") if row["adjusted_slope_per_year"]]
    assert len(trends) == 11
    for trend in trends:
        value, valid = ("mean", "valid_day")
        if trend["statistic"] == "max_8hr":
            value, valid = ("max_8hr", "valid_8hr")
        rows = days[trend["aqsid"], trend["parameter_code"]]
        rows = [row for row in rows if row[valid] and (row["n_weather_hours"] or 0) >= 18]
        r = stats.pearsonr([row[value] for row in rows], [row["temp_c"] for row in rows])
        assert trend["correlation_temp_c"] == pytest.approx(r.statistic, abs=1e-4)

        values, weather = np.hsplit(
            np.array([[r[c] for c in (value, *WEATHER)] for r in rows]), [1]
        )
        months, month = np.unique([str(row["date_local"])[:7] for row in rows], return_inverse=True)
        season = np.array([[row["date_local"].month % 12 // 3] for row in rows])
        is_month, terms = np.eye(len(months))[month], np.hstack([weather, weather**2])
        by_season = [terms * (season == each) for each in range(4)]
        for prefix, design in (("unadjusted", [is_month]), ("adjusted", [is_month, *by_season])):
            intercepts = np.linalg.lstsq(np.hstack(design), values.ravel())[0][: len(months)]
            plain, _, p_value = corrected(on_calendar(dict(zip(months, intercepts, strict=True))))
            assert trend[f"{prefix}_n_months"] == len(months)
            assert trend[f"{prefix}_slope_per_year"] == pytest.approx(plain.slope, abs=1e-7)
            assert trend[f"{prefix}_p_value"] == pytest.approx(p_value, rel=1e-6)


@pytest.mark.parametrize(
    ("cycle", "step", "n_steps"),
    [("hour", "hour(datetime)", 24), ("hour_of_week", "24 * weekday + hour(datetime)", 168)],
)
def test_an_hourly_cycle_is_the_mean_of_the_valid_days_hours(real, cycle, step, n_steps):
    expected = lake_rows(
        real,
        f"""select {step}, avg(sample_measurement), count(*) from (
            select *, isodow(date_local) - 1 as weekday
            from lake.pollutants where aqsid = '{SITE}' and parameter_code = {OZONE}
            qualify count(*) over (partition by date_local) >= 18
        ) group by all order by all""",
    )
    found = mart(real, "pollutant_cycles", aqsid=SITE, parameter_code=OZONE, cycle=cycle)
    assert len(found) == n_steps
    np.testing.assert_allclose([(r["step"], r["mean"], r["n_values"]) for r in found], expected)


def test_distributions_are_numpys_percentiles_of_the_valid_days(real):
    expected = defaultdict(list)
    for day in mart(real, "pollutant_daily", aqsid=SITE, parameter_code=OZONE, valid_8hr=True):
        for period in ("month", "year"):
            expected[period, getattr(day["date_local"], period)].append(day["max_8hr"])
    query = f"""select period, step, n_days, mean, min, p5, p25, p50, p75, p95, max
        from pollutant_distributions where aqsid = '{SITE}' and parameter_code = {OZONE}"""
    _, *rows = csv.reader(aq_in_process(real, "sql", query, "--format=csv").splitlines())
    assert len(rows) == len(expected) == 12 + 5
    for period, step, *figures in rows:
        days = expected[period, int(step)]
        spread = np.percentile(days, [0, 5, 25, 50, 75, 95, 100])
        assert list(map(float, figures)) == pytest.approx([len(days), np.mean(days), *spread])


def test_the_report_has_epas_design_value_and_says_what_it_cannot_draw(real):
    _, methods = checked_report(real)
    assert "in 39 of the study's 60 months (October 2012 to December 2015)" in methods
    with opened(real) as page:
        ozone = page.locator(".summary tr", has_text="Ozone, 8-hour (2015)").inner_text()
        assert "2 of 3 Camp Bullis (0.078), San Antonio Northwest (0.074)" in ozone
        assert "3 lower" in ozone
        assert "not shaded. A surface needs 8" in page.locator("figure").first.inner_text()
        page.locator(".summary").get_by_role("link", name="Camp Bullis").click()
        assert "the weather station reports no wind direction" in page.inner_text("main")
        assert "Simulated" not in page.content()
