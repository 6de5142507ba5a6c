"""`yahtzee advise`."""

import argparse
from typing import TYPE_CHECKING

from yahtzee_solver.cli import opponents
from yahtzee_solver.cli import options as shared
from yahtzee_solver.coach.advice import Advice, advise
from yahtzee_solver.engine.average.values import AVERAGES
from yahtzee_solver.engine.engine import Engine, current_engine
from yahtzee_solver.engine.files.envelope import stored_rules
from yahtzee_solver.engine.files.value_file import read_values
from yahtzee_solver.engine.lookups import read_goal
from yahtzee_solver.engine.target.table import TargetTable
from yahtzee_solver.engine.work import is_large
from yahtzee_solver.errors import (
    MissingDetailError,
    NotationError,
    TableError,
    YahtzeeError,
    whole_number,
)
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.state import State, checked_rolls_left
from yahtzee_solver.limits import MAX_NEED
from yahtzee_solver.notation.dice import Dice, read_roll
from yahtzee_solver.notation.words import squash
from yahtzee_solver.presentation.advice import MOVES_SHOWN, advice_json, advice_text
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import most_lost

if TYPE_CHECKING:
    from yahtzee_solver.coach.explanation import Explanation

EXAMPLES = """\
examples:
  yahtzee advise 11666
  yahtzee advise 11666 --why --card "ones=3, full house=25, yahtzee=0"
  yahtzee advise 11666 --card-file card.csv
  yahtzee advise 4 4 4 5 5 --rolls-left 1 --single-turn
  yahtzee advise 11456 --rolls-left 0 --rules official --open fives,4k,yahtzee,chance --upper 51
  yahtzee advise 66666 --rules official --filled yahtzee --yahtzee-box 50 --json
  yahtzee advise 23446 --open "large straight, chance" --need 47
  yahtzee advise 11666 --rules generala --card "ones=3, full=30" --opponent "sixes=24, escalera=20"
  yahtzee advise 23446 --open "large straight, chance" --opponent "yahtzee, chance" --lead -12
  yahtzee advise 23446 --open "large straight, chance" --total 170 --opponent 210
  yahtzee advise 11666 --sheet friday.csv --player Ann
  yahtzee advise 112356 --rules yamb --card "down: ones=4; free: max=27" --rolls-left 1 --kept 11"""

_FLAGS = {
    "rolls_left": "--rolls-left N",
    "card.after_announcing(box)": "--announced BOX",
    "card.after_keep(dice)": "--kept DICE or --kept none",
}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dice", nargs="*", metavar="DICE", help="the dice: 44455, 4,4,4,5,5, ...")
    shared.add_number(parser, "--rolls-left", "rerolls still allowed (default: all of them)")
    shared.add_rules(parser)
    shared.add_card(parser)
    turn = parser.add_argument_group("the turn so far, on a card with columns")
    turn.add_argument("--announced", metavar="BOX", help="the box that was announced")
    turn.add_argument("--kept", metavar="DICE", help="the dice that were last kept, or none")
    goal = parser.add_argument_group("the goal (default: the best average)")
    aims = goal.add_mutually_exclusive_group()
    aims.add_argument("--single-turn", action="store_true", help="count only this turn's points")
    shared.add_number(aims, "--need", "the best chance of N more points")
    aims.add_argument("--target", type=int, metavar="T", help="the best chance of a final total T")
    goal.add_argument(
        "--total", type=int, metavar="S", help="the total so far, if the card has no points"
    )
    opponents.add_options(parser)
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
    # A named table leaves the folder of tables alone, unless that would repeat a long solve.
    engine = current_engine() if options.table is None else Engine(may_store=is_large)
    has_need = options.need is not None or options.target is not None
    to_win = opponents.has_opponents(options)
    with engine.in_use():
        rules = _read_rules(options, engine, has_need, to_win)
        dice = read_roll(_typed_dice(options, rules), rules.dice)
        if not rules.columns and shared.flags_given(options, ("announced", "kept")):
            raise YahtzeeError(f"--announced and --kept are for columns, and {rules.name} has none")
        try:
            if rules.columns and options.sheet:
                raise YahtzeeError(f"a sheet of {rules.name} is one card, so use --card-file")
            if to_win:
                rules.refuse_columns("chance of winning")
                advice = _advice_to_win(options, rules, dice)
            else:
                advice = _advice_alone(options, engine, rules, dice, has_need)
        except MissingDetailError as error:
            flag = _FLAGS.get(error.keyword, error.keyword)
            raise MissingDetailError(error.problem, flag, error.meaning) from None
        why = _explanation(options, advice)
    shared.print_result(
        options, lambda: advice_json(advice, why), lambda: advice_text(advice, why, options.all)
    )


def _advice_alone(
    options: argparse.Namespace, engine: Engine, rules: Rules, dice: Dice, has_need: bool
) -> Advice:
    state = shared.read_state(options, rules)
    if isinstance(state, ColumnCard) and options.announced is not None:
        state = state.after_announcing(options.announced)
    if isinstance(state, ColumnCard) and options.kept is not None:
        state = state.after_keep(
            "" if squash(options.kept) in ("none", "nothing") else options.kept
        )
    rolls_left, need = checked_rolls_left(state, options.rolls_left), _read_need(options, state)
    named = engine.cache.find(TargetTable, bool) if options.table is not None else None
    if named and not named.covers(state, need):
        raise TableError(f"the table is for final scores up to {named.need}, and this needs more")
    goal = read_goal(state, options.single_turn, need if has_need else None)
    return advise(goal, state, dice, rolls_left)


def _advice_to_win(options: argparse.Namespace, rules: Rules, dice: Dice) -> Advice:
    state, seat = opponents.read_seat(options, rules)
    rolls_left = checked_rolls_left(state, options.rolls_left)
    against = [other.state for other in seat.opponents]
    leads = [other.lead for other in seat.opponents]
    exact = True if options.table is not None else options.exact
    goal = read_goal(state, against=against, lead=leads, exact=exact, quick=exact is None)
    return advise(goal, state, dice, rolls_left, seat)


def _read_rules(options: argparse.Namespace, engine: Engine, has_need: bool, to_win: bool) -> Rules:
    """A named table is given to the engine, and brings its own rules."""
    if options.table is None:
        return shared.read_rules(options)
    if to_win:
        if options.exact is False:
            raise YahtzeeError(
                "a duel's table gives exact chances: leave out --table or --estimate"
            )
        own = engine.duels.load(options.table).rules
    elif has_need:
        own = engine.targets.load(options.table).root.rules
    elif stored_rules(options.table).columns:
        from yahtzee_solver.engine.columns.learning import read_learnt

        own = engine.columns.keep(read_learnt(options.table)).rules
    else:
        own = engine.values.keep(read_values(options.table, AVERAGES)).rules
    rules = own if options.rules is None else shared.read_rules(options)
    if rules != own:
        raise TableError(f"the table is for {own}, but the position is under {rules}")
    return rules


def _explanation(options: argparse.Namespace, advice: Advice) -> "Explanation | None":
    if not (options.why or options.compare):
        return None
    if options.single_turn:
        raise YahtzeeError("an explanation looks at the whole game, so leave out --single-turn")
    if len(options.compare) > 2:
        raise YahtzeeError(f"found {len(options.compare)} moves to compare, expected one or two")
    from yahtzee_solver.coach.explanation import explain_under

    position = advice.state, advice.dice, advice.rolls_left
    return explain_under(advice.goal, *position, *options.compare)


def _read_need(options: argparse.Namespace, state: State) -> int:
    if options.target is None:
        if options.total is not None:
            raise YahtzeeError("--total goes with --target or --opponent")
        return whole_number(options.need or 0, "--need", -MAX_NEED, MAX_NEED)
    total = shared.read_total(state, options.total)
    if total is None and state.filled:
        raise YahtzeeError("--target needs --card, or --total: the score so far with its bonuses")
    lowest = -most_lost(state.rules, state.rules.all_filled)
    return whole_number(options.target, "--target", lowest, MAX_NEED) - (total or 0)


def _typed_dice(options: argparse.Namespace, rules: Rules) -> str:
    if options.dice:
        return " ".join(options.dice)
    # In `--open chance 44455`, argparse takes the dice for one more box, or one more card.
    for listed in filter(None, (options.open or options.filled, options.opponent)):
        words: list[str] = []
        while listed and not any(map(str.isalpha, listed[-1])):
            if listed is options.opponent and _ends_in_an_opponent(listed, words, rules):
                break
            words.insert(0, listed.pop())
        if "".join(words):
            return " ".join(words)
    raise NotationError("the dice are missing, as in: yahtzee advise 44455")


def _ends_in_an_opponent(listed: list[str], dice: list[str], rules: Rules) -> bool:
    """One who has yet to score is an empty card, and one who has finished is a number."""
    last = listed[-1].strip()
    has_every_die = sum(map(str.isdecimal, "".join(dice))) >= rules.dice
    return len(listed) == 1 or not last or (has_every_die and len(last) > 1)
