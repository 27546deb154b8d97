"""Which maps the first page has, and what each shows."""

from dataclasses import dataclass, replace

from aq.analysis.drawing.maps import Map
from aq.analysis.naaqs.standards import VERDICTS
from aq.analysis.surface import pictures
from aq.analysis.surface.request import METHODS, Request
from aq.analysis.surface.surface import Surface, interpolate
from aq.core.console import counted, note
from aq.core.errors import AqError
from aq.marts.reading import Marts, Row
from aq.report.attainment import AttainmentStatus
from aq.report.folder import site_page
from aq.report.headline import Headline, Standing

_ENDED = {True: "Violated, ended", False: "Met, ended", None: VERDICTS[None]}


@dataclass(frozen=True)
class NamedMap:
    name: str
    drawn: Map
    surface: Surface | None = None


def every_map(marts: Marts, headline: Headline, requests: list[Request]) -> list[NamedMap]:
    """The standards, the most violated first; all of them together; and what `aq surface` made."""
    standings = [each for each in headline.standings if each.site["lat"] is not None]
    placed = {each.site["aqsid"]: each.site for each in standings}
    if not placed:
        return []
    found = [
        _of_standard(marts, placed, status)
        for status in headline.statuses
        if any(row["aqsid"] in placed and row["value"] is not None for row in status.sites)
    ]
    found.append(NamedMap("All standards", _overall(standings)))
    shaded = [each.surface.request for each in found if each.surface]
    for request in [request for request in requests if request not in shaded]:
        try:
            surface = interpolate(marts, request)
        except AqError as error:
            note(f"The report leaves out the surface of {request.what}. {error}")
            continue
        name = f"{surface.observations.title}, by {METHODS[request.method]}"
        drawn = pictures.picture(surface)
        linked = [site | {"page": site_page(site["aqsid"])} for site in drawn.sites]
        name = ", ".join([name, *request.unusual_settings])
        found.append(NamedMap(name, replace(drawn, sites=linked), surface))
    return found


def _of_standard(marts: Marts, placed: dict[str, Row], status: AttainmentStatus) -> NamedMap:
    standard, shaded, shading = status.standard, None, []
    try:
        surface = interpolate(marts, Request(standard.name))
        words = f"The land is not shaded. {pictures.NO_SKILL}"
        if surface.has_skill:
            shaded, shading = surface, pictures.shading(surface, surface.values)
            words = f"{surface.summary} The estimates are of {surface.observations.period}."
    except AqError as refusal:
        words = f"The land is not shaded. {refusal}"
    pins = [
        _pin(
            placed[row["aqsid"]],
            value=None if row["value"] is None else f"{row['value']:.{standard.decimals}f}",
            verdict=(_ENDED if row["ended"] else VERDICTS)[row["exceeds"]],
            period=standard.period(row["year"]).replace("\N{EN DASH}", " to "),
            units=standard.units,
            kind="regulatory",
        )
        for row in status.sites
        if row["aqsid"] in placed
    ]
    if not status.valid:
        words = f"No value is valid, and some may rest on less than the whole period. {words}"
    if n_unplaced := len(status.sites) - len(pins):
        words += f" Not shown, since the position is unknown: {counted(n_unplaced, 'site')}."
    title = f"{standard.title}: design value, {status.period} ({standard.units})"
    labels = [_label(pin, has_name=len(pins) <= 6) for pin in pins]
    return NamedMap(standard.title, Map(title, words, pins, labels, shading), shaded)


def _label(pin: Row, has_name: bool) -> str:
    value = "" if pin["verdict"] == VERDICTS[None] else pin["value"] or ""
    return f"{pin['site']} {value}" if has_name else value


def _overall(standings: list[Standing]) -> Map:
    pins = []
    for standing in standings:
        value, verdict = None, VERDICTS[None]
        if standing.verdict in ("violates", "meets"):
            value = sum(row["exceeds"] for row in standing.valid if not row["ended"])
            verdict = VERDICTS[value > 0]
        elif standing.verdict == "ended" or standing.violated:
            value = len(standing.violated)
            verdict = _ENDED[value > 0]
        pins.append(_pin(standing.site, value=value, verdict=verdict, units="standards violated"))
    pins.sort(key=lambda pin: -(pin["value"] or 0))
    words = "Each site has the worst verdict of its standards."
    labels = [pin["site"] if pin["value"] or len(pins) < 12 else "" for pin in pins]
    return Map("Sites, by their latest design values", words, pins, labels, [])


def _pin(site: Row, **columns: object) -> Row:
    place = {"aqsid": site["aqsid"], **{name: round(site[name], 4) for name in ("lon", "lat")}}
    return {"site": site["site_name"], **columns, **place, "page": site_page(site["aqsid"])}
