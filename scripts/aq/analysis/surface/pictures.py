"""A surface and its standard error, as maps."""

import numpy as np

from aq.analysis import numbers
from aq.analysis.drawing.maps import Map
from aq.analysis.geography import Array
from aq.analysis.naaqs.standards import VERDICTS
from aq.analysis.surface.surface import Surface

NO_SKILL = "Interpolation predicts these sites little or no better than their mean does."
_BORROWED = "Inverse distance has no error of its own: this one comes from the kriging variogram."
_N_SHADES = 12


def picture(surface: Surface, of_errors: bool = False) -> Map:
    observed, standard = surface.observations, surface.observations.standard
    highest = max(abs(site["value"]) for site in observed.sites)
    decimals = standard.decimals if standard else numbers.decimals_for(highest, 3)
    sites = [
        {
            "site": site["site_name"],
            "value": None if of_errors else f"{site['value']:.{decimals}f}",
            "verdict": VERDICTS[site["exceeds"]] if standard and not of_errors else "Site",
            "units": surface.units,
            "kind": site["kind"],
            **{column: site[column] for column in ("aqsid", "lon", "lat")},
        }
        for site in sorted(observed.sites, key=lambda site: -site["value"])
    ]
    notes = [surface.summary] if surface.has_skill else [surface.summary, NO_SKILL]
    if of_errors and surface.request.method == "idw":
        notes.append(_BORROWED)
    return Map(
        f"{observed.title}{', standard error' if of_errors else ''} ({surface.units})",
        " ".join(notes),
        sites,
        [site["value"] or "" for site in sites],
        shading(surface, surface.standard_errors if of_errors else surface.values),
    )


def shading(surface: Surface, values: Array) -> list[tuple[float, Array]]:
    """For each of a few shades, its value and the corners of its runs of cells along the rows."""
    grid, edges = surface.grid, np.histogram_bin_edges(values[~np.isnan(values)], _N_SHADES)
    shades = np.where(np.isnan(values), -1, np.digitize(values, edges[1:-1])).reshape(grid.shape)
    first = np.flatnonzero(np.diff(shades, prepend=-2))
    west, east = grid.centres[first], grid.centres[np.append(first[1:], values.size) - 1]
    corners = grid.corners(west, east)
    middles = ((edges[:-1] + edges[1:]) / 2).tolist()
    return [(value, corners[shades.ravel()[first] == i]) for i, value in enumerate(middles)]
