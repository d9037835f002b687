"""Positions and battles as people type them."""

import re

from wartui_engine.errors import InputError, blaming, quoted
from wartui_engine.peer_pressure.position import Battle, Player, Position

_SEPARATORS = re.compile(r"[\s,;]+")
_BETWEEN_HANDS = re.compile(r"\bvs?\b\.?|\bversus\b|\bagainst\b|[|/]", re.IGNORECASE)
_INTEGER = re.compile(r"[+-]?[0-9]+")
_BETWEEN_CARDS = re.compile(r"\s*(?:vs?|[<>])\s*", re.IGNORECASE)
_THOUSANDS = re.compile(r"[0-9]+,0[0-9]{2}\b")
_NO_CARDS = {"-", "none"}
_MAX_DIGITS = 100


def parse_hands(alice: str, bob: str) -> Position:
    """Two hands of distinct integers, separated by commas or spaces."""
    return Position(_parse_hand(alice, Player.ALICE), _parse_hand(bob, Player.BOB))


def parse_owners(text: str) -> Position:
    """The cards 1, 2, 3, … from the owner of each, lowest first, such as AABAB."""
    owners = _SEPARATORS.sub("", text).upper()
    if stranger := re.search("[^AB]", owners):
        raise InputError(
            f"{quoted(stranger[0])} is not an owner. Write A or B for each card, lowest first, "
            'as in AABAB, or give two hands, such as "1 2 4" and "3 5".'
        )
    alice, bob = (
        [card for card, owner in enumerate(owners, 1) if owner == initial] for initial in "AB"
    )
    return Position(alice, bob)


def parse_position(text: str) -> Position:
    """A position in one piece of text: AABAB, or 1 2 4 vs 3 5."""
    hands = _BETWEEN_HANDS.split(text)
    if len(hands) == 2:
        return parse_hands(*hands)
    if len(hands) > 2 or _INTEGER.search(text):
        raise InputError(
            f"Expected two hands, and found {len(hands)}. Write them as 1 2 4 vs 3 5, "
            "or write the owners, as AABAB."
        )
    return parse_owners(text)


def parse_battles(text: str, start: Position) -> tuple[Battle, ...]:
    """Battles fought in turn from a position, each with Alice's card first: 1v3,2v5."""
    battles: list[Battle] = []
    position = start
    for pairing in _SEPARATORS.split(_BETWEEN_CARDS.sub("v", text).strip(" ,;")):
        cards = pairing.split("v")
        if len(cards) != 2 or not all(cards):
            raise InputError(
                f"{quoted(pairing)} is not a battle. Write Alice's card and Bob's, as in 1v3,2v5."
            )
        with blaming(f"battle {len(battles) + 1}"):
            if position.winner:
                raise InputError("The game is over by then. Leave it out.")
            battles.append(position.battle(*map(_parse_card, cards)))
        position = battles[-1].after
    return tuple(battles)


def _parse_hand(text: str, player: Player) -> list[int]:
    inside = text.strip().strip("[](){}").replace("−", "-")
    if inside.lower() in _NO_CARDS:
        return []
    with blaming(f"{player.label}'s hand"):
        if grouped := _THOUSANDS.search(inside):
            raise InputError(
                f"{quoted(grouped[0])} could be one card or two. Write numbers without commas."
            )
        return [_parse_card(word) for word in _SEPARATORS.split(inside) if word]


def _parse_card(word: str) -> int:
    if not _INTEGER.fullmatch(word):
        raise InputError(f"{quoted(word)} is not a whole number. Write cards such as 1 2 4.")
    if len(word) > _MAX_DIGITS:
        raise InputError(f"{quoted(word)} is too long. Use at most {_MAX_DIGITS} digits.")
    return int(word)
