"""Peer Pressure: who can force a win and why, the odds otherwise, and the golden-ratio theorem.

Importing this package imports neither numpy nor numba, and nor does any position of up to 10 cards.
"""

from wartui_engine.peer_pressure.censuses import (
    CENSUS_LIMIT,
    COUNT_LIMIT,
    DEFAULT_SAMPLES,
    RATIOS,
    SIZES,
    TABLE_LIMIT,
    Census,
    EvenDeals,
    Method,
    battles_by_cards,
    census,
    census_by_cards,
    census_by_ratio,
    chances,
    even_deals,
    growing_census,
    limit_chance,
    mean_value,
)
from wartui_engine.peer_pressure.cuts import (
    PHI,
    Cut,
    all_cuts,
    best_cut,
    guaranteed_battles,
    spoiling_reply,
    verdict_of,
    winning_cards,
)
from wartui_engine.peer_pressure.dealing import (
    EXAMPLES,
    OPENING,
    Dealing,
    Example,
    parse_ratio,
    random_deal,
    split_hand_size,
)
from wartui_engine.peer_pressure.estimate import MEASURED_UP_TO, ValueEstimate, estimate_value
from wartui_engine.peer_pressure.listing import (
    POSITION_COLUMNS,
    PositionTable,
    parse_sizes,
    positions,
)
from wartui_engine.peer_pressure.match import Match, Score, Turn
from wartui_engine.peer_pressure.match import Match, Score, best_opponent, warm_up
from wartui_engine.peer_pressure.match import Match, Score, best_opponent, check_playable, warm_up
from wartui_engine.peer_pressure.match_deals import (
    FEWEST_CARDS,
    Grade,
    Puzzle,
    balanced_deal,
    random_puzzle,
)
from wartui_engine.peer_pressure.match_review import MatchReview, Turn, odds_text
from wartui_engine.peer_pressure.opponents import Opponent
from wartui_engine.peer_pressure.paper import (
    Block,
    Certificate,
    Ground,
    interval_strategy,
    main_lemma,
    monotonicity_lemma,
)
from wartui_engine.peer_pressure.parsing import (
    parse_battles,
    parse_hands,
    parse_owners,
    parse_position,
)
from wartui_engine.peer_pressure.payoffs import FRACTION_LIMIT, VALUE_LIMIT, forget
from wartui_engine.peer_pressure.position import CARD_LIMIT, Battle, Player, Position, Verdict
from wartui_engine.peer_pressure.ruling import (
    Ruling,
    cut_name,
    judge,
    written_margin,
    written_weights,
)
from wartui_engine.peer_pressure.solution import Mix, Solution, solve
from wartui_engine.wording import short_percent as percent

__all__ = [
    "CARD_LIMIT",
    "CENSUS_LIMIT",
    "COUNT_LIMIT",
    "DEFAULT_SAMPLES",
    "EXAMPLES",
    "FEWEST_CARDS",
    "FRACTION_LIMIT",
    "MEASURED_UP_TO",
    "OPENING",
    "PHI",
    "POSITION_COLUMNS",
    "RATIOS",
    "SIZES",
    "TABLE_LIMIT",
    "VALUE_LIMIT",
    "Battle",
    "Block",
    "Census",
    "Certificate",
    "Cut",
    "Dealing",
    "EvenDeals",
    "Example",
    "Grade",
    "Ground",
    "Match",
    "MatchReview",
    "Method",
    "Mix",
    "Opponent",
    "Player",
    "Position",
    "PositionTable",
    "Puzzle",
    "Ruling",
    "Score",
    "Solution",
    "Turn",
    "ValueEstimate",
    "Verdict",
    "all_cuts",
    "balanced_deal",
    "battles_by_cards",
    "best_cut",
    "best_opponent",
    "census",
    "census_by_cards",
    "census_by_ratio",
    "chances",
    "check_playable",
    "cut_name",
    "estimate_value",
    "even_deals",
    "forget",
    "growing_census",
    "guaranteed_battles",
    "interval_strategy",
    "judge",
    "limit_chance",
    "main_lemma",
    "mean_value",
    "monotonicity_lemma",
    "odds_text",
    "parse_battles",
    "parse_hands",
    "parse_owners",
    "parse_position",
    "parse_ratio",
    "parse_sizes",
    "percent",
    "positions",
    "random_deal",
    "random_puzzle",
    "solve",
    "split_hand_size",
    "spoiling_reply",
    "verdict_of",
    "warm_up",
    "winning_cards",
    "written_margin",
    "written_weights",
]
