"""The two arguments of the paper as tests on a deal, in integers only."""

from collections.abc import MutableSequence, Sequence

from wartui_engine.peer_pressure.kernels.rules import count, other_hand, places


def outnumbers(mine: int, theirs: int) -> bool:
    """Whether mine > φ · theirs, which never holds with equality as φ is irrational."""
    return mine * mine > mine * theirs + theirs * theirs


def main_lemma_wins(mine: int, theirs: int, unbeatable: int) -> bool:
    """Whether the Main Lemma wins for a hand with `unbeatable` cards above all of the other's.

    Each of those wins a battle, which costs the opponent a card and their owner none. Then numbers
    decide. With no such cards this is the lemma's first part, and with only such cards its second.
    """
    return outnumbers(mine, max(theirs - unbeatable, 0))


def wins_by_main_lemma(hand: int, size: int) -> bool:
    mine = count(hand)
    return main_lemma_wins(mine, size - mine, size - places(other_hand(hand, size)))


def largest_block(free: int, left: int) -> tuple[int, int]:
    """The most answers, out of `free`, and the targets, out of `left`, that they beat from above.

    In the Fibonacci pairs 1:1, 2:3, 5:8, 13:21, … the ratio is just under φ, so these blocks waste
    the least, and any other block can be split into them at no loss.
    """
    answers = targets = 1
    while answers + targets <= free and answers + 2 * targets <= left:
        answers, targets = answers + targets, answers + 2 * targets
    return answers, targets


def fit_intervals(
    above: Sequence[int], announcer: int, spoiler: int, blocks: MutableSequence[int]
) -> int:
    """Fit the Main Theorem's interval strategy to a deal. Returns the number of blocks, or -1.

    One player holds `announcer` cards, and the k-th highest has `above[k]` of the other's `spoiler`
    cards above it. A few top cards are left out. Below them, each block is given over 1/φ as many
    higher answers, and its number of targets is written to `blocks`. The spoiler's remaining cards
    must outnumber those left out.

    Leaving out more cards allows larger blocks, which waste less. But each costs φ − 1/φ = 1 card,
    so the attempts end when even blocks with no waste would not do.
    """
    left_out = fewest_left_out(above, announcer)
    while left_out <= announcer and not main_lemma_wins(announcer, spoiler, left_out):
        place, used, fitted = left_out, 0, 0
        while place < announcer and above[place] > used:
            answers, targets = largest_block(above[place] - used, announcer - place)
            blocks[fitted] = targets
            place, used, fitted = place + targets, used + answers, fitted + 1
        if place == announcer and (left_out == 0 or outnumbers(spoiler - used, left_out)):
            return fitted
        left_out += 1
    return -1


def fewest_left_out(above: Sequence[int], announcer: int) -> int:
    """How many top cards must go for the rest never to outnumber the answers above them."""
    left_out = 0
    for place in range(announcer):
        if outnumbers(place + 1 - left_out, above[place]):
            left_out += 1
    return left_out


def count_above(owners: Sequence[bool], announcer: bool, above: MutableSequence[int]) -> int:
    """Fill `above` for `fit_intervals` from the owner of each card. Returns the announcer's count.

    `above` needs one place for each card of the deck.
    """
    held = 0
    for seen in range(len(owners)):
        above[held] = seen - held
        held += owners[len(owners) - 1 - seen] == announcer
    return held
