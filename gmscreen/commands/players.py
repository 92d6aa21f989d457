"""Verbs for what the player window shows."""

from functools import partial

from gmscreen.commands import answers
from gmscreen.commands.meaning import Answer, Meaning
from gmscreen.commands.pictures import named_portrait, numbered_picture
from gmscreen.errors import Refusal
from gmscreen.features.scenes.pictures import Placed
from gmscreen.game import Game
from gmscreen.grammar import nouns
from gmscreen.grammar.verb import Verb
from gmscreen.grammar.words import Words
from gmscreen.players import cards, sharing
from gmscreen.players.order import order
from gmscreen.table.pictures import gap_of, show_picture


def _share(words: Words) -> Meaning:
    campaign = words.campaign
    card: cards.Card
    match words.try_one_of(
        ("ladder", "journey", "facts", "read-aloud", "order", "picture", "portrait", "map", "risk", "row"),
        "thing to share",
    ):
        case "ladder":
            card = sharing.ladder(campaign, nouns.one(words))
        case "journey":
            card = sharing.journey(campaign)
        case "facts":
            topics = [topic.name for scene in campaign.scenes.values() for topic in scene.topics]
            card = sharing.learned(campaign, words.one_of(topics, "topic"))
        case "read-aloud":
            card = sharing.read_aloud(campaign)
        case "order":
            card = order(campaign)
        case "picture":
            return partial(_show_picture, placed=numbered_picture(words))
        case "portrait":
            return partial(_show_picture, placed=named_portrait(words))
        case "map":
            return partial(_show_map, key=_map_named(words))
        case "risk":
            return _show_risk
        case "row":
            return _show_row
        case _:
            return _show_latest
    return partial(_show, card=card)


def _map_named(words: Words) -> int:
    """The map that is named, or else the one with the live scene's pin, or else the only one."""
    campaign = words.campaign
    keys = {each.name: each.id for each in campaign.maps.values()}
    if not keys:
        raise Refusal("The campaign has no map.")
    usual = campaign.map_of(campaign.live) or (next(iter(campaign.maps.values())) if len(keys) == 1 else None)
    return usual.id if usual and not words.peek() else keys[words.one_of(keys, "map")]


def _show_map(game: Game, key: int) -> Answer:
    game.show_map(key)
    return answers.players(game.card)


def _blank(words: Words) -> Meaning:
    return partial(_show, card=cards.BlankCard())


def _players(words: Words) -> Meaning:
    return _tell_what_is_shown


def _show(game: Game, card: cards.Card) -> Answer:
    game.show(card)
    return answers.players(card)


def _show_picture(game: Game, placed: Placed) -> Answer:
    if gap := gap_of(game.attachments, placed.picture.file):
        raise Refusal(placed.gap(gap))
    show_picture(game, placed)
    return answers.players(game.card)


def _show_risk(game: Game) -> Answer:
    from gmscreen.players.risk import fight_sneak_or_talk

    return _show(game, fight_sneak_or_talk(game.campaign, game.campaign.live, game.library))


def _show_row(game: Game) -> Answer:
    entry = game.last_step_but_fog()
    return _show(game, sharing.table_row(entry.event if entry else None))


def _show_latest(game: Game) -> Answer:
    return _show(game, game.latest_card())


def _tell_what_is_shown(game: Game) -> Answer:
    return answers.players(game.card)


VERBS = (
    Verb(
        "share [ladder NPC|journey|facts TOPIC|read-aloud|order|picture N|portrait WHO|map [NAME]|risk|row]",
        "Show the players the last roll or odds, or that.",
        _share,
    ),
    Verb("blank", "Blank the player window.", _blank),
    Verb("players", "Say what the players see.", _players),
)
