"""The titles, sentences and verdicts that tell the GM of stealth."""

from msgspec.structs import replace

from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import stealth as changes
from gmscreen.model.changes.stealth import HidingState
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.model.rolls import Roll
from gmscreen.rules.outcome import Tone
from gmscreen.wording.common import names
from gmscreen.wording.rolls import breakdown
from gmscreen.wording.verdicts import Tile, Verdict, figure, share_tone

TITLES = {
    Action.HIDE: "{who} <tries|try> to hide",
    Action.MOVE: "{who} moves {subject} ft",
    Action.REROLL: "{who} rerolls {subject}, {detail}",
    Action.SEARCH: "{who} <searches|search> for {whom}",
    Action.COVER: "{who} <has|have> {subject} cover",
    Action.NOISE: "{who} <makes|make> a noise",
    Action.ATTACK: "{who} attacks",
    Action.ATTACK_WITH_KEYWORD: "{who} attacks with the Hidden keyword",
    Action.END_ACTION: "{who} <ends|end> the action",
    Action.REVEAL: "{who} <is|are> revealed",
}


_MOST_LETTERS = 120  # of who noticed whom, so that the tiles stay in view
# The tone of each state, from the hider's side.
TONES: dict[HidingState, Tone] = {"hidden": "strong", "partly hidden": "weak", "exposed": "weak", "visible": "failure"}


def sentence(change: changes.StealthChange) -> str:
    match change:
        case changes.HidingNow():
            return _hiding_sentence(change)
        case changes.NoticedBy():
            return _noticed_sentence(change)
        case changes.AttackEdge(edge=False):
            return ""
        case changes.AttackEdge(_, against):
            return f"The attack has Edge against {names(against)}" if against else "The attack has Edge"


def _hiding_sentence(change: changes.HidingNow) -> str:
    name = change.who.name
    match change.state:
        case "visible":
            return f"{name} is visible"
        case "exposed":
            return f"{name} is exposed until the action ends"
        case "hidden":
            return f"{name} is hidden, Stealth {change.total}"
        case "partly hidden":
            return f"{name} is hidden only from {names(change.hidden_from)}"


def _noticed_sentence(change: changes.NoticedBy) -> str:
    start = f"{change.hider.name} is noticed" if change.hider else "Noticed"
    text = f"{start} by {names(change.watchers)}"
    if change.only_heard_by == change.watchers:
        return f"{text} (only heard)"
    if change.only_heard_by:
        return f"{text} (only heard by {names(change.only_heard_by)})"
    return text


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    """The answer that the log shows for a step of stealth. Any other event keeps its `plain` one."""
    states = event.all_of(changes.HidingNow)
    if not states:
        return plain
    if event.action is Action.SEARCH:
        return _search_verdict(campaign, event, states[0], plain)
    if attack := event.first_of(changes.AttackEdge):
        return _attack_verdict(campaign, event, states[0], attack, plain)
    if len(states) > 1:
        return _group_verdict(campaign, event, states, plain)
    (now,) = states
    tone = TONES[now.state]
    return replace(plain, headline=_hider_headline(campaign, event, now), tone=tone, sum=plain.sum or plain.title)


def _other_sentences(event: Event, plain: Verdict) -> list[str]:
    """What is told beside the sneak itself, such as a rule that was overruled."""
    own = [sentence(change) for change in event.changes if isinstance(change, changes.StealthChange)]
    return [text for text in plain.told if text not in own]


def _who_noticed(event: Event, hider: Named) -> changes.NoticedBy | None:
    """Who noticed that hider in this step. A log that does not say whom they noticed has it in the roll."""
    for change in event.all_of(changes.NoticedBy):
        if change.hider == hider or len(event.who) == 1:
            return change
    for roll in event.rollers:
        if roll.who == hider and roll.lost_to:
            return changes.NoticedBy(roll.lost_to)
    return None


def _hider_headline(campaign: Campaign, event: Event, now: changes.HidingNow) -> str:
    """How it went for one hider."""
    if now.state == "exposed":
        return "Exposed"
    if noticing := _who_noticed(event, now.who):
        if not campaign.rules.stealth.hearing:
            return "Noticed"
        return "Only heard" if noticing.only_heard_by == noticing.watchers else "Seen"
    if now.state == "hidden":
        return "Hidden" if event.action is Action.HIDE else "Still hidden"
    if now.state == "partly hidden":
        return "Partly hidden"
    return "Heard" if event.action is Action.NOISE else "In view"


def _group_verdict(campaign: Campaign, event: Event, states: list[changes.HidingNow], plain: Verdict) -> Verdict:
    hidden = sum(now.state == "hidden" for now in states)
    headline = "All hidden" if hidden == len(states) else f"{hidden} of {len(states)} hidden"
    return Verdict(
        headline,
        share_tone(hidden, len(states)),
        told=(*_who_noticed_whom(event), *_other_sentences(event, plain)),
        sum=plain.title,
        tiles=tuple(_hider_tile(campaign, event, now) for now in states),
    )


def _who_noticed_whom(event: Event) -> list[str]:
    """Watchers who noticed the same hiders share a sentence, and those that do not fit are counted."""
    noticed: dict[Named, list[Named]] = {}
    for roll in event.rollers:
        for watcher in roll.lost_to:
            noticed.setdefault(watcher, []).append(roll.who)
    alike: dict[tuple[Named, ...], list[Named]] = {}
    for watcher, hiders in noticed.items():
        alike.setdefault(tuple(hiders), []).append(watcher)
    sentences: list[str] = []
    untold = 0
    for those, watchers in alike.items():
        verb = "notices" if len(watchers) == 1 else "notice"
        text = f"{names(watchers)} {verb} {names(those)}"
        if sentences and sum(map(len, sentences)) + len(text) > _MOST_LETTERS:
            untold += len(watchers)
        else:
            sentences.append(text)
    if untold:
        sentences.append(f"{count(untold, 'more watcher')} noticed someone: point at a tile for who")
    return sentences


def _hider_tile(campaign: Campaign, event: Event, now: changes.HidingNow) -> Tile:
    details = [_hiding_sentence(now)]
    total = now.total
    word = _hider_headline(campaign, event, now)
    if noticing := _who_noticed(event, now.who):
        details.append(_noticed_sentence(noticing))
        seers = [who for who in noticing.watchers if who not in noticing.only_heard_by]
        if len(noticing.watchers) > 1:
            word += f" by {len(seers or noticing.watchers)}"
    for roll in event.rollers:
        if roll.who == now.who:
            total = roll.total
            details.append(breakdown(roll))
    tone = TONES[now.state]
    shown = "" if total is None else figure(total)
    return Tile(now.who.name, shown, word, tone, "\n".join(details))


def _attack_verdict(
    campaign: Campaign, event: Event, now: changes.HidingNow, attack: changes.AttackEdge, plain: Verdict
) -> Verdict:
    told = (_hiding_sentence(now), *_other_sentences(event, plain))
    if not attack.edge:
        return Verdict(plain.title, told=told)
    tone: Tone = "strong"
    return Verdict(f"{now.who.name} attacks with Edge", tone, told=(sentence(attack), *told), sum=plain.title)


def _search_verdict(campaign: Campaign, event: Event, now: changes.HidingNow, plain: Verdict) -> Verdict:
    by_searcher: dict[Named, list[Roll]] = {}
    for roll in event.rollers:
        by_searcher.setdefault(roll.who, []).append(roll)
    tiles = tuple(_searcher_tile(campaign, rolls) for rolls in by_searcher.values())
    finds = [roll for roll in event.rollers if roll.succeeded]
    headline = f"Misses {now.who.name}" if len(tiles) == 1 else f"All miss {now.who.name}"
    told = plain.told
    if finds:
        headline = _searcher_headline(campaign, finds)
        finders = dict.fromkeys(roll.who for roll in finds)
        verb = "finds" if len(finders) == 1 else "find"
        told = (f"{names(finders)} {verb} {now.who.name}", *told)
    tone: Tone = "strong" if finds else "failure"
    if len(tiles) > 1:
        return Verdict(headline, tone, told=told, sum=f"{len(tiles)} search for {now.who.name}", tiles=tiles)
    (tile,) = tiles
    return Verdict(headline, tone, tile.figure, told, f"{plain.title} · {tile.detail}")


def _searcher_headline(campaign: Campaign, finds: list[Roll]) -> str:
    if not finds:
        return "Misses"
    if all(roll.skill == campaign.rules.stealth.hearing for roll in finds):
        return "Only heard"
    return "Found"


def _searcher_tile(campaign: Campaign, rolls: list[Roll]) -> Tile:
    """One searcher's tile. Of the senses rolled, it shows the best that found the hider, or else the best."""
    finds = [roll for roll in rolls if roll.succeeded]
    best = max(roll.total for roll in finds or rolls)
    detail = "; ".join(f"{roll.skill} {figure(roll.total)}: {breakdown(roll)}" for roll in rolls)
    tone: Tone = "strong" if finds else "failure"
    return Tile(rolls[0].who.name, figure(best), _searcher_headline(campaign, finds), tone, detail)
