"""Which of the modifiers in a D&D Beyond character are in force, and what they add up to."""

from typing import NamedTuple

from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.fifth_exports.totals import Totals
from gmscreen.importers.json_values import Json, object_at, objects_at, text_at, value_at, whole_at
from gmscreen.importers.reading import quoted
from gmscreen.rules.sheet import ABILITIES

ABILITIES_BY_ID: dict[int | None, str] = dict(enumerate(ABILITIES, start=1))
_ADDS_PROFICIENCY = [1]  # as a modifier's `bonusTypes`


class BeyondFeature(NamedTuple):
    name: str
    class_level: int
    is_reached: bool
    is_of_first_class: bool


class Modifiers:
    def __init__(self, character: Json, draft: CharacterDraft) -> None:
        self.character = character
        self.draft = draft
        self.features = _class_features(character)
        self._warned: set[str] = set()
        self.active = [each for each in self._listed("class") if self._class_grants(each)]
        self.active += self._of_race()
        for source in ("background", "feat", "condition"):
            self.active += self._listed(source)
        for item in objects_at(character, "inventory"):
            self.active += self._of_item(item)

    def find(self, kind: str, *subjects: str) -> list[Json]:
        """The modifiers of this type for any of these subtypes, with or without a restriction."""
        return [each for each in self.active if each.get("type") == kind and each.get("subType") in subjects]

    def has(self, kind: str, *subjects: str) -> bool:
        return any(map(self.always_holds, self.find(kind, *subjects)))

    def bonus(self, totals: Totals, *subjects: str) -> int:
        return sum(self.amount(each, totals) for each in self.find("bonus", *subjects) if self.always_holds(each))

    def has_feature(self, name: str) -> bool:
        return any(feature.name == name and feature.is_reached for feature in self.features.values())

    def custom(self, type_id: int, value_id: int | None = None) -> int | None:
        """A number that the player typed over, or beside, one of the sheet's."""
        for each in objects_at(self.character, "characterValues"):
            if whole_at(each, "typeId") == type_id and value_id in (None, whole_at(each, "valueId")):
                return whole_at(each, "value")
        return None

    def amount(self, modifier: Json, totals: Totals) -> int:
        amount = whole_at(modifier, "value") or 0
        if modifier.get("bonusTypes") == _ADDS_PROFICIENCY:
            amount += totals.proficiency
        if ability := ABILITIES_BY_ID.get(whole_at(modifier, "statId")):
            # The features that add a second ability to a skill or a save add at least 1.
            is_initiative = modifier.get("subType") == "initiative"
            amount += totals.modifier(ability) if is_initiative else max(1, totals.modifier(ability))
        return amount

    def always_holds(self, modifier: Json) -> bool:
        restriction = text_at(modifier, "restriction").strip() or text_at(modifier, "dice", "diceString")
        if not restriction or "conscious" in restriction.lower():
            return True
        subject = text_at(modifier, "subType").replace("-", " ")
        warning = f"a modifier to {quoted(subject)} is left out: it depends on {quoted(restriction)}."
        if warning not in self._warned:
            self._warned.add(warning)
            self.draft.warn(warning)
        return False

    def _listed(self, source: str) -> list[Json]:
        return objects_at(self.character, "modifiers", source)

    def _class_grants(self, modifier: Json) -> bool:
        """Whether the classes grant a modifier. A second class gives no saves, and only some proficiencies."""
        feature = self.features.get(whole_at(modifier, "componentId"))
        if feature is None:
            return True
        if not feature.is_reached:
            return False
        if feature.is_of_first_class or modifier.get("type") != "proficiency":
            return True
        is_save = text_at(modifier, "subType").endswith("saving-throws")
        is_first_class_only = modifier.get("availableToMulticlass") is False
        if feature.name == "Proficiencies" or feature.name.startswith("Core "):
            return not is_save and not is_first_class_only
        return not (is_save and is_first_class_only)

    def _of_race(self) -> list[Json]:
        """The race's modifiers. Under the 2024 rules the background raises scores, and an older race then does not."""
        listed = self._listed("race")
        feats = [text_at(feat, "definition", "name") for feat in objects_at(self.character, "feats")]
        if not any(feat.endswith(" Ability Score Improvements") for feat in feats):
            return listed
        kept = [each for each in listed if not text_at(each, "subType").endswith("-score")]
        if kept != listed:
            self.draft.warn("both race and background raise scores. Only the background counts, so check the scores.")
        return kept

    def _of_item(self, item: Json) -> list[Json]:
        definition = object_at(item, "definition")
        if definition.get("filterType") == "Potion":
            return []
        works_when_carried = definition.get("canEquip") is False and not definition.get("isConsumable")
        if not item.get("equipped") and not works_when_carried:
            return []
        granted = objects_at(definition, "grantedModifiers") or [
            each for each in self._listed("item") if each.get("componentId") == definition.get("id")
        ]
        if item.get("isAttuned"):
            return granted
        return [each for each in granted if not each.get("requiresAttunement", definition.get("canAttune"))]


def _class_features(character: Json) -> dict[int | None, BeyondFeature]:
    """The class features, by the id that modifiers refer to.

    An option such as a fighting style stands for its feature.
    """
    features: dict[int | None, BeyondFeature] = {}
    classes = objects_at(character, "classes")
    for taken in classes:
        level = whole_at(taken, "level") or 0
        is_first = bool(taken.get("isStartingClass")) or len(classes) == 1
        definitions = objects_at(taken, "definition", "classFeatures")
        definitions += [object_at(each, "definition") for each in objects_at(taken, "classFeatures")]
        for each in definitions:
            is_reached = (whole_at(each, "requiredLevel") or 0) <= level
            features[whole_at(each, "id")] = BeyondFeature(text_at(each, "name"), level, is_reached, is_first)
    features.pop(None, None)
    for option in objects_at(character, "options", "class"):
        feature = features.get(whole_at(option, "componentId"))
        if feature and value_at(option, "definition", "id") is not None:
            features.setdefault(whole_at(option, "definition", "id"), feature)
    return features
