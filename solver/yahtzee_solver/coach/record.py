"""The text of a game record, in and out. docs/coach.md describes it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from yahtzee_solver.coach.game import Game
from yahtzee_solver.errors import NotationError, RulesError, YahtzeeError, quoted
from yahtzee_solver.game.actions import Keep
from yahtzee_solver.game.card_text import write_card_text
from yahtzee_solver.game.dice import write_dice
from yahtzee_solver.game.house_rules import read_toml
from yahtzee_solver.game.move_text import VERB
from yahtzee_solver.game.names import squash
from yahtzee_solver.game.rules import Rules, matching_built_in
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.settings import built_in_name, unknown_rules
from yahtzee_solver.game.text_files import check_length, tidy_text

Line = tuple[int, str]  # its number, and what it says without its comment

_PADDING = " \t,;"
_HEADING = re.compile(r"[\"']?(rules|card)\b[\"'\s,;:=]*(.*)", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]")


def read_record(text: str) -> Game:
    check_length(len(text))
    lines = list(_lines(text))
    if not lines:
        raise NotationError("the record is empty, expected lines such as '11346 keep 34'")
    rules, lines = _take_rules(lines)
    game = Game(Scorecard(rules))
    for index, (number, line) in enumerate(lines):
        heading = _HEADING.fullmatch(line)
        with _naming_line(number):
            if heading is None:
                game = _step(game, line)
            elif squash(heading[1]) == "rules":
                raise NotationError("a record has one rules line, and it comes first")
            elif index:
                raise NotationError("a record has one card line, before the first roll")
            else:
                game = Game(Scorecard(rules, heading[2]))
    return game


def write_record(game: Game) -> str:
    name = matching_built_in(game.rules)
    lines = [f"rules {name}" if name else f"rules\n{game.rules.to_toml()}end"]
    if game.start.filled:
        lines.append(f"card {write_card_text(game.start.points, game.start.extra_yahtzees)}")
    for _, dice, _, action in game.decisions:
        move = str(action)
        if isinstance(action, Keep) and action.dice:
            move = f"keep {write_dice(action.dice)}"
        lines.append(f"{write_dice(dice)} {move}")
    if game.dice:
        lines.append(write_dice(game.dice))
    return "\n".join(lines) + "\n"


def built_in_rules(name: str) -> Rules:
    """Return the rules of this name. Unlike `Rules.load`, this never opens a file."""
    known = built_in_name(name)
    if known is None:
        raise RulesError(f"{unknown_rules(name)}. House rules are written out in full, not named")
    return Rules.load(known)


@lru_cache(maxsize=16)
def house_rules(toml: str) -> Rules:
    return Rules(read_toml(toml))


def _lines(text: str) -> Iterator[Line]:
    for number, line in enumerate(tidy_text(text).split("\n"), 1):
        content = line.partition("#")[0].strip().strip(_PADDING)
        if content.strip(_PADDING + "\"'"):
            yield number, content


@contextmanager
def _naming_line(number: int) -> Iterator[None]:
    try:
        yield
    except YahtzeeError as error:
        raise type(error)(f"line {number}: {error}") from None


def _take_rules(lines: list[Line]) -> tuple[Rules, list[Line]]:
    """Return the rules that a record starts with, and its other lines."""
    heading = _HEADING.fullmatch(lines[0][1])
    if heading is None or squash(heading[1]) != "rules":
        return Rules.load(), lines
    with _naming_line(lines[0][0]):
        if heading[2]:
            return built_in_rules(heading[2].strip("\"'")), lines[1:]
        end = next((index for index, (_, line) in enumerate(lines) if squash(line) == "end"), 0)
        if not end:
            raise RulesError("expected a name, or house rules on the next lines and then 'end'")
    block = lines[1:end]
    found = _rules_or_error(block)
    if isinstance(found, Rules):
        return found, lines[end + 1 :]
    # The line at fault is the first with which the block fails in this way.
    first = bisect_left(
        range(len(block)), True, key=lambda n: _rules_or_error(block[: n + 1]) == found
    )
    raise RulesError(f"line {block[first][0]}: {found}")


def _rules_or_error(block: list[Line]) -> Rules | str:
    try:
        return house_rules("".join(f"{line}\n" for _, line in block))
    except RulesError as error:
        return re.sub(r" \(at (line \d+, column \d+|end of document)\)", "", str(error))


def _step(game: Game, line: str) -> Game:
    word = VERB.search(line) or _WORD.search(line)
    if word is None:
        return game.roll(line)
    if word.start() == 0:
        raise NotationError(
            f"found {quoted(line)}, expected dice and a move, as in '11346 keep 34'"
        )
    return game.roll(line[: word.start()].rstrip(_PADDING + ":->")).play(line[word.start() :])
