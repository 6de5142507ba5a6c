import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import vector as wrappers

import yahtzee_solver as ys
from samples import EVERY_KIND
from yahtzee_solver.rules.scoring import possible_entries

pytestmark = pytest.mark.kernel

NAME = "yahtzee_solver.envs:Yahtzee-v1"
LATE = ys.Scorecard(
    "official",
    "ones=3, twos=6, threes=9, fours=12, fives=15, three of a kind=20, four of a kind=0, "
    "full house=25, small straight=30, yahtzee=50",
)


def at_random(rng, masks):
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


def optimal(observations, rules):
    return ys.get_table(rules).best_actions(*ys.observations_to_arrays(observations, rules))


def plain_observation(card, dice, rolls_left):
    """The twin of the kernel, written from the layout in the docs."""
    rules, points = card.rules, card.options(dice, rolls_left)
    highest = max(max(possible_entries(rules, box)) for box in range(len(rules.boxes)))
    features = [
        *(box in card.filled for box in rules.boxes),
        card.upper / max(rules.upper_threshold, 1),
        card.yahtzee_50,
        *(left == rolls_left for left in range(rules.rolls)),
        *(die == face for die in dice for face in range(1, 7)),
        *(dice.count(face) / rules.dice for face in range(1, 7)),
        *(points.get(box, 0) / highest for box in rules.boxes),
    ]
    return np.array(features, float)


@pytest.mark.parametrize("reward", ["points", "regret"])
@pytest.mark.parametrize("rules", ["basic", "official", "generala"])
def test_check_env(rules, reward):
    check_env(gymnasium.make(NAME, rules=rules, reward=reward).unwrapped)


@pytest.mark.parametrize("name", EVERY_KIND)
@pytest.mark.sweep
def test_it_plays_as_a_game_does(name):
    rules, rng = EVERY_KIND[name], np.random.default_rng(0)
    env = gymnasium.make(NAME, rules=rules)
    for seed in range(4):
        (seen, info), game, done = env.reset(seed=seed), ys.Game(ys.Scorecard(rules)), False
        while not done:
            arrays = ys.observations_to_arrays(seen, rules)
            game = game.roll(arrays[3][0].tolist())
            assert seen == pytest.approx(plain_observation(game.card, game.dice, game.rolls_left))
            legal, offered = (
                [ys.action_from_column(column, game.dice, rules) for column in np.flatnonzero(mask)]
                for mask in (ys.action_masks(*arrays, rules)[0], info["action_mask"])
            )
            assert offered == list(dict.fromkeys(legal))
            assert np.array_equal(env.unwrapped.action_masks(), info["action_mask"])
            assert np.array_equal(ys.observe(*arrays, rules)[1][0], info["action_mask"])
            column, before = at_random(rng, info["action_mask"]), game.card.total
            game = game.play(ys.action_from_column(column, game.dice, rules))
            seen, reward, done, _, info = env.step(column)
            assert (reward, info["score"]) == (game.card.total - before, game.card.total)
            assert done == game.is_over


@pytest.mark.parametrize("start", [None, LATE])
def test_the_rows_play_the_games_of_simulate_one_after_another(start):
    envs = wrappers.RecordEpisodeStatistics(gymnasium.make_vec(NAME, 50, rules="official"))
    seen, info = envs.reset(seed=7, options={"start": start})
    scores = [[] for _ in range(50)]
    while min(map(len, scores)) < 3:
        actions = optimal(seen, "official")
        assert info["action_mask"][np.arange(50), actions].all()
        seen, _, terminated, _, info = envs.step(actions)
        for row in np.flatnonzero(terminated):
            scores[row].append(info["score"][row])
            assert info["episode"]["r"][row] == info["score"][row] - (start.total if start else 0)
    expected = ys.simulate("optimal", 150, "official", seed=7, start=start).scores
    assert np.array_equal(np.transpose([row[:3] for row in scores]).ravel(), expected)


def test_the_native_vector_is_gymnasiums_own_vector_of_single_games():
    native = gymnasium.make_vec(NAME, 1, reward="regret")
    plain = gymnasium.make_vec(NAME, 1, vectorization_mode="sync", reward="regret")
    rng = np.random.default_rng(0)
    ours, theirs = native.reset(seed=3), plain.reset(seed=3)
    for _ in range(300):
        np.testing.assert_equal(ours[:-1], theirs[:-1])
        np.testing.assert_equal(ours[-1], theirs[-1])
        actions = at_random(rng, ours[-1]["action_mask"] + 0.3)  # some are illegal
        ours, theirs = native.step(actions), plain.step(actions)


def test_regret_is_minus_the_loss():
    envs, rng = gymnasium.make_vec(NAME, 64, reward="regret"), np.random.default_rng(0)
    (seen, info), ended = envs.reset(seed=1), np.zeros(64, bool)
    for _ in range(60):
        values = ys.get_table().action_values(*ys.observations_to_arrays(seen, "basic"))
        actions = at_random(rng, info["action_mask"])
        expected = np.where(ended, 0, values[np.arange(64), actions] - values.max(axis=1))
        seen, rewards, ended, _, info = envs.step(actions)
        assert rewards == pytest.approx(expected, abs=1e-8)


def test_it_works_under_the_vector_wrappers():
    envs = gymnasium.make_vec(NAME, 8)
    for wrapper in (wrappers.NormalizeObservation, wrappers.NormalizeReward):
        envs = wrapper(envs)
    envs = wrappers.DictInfoToList(envs)
    (_, infos), rng, scores = envs.reset(seed=1), np.random.default_rng(0), []
    for _ in range(80):
        masks = np.array([info["action_mask"] for info in infos])
        seen, _, terminated, _, infos = envs.step(at_random(rng, masks))
        scores += [infos[row]["score"] for row in np.flatnonzero(terminated)]
    assert len(scores) >= 16
    assert min(scores) >= 5
    with pytest.raises(ys.PositionError, match="before any wrapper changed it"):
        ys.observations_to_arrays(seen, "basic")


@pytest.mark.parametrize(("reward", "paid"), [("points", 0), ("regret", -1)])
def test_illegal_actions_change_nothing_and_end_in_truncation(reward, paid):
    envs = gymnasium.make_vec(NAME, 1, reward=reward)
    envs.reset(seed=0)
    before = envs.step([32])[0]
    for step in range(1, 1001):
        seen, rewards, terminated, truncated, info = envs.step([32])
        assert (rewards, terminated, truncated) == ([paid], [False], [step == 1000])
        assert info["illegal_action"].all()
    assert np.array_equal(seen, before)
    seen, rewards, _, truncated, info = envs.step([32])
    assert not any([*seen[0, :13], rewards[0], truncated[0], info["illegal_action"][0]])


def test_some_rows_can_start_again_each_from_its_own_card():
    envs = gymnasium.make_vec(NAME, 3, rules="official")
    before, _ = envs.reset(seed=1)
    options = {"start": [LATE, "ones=2", "twos=4"], "reset_mask": np.array([True, False, True])}
    seen, info = envs.reset(options=options)
    assert info["score"].tolist() == [LATE.total, 0, 4]
    assert np.array_equal(seen[1], before[1])


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_a_start_card_of_the_environment_outlasts_every_reset(mode):
    envs = gymnasium.make_vec(NAME, 1, vectorization_mode=mode, start=LATE)
    seen, ends = envs.reset(seed=1)[0], 0
    for _ in range(25):
        seen, _, terminated, _, info = envs.step(optimal(seen, "official"))
        assert info["score"][0] >= LATE.total
        ends += terminated[0]
    assert ends >= 2


def test_a_copy_plays_on_alike():
    env = gymnasium.make(NAME, reward="regret")
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    np.testing.assert_equal(twin.step(3), env.step(3))


def test_unseeded_games_differ():
    first, second = (gymnasium.make_vec(NAME, 9).reset()[0] for _ in range(2))
    assert not np.array_equal(first, second)


def single():
    return gymnasium.make(NAME)


def vector():
    return gymnasium.make_vec(NAME, 3)


def rerolled(env):
    """Reroll everything twice, and return the dice."""
    nothing = np.zeros(env.action_space.shape, int)
    return [env.step(nothing)[0].tolist() for _ in range(2)]


def three_starts(env, seed=None):
    return [(env.reset(seed=each)[0].tolist(), rerolled(env)) for each in (seed, None, None)]


@pytest.mark.parametrize("make", [single, vector])
def test_the_seed_of_an_unseeded_run_replays_it(make):
    env = make()
    played, seed = three_starts(env), env.np_random_seed
    assert three_starts(env, seed) == three_starts(make(), seed) == played
    assert env.np_random_seed == seed


@pytest.mark.parametrize("make", [single, vector])
@pytest.mark.parametrize("earlier_seed", [None, 4])
def test_a_generator_that_is_set_drives_the_dice(make, earlier_seed):
    def played(number, earlier_seed):
        env = make()
        if earlier_seed:
            three_starts(env, earlier_seed)
        env.np_random = np.random.default_rng(number)
        return three_starts(env)

    assert played(1, earlier_seed) == played(1, None) != played(2, earlier_seed)
    assert len({str(start) for start in played(1, earlier_seed)}) == 3


@pytest.mark.parametrize("make", [single, vector])
def test_a_generator_that_is_set_during_a_game_drives_the_next_roll(make):
    env = make()
    env.reset(seed=1)
    copies = [copy.deepcopy(env) for _ in range(3)]
    for twin, number in zip(copies, (5, 5, 6), strict=True):
        twin.np_random = np.random.default_rng(number)
    first, second, third = map(rerolled, copies)
    assert rerolled(env) != first == second != third


def test_drawing_from_the_generator_leaves_the_games_of_a_seed_alone():
    env, other = single(), single()
    env.reset(seed=1)
    other.reset(seed=1)
    env.np_random.random()  # as a wrapper may
    assert three_starts(env) == three_starts(other)


def begun():
    envs = gymnasium.make_vec(NAME, 2)
    envs.reset(seed=1)
    return envs


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gymnasium.make(NAME, reward="score"), 'expected "points" or "regret"'),
        (lambda: gymnasium.make_vec(NAME, 0), "num_envs is 0"),
        (lambda: gymnasium.make(NAME).reset(options={"crad": 1}), "no option 'crad', expected 'st"),
        (lambda: begun().reset(options={"start": LATE}), "card is under official .* under basic"),
        (lambda: begun().reset(options={"start": ys.State()}), "start needs a Scorecard"),
        (lambda: begun().reset(options={"start": [None]}), "expected one card or 2"),
        (lambda: begun().reset(options={"reset_mask": [1, 0]}), "an array of 2 booleans"),
        (lambda: begun().reset(seed=[1, 2]), "the seed is"),
        (lambda: begun().step([0, 45]), "row 1: the action is 45"),
        (lambda: begun().step([0.0, 1.0]), "expected integers of shape"),
        (lambda: ys.observe([0], 0, 0, [[2, 1, 3, 4, 5]], 0, "basic"), "expected them sorted"),
        (lambda: ys.observe([0, 0], [0, 64], 0, [[1] * 5] * 2, 0, "basic"), "row 1: upper is 64"),
        (lambda: ys.observations_to_arrays(np.zeros((2, 5)), "basic"), r"expected \(n, 67\)"),
        (lambda: ys.observations_to_arrays(np.full(67, np.nan), "basic"), "is no observation"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ys.YahtzeeError, match=message):
        call()


def test_a_finished_single_game_needs_a_reset():
    env = gymnasium.make(NAME, rules="official", render_mode="ansi")
    env.reset(seed=1, options={"start": LATE})
    assert env.render().startswith("open: sixes, large_straight, chance\ntotal 170, upper 45, dice")
    assert [env.step(32 + box)[2] for box in (5, 10, 12)] == [False, False, True]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
