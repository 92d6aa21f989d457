"""Verbs for taking steps back, for correcting old ones, and for playing without keeping them."""

from msgspec.structs import replace

from gmscreen.commands.answers import happened
from gmscreen.commands.meaning import Answer, Meaning, Revise
from gmscreen.engine.approach import Given
from gmscreen.game import Game
from gmscreen.grammar import nouns
from gmscreen.grammar.roll_words import EDGE, NAMED_DICE, NUMBERS, given_dice
from gmscreen.grammar.verb import Verb
from gmscreen.grammar.words import Words
from gmscreen.history.new_dice import NewDice
from gmscreen.narration.events import in_full
from gmscreen.narration.titles import title


def _undo(words: Words) -> Meaning:
    return _undo_step


def _redo(words: Words) -> Meaning:
    return _redo_step


def _rehearse(words: Words) -> Meaning:
    return _begin_rehearsal if words.switch() else _end_rehearsal


def _entry_number(words: Words) -> int:
    return int(words.need(r"\d{1,9}", "the number of a log entry")[0])


def read_new_dice(words: Words) -> NewDice:
    """Read the replacement dice that follow `correct N`."""
    # Someone who rolled then may have been removed since.
    everyone = replace(words.campaign, cast={**words.campaign.cast, **words.campaign.removed})
    given: tuple[Given, ...] = ()
    named = {}
    edge_face = None
    hour = None
    extra_faces: tuple[int, ...] = ()
    while words.peek():
        if found := words.match(NUMBERS):
            given += given_dice(found[0])
        elif found := words.match(r"hour:(?P<hour>\d{1,9})"):
            hour = int(found["hour"])
        elif found := words.match(r"extra:(?P<faces>\d{1,9}(?:,\d{1,9})*)"):
            extra_faces += tuple(number.value for number in given_dice(found["faces"]))
        elif words.next != "edge" and (found := words.match(EDGE)):
            edge_face = int(found["face"])
        elif found := words.match(NAMED_DICE):
            with words.marking():
                who = nouns.only(everyone, nouns.named(everyone, found["name"]))
            if who in named:
                words.refuse(f"{everyone.cast[who].name}’s dice are given twice.")
            named[who] = given_dice(found["faces"] or found["total"])
        elif words.accept("force"):
            words.force = True
        else:
            break
    return NewDice(given, named, edge_face, hour, extra_faces=extra_faces)


def _correct(words: Words) -> Meaning:
    number = _entry_number(words)
    if not words.peek():
        words.take("the new dice")
    return Revise(number, read_new_dice(words))


def _retract(words: Words) -> Meaning:
    return Revise(_entry_number(words), None)


def _legendary_resistance(words: Words) -> Meaning:
    who = nouns.one(words)

    def resist(game: Game) -> Answer:
        entry = game.resist(who)
        return {**happened(entry.revised[0]), "entry": entry.number}

    return resist


def _undo_step(game: Game) -> Answer:
    return {"text": f"Undone: {title(game.undo().event)}", "entry": game.entries}


def _redo_step(game: Game) -> Answer:
    return {"text": f"Redone: {in_full(game.redo().event)}", "entry": game.entries}


def _begin_rehearsal(game: Game) -> Answer:
    game.rehearse()
    return {"text": "Rehearsing: play will be thrown away, and what you prepare will be kept."}


def _end_rehearsal(game: Game) -> Answer:
    kept = game.end_rehearsal()
    if kept is None:
        return {"text": "The rehearsal is over, and has left no trace."}
    return {"text": f"The rehearsal is over. {in_full(kept.event)}", "entry": kept.number}


UNDO = Verb("undo", "Take the last step back.", _undo)
REDO = Verb("redo", "Do it again, with the same dice.", _redo)
CORRECT = Verb(
    "correct N FACE...|=TOTAL|WHO:FACE... [extra:3] [hour:2]",
    "Give log entry N other dice, and play on from it again.",
    _correct,
)
LEGENDARY_RESISTANCE = Verb(
    "legendary-resistance WHO", "Make the save that it has just failed a success.", _legendary_resistance
)
RETRACT = Verb("retract N", "Take log entry N out, and play everything since again.", _retract)
REHEARSE = Verb(
    "rehearse on|off", "Try play out. At the end it is thrown away, and what you prepared is kept.", _rehearse
)
