"""How much work an exact duel is. It is counted, never timed, so that seeded results repeat."""

from yahtzee_solver._native.duel import DuelIndex
from yahtzee_solver._native.reach import BYTES_A_PLACE
from yahtzee_solver.engine.counting import states_by_turn
from yahtzee_solver.engine.target.size import check_places
from yahtzee_solver.engine.work import cells_a_chance, place_count, work_a_cell
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules

# About three seconds on one thread, with five dice and three rolls.
_FEW_CHANCES = 20_000_000
# Few pairs of states store less than this many chances, so more pairs than that are not counted.
_FEW_PAIRS = _FEW_CHANCES // 20
_BYTES_A_PAIR = 8


def pair_count(mine: State, theirs: State) -> int:
    """Count the pairs of states that the game can pass through. I am to move."""
    ours, others = ([*states_by_turn(state, "classes"), 1] for state in (mine, theirs))
    last, their_last = len(ours) - 1, len(others) - 1
    after_mine = (ours[turn] * others[min(turn - 1, their_last)] for turn in range(1, last + 1))
    after_theirs = (ours[min(turn, last)] * others[turn] for turn in range(1, their_last + 1))
    return sum(after_mine) + sum(after_theirs)


def may_be_little_work(mine: State, theirs: State) -> bool:
    return pair_count(mine, theirs) * _work(mine.rules) <= _FEW_PAIRS


def is_little_work(rules: Rules, index: DuelIndex, budget: int) -> bool:
    return index.size * _work(rules) <= _FEW_CHANCES and bytes_of(index) <= budget


def _work(rules: Rules) -> float:
    return work_a_cell(rules) * cells_a_chance(rules)


def bytes_of(index: DuelIndex) -> int:
    return 4 * index.size + _BYTES_A_PAIR * index.pairs


def fewest_bytes(mine: State, theirs: State) -> int:
    places = sum(place_count(mine.rules, state.cell.filled) for state in (mine, theirs))
    return pair_count(mine, theirs) * (_BYTES_A_PAIR + 4) + places * BYTES_A_PLACE


def check_before_planning(mine: State, theirs: State, budget: int) -> None:
    pairs = pair_count(mine, theirs)
    size = fewest_bytes(mine, theirs)
    _check(mine, theirs, size, budget, f"{pairs:,} pairs of states and at least")
    check_places(mine)
    check_places(theirs)


def check_budget(mine: State, theirs: State, index: DuelIndex, budget: int) -> None:
    _check(mine, theirs, bytes_of(index), budget, f"{index.size:,} chances and")


def _check(mine: State, theirs: State, size: int, budget: int, work: str) -> None:
    if size > budget:
        later = ", ask later in the game," if mine.filled or theirs.filled else ","
        raise TooLargeError(
            f"the exact chance of winning with {len(mine.open)} and {len(theirs.open)} boxes open "
            f"takes {work} {size / 1e6:,.0f} MB, and the budget is {budget // 10**6:,} MB; "
            f"take the estimate{later} or raise YAHTZEE_TARGET_MB if there is room",
            size,
        )
