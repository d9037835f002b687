"""The hands, or the deck, in a file or on standard input."""

import json
import re
import sys
from pathlib import Path

from wartui_engine.errors import InputError, LimitError, blaming, quoted
from wartui_engine.war.cards import Hand
from wartui_engine.war.hand_files.counts import check_counts
from wartui_engine.war.hand_files.json_shapes import lists_in_json, parse_json
from wartui_engine.war.hand_files.lines import lines_of
from wartui_engine.war.hand_files.lists import (
    DECK,
    SEATS,
    CardList,
    all_suited,
    in_seat_order,
    is_the_deck,
    size_of,
)
from wartui_engine.war.hand_files.text import lists_in_text
from wartui_engine.war.notation import parse_hand, parse_hands
from wartui_engine.wording import counted

MAX_FILE_BYTES = 2**20

_JSON_START = re.compile(r"""\s*(\{\s*["']|\[\s*[\[{])""")
_BARE_KEY = re.compile(r"([{,]\s*+)(\w++) ?:")
_FENCE = re.compile(r"\s*(```|#).*")


def read_deal(
    path: str | Path, players: int = 2, ranking: str = "usual", *, may_wait: bool = True
) -> dict[str, Hand]:
    """What `deal_in` finds in a file. The text `-` is standard input.

    Without `may_wait`, a pipe or a device is refused, since reading one can block for ever.
    """
    with blaming("standard input" if path == "-" else repr(str(path))):
        try:
            content = _first_bytes(path, MAX_FILE_BYTES + 1, may_wait)
        except (OSError, ValueError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise InputError(f"{cause.lower().rstrip('.')}: name a file of hands.") from None
        if len(content) > MAX_FILE_BYTES:
            raise LimitError("it is over 1 MB: a file of hands holds the cards of one game.")
        try:
            return deal_in(content.decode("utf-8-sig"), players, ranking)
        except UnicodeDecodeError:
            raise InputError("it is not UTF-8 text: save it as plain text in UTF-8.") from None


def deal_in(text: str, players: int = 2, ranking: str = "usual") -> dict[str, Hand]:
    """The cards in the text of a file, under the names that `Setup` takes: `a`, `b`… or `deck`."""
    lists = _lists_in(text, players)
    is_deck = [cards.name for cards in lists] == [DECK]
    others = [cards for cards in lists if not is_the_deck(cards.name)]
    if 0 < len(others) < len(lists):
        raise InputError(f"{_place_of(others[0])} stands beside a whole deck: drop one of them.")
    texts = {place: text for cards in lists for place, text in cards.pieces.items()}
    pieces = parse_hands(texts, ranking)
    if not is_deck and len(lists) != players:
        raise _wrong_number(lists, players)
    check_counts(lists)
    seated = {DECK: lists[0]} if is_deck else dict(zip(SEATS, in_seat_order(lists), strict=False))
    deal = {name: _joined(cards, pieces) for name, cards in seated.items()}
    if is_deck and (deal[DECK].rest or len(deal[DECK].cards) < players):
        raise _wrong_number(lists, players)
    return deal


def read_hands(path: str | Path, players: int = 2, ranking: str = "usual") -> tuple[Hand, ...]:
    """Each player's hand from a file, A's first. A deck is dealt round the table."""
    return _hands_of(read_deal(path, players, ranking), players)


def hands_in(text: str, players: int = 2, ranking: str = "usual") -> tuple[Hand, ...]:
    """Each player's hand from the text of a file, A's first. A deck is dealt round the table."""
    return _hands_of(deal_in(text, players, ranking), players)


def column_of_cards(text: str) -> Hand | None:
    """The one hand in a text that has a card a line, like a column copied from a spreadsheet."""
    lines = text.strip().splitlines()
    # A bare number above cards with suits is a count, and this a file that miscounts.
    if any(size_of(line) > 1 for line in lines) or (
        all_suited(lines[-1:]) and not all_suited(lines)
    ):
        return None
    try:
        return parse_hand(text)
    except InputError:
        return None


def _hands_of(deal: dict[str, Hand], players: int) -> tuple[Hand, ...]:
    if DECK in deal:
        return tuple(Hand(deal[DECK].cards[seat::players]) for seat in range(players))
    return tuple(deal.values())


def _first_bytes(path: str | Path, size: int, may_wait: bool) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read(size)
    path = Path(path).expanduser()
    if not may_wait and path.exists() and not path.is_file():
        raise OSError("it is not an ordinary file")
    with path.open("rb") as file:
        return file.read(size)


def _lists_in(text: str, players: int) -> list[CardList]:
    written = text.splitlines()
    start = next((row for row, line in enumerate(written) if line.lstrip()[:1] in ("{", "[")), None)
    if start is None or not all(line.is_prose for line in lines_of("\n".join(written[:start]))):
        return lists_in_text(lines_of(text), players)
    # Blank lines stand in for the titles, so that JSON's line numbers are the file's.
    body = "\n" * start + "\n".join("" if _FENCE.match(line) else line for line in written[start:])
    try:
        # Python and JavaScript print JSON, but for their quotes.
        as_json = body if '"' in body else _BARE_KEY.sub(r'\1"\2":', body.replace("'", '"'))
        return lists_in_json(parse_json(as_json), players)
    except json.JSONDecodeError as error:
        if not (_JSON_START.match(body) and "," in body):
            return lists_in_text(lines_of(text), players)
        raise InputError(
            f"line {error.lineno}, column {error.colno}: this is not JSON ({error.msg.lower()})."
        ) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply: it needs just a list a hand.") from None


def _joined(cards: CardList, pieces: dict[str, Hand]) -> Hand:
    for place in list(cards.pieces)[:-1]:
        if pieces[place].rest:
            raise InputError(f"{place}: rest lies below the typed cards: move it to the end.")
    parts = [pieces[place] for place in cards.pieces]
    return Hand(tuple(card for part in parts for card in part.cards), any(p.rest for p in parts))


def _place_of(cards: CardList) -> str:
    return cards.heading or next(iter(cards.pieces), quoted(cards.name))


def _wrong_number(lists: list[CardList], players: int) -> InputError:
    if not lists:
        return InputError("it has no hands: write a hand a line, or as 1 3 5 | 2 4.")
    places = list(map(_place_of, lists))
    found = f"{counted(len(lists), 'hand')} ({'; '.join(places[:4])}{'; …' * (len(places) > 4)})"
    fixes = [f"keep {players}" if len(lists) > players else "write a hand a line"]
    if 1 < len(lists) <= len(SEATS):
        fixes.append(f"set players to {len(lists)}")
    if len(lists) > players and not any(cards.name for cards in lists):
        in_columns = max(cards.size for cards in lists) <= players + 1
        fixes.append("head the columns A,B" if in_columns else "write Deck: above one deck")
    return InputError(f"it has {found} for {players} players: {', or '.join(fixes)}.")
