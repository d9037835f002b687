"""The rules of War, for two to six players.

hand      A player's cards, which are played from the top.
pile      Won cards, when they are set aside to be reshuffled. Hand and pile are the cards *held*.
stack     The cards that one player has laid in this round. All the stacks are the *table*.
layer     One card from each fighter.
showing   The last card of a stack, which is face up.
fighter   A player who can still win this round.
war       After a tie, the fighters lay `face_down` layers, and then one face up.
short     Holding too few cards for a war.
standoff  A tie when the round has had all the wars allowed.
"""

from wartui_engine.war.kernels.primitives import announce, each, first
from wartui_engine.war.kernels.random_stream import shuffle_pile, shuffle_pot, shuffle_stack
from wartui_engine.war.kernels.rows import (
    clear_table,
    copy_layer,
    copy_stacks,
    held,
    is_in,
    most_laid,
    showing,
    sort_cards,
)
from wartui_engine.war.kernels.state import (
    AS_LAID,
    DISCARD,
    DISCARDED,
    DRAW,
    DRAWN,
    HIGH_FIRST,
    LAID_DOWN,
    LAID_UP,
    LAST_CARD,
    LAST_PAIR_FIRST,
    LOSE,
    LOSER_FIRST,
    LOW_FIRST,
    MOST_PLAYERS,
    NOBODY,
    NOT_SET,
    PLAYING,
    PUT_OUT,
    RESHUFFLED,
    SHUFFLE,
    TIED,
    TOOK_BACK,
    TOOK_UP,
    UNDER,
    WINNER_FIRST,
    A,
    B,
    Game,
    Rules,
)


def play_round(game: Game, rules: Rules) -> int:
    """Play one round with all its wars, and say how the game stands."""
    table = fighters = begin_round(game, rules)
    wars = 0
    lay_layer(game, fighters, 0)
    fighters = showing_best(game, rules, fighters)
    while several(fighters):
        game.wars += 1
        announce(game, TIED, fighters)
        if wars == rules.max_wars:
            stand_off(game, rules, table)
            return standing(game, table)
        wars += 1
        able = able_to_fight(game, rules, fighters)
        if able == NOBODY:
            return DRAWN
        if not several(able | holding(game, table & ~fighters, 1)):
            return first(able)
        put_out(game, fighters & ~able)
        fighters = able
        if several(fighters):
            for to_follow in range(rules.face_down, -1, -1):
                lay_layer(game, fighters, to_follow)
            fighters = showing_best(game, rules, fighters)
    take_up(game, rules, first(fighters), table)
    return standing(game, table)


def begin_round(game: Game, rules: Rules) -> int:
    """Everyone who has a card takes part."""
    game.rounds += 1
    for seat in range(rules.players):
        clear_table(game.players[seat])
    return holding(game, everyone(rules), 1)


def standing(game: Game, seats: int) -> int:
    """Between rounds, the last player with cards has won."""
    left = holding(game, seats, 1)
    return PLAYING if several(left) else winner_of(left)


def lay_layer(game: Game, fighters: int, to_follow: int) -> None:
    for seat in range(MOST_PLAYERS):
        if is_in(seat, fighters):
            lay(game, seat, to_follow)


def lay(game: Game, seat: int, to_follow: int) -> None:
    """Lay a card, if the player has one: face down while more can follow it, or else face up."""
    player = game.players[seat]
    if player.hand == player.pile:
        if held(player) == 0:
            return
        shuffle_pile(game, seat)
        player.pile = player.end
        announce(game, RESHUFFLED, seat)
    player.hand += 1
    announce(game, LAID_DOWN if to_follow and held(player) else LAID_UP, seat)


def showing_best(game: Game, rules: Rules, fighters: int) -> int:
    """Those who show the highest card, or the lowest rank of all if that beats the top rank."""
    best, highest, lowest = 0, NOBODY, NOBODY
    for seat in range(MOST_PLAYERS):
        if is_in(seat, fighters):
            level = showing(game.players[seat])
            highest = highest * (level <= best) | (level >= best) << seat
            best, lowest = max(best, level), lowest | (level == 0) << seat
    return lowest if rules.low_beats_high and lowest and best == rules.top_level else highest


def able_to_fight(game: Game, rules: Rules, fighters: int) -> int:
    """The fighters who go on after a tie. If nobody does, the game is drawn."""
    not_short = holding(game, fighters, rules.face_down + 1)
    if rules.short == LOSE:
        return not_short or holding_most(game, fighters)
    if rules.short == DRAW:
        return fighters if not_short == fighters else NOBODY
    with_a_card = holding(game, fighters, 1)
    return fighters if rules.short == LAST_CARD and with_a_card else with_a_card


def put_out(game: Game, seats: int) -> None:
    """Their last cards go on the end of their stacks."""
    for seat in each(seats):
        player = game.players[seat]
        player.hand = player.pile = player.end
        announce(game, PUT_OUT, seat)


def stand_off(game: Game, rules: Rules, table: int) -> None:
    for seat in each(table):
        if rules.standoff == DISCARD:
            announce(game, DISCARDED, seat)
        else:
            take_up(game, rules, seat, 1 << seat)


def take_up(game: Game, rules: Rules, taker: int, stacks: int) -> None:
    """Put these stacks behind the taker's cards, in the taker's order of picking up."""
    player, pickup = game.players[taker], pickup_of(rules, taker)
    start = player.end
    end = gather(game, pickup, taker, stacks)
    if pickup == SHUFFLE and several(stacks):
        shuffle_pot(game, player.cards, start, end)
    elif pickup == SHUFFLE:
        shuffle_stack(game, taker, start, end)
    player.end = end
    if rules.won_cards == UNDER:
        player.pile = end
    announce(game, TOOK_UP if several(stacks) else TOOK_BACK, taker)


def pickup_of(rules: Rules, seat: int) -> int:
    if rules.a_pickup == rules.b_pickup == NOT_SET:
        return rules.pickup
    own = rules.a_pickup if seat == A else rules.b_pickup if seat == B else NOT_SET
    return rules.pickup if own == NOT_SET else own


def gather(game: Game, pickup: int, taker: int, stacks: int) -> int:
    """Copy the stacks behind the taker's cards, and say where they end.

    They are taken in seat order, unless the rule moves the taker's own to the front or the back.
    """
    cards, start, own = game.players[taker].cards, game.players[taker].end, 1 << taker
    if pickup in (WINNER_FIRST, LAST_PAIR_FIRST):
        sooner = own
    else:
        sooner = stacks & ~own if pickup == LOSER_FIRST else stacks
    if pickup in (AS_LAID, LAST_PAIR_FIRST):
        end, layers = start, most_laid(game, stacks)
        for count in range(layers):
            layer = count if pickup == AS_LAID else layers - 1 - count
            end = copy_layer(game, layer, sooner, cards, end)
            end = copy_layer(game, layer, stacks & ~sooner, cards, end)
    else:
        end = copy_stacks(game, sooner, cards, start)
        end = copy_stacks(game, stacks & ~sooner, cards, end)
    if pickup in (HIGH_FIRST, LOW_FIRST):
        sort_cards(cards, start, end, pickup == HIGH_FIRST)
    return end


# Sets of seats


def everyone(rules: Rules) -> int:
    return (1 << rules.players) - 1


def several(seats: int) -> bool:
    return seats & seats - 1 != 0


def winner_of(seats: int) -> int:
    """The outcome when one of these seats, or none, is left."""
    return first(seats) if seats else DRAWN


def holding(game: Game, seats: int, at_least: int) -> int:
    """Those who hold at least so many cards."""
    found = NOBODY
    for seat in range(MOST_PLAYERS):
        if is_in(seat, seats):
            found |= (held(game.players[seat]) >= at_least) << seat
    return found


def holding_most(game: Game, seats: int) -> int:
    """The one who holds more cards than any other, or nobody."""
    most = 0
    for seat in each(seats):
        most = max(most, held(game.players[seat]))
    found = holding(game, seats, most)
    return NOBODY if several(found) else found
