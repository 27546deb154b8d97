"""The templates, and the filters that they use. Every value is escaped unless it is Markup."""

import re

import jinja2
from markupsafe import Markup, escape

from aq.analysis import numbers
from aq.analysis.naaqs.standards import VERDICTS, standards
from aq.core.console import counted
from aq.report import wording
from aq.report.folder import site_page

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def environment() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("aq.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_without_controls,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.filters |= wording.FILTERS | {
        "code_spans": _code_spans,
        "counted": counted,
        "figures": numbers.figures,
        "fixed": numbers.fixed,
        "page": site_page,
        "thousands": lambda number: f"{number or 0:,}",
        "typeset": numbers.typeset,
        "unit": numbers.unit,
    }
    templates.globals |= {
        "decimals_for": numbers.decimals_for,
        "span": numbers.span,
        "standards": standards(),
        "verdicts": VERDICTS,
    }
    return templates


def _without_controls(value: object) -> object:
    """A saved SVG may hold no control character, though a landed name may."""
    return _CONTROLS.sub(" ", value) if type(value) is str else value


def _code_spans(words: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(words))))
