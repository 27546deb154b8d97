"""What the marts hold on each site, gathered for its page."""

from datetime import date
from itertools import pairwise
from typing import Any

from aq.analysis.naaqs.standards import standards
from aq.analysis.naaqs.watch import watch
from aq.core.parameters import NOT_CRITERIA
from aq.marts.reading import Marts, Row, grouped
from aq.report.folder import comparison_page
from aq.report.tables import Tables
from aq.report.wording import parameter_name

_GROUPS = ("Ozone", "PM2.5", "PM10", "NOx_Family", "SO2", "CO", "Lead", "VOCs", "Other")


_SEASONS = """
    from naaqs_outlook semi join watched using (aqsid, standard, year)
    where last_day is not null order by year, standard"""
_EVENT_DAYS = "from naaqs_daily where has_event order by date_local, poc"
_SENSORS = """
    select evaluation.*, name, sensors.site as sensor_name, monitors.site as site_name
    from sensor_evaluation as evaluation
    join parameters using (parameter_code)
    join site_names as sensors on sensors.aqsid = sensor_id
    join site_names as monitors on monitors.aqsid = evaluation.aqsid
    order by distance_km, sensor_id, parameter_code"""


class Sites:
    MARTS = (
        "aqi_daily",
        "event_candidates",
        "method_timeline",
        "naaqs_daily",
        "naaqs_design_values",
        "naaqs_outlook",
        "pollutant_completeness",
        "pollutant_cycles",
        "pollutant_flags",
        "pollutant_monthly",
        "pollutant_trends",
        "pollution_roses",
        "sensor_daily",
        "sensor_evaluation",
        "wind_roses",
    )
    VIEW = "pollutant_distributions"

    def __init__(self, marts: Marts) -> None:
        self.tables = Tables(marts)
        series = marts.rows("from series order by name, site")
        series.sort(key=lambda row: _GROUPS.index(row["pollutant_group"]))
        for row in series:
            row["is_criteria"] = row["pollutant_group"] not in NOT_CRITERIA
        self._series = grouped(series, "aqsid")
        self._periods = grouped(marts.rows("from naaqs_design_values"), "aqsid", "standard")
        self._runs = grouped(marts.rows("from method_timeline"), "aqsid")
        self._winds = grouped(marts.rows("from wind_roses"), "weather_station")
        watch(marts.connection, (), (), ()).create_view("watched")
        self._seasons = grouped(marts.rows(_SEASONS), "aqsid")
        self._event_days = grouped(marts.rows(_EVENT_DAYS), "aqsid", "standard")
        self._sensors = marts.rows(_SENSORS)
        self.comparisons = [
            _comparison(rows) for rows in grouped(series, "parameter_key").values() if len(rows) > 1
        ]

    def content(self, site: Row, latest: list[Row]) -> dict[str, Any]:
        """For a site's page, given its latest period of each standard."""
        aqsid = site["aqsid"]
        return {
            "site": site,
            "design_values": [
                {
                    "standard": standards()[row["standard"]],
                    "latest": row,
                    "periods": self._periods[aqsid, row["standard"]],
                    "event_days": self._event_days[aqsid, row["standard"]],
                }
                for row in latest
            ],
            "seasons": self._seasons[aqsid],
            "calendars": {
                year: calendar
                for year in range(site["last_date"].year, site["first_date"].year - 1, -1)
                if (calendar := self.tables["calendar"].get(f"{aqsid} {year}"))
            },
            "every_series": self._series[aqsid],
            "sensors": [row for row in self._sensors if aqsid in (row["sensor_id"], row["aqsid"])],
            "changes": _changes(self._runs[aqsid]),
            "winds": self._winds[site["weather_station"]],
        }


def _comparison(series: list[Row]) -> Row:
    """A parameter that several sites measure. The chart opens with the five highest."""
    first = series[0]
    ranked = sorted(series, key=lambda row: (row["is_non_regulatory"], -(row["median"] or 0)))
    return {
        "name": parameter_name(first["parameter_code"]),
        "page": comparison_page(first["parameter_key"]),
        "key": first["parameter_key"],
        "series": series,
        "chosen": [row["aqsid"] for row in ranked[:5]],
    }


def _changes(runs: list[Row]) -> list[tuple[date, str]]:
    """Each new method, and each monitor that joined a parameter's first, by date."""
    found = []
    for code, of_parameter in grouped(runs, "parameter_code").items():
        began = min(run["first_date"] for run in of_parameter)
        for poc, own in grouped(of_parameter, "poc").items():
            name = parameter_name(code) + (f" POC {poc}" if poc else "")
            if (own[0]["first_date"] - began).days > 30:
                found.append((own[0]["first_date"], f"{name} began"))
            found += [
                (
                    new["first_date"],
                    f"{name} went from method {old['method_code']} to {new['method_code']}",
                )
                for old, new in pairwise(run for run in own if run["method_code"])
                if old["method_code"] != new["method_code"]
            ]
    return sorted(found)
