"""What the study holds. The Methods page says only what these facts bear out."""

from collections import Counter
from typing import Any

from aq.core.parameters import NOT_CRITERIA, OTHER
from aq.lake.datasets import POLLUTANTS, SUMMARIES, WEATHER
from aq.marts.reading import Marts, Row
from aq.report.quality import filled_hours, landed_files, suspect_hours

MARTS = (
    "site_weather_stations",
    "aq_weather_daily",
    "pollution_roses",
    "sensor_daily",
    "event_requests",
)
_IS_VALID = "(valid_day or valid_8hr is true)"


def content(marts: Marts) -> dict[str, Any]:
    files = landed_files(marts)
    kept = [file for file in files if file["purge"] != "file"]
    of_air = (POLLUTANTS.name, SUMMARIES.name)
    return {
        "files": files,
        "formats": {
            "air": Counter(f["format"] for f in kept if f["dataset"] in of_air),
            "weather": Counter(f["format"] for f in kept if f["dataset"] == WEATHER.name),
            "lists": Counter(
                f["format"] for f in kept if f["dataset"] not in (*of_air, WEATHER.name)
            ),
        },
        "n_conflicts": sum(file["rows_conflict"] for file in files if file["dataset"] in of_air),
        "sources": _sources(marts),
        "data": _data(marts),
        "pollutants": _pollutants(marts),
        "sensors": _sensors(marts),
        "weather": _weather(marts),
        "values": _design_values(marts),
        "trends": _trends(marts),
        "suspect": suspect_hours(marts),
        "filled": filled_hours(marts),
    }


def _sources(marts: Marts) -> list[Row]:
    """The lake's values by who supplied them, which no mart keeps."""
    return marts.rows(
        """select data_source, sum(n) as n_values,
            bool_or(duration_code similar to 'H|.* (MINUTES?|SECOND)') as has_short_readings
        from (
            select data_source, duration_code, count(*) as n from lake.pollutants group by all
            union all
            select data_source, null, count(*) from lake.summaries group by all
        )
        group by data_source order by data_source is null, n_values desc, data_source"""
    )


def _data(marts: Marts) -> Row:
    [facts] = marts.rows(
        f"""from (
            select
                count(*) as n_sites, count(distinct state_code || county_code) as n_counties,
                count(county_code) as n_in_counties, min(first_date) as first_date,
                max(last_date) as last_date
            from site_registry where n_records > 0
        ), (
            select
                count(distinct parameter_code) as n_parameters, count(*) as n_days,
                count_if({_IS_VALID}) as n_valid, count(valid_8hr) as n_8hr,
                count_if(basis = 'hourly') as n_hourly, count_if(basis = '24-hour') as n_24_hour,
                count_if(basis = 'summary') as n_summaries,
                count_if(basis = 'summary' and mean is null) as n_maxima_only,
                count_if(basis = 'summary' and (mean is not null or valid_8hr is null))
                    as n_whole_summaries,
                count_if(least(min, mean) < 0 and pollutant_group != '{OTHER}') as n_negative,
                count_if(parameter_code = 88502) as n_88502,
                count_if(is_non_regulatory) as n_non_regulatory,
                count(distinct aqsid) filter (is_non_regulatory) as n_non_regulatory_sites
            from pollutant_daily
        ), (
            select
                count(*) as n_preliminary, min(date_local) as first_preliminary,
                max(date_local) as last_preliminary
            from pollutant_daily where is_preliminary or is_preliminary_8hr
        ), (
            select count(distinct aqsid) as n_collocated from (
                -- A sensor's columns have the POCs from 90 on, and are no further monitors.
                select aqsid from method_timeline
                group by aqsid, parameter_code having count(distinct poc) filter (poc < 90) > 1
            )
        )"""
    )
    return facts


def _pollutants(marts: Marts) -> list[Row]:
    """A row for each criteria parameter, and one for each other group."""
    return marts.rows(
        f"""select
            pollutant_group, if(pollutant_group in ?, null, parameter_code) as code,
            count(distinct parameter_code) as n_parameters, count(distinct aqsid) as n_sites,
            count(*) as n_days, count_if({_IS_VALID}) as n_valid,
            min(date_local) as first_date, max(date_local) as last_date
        from pollutant_daily group by 1, 2 order by code, pollutant_group""",
        list(NOT_CRITERIA),
    )


def _sensors(marts: Marts) -> Row:
    [facts] = marts.rows(
        """from (
            select
                count(distinct sensor_id) filter (correction = 'barkjohn_cf_1') as n_barkjohn,
                count(distinct sensor_id) filter (correction = 'fire_and_smoke_map_atm')
                    as n_smoke_map
            from sensor_daily
        ), (
            select
                count(*) as n_compared, count(meets_targets) as n_judged,
                count(*) filter (meets_targets) as n_meeting
            from sensor_evaluation where n_days > 0
        )"""
    )
    return facts


def _weather(marts: Marts) -> Row:
    [facts] = marts.rows(
        """with pairs as (
            select distinct aqsid, weather_station, distance_km,
                weather_station = 'Site ' || aqsid as is_own
            from site_weather_stations where n_weather_days > 0
        )
        from (
            select
                count(distinct weather_station) as n_stations, count(distinct aqsid) as n_sites,
                count(*) filter (is_own) as n_own, count(*) filter (not is_own) as n_pairs,
                count(distinct aqsid) filter (not is_own) as n_paired,
                count(*) filter (not is_own and distance_km is null) as n_by_name,
                median(distance_km) filter (not is_own) as median_km,
                max(distance_km) filter (not is_own) as max_km
            from pairs
        ), (
            select
                count(n_weather_hours) as n_days,
                count(distinct date_trunc('month', date_local)) as n_study_months,
                list(distinct date_trunc('month', date_local)::date)
                    filter (n_weather_hours is not null) as months
            from aq_weather_daily
        ), (
            select min(calm_below_m_s) as calm_below from wind_roses semi join pairs
                using (weather_station) where direction_deg > 0
        ),
        (select count(*) > 0 as has_polar from pollution_roses where direction_deg > 0),
        (
            select count(coalesce(*columns('^correlation_'))) > 0 as has_correlations
            from pollutant_trends
        )"""
    )
    return facts


def _design_values(marts: Marts) -> Row:
    [facts] = marts.rows(
        """from (
            select
                count(*) as n_values, count_if(is_valid) as n_valid,
                count_if(is_valid and test_value is not null) as n_by_substitution,
                count_if(is_inferred) as n_inferred,
                list_sort(list_distinct(string_split(string_agg(inferred, '; '), '; ')))
                    as inferences,
                count_if(value != value_with_events) as n_changed_by_events
            from naaqs_design_values where value is not null
        ), (
            select
                count(distinct (aqsid, date_local)) as n_event_days,
                count(distinct aqsid) as n_event_sites
            from naaqs_daily where has_event
        ),
        (
            select count(distinct aqsid) as n_relocated from naaqs_design_values
            semi join site_registry as earlier
                on n_records > 0 and contains(predecessors, earlier.aqsid || ' until ')
            where value is not null
        ),
        (select count(distinct (aqsid, date_local)) as n_requests from event_requests),
        (select count(*) as n_candidates from event_candidates),
        (select count(*) > 0 as has_outlook from naaqs_outlook where n_preliminary_days > 0),
        (select min(breakpoints) as breakpoints from aqi_daily)"""
    )
    return facts


def _trends(marts: Marts) -> Row:
    [facts] = marts.rows(
        """from (select count(*) as n_series from pollutant_trends), (
            select
                count(*) as n_tested, min(n_months) as fewest_months, max(n_months) as most_months,
                histogram(statistic) as statistics, count(adjusted_slope_per_year) as n_adjusted
            from pollutant_trends where slope_per_year is not null
        )"""
    )
    return facts
