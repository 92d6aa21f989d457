"""The skills, abilities and saves of the d20 games, and where a text names them."""

import re
from typing import NamedTuple

_SKILLS = """
    Acrobatics, Alchemy, Animal Empathy, Animal Handling, Appeal, Appraise, Arcana, Athletics, Autohypnosis, Balance,
    Bluff, Break, Burst, Climb, Concentration, Craft, Crafting, Debate, Deception, Decipher Script, Diplomacy,
    Disable Device, Disguise, Dungeoneering, Endurance, Endure, Escape Artist, Fly, Forgery, Gather Information,
    Handle Animal, Heal, Hide, History, Impress, Innuendo, Insight, Intimidate, Intimidation, Intuit Direction,
    Investigation, Jump, Knowledge, Linguistics, Listen, Lore, Medicine, Move Silently, Nature, Occultism, Open Lock,
    Perception, Perform, Performance, Persuasion, Pick Pocket, Profession, Psicraft, Read Lips, Religion, Repair,
    Research, Ride, Search, Sense Motive, Sleight of Hand, Socialize, Society, Spellcraft, Spot, Stealth, Streetsmarts,
    Streetwise, Survival, Swim, Thievery, Thieves' Tools, Tumble, Use Magic Device, Use Rope, Use Technological Device,
    Wilderness Lore, Bardic Knowledge
"""
ABILITIES = (
    "Strength",
    "Dexterity",
    "Constitution",
    "Intelligence",
    "Wisdom",
    "Charisma",
    "Agility",
    "Stamina",
    "Spirit",
)
_SAVES = ("Fortitude", "Reflex", "Will")
_OTHER_SPELLINGS = {
    "Str": "Strength",
    "Dex": "Dexterity",
    "Con": "Constitution",
    "Int": "Intelligence",
    "Wis": "Wisdom",
    "Cha": "Charisma",
    "Agy": "Agility",
    "Fort": "Fortitude",
    "Ref": "Reflex",
    "Open Locks": "Open Lock",
    "Pick Lock": "Open Lock",
    "Pick Locks": "Open Lock",
    "Disable Devices": "Disable Device",
    "Disable": "Disable Device",
    "Gather Info": "Gather Information",
    "Slight of Hand": "Sleight of Hand",
    "Socialise": "Socialize",
    "Thieves Tools": "Thieves' Tools",
    "Thief's Tools": "Thieves' Tools",
    "UMD": "Use Magic Device",
}
_NAMES = [*(name.strip() for name in _SKILLS.split(",")), *ABILITIES, *_SAVES]
_BY_SPELLING = {name.lower(): name for name in _NAMES} | {word.lower(): name for word, name in _OTHER_SPELLINGS.items()}
_WITH_FIELDS = ("Knowledge", "Craft", "Profession", "Perform", "Lore")


def _pattern_of(spelling: str) -> str:
    return spelling.replace(" ", r"\s{1,8}").replace("'", "['’]")


_ANY_NAME = "|".join(_pattern_of(spelling) for spelling in sorted(_BY_SPELLING, key=len, reverse=True))
_NAME = re.compile(rf"\b(?:{_ANY_NAME})(?![\w'’])", re.IGNORECASE)
_BRACKET = re.compile(r"\s{0,6}\((?![^()]{0,80}\bDC)([^()\d]{2,80})\)", re.IGNORECASE)
_BARE_FIELD = re.compile(
    r"[ :/-]{1,4}(arcana|dungeoneering|engineering|geography|history|local|nature|nobility|religion|(?:the )?planes)\b",
    re.IGNORECASE,
)
_ABILITY_TO_SKILL = re.compile(r"[ /:–-]{1,4}")
_FIELD_BREAK = re.compile(r",(?: or\b)?|/|\bor\b")
_ROLL_WORD = re.compile(
    r"\s{1,8}(?:(?P<save>saving\s{1,8}throws?|saves?)|(?:(?:skill|ability)\s{1,8})?(?:checks?|rolls?|tests?))\b",
    re.IGNORECASE,
)


class SkillMention(NamedTuple):
    """A place where a text names a skill. “Knowledge (arcana, religion)” is one mention of two skills."""

    start: int
    end: int
    skills: tuple[str, ...]
    rolled: bool  # "check", "save" or the like follows, and is part of it
    capital: bool


def is_save(skill: str) -> bool:
    return skill in _SAVES or skill.endswith(" save")


def canonical(word: str) -> str | None:
    """The usual spelling of a skill's name, or None if it is no skill."""
    return _BY_SPELLING.get(" ".join(word.lower().replace("’", "'").split()))


def find_skill_mentions(words: str) -> list[SkillMention]:
    """Every mention in a masked text, in order."""
    mentions: list[SkillMention] = []
    for name in _NAME.finditer(words):
        if mentions and name.start() < mentions[-1].end:
            continue
        mention = _mention_at(words, name)
        is_verb = mention.skills == ("Will",) and not mention.capital and not mention.rolled
        if not is_verb or words[mention.end : mention.end + 4].lstrip(" (").upper().startswith("DC"):
            mentions.append(mention)
    return mentions


def _skill_after_ability(words: str, end: int) -> re.Match[str] | None:
    """The skill of “Wisdom Perception check” or “Wisdom/Perception check”, which is written without its brackets."""
    joint = _ABILITY_TO_SKILL.match(words, end)
    name = _NAME.match(words, joint.end()) if joint else None
    if name and canonical(name[0]) not in (*ABILITIES, *_SAVES) and _ROLL_WORD.match(words, name.end()):
        return name
    return None


def _mention_at(words: str, name: re.Match[str]) -> SkillMention:
    skill = canonical(name[0]) or name[0]
    skills: tuple[str, ...] = (skill,)
    end = name.end()
    bracket = _BRACKET.match(words, end)
    if skill in _WITH_FIELDS and (fields := bracket or _BARE_FIELD.match(words, end)):
        listed = _FIELD_BREAK.split(" ".join(fields[1].lower().split()))
        skills = tuple(f"{skill} ({field.strip()})" for field in listed if field.strip()) or skills
        end = fields.end()
    elif skill in ABILITIES and bracket:
        skills = tuple(canonical(word) or word for word in _NAME.findall(bracket[1])) or skills
        end = bracket.end()
    elif skill in ABILITIES and (narrower := _skill_after_ability(words, end)):
        skills = (canonical(narrower[0]) or narrower[0],)
        end = narrower.end()
    roll_word = _ROLL_WORD.match(words, end)
    if roll_word:
        end = roll_word.end()
        if roll_word["save"] and skills[0] in ABILITIES:
            skills = (f"{skill} save",)
    return SkillMention(name.start(), end, skills, rolled=roll_word is not None, capital=name[0][0].isupper())
