"""A creature whose file gives each part of its block apart, and how it becomes a draft."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.formatting import signed
from gmscreen.importers.draft import SIZES, CharacterDraft
from gmscreen.importers.fifth_blocks.scores import ScoreCell, ScoreTable
from gmscreen.importers.fifth_blocks.totals import read_saves
from gmscreen.importers.fifth_powers import read_repertoire
from gmscreen.importers.skill_names import is_skill
from gmscreen.model.kinds import Particulars
from gmscreen.model.powers import PowerSection, Repertoire
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import ABILITIES, Training

_SIZES_BY_LETTER = {size[0]: size for size in SIZES}
_XP_BELOW_ONE = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100}
_XP_FROM_ONE = (
    *(200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900),
    *(7_200, 8_400, 10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000),
    *(33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000),
)
_XP = _XP_BELOW_ONE | {str(challenge): xp for challenge, xp in enumerate(_XP_FROM_ONE, 1)}
_HEADINGS: dict[PowerSection, str] = {
    "trait": "Traits",
    "action": "Actions",
    "bonus": "Bonus Actions",
    "reaction": "Reactions",
    "legendary": "Legendary Actions",
    "lair": "Lair Actions",
}
_USUAL_LEGENDARY_ACTIONS = 3
_MOST_FEATURES = 200
# A figure that is the start of a formula, as in “11 + the spell's level”, is no figure.
_LEADING_NUMBER = re.compile(r"(?:walk(?:ing)? )?(\d{1,9})(?![\dd]| ?[+×] ?\w)", re.IGNORECASE)


class Feature(NamedTuple):
    section: PowerSection
    name: str
    text: str


@dataclass
class Creature:
    """Each text is as a block would print it after its label."""

    name: str
    size: str = ""  # the word, or its first letter
    type: str = ""
    alignment: str = ""
    armor: str = ""
    hit_points: str = ""
    speed: str = ""
    initiative: int | None = None
    scores: dict[str, int | None] = field(default_factory=dict)
    saves: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    protections: dict[str, str] = field(default_factory=dict)  # by label, such as "resistances"
    senses: str = ""
    passive: int | None = None
    languages: str = ""
    challenge: str = ""
    xp: int | None = None  # if it is not the challenge's usual one
    features: list[Feature] = field(default_factory=list)
    legendary_actions: int | None = None
    remarks: list[str] = field(default_factory=list)  # paragraphs that are only for reading
    source: str = ""
    warnings: list[str] = field(default_factory=list)

    def to_draft(self, rules: RuleSet) -> CharacterDraft:
        draft = CharacterDraft(self.name, rules)
        draft.warnings += self.warnings
        self._fill_figures(draft)
        self._fill_totals(draft)
        draft.repertoire = self._repertoire(draft)
        draft.particulars = Particulars(
            type=self.type.partition("(")[0].strip().lower()[: limits.NAME],
            challenge=self.challenge[: limits.NAME],
            xp=self._xp(),
            senses=self._all_senses()[: limits.LINE],
            source=self.source[: limits.NAME],
        )
        draft.keep_block(self._text())
        return draft

    def _fill_figures(self, draft: CharacterDraft) -> None:
        if size := self._size_name():
            draft.fields["size"] = size
        for ability, score in self.scores.items():
            draft.set_score(ability, score)
        draft.warn_of_missing_scores()
        for key, what, text in (("armor", "armor class", self.armor), ("hp", "hit points", self.hit_points)):
            if number := _LEADING_NUMBER.match(text):
                draft.set_number(key, int(number[1]))
            elif text:
                draft.warn_unreadable(f"the {what}", text)
            else:
                draft.warn(f"found no {what}.")
        if self.speed:
            walking = _LEADING_NUMBER.match(self.speed)
            draft.set_number("speed", int(walking[1]) if walking else 0)
        if self.initiative is not None:
            draft.set_number("initiative", self.initiative)

    def _fill_totals(self, draft: CharacterDraft) -> None:
        for name, total in self.skills.items():
            skill = draft.skill_name(name)
            if not is_skill(skill, draft.rules):
                draft.warn(f"{skill} {signed(total)} is no skill that is known here. It is kept under that name.")
            draft.add_total(skill, total)
        draft.gives |= {"skills", "conditionals"}
        if self.saves:
            cells = [ScoreCell(None, [0, total]) for total in self.saves.values()]
            read_saves("", ScoreTable(0, 0, list(self.saves), cells), draft)
        training = draft.skills.get("Perception", Training())
        perception = modifier(self.scores.get("wis")) if training.printed is None else training.printed
        beyond = 0 if self.passive is None else self.passive - 10 - perception
        if 0 < abs(beyond) <= limits.NUMBER:
            draft.skills["Perception"] = replace(training, passive=beyond)

    def _repertoire(self, draft: CharacterDraft) -> Repertoire:
        if len(self.features) > _MOST_FEATURES:
            draft.warn(f"only the first {_MOST_FEATURES} of its traits and actions are read.")
        features = [
            Feature(section, name[: limits.NAME], text[: limits.TEXT])
            for section, name, text in self.features[:_MOST_FEATURES]
        ]
        lines = {label: text[: limits.LINE] for label, text in self.protections.items() if text}
        repertoire, warnings = read_repertoire(features, lines)
        draft.warnings += warnings
        if not any(feature.section == "legendary" for feature in features):
            return repertoire
        actions = self.legendary_actions or repertoire.legendary_actions or _USUAL_LEGENDARY_ACTIONS
        return replace(repertoire, legendary_actions=min(max(actions, 0), limits.NUMBER))

    def _size_name(self) -> str:
        return _SIZES_BY_LETTER.get(self.size[:1].upper(), "")

    def _xp(self) -> int | None:
        if self.xp is not None and 0 <= self.xp <= limits.SUM:
            return self.xp
        return _XP.get(self.challenge)

    def _all_senses(self) -> str:
        if self.passive is None or "passive" in self.senses.lower():
            return self.senses
        return ", ".join(filter(None, (self.senses, f"passive Perception {self.passive}")))

    def _text(self) -> str:
        kind = ", ".join(filter(None, (f"{self._size_name()} {self.type}".strip(), self.alignment)))
        lines = [self.name, kind, *(f"{label} {text}".strip() for label, text in self._head().items() if text)]
        for section, heading in _HEADINGS.items():
            features = [each for each in self.features if each.section == section]
            lines += ["", heading] if features else []
            if features and section == "legendary":
                lines.append(f"Legendary Action Uses: {self.legendary_actions or _USUAL_LEGENDARY_ACTIONS}.")
            lines += [f"{name.rstrip('.')}. {text}" if name else text for _, name, text in features]
        return "\n\n".join(["\n".join(lines), *filter(None, self.remarks)])

    def _head(self) -> dict[str, str]:
        scores = [(key, self.scores[key]) for key in ABILITIES if key in self.scores]
        xp = self._xp()
        return {
            "Armor Class": self.armor,
            "Initiative": "" if self.initiative is None else signed(self.initiative),
            "Hit Points": self.hit_points,
            "Speed": self.speed,
            "": ", ".join(f"{key.upper()} {_score_text(score)}" for key, score in scores),
            "Saving Throws": ", ".join(f"{key.title()} {signed(total)}" for key, total in self.saves.items()),
            "Skills": ", ".join(f"{skill} {signed(total)}" for skill, total in self.skills.items()),
            **{_protection_label(label): text for label, text in self.protections.items()},
            "Senses": self._all_senses(),
            "Languages": self.languages,
            "Challenge": self.challenge if xp is None or not self.challenge else f"{self.challenge} ({xp:,} XP)",
        }


def modifier(score: int | None) -> int:
    return 0 if score is None else (score - 10) // 2


def plain_signs(text: str) -> str:
    """The text with a plain minus in its dice, where a typesetter put a dash."""
    return names.plain_minus(re.sub(r"(?<=\d) ?[—–−] ?(?=\d{1,3}\))", _minus_in_dice, text))


def _minus_in_dice(dash: re.Match[str]) -> str:
    is_dice = re.search(r"\dd\d+\Z", dash.string[max(0, dash.start() - 8) : dash.start()])
    return " - " if is_dice else dash[0]


def _score_text(score: int | None) -> str:
    return "—" if score is None else f"{score} ({signed(modifier(score))})"


def _protection_label(label: str) -> str:
    return label.title() if label.startswith("condition") else f"Damage {label.title()}"
