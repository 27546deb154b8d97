"""A surface as Parquet, GeoJSON and pictures."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from aq.analysis.drawing.vega import svg_and_png
from aq.analysis.surface.pictures import picture
from aq.analysis.surface.surface import Surface
from aq.core.study import Study
from aq.lake import files
from aq.marts.simulated_outputs import SURFACE_ENDINGS, SURFACE_METADATA_KEY


def write(study: Study, surface: Surface, simulated: bool) -> list[Path]:
    about = {
        "title": surface.observations.title,
        "units": surface.observations.units,
        "simulated": simulated,
        "request": asdict(surface.request),
        "projection": surface.grid.projection.proj_string,
        "cell_km": surface.grid.cell_km,
        "variogram": {"model": "exponential", **asdict(surface.variogram)},
        "leave_one_out_rmse": surface.errors,
        "sites": surface.observations.sites,
    }
    cells = _cells(surface)
    parquet = pa.BufferOutputStream()
    described = cells.replace_schema_metadata({SURFACE_METADATA_KEY: json.dumps(about)})
    pq.write_table(described, parquet, compression="zstd")
    contents = [
        parquet.getvalue().to_pybytes(),
        json.dumps(_geojson(surface, cells) | {"aq": about}).encode(),
        *svg_and_png(picture(surface), simulated),
        *svg_and_png(picture(surface, of_errors=True), simulated),
    ]
    request = surface.request
    stem = "_".join([surface.observations.name, request.method, *request.unusual_settings])
    paths = [study.surfaces / f"{stem}{ending}" for ending in SURFACE_ENDINGS]
    for path, content in zip(paths, contents, strict=True):
        draft = study.scratch / "surface.tmp"
        draft.write_bytes(content)
        files.replace(draft, path)
    return paths


def _cells(surface: Surface) -> pa.Table:
    grid, is_blank = surface.grid, np.isnan(surface.values)
    lon, lat = grid.projection.to_degrees(grid.centres).round(5).T
    return pa.table(
        {
            "lon": lon,
            "lat": lat,
            "x_km": grid.centres[:, 0].round(3),
            "y_km": grid.centres[:, 1].round(3),
            "value": pa.array(surface.values, mask=is_blank),
            "standard_error": pa.array(surface.standard_errors, mask=is_blank),
            "nearest_site_km": grid.nearest_km.round(3),
            "county_fips": pa.array(grid.county_fips, pa.string(), mask=is_blank),
        }
    )


def _geojson(surface: Surface, cells: pa.Table) -> dict[str, object]:
    """A square for each filled cell."""
    grid, is_filled = surface.grid, ~np.isnan(surface.values)
    centres = grid.centres[is_filled]
    rings = grid.corners(centres, centres)[:, [0, 1, 2, 3, 0]].round(5)  # closed
    properties = cells.filter(is_filled).drop_columns(["lon", "lat", "x_km", "y_km"]).to_pylist()
    features = [
        {
            "type": "Feature",
            "properties": cell,
            "geometry": {"type": "Polygon", "coordinates": [ring]},
        }
        for cell, ring in zip(properties, rings.tolist(), strict=True)
    ]
    return {"type": "FeatureCollection", "features": features}
