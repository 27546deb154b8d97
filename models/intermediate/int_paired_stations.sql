-- One row per site that can have weather: the nearest station that covers most of the site's days.
{{ config(materialized='ephemeral') }}

with station_days as (
    select
        weather_station,
        date_local,
        temp_c,
        if({{ is_complete_day('n_weather_hours') }}, 24, n_weather_hours) as covered_hours
    from {{ ref('weather_daily') }}
),

thermometers as (
    select weather_station from station_days
    group by weather_station
    having 2 * count(temp_c) > count(*)
),

-- A month's days are the bits of one number, so that a site and a station are compared by month.
station_months as (
    select
        weather_station,
        last_day(date_local) as month,
        covered_hours as hours_a_day,
        bit_or(1::bigint << day(date_local)) as days
    from station_days
    group by all
),

site_months as (
    select
        aqsid,
        last_day(date_local) as month,
        bit_or(1::bigint << day(date_local)) as days,
        sum(bit_count(days)) over (partition by aqsid) as n_site_days
    from {{ ref('int_reported_days') }}
    group by aqsid, month
),

counties as (
    select
        left(aqsid, 5) as county_fips,
        median(lat) as lat,
        median(lon) as lon
    from {{ ref('epa_sites') }}
    group by county_fips
),

candidates as (
    select
        sites.aqsid,
        stations.location as weather_station,
        {{ haversine_km('sites.lat', 'sites.lon', 'stations.lat', 'stations.lon') }} as distance_km,
        {{ haversine_km('counties.lat', 'counties.lon', 'stations.lat', 'stations.lon') }}
            as county_distance_km,
        distance_km > {{ var('far_station_km') }} as is_far
    from {{ ref('int_sites') }} as sites
    left join counties on {{ county_of('sites.aqsid') }} = counties.county_fips
    cross join {{ ref('stg_stations') }} as stations
    where
        stations.location = {{ own_station('sites.aqsid') }}
        or (
            stations.lat is not null
            and coalesce(distance_km, county_distance_km, 0) <= {{ var('max_station_km') }}
            -- A site with no position takes a station that is named for its county.
            and (
                sites.lat is not null
                or contains(lower(stations.location), lower(sites.county_name))
            )
        )
    -- In a national study, comparing every site's days with every station's would take too long.
    qualify not is_far or rank() over (partition by sites.aqsid, is_far order by distance_km) <= 5
),

coverage as (
    select
        aqsid,
        weather_station,
        site_months.n_site_days,
        coalesce(
            sum(bit_count(site_months.days & station_months.days) * station_months.hours_a_day), 0
        ) as covered_hours
    from candidates
    inner join site_months using (aqsid)
    left join station_months using (weather_station, month)
    group by aqsid, weather_station, site_months.n_site_days
),

-- Where no station covers most of the days, those that cover over half as much as the best compete.
judged as (
    select
        candidates.*,
        2 * coverage.covered_hours > 24 * coverage.n_site_days as covers_most,
        2 * coverage.covered_hours > max(coverage.covered_hours) over (partition by aqsid)
            as is_near_best,
        -- A station without temperatures, such as another site's wind vane, must be much nearer.
        case
            when weather_station = {{ own_station('aqsid') }} then -1
            when weather_station in (from thermometers) then 0
            else {{ var('far_station_km') }}
        end as penalty_km
    from candidates
    left join coverage using (aqsid, weather_station)
)

select
    aqsid,
    weather_station,
    round(distance_km, 6) as distance_km
from judged
qualify row_number() over (
    partition by aqsid
    order by
        covers_most desc, is_near_best desc, coalesce(distance_km, 0) + penalty_km asc,
        weather_station asc
) = 1
