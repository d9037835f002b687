"""Playing rounds by the rulebook, and noting the few facts of each that a review searches."""

from collections.abc import MutableSequence

from wartui_engine.war.kernels.primitives import count_level
from wartui_engine.war.kernels.rows import held
from wartui_engine.war.kernels.rulebook import play_round
from wartui_engine.war.kernels.state import Game, Rules

Notes = MutableSequence[int]
"""One entry for the deal, then one for each round."""


def note_rounds(
    game: Game, rules: Rules, last: int, b_cards: Notes, wars: Notes, captures: Notes
) -> None:
    """Play up to round `last`. Note B's cards, and flag wars and top cards that changed hands."""
    a, b = game.players[0], game.players[1]
    cards = held(a) + held(b)
    top_cards = count_level(b.cards, b.hand, held(b), rules.top_level)
    b_cards[game.rounds] = held(b)
    while game.rounds < last:
        wars_before, top_cards_before = game.wars, top_cards
        play_round(game, rules)
        # When a game ends inside a war, nobody takes the table and each keeps their share of it.
        first = b.hand if held(a) + held(b) == cards else b.table
        top_cards = count_level(b.cards, first, b.end - first, rules.top_level)
        b_cards[game.rounds] = b.end - first
        wars[game.rounds] = game.wars != wars_before
        captures[game.rounds] = top_cards != top_cards_before
