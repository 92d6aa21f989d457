"""What the splitter needs to know of the blocks of 3.5, Pathfinder, 4e and Orcus."""

import re
from collections.abc import Iterable

from gmscreen.importers.blocks.scores import ScoreSet
from gmscreen.importers.blocks.words import LABEL, SIZE_AND_TYPE
from gmscreen.importers.reading import Progress
from gmscreen.importers.splitting.older_landmarks import find_landmarks, find_skill_lists, usually_follows
from gmscreen.importers.splitting.older_titles import find_title
from gmscreen.importers.splitting.splitter import (
    BlockSpan,
    BlockTitle,
    Landmark,
    LandmarkKind,
    headings_in,
    split_into_blocks,
)

OlderSpan = BlockSpan[ScoreSet]
_Head = list[Landmark[ScoreSet]]

# How many characters before its first landmark a block's name may stand, and its heading above a description.
_TITLE_REACH = 600
_HEADING_REACH = 6_000
# The SRD's prose restates a warrior's scores, after words such as “before racial adjustments:”.
_ENDS_IN_PROSE = re.compile(r"[a-z]\s[a-z]+:?\s$")
_SECTION = re.compile(
    r"(?:defen[cs]e|offen[cs]e|combat|statistic|tactic|ecology|special \w+|trait|power|attack"
    r"|(?:\w+ )?action|spell.*)s?:?",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"\b(?:AC|HP|hp|Hit Points|Perception)\W{1,3}\d")


class OlderEdition:
    def landmarks(self, text: str) -> Iterable[Landmark[ScoreSet]]:
        return find_landmarks(text)

    def starts_another(self, text: str, head: _Head, landmark: Landmark[ScoreSet]) -> bool:
        """As a rule it does if it comes out of the usual order."""
        last = head[-1]
        opens_with_scores = head[0].kind is LandmarkKind.SCORES
        if last.kind in (LandmarkKind.LEVEL_AND_ROLE, LandmarkKind.RUN_IN_LEVEL) and _is_parted(text, last, landmark):
            return True
        if usually_follows(landmark, last):
            return landmark.kind is LandmarkKind.SCORES and opens_with_scores
        between = text[max(last.end, landmark.start - 240) : landmark.start]
        if landmark.kind is LandmarkKind.INITIATIVE:
            if SIZE_AND_TYPE.search(between):
                return True
            # Tactics may restate Initiative. Orcus, and a block of the GM's own, give it after the scores.
            may_follow = opens_with_scores or (head[0].kind is LandmarkKind.LEVEL_AND_ROLE and len(head) == 2)
            return (last.kind is LandmarkKind.SCORES and not may_follow) or _is_parted(text, last, landmark)
        if landmark.kind is LandmarkKind.SCORES:
            if _ENDS_IN_PROSE.search(between[-40:]):
                return False
            separator = "\n" if opens_with_scores else "\n\n"
            return separator in between
        return True

    def is_creature(self, text: str, head: _Head) -> bool:
        return True

    def title(self, text: str, earliest: int, head: _Head) -> BlockTitle:
        first = head[0]
        start = max(earliest, first.start - _TITLE_REACH)
        before = text[start : first.start]
        title = find_title(before, first.kind, start == 0, _count_creatures(text, first))
        title = title._replace(start=start + title.start)
        headings = headings_in(text, max(earliest, first.start - _HEADING_REACH), first.start)
        if not headings:
            return title
        is_section = _SECTION.fullmatch(title.name) is not None  # as where a block has no landmark above “Statistics”
        heading = next(
            (each for each in reversed(headings) if not (is_section and _is_section(each.name))), headings[-1]
        )
        if "\n" not in text[heading.start : title.start]:
            return title._replace(start=heading.start, rank=heading.rank, is_doubtful=False)
        is_description = first.kind is LandmarkKind.LEVEL_AND_ROLE and before.rstrip().endswith((".", "!", "?", "”"))
        is_no_name = title.name.lower() in ("", "creature", "monster", f"{heading.name.lower()}, 1st-level warrior")
        return heading if is_description or is_section or is_no_name else title

    def ends_block(self, title: BlockTitle, rank: int, heading: str) -> bool:
        return rank <= title.rank and not _is_section(heading)


class AmongProse(OlderEdition):
    """The blocks of a book or an adventure, where other things have a level or an initiative too."""

    def is_creature(self, text: str, head: _Head) -> bool:
        """A list of opponents gives their levels, and no figures."""
        if len(head) > 1 or head[0].kind is not LandmarkKind.LEVEL_AND_ROLE:
            return True
        is_listed = text[head[0].start - 1 : head[0].start] == "("
        return not is_listed and bool(_FIGURE.search(text[head[0].end : head[0].end + 300].partition("#")[0]))

    def ends_block(self, title: BlockTitle, rank: int, heading: str) -> bool:
        return not _is_section(heading)


class _Notes(OlderEdition):
    """The GM's own notes, which may be no more than a name and some skills."""

    def landmarks(self, text: str) -> Iterable[Landmark[ScoreSet]]:
        return find_skill_lists(text)


def older_blocks(text: str, progress: Progress, among_prose: bool = False) -> list[OlderSpan]:
    if among_prose:
        return split_into_blocks(text, AmongProse(), progress)
    return split_into_blocks(text, OlderEdition(), progress) or split_into_blocks(text, _Notes(), progress)


def _is_section(heading: str) -> bool:
    return bool(_SECTION.fullmatch(heading) or LABEL.match(heading))


def _is_parted(text: str, first: Landmark[ScoreSet], second: Landmark[ScoreSet]) -> bool:
    """Whether a heading that could name a creature stands between the two."""
    headings = headings_in(text, first.end, text.rfind("\n", first.end, second.start) + 1)
    return any(not _is_section(heading.name) for heading in headings)


def _count_creatures(text: str, landmark: Landmark[ScoreSet]) -> int:
    """How many creatures a block holds: one, except in a table that lost its tabs, which has hit points for each."""
    if landmark.kind is not LandmarkKind.HIT_DICE:
        return 1
    row = text[landmark.end : landmark.end + 240].partition("Init")[0]
    return max(1, len(re.findall(r"\d\s?hp\)", row)))
