import csv
import io
import json
import operator
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wartui_engine import tables
from wartui_engine.errors import InputError, LimitError
from wartui_engine.jobs import Job
from wartui_engine.tables import Column, Holds, Query, Scan, Source

COLUMNS = (
    Column("name", "", Holds.TEXT),
    Column("size", ""),
    Column("debt", ""),
    Column("share", "", Holds.REAL),
    Column("colour", "", Holds.WORD, ("red", "green", "blue")),
    Column("wish", "", Holds.WORD, ("blue", "red"), extra=True),
    Column("age", "", extra=True, costly=True),
)
_chance = random.Random(1)
ROWS = [
    {
        "name": "".join(_chance.choices("AB", k=_chance.randint(1, 4))),
        "size": _chance.choice([0, 7, 10, 1000, 10**12]),
        "debt": _chance.randint(-9, 9),
        "share": _chance.choice([0.0, 1.0, 0.25, 1e-7, -_chance.random()]),
        "colour": _chance.choice(COLUMNS[4].words),
        "wish": _chance.choice(COLUMNS[5].words),
        "age": number,
    }
    for number in range(200)
]
SIGNS = {"=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}


class Things(Source):
    noun, columns = "thing", COLUMNS

    def __init__(self, batch=37, rows=ROWS):
        self.rows, self.size, self.batch, self.fetched = rows, len(rows), batch, Counter()

    def batches(self, sift, job):
        for start in range(0, self.size, self.batch):
            rows = self.rows[start : start + self.batch]

            def fetch(name, places, rows=rows):
                assert list(places) == sorted(places)
                self.fetched[name] += len(places)
                column, values = tables.column_named(name, COLUMNS), [row[name] for row in rows]
                if column.words:
                    values = list(map(column.words.index, values))
                return np.array(values, "S" if name == "name" else None)[places]

            yield sift(len(rows), fetch)


def chosen(source=None, first=None, **query):
    found = Scan(source or Things(), Query.parse(COLUMNS, "all", **query), first).run()
    return [dict(zip(found, row, strict=True)) for row in zip(*found.values(), strict=True)]


@pytest.mark.parametrize("sign", SIGNS)
@pytest.mark.parametrize(
    ("name", "text", "value"),
    [("size", "1k", 1000), ("debt", "-2", -2), ("share", "25%", 0.25), ("size", "7.5", 7.5)],
)
def test_each_comparison(sign, name, text, value):
    compare = getattr(operator, SIGNS[sign])
    assert chosen(where=name + sign + text) == [row for row in ROWS if compare(row[name], value)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" Size >= 1,000 ", "size>=1000"),
        ("size≥1e3", "size>=1000"),
        ("size==1_000", "size=1000"),
        ("share<1/4", "share<0.25"),
        ("colour = 'RED'", "colour=red"),
        ("name=aab", "name=AAB"),
        ("size>1,000, debt<0", "size>1000 and debt<0"),
        ("size > 1M debt < 0 AND colour<>red,", "size>1000000 and debt<0 and colour!=red"),
        ("size>1 && debt<0", "size>1 and debt<0"),
        ("size>debt", "size>debt"),
        (" ", ""),
    ],
)
def test_conditions_as_people_type_them(typed, meant):
    assert Query.parse(COLUMNS, where=typed).where == meant


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"where": "size"}, "A shell needs the quotes"),
        ({"where": "1<size<5"}, "is not a condition"),
        ({"where": "size>1 or debt<0"}, 'There is no "or"'),
        ({"where": "colour=red or blue"}, 'There is no "or"'),
        ({"where": "sise>1"}, "Did you mean size?"),
        ({"where": "size=>1"}, "one of = != <"),
        ({"where": "size>1.000"}, "thousands or decimals"),
        ({"where": "size>5%"}, "Give a number"),
        ({"where": "size>1e999"}, "Give a number up to"),
        ({"where": "share>1/0"}, "Give a number"),
        ({"where": "size>len('a')"}, "Give a number"),
        ({"where": "colour>red"}, "one of = !=."),
        ({"where": "colour=pink"}, "red, green, blue"),
        ({"where": "name=12"}, "row of letters"),
        ({"columns": ["zzz"]}, "Choose from name, size"),
        ({"top": 3}, "top needs by"),
        ({"by": "size"}, "add top or bottom"),
        ({"top": 3, "bottom": 3, "by": "size"}, "not both"),
        ({"top": 3, "by": "colour"}, "Only a number"),
        ({"top": 0, "by": "size"}, "whole number from 1"),
    ],
)
def test_mistakes_are_named(query, message):
    with pytest.raises(InputError) as refusal:
        Query.parse(COLUMNS, **query)
    assert message in str(refusal.value)


@given(st.text("sizedbt name=<>!≥,.-1k%/&0", max_size=16))
def test_any_text_is_refused_or_read_back_the_same(text):
    try:
        query = Query.parse(COLUMNS, where=text)
    except InputError:
        return
    assert Query.parse(COLUMNS, where=query.where) == query


def test_words_letters_and_columns_are_compared():
    assert chosen(where="colour=wish") == [row for row in ROWS if row["colour"] == row["wish"]]
    assert chosen(where="debt>size") == [row for row in ROWS if row["debt"] > row["size"]]
    assert chosen(where=["name=ab", "colour!=red"]) == [
        row for row in ROWS if row["name"] == "AB" and row["colour"] != "red"
    ]


def test_rounding_error_does_not_decide_a_comparison():
    source = Things(rows=[ROWS[0] | {"share": share} for share in (0.1 + 0.2, 0.3, 0.3001)])
    assert len(chosen(source, where="share=0.3")) == 2
    assert len(chosen(source, where="share>0.3")) == 1


@given(st.integers(1, 220), st.integers(1, 220), st.sampled_from(["size", "share"]), st.booleans())
def test_a_top_list_is_a_stable_sort_whatever_the_batches(batch, rows, by, largest):
    wanted = sorted((r for r in ROWS if r["debt"] > -5), key=lambda r: r[by], reverse=largest)
    end = {"top" if largest else "bottom": rows}
    assert chosen(Things(batch), where="debt>-5", by=by, **end) == wanted[:rows]


def test_a_costly_column_is_fetched_only_for_the_rows_that_need_it():
    source = Things()
    matched = len(chosen(source, where=["age>=0", "size=7"]))
    assert source.fetched["age"] == 2 * matched
    source = Things(batch=200)
    chosen(source, top=3, by="size")
    assert source.fetched["age"] == 3


def test_keeping_the_first_rows_still_counts_them_all():
    scan = Scan(Things(), Query.parse(COLUMNS, "debt", "size=7"), first=9, charting=True)
    found, wanted = scan.run(), [row["debt"] for row in ROWS if row["size"] == 7]
    assert list(found["debt"]) == wanted[:9]
    assert (found.seen, found.matched) == (200, len(wanted))
    assert found.share.low == found.share.high == len(wanted) / 200
    assert scan.spread == Counter(wanted)


def test_with_no_condition_the_first_rows_are_all_that_is_made():
    source = Things()
    assert chosen(source, first=5) == ROWS[:5]
    assert source.fetched["age"] == 5


def test_no_match_gives_empty_columns():
    found = Scan(Things(), Query.parse(COLUMNS, where="size<0")).run()
    assert [values.dtype.kind for values in found.values()] == list("UiifO")
    assert repr(found) == "name  size  debt  share  colour\n[0 rows]"


def test_too_many_rows_for_memory_are_refused(monkeypatch):
    monkeypatch.setattr(tables.scans, "MOST_ROWS_IN_MEMORY", 100)
    source = Things()
    with pytest.raises(LimitError):
        chosen(source)
    assert not source.fetched
    with pytest.raises(LimitError):
        chosen(where="size>=0")
    assert len(chosen(top=3, by="size")) == 3


def test_a_top_list_that_is_cut_short_covers_the_rows_seen():
    job, scan = Job(), Scan(Things(), Query.parse(COLUMNS, top=2, by="age"))
    job.cancel()
    report = json.loads("".join(scan.json({}, job)))
    assert [row["age"] for row in report["rows"]] == [36, 35]
    assert (report["things"], report["interrupted"]) == (37, True)


@pytest.mark.parametrize("batch", [1, 200])
def test_text_is_what_the_standard_library_writes(batch):
    query, rows = Query.parse(COLUMNS, "all", "age>2"), ROWS[3:]
    wanted = io.StringIO()
    csv.writer(wanted, lineterminator="\n").writerows([rows[0], *(row.values() for row in rows)])
    assert "".join(Scan(Things(batch), query).csv()) == wanted.getvalue()
    assert json.loads("".join(Scan(Things(batch), query).json({"seed": 3}))) == {
        "seed": 3,
        "where": ["age>2"],
        "rows": rows,
        "things": 200,
        "matched": 197,
        "share": {"estimate": 0.985, "low": 0.985, "high": 0.985},
        "interrupted": False,
    }
