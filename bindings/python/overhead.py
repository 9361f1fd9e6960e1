"""What the package adds to the engine's own time, on one thread.

It takes turns with the Rust program that times the engine, which it is given the path of:

    cargo build --release -p sudoku-kit --example overhead
    python bindings/python/overhead.py target/release/examples/overhead
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import sudoku_kit


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main(rust: str) -> None:
    made = sudoku_kit.generate(50_000, seed=1, clues=36)
    lines = [str(puzzle) for puzzle in made]
    small = np.tile(made.puzzles, (20, 1))
    wide = small.astype(np.int64)
    rounds = []
    with tempfile.NamedTemporaryFile("w") as file:
        print(*lines, sep="\n", file=file, flush=True)
        for _ in range(3):
            own = json.loads(subprocess.check_output([rust, file.name]))
            solves = [partial(sudoku_kit.solve_many, it, threads=1) for it in (small, wide)]
            batches = [statistics.median(map(seconds, [solve] * 3)) for solve in solves]
            one = seconds(lambda: [sudoku_kit.solve(line).solution for line in lines])
            extra = one / len(lines) * 1e6 - own["one_text_us"]
            rounds.append([*(it / own["engine_us"] for it in batches), extra])
    bytes_, words, extra = map(statistics.median, zip(*rounds, strict=True))
    print(f"solve_many: {bytes_:.2f}x the engine's time on uint8, and {words:.2f}x on int64")
    print(f"solve(text): {extra:.2f} µs more than a reused Solver in Rust")


if __name__ == "__main__":
    main(sys.argv[1])
