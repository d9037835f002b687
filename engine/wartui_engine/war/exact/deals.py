"""Every distinct deal of a set-up: numbering them, and playing each once.

Deals that differ only in suits are the same deal. They are numbered in dictionary order.
"""

from collections.abc import Sequence
from dataclasses import replace

from wartui_engine.errors import InputError, LimitError
from wartui_engine.jobs import COMPILING, Job
from wartui_engine.quantities import checked_count
from wartui_engine.war.cards import Card
from wartui_engine.war.dealing import BLANK, DealPlan, count_deals, dealing_of, orderings
from wartui_engine.war.encoding import encode_walk
from wartui_engine.war.runs.run import PLAYING
from wartui_engine.war.runs.tally import Tally
from wartui_engine.war.setup import Setup

MAX_DEALS = 10**10


def nth_deal(setup: Setup, number: int) -> Setup:
    """The same rules, with deal `number` as typed hands."""
    number = checked_count(number, "deal", least=0, most=count_deals(setup) - 1)
    dealing = _nth_row(dealing_of(setup), number)
    stock = iter(dealing.row[sum(dealing.sizes) :])
    row = [next(stock) if card is BLANK else card for card in dealing.row]
    lists = [row[span.start : span.stop] for span in dealing.places]
    return setup.at_position(lists[::2], lists[1::2], setup.discarded)


def play_every_deal(setup: Setup, *, threads: int | None = None, job: Job | None = None) -> Tally:
    """The exact tally of a set-up with no chance in play. Its game numbers are for `nth_deal`."""
    if setup.chance_in_play:
        raise InputError("Chance follows the deal here: choose a fixed pick-up, won cards under.")
    refuse_too_many_deals(setup)
    deals, job = count_deals(setup), job or Job()
    job.report(None, COMPILING)
    from wartui_engine.war.runs.batches import walked_deals
    from wartui_engine.war.runs.pacing import in_batches
    from wartui_engine.war.runs.tallying import tallier

    dealing = dealing_of(setup)
    play = walked_deals(setup, lambda number: encode_walk(setup, _nth_row(dealing, number)), job)
    tally = Tally.blank(setup).as_exact()
    tally_of = tallier(setup, job, tally)
    for batch in in_batches(
        lambda deals, job: tally_of(play(deals, job), deals.start), range(deals), threads, job
    ):
        tally += batch
        job.report(tally.games / deals, PLAYING)
    return tally


def refuse_too_many_deals(setup: Setup) -> None:
    if (deals := count_deals(setup)) > MAX_DEALS:
        raise LimitError(
            f"This set-up has {_spelled(deals)} distinct deals, and the exact odds stop at "
            f"{MAX_DEALS:,}: use fewer cards, or simulate it."
        )


def _nth_row(dealing: DealPlan, number: int) -> DealPlan:
    row, levels = list(dealing.row), (*dealing.ranks, BLANK.rank)
    for span in dealing.shuffled:
        cards = sorted(row[span.start : span.stop], key=lambda card: levels.index(card.rank))
        number, ordering = divmod(number, orderings(cards))
        row[span.start : span.stop] = _nth_ordering(cards, ordering)
    return replace(dealing, row=tuple(row))


def _nth_ordering(cards: Sequence[Card], number: int) -> list[Card]:
    """Each card left leads an equal share of the orderings, counting its twins as different."""
    left, ordered = list(cards), []
    ways = orderings(cards)
    while left:
        ranks = [card.rank for card in left]
        rank = ranks[number * len(left) // ways]
        number -= ways * ranks.index(rank) // len(left)
        ways = ways * ranks.count(rank) // len(left)
        ordered.append(left.pop(ranks.index(rank)))
    return ordered


def _spelled(count: int) -> str:
    digits = str(count)
    return f"{count:,}" if len(digits) <= 18 else f"about {digits[0]}.{digits[1]}e{len(digits) - 1}"
