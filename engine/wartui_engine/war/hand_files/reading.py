"""Both hands from a file or standard input."""

import json
import re
import sys
from decimal import Decimal
from pathlib import Path
from typing import Any

from wartui_engine.errors import InputError, LimitError, blaming, quoted
from wartui_engine.war.cards import JOKER, Hand
from wartui_engine.war.hand_files.layouts import Pieces, pieces_of, read_lines
from wartui_engine.war.hand_files.player_names import in_seat_order
from wartui_engine.war.notation import parse_hand, parse_hands, words_of, written

MAX_FILE_BYTES = 2**20

_JSON_START = re.compile(r'\s*(\{\s*"|\[\s*\[)')
_JSON_REMARKS = {"title", "name", "source", "comment", "description", "note"}


def read_hands(path: str | Path, *, may_wait: bool = True) -> tuple[Hand, Hand]:
    """A's and B's hands from a file in any known layout. The text `-` is standard input.

    Without `may_wait`, a pipe or a device is refused, since reading one can block for ever.
    """
    with blaming("standard input" if path == "-" else repr(str(path))):
        try:
            content = _first_bytes(path, MAX_FILE_BYTES + 1, may_wait)
        except (OSError, ValueError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise InputError(f"{cause.lower().rstrip('.')}: name a file of hands.") from None
        if len(content) > MAX_FILE_BYTES:
            raise LimitError("it is over 1 MB: a file of hands holds just the two hands.")
        try:
            return hands_in(content.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise InputError("it is not UTF-8 text: save it as plain text in UTF-8.") from None


def hands_in(text: str) -> tuple[Hand, Hand]:
    """A's and B's hands from the text of a file."""
    titles, lines = read_lines(text)
    first, last = (lines[0].number - 1, lines[-1].number) if lines else (0, 0)
    # Blank lines stand in for the titles, so that JSON's line numbers are the file's.
    body = "\n" * first + "\n".join(text.splitlines()[first:last])
    a, b = _json_pieces(body) if _JSON_START.match(body) else pieces_of(lines, titles)
    hands = parse_hands(a | b)
    return _joined(a, hands), _joined(b, hands)


def column_of_cards(text: str) -> Hand | None:
    """The one hand in a text that has a card a line, like a column copied from a spreadsheet."""
    if any(words_of(line)[1:] for line in text.splitlines()):
        return None
    try:
        hand = parse_hand(text)
    except InputError:
        return None
    # A bare number above cards with suits is a count, and this a file that miscounts.
    suited = [bool(card.suit) for card in hand.cards if card != JOKER]
    return hand if all(suited) or not any(suited) else None


def _first_bytes(path: str | Path, size: int, may_wait: bool) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read(size)
    path = Path(path).expanduser()
    if not may_wait and path.exists() and not path.is_file():
        raise OSError("it is not an ordinary file")
    with path.open("rb") as file:
        return file.read(size)


def _joined(pieces: Pieces, hands: dict[str, Hand]) -> Hand:
    parts = [hands[place] for place in pieces]
    for place in list(pieces)[:-1]:
        if hands[place].rest:
            raise InputError(f"{place}: rest lies below the typed cards: move it to the end.")
    cards = tuple(card for part in parts for card in part.cards)
    return Hand(cards, any(part.rest for part in parts))


def _json_pieces(text: str) -> list[Pieces]:
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats, parse_int=Decimal)
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}, column {error.colno}: this is not JSON ({error.msg.lower()})."
        ) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply: it needs just two lists.") from None
    if isinstance(value, dict):
        named = {key: hand for key, hand in value.items() if key.lower() not in _JSON_REMARKS}
    else:
        named = {f"list {number}": hand for number, hand in enumerate(value, 1)}
    if len(named) != 2:
        raise InputError(
            f"the JSON has {len(named)} {'entry' if len(named) == 1 else 'entries'} "
            f"({quoted(', '.join(named))}): "
            'keep just the two hands, as in {"a": [1, 3], "b": [2, 4]}.'
        )
    hands = []
    for name, hand in named.items():
        with blaming(quoted(name)):
            hands.append((name, {quoted(name): written(hand)}))
    return in_seat_order(hands)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise InputError(f"the JSON has the key {quoted(key)} twice: keep one.")
        entries[key] = value
    return entries
