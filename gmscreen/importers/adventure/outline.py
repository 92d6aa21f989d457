"""Which headings begin a room, and which only group rooms or divide one.

Each rank of heading is scored by how much its headings look like rooms: a key, the name of a place, a passage to read
aloud. The best rank holds the rooms, along with any heading that has a key.
"""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from gmscreen.importers.adventure.headings import Heading, HeadingRank, find_headings, has_key
from gmscreen.importers.adventure.inline import unmarked
from gmscreen.importers.adventure.passages import opens_with_passage
from gmscreen.importers.adventure.vocabulary import BACK_MATTER, FRONT_MATTER, PLACE, ROOM_PART

_STAT_LINE = re.compile(r"\b(?:Armou?r Class|Hit Dice|Hit Points|Init(?:iative)?|AC|hp)\W{1,6}\d")
_NOT_PROSE = re.compile(r"^ *(?:#|\[|\(Picture|\(See |> \*\*Properties).*|\W", re.MULTILINE)
_FEWEST_LETTERS = 20  # in a text that deserves a scene of its own, if it is no room


class Section(NamedTuple):
    """The text of one scene, without its heading."""

    name: str
    lines: list[str]
    is_room: bool = True

    @property
    def is_keyed(self) -> bool:
        return has_key(self.name)


def split_into_sections(lines: list[str], title: str, is_note: bool = False) -> list[Section]:
    """Split a text into a section for each scene. `title` names a text that has no heading.

    A note in a folder is one room, unless it plainly holds several.
    """
    outline = _Outline(lines)
    starts = outline.room_starts()
    if is_note:
        is_keyed = has_key(title)
        sure = [start for start in starts if start.keyed or (not is_keyed and outline.likeness(start) >= 2)]
        if len(sure) < 2:
            starts = []
    if not starts:
        return [outline.opening(len(lines), title, is_room=True)]
    sections = []
    carried = lines[: starts[0].line]
    if _has_prose(carried):
        sections.append(outline.opening(starts[0].line, title, is_room=False))
        carried = []
    ends = [start.line for start in starts[1:]] + [len(lines)]
    for start, end in zip(starts, ends, strict=True):
        body = _body(start, lines[start.line + 1 : end])
        is_room = outline.is_room(start)
        is_empty = not "".join(body).strip() if is_room else not _has_prose(body)
        if is_empty and end < len(lines) and not (is_room and start.keyed):
            carried += ["", *lines[start.line : end]]
            continue
        sections.append(Section(start.name, [*carried, "", *body], is_room))
        carried = []
    return sections


def _has_prose(lines: list[str]) -> bool:
    return len(_NOT_PROSE.sub("", "\n".join(lines))) >= _FEWEST_LETTERS


def _body(heading: Heading, lines: list[str]) -> list[str]:
    """The text under a heading. What was nested under a list item is no longer indented."""
    indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    return [heading.rest, *(line[indent:] for line in lines)]


class _Outline:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.headings = find_headings(lines)
        self.name_counts = Counter(heading.name for heading in self.headings)
        self.likenesses: dict[Heading, float] = {}
        self.level = self._room_level()
        self.keyed = self._keyed_rooms()
        self.groups = self._groups()

    def opening(self, end: int, title: str, is_room: bool) -> Section:
        """The text from the top, named by the heading that it starts with."""
        first = next((heading for heading in self.headings if heading.level < HeadingRank.RUN_IN), None)
        if first is None or first.line >= end or _has_prose(self.lines[: first.line]) or ROOM_PART.match(first.name):
            return Section(title, self.lines[:end], is_room)
        if has_key(title) and not first.keyed:
            return Section(title, self.lines[:end], is_room)
        return Section(first.name, self.lines[: first.line] + self.lines[first.line + 1 : end], is_room)

    def room_starts(self) -> list[Heading]:
        """The headings at which a scene begins. All that comes before the first room is one scene."""
        starts = [heading for heading in self.headings if self._starts_scene(heading)]
        rooms = [heading for heading in starts if self.is_room(heading) and not FRONT_MATTER.match(heading.name)]
        at_level = [heading for heading in rooms if heading.level == self.level]
        if sum(heading.keyed for heading in at_level) * 2 > len(at_level):
            rooms = [heading for heading in rooms if self.likeness(heading) >= 2]
        if not rooms:
            return []
        return starts[starts.index(rooms[0]) :]

    def is_room(self, heading: Heading) -> bool:
        if BACK_MATTER.match(heading.name):
            return False
        return heading in self.keyed or (heading.level == self.level and heading not in self.groups)

    def likeness(self, heading: Heading) -> float:
        """How much a heading looks like a room's. Two or more is good evidence."""
        if heading not in self.likenesses:
            self.likenesses[heading] = self._weigh(heading)
        return self.likenesses[heading]

    def _weigh(self, heading: Heading) -> float:
        below = [heading.rest, *self.lines[heading.line + 1 : heading.line + 12]]
        if heading.keyed:
            score = 2.5
        elif ROOM_PART.match(heading.name) or self._heads_stat_block(heading):
            return 0
        elif FRONT_MATTER.match(heading.name) or BACK_MATTER.match(heading.name):
            return 0.1
        else:
            score = 0.5 if self.name_counts[heading.name] < 3 else 0.1
        if PLACE.search(heading.name):
            score += 1.5
        if opens_with_passage(below):
            score += 2
        return score

    def _heads_stat_block(self, heading: Heading) -> bool:
        if PLACE.search(heading.name):
            return False
        for line in self.lines[heading.line + 1 : heading.line + 12]:
            words = unmarked(line).strip()
            if _STAT_LINE.search(words[:60]):
                return True
            if words.startswith("#") or words.endswith("."):
                break
        return False

    def _room_level(self) -> int:
        """The rank whose headings look most like rooms, and have most of the text beneath them."""
        scores: dict[int, float] = defaultdict(float)
        for heading in self.headings:
            if heading.level < HeadingRank.RUN_IN:
                scores[heading.level] += self.likeness(heading)
        for level in scores:
            scores[level] *= self._share_under(level)
            if level == HeadingRank.TITLE_LINE:
                scores[level] /= 3  # its shape alone is weak evidence
        best = max(sorted(scores), key=lambda level: scores[level], default=0)
        rivals = [heading for heading in self.headings if heading.level == best and self.likeness(heading) >= 0.5]
        run_ins = [heading for heading in self.headings if heading.level == HeadingRank.RUN_IN]
        places = [heading for heading in run_ins if PLACE.search(heading.name)]
        is_single_room = len(rivals) == 1 and rivals[0].keyed
        has_rooms = is_single_room or sum(self.likeness(heading) >= 2 for heading in rivals) > 1 or len(rivals) > 3
        if not has_rooms and len(places) >= max(2, len(run_ins) / 4) and not any(h.keyed for h in places):
            return HeadingRank.RUN_IN
        if best == HeadingRank.TITLE_LINE and not has_rooms and sum(heading.keyed for heading in run_ins) > 1:
            return 0
        return best

    def _share_under(self, level: int) -> float:
        """The share of the text that stands under headings of this rank."""
        bounds = [heading for heading in self.headings if heading.level <= level]
        ends = [heading.line for heading in bounds[1:]] + [len(self.lines)]
        under = 0
        for heading, end in zip(bounds, ends, strict=True):
            if heading.level == level:
                under += sum(map(len, self.lines[heading.line : end]))
        return under / sum(map(len, self.lines))

    def _keyed_rooms(self) -> set[Heading]:
        """The headings whose key makes them rooms, whatever their rank. A numbered list within a room has none."""
        keyed = [heading for heading in self.headings if heading.keyed]
        sure = {heading for heading in keyed if heading.level < HeadingRank.RUN_IN or heading.worded}
        doubtful = [heading for heading in keyed if heading not in sure]
        at_level = [heading for heading in self.headings if heading.level == self.level]
        evident = {
            heading for heading in at_level if self.likeness(heading) >= 2 and heading.level < HeadingRank.TITLE_LINE
        }
        places = sum(PLACE.search(f"{heading.name} {heading.rest[:80]}") is not None for heading in doubtful)
        others = len(sure | evident)
        are_places = len(doubtful) > others and places * 3 >= len(doubtful)
        if len(doubtful) > 1 and (
            are_places or (not others and (len(at_level) < 3 or self.level == HeadingRank.TITLE_LINE))
        ):
            return sure | self._in_sequence(doubtful)
        return sure

    def _in_sequence(self, headings: list[Heading]) -> set[Heading]:
        """Leaves out a list that counts from 1 again within a room, unless it is a list of places."""
        kept = set()
        last_room = 0
        last_item = 0
        for heading in headings:
            key = re.match(r"(\d+)[.)] ", heading.name)
            number = int(key[1]) if key else 0
            if number == last_item + 1 and number <= last_room and not PLACE.search(heading.name):
                last_item = number
                continue
            last_room = number
            last_item = 0
            kept.add(heading)
        return kept

    def _groups(self) -> set[Heading]:
        """The headings without a key that have keyed rooms beneath them."""
        groups: set[Heading] = set()
        above: list[Heading] = []
        for heading in self.headings:
            while above and above[-1].level >= heading.level:
                above.pop()
            if heading in self.keyed and not self.keyed.intersection(above):
                groups.update(parent for parent in above if parent.level < HeadingRank.KEYED_LINE)
            above.append(heading)
        return groups

    def _starts_scene(self, heading: Heading) -> bool:
        if heading in self.keyed or heading in self.groups:
            return True
        if heading.level > self.level:
            return heading.level == HeadingRank.TITLE_LINE and BACK_MATTER.match(heading.name) is not None
        if heading.level >= HeadingRank.TITLE_LINE and len(self.keyed) > 1:
            return BACK_MATTER.match(heading.name) is not None
        if heading.level == HeadingRank.RUN_IN:
            return self.likeness(heading) >= 0.5
        return self.likeness(heading) > 0 or heading.level < self.level
