"""The fields of pc, npc and set, as in `pc Ash dex 16 stealth trained speed 30`."""

from collections.abc import Iterable

from gmscreen import names
from gmscreen.features.cast import trait_words
from gmscreen.features.cast.fields import FLAGS, NUMBERS, Conditional, Flag, Number, Score, Setting, Stage, Train, Word
from gmscreen.grammar import nouns
from gmscreen.grammar.words import Words, as_name
from gmscreen.model.campaign import Campaign
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet
from gmscreen.rules.sheet import Bonus

_TEXT_FIELDS = ("race", "size", "attitude", "place")
_NONE = ("none", "-", "--")  # the words that clear a field
_OTHER_KEYWORDS = ("hidden", "stage", "present", "not", "npc", "bonus", "passive", "notes")
# Keywords under every rule set, so that one without the field refuses it by name and does not read it as a skill.
_ALWAYS_NUMBERS = ("quest", "acp", "fortitude", *NUMBERS)


def _number_fields(rules: RuleSet) -> list[str]:
    own = (name for name, field in rules.fields.items() if field.kind in ("number", "penalty"))
    return list(dict.fromkeys((*_ALWAYS_NUMBERS, *own)))


def _flag_fields(rules: RuleSet) -> list[str]:
    return [*FLAGS, *(name for name, field in rules.fields.items() if field.kind == "switch")]


def keywords(rules: RuleSet) -> list[str]:
    """List the field names that are neither skills nor abilities."""
    return [*_number_fields(rules), *_flag_fields(rules), *_TEXT_FIELDS, *_OTHER_KEYWORDS, *trait_words.KEYWORDS]


def fields(words: Words, of: Iterable[int] = ()) -> tuple[Setting, ...]:
    """Read fields and values to the end of the line. The characters in `of` add their own skills to those known."""
    skills = nouns.skill_names(words, of)
    settings = []
    while words.peek() and words.next != "force":
        settings.append(_field(words, skills))
    words.offer(names.typed(name) for name, _ in skills)
    words.offer(short.lower() for short in words.rules.ability_shorts.values())
    words.offer(keywords(words.rules))
    return tuple(settings)


def one_training(name: str, value: str, campaign: Campaign) -> Train:
    """Read a skill from its name or first letters, and its rank, its ranks or its signed total."""
    words = Words(value, campaign)
    skills = nouns.skill_names(words)
    skill = nouns.new_specialty(words.rules, name, skills) or nouns.pick_skill(words.rules, name, skills)
    return _training(words, skill)


def _field(words: Words, skills: list[tuple[str, str]]) -> Setting:
    """Takes one field and its value."""
    if words.next in keywords(words.rules):
        keyword = words.take("a field").lower()
        return _keyword(words, keyword, skills)
    word = words.take("a field")
    with words.marking():
        field = _field_name(words, word, skills)
    if field.lower() in keywords(words.rules):
        return _keyword(words, field.lower(), skills)
    if field in words.rules.ability_names:
        score = None if words.accept(*_NONE) else words.whole(word)
        return Score(field, score)
    return _training(words, field)


def _field_name(words: Words, word: str, skills: list[tuple[str, str]]) -> str:
    """Resolve a word by prefix to a skill or an ability or, only if none matches, to a keyword."""
    if word.lower() == "ac":  # It is the armor class, although it also begins `acp` and Acrobatics.
        return "armor"
    options = [*skills, *ABILITY_WORDS.items()]
    if specialty := nouns.new_specialty(words.rules, word, options):
        return specialty
    if not names.matches(word, options):
        options += [(keyword, keyword) for keyword in keywords(words.rules)]
    return nouns.pick_skill(words.rules, word, options, "field or skill")


def _training(words: Words, skill: str) -> Train:
    """Takes what follows a skill: none, a signed total, or its ranks as these rules count them."""
    rank_names = words.rules.rank_names
    if words.accept(*_NONE):
        return Train(skill, "all")
    if total := words.match(r"[+-]\d{1,9}"):
        return Train(skill, "printed", int(total[0]))
    if not rank_names:
        return Train(skill, "ranks", words.amount(f"the ranks or the signed total of {skill}"))
    if unsigned := words.match(r"[\d.]+"):
        words.refuse(f"{skill} takes a rank, such as trained, or a total with its sign, such as +{unsigned[0]}.")
    return Train(skill, "rank", words.one_of(rank_names, "rank"))


def _keyword(words: Words, keyword: str, skills: list[tuple[str, str]]) -> Setting:
    """Takes what follows one of the keywords."""
    if keyword in trait_words.KEYWORDS:
        return trait_words.setting(words, keyword)
    if keyword in _flag_fields(words.rules):
        setting = words.accept("on", "off")  # a flag by itself is on
        return Flag(keyword, setting != "off")
    if keyword in _number_fields(words.rules) or keyword == "hidden":
        return _number(words, keyword)
    match keyword:
        case "present":
            return Flag("away", False)
        case "npc":
            return Flag("pc", False)
        case "not":
            trait = words.one_of((*_flag_fields(words.rules), "hidden"), "trait")
            return Number(trait, None) if trait == "hidden" else Flag(trait, False)
        case "stage":
            ailment = words.name("an ailment")
            return Stage(ailment, words.whole("the stage"))
        case "notes":
            return Word("notes", words.rest("the notes"))
        case "passive":
            skill = words.choose(skills, "skill")
            return Train(skill, "passive", words.whole("the bonus"))
        case "bonus":
            return _bonus(words, skills)
        case "attitude":
            return Word("attitude", words.one_of(words.rules.talk.ladder, "attitude"))
        case "race":
            words.offer(names.typed(race) for race in words.rules.races)
            return Word("race", "" if words.accept(*_NONE) else words.name("a race"))
        case "size":
            words.offer(names.typed(size) for size in words.rules.sizes)
            return Word("size", words.name("a size"))
        case _:
            return Word("place", words.name("a place"))


def _number(words: Words, keyword: str) -> Number:
    if keyword in ("speed", "distance") and (found := words.match(r"(?P<feet>\d{1,9})ft")):
        return Number(keyword, int(found["feet"]))
    if words.accept(*_NONE, "off"):
        return Number(keyword, None)
    return Number(keyword, words.whole(keyword))


def _bonus(words: Words, skills: list[tuple[str, str]]) -> Setting:
    """Takes `climb +2`, which always counts, or `climb +2 when:ropes`, which is conditional."""
    skill = words.choose(skills, "skill")
    value = words.whole("the bonus")
    if found := words.match(r"when:(?P<condition>.+)"):
        return Conditional(Bonus(skill, value, as_name(found["condition"])))
    return Train(skill, "other", value)
