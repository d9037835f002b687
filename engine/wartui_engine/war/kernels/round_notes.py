"""Playing rounds by the rulebook, and noting the few facts of each that a review searches."""

from collections.abc import MutableSequence

from wartui_engine.war.kernels.primitives import count_level
from wartui_engine.war.kernels.rows import held, laid
from wartui_engine.war.kernels.rulebook import play_round
from wartui_engine.war.kernels.state import Game, Rules

Column = MutableSequence[int]


def note_rounds(
    game: Game, rules: Rules, first: int, end: int, cards: Column, wars: Column, captures: Column
) -> None:
    """Play a round for each entry from `first` up to `end`. Entry `first - 1` is already made.

    An entry of `cards` is what each player then holds. The other two flag a tie, and a card of the
    top rank that changed hands.
    """
    for entry in range(first, end):
        wars_before, is_taken, is_top_lost = game.wars, False, False
        play_round(game, rules)
        for seat in range(rules.players):
            player, place = game.players[seat], entry * rules.players + seat
            cards[place] = held(player)
            if held(player) > cards[place - rules.players]:
                is_taken = True
            elif count_level(player.cards, player.table, laid(player), rules.top_level):
                is_top_lost = True
        wars[entry], captures[entry] = game.wars != wars_before, is_taken and is_top_lost
