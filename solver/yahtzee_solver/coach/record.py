"""The text of a game record, in and out. docs/coach.md describes it."""

import re
from collections.abc import Iterator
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

_PADDING = " \t,;"
_HEADING = re.compile(r"[\"']?(rules|card)\b[\"'\s,;:=]*(.*)", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]")


def read_record(text: str) -> Game:
    check_length(len(text))
    game = None
    has_card = False
    lines = _lines(text)
    for number, line in lines:
        heading = _HEADING.fullmatch(line)
        try:
            if heading is None:
                game = _step(game or Game(), line)
            elif squash(heading[1]) == "rules":
                if game:
                    raise NotationError("a record has one rules line, and it comes first")
                game = Game(Scorecard(_read_rules(heading[2], number, lines)))
            else:
                game = game or Game()
                if has_card or game.decisions or game.dice:
                    raise NotationError("a record has one card line, before the first roll")
                game, has_card = Game(Scorecard(game.rules, heading[2])), True
        except YahtzeeError as error:
            raise type(error)(f"line {number}: {error}") from None
    if game is None:
        raise NotationError("the record is empty, expected lines such as '11346 keep 34'")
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


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(tidy_text(text).split("\n"), 1):
        content = line.partition("#")[0].strip().strip(_PADDING)
        if content.strip(_PADDING + "\"'"):
            yield number, content


def _read_rules(name: str, number: int, lines: Iterator[tuple[int, str]]) -> Rules:
    if name:
        return built_in_rules(name.strip("\"'"))
    toml = ""
    for place, line in lines:
        if squash(line) == "end":
            return house_rules(toml)
        # Blank lines stand in for the others, so that TOML's errors count as the record does.
        toml += "\n" * (place - number if toml else place - 1) + line
        number = place
    raise RulesError("expected a rule set's name, or house rules on the next lines and then 'end'")


def _step(game: Game, line: str) -> Game:
    word = VERB.search(line) or _WORD.search(line)
    if word is None:
        return game.roll(line)
    if word.start() == 0:
        raise NotationError(
            f"found {quoted(line)}, expected dice and a move, as in '11346 keep 34'"
        )
    return game.roll(line[: word.start()].rstrip(_PADDING + ":->")).play(line[word.start() :])
