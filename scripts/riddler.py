"""FiveThirtyEight's two Yahtzee puzzles (The Riddler, 9 March 2018), as ordinary look-ups."""

from fractions import Fraction

import yahtzee_solver as ys

LARGE_STRAIGHT = 40


def exact(value: float, rolls_left: int) -> Fraction:
    """Each roll has 6**5 equal outcomes, so a turn's value is a whole number of such parts."""
    outcomes = 6 ** (5 * rolls_left)
    return Fraction(round(value * outcomes), outcomes)


def express() -> None:
    print("Riddler Express")
    print("A game of one turn, with every box open. You hold 4 4 4 5 5 and have one roll left.")
    print("Do you take the full house, or keep the fours and go for the Yahtzee?\n")
    print(f"  {'Move':<24}Expected points")
    ranking = ys.rank_actions(ys.State(), "44455", rolls_left=1, single_turn=True)
    last = [row.action for row in ranking].index(ys.Keep("444"))
    for row in ranking[: last + 1]:
        print(f"  {row.action!s:<24}{exact(row.value, 1)!s:<12}{row.value:.2f}")
    print(f"\nAnswer: {ranking[0].action}.")
    print(f"In a whole game it would be: {ys.best_action(ys.State(), '44455', rolls_left=1)}.")


def classic() -> None:
    print("Riddler Classic")
    print("The last turn, with only the large straight open. You hold 1 2 4 5 X, where X is not 3,")
    print("and have two rolls left. Do you keep 1 2 4 5, or 2 4 5 to leave both ends open?")
    state = ys.State(open=["large straight"])
    for x in (1, 2, 4, 5, 6):
        print(f"\n  {f'X = {x}':<24}Chance of the straight")
        ranking = ys.rank_actions(state, [1, 2, 4, 5, x], rolls_left=2)
        last = [row.action for row in ranking].index(ys.Keep("245"))
        for row in ranking[: last + 1]:
            chance = exact(row.value, 2) / LARGE_STRAIGHT
            shown = f"{chance * 36}/36" if (chance * 36).denominator == 1 else str(chance)
            print(f"  {row.action!s:<24}{shown:<12}{float(chance):.2%}")
        best = [str(row.action) for row in ranking if row.loss == 0]
        print(f"  Answer: {', tied with '.join(best)}.")


if __name__ == "__main__":
    express()
    print()
    classic()
