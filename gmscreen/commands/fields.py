"""The fields of pc, npc and set."""

from collections.abc import Iterable

from gmscreen import names
from gmscreen.commands import nouns
from gmscreen.commands.words import Words, as_name
from gmscreen.operations.fields import FLAGS, NUMBERS, Change, Conditional, Flag, Number, Score, Stage, Train, Word
from gmscreen.rules.ruleset import ABILITY_WORDS
from gmscreen.rules.sheet import Bonus

_WORDS = ("race", "size", "attitude", "place")
_NONE = ("none", "-", "--")
KEYWORDS = (*NUMBERS, *FLAGS, *_WORDS, "hidden", "stage", "present", "not", "npc", "bonus", "passive", "notes")


def fields(words: Words, of: Iterable[int] = ()) -> tuple[Change, ...]:
    skills, changes = nouns.skill_names(words, of), []
    options = [*skills, *ABILITY_WORDS.items()]
    while words.peek() and words.next != "force":
        if words.next in KEYWORDS:
            changes.append(_keyword(words, words.take("a field").lower(), skills))
            continue
        word = words.take("a field")
        with words.marking():
            known = [*options, *((keyword, keyword) for keyword in KEYWORDS)]
            field = nouns.new_specialty(words.rules, word, options) or nouns.pick_skill(
                words.rules, word, options if names.matches(word, options) else known, "field or skill"
            )
        if field in KEYWORDS or field.lower() in KEYWORDS:
            changes.append(_keyword(words, field.lower(), skills))
        elif field in words.rules.ability_names:
            changes.append(Score(field, None if words.accept(*_NONE) else words.whole(word)))
        else:
            changes.append(_training(words, field))
    words.offer((*(names.typed(name) for name, _ in skills), *map(str.lower, words.rules.ability_shorts.values())))
    words.offer(KEYWORDS)
    return tuple(changes)


def _training(words: Words, skill: str) -> Train:
    ranks = words.rules.rank_names
    if words.accept(*_NONE):
        return Train(skill, "all")
    if found := words.match(r"[+-]\d{1,9}"):
        return Train(skill, "printed", int(found[0]))
    if not ranks:
        return Train(skill, "ranks", words.amount(f"the ranks or the signed total of {skill}"))
    if found := words.match(r"[\d.]+"):
        words.refuse(f"{skill} takes a rank, such as trained, or a total with its sign, such as +{found[0]}.")
    return Train(skill, "rank", words.one_of(ranks, "rank"))


def _keyword(words: Words, keyword: str, skills: list[tuple[str, str]]) -> Change:
    if keyword in FLAGS:
        return Flag(keyword, words.accept("on", "off") != "off")
    if keyword in NUMBERS or keyword == "hidden":
        if keyword in ("speed", "distance") and (found := words.match(r"(\d{1,9})ft")):
            return Number(keyword, int(found[1]))
        return Number(keyword, None if words.accept(*_NONE, "off") else words.whole(keyword))
    match keyword:
        case "present" | "npc":
            return Flag("away" if keyword == "present" else "pc", False)
        case "not":
            flag = words.one_of((*FLAGS, "hidden"), "trait")
            return Number(flag, None) if flag == "hidden" else Flag(flag, False)
        case "stage":
            return Stage(words.name("an ailment"), words.whole("the stage"))
        case "notes":
            return Word("notes", words.rest("the notes"))
        case "passive":
            return Train(words.choose(skills, "skill"), "passive", words.whole("the bonus"))
        case "bonus":
            skill, value = words.choose(skills, "skill"), words.whole("the bonus")
            when = words.match(r"when:(.+)")
            return Conditional(Bonus(skill, value, as_name(when[1]))) if when else Train(skill, "other", value)
        case "attitude":
            return Word("attitude", words.one_of(words.rules.attitude.ladder, "attitude"))
        case "race":
            words.offer(map(names.typed, words.rules.races))
            return Word("race", "" if words.accept(*_NONE) else words.name("a race"))
        case "size":
            words.offer(map(names.typed, words.rules.sizes))
            return Word("size", words.name("a size"))
    return Word("place", words.name("a place"))
