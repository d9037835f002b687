"""War once more, straight from docs/rules.md, on lists: an independent check of the rulebook.

Cards are numbers, of which the higher is the stronger. It finds cycles by remembering every
position, and borrows only the shuffle, whose words it names as docs/war-mathematics.md does.
"""

from itertools import zip_longest

from wartui_engine.war.kernels.random_stream import random_word, shuffle

SEATS = "abcdef"
PILE_SHUFFLES, POT_SHUFFLE, STACK_SHUFFLES = (1, 2, 4, 5, 6, 7), 3, range(8, 14)


class PlainWar:
    def __init__(self, setup, hands, piles=None, key=0):
        self.setup, self.key = setup, key
        self.hands = [list(hand) for hand in hands]
        self.piles = [list(pile) for pile in piles or [()] * len(hands)]
        cards = [card for each in self.hands + self.piles for card in each]
        self.extremes = {min(cards), max(cards)}
        self.seats = range(len(hands))
        self.rounds = self.wars = self.longest_war = 0
        self.counts = []
        """What each player held after the deal, and after each round that did not end the game."""

    def play(self):
        """The outcome, rounds, wars and period."""
        setup, seen = self.setup, {}
        while True:
            self.counts.append([self.held(seat) for seat in self.seats])
            position = tuple(map(tuple, self.hands))
            if not setup.chance_in_play and setup.at_cap == "unfinished":
                if position in seen:
                    return "cycle", self.rounds, self.wars, self.rounds - seen[position]
                seen[position] = self.rounds
            if self.rounds < setup.max_rounds:
                outcome = self.round()
            elif setup.at_cap == "count":
                outcome = self.name_of(self.with_most(self.seats))
            else:
                outcome = "unfinished"
            if outcome:
                return outcome, self.rounds, self.wars, None

    def round(self):
        self.rounds += 1
        fighters = [seat for seat in self.seats if self.held(seat)]
        stacks, ties = {seat: [self.draw(seat)] for seat in fighters}, 0
        while len(fighters := self.best(fighters, stacks)) > 1:
            self.wars, ties = self.wars + 1, ties + 1
            self.longest_war = max(self.longest_war, ties)
            if self.setup.max_wars is not None and ties > self.setup.max_wars:
                for seat in stacks if self.setup.standoff == "keep" else ():
                    self.win(seat, {seat: stacks[seat]})
                return self.verdict()
            able = self.able(fighters)
            watching = [seat for seat in self.seats if seat not in fighters and self.held(seat)]
            if not able or len(able + watching) == 1:
                return self.name_of(able)
            for seat in set(fighters) - set(able):
                stacks[seat] += self.hands[seat] + self.piles[seat]
                self.hands[seat], self.piles[seat] = [], []
            fighters = able
            for seat in fighters if len(fighters) > 1 else ():
                count = min(self.setup.face_down + 1, self.held(seat))
                stacks[seat] += [self.draw(seat) for _ in range(count)]
        self.win(fighters[0], stacks)
        return self.verdict()

    def verdict(self):
        left = [seat for seat in self.seats if self.held(seat)]
        return None if len(left) > 1 else self.name_of(left)

    def name_of(self, seats):
        return SEATS[seats[0]] if len(seats) == 1 else "draw"

    def held(self, seat):
        return len(self.hands[seat]) + len(self.piles[seat])

    def with_most(self, seats):
        return [seat for seat in seats if self.held(seat) == max(map(self.held, seats))]

    def draw(self, seat):
        if not self.hands[seat]:
            self.hands[seat] = self.shuffled(self.piles[seat], PILE_SHUFFLES[seat])
            self.piles[seat] = []
        return self.hands[seat].pop(0)

    def best(self, fighters, stacks):
        shown = {stacks[seat][-1] for seat in fighters}
        best = min(shown) if self.setup.low_beats_high and shown >= self.extremes else max(shown)
        return [seat for seat in fighters if stacks[seat][-1] == best]

    def able(self, fighters):
        enough = [seat for seat in fighters if self.held(seat) > self.setup.face_down]
        some = [seat for seat in fighters if self.held(seat)]
        most = self.with_most(fighters)
        return {
            "lose": enough or (most if len(most) == 1 else []),
            "draw": fighters if enough == fighters else [],
            "fewer-down": some,
            "last-card": fighters if some else [],
        }[self.setup.short]

    def win(self, seat, stacks):
        own = {0: self.setup.a_pickup, 1: self.setup.b_pickup}.get(seat)
        in_seat_order = list(stacks.values())
        others = [stack for other, stack in stacks.items() if other != seat]
        cards = {
            "shuffle": lambda: self.at_random(seat, in_seat_order),
            "winner-first": lambda: joined([stacks[seat], *others]),
            "loser-first": lambda: joined([*others, stacks[seat]]),
            "a-first": lambda: joined(in_seat_order),
            "high-first": lambda: sorted(joined(in_seat_order), reverse=True),
            "low-first": lambda: sorted(joined(in_seat_order)),
            "last-pair-first": lambda: joined(list(zip_longest(stacks[seat], *others))[::-1]),
            "as-laid": lambda: joined(zip_longest(*in_seat_order)),
        }[own or self.setup.pickup]()
        (self.hands if self.setup.won_cards == "under" else self.piles)[seat].extend(cards)

    def at_random(self, seat, stacks):
        cards = joined(stacks)
        if len(stacks) == 1 or len(cards) > 2:
            return self.shuffled(cards, POT_SHUFFLE if len(stacks) > 1 else STACK_SHUFFLES[seat])
        word, bit = divmod(self.rounds - 1, 64)
        return cards[::-1] if random_word(self.key, -word) >> bit & 1 else cards

    def shuffled(self, cards, what):
        band, slot = divmod(what, 4)
        cards = list(cards)
        shuffle(self.key, band * 2**57 + (4 * self.rounds + slot) * 2**24, cards, 0, len(cards))
        return cards


def joined(lists):
    return [card for cards in lists for card in cards if card is not None]
