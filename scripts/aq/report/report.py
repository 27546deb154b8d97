"""Which pages the report has, and what goes on each."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from aq.analysis.surface import observations
from aq.analysis.surface.folder import requests
from aq.core.study import Study
from aq.dbt_run.views import compiled_views
from aq.marts.reading import Marts, open_marts
from aq.marts.simulated_outputs import SCRIPT
from aq.report import attainment, first_page, folder, maps, methods, quality, rendering, script
from aq.report.headline import headline
from aq.report.sites import Sites
from aq.report.wording import region

_MARTS = (*observations.MARTS, *Sites.MARTS, *first_page.MARTS, *methods.MARTS, *quality.MARTS)


def write(study: Study) -> Path:
    """Write every page, and return the first. Other files in the folder are left alone."""
    views = compiled_views(observations.VIEW, Sites.VIEW)
    with script.bundling() as script_text, open_marts(study, _MARTS, views) as marts:
        folder.replace_pages(study, _files(study, marts, script_text))
    return study.report / "index.html"


def _files(study: Study, marts: Marts, script_text: Callable[[], str]) -> Iterator[tuple[str, str]]:
    """Each file's name and text."""
    # One core gathers the charts' numbers while the other makes the pages that have none of them.
    with ThreadPoolExecutor(1) as pool:
        gathering = pool.submit(Sites, replace(marts, connection=marts.connection.cursor()))
        with_data = marts.rows("from site_registry where n_records > 0 order by site_name, aqsid")
        statuses = attainment.statuses(marts)
        strictest = attainment.strictest(statuses)
        standings = headline(marts, with_data, strictest)
        templates = rendering.environment()
        templates.globals |= {
            "build": marts.build,
            "is_current": marts.is_current,
            "region": region(with_data),
            "sites": with_data,
            "statuses": statuses,
            "strictest": strictest,
            "maps": maps.every_map(marts, standings, requests(study)),
            "script": SCRIPT,
        }

        def page(template: str, **content: object) -> str:
            return templates.get_template(template).render(**content)

        yield "quality.html", page("quality.html", **quality.content(marts))
        yield "methods.html", page("methods.html", **methods.content(marts))
        overview = first_page.content(study, marts, standings)
        for name in templates.list_templates(["html"]):
            templates.get_template(name)  # compiles it while the other core is still busy

    sites = gathering.result()
    charts = {"tables": sites.tables, "comparisons": sites.comparisons}
    latest = attainment.by_site(statuses)
    for site in with_data:
        content = sites.content(site, latest[site["aqsid"]])
        yield folder.site_page(site["aqsid"]), page("site.html", **charts, **content)
    for comparison in sites.comparisons:
        yield comparison["page"], page("compare.html", **charts, **comparison)
    yield "index.html", page("index.html", **charts, **overview)
    yield SCRIPT, script_text()
