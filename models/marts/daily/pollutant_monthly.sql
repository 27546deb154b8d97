-- One row per site, parameter and month, over the days that are valid for each statistic.
{{ by_changed_years(year='year_month[:4]::integer') }}

with days as (
    select
        aqsid,
        strftime(date_local, '%Y-%m') as year_month,
        parameter_code,
        pollutant_name,
        pollutant_group,
        county_name,
        site_name,
        units,
        is_non_regulatory,
        {{ valid_value("'mean'") }} as day_mean,
        if(units = 'degrees', null, day_mean) as ordered_mean,
        if(valid_day, mean_ppbv, null) as day_ppbv,
        {{ valid_value("'max_8hr'") }} as day_8hr,
        -- A summary does not say whether its maximum is of hours, so particles are left out.
        if(
            pollutant_group in ('Ozone', 'CO', 'NOx_Family', 'SO2'),
            {{ valid_value("'max_1hr'") }},
            null
        ) as day_1hr
    from {{ ref('pollutant_daily') }}
    where coalesce(day_mean, day_8hr, day_1hr) is not null and {{ in_changed_year() }}
)

select
    aqsid,
    year_month,
    parameter_code,
    min(pollutant_name) as pollutant_name,
    pollutant_group,
    county_name,
    site_name,
    {{ mean_of('day_mean') }} as monthly_mean,
    min(day_mean) as monthly_min,
    max(day_mean) as monthly_max,
    {{ deviation_of('day_mean') }} as monthly_std,
    count(day_mean)::integer as n_valid_days,
    units,
    is_non_regulatory,
    {% for percent in [5, 25, 50, 75, 95] %}
        round(quantile_cont(ordered_mean, [0.05, 0.25, 0.5, 0.75, 0.95])[{{ loop.index }}], 9)
            as monthly_p{{ percent }},
    {% endfor %}
    {{ mean_of('day_ppbv') }} as monthly_mean_ppbv,
    {{ mean_of('day_8hr') }} as max_8hr_mean,
    {% for percent in [50, 95] %}
        round(quantile_cont(day_8hr, [0.5, 0.95])[{{ loop.index }}], 9) as max_8hr_p{{ percent }},
    {% endfor %}
    max(day_8hr) as max_8hr_max,
    count(day_8hr)::integer as n_valid_days_8hr,
    {{ mean_of('day_1hr') }} as max_1hr_mean,
    count(day_1hr)::integer as n_valid_days_1hr
from days
group by
    aqsid, year_month, parameter_code, pollutant_group, county_name, site_name, units,
    is_non_regulatory
qualify {{ regulatory_if_any(['aqsid', 'parameter_code', 'units', 'year_month']) }}
