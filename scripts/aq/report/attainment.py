"""The sites' attainment status for each standard, gathered from `naaqs_site`."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from aq.analysis import numbers
from aq.analysis.naaqs.standards import Standard, standards
from aq.marts.reading import Marts, Row, grouped

# Agencies' data arrive up to a year apart, so a record has ended only if it lacks the study's last
# full year and the one before. A few later rows at another site make no year full.
_LATEST = """
    with study as (
        select
            (select max(year) from naaqs_annual where completeness_pct >= 75) as last_full_year,
            (select max(last_date) from site_registry) as last_day
    )
    select
        latest.*, code, trends.direction as trend, trends.statistic as trend_statistic,
        successor.aqsid is not null as is_continued,
        case
            when is_continued then 'moved to ' || successor.site_name
            when latest.closed_on <= last_day then 'closed in ' || year(latest.closed_on)
            when sites.data_status = 'closed' then 'closed'
            when latest.last_data_year < last_full_year - 1
                then 'data end in ' || latest.last_data_year
        end as ended
    from study, naaqs_site as latest
    join (select unnest(?) as standard, unnest(?) as code) using (standard)
    left join site_registry as sites on latest.aqsid = sites.aqsid
    left join naaqs_site as successor
        on successor.aqsid = latest.continued_at
        and successor.standard = latest.standard and successor.is_latest
    left join pollutant_trends as trends
        on trends.aqsid = latest.aqsid and trends.parameter_code = code
        and not trends.is_non_regulatory
    where latest.is_latest
    order by
        is_continued, latest.is_valid desc, ended is not null, latest.value desc, latest.site_name,
        latest.aqsid
"""


@dataclass(frozen=True, eq=False)
class AttainmentStatus:
    standard: Standard
    sites: list[Row]  # each site's latest period; its `ended` says why it is not current

    @property
    def valid(self) -> list[Row]:
        """A relocated site's record counts once, at the site that continues it."""
        return [row for row in self.sites if row["is_valid"] and not row["is_continued"]]

    @property
    def current(self) -> list[Row]:
        return [row for row in self.valid if not row["ended"]]

    @property
    def violating(self) -> list[Row]:
        return [row for row in self.current if row["exceeds"]]

    @property
    def is_strictest(self) -> bool:
        return bool(self.sites[0]["is_strictest_level"])

    @property
    def years(self) -> list[int]:
        """The years in which the sites' latest periods end."""
        return sorted({row["year"] for row in self.valid or self.sites})

    @property
    def period(self) -> str:
        first, last = self.years[0], self.years[-1]
        if first == last:
            return self.standard.period(last)
        return f"periods ending {numbers.span(first, last)}"

    @property
    def changes(self) -> Counter[str]:
        return Counter(
            "lower" if row["change"] < 0 else "higher" if row["change"] > 0 else "the same"
            for row in self.valid
            if row["change"] is not None
        )

    @property
    def trends(self) -> Counter[str]:
        return Counter(row["trend"] for row in self.sites if row["trend"] and not row["ended"])

    @property
    def trend_statistics(self) -> list[str]:
        return sorted({row["trend_statistic"] for row in self.sites if row["trend"]})


def statuses(marts: Marts) -> list[AttainmentStatus]:
    """One for each standard that has a design value."""
    codes = [standard.parameter_code for standard in standards().values()]
    latest = grouped(marts.rows(_LATEST, list(standards()), codes), "standard")
    return [
        AttainmentStatus(standard, latest[name])
        for name, standard in standards().items()
        if name in latest
    ]


def strictest(every_status: list[AttainmentStatus]) -> list[AttainmentStatus]:
    """Those of the strictest level for each statistic, the most violated first."""
    chosen = (status for status in every_status if status.is_strictest)
    return sorted(chosen, key=lambda status: (-len(status.violating), not status.valid))


def by_site(chosen: list[AttainmentStatus]) -> defaultdict[str, list[Row]]:
    """Each site's latest period for each of these standards."""
    return grouped((row for status in chosen for row in status.sites), "aqsid")
