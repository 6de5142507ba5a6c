"""`yahtzee advise`."""

import argparse

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli.printing import counted, print_facts, print_json, print_table, small_points
from yahtzee_solver.engine.advice import rank_actions
from yahtzee_solver.engine.ranking import RankedAction
from yahtzee_solver.engine.table import Table
from yahtzee_solver.errors import NotationError
from yahtzee_solver.game.actions import Score, action_to_json
from yahtzee_solver.game.dice import Dice, read_roll, write_dice
from yahtzee_solver.game.state import State, checked_rolls_left

SUMMARY = "rank the moves for a roll"
EXAMPLES = """\
examples:
  yahtzee advise 11666
  yahtzee advise 4 4 4 5 5 --rolls-left 1 --single-turn
  yahtzee advise 11456 --rolls-left 0 --rules official --open fives,4k,yahtzee,chance --upper 51
  yahtzee advise 66666 --rules official --filled yahtzee --yahtzee-box 50 --json"""
_MOVES_SHOWN = 10


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dice", nargs="*", metavar="DICE", help="five dice: 44455, 4,4,4,5,5, ...")
    parser.add_argument(
        "--rolls-left", type=int, metavar="N", help="rerolls still allowed (default: all of them)"
    )
    shared.add_rules(parser)
    shared.add_card(parser)
    parser.add_argument("--single-turn", action="store_true", help="count only this turn's points")
    parser.add_argument("--table", metavar="FILE", help="use this table file, and its rules")
    parser.add_argument(
        "--all", action="store_true", help=f"list every move, not only the best {_MOVES_SHOWN}"
    )
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    dice = _read_dice(options)
    table = None if options.table is None else Table.load(options.table)
    rules = table.rules if table and options.rules is None else shared.read_rules(options)
    state = shared.read_state(options, rules)
    rolls_left = checked_rolls_left(state, options.rolls_left)
    rank = table.rank_actions if table else rank_actions
    ranking = rank(state, dice, rolls_left, single_turn=options.single_turn)
    if options.json:
        actions = [
            {**action_to_json(row.action), "value": row.value, "loss": row.loss} for row in ranking
        ]
        print_json({"rules": rules.name, "actions": actions})
        return
    print_facts(
        {
            "Rules": rules,
            "Card": shared.describe_card(state),
            "Dice": f"{write_dice(dice, ' ')}, {counted(rolls_left, 'roll')} left",
        }
    )
    print()
    shown = ranking if options.all else _best_few(ranking)
    heading = "Points this turn" if options.single_turn else "Points to come"
    print_table([["", "Move", heading, "Loss"], *_rows(state, dice, ranking)[: len(shown)]], (1,))
    if hidden := len(ranking) - len(shown):
        print(f"... and {counted(hidden, 'worse move')} (--all lists them)")


def _read_dice(options: argparse.Namespace) -> Dice:
    if options.dice:
        return read_roll(" ".join(options.dice))
    # In `--open chance 44455`, argparse takes the dice for one more box.
    if boxes := options.open or options.filled:
        words = []
        while boxes and not any(map(str.isalpha, boxes[-1])):
            words.insert(0, boxes.pop())
        if "".join(words):
            return read_roll(" ".join(words))
    raise NotationError("the dice are missing, as in: yahtzee advise 44455")


def _best_few(ranking: list[RankedAction]) -> list[RankedAction]:
    """Cut the list short, but never in the middle of a tie."""
    cutoff = ranking[:_MOVES_SHOWN][-1].loss
    return [row for row in ranking if row.loss <= cutoff]


def _rows(state: State, dice: Dice, ranking: list[RankedAction]) -> list[list[str]]:
    losses = [row.loss for row in ranking]
    points = state.options(dice)
    rows = []
    for row in ranking:
        tied = losses.count(row.loss) > 1
        place = f"{losses.index(row.loss) + 1}{'=' if tied else ' '}"
        move = str(row.action)
        if isinstance(row.action, Score):
            move += f" for {points[row.action.box]}"
        loss = small_points(row.loss) if row.loss else "tie" if tied else "best"
        rows.append([place, move, f"{row.value:.2f}", loss])
    return rows
