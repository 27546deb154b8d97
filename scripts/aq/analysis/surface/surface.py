"""A grid of estimates over the land near the monitors."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from aq.analysis import geography, interpolation, numbers
from aq.analysis.geography import Array, Projection
from aq.analysis.surface.observations import MIN_SITES, Observations, observe
from aq.analysis.surface.request import METHODS, Request
from aq.core.errors import AqError
from aq.marts.reading import Marts

MAX_CELLS = 500_000


@dataclass(frozen=True)
class Grid:
    """Square cells, row by row from the south-west."""

    projection: Projection
    cell_km: float
    shape: tuple[int, int]
    centres: Array
    nearest_km: Array
    county_fips: NDArray[np.str_]  # empty for a cell that is left blank

    def corners(self, west: Array, east: Array) -> Array:
        """In degrees and anticlockwise, those of each run of cells, given its ends' centres."""
        outward = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * self.cell_km / 2
        points = np.stack([west, east, east, west], axis=1) + outward
        return self.projection.to_degrees(points.reshape(-1, 2)).reshape(-1, 4, 2)


@dataclass(frozen=True)
class Surface:
    observations: Observations
    grid: Grid
    values: Array  # NaN in a blank cell, as is its standard error
    standard_errors: Array
    variogram: interpolation.Variogram
    errors: dict[str, float]  # the leave-one-out error of each method

    @property
    def request(self) -> Request:
        return self.observations.request

    @property
    def units(self) -> str:
        return numbers.unit(self.observations.units)

    @property
    def has_skill(self) -> bool:
        """Whether its leave-one-out error is at least 5% below that of the sites' mean."""
        return self.errors[self.request.method] < 0.95 * self.errors["mean"]

    @property
    def summary(self) -> str:
        error = {name: numbers.figures(value, 2) for name, value in self.errors.items()}
        return (
            f"Shaded by {METHODS[self.request.method]} of {len(self.observations.sites)} sites, "
            f"and blank beyond {self.request.max_km:g} km from one. Leave-one-out error: "
            f"{error['kriging']} {self.units} by kriging, {error['idw']} by inverse distance, "
            f"{error['mean']} by the sites' mean."
        )


def interpolate(marts: Marts, request: Request) -> Surface:
    observations = observe(marts, request)
    positions, values = _places(observations)
    projection = Projection(positions)
    points = projection.to_km(positions)
    grid = _grid(projection, points, request)
    variogram = interpolation.fit_variogram(points, values)
    method = interpolation.METHODS[request.method]
    estimates = np.full((2, len(grid.centres)), np.nan)
    filled = np.flatnonzero(grid.county_fips != "")
    for cells in np.array_split(filled, len(filled) // 20_000 + 1):  # to bound the memory
        targets = grid.centres[cells]
        estimates[:, cells] = interpolation.estimate(method, points, values, targets, variogram)
    errors = interpolation.leave_one_out(points, values, variogram)
    return Surface(observations, grid, estimates[0], estimates[1], variogram, errors)


def _places(observations: Observations) -> tuple[Array, Array]:
    sites = np.array([(s["lon"], s["lat"], s["value"]) for s in observations.sites]).reshape(-1, 3)
    positions, values = interpolation.merge_places(sites[:, :2], sites[:, 2])
    if len(positions) < MIN_SITES:
        raise AqError(
            f"A surface needs {MIN_SITES} separate sites with {observations.requirement}, "
            f"and the study has {len(positions)}."
        )
    if np.allclose(values, values[0], rtol=1e-6, atol=0):
        raise AqError(
            f"Every site has the value {values[0]:g}, so there is nothing to interpolate."
        )
    return positions, values


def _grid(projection: Projection, points: Array, request: Request) -> Grid:
    low, high = points.min(axis=0) - request.max_km, points.max(axis=0) + request.max_km
    cell_km = request.cell_km or float(f"{(high - low).max() / 200:.1g}")
    n_columns, n_rows = np.ceil((high - low) / cell_km)
    if n_columns * n_rows > MAX_CELLS:
        raise AqError(
            f"Cells of {cell_km:g} km would number over {MAX_CELLS:,}. Give a larger --cell-km."
        )
    steps = np.meshgrid(np.arange(n_columns), np.arange(n_rows))
    centres = low + (np.column_stack([step.ravel() for step in steps]) + 0.5) * cell_km
    nearest_km = KDTree(points).query(centres)[0]
    near = np.flatnonzero(nearest_km <= request.max_km)
    county_fips, candidates = np.full(len(centres), "", dtype="U5"), centres[near]
    for county in geography.counties(projection, low, high):
        county_fips[near[county.contains(candidates)]] = county.fips
    if not np.any(county_fips != ""):
        raise AqError(
            f"No cell of {cell_km:g} km has its centre in a US county and within "
            f"{request.max_km:g} km of a site. Give a smaller --cell-km or a larger --max-km."
        )
    return Grid(
        projection, cell_km, (int(n_rows), int(n_columns)), centres, nearest_km, county_fips
    )
