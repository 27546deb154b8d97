"""The one script that the pages share: Vega and Vega-Lite, the specifications, and our own code."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from aq.analysis.drawing.vega import specifications
from aq.core.errors import AqError
from aq.core.spreadsheet import FORMULA
from aq.dbt_run import user_cache

_TEMPLATES = Path(__file__).with_name("templates")
_FILES = ("vega.LICENSE.txt", "report.js", "numbers.js", "charts.js")
_BUNDLE = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"


@contextmanager
def bundling() -> Iterator[Callable[[], str]]:
    """Yields a function that waits for the script's text.

    vl-convert takes two seconds over Vega's bundle and holds the interpreter meanwhile, so another
    process makes it, once for an installation.
    """
    cached = user_cache.location(version("vl-convert-python"), ".js")
    if cached.exists():
        yield lambda: _script(cached.read_bytes())
        return

    def finish() -> str:
        bundle = process.communicate()[0]
        if process.returncode:
            raise AqError("vl-convert could not bundle Vega. Install vl-convert-python again.")
        user_cache.save(cached, bundle)
        return _script(bundle)

    with subprocess.Popen([sys.executable, "-P", "-c", _BUNDLE], stdout=subprocess.PIPE) as process:
        try:
            yield finish
        finally:
            process.kill()


def _script(bundle: bytes) -> str:
    notice, *own = ((_TEMPLATES / name).read_text("utf-8") for name in _FILES)
    charts = {name: chart for name, chart in specifications().items() if name != "parts"}
    constants = f"const CHARTS = {json.dumps(charts)}, FORMULA = RegExp({json.dumps(FORMULA)});"
    parts = (bundle.decode(), "\n".join([constants, *own]))
    return f"/*\n{notice}*/\n" + "".join(f"(() => {{\n{part}\n}})();\n" for part in parts)
