"""AirNow's names for what is measured, as AQS's codes."""

from aq.core.cells import key
from aq.readers.reasons import NO_CODE

_CODES = {
    name: code
    for code, names in {
        "44201": "ozone o3",
        "88101": "pm25",
        "81102": "pm10",
        "86101": "pmc",
        "42101": "co cot",  # a last T marks a trace-level analyzer
        "42401": "so2 so2t",
        "42402": "h2s",
        "42600": "noy",
        "42601": "no not",
        "42602": "no2 no2t",
        "42603": "nox",
        "42612": "no2y",
        "61101": "ws",
        "61102": "wd",
        "61103": "rws",
        "61104": "rwd",
        "62101": "temp",
        "62201": "rhum",
        "63301": "srad",
        "64101": "barpr",
        "65102": "precip",
    }.items()
    for name in names.split()
}
# AirNow's name: parameter, AQS's duration, whether the value is the day's maximum
DAILY_STATISTICS = {
    "ozone1hr": ("44201", "1", True),
    "ozone8hr": ("44201", "W", True),
    "co8hr": ("42101", "Z", True),
    "pm2524hr": ("88101", "7", False),
    "pm1024hr": ("81102", "7", False),
    "so224hr": ("42401", "7", False),
}


def code(name: str | None) -> str:
    if key(name or "") not in _CODES:
        raise ValueError(NO_CODE if name else "the parameter is missing")
    return _CODES[key(name or "")]


def daily_statistic(name: str | None) -> tuple[str, str, bool]:
    if key(name or "") not in DAILY_STATISTICS:
        raise ValueError(NO_CODE)
    return DAILY_STATISTICS[key(name or "")]
