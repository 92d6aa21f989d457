"""Characters exported from PCGen as XML."""

import re
from xml.etree import ElementTree

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.importers.draft import SIZES, Draft, finish
from gmscreen.importers.reading import Reading
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet

_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{1,9})?")
_OTHER = "This is XML or a web page, but not a PCGen character export. For a stat block, copy its text and paste that."


def read_pcgen(text: str, rules: RuleSet) -> Reading:
    # Entities can swell a small file without bound, and no export declares any.
    if "<!ENTITY" in text or not re.search(r"<(?:\w{1,20}:)?character\b", text):
        raise Refusal(_OTHER)
    try:
        root = ElementTree.fromstring(text.encode("utf-8", "replace"), ElementTree.XMLParser(encoding="utf-8"))
    except ElementTree.ParseError as error:
        raise Refusal(f"This XML is cut short or damaged at line {error.position[0]}. Export it again.") from None
    if root.find("{*}basics") is None or root.find("{*}abilities") is None:
        raise Refusal(_OTHER)
    draft = Draft(_text(root, "basics/name"), rules)
    _read_scores(root, draft)
    _read_skills(root, draft)
    _read_fields(root, draft)
    return finish([draft], [])


def _path(path: str) -> str:
    return "/".join(f"{{*}}{step}" for step in path.split("/"))


def _text(element: ElementTree.Element, path: str) -> str:
    return element.findtext(_path(path), "").strip()


def _number(draft: Draft, what: str, text: str) -> float | None:
    if _NUMBER.fullmatch(plain := names.plain_minus(text)):
        return float(plain.replace(",", "."))
    if text:
        draft.unread(what, text)
    return None


def _read_scores(root: ElementTree.Element, draft: Draft) -> None:
    for element in root.iterfind(_path("abilities/ability")):
        short, score = _text(element, "name/short"), _text(element, "score")
        ability = ABILITY_WORDS.get(short.lower())
        if ability is None:
            draft.unread("the ability", short)
        elif names.plain_minus(score) in ("*", "-", "--"):
            draft.score(ability, None)
        elif (number := _number(draft, ability.title(), score)) is not None:
            draft.score(ability, int(number))
    draft.expect_scores()


def _read_skills(root: ElementTree.Element, draft: Draft) -> None:
    for element in root.iterfind(_path("skills/skill")):
        name = _text(element, "name")
        # These stand for every specialty that the character lacks.
        if name.casefold().endswith("(untrained)"):
            continue
        skill = draft.skill_name(name)
        total = _number(draft, f"the total of {skill},", _text(element, "skill_mod"))
        ranks = _number(draft, f"the ranks of {skill},", _text(element, "ranks"))
        if total is not None or ranks:
            draft.total(name, None if total is None else int(total), ranks)
    draft.gives.add("skills")


def _read_fields(root: ElementTree.Element, draft: Draft) -> None:
    if (size := _text(root, "basics/size/long").title()) in SIZES:
        draft.fields["size"] = size
    moves = {_text(move, "name"): _text(move, "rate") for move in root.iterfind(_path("basics/move/move"))}
    rate = moves.get("Walk") or next(iter(moves.values()), "")
    if feet := re.fullmatch(r"(\d{1,9}) ?(?:ft\.?|')?", rate):
        draft.number("speed", int(feet[1]))
    elif rate:
        draft.unread("the speed", rate)
    for save in root.iterfind(_path("saving_throws/saving_throw")):
        is_fortitude = _text(save, "name/long").casefold() == "fortitude"
        if is_fortitude and (total := _number(draft, "Fortitude", _text(save, "total"))) is not None:
            draft.number("fortitude", int(total))
