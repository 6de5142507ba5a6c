"""A match's review as text and as JSON."""

from yahtzee_solver.coach.match_review import MatchReview, MatchRoll
from yahtzee_solver.errors import counted, joined
from yahtzee_solver.game.match import Match
from yahtzee_solver.notation.dice import write_dice
from yahtzee_solver.notation.figures import CHANCE
from yahtzee_solver.presentation import text
from yahtzee_solver.presentation.reviews import better_move, roll_json, spare_rolls, worst_mistakes

# Columns of these are added up, which odds such as "1 in 2,000" would hinder.
_share = CHANCE.write


def match_review_json(found: MatchReview) -> dict[str, object]:
    return {
        "rules": found.match.rules.name,
        "finished": found.match.is_over,
        "winners": found.match.winners,
        "exact": found.exact,
        "skipped": found.skipped,
        "players": {name: vars(player) for name, player in found.players.items()},
        "rolls": [roll_json(roll) for roll in found.rolls],
        "worst": [roll_json(roll) for roll in found.worst],
    }


def match_review_text(found: MatchReview) -> str:
    match = found.match
    worst = [(lost(roll), f"{roll.player}, turn {roll.turn}", roll) for roll in found.worst]
    return text.paragraphs(
        text.facts({"Rules": match.rules, "Result": result(match)}),
        text.table(roll_rows(found), left=(1, 2, 4, 6)) if found.rolls else None,
        worst_mistakes(worst, width=7),
        *(
            spare_rolls([r for r in found.rolls if r.player == name], f" of {name}")
            for name in match.players
        ),
        text.table(account_rows(found)),
        text.sentences(reading_notes(found)),
    )


def result(match: Match) -> str:
    if not match.is_over:
        return f"unfinished, with {match.to_move} to move"
    verb = "wins" if len(match.winners) == 1 else "share the win"
    return f"{joined(match.winners)} {verb} with {match.cards[match.winners[0]].total}"


def roll_rows(found: MatchReview) -> list[list[str]]:
    heading = ["Turn", "Player", "Dice", "Luck", "Move", "Loss", "Better", *found.match.players]
    return [heading, *map(_row, [None, *found.rolls], found.rolls)]


def _row(before: MatchRoll | None, roll: MatchRoll) -> list[str]:
    opens_turn = not before or (before.player, before.turn) != (roll.player, roll.turn)
    mark = estimate_mark(roll.exact)
    return [
        str(roll.turn) if opens_turn else "",
        roll.player if opens_turn else "",
        write_dice(roll.dice, " "),
        f"{mark}{roll.luck:+z.2%}",
        roll.action_text or "",
        lost(roll) if roll.better else "",
        better_move(roll),
        *(mark + _share(chance) for chance in roll.chances.values()),
    ]


def account_rows(found: MatchReview) -> list[list[str]]:
    mark = estimate_mark(found.exact)
    is_settled = found.exact or (found.match.is_over and (not found.rolls or found.rolls[-1].exact))
    rows = [["Player", "Score", "Start", "+ Luck", "- Loss", "+ Others", "+ Revision", "= Chance"]]
    rows += [
        [
            name,
            str(player.score),
            mark + _share(player.start),
            f"{mark}{player.luck:+z.2%}",
            mark + _share(player.loss),
            f"{mark}{player.others:+z.2%}",
            f"{mark}{player.revision:+z.2%}",
            estimate_mark(is_settled) + _share(player.chance),
        ]
        for name, player in found.players.items()
    ]
    return [[*row[:6], row[7]] if found.exact else row for row in rows]


def reading_notes(found: MatchReview) -> list[str]:
    notes = [
        "The figures are chances of winning. Others is how your chance changed while the others "
        "played: it rises when they roll badly or slip."
    ]
    if found.exact:
        notes.append("They are exact.")
    else:
        notes.append(
            "~ marks an estimate. Revision is how that changed between turns, as it passed to the "
            "next player or gave way to the exact chance: it is nobody's luck or loss."
        )
    if found.skipped:
        notes.append(
            f"The review leaves out the first {counted(found.skipped, 'turn')}, whose tables are "
            "over the memory budget. A higher YAHTZEE_TARGET_MB starts it earlier."
        )
    return notes


def lost(roll: MatchRoll) -> str:
    return estimate_mark(roll.exact) + _share(roll.loss)


def estimate_mark(exact: bool) -> str:
    return "" if exact else "~"
