"""The verb for notes in the log."""

from gmscreen.features.campaign.notes import Note
from gmscreen.grammar.verb import Parsed, Verb
from gmscreen.grammar.words import Words


def _note(words: Words) -> Parsed:
    return Note(words.rest("the note"))


VERBS = (Verb("note TEXT", "Write in the log.", _note),)
