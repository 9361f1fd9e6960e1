// A tour of the library, in C that is also C++.
//
//     cc example.c $(pkg-config --cflags --libs sudoku_kit) -o example
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sudoku_kit.h>

enum { COUNT = 100, CELLS = 81 };

static void require(SudokuKit *kit, SudokuKitStatus status) {
    if (status != SUDOKU_KIT_STATUS_OK) {
        fprintf(stderr, "error: %s\n", sudoku_kit_error(kit));
        exit(1);
    }
}

static bool print(const char *text, void *stream) {
    return fputs(text, (FILE *)stream) >= 0;
}

int main(void) {
    SudokuKit *kit = sudoku_kit_new();

    const char *puzzle = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    char solution[SUDOKU_KIT_GRID_CAPACITY];
    SudokuKitSolved solved;
    require(kit, sudoku_kit_solve(kit, puzzle, solution, sizeof solution, &solved));
    printf("%s %s\n", solution, solved.verdict == SUDOKU_KIT_VERDICT_UNIQUE ? "unique" : "not unique");

    static uint8_t puzzles[COUNT * CELLS], solutions[COUNT * CELLS], found[COUNT * CELLS];
    SudokuKitGenerate options;
    memset(&options, 0, sizeof options);
    options.seed = 42;
    require(kit, sudoku_kit_generate(kit, &options, COUNT, puzzles, solutions));
    require(kit, sudoku_kit_solve_many(kit, puzzles, COUNT, found, NULL));
    printf("%d puzzles solved %s\n", COUNT, memcmp(found, solutions, sizeof found) ? "wrongly" : "rightly");

    char first[CELLS + 1] = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        first[cell] = puzzles[cell] ? (char)('0' + puzzles[cell]) : '.';
    }
    SudokuKitRating rating;
    require(kit, sudoku_kit_rate(kit, first, SUDOKU_KIT_SE, &rating));
    printf("%s %.1f\n", first, rating.er);
    require(kit, sudoku_kit_hint(kit, first, NULL, 0, print, stdout));

    if (sudoku_kit_solve(kit, "1.3..4.22.4..3.", solution, sizeof solution, NULL) == SUDOKU_KIT_STATUS_INVALID) {
        printf("invalid: %s\n", sudoku_kit_error(kit));
    }
    sudoku_kit_free(kit);
    return 0;
}
