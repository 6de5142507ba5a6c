"""What the browser stores: backups, merging them, and running out of room."""

import json

from playwright.sync_api import expect

import yahtzee_solver as ys
from samples import ROOT
from served import LATE, click, load, new_game, press, record, reload, sheet_of, stored, text
from yahtzee_solver.coach.drill_history import History

EXAMPLE = ROOT / "data" / "example-game.txt"
RELEASED = ROOT / "tests" / "release" / "files" / "1.2.0"


def back_up(page):
    with page.expect_download() as download:
        click(page, "#open-menu", "#back-up")
    return download.value.path()


def restore(page, backup):
    load(page, backup)
    news = text(page, "#history-news")
    click(page, "#history-close")
    return news


def records(entries):
    games = (json.loads(entries[key]) for key in entries if key.startswith("yahtzee-game:"))
    return {game["record"] for game in games}


def test_a_backup_brings_everything_back_once(page, tmp_path):
    page.evaluate("""() => {
        navigator.storage.persist = async () => (window.isAskedToKeep = true);
        URL.revokeObjectURL = () => (window.isRevoked = true);
        localStorage["yahtzee-later-feature"] = "[1, 2]";
        localStorage["yahtzee-rules"] = '[["Ours","rolls = 4"]]';
        localStorage["another-page"] = "1";
    }""")
    load(page, EXAMPLE)
    new_game(page, "basic", players=[("Ann", "practice"), ("Ben", "unaided")])
    load(page, EXAMPLE)
    click(page, "#open-menu", "#open-history")
    assert page.locator(".games li").count() == 2
    assert "Safari may erase" in text(page, "#history")
    click(page, "#open-0")
    press(page, "123")
    with page.expect_download() as download:
        click(page, "#open-menu", "#back-up")
    assert page.evaluate("[window.isAskedToKeep, window.isRevoked]") == [True, None]
    backup, before = download.value.path(), stored(page)
    del before["another-page"]
    page.evaluate("localStorage.clear()")
    reload(page)
    for count in ("2 games", "0 games"):
        load(page, backup)
        assert f"restored: {count} added" in text(page, "#history-news")
        assert stored(page) == before
        click(page, "#history-close")
    press(page, "45")
    page.evaluate("""localStorage["yahtzee-rules"] = '[["Ours", "rolls = 2"]]'""")
    load(page, backup)
    click(page, "#history-close")
    assert record(page).endswith("Ann: 12345\n")
    assert [name for name, _ in json.loads(stored(page)["yahtzee-rules"])] == ["Ours", "Ours 2"]
    before = stored(page)
    for damaged in (backup.read_text()[:-9], '{"yahtzee_backup": 1, "entries": {"other": "1"}}'):
        (tmp_path / "damaged.json").write_text(damaged)
        load(page, tmp_path / "damaged.json")
        assert "This backup is damaged" in text(page, "#problem")
        assert stored(page) == before


def test_a_backup_of_release_1_2_0_joins_what_is_here(page):
    own = (RELEASED / "drills.json").read_text()
    page.evaluate("(text) => localStorage.setItem('yahtzee-drills', text)", own)
    entries = json.loads((RELEASED / "backup.json").read_text("utf-8"))["entries"]
    asked = sum(History.parse(each).asked("official") for each in (own, entries["yahtzee-drills"]))
    for count in (3, 0):
        assert f"{count} games added" in restore(page, RELEASED / "backup.json")
        assert History.parse(stored(page)["yahtzee-drills"]).asked("official") == asked
        assert records(stored(page)) == records(entries)
        assert json.loads(stored(page)["yahtzee-rules"]) == json.loads(entries["yahtzee-rules"])


def test_the_page_that_release_1_2_0_left_opens(page):
    entries = json.loads((RELEASED / "saved-page.json").read_text("utf-8"))
    page.evaluate("(all) => { localStorage.clear(); Object.assign(localStorage, all); }", entries)
    reload(page)
    game = json.loads(entries[f"yahtzee-game:{json.loads(entries['yahtzee-current'])}"])
    assert record(page) == game["record"]
    click(page, "#open-menu", "#open-history")
    assert (page.locator(".games li").count(), text(page, "#history-error")) == (3, "")


def test_a_game_is_replaced_only_by_one_that_continues_it(page):
    new_game(page, "generala", players=[("Bartholomew Featherstonehaugh", "unaided")])
    press(page, "66612")
    backup = back_up(page)
    click(page, "#box-sixes", "#player-0")
    page.fill("#seat-name", "Bo")
    click(page, "#seat-save")
    later = record(page)
    assert "0 games added" in restore(page, backup)
    assert record(page) == later
    click(page, "#undo", "#undo")
    press(page, "1")
    assert "both copies are kept" in restore(page, backup)
    assert sorted(each.split()[-1] for each in records(stored(page))) == ["66611", "66612"]


def test_a_save_that_fails_is_made_once_there_is_room(page):
    page.evaluate("""() => {
        for (let size = 1 << 22, key = 0; size >= 1; key++) {
            try { localStorage.setItem(`filler-${key}`, "x".repeat(size)); } catch { size >>= 1; }
        }
    }""")
    press(page, "66612")
    click(page, "#box-sixes")
    assert "Not saved yet" in text(page, "#unsaved")
    page.evaluate("localStorage.removeItem('filler-0')")
    expect(page.locator("#unsaved")).to_be_empty()
    reload(page)
    assert record(page).endswith("66612 score sixes\n")


def test_past_games_count_every_decision_of_a_match_played_to_win(page):
    new_game(page, "official", sheet_of(Ann=LATE, Ben=LATE))
    for box in ("chance", "large_straight", "large_straight", "chance"):
        press(page, "23456" if box == "chance" else "11223")
        click(page, f"#box-{box}")
    games = ys.Match.parse(record(page)).games
    click(page, "#open-menu", "#open-history")
    rows = page.locator("#history-losses table").first.locator("tbody tr").all_inner_texts()
    losses = [f"{ys.review(game).loss_per_decision:.2f}" for game in games.values()]
    assert [row.split()[-1] for row in rows] == losses
