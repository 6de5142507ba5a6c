"""A strategy in plain sentences, for a terminal and as one page."""

import math
import textwrap
from dataclasses import replace
from typing import NamedTuple

from yahtzee_solver.engine.lookups import expected_remaining
from yahtzee_solver.errors import counted, joined
from yahtzee_solver.game.moves import card_in_brief
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import write_dice
from yahtzee_solver.players.playbook.examples import Example, examples
from yahtzee_solver.players.playbook.keeps import instruction
from yahtzee_solver.players.playbook.player import KeepRule
from yahtzee_solver.players.playbook.words import Vocabulary
from yahtzee_solver.presentation import text
from yahtzee_solver.presentation.pages import filled_template
from yahtzee_solver.rules.boxes import UPPER_BOXES
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.strategy.openings import openings, perfect_share
from yahtzee_solver.strategy.strategy import Strategy

_HOW_TO_KEEP = "Before each reroll, use the first rule that fits. If it keeps every die, score now."
_ON_WORTHS = "Each figure is an estimate of the points a game that you would lose without the rule."
_HOW_TO_OPEN = (
    "This is what the rules come to on a game's first roll, so it is nothing more to learn. It is "
    "perfect play on {share:.0%} of first rolls. Keep the first dice in the list that you have."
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
    rules, listed = strategy.rules, strategy.keep_rules
    worths = [*(f"{worth:z.1f}" for worth in strategy.worths), ""]
    worded = [
        WordedRule(_sentence(strategy, rule), _example(strategy, example), worth)
        for rule, example, worth in zip(listed, examples(strategy), worths, strict=True)
        if example
    ]
    pars = [strategy.boxes.pars, *filter(None, [strategy.boxes.late_pars])]
    heading = ["Box", "Par", "Late par"][: 1 + len(pars)]
    used = strategy.words_used() if worded else replace(strategy, keep_rules=()).words_used()
    meanings = [*dict.fromkeys(s for word in used if word for s in word.meanings)]
    if worded and rules.order == "forced":
        meanings.insert(0, "Only the next box counts as open.")
    first_keeps = openings(strategy) if worded else []
    return Handout(
        f"A strategy for {rules}",
        _score(strategy),
        worded,
        _box_steps(strategy),
        [heading, *(list(map(str, row)) for row in zip(rules.labels.values(), *pars, strict=True))],
        meanings,
        _HOW_TO_OPEN.format(share=perfect_share(strategy))
        + f" {_ON_EXCEPTIONS}" * any(":" in line for line in first_keeps),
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
    parts = [text.sentences([page.title, page.score])]
    if rules:
        parts += ["WHAT TO KEEP", text.sentences([_HOW_TO_KEEP, _ON_WORTHS]), "\n".join(rules)]
    parts += ["WHERE TO SCORE", text.sentences(page.box_steps), text.table(page.pars)]
    if page.meanings:
        parts += ["THE WORDS", text.sentences(page.meanings)]
    if rules:
        parts += ["THE FIRST ROLL", *map(text.sentences, ([page.how_to_open], page.openings))]
    return text.paragraphs(*parts)


def strategy_html(strategy: Strategy) -> str:
    notes = {"keep": _HOW_TO_KEEP, "worths": _ON_WORTHS}
    page = handout(strategy)
    return filled_template("strategy.html", page=page, notes=notes, print_size=_print_size(page))


def words_text(rules: Rules) -> str:
    words = rules.derived(Vocabulary)
    phrases = list(words.conditions)
    kinds = words.conditions, words.keeps, words.entries
    meanings = (s for kind in kinds for word in kind.values() for s in word.meanings)
    return text.paragraphs(
        "Conditions, for `when`, each with its opposite. Join any with 'or'",
        text.table(zip(phrases[::2], phrases[1::2], strict=True), left=(0, 1)),
        "Keeps, for `dice`",
        "\n".join(instruction(phrase).removeprefix("keep ") for phrase in words.keeps),
        "Kinds of entry, for `box`",
        "\n".join(words.entries),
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


def _sentence(strategy: Strategy, rule: KeepRule) -> str:
    always = "Otherwise" if strategy.keep_rules[1:] else "Always"
    when = f"If {_when(strategy, rule.conditions)}" if rule.conditions else always
    return f"{when}: {instruction(rule.keep)}."


def _when(strategy: Strategy, clauses: tuple[str, ...]) -> str:
    choices = [[word.phrase for word in strategy.words.conditions_in(each)] for each in clauses]
    if len(clauses) == 1 or all(len(each) == 1 for each in choices):
        return joined(", or ".join(each) for each in choices)
    return ", and ".join("either " * (len(each) > 1) + " or ".join(each) for each in choices)


def _example(strategy: Strategy, example: Example) -> str:
    state, dice, keep, rolls_left = example
    details = [*filter(None, [card_in_brief(state)])]
    if len({strategy(state, dice, left) for left in range(1, state.rules.rolls)}) > 1:
        details.insert(0, f"{counted(rolls_left, 'reroll')} left")
    card = f", with {joined(details)}" if details else ""
    kept = "all" if keep.dice == dice else write_dice(keep.dice) or "none"
    return f"From {write_dice(dice)}{card}, keep {kept}."


def _box_steps(strategy: Strategy) -> list[str]:
    rules, choice = strategy.rules, strategy.boxes
    bonuses = " Leave out any bonus." * bool(rules.upper_bonus or rules.yahtzee_bonus)
    steps = [f"For each open box, take what the dice score there, less its par.{bonuses}"]
    if choice.late_pars:
        steps.append(f"With {counted(choice.late_boxes, 'box')} or fewer left, use the late pars.")
    if choice.upper_weight != 1:
        steps.append(
            f"Until you have the upper bonus for {rules.first_tier}, multiply each upper box's "
            f"result by {choice.upper_weight:g}."
        )
    for conditions, entry, add in choice.score_rules:
        change = f"add {add} to {entry}" if add >= 0 else f"take {-add} from {entry}"
        step = f"if {_when(strategy, conditions)}, {change}" if conditions else change
        steps.append(f"{step[0].upper()}{step[1:]}.")
    steps.append(
        "Fill the box with the highest result. Of boxes that tie, take the first in this table."
    )
    if choice.zero_first:
        boxes = ", then ".join(rules.labels[rules.boxes[box]] for box in choice.zero_first)
        steps.append(f"But if that is a zero, first use up any zero that you may take in {boxes}.")
    if choice.spend_below is not None:
        steps.append(
            f"But if that result is below {choice.spend_below} and you have a spare roll, spend it "
            "as your last reroll, unless the rules above keep every die."
        )
    return steps if rules.joker == "none" else [*steps, _on_the_joker(rules)]


def _on_the_joker(rules: Rules) -> str:
    later, lower = rules.payouts[0], range(UPPER_BOXES, len(rules.boxes))
    sixes = rules.lattice.roll_index[rules.lattice.all_alike(6)]
    gaining = [
        rules.labels[rules.boxes[n]]
        for n in lower
        if later.as_joker[n][5] > later.by_roll[n][sixes]
    ]
    pays = f", and then score in full in {joined(gaining, 'or')}" if gaining else ""
    extra = f"Once {rules.labels['yahtzee']} is filled, {rules.dice} alike"
    if rules.joker == "free":
        return f"{extra} are a joker if their upper box is filled too{pays}."
    return (
        f"{extra} must go in their upper box if that is open. If not, they must go in a lower "
        f"box{pays}. Only with no lower box open may they zero an upper one."
    )
