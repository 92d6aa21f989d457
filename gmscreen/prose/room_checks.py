"""Every check of a room's text: those with a DC, those with a level or no target at all, and the passive ones."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gmscreen.prose.checks import WrittenCheck, find_checks
from gmscreen.prose.masking import masked
from gmscreen.prose.skill_words import SkillMention, find_skill_mentions

NO_DC = 0
_LEVEL = r"(?:level|lvl?\.?)[ -]?(?P<level>[1-9][0-9]?)(?![0-9])"
_LEVEL_AFTER = re.compile(rf"(?:(?P<bracket> ?\()|,? (?:at |of )?){_LEVEL}(?(bracket)\)?)", re.IGNORECASE)
_LEVEL_BEFORE = re.compile(rf"\b{_LEVEL} $", re.IGNORECASE)
_PASSIVE = re.compile(r"\bpassive\b", re.IGNORECASE)
_PASSIVE_BEFORE = re.compile(r"\bpassive\s{1,8}$", re.IGNORECASE)
_OR = re.compile(r",? or (?:an? )?|, |/")
# These tell of checks in general, as in “advantage on any Stealth check”, and ask for none.
_IN_GENERAL = re.compile(r"\b(?:no|any|every|each|all|its|their|his|her|on)\s{1,8}$", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?;]\s|\n\s{0,8}\n")
_WORD = re.compile(r"[a-z]+")
_JUST_BEFORE = 24  # characters
_NEARBY = 300


class RoomCheck(NamedTuple):
    """A check in a room's text. Where the text gives no DC, that of `written` is NO_DC."""

    written: WrittenCheck
    level: int | None = None
    is_passive: bool = False  # It is met by a passive score, and nobody rolls.


@lru_cache(maxsize=64)
def find_room_checks(text: str) -> tuple[RoomCheck, ...]:
    """The checks in the order of the text. No two overlap."""
    numbered = find_checks(text)
    found = [RoomCheck(check, is_passive=is_passive(text, check)) for check in numbered]
    found += _without_a_dc(masked(text), numbered)
    return tuple(sorted(found, key=lambda check: check.written.start))


def find_rolled_checks(text: str) -> list[RoomCheck]:
    return [check for check in find_room_checks(text) if not check.is_passive]


def is_passive(text: str, check: WrittenCheck) -> bool:
    """Whether the text asks for a passive score, as in “DC 12 passive Perception”, and not for a roll."""
    return bool(_PASSIVE.search(text, check.start, check.end) or _just_before(_PASSIVE_BEFORE, text, check.start))


def _just_before(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str] | None:
    return pattern.search(text, max(0, position - _JUST_BEFORE), position)


def _without_a_dc(words: str, numbered: Sequence[WrittenCheck]) -> Iterator[RoomCheck]:
    """Such as “an Athletics check” and “Sleight of Hand (level 3)”."""
    ends = [check.end for check in numbered]
    read_to = 0
    for run in _runs(words):
        start = run[0].start
        end = run[-1].end
        level = _LEVEL_AFTER.match(words, end) or _just_before(_LEVEL_BEFORE, words, start)
        is_asked_for = run[-1].rolled and not words[:end].endswith(("checks", "rolls", "tests", "saves", "throws"))
        if level and (run[0].capital or is_asked_for):
            start = min(start, level.start())
            end = max(end, level.end())
        elif not is_asked_for or any(_just_before(each, words, start) for each in (_IN_GENERAL, _PASSIVE_BEFORE)):
            continue
        skills = tuple(dict.fromkeys(skill for mention in run for skill in mention.skills))
        place = bisect_right(ends, start)
        following = numbered[place] if place < len(numbered) else None
        if start < read_to or (following and _belongs_to(words, following, range(start, end), skills)):
            continue
        read_to = end
        written = WrittenCheck(start, end, NO_DC, skills, _sentence_around(words, start, end))
        yield RoomCheck(written, int(level["level"]) if level else None)


def _runs(words: str) -> list[list[SkillMention]]:
    """The mentions of skills, with those of a list such as “Athletics or Acrobatics” together."""
    runs: list[list[SkillMention]] = []
    for mention in find_skill_mentions(words):
        last = runs[-1][-1] if runs else None
        if last and not last.rolled and last.capital and _OR.fullmatch(words, last.end, mention.start):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    return runs


def _belongs_to(words: str, check: WrittenCheck, span: range, skills: tuple[str, ...]) -> bool:
    """Whether a mention is part of the check that follows it, or only names the skill for that one's bare DC."""
    if check.start < span.stop:
        return True
    is_bare = not find_skill_mentions(words[check.start : check.end])
    return is_bare and check.start - span.stop < _NEARBY and not set(skills).isdisjoint(check.skills)


def _sentence_around(words: str, start: int, end: int) -> tuple[str, ...]:
    before = _SENTENCE_END.split(words[max(0, start - _NEARBY) : start])[-1]
    after = _SENTENCE_END.split(words[end : end + _NEARBY])[0]
    return tuple(_WORD.findall(f"{after} {before}".lower()))
