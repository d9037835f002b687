"""How a game against the computer is worded and charted, for the Play view and the command."""

from wartui.export import Columns
from wartui.widgets.plot.chart import Axis, Band, Chart, Cursor, Dots, Layer, Level, Line
from wartui_engine.peer_pressure import (
    Battle,
    Cut,
    Match,
    MatchReview,
    Opponent,
    Player,
    Puzzle,
    Turn,
    ValueEstimate,
    winning_cards,
)
from wartui_engine.wording import any_of, counted, percent

RULES = (
    "In each battle, you and the computer lay a card at the same time.",
    "The higher card leaves the game, and its player takes the lower one.",
    "Whoever runs out of cards loses.",
)
_MOST_DOTS, _MOST_NAMED = 40, 5


def match_title(match: Match) -> str:
    cards = counted(match.deal.size, "card")
    if match.opponent is Opponent.FACE_UP:
        return f"{Puzzle(match.deal, match.user).grade.title()} puzzle · {cards}"
    return f"{cards} · {match.opponent} opponent"


def result_of(match: Match) -> str:
    if match.winner is None:
        return "The game is not over."
    if match.winner is match.user:
        return "Solved!" if match.opponent is Opponent.FACE_UP else "You win!"
    return "You resigned." if match.resigned else "You lose."


def battle_story(battle: Battle, user: Player) -> str:
    high, low = battle.discarded, battle.captured
    if battle.winner is user:
        return f"Your {high} beats the {low}. You take the {low}, and the {high} leaves the game."
    return f"The {high} beats your {low}. The computer takes it, and the {high} leaves the game."


def turn_story(number: int, turn: Turn) -> str:
    result = "beat" if turn.card > turn.reply else "lost to"
    story = f"Battle {number}: your {turn.card} {result} the {turn.reply}."
    before, after = map(_in_brief, (turn.before, turn.after))
    return story if before == after else f"{story} Your chance went from {before} to {after}."


def _in_brief(odds: ValueEstimate) -> str:
    return percent(odds.value, 0) if odds.is_exact else f"~{odds.value:.0%}"


def cut_hint(cut: Cut) -> str:
    weights = f"{cut.own_weight:,.2f} to {cut.rival_weight:,.2f}"
    return f"Show the first card above the cut, where you lead by {weights}."


def puzzle_opening(puzzle: Puzzle) -> str:
    winners, held = len(puzzle.winning_cards), len(puzzle.position.hand(puzzle.player))
    keep = "Only one card keeps it" if winners == 1 else f"{winners:,} cards in {held:,} keep it"
    return f"You can force a win, even showing each card first. {keep}."


def missed_answer(match: Match) -> str:
    """What would have won, for someone who gave up with a forced win in hand."""
    cards = winning_cards(match.position, match.user) if match.resigned else ()
    if not cards:
        return ""
    named = any_of(cards) if len(cards) <= _MOST_NAMED else match.cut.lowest_high
    return f"You could still force a win, by playing the {named}."


def battle_rows(review: MatchReview) -> list[list[str]]:
    """A heading, and a row for each battle. A ~ marks an estimate, and a ? a mistake."""

    def signed(change: float) -> str:
        return f"{change * 100:+.0f}" if round(change * 100) else "0"

    causes = ["skill", *["gift"] * (review.opponent is Opponent.BEGINNER), "luck"]
    rows = [["", "you ", "", "vs", *causes, "chance"]]
    for number, turn in enumerate(review.turns, 1):
        card = f"{turn.card}{'?' if turn.is_mistake else ' '}"
        sign = ">" if turn.card > turn.reply else "<"
        figures = [*(signed(getattr(turn, cause)) for cause in causes), _in_brief(turn.after)]
        rows.append([f"{number}.", card, sign, str(turn.reply), *figures])
    return rows


def battle_columns(review: MatchReview) -> Columns:
    """`estimated` is 1 or 0, which any spreadsheet understands."""
    columns = review.columns()
    return {**columns, "estimated": [int(each) for each in columns["estimated"]]}


def chance_chart(review: MatchReview, chosen: int | None = None) -> Chart:
    """The user's chance after each battle, with the range of those that are estimates."""
    odds, battles = review.odds, range(len(review.odds))
    chances = [each.value for each in odds]
    layers: list[Layer] = [Level(0.5, style="$faint")]
    if rough := [battle for battle in battles if not odds[battle].is_exact]:
        span = range(min(rough[-1] + 2, len(odds)))
        lows, highs = [odds[at].low for at in span], [odds[at].high for at in span]
        layers.append(Band(span, lows, highs, label="range of the estimate"))
    layers.append(Line(battles, chances, label="your chance"))
    if len(odds) <= _MOST_DOTS:
        layers.append(Dots(battles, chances))
    if worst := review.costliest:
        at = review.turns.index(worst) + 1
        layers.append(
            Dots([at], [chances[at]], symbol="?", style="bold $warning", label="costliest card")
        )
    if chosen is not None:
        layers.append(Cursor(chosen, "$muted"))
    ticks = [(quarter / 4, f"{quarter * 25}%") for quarter in range(0, 5, 2)]
    across = Axis(0, max(len(odds) - 1, 1), whole=True, name="Battles played")
    up = Axis(0, 1, ticks=ticks, name="Chance with best play")
    return Chart(across, up, layers, title="Your chance, battle by battle")
