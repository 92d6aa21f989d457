"""Which entries of the log make up the last evening."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice, tee

from gmscreen.model.actions import Area
from gmscreen.model.changes.talk import AttitudeSet
from gmscreen.model.log import EVENING_GAP, Line

MOST_LINES = 5000
_LONGEST_SLIP = 100  # the entries that may have been made while the computer's clock was wrong
_NOT_PLAY = (Area.PREP, Area.MAP, Area.CAST, Area.RULES, Area.HISTORY)


def is_play(line: Line) -> bool:
    return line.counts and line.entry.event.area not in _NOT_PLAY


def worth_telling(lines: Iterable[Line]) -> list[Line]:
    """The play, and the attitudes that were set by hand in its sitting. One that is set days later is preparation."""
    standing = [line for line in lines if line.counts]
    last_played = max((line.entry.at for line in standing if is_play(line)), default=None)
    if last_played is None:
        return []
    return [
        line
        for line in standing
        if is_play(line) or (line.entry.event.first_of(AttitudeSet) and line.entry.at <= last_played + EVENING_GAP)
    ]


def last_evening(newest_first: Iterable[Line], most: int = MOST_LINES) -> list[Line]:
    """The latest sitting with play in it and any preparing since, oldest first. It reads `most` lines at most."""
    future = time.time() + EVENING_GAP
    remaining: Iterator[Line] = islice(newest_first, most)
    found: list[Line] = []
    has_play = False
    trusted: int | None = None  # the time of the last entry whose clock seemed right
    while line := next(remaining, None):
        at = line.entry.at
        is_slip = at > future
        if not is_slip and trusted is not None and abs(trusted - at) > EVENING_GAP:
            remaining, ahead = tee(remaining)
            is_slip = any(abs(trusted - each.entry.at) <= EVENING_GAP for each in islice(ahead, _LONGEST_SLIP))
            if not is_slip and at < trusted and has_play:
                break
        if not is_slip:
            trusted = at
        found.append(line)
        has_play = has_play or is_play(line)
    return found[::-1]
