"""What is left of a fighter's action in this round, once some of it has been used."""

from collections.abc import Sequence

from gmscreen.advice.risk.options import Option, options_of
from gmscreen.advice.risk.sides import Combatant, Sides
from gmscreen.model.powers import Repertoire
from gmscreen.names import fold


def rest_of_action(sides: Sides, fighter: Combatant) -> tuple[Option, ...] | None:
    """The ways to finish a multiattack, or none if the action is spent. It is None if none of it has been used."""
    campaign = sides.campaign
    used = campaign.scene.fight.used_by(fighter.who.id) if campaign.scene.fight else ()
    if not used:
        return None
    own = options_of(campaign, fighter.who, sides.library).actions
    harmless = _harmless_steps(campaign.repertoire(fighter.who), own)
    made = [name for name in map(fold, used) if name not in harmless]
    begun = [each for each in own if (made or len(each.blows) > 1) and _after(each, made)]
    if not begun:
        return ()
    rests = [_after(each, made) for each in fighter.actions if each in begun]
    # A PC's typical damage has none of the sheet's names, so each attack that was made takes one of its blows.
    rests += [each._replace(blows=each.blows[len(made) :]) for each in fighter.actions if each not in own]
    return tuple(each for each in rests if each and each.blows)


def _harmless_steps(repertoire: Repertoire, options: Sequence[Option]) -> set[str]:
    """The powers of a multiattack that deal no damage, such as a roar, and so are no option's blows."""
    steps = {fold(name) for each in repertoire.multiattacks for name in (*each.powers, *each.choices)}
    return steps - {fold(blow.power.name) for each in options for blow in each.blows}


def _after(option: Option, made: Sequence[str]) -> Option | None:
    """The blows of an option that remain after these, if they were all its own. A spell's rays come all at once."""
    blows = [blow for blow in option.blows if not blow.is_spell]
    for name in made:
        names = [fold(blow.power.name) for blow in blows]
        if name not in names:
            return None
        del blows[names.index(name)]
    if not blows:
        return None
    is_paid_for = fold(option.blows[-1].power.name) in made  # The power with counted uses comes last.
    return option._replace(blows=tuple(blows), limit=None if is_paid_for else option.limit)
