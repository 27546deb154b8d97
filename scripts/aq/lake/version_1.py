"""How a lake of format version 1 is read: the columns and datasets that it lacks, in SQL."""

from collections.abc import Callable

from aq.lake.datasets import (
    LEDGER,
    PLACE_HISTORY,
    POLLUTANTS,
    PURGES,
    REPLACEMENTS,
    SITES,
    STATIONS,
    SUMMARIES,
    VOIDS,
    WEATHER,
    WEATHER_DAY_VALUES,
    WITHDRAWALS,
    Dataset,
)

Select = Callable[[Dataset], str]

COLUMNS = {
    **{d.name: {"is_non_regulatory": "false"} for d in (POLLUTANTS, VOIDS, SUMMARIES)},
    WEATHER.name: {
        "is_daily": "false",
        **dict.fromkeys((*WEATHER_DAY_VALUES, "zero_before", "sources"), "null"),
    },
    SITES.name: {"sources": "null"},
    LEDGER.name: {
        "has_non_regulatory": "false",
        "has_inferred_durations": "format = 'lab By_Pollutant'",
        "format_version": "1",
    },
    REPLACEMENTS.name: {
        "is_non_regulatory": "false",
        "occurrence": "1",
        **dict.fromkeys(("listing", "first_hour", "last_hour"), "null"),
    },
}


def _place_history(select: Select) -> str:
    """A place's name and position are taken to be as recent as its last row."""
    days = f"select aqsid, date_local::timestamp as datetime from ({select(SUMMARIES)})"
    return f"""
        select aqsid, site_name as name, county_name, lat, lon, 0 as rank, last_seen, 0 as landing
        from ({select(SITES)})
        left join (
            select aqsid, max(datetime) as last_seen
            from (select aqsid, datetime from ({select(POLLUTANTS)}) union all {days})
            where datetime < current_date + 2
            group by aqsid
        ) using (aqsid)
        where listing = 'measurements'
        union all by name
        select
            location, location as name, lat, lon, 0 as rank, last_seen, 0 as landing,
            null::integer as ledger_id
        from ({select(STATIONS)})
        left join (
            select location, max(datetime) as last_seen
            from ({select(WEATHER)}) where datetime < current_date + 2 group by location
        ) using (location)"""


def _withdrawals(select: Select) -> str:
    """Version 1 did not keep which sites or days a purge took. Such a purge holds, but no other
    lake can repeat it."""
    return f"""
        select
            'purge of ' || purged_at as purge_id,
            sha256,
            if(bool_or(cause = 'file'), null, 'unknown') as sites,
            null::date as last_day,
            max(ledger_id) < max(last_entry) as has_landed_again
        from ({select(PURGES)})
        inner join (
            select *, max(ledger_id) over (partition by sha256) as last_entry
            from ({select(LEDGER)})
        ) using (ledger_id)
        where purged_at is not null and (cause = 'file' or rows_purged > 0)
        group by purge_id, sha256"""


DATASETS = {PLACE_HISTORY.name: _place_history, WITHDRAWALS.name: _withdrawals}
