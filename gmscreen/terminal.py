"""`gmscreen run`: the command language, from standard input."""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec

from gmscreen import crashes, limits, names
from gmscreen.commands import line
from gmscreen.commands.meaning import Answer
from gmscreen.errors import Forbidden, Refusal
from gmscreen.game import Game
from gmscreen.model.campaign import new_campaign
from gmscreen.storage import conflicts
from gmscreen.storage.store import Store
from gmscreen.table.table import Table

_SKIPPED_AT_ONCE = 1_000_000  # characters of a line that is too long


def play(folder: Path, new: str | None, seed: int | None, as_json: bool, home: Path | None = None) -> int:
    """Answers each line of standard input. The exit code is 1 if any was refused."""
    exit_code = 0
    with closing(_create(folder, new) if new else _open(folder)) as store:
        table = Table(Game(store, Random(seed), home=home))
        if conflict := table.game.library.conflict():
            print(f"Warning: {conflict}", file=sys.stderr)
        for text in _lines():
            if line.is_blank(text):
                continue
            answer = _answer(table, text)
            if not answer["ok"]:
                exit_code = 1
            print(msgspec.json.encode(answer).decode() if as_json else _as_plain_text(text, answer), flush=True)
        if table.game.rehearsing:
            table.game.end_rehearsal()
    return exit_code


def _create(folder: Path, rules: str) -> Store:
    name = folder.resolve().name[: limits.NAME]
    if not names.fold(name):
        name = "Campaign"
    return Store.create(folder, new_campaign(name, rules))


def _open(folder: Path) -> Store:
    if warning := conflicts.warning(folder):
        print(warning, file=sys.stderr)
    return Store.open(folder)


def _lines() -> Iterator[str]:
    """Yield the lines of standard input. An overlong line is truncated, so it is refused without filling memory."""
    while text := sys.stdin.readline(limits.LINE + len("\r\n")):
        rest = text
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(_SKIPPED_AT_ONCE)
        yield text.rstrip("\r\n")


def _answer(table: Table, text: str) -> Answer:
    try:
        if len(text) > limits.LINE:
            raise Refusal(f"The limit is {limits.LINE:,} characters in a line, and this has more.")
        if "\N{REPLACEMENT CHARACTER}" in text or "\0" in text:
            raise Refusal("This line is not UTF-8 text. Save the file as UTF-8.")
        return {"ok": True, **line.run(table, text)}
    except Refusal as refusal:
        return _refused(refusal)
    except Exception as error:
        return {"ok": False, "text": crashes.report(error, table.game.store.folder)}


def _refused(refusal: Refusal) -> Answer:
    answer: Answer = {"ok": False, "text": str(refusal)}
    if isinstance(refusal, Forbidden):
        answer["text"] = f"{refusal} Add “force” to overrule."
    if refusal.span:
        answer["span"] = refusal.span
    return answer


def _as_plain_text(text: str, answer: Answer) -> str:
    """Format an answer as plain text, with carets under the word that was refused."""
    if answer["ok"]:
        return str(answer["text"]).replace("\n", "\n  ")
    refused = f"Refused: {answer['text']}"
    start, end = answer.get("span", (0, 0))
    if not end:
        return refused
    pointer = " " * start + "^" * max(1, end - start)
    return f"{refused}\n  {text}\n  {pointer}"
