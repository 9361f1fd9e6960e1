"""Puzzles in the forms that callers have them, and results turned back into those forms."""

from __future__ import annotations

import copy
import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

SYMBOLS = b".123456789ABCDEFGHIJKLMNOP"
_DIGITS = bytes.maketrans(SYMBOLS, bytes(range(len(SYMBOLS))))
MAX_THREADS = 1024
# A batch is worked on in parts of this many, so that its working memory stays small.
PART = 16_384

T = TypeVar("T")
Cells: TypeAlias = NDArray[np.uint8]
PuzzleLike: TypeAlias = str | ArrayLike
PuzzlesLike: TypeAlias = Iterable[Any] | ArrayLike
# The verdict and the note of a puzzle that got no result.
Failure: TypeAlias = dict[str, str]


class PuzzleError(ValueError):
    """A puzzle that cannot be answered. `verdict` is what is known of it, as in `Solved`."""

    def __init__(self, note: str, verdict: str = "invalid") -> None:
        super().__init__(note)
        self.verdict = verdict


class Puzzle(str):
    """A grid or a variant as one line of text, which draws itself in a notebook.

    It is made from text in any format, or from an array. `box` is its boxes' rows and columns,
    such as "3x2", where they are not the usual ones for its size.
    """

    box: str | None = None
    # The text and the symbols of the variant that it solves, whose rules its line does not hold.
    _variant: tuple[str, str | None] | None = None

    def __new__(  # noqa: PYI034 (`Self` needs Python 3.11)
        cls, puzzle: PuzzleLike, *, box: str | None = None, symbols: str | None = None
    ) -> Puzzle:
        batch = Batch.of_one(puzzle, box, symbols)
        parsed = from_line(found(_native.parse(batch)), batch.box)
        if isinstance(puzzle, Puzzle) and puzzle._variant and parsed == puzzle:
            parsed._variant = puzzle._variant
        return parsed

    def __reduce__(self) -> tuple[Any, ...]:
        state = [{"_variant": self._variant}] if self._variant else []
        return from_line, (str(self), self.box), *state

    @property
    def array(self) -> Cells:
        """Its rows, with 0 for a blank. A variant has none, since they would pass for a classic grid."""
        cells = found(_native.cells(Batch.of_one(self)))
        return np.array(bytearray(cells), np.uint8).reshape(math.isqrt(len(cells)), -1)

    def _repr_svg_(self) -> str:
        if self._variant is None:
            return found(_native.draw(Batch.of_one(self), None))
        text, symbols = self._variant
        return found(_native.draw(Batch.of_one(text, self.box, symbols), self))


Grid: TypeAlias = Puzzle | Cells


def without_tag(line: str) -> str:
    """The cells of a line, which for unusual boxes follow a tag such as `3x2:`."""
    return line.rpartition(":")[2]


def from_line(line: str, box: str | None = None) -> Puzzle:
    """Wraps a line that the library wrote, which needs no parsing."""
    puzzle = str.__new__(Puzzle, line)
    if box is not None:
        puzzle.box = box
    return puzzle


def draw_on(variant: str, solution: object, symbols: str | None = None) -> None:
    """Makes a solution, if there is one, draw itself with the regions and clues of its variant."""
    if isinstance(solution, Puzzle):
        solution._variant = str(variant), symbols


def found(answer: T | Failure) -> T:
    """The answer for one puzzle, unless it is a failure."""
    if isinstance(answer, dict):
        raise PuzzleError(answer["note"], answer["verdict"])
    return answer


def whole_number(name: str, value: int, least: int, most: int = 2**64 - 1) -> int:
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, and not {number}")
    return number


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else whole_number("threads", threads, 1, MAX_THREADS)


class Batch:
    """Puzzles as the native module takes them: a list of texts, or an array with a row for each."""

    def __init__(
        self,
        puzzles: PuzzlesLike,
        box: str | None = None,
        symbols: str | None = None,
        are_answers: bool = False,
    ) -> None:
        self.box, self.symbols, self.are_answers = box, symbols, are_answers
        self.texts: list[str] = []
        self.cells: NDArray[np.integer[Any]] | None = None
        if isinstance(puzzles, str | bytes):
            raise TypeError("expected many puzzles: put one in a list, or `read` a file's text")
        array = unmasked(puzzles) if hasattr(puzzles, "__array__") else None
        if array is None or array.dtype.kind in "OSUT":
            items = list(puzzles if array is None else array.tolist())  # type: ignore[arg-type]
            if not items or not isinstance(items[0], Sequence | np.ndarray) or _is_text(items[0]):
                self.texts = [it if isinstance(it, str) else as_text(it) for it in items]
                if items and box is None:
                    self.box = getattr(items[0], "box", None)
                return
            array = unmasked(items)
        self._take_array(array)

    @staticmethod
    def of_one(
        puzzle: PuzzleLike,
        box: str | None = None,
        symbols: str | None = None,
        are_answers: bool = False,
    ) -> Batch:
        if _is_text(puzzle) or hasattr(puzzle, "puzzle"):
            return Batch([puzzle], box, symbols)
        array = unmasked(puzzle)
        if array.ndim not in (1, 2):
            raise TypeError(
                f"expected a puzzle's text or its cells, and not {type(puzzle).__name__}"
                + (f" of shape {array.shape}" if array.ndim else "")
            )
        return Batch(array[np.newaxis], box, symbols, are_answers)

    def _take_array(self, array: NDArray[Any]) -> None:
        if array.dtype.kind not in ("iuf" if self.are_answers else "iu"):
            raise TypeError(f"expected integers with 0 for a blank, and not {array.dtype}")
        self.grid_shape = array.shape[1:]
        size = math.prod(self.grid_shape)
        self.side = math.isqrt(size)
        heights = [it for it in range(2, math.isqrt(self.side) + 1) if self.side % it == 0]
        is_square = self.grid_shape in ((self.side**2,), (self.side, self.side))
        if not (is_square and heights and self.side < len(SYMBOLS)):
            raise ValueError(
                f"expected grids of a shape such as (81,) or (9, 9), and not {self.grid_shape}"
            )
        self.usual_box = f"{heights[-1]}x{self.side // heights[-1]}"
        sides = (self.box or "").split("x")
        if all(map(str.isdecimal, sides)) and math.prod(map(int, sides)) != self.side:
            raise ValueError(f"box: {self.box} does not fit grids of shape {self.grid_shape}")
        native_order = array.dtype.newbyteorder("=")
        self.cells = np.require(array, native_order, ["C", "A"]).reshape(len(array), size)

    def __len__(self) -> int:
        return len(self.texts if self.cells is None else self.cells)

    @cached_property
    def items(self) -> list[str] | Cells:
        if self.cells is None:
            return self.texts
        if self.are_answers:
            # A model's number that is no digit spoils that cell, and is not the caller's mistake.
            is_digit = np.isin(self.cells, np.arange(1, self.side + 1))
            return np.where(is_digit, self.cells, 0).astype(np.uint8)
        self.check_range()
        return self.cells.astype(np.uint8, copy=False)

    def parts(self, size: int = PART) -> Iterator[tuple[int, Batch]]:
        """Its consecutive parts, each with the index of its first puzzle. There is at least one."""
        if not self.are_answers:
            self.check_range()
        for start in range(0, max(len(self), 1), size):
            yield start, self.take(slice(start, start + size))

    def take(self, rows: slice | NDArray[np.intp]) -> Batch:
        part = copy.copy(self)
        vars(part).pop("items", None)
        if self.cells is not None:
            part.cells = self.cells[rows]
        elif isinstance(rows, slice):
            part.texts = self.texts[rows]
        else:
            part.texts = [self.texts[it] for it in rows.tolist()]
        return part

    def check_range(self) -> None:
        cells = self.cells
        if cells is not None and cells.size and (cells.min() < 0 or cells.max() > self.side):
            index, cell = np.argwhere((cells < 0) | (cells > self.side))[0]
            row, column = divmod(cell, self.side)
            raise PuzzleError(
                f"puzzle {index}: r{row + 1}c{column + 1} holds {cells[index, cell]},"
                f" expected 0 for a blank or a digit from 1 to {self.side}"
            )

    def grid(self, line: str) -> Grid:
        """One grid in the form that the puzzles came in."""
        return from_line(line, self.box) if self.cells is None else self.grids([line])[0]

    def grids(self, lines: Sequence[str | None]) -> NDArray[Any]:
        """Grids in the form that the puzzles came in. A missing one is `None`, or all zeros."""
        if self.cells is None:
            grids = (line and from_line(line, self.box) for line in lines)
            return np.fromiter(grids, object, len(lines))
        text = "".join(line or "." * self.side**2 for line in lines)
        if ":" in text:
            text = "".join(without_tag(line or "." * self.side**2) for line in lines)
        digits = bytearray(text.encode().translate(_DIGITS))
        return np.frombuffer(digits, np.uint8).reshape(len(lines), *self.grid_shape)


def unmasked(cells: Any) -> NDArray[Any]:
    """An array in which a masked cell is a blank, and a masked text is empty."""

    def is_masked(item: object) -> bool:
        if not isinstance(item, list | tuple):
            return isinstance(item, np.ma.MaskedArray)
        return not set(map(type, item)) <= {int, float} and any(map(is_masked, item))

    if not is_masked(cells):
        return np.asarray(cells)
    if isinstance(cells, list | tuple):
        return np.array([0 if it is np.ma.masked else unmasked(it) for it in cells])
    return np.asarray(cells.filled("" if cells.dtype.kind in "OSUT" else 0))


def _is_text(item: object) -> bool:
    return isinstance(item, str | bytes)


def as_text(item: object) -> str:
    """A missing value in a column becomes empty text, which is an invalid puzzle."""
    if isinstance(item, bytes):
        return item.decode(errors="replace")
    if hasattr(item, "puzzle"):
        return str(item.puzzle)
    if item is None or str(item) in ("nan", "<NA>"):
        return ""
    advice = "take out its text" if isinstance(item, dict) else "read a table with dtype=str"
    raise TypeError(f"expected a puzzle's text, and not {type(item).__name__}: {advice}")
