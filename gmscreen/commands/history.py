"""Verbs for taking steps back, and for playing without keeping them."""

from gmscreen.commands.verb import Answer, Meaning, Verb
from gmscreen.commands.words import Words
from gmscreen.game import Game


def _undo(words: Words) -> Meaning:
    return _undo_step


def _redo(words: Words) -> Meaning:
    return _redo_step


def _rehearse(words: Words) -> Meaning:
    return _begin_rehearsal if words.switch() else _end_rehearsal


def _undo_step(game: Game) -> Answer:
    step = game.undo()
    return {"text": f"Undone: {step.entry.event.title}"}


def _redo_step(game: Game) -> Answer:
    step = game.redo()
    return {"text": f"Redone: {step.entry.event.text}"}


def _begin_rehearsal(game: Game) -> Answer:
    game.rehearse()
    return {"text": "Rehearsing: nothing is saved."}


def _end_rehearsal(game: Game) -> Answer:
    game.end_rehearsal()
    return {"text": "The rehearsal is over, and has left no trace."}


UNDO = Verb("undo", "Take the last step back.", _undo)
REDO = Verb("redo", "Do it again, with the same dice.", _redo)
REHEARSE = Verb("rehearse on|off", "Play without saving, then throw it away.", _rehearse)
