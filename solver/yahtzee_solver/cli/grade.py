"""`yahtzee grade`."""

import argparse
import sys
from contextlib import redirect_stdout
from typing import Any

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli import outputs
from yahtzee_solver.evaluation.column_play import check_player
from yahtzee_solver.evaluation.grading import grade
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.players.contestant import Contestant
from yahtzee_solver.presentation.grades import grades_json, grades_text
from yahtzee_solver.rules.boxes import UPPER_BOXES
from yahtzee_solver.rules.scoring import possible_entries, possible_subtotals
from yahtzee_solver.showing import require_matplotlib

EXAMPLES = """\
players: random, chase-yahtzees, greedy, single-turn, box-means, optimal,
         target-N, a strategy.toml, module:function or file.py:function

examples:
  yahtzee grade greedy
  yahtzee grade my_player.py:play greedy box-means --games 5000 --rules official
  yahtzee grade my_player.py:play --workers 4 --report report.html
  yahtzee grade my_player.py:play --open sixes,yahtzee,chance --upper 45 --mistakes 20"""

_MISTAKES_PRINTED, _MISTAKES_SAVED = 5, 10


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("players", nargs="+", metavar="PLAYER", help="see below")
    add_run(parser, games=1000)
    shared.add_card(parser)
    shared.add_number(
        parser,
        "--mistakes",
        f"how many pairs of moves to list (default: {_MISTAKES_PRINTED}, "
        f"and {_MISTAKES_SAVED} in JSON and the report)",
    )
    parser.add_argument("--report", metavar="FILE.html", help="also write a page with charts")
    shared.add_json(parser)


def add_run(parser: argparse.ArgumentParser, games: int) -> None:
    """Add the options that say which seeded games to play, and where."""
    parser.add_argument("--games", type=int, default=games, metavar="N", help=f"default: {games}")
    shared.add_rules(parser)
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument(
        "--first-game", type=int, default=0, metavar="N", help="start at this game of the seed"
    )
    shared.add_workers(parser)


def read_run(options: argparse.Namespace) -> dict[str, Any]:
    """Return the options of `add_run`, but for the rules, as the library's keywords."""
    names = "games", "seed", "first_game", "workers"
    return {name: getattr(options, name) for name in names} | {"progress": True}


def run(options: argparse.Namespace) -> None:
    start = read_start(options)
    printed = saved = options.mistakes
    if options.mistakes is None:
        printed, saved = _MISTAKES_PRINTED, _MISTAKES_SAVED
    if options.report is not None:
        from yahtzee_solver.presentation.report import REPORT, write_report

        require_matplotlib()
        outputs.check(options, options.report, REPORT, (".html", ".htm"))
    with redirect_stdout(sys.stderr):  # what a player prints must not end up in the JSON
        for player in options.players:
            check_player(Contestant(player), start.rules)  # the last should not cost those before
        grades = [
            grade(player, rules=start.rules, start=start, mistakes=saved, **read_run(options))
            for player in options.players
        ]
    shared.print_result(options, lambda: grades_json(grades), lambda: grades_text(grades, printed))
    if options.report is not None:
        write_report(grades, options.report)


def read_start(options: argparse.Namespace) -> Scorecard:
    state = shared.read_state(options, shared.read_rules(options))
    return state if isinstance(state, Scorecard) else _lowest_card(state)


def _lowest_card(state: State) -> Scorecard:
    """Games need a card with points, so write the fewest that give this state."""
    rules, filled = state.rules, state.cell.filled
    upper = min(total for total in possible_subtotals(rules, filled) if total >= state.upper)
    points = {}
    for name in state.filled:
        box = rules.boxes.index(name)
        entries = possible_entries(rules, box)
        if box < UPPER_BOXES:
            filled &= ~(1 << box)
            entries = [n for n in entries if upper - n in possible_subtotals(rules, filled)]
            upper -= entries[0]
        elif name == "yahtzee" and state.yahtzee_50:
            entries = [n for n in entries if n]
        points[name] = entries[0]
    return Scorecard(rules, points, spare=state.spare)
