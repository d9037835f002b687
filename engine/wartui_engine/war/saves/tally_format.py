"""A tally as JSON, and the checks that its counts agree with one another."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from wartui_engine.errors import InputError
from wartui_engine.war.dealing import BLANK, dealing_of
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.runs.lengths import Lengths
from wartui_engine.war.runs.tally import Feat, Notable, Tally, Totals, WinCount, milestones
from wartui_engine.war.setup import MAX_GAMES, Setup

_SAFE_IN_JSON = 2**53
"""Many programs read every JSON number as a double, which rounds whole numbers past this."""


def whole_to_json(number: int) -> int | str:
    return number if number <= _SAFE_IN_JSON else str(number)


def whole_from_json(value: Any) -> Any:
    return int(value) if isinstance(value, str) and value.isdecimal() else value


def tally_to_json(tally: Tally) -> dict[str, object]:
    """The lengths stay arrays: as lists, a million of them would take 50 MB."""
    return {
        "first": tally.first,
        "outcomes": tally.outcomes,
        "lengths": {"rounds": tally.lengths.rounds, "counts": tally.lengths.counts},
        "wars": whole_to_json(tally.wars),
        "wars_squared": whole_to_json(tally.wars_squared),
        "curve": tally.curve,
        "peaks": tally.peaks,
        "counts_the_deal": tally.counts_the_deal,
        "notable": {feat: holder._asdict() for feat, holder in tally.notable.items()},
        "checkpoints": _totals_to_json(tally.checkpoints),
        "groups": {name: _totals_to_json(rows) for name, rows in tally.groups.items()},
    }


def tally_from_json(value: Any, setup: Setup) -> Tally:
    """The tally in parsed JSON, of either format.

    A missing key or a wrong shape raises as Python would, and counts that disagree raise
    `InputError`.
    """
    lengths = (np.array(_counts(value["lengths"][key]), np.int64) for key in ("rounds", "counts"))
    sums = (whole_from_json(value[key]) for key in ("first", "wars", "wars_squared"))
    first, wars, wars_squared = _counts(sums)
    outcomes = _counts(value["outcomes"][outcome.value] for outcome in setup.outcomes)
    tally = Tally(
        first=first,
        outcomes=dict(zip(setup.outcomes, outcomes, strict=True)),
        lengths=Lengths(next(lengths), next(lengths), Tally.blank(setup).sampling),
        wars=wars,
        wars_squared=wars_squared,
        curve=tuple(WinCount(*_counts(score)) for score in value["curve"]),
        peaks=tuple(WinCount(*_counts(score)) for score in value["peaks"]),
        counts_the_deal=value.get("counts_the_deal") is True,
        notable={
            feat: Notable(*_counts((holder["game"], holder["figure"])))
            for feat in Feat
            if (holder := value["notable"].get(feat))
        },
        checkpoints=_totals_from_json(value.get("checkpoints", ())),
        groups={name: _totals_from_json(rows) for name, rows in value.get("groups", {}).items()},
    )
    for part, agrees in _agreements(tally):
        if not agrees:
            raise InputError(f"its {part} and its outcomes disagree")
    return tally if tally.counts_the_deal else _counting_the_deal(tally, setup)


def _counting_the_deal(tally: Tally, setup: Setup) -> Tally:
    """Format 1 left the deal out of the peaks. Where B's deal is known, it can be put in."""
    if not tally.games:
        return replace(tally, counts_the_deal=True)
    dealt = _top_cards_dealt_to_b(setup)
    if dealt is None:
        return tally
    lower = WinCount(*map(sum, zip(*tally.peaks[: dealt + 1], strict=True)))
    peaks = (*[WinCount(0, 0)] * dealt, lower, *tally.peaks[dealt + 1 :])
    return replace(tally, peaks=peaks, counts_the_deal=True)


def _top_cards_dealt_to_b(setup: Setup) -> int | None:
    """None if it differs from game to game."""
    dealing = dealing_of(setup)
    theirs = {*dealing.places[2], *dealing.places[3]}
    tops = {place for place, card in enumerate(dealing.row) if card.rank == dealing.ranks[-1]}
    shared = (set(span) for span in dealing.shuffled if set(span) - theirs)
    if BLANK in dealing.row or any(span & theirs and span & tops for span in shared):
        return None
    return len(tops & theirs)


def _totals_to_json(rows: Iterable[Totals]) -> list[list[int | str]]:
    return [
        [games, *wins, ended, whole_to_json(rounds), whole_to_json(squares)]
        for games, wins, ended, rounds, squares in rows
    ]


def _totals_from_json(rows: Iterable[Any]) -> tuple[Totals, ...]:
    counts = (_counts(map(whole_from_json, row)) for row in rows)
    return tuple(Totals(row[0], tuple(row[1:-3]), *row[-3:]) for row in counts)


def _counts(values: Iterable[Any]) -> list[int]:
    counts = list(values)
    if not set(map(type, counts)) <= {int} or min(counts, default=0) < 0:
        raise InputError("one of its counts is not a whole number")
    return counts


def _agreements(tally: Tally) -> Iterator[tuple[str, bool]]:
    """Each part, and whether it fits the outcomes. A check may rely on those before it."""
    yield "game numbers", tally.end <= MAX_GAMES
    yield "lengths", _lengths_agree(tally)
    yield "wars", tally.wars**2 <= tally.lengths.games * tally.wars_squared
    yield "curve", _curve_agrees(tally)
    yield "peaks", _peaks_agree(tally)
    yield "notable games", _notable_games_agree(tally)
    for part, rows in {"checkpoints": tally.checkpoints, **tally.groups}.items():
        yield part, all(_totals_agree(row, tally) for row in rows)


def _totals_agree(row: Totals, tally: Tally) -> bool:
    return (
        len(row.wins) == len(tally.seats)
        and sum(row.wins) <= row.ended <= row.games <= tally.games
        and row.rounds**2 <= row.ended * row.rounds_squared
    )


def _lengths_agree(tally: Tally) -> bool:
    lengths = tally.lengths
    ended = sum(games for outcome, games in tally.outcomes.items() if outcome.ended)
    return (
        len(lengths.rounds) == len(lengths.counts)
        and bool(np.all(np.diff(lengths.rounds) > 0) and np.all(lengths.counts > 0))
        and lengths.games == ended
    )


def _curve_agrees(tally: Tally) -> bool:
    expected = [end - tally.first for end in milestones(range(tally.first, tally.end))]
    scores = (WinCount(0, 0), *tally.curve, WinCount(tally.games, tally.outcomes[Outcome.B]))
    return [score.games for score in tally.curve] == expected and all(
        0 <= later.b_wins - earlier.b_wins <= later.games - earlier.games
        for earlier, later in pairwise(scores)
    )


def _peaks_agree(tally: Tally) -> bool:
    return (
        sum(score.games for score in tally.peaks) == tally.games
        and sum(score.b_wins for score in tally.peaks) == tally.outcomes[Outcome.B]
        and all(score.b_wins <= score.games for score in tally.peaks)
    )


def _notable_games_agree(tally: Tally) -> bool:
    figures = {feat: holder.figure for feat, holder in tally.notable.items()}
    return (
        all(tally.first <= holder.game < tally.end for holder in tally.notable.values())
        and figures.get(Feat.LONGEST) == tally.lengths.longest
        and figures.get(Feat.SHORTEST) == tally.lengths.percentile(0)
    )
