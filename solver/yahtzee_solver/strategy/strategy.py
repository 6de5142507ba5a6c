"""A strategy that a person can learn: its play, its words, its file and what it scores."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from threadpoolctl import threadpool_limits

from yahtzee_solver.engine.lookups import expected_remaining
from yahtzee_solver.engine.progress import progress_bar
from yahtzee_solver.errors import TooLargeError, whole_number
from yahtzee_solver.evaluation.exact import score_distribution
from yahtzee_solver.evaluation.grading import standard_error
from yahtzee_solver.game.state import State
from yahtzee_solver.lazy import cached_property
from yahtzee_solver.limits import MAX_KEEP_RULES
from yahtzee_solver.notation.text import parse_file, read_text
from yahtzee_solver.notation.toml import read_toml, write_toml
from yahtzee_solver.players.playbook.file import read_playbook, write_playbook
from yahtzee_solver.players.playbook.player import MOST_CLAUSES, Playbook
from yahtzee_solver.rules.rules import Rules, RulesLike
from yahtzee_solver.safe_files import FileKind, check_output, write_file
from yahtzee_solver.showing import presented
from yahtzee_solver.strategy.search import game_losses, rounds_for, search

USUAL_KEEPS = 8
_GRADED_GAMES = 10_000
_GRADING_SEED = 2**40  # none that a search is likely to have tuned itself to

STRATEGY_FILE = FileKind(
    "strategy", lambda path: isinstance(read_toml(read_text(path)).get("keep"), list)
)
STRATEGY_PAGE = FileKind.marked("strategy's page", rb"<title>A strategy for .*</title>\n<style>\n")


@dataclass(frozen=True, repr=False)
class Strategy(Playbook):
    """Keep rules in order, and a par for each box. Immutable, and a player like any other.

    Get one from `find_strategy` or `Strategy.load`. `print` gives it in plain sentences.
    """

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Strategy":
        """Read a strategy's file, or take the one that comes for "official" or "yatzy".

        Raises `PlayerError`, naming it, for an unknown word or a rule that can never fire.
        """
        found = shipped(path) if isinstance(path, str) else None
        return parse_file(found or path, "a strategy", Strategy.parse)

    @staticmethod
    def parse(text: str) -> "Strategy":
        """Read the text of a strategy's file."""
        playbook, measured = read_playbook(text)
        strategy = Strategy(playbook.rules, playbook.keep_rules, playbook.boxes)
        # Figures that were saved with it save the wait, unless anything has been edited since.
        if isinstance(measured, dict) and measured.pop("check", None) == strategy._check(measured):
            score = measured["mean"], measured["stderr"]
            vars(strategy).update(_score=score, worths=measured["worths"])
        return strategy

    @property
    def mean(self) -> float:
        """Its mean score. That is exact, unless the game is so large that `stderr` is not 0."""
        return self._score[0]

    @property
    def stderr(self) -> float:
        return self._score[1]

    @cached_property
    def worths(self) -> list[float]:
        """For each keep rule but the last, an estimate of what leaving it out would cost a game."""
        listed = self.keep_rules
        own = game_losses(self, _GRADING_SEED, _GRADED_GAMES).mean()
        others = (
            replace(self, keep_rules=listed[:n] + listed[n + 1 :]) for n in range(len(listed) - 1)
        )
        losses = (game_losses(other, _GRADING_SEED, _GRADED_GAMES).mean() for other in others)
        return [round(float(loss - own), 2) for loss in losses]

    def to_toml(self) -> str:
        """Return the text of its file, with its figures if they have been worked out."""
        if not vars(self).keys() >= {"_score", "worths"}:
            return write_playbook(self)
        measured = {"mean": self.mean, "stderr": self.stderr, "worths": self.worths}
        figures = write_toml({"measured": measured | {"check": self._check(measured)}})
        return write_playbook(self) + figures

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write its file. It replaces only another strategy."""
        write_file(path, STRATEGY_FILE, self.to_toml().encode())

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write it as one HTML page, to print or to read on a phone."""
        check_output(path, STRATEGY_PAGE)  # before its figures, which can take a while
        write_file(path, STRATEGY_PAGE, presented("strategies", "strategy_html", self).encode())

    def __str__(self) -> str:
        return str(presented("strategies", "strategy_text", self))

    def __repr__(self) -> str:
        return f"<Strategy of {len(self.keep_rules) - 1} keep rules for {self.rules.name}>"

    @cached_property
    def _score(self) -> tuple[float, float]:
        start = State(self.rules)
        with suppress(TooLargeError):
            return score_distribution(start, self).mean, 0.0
        losses = game_losses(self, _GRADING_SEED, _GRADED_GAMES)
        return expected_remaining(start) - float(losses.mean()), standard_error(losses)

    def _check(self, measured: object) -> str:
        return hashlib.sha256(f"{write_playbook(self)}{measured}".encode()).hexdigest()[:16]


def find_strategy(
    rules: RulesLike = "basic",
    keeps: int = USUAL_KEEPS,
    seed: int = 1,
    *,
    conditions: int | None = None,
    progress: bool | None = None,
) -> Strategy:
    """Return the best strategy that a search finds, with at most `keeps` keep rules and a default.

    It has at most so many `conditions` in all. By default that is 14 for every 8 keep rules.
    The same seed gives the same strategy. By default a bar shows, if standard error is a terminal.
    """
    rules = Rules.load(rules)
    keeps, seed, most = check_search(rules, keeps, seed, conditions)
    with (
        progress_bar(progress, rounds_for(most), "Finding a strategy", "rounds") as advance,
        threadpool_limits(1),  # on a busy machine, threads make its small products ten times slower
    ):
        found = search(rules, keeps, most, seed, advance)
    return Strategy(rules, found.keep_rules, found.boxes)


def check_search(
    rules: Rules, keeps: int, seed: int, conditions: int | None
) -> tuple[int, int, int]:
    """Return the numbers of a search, with the default for `conditions`, or refuse them."""
    rules.refuse_columns("strategy")
    keeps = whole_number(keeps, "the number of keep rules", 0, MAX_KEEP_RULES)
    most = 14 * keeps // USUAL_KEEPS if conditions is None else conditions
    most = whole_number(most, "the number of conditions", 0, MOST_CLAUSES * MAX_KEEP_RULES)
    return keeps, whole_number(seed, "the seed", 0, 2**64 - 1), most


def shipped(name: str) -> Path | None:
    """Return the file of the strategy that comes with the package for these rules, if one does."""
    files = {path.stem: path for path in Path(__file__).parent.glob("*.toml")}
    return files.get(name)
