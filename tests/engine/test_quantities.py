import pytest

from wartui_engine.errors import InputError, LimitError
from wartui_engine.quantities import (
    fresh_seed,
    parse_count,
    parse_precision,
    parse_seconds,
    parse_seed,
)

NONSENSE = [
    "",
    " ",
    "nan",
    "inf",
    "-inf",
    "0",
    "-1",
    "-0.1",
    "1e",
    "ten",
    "0x10",
    "1__0",
    "²",
    "1,5",
]


@pytest.mark.parametrize(
    "text", ["1000000", "1_000_000", "1,000,000", "1e6", "1E6", "1M", "1m", " 1000k ", "0.001B"]
)
def test_a_million(text):
    assert parse_count(text) == 1_000_000


def test_counts_are_exact():
    assert parse_count("2.3k") == 2300
    assert parse_seed("18446744073709551615") == 2**64 - 1


@pytest.mark.parametrize("text", [*NONSENSE, "1.5", "1.000", "1e-3", "1.0001k", "5%"])
def test_bad_counts(text):
    with pytest.raises(InputError, match="games must be a whole number"):
        parse_count(text)


@pytest.mark.parametrize("text", ["1e16", "1e9999", "9" * 10_000])
def test_huge_counts_are_refused_in_a_short_line(text):
    with pytest.raises(LimitError) as refusal:
        parse_count(text)
    assert len(str(refusal.value)) < 160


@pytest.mark.parametrize("text", ["0.001", ".001", "1e-3", "0.1%", "0.1 %", "±0.1%"])
def test_precision(text):
    assert parse_precision(text) == 0.001


@pytest.mark.parametrize("text", [*NONSENSE, "0%", "1", "0.5", "50%", "1e-9", "1k"])
def test_bad_precisions(text):
    with pytest.raises(InputError, match="precision"):
        parse_precision(text)


@pytest.mark.parametrize(
    ("text", "seconds"), [("30", 30), ("0.25", 0.25), ("1.5s", 1.5), ("5min", 300), ("2h", 7200)]
)
def test_seconds(text, seconds):
    assert parse_seconds(text) == seconds


@pytest.mark.parametrize("text", [*NONSENSE, "1e999", "1e-999", "5ms"])
def test_bad_seconds(text):
    with pytest.raises(InputError, match="seconds"):
        parse_seconds(text)


def test_seeds():
    assert parse_seed("0") == 0
    for text in ("-1", "18446744073709551616", "abc"):
        with pytest.raises(InputError, match="seed"):
            parse_seed(text)


def test_fresh_seeds_are_short_and_differ(monkeypatch):
    monkeypatch.undo()  # Back to the system's own randomness.
    seeds = {fresh_seed() for _ in range(20)}
    assert len(seeds) > 10
    assert max(seeds) < 10**6


def test_the_widest_limit_is_named_only_once_it_is_passed():
    with pytest.raises(InputError, match="from 0 up, such as"):
        parse_count("ten", "round", least=0)
    with pytest.raises(LimitError, match="from 1 to 1,000,000,000,000,000"):
        parse_count("1e16")
