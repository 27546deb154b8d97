-- One row per data subset, CO standard, monitor and day: its highest hour or 8-hour mean (40 CFR
-- 50.8). `highest` keeps the day's nine highest readings. That is enough to find the year's second
-- maximum, since any nine hours include two that are eight hours apart.
{{ by_changed_years() }}

with from_hours as (
    select
        data_subset,
        standard,
        aqsid,
        poc,
        hour::date as date_local,
        max(value)::decimal(18, 3) as value,
        count(*) as n_observations,
        {{ packed_highest('value', 'hour(hour)', 9) }} as packed_highest
    from {{ ref('int_co_readings') }}
    group by data_subset, standard, aqsid, poc, hour::date
),

published as (
    select
        data_subset,
        aqsid,
        poc,
        date_local,
        unnest(['co_1hr', 'co_8hr']) as standard,
        unnest([max_1hr, published_8hr[1].maximum]) as value,
        unnest([n_hours, published_8hr[1].n_valid]) as n_observations
    from {{ ref('int_naaqs_monitor_days') }}
    where {{ is_pollutant('CO') }} and is_summary and {{ in_changed_year() }}
),

days as (
    select
        * exclude (packed_highest),
        list_transform(packed_highest, lambda packed: {
            'value': {{ unpacked_amount('packed') }},
            'hour': date_local + to_hours({{ unpacked_place('packed') }})
        }) as highest
    from from_hours
    union all by name
    select * from published
    where value is not null
)

select
    *,
    coalesce({{ is_complete_day('n_observations') }}, true) as is_valid
from days
-- A day that has only EPA's summary can also get a few 8-hour means from the hours of the day
-- before. The row with more observations wins.
qualify row_number() over (
    partition by data_subset, standard, aqsid, poc, date_local
    order by n_observations desc, highest is null asc, value desc
) = 1
