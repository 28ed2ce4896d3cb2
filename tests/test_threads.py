import contextlib
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import ROOT, position, run_python

import trickcore as tc


@pytest.fixture
def in_threads():
    def run(work):
        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(work, range(4)))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield run
    sys.setswitchinterval(interval)


def test_a_view_can_be_shared(in_threads):
    view = position(tc.Tarocchi(), 1, 30).view(0)
    results = in_threads(
        lambda _: [(tc.Game.from_view(view, n), tc.simulate(view, 20, n)) for n in range(100)]
    )
    assert all(result == results[0] for result in results)


def test_a_game_misused_from_many_threads_stays_a_legal_game(in_threads):
    game = tc.Game(tc.Tarocchi(all_pass="dealer"), 1)

    def misuse(number):
        for step in range(2000):
            with contextlib.suppress(tc.TrickcoreError, IndexError):
                game.undo() if (step + number) % 3 == 0 else game.play(str(game.legal_moves()[-1]))
            assert len(game.tricks) <= 25
            if step % 50 == 0:
                tc.loads(tc.dumps(game))

    in_threads(misuse)
    assert tc.loads(tc.dumps(game)) == game


def test_a_batch_misused_from_many_threads_raises_and_stays_sound(in_threads):
    batch = tc.Batch(tc.Briscola(), 2000, seed=1, opponents={1: tc.ai.Heuristic()})

    def misuse(_):
        steps = 0
        for _ in range(300):
            with contextlib.suppress(tc.IllegalMove, RuntimeError):
                batch.step(batch.masks.argmax(1))
                steps += 1
                batch.game(7)
        return steps

    steps = sum(in_threads(misuse))
    assert {len(batch.game(row).tricks) for row in range(2000)} == {steps % 20}


def test_a_batch_that_is_read_while_it_steps_shows_whole_positions(in_threads):
    batch, tricks = tc.Batch(tc.Briscola(), 2000, seed=1), tc.state_layout(tc.Briscola()).slices["tricks"]

    def misuse(number):
        for _ in range(100):
            with contextlib.suppress(RuntimeError):
                if number == 0:
                    batch.step(batch.actions_of(tc.ai.Random()))
                    continue
                for rows in (batch.states, batch.observe(0), batch.take(range(2000)).observations):
                    assert rows[:, tricks].min() == rows[:, tricks].max()

    in_threads(misuse)
    assert len(batch.game(0).history) == 100 % 40


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_after_a_threaded_simulation_can_simulate():
    script = """
import os, trickcore as tc
run = lambda: tc.simulate(tc.Briscola(), 200_000, seed=1, threads=3)
before = run()
if os.fork() == 0:
    os._exit(run() != before)
print(os.wait()[1])
"""
    assert run_python("-c", script).stdout == "0\n"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.slow
def test_a_million_games_with_errors_among_them_leave_memory_flat():
    script = """
import trickcore as tc
rules, expert = tc.Briscola(), tc.ai.Expert(effort=0.001)
def resident_after(games):
    for seed in range(games):
        game = tc.Game(rules, seed)
        if seed % 50 == 0:
            for bad in (lambda: game.play(game.hand(1)[0]), lambda: game.play(None), lambda: game.hand(9)):
                try:
                    bad()
                except (tc.TrickcoreError, TypeError):
                    pass
            tc.Game.from_view(game.view(0)).view(1).events
        while moves := game.legal_moves():
            game.play(moves[0])
        if seed % 2000 == 0:
            game.undo(), game.undo(), game.undo()
            tc.solve(tc.loads(tc.dumps(game))), expert(game.view(game.turn))
    return int(open("/proc/self/statm").read().split()[1]) * 4096
before = resident_after(100_000)
print(resident_after(1_000_000) - before)
"""
    # AddressSanitizer would otherwise hold on to freed memory.
    options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
    assert int(run_python("-c", script, env={"ASAN_OPTIONS": options}).stdout) < 2**20


@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="the sanitizer makes frames larger")
def test_every_call_fits_the_128_kib_stack_that_musl_gives_a_thread():
    assert run_python(ROOT / "tests" / "small_stack.py", 128).stdout == "11\n"
