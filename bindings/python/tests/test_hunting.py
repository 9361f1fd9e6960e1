import os
import pickle
import signal

import numpy as np
import pytest

import sudoku_kit as sk

EVEREST = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def test_depths_are_numbers_and_a_refusal_has_none():
    assert sk.rate(EVEREST, te=True).te_depth == 2
    rated = sk.rate_many(["1.3..4.22.4..3.1", EVEREST, "." * 81], te=True)
    np.testing.assert_array_equal(rated[1:].te_depth, [2, np.nan])
    assert list(rated.notes) == [2]
    assert "te_depth" in rated.to_dict()
    assert "te_depth" not in sk.rate_many([EVEREST]).to_dict()
    with pytest.raises(ValueError, match="pass one"):
        sk.rate(EVEREST, se=True, te=True)


def test_a_vicinity_is_the_commands(sudoku):
    seeds = sk.generate(2, seed=1)
    flags = ["--remove", 1, "--add", 1, "--minimal", "--te", "1+"]
    expected = sudoku("vicinity", *flags, stdin="\n".join(seeds))
    done = []
    found = list(sk.vicinity(seeds, 1, 1, minimal=True, te=(1, None), progress=done.append))
    assert found == expected != []
    assert done[-1] == 2
    first = pickle.loads(pickle.dumps(found[0]))
    assert (sk.canon(first.as_found), first.seed, first.te_depth) == (first, seeds[0], 1)
    later = sk.vicinity(seeds.puzzles, 1, 1, minimal=True, te=(1, None), known=[first.as_found])
    assert list(later) == expected[1:]


def test_bad_arguments_are_refused_before_the_search():
    with pytest.raises(sk.PuzzleError, match="seed 1: "):
        sk.vicinity([EVEREST, "11" + "." * 79], 1, 1)
    with pytest.raises(sk.PuzzleError, match="known puzzle 0: "):
        sk.vicinity([EVEREST], 1, 1, known=["123"])
    with pytest.raises(ValueError, match="at most 4"):
        sk.vicinity([EVEREST], 5, 1)


def test_ctrl_c_keeps_what_was_found():
    kept, sent = [], []

    def interrupt(_):
        if kept and not sent:
            sent.append(True)
            os.kill(os.getpid(), signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            kept.extend(sk.vicinity([EVEREST], 4, 4, progress=interrupt))
    finally:
        signal.signal(signal.SIGINT, before)
    assert kept
    assert set(sk.solve_many(kept).verdicts) == {"unique"}
