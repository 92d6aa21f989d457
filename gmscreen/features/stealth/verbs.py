"""Verbs for hiding, and for finding those who hide."""

from gmscreen.features.stealth.exposure import AttackFromHiding, Cover, EndAction, Noise, Reveal
from gmscreen.features.stealth.sneaking import Hide, Move, Search
from gmscreen.grammar import nouns
from gmscreen.grammar.roll_words import Reader
from gmscreen.grammar.verb import Parsed, Verb, rolled
from gmscreen.grammar.words import Words
from gmscreen.rules.stealth import COVERS

FEET = r"(?P<feet>\d{1,9})(?:ft|feet|')"  # 15ft, 15feet or 15'


def _stances(words: Words) -> list[str]:
    """The ways to hide that the rest of the line may name. A lone “s” is sniping, though “still” starts with it too."""
    rules = words.rules.stealth
    if "s" in (words.next, *words.after_next.split()):
        return [stance for stance in rules.stances if stance != rules.still]
    return list(rules.stances)


def _hide(words: Words) -> Parsed:
    who = nouns.who(words)
    reader = Reader(words, who, words.rules.roles.stealth, own=_stances(words))
    return rolled(Hide(who, tuple(reader.chosen), approach=reader.approach), reader)


def _cover(words: Words) -> Parsed:
    who = nouns.who(words)
    cover = words.choose(((level, level) for level in COVERS), "cover")
    return Cover(who, cover, own_action=not words.accept("now"))


def _move(words: Words) -> Parsed:
    who = nouns.one(words)
    feet = int(words.need(FEET, "a distance, like 15ft")["feet"])
    reader = Reader(words, [who], words.rules.roles.stealth, own=_stances(words))
    return rolled(Move(who, feet, tuple(reader.chosen), approach=reader.approach), reader)


def _noise(words: Words) -> Parsed:
    return Noise(nouns.who(words))


def _attack(words: Words) -> Parsed:
    who = nouns.one(words)
    sniping = words.rules.stealth.sniping
    if sniping and words.accept(sniping):
        if words.campaign.position(words.campaign.cast[who]).hiding is None:
            words.refuse("Only someone who is hidden can snipe.")
        reader = Reader(words, [who], words.rules.roles.stealth)
        return rolled(Move(who, 0, (sniping,), approach=reader.approach), reader)
    return AttackFromHiding(who, bool(words.accept("keyword")))


def _done(words: Words) -> Parsed:
    return EndAction(nouns.who(words))


def _reveal(words: Words) -> Parsed:
    return Reveal(nouns.who(words))


def _search(words: Words) -> Parsed:
    who = nouns.who(words)
    hider = nouns.one(words)
    reader = Reader(words, own=words.rules.stealth.all_senses)
    # Naming several senses is the same as naming none.
    sense = reader.chosen[0] if len(set(reader.chosen)) == 1 else ""
    return rolled(Search(who, hider, sense, approach=reader.approach), reader)


VERBS = (
    Verb("hide WHO", "Roll to become hidden from every enemy in the scene.", _hide),
    Verb(
        "cover WHO none|basic|superior [now]", "Set cover. With now, it is lost outside the hider's own action.", _cover
    ),
    Verb("move WHO 15ft", "Move while hidden, rerolling if it is far.", _move),
    Verb("noise WHO", "Make more than a whisper.", _noise),
    Verb("attack WHO [keyword]", "Attack from hiding.", _attack),
    Verb("done WHO", "End a hider's action.", _done),
    Verb("reveal WHO", "End hiding at once.", _reveal),
    Verb("search WHO HIDER", "Roll to find someone hidden.", _search),
)
