"""A release's environments, pickled in mid-game.

Run this once, on the release itself, with its folder's name and the oldest NumPy and Gymnasium that it takes,
since their own pickles do not open in older versions.
"""

import pickle
import sys
from pathlib import Path

import gymnasium

import trickcore as tc
from trickcore import envs

STEPS = 5


def environments():
    made = {
        "single": envs.gym_env(tc.Briscola(), tc.ai.Random(), seat=1),
        "by id": gymnasium.make("trickcore/Briscola-v1", disable_env_checker=True),
        "vector": envs.vector_env(tc.Briscola(), 2),
        "vector by id": gymnasium.make_vec("trickcore/Briscola-v1", 2),
    }
    for env in made.values():
        env.reset(seed=1)
        for _ in range(STEPS):
            env.step(env.unwrapped.action_masks().argmax(-1))
    table = envs.aec_env(tc.Briscola())
    table.reset(seed=1)
    for _ in range(STEPS):
        table.step(table.last()[0]["action_mask"].argmax())
    return made | {"table": table}


if __name__ == "__main__":
    with open(Path(__file__).with_name(sys.argv[1]) / "environments.pickle", "xb") as file:
        pickle.dump(environments(), file, protocol=4)
