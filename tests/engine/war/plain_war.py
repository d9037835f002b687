"""War once more, straight from docs/rules.md, on lists: an independent check of the rulebook.

It leaves chance out, and finds cycles by remembering every position.
"""

from itertools import zip_longest


def plain_war(a, b, setup):
    """The outcome, rounds, wars and period of a game between two lists of ranks."""
    a, b, wars, seen = list(a), list(b), 0, {}
    extremes = {min(a + b), max(a + b)}
    for rounds in range(setup.max_rounds + 1):
        if not a or not b:
            return "a" if a else "b", rounds, wars, None
        if (position := (tuple(a), tuple(b))) in seen:
            return "cycle", rounds, wars, rounds - seen[position]
        seen[position] = rounds
        if rounds == setup.max_rounds:
            break
        from_a, from_b = [a.pop(0)], [b.pop(0)]
        while from_a[-1] == from_b[-1]:
            wars += 1
            if outcome := ends_short(len(a), len(b), setup):
                return outcome, rounds + 1, wars, None
            for hand, stack in ((a, from_a), (b, from_b)):
                stack += hand[: setup.face_down + 1]
                del hand[: setup.face_down + 1]
        upset = setup.low_beats_high and {from_a[-1], from_b[-1]} == extremes
        a_won = (from_a[-1] > from_b[-1]) != upset
        (a if a_won else b).extend(picked_up(from_a, from_b, a_won, setup.pickup))
    return "unfinished", setup.max_rounds, wars, None


def ends_short(in_a, in_b, setup):
    if setup.short == "last-card":
        return "draw" if in_a == in_b == 0 else None
    if min(in_a, in_b) > setup.face_down:
        return None
    if setup.short == "draw" or in_a == in_b:
        return "draw"
    return "a" if in_a > in_b else "b"


def picked_up(from_a, from_b, a_won, pickup):
    won, lost = (from_a, from_b) if a_won else (from_b, from_a)
    pairs = list(zip_longest(won, lost))
    return {
        "winner-first": won + lost,
        "loser-first": lost + won,
        "a-first": from_a + from_b,
        "high-first": sorted(won + lost, reverse=True),
        "last-pair-first": [card for pair in pairs[::-1] for card in pair if card is not None],
    }[pickup]
