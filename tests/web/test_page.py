import random

import pytest
from playwright.sync_api import expect

import yahtzee_solver as ys
from samples import ROOT

EXAMPLE = ROOT / "data" / "example-game.txt"


def settle(page):
    page.wait_for_selector("main[aria-busy=false]")


def click(page, *selectors):
    for selector in selectors:
        page.click(selector)
        settle(page)


def press(page, keys):
    page.keyboard.type(keys)
    settle(page)


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    return ys.Game.load(download.value.path())


def new_game(page, rules, card=""):
    page.click("#new-game")
    page.select_option("#setup-rules", rules)
    page.fill("#setup-card", card)
    click(page, "#setup-start")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_whole_game_tapped_in_at_phone_width(page):
    rng = random.Random(0)
    game, lying = ys.Game(ys.Scorecard("official")), [0] * 5
    while not game.is_over:
        for place in [place for place in range(5) if not lying[place]]:
            lying[place] = rng.randint(1, 6)
            click(page, f"#key-{lying[place]}")
        game = game.roll(lying)
        best = ys.best_action(game.card, lying, game.rolls_left)
        assert page.inner_text("#best-move").lower().partition(" for ")[0] == str(best)
        assert fits(page)
        move = ys.players.greedy(game.card, tuple(sorted(lying)), game.rolls_left)
        if isinstance(move, ys.Keep):
            column = ys.action_to_column(move, lying, "official")
            for place in range(5):
                picked = page.get_attribute(f"#die-{place}", "aria-pressed") == "true"
                if picked != bool(column >> place & 1):
                    click(page, f"#die-{place}")
            click(page, "#keep")
            lying = [face * (column >> place & 1) for place, face in enumerate(lying)]
        else:
            click(page, f"#box-{move.box}")
            lying = [0] * 5
        game = game.play(move)
    found = ys.review(game)
    assert page.inner_text("#review-score") == str(found.score)
    assert page.inner_text("#review-mistakes")[1:] == f"{found.loss:.1f}"
    assert page.locator(".graph .mistake").count() == sum(roll.loss > 0 for roll in found.rolls)
    assert fits(page)
    assert downloaded(page) == game


def test_a_whole_game_by_keyboard_with_virtual_dice(page):
    page.focus("#virtual")
    press(page, " ")
    while not page.is_visible("#review"):
        press(page, "b" if page.is_visible("#play-best") else "r")
    assert ys.review(downloaded(page)).loss == 0


def test_the_best_dice_are_marked_in_the_order_entered(page):
    press(page, "61616")
    marked = page.eval_on_selector_all("#dice .best", "dice => dice.map(die => die.id)")
    assert marked == ["die-0", "die-2", "die-4"]
    click(page, "#why-2")
    assert "'keep 6 6 6' beats 'keep 6 6'" in page.inner_text("#advice")
    expected = ys.rank_actions(ys.State("official"), "61616")[0].value
    assert page.inner_text("#expected") == f"{expected:.1f}"


def test_undo_and_reload_lose_nothing(page):
    press(page, "61616135r4")  # five dice, keep the first, third and fifth, and enter one more
    page.reload()
    settle(page)
    press(page, "5")
    assert downloaded(page).to_text() == "rules official\n61616 keep 666\n64656\n"
    click(page, "#undo", "#undo")
    assert downloaded(page).to_text() == "rules official\n61616\n"


def test_practice_hides_the_advice_until_the_move(page):
    click(page, "#practice")
    press(page, "61616b")
    assert page.locator("main .best, #advice:visible").count() == 0
    click(page, "#box-full_house")
    assert "cost 11.20 points" in page.inner_text("#feedback")
    assert "keep 6 6 6" in page.inner_text("#feedback")


def test_a_target_from_a_half_filled_card(page):
    new_game(page, "basic", "1s=3,2s=6,3s=9,4s=12,5s=15,6s=18,3k=20,4k=20,fh=25,ss=30,yahtzee=0")
    press(page, "25566")
    assert page.inner_text("#best-move") == "Keep 5 5 6 6"
    page.fill("#target", "240")
    page.press("#target", "Enter")
    expect(page.locator("#prompt")).to_contain_text("Keep 2 5 · 39.7% to reach 240")
    click(page, "#practice", "#die-1", "#die-2", "#die-3", "#die-4", "#keep")
    expect(page.locator("#feedback")).to_contain_text("10.2% of your chance of 240")


def test_a_joker_note_and_house_rules(page):
    page.click("#new-game")
    page.select_option("#setup-rules", "house rules")
    page.fill("#setup-house", 'base = "official"\nyahtzee_bonus = 77')
    page.fill("#setup-card", "yahtzee=50")
    click(page, "#setup-start")
    press(page, "44444")
    assert "earns 77 more" in page.inner_text("#advice")
    assert page.locator("button.box").count() == 1
    page.reload()
    settle(page)
    page.click("#new-game")
    assert "yahtzee_bonus = 77" in page.input_value("#setup-house")


def test_errors_show_in_place_and_keep_the_game(page, tmp_path):
    press(page, "12345")
    new_game(page, "basic", "fives=12")
    assert "fives cannot hold 12" in page.inner_text("#setup-error")
    page.click("#setup-cancel")
    (tmp_path / "bad.txt").write_text("12345 score <img src=x>")
    page.set_input_files("#record-file", tmp_path / "bad.txt")
    expect(page.locator("#file-error")).to_contain_text("line 1: unknown box '<img src=x>'")
    page.fill("#target", "lots")
    page.press("#target", "Enter")
    expect(page.locator("#target-error")).to_contain_text("whole number")
    assert downloaded(page).dice == (1, 2, 3, 4, 5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_loading_a_record(page, tmp_path, encoding):
    (tmp_path / "game.txt").write_text(EXAMPLE.read_text(), encoding)
    page.set_input_files("#record-file", tmp_path / "game.txt")
    expect(page.locator("#review-score")).to_have_text("214")


def test_a_double_click_makes_one_move(page):
    click(page, "#virtual", "#roll")
    page.dblclick("#keep", delay=50)
    settle(page)
    assert len(downloaded(page).decisions) == 1


def test_the_click_that_leaves_the_target_field_counts(page):
    page.fill("#target", "240")
    page.click("#key-3", delay=100)
    expect(page.locator("#prompt")).to_contain_text("4 dice")


def test_play_goes_on_while_a_target_is_solved(page):
    dropped = []
    page.on("requestfailed", lambda request: dropped.append(request))
    page.route("**/api/advice", lambda r: r.request.post_data_json.get("target") or r.continue_())
    page.fill("#target", "300")
    page.press("#target", "Enter")
    press(page, "61616")
    assert "Best on average: Keep 6 6 6. Still working" in page.inner_text("#prompt")
    press(page, "b")
    assert len(downloaded(page).decisions) == len(dropped) == 1


def test_a_second_tab_follows_the_game(page, address):
    other = page.context.new_page()
    other.goto(address)
    settle(other)
    press(page, "61616")
    expect(other.locator("#best-move")).to_have_text("Keep 6 6 6")
    click(other, "#practice")
    page.reload()
    settle(page)
    assert downloaded(page).dice == (6, 1, 6, 1, 6)


def test_a_dash_on_the_card_is_pointed_out_until_play_goes_on(page):
    new_game(page, "official", "Box\tPoints\nFives\t-\nSixes\t\nChance\t22")
    expect(page.locator("#card-notes")).to_contain_text("The dash for fives is read as a zero")
    expect(page.locator("#card-notes")).to_be_in_viewport()
    assert fits(page)
    press(page, "55552")
    expect(page.locator("#card-notes")).to_be_hidden()
    assert downloaded(page).card.points == {"fives": 0, "chance": 22}
