"""Verbs about the game itself: looking, undoing, showing the players, and house rules."""

from gmscreen import names
from gmscreen.commands import answers, nouns
from gmscreen.commands.verb import Answer, Meaning, Verb
from gmscreen.commands.words import Words, as_name
from gmscreen.game import Game
from gmscreen.operations.house import SetRules
from gmscreen.players import cards, sharing
from gmscreen.rules.book import HouseRule, Row


def _status(words: Words) -> Meaning:
    nouns.offer_cast(words)
    if not words.peek():
        return answers.overall
    found = [answers.character(words.campaign, words.campaign.cast[who]) for who in nouns.who(words)]
    return lambda game: {**found[0], "text": "\n".join(answer["text"] for answer in found)}


def _show(game: Game, card: cards.Card) -> Answer:
    game.show(card)
    return answers.players(card)


def _share(words: Words) -> Meaning:
    campaign = words.campaign
    match words.try_one_of(("ladder", "journey", "facts", "read-aloud"), "thing to share"):
        case "ladder":
            card: cards.Card = sharing.ladder(campaign, nouns.one(words))
        case "journey":
            card = sharing.journey(campaign)
        case "facts":
            topics = (topic.name for scene in campaign.scenes.values() for topic in scene.topics)
            card = sharing.learned(campaign, words.one_of(topics, "topic"))
        case "read-aloud":
            card = sharing.read_aloud(campaign)
        case _:
            return lambda game: _show(game, game.latest_card())
    return lambda game: _show(game, card)


def _rehearse(words: Words) -> Meaning:
    begin = words.switch()

    def carry_out(game: Game) -> Answer:
        (game.rehearse if begin else game.end_rehearsal)()
        return {"text": "Rehearsing: nothing is saved." if begin else "The rehearsal is over, and has left no trace."}

    return carry_out


def _listing(rows: list[Row]) -> Meaning:
    text = "\n".join(f"{row.key} = {row.text} ({row.origin})" for row in rows)
    return lambda game: {"text": text, "rules": {row.key: {"value": row.text, "origin": row.origin} for row in rows}}


def _rule(words: Words) -> Meaning:
    book = words.rules.book
    words.offer(row.key for row in book.rows())
    if not words.peek():
        return _listing(list(book.rows()))
    key = words.take("a rule")
    table, _, rest = key.partition(".")
    if table.lower() in book.tables and not rest and not words.peek():
        return _listing(list(book.tables[table.lower()].rows.values()))
    rows = [(row.key, row) for row in book.rows()]
    exact = [row for name, row in rows if names.fold(key).replace(" ", "") in (_run_on(name), _run_on(row.name))]
    with words.marking():
        if len(exact) == 1:
            row = exact[0]
        elif rest and table.lower() in book.tables and book.tables[table.lower()].new_row:
            name = as_name(rest)
            row = book.row(table.lower(), name[:1].upper() + name[1:])
        else:
            row = names.pick(key, rows, "rule")
    if words.accept("reset"):
        return SetRules(reset=((row.table, row.name),))
    if not words.peek():
        return _listing([row])
    cells = list(row.cells)
    if len(cells) > 1 and (column := words.accept(*(names.typed(column.name) for column in row.columns))):
        cells[[names.typed(each.name) for each in row.columns].index(column)] = words.rest("a value")
    else:
        cells[:] = words.rest("a value").split("/") if len(cells) > 1 else [words.rest("a value")]
    return SetRules((HouseRule(row.table, row.name, tuple(cells)),))


def _run_on(name: str) -> str:
    return names.fold(name).replace(" ", "")


PLAYERS = (
    Verb(
        "share [ladder NPC|journey|facts TOPIC|read-aloud]", "Show the players the last roll or odds, or that.", _share
    ),
    Verb("blank", "Blank the player window.", lambda words: lambda game: _show(game, cards.Blank())),
    Verb("players", "Say what the players see.", lambda words: lambda game: answers.players(game.card)),
)
OTHER = (
    Verb("status [WHO]", "Tell what is in force.", _status),
    Verb(
        "undo",
        "Take the last step back.",
        lambda words: lambda game: {"text": f"Undone: {game.undo().entry.event.title}"},
    ),
    Verb(
        "redo",
        "Do it again, with the same dice.",
        lambda w: lambda game: {"text": f"Redone: {game.redo().entry.event.text}"},
    ),
    Verb("rule [KEY [[COLUMN] VALUE|reset]]", "List the rules, or make a house rule.", _rule),
    Verb("rehearse on|off", "Play without saving, then throw it away.", _rehearse),
)
