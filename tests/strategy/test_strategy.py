"""Strategies for people: their play, their files, their page, and the search."""

import json
import pickle
import re

import numpy as np
import pytest

import twin
import yahtzee_solver as ys
from yahtzee_solver.engine import forward
from yahtzee_solver.players.playbook.examples import examples
from yahtzee_solver.players.playbook.player import BoxChoice, KeepRule
from yahtzee_solver.players.playbook.words import Vocabulary
from yahtzee_solver.rules.presets import PLAIN_PRESETS
from yahtzee_solver.strategy import search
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
    rng, words = np.random.default_rng(seed), rules.derived(Vocabulary)
    listed = [
        KeepRule(
            tuple(rng.choice([*words.conditions], size).tolist()), str(rng.choice([*words.keeps]))
        )
        for size in (3, 2, 2, 2, 1, 0)
    ]
    pars, late = (tuple(rng.integers(0, 20, len(rules.boxes)).tolist()) for _ in range(2))
    spends = 3 if rules.has_spare_rolls else None
    return ys.Strategy(rules, tuple(listed), BoxChoice(pars, 2.3, late, 2, spends))


@pytest.fixture
def short_search(monkeypatch):
    for name, games in [("_LOGGED_GAMES", 400), ("_TRIAL_GAMES", 600)]:
        monkeypatch.setattr(search, name, games)


@pytest.mark.parametrize("name", PLAIN_PRESETS)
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
    assert len(found.keep_rules) == 4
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


def test_house_rules_named_like_built_in_ones_get_their_own_strategy(
    command, monkeypatch, tmp_path
):
    (rules := tmp_path / "official.toml").write_text('base = "generala"')
    monkeypatch.setattr(
        "yahtzee_solver.strategy.strategy.search", lambda *_: ys.Strategy.parse(MINE)
    )
    assert "If Escalera is open" in command("strategy", "--rules", rules)


def test_the_page_says_what_is_open_in_a_forced_order():
    rules = '[rules]\nbase = "generala"\norder = "forced"'
    shown = str(ys.Strategy.parse(f'[[keep]]\ndice = "the commonest face"\n{rules}'))
    assert "Only the next box counts as open." in shown


def test_an_example_gives_the_rerolls_if_they_matter():
    shown = str(ys.Strategy.load("official"))
    assert "From 11122, with 1 reroll left, keep all." in shown
    assert "From 12345, keep all." in shown


@pytest.mark.slow
@pytest.mark.parametrize("name", ["official", "yatzy"])
def test_the_built_in_figures_are_true(name):
    saved = ys.Strategy.load(name)
    afresh = ys.Strategy(saved.rules, saved.keep_rules, saved.boxes)
    assert (afresh.mean, afresh.worths) == (pytest.approx(saved.mean, abs=1e-9), saved.worths)


@pytest.mark.slow
def test_the_command_finds_the_built_in_strategy_again():
    assert ys.find_strategy("official", seed=1) == ys.Strategy.load("official")


@pytest.mark.parametrize("name", ["official", "yatzy", "generala", "forced-yatzy"])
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

    lines, start = openings(ys.Rules.load(name)), ys.State(name)
    assert len(lines) < 12
    for roll in twin.rolls(5):
        keeps = next(filter(None, (kept(item, roll) for item in ", ".join(lines).split(", "))))
        best = [row.action for row in ys.rank_actions(start, roll) if not row.loss]
        for keep in keeps:
            assert isinstance(best[0], ys.Score) if keep == roll else ys.Keep(keep) in best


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
