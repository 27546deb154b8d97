"""The Vega-Lite specifications, and a map as picture files."""

import textwrap
from pathlib import Path
from typing import Any

import yaml

from aq.analysis.drawing.maps import Map


def specifications() -> Any:
    return yaml.load(Path(__file__).with_name("charts.yml").read_bytes(), yaml.CSafeLoader)


def svg_and_png(drawn: Map, is_simulated: bool) -> tuple[bytes, bytes]:
    import vl_convert

    charts, layout = specifications(), drawn.layout()
    mark = " Simulated data, not measurements." if is_simulated else ""
    note = f"{drawn.note} Made with aq.{mark}"
    rows = [site | {"row": i} for i, site in enumerate(drawn.sites)]
    chart = charts["map"] | {
        "config": charts["config"],
        "title": {"text": textwrap.wrap(drawn.title, 66), "subtitle": textwrap.wrap(note, 96)},
        "width": 520,
        "height": 520 * layout["frame"][0]["height"] / layout["frame"][0]["width"],
        "params": [
            {"name": "units", "value": rows[0]["units"]},
            {"name": "frame", "value": layout["frame"][0]},
            {"name": "narrow", "value": True},
            *charts["map"]["params"],
        ],
        "data": {"values": rows},
        "datasets": layout,
    }
    svg = vl_convert.vegalite_to_svg(chart, allowed_base_urls=[])
    return svg.encode(), vl_convert.svg_to_png(svg, scale=4)
