"""The set-up options, which the app and every War command share. The engine's table makes them."""

from dataclasses import dataclass, field, make_dataclass
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Group, Parameter

from wartui_engine import war
from wartui_engine.errors import InputError
from wartui_engine.quantities import fresh_seed, parse_seed
from wartui_engine.war import OPTIONS, PRESET, Cards, Flag, Number, Option, Setup, Topic

_GROUPS = {
    topic: Group(f"Set-up: {topic.lower()}", sort_key=order / 10)
    for order, topic in enumerate(Topic, 10)
}
_LISTED = sorted((PRESET, *OPTIONS.values()), key=lambda option: not option.common)
_FILE = Parameter(
    help="The hands, or one deck, from a file. - is standard input.",
    group=_GROUPS[Topic.HANDS],
    metavar="PATH",
    allow_leading_hyphen=True,
)
_SEED = Parameter(
    help="Decides every shuffle. Without it a fresh one is drawn, and shown.",
    group=_GROUPS[Topic.DEAL],
    metavar="N",
)


def _declared(option: Option) -> tuple[str, Any, Any]:
    """An option as a field of a dataclass. Those of seats D to F are listed with C's."""
    seat = option.name.partition("-")[0]
    is_seats = isinstance(option, Cards) and len(seat) == 1
    likewise = f" Likewise --d{option.name[1:]}, and so on to F."
    is_flag = isinstance(option, Flag)
    default = option.unset if option.default is None else option.format(option.default)
    kind = "N" if isinstance(option, Number) else "NAME" if option.choices else "CARDS"
    parameter = Parameter(
        help=option.explanation + likewise * (is_seats and seat == "c"),
        group=_GROUPS[option.topic],
        show=not (is_seats and seat > "c"),
        negative=(),
        metavar=None if is_flag else kind,
        choices=None if is_flag else option.choices or None,
        show_default=False if is_flag or option is PRESET else default or False,
    )
    if is_flag:
        return option.field, Annotated[bool, parameter], field(default=False)
    return option.field, Annotated[str | None, parameter], field(default=None)


if TYPE_CHECKING:
    _FromTable = object
else:
    # It only lends its fields, and writing methods for so many would slow every command's start.
    _no_methods = {"init": False, "repr": False, "eq": False}
    _FromTable = make_dataclass(
        "_FromTable", map(_declared, _LISTED), frozen=True, kw_only=True, **_no_methods
    )


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True, repr=False)
class SetupOptions(_FromTable):
    """Each option as it was typed, so that the engine's table does all the parsing."""

    file: Annotated[str | None, _FILE] = None
    seed: Annotated[str | None, _SEED] = None

    @property
    def given(self) -> bool:
        return self != NO_OPTIONS

    def resolve(self) -> tuple[Setup, int]:
        """The set-up and the seed. This reads the file, and draws a seed if none was given."""
        seed = fresh_seed() if self.seed is None else parse_seed(self.seed)
        return war.with_options(Setup(), self.texts()), seed

    def texts(self) -> dict[str, str]:
        """The options given, as `with_options` takes them, with the file's cards read in."""
        texts = {
            option.field: "on" if value is True else value
            for option in _LISTED
            if (value := getattr(self, option.field)) not in (None, False)
        }
        if self.file is None:
            return texts
        if typed := [f"--{name}" for name in (*"abcdef", "deck") if name in texts]:
            raise InputError(
                f"--file gives all the hands: drop {' and '.join(typed)}, or drop --file."
            )
        reading = {
            name: value
            for name in ("players", "ranking")
            if name in texts and (value := OPTIONS[name].parse(texts[name]))
        }
        deal = war.read_deal(self.file, **reading)
        return texts | {name: OPTIONS[name].format(cards) for name, cards in deal.items()}


NO_OPTIONS = SetupOptions()
