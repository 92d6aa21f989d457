"""The sentences of a power's text that tell of more than the app applies, such as a push or a curse.

They are only quoted to the GM. So they are found when the power is used, which serves every source and edition,
and the powers that the GM has typed.
"""

import re
from functools import lru_cache

from gmscreen.model.powers import Power

_MOST_LETTERS = 600
_HEADER = re.compile(
    r"^\W*(?:casting time|range|components?|duration|level|school|area|effect|targets?|saving throw|spell resistance)"
    r"\W*:[^\n]*\n",
    re.IGNORECASE,
)
_GROWTH = re.compile(r"at higher levels|using a higher-level spell slot|cantrip upgrade", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bft\.)\s+|(?<=ft\.)\s+(?=[A-Z])")
_CONDITION = re.compile(
    r"\b(?:blinded|charmed|confused|cowering|dazed|dazzled|deafened|dominated|entangled|exhausted|fascinated|fatigued"
    r"|frightened|grappled|helpless|immobilized|incapacitated|nauseated|panicked|paraly[sz]ed|petrified|poisoned|prone"
    r"|restrained|shaken|sickened|slowed|staggered|stunned|unconscious|weakened)\b(?! (?:target|creature|enemy))"
)
_EFFECT = re.compile(
    r"\b(?:(?:dis)?advantage (?:on|against)|(?:has|have|grants?) (?:combat |dis)?advantage"
    r"|push(?:ed|es)?|pull(?:ed|s)?|slides?|shifts?|shunts?|teleports?|swallow\w*|engulf\w*|attach\w*"
    r"|speed (?:is|by|of 0|decreases|becomes|drops)|halves?|(?:hit point|hp) maximum|maximum hit points"
    r"|(?:target|creature|subject|it|and|they) (?:also )?(?:can['’]t|cannot|can take either)"
    r"|curse[ds]?|disease[ds]?|exhaustion|marked|negative levels?|dies|suffocat\w+|burning|catch(?:es)? (?:on )?fire"
    r"|takes? the dash|use its reaction|moves? (?:the target|away|as far)|loses \d|possess\w*|pursues?|disintegrated"
    r"|difficult terrain|obscured|(?:target|creature) is immune to|is destroyed|rises|leaps"
    r"|until [^.]{0,40}(?:damages? it|takes damage|deal damage)"
    r"|regains?|temporary hit points|score (?:is reduced|decreases)|subtracts?|must (?:use|spend|move|take the|drop)"
    r"|already taking|cumulative"
    r"|(?:each time|whenever) (?:it|the target) takes damage"
    r"|ends?[^.]{0,40} (?:if|when) (?:it|the \w+) takes (?:any )?damage"
    r"|(?:second|subsequent) failures?|three times|plus (?:poison|paralysis|energy drain|improved grab|trip))\b"
)
_BONUS = re.compile(r"\b(?:penalty|bonus) (?:to|on)\b")
_ONGOING = re.compile(r"\bongoing \d|damage at the (?:start|end) of")
_NO_MATTER = re.compile(r"\bobjects?\b|\bmaterial component")
_EVEN_UNLANDED = re.compile(r"\bmiss\b|\beffect:|\bsuccess:|\bon a success(?![^.]*\bends?\b)")


@lru_cache(maxsize=256)
def further_effects(power: Power, *, has_landed: bool) -> str:
    """What is left to the GM, or an empty string. Unless it `has_landed`, only what a miss or a save brings."""
    sentences = _sentences(power.text)
    is_bare = not (power.damage or power.save_damage or power.heals or power.inflicts or power.ability_damage)
    found = (each for each in sentences if (has_landed and is_bare) or _tells_of_more(power, each.lower()))
    text = " ".join(each for each in found if has_landed or _EVEN_UNLANDED.search(each.lower()))
    return text if len(text) <= _MOST_LETTERS else f"{text[:_MOST_LETTERS].rpartition(' ')[0]}…"


def _sentences(text: str) -> list[str]:
    """Those of the text itself, without a spell's heading lines or what a higher slot adds."""
    text = text.replace("*", "").strip()
    while header := _HEADER.match(text):
        text = text[header.end() :].lstrip()
    return [each for each in _SENTENCE_END.split(" ".join(_GROWTH.split(text)[0].split())) if each]


def _tells_of_more(power: Power, sentence: str) -> bool:
    if _NO_MATTER.search(sentence) and not re.search(r"\b(?:creature|target)", sentence):
        return False
    applied = {each.condition for each in power.inflicts}
    if any(name.replace("lysed", "lyzed") not in applied for name in _CONDITION.findall(sentence)):
        return True
    if _BONUS.search(sentence) and not any(each.bonus for each in power.inflicts):
        return True
    if _ONGOING.search(sentence) and not any(each.ongoing for each in power.inflicts):
        return True
    is_healing_applied = bool(power.heals) and not (power.damage or power.save_damage)
    has_penalty = any(each.bonus for each in power.inflicts)
    words = set(_EFFECT.findall(sentence))
    words -= {"regain", "regains"} if is_healing_applied else set()
    words -= {"subtract", "subtracts"} if has_penalty else set()
    return bool(words)
