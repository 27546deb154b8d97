-- One row per site, parameter and month from its first to its last, the empty ones too.
-- It waits for the hourly cycles, whose wind join takes 750 MB more beside this model's many joins.
-- depends_on: {{ ref('int_hourly_cycles') }}
with days as not materialized (
    select
        *,
        date_trunc('month', date_local)::date as month,
        -- Of the summaries, only that of a 24-hour value has a minimum.
        basis != 'hourly' and min is not null as is_24_hour
    from {{ ref('pollutant_daily') }}
    where coalesce(mean, max) is not null  -- a published 8-hour maximum tells no number of hours
),

reported as (
    select
        aqsid,
        parameter_code,
        month,
        is_non_regulatory,
        quantile_disc(poc, 0.5) as usual_poc,
        -- A day has a row for each unit. Counting bits is quicker than counting distinct dates.
        bit_count(bit_or(valid_day::bigint << day(date_local)))::integer as n_valid_days,
        bit_count(bit_or((not is_24_hour)::bigint << day(date_local)))::integer as n_hourly_days,
        sum(n_hours) as n_hours
    from days
    group by aqsid, parameter_code, month, is_non_regulatory
    qualify {{ regulatory_if_any(['aqsid', 'parameter_code', 'month']) }}
),

-- Particles and lead have the schedule that their design values use. PM10's is for each monitor.
required as (
    select
        aqsid,
        parameter_code,
        poc,
        date_trunc('month', date_local)::date as month,
        count(*) filter (where is_required) as n_days,
        quantile_disc(interval_days, 0.5) as interval_days
    from {{ ref('int_particle_calendar') }}
    group by aqsid, parameter_code, poc, month
),

whole_days as (
    select distinct
        aqsid,
        parameter_code,
        is_non_regulatory,
        month,
        date_local
    from days
    where is_24_hour
),

spaced as (
    {{ sampling_intervals('whole_days', ['aqsid', 'parameter_code', 'is_non_regulatory']) }}
),

-- Other 24-hour samples, such as canisters of VOCs, have the schedule that their spacing shows.
observed as (
    select
        aqsid,
        parameter_code,
        is_non_regulatory,
        month,
        count(*) as n_samples,
        sum(interval_days) as n_days_spanned,
        quantile_disc(interval_days, 0.5) as interval_days
    from spaced
    group by aqsid, parameter_code, is_non_regulatory, month
),

calendar as (
    select
        aqsid,
        parameter_code,
        unnest(generate_series(min(month), max(month), interval 1 month))::date as month
    from reported
    group by aqsid, parameter_code
),

months as (
    select
        calendar.aqsid,
        calendar.parameter_code,
        strftime(calendar.month, '%Y-%m') as year_month,
        day(last_day(calendar.month))::integer as n_month_days,
        coalesce(reported.n_valid_days, 0) as n_valid_days,
        coalesce(reported.n_hours, 0)::integer as n_hours,
        coalesce(required.interval_days, observed.interval_days, 1) as scheduled_interval,
        -- A day with hourly data is always due.
        greatest(reported.n_hourly_days, coalesce(
            required.n_days,
            n_month_days * (observed.n_samples + reported.n_hourly_days)
            // (observed.n_days_spanned + reported.n_hourly_days),
            n_month_days
        ))::integer as n_scheduled_days,
        coalesce(reported.is_non_regulatory, false) as is_non_regulatory
    from calendar
    left join reported using (aqsid, parameter_code, month)
    left join observed using (aqsid, parameter_code, month, is_non_regulatory)
    left join required
        on
            calendar.aqsid = required.aqsid
            and calendar.parameter_code = required.parameter_code
            and calendar.month = required.month
            and reported.is_non_regulatory is not true
    qualify row_number() over (
        partition by calendar.aqsid, calendar.parameter_code, calendar.month
        order by required.poc is not null, required.poc != reported.usual_poc, required.poc
    ) = 1
)

select
    aqsid,
    parameter_code,
    year_month,
    n_month_days as n_days,
    n_valid_days,
    n_hours,
    if(2 * n_scheduled_days > n_month_days, 1, scheduled_interval) as interval_days,
    round(least(100, 100 * n_hours / (24 * greatest(n_scheduled_days, 1))), 1) as completeness_pct,
    n_scheduled_days,
    is_non_regulatory
from months
