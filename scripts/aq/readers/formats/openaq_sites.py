"""Which site an OpenAQ location is: a monitor's by its position, or one of its own name."""

import re
from collections.abc import Callable

import numpy as np

from aq.readers import epa_sites, one_site
from aq.readers.dates import HOUR
from aq.readers.rows import Mask, Rows, Seconds

# OpenAQ numbered the monitors that it had before it took in sensors, in 2021, below this.
_FIRST_SENSOR_ID = 20_000
_OF_SENSORS = re.compile(r"pm1|pm4|um\d+|temperature|relativehumidity|humidity")
_OF_AGENCIES = re.compile(r"airnow|reference|government|^(true|yes)$", re.IGNORECASE)


def identify(rows: Rows, times: Seconds) -> None:
    for name in {"code", "sensor"} & rows.texts.keys():
        rows[name] = rows.derive(lambda text: text and text.removesuffix(".0"), name)
    if "code" not in rows and "site_name" not in rows:
        if rows.table.options.site:
            one_site.check(rows, "sensor")
        elif "sensor" in rows:
            rows["site_name"] = rows.derive(lambda n: n and f"OpenAQ sensor {n}", "sensor")
        else:
            rows.refuse(rows.is_kept, "it does not name its location; give --site and --position")
    epa_sites.identify(rows, _own_name, _is_monitor(rows, times % HOUR == 0))


def _own_name(code: str | None, name: str | None) -> str:
    """Locations share names, so the id is part of it, as in the archive."""
    if not (code or name):
        raise ValueError("the file does not name its location; give it with --site")
    return name if name and name.endswith(code or "") else f"{name or 'OpenAQ'}-{code}"


def _is_monitor(rows: Rows, is_on_the_hour: Mask) -> Callable[[str | None], bool]:
    """By the file's word, or else by an early id, unless the rows are like a sensor's."""
    codes = rows.parse(lambda code: code, "code")

    def codes_with(mask: Mask) -> set[str | None]:
        return {codes.results[at] for at in np.unique(codes.index[mask & rows.is_kept])}

    type_fields = ("is_monitor", "sensor_type", "provider")
    type_field = next((n for n in type_fields if n in rows and codes_with(rows.has(n))), "")
    is_of_agency = rows.test(_OF_AGENCIES.search, type_field)
    like_sensor = ~is_on_the_hour | rows.test(
        lambda p: _OF_SENSORS.fullmatch(p.lower()), "parameter"
    )
    if type_field:
        monitors = codes_with(is_of_agency) - codes_with(rows.has(type_field) & ~is_of_agency)
    else:
        is_early = rows.test(lambda code: code.isdigit() and int(code) < _FIRST_SENSOR_ID, "code")
        monitors = codes_with(is_early) - codes_with(like_sensor)
    return monitors.__contains__
