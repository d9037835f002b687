"""What decides a game: the top cards dealt, those that B comes to hold, and how long it lasts."""

from collections.abc import Sequence
from dataclasses import dataclass

from wartui_engine.intervals import Estimate
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.runs.tally import BAND_EDGES, LENGTH, Tally, Totals


@dataclass(frozen=True)
class Stage:
    """The games in which B held at least `top_cards` top-rank cards at some time."""

    top_cards: int
    games: int
    reached: Estimate
    """Their share of all games."""
    won: Estimate
    """The share of them that B went on to win."""


@dataclass(frozen=True)
class Bracket:
    """The games in which some count was from `least` to `most`, and how they turned out."""

    least: int
    most: int
    games: int
    share: Estimate
    wins: dict[Outcome, Estimate]
    rounds: Estimate | None


def stages_of(tally: Tally) -> list[Stage]:
    """From no top-rank cards, which is every game, up to the most that B ever held."""
    stages = []
    games, b_wins = tally.games, sum(peak.b_wins for peak in tally.peaks)
    for top_cards, peak in enumerate(tally.peaks):
        if games:
            reached = tally.sampling.share(games, tally.games)
            stages.append(Stage(top_cards, games, reached, tally.sampling.share(b_wins, games)))
        games, b_wins = games - peak.games, b_wins - peak.b_wins
    return stages


def by_top_cards_dealt(tally: Tally, seat: str = "a") -> list[Bracket]:
    """All games, by the number of top-rank cards dealt to A or to B."""
    rows = tally.groups.get(f"{seat}_aces", ())
    return _brackets(tally, rows, [(count, count) for count in range(len(rows))])


def by_length(tally: Tally) -> list[Bracket]:
    """The games that ended, by their rounds: up to 1, 2, 5, 10, 20 and so on."""
    spans = [(low + 1, high) for low, high in zip((0, *BAND_EDGES), BAND_EDGES, strict=False)]
    return _brackets(tally, tally.groups.get("rounds", ()), spans)


def _brackets(
    tally: Tally, rows: Sequence[Totals], spans: Sequence[tuple[int, int]]
) -> list[Bracket]:
    games, share = sum(row.games for row in rows), tally.sampling.share
    return [
        Bracket(
            *span,
            row.games,
            share(row.games, games),
            {seat: share(won, row.games) for seat, won in zip(tally.seats, row.wins, strict=True)},
            tally.estimate(LENGTH, row),
        )
        for row, span in zip(rows, spans, strict=False)
        if row.games
    ]
