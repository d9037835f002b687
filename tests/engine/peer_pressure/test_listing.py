from fractions import Fraction
from itertools import groupby

import numpy as np
import pytest

from tests.engine.peer_pressure import reference
from wartui_engine.errors import InputError
from wartui_engine.peer_pressure import (
    Player,
    census,
    guaranteed_battles,
    judge,
    parse_owners,
    parse_sizes,
    positions,
    solve,
)

NAMES = {"A": "alice", "B": "bob"}


def rows_of(table):
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


def test_every_column_of_every_small_position(known_answers):
    known = reference.read_rows(known_answers("peer_pressure_exact.csv"))
    values = {row["owners"]: Fraction(row["value"]) for row in known}
    rows = rows_of(positions(range(1, 11), "all"))
    assert [row["owners"] for row in rows] == reference.up_to(10)
    for row in rows:
        owners = str(row["owners"])
        hers, his = (reference.hand(owners, owner) for owner in "AB")
        runs, cuts = (
            [len(list(run)) for _, run in groupby(owners)],
            judge(parse_owners(owners)).cuts,
        )
        assert row == {
            "owners": owners,
            "cards": len(owners),
            "alice_cards": len(hers),
            "bob_cards": len(his),
            "verdict": reference.verdict(owners),
            "value": float(values[owners]),
            "alice_margin": pytest.approx(cuts[Player.ALICE].margin),
            "bob_margin": pytest.approx(cuts[Player.BOB].margin),
            "alice_battles": reference.battles(owners),
            "bob_battles": reference.battles(reference.swapped(owners)),
            "more_cards": ("neither", "alice", "bob")[np.sign(len(hers) - len(his))],
            "top_card": NAMES[owners[-1]],
            "bottom_card": NAMES[owners[0]],
            "top_run": runs[-1],
            "runs": len(runs),
            "alice_total": sum(hers) + len(hers),
            "bob_total": sum(his) + len(his),
        }


def test_rows_of_several_batches_agree_with_solve_and_add_up_to_the_census():
    table, counted = positions(18), census(18, dealing="coin")
    assert list(table) == [
        *("owners", "alice_cards", "verdict", "value"),
        *("alice_margin", "bob_margin", "alice_battles", "bob_battles"),
    ]
    assert (table["verdict"] == "alice").sum() == (table["value"] == 1).sum() == counted.alice
    assert table["value"][table["alice_cards"] == 10].mean() == pytest.approx(
        census(18, 1.25).mean_value
    )
    for row in range(0, 1 << 18, 4999):
        position = parse_owners(table["owners"][row])
        assert table["value"][row] == pytest.approx(solve(position).value, abs=1e-9)
        assert table["bob_battles"][row] == guaranteed_battles(position)[Player.BOB]


def test_the_battles_of_the_largest_deck_are_those_that_a_search_found(known_answers):
    *_, known = reference.read_rows(known_answers("peer_pressure_census.csv"))
    lost = positions(24, where="alice_cards=12 and alice_battles=12")
    assert 2 * lost.matched == int(known["even_deals_with_a_sure_winner"])
    assert set(lost["verdict"]) == {"alice"}


def test_more_cards_and_the_top_card_first_fail_to_win_at_eleven_cards():
    failures = positions(range(1, 12), "cards", where=["more_cards=top_card", "verdict!=top_card"])
    assert set(failures["cards"]) == {11}
    assert "AAAAABBBBBA" in failures["owners"]


@pytest.mark.parametrize("cards", [0, 25, 2.5, "12", [], [3, 30]])
def test_a_bad_size_is_refused(cards):
    with pytest.raises(InputError, match="cards"):
        positions(cards)


def test_sizes_are_one_number_or_a_range():
    assert (parse_sizes("12"), parse_sizes("1-3"), parse_sizes("2 to 4")) == (
        range(12, 13),
        range(1, 4),
        range(2, 5),
    )
    for text in ("", "5-2", "1-25", "-3", "1-2-3"):
        with pytest.raises(InputError):
            parse_sizes(text)
