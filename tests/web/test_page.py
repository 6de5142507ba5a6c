"""Playing on the page."""

import random

import pytest
from playwright.sync_api import expect

import yahtzee_solver as ys
from served import (
    LATE,
    Served,
    check_screen,
    click,
    downloaded,
    fits,
    hurry_the_computer,
    new_game,
    press,
    record,
    reload,
    set_seat,
    settle,
    text,
)

CARD = "1s=2, 3s=9, 4s=12, 5s=15, 6s=24, 3k=25, full house=25, small straight=30"


def tap_a_turn(page, played, rng, check=lambda played: None):
    """Tap in a turn of `greedy`, and return the game or match after it."""
    lying = [0] * played.rules.dice
    while True:
        for place in [place for place, face in enumerate(lying) if not face]:
            lying[place] = rng.randint(1, 6)
            page.click(f"#key-{lying[place]}")
        settle(page)
        played = played.roll(lying)
        check(played)
        card = played.cards[played.to_move] if isinstance(played, ys.Match) else played.card
        move = ys.players.greedy(card, tuple(sorted(lying)), played.rolls_left)
        played = played.play(move)
        if isinstance(move, ys.Score):
            click(page, f"#box-{move.box}")
            return played
        column = ys.action_to_column(move, lying, played.rules)
        pressed = page.eval_on_selector_all("#dice button", "all => all.map(d => d.ariaPressed)")
        for place, is_pressed in enumerate(pressed):
            if (is_pressed == "true") != bool(column >> place & 1):
                page.click(f"#die-{place}")
        click(page, "#keep")
        lying = [face * (column >> place & 1) for place, face in enumerate(lying)]


@pytest.mark.slow
def test_a_whole_game_tapped_in_on_a_phone(page):
    def check(game):
        best = ys.best_action(game.card, game.dice, game.rolls_left)
        assert text(page, "#best-move").lower().partition(" for ")[0] == str(best)
        assert fits(page)

    rng, game = random.Random(0), ys.Game(ys.Scorecard("official"))
    while not game.is_over:
        game = tap_a_turn(page, game, rng, check)
        if len(game.card.open) == 6:
            reload(page)
    found = ys.review(game)
    figures = [f"{found.optimum:.1f}", f"{found.luck:+.1f}", f"{-found.loss:+.1f}"]
    shown = page.locator("#accounts tbody td").all_inner_texts()
    assert [cell.replace("\N{MINUS SIGN}", "-") for cell in shown] == figures
    assert text(page, "#winner") == f"Final score {found.score}."
    worst = found.worst[0]
    assert f"in turn {worst.turn}, roll {3 - worst.rolls_left}" in text(
        page, ".mistakes li >> nth=0"
    )
    assert page.locator(".graph .mistake").count() == sum(roll.loss > 0 for roll in found.rolls)
    check_screen(page)
    assert downloaded(page) == game


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.slow
def test_a_whole_match_through_reloads_and_a_restart(page, front):
    hurry_the_computer(page)
    seats = [("Ann <b>", "advised"), ("Ben", "practice"), ("", "champion")]
    new_game(page, "generala", players=seats, virtual=True)
    start = ys.review(ys.Match.parse(record(page)), quick=True).players["Ben"].start
    assert float(text(page, "#player-1 .outlook").strip("≈%")) == pytest.approx(
        100 * start, abs=0.1
    )
    steps = 0
    while page.locator("#roll, #keep, .option, #winner").first.wait_for() or page.is_hidden(
        "#winner"
    ):
        steps += 1
        if steps == 20:
            assert front.stop() == ""
        is_advised = text(page, "#turn").startswith("Ann")
        if page.is_visible("#roll"):
            page.keyboard.press("r")
        else:
            assert is_advised == page.is_visible("#why")
            page.click("#play-best" if is_advised else ".option >> nth=0")
        if steps == 20:
            if isinstance(front, Served):  # the site plays on without its host
                expect(page.locator("#activity")).to_contain_text("does not answer")
            front.start()
        settle(page)
        if steps % 15 == 0:
            reload(page)
        if steps in (1, 9):
            check_screen(page)
    settle(page)
    match = ys.Match.parse(record(page))
    assert text(page, "#winner").startswith(match.winners[0])
    found = ys.review(match, quick=True).players
    losses = page.locator("#accounts tbody td:nth-child(3)").all_inner_texts()
    assert losses == ["0.0%", f"\N{MINUS SIGN}{found['Ben'].loss:.1%}", "0.0%"]
    assert page.locator("#winning .legend li").all_inner_texts() == list(match.players)
    click(page, "#account-1 details summary")
    check_screen(page)


@pytest.mark.slow
def test_a_whole_game_by_keyboard_never_loses_the_focus(page):
    new_game(page, "generala", virtual=True)
    expect(page.locator("#tray:focus, #roll:focus")).to_be_visible()
    page.focus("#roll")
    while not page.is_visible("#result"):
        page.keyboard.press("Enter")
        settle(page)
        assert page.locator("#tray :focus").count() == 1
        if page.is_visible("#play-best"):
            page.focus("#play-best")
    assert ys.review(downloaded(page)).loss == 0


def test_eight_players_with_six_dice_fit_a_phone(page):
    rules = ys.Rules.load("maxi-yatzy")
    filled = {box: 6 * (box == "chance") for box in rules.boxes[:-2]}
    rows = [["Box", *(f"Player {name}" for name in "ABCDEFGH")]]
    rows += [[box, *[str(points)] * 8] for box, points in filled.items()]
    new_game(page, "maxi-yatzy", "\n".join(map("\t".join, rows)))
    press(page, "666661")
    assert page.locator(".chip").count() == 8
    assert page.locator("#dice button").count() == 6
    check_screen(page)
    click(page, "#correct")
    check_screen(page)


def test_why_leads_with_one_sentence_and_advice_picks_no_die(page):
    press(page, "61616")
    assert text(page, "#why").startswith(
        "Why: Keeping 6 6 6 is worth 11.20 points more than scoring full house"
    )
    assert page.locator("#dice [aria-pressed=true]").count() == 0
    for part in ("#player-0", "#why", "#box-ones"):
        expect(page.locator(part)).to_be_in_viewport()
    click(page, "#more", "#why-2")
    assert "more than keeping 6 6," in text(page, "#moves-why")
    check_screen(page)
    click(page, ".moves [data-act=compare] >> nth=-1")
    expect(page.locator("#moves-why p").first).to_be_in_viewport(ratio=1)
    click(page, "#moves-close")
    expect(page.locator("#why")).to_contain_text("full house")
    click(page, "#more", "#play-2")
    assert record(page).endswith("61616 keep 66\n")


def test_the_jokers_note_is_in_sight(page):
    new_game(page, "official", "yahtzee=50")
    set_seat(page, role="unaided")
    press(page, "44444")
    expect(page.locator("#notes")).to_contain_text("forces it into fours")
    expect(page.locator("#notes")).to_be_in_viewport(ratio=1)
    assert page.locator(".option").count() == 1
    assert page.is_hidden("#advice")
    click(page, "#barred-chance")
    assert text(page, "#problem") == "The forced joker puts 44444 in fours, not in chance."
    expect(page.locator("#problem")).to_be_in_viewport(ratio=1)
    assert page.locator("dialog[open]").count() == 0


@pytest.mark.parametrize("control", ["#erase", "#undo"])
def test_a_mistyped_fifth_die_leaves_the_other_four(page, control):
    press(page, "61612")
    click(page, control, "#key-6")
    assert downloaded(page).dice == (6, 1, 6, 1, 6)
    press(page, "135r45")
    click(page, control, "#entered-1", "#key-2", "#key-3")
    assert record(page) == "rules official\n61616 keep 666\n62636\n"


def test_keeping_every_die_asks_for_a_box(page, tmp_path):
    press(page, "2345612345r")
    assert text(page, "#keep") == "All kept"
    assert not downloaded(page).decisions
    (tmp_path / "game.txt").write_text("23456 keep 23456")
    page.set_input_files("#record-file", tmp_path / "game.txt")
    expect(page.locator("#turn")).to_contain_text("roll 2")
    expect(page.locator("#box-large_straight")).to_be_visible()
    click(page, "#undo")
    assert record(page) == "rules basic\n23456\n"


def test_practice_hides_the_advice_until_the_move(page):
    set_seat(page, role="practice")
    press(page, "61616b")
    assert page.locator("main .best, .advised, #advice:visible").count() == 0
    click(page, "#box-full_house")
    assert "Scoring full house for 25 cost 11.20 points" in text(page, "#verdict")
    assert "Keeping 6 6 6 is worth" in text(page, "#verdict")


def test_one_goal_on_every_screen(page):
    new_game(page, "official", CARD, virtual=False)
    set_seat(page, target=281)
    before = ys.best_chance(ys.Scorecard("official", CARD), target=281)
    assert text(page, "#goal") == f"Advice · Goal: reach 281 or more · {before:.1%}"
    press(page, "11155")
    assert "chance of reaching 281" in text(page, "#why")
    chance = text(page, "#goal")
    press(page, "b")
    assert text(page, "#goal") == chance  # between rolls too
    click(page, "#open-menu", "#virtual")
    page.keyboard.press("Escape")
    while page.is_hidden("#winner"):
        press(page, "b" if page.is_visible("#play-best") else "r")
    assert "every move was best" in text(page, ".mistakes")
    assert "reach 281 or more" in text(page, "#accounts")
    new_game(page, "official")
    assert text(page, "#goal") == "Advice · Goal: best average"


@pytest.mark.http
def test_practice_judges_by_the_average_once_the_target_is_certain(page):
    new_game(page, "basic", LATE)
    set_seat(page, role="practice", target=100)
    press(page, "23456")
    click(page, "#box-chance")
    assert "points" in text(page, "#verdict h2.bad")
    assert "is certain either way, so the average decides" in page.text_content("#verdict")
    press(page, "12346")
    page.route("**/api/result", lambda route: None)  # so that the game is left before its review
    page.click("#box-large_straight")
    expect(page.locator("#result")).to_contain_text("Reviewing")
    per_decision = (
        ys.review(ys.Game.parse(f"card {LATE}\n23456 score chance\n12346 score ls")).loss / 2
    )
    page.click("#again")
    click(page, "#setup-start")
    page.unroute("**/api/result")
    click(page, "#open-menu", "#open-history")
    assert f"{per_decision:.2f}" in text(page, "#history-losses table")


@pytest.mark.http
def test_no_verdict_comes_before_the_goals_own(page):
    new_game(page, "basic", LATE)
    set_seat(page, role="practice", target=240)
    press(page, "255662345")
    held = []
    page.route("**/api/advice", lambda route: held.append(route))
    page.click("#keep")
    expect(page.locator("#verdict")).to_contain_text("is being judged")
    page.click("#key-1")  # play goes on meanwhile
    expect(page.locator("#box-chance")).to_be_visible()
    held.pop().continue_()
    expect(page.locator("#verdict")).to_contain_text(
        "the chance of 240 or more from 39.7% to 29.5%"
    )


@pytest.mark.http
@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"loss": 0.0002}, "from 47.34% to 47.32%"),
        ({"loss": 0.00002}, "240 or more by a hair"),
        ({"loss": 0, "better": None, "too_close": True}, "was as good as any"),
    ],
)
def test_a_verdict_never_cuts_a_chance_to_itself(page, changes, said):
    def with_a_small_gap(route):
        advice = route.fetch().json()
        advice["actions"][0]["value"] = 0.4734
        route.fulfill(json=advice | {"verdict": advice["verdict"] and advice["verdict"] | changes})

    new_game(page, "basic", LATE)
    set_seat(page, role="practice", target=240)
    press(page, "255662345")
    page.route("**/api/advice", with_a_small_gap)
    click(page, "#keep")
    expect(page.locator("#verdict h2")).to_contain_text(said)


@pytest.mark.http
def test_the_average_advises_until_the_chance_is_ready(page):
    def hold_chances(route):
        if route.request.post_data_json.get("win"):
            held.append(route)
        else:
            route.continue_()

    held = []
    new_game(page, "basic", players=[("Ann", "advised"), ("Ben", "advised")])
    page.route("**/api/advice", hold_chances)
    page.keyboard.type("66612")
    expect(page.locator("#advice")).to_contain_text("this advice is for the best average")
    expect(page.locator("#tray")).to_contain_text("Best on average: Keep 6 6 6")
    page.click("#more")
    page.click("#why-2")
    expect(page.locator("#why-2")).to_have_attribute("aria-pressed", "true")
    page.click("#moves-close")
    page.keyboard.type("b13")
    expect(page.locator("#turn")).to_contain_text("roll 2")
    expect(page.locator("#tray")).to_contain_text("Best on average:")
    held[-1].continue_()
    settle(page)
    assert "average" not in text(page, "#tray")
    assert "≈" in text(page, "#tray")
    assert "still being worked out" not in text(page, "#advice")
    assert record(page).endswith("Ann: 66612 keep 666\nAnn: 66613\n")


def test_undo_goes_back_past_the_computers_turn(page):
    hurry_the_computer(page)
    new_game(page, "basic", players=[("Ann", "unaided"), ("", "beginner")])
    press(page, "66612")
    page.click("#box-sixes")
    expect(page.locator("#turn")).to_contain_text("Ann: turn 2")
    click(page, "#undo")
    assert record(page) == "rules basic\nplayers Ann, Computer\nAnn: 66612\n"


def test_undo_leaves_alone_what_only_the_computer_did(page):
    hurry_the_computer(page)
    new_game(page, "basic", players=[("", "beginner"), ("Ann", "unaided")])
    expect(page.locator("#turn")).to_contain_text("Ann: turn 1")
    before = record(page)
    assert page.is_disabled("#undo")
    press(page, "u")
    assert record(page) == before


def test_the_totals_are_in_sight_after_a_box_far_down(page):
    new_game(page, "basic", players=[("Ann", "advised"), ("Ben", "advised")])
    press(page, "66666")
    click(page, "#box-yahtzee")
    expect(page.locator("#player-0")).to_be_in_viewport(ratio=1)


def test_a_wrong_entry_is_corrected_later(page):
    new_game(page, "basic", players=[("Ann", "unaided"), ("Ben", "unaided")])
    tap_a_turn(page, ys.Match(["Ann", "Ben"]), random.Random(0))
    press(page, "66612")
    click(page, "#correct")
    for cell in page.locator("#correction-grid input").all():
        cell.fill("")
    page.fill("#correction-grid-0-twos", "5")
    click(page, "#correction-save")
    expect(page.locator("#correction-grid-0-twos")).to_have_attribute("aria-invalid", "true")
    page.fill("#correction-grid-0-twos", "4")
    click(page, "#correction-save", "#box-sixes")
    cards = ys.Match.parse(record(page)).cards
    assert [card.points for card in cards.values()] == [{"twos": 4}, {"sixes": 18}]
