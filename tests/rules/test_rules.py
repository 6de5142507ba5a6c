import pickle

import pytest

import yahtzee_solver as ys
from samples import EVERY_KIND, ROOT

BASIC = ys.Rules.load("basic")


def load(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "house.toml"
    path.write_bytes(text.encode(encoding))
    return ys.Rules.load(path)


@pytest.mark.parametrize("name", EVERY_KIND)
def test_rules_survive_printing_and_pickling(name, tmp_path):
    rules = EVERY_KIND[name]
    assert load(tmp_path, rules.to_toml()) == rules == pickle.loads(pickle.dumps(rules))


def test_rules_are_equal_by_what_they_say(tmp_path):
    assert load(tmp_path, "rolls = 3") == BASIC != BASIC.replace(points={"full house": 26})
    assert BASIC.replace(yahtzee_bonus=100, joker="forced") == ys.Rules.load("Official")
    assert len(set(EVERY_KIND.values())) == len(EVERY_KIND)


def test_a_sign_in_the_name_of_a_new_box_stays_in_its_label(tmp_path):
    rules = load(tmp_path, "[boxes.'sum < 10']\n11111 = 5")
    assert rules.labels["sum_10"] == "sum < 10"
    assert load(tmp_path, rules.to_toml()).labels == rules.labels


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    text = '# Zoë\r\nBase = "Free Joker"\r\n\r\nupper-bonus = 50\r\n[Points]\r\nFH = “Sum”\r\n'
    expected = ys.Rules.load("free-joker").replace(upper_bonus=50, points={"full_house": "sum"})
    assert load(tmp_path, text, encoding) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("uper_bonus = 3", "did you mean upper_bonus"),
        ("upper_bonus = -1", "upper_bonus is -1"),
        ("yahtzee_bonus = 1_000_000", "from 0 to 1,000"),
        ("rolls = 0", "rolls is 0"),
        ("rolls = true", "rolls is True"),
        ("rolls = 2.5", "rolls is 2.5"),
        ("upper_threshold = 106", "from 1 to 105"),
        ("joker = 'maybe'", "joker is 'maybe'"),
        ("joker = free", "not valid TOML.*joker = free"),
        ("base = 'oficial'", "did you mean official"),
        ("base = '../basic'", "unknown rules"),
        ("upper-bonus = 2\nupper_bonus = 3", "given twice"),
        ("points = 3", "expected a table"),
        ("[points]\nfull_hose = 3", "did you mean full house"),
        ("[points]\nones = 3", "upper box"),
        ("[points]\nchance = 'all'", "points.chance is 'all'"),
        ("[points]\nchance = '+sum'", "points.chance is '\\+sum'"),
        ("[boxes.mine]\npays = 'sum-'", "pays is 'sum-'"),
        ("[boxes.mine]\npays = 'sum*'", r"pays is 'sum\*'"),
        ("[boxes.mine]\npays = 1\nneeds = '!yahtzee'", "needs is '!yahtzee'"),
        ("[boxes.mine]\npays = 1\n'plus-' = 5", "unknown key 'plus-'"),
        ("[boxes.mine]\npays = 1\nruns = ['1-4']", 'write "1234" for the whole run, or "14"'),
        ("[boxes.'chance <']\npays = 1", "names the box chance but for a sign"),
        ("-upper_bonus = 5", "unknown key '-upper_bonus'"),
        ("'!save_rolls' = true", "unknown key '!save_rolls'"),
        ("joker = '!forced'", "joker is '!forced'"),
        ("order = '~forced'", "order is '~forced'"),
        ("base = '-official'", "unknown rules '-official';"),
        ("base = 'joker'", "unknown rules 'joker';"),
        ("base = 'unforced-yatzy'", "unknown rules 'unforced-yatzy';"),
        ("", "sets nothing"),
        ('\n# base = "official"\n', "sets nothing"),
        ("[points]\n# fh = 30", "sets nothing"),
        ("[points]\nrolls = 2", "move it above"),
        ("[boxes.mine]\nrolls = 2", "move it above"),
        ("full_house = 30", "move it under"),
        (f"[boxes.'{'ß' * 21}']", "up to 40 characters"),
        ("[boxes.aces]", "names the upper box ones"),
        ("[boxes.mine]\n1234 = 1", "4 dice"),
        ("[boxes.mine]\n12345 = 1\n54321 = 2", "given twice"),
        ("".join(f"[boxes.box{n}]\n" for n in range(8)), "21 boxes, and the limit is 20"),
        (
            "yahtzee_bonus = 1\nupper_threshold = 64\n"
            + "".join(f"[boxes.b{n}]\n" for n in range(7)),
            "limit is 100,000,000",
        ),
        pytest.param("a = " + "[" * 9000, "not valid TOML", id="deep"),
        pytest.param("#" * 300_000, "over the limit of 256 KiB", id="long"),
        pytest.param("a." * 50_000 + "a = 1", "more than 100 dots", id="dotted"),
        ("\0\0\0\0", "binary"),
    ],
)
def test_bad_files_are_refused_by_name(tmp_path, text, cause):
    with pytest.raises(ys.RulesError, match=rf"house\.toml: .*{cause}"):
        load(tmp_path, text)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [("oficial", "did you mean official"), ("none.toml", "No such file"), (3, "found 3")],
)
def test_unknown_rules(rules, cause):
    with pytest.raises(ys.RulesError, match=cause):
        ys.State(rules)


def test_a_box_of_ones_own():
    rules = BASIC.with_box("All Evens", lambda dice: sum(face for face in dice if face % 2 == 0))
    state = ys.State(rules, open=["all evens"])
    assert state.options("12346") == {"all_evens": 12}
    # Each die: keep a 4 or a 6 twice over, and take whatever comes third.
    assert ys.expected_remaining(state) == pytest.approx(
        5 * (10 / 6 + 4 / 6 * (10 / 6 + 4 / 6 * 2))
    )
    assert ys.action_value(state, "12346", ys.Score("allEvens")) == 12


@pytest.mark.parametrize(
    ("score", "cause"),
    [
        (lambda dice: -1001, "11111 is -1,?001"),
        (lambda dice: 0.5, "0.5"),
        (lambda dice: dice[5], "Index"),
    ],
)
def test_a_bad_scoring_function(score, cause):
    with pytest.raises(ys.RulesError, match=cause):
        BASIC.with_box("mine", score)


def test_the_example_files():
    assert ys.Rules.load(ROOT / "data/generous.toml").rolls == 4
    assert ys.State(ROOT / "data/big-houses.toml").options("66642")["even_ladder"] == 30


def test_the_description_shows_what_was_changed():
    rules = BASIC.replace(points={"chance": 0}, five_of_a_kind_is_full_house=True)
    assert str(rules.with_box("जोड़ी", max)).endswith("a full house, chance 0, own box जोड़ी)")


def test_escapes_in_a_name_keep_their_case(tmp_path):
    assert load(tmp_path, '[Boxes."CAF\\U000000E9"]\n11111 = 5').boxes[-1] == "café"


def test_a_huge_number_in_a_list_is_refused_by_name(tmp_path):
    with pytest.raises(ys.RulesError, match=r"rolls is \[a huge number\]"):
        load(tmp_path, f"rolls = [0x{'9' * 3600}]")


@pytest.mark.parametrize("base", ["official", "yatzy", "yacht"])
@pytest.mark.parametrize(
    "name",
    ["extra yahtzees", "extra yatzys", "total", "bonus", "dice", "order", "poker", "kniffel", "x"],
)
def test_a_released_box_keeps_a_name_that_has_gained_a_meaning(tmp_path, base, name):
    rules = load(tmp_path, f'base = "{base}"\nyahtzee_bonus = 100\n[boxes."{name}"]\n12345 = 1')
    assert rules.boxes == (*ys.Rules.load(base).boxes, name.replace(" ", "_"))
    assert ys.Scorecard(rules, f"{name} 1").entries[-1] == 1
    labelled = rules.replace(labels={name: "Mine"})
    assert load(tmp_path, labelled.to_toml()).labels == labelled.labels
    for own in ({}, {name: 1}):
        card = ys.Scorecard(rules, {"sixes": 30, "yahtzee": 50, **own}, extra_yahtzees=1)
        assert ys.Game.parse(ys.Game(card).to_text()).start == card


@pytest.mark.parametrize(
    ("name", "keys", "cause"),
    [
        ("Upper Bonus", {"pays": 1}, "the line for the upper bonus"),
        ("extra yahtzees", {"pays": 5}, "'extra yahtzees' is the line for the extra yahtzees"),
        ("mine", {"score": max, "label": "Bonus"}, "'Bonus' is the line for the upper bonus"),
    ],
)
def test_a_new_box_cannot_take_the_name_of_a_setting_or_a_line(name, keys, cause):
    with pytest.raises(ys.RulesError, match=cause):
        BASIC.with_box(name, **keys)
