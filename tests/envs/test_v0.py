import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import yahtzee_solver as ys
from samples import EVERY_KIND

NAME = "yahtzee_solver.players.gym:Yahtzee-v0"


@pytest.mark.parametrize("rules", ["basic", "official", "yatzy"])
def test_check_env(rules):
    check_env(gymnasium.make(NAME, rules=rules).unwrapped)


@pytest.mark.parametrize("name", EVERY_KIND)
def test_rewards_add_up_and_masks_match_the_batch_layout(name):
    rules = EVERY_KIND[name]
    env = gymnasium.make(NAME, rules=rules)
    for seed in range(5):
        seen, info = env.reset(seed=seed)
        total, done = 0, False
        while not done:
            filled = seen["filled"] @ 2 ** np.arange(len(rules.boxes))
            row = [filled], seen["upper"], seen["yahtzee_50"], [seen["dice"]], seen["rolls_left"]
            assert info["action_mask"].dtype == np.int8
            assert np.array_equal(info["action_mask"], ys.action_masks(*row, rules)[0])
            assert np.array_equal(info["action_mask"], env.unwrapped.action_masks())
            seen, reward, done, _, info = env.step(ys.get_table(rules).best_actions(*row)[0])
            total += reward
        card = env.unwrapped.card
        assert total == info["score"] == ys.Scorecard(rules, card.points, card.extra_yahtzees).total


def test_illegal_actions_change_nothing_and_end_in_truncation():
    env = gymnasium.make(NAME)
    env.reset(seed=0)
    before = env.step(32)[0]
    for step in range(1, 1001):
        seen, reward, done, truncated, info = env.step(32)
        assert (reward, done, truncated, info["illegal_action"]) == (0, False, step == 1000, True)
    assert np.array_equal(seen["dice"], before["dice"])
    with pytest.raises(ys.IllegalMoveError, match="the action is 45"):
        env.step(45)


def test_options_are_refused():
    with pytest.raises(ys.YahtzeeError, match=r"found the options .*ones=3"):
        gymnasium.make(NAME).reset(seed=1, options={"start": "ones=3"})
