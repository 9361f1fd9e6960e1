// The calls that the example leaves out, and the failures of all.
#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include <sudoku_kit.h>

#define IS(status, call) assert((call) == SUDOKU_KIT_STATUS_##status)
#define SAYS(cause) assert(strstr(sudoku_kit_error(kit), cause))

static const char *PUZZLE = "1.3..4.22.4..3.1", *SOLUTION = "1234341221434321";

typedef struct {
    int count;
    char last[512];
} Seen;

static bool keep(const char *text, void *context) {
    Seen *seen = context;
    strncpy(seen->last, text, sizeof seen->last - 1);
    return ++seen->count < 3;
}

static void test_solving(SudokuKit *kit) {
    char grid[17];
    SudokuKitSolved solved[2];
    IS(OK, sudoku_kit_solve(kit, PUZZLE, grid, sizeof grid, NULL));
    assert(!strcmp(grid, SOLUTION) && !*sudoku_kit_error(kit));
    IS(BUFFER_TOO_SMALL, sudoku_kit_solve(kit, PUZZLE, grid, 16, NULL));
    SAYS("needs 17");
    IS(OK, sudoku_kit_solve(kit, "11..............", grid, sizeof grid, solved));
    assert(solved[0].verdict == SUDOKU_KIT_VERDICT_INVALID && !*grid);
    SAYS("duplicate 1 in row 1");
    IS(INVALID, sudoku_kit_solve(kit, "\xff", grid, sizeof grid, NULL));
    IS(BAD_ARGUMENT, sudoku_kit_solve(kit, NULL, grid, sizeof grid, NULL));
    IS(BAD_ARGUMENT, sudoku_kit_solve(NULL, PUZZLE, grid, sizeof grid, NULL));

    uint8_t cells[32] = {200};
    IS(BAD_ARGUMENT, sudoku_kit_set_box(kit, 9, 9));
    IS(OK, sudoku_kit_set_box(kit, 2, 2));
    IS(OK, sudoku_kit_set_limit(kit, 0));
    IS(OK, sudoku_kit_set_threads(kit, 2));
    IS(OK, sudoku_kit_solve_many(kit, cells, 2, cells, solved));
    assert(solved[0].verdict == SUDOKU_KIT_VERDICT_INVALID && cells[0] == 0);
    assert(solved[1].count == 288 && solved[1].complete && cells[16] != 0);
    IS(BAD_ARGUMENT, sudoku_kit_solve_many(kit, cells, SIZE_MAX, cells, solved));
    IS(OK, sudoku_kit_solve_many(kit, NULL, 0, NULL, NULL));

    // Only the time-out can end this count.
    uint8_t empty[256] = {0};
    IS(OK, sudoku_kit_set_box(kit, 4, 4));
    IS(OK, sudoku_kit_set_timeout(kit, 10));
    IS(OK, sudoku_kit_solve_many(kit, empty, 1, NULL, solved));
    assert(!solved[0].complete);
    char dots[257] = {0}, large[SUDOKU_KIT_GRID_CAPACITY];
    memset(dots, '.', 256);
    IS(OK, sudoku_kit_solve(kit, dots, large, sizeof large, &solved[1]));
    assert(!solved[1].complete);
    IS(OK, sudoku_kit_set_timeout(kit, 0));
    IS(OK, sudoku_kit_set_box(kit, 0, 0));
}

static void test_other_jobs(SudokuKit *kit) {
    char form[17], other[17];
    SudokuKitRating rating;
    IS(OK, sudoku_kit_rate(kit, PUZZLE, 0, &rating));
    assert(!strcmp(rating.grade, "easy"));
    IS(SEVERAL_SOLUTIONS, sudoku_kit_rate(kit, "................", 0, NULL));
    IS(NO_SOLUTION, sudoku_kit_minimize(kit, "12.....3...4....", 1, form, sizeof form));
    IS(OK, sudoku_kit_minimize(kit, SOLUTION, 1, form, sizeof form));
    assert(strchr(form, '.'));
    IS(OK, sudoku_kit_check(kit, form, SOLUTION));
    IS(WRONG, sudoku_kit_check(kit, PUZZLE, PUZZLE));
    SAYS("r1c2 is blank");
    IS(WRONG, sudoku_kit_check(kit, PUZZLE, "no idea"));
    IS(OK, sudoku_kit_check(kit, PUZZLE, "I get <answer>1234341221434321</answer>"));
    IS(WRONG, sudoku_kit_check(kit, PUZZLE, "1234341221434321 <answer>no</answer>"));

    const char *killer = ".Shape~4x4.Cage~4~R1C1~R1C2";
    IS(WRONG, sudoku_kit_check(kit, killer, SOLUTION));
    IS(OK, sudoku_kit_solve(kit, killer, form, sizeof form, NULL));
    IS(OK, sudoku_kit_check(kit, killer, form));
    const char *loop = ".Shape~4x4.RegionSumLine~R1C2~R1C3~R2C3~R1C2";
    IS(OK, sudoku_kit_solve(kit, loop, form, sizeof form, NULL));
    SAYS("is a loop");
    const char *prime = ".Shape~5x5.Thermo~R1C1~R1C2~R1C3~R1C4~R1C5";
    char square[SUDOKU_KIT_GRID_CAPACITY];
    IS(OK, sudoku_kit_solve(kit, prime, square, sizeof square, NULL));
    assert(strstr(square, "12345"));
    IS(OK, sudoku_kit_check(kit, prime, square));
    Seen lines = {0};
    IS(OK, sudoku_kit_read(kit, killer, strlen(killer), keep, &lines));
    assert(!strcmp(lines.last, killer));
    IS(INVALID, sudoku_kit_rate(kit, killer, SUDOKU_KIT_SE, NULL));
    SAYS("variant rules");

    Seen seen = {0};
    IS(OK, sudoku_kit_shuffle(kit, PUZZLE, 7, 10, keep, &seen));
    IS(OK, sudoku_kit_canon(kit, seen.last, form, sizeof form));
    IS(OK, sudoku_kit_canon(kit, PUZZLE, other, sizeof other));
    assert(seen.count == 3 && !strcmp(form, other));

    seen.count = 0;
    const char *table = "id,puzzle\n1,1.3\n2,1.3..4.22.4..3.1\n";
    IS(INVALID, sudoku_kit_read(kit, table, strlen(table), keep, &seen));
    assert(seen.count == 2 && !strcmp(seen.last, PUZZLE));
    SAYS("line 2");
    IS(OK, sudoku_kit_trace(kit, PUZZLE, "dlx", keep, &seen));
    assert(strstr(seen.last, "\"event\":\"start\""));
    IS(BAD_ARGUMENT, sudoku_kit_trace(kit, PUZZLE, "magic", keep, &seen));
    IS(OK, sudoku_kit_hint(kit, PUZZLE, "143..4.22.4..3.1", SUDOKU_KIT_JSON, keep, &seen));
    assert(strstr(seen.last, "\"status\":\"mistakes\""));
    IS(BAD_ARGUMENT, sudoku_kit_hint(kit, PUZZLE, NULL, 0, NULL, NULL));

    SudokuKitGenerate options = {.clues = 16};
    IS(BAD_ARGUMENT, sudoku_kit_generate(kit, &options, 1, NULL, NULL));
    SAYS("17");
    options = (SudokuKitGenerate){.symmetry = "spiral"};
    IS(BAD_ARGUMENT, sudoku_kit_generate(kit, &options, 1, NULL, NULL));
    SAYS("rotate180");
}

static void test_variants(SudokuKit *kit) {
    Seen killers = {0};
    char fewer[sizeof killers.last];
    SudokuKitGenerate options = {.seed = 1};
    IS(OK, sudoku_kit_set_box(kit, 2, 3));
    IS(OK, sudoku_kit_generate_variants(kit, &options, "killer", 10, keep, &killers));
    assert(killers.count == 3 && strstr(killers.last, ".Cage~"));
    IS(OK, sudoku_kit_minimize(kit, killers.last, 1, fewer, sizeof fewer));
    assert(strstr(fewer, ".Cage~") && strlen(fewer) < strlen(killers.last));
    IS(BAD_ARGUMENT, sudoku_kit_generate_variants(kit, &options, "kenken", 1, keep, &killers));
    SAYS("jigsaw");
}

// The budget of a search never settles every clue of so large a grid.
static void test_unproved_minimum(SudokuKit *kit) {
    char full[SUDOKU_KIT_GRID_CAPACITY] = {0}, fewer[SUDOKU_KIT_GRID_CAPACITY];
    uint8_t cells[400];
    IS(OK, sudoku_kit_set_box(kit, 4, 5));
    IS(OK, sudoku_kit_generate(kit, &(SudokuKitGenerate){.clues = 400}, 1, NULL, cells));
    for (int cell = 0; cell < 400; cell++) {
        full[cell] = ".123456789ABCDEFGHIJK"[cells[cell]];
    }
    IS(GAVE_UP, sudoku_kit_minimize(kit, full, 1, fewer, sizeof fewer));
    SAYS("not proved to be minimal");
    assert(strchr(fewer, '.'));
    IS(OK, sudoku_kit_check(kit, fewer, full));
}

static void test_solve9(void) {
    const char *hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    char marks[730] = {0}, expected[81], found[81];
    // With no room after the grid, Valgrind sees any read past it.
    char *bare = memcpy(malloc(81), hard, 81);
    assert(sudoku_kit_solve9(bare, 2, 0, expected, NULL) == 1);
    assert(sudoku_kit_solve9(memset(bare, '.', 81), 2, 0, NULL, NULL) == 2);
    free(bare);
    for (int at = 0; at < 729; at++) {
        char digit = '1' + at % 9, given = hard[at / 9];
        marks[at] = given == '.' || given == digit ? digit : '.';
    }
    assert(sudoku_kit_solve9(marks, 2, 0, found, NULL) == 1 && !memcmp(found, expected, 81));
    marks[80 * 9 + expected[80] - '1'] = '.';
    assert(sudoku_kit_solve9(marks, 2, 0, NULL, NULL) == 0);
    char row[82] = "123456789";
    memset(row + 9, '.', 72);
    assert(sudoku_kit_solve9(row, 5, 0, NULL, NULL) == 5);
}

int main(void) {
    SudokuKit *kit = sudoku_kit_new();
    test_solving(kit);
    test_other_jobs(kit);
    test_variants(kit);
    test_unproved_minimum(kit);
    sudoku_kit_free(kit);
    sudoku_kit_free(NULL);
    test_solve9();
    assert(sudoku_kit_solve9(NULL, 2, 0, NULL, NULL) == 0);
    return 0;
}
