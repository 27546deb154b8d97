"""The canonical Arrow schema of every dataset in the lake.

A change here that an earlier lake cannot meet needs a new FORMAT_VERSION: see upgrade.py.
"""

from dataclasses import dataclass
from urllib.parse import quote

import pyarrow as pa

FORMAT_VERSION = 2
FILE_NAME = "part-0.parquet"

TEXT, FLAG, DATE, TIME = pa.string(), pa.bool_(), pa.date32(), pa.timestamp("us")
WHOLE, COUNT, NUMBER = pa.int32(), pa.int64(), pa.float64()


@dataclass(frozen=True)
class Dataset:
    name: str  # its folder under parquet/
    schema: pa.Schema
    partitioned_by: str | None = None  # and then by year; both stand in the path, not in the file
    merged_fields: tuple[str, ...] = ()  # where the best row of a key lacks one, another fills it
    merged_as_one: tuple[str, ...] = ()  # those of them that only ever come from the same row

    def path(self, partition: str = "", year: int = 0) -> str:
        """The file of one partition, relative to the lake."""
        if not self.partitioned_by:
            return f"{self.name}/{FILE_NAME}"
        return f"{self.folder(partition)}/year={year}/{FILE_NAME}"

    def folder(self, partition: str) -> str:
        value = quote(partition, safe=" ")
        if value.endswith((".", " ")):  # Windows drops these from a folder's name
            value = f"{value[:-1]}%{ord(value[-1]):02X}"
        return f"{self.name}/{self.partitioned_by}={value}"


def _schema(**columns: pa.DataType) -> pa.Schema:
    return pa.schema(columns)


def _sources(field_type: pa.DataType) -> pa.DataType:
    """Each file's own `merged_fields`, in their order. See merged_rows.py."""
    return pa.list_(pa.struct({"ledger_id": WHOLE, "fields": pa.list_(field_type)}))


_SAMPLE = _schema(
    aqsid=TEXT,
    parameter_code=WHOLE,
    pollutant_name=TEXT,
    poc=WHOLE,
    datetime=TIME,  # the start, in local standard time
    date_local=DATE,
    duration_code=TEXT,  # AQS's: 1 is an hour, 7 is 24 hours, H is 5 minutes
    sample_measurement=NUMBER,
    units=TEXT,
    method_code=TEXT,  # three digits
    qualifier=TEXT,  # AQS's codes, joined by commas
    data_source=TEXT,  # EPA, AirNow, or the agency; null where the file does not say
    changed_on=DATE,
    ledger_id=WHOLE,
    is_non_regulatory=FLAG,  # makes no design value, and never displaces a regulatory row
)

PRELIMINARY_SOURCES = ("AirNow", "CARB PRELIMINARY")  # as in the macro is_preliminary_source

POLLUTANTS = Dataset("pollutants", _SAMPLE, "pollutant_group")

# Samples that the agency voided or deleted, with no value. They keep an older value from returning.
VOIDS = Dataset("voids", _SAMPLE, "pollutant_group")

SUMMARIES = Dataset(
    "summaries",
    _schema(
        aqsid=TEXT,
        parameter_code=WHOLE,
        pollutant_name=TEXT,
        poc=WHOLE,
        date_local=DATE,
        # What was summarised: 1 hours; 7 one 24-hour value; W, Z 8-hour means of ozone, CO.
        duration_code=TEXT,
        windows_per_day=WHOLE,  # for W: 17 under the 2015 standard, 24 under 2008's; else 0
        excludes_events=FLAG,  # EPA's repeat of the day without the events it concurred with
        mean=NUMBER,  # null where the file gives a maximum alone
        maximum=NUMBER,
        observation_count=WHOLE,
        observation_percent=NUMBER,
        aqi=WHOLE,  # as published
        units=TEXT,
        method_code=TEXT,
        data_source=TEXT,
        changed_on=DATE,
        ledger_id=WHOLE,
        is_non_regulatory=FLAG,
    ),
    "pollutant_group",
)

WEATHER_VALUES = (
    "temp_c",
    "feels_like_c",
    "dew_point_c",
    "humidity",  # percent
    "pressure",  # hPa at sea level
    "station_pressure",  # hPa
    "wind_speed",  # m/s
    "wind_deg",  # where it blows from; null when calm or variable
    "wind_gust",  # m/s
    "clouds_all",  # percent
    "visibility",  # metres
    "rain_1h",  # mm; 0 when dry, null when not reported
    "snow_1h",  # mm
    "ghi_cloudy_sky",  # W/m², like the five below
    "ghi_clear_sky",
    "dni_cloudy_sky",
    "dni_clear_sky",
    "dhi_cloudy_sky",
    "dhi_clear_sky",
)

# Only a summary of a whole day has these.
WEATHER_DAY_VALUES = ("temp_c_min", "temp_c_max", "rain_24h")

WEATHER = Dataset(
    "weather",
    _schema(
        datetime_utc=TIME,
        datetime=TIME,  # local standard time, which also decides the partition's year
        date_local=DATE,
        **dict.fromkeys(WEATHER_VALUES, NUMBER),
        ledger_id=WHOLE,
        is_daily=FLAG,  # a summary of the day that begins at `datetime`, not an hour
        **dict.fromkeys(WEATHER_DAY_VALUES, NUMBER),
        zero_before=TEXT,  # see landing/dry_hours.py
        sources=_sources(NUMBER),
    ),
    "location",
    merged_fields=(*WEATHER_VALUES, *WEATHER_DAY_VALUES),
    merged_as_one=("wind_speed", "wind_deg"),  # a calm or variable wind has no direction
)

STATIONS = Dataset(
    "stations",
    _schema(location=TEXT, lat=NUMBER, lon=NUMBER, utc_offset_hours=NUMBER, ledger_id=WHOLE),
)

_SITE_FIELDS = _schema(
    site_name=TEXT,
    county_name=TEXT,
    network=TEXT,
    pollutants=TEXT,
    data_status=TEXT,
    co_located_with=TEXT,
    notes=TEXT,
    lat=NUMBER,
    lon=NUMBER,
)

# One row for each site and `listing`, which says where the row came from.
SITES = Dataset(
    "sites",
    _schema(
        aqsid=TEXT,
        # inventory: a list with a status column. positions: a user's list without one.
        # catalog: EPA's list of all sites. measurements: what a file of data said of its site.
        listing=TEXT,
        **{field.name: field.type for field in _SITE_FIELDS},
        ledger_id=WHOLE,
        sources=_sources(TEXT),
    ),
    merged_fields=tuple(_SITE_FIELDS.names),
)

# What files of measurements said of each site and station. See places.py.
PLACE_HISTORY = Dataset(
    "place_history",
    _schema(
        aqsid=TEXT,
        location=TEXT,  # for a weather station, in place of `aqsid`
        name=TEXT,
        county_name=TEXT,
        lat=NUMBER,
        lon=NUMBER,
        rank=WHOLE,  # a lower rank wins over a later time: a monitor's file over a sensor's
        last_seen=TIME,  # the file's last row with this description, in local standard time
        landing=WHOLE,  # between equal times, the later landing wins
        ledger_id=WHOLE,  # null for a row taken over from a lake of format version 1
    ),
)

# A monitor has one row for each combination of its periods. A null end is still open.
MONITORS = Dataset(
    "monitors",
    _schema(
        aqsid=TEXT,
        parameter_code=WHOLE,
        poc=WHOLE,
        monitor_begin=DATE,
        monitor_end=DATE,
        primary_begin=DATE,
        primary_end=DATE,
        exclusion_begin=DATE,
        exclusion_end=DATE,
        exclusion_concurred=FLAG,
        sampling_interval_days=WHOLE,  # 1 for every day, 6 for every 6th
        frequency_begin=DATE,  # null where the list gives only the latest frequency
        frequency_end=DATE,
        season_begin=TEXT,  # MM-DD
        season_end=TEXT,
        methods=TEXT,  # codes, joined by commas
        monitor_type=TEXT,
        measurement_scale=TEXT,
        combination_site=TEXT,
        combination_begin=DATE,
        listing_year=WHOLE,  # the last year that the monitor list covers, if it states one
        ledger_id=WHOLE,
    ),
)

# Exceptional events that EPA concurred with.
EVENTS = Dataset(
    "events",
    _schema(
        aqsid=TEXT,
        parameter_code=WHOLE,
        poc=WHOLE,  # null for every monitor of the site
        starts_at=TIME,  # local standard time
        ends_before=TIME,
        description=TEXT,
        ledger_id=WHOLE,
    ),
)

LEDGER = Dataset(
    "ledger",
    _schema(
        ledger_id=WHOLE,
        landing=WHOLE,  # one for each command, counting up
        landing_id=TEXT,  # tells a landing from one of the same number in a copy of the lake
        landed_at=TIME,  # UTC
        file_name=TEXT,
        sha256=TEXT,
        format=TEXT,
        dataset=TEXT,
        rows_read=COUNT,  # the sum of the next four
        rows_landed=COUNT,
        rows_duplicate=COUNT,
        rows_conflict=COUNT,
        rows_rejected=COUNT,
        rows_displaced=COUNT,  # rows of earlier landings that this file revised or dropped
        has_non_regulatory=FLAG,  # whether any of its rows was read as non-regulatory
        has_inferred_durations=FLAG,  # whether it left the duration of some samples unsaid
        format_version=WHOLE,  # of the lake when the file landed; version 1 kept no `sources`
    ),
)

REJECTS = Dataset(
    "rejects",
    _schema(ledger_id=WHOLE, file_name=TEXT, line=COUNT, reason=TEXT, value=TEXT),
)

# A value that lost to another of the same key.
CONFLICTS = Dataset(
    "conflicts",
    _schema(
        dataset=TEXT,
        aqsid=TEXT,
        parameter_code=WHOLE,
        poc=WHOLE,
        duration_code=TEXT,
        location=TEXT,  # for weather, in place of the four above
        datetime=TIME,
        measure=TEXT,  # the column whose values differ
        value=NUMBER,
        units=TEXT,
        data_source=TEXT,
        ledger_id=WHOLE,
        winning_value=NUMBER,
        winning_ledger_id=WHOLE,
    ),
)

# Pairs of files that supplied the same keys. If the winner is purged, the other can land again.
OVERLAPS = Dataset("overlaps", _schema(ledger_id=WHOLE, winning_ledger_id=WHOLE))

# The periods that a file replaced, by --replace or a fetch. An earlier file that lands again, after
# a purge or with another lake, brings no rows back into them.
REPLACEMENTS = Dataset(
    "replacements",
    _schema(
        ledger_id=WHOLE,
        dataset=TEXT,
        format=TEXT,
        parameter_code=WHOLE,
        # Either the days of one monitor or station...
        aqsid=TEXT,
        poc=WHOLE,
        duration_code=TEXT,
        data_source=TEXT,
        location=TEXT,
        first_day=DATE,
        last_day=DATE,
        # ...or, as in landing/request_scopes.py, EPA's whole year at a site or in a county.
        place=TEXT,
        year=WHOLE,
        is_current=FLAG,
        is_non_regulatory=FLAG,
        listing=TEXT,  # for a list of sites
        # 1 the first time that this content replaced anything, and so on. With the file's
        # checksum, it names the replacement in every copy of the lake.
        occurrence=WHOLE,
        first_hour=TIME,  # UTC; for weather, these two narrow the days
        last_hour=TIME,
    ),
)

# Entries of the ledger that the lake no longer holds in full. Their content may land again.
PURGES = Dataset(
    "purges",
    _schema(
        ledger_id=WHOLE,
        # file: the whole file was purged. rows: some that it supplied were purged.
        # slice: this copy of the lake leaves some out.
        cause=TEXT,
        rows_purged=COUNT,  # 0 where the purged rows were duplicates of another file's
        purged_at=TIME,  # UTC; null for a slice
    ),
)

# A withdrawal is what an `aq purge` asked for, kept once for each file that lost rows. When another
# lake lands here, its withdrawals are applied too, and rows that either lake withdrew stay out.
WITHDRAWALS = Dataset(
    "withdrawals",
    _schema(
        purge_id=TEXT,
        sha256=TEXT,
        sites=TEXT,  # AQS ids, joined by commas; null for all
        last_day=DATE,  # null for all
        has_landed_again=FLAG,  # the raw file has landed since, which undoes the withdrawal
    ),
)

SCHEMA_META = Dataset(
    "schema_meta",
    _schema(format_version=WHOLE, lake_id=TEXT, simulated=FLAG, created_at=TIME),
)

DATASETS = {
    dataset.name: dataset
    for dataset in (
        POLLUTANTS,
        VOIDS,
        SUMMARIES,
        WEATHER,
        STATIONS,
        SITES,
        PLACE_HISTORY,
        MONITORS,
        EVENTS,
        LEDGER,
        REJECTS,
        CONFLICTS,
        OVERLAPS,
        REPLACEMENTS,
        PURGES,
        WITHDRAWALS,
        SCHEMA_META,
    )
}
