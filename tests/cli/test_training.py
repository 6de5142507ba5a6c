"""`yahtzee review` of many records, and `yahtzee drill`."""

import io
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random
from types import SimpleNamespace

import platformdirs
import pytest

import yahtzee_solver as ys
from yahtzee_solver.cli import drill, main
from yahtzee_solver.coach.drill_progress import Progress
from yahtzee_solver.coach.drills import deal
from yahtzee_solver.players.builtin import greedy, optimal

MATCH = "players Ann, Ben\nAnn: 23456 score chance\nBen: 11666 keep 666\n"


def played(player, seed, rules="basic"):
    game, rng = ys.Game(ys.Scorecard(rules)), Random(seed)
    while not game.is_over:
        kept = game.kept or ()
        game = game.roll(sorted([*kept, *rng.choices(range(1, 7), k=5 - len(kept))]))
        game = game.play(player(game.card, game.dice, game.rolls_left))
    return game


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "data")
    (tmp_path / "match.txt").write_text(MATCH)
    return tmp_path


@pytest.fixture
def records():
    games = {f"{n}.txt": played(p, n) for n, p in enumerate([greedy, greedy, optimal, optimal])}
    for name, game in games.items():
        game.save(name)
    return games


@pytest.fixture
def typing(monkeypatch):
    def attach(*lines):
        typed = "".join(f"{line}\n" for line in lines).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))

    return attach


def best_moves(seed):
    return [ys.best_action(*d.position) for d in deal(Progress(ys.Rules.load()), seed=seed)]


def answers_in(folder):
    return Progress.parse((folder / "data/drills.json").read_text(), ys.Rules.load()).answers


def test_many_reviews_agree_with_each_one(command, records):
    [found] = json.loads(command("review", *records, "--json"))["reviews"]
    reviews = [ys.review(game) for game in records.values()]
    for row, name, review in zip(found["games"], records, reviews, strict=True):
        assert (row["record"], row["score"]) == (name, review.score)
        assert row["loss_per_decision"] == pytest.approx(review.loss_per_decision)
    total = sum(review.loss for review in reviews)
    assert sum(habit["loss_per_game"] for habit in found["habits"]) == pytest.approx(total / 4)
    early = total / sum(len(review.decisions) for review in reviews[:2])
    printed = command("review", *records)
    assert f"{early:.2f} in the first 2 games, and 0.00 in the last 2" in printed
    assert found["habits"][0]["advice"] in " ".join(printed.split())


def test_many_reviews_for_a_target_with_a_chart(command, folder):
    game = played(greedy, 1, "generala")
    game.save("a.txt")
    options = "--target", 120, "--json", "--plot", "loss.svg"
    [found] = json.loads(command("review", "a.txt", "a.txt", *options))["reviews"]
    assert found["games"][1]["loss"] == pytest.approx(ys.review(game, target=120).loss, abs=1e-5)
    assert "Chance of reaching 120 lost per decision" in (folder / "loss.svg").read_text()


def test_a_player_is_picked_from_matches(capsys, refusal, folder):
    (folder / "other.txt").write_text(MATCH.replace("Ann", "Cy"))
    (folder / "alone.txt").write_text("rules yatzy\n11666 keep 11\n")
    (folder / "empty.txt").write_text("rules basic\n")
    files = ["match.txt", "other.txt", "alone.txt", "empty.txt"]
    assert main(["review", *files, "--player", "ann", "--json"]) == 0
    output = capsys.readouterr()
    found = {
        r["rules"]: [g["score"] for g in r["games"]] for r in json.loads(output.out)["reviews"]
    }
    assert found == {"basic": [20], "yatzy": [0]}
    assert "other.txt is left out: ann did not play" in output.err
    assert "empty.txt is left out: it has no move" in output.err
    assert "no --player, expected a player of the records: 'Ann', " in refusal("review", *files)
    assert "--player 'Di', expected" in refusal("review", "match.txt", "--player", "Di")
    assert "gone.txt: cannot be read" in refusal("review", "alone.txt", "gone.txt")
    assert "no move to review" in refusal("review", "empty.txt", "empty.txt")
    assert "basic and yatzy" in refusal("drill", "match.txt", "alone.txt", "--player", "Ann")


def test_a_whole_round(command, typing, folder):
    typing("", "nonsense", *best_moves(1))
    printed = command("drill", "--seed", 1)
    assert printed.count("Right: ") == printed.count("Habit avoided: ") == answers_in(folder) == 10
    assert "10 of 10 right" in printed
    assert printed.endswith(command("drill", "--progress"))


def test_a_mistake_from_a_match_comes_back(command, typing):
    for source in ("From one of your games", "You missed this one before"):
        typing("chance")
        printed = command("drill", "match.txt", "--player", "Ann")
        assert f"Position 1 of 1. {source}" in printed
        assert "Not the best. Better: score large straight for 40" in printed
    assert "no mistake" in command("drill", "match.txt", "--player", "Ben")


@pytest.mark.parametrize(("ending", "status"), [(b"", 0), (b"q\n", 0), (KeyboardInterrupt, 130)])
def test_stopping_loses_nothing(monkeypatch, folder, ending, status):
    def lines():
        yield from (f"{move}\n".encode() for move in best_moves(1)[:3])
        if ending is KeyboardInterrupt:
            raise ending
        yield ending

    keys = SimpleNamespace(readline=lines().__next__)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=keys, encoding="utf-8", isatty=bool))
    assert main(["drill", "--seed", "1"]) == status
    assert answers_in(folder) == 3


def test_hint_why_and_undo_get_an_answer(command, typing, folder):
    first = best_moves(1)[0]
    typing("why", "Hint", "?", "reroll all", "why?", "undo", "undo", first, "hint", "q")
    said = " ".join(command("drill", "--seed", 1).split())
    assert said.count("there is none yet") == 2
    assert f"The best move keeps {len(first.dice)} dice. The habit to avoid: " in said
    assert re.search(r"In position 1: '.*' beats 'reroll all' by ", said)
    assert (said.count("Position 1 of 10"), answers_in(folder)) == (2, 1)
    assert "1 of 1 right" in said


def test_undo_never_drops_another_drills_answer(folder):
    rules, path = ys.Rules.load(), folder / "data" / "drills.json"
    path.parent.mkdir()
    pairs = zip(deal(Progress(rules), seed=1), best_moves(1)[:2], strict=False)
    mine, _ = (drill._answer(each, str(move), path) for each, move in pairs)
    assert (drill._take_back(mine, rules, path), answers_in(folder)) == (False, 2)


def test_drills_at_the_same_time_lose_no_answer(monkeypatch, folder):
    dealt = deal(Progress(ys.Rules.load()), seed=1)
    path = drill._progress_path(None)
    path.parent.mkdir()

    def play(each):
        return drill._answer(each, str(ys.best_action(*each.position)), path).verdict.is_right

    with ThreadPoolExecutor(5) as pool:
        assert all(pool.map(play, dealt))
    assert answers_in(folder) == 10


@pytest.mark.parametrize("content", [b'{"version": 1, "hab', b"\xff\x00\x81"])
def test_a_damaged_file_is_refused_and_left_alone(refusal, folder, content):
    (folder / "data").mkdir()
    (path := folder / "data/drills.json").write_bytes(content)
    assert "give another --progress-file" in refusal("drill")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (content, [path])


def test_read_only_progress_is_shown_but_not_added_to(command, refusal, folder):
    (path := folder / "mine.json").write_text(Progress(ys.Rules.load()).to_text())
    path.chmod(0o444)
    command("drill", "--progress", "--progress-file", path)
    assert "read-only" in refusal("drill", "--progress-file", path)


def test_a_later_version_is_left_alone(refusal, folder):
    (folder / "mine.json").write_text('{"version": 3}')
    assert "mine.json: the progress is of version 3" in refusal(
        "drill", "--progress-file", "mine.json"
    )
    assert (folder / "mine.json").read_text() == '{"version": 3}'
    assert "not a regular file" in refusal("drill", "--progress-file", folder)
