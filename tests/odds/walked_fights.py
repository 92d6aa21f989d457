"""The exact course of a small fight, found by playing the real requests with every fall of the dice.

It has none of the forecast's code, and plays as the forecast says that it does. A power with counted uses is taken to
be the best whenever it is ready. Two things keep it cheap:

- Hit points are kept apart from the rest of the campaign, the *situation*. Each request is played once in each
  situation, on fighters too tough to fall, and what it does to their hit points is read off.
- Outside initiative a d20 shows only 1, 20 and the faces that the fight's rolls need, each for those up to the next.
"""

from collections import Counter
from functools import cache
from itertools import pairwise, permutations
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gmscreen.engine.request import Context
from gmscreen.features.fight import aiming, uses
from gmscreen.features.fight.due_saves import due_saves
from gmscreen.features.fight.initiative import StartFight
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.fight.turns import EndTurn
from gmscreen.model.powers import Multiattack
from gmscreen.odds.other_dice import ScriptedDice
from gmscreen.rules.health import DAMAGE_TAKEN

TOUGH = 900
WOUNDS = 400  # so that regeneration shows too
NEGLIGIBLE = 5e-4


class Course(NamedTuple):
    """The chance of each ending: whether the party won, in which round, and the ids of those who dropped."""

    endings: Counter

    def chance(self, holds):
        return sum(chance for ending, chance in self.endings.items() if holds(ending))


class Ending(NamedTuple):
    is_won: bool
    rounds: int
    dropped: frozenset[int]


class FewFaces(ScriptedDice):
    def __init__(self, script, needs):
        super().__init__(script)
        self._runs = [(face, above - face) for face, above in pairwise((1, *needs, 20, 21))]

    def _faces(self, wanted):
        if wanted.sides != 20:
            return super()._faces(wanted)
        shown = [self._runs[self._choose(len(self._runs))] for _ in range(wanted.count)]
        for _, stands_for in shown:
            self.chance *= stands_for / 20
        return tuple(face for face, _ in shown)


class Walk:
    """A state is the number of a situation, and everyone's hit points. A spread is a `Counter` of states."""

    def __init__(self, campaign, needs):
        self._needs = needs
        fighters = list(campaign.present)
        self._ids = [who.id for who in fighters]
        self._with_party = [who.with_party for who in fighters]
        self._most = [who.body.max_hit_points for who in fighters]
        self._clock = campaign.clock
        self._numbers = {}
        self._situations = []
        self._played = cache(self._play)
        self._after_turn = cache(self._take_turn)
        self._powers = cache(self._choose_powers)
        tough = (replace(who, sheet=who.sheet.with_trait("hp", TOUGH)) for who in fighters)
        start = self._number(campaign.with_characters(*tough)), tuple(who.body.hit_points for who in fighters)
        self._start = Counter({start: 1}) if campaign.scene.fight else self._applied(start, StartFight)

    def course(self, *, gang_up):
        endings = Counter()
        going = Counter({(state, 1): chance for state, chance in self._start.items()})
        while going.total() > NEGLIGIBLE:
            following = Counter()
            for (state, rounds), chance in going.items():
                for after, is_new_round, ending, part in self._after_turn(state, gang_up):
                    if ending:
                        endings[ending._replace(rounds=rounds + is_new_round)] += chance * part
                    else:
                        following[after, rounds + is_new_round] += chance * part
            going = following
        return Course(endings)

    # Playing the requests

    def _number(self, campaign):
        """The number of a situation, which wounds, the clock and the round's number do not tell apart."""
        fight = campaign.scene.fight
        cast = [campaign.cast[who] for who in self._ids]
        turn = fight and ([each.who for each in fight.order], fight.turn)
        key = msgspec.json.encode((turn, [(who.spent, who.effects) for who in cast]))
        if key not in self._numbers:
            self._numbers[key] = len(self._situations)
            cast = [replace(who, health=who.health.with_count(DAMAGE_TAKEN, WOUNDS)) for who in cast]
            self._situations.append(replace(campaign.with_characters(*cast), clock=self._clock))
        return self._numbers[key]

    def _play(self, situation, kind, *arguments):
        """The chance of each next situation, with what everyone has lost on the way."""
        found = Counter()
        script = ()
        while script is not None:
            dice = ScriptedDice(script) if kind is StartFight else FewFaces(script, self._needs)
            after = kind(*arguments).play(self._situations[situation], Context(dice)).campaign
            lost = tuple(after.cast[who].health.count(DAMAGE_TAKEN) - WOUNDS for who in self._ids)
            found[self._number(after), lost] += float(dice.chance)
            script = dice.next_script()
        return found

    def _applied(self, state, kind, *arguments):
        situation, hit_points = state
        spread = Counter()
        for (after, losses), chance in self._played(situation, kind, *arguments).items():
            each = zip(hit_points, losses, self._most, strict=True)
            spread[after, tuple(now and max(0, min(most, now - lost)) for now, lost, most in each)] += chance
        return spread

    # Deciding what to play

    def _take_turn(self, state, gang_up):
        """Each way that a turn leads on: the state, whether a new round began, any ending, and the chance."""
        fight = self._situations[state[0]].scene.fight
        actor = self._ids.index(fight.turn)
        spread = Counter({state: 1})
        if state[1][actor]:
            spread = self._act(state, actor, "action", gang_up)
            for other in set(range(len(self._ids))) - {actor}:
                spread = _then(spread, self._act, other, "legendary", gang_up)
        found = [(now, False, self._ending(now), chance) for now, chance in spread.items() if self._ending(now)]
        going = Counter({now: chance for now, chance in spread.items() if not self._ending(now)})
        order = [each.who for each in fight.order]
        for now, chance in _then(_then(going, self._applied, EndTurn), self._save).items():
            next_fight = self._situations[now[0]].scene.fight
            is_new_round = order.index(next_fight.turn) <= order.index(fight.turn)
            found.append((now, is_new_round, self._ending(now), chance))
        return found

    def _save(self, state):
        save = next(due_saves(self._situations[state[0]]), None)
        return _then(self._applied(state, type(save), save.who, save.effect), self._save) if save else {state: 1}

    def _ending(self, state):
        standing = {with_party for with_party, left in zip(self._with_party, state[1], strict=True) if left}
        if len(standing) == 2:
            return None
        dropped = frozenset(who for who, left in zip(self._ids, state[1], strict=True) if not left)
        return Ending(True in standing, 0, dropped)

    def _choose_powers(self, situation, actor, section):
        campaign = self._situations[situation]
        who = campaign.cast[self._ids[actor]]
        repertoire = campaign.repertoire(who)
        ready = [
            each for each in repertoire.powers if each.section == section and not uses.why_not(campaign, who, each)
        ]
        if campaign.hindrance(who) or not ready:
            return []
        if counted := [each for each in ready if each.uses or section == "legendary"]:
            return counted[:1]
        return aiming.multiattack_powers(campaign, who, (*repertoire.multiattacks, Multiattack((ready[0].name,)))[0])

    def _act(self, state, actor, section, gang_up):
        powers = self._powers(state[0], actor, section) if state[1][actor] else []
        return self._strike(state, actor, powers, (), gang_up)

    def _strike(self, state, actor, powers, victims, gang_up):
        """The blows stay on their victim until that one drops."""
        hit_points = state[1]
        side = self._with_party[actor]
        foes = [place for place, left in enumerate(hit_points) if left and self._with_party[place] != side]
        if not powers or not foes:
            return Counter({state: 1})
        caught = min(len(foes), 2 if powers[0].is_area else 1)
        if victims and hit_points[victims[0]]:
            choices = [victims]
        elif side or gang_up:
            choices = [sorted(foes, key=hit_points.__getitem__)[:caught]]
        else:
            choices = list(permutations(foes, caught))
        spread = Counter()
        for chosen in choices:
            aimed_at = tuple(sorted(self._ids[place] for place in chosen))
            struck = self._applied(state, UsePower, self._ids[actor], powers[0], aimed_at)
            if powers[1:]:
                struck = _then(struck, self._strike, actor, powers[1:], chosen, gang_up)
            for after, chance in struck.items():
                spread[after] += chance / len(choices)
        return spread


def _then(spread, step, *arguments):
    following = Counter()
    for state, chance in spread.items():
        for after, part in step(state, *arguments).items():
            following[after] += chance * part
    return following
