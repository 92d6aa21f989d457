"""An older block's name, found by walking back from its first landmark.

First whatever stands between the two is cut off the end of the text: size and type, challenge rating, race and class.
The name is then the last line of what is left or, where no line break marks it, the last capitalised words.
"""

import re
from string import capwords

from gmscreen.importers.blocks.words import CLOSING_WORDS, FOURTH_EDITION_TYPE, LABEL, SIZE, SIZE_AND_TYPE
from gmscreen.importers.splitting.splitter import BlockTitle, LandmarkKind

_LINKING_WORDS = frozenset(("of", "the", "de", "von", "van", "du", "la", "al", "in", "on", "that", "and"))
_RATING = re.compile(r"[(\[]?\b(?:CR|Challenge Rating):?\s?(?:[\d½⅓¼⅙⅛]|-)")
_EXPERIENCE = re.compile(r"\(?\bXP:?\s?\d")
_SENSES_LINE = re.compile(r"(?<=\n)Senses\b[^\n]*\Z")
_SEX = re.compile(r"\b(?:[Ff]em|[Mm])ale\b")
# A last line that starts with a size, where the creature's type is not one of the known.
_SIZE_LINE = re.compile(rf"(?<=\w\n)(?:{SIZE})\b[^\n]*\s*$")
# “Half-elf ranger 2/rogue 1”.
_RACE_AND_CLASS = re.compile(
    r"(?:\b[A-Z][^\s]{0,30}\s)(?:[a-z(][^\s]{0,30}\s){1,6}\d{1,2}(?:/[a-z\s]{1,30}\d{1,2}){0,4}(?:\s\([^()]{0,60}\))?$"
)
# What follows the name in a run-in block, the surest first.
_DESCRIPTIONS = (
    re.compile(rf"[:,(]\s?{_SEX.pattern}"),  # “Name, Male Human Rogue3”
    re.compile(r":[^:;.]*$"),  # “Name: Human rogue 3”
    re.compile(r",[^,:;.\n]*[\d)]$"),  # “Name, human rogue 3”
)
# The type line of a 4e block that prints it between the name and the level.
_TYPE_BEFORE_LEVEL = re.compile(rf"{FOURTH_EDITION_TYPE.pattern}[^\n\d]{{0,120}}\n?\Z")
# A page's running head, which a copy from a PDF gives as spaced capitals, and its number.
PAGE_HEADER = re.compile(r"(?:\d{1,4}\s)?(?:[A-Z]\s){6,80}(?:\d{1,4}\s)?(?=\w\w)")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)-")  # as in “1st-Level Warrior”
_LONGEST_LINE = 120


def find_title(before: str, landmark: LandmarkKind, at_top: bool, creatures: int) -> BlockTitle:
    """The title in the text `before` a block's first landmark.

    That text is `at_top` if nothing precedes it, and may otherwise start in the middle of another block.
    A table of several `creatures` gives all their names as one title.
    """
    if landmark is LandmarkKind.RUN_IN_LEVEL:
        title = _name_at_end(before.removesuffix("("), at_top)
        return title._replace(name=capwords(title.name)) if title.name.isupper() else title
    if landmark in (LandmarkKind.RUN_IN_RATING, LandmarkKind.RUN_IN_DICE):
        return _name_at_end(_without_description(before, landmark), at_top)
    text = _SENSES_LINE.sub("", before) if landmark is LandmarkKind.INITIATIVE else before
    if landmark is LandmarkKind.LEVEL_AND_ROLE:
        if type_line := _last_match(_TYPE_BEFORE_LEVEL, text, reach=200):
            text = text[: type_line.start()]
    else:
        for _ in range(creatures):
            text = _without_size(text)
    if landmark in (LandmarkKind.INITIATIVE, LandmarkKind.SCORES):
        text = _without_rating_or_class(text, at_top)
    if creatures > 1:
        # The names of a whole table are often too long for one line.
        paragraph = text.rstrip().rpartition("\n\n")[2]
        start = len(text.rstrip()) - len(paragraph)
        if _starts_paragraph(text, start, at_top) and not LABEL.search(paragraph):
            return BlockTitle(_unwrapped(paragraph), start)
    title = _name_at_end(text, at_top)
    # “Large Giant” on its own is the name, and not the size of a nameless thing.
    return title if title.name else _name_at_end(before, at_top)


def _last_match(pattern: re.Pattern[str], text: str, reach: int) -> re.Match[str] | None:
    """The last match within `reach` characters of the end."""
    found = list(pattern.finditer(text, max(0, len(text) - reach)))
    return found[-1] if found else None


def _without_size(text: str) -> str:
    size = _last_match(SIZE_AND_TYPE, text, reach=200) or _last_match(_SIZE_LINE, text, reach=200)
    return text[: size.start()] if size else text


def _without_rating_or_class(text: str, at_top: bool) -> str:
    text = text.rstrip()
    for pattern in (_RATING, _EXPERIENCE):
        found = _last_match(pattern, text, reach=240)
        # With a label after it, it is the previous block's.
        if found and not LABEL.search(text, found.end()):
            return text[: found.start()]
    above, _, last_line = text.rpartition("\n")
    if _describes_name_above(last_line, above, at_top):
        return above
    race_and_class = _last_match(_RACE_AND_CLASS, text, reach=160)
    if race_and_class:
        rest = text[: race_and_class.start()]
        if _name_at_end(rest, at_top).name:
            return rest
    return text


def _describes_name_above(line: str, above: str, at_top: bool) -> bool:
    """Whether the line is one like “Female elf wizard 5”, right under a name."""
    title = _name_at_end(above, at_top)
    if not title.name or title.is_doubtful or not _is_title_case(title.name) or above.endswith("\n"):
        return False
    ends_in_level = title.start == 0 and line[-1:].isdigit()
    return bool(_SEX.match(line)) or not _is_title_case(line) or ends_in_level


def _without_description(text: str, landmark: LandmarkKind) -> str:
    """The start of a run-in block, up to the end of its name."""
    if landmark is LandmarkKind.RUN_IN_DICE and (fields := re.search(r";[^\n]{0,120}$", text)):
        text = text[: fields.start()]
    text = text.rstrip(" \n\t;:,")
    label_ends = {label.end() for label in LABEL.finditer(text)}
    for pattern in _DESCRIPTIONS:
        found = _last_match(pattern, text, reach=120)
        if found and found.start() not in label_ends:
            return text[: found.start()]
    return text


def _is_title_case(line: str) -> bool:
    return all(not word[0].islower() or word in _LINKING_WORDS for word in line.split())


def _starts_paragraph(text: str, position: int, at_top: bool) -> bool:
    above = text[:position]
    return above.endswith("\n\n") or (at_top and not above.strip())


def _unwrapped(text: str) -> str:
    return text.replace("-\n", "-")


def _name_at_end(text: str, at_top: bool) -> BlockTitle:
    text = re.sub(r"Abilities\s?:?\s*$", "", text).rstrip(" \n\t:;,.|-")
    start = _start_of_last_line(text, at_top)
    line = _unwrapped(text[start:])
    stands_alone = _starts_paragraph(text, start, at_top) or (start > 0 and not _holds_end_of_block(line))
    if stands_alone and len(line) <= _LONGEST_LINE:
        name = re.sub(r"^(?:Name\s?:|[#>•\s]+)", "", line).strip(" \t*")
        return BlockTitle(name, start)
    start = _start_of_last_capitalised_words(text)
    return BlockTitle(_unwrapped(text[start:]), start, is_doubtful=True)


def _start_of_last_line(text: str, at_top: bool) -> int:
    """Where the last line starts, or the one above it if a name was wrapped over the two."""
    start = text.rfind("\n") + 1
    if start <= 1:
        return start
    start_above = text.rfind("\n", 0, start - 1) + 1
    line_above = text[start_above : start - 1]
    bracket_is_open = line_above.count("(") > line_above.count(")")
    breaks_off = _starts_paragraph(text, start_above, at_top) and line_above.endswith((",", "-"))
    return start_above if bracket_is_open or breaks_off else start


def _holds_end_of_block(line: str) -> bool:
    """Whether the line has a bonus, a list of feats or a labelled field in it, which no name has."""
    if re.search(r"[-+]\d|;", line):
        return True
    if "," in line and not CLOSING_WORDS.isdisjoint(re.findall(r"\w+", line.rpartition(",")[2])):
        return True
    label = LABEL.search(line)
    if not label:
        return False
    return label.start() == 0 or line[label.end() :].lstrip().startswith(":")


def _start_of_last_capitalised_words(text: str) -> int:
    """Walks back over the words of a name, up to whatever ends the block before.

    In “…Feats: Alertness Hound of Ash (Large Form)” it takes the brackets whole, then “Ash”, “of” and “Hound”,
    and stops at the feat.
    """
    start = len(text)
    in_brackets = False
    for found in reversed(list(re.finditer(r"\S+", text))):
        word = found[0]
        is_last_word = start == len(text)
        if is_last_word and _closes_brackets_of_name(word):
            in_brackets = True
        if not in_brackets:
            if not _can_be_in_name(word):
                break
            if not is_last_word and _ends_block(word):
                break
        start = found.start()
        if word.startswith("("):
            in_brackets = False
    return start


def _closes_brackets_of_name(word: str) -> bool:
    return word.endswith(")") and not word.lstrip("(")[:1].islower() and "+" not in word


def _can_be_in_name(word: str) -> bool:
    bare = word.lstrip("(")
    return bare[:1].isupper() or bool(_ORDINAL.match(bare)) or word in _LINKING_WORDS


def _ends_block(word: str) -> bool:
    # A bonus feat is marked with a raised B, which a copy joins to its name.
    last_part = re.split(r"[-/]", word.rstrip(",B"))[-1]
    return last_part in CLOSING_WORDS or bool(LABEL.fullmatch(word)) or word[-1] in ".:;" or ")" in word
