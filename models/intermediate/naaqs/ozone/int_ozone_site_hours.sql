-- One row per data subset, site and day: the site's hours, merged one by one from its monitors
-- (40 CFR Part 50 Appendix U 2(c)).
{{ config(materialized='view') }}

with monitor_days as not materialized (
    select * from {{ ref('int_naaqs_monitor_days') }}
    where
        {{ is_pollutant('Ozone') }} and not {{ is_aqi_subset() }} and hourly is not null
        and {{ near_changed_year() }}
),

collocated_days as (
    select
        data_subset,
        aqsid,
        date_local
    from monitor_days
    group by all
    having count(*) > 1
),

collocated_hours as (
    select
        data_subset,
        aqsid,
        poc,
        date_local,
        poc = primary_poc as is_primary,
        unnest(range(24)) as hour,
        unnest(hourly) as value,
        true as is_valid,
        1 as n_observations
    from monitor_days
    inner join collocated_days using (data_subset, aqsid, date_local)
    inner join {{ ref('int_naaqs_primaries') }} using (aqsid, parameter_code, date_local)
),

merged_hours as (
    {{ combined_site_record(
        'collocated_hours', ['data_subset', 'aqsid', 'date_local', 'hour'], 1
    ) }}
)

select
    data_subset,
    aqsid,
    date_local,
    list(value::integer order by hour) as hourly,
    list_sort(list_distinct(flatten(list(if(value is null, [], pocs))))) as pocs
from merged_hours
group by data_subset, aqsid, date_local
union all
select
    data_subset,
    aqsid,
    date_local,
    hourly,
    [poc] as pocs
from monitor_days
anti join collocated_days using (data_subset, aqsid, date_local)
