"""A strategy's TOML file. docs/coach.md describes it."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from yahtzee_solver.errors import NotationError, PlayerError, YahtzeeError, quoted, whole_number
from yahtzee_solver.limits import MAX_KEEP_RULES, MAX_POINTS
from yahtzee_solver.notation.toml import read_toml, write_toml
from yahtzee_solver.players.playbook.examples import examples
from yahtzee_solver.players.playbook.player import (
    MOST_CLAUSES,
    BoxChoice,
    KeepRule,
    Playbook,
    ScoreRule,
)
from yahtzee_solver.players.playbook.words import Vocabulary
from yahtzee_solver.rules.box_keys import tidy_keys
from yahtzee_solver.rules.presets import read_settings
from yahtzee_solver.rules.rules import Rules, name_to_write, preset_rules

_KEYS = ("rules", *(key.removesuffix("_rules") for key in BoxChoice._fields), "keep", "measured")
_HEAVIEST = 10

_Rule = TypeVar("_Rule")


def write_playbook(playbook: Playbook) -> str:
    rules, choice = playbook.rules, playbook.boxes
    keys = {
        "rules": name_to_write(rules),
        "upper_weight": None if choice.upper_weight == 1 else choice.upper_weight,
        "late_boxes": choice.late_boxes if choice.late_pars else None,
        "spend_below": choice.spend_below,
        "zero_first": [rules.boxes[box] for box in choice.zero_first],
        "keep": [_section(conditions, dice=keep) for conditions, keep in playbook.keep_rules],
        "score": [_section(when, box=box, add=add) for when, box, add in choice.score_rules],
        "pars": dict(zip(rules.boxes, choice.pars, strict=False)),
        "late_pars": dict(zip(rules.boxes, choice.late_pars, strict=False)),
    }
    text = write_toml({key: value for key, value in keys.items() if value not in (None, [], {})})
    return text if keys["rules"] else text + write_toml({"rules": read_toml(rules.to_toml())})


def read_playbook(text: str) -> tuple[Playbook, object]:
    """Return it with whatever the file says has been measured."""
    try:
        keys = tidy_keys(read_toml(text, 'rules = "official" or dice = "no dice"'), _KEYS)
        given = keys.get("rules", "basic")
        rules = Rules(read_settings(given)) if isinstance(given, Mapping) else preset_rules(given)
        rules.refuse_columns("strategy")
        playbook = Playbook(rules, _keep_rules(rules, keys.get("keep")), _box_choice(rules, keys))
    except YahtzeeError as error:
        raise PlayerError(str(error)) from None
    for place, example in enumerate(examples(playbook)[:-1]):
        if example is None:
            when = " and ".join(playbook.keep_rules[place].conditions)
            raise PlayerError(
                f"keep rule {place + 1} ({when}) can never fire: either its conditions never hold "
                "together before a reroll, or the rules above it take every such roll"
            )
    return playbook, keys.get("measured")


def _section(conditions: tuple[str, ...], **keys: object) -> dict[str, object]:
    return {"when": list(conditions), **keys} if conditions else keys


def _sections(
    rules: Rules, heading: str, given: object, read: Callable[[Vocabulary, Any], _Rule]
) -> tuple[_Rule, ...]:
    if not isinstance(given, list) or not 0 < len(given) <= MAX_KEEP_RULES + 1:
        raise NotationError(f"expected 1 to {MAX_KEEP_RULES + 1} sections headed [[{heading}]]")
    found = []
    for number, section in enumerate(given, 1):
        try:
            if stray := [key for key in _table(section, "it") if key in _KEYS]:
                raise NotationError(f"{stray[0]} belongs above the first [[{heading}]]")
            found.append(read(rules.derived(Vocabulary), section))
        except YahtzeeError as error:
            raise NotationError(f"{heading} rule {number}: {error}") from None
    return tuple(found)


def _clauses(words: Vocabulary, keys: Mapping[str, Any]) -> tuple[str, ...]:
    when = keys.get("when", [])
    when = when if isinstance(when, list) else [when]
    if len(when) > MOST_CLAUSES:
        raise NotationError(f"it has {len(when)} conditions, and the limit is {MOST_CLAUSES}")
    return tuple(words.read(phrase, words.conditions) for phrase in when)


def _keep_rule(words: Vocabulary, section: Mapping[str, Any]) -> KeepRule:
    keys = tidy_keys(section, ("when", "dice"))
    if "dice" not in keys:
        raise NotationError('it needs a line such as dice = "the commonest face"')
    return KeepRule(_clauses(words, keys), words.read(keys["dice"], words.keeps))


def _score_rule(words: Vocabulary, section: Mapping[str, Any]) -> ScoreRule:
    keys = tidy_keys(section, ("when", "box", "add"))
    if not keys.keys() >= {"box", "add"}:
        raise NotationError('it needs lines such as box = "chance" and add = -5')
    add = _points(keys["add"], "add")
    clauses = _clauses(words, keys)
    if any("reroll is left" in clause for clause in clauses):
        raise NotationError("the rerolls that are left are a condition only for a keep")
    return ScoreRule(clauses, words.read(keys["box"], words.entries), add)


def _keep_rules(rules: Rules, given: object) -> tuple[KeepRule, ...]:
    found = _sections(rules, "keep", given, _keep_rule)
    for number, rule in enumerate(found[:-1], 1):
        if not rule.conditions:
            raise NotationError(
                f"keep rule {number + 1} can never fire: rule {number} has no conditions, so it "
                "takes every roll"
            )
    if found[-1].conditions:
        raise NotationError("the last [[keep]] must have no when, so that every roll has a rule")
    return found


def _box_choice(rules: Rules, keys: dict[str, Any]) -> BoxChoice:
    weight = keys.get("upper_weight", 1)
    is_number = type(weight) in (int, float)
    if not (is_number and 0 < weight <= _HEAVIEST and round(weight, 2) == weight):
        raise NotationError(
            f"upper_weight is {quoted(weight)}, expected 0.01 to {_HEAVIEST} in hundredths"
        )
    if ("late_pars" in keys) != ("late_boxes" in keys):
        raise NotationError("late_pars and late_boxes go together")
    if "upper_weight" in keys and not rules.upper_bonus:
        raise NotationError(f"upper_weight does nothing, since {rules.name} has no upper bonus")
    if "spend_below" in keys and not rules.has_spare_rolls:
        raise NotationError(f"spend_below does nothing, since {rules.name} has no spare rolls")
    score_rules = _sections(rules, "score", keys["score"], _score_rule) if "score" in keys else ()
    return BoxChoice(
        _pars(rules, keys["pars"], "pars") if "pars" in keys else (0,) * len(rules.boxes),
        weight,
        _pars(rules, keys["late_pars"], "late_pars") if "late_pars" in keys else (),
        whole_number(keys.get("late_boxes", 0), "late_boxes", 0, len(rules.boxes)),
        _points(keys["spend_below"], "spend_below") if "spend_below" in keys else None,
        score_rules,
        _zero_first(rules, keys.get("zero_first", [])),
    )


def _zero_first(rules: Rules, given: object) -> tuple[int, ...]:
    boxes = [rules.names.read(name) for name in (given if isinstance(given, list) else [given])]
    for box in boxes:
        if boxes.count(box) > 1:
            raise NotationError(f"zero_first: {rules.labels[box]} is given twice")
    return tuple(map(rules.names.index, boxes))


def _pars(rules: Rules, given: object, key: str) -> tuple[int, ...]:
    pars: dict[str, int] = {}
    for name, par in _table(given, key).items():
        if (box := rules.names.read(name)) in pars:
            raise NotationError(f"{key}: {rules.labels[box]} is given twice")
        pars[box] = _points(par, f"the par of {rules.labels[box]}")
    if missing := [box for box in rules.boxes if box not in pars]:
        raise NotationError(f"{key} lacks {rules.names.join(missing)}")
    return tuple(pars[box] for box in rules.boxes)


def _points(given: object, name: str) -> int:
    return whole_number(given, name, -MAX_POINTS, MAX_POINTS)


def _table(given: object, name: str) -> Mapping[str, Any]:
    if not isinstance(given, Mapping):
        raise NotationError(f"{name} is {quoted(given)}, expected a section of keys and values")
    return given
