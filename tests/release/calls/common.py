"""The positions that several sections use, and what they record of a result."""

from pathlib import Path

from recording import chances, fields

import yahtzee_solver as ys

FILES = Path(__file__).resolve().parents[1] / "files" / "1.1.0"
SMALL, FORCED = FILES / "small.toml", FILES / "forced.toml"
PRESETS = ("kniffel", "forced-yatzy", "maxi-yatzy", "classic-yacht", "generala")
# Under `official`. Each has three boxes open.
CARDS = {
    "Ann": "1s=3, 2s=6, 3s=9, 4s=12, 5s=15, 3k=20, 4k=0, ss=30, ls=40, yahtzee=0",
    "Ben": "1s=2, 2s=8, 3s=9, 5s=10, 6s=18, 3k=24, 4k=14, fh=25, ss=30, yahtzee=0",
    "Cy": "1s=1, 2s=4, 3s=6, 4s=8, 5s=20, 6s=12, 4k=0, ss=30, ls=0, yahtzee=50",
}
SHEET = """Box,Ann,Ben,Cy
Ones,3,2,0
Twos,6,4,8
Threes,9,9,6
Fours,12,8,12
Fives,15,,10
Sixes,,18,
Escalera,20,25,0
Full,30,0,35
Poker,0,,"""
ROLL = """turn dice rolls_left luck action loss better action_text better_text expected_after_roll
    expected_after_move points_lost"""
# Of an explanation's move, these are points whatever the goal.
POINTS = "points points_to_come points_this_turn points_later"


def cards():
    return [ys.Scorecard("official", text) for text in CARDS.values()]


def without(found, keys):
    return {key: value for key, value in found.items() if key not in keys.split()}


def by_chance(roll):
    """A reviewed roll that was judged by a chance."""
    is_tied = not roll["loss"] and 0 < roll["expected_after_move"] < 1
    open_to_change = "better better_text points_lost" if is_tied else ""
    return chances(without(roll, open_to_change), but="points_lost")


def columns(rows):
    """Name each key once. A key that only some rows have is None in the others."""
    keys = dict.fromkeys(key for row in rows for key in row)
    return {key: [row.get(key) for row in rows] for key in keys}


def review_by_chance(found):
    """The JSON of a review of a match, or of a game with a target."""
    rolls = [by_chance(roll) for roll in found["rolls"]]
    worst = [[roll["turn"], roll["dice"], roll["loss"]] for roll in found["worst"]]
    return chances(found | {"worst": worst}) | {"rolls": columns(rolls)}


def advice_by_chance(found):
    """The JSON of `yahtzee advise` or of /api/advice."""
    short = found | {"actions": found["actions"][:3], "moves": len(found["actions"])}
    short = chances(without(short, "why verdict"), but="expected_final")
    if "why" in found:
        moves = [move | {"endings": move["endings"][:2]} for move in found["why"]["moves"]]
        short["why"] = chances(found["why"] | {"moves": moves}, but=f"value {POINTS}")
    return short


def explained(found):
    def move(one):
        endings = [fields(ending, "box chance points") for ending in one.endings[:2]]
        keys = "action text value chance points_to_come points_this_turn points_later"
        return fields(one, f"{keys} upper_bonus_chance") | {"endings": endings}

    moves = {"first": move(found.first), "second": move(found.second)}
    return moves | fields(found, "summary reasons notes exact")


def habits(found, loss):
    """Each is a dict. Which mistakes each has may change, but not what they come to."""
    keys = """name advice count loss_per_game action better state total dice rolls_left
        example_loss"""
    losses = [habit["loss_per_game"] for habit in found]
    return {
        "types": {key: sorted({_kind(habit[key]) for habit in found}) for key in keys.split()},
        "add_up": abs(sum(losses) - loss) < 1e-9,
        "costliest_first": losses == sorted(losses, reverse=True),
        "count": sum(habit["count"] for habit in found),
    }


def _kind(value):
    kinds = (str, int, float, ys.State, dict, list, tuple)
    return next((kind.__name__ for kind in kinds if isinstance(value, kind)), "move")
