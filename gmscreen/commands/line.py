"""A whole line: understanding it, carrying it out, and completing it."""

import re
from contextlib import suppress
from typing import NamedTuple

from gmscreen import names
from gmscreen.commands import answers, cast, nouns, table, tasks, trackers
from gmscreen.commands.verb import Answer, Meaning, Repeated, Verb
from gmscreen.commands.words import Words
from gmscreen.errors import Refusal
from gmscreen.game import Game
from gmscreen.model.campaign import Campaign
from gmscreen.odds.question import Question
from gmscreen.operations.request import Request

ROLL_WORDS = (
    ("14, 14 6", "The faces of real d20s, in the order of the rollers. With none, the app rolls."),
    ("=19", "A total that the player called out."),
    ("ash:14, bree=19", "Faces or a total by name. The app rolls for the rest."),
    ("+2, -2:darkness", "A circumstance on the check."),
    ("dc15, dc15+2", "A Classic DC, and a condition on it."),
    ("lv3, dc10/15/22", "A Graded level, or its three thresholds."),
    ("adv, dis, edge, edge3", "A level of advantage or disadvantage; Edge, or Edge with a real die."),
    ("t10, t20, impossible", "Take 10, take 20, or try the practically impossible."),
    ("task:gem", "Names the task, for the retry rule."),
    ("when:ropes", "Switches on a conditional bonus."),
    ("time:2h", "How long it takes, if not the usual time."),
    ("aid WHO [FACE]", "A helper."),
    ("vs WHO SKILL [FACE...|passive]", "An opponent."),
    ("secret, open", "Keep the roll from the players, or let them see it."),
    ("force", "Overrule a rule's refusal."),
    ("? LINE [x3]", "The exact odds of a line that rolls, or of three in a row."),
)


def _help(words: Words) -> Meaning:
    words.offer(VERBS)
    if not words.peek():
        areas = (f"{area}: {', '.join(verb.name for verb in verbs)}" for area, verbs in AREAS.items())
        text = "\n".join(("A check: WHO SKILL [WORD...]. Put ? first for its odds.", *areas, "help WORD tells more."))
        return lambda game: {"text": text}
    entries = [(name, f"{verb.usage}: {verb.help}") for name, verb in VERBS.items()]
    for usage, meaning in ROLL_WORDS:
        entries += [(word, f"{usage}: {meaning}") for word in re.findall(r"\b[a-z]+\d*", usage)]
    entries += [(skill.name, _about_skill(words, skill.name)) for skill in words.rules.skills.values()]
    entries.append(("check", "\n".join(f"{usage}: {meaning}" for usage, meaning in ROLL_WORDS)))
    word = words.take("a word")
    told = "\n".join(names.matches(word, entries)) or words.refuse(f"There is no help on “{word}”.")
    return lambda game: {"text": told}


def _about_skill(words: Words, name: str) -> str:
    skill = words.rules.skill(name)
    return f"WHO {names.typed(name)} [WORD...]: Roll {name}, with {words.rules.ability_names[skill.ability or 'int']}."


AREAS: dict[str, tuple[Verb, ...]] = {
    "Checks": tasks.CHECKS,
    "Cast": cast.CAST,
    "Scene": cast.SCENE,
    "Stealth": trackers.STEALTH_VERBS,
    "Attitude": trackers.ATTITUDE,
    "Travel": trackers.TRAVEL,
    "Care": tasks.CARE,
    "Tasks": tasks.TASKS,
    "Players": table.PLAYERS,
    "Other": (*table.OTHER, Verb("help [WORD]", "List the verbs, or explain a word.", _help)),
}
VERBS = {verb.name: verb for verbs in AREAS.values() for verb in verbs}
# Every other verb gives way to a character of the same name, so that a verb added later breaks no line that worked.
FIRST_VERBS = frozenset(
    """pc npc set rename remove status scene difficulty threat conversation conceal effect wait note hide cover move
    noise attack done reveal search talk sway ask journey terrain march weather map supplies navigate shelter forage
    rest afflict recover treat stabilize mend fact investigate challenge attempt detect share blank players roll undo
    redo rule help""".split()  # noqa: SIM905
)


class Understood(NamedTuple):
    meaning: Meaning
    asks: bool
    force: bool

    @property
    def question(self) -> Question | None:
        if isinstance(self.meaning, Repeated):
            return Question(self.meaning.request, self.meaning.times, self.force)
        return Question(self.meaning, 1, self.force) if isinstance(self.meaning, Request) else None


def is_blank(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")


def _words(line: str, campaign: Campaign) -> tuple[Words, bool]:
    asks = line.lstrip().startswith("?")
    return Words(line.replace("?", " ", 1) if asks else line, campaign), asks


def _read(words: Words) -> Meaning:
    words.offer(VERBS)
    word = words.next
    called = any(names.fold(who.name) == names.fold(word) for who in words.campaign.cast.values())
    if word in VERBS and (word in FIRST_VERBS or not called):
        words.take("a verb")
        meaning = VERBS[word].read(words)
    else:
        _check_first_word(words)
        meaning = tasks.check(words)
    words.finish()
    return meaning


def _check_first_word(words: Words) -> None:
    word = words.peek()
    try:
        if word:
            nouns.named(words.campaign, word)
    except Refusal:
        if verbs := [verb for verb in VERBS if verb.startswith(word.lower())]:
            words.take("a verb")
            words.refuse(f"Nobody is called “{word}”, and verbs are written in full: {names.either(verbs)}.")


def understand(line: str, campaign: Campaign) -> Understood:
    words, asks = _words(line, campaign)
    return Understood(_read(words), asks, words.force)


def run(game: Game, line: str, *, force: bool = False) -> Answer:
    understood = understand(line, game.campaign)
    understood = understood._replace(force=understood.force or force)
    if understood.asks:
        if understood.question is None:
            raise Refusal("That rolls no dice, so it has no odds.")
        return answers.odds(game.ask(understood.question))
    if isinstance(understood.meaning, Repeated):
        raise Refusal(f"“x{understood.meaning.times}” is for odds. Put ? before the line, or roll once at a time.")
    if isinstance(understood.meaning, Request):
        return answers.happened(game.apply(understood.meaning, force=understood.force, line=line).event)
    return understood.meaning(game)


def completions(line: str, campaign: Campaign) -> tuple[int, list[str]]:
    """Where the last word starts, and the words that it could become."""
    start = len(line) - len(re.split(r"[\s,?]", line)[-1])
    listing = line[:start].endswith(",")
    with suppress(Refusal):
        words, _ = _words(line[:start], campaign)
        if listing:
            words = Words("", campaign)
            nouns.offer_cast(words)
        else:
            with suppress(Refusal):
                _read(words)
        begun = names.fold(line[start:])
        return start, [word for word in dict.fromkeys(words.expected) if names.fold(word).startswith(begun)]
    return start, []
