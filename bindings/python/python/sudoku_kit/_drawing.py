"""A grid as a picture."""

from collections.abc import Sequence

CELL = 28


def svg(symbols: Sequence[str], box_rows: int, box_columns: int) -> str:
    """Draws one symbol a cell, with a dot for a blank. It has its own white ground, for dark themes."""
    side = box_rows * box_columns
    size = side * CELL

    def lines(rows: int, columns: int) -> str:
        across = (f"M0 {at}H{size}" for at in range(0, size + 1, rows * CELL))
        down = (f"M{at} 0V{size}" for at in range(0, size + 1, columns * CELL))
        return "".join([*across, *down])

    digits = "".join(
        f'<text x="{(cell % side + 0.5) * CELL}" y="{(cell // side + 0.72) * CELL}">{symbol}</text>'
        for cell, symbol in enumerate(symbols)
        if symbol != "."
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size + 2}" height="{size + 2}"'
        f' viewBox="-1 -1 {size + 2} {size + 2}" font-family="sans-serif" font-size="17"'
        f' text-anchor="middle"><rect width="{size}" height="{size}" fill="#fff"/>'
        f'<path d="{lines(1, 1)}" stroke="#bbb"/>'
        f'<path d="{lines(box_rows, box_columns)}" stroke="#222" stroke-width="2"'
        f' stroke-linecap="square"/>{digits}</svg>'
    )
