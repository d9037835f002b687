"""All the luck in a game, as a pure function of the seed and the game's number.

The generator is SplitMix64 (Steele, Lea and Flood, 2014), whose n-th word can be computed without
the ones before. The seed's stream gives each game a key. In that key's stream, every shuffle that
the game could need has a stretch of words to itself, and the coins that order a battle's two cards
lie at the words 0, -1, -2, …, one bit a round. So no draw depends on which others were made.

Saved runs depend on every detail here.
"""

from wartui_engine.war.kernels.primitives import head_start, overflow, swap_cards, wrap
from wartui_engine.war.kernels.state import MOST_PLAYERS, B, Game, Row

# What a round can shuffle. Round 0 is the deal, whose shuffles are numbered from 1.
A_PILE, B_PILE, POT, C_PILE = 1, 2, 3, 4
A_STACK = C_PILE + MOST_PLAYERS - 2

GOLDEN_GAMMA = 0x9E3779B97F4A7C15
ONE_WORD_CARDS = 16
"""A shuffle of up to this many cards takes a single word, which `simd.shuffle` relies on."""


def random_word(key: int, index: int) -> int:
    word = wrap(key + index * GOLDEN_GAMMA)
    word = wrap((word ^ word >> 30) * 0xBF58476D1CE4E5B9)
    word = wrap((word ^ word >> 27) * 0x94D049BB133111EB)
    return word ^ word >> 31


def game_key(seed: int, number: int) -> int:
    return random_word(random_word(seed, 1), number + 1)


def coins_after(key: int, rounds: int) -> int:
    """The coins of the 64 rounds that follow `rounds`, lowest bit first."""
    block, used = rounds >> 6, rounds & 63
    this, following = random_word(key, -block), random_word(key, -block - 1)
    return wrap(this >> used | following << 1 << 63 - used)


def shuffle_words(in_round: int, what: int) -> int:
    """The index at which the words of one shuffle begin."""
    return (what >> 2 << 57) + (4 * in_round + (what & 3) << 24)


def shuffle_pile(game: Game, seat: int) -> None:
    player, what = game.players[seat], A_PILE + seat if seat <= B else C_PILE + seat - 2
    words = shuffle_words(game.rounds, what)
    shuffle(game.key, words, player.cards, player.pile, player.end - player.pile)


def shuffle_pot(game: Game, seat: int, start: int) -> None:
    """A battle's two cards go by the round's coin, which the lanes can read many rounds ahead."""
    player = game.players[seat]
    if player.end - start > 2:
        shuffle(game.key, shuffle_words(game.rounds, POT), player.cards, start, player.end - start)
    else:
        swap_cards(player.cards, start, start + (coins_after(game.key, game.rounds - 1) & 1))


def shuffle_stack(game: Game, seat: int, start: int) -> None:
    """Shuffle the cards that a player has taken back at a standoff."""
    player, words = game.players[seat], shuffle_words(game.rounds, A_STACK + seat)
    shuffle(game.key, words, player.cards, start, player.end - start)


def shuffle(key: int, index: int, cards: Row, start: int, count: int) -> None:
    """Fisher and Yates's shuffle: each card in turn changes places with itself or an earlier one.

    One word makes as many of these choices as it safely can (Brackett-Rozinsky and Lemire, 2024).
    """
    done = 1
    while done < count:
        reach = min(ONE_WORD_CARDS if done == 1 else done + 8 if done < 64 else done + 4, count)
        word, ways, index = random_word(key, index), 1, index + 1
        if done == 1:
            done, word, ways = head_start(cards, start, reach, word)
        while done < reach:
            swap_cards(cards, start + done, start + overflow(word, done + 1))
            done += 1
            word, ways = wrap(word * done), ways * done
        if not unbiased(word, ways):
            done = 1


def unbiased(leftover: int, ways: int) -> bool:
    """Whether a word chose fairly among `ways`, judged by what is left of it (Lemire, 2019).

    The words do not divide evenly among the ways. After one of the very few surplus words the
    shuffle starts over, so every order is exactly as likely as every other.
    """
    return leftover >= wrap(ways) or leftover >= wrap(-ways) % wrap(ways)
