"""A review as text and as JSON."""

from collections.abc import Sequence

from yahtzee_solver.coach.reviewing import Review
from yahtzee_solver.coach.rolls import ReviewedRoll
from yahtzee_solver.errors import counted, joined
from yahtzee_solver.game.actions import Keep, Score, action_to_json
from yahtzee_solver.notation.dice import write_dice
from yahtzee_solver.notation.figures import percent, small_points
from yahtzee_solver.presentation import text


def review_json(found: Review) -> dict[str, object]:
    figures = ("score", "optimum", "luck", "loss", "expected_final", "loss_per_decision", "target")
    return {
        "rules": found.game.rules.name,
        "finished": found.game.is_over,
        **({} if found.exact else {"exact": False}),
        **{name: getattr(found, name) for name in figures},
        "rolls": [roll_json(roll) for roll in found.rolls],
        "worst": [roll_json(roll) for roll in found.worst],
    }


def review_text(found: Review) -> str:
    facts = {"Rules": found.game.rules, "Start": text.describe_card(found.game.start)}
    if found.goal.is_chance:
        facts["Goal"] = found.goal.words
    write = found.goal.unit.for_column(roll.loss for roll in found.worst)
    worst = [(write(roll.loss), f"turn {roll.turn}", roll) for roll in found.worst]
    return text.paragraphs(
        text.facts(facts),
        text.table(roll_rows(found), left=(1, 3, 5)) if found.rolls else None,
        worst_mistakes(worst),
        spare_rolls(found.rolls),
        verdict(found),
    )


def worst_mistakes(worst: Sequence[tuple[str, str, ReviewedRoll]], width: int = 6) -> str | None:
    """Each comes with its loss and its turn, in words."""
    width = max([width, *(len(loss) for loss, _, _ in worst)])
    lines = [
        f"{loss:>{width}}  {turn}, {write_dice(roll.dice, ' ')}: "
        f"{roll.action_text} instead of {roll.better_text}"
        for loss, turn, roll in worst
    ]
    return "\n".join(["Worst mistakes", *lines]) if lines else None


def spare_rolls(rolls: Sequence[ReviewedRoll], who: str = "") -> str | None:
    """Say when they were spent, and when that was the mistake, or saving one was."""
    last = [roll for roll in rolls if roll.action and not roll.rolls_left]
    kinds = {
        "spent": [roll for roll in last if roll.spends],
        "one should have been saved": [
            roll for roll in last if roll.spends and isinstance(roll.better, Score)
        ],
        "one should have been spent": [
            roll for roll in last if not roll.spends and isinstance(roll.better, Keep)
        ],
    }
    turns = {
        kind: [*dict.fromkeys(str(roll.turn) for roll in found)] for kind, found in kinds.items()
    }
    parts = [
        f"{kind} in turn{'s' * (len(at) > 1)} {joined(at)}" for kind, at in turns.items() if at
    ]
    return text.sentences([f"Spare rolls{who}: {'; '.join(parts)}."]) if parts else None


def roll_json(roll: ReviewedRoll) -> dict[str, object]:
    plain = {name: value for name, value in vars(roll).items() if name != "card"}
    plain |= {"action_text": roll.action_text, "better_text": roll.better_text}
    plain |= {"spends": True} if roll.spends else {}
    moves = {"action": roll.action, "better": roll.better}
    return plain | {name: move and action_to_json(move) for name, move in moves.items()}


def roll_rows(found: Review) -> list[list[str]]:
    by_chance, unit = found.goal.is_chance, found.goal.unit
    heading = ["Turn", "Dice", "Luck", "Move", "Loss", "Better"]
    write_loss = unit.for_column(roll.loss for roll in found.rolls)
    write_value = unit.for_column(roll.expected_after_move for roll in found.rolls)
    return [[*heading, "Chance" if by_chance else "Expected"]] + [
        [
            "" if before and before.turn == roll.turn else str(roll.turn),
            write_dice(roll.dice, " "),
            f"{roll.luck:+z{unit.style}}",
            roll.action_text or "",
            write_loss(roll.loss) if roll.better else "",
            better_move(roll),
            write_value(roll.expected_after_move),
        ]
        for before, roll in zip([None, *found.rolls], found.rolls, strict=False)
    ]


def better_move(roll: ReviewedRoll) -> str:
    """A move with the best chance can still lose points, which a column of chances cannot hold."""
    gain = f" (+{small_points(roll.points_lost)} points)" if roll.points_lost else ""
    return f"{roll.better_text}{gain}" if roll.better else ""


def verdict(found: Review) -> str:
    is_over, style = found.game.is_over, found.goal.unit.style
    outcome = f"Score {found.score}" if is_over else f"Unfinished, with {found.score} so far"
    if found.goal.is_chance:
        outcome += f". Chance {percent(found.expected_final)}"
    elif not is_over:
        outcome += f". Expected {found.expected_final:.2f}"
    best = sum(not roll.better for roll in found.decisions)
    each, ties = found.loss_per_decision, ""
    if found.points_lost:
        ties = f"\nMoves with the same chance lost {small_points(found.points_lost)} points"
    if not found.exact:
        ties = "\nLosses are against our best play. Before the endgame, the figures are estimates"
    return (
        f"{outcome} = {'optimum' if found.exact else 'our best play'} {found.optimum:{style}} "
        f"{'-' if found.luck < 0 else '+'} luck {abs(found.luck):{style}} "
        f"- loss {found.loss:{style}}\n"
        f"{best} of {counted(len(found.decisions), 'decision')} best; "
        f"{found.goal.unit.for_column([each])(each)} lost per decision{ties}"
    )
