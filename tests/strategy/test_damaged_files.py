"""A strategy's text, however it is damaged, gives the right strategy or an error."""

import random
import re
from contextlib import suppress

import pytest

import yahtzee_solver as ys
from yahtzee_solver.players.playbook.words import Vocabulary

SIGNS = [*"<>≤≥≠¬~!-\u2212\u2013*/^\u274c\u2717", "<=", "!=", ">="]
DENIALS = ["not", "NOT", "never", "don't", "isn't", "unless", "under", "without", "non", "un"]
GAMES = ["official", "forced-yatzy", "generala"]


def text_with(condition, keep="the commonest face", rules="official"):
    first = f'[[keep]]\nwhen = ["{condition}"]\ndice = "{keep}"'
    return f'rules = "{rules}"\n{first}\n[[keep]]\ndice = "no dice"'


def denied(phrase, rng):
    """Put a sign or a denial before one of the words."""
    words = phrase.split()
    at = rng.randrange(len(words))
    words[at] = rng.choice(rng.choice([SIGNS, DENIALS])) + rng.choice(["", " "]) + words[at]
    return " ".join(words)


def retyped(phrase, rng):
    words = [rng.choice([word, word.upper(), word.title()]) for word in phrase.split()]
    return rng.choice(["", " "]) + rng.choice([" ", "  ", "_"]).join(words) + rng.choice(["", "."])


def slipped(phrase, rng):
    at = rng.randrange(len(phrase))
    return phrase[:at] + rng.choice(["", "e", "o", "t"]) + phrase[at + rng.randrange(2) :]


def reading(vocabulary, text, words):
    """Return the phrase that was read, and the one that was offered instead."""
    try:
        return vocabulary.read(text, words), None
    except ys.NotationError as error:
        hint = re.search(r"did you mean (.*)\?\)", str(error))
        return None, hint and hint[1]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_a_damaged_phrase_is_never_taken_for_its_opposite(name):
    vocabulary, rng = ys.Rules.load(name).derived(Vocabulary), random.Random(name)
    conditions = [*vocabulary.conditions]
    opposites = {phrase: conditions[at ^ 1] for at, phrase in enumerate(conditions)}
    for words in (vocabulary.conditions, vocabulary.keeps):
        for phrase in words:
            assert reading(vocabulary, retyped(phrase, rng), words) == (phrase, None)
            for _ in range(3):
                text = denied(phrase, rng)
                assert {*reading(vocabulary, text, words)} <= {None, opposites.get(phrase)}, text
            read, offered = reading(vocabulary, text := slipped(phrase, rng), words)
            assert read in (None, phrase), text
            assert offered is None or offered != opposites.get(phrase), text


def test_a_sign_anywhere_in_a_file_changes_it_or_is_refused():
    text = f"spend_below = 3\n{text_with('you have 3 alike', rules='bonus-roll')}"
    clean, rng = ys.Strategy.parse(text), random.Random(1)
    minus_three = ys.Strategy.parse(text.replace("= 3", "= -3"))
    for word in re.finditer(r"(?<![\w-])\w", text):
        for sign in ["-", *rng.sample(SIGNS, 5), "not "]:
            damaged = text[: word.start()] + sign + text[word.start() :]
            with suppress(ys.PlayerError):
                assert ys.Strategy.parse(damaged) == minus_three != clean, damaged


@pytest.mark.parametrize(
    ("condition", "hint"),
    [
        ("you have < 3 alike", " (write it in words, without '<')"),
        ("you have 3- alike", " (write it in words, without '-')"),
        ("!yahtzee is open", " (write it in words, without '!')"),
        ("yahtzee is not open", " (did you mean yahtzee is filled?)"),
        ("yahtzee is not filled", " (did you mean yahtzee is open?)"),
        ("yahtzee is opn", " (did you mean yahtzee is open?)"),
        ("yahtzee is unfilled", ""),
        ("yahtzee is closed", ""),
        ("yahtzee isnt open", ""),
        ("full house is now made", ""),
        ("you have less than 3 alike", ""),
        ("1-0 boxes or fewer are left", ""),
        (f"you have 3 alike{' ' * 200}not", " (did you mean you have no 3 alike?)"),
    ],
)
def test_what_is_offered_instead(condition, hint):
    with pytest.raises(ys.PlayerError, match=f"unknown condition '[^']*'{re.escape(hint)};"):
        ys.Strategy.parse(text_with(condition))


def test_signs_that_change_nothing_are_read():
    clean = ys.Strategy.parse(text_with("you have 3 alike"))
    for condition in ("you have 3+ alike", "you have 3-alike", "You have 3 alike!"):
        assert ys.Strategy.parse(text_with(condition)) == clean


def test_the_signs_of_a_label_are_part_of_its_name():
    rules = ys.Rules.load("generala").with_box("low", pays=5, label="sum < 10")
    vocabulary = rules.derived(Vocabulary)
    for text in ("sum < 10 is open", "low is open"):
        assert vocabulary.read(text, vocabulary.conditions) == "sum < 10 is open"
    assert reading(vocabulary, "sum > 10 is open", vocabulary.conditions) == (None, None)
