"""The way in for an adventure: from a text, a file or a folder to its rooms and creatures."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.importers.adventure.creatures import Bestiary
from gmscreen.importers.adventure.dialects import common_mark, plain_characters
from gmscreen.importers.adventure.files import AdventureFile, check_is_text, read_document, read_folder
from gmscreen.importers.adventure.headings import has_hash_headings, has_key, room_name
from gmscreen.importers.adventure.occupants import find_occupants
from gmscreen.importers.adventure.outline import Section, split_into_sections
from gmscreen.importers.adventure.pages import Unwrapper, without_page_breaks
from gmscreen.importers.adventure.passages import part_first_passage, with_passages_marked
from gmscreen.importers.adventure.vocabulary import FRONT_MATTER, PLACE
from gmscreen.importers.blocks.cleaning import cleaned
from gmscreen.importers.blocks.landmarks import find_landmarks
from gmscreen.importers.document.blocks import CODE, Document, Paragraph
from gmscreen.importers.document.writing import markdown_of
from gmscreen.importers.draft import check_rough_count
from gmscreen.importers.fifth_blocks.reading import text_around_blocks
from gmscreen.importers.reading import Progress, ignore_progress
from gmscreen.model.adventure import Adventure, Occupants, Room
from gmscreen.model.imported import loose_name
from gmscreen.model.origins import fingerprint
from gmscreen.prose.checks import find_checks
from gmscreen.prose.comments import without_comments
from gmscreen.prose.markdown import READ_ALOUD_MARK
from gmscreen.prose.traps import find_traps
from gmscreen.rules.ruleset import RuleSet

_UNTITLED = "Introduction"
_CONTINUED = " (continued)"
_TEXT_SAMPLED = 60_000
_YAML_BLOCKS_SAMPLED = 50  # YAML is slow to load
_DEFENCES = re.compile(r"\b(?:Armou?r Class|AC)\W{1,8}\d[\s\S]{0,120}?\b(?:Hit Points|HP)\W{1,8}\d", re.IGNORECASE)
_CREATURES_LAIR = re.compile(r"^An? .*\bLair$|\bLairs$|\bLair Actions", re.IGNORECASE)
_HASH_HEADING = re.compile(r"^(#{1,6}) +(.*)", re.MULTILINE)
_ANY_ADVENTURES_TITLE = re.compile(
    r"(?:the |my )?(?:adventure|dungeon|rooms|scenes|areas|locations|key|notes|untitled|chapter|part|level|session)"
    r" ?\w{0,3}|\W*title\W*",
    re.I,
)
_DATA_START = re.compile(r"\s*+(?:\[\s*+)?\{\s*+\"|\s*+<\?xml")
_CODE_FENCE_AROUND = re.compile(r"\A\s*+```(?:markdown|md|text)? *\n(.*)```\s*\Z", re.DOTALL)


class _SceneText(NamedTuple):
    """One scene's finished Markdown."""

    name: str
    markdown: str
    printed: Sequence[Occupants]  # those whose stat blocks stand in it


@dataclass(frozen=True)
class DoubtfulStyle:
    """A style of text that may be meant to be read aloud, and was left in the notes."""

    style: str
    count: int
    sample: str


class AdventureRead(NamedTuple):
    adventure: Adventure
    files: Mapping[str, bytes | Path]  # the pictures and PDFs that its rooms name
    documents: tuple[Document, ...]  # from which `adventure_of` can read it again
    doubtful: tuple[DoubtfulStyle, ...]


def read_adventure(text: str, rules: RuleSet, progress: Progress | None = None) -> AdventureRead:
    """The rooms of a pasted text."""
    check_is_text(text)
    return adventure_of([Document((Paragraph(text, style=CODE),), _UNTITLED)], rules, progress)


def read_adventure_path(
    path: Path, rules: RuleSet, progress: Progress | None = None, pages: Sequence[int] | None = None
) -> AdventureRead:
    """The rooms of a file, or of the notes in a folder. `pages` are those wanted of a PDF."""
    warnings: list[str] = []
    texts = read_folder(path, warnings) if path.is_dir() else [read_document(path)]
    documents = [Document((Paragraph(each.text, style=CODE),), each.title, warnings=tuple(warnings)) for each in texts]
    read = adventure_of(documents, rules, progress)
    return read._replace(adventure=replace(read.adventure, file=fingerprint("file", str(path.resolve()))))


def adventure_of(
    documents: Sequence[Document],
    rules: RuleSet,
    progress: Progress | None = None,
    read_aloud_styles: frozenset[str] = frozenset(),
) -> AdventureRead:
    """The rooms of documents. All text in one of `read_aloud_styles` is for the players."""
    texts = [AdventureFile(document.title, markdown_of(document.blocks)) for document in documents]
    warnings = [warning for document in documents for warning in document.warnings]
    files = {name: file for document in documents for name, file in document.files.items()}
    return AdventureRead(_read(texts, rules, progress or ignore_progress, warnings), files, tuple(documents), ())


def reread(name: str, read_aloud: str, notes: str, rules: RuleSet) -> Room:
    """A room that the GM split or joined, with the traps and the cast that its text now has."""
    bestiary = Bestiary(rules)
    printed = bestiary.read(name, [Paragraph(notes, style=CODE)])
    return _room(name, read_aloud, notes, printed, bestiary.creatures)


def looks_like_adventure(text: str) -> bool:
    """Whether a text is rooms and prose, and not stat blocks, a party sheet or an export."""
    sample = "```statblock".join(text[:_TEXT_SAMPLED].split("```statblock")[:_YAML_BLOCKS_SAMPLED])
    if _DATA_START.match(sample):
        return False
    around_blocks = text_around_blocks(sample)
    if around_blocks is not None:
        # A block's own name, headings and saving throws would pass for rooms and checks.
        rest = split_into_sections(around_blocks.split("\n"), _UNTITLED)
        return any(_is_named_as_room(section) for section in rest)
    sections = split_into_sections(_lines(sample), _UNTITLED)
    with_blocks = 0
    evident = 0
    for section in sections:
        markdown = with_passages_marked(section.lines)
        has_block = any(find_landmarks(cleaned(markdown))) or _DEFENCES.search(markdown) is not None
        has_passage = READ_ALOUD_MARK in markdown
        is_place = PLACE.search(section.name) is not None or section.is_keyed
        if has_block:
            with_blocks += 1
            evident += is_place and (has_passage or len(sections) > 1) and ". " in markdown
        else:
            evident += is_place or has_passage or bool(find_checks(markdown))
    if with_blocks:
        return evident * 2 >= with_blocks and any(
            section.is_keyed or PLACE.search(section.name) for section in sections
        )
    return evident > 0 or (len(sections) > 2 and has_hash_headings(sample.split("\n")))


def _is_named_as_room(section: Section) -> bool:
    is_lore = _CREATURES_LAIR.search(section.name) is not None
    return section.is_keyed or (PLACE.search(section.name) is not None and not is_lore)


def _lines(text: str) -> list[str]:
    text = plain_characters(text)
    if text.count("```") == 2:
        text = _CODE_FENCE_AROUND.sub(r"\1", text)
    return common_mark(without_page_breaks(text)).split("\n")


def _read(documents: list[AdventureFile], rules: RuleSet, progress: Progress, warnings: list[str]) -> Adventure:
    sections: list[tuple[Section, Unwrapper | None]] = []
    for document in documents:
        progress(0, len(documents))
        check_rough_count(document.text)
        lines = _lines(document.text)
        if not any(line.strip() for line in lines):
            continue
        title = room_name(document.title)
        is_markdown = has_hash_headings(lines) or "**" in document.text
        unwrapper = None if is_markdown else Unwrapper("\n".join(lines))
        for section in split_into_sections(lines, title if names.fold(title) else _UNTITLED, len(documents) > 1):
            sections.append((section, unwrapper))
        limits.at_most("rooms in one import", len(sections), limits.SCENES)
    if not sections:
        raise Refusal(" ".join(["There is nothing to import: this is empty.", *warnings[:3]]))

    # All the stat blocks are read first, as a room may count creatures that an appendix describes.
    bestiary = Bestiary(rules)
    texts: list[_SceneText] = []
    for place, (section, unwrapper) in enumerate(sections):
        progress(place, 2 * len(sections))
        printed = bestiary.read(section.name, [Paragraph("\n".join(section.lines), style=CODE)])
        markdown = with_passages_marked(unwrapper.paragraphs(section.lines) if unwrapper else section.lines)
        first, *others = _within_limit(markdown)
        texts.append(_SceneText(section.name, first, printed if section.is_room else ()))
        continued = section.name[: limits.NAME - len(_CONTINUED)] + _CONTINUED
        texts += [_SceneText(continued, other, ()) for other in others]
    limits.at_most("rooms in one import", len(texts), limits.SCENES)

    rooms = []
    for place, text in enumerate(texts):
        progress(len(texts) + place, 2 * len(texts))
        parted = part_first_passage(text.markdown)
        rooms.append(_room(text.name, parted.read_aloud, parted.notes, text.printed, bestiary.creatures))
    warnings = list(dict.fromkeys(warnings + bestiary.warnings))
    return Adventure(tuple(rooms), tuple(bestiary.creatures.values()), tuple(warnings), _title(documents))


def _title(documents: list[AdventureFile]) -> str:
    """The heading that a lone document starts with, if it is the only one of the top rank and names no mere part."""
    if len(documents) > 1:
        return ""
    headings = _HASH_HEADING.findall(plain_characters(documents[0].text))
    if not headings or [rank for rank, _ in headings].count("#") != 1 or headings[0][0] != "#":
        return ""
    title = room_name(without_comments(headings[0][1]))
    return "" if has_key(title) or FRONT_MATTER.match(title) or _ANY_ADVENTURES_TITLE.fullmatch(title) else title


def _room(name: str, read_aloud: str, notes: str, printed: Sequence[Occupants], known: Collection[str]) -> Room:
    cast = {names.fold(group.name): group for group in find_occupants(f"{notes}\n\n{read_aloud}", known, name)}
    kinds = {key.split()[-1] for key in cast}
    mentioned = {loose_name(key) for key in cast}
    for group in printed:
        # The text may spell a creature a little otherwise than its block does.
        if names.fold(group.name).split()[-1] not in kinds and loose_name(group.name) not in mentioned:
            cast[names.fold(group.name)] = group
    return Room(name, read_aloud, notes, tuple(find_traps(notes)), tuple(cast.values()))


def _within_limit(markdown: str) -> Iterator[str]:
    """The text in pieces that a scene can hold, each cut at the largest break near its end."""
    start = 0
    while len(markdown) - start > limits.TEXT:
        end = start + limits.TEXT
        cuts = (markdown.rfind(gap, start + limits.TEXT // 2, end) for gap in ("\n\n#", "\n\n", "\n", ". ", " "))
        end = next((cut + 1 for cut in cuts if cut > 0), end)
        yield markdown[start:end].strip()
        start = end
    yield markdown[start:].strip()
