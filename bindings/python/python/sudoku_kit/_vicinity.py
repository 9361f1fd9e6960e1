"""The {-M+N} search."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from . import _native
from ._inputs import Batch, Puzzle, PuzzlesLike, found, from_line, thread_count, whole_number
from ._sets import se_range

_DEEPEST = 2**32 - 1


class Neighbour(Puzzle):
    """A puzzle that `vicinity` found, in canonical form."""

    as_found: Puzzle
    """The same puzzle, with the seed's other clues where the seed has them."""
    seed: Puzzle
    """The first seed that led to it."""
    te_depth: int | None
    """Its trial-and-error depth, if `te` was given."""
    er: float | None
    """Its Sudoku Explainer rating, if `se` was given."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _bare_neighbour, (str(self),), vars(self)


def _bare_neighbour(line: str) -> Neighbour:
    return str.__new__(Neighbour, line)


def _neighbour(fields: dict[str, Any]) -> Neighbour:
    it = _bare_neighbour(fields["line"])
    it.as_found, it.seed = from_line(fields["as_found"]), from_line(fields["seed"])
    it.te_depth, it.er = fields["te_depth"], fields["er"]
    return it


def _depths(te: int | tuple[int, int | None]) -> tuple[int, int]:
    low, high = te if isinstance(te, tuple) else (te, te)
    low = whole_number("te", low, 0, _DEEPEST)
    return low, _DEEPEST if high is None else whole_number("te", high, low, _DEEPEST)


def vicinity(
    seeds: PuzzlesLike,
    remove: int,
    add: int,
    *,
    minimal: bool = False,
    pattern: bool = False,
    se: str | tuple[float, float] | None = None,
    te: int | tuple[int, int | None] | None = None,
    known: PuzzlesLike = (),
    shard: tuple[int, int] = (1, 1),
    threads: int | None = None,
    progress: Callable[[int], object] | None = None,
    box: str | None = None,
    symbols: str | None = None,
) -> Iterator[Neighbour]:
    """Takes `remove` clues out of each seed and puts `add` in, in every way, as `sudoku vicinity` does.

    It yields each result with one solution once, as it is found. On Ctrl-C it yields those that it
    has, and then raises, so `kept.extend(vicinity(...))` loses none. `te` is a depth, or the least
    and the greatest, such as `(2, None)`. `progress` is called now and then with the seeds finished.
    """
    options = {
        "remove": whole_number("remove", remove, 0, _DEEPEST),
        "add": whole_number("add", add, 0, _DEEPEST),
        "minimal": bool(minimal),
        "pattern": bool(pattern),
        "se": se_range(se),
        "te": None if te is None else _depths(te),
        "shard": tuple(whole_number("shard", it, 1, _DEEPEST) for it in shard),
        "threads": thread_count(threads),
    }
    batches = Batch(seeds, box, symbols), Batch(known, box, symbols)
    return _stream(found(_native.vicinity(*batches, options)), progress)


def _stream(
    search: _native.VicinitySearch, progress: Callable[[int], object] | None
) -> Iterator[Neighbour]:
    ready: deque[dict[str, Any]] = deque()
    has_ended, interruption = False, None
    while ready or not has_ended:
        try:
            while ready:
                neighbour = _neighbour(ready[0])
                ready.popleft()
                yield neighbour
            if not has_ended:
                has_ended, seeds_done = search.take(ready)
                if progress is not None:
                    progress(seeds_done)
        except KeyboardInterrupt as error:
            search.cancel()
            interruption = error
    if interruption is not None:
        raise interruption
