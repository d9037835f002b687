"""All the luck in a game, as a pure function of the seed and the game's number.

The generator is SplitMix64 (Steele, Lea and Flood, 2014), whose n-th word can be computed without
the ones before. The seed's stream gives each game a key. In that key's stream, every shuffle that
the game could need has a stretch of words to itself, and the coins that order a battle's two cards
lie at the words 0, -1, -2, …, one bit a round. So no draw depends on which others were made.

Saved runs depend on every detail here.
"""

from functools import cache
from math import prod

from wartui_engine.war.kernels.primitives import head_start, overflow, swap_cards, wrap
from wartui_engine.war.kernels.state import MOST_PLAYERS, B, Game, Row

# What a round can shuffle. Round 0 is the deal, whose shuffles are numbered from 1.
A_PILE, B_PILE, POT, C_PILE = 1, 2, 3, 4
A_STACK = C_PILE + MOST_PLAYERS - 2

GOLDEN_GAMMA = 0x9E3779B97F4A7C15
EIGHTS_END = 64
"""After the first word each takes eight cards as far as this, and from there on four."""
ONE_WORD_CARDS = 16
"""A shuffle of up to this many cards takes a single word, which `simd.shuffle` relies on."""


def key_from(key: int, index: int) -> int:
    """The key of the same stream, counted from a later word."""
    return wrap(key + index * GOLDEN_GAMMA)


def random_word(key: int, index: int) -> int:
    word = key_from(key, index)
    word = wrap((word ^ word >> 30) * 0xBF58476D1CE4E5B9)
    word = wrap((word ^ word >> 27) * 0x94D049BB133111EB)
    return word ^ word >> 31


def game_key(seed: int, number: int) -> int:
    return random_word(random_word(seed, 1), number + 1)


def coin_of(key: int, in_round: int) -> int:
    return random_word(key, -(in_round - 1 >> 6)) >> (in_round - 1 & 63) & 1


def coins_after(key: int, rounds: int) -> int:
    """The coins of the 64 rounds that follow `rounds`, lowest bit first."""
    block, used = rounds >> 6, rounds & 63
    this, following = random_word(key, -block), random_word(key, -block - 1)
    return wrap(this >> used | following << 1 << 63 - used)


def shuffle_words(in_round: int, what: int) -> int:
    """The index at which the words of one shuffle begin."""
    return (what >> 2 << 57) + (4 * in_round + (what & 3) << 24)


def pile_of(seat: int) -> int:
    return A_PILE + seat if seat <= B else C_PILE + seat - 2


def shuffle_pile(game: Game, seat: int) -> None:
    player, words = game.players[seat], shuffle_words(game.rounds, pile_of(seat))
    shuffle(game.key, words, player.cards, player.pile, player.end - player.pile)


def shuffle_pot(game: Game, cards: Row, start: int, end: int) -> None:
    """A battle's two cards go by the round's coin, which the lanes can read many rounds ahead."""
    if end - start > 2:
        shuffle(game.key, shuffle_words(game.rounds, POT), cards, start, end - start)
    else:
        swap_cards(cards, start, 0, coin_of(game.key, game.rounds))


def shuffle_stack(game: Game, seat: int, start: int, end: int) -> None:
    """Shuffle the cards that a player has taken back at a standoff."""
    words = shuffle_words(game.rounds, A_STACK + seat)
    shuffle(game.key, words, game.players[seat].cards, start, end - start)


def shuffle(key: int, index: int, cards: Row, start: int, count: int) -> None:
    """Fisher and Yates's shuffle: each card in turn changes places with itself or an earlier one.

    One word makes as many of these choices as it safely can (Brackett-Rozinsky and Lemire, 2024).
    """
    shuffle_from(0, key, index, cards, start, count)


def shuffle_from(done: int, key: int, index: int, cards: Row, start: int, count: int) -> None:
    """Carry on a shuffle in which so many cards are done. A rejected word starts it over."""
    while done < count:
        word, reach, index = random_word(key, index), min(reach_of_word(done), count), index + 1
        done = reach if shuffle_on(word, cards, start, reach, done, reach) else 0


def reach_of_word(done: int) -> int:
    """How many cards are shuffled after one more word."""
    return ONE_WORD_CARDS if done == 0 else done + (8 if done < EIGHTS_END else 4)


def shuffle_on(word: int, cards: Row, start: int, count: int, done: int, reach: int) -> bool:
    """Bring in the cards from `done` up to `reach`, and say whether the word chose fairly.

    A caller with many shuffles of different sizes may give them all the same `reach`.
    """
    ways = ways_up_to(min(count, reach))
    is_fair = unbiased(wrap(word * ways), ways)
    if done == 0:
        done = head_start(cards, start, min(count, reach), word, reach)
    for step in range(reach - done):
        newest = done + step
        chosen = overflow(word, newest + 1)
        swap_cards(cards, start, newest, chosen if newest < count else newest)
        word = wrap(word * (newest + 1))
    return is_fair


@cache
def ways_up_to(count: int) -> int:
    """Among how many ways the last word of a shuffle of so many cards chooses."""
    done = 0
    while reach_of_word(done) < count:
        done = reach_of_word(done)
    return prod(range(done + 1, count + 1))


def unbiased(leftover: int, ways: int) -> bool:
    """Whether a word chose fairly among `ways`, judged by what is left of it (Lemire, 2019).

    The words do not divide evenly among the ways. After one of the very few surplus words the
    shuffle starts over, so every order is exactly as likely as every other.
    """
    return leftover >= wrap(ways) or leftover >= wrap(-ways) % wrap(ways)
