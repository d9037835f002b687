"""A whole game by the rulebook: playing it out, the cap, and proving that it never ends.

With no chance in play, a game is a cycle exactly when a position comes round again within the cap.
Brent's method finds the repeat with one remembered position, the `mark`.
"""

from wartui_engine.war.kernels.primitives import copy_cards, count_level, same_levels
from wartui_engine.war.kernels.rulebook import deal, held, play_round
from wartui_engine.war.kernels.state import (
    CYCLE,
    PLAYING,
    SHUFFLE,
    UNDER,
    UNFINISHED,
    Deck,
    Game,
    Player,
    Rules,
)


def judge(game: Game, mark: Game, deck: Deck, key: int, rules: Rules) -> tuple[int, int, int, int]:
    """The outcome, rounds, wars and period. A cycle's rounds run to its first repeated position."""
    deal(game, deck, key)
    outcome = play_out(game, mark, rules)
    rounds, wars = game.rounds, game.wars
    if outcome == UNFINISHED and no_chance_in_play(rules):
        period = rounds_to_return(game, mark, rules)
    else:
        period = game.rounds - mark.rounds if outcome == CYCLE else 0
    if period:
        deal(game, deck, key)
        play_to_first_repeat(game, mark, period, rules)
        if game.rounds <= rules.max_rounds:
            return CYCLE, game.rounds, game.wars, period
    return outcome, rounds, wars, 0


def no_chance_in_play(rules: Rules) -> bool:
    return rules.pickup != SHUFFLE and rules.won_cards == UNDER


def play_out(game: Game, mark: Game, rules: Rules) -> int:
    """Play to the end, to the cap, or back to the mark, which moves up at each power of two."""
    remember(game, mark)
    while game.rounds < rules.max_rounds:
        outcome = play_round(game, rules)
        if outcome != PLAYING:
            return outcome
        if no_chance_in_play(rules):
            if same_position(game, mark):
                return CYCLE
            if game.rounds >= 2 * mark.rounds:
                remember(game, mark)
    return UNFINISHED


def rounds_to_return(game: Game, mark: Game, rules: Rules) -> int:
    """The period, if the position at the cap is on a loop that the mark was too late for; or 0."""
    remember(game, mark)
    for period in range(1, rules.max_rounds + 1):
        if play_round(game, rules) != PLAYING:
            break
        if same_position(game, mark):
            return period
    return 0


def play_to_first_repeat(game: Game, follower: Game, period: int, rules: Rules) -> None:
    """Play a fresh deal of a cycle with a copy one period behind, until the two coincide."""
    remember(game, follower)
    for _ in range(period):
        play_round(game, rules)
    while not same_position(game, follower):
        play_round(game, rules)
        play_round(follower, rules)


def remember(game: Game, mark: Game) -> None:
    """Make `mark` a copy of a game that is between rounds."""
    mark.key, mark.rounds, mark.wars = game.key, game.rounds, game.wars
    copy_player(game.a, mark.a)
    copy_player(game.b, mark.b)


def copy_player(player: Player, copy: Player) -> None:
    copy_cards(player.cards, player.hand, held(player), copy.cards, 0)
    copy.table, copy.hand, copy.pile, copy.end = 0, 0, player.pile - player.hand, held(player)


def same_position(game: Game, other: Game) -> bool:
    return same_hand(game.a, other.a) and same_hand(game.b, other.b)


def same_hand(player: Player, other: Player) -> bool:
    count = held(player)
    return count == held(other) and same_levels(
        player.cards, player.hand, other.cards, other.hand, count
    )


def top_cards(player: Player, rules: Rules) -> int:
    """How many cards of the top rank the player holds."""
    return count_level(player.cards, player.hand, held(player), rules.top_level)
