"""Names for two attacks that a block prints under one name."""

from gmscreen.importers.older_powers.words import unused_name
from gmscreen.model.powers import Power


def distinct_name(power: Power, earlier: list[Power], in_full_attack: bool = False) -> str:
    """The power's name, with what tells it from an earlier one of that name, as “Dagger (ranged)”."""
    taken = {each.name.lower() for each in earlier}
    first = next((each for each in earlier if each.name.lower() == power.name.lower()), None)
    if first is None:
        return power.name
    differences = []
    if power.ranged != first.ranged:
        differences.append("ranged" if power.ranged else "melee")
    if in_full_attack and power.attack != first.attack:
        differences.append("full attack")
    if power.damage and power.damage != first.damage:
        differences.append(power.damage[0].dice)
    named = (f"{power.name} ({difference})" for difference in differences)
    return next((name for name in named if name.lower() not in taken), unused_name(power.name, taken))
