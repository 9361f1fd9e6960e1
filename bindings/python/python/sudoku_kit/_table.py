"""What the results of all batches share: they slice, and become data frames."""

from __future__ import annotations

import dataclasses
import importlib
from collections.abc import Iterator
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._inputs import SYMBOLS, Puzzle

T = TypeVar("T", bound="Table")
LINE = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS)


class Table:
    """A dataclass whose arrays and lists each have an element for every row."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    # The name of each column in a data frame, and the attribute that holds it.
    _COLUMNS: ClassVar[dict[str, str]]

    def __len__(self) -> int:
        return len(getattr(self, dataclasses.fields(self)[0].name))

    def __getitem__(self: T, rows: slice | ArrayLike) -> T:  # noqa: PYI019
        """The rows of a slice, a mask or an array of indices."""
        chosen = np.arange(len(self))[rows if isinstance(rows, slice) else np.asarray(rows)]
        if chosen.ndim != 1:
            raise TypeError("expected a slice, a mask or indices: for one row, index a column")
        parts: dict[str, Any] = {}
        for name in (it.name for it in dataclasses.fields(self)):
            column = getattr(self, name)
            if isinstance(column, np.ndarray):
                parts[name] = column[rows if isinstance(rows, slice) else chosen]
            elif isinstance(column, list) and column:
                parts[name] = [column[it] for it in chosen]
            elif isinstance(column, dict):
                places = enumerate(chosen.tolist())
                parts[name] = {new: column[old] for new, old in places if old in column}
        return dataclasses.replace(self, **parts)

    def __iter__(self) -> Iterator[Any]:
        """Each row by the names of its columns, which is how `pandas.DataFrame` takes it."""
        columns = self.to_dict()
        lists = (it.tolist() if isinstance(it, np.ndarray) else it for it in columns.values())
        return (dict(zip(columns, row)) for row in zip(*lists))

    def __arrow_c_stream__(self, requested_schema: object = None) -> Any:
        """How `polars.DataFrame` takes it."""
        return self.to_polars().__arrow_c_stream__(requested_schema)

    def to_dict(self) -> dict[str, Any]:
        """Its columns by name, with each grid as a line of text. What is missing is `None`."""
        columns: dict[str, Any] = {}
        for name, attribute in self._COLUMNS.items():
            column = getattr(self, attribute)
            if isinstance(column, dict):
                columns[name] = [column.get(row) for row in range(len(self))]
            elif column is not None and len(column) == len(self):
                columns[name] = self._plain(column) if isinstance(column, np.ndarray) else column
        return columns

    def to_pandas(self) -> Any:
        """Its columns as a pandas `DataFrame`."""
        return importlib.import_module("pandas").DataFrame(self.to_dict())

    def to_polars(self) -> Any:
        """Its columns as a Polars `DataFrame`."""
        return importlib.import_module("polars").DataFrame(self.to_dict())

    def _plain(self, column: NDArray[Any]) -> Any:
        if column.ndim > 1:
            return [
                str(line_of(it, getattr(self, "box", None))) if it.any() else None for it in column
            ]
        if column.dtype.kind in "OU":
            return [str(it) if it else None for it in column]
        return column


def line_of(cells: NDArray[np.uint8], box: str | None) -> str:
    line = cells.tobytes().translate(LINE).decode()
    # The library knows which oblong boxes need a tag.
    return Puzzle(line, box=box) if box and len(set(box.split("x"))) > 1 else line
