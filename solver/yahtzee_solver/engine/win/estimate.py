"""The thorough estimate of the chance of winning, and whether its target tables can be had."""

from yahtzee_solver._native.estimate import Estimate
from yahtzee_solver.engine.cache import budget_bytes, counted_bytes
from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.kernels import rule_tables
from yahtzee_solver.engine.target.size import fewest_bytes, points_ceiling
from yahtzee_solver.engine.target.table import Bounds, TargetTable
from yahtzee_solver.engine.win.contest import Contest
from yahtzee_solver.engine.work import Length, cell_count
from yahtzee_solver.game.state import State


def thorough_estimate(contest: Contest, quick: bool) -> Estimate | None:
    """Return None if its tables do not fit together, or with `quick` would take long to solve.

    A chance is the same in any table that holds it, so the choice of tables changes nothing.
    """
    states, targets = [contest.mine, *contest.others], current_engine().targets
    cards = sorted({s: None for s in states if s.open}, key=lambda state: -len(state.open))
    if quick and cards and not _are_quick(cards):
        return None
    tables = {card: table for card in cards if (table := targets.with_every_need(card))}
    if len(tables) < len(cards):
        if not _solve_together(cards, tables):
            return None
        tables = {card: targets.for_every_need(card) for card in cards}
    pairs = [(tables[s].needs, tables[s].chances) if s.open else None for s in states]
    return Estimate(rule_tables(contest.mine.rules), pairs)


def _are_quick(cards: list[State]) -> bool:
    """What is open does not count, so that a position always gets the same estimate."""
    rules = cards[0].rules
    if Length.of(rules, _cells(cards)) > Length.BRIEF or _is_plainly_too_large(cards):
        return False
    chances = sum(_bounds(card).size_of_every_need(card)[0] for card in cards)
    return Length.of(rules, chances) < Length.LONG and _fit_together(cards)


def _solve_together(cards: list[State], held: dict[State, TargetTable]) -> bool:
    """Open the cards' tables so that none closes another, or return False and solve none."""
    rules, engine, budget = cards[0].rules, current_engine(), budget_bytes()
    # Early on, one table of the whole game is less work than one for each card.
    roots = [State(rules)] if _cells(cards) >= cell_count(rules) else cards
    if _is_plainly_too_large(roots) or not _fit_together(roots):
        return False
    missing = [root for root in roots if root not in held]
    kept = sum(counted_bytes(table.nbytes, budget) for table in set(held.values()))
    if kept + _table_bytes(missing) + _bounds_bytes(roots) > budget:
        held.clear()  # they were solved for emptier cards, and are larger than they need be
        engine.cache.make_room(rules, _table_bytes(roots))
    for root in roots:
        engine.targets.for_every_need(root)
    return True


def _cells(cards: list[State]) -> int:
    return sum(cell_count(card.rules, card.cell.filled) for card in cards)


def _is_plainly_too_large(cards: list[State]) -> bool:
    return sum(fewest_bytes(card, points_ceiling(card)) for card in cards) > budget_bytes()


def _fit_together(cards: list[State]) -> bool:
    return _table_bytes(cards) + _bounds_bytes(cards) <= budget_bytes()


def _table_bytes(cards: list[State]) -> int:
    sizes = (_bounds(card).size_of_every_need(card)[1] for card in cards)
    return sum(counted_bytes(size, budget_bytes()) for size in sizes)


def _bounds_bytes(cards: list[State]) -> int:
    return sum(counted_bytes(_bounds(card).nbytes, budget_bytes()) for card in cards)


def _bounds(card: State) -> Bounds:
    return current_engine().targets.bounds(card, points_ceiling(card))
