"""Classic's list of skills, and the bonuses that a race or another skill grants them."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.rules.book import Book
from gmscreen.rules.cells import read_bonuses
from gmscreen.rules.ruleset import ABILITY_WORDS, Skill
from gmscreen.rules.sheet import Bonus, Sheet, covers, family

FORTITUDE = "Fortitude"
SAVES = {
    name: Skill(name, ability, "Save", take_10=False, naturals_decide=True)
    for name, ability in {FORTITUDE: "con", "Reflex": "dex", "Will": "wis"}.items()
}
# The half of Stealth that each sense opposes, under the name that stat blocks give it.
STEALTH_HALVES = {"Spot": "Hide", "Listen": "Move Silently"}


def read_skills(book: Book) -> dict[str, Skill]:
    skills = {name: _read_skill(book, name) for name in book.names("skill")}
    for name, base in list(skills.items()):
        if name not in book.names("specialty"):
            continue
        skills[name] = replace(base, specialties=True)
        for specialty in book.text("specialty", name).split(";"):
            if specialty.strip():
                full_name = f"{name} ({specialty.strip()})"
                skills.setdefault(full_name, replace(base, name=full_name))
    for name in (*book.names("specialty"), *book.names("contest")):
        _known(skills, name)
    return skills


def _read_skill(book: Book, name: str) -> Skill:
    ability, trained_only, armor, retry, take_10, take_20, time = book.cells("skill", name)
    return Skill(
        name,
        ABILITY_WORDS[str(ability).lower()],
        trained_only=bool(trained_only),
        armor=int(armor),
        retry=bool(retry),
        take_10=bool(take_10),
        take_20=bool(take_20),
        time=str(time),
    )


def _known(skills: Mapping[str, Skill], name: str) -> str:
    """The skill that a table names, as the list spells it. Any specialty of a listed skill will do."""
    for skill in skills:
        if names.fold(skill) == names.fold(name):
            return skill
    base = skills.get(family(name))
    if base is None or not base.specialties:
        raise Refusal(f"A rule names the skill “{name}”, which these rules do not have.")
    return name


class GrantedBonuses:
    def __init__(self, book: Book, skills: Mapping[str, Skill]) -> None:
        self._skills = skills
        self._ranks_needed = book.number("check", "synergy-ranks")
        self._racial = {race: self._read(book.text("race", race)) for race in book.names("race")}
        self._synergies = [
            (_known(skills, source), bonus)
            for source in book.names("synergy")
            for bonus in self._read(book.text("synergy", source))
        ]

    def _read(self, text: str) -> list[Bonus]:
        return [replace(bonus, skill=_known(self._skills, bonus.skill)) for bonus in read_bonuses(text)]

    def on(self, sheet: Sheet, skill: str) -> Iterator[tuple[str, Bonus]]:
        """Each bonus to a skill, after the name of its source."""
        race = sheet.word("race")
        for bonus in self._racial.get(race, ()):
            if covers(bonus.skill, skill):
                yield race, bonus
        mastered = [name for name, training in sheet.skills.items() if (training.ranks or 0) >= self._ranks_needed]
        if not mastered:
            return
        for source, bonus in self._synergies:
            if not covers(bonus.skill, skill):
                continue
            for name in mastered:
                if not covers(source, name):
                    continue
                # Each craft helps with its own goods, so each needs a toggle of its own.
                when = f"{bonus.when}: {name}" if bonus.when and name != source else bonus.when
                yield f"{name} synergy", replace(bonus, when=when)
