-- One row per standard, site or monitor, and quarter of a year with data: its completeness, its
-- sums and its eight highest days. No annual statistic ranks deeper than the 8th-highest day.
{{ by_changed_years(year='year') }}

with measured as (
    select
        standard,
        aqsid,
        poc,
        year(date_local) as year,
        quarter(date_local) as quarter,
        count(*) as n_days,
        max(date_local) as last_day,
        sum(n_observations) as n_observations,
        count(*) filter (where is_used) as n_values,
        sum(amount) filter (where is_used) as amount,
        sum(weight) filter (where is_used) as weight,
        max(weight) filter (where is_used) as day_weight,  -- for a substituted day
        min(amount) filter (where is_used and is_valid) as lowest_valid,
        {{ packed_highest('amount', 'dayofyear(date_local)', 8) }} filter (where is_used)
            as highest,
        {{ packed_highest('amount', 'dayofyear(date_local)', 8) }} filter (
            where is_used and is_valid
        ) as highest_valid,
        count(*) filter (where has_event) as n_event_days,
        bool_or(is_from_24_windows) as has_day_from_24_windows,
        list_sort(list_distinct(flatten(list(distinct pocs)))) as pocs
    from {{ ref('int_naaqs_days') }}
    where {{ in_changed_year() }}
    group by all
)

select
    capture.*,
    least({{ percent('credited_days', 'required_days') }}, if(required_days > 0, 100, null))
        as completeness_pct,
    {{ is_complete_quarter('credited_days', 'required_days') }} as is_complete,
    measured.* exclude (standard, aqsid, poc, year, quarter) replace (
        {% for days in ['highest', 'highest_valid'] %}
            list_transform({{ days }}, lambda packed: {
                'amount': {{ unpacked_amount('packed') }},
                'day': make_date(measured.year, 1, 1) - 1 + {{ unpacked_place('packed') }}
            }) as {{ days }},
        {% endfor %}
        coalesce(n_days, 0) as n_days,
        coalesce(n_values, 0) as n_values,
        coalesce(n_event_days, 0) as n_event_days
    )
from {{ ref('int_naaqs_capture') }} as capture
left join measured
    on
        {{ same_standard_site_and_poc('capture', 'measured') }}
        and capture.year = measured.year
        and capture.quarter = measured.quarter
