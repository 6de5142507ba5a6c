"""Which move is worth comparing with the best one."""

from collections.abc import Iterable, Iterator
from operator import le

from yahtzee_solver.coach.advice import Advice
from yahtzee_solver.engine.ties import shortfall
from yahtzee_solver.game.actions import Action, Keep, Score
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice, without
from yahtzee_solver.players.builtin import greedy, single_turn
from yahtzee_solver.players.playbook.keeps import ways_to_boxes
from yahtzee_solver.rules.boxes import UPPER_BOXES
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.scoring import playable


def tempting_move(advice: Advice) -> Action | None:
    """Return the move that someone at the table would want the best one compared with, if any.

    The runner-up is often the best move's twin, and beating that explains nothing.
    """
    best, *others = advice.moves
    if shortfall(best.points, advice.best_average.points):
        return advice.best_average.action
    position = advice.state, tuple(sorted(advice.dice)), advice.rolls_left
    ranked = [move.action for move in others]
    # These two play as people do. When `greedy` rerolls everything, it has merely no idea.
    players = (single_turn,) if advice.state.rules.columns else (greedy, single_turn)
    habits = [move for player in players if (move := player(*position)) != Keep(())]
    rivals = [move for move in habits + ranked if move in ranked]
    rivals.sort(key=lambda move: _are_twins(move, best.action))
    return next(sensible(rivals, *position), None)


def sensible(
    moves: Iterable[Action], state: State, dice: Dice, rolls_left: int
) -> Iterator[Action]:
    """Yield the moves that have a purpose which a person could name. `dice` are sorted.

    Such a keep is a whole group of dice alike that can pay, or each die of it serves an open box.
    """
    rules = state.rules
    if rules.columns:
        yield from moves
        return
    roll, boxes = rules.lattice.roll_index[dice], playable(rules, state.cell.filled)
    ways = (kept for box, (kept, _) in enumerate(rules.derived(ways_to_boxes)) if boxes >> box & 1)
    for_a_box = {tuple(counts) for kept in ways for counts in kept[..., roll, :].reshape(-1, 6)}
    of_use = [max(counts) for counts in zip(*for_a_box, strict=True)]
    lower = enumerate(rules.settings.boxes.values(), UPPER_BOXES)
    is_for_groups = (getattr(box, "alike", ()) for place, box in lower if boxes >> place & 1)
    wants_groups = state.yahtzee_50 or any(is_for_groups)
    for move in moves:
        if isinstance(move, Score):
            if not rolls_left or state.options(dice, rolls_left)[move.box] > 0:
                yield move
        elif isinstance(move, Keep):
            counts, faces = tuple(map(move.dice.count, FACES)), set(move.dice)
            is_a_group = len(faces) == 1 and 1 < len(move.dice) == dice.count(move.dice[0])
            is_a_jumble = max(counts) > 1 and counts.count(1) > 1
            is_a_blend = len(faces) > 1 and boxes.bit_count() > 1 and not is_a_jumble
            is_a_blend &= all(map(le, counts, of_use))
            if (is_a_group and wants_groups) or is_a_blend or counts in for_a_box:
                yield move


def _are_twins(one: Action, other: Action) -> bool:
    """Whether one keeps what the other does, and a single die more."""
    if not (isinstance(one, Keep) and isinstance(other, Keep)):
        return False
    fewer, more = sorted((one.dice, other.dice), key=len)
    return len(more) - len(fewer) == 1 and without(more, fewer) is not None
