"""Where each site stands against all the standards together, and the sentence that counts them."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from aq.analysis.naaqs.standards import standards
from aq.core.console import counted
from aq.marts.reading import Marts, Row
from aq.report.attainment import AttainmentStatus, by_site
from aq.report.wording import parameter_name

Verdict = Literal["violates", "meets", "ended", "continued", "unjudged"]


@dataclass(frozen=True)
class Standing:
    site: Row
    latest: list[Row]  # its latest period for each standard
    kind_of_data: str | None  # such as `preliminary data`, if it has no other

    @property
    def valid(self) -> list[Row]:
        return [row for row in self.latest if row["is_valid"] and not row["is_continued"]]

    @property
    def invalid(self) -> list[Row]:
        return [row for row in self.latest if not (row["is_valid"] or row["is_continued"])]

    @property
    def undecided(self) -> list[Row]:
        """The standards that it still measures for, and has no valid value of."""
        return [row for row in self.invalid if not row["ended"]]

    @cached_property
    def verdict(self) -> Verdict:
        if current := [row for row in self.valid if not row["ended"]]:
            return "violates" if any(row["exceeds"] for row in current) else "meets"
        if self.valid and not self.undecided:
            return "ended"
        return "continued" if self.latest and not self.invalid else "unjudged"

    @property
    def violated(self) -> list[Row]:
        """Its violations in records that have since ended."""
        return [row for row in self.valid if row["exceeds"] and row["ended"]]

    @property
    def reason(self) -> str:
        if self.verdict == "violates":
            return _titles([row for row in self.valid if row["exceeds"] and not row["ended"]])
        if self.verdict == "meets":
            met = counted(sum(not row["ended"] for row in self.valid), "standard")
            return f"{met}; not judged on {_titles(self.undecided)}" if self.undecided else met
        if self.verdict != "unjudged":
            last = max(self.latest, key=lambda row: row["last_data_year"])
            if self.site["last_date"].year > last["last_data_year"]:  # it has other data since
                return f"{parameter_name(last['code'])}: {last['ended']}"
            return str(last["ended"])
        if self.invalid:
            return str((self.undecided or self.invalid)[0]["validity_reason"])
        if self.kind_of_data:
            return f"It has only {self.kind_of_data}."
        return "None of its data count toward a standard."


@dataclass(frozen=True)
class Headline:
    standings: list[Standing]
    statuses: list[AttainmentStatus]

    def having(self, *verdicts: Verdict) -> list[Standing]:
        return [each for each in self.standings if each.verdict in verdicts]

    @property
    def years(self) -> list[int]:
        return sorted({row["year"] for status in self.statuses for row in status.valid})

    @property
    def changes(self) -> Counter[str]:
        return sum((status.changes for status in self.statuses), Counter[str]())

    @property
    def partly_judged(self) -> list[Standing]:
        return [each for each in self.having("meets") if each.undecided]

    @property
    def changed_by_events(self) -> list[Standing]:
        """Current sites that violate no standard only because events are left out."""
        return [
            each
            for each in self.having("meets", "unjudged")
            if any(row["exceeds_with_events"] and not row["ended"] for row in each.latest)
        ]

    @property
    def text(self) -> str:
        n_current = len(self.having("violates", "meets"))
        n_earlier = sum(bool(each.violated) for each in self.having("meets", "ended", "unjudged"))
        before = f"before {'its' if n_earlier == 1 else 'their'} data ended"
        if n_current and n_earlier:
            earlier = f"{counted(n_earlier, 'site')} violated one {before}"
            return f"{self._of_current_sites(n_current)}; {earlier}"
        if n_current:
            return self._of_current_sites(n_current)
        if n_earlier:
            return f"No current site can be judged; {n_earlier} violated a standard {before}"
        return "No current site can be judged" if self.years else "No site has a valid design value"

    def _of_current_sites(self, n_sites: int) -> str:
        n_violating = len(self.having("violates"))
        has_ended = self.having("ended") or any(each.violated for each in self.standings)
        site = "current site" if has_ended else "site"
        judged = " that can be judged" if self.having("unjudged") else ""
        if n_sites == 1:
            which = f"The one {site}" if len(self.standings) > 1 else "The site"
            return f"{which}{judged} violates {'a' if n_violating else 'no'} standard"
        sites = counted(n_sites, site)
        if judged:
            sites = f"the {sites}{judged}"
        verb = "violate" if n_violating > 1 else "violates"
        return f"{n_violating or 'None'} of {sites} {verb} a standard"


def headline(marts: Marts, sites: list[Row], strictest: list[AttainmentStatus]) -> Headline:
    latest = by_site(strictest)
    kinds = dict(
        marts.connection.execute(
            """select aqsid, case
                when bool_and(is_non_regulatory) then 'non-regulatory data'
                when bool_and(is_preliminary) then 'preliminary data'
                when bool_and(parameter_code = 88502) then 'PM2.5 for the AQI (parameter 88502)'
            end from pollutant_daily group by aqsid"""
        ).fetchall()
    )
    standings = [Standing(site, latest[site["aqsid"]], kinds.get(site["aqsid"])) for site in sites]
    return Headline(standings, strictest)


def _titles(rows: list[Row]) -> str:
    return "; ".join(standards()[row["standard"]].title for row in rows)
