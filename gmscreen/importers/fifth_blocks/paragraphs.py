"""The named paragraphs of a block, such as “Bite. Melee Weapon Attack…”, each with the section that it stands in."""

import re

from gmscreen.importers.fifth_blocks.plain import NAME_END
from gmscreen.importers.fifth_powers.casting import SPELL_LIST
from gmscreen.model.powers import PowerSection

_HEADING = re.compile(
    r"#* ?(?:(?P<kind>bonus|legendary|lair|mythic|villain|special) )?(?P<what>actions?|reactions?|traits?|spells"
    r"|(?:regional effects|description|environment))(?: \([^()]*\))?:?",
    re.IGNORECASE,
)
_SECTION_BY_WORD: dict[str, PowerSection] = {
    "bonus": "bonus",
    "legendary": "legendary",
    "mythic": "legendary",
    "lair": "lair",
    "action": "action",
    "reaction": "reaction",
}
_WORD = r"(?:[A-Z][\w'’/-]*+|\+\d)"
_REMARKS = r"(?: ?\([^()\n]{1,90}\)){0,2}"
_LINKING = r"(?:of|the|and|or|with|in|to|from|on|a|an|for|by|at|&|(?<=Level |Stage |Phase )\d{1,2})"
_TITLE = rf"{_WORD}(?:,? (?:{_LINKING} ){{0,2}}{_WORD}){{0,5}}{_REMARKS}"
_ROLL = r"(?:(?:Melee|Ranged)[\w ]{0,20}(?i:attack)|[-+]\d+ to hit)"
_NAME = re.compile(
    rf"(?P<name>{_TITLE})[.!?](?: |$)"
    rf"|(?P<attack>[A-Z][^.:()\n]{{0,40}}{_REMARKS})(?:[.:]| -) (?={_ROLL})"
    rf"|(?P<counted>[A-Z][^.:()\n]{{0,40}}\((?i:recharge|\d/|costs)[^()\n]{{1,60}}\)|Multiattack)[.:]? "
)
_OWN_LINE_NAME = re.compile(rf"(?P<name>[A-Z][a-z]+(?: [a-z]+){{1,2}})\. (?=[A-Z])|(?P<labelled>{_TITLE}): (?=[A-Z])")
_LABEL = re.compile(
    r"(?:(?:\w+ )?(?:Hit|Miss|Failures?|Success|Trigger|Response|Throw|Attack|Roll|Uses|Immunities|Resistances)"
    r"|Hit or Miss|Failure or Success|Senses|Languages|Skills|Gear|Challenge|Saving Throws):|Hit\.|Languages? "
)
_RUN_TOGETHER = re.compile(rf" (?<=[.)] )(?:(Actions|ACTIONS) )?(?={_TITLE}\. (?:{_ROLL}|The \w+ makes))")
_HEAD_LINE = re.compile(r"(?i:challenge|cr|proficiency bonus|languages?|senses)\b")
_BROKEN_WORD = re.compile(r"(?:-(?<=[A-Za-z]-)| -(?<=[A-Za-z] -))\n ?(?=[a-z])")
_WHOLE_WORDS = ("foot", "non", "half", "self", "well", "mile", "inch", "level")

Paragraph = tuple[PowerSection, str, str]


def with_words_mended(text: str) -> str:
    """The text with each word joined again that a line's end has broken."""
    if "-\n" not in text:
        return text
    text = _BROKEN_WORD.sub(lambda cut: "-" if text.endswith(_WHOLE_WORDS, 0, cut.start()) else "", text)
    return re.sub(r"(?:-(?<=\w-)| -(?<=\w -))\n(?=[A-Za-z])", "-", text)


def read_paragraphs(text: str) -> list[Paragraph]:
    """`text` is what follows the scores. Words that stand before a section's first name have the name ""."""
    text = _RUN_TOGETHER.sub(lambda gap: f"\n{gap[1]}\n" if gap[1] else "\n", with_words_mended(text))
    lines = _with_brackets_closed(text.replace("\t", " ").split("\n"))
    found: list[tuple[PowerSection, str, list[str]]] = []
    section: PowerSection = "trait"
    previous = ""
    for line in lines:
        if not line:
            previous = ""
            continue
        if heading := _HEADING.fullmatch(line):
            word = (heading["kind"] or "").lower()
            section = _SECTION_BY_WORD.get(word) or _SECTION_BY_WORD.get(heading["what"].lower().rstrip("s"), "trait")
            found.append((section, "Spellcasting" if heading["what"].lower() == "spells" else "", []))
            line = ""
        elif NAME_END in line:
            title, _, rest = line.partition(NAME_END)
            found.append((section, title, [rest.removeprefix(".")]))
        elif name := _name_of(line, previous, found[-1][2] if found else []):
            found.append((section, next(filter(None, name.groups())).strip(), [line[name.end() :]]))
        elif found:
            found[-1][2].append(("\n" if not previous or SPELL_LIST.match(line) else " ") + line)
        previous = line
    return [(section, name, "".join(pieces).strip()) for section, name, pieces in found if pieces]


def _with_brackets_closed(lines: list[str]) -> list[str]:
    """The lines, each joined to the next if it ends within brackets, as a long name may."""
    joined: list[str] = []
    for line in map(str.strip, lines):
        if joined and joined[-1].rfind("(") > joined[-1].rfind(")") and ")" in line.partition("(")[0]:
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _name_of(line: str, previous: str, paragraph: list[str]) -> re.Match[str] | None:
    """The name with which the line starts a paragraph. A wrapped line may start with a capital and a stop too."""
    name = _NAME.match(line) or (None if previous else _OWN_LINE_NAME.match(line))
    if not name or SPELL_LIST.match(line) or _LABEL.match(name[0]):
        return None
    has_ended = not previous or previous.endswith((".", "!", '."', ".”", ".)")) or _HEAD_LINE.match(previous)
    if has_ended or re.match(_ROLL, line[name.end() :]):
        return name
    ends_list = not previous.endswith(",") and name.end() < len(line) and SPELL_LIST.search("".join(paragraph))
    return name if ends_list else None
