"""Peer Pressure: who can force a win and why, the odds otherwise, and the golden-ratio theorem.

Importing this package imports neither numpy nor numba, and nor does any position of up to 10 cards.
"""

from wartui_engine.peer_pressure import battles, forcing, payoffs
from wartui_engine.peer_pressure.battles import EvenDeals, battles_by_cards, guaranteed_battles
from wartui_engine.peer_pressure.certificate import Block, Certificate
from wartui_engine.peer_pressure.dealing import PHI, Dealing, parse_ratio, random_deal
from wartui_engine.peer_pressure.estimate import MEASURED_UP_TO, ValueEstimate, estimate_value
from wartui_engine.peer_pressure.examples import EXAMPLES, OPENING, Example
from wartui_engine.peer_pressure.limits import (
    CARD_LIMIT,
    CENSUS_LIMIT,
    EXACT_LIMIT,
    FRACTION_LIMIT,
    SEARCH_LIMIT,
    VALUE_LIMIT,
)
from wartui_engine.peer_pressure.match import Match, Score, Turn
from wartui_engine.peer_pressure.parsing import (
    parse_battles,
    parse_hands,
    parse_owners,
    parse_position,
)
from wartui_engine.peer_pressure.position import Battle, Player, Position, Verdict
from wartui_engine.peer_pressure.ruling import Ground, Ruling, judge
from wartui_engine.peer_pressure.solution import Mix, Solution, solve
from wartui_engine.peer_pressure.theorem import (
    DEFAULT_SAMPLES,
    RATIOS,
    SIZES,
    Census,
    Method,
    census,
    census_by_cards,
    census_by_ratio,
    growing_census,
)
from wartui_engine.peer_pressure.wording import percent

__all__ = [
    "CARD_LIMIT",
    "CENSUS_LIMIT",
    "DEFAULT_SAMPLES",
    "EXACT_LIMIT",
    "EXAMPLES",
    "FRACTION_LIMIT",
    "MEASURED_UP_TO",
    "OPENING",
    "PHI",
    "RATIOS",
    "SEARCH_LIMIT",
    "SIZES",
    "VALUE_LIMIT",
    "Battle",
    "Block",
    "Census",
    "Certificate",
    "Dealing",
    "EvenDeals",
    "Example",
    "Ground",
    "Match",
    "Method",
    "Mix",
    "Player",
    "Position",
    "Ruling",
    "Score",
    "Solution",
    "Turn",
    "ValueEstimate",
    "Verdict",
    "battles_by_cards",
    "census",
    "census_by_cards",
    "census_by_ratio",
    "estimate_value",
    "forget",
    "growing_census",
    "guaranteed_battles",
    "judge",
    "parse_battles",
    "parse_hands",
    "parse_owners",
    "parse_position",
    "parse_ratio",
    "percent",
    "random_deal",
    "solve",
]


def forget() -> None:
    """Free the memory of everything solved so far."""
    for memo in (battles, forcing, payoffs):
        memo.forget()
