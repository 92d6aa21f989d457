"""Telling an imported room's opponents from the others in it."""

import re
from collections.abc import Iterable

from gmscreen.model.adventure import Room
from gmscreen.model.imported import ImportedCharacter

FIGHT_TITLE = re.compile(r"\d ?XP\b|\b(?:EL|CR) ?\d|\b(?i:ambush|encounters?|fight|battle)\b")
_FIGHTING = re.compile(
    r"\b(?:attacks?(?=[.,;]| (?:the|any\w*|on sight|at once|if|when|as soon|immediately|intruders)\b)"
    r"|ambush\w*|hostile|alarm|intruders|fights?|tactics|enem(?:y|ies)|opponents?|foes?|monsters?:)(?!\w)"
)
_PEACEFUL = re.compile(
    r"\b(?:friendly|peaceful|harmless|ally|allied|surrenders?|unless|only if"
    r"|(?:is|are) (?:an? |held )?(?:captive|prisoner|hostage)s?|(?:helps?|joins?|aids?) the (?:party|pcs|characters))\b"
    r"|(?:\bnot|n['’]t|\bnever) (?:\w+ )?(?:attack|fight|hostile)"
)
_CAPTIVE = re.compile(r"\b(?:captive|prisoner|hostage|slave|cage|chain|bound|tied|cell)")
_ESCORTING = re.compile(r"\b(?:guard(?:s|ed|ing)|escort\w*|flank\w*|accompan\w+|protect\w+|le(?:d|ads)|along with)\b")


def is_opponent(who: ImportedCharacter, room: Room, others: Iterable[ImportedCharacter] = ()) -> bool:
    """Whether it is armed, and its room is titled as a fight or a paragraph that names it tells of one.

    Where its stat block is printed in the room, any paragraph will do. So will a sentence that puts it on guard or
    on the march with an opponent among the `others`. A sentence that names it and speaks of peace outweighs all.
    """
    if not any(power.attack is not None for power in who.repertoire.powers):
        return False
    named = _name_in_prose(who)
    notes = room.notes.casefold()
    prose = [each for each in notes.split("\n\n") if not each.startswith(">")]
    paragraphs = [each for each in prose if named.search(each)]
    is_printed = re.search(rf"^> [#* ]*{re.escape(who.name.casefold())}\W*$", notes, re.MULTILINE)
    sentences = [sentence for each in paragraphs for sentence in re.split(r"[.\n]", each) if named.search(sentence)]
    if any(map(_PEACEFUL.search, sentences)):
        return False
    if FIGHT_TITLE.search(room.name) or any(map(_FIGHTING.search, prose if is_printed else paragraphs)):
        return True
    escorts = [each for each in sentences if _ESCORTING.search(each) and not _CAPTIVE.search(each)]
    return any(any(map(_name_in_prose(other).search, escorts)) and is_opponent(other, room) for other in others)


def _name_in_prose(who: ImportedCharacter) -> re.Pattern[str]:
    sort = who.name.casefold().split()[-1]
    # Without its last letter, “wolf” is found in “wolves” and “harpy” in “harpies”.
    return re.compile(rf"\b{re.escape(sort[:-1] if sort.endswith(('f', 'y')) else sort)}")
