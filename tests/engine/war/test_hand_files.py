import json
import random
import re
from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wartui_engine.errors import InputError, LimitError
from wartui_engine.war.hand_files.reading import deal_in, hands_in, read_hands


def column(cards):
    return "".join(f"{card}\n" for card in cards)


def row(cards, gap=" "):
    return gap.join(map(str, cards))


def each(form, hands):
    """A form filled in for every hand, with its seat's number `n` and its letter `x`."""
    return "".join(
        form.format(
            n=n, x="ABCDEF"[n - 1], size=len(h), row=row(h), cells=row(h, ","), column=column(h)
        )
        for n, h in enumerate(hands, 1)
    )


def down(hands):
    return [row(cards, ",") for cards in zip_longest(*hands, fillvalue="")]


def long(hands):
    return [(n, at, card) for n, hand in enumerate(hands, 1) for at, card in enumerate(hand, 1)]


def letters(hands):
    return dict(zip("ABCDEF", hands, strict=False))


LAYOUTS = {
    "a hand a line": lambda h: each("{row}\n", h),
    "bar": lambda h: " | ".join(map(row, h)),
    "blocks": lambda h: each("Player {n}:\n{column}\n", h),
    "blocks, last first": lambda h: "".join(each("Player {n}:\n{column}~", h).split("~")[::-1]),
    "labels": lambda h: each("{x}: {row}\n", h),
    "labels on a line": lambda h: each("{x}: {row}  ", h),
    "decks": lambda h: each("Player {n}'s deck: {row}\n", h),
    "another language": lambda h: column(each("Tom {n} : {row}\n", h).splitlines()[::-1]),
    "forum": lambda h: each("> **Player #{n}:** {row} # mine\n", h),
    "bullets": lambda h: each("- Player {n} - {row}\n", h),
    "numbered": lambda h: each("{n}. {row}\n", h),
    "bare labels": lambda h: each("{x},{row}\n", h),
    "bare headings": lambda h: each("{x}\n{column}", h),
    "versus": lambda h: " vs ".join(map(row, h)),
    "lists on a line": lambda h: row(h, ", "),
    "lists": column,
    "names": lambda h: each("Tom{x}: {row}\n", h),
    "names in a cell": lambda h: each("Tom{x},{cells}\n", h),
    "names above": lambda h: each("Tom{x}\n{row}\n", h),
    "spelt-out counts": lambda h: each("Player {n} ({size} cards): {row}\n", h),
    "codingame": lambda h: each("{size}\n{column}", h),
    "counts above rows": lambda h: each("{size}\n{row}\n", h),
    "codeforces": lambda h: f"{sum(map(len, h))}\n" + each("{size} {row}\n", h),
    "json lists": lambda h: json.dumps(h, indent=1),
    "json object": lambda h: json.dumps({"title": "x"} | letters(h), indent=1),
    "json players": lambda h: json.dumps(
        {"players": [{"id": n, "hand": hand} for n, hand in enumerate(h, 1)]}
    ),
    "json rows": lambda h: json.dumps([{"player": n, "card": card} for n, _, card in long(h)]),
    "columns": lambda h: each("Player {n},", h) + "\n" + column(down(h)),
    "indexed columns": lambda h: (
        each(",{x}", h) + "\n" + column(f"{n},{cells}" for n, cells in enumerate(down(h)))
    ),
    "a row a player": lambda h: (
        "player" + "".join(f",card{n}" for n in range(1, 7)) + "\n" + each("{n},{cells}\n", h)
    ),
    "a cell a hand": lambda h: "player,count,cards\n" + each('{n},{size},"{cells}"\n', h),
    "a row a card": lambda h: "player,position,card\n" + column(row(r, ",") for r in long(h)),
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


def read(text, players=2):
    """What a text holds, without suits: `5 7 | 3 4`, or `deck 5 3 7 4`."""
    deal = deal_in(text.replace("⏎", "\n"), players)
    hands = [row(card.name for card in hand.cards) for hand in deal.values()]
    return "deck " * ("deck" in deal) + " | ".join(hands)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_habits_change_nothing(layout, tmp_path):
    path = tmp_path / "hands.txt"
    for name, habit in HABITS.items():
        path.write_bytes(habit(LAYOUTS[layout]([["AS", "10", "2"], ["K", "3D"]])).encode())
        assert [str(hand) for hand in read_hands(path)] == ["A♠ 10 2", "K 3♦"], name


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_the_hands_that_went_in_or_names_its_doubt(layout):
    chance = random.Random(layout)
    refused = []
    for _ in range(60):
        pack = chance.choice([range(15), range(1, 5), ["A", "K", "7", "2"], ["2S", "QH", "10C"]])
        players = chance.choice([2, 2, 3, 6])
        hands = [chance.choices(pack, k=chance.randint(1, 6)) for _ in range(players)]
        text = LAYOUTS[layout](hands)
        try:
            assert hands_in(text, players) == hands_in(LAYOUTS["bar"](hands), players), text
        except InputError as error:
            refused.append((text, str(error)))
    assert len(refused) <= 2, refused
    assert all("could be a count or a card" in message for _, message in refused), refused


@pytest.mark.parametrize(
    "text",
    [
        # Spreadsheets, pandas and R
        "5\t7\t9⏎3\t4\t8",
        "5;7;9⏎;;⏎3;4;8;",
        '"5","7","9"⏎"3","4","8",""',
        "sep=;⏎A;B⏎5,0;3⏎7,0;4⏎9,0;8",
        "Card,Player 1,Player 2⏎1,5,3⏎2,7,4⏎3,9,8",
        "#,A,B⏎1,5,3⏎2,7,4⏎3,9,8",
        "Bob's hand,Alice's hand,Note⏎3,5,checked⏎4,7,⏎8,9,",
        "round,p1_card,p2_card,winner⏎1,5,3,A⏎2,7,4,A⏎3,9,8,A",
        "A,B⏎5,3⏎7,4⏎9,8⏎NA,NaN",
        ",A,B⏎1,5,3⏎2,7,4⏎3,9,8⏎Total,21,15",
        ",A,B⏎Count,3,3⏎1,5,3⏎2,7,4⏎3,9,8",
        "Player 1 (3),Player 2 (3 cards)⏎5,3⏎7,4⏎9,8",
        ",A,B⏎12,5,3⏎4,7,4⏎7,9,8",
        '"A","B"⏎"1",5,3⏎"2",7,4⏎"3",9,8',
        "   A  B⏎0  5  3⏎1  7  4⏎2  9  8",
        "Player 1  Player 2⏎5 3⏎7 4⏎9 8",
        "Tom,Ann⏎5,3⏎7,4⏎9,8",
        "turn,Tom,Ann⏎1,5,3⏎2,7,4⏎3,9,8",
        "Runde,Tom,Ann⏎1,5,3⏎2,7,4⏎3,9,8",
        "card1,card2⏎5,3⏎7,4⏎9,8",
        "0,1⏎5,3⏎7,4⏎9,8",
        "| A | B |⏎|:--|--:|⏎| 5 | 3 |⏎| 7 | 4 |⏎| 9 | 8 |",
        "| # | A | B |⏎|-|:--|--:|⏎|1| 5 | 3 |⏎|2| 7 | 4 |⏎|3| 9 | 8 |",
        "| A | 5 | 7 | 9 |⏎| B | 3 | 4 | 8 |",
        "Player 1,Player 2⏎5 7 9,3 4 8",
        "player,card1,card2,card3⏎2,3,4,8⏎1,5,7,9",
        "player card1 card2 card3⏎0 5 7 9⏎1 3 4 8",
        "Player\tCard 1\tCard 2\tCard 3\tTotal⏎1\t5\t7\t9\t21⏎2\t3\t4\t8\t15",
        "id,cards,c1,c2,c3⏎101,3,5,7,9⏎102,3,3,4,8",
        "Spieler;Karte1;Karte2;Karte3⏎1;5;7;9⏎2;3;4;8",
        "hand,first,second,third⏎1,5,7,9⏎2,3,4,8",
        "# player,card1,card2,card3⏎1,5,7,9⏎2,3,4,8",
        "player,cards⏎1,5,7,9⏎2,3,4,8",
        "card3,card2,card1,player⏎9,7,5,1⏎8,4,3,2",
        "player,,,⏎1,5,7,9⏎2,3,4,8",
        "Player 1,3,5S,7H,9D⏎Player 2,3,3C,4C,8C",
        "Player 1 - 3 cards⏎5 7 9⏎Player 2 - 3 cards⏎3 4 8",
        "Spieler 2⏎3 4 8⏎Spieler 1⏎5 7 9",
        ',player,hand⏎0,1,"[5, 7, 9]"⏎1,2,"[3, 4, 8]"',
        "card1,card2,card3⏎5,7,9⏎3,4,8",
        ",0,1,2⏎0,5,7,9⏎1,3,4,8",
        "0,1,2⏎5,7,9⏎3,4,8",
        "   0  1  2⏎0  5  7  9⏎1  3  4  8",
        "Position,1,2,3⏎A,5,7,9⏎B,3,4,8",
        "Player,1,2,3⏎1,5,7,9⏎2,3,4,8",
        ",1,2,3⏎Tom,5,7,9⏎Ann,3,4,8",
        "player,card⏎1,5⏎2,3⏎1,7⏎2,4⏎1,9⏎2,8",
        "card,owner⏎3,B⏎5,A⏎7,A⏎4,B⏎9,A⏎8,B",
        "kid,card⏎Tom,5⏎,7⏎,9⏎Ann,3⏎,4⏎,8",
        "player,position,card⏎1,3,9⏎1,1,5⏎1,2,7⏎2,1,3⏎2,3,8⏎2,2,4",
        "player,card,value⏎1,1,5⏎1,2,7⏎1,3,9⏎2,1,3⏎2,2,4⏎2,3,8",
        "hand,rank,suit⏎1,5,S⏎1,7,H⏎1,9,S⏎2,3,D⏎2,4,C⏎2,8,S",
        "A,5⏎B,3⏎A,7⏎B,4⏎A,9⏎B,8",
        "B,3,4,8⏎A,5,7,9",
        "player,rank,suit⏎A,5,1⏎B,3,2⏎A,7,3⏎B,4,4⏎A,9,1⏎B,8,1",
        "Tom,,Ann,⏎5,S,3,D⏎7,H,4,C⏎9,H,8,C",
        "Bob,Carol⏎5,3⏎7,4⏎9,8",
        "Ann,Jack⏎5,3⏎7,4⏎9,8",
        "Kat,Tom⏎5,3⏎7,4⏎9,8",
        # Labels, indexes and counts without a table
        "1,5 7 9⏎2,3 4 8",
        "1 5S 7H 9D⏎2 3C 4C 8C",
        "3 5S 7H 9D⏎3 3C 4C 8C",
        "3: 5 7 9⏎3: 3 4 8",
        "Player 0: 5 7 9⏎Player 1: 3 4 8",
        "Player 1 (Tom): 5 7 9⏎Player 2 (Ann): 3 4 8",
        "Player 1: 3⏎5 7 9⏎Player 2: 3⏎3 4 8",
        "Player 1: 3⏎5⏎7⏎9⏎Player 2: 3⏎3⏎4⏎8",
        "Player 1:⏎3⏎5 7 9⏎Player 2:⏎3⏎3 4 8",
        "Player 1:⏎3⏎5S⏎7S⏎9S⏎Player 2:⏎3⏎3S⏎4S⏎8S",
        "A,B⏎3,3⏎5S,3S⏎7S,4S⏎9S,8S",
        "Player 1 has 3 cards:⏎5 7 9⏎Player 2 has 3 cards:⏎3 4 8⏎Total: 6",
        "Player 1⏎Cards: 3⏎5 7 9⏎Player 2⏎Cards: 3⏎3 4 8",
        "A [3]: 5 7 9⏎B: 3 4 8 (3)",
        "Player 1:⏎1. 5⏎2. 7⏎3. 9⏎Player 2:⏎1) 3⏎2) 4⏎3) 8",
        "Player 1:⏎1 5⏎2 7⏎3 9⏎Player 2:⏎1 3⏎2 4⏎3 8",
        "[player1]⏎cards = [5, 7, 9]⏎[player2]⏎cards = [3, 4, 8]",
        "## Player 2⏎- 3⏎- 4⏎- 8⏎## Player 1⏎- 5⏎- 7⏎- 9",
        "5⏎7⏎9⏎⏎3⏎4⏎8",
        "5 7 9⏎3 4 8⏎Dealt on Monday",
        "Tom - 5 7 9⏎Ann - 3 4 8",
        "Me⏎5 7 9⏎Dad⏎3 4 8",
        "Me 5 7 9⏎Dad 3 4 8",
        "Bob: 5 7 9⏎Tom: 3 4 8",
        "Tom: 5 7 9⏎Alice: 3 4 8",
        "5 7 9⏎vs⏎3 4 8",
        "Four aces⏎5 7 9⏎3 4 8",
        "deque([5, 7, 9])⏎deque([3, 4, 8])",
        "[('5', 'S'), ('7', 'H'), ('9', 'D')]⏎[('3', 'D'), ('4', 'C'), ('8', 'S')]",
        "Deck: 6 cards⏎5 7 9⏎3 4 8",
        "Cards: 5 7 9⏎Cards: 3 4 8",
        "Here are the hands:⏎Me: 5 7 9⏎Dad: 3 4 8⏎Who wins?",
        "Seed: 42⏎Tom: 5 7 9⏎Ann: 3 4 8⏎Winner: A⏎Rounds: 12",
        "2024-03-05⏎5 7 9⏎3 4 8⏎Thanks!",
        "Player 1⏎1 5⏎2 7⏎3 9⏎Player 2⏎4 3⏎5 4⏎6 8",
        "## Player 2⏎3 4 8⏎## Player 1⏎5 7 9",
        "Hand 1 cards: 5 7 9⏎Hand 2 cards: 3 4 8",
        "=== Player 1 ===⏎5 7 9.⏎=== Player 2 ===⏎3 4 8.",
        "Player 1 -> 5 7 9⏎Player 2 has 3 4 8",
        "Round,A,B⏎1,5,3⏎2,7,4⏎3,9,8⏎Score,2,0",
        "player,card,rank,suit⏎1,1,5,S⏎2,1,3,H⏎1,2,7,D⏎2,2,4,C⏎1,3,9,S⏎2,3,8,S",
        # As programs print them
        "Player: 2⏎Cards: 3 4 8⏎Player: 1⏎Cards: 5 7 9",
        "   Tom  Ann⏎0    5    3⏎1    7    4⏎2    9    8",
        "([5, 7, 9], [3, 4, 8])",
        "{1: [5, 7, 9], 2: [3, 4, 8]}",
        "{ p1: [5, 7, 9], p2: [3, 4, 8] }",
        "[[5 7 9]⏎ [3 4 8]]",
        "[1] 5 7 9⏎[1] 3 4 8",
        "hands[0] = [5, 7, 9]⏎hands[1] = [3, 4, 8]",
        # Contests
        "3⏎5 7 9⏎3 4 8",
        "3 3⏎5 7 9⏎3 4 8",
        "6⏎5 7 9⏎3 4 8",
        "1⏎5 7 9⏎3 4 8",
        "2⏎3 5 7 9⏎3 3 4 8",
        "6⏎3⏎5 7 9⏎3⏎3 4 8",
        "1⏎5S7S9S⏎3H4H8H",
        # One line
        "5 7 9, 3 4 8",
        "5,7,9;3,4,8",
        "5,7,9 3,4,8",
        "5 7 9 / 3 4 8",
        "A: `5 7 9` vs B: `3 4 8`",
        "Tom: 5 7 9 | Ann: 3 4 8",
        "Player 1: 5 7 9 and Player 2: 3 4 8",
        "(5, 7, 9), (3, 4, 8)",
        "5S7S9S 3H4H8H",
        "a=[5, 7, 9], b=[3, 4, 8]",
        # JSON
        '["5 7 9", "3 4 8"]',
        '{"left": [5, 7, 9], "right": [3, 4, 8]}',
        '{"tom": "5 7 9", "ann": "3 4 8"}',
        "{'playerB': [3, 4, 8], 'playerA': [5, 7, 9]}",
        '{"id": 7, "count": 6, "a": [5, 7, 9], "b": [3, 4, 8], "expected": {"rounds": 3}}',
        '{"game": {"hands": [[5, 7, 9], [3, 4, 8]]}}',
        '{"a": {"count": 3, "cards": [5, 7, 9]}, "b": {"count": 3, "cards": [3, 4, 8]}}',
        '{"A": {"0": 5, "1": 7, "2": 9.0}, "B": {"0": 3, "1": 4, "2": 8, "3": null}}',
        '[{"A": 5, "B": 3}, {"A": 7, "B": 4}, {"A": 9, "B": 8}]',
        '{"0": {"A": 5, "B": 3}, "1": {"A": 7, "B": 4}, "2": {"A": 9, "B": 8}}',
        '{"columns": ["A", "B"], "index": [0, 1, 2], "data": [[5, 3], [7, 4], [9, 8]]}',
        '{"player": [1, 1, 1, 2, 2, 2], "card": [5, 7, 9, 3, 4, 8]}',
        '{"index": [0, 1, 2], "a": [5, 7, 9], "b": [3, 4, 8]}',
        '{"player": 1, "cards": [5, 7, 9]}⏎{"player": 2, "cards": [3, 4, 8]}',
        '[{"name": "Tom", "deck": [5, 7, 9]}, {"name": "Ann", "deck": [3, 4, 8]}]',
        '{"title": "7", "hands": [[5, 7, 9], [3, 4, 8]], "log": [1, 2]}',
        '[["A", "B"], [5, 3], [7, 4], [9, 8]]',
        '[["B", 3, 4, 8], ["A", 5, 7, 9]]',
        '[[{"rank": 5, "suit": "clubs"}, {"code": "7S"}, [9, "H"]], [["♠", 3], 4, "8 of clubs"]]',
    ],
)
def test_labels_indexes_and_counts_are_never_cards(text):
    assert read(text) == "5 7 9 | 3 4 8"


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("1,5,7⏎2,3,4", "1 5 7 | 2 3 4"),
        ("2 5 7⏎2 3 4", "2 5 7 | 2 3 4"),
        ("0,1,2⏎3,4,5", "0 1 2 | 3 4 5"),
        ("3⏎1 2 4", "3 | 1 2 4"),
        ("Player hands⏎1 3 5⏎2 4", "1 3 5 | 2 4"),
        ("Player 1 vs Player 2⏎1 3⏎2 4", "1 3 | 2 4"),
        ("# card order: top first⏎1 3 5⏎2 4", "1 3 5 | 2 4"),
        ("Deal 3, Monday⏎A,1⏎B,2", "1 | 2"),
        ("[1, 3]⏎[2, 2]", "1 3 | 2 2"),
        ("Player cards⏎Player 1:⏎1⏎Player 2:⏎2", "1 | 2"),
        ("Deck⏎1 3 5⏎2 4", "1 3 5 | 2 4"),
        ("A,1,2,3⏎B,4,5,6", "1 2 3 | 4 5 6"),
        ("A,B⏎1,2.0⏎3,4.0⏎5,", "1 3 5 | 2 4"),
        ("Player 1:⏎2⏎5⏎7⏎Player 2:⏎2⏎3⏎4", "2 5 7 | 2 3 4"),
        ("Player 1:⏎43⏎19⏎Player 2:⏎2⏎29⏎14", "43 19 | 2 29 14"),
        ("2⏎1 1⏎1 2", "1 | 2"),
        ("93Q, 4T7", "9 3 Q | 4 10 7"),
        ("A⏎1 5⏎2 7⏎3 9⏎B⏎1 2⏎2 8", "5 7 9 | 2 8"),
        ("Tom has 5 6 7⏎Ann has 2 Q", "5 6 7 | 2 Q"),
        ("Deck⏎2⏎K⏎5⏎2⏎A⏎9", "deck 2 K 5 2 A 9"),
        ("3 of Hearts, King of Spades⏎3 of Clubs, 2 of Spades", "3 K | 3 2"),
        ("A,B⏎Jack,Ace⏎Ten,jack", "J 10 | A J"),
        ("Tom,ace,king⏎Ann,jack,two", "A K | J 2"),
    ],
)
def test_cards_that_only_look_like_labels_or_counts_are_cards(text, hands):
    assert read(text) == hands


@pytest.mark.parametrize(
    "text",
    [
        "9 4 3 10 Q 7",
        "9,4,3,10,Q,7,",
        "943TQ7",
        "9⏎4⏎3⏎10⏎Q⏎7",
        "My shuffled pack⏎9S⏎4D⏎3H⏎10C⏎QD⏎7S",
        "9 of Spades, 4 of Clubs, 3 of Clubs, Ten of Clubs, Queen of Clubs, 7 of Clubs",
        "Deck: 9 4 3 10 Q 7",
        "Deck (6 cards):⏎9 4⏎3 10⏎Q 7",
        "1. 9⏎2. 4⏎3. 3⏎4. 10⏎5. Q⏎6. 7",
        "card⏎9⏎4⏎3⏎10⏎Q⏎7",
        ",0⏎0,9⏎1,4⏎2,3⏎3,10⏎4,Q⏎5,7",
        "rank,suit⏎9,S⏎4,S⏎3,S⏎10,S⏎Q,S⏎7,S",
        "rank,suit⏎9,0⏎4,1⏎3,2⏎10,3⏎Q,0⏎7,1",
        "Seed: 42⏎Deck: 9 4 3 10 Q 7",
        "Number of cards: 6⏎Shuffled deck: 9 4 3 10 Q 7⏎Cards left: 6",
        "number,name⏎1,9S⏎2,4S⏎3,3S⏎4,10S⏎5,QS⏎6,7S",
        '{"cards": [9, 4, 3, 10, "Q", 7], "scores": [0, 0]}',
        "card,value⏎9S,9⏎4S,4⏎3S,3⏎0S,10⏎QS,12⏎7S,7",
        "[('9', 'Spades'), ('4', 'Clubs'), (3, 'Clubs'), (10, 'H'), ('Q', 'H'), (7, 'H')]",
        '{"deck": [9, 4, 3, 10, "Q", 7]}',
        json.dumps({"remaining": 0, "cards": [{"code": f"{rank}S"} for rank in "9430Q7"]}),
    ],
)
def test_one_list_is_a_deck(text):
    assert read(text) == "deck 9 4 3 10 Q 7"


@pytest.mark.parametrize("form", ["{}\n", "{:4d}"])
def test_a_whole_pack_of_numbers_is_a_deck_whatever_its_top_card(form):
    pack = list(range(2, 15)) * 4
    for seed in range(20):
        random.Random(seed).shuffle(pack)
        assert read("".join(map(form.format, pack))) == f"deck {row(pack)}"


def test_more_players_in_columns():
    assert read("A B C⏎5 3 2⏎7 4 6⏎NaN NaN 8", players=3) == "5 7 | 3 4 | 2 6 8"
    assert read(",0,1,2⏎0,5,3,2⏎1,7,4,6", players=3) == "5 7 | 3 4 | 2 6"


def test_a_seats_letter_is_no_suit():
    assert read("A,5⏎A,7⏎B,2⏎B,3⏎C,4⏎C,9", players=3) == "5 7 | 2 3 | 4 9"


def test_a_deck_is_dealt_round_the_table():
    assert [str(hand) for hand in hands_in("9 4 3 10 12 7 5", 3)] == ["9 10 5", "4 12", "3 7"]


def test_rest_in_a_file():
    assert [hand.rest for hand in hands_in("Player 1:\nA\nPlayer 2:\nK\nrest")] == [False, True]
    assert hands_in("A: A A\nB: the rest") == hands_in("A A | rest")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no hands"),
        ("A", r"1 hand \(line 1\)"),
        ("Player 1: A K", r"1 hand \(line 1\)"),
        ("Tom: A K", r"1 hand \(line 1\)"),
        ("1 2⏎3 4⏎⏎5 6", r"3 hands \(line 1; line 2; line 4\).*set players to 3"),
        ("1 | 2 | 3", "3 hands"),
        ("A K X 2⏎3 4⏎5 6", "line 1: card 3: 'X' is not a card"),
        ("A K quen 2 3⏎3 4⏎5 6", "'quen' is not a card"),
        ("AKQX⏎2 3", "line 1, 'AKQX', is not cards"),
        ("A K quen⏎2 3", "is not cards"),
        ("A K⏎2 1", "line 2: card 2: 1 among face cards"),
        ("Player 1:⏎1⏎Player 2:⏎2⏎Player 3:⏎3", "3 hands"),
        ("Player 1:⏎1⏎Player 1:⏎2", "unclear who is A"),
        ("Player 1: 1 2⏎Player 3: 3 4", "unclear who is A"),
        ("Player 0: 1⏎Player 1: 2⏎Player 2: 3", "3 hands"),
        ("Carol: 5 6⏎Alice: 1 2⏎Bob: 3 4", "3 hands"),
        ("A: 1 2⏎B: 3 4⏎A: 5 6⏎B: 7 8", "4 hands"),
        ("5⏎Player 1:⏎1⏎Player 2:⏎2", "line 1 is neither player's"),
        ("Player 1:⏎1⏎foo⏎Player 2:⏎2", "line 3: card 1: 'foo' is not a card"),
        ("Player 1:⏎rest⏎A⏎Player 2:⏎2", "line 2: rest"),
        ("3⏎AD⏎KC⏎2⏎KH⏎QS", "line 1 says 3"),
        ("2⏎AD⏎KC⏎3⏎KH⏎QS", "line 4 says 3, but what follows is 2"),
        ("1⏎AD⏎1⏎KH⏎QS", "line 5 is left over"),
        ("3⏎1⏎2⏎2⏎3⏎4", "a count disagrees"),
        ("26⏎AD⏎KC⏎QS", "line 1 says 26"),
        ("52⏎9⏎4⏎3", "line 1 says 52"),
        ("Player 1: 4⏎5⏎7⏎Player 2: 4⏎3⏎4", "line 1 says 4"),
        ("9 of Spdes⏎4D⏎3H⏎7S", "line 1, '9 of Spdes', is not cards"),
        ("A K 4⏎Quen Kng", "'Quen' is not a card"),
        ('{"sizes": [1, 1], "cards": [5, 7]}', "'sizes' are no hand"),
        ('{"hands": [[1], [2]], "face_down": 3}', "sets 'face_down'"),
        ("player cards⏎1 5 7⏎2 3 4", "may be a title, or may head a column"),
        ("6⏎9 4 3 10 Q 7", "6 could be a count or a card"),
        ("Tom,Ann,Bob⏎9,4,2⏎3,10,5⏎Q,7,6", "3 hands"),
        ("Bob,Carol⏎9,4⏎3,10", "may head a hand in each column or in each row"),
        ("A:⏎9⏎3⏎B:⏎4⏎10 (bottom card)", r"line 6: card 2: '\(bottom' is not a card"),
        ("K <- top⏎9⏎4⏎3", "line 1: card 2: '<-' is not a card"),
        ("Deck: 9 4 3 10⏎Players: 2", "line 2 stands beside a whole deck"),
        ('{"discard": [2, 5], "deck": [9, 4, 3, 10]}', "'discard' stands beside a whole deck"),
        ('{"players": [1, 2], "cards": [[5, 7], [2, 4]]}', "1 hand"),
        ("Player 1: 5 7 9⏎Player 2: 3 4 8⏎Deck: 46", "stands beside a whole deck"),
        ("AS KH 4D,3⏎2C QS 9H,3", "line 1: 3 could be a count or a card"),
        ("A: Q J 7⏎3⏎B: 9 A 9⏎3", "line 2: 3 could be a count or a card"),
        ("Deck: AS KH 4D 2C⏎4", "line 2: 4 could be a count or a card"),
        ("Round,A,B⏎1,5,2⏎2,7,4⏎Best,7,4", "line 4 has no row number"),
        ("A: A K 4⏎B: 2 Q 9⏎and then K Q", "line 3: card 1: 'and' is not a card"),
        ("card,A,B⏎A,4,0⏎K,0,4⏎Q,2,2", "line 2: 'A' may or may not be a card"),
        ("3 9 4 7", "3 could be a count or a card"),
        ("4⏎9S 4D 3H 7S", "4 could be a count or a card"),
        ("7⏎3 5 4 2⏎3 6 3 1", "line 1: 7 could be a count or a hand"),
        ("Player 1:⏎3⏎A⏎K⏎4⏎Player 2:⏎3⏎2⏎Q⏎9", "line 2: 3 could be a count or a card"),
        ("Player 1:⏎2⏎AS⏎KH⏎Player 2:⏎3S⏎4S", "line 2: 2 could be a count or a card"),
        ("Player 1: 3⏎A K 4⏎Player 2:⏎2 Q 9", "line 1: 3 could be a count or a card"),
        ("Player 1: 3⏎A K 4⏎Player 2: 4⏎2 Q 9", "line 3 says 4, but what follows is 3"),
        ("A (3 cards): 5 7⏎B: 3 4", "line 1 says 3, but the list has 2"),
        ("player,count,cards⏎1,3,5 7⏎2,2,3 4", "line 2 says 3"),
        ("5: 1 2⏎9: 3 4", "neither count up"),
        ("9⏎7⏎⏎3⏎4⏎8", "the gap above line 4"),
        ("A,B⏎1,2,3", "line 2: '3'"),
        ("A,B,Carol⏎1,2,1", "line 2: '1'"),
        ("Carol,A,B⏎5,2,1", "line 2: '5'"),
        ("player,age,card⏎1,7,5⏎2,9,3", "line 2: '7'"),
        ("foo,bar,baz⏎1,5,7⏎2,3,4", "line 2: '1'"),
        ("spieler,karte⏎1,5⏎1,7⏎2,3⏎2,4", "line 2: '1'"),
        (",A,B⏎1,5,3⏎2,7,4⏎,12,7", "line 4 has no row number"),
        ("game,player,card⏎1,A,5⏎1,B,3⏎2,A,7⏎2,B,4", "2 games"),
        ("Tom,Ann⏎1,2⏎3,4", "line 1, 'Tom,Ann', may head a hand in each column or in each row"),
        ("Player 1  Player 2⏎1 2⏎3", "line 3 does not fill the columns"),
        ("A,B⏎#N/A,2⏎3,4", "line 2, column 1"),
        ("game,A,B⏎1,5 7,3 4⏎2,9 2,8 6", "2 games"),
        ("player,score⏎1,5⏎2,3", "no column holds cards"),
        ('{"hand": [5, 7, 9]}', "1 hand"),
        ("[[1], [2], [3]]", "3 hands"),
        ('{"a": [1], "b": [2], "face_down": 3}', "sets 'face_down'"),
        ('{"a": [1], "a": [2], "b": [3]}', "twice"),
        ('{"a": [1, null, 3], "b": [2]}', "card 2"),
        ('{"a": 12, "b": [2]}', "not a hand"),
        ('Title⏎{"a": [1],⏎"b": [2}', "line 3, column 8"),
        ("A" * 100_000 + "⏎2", "at most 1,024 cards"),
        ("A" * 5000 + "⏎2", "at most 1,024 cards"),
        (("1," * 250 + "⏎") * 201, "over 50,000 words"),
        ("[" * 100_000, "nested"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_ambiguous_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_contest_for_two_is_not_three_hands():
    with pytest.raises(InputError, match="2 hands"):
        read("6⏎3 5 4 2⏎3 6 3 1", players=3)


def assert_read_or_refused_in_one_line(text, players):
    try:
        outcome = len(hands_in(text, players)) == players
    except InputError as error:
        outcome = str(error).isprintable()
    assert outcome, text


def test_a_damaged_file_is_read_or_refused_in_one_line():
    chance = random.Random(9)
    scraps = [*'\n\n\t ,;|:#"[]{}()01²A', "", "", "player", "card", "of", "S", "null", "\0", "\r"]
    for _ in range(1500):
        text = chance.choice(list(LAYOUTS.values()))([[1, 2, 3], ["2", "4"]])
        parts = re.findall(r"\w+|\W", text)
        for _ in range(chance.randint(1, 4)):
            parts[chance.randrange(len(parts))] = chance.choice(scraps + parts)
        assert_read_or_refused_in_one_line("".join(parts), chance.choice([2, 2, 3]))


KEYS = st.sampled_from(["a", "b", "0", "1", "cards", "player", "columns", "data", "suit", "x"])
SCALARS = st.sampled_from([0, 1, 2.5, "A", "B", "", "5 7", "hearts", None, True])


@given(st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner)))
def test_any_json_is_read_or_refused_in_one_line(value):
    assert_read_or_refused_in_one_line(json.dumps(value), 2)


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
        dealt = [deal["a"], deal["b"]]
        for name in ("a hand a line", "blocks", "codingame", "codeforces", "columns", "json lists"):
            hands = hands_in(LAYOUTS[name](dealt))
            assert [[card.rank for card in hand.cards] for hand in hands] == dealt
