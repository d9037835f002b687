"""All the luck in a game, as a pure function of the seed and the game's number.

The generator is SplitMix64 (Steele, Lea and Flood, 2014), whose n-th word can be computed without
the ones before. The seed's stream gives each game a key. From that key, shuffles read words 1, 2,
3, … and the coins that order a battle's two cards read words 0, -1, -2, …, one bit a round.

Saved runs depend on every detail here.
"""

from wartui_engine.war.kernels.primitives import overflow, wrap
from wartui_engine.war.kernels.state import Game, Row

GOLDEN_GAMMA = 0x9E3779B97F4A7C15
SWAPS_PER_WORD = 6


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


def next_word(game: Game) -> int:
    game.draws += 1
    return random_word(game.key, game.draws)


def shuffle(game: Game, cards: Row, start: int, count: int) -> None:
    """Fisher and Yates's shuffle, six swaps to a word (Brackett-Rozinsky and Lemire, 2024)."""
    while count > 1:
        word, ways = next_word(game), 1
        for done in range(SWAPS_PER_WORD):
            choices = max(count - done, 1)
            last, chosen = wrap(start + choices - 1), wrap(start + overflow(word, choices))
            cards[last], cards[chosen] = cards[chosen], cards[last]
            word, ways = wrap(word * choices), ways * choices
        if unbiased(word, ways):
            count -= SWAPS_PER_WORD


def unbiased(leftover: int, ways: int) -> bool:
    """Whether a word chose fairly among `ways`, judged by what is left of it (Lemire, 2019).

    The words do not divide evenly among the ways. After one of the very few surplus words, the
    same cards are chosen again, so that every order is exactly as likely as every other.
    """
    return leftover >= wrap(ways) or leftover >= wrap(-ways) % wrap(ways)
