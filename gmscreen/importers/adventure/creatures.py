"""The stat blocks that stand within an adventure's text."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.importers.adventure.headings import room_name
from gmscreen.importers.adventure.inline import unmarked
from gmscreen.importers.blocks.cleaning import cleaned
from gmscreen.importers.blocks.copies import counted
from gmscreen.importers.blocks.figures import boxed_hit_points, has_hit_points, is_listed_as_minion
from gmscreen.importers.blocks.landmarks import LandmarkKind, find_landmarks
from gmscreen.importers.blocks.stat_blocks import PREAMBLE_WARNING, read_blocks
from gmscreen.importers.draft import check_count
from gmscreen.importers.fifth_blocks.reading import read_fifth_blocks
from gmscreen.importers.reading import CharactersRead, ignore_progress, quoted
from gmscreen.model.adventure import Occupants
from gmscreen.model.imported import ImportedCharacter
from gmscreen.rules.ruleset import RuleSet

_LINE_MARKS = re.compile(r"^[> ]*(?:[-*+] +)?", re.MULTILINE)
_TABLE_RULE = re.compile(r"^[-:|_ ]{3,}\n", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} +(.*)\n", re.MULTILINE)
_SENTENCE = re.compile(r"[a-z]{3}[.!?](?:\s|$)")


class Bestiary:
    """Gathers the creatures of a whole adventure. One that is printed in several rooms is kept once."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.creatures: dict[str, ImportedCharacter] = {}  # by folded name
        self.warnings: list[str] = []

    def read(self, title: str, lines: list[str]) -> list[Occupants]:
        """Adds the blocks in one room's text, and tells whom they stand for."""
        groups = []
        for reading in self._readings(title, lines):
            self.warnings += [warning for warning in reading.warnings if not warning.startswith(PREAMBLE_WARNING)]
            for who in reading.characters:
                group = counted(who.name)
                first = self.creatures.setdefault(names.fold(group.name), replace(who, name=group.name))
                if first.sheet != who.sheet:
                    self.warnings.append(f"{quoted(group.name)} has stat blocks that differ. The first is used.")
                groups.append(group)
        check_count(len(self.creatures))
        return groups

    def _readings(self, title: str, lines: list[str]) -> Iterator[CharactersRead]:
        try:
            # The title is the name of a block that has a scene to itself.
            reading = read_fifth_blocks("\n".join([f"### {title}", *lines]), self.rules, ignore_progress)
        except Refusal as refusal:
            self._keep_as_text(title, refusal)
            return
        if reading:
            yield reading
        else:
            yield from self._older_readings(title, lines)

    def _keep_as_text(self, title: str, refusal: Refusal) -> None:
        self.warnings.append(f"In {quoted(title)}, a stat block is kept as text only. {refusal}")

    def _older_readings(self, title: str, lines: list[str]) -> Iterator[CharactersRead]:
        """Read the blocks of earlier editions. Each stretch between headings is read alone, so that none runs on."""
        text = _TABLE_RULE.sub("", unmarked(_LINE_MARKS.sub("", "\n".join(lines))))
        text = "\n".join(line.strip("| ").replace("|", "\t") for line in text.split("\n"))
        parts = [title, *_HEADING.split(text)]
        for heading, body in zip(parts[::2], parts[1::2], strict=True):
            body = cleaned(body)
            landmarks = list(find_landmarks(body))
            # A list of opponents gives their levels too, and nothing more.
            if all(landmark.kind is LandmarkKind.LEVEL_AND_ROLE for landmark in landmarks):
                continue
            name = room_name(heading)
            titled = _titled(name, body, landmarks[0].start, is_minion=is_listed_as_minion(name, text))
            try:
                reading = read_blocks(titled, self.rules, ignore_progress)
            except Refusal as refusal:
                self._keep_as_text(title, refusal)
                continue
            if reading:
                yield reading


def _titled(heading: str, body: str, first_landmark: int, *, is_minion: bool) -> str:
    """The text with the heading as its first block's name, unless that block has a name of its own."""
    line_start = body.rfind("\n", 0, first_landmark) + 1
    above = body[:line_start]
    lead = body[line_start:first_landmark]
    is_run_in = body.startswith(("CR", ";"), first_landmark) and lead.strip()
    if is_run_in or _SENTENCE.search(above):
        return body
    # Rows of boxes to tick off hit points would be taken for the name.
    worded = [line for line in above.split("\n") if re.search(r"\w", line)]
    hit_points = boxed_hit_points(above)
    if is_minion and not has_hit_points(body):
        hit_points = 1
    if hit_points:
        first_line, _, rest = body[line_start:].partition("\n")
        return "\n".join([heading, *worded, first_line, f"HP {hit_points}", rest])
    return "\n".join([heading, *worded, body[line_start:]])
