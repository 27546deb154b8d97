-- The marts' rows for each chart: a view in schema `chart`, in order, with a `key` that parts one
-- chart from the next. A chart plots the first two columns. tables.py makes `standards` and
-- `parameters` from the seeds.
create schema chart;

create macro digits(x) as if(abs(x) >= 1000, round(x, 1)::varchar, printf('%.4g', x));
create macro fixed(x, decimals) as format('{:.' || decimals || 'f}', x);
create macro verdict(exceeds) as
    case exceeds when true then 'Violates' when false then 'Meets' else 'Not valid' end;
create macro kind(is_non_regulatory, is_preliminary, usual) as
    if(is_non_regulatory, 'non-regulatory', if(is_preliminary, 'preliminary', usual));

-- Where `aq fill` has not run.
create table if not exists pollutant_daily_filled as
select *, 0 as n_hours_filled from pollutant_daily where false;

-- Two sites of one name are told apart by their ids.
create temp table site_names as
select
    aqsid,
    if(count(*) over (partition by site_name) > 1, site_name || ' ' || aqsid, site_name) as site
from site_registry where n_records > 0;

create temp table standard_days as
select
    aqsid, parameter_code, date_local, max(value) as value, bool_or(is_valid) as is_valid,
    if(bool_or(has_event), max(value_with_events), null) as value_with_events
from naaqs_daily join standards using (standard)
where daily_statistic is not null and (is_valid or is_used or has_event)
group by all;

-- A series is one parameter at one site. One that has regulatory data shows no other.
create temp table series as
select
    trends.*,
    concat_ws(' ', aqsid, trends.parameter_code, trends.units) as key,
    concat_ws(' ', trends.parameter_code, trends.units) as parameter_key,
    parameters.name || if(is_non_regulatory, ' (non-regulatory)', '') as name,
    site || if(is_non_regulatory, ' (non-regulatory)', '') as site,
    n_standard_days is not null and not is_non_regulatory as has_standard,
    if(has_standard, standards.daily_statistic, coalesce(statistic, 'mean')) as day_statistic,
    if(day_statistic = standards.daily_statistic and not is_non_regulatory, daily_level, null)
        as daily_level,
    usual_kind,
    n_event_days,
    n_preliminary_days,
    kind(is_non_regulatory, n_preliminary_days = n_days, usual_kind)
        || if(n_preliminary_days between 1 and n_days - 1, ' and preliminary', '') as kind
from pollutant_trends as trends
join site_names using (aqsid)
join parameters using (parameter_code)
left join (from standards where daily_statistic is not null) as standards using (parameter_code)
left join (
    select
        aqsid, parameter_code, count(*) as n_standard_days,
        count(value_with_events) as n_event_days
    from standard_days group by all
) using (aqsid, parameter_code)
left join (
    select
        aqsid, parameter_code, is_non_regulatory, count(*) as n_days,
        count_if(is_preliminary or is_preliminary_8hr is true) as n_preliminary_days
    from pollutant_daily where valid_day or valid_8hr group by all
) using (aqsid, parameter_code, is_non_regulatory);

create macro of_series(mart) as table
select mart_rows.*, key, parameter_key, site, kind, series.statistic as trend_statistic
from query_table(mart) as mart_rows
join series
    on (mart_rows.aqsid, mart_rows.parameter_code) = (series.aqsid, series.parameter_code)
    and mart_rows.units is not distinct from series.units
    and mart_rows.is_non_regulatory = series.is_non_regulatory;

-- The days that a standard works from, and then the preliminary ones that it does not have.
create temp table days as
with other_days as (
    select
        key, date_local, has_standard, aqsid, parameter_code,
        case day_statistic
            when 'mean' then if(valid_day, mean, null)
            when 'max_1hr' then if(valid_day, max, null)
            when 'max_8hr' then if(valid_8hr, max_8hr, null)
        end as value,
        if(day_statistic = 'max_8hr', is_preliminary_8hr, is_preliminary) as is_preliminary
    from pollutant_daily as days join series using (aqsid, parameter_code, is_non_regulatory)
    where days.units is not distinct from series.units
)
select key, date_local, value, false as is_preliminary, is_valid, value_with_events
from standard_days join series using (aqsid, parameter_code) where has_standard
union all by name
select key, date_local, value, is_preliminary from other_days
anti join standard_days using (aqsid, parameter_code, date_local)
where value is not null and (is_preliminary or not has_standard);

create macro day_value(x, parameter_code, statistic) as
    if(parameter_code = 44201 and statistic = 'max_8hr', printf('%.3f', x), digits(x));

-- A level far above every day would flatten them. PM10's is what its design value counts days by.
create temp table levels as
select key, any_value(daily_level) as level
from days join series using (key) group by key, pollutant_group
having level::double < 3 * max(value) or pollutant_group = 'PM10';

create view chart.daily as
with suspect as (
    select aqsid, parameter_code, is_non_regulatory, day::date as date_local,
        string_agg(distinct flag, ' ' order by flag) as flags
    from pollutant_flags,
        unnest(generate_series(first_hour::date, last_hour::date, interval 1 day)) as days (day)
    group by all
)
select
    date_local,
    day_value(days.value, parameter_code, day_statistic) as value,
    kind(is_non_regulatory, days.is_preliminary, usual_kind) as kind,
    concat_ws(
        '; ',
        if(value_with_events is not null, 'event left out', null),
        'suspect hours: ' || flags,
        if(candidates.value is not null and not candidates.has_event, 'candidate event', null),
        if(not is_valid, 'incomplete day', null)
    ) as remark,
    day_value(value_with_events, parameter_code, day_statistic) as value_with_events,
    series.units, day_statistic as statistic, level, aqsid, parameter_code, key
from days
join series using (key)
left join levels using (key)
left join suspect using (aqsid, parameter_code, is_non_regulatory, date_local)
left join event_candidates as candidates using (aqsid, parameter_code, date_local)
order by key, date_local;

create temp view months as
select
    *,
    case trend_statistic
        when 'mean' then monthly_mean when 'max_1hr' then max_1hr_mean else max_8hr_mean
    end as mean,
    case trend_statistic
        when 'mean' then n_valid_days when 'max_1hr' then n_valid_days_1hr else n_valid_days_8hr
    end as n_days
from of_series(pollutant_monthly) where mean is not null;

create view chart.monthly as
select
    year_month, mean, n_days,
    median + slope_per_year * (year_month[:4]::int + (year_month[6:]::int - 0.5) / 12 - median_year)
        as fitted,
    series.kind, series.units, statistic, series.aqsid, series.parameter_code, key
from months join series using (key) order by key, year_month;

create temp table cycles as
select
    *,
    case cycle
        when 'hour' then printf('%02d:00', step)
        when 'weekday' then strftime(date '2024-01-01' + (step - 1), '%a')
        when 'month' then strftime(make_date(2024, step, 1), '%b')
        when 'hour_of_week' then strftime(timestamp '2024-01-01' + to_hours(step), '%a %H:00')
    end as label
from of_series(pollutant_cycles);

create view chart.hour as
select label as hour, mean, n_values as n_hours, kind, units, aqsid, parameter_code, key
from cycles where cycle = 'hour' order by key, step;

create view chart.weekday as
select label as weekday, mean, n_values as n_days, kind, units, aqsid, parameter_code, key
from cycles where cycle = 'weekday' order by key, step;

create view chart.week as
select
    label as hour, mean, n_values as n_hours, step as hour_of_week, kind, units, aqsid,
    parameter_code, key
from cycles where cycle = 'hour_of_week' order by key, step;

create view chart.pollution_rose as
select step as direction_deg, mean, n_values as n_hours, kind, units, aqsid, parameter_code, key
from cycles where cycle = 'wind_direction' order by key, step;

create view chart.polar as
select direction_deg, max_speed_m_s, mean, n_hours, kind, units, aqsid, parameter_code, key
from of_series(pollution_roses) order by key, direction_deg, max_speed_m_s;

create temp table boxes as
select
    period, step, p50 as median, mean, min, p5, p25, p75, p95, max, n_days, kind, units, statistic,
    aqsid, parameter_code, key
from of_series(pollutant_distributions);

create view chart.by_month as
select strftime(make_date(2024, step, 1), '%b') as month, * exclude (period, step)
from boxes where period = 'month' order by key, step;

create view chart.by_year as
select step as year, * exclude (period, step) from boxes where period = 'year' order by key, step;

create view chart.correlations as
select weather, printf('%.2f', r) as r, kind, statistic, aqsid, parameter_code, key
from series unpivot (r for weather in (
    correlation_temp_c as "Temperature", correlation_humidity as "Humidity",
    correlation_wind_speed as "Wind speed", correlation_pressure as "Pressure",
    correlation_rain_1h_sum as "Rain"
))
order by key, weather;

create view chart.candidates as
select
    date_local, day_value(value, parameter_code, day_statistic) as value, threshold, tier,
    n_other_sites, qualifiers, kind(false, is_preliminary, usual_kind) as kind, series.units, aqsid,
    parameter_code, key
from event_candidates join series using (aqsid, parameter_code)
where not has_event and not is_non_regulatory order by key, date_local;

create view chart.suspect as
select
    strftime(first_hour, '%Y-%m-%d %H:%M') as first_hour,
    strftime(last_hour, '%Y-%m-%d %H:%M') as last_hour, flag, poc, n_hours, min, max,
    kind(is_non_regulatory, is_preliminary, usual_kind) as kind, units, aqsid, parameter_code, key
from pollutant_flags join series using (aqsid, parameter_code, is_non_regulatory)
order by key, first_hour, poc, flag;

create view chart.filled as
select
    date_local, mean, n_hours_filled, n_hours, 'estimated' as kind, units, aqsid, parameter_code,
    key
from of_series(pollutant_daily_filled) where n_hours_filled > 0 order by key, date_local;

create view chart.sensor as
select
    date_local, sensors.value as sensor, monitors.mean as monitor,
    if(correction is not null, raw_value, null) as as_reported,
    intercept + slope * monitors.mean as fitted, 'non-regulatory' as kind,
    kind(monitors.is_non_regulatory, monitors.is_preliminary, usual_kind) as monitor_kind,
    sensors.units, sensor_id as aqsid, evaluation.aqsid as monitor_aqsid, parameter_code,
    concat_ws(' ', sensor_id, parameter_code) as key
from sensor_daily as sensors
join sensor_evaluation as evaluation using (sensor_id, parameter_code)
join parameters using (parameter_code)
join pollutant_daily as monitors using (aqsid, parameter_code, date_local)
where sensors.value is not null and monitors.valid_day and monitors.mean is not null
    and (not monitors.is_non_regulatory or is_monitor_non_regulatory)
order by key, date_local;

create temp view design_values as
select
    year, fixed(value, decimals) as value, verdict(exceeds) as verdict, site, poc,
    if(value_with_events != value, fixed(value_with_events, decimals), null) as value_with_events,
    'regulatory' as kind, units_text as units, stated_level as level, aqsid, standard
from naaqs_design_values join standards using (standard) join site_names using (aqsid)
where value is not null;

create view chart.design_values as
select * exclude (site, standard), concat_ws(' ', aqsid, standard) as key
from design_values order by key, poc, year;

create view chart.design_values_of_sites as
select design_values.* exclude (standard, poc), standard as key
from design_values
semi join (from naaqs_site where is_valid) as sites
    on (sites.aqsid, sites.standard, sites.year, sites.poc) is not distinct from
    (design_values.aqsid, design_values.standard, design_values.year, design_values.poc)
order by key, aqsid, year;

create view chart.calendar as
select
    date_local, aqi, category, pollutant_name as pollutant,
    -- PM2.5 that no standard takes, such as parameter 88502, still gives an index.
    kind(
        is_non_regulatory, is_preliminary,
        if(pollutant = 'PM2.5' and parameter_code is null, 'agency', 'regulatory')
    ) as kind,
    aqsid, concat_ws(' ', aqsid, year(date_local)) as key
from aqi_daily
left join (from standard_days where parameter_code = 88101) using (aqsid, date_local)
order by key, date_local;

create view chart.completeness as
select
    year_month, completeness_pct, name as series,
    kind(is_non_regulatory, false, usual_kind) as kind, aqsid, aqsid as key
from pollutant_completeness join parameters using (parameter_code)
order by key, parameter_code, year_month;

create view chart.methods as
select
    first_date, last_date, concat(name, ' POC ' || poc) as series,
    coalesce(method_code, 'not stated') || if(is_24_hour, ', 24-hour', '') as method, aqsid,
    aqsid as key
from method_timeline join parameters using (parameter_code)
order by key, parameter_code, poc, method_code is not null, first_date;

create view chart.wind_rose as
select
    direction_deg, speed_class as from_speed_m_s, n_hours, hours_pct, weather_station as key
from wind_roses order by key, direction_deg, speed_class;

-- Several sites on one chart. Beyond a million days, a browser would take too long to read them.
create view chart.daily_of_sites as
select
    date_local, day_value(value, parameter_code, day_statistic) as value,
    kind(is_non_regulatory, is_preliminary, usual_kind) as kind, day_statistic as statistic, site,
    units, max(level) over (partition by parameter_key) as level, aqsid, parameter_key as key
from days join series using (key) left join levels using (key)
where value is not null
    and parameter_key in (select parameter_key from series group by all having count(*) > 1)
qualify count(*) over (partition by parameter_key) <= 1e6
order by key, aqsid, date_local;

create view chart.monthly_of_sites as
select
    year_month, mean, n_days, kind, trend_statistic as statistic, site, units, aqsid,
    parameter_key as key
from months order by key, aqsid, year_month;

create view chart.cycles_of_sites as
select
    label as step, mean, n_values, kind, site, units, aqsid,
    concat_ws(' ', parameter_key, cycle) as key
from cycles where cycle in ('hour', 'weekday', 'month') order by key, cycles.step, aqsid;
