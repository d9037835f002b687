"""The survey in machine code, for games too long for plain Python."""

from wartui_engine.compiling import kernel
from wartui_engine.war.kernels.compiled import as_record
from wartui_engine.war.kernels.state import Game, Rules
from wartui_engine.war.kernels.survey import Notes, survey

_survey = kernel(survey)


def survey_compiled(
    game: Game, rules: Rules, last: int, b_cards: Notes, wars: Notes, captures: Notes
) -> None:
    _survey(as_record(game), rules, last, b_cards, wars, captures)
