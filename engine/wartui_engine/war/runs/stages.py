"""Why B wins: how far B gets in capturing top-rank cards, and how often that is enough."""

from dataclasses import dataclass

from wartui_engine.intervals import Estimate, wilson
from wartui_engine.war.runs.tally import Tally


@dataclass(frozen=True)
class Stage:
    """The games in which B held at least `top_cards` top-rank cards after some round."""

    top_cards: int
    games: int
    reached: Estimate
    """Their share of all games."""
    won: Estimate
    """The share of them that B went on to win."""


def stages_of(tally: Tally) -> list[Stage]:
    """From no top-rank cards, which is every game, up to the most that B ever held."""
    stages = []
    games, b_wins = tally.games, sum(peak.b_wins for peak in tally.peaks)
    for top_cards, peak in enumerate(tally.peaks):
        if games:
            stages.append(Stage(top_cards, games, tally.reaching(top_cards), wilson(b_wins, games)))
        games, b_wins = games - peak.games, b_wins - peak.b_wins
    return stages


def thinned(stages: list[Stage], most: int) -> list[Stage]:
    """At most so many, evenly spaced from the first to the last: a deck may have 500 top cards."""
    if len(stages) <= most:
        return stages
    return [stages[place * (len(stages) - 1) // max(most - 1, 1)] for place in range(most)]
