"""Which titles of a document begin a room, and which begin a note, group rooms or divide one.

Each rank of title is scored by how much its titles look like rooms: a key, the name of a place, a passage to read
aloud. The best rank holds the rooms, along with any title that has a key.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from gmscreen import limits
from gmscreen.importers.adventure.inline import unmarked
from gmscreen.importers.adventure.titles import Rank, Title, find_titles
from gmscreen.importers.adventure.vocabulary import BACK_MATTER, FOR_THE_GM, FRONT_MATTER, PLACE, ROOM_PART
from gmscreen.importers.document.blocks import COMMENT, Block, Box, Heading, Paragraph, PictureBlock, TextTable, text_of
from gmscreen.prose.checks import find_checks

_STAT_LINE = re.compile(r"\b(?:Armou?r Class|Hit Dice|Hit Points|Init(?:iative)?|AC|hp|HP)\W{1,6}\d")
_ARMOUR_LINE = re.compile(r"^\W{0,8}(?:Armou?r Class|AC)\W{1,8}\d", re.MULTILINE)
_RATING = re.compile(r"\((?:[\d,]+ XP|EL \d+)\)")
_TABLE = re.compile(r"\btables?(?:$| ?[(:\d])", re.IGNORECASE)
_ENCOUNTER = re.compile(rf"{_RATING.pattern}|\w [Ee]ncounters?$")
_PART_OF_BOOK = re.compile(
    r"(?:chapter|part|act|book|episode|level|floor) (?:\d+|[IVX]+|one|two|three)\b|\w+ (?:floor|level)$", re.I
)
_ARRIVAL = re.compile(
    r"\b(?:as|when|once) the (?:party|PCs|players|characters|heroes|adventurers) (?:arrive|enter|reach|approach)", re.I
)
_EVIDENT = 2  # the likeness of a title that is good evidence of a room
_POSSIBLE = 0.5
_LONG_LIST = 6  # items


def _is_passage(block: Block | None) -> bool:
    return isinstance(block, Box) and block.audience == "players"


def _is_about_book(title: Title) -> bool:
    if title.keyed:
        return False
    is_front = FRONT_MATTER.match(title.name) and not PLACE.search(title.name)
    return bool(is_front or BACK_MATTER.match(title.name) or FOR_THE_GM.fullmatch(title.name))


class Outline:
    def __init__(self, blocks: tuple[Block, ...]) -> None:
        self.blocks = blocks
        self.titles = find_titles(blocks)
        self._parent_of = self._parents()
        self._texts = [text_of(block) for block in blocks]
        self._offsets = [0, *accumulate(map(len, self._texts))]
        self._name_counts = Counter(title.name for title in self.titles)
        self._level_counts = Counter(title.level for title in self.titles)
        self._likenesses = {title: self._weigh(title) for title in self.titles}
        self._level = self._room_level()
        self._sure = self._keyed_rooms() | self._ticked_rooms()
        self._sure |= self._lettered_parts() | self._unkeyed_run_ins()
        self._last_sure = max((title.place for title in self._sure), default=0)
        self._groups = self._group_titles()
        starts = [title for title in self.titles if self._starts_scene(title)]
        self._ends = dict(zip(starts, [*(start.place for start in starts[1:]), len(blocks)], strict=False))
        self._starts_by_place = {start.place: start for start in starts}
        at_level = [title for title in starts if title.level == self._level and not _is_about_book(title)]
        self._is_keyed_book = len(self._sure) * 2 > len({*at_level, *self._sure})
        self._book = self._book_titles()
        self._rooms: set[Title] = set()
        for before, title in zip([None, *starts], starts, strict=False):
            if self._reads_as_room(title, before):
                self._rooms.add(title)

    def starts(self) -> list[Title]:
        """The titles at which a scene begins. All that comes before the first room is one scene."""
        starts = list(self._ends)
        first = next((place for place, title in enumerate(starts) if self.is_room(title)), None)
        if first is None:
            return []
        # The chapter of the first room is no part of the introduction, unless it is the whole book.
        while first and starts[first - 1] in self._above(starts[first]) and starts[first - 1] not in self._book:
            first -= 1
        return starts[first:]

    def is_room(self, title: Title) -> bool:
        """Whether the scene that a title starts is a place to play, and not a note for the GM."""
        return title in self._rooms

    def _reads_as_room(self, title: Title, before: Title | None) -> bool:
        if title in self._sure:
            return True
        if _is_about_book(title) or any(BACK_MATTER.match(above.name) for above in self._above(title)):
            return False
        if title in self._book and (title.level == 1 or self._level_counts[title.level] == 1):
            return False
        body = slice(title.place + 1, self._ends[title])
        if any(map(_is_passage, self.blocks[body])) or _ENCOUNTER.search(title.name):
            return True
        if not self._rooms and self.likeness(title) < _EVIDENT and self._is_for_reference(body):
            return False
        if self._stands_as_room(title, before):
            return True
        if _PART_OF_BOOK.match(title.name) or not self.likeness(title):
            return False
        text = "\n\n".join([title.rest, *self._texts[body]])
        return bool(find_checks(text)) or (title not in self._groups and _ARRIVAL.search(text) is not None)

    def _is_for_reference(self, body: slice) -> bool:
        """Whether the blocks are only tables and a long list, or the stat blocks of a book of keyed rooms."""
        if self._is_keyed_book and len(_ARMOUR_LINE.findall("\n".join(self._texts[body]))) > 1:
            return True
        blocks = self.blocks[body]
        items = sum(isinstance(block, Paragraph) and block.marker[:1].isdigit() for block in blocks)
        tables = [block for block in blocks if isinstance(block, TextTable)]
        return items + len(tables) == len(blocks) and items + sum(len(table.rows) for table in tables) >= _LONG_LIST

    def _stands_as_room(self, title: Title, before: Title | None) -> bool:
        """Whether a title's name, rank and neighbours make it a room, whatever its text says."""
        if title in self._groups or (title.level < self._level and not self.likeness(title)):
            return False
        is_evident = self.likeness(title) >= _EVIDENT
        parent = self._parent_of.get(title)
        if parent and _is_about_book(parent) and not is_evident:
            return False
        if title.level < self._level:
            follows_room = before in self._rooms and not self._holds_scenes(title)
            return not self._is_keyed_book and not _PART_OF_BOOK.match(title.name) and (is_evident or follows_room)
        if is_evident or not self._is_keyed_book:
            return True
        follows_its_like = before in self._rooms and before.level == title.level
        return follows_its_like and (before not in self._sure or title.place < self._last_sure)

    def _holds_scenes(self, title: Title) -> bool:
        below = self._starts_by_place.get(self._ends[title])
        return below is not None and below.level > title.level

    def chapters(self, starts: Sequence[Title]) -> dict[Title, str]:
        """The chapter of each scene: the highest heading above it that does not hold all the rooms.

        A chapter in which a name is repeated is divided by the headings that its rooms stand directly under.
        """
        heads = {above for start in starts if self.is_room(start) for above in self._above(start)} - self._sure
        heads = {title for title in heads if not _TABLE.search(title.name)}
        if not any(title.level == other.level for title in self._book for other in heads - self._book):
            heads -= {title for title in self._book if not _PART_OF_BOOK.match(title.name)}
        paths = {start: [title for title in (*self._above(start)[::-1], start) if title in heads] for start in starts}
        of_rooms = [path for start, path in paths.items() if self.is_room(start)]
        shared = set(of_rooms[0]).intersection(*of_rooms)
        chapters = {}
        for start, path in paths.items():
            own = [title for title in path if title not in shared]
            named = [title for title in path if _PART_OF_BOOK.match(title.name)]
            chapters[start] = next((title.name for title in (*own, *named)), "")
        counts = Counter((chapter, start.name) for start, chapter in chapters.items())
        crowded = {chapter for (chapter, _), count in counts.items() if count > 1}
        for start, path in paths.items():
            if chapters[start] in crowded and chapters[start] and path[-1].name != chapters[start]:
                chapters[start] = f"{chapters[start]}, {path[-1].name}"[: limits.NAME]
        return chapters

    def likeness(self, title: Title) -> float:
        """How much a title looks like a room's. Two or more is good evidence."""
        return self._likenesses[title]

    def _parents(self) -> dict[Title, Title]:
        parents = {}
        above: list[Title] = []
        for title in self.titles:
            while above and above[-1].level >= title.level:
                above.pop()
            if above:
                parents[title] = above[-1]
            if title.level < Rank.BARE_LINE:
                above.append(title)
        return parents

    def _above(self, title: Title) -> list[Title]:
        """The titles that this one stands under, the nearest first."""
        above = []
        while title in self._parent_of:
            title = self._parent_of[title]
            above.append(title)
        return above

    def _weigh(self, title: Title) -> float:
        if title.keyed:
            score = 2.5
        elif ROOM_PART.match(title.name) or self._heads_stat_block(title):
            return 0
        elif _is_about_book(title):
            return 0.1
        else:
            score = _POSSIBLE if self._name_counts[title.name] < 3 else 0.1
        if PLACE.search(title.name) or _ENCOUNTER.search(title.name):
            score += 1.5
        if not title.rest and _is_passage(next(self._below(title), None)):
            score += 2
        return score

    def _below(self, title: Title) -> Iterator[Block]:
        """The first few blocks under a title, without figures and comments."""
        for block in self.blocks[title.place + 1 : title.place + 12]:
            if not isinstance(block, PictureBlock) and not (isinstance(block, Box) and block.style == COMMENT):
                yield block

    def _heads_stat_block(self, title: Title) -> bool:
        if PLACE.search(title.name):
            return False
        lines = title.rest.split("\n")[1:] if title.level == Rank.RUN_IN else title.rest.split("\n")
        for block in self._below(title):
            if isinstance(block, Heading) or len(lines) > 10:
                break
            lines += text_of(block).split("\n")
        for line in lines[:10]:
            words = unmarked(line).strip()
            if _STAT_LINE.search(words[:60]):
                return True
            if words.endswith("."):
                break
        return False

    def _room_level(self) -> int:
        """The rank whose titles look most like rooms, and have most of the text beneath them."""
        scores: dict[int, float] = defaultdict(float)
        for title in self.titles:
            if title.level < Rank.RUN_IN:
                scores[title.level] += self.likeness(title)
        for level in scores:
            # Boldness alone is weak evidence, and shape alone is weaker.
            scores[level] *= self._share_under(level) / {Rank.BOLD_LINE.value: 2, Rank.BARE_LINE.value: 3}.get(level, 1)
        best = max(sorted(scores), key=lambda level: scores[level], default=0)
        rivals = [title for title in self.titles if title.level == best and self.likeness(title) >= _POSSIBLE]
        run_ins = [title for title in self.titles if title.level == Rank.RUN_IN]
        places = [title for title in run_ins if PLACE.search(title.name) or _ENCOUNTER.search(title.name)]
        is_single_room = len(rivals) == 1 and rivals[0].keyed
        has_rooms = is_single_room or sum(self.likeness(title) >= _EVIDENT for title in rivals) > 1 or len(rivals) > 3
        if not has_rooms and len(places) >= max(2, len(run_ins) / 4) and not any(title.keyed for title in places):
            return Rank.RUN_IN
        if best >= Rank.BOLD_LINE and not has_rooms and sum(title.keyed for title in run_ins) > 1:
            return 0
        return best

    def _share_under(self, level: int) -> float:
        """The share of the text that stands under titles of this rank."""
        bounds = [title for title in self.titles if title.level <= level]
        ends = [title.place for title in bounds[1:]] + [len(self.blocks)]
        spans = [(title.place, end) for title, end in zip(bounds, ends, strict=True) if title.level == level]
        return sum(self._offsets[end] - self._offsets[start] for start, end in spans) / self._offsets[-1]

    def _keyed_rooms(self) -> set[Title]:
        """The titles whose key makes them rooms, whatever their rank. A numbered list within a room has none."""
        keyed = [title for title in self.titles if title.keyed]
        sure = {title for title in keyed if title.level < Rank.RUN_IN or title.worded}
        doubtful = [title for title in keyed if title not in sure]
        at_level = [title for title in self.titles if title.level == self._level]
        evident = {title for title in at_level if self.likeness(title) >= _EVIDENT and title.level < Rank.BOLD_LINE}
        places = sum(PLACE.search(f"{title.name} {title.rest[:80]}") is not None for title in doubtful)
        others = len(sure | evident)
        are_places = len(doubtful) > others and places * 3 >= len(doubtful)
        are_alone = not others and (len(at_level) < 3 or self._level in (Rank.BOLD_LINE, Rank.BARE_LINE))
        if len(doubtful) > 1 and (are_places or are_alone):
            return sure | _in_sequence(doubtful)
        return sure

    def _ticked_rooms(self) -> set[Title]:
        """The items of a checklist of scenes. One within a keyed room is a list of things to do there."""
        ticked = {title for title in self.titles if title.is_ticked and self.likeness(title) >= _POSSIBLE}
        ticked = {title for title in ticked if not any(above.keyed for above in self._above(title))}
        return ticked if len(ticked) > 1 else set()

    def _lettered_parts(self) -> set[Title]:
        """The run-in titles such as “2a. Alcove” that follow room 2."""
        parts = set()
        room_key = None
        for title in self.titles:
            key = re.match(r"(?:[A-Za-z]+ )?([A-Z]{0,2}\d+)([A-Za-z]?)\b", title.name) if title.keyed else None
            if key and title in self._sure:
                room_key = key[1]
            elif key and key[2] and key[1] == room_key:
                parts.add(title)
        return parts

    def _unkeyed_run_ins(self) -> set[Title]:
        """Among rooms with run-in titles, those that lack a key but are rated as encounters."""
        if not any(title.level == Rank.RUN_IN for title in self._sure):
            return set()
        return {title for title in self.titles if title.level == Rank.RUN_IN and _RATING.search(title.name)}

    def _book_titles(self) -> set[Title]:
        """The title and the subtitles at the very top, if they stand above the rooms."""
        found = set()
        for number, title in enumerate(self.titles):
            is_above = title.level < self._level or title in self._groups or (title.level == 1 and self._is_keyed_book)
            if not is_above or title in self._sure or (number and title.place > self.titles[number - 1].place + 1):
                break
            if number and (_PART_OF_BOOK.match(title.name) or self._level_counts[title.level] > number + 1):
                break
            found.add(title)
        return found

    def _group_titles(self) -> set[Title]:
        """The headings without a key that have sure rooms beneath them."""
        groups: set[Title] = set()
        for room in self._sure:
            above = self._above(room)
            if not self._sure.intersection(above):
                groups.update(parent for parent in above if parent.level < Rank.KEYED_LINE)
        return groups

    def _starts_scene(self, title: Title) -> bool:
        if title in self._sure or title in self._groups:
            return True
        is_line = title.level in (Rank.BOLD_LINE, Rank.BARE_LINE)
        if title.level > self._level:
            return is_line and BACK_MATTER.match(title.name) is not None
        if title.level >= Rank.BOLD_LINE and len(self._sure) > 1:
            return BACK_MATTER.match(title.name) is not None
        if title.level == Rank.RUN_IN:
            return self.likeness(title) >= _POSSIBLE
        return self.likeness(title) > 0 or title.level < self._level


def _in_sequence(titles: list[Title]) -> set[Title]:
    """Leaves out a list that counts from 1 again within a room, unless it is a list of places."""
    kept = set()
    last_room = 0
    last_item = 0
    for title in titles:
        key = re.match(r"(\d+)[.)] ", title.name)
        number = int(key[1]) if key else 0
        if number == last_item + 1 and number <= last_room and not PLACE.search(title.name):
            last_item = number
            continue
        last_room = number
        last_item = 0
        kept.add(title)
    return kept
