"""Reviews of games and matches."""

from yahtzee_solver.coach.match_review import MatchReview
from yahtzee_solver.coach.reviewing import Review
from yahtzee_solver.coach.rolls import ReviewedRoll
from yahtzee_solver.notation.dice import write_dice
from yahtzee_solver.presentation import match_reviews, reviews
from yahtzee_solver.presentation.notebook.view import Display, Grid, display

_MISTAKE_HEADING = ("Turn", "Dice", "Played", "Better")


@display.register
def review_view(found: Review) -> Display:
    write = found.goal.unit.for_column(roll.loss for roll in found.worst)
    worst = [[write(roll.loss), *_mistake(roll)] for roll in found.worst]
    goal = f", for {found.goal.words}" if found.goal.is_chance else ""
    return Display(
        f"Review of a game under {found.game.rules.name}{goal}",
        [
            Grid([["Loss", *_MISTAKE_HEADING], *worst], "Worst mistakes", left=(2, 3, 4)),
            Grid(reviews.roll_rows(found), "Every roll", left=(1, 3, 5), folded=True),
        ],
        reviews.verdict(found).splitlines(),
    )


@display.register
def match_review_view(found: MatchReview) -> Display:
    match = found.match
    worst = [[match_reviews.lost(roll), roll.player, *_mistake(roll)] for roll in found.worst]
    mistakes = [["Loss", "Player", *_MISTAKE_HEADING], *worst]
    return Display(
        f"Review of a match under {match.rules.name}: {match_reviews.result(match)}",
        [
            Grid(match_reviews.account_rows(found), "Chances of winning"),
            Grid(mistakes, "Worst mistakes", left=(1, 3, 4, 5)),
            Grid(match_reviews.roll_rows(found), "Every roll", left=(1, 2, 4, 6), folded=True),
        ],
        match_reviews.reading_notes(found),
    )


def _mistake(roll: ReviewedRoll) -> list[str]:
    moves = roll.action_text or "", roll.better_text or ""
    return [str(roll.turn), write_dice(roll.dice, " "), *moves]
