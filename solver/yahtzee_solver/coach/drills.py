"""Drills: dealing a round of positions, and judging the answers. The command and the page use this.

It keeps nothing and shows nothing. The caller stores the `Progress`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from yahtzee_solver.coach.drill_progress import Position, Progress
from yahtzee_solver.coach.explanation import explain_under
from yahtzee_solver.engine.goal import AVERAGE, turn_points
from yahtzee_solver.engine.ranking import RankedAction, rank
from yahtzee_solver.errors import IllegalMoveError, YahtzeeError, counted, joined, printable, quoted
from yahtzee_solver.evaluation.habit_traits import described
from yahtzee_solver.evaluation.habits import HABITS, habits_of
from yahtzee_solver.evaluation.mistakes import rows_of
from yahtzee_solver.game.actions import Action, Keep
from yahtzee_solver.game.game import Game, rolled_by
from yahtzee_solver.game.moves import describe_move, legal_move
from yahtzee_solver.game.record import Decision
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.notation.moves import VERB
from yahtzee_solver.players.builtin import chase_yahtzees, greedy, single_turn
from yahtzee_solver.rules.boxes import UPPER_NAMES
from yahtzee_solver.rules.rules import Rules

ROUND = 10
HABIT_NAMES = tuple(kind.name for kind in HABITS)
# Shares of an average turn's points. A smaller loss is as good as a tie, and a larger is obvious.
_LEAST_LOSS, _MOST_LOSS = 0.025, 0.25
_RULES_OF_THUMB = (greedy, single_turn, chase_yahtzees)
_SLIPS = 0.15  # of the moves that lead to a position, so that the cards are like a person's
_MOST_GAMES = 300  # to search for a round


class Drill(NamedTuple):
    position: Position
    habit: str  # of the wrong move that it tempts
    source: str  # "new", "again" after a miss, or "own" from the player's games


class Verdict(NamedTuple):
    is_right: bool
    text: str
    reason: str
    habit: str  # of the answer if it was wrong, or else the one that was avoided
    details: str = ""  # the whole explanation


def deal(
    progress: Progress,
    habit: str | None = None,
    games: Sequence[Game] | None = None,
    seed: int | None = None,
) -> list[Drill]:
    """Return a round, which is short if there are too few positions. Up to half are repeats.

    New ones come from the mistakes in `games` if those are given, the costliest first.
    """
    rules, rng = progress.rules, Random(seed)
    habit = None if habit is None else read_habit(rules, habit)
    due = [Drill(at, row.habit, "again") for at, row in progress.due(within=ROUND).items()]
    if games is None:
        fresh = _from_play(rules, habit, rng)
        tempting = {drill.position for drill in due if habit and _tempts(drill.position, habit)}
    else:
        own = _own_mistakes(rules, games)
        positions = {drill.position for drill in own}
        fresh, due = iter(own), [drill for drill in due if drill.position in positions]
        tempting = {drill.position for drill in own if drill.habit == habit}
    if habit is not None:
        # A miss is filed under the habit of the answer, which may not be the one it was dealt for.
        due = [d._replace(habit=habit) for d in due if d.habit == habit or d.position in tempting]
    wanted = (drill for drill in fresh if habit in (None, drill.habit))
    new = list(islice(_unseen(wanted, progress.missed), ROUND - min(len(due), ROUND // 2)))
    drills = due[: ROUND - len(new)] + new
    rng.shuffle(drills)
    return drills


def why_none(rules: Rules, habit: str | None, has_games: bool) -> str:
    """Explain an empty round."""
    kind = "" if habit is None else f" for the habit '{read_habit(rules, habit)}'"
    if has_games:
        return f"These games have no mistake{kind} that is new or due. Play or drill some more."
    return f"No position{kind} came up in {_MOST_GAMES} games under these rules."


def answer(progress: Progress, drill: Drill, move: str) -> Verdict:
    """Judge a typed move, and note it in `progress`. An illegal one raises, and is not noted."""
    position, played = drill.position, _read_answer(move, drill.position)
    best, *others = ranking = rank(AVERAGE, *position)
    loss = next(row.loss for row in ranking if row.action == played)
    is_right = loss < _LEAST_LOSS * turn_points(progress.rules)
    habit = drill.habit if is_right else _habits([(position, played, best.action)])[0]
    if loss:
        words = describe_move(best.action, *position)
        text = f"{'Close enough' if is_right else 'Not the best'}. Better: {words}."
    else:
        text = f"Right: {describe_move(played, *position)}."
    rival = played if played != best.action else others[0].action if others else None
    why = explain_under(AVERAGE, *position, best.action, rival)
    progress.note(position, habit, is_right, was_missed=drill.source == "own")
    return Verdict(is_right, text, why.summary, habit, str(why))


def hint(drill: Drill) -> str:
    """Say what sort of move is best, without giving it away."""
    best, card = AVERAGE.best_action(*drill.position), drill.position.card
    if isinstance(best, Keep):
        sort = f"keeps {counted(len(best.dice), 'die')}" if best.dice else "keeps very little"
    elif not card.options(*drill.position[1:])[best.box]:
        sort = "takes a zero"
    else:
        sort = f"fills {'an upper' if best.box in UPPER_NAMES else 'a lower'} box"
    return f"The best move {sort}. The habit to avoid: {printable(drill.habit)}."


def habits_under(rules: Rules) -> list[str]:
    return [name for name in HABIT_NAMES if rules.has_spare_rolls or "spare roll" not in name]


def read_habit(rules: Rules, words: str) -> str:
    """Return the habit whose name is this, or the only one that has all of these words."""
    typed, known = re.findall(r"[^\W_]+", words.casefold()), habits_under(rules)
    if " ".join(typed) in known:
        return " ".join(typed)
    found = [name for name in known if all(word in name for word in typed)]
    if len(found) != 1:
        names = joined((f"'{name}'" for name in found or known), "or")
        raise YahtzeeError(f"found {quoted(words)}, expected one habit: {names}")
    return found[0]


def _read_answer(text: str, position: Position) -> Action:
    """Take dice alone as a keep and a box alone as a score, and "zero chance" as advice has it."""
    move = text.strip()
    if zeroed := re.fullmatch(r"(?i)zero\s+(.+)", move):
        move = f"score {zeroed[1]} for 0"
    elif move and not VERB.search(move):
        move = f"score {move}" if any(map(str.isalpha, move)) else f"keep {move}"
    action = legal_move(move, *position)
    if action == Keep(position.dice):
        raise IllegalMoveError("that keeps every die: name the box to score, or keep fewer")
    return action


def _from_play(rules: Rules, habit: str | None, rng: Random) -> Iterator[Drill]:
    """Yield at most one position from each game."""
    least, most = (share * turn_points(rules) for share in (_LEAST_LOSS, _MOST_LOSS))
    for game in range(_MOST_GAMES):
        # The rules of thumb lack some habits, and then the small loss must do as the test.
        is_picky = game < _MOST_GAMES // 3
        traps = [
            (position, wrong.action, best.action)
            for position, (best, *others) in _played_game(rules, rng)
            if others and least <= others[0].loss <= most
            if not (is_picky and _is_obvious(position, best.action))
            for wrong in others[: 1 if habit is None else None]
            if wrong.loss <= most
        ]
        named = zip(traps, _habits(traps), strict=True)
        if fitting := [Drill(t[0], name, "new") for t, name in named if habit in (None, name)]:
            yield rng.choice(fitting)


def _tempts(position: Position, habit: str) -> bool:
    best, *others = rank(AVERAGE, *position)
    most = _MOST_LOSS * turn_points(position.card.rules)
    return habit in _habits([(position, o.action, best.action) for o in others if o.loss <= most])


def _played_game(rules: Rules, rng: Random) -> Iterator[tuple[Position, list[RankedAction]]]:
    game = Game(Scorecard(rules))
    while not game.is_over:
        game = rolled_by(rng, game)
        position = Position(game.card, tuple(sorted(game.dice or ())), game.rolls_left)
        yield position, (ranking := rank(AVERAGE, *position))
        game = game.play(ranking[len(ranking) > 1 and rng.random() < _SLIPS].action)


def _is_obvious(position: Position, best: Action) -> bool:
    """Whether most rules of thumb find the best move."""
    return 2 * sum(play(*position) == best for play in _RULES_OF_THUMB) > len(_RULES_OF_THUMB)


def _own_mistakes(rules: Rules, games: Sequence[Game]) -> list[Drill]:
    least, mistakes = _LEAST_LOSS * turn_points(rules), []
    for card, dice, left, played in (d for g in games if g.rules == rules for d in g.decisions):
        position = Position(card, tuple(sorted(dice)), left)
        best, *others = rank(AVERAGE, *position)
        loss = next((row.loss for row in others if row.action == played), 0)
        if loss >= least and others[0].loss:
            mistakes.append((loss, (position, played, best.action)))
    costliest = [mistake for _, mistake in sorted(mistakes, key=lambda each: -each[0])]
    return [Drill(m[0], name, "own") for m, name in zip(costliest, _habits(costliest), strict=True)]


def _unseen(drills: Iterable[Drill], known: Iterable[Position]) -> Iterator[Drill]:
    seen = set(known)
    for drill in drills:
        if drill.position not in seen:
            seen.add(drill.position)
            yield drill


def _habits(mistakes: Sequence[tuple[Position, Action, Action]]) -> list[str]:
    """Each is a position, the move played and the better one."""
    if not mistakes:
        return []
    rules = mistakes[0][0].card.rules
    played = rows_of(rules, [Decision(*position, move) for position, move, _ in mistakes])
    better = rows_of(rules, [Decision(*position, move) for position, _, move in mistakes])
    moves = (described(rules, rows, rows["action"].astype(np.int64)) for rows in (played, better))
    return [HABIT_NAMES[kind] for kind in habits_of(*moves)]
