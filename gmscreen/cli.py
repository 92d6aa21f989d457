"""The terminal commands. Only the window imports Qt."""

import argparse
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from gmscreen import __version__
from gmscreen.errors import Refusal
from gmscreen.folders import UI_PACKAGE

_OTHER_COMMANDS = """other commands:
  gmscreen run CAMPAIGN ...   play commands from standard input, without a window
  gmscreen import FILE ...    read characters from a stat block, a spreadsheet or an export, or an adventure's rooms
Each has its own --help."""


def main(arguments: Sequence[str] | None = None, home: Path | None = None) -> int:
    """Run a command and return its exit code. `home` is the campaigns' folder, by default the user's data folder."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    _use_utf_8()
    try:
        if arguments[:1] == ["run"]:
            return _run(arguments[1:], home)
        if arguments[:1] == ["import"]:
            return _import(arguments[1:], home)
        return _window(arguments, home)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _use_utf_8() -> None:
    """Switch the standard streams to UTF-8, since pipes on Windows default to a code page that lacks many letters."""
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")


def _run(arguments: list[str], home: Path | None) -> int:
    from gmscreen.rules.sets import RULE_SETS

    parser = argparse.ArgumentParser("gmscreen run", description="Play commands from standard input.")
    parser.add_argument("campaign", type=Path, help="the campaign's folder")
    parser.add_argument("--new", choices=RULE_SETS, type=str.lower, help="make a new campaign with these rules")
    parser.add_argument("--seed", type=int, help="make the app's dice repeatable")
    parser.add_argument("--json", action="store_true", help="answer each line with one JSON object")
    options = parser.parse_args(arguments)
    if sys.stdin is None:
        raise Refusal("There is no standard input to play. Install GM Screen with pip to use it from a terminal.")
    from gmscreen import terminal

    return terminal.play(options.campaign, options.new, options.seed, options.json, home or _usual_home())


def _import(arguments: list[str], home: Path | None) -> int:
    from gmscreen.rules.sets import RULE_SETS

    parser = argparse.ArgumentParser("gmscreen import", description="Read characters, spells or an adventure.")
    parser.add_argument("file", type=Path, help="a file or a folder: text, PDF, Word, a party sheet, JSON or XML")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--rules", choices=RULE_SETS, type=str.lower, help="show them under these rules; save nothing")
    where.add_argument("--into", type=Path, metavar="CAMPAIGN", help="add them to the campaign in this folder")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--adventure", action="store_true", help="read rooms from PDF, Word, Markdown, text or a folder")
    kind.add_argument("--library", action="store_true", help="add them to the library, of --rules or of their own game")
    kind.add_argument("--plain", choices=("ranks", "totals"), help="what a sheet's numbers without a sign are")
    parser.add_argument("--pages", metavar="3-10,14", help="read only these pages of a PDF")
    parser.add_argument("--json", action="store_true", help="answer with one JSON object")
    options = parser.parse_args(arguments)
    if options.library and options.into:
        parser.error("--library and --into are two places to add them: choose one")
    if not (options.library or options.rules or options.into):
        parser.error("one of the arguments --rules --into --library is required")
    from gmscreen import import_command

    if options.library:
        return import_command.run_library(
            options.file, options.rules, home or _usual_home(), options.json, options.pages
        )
    if options.adventure:
        return import_command.run_adventure(
            options.file, options.rules, options.into, options.json, home or _usual_home(), options.pages
        )
    return import_command.run(options.file, options.rules, options.into, options.plain, options.json, options.pages)


def _usual_home() -> Path:
    from platformdirs import user_data_path

    return user_data_path("GM Screen", appauthor=False)


def _window(arguments: list[str], home: Path | None) -> int:
    parser = argparse.ArgumentParser(
        "gmscreen",
        description="Open the GM's window.",
        epilog=_OTHER_COMMANDS,
        formatter_class=argparse.RawTextHelpFormatter,
    )
    parser.add_argument("campaign", type=Path, nargs="?", help="a campaign's folder; by default, the last one")
    parser.add_argument("--version", action="version", version=f"GM Screen {__version__}")
    options = parser.parse_args(arguments)
    home = home or _usual_home()
    gc.disable()  # The garbage collector only slows the start. Once the window is open, it collects for itself.
    return int(import_module(f"{UI_PACKAGE}.app").start(home, options.campaign))
