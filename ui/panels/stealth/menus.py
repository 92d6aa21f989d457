"""The Stealth panel's menus and forms: of the whole panel, of a hider, and of a watcher."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from gmscreen.engine.request import Request
from gmscreen.engine.rolling import Rolling
from gmscreen.features.cast.fields import Flag, Number, Word
from gmscreen.features.cast.roster import Edit
from gmscreen.features.scenes.places import SetApart
from gmscreen.features.stealth import overview
from gmscreen.features.stealth.exposure import AttackFromHiding, Cover, Reveal
from gmscreen.features.stealth.overview import DiscoveryRisk, Lookout
from gmscreen.features.stealth.sneaking import Hide, Move, Search
from gmscreen.formatting import signed
from gmscreen.model.character import Character
from gmscreen.model.hiding import free_move, hidden_from, hiding_state
from gmscreen.table import usual_rolls

from ...widgets.buttons import Chip, MenuItem, Submenu
from ...widgets.fields import maybe_whole, whole
from ...widgets.form import Form
from ...widgets.page import Page
from ...widgets.tracking import rule_item
from .hiders import state_in_words


def ids_of(characters: Sequence[Character]) -> tuple[int, ...]:
    return tuple(who.id for who in characters)


class StealthMenus:
    """It reads only the session, so it works while the panel is out of sight."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._session = page.session

    @property
    def hiders(self) -> list[Character]:
        """The selected characters who hide, or would hide, together."""
        return usual_rolls.hiders(self._session.selected)

    def hidden_among(self, hiders: Sequence[Character]) -> list[Character]:
        return [who for who in hiders if self._page.campaign.position(who).hiding]

    def exposed_among(self, hiders: Sequence[Character]) -> list[Character]:
        return [who for who in hiders if hiding_state(self._page.campaign, who) == "exposed"]

    def starts(self, text: str, request: Request | None, tip: str = "") -> Chip:
        """A chip that loads a roll, and is lit while it is loaded, or plays at once what has no dice."""
        if request is None:
            return Chip(text, None, tip=tip)
        is_loaded = isinstance(request, Rolling) and self._session.holds(request)
        return Chip(text, partial(self._page.attempt, partial(self._session.start, request)), is_loaded or None, tip)

    def whole(self) -> Iterator[MenuItem]:
        if hiders := self.hiders:
            yield Submenu("Someone hides", self.who_hides())
            yield from self.of_hiders(hiders)
            yield None
            yield from self._of_watchers(hiders)
            yield None
        yield rule_item(self._session, "Read the rule for hiding", "hiding")

    def who_hides(self) -> list[MenuItem]:
        campaign = self._page.campaign
        foes = [who for who in campaign.present if not who.with_party and not who.fallen and not who.vehicle]
        items: list[MenuItem] = []
        for name, group in (("The whole party", campaign.party), ("All the enemies", foes)):
            if len(group) > 1:
                items.append(self.starts(name, Hide(ids_of(group))))
        items.append(None)
        items += [self.starts(who.name, Hide((who.id,))) for who in campaign.present if not who.fallen]
        return items

    # Hiders

    def of_hiders(self, hiders: Sequence[Character]) -> list[MenuItem]:
        campaign = self._page.campaign
        ids = ids_of(hiders)
        hidden = self.hidden_among(hiders)
        is_suspected = all(campaign.position(who).suspected for who in hiders)
        items: list[MenuItem] = [self.starts("Hide again, with a new roll" if hidden else "Hide", Hide(ids))]
        if campaign.rules.stealth.stances:
            items.append(Submenu("Way of hiding", self.stances(hiders)))
        items.append(Submenu("Cover or concealment", self.covers(hiders)))
        if hidden:
            items += self._of_the_hidden(hidden)
        return [
            *items,
            Chip(
                "Suspected", self._page.play_on_click(Edit(ids, (Flag("suspected", not is_suspected),))), is_suspected
            ),
            Chip("Set the last known place…", partial(self._set_place, hiders)),
            Chip(f"Set the {campaign.rules.roles.stealth} total by hand…", partial(self._set_total, ids)),
        ]

    def _of_the_hidden(self, hidden: Sequence[Character]) -> Iterator[MenuItem]:
        campaign = self._page.campaign
        if len(hidden) == 1:
            yield from self._actions(hidden[0])
        else:
            yield Submenu("One hider acts", [Submenu(self.titled(who), self._actions(who)) for who in hidden])
        yield self._risk(overview.making_noise(campaign, hidden))
        if exposed := self.exposed_among(hidden):
            yield self._risk(overview.ending_action(campaign, exposed))
        yield self.starts("Reveal to everyone", Reveal(ids_of(hidden)))

    def titled(self, who: Character) -> str:
        return f"{who.name} · {state_in_words(self._page.campaign, who)}"

    def _risk(self, risk: DiscoveryRisk) -> Chip:
        return self.starts(risk.text, risk.request)

    def _actions(self, who: Character) -> list[MenuItem]:
        campaign = self._page.campaign
        rules = campaign.rules.stealth
        items: list[MenuItem] = []
        if rules.rerolls_to_move:
            feet = free_move(campaign, who)
            items.append(self.starts(f"Moves up to {feet} ft, with no roll", Move(who.id, feet)))
        items += [self._risk(overview.moving(campaign, who)), *self.attacks(who)]
        if rules.has_hidden_keyword:
            items.append(self.starts("Attacks with the Hidden keyword", AttackFromHiding(who.id, keyword=True)))
        return [*items, self._risk(overview.being_sought(campaign, who))]

    def attacks(self, who: Character) -> list[MenuItem]:
        items: list[MenuItem] = [self.starts("Attacks from hiding", AttackFromHiding(who.id), "It ends the hiding")]
        if snipe := overview.sniping(self._page.campaign, who):
            items.append(self.starts("Snipes, and hides again", snipe, "An attack and a new roll, in one action"))
        return items

    def covers(self, hiders: Sequence[Character]) -> list[MenuItem]:
        rules = self._page.rules.stealth
        ids = ids_of(hiders)
        now = {rules.cover_name(self._page.campaign.position(who).cover) for who in hiders}
        items: list[MenuItem] = []
        for cover in rules.covers:
            is_held = now == {rules.cover_name(cover)}
            items.append(
                Chip(overview.cover_in_full(rules, cover), self._page.play_on_click(Cover(ids, cover)), is_held)
            )
        if self.hidden_among(hiders):
            taken = self._page.play_on_click(Cover(ids, "none", own_action=False))
            items += [None, Chip("Lost outside the hider’s own action", taken, tip="It ends the hiding at once")]
        return items

    def stances(self, hiders: Sequence[Character]) -> list[MenuItem]:
        """Each adds a way of hiding to the loaded roll, or takes it off."""
        rules = self._page.rules.stealth
        ids = ids_of(hiders)
        roll = self._session.roll
        if not isinstance(roll, Hide | Move) or roll.rollers(self._page.campaign) != ids:
            roll = Move(ids[0], 0) if len(ids) == 1 and self.hidden_among(hiders) else Hide(ids)
        items: list[MenuItem] = []
        for stance, penalty in rules.stances.items():
            flipped = replace(roll, stances=tuple(sorted({*roll.stances} ^ {stance})))
            if stance == rules.still and isinstance(flipped, Move):
                flipped = replace(flipped, feet=0)
            text = "Keep still, and go unheard" if stance == rules.still else f"{stance.title()} {signed(penalty)}"
            items.append(self.starts(text, flipped)._replace(on=stance in roll.stances))
        return items

    def _set_place(self, hiders: Sequence[Character]) -> None:
        form = Form(self._session, "Last known place", "Where the enemies will guess that the hider is.")
        place = form.line("Last seen", self._page.campaign.position(hiders[0]).place, "behind the sacks")
        form.plays(self._page, "Set", lambda: Edit(ids_of(hiders), (Word("place", place.text()),)))

    def _set_total(self, ids: tuple[int, ...]) -> None:
        form = Form(self._session, f"{self._page.rules.roles.stealth} total")
        total = form.line("Total", hint="empty for not hidden")
        form.plays(self._page, "Set", lambda: Edit(ids, (Number("hidden", maybe_whole(total.text(), "The total")),)))

    # Watchers

    def _states(self) -> tuple[str, ...]:
        return ("distracted", "deaf", "blind") if self._page.rules.stealth.observers_roll else ("deaf", "blind")

    def _switch(self, text: str, watcher: Character, state: str) -> Chip:
        is_on = getattr(watcher, state)
        return Chip(text, self._page.play_on_click(Edit((watcher.id,), (Flag(state, not is_on),))), is_on)

    def _of_watchers(self, hiders: Sequence[Character]) -> Iterator[MenuItem]:
        campaign = self._page.campaign
        hider = overview.most_at_risk(campaign, hiders)
        watchers = campaign.enemies(hider)
        if unaware := hidden_from(campaign, hider):
            searches = [self.starts(who.name, Search((who.id,), hider.id)) for who in unaware]
            yield Submenu("One watcher searches", searches)
            yield Submenu(
                "Reveal to one watcher", [self.starts(who.name, Reveal((hider.id,), who.id)) for who in unaware]
            )
        if watchers:
            yield Chip("Set the distance to watchers…", partial(self._set_distance, watchers))
            for state in self._states():
                yield Submenu(f"{state.title()} watchers", [self._switch(who.name, who, state) for who in watchers])

    def of_watcher(self, lookout: Lookout) -> list[MenuItem]:
        watcher = lookout.who
        items: list[MenuItem] = [Chip(watcher.name, None)]
        if search := lookout.search:
            name = self._page.campaign.character(search.hider).name
            items.append(self.starts(f"Searches for {name}", search))
            items.append(self.starts(f"Notices {name} now", Reveal((search.hider,), watcher.id)))
        items.append(Chip("Set the distance…", partial(self._set_distance, [watcher])))
        return [*items, None, *(self._switch(state.title(), watcher, state) for state in self._states())]

    def _set_distance(self, chosen: Sequence[Character]) -> None:
        campaign = self._page.campaign
        hiders = self.hiders
        form = Form(self._session, "Distance", f"Between {campaign.called(hiders)} and the watchers that are ticked.")
        feet = form.line("Feet", str(campaign.distance(chosen[0], hiders[0])))
        watchers = form.several("Watchers", ((who.name, who.id) for who in campaign.enemies(hiders[0])), ids_of(chosen))
        form.plays(
            self._page,
            "Set",
            lambda: SetApart(tuple(watchers.chosen), ids_of(hiders), whole(feet.text(), "The distance")),
        )
