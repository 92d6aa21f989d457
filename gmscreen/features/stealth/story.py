"""The recap of the hiding that was done in one scene."""

from gmscreen.model.actions import Action, Area
from gmscreen.model.changes.stealth import HidingNow, NoticedBy
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.wording.chapter import Chapter
from gmscreen.wording.threads import Thread, Weight, names

_ATTACKS = (Action.ATTACK, Action.ATTACK_WITH_KEYWORD)


class _Hider:
    def __init__(self, who: Named) -> None:
        self.who = who
        self.has_hidden = False
        self.has_attacked = False
        self.is_found_out = False
        self.watchers: list[Named] = []

    def story(self) -> str:
        """What this hider did. It has no “was” or “were”, since several hiders may share the words."""
        watchers = names(self.watchers)
        if not self.has_hidden:
            return f"tried to hide, but {watchers} noticed" if watchers else "tried to hide, and failed"
        deed = "hid, and attacked from hiding" if self.has_attacked else "hid"
        if watchers:
            return f"{deed}, until {watchers} noticed"
        return f"{deed}, but not for long" if self.is_found_out else deed


class Sneak(Thread):
    weight = Weight.NOTABLE
    outlasts_turning_points = True  # A sneak runs into its fight.

    def __init__(self) -> None:
        self._hiders: dict[int, _Hider] = {}

    def add(self, event: Event) -> None:
        for now in event.all_of(HidingNow):
            if now.who.id not in self._hiders:
                if event.action is not Action.HIDE and now.state == "visible" and not event.rolls:
                    continue
                self._hiders[now.who.id] = _Hider(now.who)
            hider = self._hiders[now.who.id]
            hider.watchers += _watchers(event, now.who)
            if now.state == "hidden" or event.action is not Action.HIDE:
                hider.has_hidden = True
            if event.action in _ATTACKS:
                hider.has_attacked = True
            elif now.state == "visible" and event.rolls:
                hider.is_found_out = True

    def sentences(self) -> list[str]:
        alike: dict[str, list[Named]] = {}
        for hider in self._hiders.values():
            alike.setdefault(hider.story(), []).append(hider.who)
        return [f"{names(those)} {story}" for story, those in alike.items()]


def _watchers(event: Event, hider: Named) -> list[Named]:
    """Who noticed the hider in this event."""
    if event.action is Action.SEARCH:
        return [roll.who for roll in event.rollers if roll.succeeded]
    noticings = [each for each in event.all_of(NoticedBy) if each.hider == hider or len(event.who) == 1]
    beaten_by = [watcher for roll in event.rollers if roll.who == hider for watcher in roll.lost_to]
    return [*(watcher for each in noticings for watcher in each.watchers), *beaten_by]


def tell(chapter: Chapter, event: Event) -> None:
    """Add an event of stealth to the scene's sneak."""
    if event.area is Area.STEALTH:
        chapter.thread("sneak", Sneak).add(event)
