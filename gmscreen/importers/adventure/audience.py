"""Deciding which of a document's boxes and italics are surely for the players.

Some authors box what is read aloud, and others box their secrets. So a style counts only together with the voice of
the text, its place in the room, and what the document uses that style for elsewhere.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gmscreen.importers.adventure.set_off import SetOff, forbids_reading, is_aside, is_private, words_of
from gmscreen.importers.adventure.vocabulary import BACK_MATTER, FRONT_MATTER, ROOM_PART
from gmscreen.importers.adventure.voice import Voice, is_about_the_game, voice_of
from gmscreen.importers.document.blocks import Block, Heading, Paragraph

_CHAPTER = re.compile(r"(?:chapter|part|act|arc|episode|session|book|quest) \w{1,5}\b|.*\b(?:summary|overview)", re.I)
_SHOWS = re.compile(
    r"\b(?:reads?|says?|repl(?:y|ies)|recites?|shouts?|whispers?|sings?|speaks?|inscri\w+|written|carved|etched"
    r"|engraved|sees?|hears?|describe|description)\b[^.]{0,80}:$",
    re.IGNORECASE,
)
_WRITING = re.compile(
    r"\b(?:letters?|notes?|diary|journal|book|pages?|scroll|parchment|message|entry|entries|handout|log|ledger)\b", re.I
)
_LONGEST_TITLE = 60


class _Evidence(NamedTuple):
    voice: Voice
    is_labelled: bool
    opens_room: bool
    is_introduced: bool  # by words such as “The sign reads:”
    is_background: bool  # it stands under a chapter's title, an introduction or the like
    has_title: bool

    @property
    def is_for_players(self) -> bool:
        """Whether it shows by itself that its style is used for the players."""
        if self.is_labelled or self.voice is Voice.ADDRESS:
            return True
        if self.voice is Voice.DESCRIPTION and self.opens_room and not self.has_title:
            return True
        return self.voice not in (Voice.GM, Voice.KNOWING) and self.is_introduced

    @property
    def is_for_gm(self) -> bool:
        """A book's opening pages use every style for credits and summaries, which says little about its rooms."""
        return not self.is_labelled and not self.is_background and self.voice in (Voice.GM, Voice.KNOWING)


def sure_passages(blocks: Sequence[Block], stretches: Sequence[SetOff]) -> list[bool]:
    """For each stretch, whether it is surely read aloud."""
    background = _in_background(blocks)
    evidence = [_evidence(blocks, stretch, background[stretch.start]) for stretch in stretches]
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for stretch, its in zip(stretches, evidence, strict=True):
        uses[stretch.style].update(players=int(its.is_for_players), gm=int(its.is_for_gm))
    gm_looks = {_look(style) for style, counted in uses.items() if counted["gm"] > counted["players"]}
    return [
        _is_sure(
            its, uses[stretch.style]["players"], uses[stretch.style]["gm"], bool(gm_looks - {_look(stretch.style)})
        )
        for stretch, its in zip(stretches, evidence, strict=True)
    ]


def _look(style: str) -> str:
    """A style without its variations, such as “, with a title”."""
    return style.partition(",")[0]


def _is_sure(its: _Evidence, players: int, gm: int, gm_has_own_style: bool) -> bool:
    """`players` and `gm` count the stretches of its style that are plainly for each."""
    if its.is_labelled:
        return True
    if its.voice is Voice.GM:
        return False
    if its.voice is Voice.ADDRESS:
        return not its.has_title or players >= gm or its.is_background
    if its.voice is Voice.KNOWING:
        return its.opens_room and not its.has_title and players >= 5 * gm
    if its.is_introduced:
        return True
    if its.voice is Voice.FIRST_PERSON:
        return players > gm and not its.has_title and not its.is_background
    if its.voice is Voice.SPEECH:
        return players >= gm and (players > 0 or not its.is_background)
    if its.has_title or its.is_background:
        return False
    if its.opens_room:
        return players > gm
    if its.voice is Voice.DESCRIPTION:
        return players > 3 * gm
    return gm_has_own_style and players > 1 and not gm


def _evidence(blocks: Sequence[Block], stretch: SetOff, is_background: bool) -> _Evidence:
    place = stretch.start - 1
    while place >= 0 and is_aside(blocks[place]):
        place -= 1
    before = blocks[place] if place >= 0 else None
    lead = words_of(before) if isinstance(before, Paragraph | Heading) else ""
    is_title = isinstance(before, Heading) or (isinstance(before, Paragraph) and _is_bold_title(before))
    is_labelled = stretch.is_labelled and not all(map(is_about_the_game, stretch.words.split("\n")))
    voice = voice_of(stretch.words)
    if is_background and voice is Voice.GM and stretch.style:
        is_labelled = False  # a chapter's summary, in the box that the book also uses for its passages
    if forbids_reading(lead) or (is_title and before and is_private(before) and voice is not Voice.ADDRESS):
        voice = Voice.GM
    is_subtitle = place > 0 and isinstance(blocks[place - 1], Heading) and _is_subtitle(lead)
    opens_room = (is_title or is_subtitle or before is None) and not is_background and not ROOM_PART.match(lead)
    is_introduced = _SHOWS.search(lead[-200:]) is not None
    if voice is Voice.FIRST_PERSON:
        title = words_of(stretch.blocks[0])[:_LONGEST_TITLE] if stretch.has_title else ""
        is_introduced |= _WRITING.search(f"{lead[-300:]} {title}") is not None
    return _Evidence(voice, is_labelled, opens_room, is_introduced, is_background, stretch.has_title)


def _is_subtitle(words: str) -> bool:
    """Whether a line under a heading is a mere tag, such as “Encounter level 3”."""
    return 0 < len(words) < _LONGEST_TITLE and not words.endswith((".", "!", "?", ":"))


def _is_bold_title(paragraph: Paragraph) -> bool:
    return paragraph.text.startswith("**") and paragraph.text.endswith("**") and len(paragraph.text) < _LONGEST_TITLE


def _in_background(blocks: Sequence[Block]) -> list[bool]:
    """For each block, whether the heading above it is the book's title, a chapter's, or an introduction's."""
    headings = [block for block in blocks if isinstance(block, Heading)]
    is_background = False
    result = []
    for block in blocks:
        if isinstance(block, Heading):
            name = words_of(block)
            is_title = block is headings[0] and _is_book_title(headings)
            is_background = is_title or any(words.match(name) for words in (FRONT_MATTER, BACK_MATTER, _CHAPTER))
        result.append(is_background)
    return result


def _is_book_title(headings: Sequence[Heading]) -> bool:
    first, *others = headings
    return bool(others) and not first.text[:1].isdigit() and all(other.level > first.level for other in others)
