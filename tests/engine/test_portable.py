"""The JSON table, and the reference reader under Node."""

import gzip
import json
import os
import shutil
import subprocess
from random import Random

import pytest

import yahtzee_solver as ys
from samples import HOUSE_RULES, ROOT
from yahtzee_solver.engine.work import is_kept_whole
from yahtzee_solver.rules.presets import PLAIN_PRESETS
from yahtzee_solver.rules.scoring import possible_subtotals

ASKING = f"""
import {{ readFileSync }} from "node:fs";
import {{ bestAction, loadTable }} from "{(ROOT / "data" / "best-action.mjs").as_uri()}";
const table = loadTable(readFileSync(process.argv[1], "utf8"));
const answers = JSON.parse(readFileSync(0, "utf8")).map((question) => {{
  try {{ return bestAction(table, ...question); }} catch (error) {{ return error.message; }}
}});
console.log(JSON.stringify(answers));
"""
GAMES = {name: name for name in PLAIN_PRESETS if is_kept_whole(ys.Rules.load(name))} | {
    "a box that subtracts": ROOT / "data" / "yams-solo.toml",
    "joker in a forced order": ys.Rules.load("free-joker").replace(order="forced"),
    "six dice": ys.Rules.load("generala").replace(dice=6),
    **HOUSE_RULES,
}


@pytest.fixture
def ask(command, tmp_path):
    """Build the table of some rules, and return the reader's answer to each question."""
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("YAHTZEE_REQUIRE_BROWSER") else pytest.skip)("no Node.js")

    def run(rules, questions):
        (tmp_path / "rules.toml").write_text(rules.to_toml(), encoding="utf-8")
        command("build", "--rules", tmp_path / "rules.toml", "--output", tmp_path / "table.json")
        node = ["node", "--input-type=module", "--eval", ASKING, tmp_path / "table.json"]
        return json.loads(subprocess.check_output(node, input=json.dumps(questions), text=True))

    return run


def random_question(rules, rng):
    """Rich in full lower sections and dice all alike, which is where the jokers are."""
    count, share = len(rules.boxes), rng.random()
    filled = sum(1 << box for box in range(count) if rng.random() < share)
    filled = (filled | (rules.all_filled - 63) * (rng.random() < 0.15)) & ~(1 << rng.randrange(6))
    if rng.random() < 0.2:
        filled = (filled | 63) & ~(1 << rng.randrange(count))
    if rules.order == "forced":
        filled = 2 ** rng.randrange(count) - 1
    position = {
        "open": [box for place, box in enumerate(rules.boxes) if not filled >> place & 1],
        "upper": rng.choice(sorted(possible_subtotals(rules, filled))),
        "yahtzee50": bool(filled & rules.yahtzee_bit) and rng.random() < 0.5,
    }
    dice = rng.choices(range(1, 7), k=rules.dice)
    if rng.random() < 0.4:
        dice[1:] = [dice[rng.random() < 0.4]] * (rules.dice - 1)
    return position, dice, rng.randrange(rules.rolls)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name != "generala")) for name in GAMES]
)
def test_no_move_loses_more_than_a_fiftieth_of_a_point(ask, name):
    rules, rng = ys.Rules.load(GAMES[name]), Random(name)
    questions = [random_question(rules, rng) for _ in range(150)]
    if name == "worthless yahtzee":  # its box cannot hold points
        questions = [question for question in questions if not question[0]["yahtzee50"]]
    for (position, dice, left), move in zip(questions, ask(rules, questions), strict=True):
        state = ys.State(
            rules, open=position["open"], upper=position["upper"], yahtzee_50=position["yahtzee50"]
        )
        action = ys.Keep(move["keep"]) if "keep" in move else ys.Score(move["score"])
        losses = {row.action: row.loss for row in ys.rank_actions(state, dice, left)}
        assert losses[action] <= 0.02, (position, dice, left, move)


def test_the_reader_names_what_is_wrong(ask):
    cases = {
        "game is over": [{"open": []}, [1, 2, 3, 4, 5]],
        "Chance is none of": [{"open": ["Chance"]}, [1, 2, 3, 4, 5]],
        "in order": [{"open": ["ones"]}, [1, 2, 3, 4, 5]],
        "cannot total -1": [{"open": ["yahtzee"], "upper": -1}, [1, 2, 3, 4, 5]],
        "that box is open": [{"open": ["yahtzee"], "yahtzee50": True}, [1, 2, 3, 4, 5]],
        "expected 5 dice": [{"open": ["yahtzee"]}, [1, 2, 3, 4, 7]],
        "0 to 2 rolls": [{"open": ["yahtzee"]}, [1, 2, 3, 4, 5], 3],
    }
    for cause, answer in zip(
        cases, ask(ys.Rules.load("forced-yatzy"), [*cases.values()]), strict=True
    ):
        assert cause in answer


def test_the_reader_guesses_no_detail_that_matters(ask):
    cards = [{"open": ["sixes", "yahtzee"]}, {"open": ["chance"], "yahtzee_50": True}]
    cards.append({"open": ["yahtzee"]})
    answers = ask(ys.Rules.load("official"), [[card, [6] * 5] for card in cards])
    assert "upper is missing" in answers[0]
    assert "yahtzee50 is missing" in answers[1]
    assert answers[2] == {"score": "yahtzee"}


@pytest.mark.slow
def test_the_official_table_is_small_and_says_what_it_is(command, refusal, tmp_path):
    for _ in range(2):
        command("build", "--rules", "official", "--output", path := tmp_path / "official.JSON")
    assert len(gzip.compress(path.read_bytes())) < 400_000
    table = json.loads(path.read_text())
    assert table["steps"][0][0] / table["units_a_point"] == pytest.approx(254.5877, abs=0.01)
    assert "only for other programs" in refusal("advise", "11666", "--table", path)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rules maxi-yatzy", "the limit is 4,194,304"),
        ("--rules bonus-roll", "it has spare rolls"),
        ("--rules yamb", "its card has columns"),
        ("--targets", "leave out --targets"),
        ("--duel", "leave out --duel"),
        ("--bonus", "leave out --bonus"),
    ],
)
def test_other_tables_are_refused(refusal, tmp_path, options, cause):
    assert cause in refusal("build", "--output", tmp_path / "table.json", *options.split())
    assert not os.listdir(tmp_path)
