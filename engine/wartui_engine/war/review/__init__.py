"""One game of War, card by card: its rounds, its positions, B's chance at each, and transcripts.

    review = review_game(Setup(), seed=7)
    frame = review.after(review.next_war(0))
    Forecast(review).chance(frame).b_wins

Every move comes from the rulebook. Importing this needs neither numpy nor numba.
"""

from wartui_engine.war.review.chance import Chance, chance_from
from wartui_engine.war.review.forecast import Forecast, Swing
from wartui_engine.war.review.frames import Frame, Holding, Position
from wartui_engine.war.review.narration import Narrator
from wartui_engine.war.review.replay import REVIEW_LIMIT, Review, review_game, review_opening
from wartui_engine.war.review.rounds import Act, Move, Player, Round
from wartui_engine.war.review.transcript import Transcript

__all__ = [
    "REVIEW_LIMIT",
    "Act",
    "Chance",
    "Forecast",
    "Frame",
    "Holding",
    "Move",
    "Narrator",
    "Player",
    "Position",
    "Review",
    "Round",
    "Swing",
    "Transcript",
    "chance_from",
    "review_game",
    "review_opening",
]
