"""A strategy's moves on a game's first roll, as a list in which the first item that fits wins."""

from collections import Counter
from itertools import groupby

from yahtzee_solver.engine.lookups import rank_actions
from yahtzee_solver.game.actions import Keep
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.players.playbook.player import Playbook
from yahtzee_solver.rules.lattice import orderings


def perfect_share(playbook: Playbook) -> float:
    """Return how often its first move of a game is the best one."""
    start, rolls = State(playbook.rules), playbook.rules.lattice.rolls
    share = 0
    for roll in rolls:
        move = playbook(start, roll, playbook.rules.rolls - 1)
        loss = next(row.loss for row in rank_actions(start, roll) if row.action == move)
        share += orderings(roll) * (not loss)
    return share / sum(map(orderings, rolls))


def openings(playbook: Playbook) -> list[str]:
    rules = playbook.rules
    start, keeps_of = State(rules), rules.lattice.keeps_of
    moves = {roll: playbook(start, roll, rules.rolls - 1) for roll in rules.lattice.rolls}
    kept = {roll: move.dice if isinstance(move, Keep) else roll for roll, move in moves.items()}
    families: dict[str, set[Dice]] = {}
    for keep in reversed(rules.lattice.nodes):
        if name := _family(keep):
            families.setdefault(name, set()).add(keep)
    items = []
    while kept:
        wanted = sorted(set(kept.values()), key=lambda keep: (len(keep), keep), reverse=True)
        choices = {name: keeps for name, keeps in families.items() if not keeps.isdisjoint(wanted)}
        choices |= {_written(keep): {keep} for keep in wanted}
        taken = {name: [r for r in kept if keeps & keeps_of[r]] for name, keeps in choices.items()}
        wrong = {
            name: [roll for roll in taken[name] if keeps & keeps_of[roll] != {kept[roll]}]
            for name, keeps in choices.items()
        }
        # A family is worth an exception or two.
        name = min(choices, key=lambda name: (len(wrong[name]) + 0.4) / len(choices[name]) ** 0.5)
        items += [*(f"{write_dice(r)}: {_written(kept[r])}" for r in wrong[name]), name]
        for roll in taken[name]:
            del kept[roll]
    return [
        ", ".join(alike) for _, alike in groupby(items, lambda item: (":" in item, item.isdigit()))
    ]


def _family(keep: Dice) -> str:
    sizes = sorted(Counter(keep).values(), reverse=True)
    if min(sizes, default=0) < 2:
        return ""
    if len(sizes) > 1 and sizes[0] == 2:
        return f"any {len(sizes)} pairs"
    parts = ("pair" if size == 2 else f"{size} alike" for size in sizes)
    return "any " + " with ".join(parts).replace("with pair", "with a pair")


def _written(keep: Dice) -> str:
    return write_dice(keep) or "nothing"
