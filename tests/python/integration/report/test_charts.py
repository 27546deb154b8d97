"""The report's charts in a browser, on a made study in which each site is a case."""

import math
import shutil
import struct
from datetime import date, datetime, timedelta
from itertools import combinations
from xml.etree import ElementTree

import pyarrow.parquet as pq
import pytest

from aq.core.study import Study
from aq.marts.outputs import remove_outputs
from browsing import PHONE, chromium, figure, marks, numbers, read_out, saved, tab
from helpers import aq, aq_in_process
from made_lakes import OZONE, PM10, PM25, make_lake, mart, samples, summary, weather

WHOLE, HOLED, THIN, SMOKY = (f"49035900{i}" for i in range(1, 5))  # unknown to EPA's tables
ALASKAN, HAWAIIAN, SENSOR = "020209001", "150039001", "Porch"
NAME = '=1+1,</pre><script>alert(1)</script> "O\'Neil" & {{ co }}'
STATION = "<img src=x onerror=alert(2)>"
PLACES = {
    WHOLE: (NAME, 40.736, -111.872),
    HOLED: ("Rose\x00\x1b\tPark", 40.736, -111.872),
    SMOKY: ("Smoky", 40.78, -111.93),
    SENSOR: (SENSOR, 40.736, -111.872),
    ALASKAN: ("Anchorage", 61.2, -149.8),
    HAWAIIAN: ("Honolulu", 21.3, -157.9),
}
MAY = [date(2023, 5, day) for day in range(1, 15)]
SMOKE = [date(2023, 7, day) for day in range(20, 24)]
OZONE_DAYS, LINE = "Ozone, daily maximum 8-hour mean", ".mark-line path[d]"
WIDTHS = pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])


def filters(aqsid, last_mean, keep=lambda day: True):
    """Every third day for ten years, with a season, falling by 0.5 a year. A new method in 2020."""
    days = (date(2014, 1, 2) + timedelta(3 * i) for i in range(1217))
    return [
        row
        for day in filter(keep, days)
        for row in samples(
            PM25,
            [last_mean + 0.5 * (2023 - day.year) + (day.month % 2 * 2 - 1)],
            day,
            aqsid=aqsid,
            duration_code="7",
            method_code="118" if day.year < 2020 else "145",
        )
    ]


def ozone_maxima():
    """Three years that meet the standard, but for four days of smoke and with one clean peak."""
    highest = dict.fromkeys(SMOKE, 0.12) | {date(2021, 7, 23): 0.07}
    days = (date(2021, 1, 1) + timedelta(i) for i in range(1095))
    usual = {"aqsid": SMOKY, "duration_code": "W", "windows_per_day": 17, "observation_count": 17}
    return [
        summary(OZONE, day, maximum=highest.get(day, 0.04 + day.day / 2000), **usual)
        for day in days
    ]


def hours():
    """At SMOKY, a fortnight of PM10 with a spike and a gap. A sensor, and a day of AirNow's."""
    sensor = {"poc": 9, "is_non_regulatory": True}
    dust = [
        row
        for day in MAY
        for row in samples(PM10, [20 + day.day + hour for hour in range(24)], day, aqsid=SMOKY)
    ]
    dust[30]["sample_measurement"] = 900
    return [
        *dust[:100],
        *dust[103:],
        *samples(PM25, [90] * 24, date(2024, 1, 1), aqsid=HOLED, **sensor),
        *samples(PM25, [7] * 24, date(2024, 2, 1), aqsid=HOLED, data_source="AirNow"),
        *(
            row
            for day in (date(2023, month, day) for month in (5, 6) for day in (1, 2, 3))
            for row in samples(PM25, [3.0 * day.month] * 24, day, aqsid=SENSOR, **sensor)
        ),
    ]


def winds():
    hours = [(0, 0)] * 20 + [(0.3, 120)] * 10 + [(4, 360)] * 50 + [(4, 90)] * 20
    rows = [row for day in MAY[:5] for row in weather(STATION, [20] * 20, day)]
    return [
        row | {"wind_speed": speed, "wind_deg": direction}
        for row, (speed, direction) in zip(rows, hours, strict=True)
    ]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("report") / "Ann's [study]!")
    make_lake(
        study,
        pollutants=filters(WHOLE, 10)
        + filters(HOLED, 6, lambda day: not date(2016, 3, 1) <= day < date(2016, 7, 1))
        + filters(THIN, 8, lambda day: day >= date(2023, 8, 1))
        + filters(ALASKAN, 7, lambda day: day.year > 2020)
        + filters(HAWAIIAN, 3, lambda day: day.year > 2020)
        + hours(),
        summaries=ozone_maxima(),
        events=[
            {"aqsid": SMOKY, "parameter_code": OZONE}
            | {"starts_at": datetime(2023, 7, 20), "ends_before": datetime(2023, 7, 24)}
        ],
        weather=winds(),
        stations=[{"location": STATION, "lat": 40.736, "lon": -111.972, "utc_offset_hours": -7}],
        sites=[
            {"aqsid": aqsid, "listing": "positions", "site_name": name, "lat": lat, "lon": lon}
            for aqsid, (name, lat, lon) in PLACES.items()
        ],
    )
    aq(study, "build")
    study.database.unlink()  # the report reads the Parquet files alone
    aq_in_process(study, "fill")
    assert aq_in_process(study, "report").strip() == str(study.report / "index.html")
    return study


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def column(rows, name):
    return [float(row[name]) for row in rows]


def amount(words):
    return pytest.approx(float(words.split()[0]), rel=1e-3)


def highest(page, title, selector):
    """The readout of the mark that is drawn highest."""
    return read_out(page, min(marks(page, title, selector), key=lambda mark: mark["y"]))


def test_holes_leave_the_slope_alone_and_a_thin_site_has_a_reason(made):
    columns = ("slope_per_year", "slope_low", "slope_high", "n_months", "reason")
    rows = mart(made, "pollutant_trends", parameter_code=PM25)
    trends = {row["aqsid"]: [row[name] for name in columns] for row in rows}
    assert trends[WHOLE] == [-0.5, -0.5, -0.5, 120, None]
    assert trends[HOLED] == [-0.5, -0.5, -0.5, 117, None]  # one month is AirNow's
    assert trends[THIN] == [None, None, None, 5, "needs 24 months and has 5"]


@WIDTHS
def test_what_is_drawn_reads_out_as_the_marts_have_it(made, browser, screen):
    dust = {"aqsid": SMOKY, "parameter_code": PM10}
    with tab(browser, made, f"site-{SMOKY}.html", **screen) as page:
        peak = highest(page, OZONE_DAYS, LINE)
        assert (peak["date"], peak["value"]) == ("2021-07-23", "0.070 ppm")

        for title, cycle in {"hour": "hour", "hour and weekday": "hour_of_week"}.items():
            rows = mart(made, "pollutant_cycles", cycle=cycle, **dust)
            top = max(rows, key=lambda row: row["mean"])
            said = highest(page, f"PM10 by {title}", LINE)
            assert top["mean"] == amount(said["mean"])
            assert said["hour"].endswith(f"{top['step'] % 24:02}:00")
        assert said["hour"] == "Tue 06:00"

        days = sorted(row["mean"] for row in mart(made, "pollutant_daily", **dust))
        for period in ("month", "year"):
            box = highest(page, f"PM10 by {period}", ".mark-rect path")
            assert (days[6] + days[7]) / 2 == amount(box["median"])

        cells = marks(page, "PM10 by wind speed and direction", ".mark-arc path[fill^=rgb]")
        for direction, edge in {360: lambda mark: -mark["y"], 90: lambda mark: mark["x"]}.items():
            said = read_out(page, max(cells, key=edge))
            (cell,) = mart(made, "pollution_roses", direction_deg=direction, **dust)
            assert (said["direction, °"], said["max speed, m/s"]) == (str(direction), "4")
            assert cell["mean"] == amount(said["mean"])

        first, *_ = mart(made, "aqi_daily", aqsid=SMOKY, date_local=date(2023, 1, 1))
        day = read_out(page, marks(page, "Air Quality Index, 2023", ".mark-rect path")[0])
        assert (day["date"], day["aqi"]) == ("2023-01-01", str(first["aqi"]))

        (period,) = mart(made, "naaqs_site", aqsid=SMOKY, standard="o3_8hr_2015", year=2023)
        said = highest(page, "Ozone, 8-hour (2015)", ".mark-symbol.role-mark path")
        assert period["value"] == amount(said["value"])
        assert period["value_with_events"] == amount(said["value with events"])

        # Every chart of the page is drawn, fits, and has text of a size that can be read.
        page.wait_for_function("!document.querySelector(':not([hidden] *).drawing:empty')")
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
        labels = page.locator(".role-axis-label text")
        assert (
            min(labels.evaluate_all("all => all.map(x => x.getBoundingClientRect().height || 99)"))
            >= 12
        )


@WIDTHS
def test_a_series_zooms_and_lists_its_highest_days(made, browser, screen):
    with tab(browser, made, f"site-{SMOKY}.html", **screen) as page:
        series = figure(page, OZONE_DAYS)
        drawn = sorted(marks(page, OZONE_DAYS, LINE), key=lambda mark: mark["x"])
        assert series.locator(".highest li").first.inner_text() == "0.070 on 2021-07-23"
        start, end = ({"x": drawn[i]["x"], "y": drawn[400]["y"]} for i in (400, 700))
        if screen:
            touch = page.context.new_cdp_session(page)
            for step, points in {"Start": [start], "Move": [end], "End": []}.items():
                touch.send(
                    "Input.dispatchTouchEvent", {"type": f"touch{step}", "touchPoints": points}
                )
        else:
            page.mouse.move(**start)
            page.mouse.down()
            page.mouse.move(**end)
            page.mouse.up()
        days = numbers(page, OZONE_DAYS)
        assert {row["date_local"][:4] for row in days} == {"2022"}
        assert len(days) == pytest.approx(300, abs=10)

        series.get_by_label("From").fill("2021-07-22")
        series.get_by_label("to", exact=True).fill("2021-07-24")
        assert len(marks(page, OZONE_DAYS, LINE)) == 3
        series.get_by_text("Table").press("Enter")
        assert "0.070\tregulatory" in series.get_by_role("row", name="2021-07-23").inner_text()
        series.get_by_label("From").fill("2022-01-01")
        assert "no values" in series.inner_text()
        series.get_by_text("Show all").press("Enter")
        assert len(numbers(page, OZONE_DAYS)) == 1095


def test_events_suspect_and_filled_hours_and_pm10_are_explained(made, browser):
    (period,) = mart(made, "naaqs_site", aqsid=SMOKY, standard="o3_8hr_2015", year=2023)
    assert period["value_with_events"] > 0.07 > period["value"]
    with tab(browser, made, f"site-{SMOKY}.html") as page:
        both = page.get_by_label("with and without events").locator("tbody tr").inner_text().split()
        with_events, value = (f"{period[name]:.3f}" for name in ("value_with_events", "value"))
        assert both[1:] == [with_events, "▲Violates", value, "●Meets"]
        days = page.get_by_label("on the days of events").locator("tbody tr").all_inner_texts()
        assert [day.split()[:2] for day in days] == [[str(day), "0.120"] for day in SMOKE]

        assert "above 150 µg/m³" in page.get_by_label("Latest design values").inner_text()
        marks(page, "PM10, daily mean", LINE)
        words = figure(page, "PM10, daily mean").locator("svg").text_content()
        assert all(part in words for part in ("Level 150", "suspect hours"))
        (run,) = numbers(page, "PM10, suspect hours")
        assert (run["first_hour"], run["flag"], run["max"]) == ("2023-05-02 06:00", "spike", "900")
        (day,) = numbers(page, "PM10, days with filled hours")
        assert (day["date_local"], day["n_hours_filled"]) == ("2023-05-05", "3")
        assert day["kind"] == "estimated"
        assert "Trend of the daily maximum 8-hour mean" in page.inner_text("main")


def test_a_sites_page_has_the_marts_figures_and_a_name_stays_text(made, browser):
    with tab(browser, made, f"site-{WHOLE}.html") as page:
        assert page.inner_text("h1") == NAME
        assert f"{STATION}, 8.4 km away" in page.inner_text(".facts")
        assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)

        values = mart(made, "naaqs_design_values", aqsid=WHOLE, standard="pm25_annual")
        assert column(numbers(page, "PM2.5, annual (2024)"), "value") == column(values, "value")
        latest = page.get_by_label("Latest design values").locator("tbody tr").first.inner_text()
        assert all(words in latest for words in ("10.5", "Violates", "9.0 µg/m³", "3.5 since 2016"))
        assert "falling, \N{MINUS SIGN}0.500 µg/m³ a year" in page.inner_text(".trends")
        assert "2020-01-01: PM2.5 POC 1 went from method 118 to 145" in page.inner_text("main")
        assert set(column(numbers(page, "Completeness by month"), "completeness_pct")) == {100}
        assert [
            (row["date_local"], float(row["value"]), row["units"], row["kind"])
            for row in numbers(page, "PM2.5, daily mean")
        ] == [
            (str(row["date_local"]), row["value"], "ug/m3", "regulatory")
            for row in mart(made, "naaqs_daily", aqsid=WHOLE, standard="pm25_24hr")
        ]
        assert "The season so far" not in page.inner_text("main")

        rose = figure(page, f"Wind at {STATION}").inner_text()
        assert all(words in rose for words in ("30.0% calm", "2.83 m/s", "wind blows from"))
        sectors = numbers(page, f"Wind at {STATION}")
        assert (column(sectors, "direction_deg"), column(sectors, "n_hours")) == (
            [0, 90, 360],
            [30, 20, 50],
        )

        drawing = ElementTree.fromstring(saved(page, "PM2.5, monthly mean", "SVG"))
        words = " ".join(drawing.itertext())
        assert all(part in words for part in ("monthly mean", "µg/m³", "Sen's", "<script>alert(1)"))
        png = saved(page, "PM2.5, monthly mean", "PNG")
        assert struct.unpack(">I", png[16:20]) == (4 * int(drawing.get("width")),)

        # After Back, the menu and the chart still agree.
        assert not figure(page, "Air Quality Index, 2015").is_visible()
        page.get_by_role("combobox", name="Year").select_option("2015")
        page.get_by_role("link", name="Methods", exact=True).click()
        page.wait_for_url("**/methods.html")
        page.go_back()
        assert page.get_by_role("combobox", name="Year").input_value() == "2015"
        days = [
            row for row in mart(made, "aqi_daily", aqsid=WHOLE) if row["date_local"].year == 2015
        ]
        assert column(numbers(page, "Air Quality Index, 2015"), "aqi") == column(days, "aqi")
        assert f"Moderate: {len(days)}" in figure(page, "Air Quality Index, 2015").inner_text()


def test_neither_a_sensor_nor_airnow_passes_for_regulatory_data(made, browser, tmp_path):
    with tab(browser, made, f"site-{HOLED}.html") as page:
        assert "2024-01" not in [row["year_month"] for row in numbers(page, "PM2.5, monthly mean")]
        *_, before, last = numbers(page, "PM2.5, daily mean")
        assert (before["kind"], last["kind"], last["value"]) == ("regulatory", "preliminary", "7")
        assert "1 day of preliminary data" in page.inner_text("main")
        assert "1 preliminary day" in page.get_by_label("The season so far").inner_text()
        calendar = figure(page, "Air Quality Index, 2024").inner_text()
        assert "With preliminary data: 1 day. With non-regulatory data: 1 day." in calendar
        drawing = ElementTree.fromstring(saved(page, "PM2.5, monthly mean", "SVG"))
        assert all(part in " ".join(drawing.itertext()) for part in ("Rose Park", "preliminary"))

        page.goto((made.report / f"site-{WHOLE}.html").as_uri())
        page.get_by_role("link", name=SENSOR).click()
        days = numbers(page, "PM2.5 (non-regulatory), daily mean")
        assert [(row["kind"], row["level"]) for row in days] == [("non-regulatory", "")] * 6
        (found,) = mart(made, "sensor_evaluation", sensor_id=SENSOR)
        assert f"{found['intercept']:.2f}" in page.get_by_label("Sensors beside").inner_text()
        title = "PM2.5, the sensor against its monitor"
        assert len(numbers(page, title)) == found["n_days"]
        said = highest(page, title, ".mark-symbol path")
        assert (said["sensor"], said["monitor"]) == ("18 µg/m³", "9 µg/m³")
    aq_in_process(made, "export", "openair", tmp_path / "hours.parquet", "--site", HOLED)
    rows = pq.read_table(tmp_path / "hours.parquet").to_pylist()
    kinds = {(h["pm25"], h["pm25_is_preliminary"], h["pm25_is_non_regulatory"]) for h in rows}
    assert kinds == {(90, False, True), (7, True, False)}


@WIDTHS
def test_the_map_shades_every_site_and_no_pin_hides_another(made, browser, screen):
    latest = mart(made, "naaqs_site", standard="pm25_annual", is_latest=True)
    values = {row["aqsid"]: row["value"] for row in latest if row["aqsid"] in PLACES}
    with tab(browser, made, **screen) as page:
        page.get_by_role("combobox", name="Map").select_option("PM2.5, annual (2024)")
        title = page.locator("[data-chart=map]:visible figcaption").inner_text()
        pin = ".role-mark.mark-symbol path[stroke=black]"
        pins = marks(page, title, pin)
        assert sorted(values.values()) == sorted(
            float(read_out(page, each)["value"].split()[0]) for each in pins
        )
        for a, b in combinations(pins, 2):
            assert math.dist((a["x"], a["y"]), (b["x"], b["y"])) >= a["width"] * 0.99
        drawing = figure(page, title).locator("svg")
        assert (
            len(set(drawing.locator(pin).evaluate_all("a => a.map(p => p.getAttribute('fill'))")))
            == 4
        )
        names = ("Utah", "Salt Lake", "Alaska", "Hawaii", "µg/m³", "Violates")
        assert all(name in drawing.text_content() for name in names)

        assert {row["aqsid"]: row["site"] for row in numbers(page, title)}[WHOLE] == f"'{NAME}"
        first = marks(page, title, pin)[0]
        assert read_out(page, first)["site"] == NAME
        page.locator("#readout a").tap() if screen else page.mouse.click(first["x"], first["y"])
        page.wait_for_url(f"**/site-{WHOLE}.html")


def test_the_first_screen_and_the_warnings_give_names_and_reasons_as_text(made, browser):
    with tab(browser, made) as page:
        annual = page.locator(".summary tr", has_text="PM2.5, annual (2024)")
        assert f"{NAME} (10.5)" in annual.inner_text()
        assert annual.bounding_box()["y"] < 500
        (invalid,) = mart(made, "naaqs_design_values", aqsid=THIN, standard="pm25_annual")
        row = page.locator("#pm25_annual tr.invalid").text_content()
        assert all(words in row for words in (THIN, "Not valid", invalid["validity_reason"]))
        page.get_by_role("link", name="Data quality").click()
        assert "Monitors fail" in page.locator("section", has_text="long_gaps").inner_text()
        assert "<code>" not in page.inner_text("main")


def test_several_sites_share_a_chart(made, browser):
    with tab(browser, made, f"site-{ALASKAN}.html") as page:
        page.get_by_role("link", name="Compare with other sites").click()
        page.wait_for_url("**/compare-*")
        for box in page.get_by_role("checkbox").all():
            box.set_checked(box.get_attribute("value") in (WHOLE, HAWAIIAN))
        page.reload()
        months = [
            row for row in mart(made, "pollutant_monthly") if row["aqsid"] in (WHOLE, HAWAIIAN)
        ]
        assert sorted(column(numbers(page, "PM2.5, monthly mean"), "mean")) == sorted(
            column(months, "monthly_mean")
        )
        said = highest(page, "PM2.5, daily mean", LINE)
        assert (said["site"], said["value"]) == (NAME, "15.5 µg/m³")


def test_without_javascript_the_numbers_still_show(made, browser):
    with tab(browser, made, f"site-{SMOKY}.html", java_script_enabled=False) as page:
        series = figure(page, OZONE_DAYS)
        assert "0.070 on 2021-07-23" in series.inner_text()
        series.get_by_text("Table").click()
        assert "2021-01-01\t0.040\tregulatory" in series.inner_text()


def test_every_kind_of_page_fits_a_phone_and_every_link_leads_somewhere(made, browser):
    names = ["index.html", "quality.html", "methods.html", f"site-{HOLED}.html"]
    with tab(browser, made, **PHONE) as page:
        for name in [*names, "compare-88101-ug-m3.html"]:
            page.goto((made.report / name).as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") == 360, name
            for link in page.locator("a").evaluate_all("a => a.map(a => a.getAttribute('href'))"):
                file, _, anchor = link.partition("#")
                target = (made.report / (file or name)).read_text("utf-8")
                assert not anchor or f'id="{anchor}"' in target, link


def test_one_site_with_no_weather_replaces_an_earlier_report(made, study, browser):
    shutil.copytree(made.home, study.home)
    (study.report / "site-notes.html").write_text("mine")
    maxima = {"aqsid": WHOLE, "duration_code": "W", "windows_per_day": 17, "maximum": 0.06}
    make_lake(study, summaries=[summary(OZONE, **maxima)])
    assert "older than the lake" in aq(study, "report").stderr
    assert "Out of date" in (study.report / "index.html").read_text("utf-8")

    aq(study, "build")
    aq_in_process(study, "report")
    pages = {path.name for path in study.report.glob("*-*.html")}
    assert pages == {f"site-{WHOLE}.html", "site-notes.html"}
    with tab(browser, study) as page:
        assert page.inner_text("h1") == "No site has a valid design value"
        assert "no site has a position" in page.inner_text("main")
        page.get_by_role("link", name=WHOLE).first.click()
        said = highest(page, OZONE_DAYS, ".mark-symbol path")
        assert (said["date"], said["value"]) == ("2023-05-01", "0.060 ppm")


def test_a_report_of_real_data_outlives_its_marts(made, study):
    shutil.copytree(made.home, study.home)
    remove_outputs(study)
    assert len(list(study.report.iterdir())) == len(list(made.report.iterdir()))


def test_before_a_build_the_command_says_what_to_run(study):
    assert "Run `aq demo`" in aq_in_process(study, "report", status=1)
    assert not study.home.exists()
    make_lake(study)
    assert "Run `aq build`" in aq_in_process(study, "report", status=1)
