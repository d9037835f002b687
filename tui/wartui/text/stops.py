"""Where a run stops: the defaults, and stops as people type and read them."""

from dataclasses import replace

from wartui.text.figures import duration, percent_tick
from wartui.text.war import games_text
from wartui_engine.errors import InputError, quoted
from wartui_engine.jobs import MAX_THREADS
from wartui_engine.quantities import parse_count, parse_precision, parse_seconds
from wartui_engine.war import DEFAULT_STOP, LENGTH, MAX_GAMES, Run, Stop

# Every default has a time limit too, for the set-ups whose games are a thousand times as long.
COMMAND_STOP = replace(DEFAULT_STOP, seconds=60)
APP_STOP = Stop(precision=0.0001, seconds=30)
"""Fine enough that the first decimal of a percentage is settled, and long enough to watch."""
COMPARE_STOP = Stop(precision=0.0002, seconds=30)
_FINEST_USUAL_FOR_LENGTHS = 0.0005
"""A mean length to this share of itself is known to a fraction of a round."""
STOP_HINT = "Games (10M), a precision (0.01%) or a time (90s, 5min), or several. Or: never."


def usual_stop(default: Stop, follow: str) -> Stop:
    """One of the defaults, for what is followed."""
    precision = _FINEST_USUAL_FOR_LENGTHS if follow == LENGTH else default.precision
    return replace(default, precision=precision, follow=follow)


def stop_from_options(games: str | None, precision: str | None, seconds: str | None) -> Stop | None:
    """The stop that `--games`, `--precision` and `--seconds` ask for, if any is given."""
    stop = Stop(
        None if games is None else parse_count(games),
        None if precision is None else parse_precision(precision),
        None if seconds is None else parse_seconds(seconds),
    )
    return stop if stop.limits else None


def stop_options(stop: Stop, default: Stop | None = None) -> list[str]:
    """The inverse of `stop_from_options`. No option means the default, so never is a far limit."""
    if default and stop == usual_stop(default, stop.follow):
        return []
    limits = stop.limits or {"games": MAX_GAMES}
    return [word for name, limit in limits.items() for word in (f"--{name}", f"{limit:.15g}")]


def threads_from_option(threads: str | None) -> int | None:
    return None if threads is None else parse_count(threads, "threads", most=MAX_THREADS)


def parse_stop(text: str) -> Stop:
    """A stop from one field, in which each limit is known by its unit: `0.01% or 5 min`."""
    if text.strip().lower() == "never":
        return Stop()
    limits: dict[str, str] = {}
    for limit in _limits_in(text):
        if limit.endswith(("s", "min", "h")):
            kind = "seconds"
        elif limit.endswith("%") or limit.startswith(("±", "0.0", ".0")) or "e-" in limit:
            kind = "precision"
        else:
            kind = "games"
        if limits.setdefault(kind, limit) != limit:
            raise InputError(f"{quoted(limits[kind])} and {quoted(limit)} both limit the {kind}.")
    stop = stop_from_options(limits.get("games"), limits.get("precision"), limits.get("seconds"))
    if stop is None:
        raise InputError(f"The field is empty. {STOP_HINT}")
    return stop


def _limits_in(text: str) -> list[str]:
    """Each number, with the sign before it and the unit after it."""
    limits: list[str] = []
    for word in text.lower().replace(", ", " ").split():
        if word in ("or", "game", "games"):
            continue
        if limits and (word.isalpha() or word == "%" or limits[-1] == "±"):
            limits[-1] += word
        else:
            limits.append(word)
    return limits


def stop_text(stop: Stop) -> str:
    """A stop in a few words: ±0.01% or 30 s."""
    limits = [
        stop.games and games_text(stop.most_games),
        stop.precision and f"±{percent_tick(stop.precision)}",
        stop.seconds and duration(stop.seconds).replace(".0 s", " s"),
    ]
    return " or ".join(limit for limit in limits if isinstance(limit, str)) or "never"


def stop_field(stop: Stop) -> str:
    """A stop as `parse_stop` reads it, with nothing rounded."""
    limits = [
        stop.games and f"{stop.most_games:,}",
        stop.precision and percent_tick(stop.precision),
        stop.seconds and f"{stop.seconds:.10g} s",
    ]
    return " or ".join(limit for limit in limits if isinstance(limit, str)) or "never"


def limit_met(run: Run, stop: Stop) -> Stop | None:
    """The one limit that a run stopped at; None if it was cut short."""
    if stop.met_by(run.tally, run.seconds) == "exact":
        return Stop(games=run.tally.games)
    limits = (
        Stop(precision=stop.precision, follow=stop.follow),
        Stop(games=stop.games, follow=stop.follow),
        Stop(seconds=stop.seconds, follow=stop.follow),
    )
    return next((limit for limit in limits if limit.reached(run.tally, run.seconds)), None)
