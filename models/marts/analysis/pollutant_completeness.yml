models:
  - name: pollutant_completeness
    description: >
      One row per site, parameter and month, from its first month to its last: how much was
      captured, against its schedule. The `naaqs_` marts hold EPA's own completeness, which also
      knows of ozone seasons and limits make-up samples.
    config:
      meta:
        parquet: parquet/analysis/pollutant_completeness.parquet
        csv: csv/pollutant_completeness.csv
    data_tests:
      - unique_key:
          name: pollutant_completeness_key
          arguments:
            columns: [aqsid, parameter_code, year_month]
    columns:
      - name: aqsid
        data_type: varchar
        description: '{{ doc("aqsid") }}'
      - name: parameter_code
        data_type: integer
        description: '{{ doc("parameter_code") }}'
      - name: year_month
        data_type: varchar
        description: The month, as `YYYY-MM`.
      - name: n_days
        data_type: integer
        description: The days in the calendar month.
      - name: n_valid_days
        data_type: integer
        description: The days with at least 18 hours, or a 24-hour sample.
      - name: n_hours
        data_type: integer
        description: The hours with a value. A 24-hour sample counts 24.
      - name: interval_days
        data_type: integer
        description: The days between scheduled samples, 1, 3, 6 or 12.
      - name: completeness_pct
        data_type: double
        description: The hours as a share of those of the scheduled days, 0 to 100.
      - name: n_scheduled_days
        data_type: integer
        description: >
          The days on which data is due. For particles and lead they are those of `naaqs_quarterly`,
          and any other day with hourly data.
      - name: is_non_regulatory
        data_type: boolean
        description: '{{ doc("is_non_regulatory") }}'

unit_tests:
  - name: completeness_is_against_the_calendar_and_the_schedule
    description: >
      An empty month has a row, and a canister every 6th day is not 17% complete. PM10 has its own
      monitor's required days. A sensor's day counts only in a month with no other.
    model: pollutant_completeness
    given:
      - {input: ref('int_hourly_cycles'), rows: []}
      - input: ref('pollutant_daily')
        format: csv
        rows: |
          aqsid,parameter_code,poc,date_local,n_hours,valid_day,basis,min,max,is_non_regulatory
          a,44201,1,2023-04-01,24,true,hourly,0,9,false
          a,44201,1,2023-04-02,12,false,hourly,0,9,false
          a,44201,1,2023-04-03,24,true,hourly,0,9,true
          a,44201,1,2023-06-01,18,true,hourly,0,9,true
          a,42602,1,2023-04-01,24,true,summary,,9,false
          a,45201,1,2023-04-06,24,true,24-hour,0,9,false
          a,45201,1,2023-04-12,24,true,24-hour,0,9,false
          a,45201,1,2023-04-18,24,true,24-hour,0,9,false
          a,45201,1,2023-04-30,24,true,24-hour,0,9,false
          a,81102,2,2023-04-06,24,true,summary,0,9,false
      - input: ref('int_particle_calendar')
        format: csv
        rows: |
          aqsid,parameter_code,poc,date_local,is_required,interval_days
          a,81102,1,2023-04-06,true,6
          a,81102,2,2023-04-06,true,12
          a,81102,2,2023-04-07,false,12
          a,81102,2,2023-04-18,true,12
    expect:
      format: csv
      rows: |
        parameter_code,year_month,n_valid_days,interval_days,completeness_pct,is_non_regulatory
        44201,2023-04,1,1,5,false
        44201,2023-05,0,1,0,false
        44201,2023-06,1,1,2.5,true
        42602,2023-04,1,1,3.3,false
        45201,2023-04,4,6,80,false
        81102,2023-04,1,12,50,false
