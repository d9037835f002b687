import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wartui_engine.errors import InputError, LimitError
from wartui_engine.war.hand_files.reading import hands_in, read_hands


def column(cards):
    return "".join(f"{card}\n" for card in cards)


def row(cards):
    return " ".join(map(str, cards))


LAYOUTS = {
    "a hand a line": lambda a, b: f"{row(a)}\n{row(b)}\n",
    "bar": lambda a, b: f"{row(a)} | {row(b)}",
    "blocks": lambda a, b: f"Player 1:\n{column(a)}\nPlayer 2:\n{column(b)}",
    "blocks, B first": lambda a, b: f"Player 2:\n{column(b)}Player 1:\n{column(a)}",
    "labels": lambda a, b: f"A: {row(a)}\nB: {row(b)}",
    "decks, B first": lambda a, b: f"Player 2's deck: {row(b)}\nPlayer 1's deck: {row(a)}",
    "another language, B first": lambda a, b: f"Tom 2 : {row(b)}\nTom 1 : {row(a)}",
    "forum": lambda a, b: f"> **Player #1:** {row(a)} # mine\n- Player 2 - {row(b)}",
    "bare labels": lambda a, b: f"A,{row(a)}\nB,{row(b)}",
    "bare headings": lambda a, b: f"A\n{column(a)}B\n{column(b)}",
    "versus": lambda a, b: f"{row(a)} vs {row(b)}",
    "lists on a line": lambda a, b: f"{a}, {b}",
    "names": lambda a, b: f"Tom: {row(a)}\nAnn: {row(b)}",
    "counted": lambda a, b: f"{len(a)}\n{column(a)}{len(b)}\n{column(b)}",
    "lists": lambda a, b: f"{a}\n{b}",
    "json pair": lambda a, b: json.dumps([a, b], indent=1),
    "json object": lambda a, b: json.dumps({"title": "x", "b": b, "a": a}, indent=1),
    "columns": lambda a, b: (
        "Player 1,Player 2\n" + column(f"{x}," for x in a) + column(f",{y}" for y in b)
    ),
}
HABITS = {
    "none": lambda text: text,
    "upper case": str.upper,
    "lower case": str.lower,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \t\n"),
    "title": lambda text: "A game from 2 May\n" + text,
    "title with a colon": lambda text: (
        "Game: 12\nMy hands:\n" + text if "Tom" not in text else text
    ),
    "fenced": lambda text: f"```text\n{text}\n```\n",
    "comment": lambda text: "# 1 2 3\n" + text,
}
NUMBERS = st.lists(st.integers(0, 20), min_size=1, max_size=6)
FACES = st.lists(st.sampled_from(["A", "KH", "10D", "2♣", "7", "joker"]), min_size=1, max_size=6)


def names(hands):
    return [[card.name for card in hand.cards] for hand in hands]


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_habits_change_nothing(layout, habit, tmp_path):
    path = tmp_path / "hands.txt"
    path.write_bytes(HABITS[habit](LAYOUTS[layout](["AS", "10", "2"], ["K", "3D"])).encode())
    assert names(read_hands(path)) == [["A", "10", "2"], ["K", "3"]]


@given(st.sampled_from(sorted(LAYOUTS)), st.tuples(NUMBERS, NUMBERS) | st.tuples(FACES, FACES))
def test_every_layout_gives_the_same_hands(layout, hands):
    assert hands_in(LAYOUTS[layout](*hands)) == hands_in(LAYOUTS["bar"](*hands))


@pytest.mark.parametrize(
    "text", ["1\t3\t5\n2\t4", "A,B\n1,2.0\n3,4.0\n5,", "1;3;5\n;;\n2;4;", '"1","3","5"\n"2","4",""']
)
def test_spreadsheet_rows(text):
    assert names(hands_in(text)) == [["1", "3", "5"], ["2", "4"]]


@pytest.mark.parametrize(
    "text",
    [
        ",A,B\n0,7,2\n1,3,4",
        "Card,Player 1,Player 2\n1,7,2\n2,3,4",
        "Bob's hand,Alice's hand,Note\n2,7,checked\n4,3,",
        "| A | B |\n|:--|--:|\n| 7 | 2 |\n| 3 | 4 |",
    ],
)
def test_columns_beside_row_numbers_notes_and_rules(text):
    assert names(hands_in(text)) == [["7", "3"], ["2", "4"]]


def test_rest_in_a_file():
    assert [hand.rest for hand in hands_in("Player 1:\nA\nPlayer 2:\nK\nrest")] == [False, True]


@given(st.lists(st.sampled_from(["1", "2 A", "|", "Player 1:", "B:", "x", "[[", '{"', "a,b", "]"])))
def test_any_text_is_two_hands_or_a_one_line_error(lines):
    try:
        outcome = len(hands_in("\n".join(lines))) == 2
    except InputError as error:
        outcome = str(error).isprintable()
    assert outcome


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no hands"),
        ("A K\n", r"1 hand \(line 1\)"),
        ("1 2\n3 4\n\n5 6", r"3 hands \(lines 1, 2, 4\)"),
        ("1 | 2 | 3", "3 hands"),
        ("A K X 2\n3 4\n5 6", "3 hands"),
        ("A K quen 2 3\n3 4\n5 6", "3 hands"),
        ("AKQX\n2 3", "line 1, 'AKQX', is not cards"),
        ("A K\n2 1", "line 2: card 2: 1 among face cards"),
        ("Player 1:\n1\nPlayer 2:\n2\nPlayer 3:\n3", "3 hands"),
        ("Player 1:\n1\nPlayer 1:\n2", "unclear who is A"),
        ("Player 0: 1\nPlayer 1: 2\nPlayer 2: 3", "line 1 is neither"),
        ("Carol: 5 6\nAlice: 1 2\nBob: 3 4", "line 1 is neither"),
        ("5\nPlayer 1:\n1\nPlayer 2:\n2", "line 1 is neither player's"),
        ("Player 1:\n1\nfoo\nPlayer 2:\n2", "line 3: card 1: 'foo' is not a card"),
        ("Player 1:\nrest\nA\nPlayer 2:\n2", "line 2: rest"),
        ("3\nAD\nKC\n2\nKH\nQS", "line 1 says 3"),
        ("2\nAD\nKC\n3\nKH\nQS", "line 4 says 3, but what follows is 2"),
        ("1\nAD\n1\nKH\nQS", "line 5 is left over"),
        ("A,B\n1,2,3", "line 2: '3' is in neither"),
        ("A,B,Carol\n1,2,1", "line 2: '1' is in neither"),
        ("Carol,A,B\n5,2,1", "line 2: '5' is in neither"),
        ("Tom,Ann\n1,2\n3,4", "line 1, 'Tom,Ann', may head two columns"),
        ("Player 1  Player 2\n1 2\n3 4", "may head two columns"),
        ("A,B\n#N/A,2\n3,4", "line 2, column 1"),
        ("[[1], [2], [3]]", "3 entries"),
        ('{"a": [1], "b": [2], "face_down": 3}', "3 entries"),
        ('{"a": [1], "a": [2], "b": [3]}', "twice"),
        ('{"a": [1, null], "b": [2]}', "card 2"),
        ('{"a": 12, "b": [2]}', "not a hand"),
        ('Title\n{"a": [1],\n"b": [2}', "line 3, column 8"),
        ("A" * 100_000 + "\n2", "at most 1,024 cards"),
        ("[" * 100_000, "nested"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_ambiguous_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        hands_in(text)


def test_unreadable_files(tmp_path):
    path = tmp_path / "hands.txt"
    for bad, message in ((path, "no such file"), (tmp_path, "is a directory")):
        with pytest.raises(InputError, match=message):
            read_hands(bad)
    path.write_bytes("1 | 2".encode("utf-16"))
    with pytest.raises(InputError, match="save it as plain text in UTF-8"):
        read_hands(path)
    path.write_text("1 | 2" + " " * 2**20)
    with pytest.raises(LimitError, match="over 1 MB"):
        read_hands(path)


def test_published_deals_can_be_typed_in_every_layout(known_answers):
    for deal in json.loads(known_answers("war_deals.json").read_text()):
        for layout in LAYOUTS.values():
            hands = hands_in(layout(deal["a"], deal["b"]))
            assert [[card.rank for card in hand.cards] for hand in hands] == [deal["a"], deal["b"]]
