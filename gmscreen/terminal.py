"""`gmscreen run`: the command language, from standard input."""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import msgspec

from gmscreen import crashes, limits, names
from gmscreen.commands import line
from gmscreen.commands.verb import Answer
from gmscreen.errors import Forbidden, Refusal
from gmscreen.game import Game
from gmscreen.model.campaign import RuleSetName, new_campaign
from gmscreen.storage.store import Store


def play(folder: Path, new: RuleSetName | None, seed: int | None, as_json: bool) -> int:
    name = folder.resolve().name[: limits.NAME]
    store = (
        Store.create(folder, new_campaign(name if names.fold(name) else "Campaign", new)) if new else Store.open(folder)
    )
    game, refused = Game(store, Random(seed)), False
    try:
        for text in _lines():
            if not line.is_blank(text):
                answer = _answer(game, text)
                refused = refused or not answer["ok"]
                print(msgspec.json.encode(answer).decode() if as_json else _for_a_person(text, answer), flush=True)
    finally:
        store.close()
    return int(refused)


def _lines() -> Iterator[str]:
    """A line past the limit is cut, to be refused without ever being held whole."""
    while text := sys.stdin.readline(limits.LINE + 2):
        rest = text
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(1 << 20)
        yield text.rstrip("\r\n")


def _answer(game: Game, text: str) -> Answer:
    try:
        if len(text) > limits.LINE:
            raise Refusal(f"The limit is {limits.LINE:,} characters in a line, and this has more.")
        if "\ufffd" in text or "\0" in text:
            raise Refusal("This line is not UTF-8 text. Save the file as UTF-8.")
        return {"ok": True, **line.run(game, text)}
    except Refusal as refusal:
        told = f"{refusal} Add “force” to overrule." if isinstance(refusal, Forbidden) else str(refusal)
        return {"ok": False, "text": told, **({"span": refusal.span} if refusal.span else {})}
    except Exception as error:
        return {"ok": False, "text": crashes.report(error, game.store.folder)}


def _for_a_person(text: str, answer: Answer) -> str:
    if answer["ok"]:
        return str(answer["text"]).replace("\n", "\n  ")
    start, end = answer.get("span", (0, 0))
    return f"Refused: {answer['text']}" + (f"\n  {text}\n  {' ' * start}{'^' * max(1, end - start)}" if end else "")
