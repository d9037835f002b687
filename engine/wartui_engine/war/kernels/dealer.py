"""Dealing a game: at random, or each ordering of the deck in turn."""

from wartui_engine.war.kernels.primitives import copy_cards, swap_cards, wrap
from wartui_engine.war.kernels.random_stream import shuffle, shuffle_words
from wartui_engine.war.kernels.state import BLANK, A, Deck, Game, Row


def deal(game: Game, deck: Deck, key: int, players: int) -> None:
    shuffle_deck(game, deck, key)
    cut_deck(game, deck, players)


def shuffle_deck(game: Game, deck: Deck, key: int) -> None:
    """Start a game, with the whole deck in A's row."""
    game.key, game.rounds, game.wars, cards = key, 0, 0, game.players[A].cards
    copy_cards(deck.cards, 0, deck.size, cards, 0)
    for stretch in range(deck.shuffled):
        start, end = deck.starts[stretch], deck.ends[stretch]
        shuffle(game.key, shuffle_words(0, stretch + 1), cards, start, end - start)
    if deck.stock < deck.size:
        fill_blanks(cards, deck.stock)


def fill_blanks(cards: Row, stock: int) -> None:
    next_card = stock
    for place in range(stock):
        is_blank = cards[place] == BLANK
        cards[place] = cards[wrap(next_card if is_blank else place)]
        next_card += is_blank


def cut_deck(game: Game, deck: Deck, players: int) -> None:
    """Hand the others' shares over."""
    for seat in range(players):
        player = game.players[seat]
        hand, pile, end = deck.cuts[2 * seat], deck.cuts[2 * seat + 1], deck.cuts[2 * seat + 2]
        if seat != A:
            copy_cards(game.players[A].cards, hand, end - hand, player.cards, 0)
        player.table, player.hand, player.pile, player.end = 0, 0, pile - hand, end - hand


def walk_deck(deck: Deck) -> None:
    """Step on to the next deal, as an odometer does. A deck that is shuffled walks nowhere."""
    for stretch in range(deck.walked):
        if next_ordering(deck.cards, deck.starts[stretch], deck.ends[stretch]):
            return


def next_ordering(cards: Row, start: int, end: int) -> bool:
    """Step `cards[start:end]` on in dictionary order. The last wraps to the first, with False."""
    tail = end - 1
    while tail > start and cards[wrap(tail - 1)] >= cards[wrap(tail)]:
        tail -= 1
    if tail > start:
        larger = end - 1
        while cards[wrap(larger)] <= cards[wrap(tail - 1)]:
            larger -= 1
        swap_cards(cards, 0, tail - 1, larger)
    low, high = tail, end - 1
    while low < high:
        swap_cards(cards, 0, low, high)
        low, high = low + 1, high - 1
    return tail > start
