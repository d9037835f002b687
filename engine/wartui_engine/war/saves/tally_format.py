"""A tally as JSON, and the checks that its counts agree with one another."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from wartui_engine.errors import InputError
from wartui_engine.war.outcome import Outcome, outcomes_of
from wartui_engine.war.runs.lengths import Lengths
from wartui_engine.war.runs.tally import Feat, Notable, Score, Tally, milestones
from wartui_engine.war.setup import MAX_GAMES


def tally_to_json(tally: Tally) -> dict[str, object]:
    """The lengths stay arrays: as lists, a million of them would take 50 MB."""
    return {
        "first": tally.first,
        "outcomes": tally.outcomes,
        "lengths": {"rounds": tally.lengths.rounds, "counts": tally.lengths.counts},
        "wars": tally.wars,
        "wars_squared": tally.wars_squared,
        "curve": tally.curve,
        "peaks": tally.peaks,
        "notable": {feat: holder._asdict() for feat, holder in tally.notable.items()},
    }


def tally_from_json(value: Any) -> Tally:
    """The tally in parsed JSON.

    A missing key or a wrong shape raises as Python would, and counts that disagree raise
    `InputError`.
    """
    lengths = (_counts(value["lengths"][column]) for column in ("rounds", "counts"))
    first, wars, wars_squared = _counts(value[key] for key in ("first", "wars", "wars_squared"))
    outcomes = _counts(value["outcomes"][outcome.value] for outcome in outcomes_of(2))
    tally = Tally(
        first=first,
        outcomes=dict(zip(outcomes_of(2), outcomes, strict=True)),
        lengths=Lengths(*(np.array(column, np.int64) for column in lengths)),
        wars=wars,
        wars_squared=wars_squared,
        curve=tuple(Score(*_counts(score)) for score in value["curve"]),
        peaks=tuple(Score(*_counts(score)) for score in value["peaks"]),
        notable={
            feat: Notable(*_counts((holder["game"], holder["figure"])))
            for feat in Feat
            if (holder := value["notable"].get(feat))
        },
    )
    for part, agrees in _agreements(tally):
        if not agrees:
            raise InputError(f"its {part} and its outcomes disagree")
    return tally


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
    scores = (Score(0, 0), *tally.curve, Score(tally.games, tally.outcomes[Outcome.B]))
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
