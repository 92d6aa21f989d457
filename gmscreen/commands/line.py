"""A whole line: understanding it, carrying it out, and completing it."""

import re
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from gmscreen import limits, names
from gmscreen.commands import answers, history, house, pictures, plans, players, risk, status, tables
from gmscreen.commands.help import ROLL_WORDS as ROLL_WORDS
from gmscreen.commands.help import read_help
from gmscreen.commands.meaning import Answer, Meaning, Revise
from gmscreen.engine.request import Request
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.campaign import verbs as campaign_verbs
from gmscreen.features.care import verbs as care
from gmscreen.features.cast import verbs as cast
from gmscreen.features.checks import verbs as checks
from gmscreen.features.fight import spell_verbs
from gmscreen.features.fight import verbs as fight
from gmscreen.features.fight.initiative import StartFight
from gmscreen.features.scenes import verbs as scenes
from gmscreen.features.spoils import verbs as spoils
from gmscreen.features.stealth import verbs as stealth
from gmscreen.features.talk import verbs as talk
from gmscreen.features.tasks import verbs as tasks
from gmscreen.features.traps import verbs as traps
from gmscreen.features.travel import verbs as travel
from gmscreen.game import Game
from gmscreen.grammar import nouns
from gmscreen.grammar.verb import Repeated, Verb
from gmscreen.grammar.words import Words
from gmscreen.model.campaign import Campaign
from gmscreen.model.library import Library
from gmscreen.odds.question import Question
from gmscreen.table.table import Table


def _help(words: Words) -> Meaning:
    return read_help(words, AREAS)


_HELP = Verb("help [WORD]", "List the verbs, or explain a word.", _help)

# Every verb, under the heading and in the order that help lists it.
AREAS: dict[str, tuple[Verb[Meaning], ...]] = {
    "Checks": checks.VERBS,
    "Cast": cast.VERBS,
    "Scenes": scenes.VERBS,
    "Stealth": stealth.VERBS,
    "Attitude": talk.VERBS,
    "Travel": travel.VERBS,
    "Tables": tables.VERBS,
    "Fights": fight.VERBS,
    "Spells and uses": (*spell_verbs.VERBS, history.LEGENDARY_RESISTANCE),
    "Care": care.VERBS,
    "Spoils": spoils.VERBS,
    "Traps": traps.VERBS,
    "Tasks": tasks.VERBS,
    "Pictures": pictures.VERBS,
    "Players": players.VERBS,
    "Other": (
        *campaign_verbs.VERBS,
        status.STATUS,
        history.UNDO,
        history.REDO,
        history.CORRECT,
        history.RETRACT,
        house.RULE,
        history.REHEARSE,
        _HELP,
    ),
}
VERBS = {verb.name: verb for verbs in AREAS.values() for verb in verbs}


_SHARE = re.compile(r"\s*share\s+\??", re.IGNORECASE)
_SAID_FOR = {"attack": "strike", "hit": "strike", "uses": "use"}  # what these mean in a sentence
_CHAT_ROLLS = ("/r", "/roll")  # as virtual tabletops write it
_FREE_DICE = re.compile(r"[+-]?(\d+[+-])*\d*d[\d%][^,]*")  # the first word of d20, 1d20+5 or 2+d6


class Understood(NamedTuple):
    """A line that has been read, and not yet carried out."""

    meaning: Meaning
    asks: bool  # it starts with ?, for the odds
    force: bool  # it overrules the rules

    @property
    def question(self) -> Question | None:
        """The line as a question of odds, or None if it is not a request."""
        if isinstance(self.meaning, Repeated):
            return Question(self.meaning.request, self.meaning.times, self.force)
        if isinstance(self.meaning, Request):
            return Question(self.meaning, 1, self.force)
        return None


def is_blank(line: str) -> bool:
    """Whether a line is empty or only a comment."""
    return not line.strip() or line.lstrip().startswith("#")


def understand(line: str, campaign: Campaign, library: Library | None = None) -> Understood:
    """Reads a line without carrying it out."""
    asks_or_shares = _asks_for_odds(line) or _SHARE.match(line)
    if not asks_or_shares or not plans.joints(line):
        whole = _understand_one(line, campaign, library)
        if whole.asks and whole.meaning == StartFight():
            return Understood(risk.answer, asks=False, force=False)
        return whole
    with suppress(Refusal):  # The “or” may be the start of Orc.
        whole = _understand_one(line, campaign, library)
        if isinstance(whole.meaning, Rolling | Repeated) or not whole.asks:
            return whole
    return Understood(_plans(line, campaign, library), asks=False, force=False)


def _plans(line: str, campaign: Campaign, library: Library | None) -> Meaning:
    """Read a line with “then” or “or” as plans whose odds are to be compared or shared."""
    limits.at_most("characters in a line", len(line), limits.LINE)
    shares = _SHARE.match(line)
    opening = shares.end() if shares else line.index("?") + 1
    named_plans = plans.read(" " * opening + line[opening:], campaign, partial(_step, library))

    def compare(game: Game) -> Answer:
        answer = plans.answer(game.campaign, named_plans, game.compare(named_plans))
        if not shares:
            return answer
        game.show(game.latest_card())
        return answers.players(game.card)

    return compare


def _step(library: Library | None, line: str, campaign: Campaign) -> Question:
    """Read one step of a plan."""
    question = _understand_one(line, campaign, library).question
    if question is None:
        raise Refusal(f"“{line.strip()}” changes nothing in the game, so it is no step of a plan.")
    return question


def _understand_one(line: str, campaign: Campaign, library: Library | None) -> Understood:
    """Read a line that is a single command, with no “then” or “or”."""
    if len(campaign.party) < len(campaign.party_with_fallen):
        # “party” includes dying, stable and dead PCs, except in a roll. So try with them first.
        words = _words(line, campaign, library)
        words.counts_the_fallen = True
        with suppress(Refusal):
            meaning = _read(words)
            if not isinstance(meaning, Rolling | Repeated):
                return Understood(meaning, _asks_for_odds(line), words.force)
    words = _words(line, campaign, library)
    meaning = _read(words)
    return Understood(meaning, _asks_for_odds(line), words.force)


def run(table: Table, line: str, *, force: bool = False) -> Answer:
    """Carry out a typed line. `force` overrules the rules, like typing “force” at its end."""
    game = table.game
    understood = understand(line, game.campaign, game.library)
    if force:
        understood = understood._replace(force=True)
    if understood.asks:
        if understood.question is None:
            raise Refusal("That rolls no dice, so it has no odds.")
        return answers.odds(game.ask(understood.question))
    meaning = understood.meaning
    if isinstance(meaning, Repeated):
        raise Refusal(f"“x{meaning.times}” is for odds. Put ? before the line, or roll once at a time.")
    if isinstance(meaning, Request):
        return answers.happened(table.play(meaning, force=understood.force, line=line))
    if isinstance(meaning, Revise):
        revision = game.work_out(meaning.number, meaning.dice, force=understood.force)
        return answers.revised(game.revise(revision, line), revision)
    return meaning(game)


def completions(line: str, campaign: Campaign, library: Library | None = None) -> tuple[int, list[str]]:
    """Return the position where the line's last word starts, and its possible completions."""
    last_word = re.split(r"[\s,?]", line)[-1]
    start = len(line) - len(last_word)
    begun = names.fold(last_word)
    expected = dict.fromkeys(_expected_after(line[:start], campaign, library))
    return start, [word for word in expected if names.fold(word).startswith(begun)]


def _expected_after(beginning: str, campaign: Campaign, library: Library | None) -> list[str]:
    """The words that could come next. They are found by reading the line, and noting what is looked for at its end."""
    try:
        words = _words(beginning, campaign, library)
    except Refusal:  # the line is too long
        return []
    if beginning.endswith(","):  # in a list of names
        words = Words("", campaign)
        nouns.offer_cast(words)
    else:
        with suppress(Refusal):  # an unfinished line is usually refused
            _read(words)
    return words.expected


def _asks_for_odds(line: str) -> bool:
    return line.lstrip().startswith("?")


def _words(line: str, campaign: Campaign, library: Library | None) -> Words:
    if _asks_for_odds(line):
        line = line.replace("?", " ", 1)  # a space, so that every word keeps its position
    return Words(line, campaign, library)


def _read(words: Words) -> Meaning:
    """Pick the verb from the first word, and read the whole line with it. A line with no verb is a check."""
    words.offer(VERBS)
    first = words.next
    _refuse_check_without_roller(words)
    # The slash counts here, so that /r is not taken for the start of Rolf.
    if first in _CHAT_ROLLS and not any(who.name.lower().startswith(first) for who in words.campaign.cast.values()):
        words.take("a verb")
        meaning = VERBS["roll"].read(words)
    elif _FREE_DICE.fullmatch(first) and not nouns.could_name(words.campaign, first):
        words.imply_verb()
        meaning = VERBS["roll"].read(words)
    elif first in VERBS:
        words.take("a verb")
        meaning = VERBS[first].read(words)
    else:
        _refuse_shortened_verb(words)
        _refuse_sentence(words.ahead())
        meaning = checks.check(words)
    words.finish()
    return meaning


def _refuse_sentence(words: Words) -> None:
    """Explains a line that has its verb after the name, such as “Ilsa casts fireball”."""
    name = words.peek()
    try:
        who = nouns.who(words)
    except Refusal:
        return
    said = words.next
    forms = (said, said.removesuffix("s"), said.removesuffix("es"))
    verbs = (VERBS.get(_SAID_FOR.get(form, form)) for form in forms)
    verb = next((verb for verb in verbs if verb and verb.usage.split()[1:2] == ["WHO"]), None)
    if verb is None:
        return
    with suppress(Refusal):  # A skill comes first, as in “Ash search” or “Ash use magic device”.
        nouns.skill(words.ahead(), who)
        return
    words.take("a verb")
    rest = words.rest("more").split() if words.peek() else []
    words.refuse(f"The verb comes first, as in: {_verb_first(verb, name.lower(), rest)}")


def _verb_first(verb: Verb[Meaning], name: str, rest: list[str]) -> str:
    """The line that a sentence was meant as. `rest` is what followed its verb."""
    rest = [word.lower() for word in rest if word.lower() not in ("the", "a", "an")]
    if verb.name == "strike":
        victim, weapon = _parted(rest, ("with",))
        return f"use {name} {weapon or 'POWER'} on {victim or '…'}"
    if verb.name in ("cast", "use"):
        power, victim = _parted(rest, ("on", "at"))
        return f"{verb.name} {name} {power or verb.usage.split()[2]} on {victim or '…'}"
    return verb.usage.replace("WHO", name, 1)


def _parted(rest: list[str], joints: tuple[str, ...]) -> tuple[str, str]:
    """The names before and after the first of `joints`, each as one typed word."""
    place = next((place for place, word in enumerate(rest) if word in joints), len(rest))
    return "-".join(rest[:place]), "-".join(rest[place + 1 :])


def _refuse_check_without_roller(words: Words) -> None:
    """Explains a line that starts with a skill and a target, such as “search dc 15”."""
    first = words.next
    rest = words.after_next
    if first == "party" or not nouns.TARGET_START.match(rest):
        return
    if nouns.could_name(words.campaign, first) or nouns.could_name(words.campaign, rest.split()[0]):
        return
    skills = names.matches(first, nouns.skill_names(words))
    if first in VERBS and first not in map(names.fold, skills):
        return
    if skills:
        words.take("a skill")
        words.refuse(f"Who rolls? Put a name or “party” first, as in: party {first} {rest}")


def _refuse_shortened_verb(words: Words) -> None:
    """Explains a first word that names nobody but starts a verb, such as “jour”."""
    word = words.peek()
    if not word:
        return
    try:
        nouns.named(words.campaign, word)
    except Refusal:
        verbs = [verb for verb in VERBS if verb.startswith(word.lower())]
        if verbs:
            words.take("a verb")
            words.refuse(f"Nobody is called “{word}”, and verbs are written in full: {names.either(verbs)}.")
