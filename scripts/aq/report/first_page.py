"""What the first page says beyond the design values. A part that the study lacks is empty."""

from typing import Any

from aq.analysis.events.tables import Events
from aq.analysis.naaqs.watch import watch
from aq.core.study import Study
from aq.marts.reading import Marts, Row
from aq.report.attainment import AttainmentStatus
from aq.report.headline import Headline
from aq.report.quality import filled_hours, suspect_hours

MARTS = ("naaqs_annual", "naaqs_area", "naaqs_outlook", "event_candidates", "sensor_evaluation")
_EPISODES_OF_EACH_POLLUTANT = 3


def content(study: Study, marts: Marts, headline: Headline) -> dict[str, Any]:
    return {
        "headline": headline,
        "registry": {each.site["aqsid"]: each.site for each in headline.standings},
        "events": _events(marts),
        "season": _season(marts, headline.statuses),
        "areas": _areas(marts),
        "episodes": _episodes(study, marts),
        "sensors": marts.rows("from sensor_evaluation where n_days > 0 order by all"),
        "suspect": suspect_hours(marts),
        "filled": filled_hours(marts),
    }


def _events(marts: Marts) -> list[Row]:
    """The sites' latest periods with an event, then the earlier ones whose value it changed."""
    return marts.rows(
        """from (
            select periods.*, list(distinct date_local order by date_local) as days
            from naaqs_site as periods
            join (from naaqs_daily where has_event) as days using (aqsid, standard)
            where year(date_local) between first_year and year
            group by all
        )
        where is_strictest_level and year <= last_data_year
            and (is_latest or value is distinct from value_with_events)
        order by
            is_latest desc, exceeds is not distinct from exceeds_with_events, site_name, aqsid,
            standard, year desc"""
    )


def _season(marts: Marts, strictest: list[AttainmentStatus]) -> list[Row]:
    """The open years that have begun, the closest to a violation first."""
    names = [status.standard.name for status in strictest]
    outlook = watch(marts.connection, (), names, ()).to_arrow_table().to_pylist()
    return [row for row in outlook if row["last_day"] and row["standard"] in names]


def _areas(marts: Marts) -> list[Row]:
    """Each area's latest value: for the standard it is designated under, or else the strictest."""
    return marts.rows(
        """from naaqs_area
        where area_type = 'designated'
            or standard in (select standard from naaqs_site where is_strictest_level)
        qualify year = max(year) over (partition by area_type, area_name, standard)
        order by exceeds desc, area_type desc, value / naaqs_level desc, area_name, standard"""
    )


def _episodes(study: Study, marts: Marts) -> list[Row]:
    Events(marts.connection, study, (), (), ()).episodes.create_view("episodes")
    return marts.rows(
        f"""select *, count(*) over () as n_episodes from episodes
        qualify row_number() over (
            partition by parameter_code order by tier, n_site_days desc, episode
        ) <= {_EPISODES_OF_EACH_POLLUTANT}
        order by parameter_code, tier, n_site_days desc, episode"""
    )
