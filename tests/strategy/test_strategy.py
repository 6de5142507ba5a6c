"""Strategies for people: their play, their files, their page, and the search."""

import json
import pickle
import random
import re

import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from yahtzee_solver.cli import main
from yahtzee_solver.engine import forward
from yahtzee_solver.players.playbook.examples import examples
from yahtzee_solver.players.playbook.keeps import way_to
from yahtzee_solver.players.playbook.player import BoxChoice, KeepRule, ScoreRule
from yahtzee_solver.players.playbook.seen import face_counts
from yahtzee_solver.players.playbook.words import Vocabulary
from yahtzee_solver.rules.presets import PLAIN_PRESETS
from yahtzee_solver.strategy import log, search
from yahtzee_solver.strategy.openings import openings

MINE = """
rules = "generala"

[[keep]]
when = ["Escalera is open", "you have 4 in a row"]
dice = "the longest run"

[[keep]]
dice = "the commonest face"
"""


def random_strategy(rules, seed):
    rng, words = random.Random(seed), rules.derived(Vocabulary)

    def clauses(count):
        return tuple(
            " or ".join(rng.sample([*words.conditions], rng.randint(1, 2))) for _ in range(count)
        )

    keeps = [*words.keeps]
    listed = [KeepRule(clauses(size), rng.choice(keeps)) for size in (3, 2, 2, 2, 1)]
    pars, late = (tuple(rng.choices(range(20), k=len(rules.boxes))) for _ in range(2))
    lasting = [phrase for phrase in words.conditions if "reroll" not in phrase]
    entries = [*rng.sample([*words.entries], 2), *[*words.entries][-2:]]
    scoring = tuple(
        ScoreRule(tuple(rng.sample(lasting, n % 2)), e, rng.randint(-30, 30))
        for n, e in enumerate(entries)
    )
    spends, zeros = 3 if rules.has_spare_rolls else None, (len(rules.boxes) - 1, 5)
    choice = BoxChoice(pars, 2.3, late, 2, spends, scoring, zeros)
    return ys.Strategy(rules, (*listed, KeepRule((), keeps[-1])), choice)


@pytest.fixture
def short_search(monkeypatch):
    for name, games in [("_LOGGED_GAMES", 400), ("_TRIAL_GAMES", 600)]:
        monkeypatch.setattr(search, name, games)


@pytest.mark.parametrize("name", PLAIN_PRESETS)
@pytest.mark.sweep
def test_whole_turns_and_single_moves_agree_with_the_plain_solver(name):
    """The exact distribution takes whole turns, and the twin asks for one move at a time."""
    rules = ys.Rules.load(name)
    last = rules.boxes[-2:] if rules.order == "forced" else ["sixes", rules.boxes[-1]]
    details = {"yahtzee_50": "yahtzee" not in last, "spare": int(rules.has_spare_rolls)}
    state = ys.State(rules, open=last, upper=min(rules.upper_threshold - 6, 57), **details)
    strategy = random_strategy(rules, len(name))
    found, _ = twin.played_turn(state, strategy)
    to_come = (ys.score_distribution(after, strategy).mean for _, _, after in found)
    pairs = zip(found.items(), to_come, strict=True)
    expected = sum(chance * (earned + later) for ((_, earned, _), chance), later in pairs)
    assert ys.score_distribution(state, strategy).mean == pytest.approx(expected, abs=1e-9)


@pytest.mark.slow
def test_the_exact_mean_is_that_of_its_games(tmp_path, command):
    (tmp_path / "mine.toml").write_text(MINE, encoding="utf-8")
    strategy = ys.Strategy.load(tmp_path / "mine.toml")
    graded = ys.grade(pickle.loads(pickle.dumps(strategy)), 3000)
    assert (graded.simulation.rules, strategy.stderr) == (ys.Rules.load("generala"), 0)
    assert abs(graded.mean - strategy.mean) < 4 * graded.stderr
    printed = json.loads(command("grade", tmp_path / "mine.toml", "--games", 3000, "--json"))
    assert printed["players"][0]["mean"] == graded.mean
    assert f"mean {strategy.mean:.2f}" in command("stats", "--player", tmp_path / "mine.toml")
    assert "greedy" in command("versus", tmp_path / "mine.toml", "greedy", "--games", 5)


@pytest.mark.slow
def test_a_game_too_large_gets_a_graded_mean(monkeypatch):
    exact = ys.Strategy.parse(MINE).mean
    monkeypatch.setattr(forward, "MAX_LAYER_BYTES", 1000)
    strategy = ys.Strategy.parse(MINE)
    assert 0 < abs(strategy.mean - exact) < 4 * strategy.stderr
    assert f"an estimated {strategy.mean:.2f} +/- " in str(strategy)


@pytest.mark.slow
def test_a_search_repeats_and_beats_a_rule_of_thumb(short_search):
    found = ys.find_strategy("generala", keeps=3, seed=5)
    assert found == ys.find_strategy("generala", keeps=3, seed=5)
    assert (len(found.keep_rules) <= 4, found.conditions <= 5) == (True, True)
    assert found.mean > 0.94 * ys.expected_remaining(ys.State("generala"))
    assert found.mean > ys.Strategy.parse(MINE).mean + 5
    assert min(found.worths) > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {"rolls": 1},
        {"dice": 3},
        pytest.param({"extra_rolls": 1, "save_rolls": True}, marks=pytest.mark.slow),
        {"order": "forced"},
    ],
    ids=str,
)
def test_any_rules_get_a_strategy_that_survives_its_file(changes, short_search):
    rules = ys.Rules.load().replace(remove=ys.Rules.load().boxes[6:], upper_threshold=40, **changes)
    rules = rules.with_box("odds", lambda dice: 9 * all(d % 2 for d in dice)).with_box(
        "climb", runs=["345", "456"], pays=12, label="<b>Größe"
    )
    found = ys.find_strategy(rules, keeps=2)
    assert ys.Strategy.parse(found.to_toml()) == found
    assert "Größe" in str(found)
    assert 0.88 < found.mean / ys.expected_remaining(ys.State(rules)) <= 1


@pytest.mark.slow
def test_saved_figures_last_only_until_the_file_is_edited(monkeypatch):
    strategy = ys.Strategy.parse(MINE)
    shown, text = str(strategy), strategy.to_toml()
    assert ys.Strategy.parse(text.replace("sixes = 0", "sixes = 18")).mean != strategy.mean
    monkeypatch.setattr(forward, "play_forward", lambda *_: pytest.fail("it measured again"))
    assert str(ys.Strategy.parse(text)) == shown


@pytest.mark.slow
@pytest.mark.parametrize("name", ["official", "yatzy"])
def test_the_built_in_strategies_show_at_once(name, command, monkeypatch):
    monkeypatch.setattr(forward, "play_forward", lambda *_: pytest.fail("it measured again"))
    strategy = ys.Strategy.load(name)
    assert command("strategy", "--rules", name).strip() == str(strategy)
    assert strategy.mean > 0.94 * ys.expected_remaining(ys.State(name))
    for example in examples(strategy):
        move = strategy(example.state, example.dice, example.rolls_left)
        assert (
            isinstance(move, ys.Score)
            if example.keep.dice == example.dice
            else move == example.keep
        )
    assert "before a colon" not in str(strategy)


def test_house_rules_named_like_built_in_ones_get_their_own_strategy(capsys, monkeypatch, tmp_path):
    (rules := tmp_path / "official.toml").write_text('base = "generala"')
    monkeypatch.setattr(
        "yahtzee_solver.strategy.strategy.search", lambda *_: ys.Strategy.parse(MINE)
    )
    assert main(["strategy", "--rules", str(rules)]) == 0
    output = capsys.readouterr()
    assert "If Escalera is open" in output.out
    assert "note: searching for a strategy" in output.err


def test_the_page_says_what_is_open_in_a_forced_order():
    rules = '[rules]\nbase = "generala"\norder = "forced"'
    shown = str(ys.Strategy.parse(f'[[keep]]\ndice = "the commonest face"\n{rules}'))
    assert "Only the next box counts as open." in shown


def test_an_example_gives_the_rerolls_if_they_matter():
    shown = " ".join(str(ys.Strategy.load("official")).split())
    assert "From 34666, with 2 rerolls left and only sixes, " in shown
    assert "From 12345, keep all." in shown


@pytest.mark.parametrize(
    ("box", "dice", "kept"), [("chance", "11156", [5, 6]), ("small_straight", "22234", [2, 3, 4])]
)
def test_it_plays_for_the_last_box(box, dice, kept):
    state = ys.State("official", open=box, upper=63, yahtzee_50=False)
    assert [ys.Strategy.load("official")(state, dice, left) for left in (1, 2)] == [
        ys.Keep(kept)
    ] * 2


@pytest.mark.slow
def test_the_official_strategy_is_short_and_seldom_blunders():
    strategy = ys.Strategy.load("official")
    made = log.decisions(strategy, 1, 0, games := 40_000)
    losses = log.losses_of(strategy.rules, made)
    assert (strategy.conditions, strategy.mean > 247) == (14, True)
    assert (losses > 5).sum() / games < 0.19
    assert losses[made["turn"] == 12].sum() / games < 0.21


CHOOSY = """
rules = "official"
zero_first = ["Ones", "yahtzee"]

[[keep]]
when = ["fives or sixes is open", "you have a pair of 6s OR you have a pair of 5s or higher"]
dice = "the 6s"

[[keep]]
dice = "play for the last open box"

[[score]]
when = "more than 2 boxes are left"
box = "Chance"
add = -100

[[score]]
box = "an upper box that makes the bonus"
add = 50
"""


@pytest.mark.parametrize(
    ("boxes", "dice", "left", "move"),
    [
        ("fives, yahtzee", "12556", 2, "keep 6"),
        ("fours, full house", "12556", 2, "keep 5 5"),
        ("sixes, large straight", "12456", 2, "keep 2 4 5 6"),
        ("twos, yahtzee, chance", "13456", 0, "score yahtzee"),
        ("ones, twos, yahtzee, chance", "33456", 0, "score ones"),
        ("twos, chance", "13456", 0, "score chance"),
        ("twos, chance", "22456", 0, "score twos"),
    ],
)
def test_the_words_for_or_for_a_face_and_for_boxes(boxes, dice, left, move):
    strategy, upper = ys.Strategy.parse(CHOOSY), 60 if "twos" in boxes else 0
    state = ys.State("official", open=boxes, upper=upper, yahtzee_50=False)
    assert str(strategy(state, dice, left)) == move
    assert (ys.Strategy.parse(strategy.to_toml()), strategy.conditions) == (strategy, 9)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("fives or", "fivers or", "unknown condition 'fivers or sixes is open'"),
        ('"Ones", "yahtzee"', '"Ones", "1s"', "ones is given twice"),
        ('box = "Chance"', 'box = "luck"', "score rule 1: unknown box 'luck'"),
        ("add = 50", "", "score rule 2: it needs lines"),
        ("add = 50", "add = 0.5", "add is 0.5"),
        ("more than 2 boxes are", "one reroll is", "a condition only for a keep"),
    ],
)
def test_a_faulty_choice_of_box_is_named(old, new, cause):
    with pytest.raises(ys.PlayerError, match=cause):
        ys.Strategy.parse(CHOOSY.replace(old, new))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["official", "yatzy"])
def test_the_built_in_figures_are_true(name):
    saved = ys.Strategy.load(name)
    afresh = ys.Strategy(saved.rules, saved.keep_rules, saved.boxes)
    assert (afresh.mean, afresh.worths) == (pytest.approx(saved.mean, abs=1e-9), saved.worths)


@pytest.mark.parametrize("name", ["official", "yatzy"])
def test_the_first_keeps_read_as_they_say(name):
    def kept(item, roll):
        if item.startswith("any "):
            sizes = [
                int(n)
                for n in re.findall(r"\d", item.replace("2 pairs", "2 2").replace("pair", "2"))
            ]
            return [k for k in twin.keeps(roll) if sorted(map(k.count, set(k)))[::-1] == sizes]
        shown, _, keep = (tuple(map(int, re.findall(r"\d", s))) for s in item.partition(":"))
        return [keep if ":" in item else shown] * (shown in twin.keeps(roll))

    lines, start = openings(strategy := ys.Strategy.load(name)), ys.State(name)
    assert len(lines) < 12
    for roll in twin.rolls(5):
        keeps = next(filter(None, (kept(item, roll) for item in ", ".join(lines).split(", "))))
        assert keeps == [getattr(strategy(start, roll, 2), "dice", roll)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("4 in a row", "4 in a rwo", r"keep rule 1: unknown condition .*you have 4 in a row\?"),
        ('open", "you', "open and you", r"two conditions as .*--rules generala --words"),
        ('face"', 'face"\nupper_weight = 2', r"upper_weight belongs above the first \[\[keep"),
        ("longest run", "long run", "unknown keep 'the long run'"),
        ("Escalera is", "tower is", "unknown condition 'tower is open'"),
        ("you have 4 in a row", "Escalera is filled", r"rule 1 \(Escalera .*can never fire"),
        ('"Escalera is open"', '"you have 3 alike"', "rule 1 .*can never fire"),
        ('when = ["Escalera is open", "you have 4 in a row"]', "", "rule 2 can never fire"),
        ('\ndice = "the commonest', '\nwhen = "ones is open"\ndice = "the commonest', "no when"),
        ('row"]', 'row", "ones is open", "twos is open"]', "4 conditions"),
        ('dice = "the longest run"', "", "keep rule 1: it needs a line"),
        ("when", "wehn", r"unknown key 'wehn' \(did you mean when"),
        ('"generala"', '"generala"\nupper_weight = 2', "has no upper bonus"),
        ('"generala"', '"generala"\nlate_boxes = 2', "go together"),
        ('face"', 'face"\n[pars]\nones = 2', "pars lacks twos, "),
        ('face"', 'face"\n[pars]\nones = 2.5', "par of ones is 2.5"),
        ("[[keep]]", "[keep", "not valid TOML"),
        (MINE, "", r"sections headed \[\[keep\]\]"),
    ],
)
def test_a_faulty_file_is_named(old, new, cause):
    with pytest.raises(ys.PlayerError, match=cause):
        ys.Strategy.parse(MINE.replace(old, new))


def test_a_rule_that_an_earlier_one_hides_is_named():
    hidden = '[[keep]]\nwhen = ["Escalera is open", "you have 5 in a row"]\ndice = "no dice"\n'
    with pytest.raises(ys.PlayerError, match=r"rule 2 .*can never fire"):
        ys.Strategy.parse(MINE.replace("[[keep]]\ndice", f"{hidden}[[keep]]\ndice"))


def test_words_take_any_case_and_any_name_of_a_box():
    typed = MINE.replace("Escalera is open", "STRAIGHT is  open").replace(
        "the longest", "The Longest"
    )
    assert ys.Strategy.parse(typed) == ys.Strategy.parse(MINE)
    typed = MINE.replace("you have 4", "If you have four").replace('"the ', '"keep the ')
    assert ys.Strategy.parse(typed) == ys.Strategy.parse(MINE)


def test_a_strategy_plays_other_rules_with_its_boxes():
    strategy = ys.Strategy.load("official")
    assert ys.simulate(strategy, 20, "free-joker").rules == ys.Rules.load("free-joker")
    with pytest.raises(ys.PlayerError, match=r"is for official.*does not fit yatzy"):
        ys.simulate(strategy, 20, "yatzy")


def test_the_command_refuses_before_it_searches(refusal, tmp_path):
    (rules := tmp_path / "family.toml").write_text('base = "yatzy"')
    assert "it is the input" in refusal("strategy", "--rules", rules, "--output", rules)
    assert "ending .toml, .html" in refusal("strategy", "--output", tmp_path / "mine.pdf")
    (mine := tmp_path / "mine.toml").write_text(MINE)
    assert "it is the input" in refusal("strategy", mine, "--output", mine)
    assert "give --rules generala" in refusal("strategy", "generala")
    assert "0 to 40" in refusal("strategy", "--keeps", 41)
    assert "unknown key 'base'" in refusal("grade", rules)


@pytest.mark.parametrize(
    ("rules", "typed", "meant"),
    [
        ("official", "go for the straight", "the dice towards a straight"),
        ("official", "Go for a Yahtzee", "the dice towards yahtzee"),
        ("official", "go for sixes", "the 6s"),
        ("official", "keep 6s", "the 6s"),
        ("official", "keep all", "all the dice"),
        ("generala", "go for a straight", "the dice towards Escalera"),
        ("generala", "poker or generala is open", "Póker is open or Generala is open"),
        (
            "official",
            "either 4s, fives or sixes are open",
            "fours is open or fives is open or sixes is open",
        ),
        (
            "official",
            "a straight or full house is made",
            "a straight is made or full house is made",
        ),
        (
            "official",
            "you have a pair of fives or 6s",
            "you have a pair of 5s or you have a pair of 6s",
        ),
    ],
)
def test_words_as_people_say_them(rules, typed, meant):
    words = ys.Rules.load(rules).derived(Vocabulary)
    assert words.read(typed, words.keeps if meant in words.keeps else words.conditions) == meant


@pytest.mark.parametrize("name", PLAIN_PRESETS)
def test_going_for_a_box_never_gives_up_a_set_that_it_has_made(name):
    rules = ys.Rules.load(name)
    for box in range(6, len(rules.boxes)):
        kept, pays = way_to(rules, box)[0], np.array(rules.payouts[0].by_roll[box]) > 0
        if rules.boxes[box] != "one_pair" and not pays.all():
            counts = face_counts(rules)
            can_follow = (kept[pays][:, None] <= counts).all(axis=-1)
            assert not (can_follow & ~pays).any(), rules.boxes[box]
