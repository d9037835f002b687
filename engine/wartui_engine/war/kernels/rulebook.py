"""The rules of War: the deal, and one round. Read `play_round` first.

See `state` for how a player's cards are held.
"""

from wartui_engine.war.kernels.primitives import announce, copy_cards, level_at
from wartui_engine.war.kernels.random_stream import (
    A_CARDS,
    B_CARDS,
    POT,
    coins_after,
    shuffle,
    shuffle_words,
)
from wartui_engine.war.kernels.state import (
    A_WINS,
    B_WINS,
    DRAW,
    DRAWN,
    HIGH_FIRST,
    LAID_DOWN,
    LAID_UP,
    LAST_CARD,
    LAST_PAIR_FIRST,
    LOSER_FIRST,
    PLAYING,
    RESHUFFLED,
    REWIND_AFTER,
    SHUFFLE,
    TOOK_UP,
    UNDER,
    WINNER_FIRST,
    Deck,
    Game,
    Player,
    Row,
    Rules,
)


def deal(game: Game, deck: Deck, key: int) -> None:
    shuffle_deck(game, deck, key)
    cut_deck(game, deck)


def shuffle_deck(game: Game, deck: Deck, key: int) -> None:
    """Start a game, with the whole deck in A's row."""
    game.key, game.rounds, game.wars, cards = key, 0, 0, game.a.cards
    copy_cards(deck.cards, 0, deck.end, cards, 0)
    shuffle(game.key, shuffle_words(0, A_CARDS), cards, deck.first_start, deck.first_count)
    shuffle(game.key, shuffle_words(0, B_CARDS), cards, deck.second_start, deck.second_count)


def cut_deck(game: Game, deck: Deck) -> None:
    """Hand B's share over."""
    a, b = game.a, game.b
    copy_cards(a.cards, deck.b_hand, deck.end - deck.b_hand, b.cards, 0)
    a.table, a.hand, a.pile, a.end = 0, 0, deck.a_pile, deck.b_hand
    b.table, b.hand, b.pile, b.end = 0, 0, deck.b_pile - deck.b_hand, deck.end - deck.b_hand


def play_round(game: Game, rules: Rules) -> int:
    """Play one round with all its wars, and say how the game stands."""
    a, b = game.a, game.b
    game.rounds += 1
    clear_table(a)
    clear_table(b)
    lay_pair(game, 0)
    while showing(a) == showing(b):
        game.wars += 1
        if min(held(a), held(b)) <= rules.face_down:
            outcome = when_short(game, rules)
            if outcome != PLAYING:
                return outcome
        for to_follow in range(rules.face_down, -1, -1):
            lay_pair(game, to_follow)
    winner, loser = (a, b) if beats(showing(a), showing(b), rules) else (b, a)
    take_up(game, rules, winner, loser)
    return standing(game)


def held(player: Player) -> int:
    """The cards in the hand and on the pile."""
    return player.end - player.hand


def laid(player: Player) -> int:
    return player.hand - player.table


def showing(player: Player) -> int:
    """The level of the player's face-up card, which is the last one they laid."""
    return level_at(player.cards, player.hand - 1)


def beats(level: int, other: int, rules: Rules) -> bool:
    upset = abs(level - other) == rules.upset_gap
    return (level > other) != upset


def standing(game: Game) -> int:
    """Between rounds, a player with no cards has lost."""
    if held(game.a) == 0:
        return B_WINS
    return A_WINS if held(game.b) == 0 else PLAYING


def when_short(game: Game, rules: Rules) -> int:
    """How the game stands when a player holds too few cards for the next step of a war."""
    in_a, in_b = held(game.a), held(game.b)
    if rules.short == LAST_CARD:
        return PLAYING if in_a + in_b > 0 else DRAWN
    if rules.short == DRAW or in_a == in_b:
        return DRAWN
    return A_WINS if in_a > in_b else B_WINS


def lay_pair(game: Game, to_follow: int) -> None:
    lay(game, game.a, A_CARDS, to_follow)
    lay(game, game.b, B_CARDS, to_follow)


def lay(game: Game, player: Player, whose: int, to_follow: int) -> None:
    """Lay a card, if the player has one: face down while more can follow it, else face up."""
    if player.hand == player.pile:
        if held(player) == 0:
            return
        shuffle(
            game.key, shuffle_words(game.rounds, whose), player.cards, player.pile, held(player)
        )
        player.pile = player.end
        announce(game, RESHUFFLED, player)
    player.hand += 1
    announce(game, LAID_DOWN if to_follow and held(player) else LAID_UP, player)


def take_up(game: Game, rules: Rules, winner: Player, loser: Player) -> None:
    """Put everything on the table behind the winner's cards, in the order of the pick-up rule."""
    cards, start, size = winner.cards, winner.end, laid(winner) + laid(loser)
    gather(game, rules.pickup, winner, loser)
    if rules.pickup == HIGH_FIRST:
        sort_high_first(cards, start, size)
    elif rules.pickup == SHUFFLE:
        shuffle_pot(game, cards, start, size)
    winner.end += size
    if rules.won_cards == UNDER:
        winner.pile = winner.end
    announce(game, TOOK_UP, winner)


def gather(game: Game, pickup: int, winner: Player, loser: Player) -> None:
    if pickup == WINNER_FIRST:
        gather_stacks(winner, loser, winner.cards, winner.end)
    elif pickup == LOSER_FIRST:
        gather_stacks(loser, winner, winner.cards, winner.end)
    elif pickup == LAST_PAIR_FIRST:
        gather_pairs_backwards(winner, loser, winner.cards, winner.end)
    else:
        gather_stacks(game.a, game.b, winner.cards, winner.end)


def gather_stacks(first: Player, second: Player, cards: Row, at: int) -> None:
    copy_cards(first.cards, first.table, laid(first), cards, at)
    copy_cards(second.cards, second.table, laid(second), cards, at + laid(first))


def gather_pairs_backwards(first: Player, second: Player, cards: Row, at: int) -> None:
    for pair in range(max(laid(first), laid(second)) - 1, -1, -1):
        for player in (first, second):
            if pair < laid(player):
                cards[at] = player.cards[player.table + pair]
                at += 1


def sort_high_first(cards: Row, start: int, size: int) -> None:
    for unsorted in range(start + 1, start + size):
        card, place = cards[unsorted], unsorted
        while place > start and cards[place - 1] < card:
            cards[place] = cards[place - 1]
            place -= 1
        cards[place] = card


def shuffle_pot(game: Game, cards: Row, start: int, size: int) -> None:
    """A battle's two cards go by the round's coin, which the lanes can read many rounds ahead."""
    if size > 2:
        shuffle(game.key, shuffle_words(game.rounds, POT), cards, start, size)
    elif coins_after(game.key, game.rounds - 1) & 1:
        cards[start], cards[start + 1] = cards[start + 1], cards[start]


def clear_table(player: Player) -> None:
    if player.hand > REWIND_AFTER:
        rewind(player)
    player.table = player.hand


def rewind(player: Player) -> None:
    """Between rounds, slide the cards held back to the start of their row."""
    crept = player.hand
    copy_cards(player.cards, crept, held(player), player.cards, 0)
    player.hand, player.pile, player.end = 0, player.pile - crept, player.end - crept
