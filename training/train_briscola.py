"""Trains Expert's model for two-player Briscola by self-play on a Batch, and writes it in integers.

    python training/train_briscola.py --games 6000000 --out src/trickcore/ai/briscola.bin

The policy sees one seat's view. The critic sees both hands, and judges the position after a card is played.
So it can judge all three cards of a hand, and the policy learns from each of them, not just the one played.
"""

import argparse
import os
import pickle
import time
from pathlib import Path
from types import SimpleNamespace

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from features import DECIDED, LAST_TRICK, NUMBER_CODES, RANKS, encode, input_size
from network import Network

import trickcore as tc

RULES = tc.Briscola()
PARTS = tc.observation_layout(RULES).slices
POINTS = np.array([RULES.trick.points([card]) for card in RULES.moves])
# With the trump suit first: whether the second card takes the first.
TAKES = np.array(
    [[RULES.trick.winner([a, b], tc.Suit.COINS) for b in RULES.moves] for a in RULES.moves], bool
)
PLANE_OF = np.zeros((40, 4), np.int16)
PLANE_OF[np.arange(40), np.arange(40) // RANKS] = 1 << np.arange(40) % RANKS

HIDDEN = (192, 64, 64)
SCORE_SCALE = 10  # the policy's outputs, for each unit of winning chance
MARGIN_SCALE = 32  # points, for each unit of the critic's second output
MARGIN_WEIGHT = 3e-4  # just enough to play on sensibly once the game is decided
TRACE_DECAY = 0.75
GAMES_AT_ONCE = 512
UPDATES = 10


def read(observations):
    """What the seats to move see, with the suits turned so that trumps come first."""
    rows = np.arange(len(observations))[:, None]
    trump = observations[:, PARTS["trump"]].argmax(1)
    actions = (np.arange(40) + RANKS * trump[:, None]) % 40
    hand, unseen = (observations[:, PARTS[name]][rows, actions] for name in ("hand", "unseen"))
    table = observations[:, PARTS["table"]][:, 40:][rows, actions]
    as_plane = PLANE_OF.astype(np.float32)
    return SimpleNamespace(
        actions=actions,
        cards=np.argsort(hand == 0, axis=1, kind="stable")[:, :3],
        planes=[(cards @ as_plane).astype(np.int16) for cards in (hand, table, unseen)],
        led=table.argmax(1),
        turn_up=observations[:, PARTS["turn_up"]].argmax(1) % RANKS,
        tricks=observations[:, PARTS["tricks"]][:, 0],
        points=observations[:, PARTS["points"]].T.astype(np.int64),
    )


def softmax(scores):
    weights = np.exp(scores - scores.max(1, keepdims=True))
    return weights / weights.sum(1, keepdims=True)


def play_games(batch, policy, temperature, rng):
    """Every game of Briscola has 40 moves, so the rows stay in step. Returns a record of each move."""
    rows = np.arange(len(batch))
    plies = []
    for number in range(40):
        ply = read(batch.observations)
        ply.seat, ply.choice = batch.turns, np.zeros_like(rows)
        if number < 2 * LAST_TRICK:
            ply.inputs, suits = encode(ply.planes, ply.turn_up, ply.tricks, *ply.points)
            ply.outputs = np.argsort(suits)[rows[:, None], ply.cards // RANKS] * RANKS + ply.cards % RANKS
            scores = policy(ply.inputs)[rows[:, None], ply.outputs]
            ply.chances = softmax(scores / (SCORE_SCALE * temperature))
            noisy = np.log(0.97 * ply.chances + 0.01) + rng.gumbel(size=scores.shape)
            ply.choice = noisy.argmax(1)
        batch.step(ply.actions[rows, ply.cards[rows, ply.choice]])
        plies.append(ply)
    return plies


def ending_margin(leads, follows):
    """The leader's points less the other's, with best play of these open hands."""
    if not leads.shape[1]:
        return 0
    best = -np.inf
    for i in range(leads.shape[1]):
        worst = np.inf
        for j in range(follows.shape[1]):
            taken = TAKES[leads[:, i], follows[:, j]]
            ours, theirs = np.delete(leads, i, 1), np.delete(follows, j, 1)
            later = ending_margin(
                np.where(taken[:, None], theirs, ours), np.where(taken[:, None], ours, theirs)
            )
            worst = np.minimum(
                worst, np.where(taken, -1, 1) * (POINTS[leads[:, i]] + POINTS[follows[:, j]] + later)
            )
        best = np.maximum(best, worst)
    return best


def judge(critic, ply, other):
    """The critic's inputs after each card, and its values for the mover: the chance of winning less a half,
    and the margin still to come."""
    rows = len(ply.cards)
    cards = ply.cards.ravel()
    hand, table, unseen, others, turn_up, tricks, own, opposing, led = (
        np.repeat(part, 3, 0)
        for part in (*ply.planes, other.planes[0], ply.turn_up, ply.tricks, *ply.points, ply.led)
    )
    hand, others = hand ^ PLANE_OF[cards], others & ~table
    if table.any():
        leads_next, pot, table, tricks = TAKES[led, cards], POINTS[led] + POINTS[cards], 0 * table, tricks + 1
    else:
        leads_next, pot, table = np.zeros(3 * rows, bool), 0, PLANE_OF[cards]
    swap = leads_next[:, None]
    planes = [np.where(swap, hand, others), np.where(swap, others, hand), table, unseen & ~others]
    points = np.where(leads_next, own, opposing) + pot, np.where(leads_next, opposing, own)
    inputs, _ = encode(planes, turn_up, tricks, *points)
    outputs = critic(inputs)
    chance = np.where(
        points[0] >= DECIDED, 0.5, np.where(points[1] >= DECIDED, -0.5, np.tanh(outputs[:, 0] / 2) / 2)
    )
    sign = np.where(leads_next, 1, -1)
    values = sign[:, None] * np.stack([chance, pot + MARGIN_SCALE * outputs[:, 1]], 1)
    return (
        inputs.reshape(rows, 3, -1),
        values.reshape(rows, 3, 2),
        np.broadcast_to(pot, sign.shape).reshape(rows, 3),
    )


def make_targets(plies, critic):
    """Backs values up from the solved ending, by expected SARSA with traces."""
    rows = np.arange(len(plies[0].cards))
    lead, follow = plies[2 * LAST_TRICK : 2 * LAST_TRICK + 2]
    margin = ending_margin(lead.cards, follow.cards)
    later = np.stack([np.sign(lead.points[0] - lead.points[1] + margin) / 2, margin], 1)
    examples = []
    for number in reversed(range(2 * LAST_TRICK)):
        ply = plies[number]
        inputs, values, pots = judge(critic, ply, plies[number ^ 1])
        sign = np.where(ply.seat == plies[number + 1].seat, 1, -1)[:, None]
        outcome = sign * (later + np.outer(pots[rows, ply.choice], [0, 1]))
        examples.append(
            (ply.inputs, ply.outputs, values @ [1, MARGIN_WEIGHT], inputs[rows, ply.choice], later)
        )
        surprise = outcome - values[rows, ply.choice]
        later = (ply.chances[:, :, None] * values).sum(1) + TRACE_DECAY * surprise
    return [np.concatenate(column) for column in zip(*examples, strict=True)]


def learn(policy, critic, examples, temperature, rate, rng):
    """Returns the mean chance of winning that the policy's favourite gives up, by the critic's lights."""
    regret = 0
    for chosen in np.array_split(rng.permutation(len(examples[0])), UPDATES):
        inputs, slots, values, positions, targets = (column[chosen] for column in examples)
        rows = np.arange(len(chosen))[:, None]
        outputs = policy(inputs)
        scores = outputs[rows, slots] / SCORE_SCALE
        regret += (values.max(1) - values[rows[:, 0], scores.argmax(1)]).mean() / UPDATES
        # Only the differences within a hand matter, and most of all those between its likely cards.
        weights = 0.85 * softmax(scores / (2 * temperature)) + 0.05
        errors = scores - values
        gradient = np.zeros_like(outputs)
        gradient[rows, slots] = weights * (errors - (weights * errors).sum(1, keepdims=True))
        # Without this pull to zero, nothing holds the scores' common level, and it runs away.
        gradient[rows, slots] += 0.01 * weights * (weights * scores).sum(1, keepdims=True)
        policy.learn(gradient, rate)

        outputs = critic(positions)
        errors = (
            np.tanh(outputs[:, 0] / 2) / 2 - targets[:, 0],
            0.3 * (outputs[:, 1] - targets[:, 1] / MARGIN_SCALE),
        )
        critic.learn(np.stack(errors, 1).astype(np.float32), rate)
    return regret


def in_integers(network):
    """The layout that network.pyx reads: a row for every input value, then each layer and its bias."""
    first, *later = network.weights
    start = len(first) - 1 - input_size(0)
    rows = [first[:start]]
    for code in NUMBER_CODES:
        rows.append(code @ first[start : start + code.shape[1]])
        start += code.shape[1]
    rows[1] = rows[1] + first[-1]  # there is always exactly one turn-up, so its rows carry the bias
    parts = [512 * np.vstack(rows)]
    for weights in later:
        weights = np.pad(weights, ((0, 0), (0, -weights.shape[1] % 64)))
        parts += [1024 * weights[:-1].reshape(-1, 2, weights.shape[1]).transpose(0, 2, 1), 512 * weights[-1]]
    numbers = np.rint(np.concatenate([part.ravel() for part in parts]))
    if np.abs(numbers).max() >= 2**15:
        raise OverflowError("a weight does not fit in 16 bits")
    return numbers.astype("<i2").tobytes()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=6_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--checkpoint", type=Path, help="saved as the run goes, and resumed if it exists")
    args = parser.parse_args()

    rng = np.random.default_rng(args.seed)
    policy, critic = Network((input_size(3), *HIDDEN, 40), rng), Network((input_size(4), *HIDDEN, 2), rng)
    played = 0
    if args.checkpoint and args.checkpoint.exists():
        policy, critic, played = pickle.loads(args.checkpoint.read_bytes())
    batch = tc.Batch(RULES, GAMES_AT_ONCE, seed=args.seed + played)
    started = time.monotonic()
    while played < args.games:
        left = 1 - played / args.games
        temperature = 0.005 + 0.02 * left**2
        rate = 2e-3 * min(left, 0.01 + played / 10_000)
        examples = make_targets(play_games(batch, policy, temperature, rng), critic)
        regret = learn(policy, critic, examples, temperature, rate, rng)
        played += GAMES_AT_ONCE
        if played % (100 * GAMES_AT_ONCE) == 0 or played >= args.games:
            print(f"{played:>9} games  {time.monotonic() - started:6.0f} s  regret {regret:.4f}", flush=True)
            args.out.write_bytes(in_integers(policy) + in_integers(critic))
            if args.checkpoint:
                args.checkpoint.write_bytes(pickle.dumps((policy, critic, played)))


if __name__ == "__main__":
    main()
