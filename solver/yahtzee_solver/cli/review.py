"""`yahtzee review`."""

import argparse
from typing import TYPE_CHECKING

from yahtzee_solver.cli import options as shared
from yahtzee_solver.cli.printing import counted, print_facts, print_json, print_table, small_points
from yahtzee_solver.game.dice import write_dice

if TYPE_CHECKING:
    from yahtzee_solver.coach.reviewing import Review, ReviewedRoll

SUMMARY = "review a game: each move's loss and each roll's luck"
EXAMPLES = """\
a record has one decision a line:
  rules official
  11346 keep 34
  23445 keep 2345
  23456 score large straight

examples:
  yahtzee review game.txt
  yahtzee review game.txt --json"""


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the game's record")
    shared.add_json(parser)


def run(options: argparse.Namespace) -> None:
    from yahtzee_solver.coach.game import Game
    from yahtzee_solver.coach.reviewing import review, review_json

    found = review(Game.load(options.file))
    if options.json:
        print_json(review_json(found))
        return
    print_facts({"Rules": found.game.rules, "Start": shared.describe_card(found.game.start)})
    if found.rolls:
        heading = ["Turn", "Dice", "Luck", "Move", "Loss", "Better", "Expected"]
        print()
        print_table([heading, *map(_row, found.rolls)], left=(1, 3, 5))
    _print_verdict(found)


def _row(roll: "ReviewedRoll") -> list[str]:
    return [
        str(roll.turn) if roll.rolls_left == roll.card.rules.rolls - 1 else "",
        write_dice(roll.dice, " "),
        f"{roll.luck:+z.2f}",
        roll.action_text or "",
        small_points(roll.loss) if roll.loss else "",
        roll.better_text or "",
        f"{roll.expected_after_move:.2f}",
    ]


def _print_verdict(found: "Review") -> None:
    if found.worst:
        print("\nWorst mistakes")
    for roll in found.worst:
        print(
            f"{small_points(roll.loss):>6}  turn {roll.turn}, {write_dice(roll.dice, ' ')}: "
            f"{roll.action_text} instead of {roll.better_text}"
        )
    outcome = f"Score {found.score}"
    if not found.game.is_over:
        outcome = f"Unfinished, with {found.score} so far. Expected {found.expected_final:.2f}"
    best = sum(not roll.loss for roll in found.decisions)
    print(
        f"\n{outcome} = optimum {found.optimum:.2f} {'-' if found.luck < 0 else '+'} "
        f"luck {abs(found.luck):.2f} - loss {found.loss:.2f}\n"
        f"{best} of {counted(len(found.decisions), 'decision')} best; "
        f"{small_points(found.loss_per_decision)} lost per decision"
    )
