"""The monsters and spells of a Fight Club 5 or Game Master 5 compendium, which is XML."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.importers.compendia.creatures import Creature, Feature, plain_signs
from gmscreen.importers.compendia.spells import HIGHEST_LEVEL, SpellEntry, check_spell_count, finish_with_spells
from gmscreen.importers.draft import CharacterDraft, check_count
from gmscreen.importers.fifth_blocks.entries import DECIMAL_CHALLENGES
from gmscreen.importers.reading import CharactersRead, Progress, quoted
from gmscreen.model.powers import Casting, KnownSpell, PowerSection
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import ABILITIES

_ROOT = re.compile(r"<compendium[\s>/]")
_SECTIONS: dict[str, PowerSection] = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "legendary",
    "lair": "lair",
}
_PROTECTIONS = {
    "vulnerable": "vulnerabilities",
    "resist": "resistances",
    "immune": "immunities",
    "conditionImmune": "condition immunities",
}
_SCHOOLS = {
    "A": "abjuration",
    "C": "conjuration",
    "D": "divination",
    "EN": "enchantment",
    "EV": "evocation",
    "I": "illusion",
    "N": "necromancy",
    "T": "transmutation",
}
_SPELL_HEAD = {
    "time": "Casting Time",
    "range": "Range",
    "components": "Components",
    "duration": "Duration",
    "classes": "Classes",
}
_RESTS = {"SHORT": "Recharges after a Short or Long Rest", "LONG": "Recharges after a Long Rest"}
_TOTAL = re.compile(r"(?P<name>[A-Za-z][A-Za-z ]{1,40}?):? ?(?P<total>[-+]?\d{1,4})")
_BONUS_ACTION = re.compile(r" ?\(Bonus Action\)", re.IGNORECASE)
_LEGENDARY_COUNT = re.compile(r"(?:can take|Uses:|Legendary Actions \() ?(\d)", re.IGNORECASE)
_LEGENDARY_HEADING = re.compile(r"(?:Legendary Actions?(?: \(.*\))?)?", re.IGNORECASE)
_OTHER_HEADING = re.compile(
    r"Lair Actions|Regional Effects|Mythic Actions|.{0,80}(?: Lairs|['’]s Lair)$", re.IGNORECASE
)
_REGIONAL = re.compile(r"^Regional Effects", re.IGNORECASE | re.MULTILINE)
_LAIR_ACTIONS = re.compile(r"^Lair Actions|\bon initiative count 20", re.IGNORECASE | re.MULTILINE)
_BULLET = re.compile(r"^• ?(.+)", re.MULTILINE)


def is_fight_club(text: str) -> bool:
    return _ROOT.search(text) is not None


def read_fight_club(text: str, rules: RuleSet, progress: Progress) -> CharactersRead:
    check_count(text.count("<monster>"))
    check_spell_count(text.count("<spell>"))
    entries = [each for each in _parsed(text) if each.tag in ("monster", "spell")]
    if not entries:
        raise Refusal("This Fight Club compendium has no monsters and no spells.")
    drafts = []
    spells = []
    warnings: list[str] = []
    for place, entry in enumerate(entries):
        progress(place, len(entries))
        if entry.tag == "monster":
            drafts.append(_read_monster(entry, rules))
        elif entry.find("text") is None:
            # The format adds a class to a spell of another file in this way.
            warnings.append(f"The spell {quoted(_text(entry, 'name'))} is left out: it has no description.")
        elif spell := _spell_entry(entry).to_spell(warnings):
            spells.append(spell)
    check_count(len(drafts))
    return finish_with_spells(drafts, spells, warnings)


def _parsed(text: str) -> Element:
    # Entities can swell a small file without bound, or name another file.
    if "<!ENTITY" in text:
        raise Refusal("This XML declares entities, which are never expanded. Remove its DOCTYPE, and import it again.")
    try:
        return ElementTree.fromstring(text.encode("utf-8", "replace"), ElementTree.XMLParser(encoding="utf-8"))
    except ElementTree.ParseError as error:
        raise Refusal(f"This XML is cut short or damaged at line {error.position[0]}. Export it again.") from None


def _text(element: Element, tag: str, joiner: str = ", ") -> str:
    """The text of every child with this tag, since any may be repeated."""
    texts = ("".join(child.itertext()).strip() for child in element.findall(tag))
    return joiner.join(filter(None, texts))


def _paragraphs(element: Element, tag: str = "text") -> str:
    lines = plain_signs(_text(element, tag, "\n")).splitlines()
    return "\n".join(filter(None, map(str.strip, lines)))


def _number(element: Element, tag: str) -> int | None:
    text = names.plain_minus(_text(element, tag))
    return int(text) if re.fullmatch(r"[-+]?\d{1,9}", text) else None


def _read_monster(monster: Element, rules: RuleSet) -> CharacterDraft:
    warnings: list[str] = []
    saves = _totals(monster, "save", warnings)
    challenge = _text(monster, "cr")
    # Some files name the book after the type, as in “undead, tome of beasts”.
    type_name, *books = re.split(r", (?![^()]*\))", _text(monster, "type")[: limits.LINE])
    creature = Creature(
        _text(monster, "name"),
        size=_text(monster, "size"),
        type=type_name,
        alignment=_text(monster, "alignment"),
        armor=_text(monster, "ac"),
        hit_points=_text(monster, "hp"),
        speed=_text(monster, "speed"),
        initiative=_number(monster, "init"),
        scores={key: score for key in ABILITIES if (score := _number(monster, key)) is not None},
        saves={name[:3].lower(): total for name, total in saves.items() if name[:3].lower() in ABILITIES},
        skills=_totals(monster, "skill", warnings),
        protections={label: _text(monster, tag, "; ") for tag, label in _PROTECTIONS.items()},
        senses=_text(monster, "senses"),
        passive=_number(monster, "passive"),
        languages=_text(monster, "languages"),
        challenge=DECIMAL_CHALLENGES.get(challenge, challenge),
        source=", ".join(books),
        warnings=warnings,
    )
    _add_features(monster, creature)
    creature.remarks.append(_paragraphs(monster, "description"))
    draft = creature.to_draft(rules)
    _add_listed_spells(monster, draft)
    return draft


def _totals(monster: Element, tag: str, warnings: list[str]) -> dict[str, int]:
    totals = {}
    for written in filter(None, map(str.strip, names.plain_minus(_text(monster, tag)).split(","))):
        if found := _TOTAL.fullmatch(written):
            totals[found["name"]] = int(found["total"])
        else:
            warnings.append(f"could not read the {tag} {quoted(written)}, so it is left out.")
    return totals


def _add_features(monster: Element, creature: Creature) -> None:
    """The `legendary` elements also hold their own introduction, and whatever else follows them in a book."""
    is_past_legendary = False
    for element in monster:
        section = _SECTIONS.get(element.tag)
        if section is None:
            continue
        name = _text(element, "name").rstrip(".")
        text = _paragraphs(element) or _attack_text(element)
        if section == "legendary":
            is_past_legendary = is_past_legendary or bool(_OTHER_HEADING.match(name))
            if element.get("category") == "lair" and name and not _OTHER_HEADING.match(name):
                section = "lair"
            elif is_past_legendary or element.get("category") or element.tag == "mythic":
                creature.features += _lair_actions(f"{name}\n{text}")
                creature.remarks.append(f"{name}\n{text}".strip())
                continue
            elif _LEGENDARY_HEADING.fullmatch(name):
                if found := _LEGENDARY_COUNT.search(f"{name} {text}"):
                    creature.legendary_actions = int(found[1])
                creature.remarks.append(text)
                continue
        if name == "Source":
            creature.source = text
        elif _BONUS_ACTION.search(name):
            creature.features.append(Feature("bonus", _with_uses(_BONUS_ACTION.sub("", name), element), text))
        else:
            creature.features.append(Feature(section, _with_uses(name, element), text))


def _lair_actions(text: str) -> list[Feature]:
    """The bulleted actions in a text about a lair, which may go on to its regional effects."""
    lair = _REGIONAL.split(text, maxsplit=1)[0]
    start = _LAIR_ACTIONS.search(lair)
    bullets = _BULLET.findall(lair, start.end()) if start else []
    return [Feature("lair", f"Lair Action {number}", bullet) for number, bullet in enumerate(bullets, 1)]


def _attack_text(element: Element) -> str:
    """The sentence for an action that has no text, but only an `attack` such as `Bite|+4|1d6+2`."""
    found = re.fullmatch(r"[^|]*\|\+?(-?\d{1,2})\|([-+\dd]{1,20})", _text(element, "attack"))
    return f"Melee Weapon Attack: {int(found[1]):+} to hit. Hit: {found[2]} damage." if found else ""


def _with_uses(name: str, element: Element) -> str:
    """The name with what `recharge` says, unless it says so already."""
    code = _text(element, "recharge").upper()
    if re.search(r"recharge|\d ?/ ?day", name, re.IGNORECASE):
        return name
    if found := re.fullmatch(r"D([1-6])", code):
        return f"{name} (Recharge {found[1]}{'' if found[1] == '6' else '-6'})"
    if re.fullmatch(r"\d{1,2}/DAY", code):
        return f"{name} ({code.title()})"
    return f"{name} ({_RESTS[code]})" if code in _RESTS else name


def _add_listed_spells(monster: Element, draft: CharacterDraft) -> None:
    """`spells` and `slots` serve where no trait has given the spells. The first of the slots counts cantrips."""
    casting = draft.repertoire.casting or Casting()
    listed = [name.strip()[: limits.NAME] for name in _text(monster, "spells").split(",") if name.strip()]
    if casting.spells or not listed:
        return
    slots = [int(number) for number in re.findall(r"\d{1,2}", _text(monster, "slots"))][1 : HIGHEST_LEVEL + 1]
    while slots and not slots[-1]:
        slots.pop()
    spells = tuple(KnownSpell(name, takes_slot=bool(slots)) for name in listed)
    draft.repertoire = replace(draft.repertoire, casting=replace(casting, slots=tuple(slots), spells=spells))


def _spell_entry(spell: Element) -> SpellEntry:
    head = {label: _text(spell, tag) for tag, label in _SPELL_HEAD.items()}
    if _text(spell, "ritual").upper() in ("YES", "1"):
        head["Casting Time"] += " or Ritual"
    text, _, source = _paragraphs(spell).partition("\nSource:")
    return SpellEntry(
        _text(spell, "name"),
        _number(spell, "level") if _text(spell, "level") else 0,
        text,
        school=_SCHOOLS.get(_text(spell, "school").upper(), ""),
        head=head,
        source=_text(spell, "source") or names.one_line(source),
    )
