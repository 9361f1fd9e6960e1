"""Serves a saved function over the runner protocol, for `bench`."""

import itertools
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ._inputs import Puzzle


def solutions(function: Callable[[str], Any], puzzle: str, limit: int) -> list[Any]:
    result = function(puzzle)
    if isinstance(result, Iterator):
        return list(itertools.islice(result, limit or None))
    return [] if result is None or result is False or len(result) == 0 else [result]


def main(path: str, declarations: str) -> None:
    # What the function prints must not be taken for a reply.
    replies, sys.stdout = sys.stdout, sys.stderr
    function = pickle.loads(Path(path).read_bytes())
    print(f"sudoku-runner 1 {declarations}", file=replies, flush=True)
    for request in sys.stdin:
        count, box_rows, box_columns, limit, _ = map(int, request.split()[1:])
        puzzles = [sys.stdin.readline().strip() for _ in range(count)]
        started = time.perf_counter_ns()
        answers = [solutions(function, puzzle, limit) for puzzle in puzzles]
        elapsed = time.perf_counter_ns() - started
        for found in answers:
            grid = found[0] if found else "-"
            is_line = isinstance(grid, str) and len(grid) in (1, (box_rows * box_columns) ** 2)
            print(len(found), grid if is_line else Puzzle(grid), 0, file=replies)
        print("time", elapsed, file=replies, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
