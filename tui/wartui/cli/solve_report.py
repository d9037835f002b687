"""What `wartui solve` prints, for people and for scripts."""

import shutil
import textwrap
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from wartui.cli.output import print_table
from wartui.solve.staircase import staircase
from wartui.text.peer_pressure import battles_sentence, hand_in_brief
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import (
    EXACT_LIMIT,
    Player,
    Position,
    Ruling,
    Solution,
    guaranteed_battles,
    solve,
)
from wartui_engine.wording import percent

_NARROWEST, _WIDEST = 60, 100


@dataclass(frozen=True)
class Report:
    """A solution, and the battles that each player can guarantee if those are within reach."""

    solution: Solution
    battles: Mapping[Player, int] | None

    @classmethod
    def of(cls, position: Position, job: Job) -> "Report":
        solution = solve(position, job)
        within_reach = position.size <= EXACT_LIMIT
        return cls(solution, guaranteed_battles(position, job) if within_reach else None)

    def as_json(self) -> dict[str, object]:
        solution, ruling = self.solution, self.solution.ruling
        return {
            "alice": solution.position.alice,
            "bob": solution.position.bob,
            "verdict": solution.verdict,
            "value": solution.value,
            "fraction": None if solution.fraction is None else str(solution.fraction),
            "alice_mix": solution.alice_mix,
            "bob_mix": solution.bob_mix,
            "alice_worth": solution.worth(Player.ALICE) or None,
            "bob_worth": solution.worth(Player.BOB) or None,
            "matrix": solution.matrix,
            "ground": ruling.ground,
            "reason": ruling.reason,
            "winning_cards": ruling.winning_cards,
            "spoilers": ruling.spoilers,
            "certificates": [asdict(certificate) for certificate in ruling.certificates],
            "guaranteed_battles": self.battles,
            "seconds": solution.seconds,
        }

    def print_odds(self) -> None:
        """All that follows `print_ruling`."""
        solution = self.solution
        if solution.position.winner:
            return
        battles = f" {battles_sentence(self.battles)}" if self.battles else ""
        _print_paragraph(solution.summary + battles)
        if solution.matrix:
            self._print_matrix()
            self._print_mixes()
        for certificate in solution.ruling.certificates:
            rows = staircase(solution.position, certificate, _width())
            print("", *("".join(text for text, _ in row).rstrip() for row in rows), sep="\n")

    def _print_matrix(self) -> None:
        replies = self.solution.position.bob
        decimals = 1 if len(replies) <= 8 else 0
        print("\nAlice's chance after each pair: her card down the side, Bob's along the top")
        print_table(
            (
                (card, *(percent(chance, decimals) for chance in row.values()))
                for card, row in self.solution.chances(Player.ALICE).items()
            ),
            header=("", *map(str, replies)),
            align="r",
        )

    def _print_mixes(self) -> None:
        print("\nBest play, and each card's chance against the other's mix")
        rows = []
        for player in Player:
            mix, name = self.solution.mix(player) or {}, player.label
            for card, worth in self.solution.worth(player).items():
                rows.append((name, card, percent(mix[card]) if mix[card] else "-", percent(worth)))
                name = ""
        print_table(rows, header=("", "card", "plays", "worth"))


def print_ruling(ruling: Ruling) -> None:
    for player in Player:
        print(f"{player.label:5}  {hand_in_brief(ruling.position.hand(player), _width() - 7)}")
    _print_paragraph(f"{ruling.headline} {ruling.reason}")


def _print_paragraph(text: str) -> None:
    print(f"\n{textwrap.fill(text, _width())}", flush=True)


def _width() -> int:
    return min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST) - 1
