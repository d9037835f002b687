"""A second look at the games that the lanes left at the cap, when no chance is in play.

The lanes notice a cycle only some time after it closes. The referee says whether it closed in time.
"""

from wartui_engine.compiling import kernel
from wartui_engine.war.kernels.lanes.dealing import Batch, walk_deck
from wartui_engine.war.kernels.lanes.state import Results
from wartui_engine.war.kernels.random_stream import game_key
from wartui_engine.war.kernels.referee import judge
from wartui_engine.war.kernels.state import UNFINISHED, Deck, Game, Rules


@kernel
def find_late_cycles(
    game: Game, mark: Game, deck: Deck, batch: Batch, rules: Rules, results: Results
) -> None:
    for place in range(batch.games):
        if results[place].outcome == UNFINISHED:
            key = game_key(batch.seed, batch.first + place)
            results[place].outcome = judge(game, mark, deck, key, rules)[0]
        walk_deck(deck, batch)
