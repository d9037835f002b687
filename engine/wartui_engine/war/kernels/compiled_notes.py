"""`note_rounds` in machine code, for games too long for plain Python."""

from wartui_engine.compiling import kernel
from wartui_engine.war.kernels.compiled import as_record
from wartui_engine.war.kernels.round_notes import Notes, note_rounds
from wartui_engine.war.kernels.state import Game, Rules

_note_rounds = kernel(note_rounds)


def note_rounds_compiled(
    game: Game, rules: Rules, last: int, b_cards: Notes, wars: Notes, captures: Notes
) -> None:
    _note_rounds(as_record(game), rules, last, b_cards, wars, captures)
