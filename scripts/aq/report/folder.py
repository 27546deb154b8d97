"""The study's `report` folder and its pages' names. Only pages that aq wrote are ever removed."""

import re
import shutil
import zlib
from collections.abc import Iterable

from aq.core.cells import is_aqs_id
from aq.core.study import Study
from aq.lake import files
from aq.marts.simulated_outputs import PAGE_MARK


def site_page(aqsid: str) -> str:
    """A name becomes plain letters, with a checksum to keep it apart from similar names."""
    if is_aqs_id(aqsid):
        return f"site-{aqsid}.html"
    letters = "-".join(re.findall("[a-z0-9]+", aqsid.lower()))[:40]
    return f"site-{letters}-{zlib.crc32(aqsid.encode()):08x}.html"


def comparison_page(parameter_key: str) -> str:
    return f"compare-{re.sub('[^0-9a-z]+', '-', parameter_key.lower())}.html"


def replace_pages(study: Study, pages: Iterable[tuple[str, str]]) -> None:
    """Put the pages in place once all are drawn, and remove those of sites that have gone."""
    drafts = study.scratch / "report"
    shutil.rmtree(drafts, ignore_errors=True)
    drafts.mkdir()
    names = []
    for name, page in pages:
        (drafts / name).write_bytes(page.encode())
        names.append(name)
    for name in names:
        files.replace(drafts / name, study.report / name)
    for path in [*study.report.glob("site-*.html"), *study.report.glob("compare-*.html")]:
        if path.name not in names and PAGE_MARK in path.read_bytes():
            files.remove(path)
