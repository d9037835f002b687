"""The set-up options, which the app and every War command share."""

from dataclasses import asdict, dataclass
from typing import Annotated

from cyclopts import Group, Parameter

from wartui_engine.errors import InputError
from wartui_engine.quantities import fresh_seed, parse_seed
from wartui_engine.war import PRESET, Choice, Flag, Number, option_named, with_options
from wartui_engine.war.setup import Setup

_CARDS = Group("Set-up: the cards", sort_key=1)
_RULES = Group("Set-up: the rules", sort_key=2)
_METAVARS: dict[type, str] = {Choice: "NAME", Number: "N"}


def _from_table(name: str, group: Group) -> Parameter:
    option = option_named(name)
    if isinstance(option, Flag):
        return Parameter(help=option.explanation, group=group, negative=(), show_default=False)
    default = "" if option is PRESET else option.text(Setup())
    return Parameter(
        help=option.explanation,
        group=group,
        metavar=_METAVARS.get(type(option), "HAND"),
        choices=option.choices or None,
        show_default=default or False,
    )


_FILE = Parameter(
    help="Both hands from a file, or - for standard input.",
    group=_CARDS,
    metavar="PATH",
    allow_leading_hyphen=True,
)
_SEED = Parameter(
    help="Decides every shuffle. Without it a fresh one is drawn, and shown.",
    group=_CARDS,
    metavar="N",
)


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class SetupOptions:
    """Each option as it was typed, so that the engine's table does all the parsing."""

    preset: Annotated[str | None, _from_table("preset", _CARDS)] = None
    deal: Annotated[str | None, _from_table("deal", _CARDS)] = None
    ranks: Annotated[str | None, _from_table("ranks", _CARDS)] = None
    suits: Annotated[str | None, _from_table("suits", _CARDS)] = None
    jokers: Annotated[str | None, _from_table("jokers", _CARDS)] = None
    lowest: Annotated[str | None, _from_table("lowest", _CARDS)] = None
    a: Annotated[str | None, _from_table("a", _CARDS)] = None
    b: Annotated[str | None, _from_table("b", _CARDS)] = None
    a_pile: Annotated[str | None, _from_table("a-pile", _CARDS)] = None
    b_pile: Annotated[str | None, _from_table("b-pile", _CARDS)] = None
    shuffle: Annotated[bool, _from_table("shuffle", _CARDS)] = False
    file: Annotated[str | None, _FILE] = None
    seed: Annotated[str | None, _SEED] = None
    face_down: Annotated[str | None, _from_table("face-down", _RULES)] = None
    short: Annotated[str | None, _from_table("short", _RULES)] = None
    pickup: Annotated[str | None, _from_table("pickup", _RULES)] = None
    won_cards: Annotated[str | None, _from_table("won-cards", _RULES)] = None
    low_beats_high: Annotated[bool, _from_table("low-beats-high", _RULES)] = False
    max_rounds: Annotated[str | None, _from_table("max-rounds", _RULES)] = None

    @property
    def given(self) -> bool:
        return self != NO_OPTIONS

    def resolve(self) -> tuple[Setup, int]:
        """The set-up and the seed. This reads the file, and draws a seed if none was given."""
        seed = fresh_seed() if self.seed is None else parse_seed(self.seed)
        return with_options(Setup(), self.texts()), seed

    def texts(self) -> dict[str, str]:
        """The options given, as `with_options` takes them, with the file's hands read in."""
        texts = {
            name: "on" if value is True else value
            for name, value in asdict(self).items()
            if value not in (None, False) and name not in ("file", "seed")
        }
        if self.file is None:
            return texts
        if self.a is not None or self.b is not None:
            raise InputError("--file gives both hands: drop --a and --b, or drop --file.")
        from wartui_engine.war.hand_files.reading import read_hands

        a, b = read_hands(self.file)
        return texts | {"a": str(a), "b": str(b)}


NO_OPTIONS = SetupOptions()
