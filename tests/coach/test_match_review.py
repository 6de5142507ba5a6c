import json

import pytest

import yahtzee_solver as ys
from match_samples import card, history
from yahtzee_solver.engine.win import size
from yahtzee_solver.errors import TooLargeError

OPEN = "fives", "sixes", "straight", "full_house"
TWO = ys.Match({"Ann": card(*OPEN, ones=3), "Ben": card(*OPEN, twos=6)})
THREE = ys.Match({"Ann": card(*OPEN), "Ben": card(*OPEN[1:], fives=15), "Cy": card(*OPEN)})


def check_sums(found):
    for player in found.players.values():
        parts = player.start + player.luck - player.loss + player.others + player.revision
        assert parts == pytest.approx(player.chance, abs=1e-5)
    for roll in found.rolls:
        assert sum(roll.chances.values()) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("start", "exact"), [(TWO, None), (TWO, False), (THREE, None)])
def test_the_parts_add_up_to_the_result(start, exact, seed):
    steps = history(start, seed)
    for match in (steps[0], steps[7], steps[12], steps[-1]):
        check_sums(found := ys.review(match, exact=exact))
    assert found.exact == (start is TWO and exact is None)
    for name, player in found.players.items():
        assert player.chance == pytest.approx((name in match.winners) / len(match.winners))
        assert (player.revision == 0) == found.exact


def test_it_agrees_with_the_look_ups():
    match = TWO.roll("66612").play("score straight")
    found, (ann, ben) = ys.review(match), TWO.cards.values()
    ranking = {row.action: row for row in ys.rank_actions(ann, "66612", against=ben)}
    assert found.players["Ann"].start == pytest.approx(ys.win_chance(ann, ben).chance)
    assert found.players["Ann"].loss == pytest.approx(ranking[ys.Score("straight")].loss)
    assert found.worst[0].better == next(iter(ranking))
    theirs = found.players["Ben"]
    assert theirs.chance == pytest.approx(ys.win_chance(ben, match.cards["Ann"]).chance, abs=1e-6)
    assert theirs.others == pytest.approx(found.rolls[0].loss - found.rolls[0].luck)
    assert (theirs.luck, theirs.loss) == (0, 0)


def test_the_handover_to_exact_is_nobodys_loss(engine, monkeypatch):
    monkeypatch.setattr(size, "may_be_little_work", lambda mine, theirs: len(mine.open) < 3)

    def to_win(match):
        mine, theirs = (
            match.cards[name] for name in sorted(match.players, key=match.to_move.__ne__)
        )
        return ys.best_action(mine, match.dice, match.rolls_left, against=theirs)

    check_sums(found := ys.review(history(TWO, 1, to_win)[-1]))
    assert (found.rolls[0].exact, found.rolls[-1].exact, found.exact) == (False, True, False)
    assert [player.loss for player in found.players.values()] == [0, 0]
    assert found.players["Ann"].revision == pytest.approx(-found.players["Ben"].revision) != 0


@pytest.mark.parametrize("exact", [None, False])
def test_a_shared_win(exact):
    cards = {"A": card(sixes=12), "B": card(ones=1), "C": card(fours=12), "D": card("sixes")}
    last = ys.Match(cards).roll("66123").play("score sixes")
    for match in (last, ys.Match(last.cards)):
        chances = [player.chance for player in ys.review(match, exact=exact).players.values()]
        assert chances == pytest.approx([1 / 3, 0, 1 / 3, 1 / 3])


def test_an_exact_review_begins_where_the_tables_fit(monkeypatch, command, tmp_path, engine):
    monkeypatch.setenv("YAHTZEE_TARGET_MB", "1")
    steps = history(ys.Match(["Ann", "Ben"], "generala"), 1)
    check_sums(found := ys.review(steps[-1], exact=True))
    left_out = [step for step in steps if step.dice is None and step.kept is None][
        found.skipped - 1
    ]
    assert found.exact
    assert 0 < found.skipped < 19
    assert found.rolls[0].turn == 1 + found.skipped // 2
    steps[-1].save(path := tmp_path / "match.txt")
    assert f"leaves out the first {found.skipped} turns" in command("review", path, "--exact")
    with pytest.raises(TooLargeError):
        ys.review(left_out, exact=True)
    for quick in (False, True):
        check_sums(found := ys.review(steps[-1], quick=quick))
        assert (found.skipped, found.rolls[0].exact, found.rolls[-1].exact) == (0, False, True)


def test_the_command_labels_estimates(command, tmp_path):
    history(TWO, 1)[-1].save(path := tmp_path / "match.txt")
    assert "~" not in command("review", path)
    lines = command("review", path, "--estimate").splitlines()
    assert all(line.count("~") == line.count("%") for line in lines[:-2])
    found = json.loads(command("review", path, "--estimate", "--json"))
    assert {found["exact"], *(roll["exact"] for roll in found["rolls"])} == {False}
    assert found["players"][found["winners"][0]]["chance"] == 1


@pytest.mark.parametrize("steps", [0, -1])
def test_the_plot_keeps_names_as_text_and_labels_estimates(command, tmp_path, steps):
    matplotlib = pytest.importorskip("matplotlib")
    names = r"$\nonsense$", r"_$\b$<i>"
    match = history(ys.Match(dict(zip(names, TWO.cards.values(), strict=True))), 1)[steps]
    match.save(path := tmp_path / "match.txt")
    for flag in ("--exact", "--estimate"):
        with matplotlib.rc_context({"svg.fonttype": "none"}):
            command("review", path, flag, "--plot", tmp_path / "match.svg")
        drawn = (tmp_path / "match.svg").read_text("utf-8")
        assert r">$\nonsense$ (" in drawn
        assert r">_$\b$&lt;i&gt; (" in drawn
        assert (">estimate<" in drawn) == (flag == "--estimate")


def test_options_of_the_other_kind_of_record(refusal, tmp_path):
    TWO.save(match := tmp_path / "match.txt")
    ys.Game().save(game := tmp_path / "game.txt")
    assert "leave out --target" in refusal("review", match, "--target", 200)
    assert "are for a match" in refusal("review", game, "--estimate")
    with pytest.raises(ys.YahtzeeError, match="takes no target"):
        ys.review(TWO, target=200)
    for keyword in ("exact", "quick"):
        with pytest.raises(ys.YahtzeeError, match="exact and quick go with a match"):
            ys.review(ys.Game(), **{keyword: True})


def test_a_gap_within_an_estimates_error_is_no_mistake():
    cards = {name: ys.Scorecard("generala") for name in ("Ann", "Ben", "Cy")}
    match, others = ys.Match(list(cards), "generala"), [cards["Ben"], cards["Cy"]]
    seen = set()
    for dice in ("12346", "11236", "23356", "11224", "13456"):
        for row in ys.rank_actions(cards["Ann"], dice, against=others)[1:4]:
            found = ys.review(match.roll(dice).play(row.action))
            [roll], ann = found.rolls, found.players["Ann"]
            assert ann.chance == pytest.approx(
                ann.start + ann.luck - ann.loss + ann.others + ann.revision
            )
            if 0 < row.loss < 0.0015 or row.loss > 0.002:
                seen.add(is_mistake := row.loss > 0.002)
                assert (roll.better is not None, roll.loss > 0) == (is_mistake, is_mistake)
                why = ys.explain(cards["Ann"], dice, 2, row.action, against=others)
                assert why.summary.startswith("The estimate cannot tell") != is_mistake
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("ending", "said"),
    [
        (
            "12345 keep 1234\n12346 score chance",
            ["(saves the spare roll)", "been saved in turn 12"],
        ),
        ("23455 score chance", ["keep 2 3 4 5 (spends a spare roll)", "been spent in turn 12"]),
    ],
)
def test_a_review_says_what_became_of_a_spare_roll(command, tmp_path, ending, said):
    card = "1s=3, 2s=6, 3s=9, 4s=12, 5s=15, 6s=18, 3k=20, 4k=0, fh=25, small straight=30, yahtzee=0"
    record = f"rules bonus-roll\ncard {card}, spare rolls=1\n11111 keep\n11111 keep\n{ending}"
    (tmp_path / "game.txt").write_text(record.replace("keep\n", "reroll all\n"))
    shown = command("review", tmp_path / "game.txt")
    assert [words for words in said if words not in " ".join(shown.split())] == []
