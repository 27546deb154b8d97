"""Parsers for one cell's text. Readers call them once for each distinct text, not each row."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "?", "."})
MISSING_CODES = (-99, -99.9, -99.99, -999, -999.9, -999.99, -9999, -99999)
_AQS_ID = re.compile("([0-9]{2}|CC|TT)[0-9]{3}[0-9A-Z]{4}")  # as in the macro county_of
_IN_PARENTHESES = re.compile(r"^\((.+)\)$")  # a negative number in a spreadsheet's accounting style
_MAX_NAME = 200
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")
_THOUSANDS_OR_DECIMAL = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
_WHOLE = re.compile(r"([0-9]{1,9})([.,]0*)?")


@lru_cache(maxsize=2**17)
def clean(raw: bytes) -> str | None:
    """A cell without its padding, or None for a blank or a marker such as `NA`."""
    text = unicodedata.normalize("NFC", raw.decode(errors="replace")).strip()
    return None if text.lower() in MISSING else text


@lru_cache(maxsize=2**14)
def key(text: str) -> str:
    """A heading or keyword for comparing: lower case, with no spaces or punctuation."""
    return re.sub(r"[^a-z0-9%]", "", unicodedata.normalize("NFKC", text).lower().replace("μ", "u"))


def words(text: str | None) -> str | None:
    if text and "\ufffd" in text:
        raise ValueError("the text is not UTF-8 (save the file as CSV UTF-8)")
    return text


def number(text: str, *, decimal_comma: bool = False) -> float:
    text = text.replace("\u2212", "-")
    if not decimal_comma and _THOUSANDS_OR_DECIMAL.fullmatch(text):
        raise ValueError("the comma could mark thousands or decimals")
    if "," in text and "." in text:  # the first of the two marks thousands
        thousands = min(",.", key=text.index)
        if re.fullmatch(rf"[-+]?[0-9]{{1,3}}([{thousands}][0-9]{{3}})+[.,][0-9]+", text):
            text = text.replace(thousands, "")
    text = text.replace(",", ".")
    if not _NUMBER.fullmatch(text):
        raise ValueError("not a number")
    return float(text)


def whole(text: str | None, what: str) -> int:
    """A code or count, also as a spreadsheet leaves it: `29`, `029`, `29.0`."""
    match = _WHOLE.fullmatch(text or "")
    if not match:
        raise ValueError(f"the {what} is {'not a whole number' if text else 'missing'}")
    return int(match[1])


def code(text: str | None, width: int, what: str) -> str:
    padded = f"{whole(text, what):0{width}}"
    if len(padded) > width:
        raise ValueError(f"the {what} has more than {width} digits")
    return padded


def is_aqs_id(site: str) -> bool:
    """As opposed to a name, whose first five characters are no county's code."""
    return _AQS_ID.fullmatch(site) is not None


def site_or_name(text: str | None) -> str:
    """An AQS id in any of its spellings. Any other text is the name of a site that has none."""
    name = " ".join((words(text) or "").split())
    with suppress(ValueError):
        if is_aqs_id(aqsid := site_id(name)):
            return aqsid
    if not name:
        raise ValueError("the site is missing")
    name = re.sub(r"^([0-9]+)[.,]0$", r"\1", name)  # a number, as pandas or a spreadsheet saves it
    if len(name) > _MAX_NAME or any(unicodedata.category(each) == "Cc" for each in name):
        raise ValueError(f"a site's name must be plain text of at most {_MAX_NAME} characters")
    return name


def site_id(
    aqsid: str | None,
    state: str | None = None,
    county: str | None = None,
    site: str | None = None,
    any_site: str | None = None,
) -> str:
    """Nine characters, from the three codes or from an id in any of its spellings.

    A format whose sites may have only a name gives `any_site` in place of the others.
    """
    if any_site:
        return site_or_name(any_site)
    if not (aqsid or state or county or site):
        raise ValueError("the site is missing")
    if aqsid and not (state and county and site):
        if aqsid.count("-") != 2:
            return _joined_site_id(aqsid)
        state, county, site = aqsid.split("-")
    # AQS files Canadian sites under state CC, and some tribal ones under TT.
    is_letters = state and state.upper() in ("CC", "TT")
    prefix = state.upper() if state and is_letters else code(state, 2, "state code")
    return prefix + code(county, 3, "county code") + code(site, 4, "site number")


def _joined_site_id(text: str) -> str:
    text = re.sub(r"[.,]0*$", "", text).upper()
    text = re.sub(r"^(\d)[.,](\d{8})E\+0?8$", r"\1\2", text)  # 4.80290032E+08, from Excel
    text = text.removeprefix("840") if len(text) == 12 else text
    text = text.zfill(9) if len(text) == 8 and text.isdigit() else text
    if not re.fullmatch(r"[0-9A-Z]{9}", text) or text.isalpha():
        raise ValueError("the site is not a 9-character AQS id")
    return text


def position(lat: str | None, lon: str | None) -> tuple[float, float] | None:
    """None where a list has no position, which AQS writes as 0, 0."""
    if not lat or not lon:
        return None
    lat, lon = (_IN_PARENTHESES.sub(r"-\1", text) for text in (lat, lon))
    try:
        point = number(lat, decimal_comma=True), number(lon, decimal_comma=True)
    except ValueError:
        raise ValueError("the position is not in decimal degrees") from None
    if abs(point[0]) > 90 or abs(point[1]) > 180:
        raise ValueError("the latitude or longitude is impossible")
    return point if any(point) else None


def yes_or_no(text: str | None) -> bool | None:
    answers = dict.fromkeys(("y", "yes", "t", "true", "1"), True)
    answers |= dict.fromkeys(("n", "no", "f", "false", "0", "pending", "denied"), False)
    if text and key(text) not in answers:
        raise ValueError("neither yes nor no")
    return answers[key(text)] if text else None
