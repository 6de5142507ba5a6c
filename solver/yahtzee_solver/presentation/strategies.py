"""A strategy in plain sentences, for a terminal and as one page."""

import math
import textwrap
from typing import NamedTuple

from yahtzee_solver.engine.lookups import expected_remaining
from yahtzee_solver.errors import counted, joined
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import write_dice
from yahtzee_solver.players.playbook.examples import Example, examples
from yahtzee_solver.players.playbook.player import KeepRule
from yahtzee_solver.players.playbook.words import Vocabulary
from yahtzee_solver.presentation import text
from yahtzee_solver.presentation.pages import filled_template
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.strategy.openings import openings
from yahtzee_solver.strategy.strategy import Strategy

_HOW_TO_KEEP = "Before each reroll, use the first rule that fits. If it keeps every die, score now."
_ON_WORTHS = "Each figure is an estimate of the points a game that you would lose without the rule."
_HOW_TO_OPEN = (
    "This is perfect play on the game's first roll, and no part of the strategy. Go through the "
    "list in order, and keep the first dice that you have. To keep every die is to score."
)
_ON_EXCEPTIONS = "A whole roll before a colon is an exception: keep what follows the colon."
_LETTERS_AT_TEN_POINTS = 3200  # on a sheet of Letter, with room to spare for a wide font
_LETTERS_LOST_PER_ITEM = 50


class WordedRule(NamedTuple):
    sentence: str
    example: str
    worth: str


class Handout(NamedTuple):
    title: str
    score: str
    rules: list[WordedRule]
    box_steps: list[str]
    pars: list[list[str]]
    meanings: list[str]
    how_to_open: str
    openings: list[str]


def handout(strategy: Strategy) -> Handout:
    rules, listed, words = strategy.rules, strategy.keep_rules, strategy.words
    worths = [*(f"{worth:z.1f}" for worth in strategy.worths), ""]
    worded = [
        WordedRule(_sentence(rule, len(listed) > 1), _example(strategy, example), worth)
        for rule, example, worth in zip(listed, examples(strategy), worths, strict=True)
        if example
    ]
    used = [
        w for r in listed for w in (*map(words.conditions.get, r.conditions), words.keeps[r.keep])
    ]
    pars = [strategy.boxes.pars, *filter(None, [strategy.boxes.late_pars])]
    heading = ["Box", "Par", "Late par"][: 1 + len(pars)]
    meanings = [*dict.fromkeys(s for word in used if word and worded for s in word.meanings)]
    if worded and rules.order == "forced":
        meanings.insert(0, "Only the next box counts as open.")
    first_keeps = openings(rules) if worded else []
    return Handout(
        f"A strategy for {rules}",
        _score(strategy),
        worded,
        _box_steps(strategy),
        [heading, *(list(map(str, row)) for row in zip(rules.labels.values(), *pars, strict=True))],
        meanings,
        _HOW_TO_OPEN + f" {_ON_EXCEPTIONS}" * any(":" in line for line in first_keeps),
        first_keeps,
    )


def strategy_text(strategy: Strategy) -> str:
    page = handout(strategy)
    rules = [
        textwrap.fill(f"{number:>2}. {rule.sentence}", 80, subsequent_indent="    ")
        + "\n"
        + textwrap.indent(
            textwrap.fill(rule.example + f" Worth {rule.worth}." * bool(rule.worth), 76), "    "
        )
        for number, rule in enumerate(page.rules, 1)
    ]
    return text.paragraphs(
        text.sentences([page.title, page.score]),
        *(
            ["WHAT TO KEEP", text.sentences([_HOW_TO_KEEP, _ON_WORTHS]), "\n".join(rules)]
            * bool(rules)
        ),
        "WHERE TO SCORE",
        text.sentences(page.box_steps),
        text.table(page.pars),
        *(["THE WORDS", text.sentences(page.meanings)] * bool(page.meanings)),
        *(
            ["THE BEST FIRST KEEPS", *map(text.sentences, ([page.how_to_open], page.openings))]
            * bool(rules)
        ),
    )


def strategy_html(strategy: Strategy) -> str:
    notes = {"keep": _HOW_TO_KEEP, "worths": _ON_WORTHS}
    page = handout(strategy)
    return filled_template("strategy.html", page=page, notes=notes, print_size=_print_size(page))


def words_text(rules: Rules) -> str:
    words = rules.derived(Vocabulary)
    phrases = list(words.conditions)
    meanings = (
        s for word in (*words.conditions.values(), *words.keeps.values()) for s in word.meanings
    )
    return text.paragraphs(
        "Conditions, for `when`, each with its opposite",
        text.table(zip(phrases[::2], phrases[1::2], strict=True), left=(0, 1)),
        "Keeps, for `dice`",
        "\n".join(words.keeps),
        text.sentences(dict.fromkeys(meanings)),
    )


def _print_size(page: Handout) -> float:
    """In points, so that the page fills one sheet at most. Text takes area, as its size squared."""
    items = [*map("".join, page.rules), *page.box_steps, *page.meanings, "".join(page.openings)]
    letters = sum(len(item) + _LETTERS_LOST_PER_ITEM for item in items)
    return round(min(10, 10 * math.sqrt(_LETTERS_AT_TEN_POINTS / letters)), 1)


def _score(strategy: Strategy) -> str:
    optimum = expected_remaining(State(strategy.rules))
    mean = f"exactly {strategy.mean:.2f}"
    if strategy.stderr:
        mean = f"an estimated {strategy.mean:.2f} +/- {strategy.stderr:.2f}"
    return f"It averages {mean} points. Perfect play averages {optimum:.2f}."


def _sentence(rule: KeepRule, has_others: bool) -> str:
    if rule.conditions:
        return f"If {joined(rule.conditions)}: keep {rule.keep}."
    return f"{'Otherwise' if has_others else 'Always'}: keep {rule.keep}."


def _example(strategy: Strategy, example: Example) -> str:
    state, dice, keep, rolls_left = example
    shorter = "open" if len(state.open) < len(state.filled) else "filled"
    boxes = joined(map(state.rules.labels.__getitem__, getattr(state, shorter) or ["ones"]))
    details = [f"only {boxes} {shorter}"] * bool(state.filled)
    if len({strategy(state, dice, left) for left in range(1, state.rules.rolls)}) > 1:
        details.insert(0, f"{counted(rolls_left, 'reroll')} left")
    card = f", with {joined(details)}" if details else ""
    kept = "all" if keep.dice == dice else write_dice(keep.dice) or "none"
    return f"From {write_dice(dice)}{card}, keep {kept}."


def _box_steps(strategy: Strategy) -> list[str]:
    rules, choice = strategy.rules, strategy.boxes
    joker = ", as a joker if they are one" * (rules.joker != "none")
    steps = [
        f"For each box that you may fill, take what the dice score there{joker}, less its par."
    ]
    if rules.upper_bonus or rules.yahtzee_bonus:
        steps.append("Leave any bonus out of that.")
    if choice.late_pars:
        steps.append(f"With {counted(choice.late_boxes, 'box')} or fewer left, use the late pars.")
    if choice.upper_weight != 1:
        tier = f" for {rules.first_tier}" * bool(rules.settings.lower_tiers)
        steps.append(
            f"Until you have the upper bonus{tier}, multiply each upper box's result by "
            f"{choice.upper_weight:g}."
        )
    steps.append(
        "Fill the box with the highest result. Of boxes that tie, take the first in this table."
    )
    if choice.spend_below is not None:
        steps.append(
            f"But if that result is below {choice.spend_below} and you have a spare roll, spend it "
            "as your last reroll, unless the rules above keep every die."
        )
    return steps
