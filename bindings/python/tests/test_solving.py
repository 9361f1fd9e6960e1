import copy
import csv
import dataclasses
import pickle
import xml.etree.ElementTree as ET

import numpy as np
import pandas as pd
import pytest

import sudoku_kit as sk

PUZZLE = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
SOLUTION = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
MIXED = [PUZZLE, "88" + PUZZLE[2:], "82" + PUZZLE[2:], "1.3..4.22.4..3.1", PUZZLE[1:], "." * 81]


def cells(line):
    return np.array([int(it) for it in line.replace(".", "0")])


def test_a_solution_comes_in_the_form_of_its_puzzle():
    assert sk.solve(PUZZLE) == sk.Solved("unique", SOLUTION, 1)
    rows = cells(PUZZLE).reshape(9, 9)
    assert sk.solve(str(rows.tolist())).solution == SOLUTION
    for puzzle in rows, rows.tolist():
        assert np.array_equal(sk.solve(puzzle).solution, cells(SOLUTION).reshape(9, 9))


def test_options_reach_the_search():
    assert sk.solve("." * 16, limit=None).count == 288
    assert sk.solve(PUZZLE, limit=1).verdict == "solved"
    hopeless = "." * 63 + "1.........23456789"
    assert sk.solve(hopeless, solver="brute", timeout=0.02).verdict == "unknown"


def test_a_count_that_is_cut_short_says_so():
    assert sk.solve("." * 16, limit=None).complete
    assert not sk.solve("." * 81, limit=None, timeout=0.02).complete
    for puzzles in ["." * 81, PUZZLE], [cells("." * 81), cells(PUZZLE)]:
        assert list(sk.solve_many(puzzles, limit=None, timeout=0.3).complete) == [False, True]


def test_a_variant_is_solved_and_checked_by_its_rules_and_otherwise_refused_by_their_name():
    killer = ".Cage~3~R1C1~R1C2"
    assert not sk.check(killer, SOLUTION)
    [record] = sk.read(killer.encode())
    assert (record.puzzle, record.note) == (".Shape~9x9" + killer, None)
    assert sk.check(record, sk.solve(record).solution)
    assert sk.check(killer, sk.solve(killer).solution)
    assert sk.solve(".Shape~4x4" + killer, limit=None).count == 48
    loop = ".Shape~4x4.RegionSumLine~R1C2~R1C3~R2C3~R1C2"
    assert "is a loop" in str(sk.solve(loop).note)
    assert sk.solve_many([killer, loop]).notes == {1: sk.solve(loop).note}
    mixed = [killer, ".Shape~5x5.Thermo~R1C1~R1C2~R1C3", ".Shape~4x4" + killer]
    for puzzle, solution in zip(mixed, sk.solve_many(mixed).solutions, strict=True):
        assert sk.check(puzzle, solution)
    caged = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1.~R1C1_1~R1C3_3~R3C2_1"
    assert sk.rate(caged).grade == "easy"
    assert "breaks the 3 cage at r1c1" in str(sk.hint(caged, "14.............."))
    for verb in (lambda it: sk.Puzzle(it).array), sk.canon, sk.shuffle, sk.trace:
        with pytest.raises(ValueError, match="variant rules"):
            verb(killer)


@pytest.mark.parametrize("form", [list, iter, np.array, pd.Series, lambda it: np.array(it, "S")])
def test_strings_get_the_commands_answers(sudoku, form):
    lines = sudoku("solve", "--stats", "--format", "csv", stdin="\n".join(MIXED))
    rows = list(csv.DictReader(lines))
    found = sk.solve_many(form(MIXED), stats=True)
    assert list(found.verdicts) == [row["verdict"] for row in rows]
    assert list(found.solutions) == [row["solution"] or None for row in rows]
    assert list(found.counts) == [int(row["solutions"]) for row in rows]
    assert list(found.guesses) == [int(row["guesses"] or 0) for row in rows]
    assert found.notes == {1: "duplicate 8 in row 1 (r1c1, r1c2)", 4: "80 cells, expected 81"}


@pytest.mark.parametrize("dtype", [object, "string"])
def test_a_missing_value_in_a_column_is_invalid(dtype):
    column = pd.Series([None, PUZZLE], index=[7, 3], dtype=dtype)
    assert list(sk.solve_many(column).verdicts) == ["invalid", "unique"]


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">i4"])
@pytest.mark.parametrize("box", ["3x3", "2x3"])
def test_arrays_of_any_integer_type_and_layout(dtype, box):
    made = sk.generate(70, seed=1, box=box)
    puzzles, side = made.puzzles.astype(dtype), int(made.puzzles.shape[1] ** 0.5)
    layouts = [np.asarray, np.asfortranarray, lambda it: it[::-3], lambda it: it[:0]]
    for layout in [*layouts, lambda it: it.reshape(-1, side, side), pd.DataFrame]:
        found = sk.solve_many(layout(puzzles), threads=3)
        assert np.array_equal(found.solutions, layout(made.solutions))
        assert (found.verdicts == "unique").all()


@pytest.mark.parametrize("value", [10, -1, 256 + 8])
@pytest.mark.parametrize("verb", [sk.solve_many, sk.rate_many])
def test_a_number_out_of_range_is_named(verb, value):
    puzzles = np.stack([cells(PUZZLE)] * 3)
    puzzles[2, 10] = value
    with pytest.raises(ValueError, match=f"puzzle 2: r2c2 holds {value},"):
        verb(puzzles)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: sk.solve(PUZZLE[1:]), sk.PuzzleError, "80 cells, expected 81"),
        (lambda: sk.solve(""), sk.PuzzleError, "no puzzle"),
        (lambda: sk.solve(None), TypeError, "NoneType"),
        (lambda: sk.solve(PUZZLE, limit=0), ValueError, "limit"),
        (lambda: sk.solve(PUZZLE, timeout=-1), ValueError, "timeout"),
        (lambda: sk.solve(PUZZLE, solver="magic"), ValueError, "the known ones are"),
        (lambda: sk.solve(PUZZLE, box="9x9"), ValueError, "box: "),
        (lambda: sk.solve_many(PUZZLE), TypeError, "put one in a list"),
        (lambda: sk.solve_many(np.zeros((2, 81))), TypeError, "float64"),
        (lambda: sk.solve_many(np.zeros((2, 80), int)), ValueError, r"\(80,\)"),
        (lambda: sk.solve_many(np.zeros((2, 81), int), box="2x3"), ValueError, "2x3"),
        (lambda: sk.solve_many([PUZZLE], threads=0), ValueError, "threads"),
        (lambda: sk.solve_many([PUZZLE, 5.3e80]), TypeError, "dtype=str"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_advice_names_the_argument():
    puzzle = "1.......1" + "." * 27
    assert sk.solve(puzzle).note.endswith('if its boxes are 3x2, pass box="3x2"')
    solution = pickle.loads(pickle.dumps(sk.solve(puzzle, box="3x2").solution))
    assert sk.solve(solution).verdict == "unique"


def test_a_puzzle_draws_itself():
    def digits(drawn):
        texts = ET.fromstring(drawn._repr_svg_()).iter("{http://www.w3.org/2000/svg}text")
        return "".join(text.text for text in texts)

    puzzle = sk.Puzzle(cells(PUZZLE))
    assert (puzzle, puzzle.array[1, 2]) == (PUZZLE, 3)
    assert digits(puzzle) == PUZZLE.replace(".", "")
    assert digits(sk.solve(puzzle)) == SOLUTION
    assert digits(sk.Puzzle(".Cage~17~R1C1~R1C2")).startswith("17Each row, column and box")


def walls(drawn):
    """The thick lines of a picture."""
    return ET.fromstring(drawn._repr_svg_()).find(".//*[@class='walls']").get("d")


@pytest.mark.parametrize("rules", ["jigsaw", "killer"])
def test_a_variants_solution_is_drawn_with_its_regions_and_clues(rules):
    def marks(drawn):
        paths = ET.fromstring(drawn._repr_svg_()).iter("{http://www.w3.org/2000/svg}path")
        return [path.attrib for path in paths]

    made = sk.generate(1, seed=3, size=6, rules=rules)
    puzzle, line = made[0], made.to_dict()["solution"][0]
    solved = sk.solve(puzzle)
    assert marks(solved) == marks(puzzle) != marks(sk.Puzzle(line))
    for solution in [
        solved.solution,
        sk.solve(str(puzzle), limit=1).solution,
        sk.solutions(puzzle)[0],
        sk.solve_many([PUZZLE, puzzle, ""])[1:].solutions[0],
        made.solution(0),
        next(sk.read(f"puzzle,solution\n{puzzle},{line}\n")).solution,
        sk.Puzzle(solved.solution),
        copy.deepcopy(solved.solution),
        pickle.loads(pickle.dumps(solved)).solution,
    ]:
        assert marks(solution) == marks(puzzle)
        assert ET.fromstring(solution._repr_svg_()).find(".//*[@class='solved']") is not None
        assert (solution, repr(solution), hash(solution)) == (line, repr(line), hash(line))
        assert np.array_equal(solution.array.ravel(), made.solutions[0])
    minimized = sk.minimize_many([PUZZLE, puzzle], seed=1)
    assert marks(minimized.solutions[1]) == marks(minimized.puzzles[1])


def test_a_solved_array_is_drawn_with_its_boxes():
    solved = sk.solve(np.zeros(36, int), box="3x2")
    assert walls(solved) == walls(sk.Puzzle("." * 36, box="3x2")) != walls(sk.Puzzle("." * 36))
    assert len(dataclasses.asdict(solved)) == 7


def test_a_solution_of_a_prime_side_has_an_array():
    puzzle = sk.generate(1, size=7, rules="jigsaw", seed=1)[0]
    solution = sk.solve(puzzle).solution
    assert np.array_equal(solution.array, cells(solution).reshape(7, 7))
    for variant in puzzle, sk.Puzzle(".Shape~6x6.NoBoxes"):
        with pytest.raises(ValueError, match="variant rules"):
            _ = variant.array
