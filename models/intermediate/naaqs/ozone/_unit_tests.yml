# In these tests `aqsid` names the case.
unit_tests:
  - name: each_ozone_standard_has_its_own_windows
    model: int_ozone_rules
    given:
      - {input: ref('naaqs_standards'), format: sql, rows: from seeds.naaqs_standards}
    expect:
      format: csv
      rows: |
        standard,level_ppb,windows_per_day,missing_hour_ppb
        o3_8hr_2015,70,17,0
        o3_8hr_2008,75,24,2

  - name: a_missing_primary_hour_takes_the_truncated_mean_of_the_others
    model: int_ozone_site_hours
    given:
      - input: ref('int_naaqs_monitor_days')
        format: sql
        rows: |
          select 'regulatory' as data_subset, 44201 as parameter_code,
            date '2023-05-01' as date_local,
            aqsid, poc, list_resize(hours, 24) as hourly
          from (values
            ('three', 1, [50, null]), ('three', 2, [90, 60]), ('three', 3, [90, 63]),
            ('two', 1, [50, null]), ('two', 2, [90, 60]), ('one', 2, [40])
          ) as monitors (aqsid, poc, hours)
      - input: ref('int_naaqs_primaries')
        format: csv
        rows: |
          aqsid,parameter_code,date_local,primary_poc
          three,44201,2023-05-01,1
          two,44201,2023-05-01,1
          one,44201,2023-05-01,1
      - {input: ref('parameters'), format: sql, rows: from seeds.parameters}
    expect:
      format: sql
      rows: |
        select 'regulatory' as data_subset, aqsid, date '2023-05-01' as date_local,
          list_resize(hours, 24) as hourly, pocs
        from (values ('three', [50, 61], [1, 2, 3]), ('two', [50, 60], [1, 2]), ('one', [40], [2]))
          as sites (aqsid, hours, pocs)

  - name: ozone_windows_are_truncated_and_short_ones_count_only_above_the_level
    model: int_ozone_days
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('int_ozone_site_hours')
        format: sql
        rows: |
          select 'regulatory' as data_subset, aqsid, date '2023-05-01' + day as date_local,
            [1] as pocs,
            list_resize(repeat([null::integer], first_hour) || hours, 24) as hourly
          from (values
            ('eight hours of 86', 0, 7, repeat([86], 8)),
            ('six hours', 0, 7, [70, 71, 71, 71, 71, 71]),
            ('five hours of 567', 0, 7, [113, 113, 113, 114, 114]),
            ('five hours of 568', 0, 7, [113, 113, 114, 114, 114]),
            ('a short afternoon', 0, 12, [140, 140, 130, 110, 90, 90]),
            ('published beside 12', 0, 7, repeat([40], 17)),
            ('published beside 13', 0, 7, repeat([40], 17)), ('published beside 13', 1, 0, [40]),
            ('12 windows of 70', 0, 7, repeat([70], 17)),
            ('12 windows of 71', 0, 7, repeat([71], 17)),
            ('13 windows', 0, 7, repeat([70], 17)), ('13 windows', 1, 0, [70]),
            ('high before 07:00', 0, 0, repeat([60], 7) || repeat([10], 17)),
            ('only the next day', 1, 0, [10, 10, 10, 10, 10, 10, 17, 99]),
            ('only the next year', 245, 0, repeat([10], 8))
          ) as days (aqsid, day, first_hour, hours)
      - input: ref('int_naaqs_monitor_days')
        format: sql
        rows: |
          select 'regulatory' as data_subset, aqsid, 44201 as parameter_code, 1 as poc,
            date '2023-05-01' as date_local,
            list_resize(repeat([null::integer], first_hour) || hours, 24) as hourly
          from (values
            ('17 windows', 2, repeat([75], 20)),
            ('18 windows', 2, repeat([75], 21)),
            ('five hours of 601', 19, [120, 120, 120, 120, 121]),
            ('five hours of 602', 19, [120, 120, 120, 121, 121])
          ) as days (aqsid, first_hour, hours)
          -- A monitor that opens on 1 January has no day in the year before, though its site has.
          union all select 'regulatory', '17 windows', 44201, 2, date '2024-01-01',
            repeat([10], 6)
      - input: ref('int_ozone_rules')
        format: sql
        rows: |
          from (values ('o3_8hr_2015', 70, 17, 0), ('o3_8hr_2008', 75, 24, 2))
            as rules (standard, level_ppb, windows_per_day, missing_hour_ppb)
      - input: ref('int_ozone_published_days')
        format: sql
        rows: |
          select 'regulatory' as data_subset, 'o3_8hr_2015' as standard, aqsid, null::integer as poc,
            date '2023-05-01' as date_local, 0.05 as value, true as is_valid, 17 as n_observations
          from unnest(['published', 'published beside 12', 'published beside 13']) as sites (aqsid)
      - {input: ref('parameters'), format: sql, rows: from seeds.parameters}
    expect:
      format: csv
      rows: |
        standard,aqsid,value,n_observations,is_valid
        o3_8hr_2015,eight hours of 86,0.086,3,true
        o3_8hr_2015,six hours,0.070,1,false
        o3_8hr_2015,five hours of 568,0.071,1,true
        o3_8hr_2015,a short afternoon,0.116,4,true
        o3_8hr_2015,published beside 12,0.05,17,true
        o3_8hr_2015,published beside 13,0.040,13,true
        o3_8hr_2015,12 windows of 70,0.070,12,false
        o3_8hr_2015,12 windows of 71,0.071,12,true
        o3_8hr_2015,13 windows,0.070,13,true
        o3_8hr_2015,high before 07:00,0.010,12,false
        o3_8hr_2015,high before 07:00,0.060,2,false
        o3_8hr_2015,only the next day,0.011,2,false
        o3_8hr_2015,published,0.05,17,true
        o3_8hr_2008,17 windows,0.075,17,false
        o3_8hr_2008,17 windows,0.010,1,false
        o3_8hr_2008,18 windows,0.075,18,true
        o3_8hr_2008,five hours of 602,0.076,4,true

  - name: a_published_maximum_of_24_windows_stands_in_for_17_only
    model: int_ozone_published_days
    given:
      - input: ref('int_naaqs_monitor_days')
        format: sql
        rows: |
          select 'regulatory' as data_subset, aqsid, 44201 as parameter_code, poc,
            date '2023-05-01' as date_local,
            list({'per_day': per_day, 'n_valid': n_valid, 'maximum': maximum}) as published_8hr
          from (values
            ('12 at 70', 1, 17, 12, 0.070), ('12 at 71', 1, 17, 12, 0.071),
            ('13', 1, 17, 13, 0.070),
            ('old', 1, 24, 18, 0.060), ('both', 1, 17, 17, 0.050), ('both', 1, 24, 17, 0.060),
            ('no primary', 2, 17, 17, 0.060), ('no primary', 3, 17, 17, 0.063)
          ) as days (aqsid, poc, per_day, n_valid, maximum)
          group by all
      - {input: ref('int_naaqs_primaries'), rows: []}
      - input: ref('int_ozone_rules')
        format: sql
        rows: |
          from (values ('o3_8hr_2015', true, 70, 17), ('o3_8hr_2008', false, 75, 24))
            as rules (standard, is_2015, level_ppb, windows_per_day)
      - {input: ref('parameters'), format: sql, rows: from seeds.parameters}
    expect:
      format: csv
      rows: |
        standard,aqsid,poc,value,is_valid,is_from_24_windows
        o3_8hr_2015,12 at 70,,0.070,false,false
        o3_8hr_2015,12 at 71,,0.071,true,false
        o3_8hr_2015,13,,0.070,true,false
        o3_8hr_2015,old,,0.060,true,true
        o3_8hr_2008,old,1,0.060,true,false
        o3_8hr_2015,both,,0.050,true,false
        o3_8hr_2008,both,1,0.060,false,false
        o3_8hr_2015,no primary,,0.061,true,false

  - name: the_season_is_the_lists_then_the_countys_then_the_states
    model: int_ozone_seasons
    given:
      - input: ref('int_naaqs_days')
        format: csv
        rows: |
          aqsid,parameter_code,date_local
          480290052,44201,2016-01-01
          480290052,44201,2017-01-01
          483550025,44201,2017-01-01
          110010043,44201,2016-01-01
          110010043,44201,2017-01-01
          480290059,44201,2016-01-01
          480290059,44201,2017-01-01
      - input: ref('int_naaqs_monitors')
        format: csv
        rows: |
          aqsid,fact,season_begin,season_end,first_day,last_day,list_type
          480290059,season,05-01,09-30,2017-01-01,9999-12-31,own
          483550025,season,05-01,09-30,0001-01-01,2016-12-31,own
      - {input: ref('ozone_seasons'), format: sql, rows: from seeds.ozone_seasons}
      - {input: ref('parameters'), format: sql, rows: from seeds.parameters}
    expect:
      format: csv
      rows: |
        aqsid,first_day,last_day
        480290052,2016-03-01,2016-10-31
        480290052,2017-03-01,2017-11-30
        483550025,2017-01-01,2017-12-31
        110010043,2016-04-01,2016-10-31
        110010043,2017-03-01,2017-10-31
        480290059,2016-03-01,2016-10-31
        480290059,2017-05-01,2017-09-30

  - name: beyond_the_built_in_years_a_sites_season_holds_if_it_ran_by_it
    description: California's season is the whole year, and North Carolina's starts in spring.
    model: int_ozone_seasons
    given:
      - input: ref('int_naaqs_days')
        format: sql
        rows: |
          select aqsid, 44201 as parameter_code, null::integer as poc,
            make_date(year, 1, 1) + day::integer as date_local
          from (values
            ('06 waiver', 2014, false), ('06 waiver', 2023, true), ('06 waiver', 2024, false),
            ('06 waiver', 2025, true), ('06 ended', 2024, false),
            ('37 NCore', 2014, true), ('37 NCore', 2024, true), ('37 NCore', 2025, false)
          ) as years (aqsid, year, ran_all_year), range(365) as days (day)
          where ran_all_year or month(date_local) between 4 and 10
      - input: ref('int_naaqs_monitors')
        format: csv
        rows: |
          aqsid,fact,season_begin,season_end,first_day,last_day,last_listed_year,list_type
          06 waiver,season,04-01,10-31,2017-01-01,2023-12-31,2023,built_in
          06 ended,season,04-01,10-31,2017-01-01,2018-12-31,2023,built_in
          37 NCore,season,01-01,12-31,2017-01-01,2023-12-31,2023,built_in
      - {input: ref('ozone_seasons'), format: sql, rows: from seeds.ozone_seasons}
      - {input: ref('parameters'), format: sql, rows: from seeds.parameters}
    expect:
      format: csv
      rows: |
        aqsid,first_day,last_day,is_inferred
        06 waiver,2014-04-01,2014-10-31,true
        06 waiver,2023-04-01,2023-10-31,false
        06 waiver,2024-04-01,2024-10-31,true
        06 waiver,2025-01-01,2025-12-31,false
        06 ended,2024-01-01,2024-12-31,false
        37 NCore,2014-04-01,2014-10-31,false
        37 NCore,2024-01-01,2024-12-31,true
        37 NCore,2025-03-01,2025-10-31,false
