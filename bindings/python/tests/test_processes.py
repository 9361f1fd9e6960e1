import csv
import multiprocessing
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

import sudoku_kit as sk
from test_solving import PUZZLE


def solved_part(start):
    return sk.solve_many(sk.generate(100, seed=1, start=start).puzzles).solutions


def test_forked_workers_work_after_the_parent_has_used_threads():
    expected = sk.generate(300, seed=1).solutions
    with multiprocessing.get_context("fork").Pool(2) as pool:
        parts = pool.map_async(solved_part, [0, 100, 200]).get(timeout=60)
    assert np.array_equal(np.concatenate(parts), expected)


@pytest.mark.skipif(sys.platform != "linux", reason="it lists threads in /proc")
def test_no_thread_outlives_a_call():
    before = set(os.listdir("/proc/self/task"))
    puzzles = sk.generate(500, seed=1, threads=3).puzzles
    for verb in sk.solve_many, sk.rate_many, sk.canon_many, sk.minimize_many, sk.shuffle_many:
        verb(puzzles, threads=3)
    sk.solve("." * 256, limit=None, timeout=0.2, threads=3)
    # A thread that has ended stays listed for a moment.
    deadline = time.monotonic() + 10
    while set(os.listdir("/proc/self/task")) - before:
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    "endless",
    [
        "sk.solve('.' * 256, limit=None)",
        "sk.solve_many(np.zeros((9999, 81), int), limit=None)",
        f"sk.rate_many(['{PUZZLE}'] * 99999, se=True)",
        "sk.generate(10**6, difficulty='expert', box='4x4')",
    ],
)
def test_endless_work_leaves_other_threads_running_and_stops_on_ctrl_c(endless):
    # The timer's thread can speak only if the GIL is free.
    script = f"""
import threading, numpy as np, sudoku_kit as sk
threading.Timer(0.3, print, ['working'], {{'flush': True}}).start()
try:
    {endless}
except KeyboardInterrupt:
    print('stopped')
"""
    default = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    child = subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, **default)
    try:
        assert child.stdout.readline() == b"working\n"
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=30)[0] == b"stopped\n"
    finally:
        child.kill()


def test_a_function_enters_the_benchmark_and_is_verified(tmp_path):
    def honest(puzzle):
        print("this is no reply")
        os.write(1, b"nor is what C prints\n")
        assert os.read(0, 1) == b""
        return sk.solve(puzzle).solution

    corpus = tmp_path / "corpus.txt"
    corpus.write_text("\n".join(sk.generate(50, seed=1)))
    arguments = [str(corpus), "--solvers", "dlx", "--budget", "2s", "--out"]
    assert sk.bench(honest, *arguments, str(tmp_path / "honest")) == 0
    summary = csv.DictReader((tmp_path / "honest/summary.csv").read_text().splitlines())
    assert {row["solver"] for row in summary} == {"honest", "dlx"}
    assert sk.bench(lambda puzzle: "1" * 81, *arguments, str(tmp_path / "wrong")) == 1


def test_the_benchmark_reports_after_ctrl_c(tmp_path):
    script = """
import pathlib, sudoku_kit as sk
def mine(puzzle, started=pathlib.Path("started").absolute()):
    started.touch()
    return sk.solve(puzzle).solution
try:
    sk.bench(mine, "easy", "--solvers", "dlx", "--budget", "600s", "--out", "run")
except KeyboardInterrupt:
    print("reported", pathlib.Path("run/summary.csv").exists())
"""
    default = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    options = {"cwd": tmp_path, "stdout": subprocess.PIPE, "start_new_session": True, **default}
    child = subprocess.Popen([sys.executable, "-c", script], **options)
    try:
        while not (tmp_path / "started").exists():
            assert child.poll() is None
            time.sleep(0.05)
        # A terminal signals the whole group.
        os.killpg(child.pid, signal.SIGINT)
        assert child.communicate(timeout=60)[0].endswith(b"reported True\n")
    finally:
        child.kill()


@pytest.mark.parametrize(("rules", "status"), [(True, "ok"), (False, "unsupported")])
def test_a_function_gets_variants_only_if_it_takes_rules(tmp_path, rules, status):
    corpus = tmp_path / "killers.txt"
    corpus.write_text(".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1\n")
    arguments = [str(corpus), "--solvers", "variant", "--budget", "1s", "--timeout", "20s"]
    arguments += ["--out", str(tmp_path / "run")]

    def mine(puzzle):
        return sk.solve(puzzle).solution

    assert sk.bench(mine, *arguments, sides="4", rules=rules) == 0
    summary = csv.DictReader((tmp_path / "run/summary.csv").read_text().splitlines())
    assert {row["status"] for row in summary if row["solver"] == "mine"} == {status}
