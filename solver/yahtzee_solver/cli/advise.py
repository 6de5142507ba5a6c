"""`yahtzee advise`."""

import argparse
from typing import TYPE_CHECKING

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli.advise_tables import MOVES_SHOWN, Advice, advice_json, print_advice
from yahtzee_solver.cli.printing import print_json
from yahtzee_solver.engine.advice import rank_actions
from yahtzee_solver.engine.table import Table
from yahtzee_solver.engine.target import MAX_NEED, rank_by_chance
from yahtzee_solver.engine.target_store import load_targets
from yahtzee_solver.errors import NotationError, YahtzeeError, whole_number
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.dice import Dice, read_roll
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State, checked_rolls_left

if TYPE_CHECKING:
    from yahtzee_solver.coach.explanation import Explanation

SUMMARY = "rank the moves for a roll"
EXAMPLES = """\
examples:
  yahtzee advise 11666
  yahtzee advise 11666 --why --card "ones=3, full house=25, yahtzee=0"
  yahtzee advise 4 4 4 5 5 --rolls-left 1 --single-turn
  yahtzee advise 11456 --rolls-left 0 --rules official --open fives,4k,yahtzee,chance --upper 51
  yahtzee advise 66666 --rules official --filled yahtzee --yahtzee-box 50 --json
  yahtzee advise 23446 --open "large straight, chance" --need 47"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dice", nargs="*", metavar="DICE", help="five dice: 44455, 4,4,4,5,5, ...")
    parser.add_argument(
        "--rolls-left", type=int, metavar="N", help="rerolls still allowed (default: all of them)"
    )
    shared.add_rules(parser)
    shared.add_card(parser)
    goal = parser.add_argument_group("the goal (default: the best average)")
    aims = goal.add_mutually_exclusive_group()
    aims.add_argument("--single-turn", action="store_true", help="count only this turn's points")
    aims.add_argument("--need", type=int, metavar="N", help="the best chance of N more points")
    aims.add_argument("--target", type=int, metavar="T", help="the best chance of a final total T")
    goal.add_argument("--total", type=int, metavar="S", help="the total so far, for --target")
    parser.add_argument("--why", action="store_true", help="explain the best move against the next")
    parser.add_argument(
        "--compare",
        action="append",
        default=[],
        metavar="MOVE",
        help='explain this move, as in "keep 66", against the best; or give two',
    )
    parser.add_argument("--table", metavar="FILE", help="use this table file, and its rules")
    parser.add_argument(
        "--all", action="store_true", help=f"list every move, not only the best {MOVES_SHOWN}"
    )
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    dice = _read_dice(options)
    if options.need is not None or options.target is not None:
        targets = None if options.table is None else load_targets(options.table)
        state, rolls_left, need = _read_question(options, targets.root.rules if targets else None)
        ranking = rank_by_chance(state, dice, rolls_left, need, targets)
        by_average = rank_actions(state, dice, rolls_left)
        advice = Advice(state, dice, rolls_left, ranking, by_average, need=need)
    else:
        table = None if options.table is None else Table.load(options.table)
        state, rolls_left, _ = _read_question(options, table.rules if table else None)
        rank = table.rank_actions if table else rank_actions
        ranking = rank(state, dice, rolls_left, single_turn=options.single_turn)
        advice = Advice(state, dice, rolls_left, ranking, ranking, single_turn=options.single_turn)
    why = _explanation(options, state, dice, rolls_left, ranking[0].action)
    if options.json:
        print_json(advice_json(advice, why))
    else:
        print_advice(advice, why, options.all)


def _explanation(
    options: argparse.Namespace, state: State, dice: Dice, rolls_left: int, best: Action
) -> "Explanation | None":
    if not (options.why or options.compare):
        return None
    if options.single_turn:
        raise YahtzeeError("an explanation looks at the whole game, so leave out --single-turn")
    if len(options.compare) > 2:
        raise YahtzeeError(f"found {len(options.compare)} moves to compare, expected one or two")
    from yahtzee_solver.coach.explanation import explain

    return explain(state, dice, rolls_left, *(options.compare or [best]))


def _read_question(options: argparse.Namespace, own_rules: Rules | None) -> tuple[State, int, int]:
    """Return the state, the rolls left and the points needed. A named table has its own rules."""
    rules = own_rules if own_rules and options.rules is None else shared.read_rules(options)
    state = shared.read_state(options, rules)
    return state, checked_rolls_left(state, options.rolls_left), _read_need(options, state)


def _read_need(options: argparse.Namespace, state: State) -> int:
    if options.target is None:
        if options.total is not None:
            raise YahtzeeError("--total goes with --target")
        return whole_number(options.need or 0, "--need", -MAX_NEED, MAX_NEED)
    if isinstance(state, Scorecard):
        if options.total not in (None, state.total):
            raise YahtzeeError(f"--total is {options.total}, but the card adds up to {state.total}")
        total = state.total
    elif options.total is None and state.filled:
        raise YahtzeeError("--target needs --card, or --total: the score so far with its bonuses")
    else:
        total = whole_number(options.total or 0, "--total", state.upper, MAX_NEED)
    return whole_number(options.target, "--target", 0, MAX_NEED) - total


def _read_dice(options: argparse.Namespace) -> Dice:
    if options.dice:
        return read_roll(" ".join(options.dice))
    # In `--open chance 44455`, argparse takes the dice for one more box.
    if boxes := options.open or options.filled:
        words: list[str] = []
        while boxes and not any(map(str.isalpha, boxes[-1])):
            words.insert(0, boxes.pop())
        if "".join(words):
            return read_roll(" ".join(words))
    raise NotationError("the dice are missing, as in: yahtzee advise 44455")
