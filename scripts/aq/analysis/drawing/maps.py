"""Where a map's outlines, pins and labels go. The specification `map` colours and draws them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from aq.analysis import geography
from aq.analysis.geography import Array, Projection
from aq.core.project import seed
from aq.marts.reading import Row

Shading = list[tuple[float, Array]]  # a value, and the corners of its patches in degrees

_WIDTH, _INSET, _LETTER = 800, 200, np.array([12.5, 24])  # in the map's own units
_MOST_LABELS = 100  # of sites, and beyond it none
# Lands that get a panel each: their west, south, east and north edges, and the least km to show.
_REGIONS = [
    (-130, 22, -60, 52, 60),  # the contiguous states
    (-190, 50, -129, 75, 2400),  # Alaska
    (-180, 15, -150, 30, 800),  # Hawaii
    (-69, 16, -63, 20, 300),  # Puerto Rico and the Virgin Islands
    (-360, -90, 0, 90, 60),
]
_AROUND = np.array([(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 1), (-1, -1), (-1, 1)])
_GRID = np.mgrid[-80:81, -80:81].reshape(2, -1).T
_MOVES = _GRID[np.argsort(np.hypot(*_GRID.T), kind="stable")]  # the shortest first


@dataclass(frozen=True)
class Map:
    title: str
    note: str
    sites: list[Row]  # each with lon, lat, verdict, units, and the value that shades its pin
    labels: list[str]  # one for each site, which may be empty
    shading: Shading

    def layout(self) -> dict[str, Any]:
        """Vega-Lite's datasets. Earlier sites have first claim to their place and to a label."""
        positions = np.array([(site["lon"], site["lat"]) for site in self.sites])
        regions = _region_of(positions)
        main, *others = np.unique(regions)
        east, north = np.ptp(Projection(inner := positions[regions == main]).to_km(inner), axis=0)
        height = int(np.clip(_WIDTH * (north + 60) / (east + 60), 520, 760))
        sheet = _Sheet(height + _INSET * bool(others), len(positions))
        spots = np.zeros_like(positions)
        for i, region in enumerate([main, *others]):
            inset = np.array([(i - 1, 0), (i, 1)]) * _INSET + [(0, height + 8), (-8, height)]
            box = inset if i else np.array([(0, 0), (_WIDTH, height)])
            shading = [(value, c[_region_of(c[:, 0]) == region]) for value, c in self.shading]
            here = regions == region
            spots[here] = sheet.panel(box, positions[here], shading, _REGIONS[region][4])
        pins = np.array([sheet.place_pin(spot) for spot in spots])
        sheet.shape(np.stack([spots, pins], 1), stroke="#566270", weight=0.5)
        values = [(words, pin, "value") for words, pin in zip(self.labels, pins, strict=True)]
        for words, spot, role in values + sheet.names if len(pins) <= _MOST_LABELS else sheet.names:
            sheet.place_label("".join(filter(str.isprintable, words)), spot, role)
        shades = [float(site["value"]) for site in self.sites if site["value"] is not None]
        shades += [value for value, _ in self.shading]
        span = [min(shades, default=0), max(shades, default=1)]
        frame = {"width": _WIDTH, "height": sheet.height, "pin": sheet.pin, "values": span}
        frame |= {"pins": pins.tolist(), "has_moved": bool(np.abs(pins - spots).max() > 2)}
        return {"frame": [frame], "shapes": sheet.shapes, "labels": sheet.labels}


def _region_of(positions: Array) -> Any:
    lon, lat = positions[:, 0] % -360, positions[:, 1]  # the Aleutians cross the 180th meridian
    holds = [(w <= lon) & (lon <= e) & (s <= lat) & (lat <= n) for w, s, e, n, _ in _REGIONS]
    return np.argmax(holds, axis=0)


class _Sheet:
    def __init__(self, height: int, n_pins: int) -> None:
        self.height, self.pin = height, int(np.clip(230 / np.sqrt(n_pins), 3, 21))
        self.shapes: list[Row] = []
        self.labels: list[Row] = []
        self.names: list[tuple[str, Array, str]] = []
        self._is_taken = np.zeros((_WIDTH, height), dtype=bool)  # for the centre of another pin

    def panel(self, box: Array, sites: Array, shading: Shading, least_km: int) -> Array:
        """Draw the land around some sites between two corners, and return where they lie."""
        projection, size, is_main = Projection(sites), box[1] - box[0], not box[0].any()
        patches = [(value, projection.to_km(c.reshape(-1, 2))) for value, c in shading if len(c)]
        shown = np.vstack([projection.to_km(sites), *(corners for _, corners in patches)])
        per_km = (size / np.maximum(np.ptp(shown, axis=0) * 1.14, least_km)).min()
        middle, reach = (shown.min(axis=0) + shown.max(axis=0)) / 2, size / 2 / per_km

        def place(points: Array) -> Array:
            placed: Array = (points - middle) * [per_km, -per_km] + box.mean(axis=0)
            return placed if is_main else placed.clip(*box)

        counties = geography.counties(projection, middle - reach, middle + reach)
        states = {k: list(map(place, v)) for k, v in geography.state_rings(counties).items()}
        land, frame = [ring for rings in states.values() for ring in rings], _rectangle(*box)
        self.shape(frame, fill="#e6edf3")
        self.shape(map(_thinned, land), fill="#fbfbf8")
        filled = len(self.shapes) - 1
        for value, corners in patches:
            self.shape(place(corners).reshape(-1, 4, 2), value=value, weight=0.6)
        if len(counties) < 400 and per_km > 0.5:
            rings = [place(ring) for county in counties for ring in county.rings]
            self.shape(map(_thinned, rings), stroke="#aab3bd", weight=0.5)
        # The states' borders, which reuse the path of their land.
        self.shapes.append({"like": filled, "stroke": "#6b7682", "weight": 0.9})
        self.shape(frame, stroke="#6b7682", weight=0.9)
        for code, rings in states.items():
            name = geography.states()[code]["state_name" if len(states) < 12 else "state"]
            self._name(name, rings, box, "state")
        if is_main and len(counties) <= 30:
            names = {row["county_fips"]: row["county_name"] for row in seed("counties")}
            for county in counties:
                self._name(names.get(county.fips, ""), map(place, county.rings), box, "county")
        if is_main:  # the strip of the insets, and a scale bar
            self.shape(_rectangle((0, size[1] + 1), (_WIDTH, self.height + 1)), fill="white")
            km = float(f"{110 / per_km:.1g}")
            bar = np.array([(20, size[1] - 18), (20 + km * per_km, size[1] - 18)])
            self.shape([bar], stroke="#1c2530", weight=1.5)
            self.place_label(f"{km:,g} km", bar.mean(axis=0) - (0, 16), "scale")
        return place(shown[: len(sites)])

    def shape(self, rings: Iterable[Array], **style: object) -> None:
        """One SVG path, in whole steps and without those of no length, to keep the page small."""
        path = ""
        for corners in (np.rint(ring).astype(int).tolist() for ring in rings):
            if steps := [
                f"{x - a} {y - b}" for (a, b), (x, y) in pairwise(corners) if x - a or y - b
            ]:
                path += "M{} {}l{}z ".format(*corners[0], " ".join(steps))
        if path:
            self.shapes.append({"path": path.replace(" -", "-"), **style})

    def _name(self, words: str, rings: Iterable[Array], box: Array, role: str) -> None:
        parts = (geography.area_and_centroid(ring.clip(*box)) for ring in rings)
        area, middle = max(parts, key=lambda part: abs(part[0]))
        if abs(area) > (150 if role == "state" else 4000):
            self.names.append((words, middle, role))

    def place_pin(self, spot: Array) -> Array:
        """The nearest place at which it covers no other."""
        edge = np.subtract(self._is_taken.shape, self.pin)
        for moves in (_MOVES[:50], _MOVES):
            tries = np.clip(spot.round().astype(int) + 3 * moves, self.pin, edge)
            u, v = tries[np.argmin(self._is_taken[tuple(tries.T)])]
            if not self._is_taken[u, v]:
                break
        self._is_taken[u - self.pin : u + self.pin, v - self.pin : v + self.pin] = True
        return np.array([u, v])

    def place_label(self, words: str, spot: Array, role: str) -> None:
        """A value beside its pin, or a name near the middle of its land, if there is room."""
        is_first = all(label["role"] != "value" for label in self.labels)
        half, rim = _LETTER * [len(words), 1] / 2, self.pin // 2
        beside = _AROUND * (half + rim + 3)
        tries = spot + (beside if role == "value" else 4 * _MOVES[: 8 * len(words) ** 2])
        for u, v in tries.astype(int).tolist() if words else []:
            (u0, v0), (u1, v1) = box = np.array([-half, half], dtype=int) + np.array([u, v])
            is_inside = box.min() >= rim and u1 <= _WIDTH and v1 <= self.height
            if is_inside and not self._is_taken[u0 + rim : u1 - rim, v0 + rim : v1 - rim].any():
                self._is_taken[u0 - rim : u1 + rim, v0 - rim : v1 + rim] = True
                break
        else:
            # A state is named, and the first site labelled, even beneath other pins.
            if not words or not (role == "state" or (role == "value" and is_first)):
                return
            u, v = tries[0].clip(half, (_WIDTH, self.height) - half).astype(int).tolist()
        self.labels.append({"text": words, "u": u, "v": v, "role": role})


def _thinned(ring: Array) -> Array:
    """Without the corners too close to tell apart, which are most of a nation's."""
    return np.asarray(ring[np.diff(ring // 3, axis=0, prepend=np.inf).any(axis=1)])


def _rectangle(start: Any, end: Any) -> list[Array]:
    return [np.array([start, (start[0], end[1]), end, (end[0], start[1])])]
