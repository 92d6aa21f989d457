"""Characters exported from PCGen as XML."""

import re
from xml.etree import ElementTree

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.importers.draft import SIZES, CharacterDraft, finish
from gmscreen.importers.plain_block import BlockAttack, write_block
from gmscreen.importers.reading import CharactersRead
from gmscreen.model.imported import SAVES
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet

_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{1,9})?")
_NOT_PCGEN = (
    "This is XML or a web page, but not a PCGen character export. For a stat block, copy its text and paste that."
)
_NO_SCORE = ("*", "-", "--")
_QUALITY = re.compile(r"\b(?:immun|resist|vulnerab|evasion|regeneration|fast healing)")
_PATHS_BY_FIELD = {
    "hp": "hit_points/points",
    "armor": "armor_class/total",
    "initiative": "initiative/total",
    "level": "basics/classes/levels_total",
}


def read_pcgen(text: str, rules: RuleSet) -> CharactersRead:
    # Entities can swell a small file without bound, and no export declares any.
    if "<!ENTITY" in text or not re.search(r"<(?:\w{1,20}:)?character\b", text):
        raise Refusal(_NOT_PCGEN)
    try:
        root = ElementTree.fromstring(text.encode("utf-8", "replace"), ElementTree.XMLParser(encoding="utf-8"))
    except ElementTree.ParseError as error:
        raise Refusal(f"This XML is cut short or damaged at line {error.position[0]}. Export it again.") from None
    if root.find("{*}basics") is None or root.find("{*}abilities") is None:
        raise Refusal(_NOT_PCGEN)
    draft = CharacterDraft(_text_at(root, "basics/name"), rules)
    draft.is_likely_pc = _text_at(root, "basics/charactertype").upper() != "NPC"
    _read_scores(root, draft)
    _read_skills(root, draft)
    _read_size(root, draft)
    _read_speed(root, draft)
    _read_figures(root, draft)
    _read_saves(root, draft)
    touch = _read_number(draft, "the touch AC", _text_at(root, "armor_class/touch"))
    write_block(draft, _attacks(root), touch=None if touch is None else int(touch), qualities=_qualities(root))
    return finish([draft], [])


def _any_namespace(path: str) -> str:
    """An ElementTree path that finds these tags in whichever namespace the export uses."""
    return "/".join(f"{{*}}{step}" for step in path.split("/"))


def _text_at(element: ElementTree.Element, path: str) -> str:
    return element.findtext(_any_namespace(path), "").strip()


def _read_number(draft: CharacterDraft, what: str, text: str) -> float | None:
    number = names.plain_minus(text)
    if _NUMBER.fullmatch(number):
        return float(number.replace(",", "."))
    if text:
        draft.warn_unreadable(what, text)
    return None


def _read_scores(root: ElementTree.Element, draft: CharacterDraft) -> None:
    for element in root.iterfind(_any_namespace("abilities/ability")):
        abbreviation = _text_at(element, "name/short")
        score = _text_at(element, "score")
        ability = ABILITY_WORDS.get(abbreviation.lower())
        if ability is None:
            draft.warn_unreadable("the ability", abbreviation)
        elif names.plain_minus(score) in _NO_SCORE:
            draft.set_score(ability, None)
        elif (number := _read_number(draft, ability.title(), score)) is not None:
            draft.set_score(ability, int(number))
    draft.warn_of_missing_scores()


def _read_skills(root: ElementTree.Element, draft: CharacterDraft) -> None:
    for element in root.iterfind(_any_namespace("skills/skill")):
        name = _text_at(element, "name")
        # These stand for every specialty that the character lacks.
        if name.casefold().endswith("(untrained)"):
            continue
        skill = draft.skill_name(name)
        total = _read_number(draft, f"the total of {skill},", _text_at(element, "skill_mod"))
        ranks = _read_number(draft, f"the ranks of {skill},", _text_at(element, "ranks"))
        if total is not None:
            draft.add_total(name, int(total), ranks)
        elif ranks:
            draft.add_total(name, None, ranks)
    draft.gives.add("skills")


def _read_size(root: ElementTree.Element, draft: CharacterDraft) -> None:
    size = _text_at(root, "basics/size/long").title()
    if size in SIZES:
        draft.fields["size"] = size


def _read_speed(root: ElementTree.Element, draft: CharacterDraft) -> None:
    """The walking speed, or the first speed of a creature that does not walk."""
    moves = root.iterfind(_any_namespace("basics/move/move"))
    rates = {_text_at(move, "name"): _text_at(move, "rate") for move in moves}
    rate = rates.get("Walk") or next(iter(rates.values()), "")
    if found := re.fullmatch(r"(?P<feet>\d{1,9}) ?(?:ft\.?|')?", rate):
        draft.set_number("speed", int(found["feet"]))
    elif rate:
        draft.warn_unreadable("the speed", rate)


def _read_figures(root: ElementTree.Element, draft: CharacterDraft) -> None:
    for field, path in _PATHS_BY_FIELD.items():
        number = _read_number(draft, field.title(), _text_at(root, path))
        if number is not None:
            draft.set_number(field, int(number))


def _read_saves(root: ElementTree.Element, draft: CharacterDraft) -> None:
    for element in root.iterfind(_any_namespace("saving_throws/saving_throw")):
        save = _text_at(element, "name/long").casefold()
        if save not in SAVES:
            continue
        total = _read_number(draft, save.title(), _text_at(element, "total"))
        if total is not None:
            draft.set_save(save, int(total))


def _qualities(root: ElementTree.Element) -> list[str]:
    """What the character withstands. Only an ability's name is read: its description may speak of others."""
    abilities = root.iterfind(_any_namespace("ability_objects/ability_object"))
    named = (names.one_line(_text_at(ability, "name")).lower() for ability in abilities)
    qualities = [name for name in dict.fromkeys(named) if _QUALITY.search(name)]
    if reduction := _text_at(root, "hit_points/damage_reduction"):
        qualities.append(f"DR {reduction.lower()}")
    return qualities


def _attacks(root: ElementTree.Element) -> list[BlockAttack]:
    attacks = []
    for weapon in root.iterfind(_any_namespace("weapons/weapon")):
        # An asterisk marks what is equipped.
        name = _text_at(weapon, "common/name/short").lstrip("*")
        ranged = "ranged" in _text_at(weapon, "common/category").casefold()
        grips = ("melee/w1_h1_p", "melee/w1_h2", "ranges/range")
        for grip in ("simple", *(reversed(grips) if ranged else grips)):
            bonus = _text_at(weapon, f"{grip}/to_hit")
            # A grip that the weapon does not allow has “N/A”.
            if _NUMBER.match(bonus):
                attacks.append(BlockAttack(name, bonus, _text_at(weapon, f"{grip}/damage"), ranged))
                break
    if bonus := _text_at(root, "weapons/unarmed/total"):
        attacks.append(BlockAttack("Unarmed strike", bonus, _text_at(root, "weapons/unarmed/damage")))
    return attacks
