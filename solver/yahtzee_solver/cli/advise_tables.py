"""What `yahtzee advise` prints."""

import textwrap
from typing import TYPE_CHECKING, NamedTuple

from yahtzee_solver.cli.options import describe_card
from yahtzee_solver.cli.printing import counted, percent, print_facts, print_table, small_points
from yahtzee_solver.coach.jokers import joker_notes
from yahtzee_solver.engine.ranking import RankedAction
from yahtzee_solver.game.actions import action_to_json
from yahtzee_solver.game.dice import Dice, write_dice
from yahtzee_solver.game.move_text import describe_move
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State

if TYPE_CHECKING:
    from yahtzee_solver.coach.explanation import Explanation

MOVES_SHOWN = 10


class Advice(NamedTuple):
    """`ranking` is by chance if there is a `need`, and is otherwise `by_average`."""

    state: State
    dice: Dice
    rolls_left: int
    ranking: list[RankedAction]
    by_average: list[RankedAction]
    need: int | None = None
    single_turn: bool = False

    @property
    def best_average(self) -> RankedAction:
        return next(row for row in self.ranking if row.action == self.by_average[0].action)

    def average(self, row: RankedAction) -> float:
        return next(other.value for other in self.by_average if other.action == row.action)

    def scores(self) -> dict[str, float]:
        """The total so far and the expected final score, if the card is known in full."""
        if not isinstance(self.state, Scorecard) or self.single_turn:
            return {}
        total = self.state.total
        return {"total": total, "expected_final": total + self.average(self.ranking[0])}


def advice_json(advice: Advice, why: "Explanation | None") -> dict[str, object]:
    content: dict[str, object] = {"rules": advice.state.rules.name, **advice.scores()}
    content["actions"] = [_row_json(row) for row in advice.ranking]
    if advice.need is not None:
        content |= {"need": advice.need, "best_average": _row_json(advice.best_average)}
    if why:
        content["why"] = why.to_json()
    return content


def print_advice(advice: Advice, why: "Explanation | None", show_all: bool) -> None:
    print_facts(_facts(advice))
    print()
    _print_ranking(advice, show_all)
    if advice.need is not None:
        _print_sentences([_cost_of_the_average(advice)])
    if why:
        if advice.need is not None:
            _print_sentences(["What follows sets the target aside, and compares the averages."])
        _print_why(advice.state, why)
    _print_sentences(joker_notes(advice.state, tuple(sorted(advice.dice))))


def _row_json(row: RankedAction) -> dict[str, object]:
    return {**action_to_json(row.action), "value": row.value, "loss": row.loss}


def _facts(advice: Advice) -> dict[str, object]:
    facts = {
        "Rules": advice.state.rules,
        "Card": describe_card(advice.state),
        "Dice": f"{write_dice(advice.dice, ' ')}, {counted(advice.rolls_left, 'roll')} left",
    }
    if scores := advice.scores():
        facts["Score"] = "{total} so far; expected final score {expected_final:.2f}".format(
            **scores
        )
    if advice.need is not None:
        outlook = {0.0: " (out of reach)", 1.0: " (certain)"}.get(advice.ranking[0].value, "")
        facts["Need"] = (
            f"{counted(advice.need, 'more point')}{outlook}"
            if advice.need > 0
            else "already reached"
        )
    return facts


def _print_ranking(advice: Advice, show_all: bool) -> None:
    losses = [row.loss for row in advice.ranking]
    points = "Points this turn" if advice.single_turn else "Points to come"
    rows = [
        ["", "Move", *([points, "Loss"] if advice.need is None else ["Chance", "Loss", points])]
    ]
    for row in advice.ranking if show_all else advice.ranking[:MOVES_SHOWN]:
        is_tied = losses.count(row.loss) > 1
        place = f"{losses.index(row.loss) + 1}{'=' if is_tied else ' '}"
        loss = "tie" if is_tied else "best"
        if row.loss:
            loss = small_points(row.loss) if advice.need is None else percent(row.loss)
        average = f"{advice.average(row):.2f}"
        figures = [average, loss] if advice.need is None else [percent(row.value), loss, average]
        rows.append([place, describe_move(row.action, advice.state, advice.dice), *figures])
    print_table(rows, left=(1,))
    if hidden := len(advice.ranking) - len(rows) + 1:
        print(f"... and {counted(hidden, 'more move')} (--all lists them)")


def _cost_of_the_average(advice: Advice) -> str:
    usual = advice.best_average
    if usual.loss == 0:
        return f"The move with the best average, {usual.action}, gives nothing away."
    gain = small_points(max(0, advice.average(usual) - advice.average(advice.ranking[0])))
    return (
        f"The move with the best average, {usual.action}, gives away {percent(usual.loss)}: its "
        f"chance is {percent(usual.value)}, for {gain} more points on average."
    )


def _print_why(state: State, why: "Explanation") -> None:
    moves = [move for move in (why.first, why.second) if move]
    rows = [
        ["Why", *(move.text for move in moves)],
        ["Points this turn", *(f"{move.points_this_turn:.2f}" for move in moves)],
        ["Points later", *(f"{move.points_later:.2f}" for move in moves)],
        ["Points to come", *(f"{move.value:.2f}" for move in moves)],
    ]
    if state.rules.upper_bonus:
        rows.append(["Upper bonus chance", *(f"{move.upper_bonus_chance:.1%}" for move in moves)])
    print()
    print_table(rows)
    _print_sentences(why.reasons)


def _print_sentences(sentences: list[str]) -> None:
    if sentences:
        print("", *(textwrap.fill(s, 80, subsequent_indent="  ") for s in sentences), sep="\n")
