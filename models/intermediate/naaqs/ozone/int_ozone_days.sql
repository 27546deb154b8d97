-- One row per data subset, ozone standard, site or monitor, and day: the daily maximum 8-hour mean
-- (40 CFR Part 50 Appendix U 3, P 2.1). For the 2015 standard a row is for the site, with a null
-- POC. For the 2008 standard and for the AQI it is for the monitor.
{{ by_changed_years(also_reads=[1]) }}
{%- set same_ozone_day %}
    computed.data_subset = published.data_subset
    and {{ same_standard_site_and_poc('computed', 'published') }}
    and computed.date_local = published.date_local
{%- endset %}

with days_of_hours as (
    select
        data_subset,
        if({{ is_aqi_subset() }}, 'o3_8hr_2015', 'o3_8hr_2008') as standard,
        aqsid,
        poc,
        date_local,
        hourly,
        [poc] as pocs
    from {{ ref('int_naaqs_monitor_days') }}
    where {{ is_pollutant('Ozone') }} and hourly is not null and {{ near_changed_year() }}
    union all by name
    select
        *,
        'o3_8hr_2015' as standard
    from {{ ref('int_ozone_site_hours') }}
),

days_of_windows as (
    {{ eight_hour_windows('days_of_hours', ['data_subset', 'standard', 'aqsid', 'poc']) }}
),

-- In a window with fewer than six hours, AQS counts each missing hour as `missing_hour_ppb`. Such a
-- window is used only if its mean is then above the standard's level.
means as (
    select
        *,
        [
            if(
                w.n_hours >= 6,
                w.total // w.n_hours,
                nullif(
                    greatest((w.total + missing_hour_ppb * (8 - w.n_hours)) // 8, level_ppb),
                    level_ppb
                )
            )
            for w in windows[-windows_per_day:]
        ] as means_ppb
    from days_of_windows
    inner join {{ ref('int_ozone_rules') }} using (standard)
),

from_hours as (
    select
        data_subset,
        standard,
        aqsid,
        poc,
        date_local,
        year(date_local) as year,
        list_max(means_ppb) as max_ppb,
        (max_ppb * 0.001)::decimal(18, 3) as value,
        list_count(means_ppb) as n_observations,
        {{ has_enough_windows('n_observations', 'windows_per_day') }} as is_complete_from_hours,
        is_complete_from_hours or max_ppb > level_ppb as is_valid,
        pocs
    from means
),

years_with_data as (
    select distinct
        data_subset,
        standard,
        aqsid,
        poc,
        year(date_local) as year
    from days_of_hours
),

computed as (
    select
        * exclude (max_ppb, year),
        false as is_from_24_windows
    from from_hours
    -- A window that starts before New Year is dropped if the old year has no data.
    semi join years_with_data
        on
            from_hours.data_subset = years_with_data.data_subset
            and {{ same_standard_site_and_poc('from_hours', 'years_with_data') }}
            and from_hours.year = years_with_data.year
    where n_observations > 0
),

-- A day can have both EPA's published maximum and windows from hourly data, if only from the next
-- day's first hours. EPA's maximum is preferred unless the windows make a complete or a fuller day.
published as (
    select published.* from {{ ref('int_ozone_published_days') }} as published
    anti join computed
        on
            {{ same_ozone_day }}
            and (
                published.value is null
                or (computed.is_valid, computed.is_complete_from_hours, computed.n_observations)
                > (published.is_valid is true, false, coalesce(published.n_observations, 0))
            )
)

select computed.* exclude (is_complete_from_hours) from computed
anti join published on {{ same_ozone_day }}
union all by name
select * from published
