"""Questions that people ask, each with the comparison that answers it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from wartui_engine.jobs import Job
from wartui_engine.war.options import not_a_choice
from wartui_engine.war.runs.comparing import Comparison, compare, comparison_of
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import LENGTH
from wartui_engine.war.runs.variations import parse_variations
from wartui_engine.war.setup import Setup


@dataclass(frozen=True)
class Question:
    """A question that people ask, as the ordinary comparison that answers it."""

    text: str
    setup: Setup
    vary: str
    follow: str
    sort: str | None = None

    def comparison(self, seed: int, fixed: Mapping[str, str] | None = None) -> Comparison:
        return comparison_of(self.setup, seed, parse_variations(self.vary), fixed)


_FAIR = Setup(deal="fair")
_HABITS = "shuffle,high-first,low-first,winner-first"
QUESTIONS = {
    "ace": Question("What is an ace worth?", _FAIR, "a-aces=0..4", "a"),
    "pickup": Question(
        "Which way of picking up beats which?", _FAIR, f"a-pickup={_HABITS} b-pickup={_HABITS}", "a"
    ),
    "soonest": Question(
        "Which house rule ends the game soonest?",
        _FAIR,
        "face-down=1,3,5 pickup=shuffle,high-first won-cards",
        LENGTH,
        sort=LENGTH,
    ),
    "players": Question("How do more players change it?", _FAIR, "players=2..6", LENGTH),
    "variations": Question(
        "Do the four-aces puzzle's variations matter?",
        Setup(),
        "face-down=1,2 max-wars=none,1 pickup=shuffle,winner-first",
        "b",
    ),
}


def question_named(name: str) -> Question:
    if name not in QUESTIONS:
        raise not_a_choice("question", name, list(QUESTIONS))
    return QUESTIONS[name]


def ask(
    name: str,
    seed: int,
    stop: Stop = Stop(precision=0.002),  # noqa: B008 (it is frozen)
    *,
    threads: int | None = None,
    job: Job | None = None,
) -> Comparison:
    """Answer one of `QUESTIONS`. The precision is of what that question follows."""
    question = question_named(name)
    stop = replace(stop, follow=question.follow)
    return compare(question.setup, seed, question.vary, stop, threads=threads, job=job)
