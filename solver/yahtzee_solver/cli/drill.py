"""`yahtzee drill`."""

import argparse
import os
import sys
from pathlib import Path
from typing import NamedTuple

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli import outputs
from yahtzee_solver.cli.review import add_player, own_games
from yahtzee_solver.coach import drills
from yahtzee_solver.coach.drill_progress import Progress
from yahtzee_solver.coach.drills import Drill, Verdict, answer, hint
from yahtzee_solver.errors import YahtzeeError, joined, whole_number
from yahtzee_solver.notation.text import parse_file
from yahtzee_solver.presentation import text
from yahtzee_solver.presentation.drills import drill_text, progress_text, verdict_text
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.safe_files import FileKind, taking_turns, write_file

EXAMPLES = """\
answer with the dice to keep (66), a box (full house) or reroll all. q stops.
hint gives a clue, why explains your last answer, and undo takes it back.

examples:
  yahtzee drill --rules official
  yahtzee drill --habit "zeroes the wrong box"
  yahtzee drill games/*.txt --player Ann
  yahtzee drill --rules official --progress"""
_HELP = """\
Type the dice to keep, a box, or 'reroll all'. q stops.
'hint' gives a clue, 'why' explains your last answer, and 'undo' takes it back."""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="records, to drill the mistakes made in them"
    )
    add_player(parser)
    shared.add_rules(parser, default="those that the records name, or else basic")
    parser.add_argument("--habit", metavar="WORDS", help="drill one habit, by part of its name")
    shared.add_number(parser, "--seed", "deal the same new positions again")
    parser.add_argument("--progress", action="store_true", help="only show the progress, by habit")
    parser.add_argument(
        "--progress-file", metavar="FILE", help="where to keep it (default: in your data folder)"
    )


def run(options: argparse.Namespace) -> None:
    if options.player is not None and not options.files:
        raise YahtzeeError("--player picks the moves in records: give the records too")
    seed = None if options.seed is None else whole_number(options.seed, "the seed", 0, 2**64 - 1)
    games = [game for _, game in own_games(options)] if options.files else None
    rules = games[0].rules if games else shared.read_rules(options)
    if games and len(names := {game.rules: game.rules.name for game in games}) > 1:
        raise YahtzeeError(f"the records are under {joined(names.values())}: drill one at a time")
    rules.refuse_columns("drill")
    path = _progress_path(options.progress_file)
    progress = _load(path, rules)
    if options.progress:
        shared.show(progress_text(progress))
        return
    path = outputs.check(options, path, _progress_file(rules))
    if dealt := drills.deal(progress, options.habit, games, seed):
        _play_round(dealt, rules, path)
    else:
        shared.show(drills.why_none(rules, options.habit, games is not None))


class _Answer(NamedTuple):
    verdict: Verdict
    before: str  # the text of the progress
    after: str


def _play_round(dealt: list[Drill], rules: Rules, path: Path) -> None:
    shared.show(f"Find the move with the best average under {rules}.\n{_HELP}")
    answers, shown = list[_Answer](), None
    while (place := len(answers)) < len(dealt):
        if place != shown:
            shared.show(f"\n{drill_text(dealt[place], (shown := place) + 1, len(dealt))}")
        if (typed := _typed_line()) is None:
            break
        word = typed.casefold().split()[0].rstrip("?!.")
        if word == "help" or typed == "?":
            shared.show(_HELP)
        elif word == "hint":
            shared.show(text.sentences([hint(dealt[place])]))
        elif word in ("why", "undo") and not answers:
            shared.show(f"'{word}' is for your last answer, and there is none yet. Try 'hint'.")
        elif word == "why":
            reasons = answers[-1].verdict.details.splitlines()
            shared.show(text.sentences([f"In position {place}:", *reasons]))
        elif word == "undo" and _take_back(answers[-1], rules, path):
            answers.pop()
            shared.show("Your last answer no longer counts.")
        elif word == "undo":
            shared.show("Another drill has saved its progress since, so that answer must stand.")
        elif answered := _answer(dealt[place], typed, path):
            answers.append(answered)
            shared.show(verdict_text(answered.verdict))
    right = sum(each.verdict.is_right for each in answers)
    shared.show(f"\n{right} of {len(answers)} right.\n\n{progress_text(_load(path, rules))}")


def _answer(drill: Drill, typed: str, path: Path) -> _Answer | None:
    """Each answer is saved at once, into the file as it is then: another drill may be running."""
    with taking_turns(path):
        progress = _load(path, drill.position.card.rules)
        before = progress.to_text()
        try:
            verdict = answer(progress, drill, typed)
        except YahtzeeError as error:
            shared.complain("error", error)
            return None
        write_file(path, _progress_file(progress.rules), (after := progress.to_text()).encode())
    return _Answer(verdict, before, after)


def _take_back(answered: _Answer, rules: Rules, path: Path) -> bool:
    with taking_turns(path):
        if is_latest := _load(path, rules).to_text() == answered.after:
            write_file(path, _progress_file(rules), answered.before.encode())
    return is_latest


def _typed_line() -> str | None:
    """Return None if the player stops."""
    while sys.stdin is not None:
        print("Your move: ", end="", flush=True)
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace")
        if not (line and sys.stdin.isatty()):
            print()
        typed = line.replace("\ufeff", "").strip()
        if not line or typed.casefold() in ("q", "quit", "exit", "\x1a"):
            break
        if typed:
            return typed
    return None


def _progress_path(given: str | None) -> Path:
    from platformdirs import user_data_path

    if given is None:
        return user_data_path("yahtzee-solver", appauthor=False) / "drills.json"
    return Path(os.path.expanduser(given))


def _progress_file(rules: Rules) -> FileKind:
    return FileKind("progress in drills", lambda path: _load(path, rules) is not None)


def _load(path: Path, rules: Rules) -> Progress:
    if not os.path.exists(path):
        return Progress(rules)
    if not path.is_file():
        raise YahtzeeError(f"cannot read {path}: it is not a regular file")
    if not path.stat().st_size:
        return Progress(rules)
    try:
        return parse_file(path, "the progress", lambda held: Progress.parse(held, rules))
    except YahtzeeError as error:
        raise YahtzeeError(
            f"{error}. To start the drills afresh, give another --progress-file, or move this one"
        ) from None
