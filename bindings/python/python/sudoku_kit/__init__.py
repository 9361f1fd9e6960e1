"""Sudoku from 4x4 to 25x25: solve, generate, rate, explain, check and benchmark.

>>> import sudoku_kit
>>> sudoku_kit.solve("1.3..4.22.4..3.1").solution
'1234341221434321'

A puzzle is text in any usual format, or an array of integers with 0 for a blank. Grids come back in
the form that the puzzles went in: as `Puzzle` strings, or as arrays of the same shape.

A call on one puzzle raises `PuzzleError` if it cannot answer. A call on many gives the other
puzzles their answers, and the causes in `notes`. Every call releases the GIL and stops on Ctrl-C.
"""

from ._benchmark import bench
from ._checking import Checked, Scores, check, check_many
from ._explaining import (
    Hint,
    Hints,
    Rating,
    Ratings,
    Trace,
    hint,
    hint_many,
    rate,
    rate_many,
    trace,
)
from ._inputs import Puzzle, PuzzleError
from ._reading import Record, read
from ._sets import (
    Generated,
    Grids,
    Minimized,
    canon,
    canon_many,
    generate,
    minimize,
    minimize_many,
    shuffle,
    shuffle_many,
    spare_clues,
)
from ._solving import Solutions, Solved, solutions, solve, solve_many
from ._vicinity import Neighbour, vicinity

__all__ = [
    "Checked",
    "Generated",
    "Grids",
    "Hint",
    "Hints",
    "Minimized",
    "Neighbour",
    "Puzzle",
    "PuzzleError",
    "Rating",
    "Ratings",
    "Record",
    "Scores",
    "Solutions",
    "Solved",
    "Trace",
    "bench",
    "canon",
    "canon_many",
    "check",
    "check_many",
    "generate",
    "hint",
    "hint_many",
    "minimize",
    "minimize_many",
    "rate",
    "rate_many",
    "read",
    "shuffle",
    "shuffle_many",
    "solutions",
    "solve",
    "solve_many",
    "spare_clues",
    "trace",
    "vicinity",
]
