-- One row per site and calendar day, from the site's first valid value to its last.
with metrics as (
    select
        aqsid,
        date_local,
        {% for metric, _, _ in daily_metrics() %}
            max(if(metric = '{{ metric }}', value, null)) as {{ metric }},
        {% endfor %}
        bool_or(is_preliminary) as is_preliminary,
        bool_or(is_non_regulatory) as is_non_regulatory
    from {{ ref('int_daily_metrics') }}
    group by aqsid, date_local
),

days as (
    select
        aqsid,
        date_local,
        metrics.* exclude (aqsid, date_local, is_preliminary, is_non_regulatory),
        vocs.voc_total_ppbv,
        vocs.n_vocs,
        metrics.is_preliminary or vocs.is_preliminary as is_preliminary,
        metrics.is_non_regulatory or vocs.is_non_regulatory as is_non_regulatory
    from metrics
    full join {{ ref('int_voc_totals') }} as vocs using (aqsid, date_local)
),

calendar as (
    select
        aqsid,
        {{ every_day('date_local') }} as date_local
    from days
    group by aqsid
),

placed as (
    select
        calendar.*,
        sites.site_name,
        sites.county_name,
        coalesce(stations.weather_station, sites.weather_station) as weather_station,
        if(stations.aqsid is null, sites.distance_km, stations.distance_km) as distance_km
    from calendar
    left join {{ ref('int_site_places') }} as sites on calendar.aqsid = sites.aqsid
    left join {{ ref('site_weather_stations') }} as stations
        on {{ is_station_of_day('stations', 'calendar') }}
),

weather as (
    {{ complete_weather_days() }}
)

select
    placed.*,
    days.* exclude (aqsid, date_local, is_preliminary, is_non_regulatory),
    coalesce(days.is_preliminary, false) as is_preliminary,
    coalesce(days.is_non_regulatory, false) as is_non_regulatory,
    weather.* exclude (weather_station, date_local)
from placed
left join days using (aqsid, date_local)
left join weather using (weather_station, date_local)
