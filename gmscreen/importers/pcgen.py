"""Characters exported from PCGen as XML."""

import re
from xml.etree import ElementTree

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.importers.draft import SIZES, Draft, finish
from gmscreen.importers.reading import Reading
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet

_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{1,9})?")
_NOT_PCGEN = (
    "This is XML or a web page, but not a PCGen character export. For a stat block, copy its text and paste that."
)
_NO_SCORE = ("*", "-", "--")


def read_pcgen(text: str, rules: RuleSet) -> Reading:
    # Entities can swell a small file without bound, and no export declares any.
    if "<!ENTITY" in text or not re.search(r"<(?:\w{1,20}:)?character\b", text):
        raise Refusal(_NOT_PCGEN)
    try:
        root = ElementTree.fromstring(text.encode("utf-8", "replace"), ElementTree.XMLParser(encoding="utf-8"))
    except ElementTree.ParseError as error:
        raise Refusal(f"This XML is cut short or damaged at line {error.position[0]}. Export it again.") from None
    if root.find("{*}basics") is None or root.find("{*}abilities") is None:
        raise Refusal(_NOT_PCGEN)
    draft = Draft(_text_at(root, "basics/name"), rules)
    _read_scores(root, draft)
    _read_skills(root, draft)
    _read_size(root, draft)
    _read_speed(root, draft)
    _read_fortitude(root, draft)
    return finish([draft], [])


def _any_namespace(path: str) -> str:
    """An ElementTree path that finds these tags in whichever namespace the export uses."""
    return "/".join(f"{{*}}{step}" for step in path.split("/"))


def _text_at(element: ElementTree.Element, path: str) -> str:
    return element.findtext(_any_namespace(path), "").strip()


def _read_number(draft: Draft, what: str, text: str) -> float | None:
    number = names.plain_minus(text)
    if _NUMBER.fullmatch(number):
        return float(number.replace(",", "."))
    if text:
        draft.warn_unreadable(what, text)
    return None


def _read_scores(root: ElementTree.Element, draft: Draft) -> None:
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


def _read_skills(root: ElementTree.Element, draft: Draft) -> None:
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


def _read_size(root: ElementTree.Element, draft: Draft) -> None:
    size = _text_at(root, "basics/size/long").title()
    if size in SIZES:
        draft.fields["size"] = size


def _read_speed(root: ElementTree.Element, draft: Draft) -> None:
    """The walking speed, or the first speed of a creature that does not walk."""
    moves = root.iterfind(_any_namespace("basics/move/move"))
    rates = {_text_at(move, "name"): _text_at(move, "rate") for move in moves}
    rate = rates.get("Walk") or next(iter(rates.values()), "")
    if found := re.fullmatch(r"(?P<feet>\d{1,9}) ?(?:ft\.?|')?", rate):
        draft.set_number("speed", int(found["feet"]))
    elif rate:
        draft.warn_unreadable("the speed", rate)


def _read_fortitude(root: ElementTree.Element, draft: Draft) -> None:
    for save in root.iterfind(_any_namespace("saving_throws/saving_throw")):
        if _text_at(save, "name/long").casefold() != "fortitude":
            continue
        total = _read_number(draft, "Fortitude", _text_at(save, "total"))
        if total is not None:
            draft.set_number("fortitude", int(total))
