"""The lists of cards in JSON: lists, lists under names, or a table, however deeply wrapped."""

import json
from dataclasses import fields
from typing import Any

from wartui_engine.errors import InputError, blaming, quoted
from wartui_engine.war.hand_files.lists import (
    DECK,
    CardList,
    check_size,
    holds_cards,
    seat_of,
    size_of,
)
from wartui_engine.war.hand_files.tables import (
    CARD_NAMES,
    is_aside,
    is_column_name,
    lists_in_table,
    plain,
)
from wartui_engine.war.notation import is_suit, written
from wartui_engine.war.setup import Setup

_WRAPPERS = ("deal", "hands", "players", "piles", "data", "input")
_REMARKS = {"title", "name", "source", "comment", "description", "note"}


def parse_json(text: str) -> Any:
    """The value in a text, or the list of its objects if it has one a line. Numbers stay text."""
    check_size(text.count(","))
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_int=_Digits)
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text.lstrip().startswith("{"):
            return [decoder.decode(line) for line in text.splitlines() if line.strip()]
        raise


def lists_in_json(value: Any, players: int) -> list[CardList]:
    value = _unindexed(value)
    if isinstance(value, dict):
        return _in_object(value, players)
    if not isinstance(value, list):
        return [_list_of(DECK, value)]
    if value and all(isinstance(item, dict) for item in value):
        return _in_records(value, players)
    if all(_is_one_card(item) for item in value):
        return [_list_of(DECK, value)]
    if all(isinstance(row, list) and row for row in value):
        titles = [_cell(title) for title in value[0]]
        known = sum(is_column_name(title) or seat_of(title) is not None for title in titles)
        if value[1:] and known > 1 and not all(map(holds_cards, titles)):
            return _in_table(titles, value[1:], players)
        labels = [row[0] for row in value if type(row[0]) is str and row[1:]]
        cards = [label for label in labels if holds_cards(label) and seat_of(label) is None]
        if len(labels) == len(value) and not cards and not all(map(holds_cards, labels)):
            return _in_table(["player", "cards"], value, players)
    return [_list_of(f"list {number}", hand) for number, hand in enumerate(value, 1)]


class _Digits(str):
    """A whole number as it was written, since converting a huge one is slow."""


def _in_object(entries: dict[str, Any], players: int) -> list[CardList]:
    if isinstance(entries.get("columns"), list) and isinstance(entries.get("data"), list):
        return _in_split_table(entries, players)
    held = {key: _unindexed(value) for key, value in entries.items() if _may_hold_cards(key, value)}
    seated = {key: value for key, value in held.items() if seat_of(key) is not None}
    wrappers = [key for name in _WRAPPERS for key in held if key.lower() == name]
    if not seated and wrappers:
        held = {wrappers[0]: held[wrappers[0]]}
    _refuse_rules(entries.keys() - held.keys() - set(wrappers))
    if not seated and len(held) <= players and (counts := held.keys() & {"counts", "sizes"}):
        raise InputError(
            f"the JSON's {quoted(min(counts))} are no hand: give a list for each hand."
        )
    if len(held) == 1 and not seated:
        ((key, value),) = held.items()
        lists = lists_in_json(value, players)
        if [cards.name for cards in lists] == [DECK] and plain(key) in (
            "hand",
            "player",
            "players",
        ):
            lists[0].name = key
        return lists
    columns = [value for value in held.values() if isinstance(value, list)]
    titles = [title for title in held if is_column_name(title)]
    names_cards = any(plain(title) in CARD_NAMES or title[-1:].isdigit() for title in held)
    is_square = len(columns) == len(held) and len(set(map(len, columns))) == 1
    if titles and is_square and (len(held) > players or (names_cards and titles == list(held))):
        return _in_table(list(held), list(zip(*columns, strict=True)), players)
    main = [key for key in held if not is_aside(key)]
    if len(main) == 1 and plain(main[0]) in CARD_NAMES:
        return _in_object({main[0]: held[main[0]]}, players)
    if seated:
        held = {
            key: value
            for key, value in held.items()
            if key in seated or (isinstance(value, list) and holds_cards(_cell(value)))
        }
    return [_list_of(key, value) for key, value in held.items()]


def _in_split_table(entries: dict[str, Any], players: int) -> list[CardList]:
    """As pandas writes a table with `orient="split"`."""
    labels = entries.get("index")
    rows = [row if isinstance(row, list) else [row] for row in entries["data"]]
    labels = labels if isinstance(labels, list) else [""] * len(rows)
    rows = [[label, *row] for label, row in zip(labels, rows, strict=False)]
    return _in_table(["", *map(_cell, entries["columns"])], rows, players)


def _refuse_rules(keys: set[str]) -> None:
    rules = {field.name for field in fields(Setup)} - {"players"}
    for key in sorted(keys):
        if key.lower().replace("-", "_") in rules:
            raise InputError(f"the JSON sets {quoted(key)}, and a file holds only cards: drop it.")


def _may_hold_cards(key: str, value: Any) -> bool:
    if key.lower() in _REMARKS and not isinstance(value, list | dict):
        return False
    is_text = type(value) is str and holds_cards(value) and not is_column_name(key)
    is_list = isinstance(value, list | dict) or (type(value) is str and plain(key) in CARD_NAMES)
    return seat_of(key) is not None or is_list or is_text


def _in_records(records: list[dict[str, Any]], players: int) -> list[CardList]:
    titles = list(dict.fromkeys(key for record in records for key in record))
    check_size(len(titles) * len(records))
    return _in_table(titles, [[record.get(key) for key in titles] for record in records], players)


def _in_table(titles: list[str], rows: list[Any], players: int) -> list[CardList]:
    cells = {f"item {number}": list(map(_cell, row)) for number, row in enumerate(rows, 1)}
    return lists_in_table("the JSON", titles, cells, players)


def _list_of(name: str, value: Any) -> CardList:
    value = _unindexed(value)
    with blaming(quoted(name)):
        if isinstance(value, dict):
            keys = [key for key in value if plain(key) in CARD_NAMES]
            lists = [value[key] for key in keys if not isinstance(value[key], _Digits)]
            value = lists[0] if len(lists) == 1 else value
        if isinstance(value, _Digits):
            raise InputError(f"{quoted(value)} is not a hand: give text or a list of cards.")
        if isinstance(value, list):
            cards = [_card_in(item) or item for item in value]
            while cards and cards[-1] is None:
                cards.pop()
            value = cards
        return CardList(name, {quoted(name): written(value)})


def _card_in(item: Any) -> str:
    """The card written as `{"rank": "Q", "suit": "hearts"}` or `["Q", "hearts"]`, or nothing."""
    if isinstance(item, dict):
        entries = {plain(key): str(value) for key, value in item.items()}
        ranks = [entries[name] for name in CARD_NAMES if size_of(entries.get(name, "")) == 1]
        rank, suit = next(iter(ranks), ""), entries.get("suit", "")
    elif isinstance(item, list) and len(item) == 2:
        rank, suit = sorted(map(str, item), key=is_suit)
        rank = rank if is_suit(suit) else ""
    else:
        return ""
    return f"{rank} {suit}" if is_suit(suit) and holds_cards(f"{rank} {suit}") else rank


def _is_one_card(item: Any) -> bool:
    return bool(_card_in(item)) if isinstance(item, list | dict) else size_of(str(item)) == 1


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(_card_in(item) or str(item) for item in value)
    return "" if value is None else _card_in(value) or str(value)


def _unindexed(value: Any) -> Any:
    """Pandas writes a list as an object with its indexes as keys."""
    if isinstance(value, dict) and value and list(value) == list(map(str, range(len(value)))):
        return list(value.values())
    return value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise InputError(f"the JSON has the key {quoted(key)} twice: keep one.")
        entries[key] = value
    return entries
