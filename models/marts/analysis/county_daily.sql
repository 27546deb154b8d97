-- One row per county and calendar day, from its first regulatory value to its last. A value is the
-- mean of the sites that report, each less its offset, so no site makes a step by opening or
-- closing.
with means as (
    select
        county_fips,
        metric,
        days.date_local,
        count(*)::integer as n_sites,
        {{ sum_of_billionths('days.value - offsets.site_offset') }} / 1e9 / n_sites as mean,
        -- On a clean day an offset can exceed the reading, but only a monitor may go below zero.
        round(greatest(mean, least(min(days.value), 0)), 6) + 0 as county_value
    from {{ ref('int_county_site_days') }} as days
    inner join {{ ref('int_site_offsets') }} as offsets using (county_fips, metric, site)
    group by county_fips, metric, days.date_local
),

days as (
    select
        {% for metric, _, _ in daily_metrics() %}
            max(if(metric = '{{ metric }}', county_value, null)) as {{ metric }},
            max(if(metric = '{{ metric }}', n_sites, null)) as n_sites_{{ metric }},
        {% endfor %}
        county_fips,
        date_local
    from means
    group by county_fips, date_local
),

calendar as (
    select
        county_fips,
        counties.county_name,
        {{ every_day('days.date_local') }} as date_local
    from days
    inner join {{ ref('counties') }} as counties using (county_fips)
    group by county_fips, counties.county_name
),

stations as (
    select
        {{ county_of('aqsid') }} as county_fips,
        weather_station,
        min(distance_km) as distance_km,
        sum(n_weather_days) as n_site_days
    from {{ ref('site_weather_stations') }}
    group by county_fips, weather_station
),

station_days as (
    {{ complete_weather_days() }}
),

-- A mean of stations would step as they come and go, so a day has that of the most used station.
weather as (
    select
        stations.county_fips,
        stations.distance_km,
        station_days.*
    from stations
    inner join station_days using (weather_station)
    qualify row_number() over (
        partition by stations.county_fips, station_days.date_local
        order by station_days.temp_c is null asc, stations.n_site_days desc, weather_station asc
    ) = 1
)

select
    calendar.*,
    {% for metric, _, _ in daily_metrics() %}
        days.{{ metric }},
        coalesce(days.n_sites_{{ metric }}, 0) as n_sites_{{ metric }},
    {% endfor %}
    weather.* exclude (county_fips, date_local)
from calendar
left join days using (county_fips, date_local)
left join weather using (county_fips, date_local)
