"""Whether a scene has a sneak or a talk, who watches for the one, and who listens to the other."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from gmscreen import names
from gmscreen.features.stealth.watchers import can_watch
from gmscreen.model.campaign import Campaign, placed
from gmscreen.model.character import Character
from gmscreen.model.scene import Position, Scene
from gmscreen.model.secrecy import is_secret

_SNEAK = re.compile(
    r"\b(?:(?:sneak|creep|slip|steal|tiptoe)(?:s|ing|ping)? (?:past|by|through|around)"
    r"|(?:characters?|party|PCs?|adventurers|anyone|who)(?: \w+){0,3} sneak(?:s|ing)?(?! attack)"
    r"|(?:pass|get|go)(?:es|s)?(?: by| past)? (?:unnoticed|unseen|undetected))\b",
    re.IGNORECASE,
)
_LEAST_WITS_FOR_SPEECH = 3  # as an Intelligence score
_SPEECHLESS = {"animal", "animate", "beast", "ooze", "vermin"}
_SPEECHLESS_NAME = re.compile(  # for a block that prints neither a type nor an Intelligence
    r"\b(?:ape|bat|bear|beetle|boar|cat|centipede|crab|crocodile|dog|frog|hawk|horse|hound|hyena|lion|lizard|mastiff"
    r"|ooze|rat|raven|scorpion|skeleton|snake|spider|swarm|tarantula|tiger|toad|wasp|wolf|zombie)(?: of .*)?$",
    re.IGNORECASE,
)
_LEADER = re.compile(
    r"\b(?:boss|captain|centurion|chief|chieftain|commander|king|leader|lord|queen|sergeant|warlord)\b(?![’'])",
    re.IGNORECASE,
)
_CHALLENGE = re.compile(r"[0-9]{1,3}(?:/[1-9][0-9]?)?")
_NO_LANGUAGE = re.compile(r"\bLanguages[*_: ]*(?:[Nn]one\b|[Uu]nderstands\b|[-–—]+[ \t]*$)", re.MULTILINE)
_TALK = re.compile(
    r"\b(?:parley\w*|negotiat\w+|(?:bargain|reason)(?:s|ed|ing)? with|w[io]n(?: \w+){0,2} over|talk(?:s|ing)? their way"
    r"|be (?:persuaded|convinced|bribed|talked|swayed|intimidated)|(?:willing|happy|ready|offers?) to talk"
    r"|(?:talk(?:ing)?|speak(?:ing)?) (?:to|with)|persuade|convince)\b",
    re.IGNORECASE,
)
_OBLIVIOUS = re.compile(
    r"\b(?:asleep|sleep(?:s|ing)?(?! (?:quarters|area|chamber|room|mat|pallet|bag|roll|fur|spell))|slumber\w*"
    r"|snor(?:e|es|ing)|doz(?:e|es|ing)|dormant|inert|unconscious"
    r"|(?:in|inside|within)(?: \w+){0,3} (?:coffins?|sarcophag\w+)"
    r"|(?:coffins?|sarcophag\w+)(?: \w+)? (?:hold|contain)s?)\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"\b(?:not|never|no|cannot|refuses?|impossible)\b|n[’']t\b", re.IGNORECASE)
_SUPPOSING = re.compile(r"\b(?:if|unless|when|at night|by day|during)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?;]\s|\n\s*\n")
_CLAUSE_END = re.compile(r",|\b(?:and|but|while|as|over|guards? (?:an?|the))\b", re.IGNORECASE)


def has_sneak(scene: Scene) -> bool:
    """Whether the GM has added a sneak, or else the text or one of the choices has one."""
    if scene.sneak:
        return scene.sneak.is_offered
    return bool(_sentences_with(_SNEAK, scene.notes)) or any(_steps(scene, "Hide"))


def watchers(campaign: Campaign) -> list[Character]:
    """Those whom a sneak must get past in the live scene: the GM's choice, or else every wakeful NPC in the open.

    Friends do not count, nor those who are hidden away, or whom the text calls asleep or shut in a coffin.
    """
    scene = campaign.scene
    able = [npc for npc in _strangers(campaign) if campaign.senses(npc)]
    if scene.sneak and scene.sneak.who:
        return [npc for npc in able if npc.id in scene.sneak.who]
    return [npc for npc in able if not is_friendly(campaign, npc) and _is_up_and_about(campaign, npc)]


def facing_the_watchers(campaign: Campaign) -> Campaign:
    """The campaign with no NPC in the live scene but its watchers, and the party about to hide."""
    scene = replace(campaign.scene, cast=tuple(npc.id for npc in watchers(campaign)))
    return campaign.with_scene(placed(scene, {pc.id: Position() for pc in campaign.party}))


def listeners(campaign: Campaign) -> list[Character]:
    """Those with whom the live scene has a talk: the GM's choice, or else those that its plans or its text mean."""
    scene = campaign.scene
    able = _strangers(campaign)
    if scene.talk and (scene.talk.who or not scene.talk.is_offered):
        return [npc for npc in able if npc.id in scene.talk.who]
    planned = [step.get("npc") for step in _steps(scene, "Talk")]
    sentences = _sentences_with(_TALK, scene.notes)
    meant = [
        npc
        for npc in able
        if npc.id in planned or npc.standing.sways or any(_mentions(sentence, npc) for sentence in sentences)
    ]
    if meant or not (scene.talk or sentences):
        return meant
    return [npc for npc in open_to_talk(campaign) if scene.talk or has_speech(campaign, npc)]


def open_to_talk(campaign: Campaign) -> list[Character]:
    """The NPCs who could be won over: the unfriendly ones who are up and about, or else the friendly."""
    about = [npc for npc in _strangers(campaign) if _is_up_and_about(campaign, npc)]
    about = [npc for npc in about if has_speech(campaign, npc)] or about
    return [npc for npc in about if not is_friendly(campaign, npc)] or about


def spokesman(campaign: Campaign, npcs: Sequence[Character]) -> Character | None:
    """Whom the party would address: one with whom they have openly talked, or else one who can speak.

    Of several, it is the only one with a name of its own, or the leader by title, or else the strongest.
    """
    named = [npc.id for npc in npcs if has_speech(campaign, npc) and _has_own_name(campaign, npc)]

    def rank(npc: Character) -> tuple[bool | Fraction, ...]:
        kind = campaign.kind_of(npc)
        challenge = kind.particulars.challenge if kind else ""
        strength = Fraction(challenge) if _CHALLENGE.fullmatch(challenge) else Fraction(0)
        is_minion = kind is not None and kind.sheet.number("hp") == 1
        is_alone = names.unnumbered(npc.name) == npc.name
        has_talked = any(each.outcome is not None and not each.secret for each in npc.standing.history)
        is_leader = bool(_LEADER.search(npc.name))
        return has_talked, has_speech(campaign, npc), named == [npc.id], is_leader, not is_minion, strength, is_alone

    return max(npcs, key=rank, default=None)


def _has_own_name(campaign: Campaign, npc: Character) -> bool:
    kind = campaign.kind_of(npc)
    return names.unnumbered(npc.name) == npc.name and (kind is None or names.fold(kind.name) != names.fold(npc.name))


def has_speech(campaign: Campaign, npc: Character) -> bool:
    """False for a wolf, a skeleton and their like, which are talked to only where the GM has planned it."""
    wits = npc.sheet.score("int")
    if wits is None or wits < _LEAST_WITS_FOR_SPEECH:
        return False
    kind = campaign.kind_of(npc)
    is_untyped = bool(kind or npc.block) and not (kind and kind.particulars.type) and "int" not in npc.sheet.abilities
    if is_untyped and _SPEECHLESS_NAME.search(names.unnumbered(npc.name)):
        return False
    return not _is_mute(npc.block or (kind.text if kind else "")) and (
        kind is None or kind.particulars.type not in _SPEECHLESS
    )


@lru_cache(maxsize=64)
def _is_mute(block: str) -> bool:
    """Whether a stat block gives no language that is spoken, as a Fifth skeleton's does, and no telepathy."""
    return bool(_NO_LANGUAGE.search(block)) and "telepathy" not in block.lower()


def is_friendly(campaign: Campaign, npc: Character) -> bool:
    talk = campaign.rules.talk
    return campaign.attitude(npc) in talk.ladder[talk.ladder.index(talk.middle) + 1 :]


def _strangers(campaign: Campaign) -> list[Character]:
    return [npc for npc in campaign.npcs_here if not (npc.ally or npc.vehicle or npc.away) and can_watch(campaign, npc)]


def _is_up_and_about(campaign: Campaign, npc: Character) -> bool:
    scene = campaign.scene
    if is_secret(campaign, npc):
        return False
    clauses = (*_oblivious_clauses(scene.read_aloud), *_oblivious_clauses(scene.notes))
    return scene.fight is not None or not any(_mentions(clause, npc) for clause in clauses if _means_all(clause, npc))


def _means_all(clause: str, npc: Character) -> bool:
    """False where the clause is about only some of the numbered copies, as in “one of the kobolds is asleep”."""
    return names.unnumbered(npc.name) == npc.name or not re.search(r"\b(?:one|some|half|of the)\b", clause, re.I)


@lru_cache(maxsize=64)
def _oblivious_clauses(text: str) -> tuple[str, ...]:
    sentences = (each for each in _sentences_with(_OBLIVIOUS, text) if not _SUPPOSING.search(each))
    return tuple(clause for each in sentences for clause in _CLAUSE_END.split(each) if _OBLIVIOUS.search(clause))


@lru_cache(maxsize=256)
def _sentences_with(pattern: re.Pattern[str], text: str) -> tuple[str, ...]:
    """The sentences that have these words, and do not deny them, as “they cannot be bribed” does."""
    found = ((sentence, pattern.search(sentence)) for sentence in _SENTENCE_END.split(text))
    return tuple(sentence for sentence, words in found if words and not _DENIAL.search(sentence, 0, words.start()))


def _mentions(text: str, npc: Character) -> bool:
    """Whether a text has the last word of an NPC's name, as “the drakes” has of Cinder Drake 2."""
    last = names.fold(names.unnumbered(npc.name)).split()[-1:]
    return any(word in (each, f"{each}s", f"{each}es") for each in last for word in names.fold(text).split())


def _steps(scene: Scene, request: str) -> Iterator[dict[str, object]]:
    """The steps of the scene's choices that are this request, as the log writes them."""
    for choice in scene.choices:
        for step in choice.steps:
            with suppress(ValueError):
                written = json.loads(step)
                if isinstance(written, dict) and written.get("do") == request:
                    yield written
