"""The thorough estimate of the chance of winning, and whether its target tables can be had."""

from collections.abc import Callable
from itertools import accumulate, repeat

from yahtzee_solver._native.estimate import Estimate
from yahtzee_solver._native.needs import BYTES_A_PLACE
from yahtzee_solver.engine.budget import counted_bytes
from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.kernels import rule_tables
from yahtzee_solver.engine.target.size import fewest_bytes, points_ceiling
from yahtzee_solver.engine.target.table import TargetTable
from yahtzee_solver.engine.win.contest import Contest
from yahtzee_solver.engine.work import Duration, cell_count, cells_a_chance, place_count
from yahtzee_solver.game.state import State

_BOUNDS_BYTES_A_PLACE = 4


def thorough_estimate(contest: Contest, quick: bool) -> Estimate | None:
    """Return the thorough estimate, or None if its tables do not fit or, with `quick`, take long.

    What is open never decides that, so a position always gets the same kind of estimate. A chance
    is the same in any table that holds it, so the choice of tables changes nothing.
    """
    states, targets = [contest.mine, *contest.others], current_engine().targets
    cards = sorted({s: None for s in states if s.open}, key=lambda state: -len(state.open))
    if quick and cards and not _are_soon_solved(cards):
        return None
    tables = {card: table for card in cards if (table := targets.with_every_need(card))}
    if len(tables) < len(cards) or (cards and not quick and not _surely_fit(tables)):
        roots = cards if quick else _roots_that_fit(cards)
        if not roots:
            return None
        if len(tables) < len(cards):
            solved = _solve_together(roots, tables)
            tables = dict(zip(cards, solved if roots is cards else repeat(solved[0]), strict=False))
    pairs = [(tables[s].needs, tables[s].chances) if s.open else None for s in states]
    return Estimate(rule_tables(contest.mine.rules), pairs)


def _are_soon_solved(cards: list[State]) -> bool:
    rules = cards[0].rules
    if Duration.of(rules, _cells(cards)) > Duration.BRIEF or not _fit_together(cards):
        return False
    chances = sum(_size_of_every_need(card)[0] for card in cards)
    return Duration.of(rules, chances * cells_a_chance(rules)) < Duration.LONG


def _surely_fit(tables: dict[State, TargetTable]) -> bool:
    """Return whether tables that cover the cards fit, and so their own. It spares the sizing."""
    of_game = current_engine().targets.with_every_need(State(next(iter(tables)).rules))
    covering = [of_game] if of_game else tables.values()
    size = sum(_with_bounds(table.root, table.nbytes) for table in covering)
    return size <= current_engine().budget.nbytes


def _roots_that_fit(cards: list[State]) -> list[State] | None:
    """Choose the least work that fits: one table from the empty card, or one for each card."""
    choices = sorted([[State(cards[0].rules)], cards], key=_cells)
    return next(filter(_fit_together, choices), None)


def _solve_together(roots: list[State], held: dict[State, TargetTable]) -> list[TargetTable]:
    """Open the roots' tables so that none closes another."""
    engine, budget = current_engine(), current_engine().budget.nbytes
    sizes = {root: _size_of_every_need(root)[1] for root in roots}
    kept = sum(counted_bytes(table.nbytes, budget) for table in set(held.values()))
    coming = sum(_with_bounds(root, 0 if root in held else sizes[root]) for root in roots)
    if kept + coming > budget:
        held.clear()  # they were solved for emptier cards, and are larger than they need be
        engine.cache.make_room(roots[0].rules, sum(sizes.values()))
    return [held.get(root) or engine.targets.for_every_need(root) for root in roots]


def _cells(cards: list[State]) -> int:
    return sum(cell_count(card.rules, card.cell.filled) for card in cards)


def _fit_together(cards: list[State]) -> bool:
    """Return whether the cards' tables fit the budget. The rough, fast sizings come first."""
    sizings: list[Callable[[State], int]] = [
        lambda card: BYTES_A_PLACE * place_count(card.rules, card.cell.filled),
        lambda card: fewest_bytes(card, points_ceiling(card)),
        lambda card: _with_bounds(card, _size_of_every_need(card)[1]),
    ]
    totals = (total for size_of in sizings for total in accumulate(map(size_of, cards)))
    return all(total <= current_engine().budget.nbytes for total in totals)


def _with_bounds(root: State, table_bytes: int) -> int:
    """Return what a table and its bounds take of the budget."""
    sizes = table_bytes, _BOUNDS_BYTES_A_PLACE * place_count(root.rules, root.cell.filled)
    return sum(counted_bytes(size, current_engine().budget.nbytes) for size in sizes)


def _size_of_every_need(card: State) -> tuple[int, int]:
    return current_engine().targets.bounds(card, points_ceiling(card)).size_of_every_need(card)
