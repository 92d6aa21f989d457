"""The way in for an adventure: from a text, a file or a folder to its rooms and creatures."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.importers.adventure.creatures import Bestiary
from gmscreen.importers.adventure.files import read_file, read_folder, read_text_document
from gmscreen.importers.adventure.headings import room_name
from gmscreen.importers.adventure.inline import unmarked
from gmscreen.importers.adventure.occupants import find_occupants
from gmscreen.importers.adventure.passages import for_players, part_first_passage
from gmscreen.importers.adventure.sections import Section, split_into_sections
from gmscreen.importers.adventure.vocabulary import FRONT_MATTER, PLACE
from gmscreen.importers.blocks.cleaning import cleaned
from gmscreen.importers.document.blocks import Block, Box, Document, Heading, PictureBlock, text_of
from gmscreen.importers.document.keys import has_key
from gmscreen.importers.document.linked_pictures import LinkedPictures
from gmscreen.importers.document.markdown import read_markdown
from gmscreen.importers.document.writing import markdown_of
from gmscreen.importers.fifth_blocks.reading import text_around_blocks
from gmscreen.importers.reading import Progress, ignore_progress
from gmscreen.importers.splitting.older_landmarks import find_landmarks
from gmscreen.model.adventure import Adventure, Occupants, Room
from gmscreen.model.imported import loose_name
from gmscreen.model.origins import fingerprint
from gmscreen.model.pictures import Picture, PrintedPage
from gmscreen.prose.checks import find_checks
from gmscreen.prose.markdown import READ_ALOUD_MARK
from gmscreen.prose.traps import find_traps
from gmscreen.rules.ruleset import RuleSet

_UNTITLED = "Introduction"
_CONTINUED = " (continued)"
_LONGEST_SAMPLE = 160
_TEXT_SAMPLED = 60_000
_YAML_BLOCKS_SAMPLED = 50  # YAML is slow to load
_DEFENCES = re.compile(r"\b(?:Armou?r Class|AC)\W{1,8}\d[\s\S]{0,120}?\b(?:Hit Points|HP)\W{1,8}\d", re.IGNORECASE)
_CREATURES_LAIR = re.compile(r"^An? .*\bLair$|\bLairs$|\bLair Actions", re.IGNORECASE)
_ANY_ADVENTURES_TITLE = re.compile(
    r"(?:the |my )?(?:adventure|dungeon|rooms|scenes|areas|locations|key|notes|untitled|chapter|part|level|session)"
    r" ?\w{0,3}|\W*title\W*",
    re.I,
)
_DATA_START = re.compile(r"\s*+(?:\[\s*+)?\{\s*+\"|\s*+<\?xml")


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


def read_adventure(
    text: str, rules: RuleSet, progress: Progress | None = None, kinds: Collection[str] = ()
) -> AdventureRead:
    """The rooms of a pasted text."""
    return adventure_of([read_text_document(text, _UNTITLED, LinkedPictures())], rules, progress, kinds=kinds)


def read_adventure_path(
    path: Path,
    rules: RuleSet,
    progress: Progress | None = None,
    pages: Sequence[int] | None = None,
    kinds: Collection[str] = (),
) -> AdventureRead:
    """The rooms of a file, or of the notes in a folder. `pages` are those wanted of a PDF."""
    progress = progress or ignore_progress
    documents = read_folder(path, progress) if path.is_dir() else [read_file(path, progress, pages)]
    read = adventure_of(documents, rules, progress, kinds=kinds)
    return read._replace(adventure=replace(read.adventure, file=fingerprint("file", str(path.resolve()))))


def adventure_of(
    documents: Sequence[Document],
    rules: RuleSet,
    progress: Progress | None = None,
    read_aloud_styles: frozenset[str] = frozenset(),
    kinds: Collection[str] = (),
) -> AdventureRead:
    """The rooms of documents. All text in one of `read_aloud_styles` is for the players.

    `kinds` names the creatures of the campaign and the library, so that a room's count of one is believed.
    """
    progress = progress or ignore_progress
    warnings = [warning for document in documents for warning in document.warnings]
    written = [document for document in documents if document.blocks]
    sections: list[tuple[Section, str]] = []  # each with the PDF that it is from
    for document in written:
        progress(0, len(written))
        found = _sections(document, read_aloud_styles, is_one_of_many=len(written) > 1)
        sections += [(section, document.pdf) for section in found]
        limits.at_most("rooms in one import", len(sections), limits.SCENES)
    if not sections:
        raise Refusal(" ".join(["There is nothing to import: this is empty.", *warnings[:3]]))
    bestiary = Bestiary(rules, kinds)
    rooms = _rooms(sections, bestiary, progress)
    creatures = tuple(bestiary.creatures.values())
    adventure = Adventure(rooms, creatures, tuple(dict.fromkeys(warnings + bestiary.warnings)), _title(written))
    files = {name: file for document in documents for name, file in document.files.items()}
    doubtful = _doubtful_styles(block for section, _ in sections for block in section.blocks)
    return AdventureRead(adventure, files, tuple(documents), doubtful)


def reread(name: str, read_aloud: str, notes: str, rules: RuleSet) -> Room:
    """A room that the GM split or joined, with the traps and the cast that its text now has."""
    bestiary = Bestiary(rules)
    printed = bestiary.read(name, read_markdown(notes).blocks)
    return _room(name, read_aloud, notes, printed, bestiary.creatures)


def looks_like_adventure(text: str) -> bool:
    """Whether a text is rooms and prose, and not stat blocks, a party sheet or an export."""
    sample = "```statblock".join(text[:_TEXT_SAMPLED].split("```statblock")[:_YAML_BLOCKS_SAMPLED])
    if _DATA_START.match(sample):
        return False
    around_blocks = text_around_blocks(sample)
    if around_blocks is not None:
        # A block's own name, headings and saving throws would pass for rooms and checks.
        rest = _sections(_sampled(around_blocks))
        return any(_is_named_as_room(section) for section in rest)
    document = _sampled(sample)
    sections = _sections(document)
    with_blocks = 0
    evident = 0
    for section in sections:
        markdown = markdown_of(section.blocks)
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
    return evident > 0 or (len(sections) > 2 and any(isinstance(block, Heading) for block in document.blocks))


def _is_named_as_room(section: Section) -> bool:
    is_lore = _CREATURES_LAIR.search(section.name) is not None
    return section.is_keyed or (PLACE.search(section.name) is not None and not is_lore)


def _sampled(text: str) -> Document:
    """The blocks of a text whose kind is not yet known, or none if it cannot be an adventure."""
    try:
        return read_text_document(text, _UNTITLED, LinkedPictures())
    except Refusal:
        return Document(())


def _sections(
    document: Document, read_aloud_styles: frozenset[str] = frozenset(), is_one_of_many: bool = False
) -> list[Section]:
    name = room_name(document.title)
    blocks = for_players(document.blocks, read_aloud_styles)
    return split_into_sections(blocks, name if names.fold(name) else _UNTITLED, is_one_of_many) if blocks else []


def _rooms(sections: Sequence[tuple[Section, str]], bestiary: Bestiary, progress: Progress) -> tuple[Room, ...]:
    # All the stat blocks are read first, as a room may count creatures that an appendix describes.
    printed = []
    for place, (section, _) in enumerate(sections):
        progress(place, 2 * len(sections))
        groups = bestiary.read(section.name, section.blocks)
        printed.append([] if section.is_note else groups)
    known = bestiary.known
    rooms: list[Room] = []
    for place, (section, pdf) in enumerate(sections):
        progress(len(sections) + place, 2 * len(sections))
        rooms += _rooms_of(section, pdf, printed[place], known)
        limits.at_most("rooms in one import", len(rooms), limits.SCENES)
    return tuple(rooms)


def _rooms_of(section: Section, pdf: str, printed: Sequence[Occupants], known: Collection[str]) -> Iterator[Room]:
    """A section's room, and after it those that continue a text too long for one."""
    page = PrintedPage(pdf, section.page) if pdf and section.page else None
    name = section.name
    pictures = tuple({picture.file: picture for picture in _pictures(section.blocks)}.values())
    for markdown in _within_limit(markdown_of(section.blocks)):
        room = _room(name, *part_first_passage(markdown), printed, known)
        yield replace(room, chapter=section.chapter, is_note=section.is_note, page=page, pictures=pictures)
        name = section.name[: limits.NAME - len(_CONTINUED)] + _CONTINUED
        printed = ()
        pictures = ()


def _pictures(blocks: Iterable[Block]) -> Iterator[Picture]:
    for block in blocks:
        if isinstance(block, PictureBlock):
            yield block.picture
        elif isinstance(block, Box):
            yield from _pictures(block.blocks)


def _doubtful_styles(blocks: Iterable[Block]) -> tuple[DoubtfulStyle, ...]:
    """The styles of the boxes that may be passages, the commonest first."""
    boxes = [block for block in blocks if isinstance(block, Box) and block.audience == "unknown" and block.style]
    firsts = {box.style: box for box in reversed(boxes)}
    return tuple(
        DoubtfulStyle(style, count, shorten(unmarked(text_of(firsts[style])), _LONGEST_SAMPLE, placeholder="…"))
        for style, count in Counter(box.style for box in boxes).most_common()
    )


def _title(documents: Sequence[Document]) -> str:
    """The heading that a lone document starts with, if it is the only one of the top rank and names no mere part."""
    headings = [block for block in documents[0].blocks if isinstance(block, Heading)]
    if len(documents) > 1 or [heading for heading in headings if heading.level == 1] != headings[:1] or not headings:
        return ""
    title = room_name(headings[0].text)
    return "" if has_key(title) or FRONT_MATTER.match(title) or _ANY_ADVENTURES_TITLE.fullmatch(title) else title


def _room(name: str, read_aloud: str, notes: str, printed: Sequence[Occupants], known: Collection[str]) -> Room:
    cast = {names.fold(group.name): group for group in find_occupants(notes, known, name, read_aloud)}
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
