"""A page's sentences and tables, and the rows that they must agree with."""

import re
from functools import cache

import pyarrow.parquet as pq
from bs4 import BeautifulSoup

from aq.lake.lake import open_lake
from aq.marts import filled
from helpers import lake_rows
from made_lakes import mart

_NUMBER = re.compile(r"\d{4}-\d\d-\d\d|(?<![\w.])\N{MINUS SIGN}?\d[\d,]*(?:\.\d+)?|\bnone\b", re.I)


class Facts:
    """Each mart's rows, as an attribute of its name."""

    def __init__(self, study):
        self.study, self.is_simulated = study, open_lake(study.lake).simulated
        self._mart = cache(lambda name: mart(study, name))
        self.sites = {row["aqsid"]: row for row in self.site_registry if row["n_records"]}
        days = filled.location(study, "pollutant_daily_filled")
        self.n_filled = days.exists() and sum(pq.read_table(days)["n_hours_filled"].to_pylist())

    def __getattr__(self, name):
        return self._mart(name)

    def lake(self, dataset, *columns):
        rows = lake_rows(self.study, f"select {', '.join(columns)} from lake.{dataset}")
        return [dict(zip(columns, row, strict=True)) for row in rows]


def where(rows, **values):
    return [row for row in rows if values.items() <= row.items()]


def having(rows, column):
    return [row for row in rows if row[column] is not None]


def distinct(rows, *columns):
    return {tuple(row[c] for c in columns) if columns[1:] else row[columns[0]] for row in rows}


def total(rows, column):
    return sum(row[column] or 0 for row in rows)


def ends(values):
    """The first and last, or the one where they are equal."""
    return sorted({min(values), max(values)})


def read_page(study, name):
    page = BeautifulSoup((study.report / name).read_text("utf-8"), "html.parser").main
    for drawn in page.select("figure, script, .chooser, [aria-hidden]"):
        drawn.extract()
    return page


def text(element):
    return " ".join(element.get_text(" ").split())


def table(element):
    return [[text(cell) for cell in row.select("th, td")] for row in element.select("tbody tr")]


def numbers(words):
    """Dates stay text, and `none` is 0."""
    return [
        word if "-" in word else 0 if word.isalpha() else float(_plain(word))
        for word in _NUMBER.findall(words)
    ]


def _plain(number):
    return number.replace(",", "").replace("\N{MINUS SIGN}", "-")


def _given(value):
    return value() if callable(value) else value


class Claims:
    """Sentences, each of which must be claimed once, with every number in it."""

    def __init__(self, paragraphs):
        joined = [" ".join(paragraph.text.split()) for paragraph in paragraphs]
        assert not re.search(r"[a-z)”]\.[A-Z]", " ".join(joined)), "no space after a sentence"
        self.left = [each for words in joined for each in re.split(r"(?<=\.) (?=[A-Z])", words)]

    def claim(self, phrase, is_true=True, figures=(), words=()):
        """A sentence has the phrase only if that is true. It then has these figures and no other,
        and has each of `words` only where that is true too.

        `figures` and `words` may be functions, for what can be worked out only if it is true.
        """
        found = [sentence for sentence in self.left if phrase in sentence]
        assert len(found) == bool(is_true), (phrase, found)
        for sentence in found:
            self.left.remove(sentence)
            expected = [str(n) if hasattr(n, "day") else n for n in _given(figures)]
            assert numbers(sentence) == expected, (sentence, expected)
            for word, is_said in dict(_given(words)).items():
                assert (word in sentence) == bool(is_said), (sentence, word)

    def check_none_left(self):
        assert not self.left, self.left
