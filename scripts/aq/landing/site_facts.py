"""A site's facts: the name, county and position that files of measurements give beside its values.

Each distinct set of them becomes a row of `place_history`, from which lake/places.py picks.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from aq.core import cells
from aq.lake import places
from aq.lake.datasets import PLACE_HISTORY
from aq.lake.lake import Lake
from aq.landing.batch import Numbering
from aq.landing.monitors import SITE
from aq.landing.spill_file import SpillFile
from aq.readers.rows import Rows, Seconds

_DESCRIBED = ("site_name", "county_name", "lat", "lon")
_NEVER = np.iinfo(np.int64).min


class Description(NamedTuple):
    aqsid: str
    name: str | None
    county_name: str | None
    lat: float | None
    lon: float | None
    rank: int


class SiteFacts:
    def __init__(self, spill: SpillFile) -> None:
        self._spill, self._descriptions = spill, Numbering()

    def add(self, rows: Rows, times: Seconds, ledger_ids: list[int]) -> None:
        """Each description with the time of its latest row. A rejected row's time may be a typo."""
        if not any(name in rows for name in _DESCRIBED):
            return
        parsed = rows.parse(_described, *SITE, *_DESCRIBED, "is_non_regulatory", strict=False)
        files, results, index = rows.by_file(parsed)
        last_seen = np.full(len(results), _NEVER)
        np.maximum.at(last_seen, index, np.where(rows.is_kept, times, _NEVER))
        ids = np.array(ledger_ids, np.int32).take(files)
        columns = {
            "description": self._descriptions.of(results),
            "last_seen": pa.array(last_seen, pa.timestamp("s"), mask=last_seen == _NEVER),
            "ledger_id": ids,
            "buffer": ids,
        }
        says_something = [each is not None for each in results]
        self._spill.add("descriptions", pa.table(columns).filter(says_something))

    def finish(self, lake: Lake) -> None:
        """Create `new_place_history`. Each of AirNow's hourly files describes every site, so what
        the history would not keep is dropped early."""
        connection = self._spill.connection
        connection.execute(f"create table new_place_history as {lake.select(PLACE_HISTORY, [])}")
        if "descriptions" not in self._spill:
            return
        schema = pa.schema(map(PLACE_HISTORY.schema.field, Description._fields))
        connection.from_arrow(self._descriptions.table("description", schema)).create("described")
        latest = f"""
            select description, ledger_id, max(last_seen)::timestamp as last_seen
            from staged_descriptions group by description, ledger_id
            qualify {places.is_among_files_kept("description")}"""
        query = f"select * exclude (description) from ({latest}) join described using (description)"
        self._spill.collect("descriptions", query, into="new_place_history")


@lru_cache(maxsize=2**15)  # each of AirNow's hourly files describes the same sites
def _described(*texts: str | None) -> Description | None:
    *site, site_name, county_name, lat, lon, is_non_regulatory = texts
    if county_name and county_name.isupper():
        county_name = county_name.title()
    name, county = (
        text if text and "\ufffd" not in text else None for text in (site_name, county_name)
    )
    try:
        position = cells.position(lat, lon)
    except ValueError:  # the names still hold, and the check `unplaced_sites` lists the site
        position = None
    rank = int(bool(cells.yes_or_no(is_non_regulatory)))
    if not (name or county or position):
        return None
    point = position or (None, None)
    return Description(cells.site_id(*site), name, county, point[0], point[1], rank)
