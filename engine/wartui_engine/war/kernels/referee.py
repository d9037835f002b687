"""A whole game by the rulebook: playing it out, the cap, and proving that it never ends.

With no chance in play, a game is a cycle exactly when a position comes round again within the cap.
Brent's method finds the period with one remembered position, the `mark`. The game is then dealt
again, with the mark following one period behind, to find where the two first coincide.

All that a referee knows is in its `Referee`, so a long game can be played a little at a time.
"""

from wartui_engine.war.kernels.dealer import deal
from wartui_engine.war.kernels.rows import copy_holding, held, same_holding, top_cards
from wartui_engine.war.kernels.rulebook import everyone, holding_most, play_round, winner_of
from wartui_engine.war.kernels.state import (
    COUNT,
    CYCLE,
    DRAWN,
    NOBODY,
    PLAYING,
    UNFINISHED,
    A,
    B,
    Deck,
    Game,
    Referee,
    Rules,
)


def start(referee: Referee, deck: Deck, key: int, rules: Rules, period: int) -> None:
    """Deal a game, whose period is 0 unless it is already known."""
    game, card, details = referee.game, referee.scorecard, referee.details
    deal(game, deck, key, rules.players)
    if rules.may_cycle:
        remember(game, referee.mark, rules)
    card.outcome, card.peak = PLAYING, 0
    card.a_tops, card.b_tops = top_cards(game.players[A], rules), top_cards(game.players[B], rules)
    details.period, details.lead_changes, details.last_lead_change = period, 0, 0
    details.winner_fewest, details.longest_war = 0, 0
    referee.leader = holding_most(game, everyone(rules))
    for seat in range(rules.players):
        referee.fewest[seat] = held(game.players[seat])


def play_for(referee: Referee, deck: Deck, rules: Rules, rounds: int, detailed: bool) -> int:
    """Play until the scorecard has an outcome, or for so many rounds. Returns those left over."""
    game, card = referee.game, referee.scorecard
    while rounds > 0 and card.outcome == PLAYING:
        rounds -= 1
        wars_before = game.wars
        outcome = play_round(game, rules)
        if game.rounds <= rules.max_rounds:
            card.rounds, card.wars = game.rounds, game.wars
            if game.rounds == 1 or may_move_top_cards(game.wars - wars_before, rules):
                card.peak = max(card.peak, top_cards(game.players[B], rules))
            if detailed:
                note_details(referee, rules, game.wars - wars_before, outcome)
        if outcome != PLAYING:
            card.outcome = outcome if game.rounds <= rules.max_rounds else UNFINISHED
        elif not rules.may_cycle:
            card.outcome = PLAYING if game.rounds < rules.max_rounds else at_the_cap(game, rules)
        elif referee.details.period:
            card.outcome = seek_first_repeat(referee, rules)
        else:
            card.outcome = seek_period(referee, deck, rules)
    if detailed and card.outcome < DRAWN:
        referee.details.winner_fewest = referee.fewest[card.outcome]
    return rounds


def may_move_top_cards(ties: int, rules: Rules) -> bool:
    """Whether a top card can have left its owner in a round. It wins every plain battle."""
    return ties > 0 or rules.low_beats_high != 0


def at_the_cap(game: Game, rules: Rules) -> int:
    return winner_of(holding_most(game, everyone(rules))) if rules.at_cap == COUNT else UNFINISHED


def seek_period(referee: Referee, deck: Deck, rules: Rules) -> int:
    """The mark moves up at each power of two, and at the cap, where a loop may just have closed."""
    game, mark, cap = referee.game, referee.mark, rules.max_rounds
    if same_position(game, mark, rules):
        start(referee, deck, game.key, rules, game.rounds - mark.rounds)
    elif game.rounds == 2 * cap:
        return UNFINISHED
    elif game.rounds == cap or 2 * mark.rounds <= game.rounds < cap:
        remember(game, mark, rules)
    return PLAYING


def seek_first_repeat(referee: Referee, rules: Rules) -> int:
    game, follower, period = referee.game, referee.mark, referee.details.period
    if game.rounds > period:
        play_round(follower, rules)
    if game.rounds >= period and same_position(game, follower, rules):
        return CYCLE
    if game.rounds < rules.max_rounds:
        return PLAYING
    referee.details.period = 0
    return UNFINISHED


def note_details(referee: Referee, rules: Rules, ties: int, outcome: int) -> None:
    game, details = referee.game, referee.details
    details.longest_war = max(details.longest_war, ties)
    leader = holding_most(game, everyone(rules))
    if leader not in (NOBODY, referee.leader):
        if referee.leader != NOBODY:
            details.lead_changes, details.last_lead_change = details.lead_changes + 1, game.rounds
        referee.leader = leader
    if outcome == PLAYING:
        for seat in range(rules.players):
            referee.fewest[seat] = min(referee.fewest[seat], held(game.players[seat]))


def remember(game: Game, mark: Game, rules: Rules) -> None:
    """Make `mark` a copy of a game that is between rounds."""
    mark.key, mark.rounds, mark.wars = game.key, game.rounds, game.wars
    for seat in range(rules.players):
        copy_holding(game.players[seat], mark.players[seat])


def same_position(game: Game, other: Game, rules: Rules) -> bool:
    seat = 0
    while seat < rules.players and same_holding(game.players[seat], other.players[seat]):
        seat += 1
    return seat == rules.players
