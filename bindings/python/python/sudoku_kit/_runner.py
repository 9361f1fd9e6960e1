"""Serves a saved function over the runner protocol, for `bench`."""

import itertools
import os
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
    # The protocol moves to descriptors of its own, so that nothing that the function prints is taken
    # for a reply, even from C or a child process, and nothing that it reads is a request.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    function = pickle.loads(Path(path).read_bytes())
    print(f"sudoku-runner 1 {declarations}", file=replies, flush=True)
    for request in requests:
        count, box_rows, box_columns, limit, _ = map(int, request.split()[1:])
        puzzles = [requests.readline().strip() for _ in range(count)]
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
