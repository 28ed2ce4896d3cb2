"""Trains MaskablePPO at Briscola against Heuristic, and enters it in a league. It needs the sb3 extra."""

import argparse

from sb3_contrib import MaskablePPO

import trickcore as tc
from trickcore import envs

RULES = tc.Briscola()


def train(steps):
    env = envs.sb3_env(RULES, 256, opponent=tc.ai.Heuristic(), illegal="raise", trick_reward=0.05)
    model = MaskablePPO("MlpPolicy", env, 2e-3, n_steps=20, batch_size=512, n_epochs=3, gamma=0.6, seed=1)
    model.learn(steps)

    def choose(observations, masks):
        return model.predict(observations, action_masks=masks, deterministic=True)[0]

    return tc.ai.Policy(choose)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=500_000)
    learner = train(parser.parse_args().steps)
    players = {"learner": learner, "heuristic": tc.ai.Heuristic(), "random": tc.ai.Random()}
    for name, rating in tc.league(RULES, players, seed=1).ratings.items():
        print(f"{name}: {rating:+.0f}")
