"""Signals, threads and forks. A fault here is a hang, so each case has a process of its own."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")

PRELUDE = """
import multiprocessing, os, signal, threading
from concurrent.futures import ThreadPoolExecutor
import numpy as np
from numplace import *
from support import *

def copies(puzzle, number):
    return np.broadcast_to(array(puzzle), (number, 9, 9))

def use_everything(seed):
    made = generate_batch(50, seed=seed, min_clues=40, threads=2)
    assert (solve_batch(made.puzzles).solutions == made.solutions).all()
    assert (rate_batch(made.puzzles).statuses == "unique").all()
    assert count(EMPTY, limit=100_000).count == 100_000
    assert explain(PUZZLE, steps=1).steps
    return lines(canonical_batch(scramble_batch(made.puzzles)))
"""

# Far longer than any of these scripts needs, and far shorter than the work that they interrupt.
HANG = 60


def run(script: str) -> None:
    code = PRELUDE + textwrap.dedent(script)
    subprocess.run(
        [sys.executable, "-c", code], cwd=Path(__file__).parent, check=True, timeout=HANG
    )


@pytest.mark.parametrize(
    "call",
    [
        "count(EMPTY, limit=0, timeout=0)",
        "count_batch(copies(EMPTY, 5000), limit=0, timeout=0)",
        "rate_batch(copies(HARD, 100_000), rules='classic')",
        "explain_batch(copies(HARD, 100_000), rules='classic')",
        "generate_batch(1_000_000, difficulty='9.5..')",
        "count('.' * 256, size=16, limit=0, timeout=0)",
        "minimise_batch(copies(SOLUTION, 1_000_000))",
        "read(os.fdopen(os.pipe()[0], 'rb'))",
        "read(type('Endless', (), {'read': lambda *_: b'# a comment\\n' * 1000})())",
    ],
)
def test_ctrl_c_stops_a_call_and_leaves_the_package_usable(call: str) -> None:
    # The signal comes from a Python thread, which can run only if the call releases the lock.
    run(f"""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        ctrl_c = threading.Timer(0.2, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
        try:
            ctrl_c.start()
            {call}
        except KeyboardInterrupt:
            use_everything(1)
        else:
            raise AssertionError("the call ended by itself")
    """)


def test_a_handler_that_raises_nothing_lets_the_call_go_on() -> None:
    run("""
        seen = []
        signal.signal(signal.SIGALRM, lambda *_: seen.append(count(PUZZLE).count))
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        assert count(EMPTY, limit=0, timeout=0.3).status == "timeout"
        assert seen == [1]
    """)


def test_threads_do_not_wait_for_each_other() -> None:
    run("""
        endless = lambda: count(EMPTY, limit=0, timeout=0, threads=1)
        threading.Thread(target=endless, daemon=True).start()
        with ThreadPoolExecutor(6) as pool:
            assert list(pool.map(use_everything, [1] * 6)) == [use_everything(1)] * 6
    """)


def test_forked_workers_work_after_use_in_the_parent() -> None:
    run("""
        expected = [use_everything(seed) for seed in range(4)]
        busy = lambda: count(EMPTY, limit=0, timeout=0, threads=1)
        threading.Thread(target=busy, daemon=True).start()
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map(use_everything, range(4)) == expected
        assert use_everything(0) == expected[0]
    """)
