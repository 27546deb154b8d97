sources:
  - name: lake
    description: >
      The Hive Parquet lake that `aq land` writes under `parquet/` in the study folder. Each
      dataset is a view, made when dbt connects, over the files that the lake's manifest names.
    tables:
      - name: pollutants
        description: Samples in canonical units, one for each monitor, duration and start.
        config:
          loaded_at_field: datetime
          freshness:
            # Agencies have 90 days after each quarter to submit, and EPA's files follow later.
            warn_after: {count: 270, period: day}
        columns:
          - name: aqsid
            description: '{{ doc("aqsid") }}'
          - name: parameter_code
            description: '{{ doc("parameter_code") }}'
          - name: pollutant_name
            description: '{{ doc("pollutant_name") }}'
          - name: poc
            description: '{{ doc("monitor_poc") }}'
          - name: datetime
            description: The sample's start, in local standard time.
          - name: date_local
            description: '{{ doc("date_local") }}'
          - name: duration_code
            description: '{{ doc("duration_code") }}'
          - name: sample_measurement
            description: The value, in `units`.
          - name: units
            description: '{{ doc("units") }}'
          - name: method_code
            description: '{{ doc("method_code") }}'
          - name: qualifier
            description: AQS's qualifier codes, joined by commas.
          - name: data_source
            description: '{{ doc("data_source") }}'
          - name: changed_on
            description: '{{ doc("changed_on") }}'
          - name: ledger_id
            description: '{{ doc("ledger_id") }}'
          - name: is_non_regulatory
            description: '{{ doc("is_non_regulatory") }}'
          - name: pollutant_group
            description: '{{ doc("pollutant_group") }}'
          - name: year
            description: '{{ doc("partition_year") }}'

      - name: voids
        description: >
          Withdrawn samples. They are kept so that a lower-ranked source cannot bring one back.
        columns:
          - name: aqsid
            description: '{{ doc("aqsid") }}'
          - name: parameter_code
            description: '{{ doc("parameter_code") }}'
          - name: pollutant_name
            description: '{{ doc("pollutant_name") }}'
          - name: poc
            description: '{{ doc("monitor_poc") }}'
          - name: datetime
            description: The sample's start, in local standard time.
          - name: date_local
            description: '{{ doc("date_local") }}'
          - name: duration_code
            description: '{{ doc("duration_code") }}'
          - name: sample_measurement
            description: Always null.
          - name: units
            description: '{{ doc("units") }}'
          - name: method_code
            description: '{{ doc("method_code") }}'
          - name: qualifier
            description: AQS's null code, which says why the sample was withdrawn.
          - name: data_source
            description: '{{ doc("data_source") }}'
          - name: changed_on
            description: '{{ doc("changed_on") }}'
          - name: ledger_id
            description: '{{ doc("ledger_id") }}'
          - name: is_non_regulatory
            description: '{{ doc("is_non_regulatory") }}'
          - name: pollutant_group
            description: '{{ doc("pollutant_group") }}'
          - name: year
            description: '{{ doc("partition_year") }}'

      - name: summaries
        description: >
          Daily figures as EPA publishes them, one row for each monitor, day and statistic.
        columns:
          - name: aqsid
            description: '{{ doc("aqsid") }}'
          - name: parameter_code
            description: '{{ doc("parameter_code") }}'
          - name: pollutant_name
            description: '{{ doc("pollutant_name") }}'
          - name: poc
            description: '{{ doc("monitor_poc") }}'
          - name: date_local
            description: '{{ doc("date_local") }}'
          - name: duration_code
            description: >
              What was summarised: `1` hours, `7` a 24-hour value, `W` ozone's 8-hour means, `Z`
              CO's.
          - name: windows_per_day
            description: >
              Ozone's 8-hour windows in a day: 17 under the 2015 standard, 24 under 2008's.
              Otherwise 0.
          - name: excludes_events
            description: >
              Whether this is EPA's repeat of the day without the exceptional events it concurred
              with.
          - name: mean
            description: The day's mean. Null where the file gives only a maximum.
          - name: maximum
            description: The day's highest value.
          - name: observation_count
            description: The values that were summarised.
          - name: observation_percent
            description: Their share of those scheduled, 0 to 100.
          - name: aqi
            description: The Air Quality Index, as published.
          - name: units
            description: '{{ doc("units") }}'
          - name: method_code
            description: '{{ doc("method_code") }}'
          - name: data_source
            description: '{{ doc("data_source") }}'
          - name: changed_on
            description: '{{ doc("changed_on") }}'
          - name: ledger_id
            description: '{{ doc("ledger_id") }}'
          - name: is_non_regulatory
            description: '{{ doc("is_non_regulatory") }}'
          - name: pollutant_group
            description: '{{ doc("pollutant_group") }}'
          - name: year
            description: '{{ doc("partition_year") }}'

      - name: weather
        description: Metric weather, one row for each station and UTC hour, or summarised day.
        columns:
          - name: datetime_utc
            description: The hour's start, in UTC.
          - name: datetime
            description: The hour's start, in the station's local standard time.
          - name: date_local
            description: '{{ doc("date_local") }}'
          - name: temp_c
            description: Temperature, in °C.
          - name: feels_like_c
            description: Apparent temperature, in °C.
          - name: dew_point_c
            description: Dew point, in °C.
          - name: humidity
            description: Relative humidity, in percent.
          - name: pressure
            description: Pressure at sea level, in hPa.
          - name: station_pressure
            description: Pressure at the station's height, in hPa.
          - name: wind_speed
            description: Wind speed, in m/s.
          - name: wind_deg
            description: Where the wind blows from, in degrees. Null when calm or variable.
          - name: wind_gust
            description: The strongest gust, in m/s.
          - name: clouds_all
            description: Cloud cover, in percent.
          - name: visibility
            description: Visibility, in metres.
          - name: rain_1h
            description: The hour's rain, in mm. 0 when dry, null when not reported.
          - name: snow_1h
            description: The hour's snow, in mm.
          - name: ghi_cloudy_sky
            description: Global horizontal irradiance under the actual sky, in W/m².
          - name: ghi_clear_sky
            description: Global horizontal irradiance under a clear sky, in W/m².
          - name: dni_cloudy_sky
            description: Direct normal irradiance under the actual sky, in W/m².
          - name: dni_clear_sky
            description: Direct normal irradiance under a clear sky, in W/m².
          - name: dhi_cloudy_sky
            description: Diffuse horizontal irradiance under the actual sky, in W/m².
          - name: dhi_clear_sky
            description: Diffuse horizontal irradiance under a clear sky, in W/m².
          - name: ledger_id
            description: '{{ doc("ledger_id") }}'
          - name: is_daily
            description: Whether the row summarises the day that begins at `datetime`.
          - name: temp_c_min
            description: A summarised day's lowest temperature, in °C.
          - name: temp_c_max
            description: A summarised day's highest temperature, in °C.
          - name: rain_24h
            description: A summarised day's rain, in mm.
          - name: zero_before
            description: >
              The columns, joined by commas, that were 0 in the hour before, where this row's file
              says so and has no row for that hour.
          - name: sources
            description: Where several files filled the row, each one's ledger entry and values.
          - name: location
            description: The station's name. It is a Hive partition key.
          - name: year
            description: '{{ doc("partition_year") }}'

      - name: stations
        description: Where each weather station stands.
        columns:
          - name: location
            description: The station's name.
          - name: lat
            description: Latitude, in degrees north.
          - name: lon
            description: Longitude, in degrees east.
          - name: utc_offset_hours
            description: The station's local standard time less UTC, in hours.
          - name: ledger_id
            description: '{{ doc("ledger_id") }}'

      - name: sites
        description: What the landed files say of each site, one row for each site and `listing`.
        columns:
          - name: aqsid
            description: '{{ doc("aqsid") }}'
          - name: listing
            description: >
              Where the facts come from: `inventory`, a list with a status column; `positions`, a
              user's list without one; `catalog`, EPA's list of all sites; `measurements`, a data
              file.
          - name: site_name
            description: The site's name, as the file spells it.
          - name: county_name
            description: The county's name, as the file spells it.
          - name: network
            description: Who runs the site, such as `EPA` or `TCEQ`.
          - name: pollutants
            description: The pollutant groups that an inventory expects, joined by semicolons.
          - name: data_status
            description: An inventory's status, such as `active` or `pending`.
          - name: co_located_with
            description: The id of another site at the same place.
          - name: notes
            description: An inventory's remarks on the site.
          - name: lat
            description: Latitude, in degrees north.
          - name: lon
            description: Longitude, in degrees east.
          - name: ledger_id
            description: '{{ doc("ledger_id") }}'
          - name: sources
            description: Where several files filled the row, each one's ledger entry and values.

      - name: monitors
        description: >
          Landed monitor lists, one row for each monitor and combination of its periods. A null end
          is still open.
        columns:
          - name: aqsid
            description: '{{ doc("aqsid") }}'
          - name: parameter_code
            description: '{{ doc("parameter_code") }}'
          - name: poc
            description: '{{ doc("monitor_poc") }}'
          - name: monitor_begin
            description: The monitor's first day.
          - name: monitor_end
            description: The monitor's last day.
          - name: primary_begin
            description: The first day on which it is its site's primary monitor.
          - name: primary_end
            description: The last day on which it is the primary.
          - name: exclusion_begin
            description: The first day on which its data are excluded from the NAAQS.
          - name: exclusion_end
            description: The day on which that exclusion ends.
          - name: exclusion_concurred
            description: Whether EPA concurred with the exclusion.
          - name: sampling_interval_days
            description: The required schedule, such as 1 for every day or 6 for every 6th.
          - name: frequency_begin
            description: The schedule's first day. Null where the list gives only the latest.
          - name: frequency_end
            description: The schedule's last day.
          - name: season_begin
            description: The first day of its monitoring season, as MM-DD.
          - name: season_end
            description: The last day of its monitoring season, as MM-DD.
          - name: methods
            description: AQS's method codes, joined by commas.
          - name: monitor_type
            description: AQS's type of monitor, such as `SLAMS` or `SPM`.
          - name: measurement_scale
            description: The size of the area that it represents, such as neighborhood.
          - name: combination_site
            description: The site whose data EPA combines with this site's.
          - name: combination_begin
            description: The day from which the two sites are combined.
          - name: listing_year
            description: The last year that the list covers, where it says.
          - name: ledger_id
            description: '{{ doc("ledger_id") }}'

      - name: events
        description: Exceptional events that EPA concurred with.
        columns:
          - name: aqsid
            description: '{{ doc("aqsid") }}'
          - name: parameter_code
            description: '{{ doc("parameter_code") }}'
          - name: poc
            description: The monitor that the event affected. Null for all of the site's.
          - name: starts_at
            description: The event's start, in local standard time.
          - name: ends_before
            description: The first moment after the event, in local standard time.
          - name: description
            description: What happened, in the list's words.
          - name: ledger_id
            description: '{{ doc("ledger_id") }}'

      - name: ledger
        description: Each landed file, with its checksum and row counts.
        config:
          loaded_at_field: landed_at
          freshness:
            # A study that is refreshed every week has missed a week.
            warn_after: {count: 8, period: day}
        columns:
          - name: ledger_id
            description: Numbers the landed files.
          - name: landing
            description: Numbers the commands that landed files, from 1.
          - name: landing_id
            description: Tells a landing from one of the same number in a copy of the lake.
          - name: landed_at
            description: When the file landed, in UTC.
          - name: file_name
            description: The file's name.
          - name: sha256
            description: The SHA-256 of the file's unpacked content.
          - name: format
            description: The format that the file was recognised as.
          - name: dataset
            description: The dataset that its rows went to.
          - name: rows_read
            description: The sum of landed, duplicate, conflicting and rejected rows.
          - name: rows_landed
            description: Rows that were new, or revised an earlier value.
          - name: rows_duplicate
            description: Rows that repeated another row's key and value.
          - name: rows_conflict
            description: Rows that lost to another value for the same key.
          - name: rows_rejected
            description: Rows that could not be landed.
          - name: rows_displaced
            description: Rows of earlier landings that this file revised or dropped.
          - name: has_non_regulatory
            description: Whether any of the file's rows was read as non-regulatory.
          - name: has_inferred_durations
            description: Whether the file left the duration of some samples unsaid.
          - name: format_version
            description: The lake's format version when the file landed.

      - name: rejects
        description: Rows that did not land, each with its file, line and reason.
        columns:
          - name: ledger_id
            description: '{{ doc("ledger_id") }}'
          - name: file_name
            description: The file's name.
          - name: line
            description: The row's line in the file, from 1.
          - name: reason
            description: Why the row did not land.
          - name: value
            description: The text that was refused.

      - name: conflicts
        description: Values that lost to another value for the same key.
        columns:
          - name: dataset
            description: The dataset that the two rows belong to.
          - name: aqsid
            description: '{{ doc("aqsid") }}'
          - name: parameter_code
            description: '{{ doc("parameter_code") }}'
          - name: poc
            description: '{{ doc("monitor_poc") }}'
          - name: duration_code
            description: '{{ doc("duration_code") }}'
          - name: location
            description: The weather station. Null for a pollutant.
          - name: datetime
            description: The start of the hour or day, in local standard time.
          - name: measure
            description: The column in which the two rows differ.
          - name: value
            description: The value that lost.
          - name: units
            description: '{{ doc("units") }}'
          - name: data_source
            description: '{{ doc("data_source") }}'
          - name: ledger_id
            description: '{{ doc("ledger_id") }}'
          - name: winning_value
            description: The value that won.
          - name: winning_ledger_id
            description: The landed file that the winning value came from.

      - name: overlaps
        description: Pairs of landed files that supplied some of the same keys.
        columns:
          - name: ledger_id
            description: The file whose rows repeated, lost to or were replaced by the other's.
          - name: winning_ledger_id
            description: The file whose rows stayed.

      - name: replacements
        description: The periods in which a fetched file, or one landed with `--replace`, replaced rows.
        columns:
          - name: ledger_id
            description: The file that replaced them.
          - name: dataset
            description: The dataset of the replaced rows.
          - name: format
            description: The file's format.
          - name: parameter_code
            description: '{{ doc("parameter_code") }}'
          - name: aqsid
            description: '{{ doc("aqsid") }}'
          - name: poc
            description: '{{ doc("monitor_poc") }}'
          - name: duration_code
            description: '{{ doc("duration_code") }}'
          - name: data_source
            description: '{{ doc("data_source") }}'
          - name: location
            description: The weather station. Null for a pollutant.
          - name: first_day
            description: The period's first day.
          - name: last_day
            description: The period's last day.
          - name: first_hour
            description: For weather, the period's first hour, in UTC.
          - name: last_hour
            description: For weather, the period's last hour, in UTC.
          - name: place
            description: The site or county of which a fetch replaced a whole year.
          - name: year
            description: The year that a fetch replaced.
          - name: is_current
            description: Whether the fetch was from the AQS API, and not AirData's older files.
          - name: is_non_regulatory
            description: '{{ doc("is_non_regulatory") }}'
          - name: listing
            description: For a list of sites, its `listing`.
          - name: occurrence
            description: Counts the times that this content replaced rows, from 1.

      - name: purges
        description: Landed files that the lake no longer holds in full.
        columns:
          - name: ledger_id
            description: The file that lost rows.
          - name: cause
            description: What went, `file` for all of it, `rows` for some, `slice` in a partial copy.
          - name: rows_purged
            description: The rows that went.
          - name: purged_at
            description: When, in UTC. Null for a slice.

      - name: schema_meta
        description: The lake's format version and id, and whether it is simulated. One row.
        columns:
          - name: format_version
            description: The version of the lake's layout and schemas.
          - name: lake_id
            description: Identifies the lake and its copies.
          - name: simulated
            description: Whether the simulator made the data.
          - name: created_at
            description: When the lake was created, in UTC.
