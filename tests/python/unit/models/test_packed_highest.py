"""The highest amounts of a group, which the design values rank."""

import random
from decimal import Decimal

import duckdb
import jinja2

from aq.core.project import PROJECT

MACROS = jinja2.Template((PROJECT / "macros/naaqs/packed_highest.sql").read_text("utf-8")).module
HIGHEST = MACROS.packed_highest("amount", "place", 8)


def test_the_highest_amounts_come_back_with_their_places():
    draw = random.Random(0)
    for highest in (-1, 3, 10**9):  # all negative, many ties, and large
        amounts = [Decimal(draw.randint(-5, highest)).scaleb(-3) for _ in range(512)]
        rows = "select unnest($1) as amount, unnest(range(512)) as place"
        unpacked = f"{MACROS.unpacked_amount('packed')}, {MACROS.unpacked_place('packed')}"
        query = f"select {unpacked} from (select unnest({HIGHEST}) as packed from ({rows}))"
        expected = sorted(zip(amounts, range(512), strict=True), reverse=True)[:8]
        assert duckdb.execute(query, [amounts]).fetchall() == expected


def test_with_little_memory_they_take_little_disk(tmp_path):
    limits = {"memory_limit": "100MB", "max_temp_directory_size": "1GB", "threads": 2}
    with duckdb.connect(config=limits | {"temp_directory": str(tmp_path)}) as connection:
        days = """
            select n // 91 as quarter, n % 91 as place, (n % 997)::decimal(18, 3) as amount
            from range(3_640_000) as numbers (n)"""
        quarters = (
            f"select {HIGHEST} as highest, list(place) as places from ({days}) group by quarter"
        )
        totals = connection.sql(f"select sum(len(highest)), sum(len(places)) from ({quarters})")
        assert totals.fetchall() == [(8 * 40_000, 3_640_000)]
