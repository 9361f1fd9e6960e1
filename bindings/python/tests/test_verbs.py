import csv
import json

import numpy as np
import pytest

import sudoku_kit as sk
from test_solving import PUZZLE, SOLUTION, cells


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"box": "2x3"},
        {"clues": 30, "symmetry": "rotate180"},
        {"difficulty": "hard"},
        {"difficulty": "easy,medium"},
        {"se": "4.0-5.0"},
        {"solutions": "none"},
        {"rules": "killer,anti-king"},
        {"rules": "jigsaw", "size": 7},
    ],
)
def test_a_seed_gives_the_commands_puzzles(sudoku, options):
    flags = [part for name, value in options.items() for part in (f"--{name}", value)]
    expected = sudoku("generate", "--count", 6, "--seed", 9, *flags)
    assert list(sk.generate(6, seed=9, **options)) == expected
    assert list(sk.generate(2, seed=9, start=4, **options)) == expected[4:]


def test_variants_are_generated_as_text_and_minimized():
    made = sk.generate(3, seed=1, rules=["killer"], size=6)
    assert made.puzzles.shape == (3,) and made.to_dict()["puzzle"] == list(made)
    assert list(sk.solve_many(made.puzzles).solutions) == made.to_dict()["solution"]
    assert list(made[1:]) == list(made)[1:]
    assert " cage at r" in sk.spare_clues(made[0])[0]
    minimal = sk.minimize(made[0], seed=1)
    assert minimal.count("Cage") < made[0].count("Cage") and sk.spare_clues(minimal) == []
    with pytest.raises(ValueError, match="rules: expected one of killer"):
        sk.generate(rules="kenken")


def test_impossible_options_are_refused():
    with pytest.raises(ValueError, match="17"):
        sk.generate(clues=16)
    with pytest.raises(ValueError, match="difficulty: expected one of easy"):
        sk.generate(difficulty="tough")


def test_ratings_are_the_commands(sudoku):
    lines = [*sk.generate(20, seed=2), "." * 81]
    for se, column in (False, "grade"), (True, "er"):
        rows = sudoku("rate", "--format", "csv", *["--se"] * se, stdin="\n".join(lines))
        expected = [row[column] for row in csv.DictReader(rows)]
        ratings = sk.rate_many(lines, se=se)
        found = ratings.er.astype(str) if se else ratings.grades
        assert [it.replace("nan", "") for it in found] == expected
        assert str(getattr(sk.rate(lines[0], se=se), column)) == expected[0]
        assert (ratings.verdicts[-1], list(ratings.notes)) == ("multiple", [20])
    with pytest.raises(sk.PuzzleError, match="more than one") as raised:
        sk.rate("." * 81)
    assert raised.value.verdict == "multiple"


def test_hints_and_traces_are_the_commands(sudoku):
    puzzle = sk.generate(seed=3)[0]
    expected = json.loads(*sudoku("hint", puzzle, "--all", "--se", "--format", "json"))
    assert sk.hint(puzzle.array, all=True, se=True).steps == expected["steps"]
    assert str(sk.hint(puzzle)).splitlines() == sudoku("hint", puzzle, "--stage", "move")
    assert sk.hint(PUZZLE, "82" + PUZZLE[2:]).mistakes[0]["cell"] == "r1c2"
    events = sudoku("watch", puzzle, "--solver", "dlx", "--limit", 2, "--trace")
    assert sk.trace(puzzle).steps == [json.loads(it) for it in events[1:-1]]
    assert not sk.trace(PUZZLE, max_steps=5).complete


def test_predictions_are_scored():
    wrong = "821" + SOLUTION[3:]
    assert sk.check(PUZZLE, SOLUTION)
    assert sk.check(PUZZLE, wrong) == sk.Checked(False, "duplicate 2 in column 2 (r1c2, r7c2)")
    scores = sk.check_many([PUZZLE] * 4, [SOLUTION, wrong, "I cannot", None])
    assert (scores.accuracy, list(scores.blanks_right)) == (0.25, [60, 58, 0, 0])
    predicted = cells(SOLUTION)
    predicted[1] = 10
    assert sk.check_many([cells(PUZZLE)], [predicted]).cell_accuracy == 59 / 60
    with pytest.raises(ValueError, match="2 puzzles, but 1 grids"):
        sk.check_many([PUZZLE] * 2, [SOLUTION])


def test_isomorphs_keep_their_solution_and_their_form(sudoku):
    made = sk.generate(5, seed=4)
    shuffled = sk.shuffle_many(made.puzzles, 3, seed=5, solutions=made.solutions)
    assert np.array_equal(sk.solve_many(shuffled.puzzles).solutions, shuffled.solutions)
    forms = sk.canon_many(made.puzzles).puzzles
    assert np.array_equal(sk.canon_many(shuffled.puzzles).puzzles, forms.repeat(3, axis=0))
    assert list(sk.shuffle(PUZZLE, 3, seed=5).puzzles) == sudoku(
        "shuffle", PUZZLE, "--count", 3, "--seed", 5
    )
    assert [sk.canon(PUZZLE)] == sudoku("canon", PUZZLE)
    gap = sk.shuffle_many(["1.3", PUZZLE], 2)
    assert ([it is None for it in gap.puzzles], list(gap.notes)) == ([1, 1, 0, 0], [0])


def test_minimizing_leaves_no_spare_clue(sudoku):
    minimal = sk.minimize(SOLUTION, seed=6)
    assert [minimal] == sudoku("minimize", SOLUTION, "--seed", 6)
    assert sk.minimize_many([SOLUTION], seed=6).puzzles[0] == minimal
    assert (sk.spare_clues(minimal), len(sk.spare_clues(SOLUTION))) == ([], 81)


def test_a_puzzle_that_is_not_proved_minimal_says_so():
    made = sk.generate(seed=1, box="4x5")
    assert (list(made.minimal), list(sk.generate(seed=1).minimal)) == ([False], [True])
    with pytest.raises(sk.PuzzleError, match="not shown to be needed"):
        sk.minimize(made[0], seed=1)
    kept = sk.minimize_many([str(made[0]), SOLUTION, "1.3"], seed=1)
    assert (list(kept.minimal), list(kept.notes)) == ([False, True, False], [0, 2])
    assert sk.solve(kept.puzzles[0]).verdict == "unique"


def test_other_targets_share_no_grid():
    few, many = (sk.generate(20, seed=0, clues=clues).solutions for clues in (28, 40))
    assert not {bytes(it) for it in few} & {bytes(it) for it in many}


def test_records_keep_their_fields_and_go_into_any_verb(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(f"id,puzzle,solution\na,{PUZZLE},{SOLUTION}\nb,123,\n")
    for source in path, str(path), path.read_bytes(), path.read_text():
        first, second = sk.read(source)
        assert (first.puzzle, first.solution, first.fields["id"]) == (PUZZLE, SOLUTION, "a")
        assert (second.line, second.note) == (3, "3 cells, expected 81")
    assert list(sk.solve_many(sk.read(path)).verdicts) == ["unique", "invalid"]
    with pytest.raises(FileNotFoundError):
        sk.read(tmp_path / "absent.csv")
