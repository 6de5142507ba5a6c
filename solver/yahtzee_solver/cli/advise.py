"""`yahtzee advise`."""

import argparse
from collections.abc import Callable

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli.printing import (
    counted,
    percent,
    print_facts,
    print_json,
    print_table,
    small_points,
)
from yahtzee_solver.engine.advice import rank_actions
from yahtzee_solver.engine.ranking import RankedAction
from yahtzee_solver.engine.table import Table
from yahtzee_solver.engine.target import MAX_NEED, rank_by_chance
from yahtzee_solver.engine.target_storage import read_targets
from yahtzee_solver.engine.target_store import budget_bytes
from yahtzee_solver.errors import NotationError, YahtzeeError, whole_number
from yahtzee_solver.game.actions import Action, Score, action_to_json
from yahtzee_solver.game.dice import Dice, read_roll, write_dice
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.state import State, checked_rolls_left

SUMMARY = "rank the moves for a roll"
EXAMPLES = """\
examples:
  yahtzee advise 11666
  yahtzee advise 4 4 4 5 5 --rolls-left 1 --single-turn
  yahtzee advise 11456 --rolls-left 0 --rules official --open fives,4k,yahtzee,chance --upper 51
  yahtzee advise 66666 --rules official --filled yahtzee --yahtzee-box 50 --json
  yahtzee advise 23446 --open "large straight, chance" --need 47"""
_MOVES_SHOWN = 10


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
    parser.add_argument("--table", metavar="FILE", help="use this table file, and its rules")
    parser.add_argument(
        "--all", action="store_true", help=f"list every move, not only the best {_MOVES_SHOWN}"
    )
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    dice = _read_dice(options)
    has_target = options.need is not None or options.target is not None
    (_for_target if has_target else _for_average)(options, dice)


def _for_average(options: argparse.Namespace, dice: Dice) -> None:
    table = None if options.table is None else Table.load(options.table)
    state, rolls_left, _ = _read_question(options, table.rules if table else None)
    rank = table.rank_actions if table else rank_actions
    ranking = rank(state, dice, rolls_left, single_turn=options.single_turn)
    if options.json:
        print_json(_as_json(state, ranking))
        return
    _print_position(state, dice, rolls_left, {})
    heading = "Points this turn" if options.single_turn else "Points to come"
    columns = {
        heading: [f"{row.value:.2f}" for row in ranking],
        "Loss": _losses(ranking, small_points),
    }
    _print_ranking(state, dice, ranking, columns, options.all)


def _for_target(options: argparse.Namespace, dice: Dice) -> None:
    table = None if options.table is None else read_targets(options.table, budget_bytes())
    state, rolls_left, need = _read_question(options, table.root.rules if table else None)
    ranking = rank_by_chance(state, dice, rolls_left, need, table)
    averages = {row.action: row.value for row in rank_actions(state, dice, rolls_left)}
    best, usual = ranking[0], next(row for row in ranking if row.action == next(iter(averages)))
    if options.json:
        print_json(_as_json(state, ranking) | {"need": need, "best_average": _row_json(usual)})
        return
    outlook = {0.0: " (out of reach)", 1.0: " (certain)"}.get(best.value, "")
    _print_position(state, dice, rolls_left, {"Need": f"{counted(need, 'more point')}{outlook}"})
    columns = {
        "Chance": [percent(row.value) for row in ranking],
        "Loss": _losses(ranking, percent),
        "Points to come": [f"{averages[row.action]:.2f}" for row in ranking],
    }
    _print_ranking(state, dice, ranking, columns, options.all)
    if usual.loss == 0:
        print(f"\nThe move with the best average, {usual.action}, gives nothing away.")
    else:
        gain = small_points(max(0, averages[usual.action] - averages[best.action]))
        print(
            f"\nThe move with the best average, {usual.action}, has a chance of "
            f"{percent(usual.value)}.\nIt gives away {percent(usual.loss)} for {gain} more points."
        )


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
    if options.total is None and state.filled:
        raise YahtzeeError("--target needs --total, the score so far with its bonuses")
    total = whole_number(options.total or 0, "--total", 0, MAX_NEED)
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


def _as_json(state: State, ranking: list[RankedAction]) -> dict[str, object]:
    return {"rules": state.rules.name, "actions": [_row_json(row) for row in ranking]}


def _row_json(row: RankedAction) -> dict[str, object]:
    return {**action_to_json(row.action), "value": row.value, "loss": row.loss}


def _print_position(state: State, dice: Dice, rolls_left: int, more: dict[str, object]) -> None:
    rolled = f"{write_dice(dice, ' ')}, {counted(rolls_left, 'roll')} left"
    print_facts({"Rules": state.rules, "Card": shared.describe_card(state), "Dice": rolled} | more)
    print()


def _losses(ranking: list[RankedAction], written: Callable[[float], str]) -> list[str]:
    best = "tie" if [row.loss for row in ranking].count(0) > 1 else "best"
    return [written(row.loss) if row.loss else best for row in ranking]


def _print_ranking(
    state: State,
    dice: Dice,
    ranking: list[RankedAction],
    columns: dict[str, list[str]],
    show_all: bool,
) -> None:
    losses = [row.loss for row in ranking]
    places = [
        f"{losses.index(loss) + 1}{'=' if losses.count(loss) > 1 else ' '}" for loss in losses
    ]
    moves = [_move(state, dice, row.action) for row in ranking]
    rows = list(zip(places, moves, *columns.values(), strict=True))
    shown = rows if show_all else rows[:_MOVES_SHOWN]
    print_table([["", "Move", *columns], *shown], left=(1,))
    if hidden := len(rows) - len(shown):
        print(f"... and {counted(hidden, 'more move')} (--all lists them)")


def _move(state: State, dice: Dice, action: Action) -> str:
    if isinstance(action, Score):
        return f"{action} for {state.options(dice)[action.box]}"
    return str(action)
