"""Estimates between monitors as weighted means of their values, and the variogram behind them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve
from scipy.spatial.distance import cdist

from aq.analysis.geography import Array

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Variogram:
    """Exponential. At `range_km` it has risen by 95% of the way from the nugget to the sill."""

    nugget: float
    sill: float
    range_km: float

    def __call__(self, km: Array) -> Array:
        rise = (self.sill - self.nugget) * (1 - np.exp(-3 * km / self.range_km))
        return np.where(km > 0, self.nugget + rise, 0)

    def with_sill(self, sill: float) -> "Variogram":
        return replace(self, nugget=float(self.nugget * sill / self.sill), sill=float(sill))


def fit_variogram(points: Array, values: Array) -> Variogram:
    """By restricted maximum likelihood: a few dozen sites are too few to fit binned pairs."""
    km, n = cdist(points, points), len(values)
    fits = []
    for shape in _shapes(km.max()):
        factor = cho_factor(1 - shape(km))  # of the correlations
        weights, weighted = cho_solve(factor, np.column_stack([np.ones(n), values])).T
        mean = weighted.sum() / weights.sum()
        sill = (values - mean) @ (weighted - mean * weights) / (n - 1)
        log_determinant = 2 * np.log(factor[0].diagonal()).sum()
        misfit = (n - 1) * np.log(sill) + log_determinant + np.log(weights.sum())
        fits.append((misfit, shape.with_sill(sill)))
    return min(fits, key=lambda fit: fit[0])[1]


def fit_pooled_variogram(km: Array, days: Array, max_km: float) -> Variogram:
    """One variogram for many days (rows, NaN where a site has no value), from pairs of sites.

    It maximises the composite likelihood of the pairs' differences (Curriero and Lele, 1999).
    """
    first, second = np.nonzero(np.triu(km <= max_km, 1))
    squares = (days[:, first] - days[:, second]) ** 2
    n_days, semivariance_sums = np.isfinite(squares).sum(axis=0), np.nansum(squares, axis=0) / 2
    if not semivariance_sums.any():  # no two sites differ, so every variogram gives one result
        return next(_shapes(max_km))
    fits = []
    for shape in _shapes(max_km):
        rise = shape(km[first, second])
        sill = (semivariance_sums / rise).sum() / n_days.sum()
        fits.append((n_days @ np.log(sill * rise), shape.with_sill(sill)))
    return min(fits, key=lambda fit: fit[0])[1]


def _shapes(width_km: float) -> Iterator[Variogram]:
    """The variograms that a fit chooses among, each with a sill of 1."""
    nuggets = (0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.75, 0.99)
    for range_km, nugget in product(np.geomspace(0.05, 4, 16) * width_km, nuggets):
        yield Variogram(nugget, 1, float(range_km))


# A method takes the km between the sites, the km from each target to each site, and networks: rows
# that say which sites have a value. It gives weights by network, target and site.
Method = Callable[[Array, Array, Mask, Variogram], Array]


def kriging(km: Array, target_km: Array, networks: Mask, model: Variogram) -> Array:
    """Ordinary kriging. A site outside the network gets the equation: its weight is 0."""
    shape, n = model.with_sill(1), len(km)  # variances in ppm would be ill-conditioned
    left = np.zeros((len(networks), n + 1, n + 1))
    left[:, :n, :n] = np.where(networks[:, :, None] & networks[:, None], shape(km), np.eye(n))
    left[:, :n, n] = left[:, n, :n] = networks
    right = np.ones((len(networks), len(target_km), n + 1))
    right[:, :, :n] = shape(target_km) * networks[:, None]
    return np.asarray(right @ np.linalg.inv(left)[:, :, :n])


def idw(km: Array, target_km: Array, networks: Mask, model: Variogram) -> Array:
    """Weights fall with the square of distance."""
    weights = np.maximum(target_km, 1e-6) ** -2 * networks[:, None]
    return np.asarray(weights / weights.sum(axis=2, keepdims=True))


def nearest(km: Array, target_km: Array, networks: Mask, model: Variogram) -> Array:
    return np.asarray(
        np.eye(len(km))[np.where(networks[:, None], target_km, np.inf).argmin(axis=2)]
    )


METHODS: dict[str, Method] = {"kriging": kriging, "idw": idw, "nearest": nearest}


def estimate(
    method: Method, points: Array, values: Array, targets: Array, model: Variogram
) -> tuple[Array, Array]:
    """The estimates at the targets, and their standard errors under the variogram."""
    km, target_km = cdist(points, points), cdist(targets, points)
    [weights] = method(km, target_km, np.ones((1, len(points)), dtype=bool), model)
    variances = (weights * (2 * model(target_km) - weights @ model(km))).sum(axis=1)
    return weights @ values, np.sqrt(np.maximum(variances, 0))


def leave_one_out(points: Array, values: Array, model: Variogram) -> dict[str, float]:
    """The root mean square error of each method, and of the other sites' mean."""
    n, km = len(values), cdist(points, points)
    # One matrix inverse gives kriging's leave-one-out error at every site (Dubrule, 1983).
    inverse = np.linalg.inv(np.block([[model(km) / model.sill, np.ones((n, 1))], [np.ones(n), 0]]))
    misses = {"kriging": inverse[:n, :n] @ values / inverse.diagonal()[:n]}
    to_others, all_sites = km + np.diag(np.full(n, np.inf)), np.ones((1, n), dtype=bool)
    for name in ("idw", "nearest"):
        misses[name] = values - METHODS[name](km, to_others, all_sites, model)[0] @ values
    misses["mean"] = values - (values.sum() - values) / (n - 1)
    return {name: float(np.sqrt(np.mean(miss**2))) for name, miss in misses.items()}


def merge_places(positions: Array, values: Array) -> tuple[Array, Array]:
    """Sites at one position become one, with their mean. `values` has a column for each site."""
    places, place = np.unique(positions, axis=0, return_inverse=True)
    is_at = np.eye(len(places))[place.ravel()]
    with np.errstate(invalid="ignore"):
        return places, np.nan_to_num(values) @ is_at / (np.isfinite(values) @ is_at)
