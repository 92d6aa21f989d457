"""Verbs for who is where."""

from gmscreen import names
from gmscreen.commands import nouns
from gmscreen.commands.stealth import FEET
from gmscreen.commands.verb import Meaning, Verb
from gmscreen.commands.words import Words, as_name
from gmscreen.operations.places import Gather, SetApart, Split


def _split(words: Words) -> Meaning:
    who = nouns.who(words)
    words.offer(names.typed(scene.name) for scene in words.campaign.scenes.values())
    name = words.name("a scene")
    while words.peek():
        name += " " + as_name(words.take("a word"))
    return Split(who, name)


def _gather(words: Words) -> Meaning:
    return Gather()


def _apart(words: Words) -> Meaning:
    who = nouns.who(words)
    whom = nouns.who(words)
    return SetApart(who, whom, int(words.need(FEET, "a distance, like 40ft")["feet"]))


VERBS = (
    Verb("split WHO SCENE", "Send PCs to another scene, new or not, while you stay in this one.", _split),
    Verb("gather", "Bring every PC to this scene.", _gather),
    Verb("apart WHO WHO 40ft", "Set the distance between two characters.", _apart),
)
