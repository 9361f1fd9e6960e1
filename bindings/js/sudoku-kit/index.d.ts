/**
 * Sudoku from 4x4 to 25x25. Every function is synchronous, and runs on the caller's thread.
 *
 * A wrong argument throws a `TypeError` or a `RangeError`, and a puzzle that a function cannot
 * answer throws a {@link SudokuError}. Cells are numbered from 0 in reading order.
 */

/** Text in any usual format, or the cells as one list or as rows, with 0 or null for a blank. */
export type Puzzle = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[];
export type Cell = number | string | null;
/** `solved` leaves open whether there is another solution, and `unknown` whether there is any. */
export type Verdict = "unique" | "multiple" | "solved" | "none" | "invalid" | "unknown";
export type Grade = "easy" | "medium" | "hard" | "expert" | "extreme";
/** The grades, from the easiest. */
export const GRADES: readonly Grade[];
/** A string, such as a date, stands for its 64-bit FNV-1a hash, or if it is digits for their number. */
export type Seed = number | bigint | string;
/** A puzzle without exactly one solution has its verdict as the code. */
export type ErrorCode =
  "invalid" | "none" | "multiple" | "unknown" | "unsupported" | "impossible" | "missed";

/** Why a puzzle or a request has no answer. The message names the place and the cause. */
export class SudokuError extends Error {
  constructor(code: ErrorCode, message: string);
  code: ErrorCode;
}

/** A batch form, in which a puzzle that has no answer gets its error instead. */
export type Many<Options, Result> = (
  puzzles: Iterable<Puzzle>,
  options?: Options,
) => (Result | SudokuError)[];

/** Settles what an input leaves open. */
export interface ReadOptions {
  /** The rows and columns of a box, such as `"3x2"`. The default is square, or else wide. */
  box?: string;
  /** The symbols of the digits: `"1-9A-P"`, `"0-F"` or `"A-Y"`. */
  symbols?: string;
  /** The column of a table, or the key of a JSON object, that holds the puzzles. */
  column?: string;
  /** The name of the format, instead of detecting it. */
  format?: string;
  /** Reads an f-puzzles or SudokuPad puzzle by its typed rules, although its drawings may be clues. */
  ignoreDrawings?: boolean;
}

export interface TimedOptions extends ReadOptions {
  /** The milliseconds allowed for each puzzle. The default is no limit. */
  timeout?: number;
}

export interface PuzzleRecord {
  /** Where it starts, from 1. */
  line: number;
  /** The puzzle as one line. */
  puzzle: string;
  box: string;
  /** The symbol of each digit in turn. */
  symbols: string;
  /** Whether it has further rules. Only `puzzle` holds them, so `cells` is then empty. */
  variant: boolean;
  /** With 0 for a blank. Of pencil marks, the cells with one candidate. */
  cells: number[];
  /** The same, and for a variant too. Without its rules they are another puzzle. */
  givens: number[];
  /** For each cell its pencil marks, in which bit `d - 1` stands for digit `d`. */
  marks: number[] | null;
  /** The cells that a player filled, and the candidates that they struck out (HoDoKu). */
  entered: number[];
  struck: [cell: number, digit: number][];
  /** The solution that came with it, which is not checked. */
  solution: string | null;
  /** Which givens clash, if any do. */
  cause: string | null;
  /** A remark of the reader, such as that rules in prose were not read. */
  note: string | null;
}

/** A record that is no puzzle. */
export interface UnreadableRecord {
  line: number;
  puzzle: null;
  cause: string;
}

/** The records in some text, or in a file in UTF-8 or, after its byte-order mark, UTF-16. */
export function read(
  source: string | ArrayBuffer | Uint8Array,
  options?: ReadOptions & { /** Stops after this many. */ maxRecords?: number },
): (PuzzleRecord | UnreadableRecord)[];

export interface SolveOptions extends TimedOptions {
  /** The solutions sought. The default of 2 proves uniqueness, and `Infinity` counts them all. */
  limit?: number;
  /** One of {@link solvers}. The default is the fastest for the shape. */
  solver?: string;
}

export interface Solved {
  verdict: Verdict;
  /** The first solution found, as one line in the puzzle's symbols. */
  solution: string | null;
  /** The solutions found, up to the limit. */
  count: number;
  /** False if the time-out cut the search short, so that `count` is only a lower bound. */
  complete: boolean;
  /** Why the verdict is `invalid`. */
  cause: string | null;
  /** What a variant has that the verdict does not cover, such as rules in prose. */
  note: string | null;
}

/** Solves a puzzle. Givens that clash are the verdict `invalid`; input that is no puzzle throws. */
export function solve(puzzle: Puzzle, options?: SolveOptions): Solved;

/** The solutions of a puzzle, up to a `limit` of at most a million. A time-out unsets `complete`. */
export function solutions(puzzle: Puzzle, options?: SolveOptions): string[] & { complete: boolean };

export interface Batch<Solutions> {
  verdicts: Verdict[];
  solutions: Solutions;
  counts: number[];
  complete: boolean[];
  /** By index, the cause of each verdict that is `invalid`. */
  causes: Map<number, string>;
  /** By index, each `note` that `solve` would give. */
  notes: Map<number, string>;
}

/** Solves grids packed back to back, 9x9 unless `box` says otherwise. Zeros stand for no solution. */
export function solveMany(cells: Uint8Array, options?: SolveOptions): Batch<Uint8Array>;
/** Solves each puzzle. One that is not a puzzle gets the verdict `invalid`. */
export function solveMany(
  puzzles: Iterable<Puzzle>,
  options?: SolveOptions,
): Batch<(string | null)[]>;

export interface SolverInfo {
  name: string;
  summary: string;
  /** The sides of the smallest and the largest grids that it takes. */
  sides: [number, number];
  /** Whether {@link trace} takes it. */
  traces: boolean;
}

export function solvers(): SolverInfo[];

/** Whether a grid is full, keeps the puzzle's givens and repeats no digit, or else its first flaw. */
export function check(
  puzzle: Puzzle,
  grid: Puzzle,
  options?: ReadOptions,
): { valid: boolean; cause: string | null };

export type RuleName =
  | "killer"
  | "jigsaw"
  | "diagonal"
  | "windoku"
  | "antiknight"
  | "antiking"
  | "nonconsecutive"
  | "thermo"
  | "arrow"
  | "kropki"
  | "xv"
  | "whisper"
  | "renban"
  | "sandwich";

/** The rules that `generate` can make. */
export const RULES: readonly RuleName[];

export interface GenerateOptions {
  /** A seed gives the puzzles of `sudoku generate --seed` for the same targets. The default is a fresh one. */
  seed?: Seed;
  /** The index of the first puzzle among those of the seed, for making a long run in parts. */
  start?: number;
  box?: string;
  /** The side of the grid, in place of `box`. A jigsaw's may be a prime. */
  size?: number;
  /** Makes variants that need all these rules. Their puzzles are ISS text. */
  rules?: readonly RuleName[];
  /** The puzzles take the grades of a list in turn. */
  difficulty?: Grade | readonly Grade[];
  /** A range of Sudoku Explainer ratings, such as `"7.0-7.5"`. */
  se?: string;
  clues?: number;
  holes?: number;
  /** Such as `"rotate180"`. */
  symmetry?: string;
  /** The cells of the clues: a drawing of `x` and `.`, or any puzzle. */
  pattern?: string;
  /** Searches for the puzzles that cost a solver the most guesses. */
  hardest?: boolean;
  solutions?: "one" | "several" | "none";
  /** Lets no two puzzles of the call be isomorphs. */
  distinct?: boolean;
  /** The most attempts at each puzzle. */
  effort?: number;
}

export interface Generated {
  seed: Seed;
  puzzles: string[];
  /** Null only for a puzzle that was made to have none. */
  solutions: (string | null)[];
  /** Whether each has no clue to spare, alone or with its images under the symmetry, or no given. */
  minimal: ("yes" | "symmetric" | "givens" | "unproved")[];
}

/** Makes puzzles: by default one minimal 9x9 with one solution. */
export function generate(count?: number, options?: GenerateOptions): Generated;
export function generate(options: GenerateOptions): Generated;

export interface RateOptions extends TimedOptions {
  /** Uses the Sudoku Explainer scale, which is for 9x9 puzzles. */
  se?: boolean;
}

export interface Rating {
  grade: Grade;
  /** The hardest technique needed. A full grid and an extreme puzzle have none. */
  technique: string | null;
}

export interface SeRating {
  /** The hardest step, the hardest up to the first digit, and the first step. */
  er: number;
  ep: number;
  ed: number;
  technique: string | null;
}

export function rate(puzzle: Puzzle, options: RateOptions & { se: true }): SeRating;
export function rate(puzzle: Puzzle, options?: RateOptions & { se?: false }): Rating;
export const rateMany: Many<RateOptions, Rating | SeRating>;

export interface PositionOptions extends ReadOptions {
  /** How far the player has come: a grid, or for a hint also pencil marks or a HoDoKu line. */
  position?: Puzzle;
}

export interface CandidateOptions extends PositionOptions {
  /** The candidates that the player has removed. If there are any, a hint is one step. */
  struck?: readonly (readonly [cell: number, digit: number])[];
}

/** For each cell, the digits that the filled cells and any pencil marks leave. A filled cell has none. */
export function candidates(puzzle: Puzzle, options?: CandidateOptions): number[][];

export interface Conflict {
  cells: [number, number];
  digit: number;
  /** Such as `"row 1"`. Two cells that share a line and a box have a conflict in each. */
  house: string;
}

/** Every two equal digits in a row, a column or a box. For a variant's rules, see {@link breaches}. */
export function conflicts(puzzle: Puzzle, options?: PositionOptions): Conflict[];

/** A house or a clue that is broken, however the blank cells are filled. */
export interface Breach {
  /** The filled cells that break it, or all its cells if no digits at all can keep it. */
  cells: number[];
  /** Such as `"The 17 cage at r1c1 is broken."` */
  text: string;
}

/** Every rule that a position breaks. It looks at one at a time, and solves nothing. */
export function breaches(puzzle: Puzzle, options?: PositionOptions): Breach[];

/**
 * For each cell, the digits that it has in some solution. The time-out is for each of many
 * searches. If one passes it, `complete` is false and there may be more.
 */
export function trueCandidates(
  puzzle: Puzzle,
  options?: TimedOptions,
): { candidates: number[][]; complete: boolean };

export interface Drawing {
  /** The grid with its clues. The origin is the grid's corner, and a cell is 100 wide. */
  svg: string;
  /** One for each rule in force. The first is that of the rows, columns and boxes. */
  sentences: string[];
}

export function draw(puzzle: Puzzle, options?: ReadOptions): Drawing;

/** What `sudoku convert` writes. A format that cannot hold the puzzle is `unsupported`. */
export function convert(
  puzzle: Puzzle,
  to: "iss" | "fpuzzles" | "sudokupad" | "line" | "grid" | "marks" | "svg",
  options?: ReadOptions,
): string;

export interface House {
  /** Such as `"box 2"`, as hints and conflicts have it. */
  name: string;
  cells: number[];
}

/** The rows, the columns and the boxes or regions. */
export function houses(puzzle: Puzzle, options?: ReadOptions): House[];

/**
 * The puzzle as one line with other givens: a digit for each cell, or 0 for a blank. It keeps its
 * shape, symbols and rules, and the pencil marks or parity of the cells that do not change.
 */
export function withGivens(puzzle: Puzzle, cells: ArrayLike<number>, options?: ReadOptions): string;

/** By cell, the digits that a player has written down: a list such as `candidates` gives, or `{ 4: [1, 7] }`. */
export type Notes =
  | { readonly [cell: number]: Iterable<number> | null | undefined }
  | ReadonlyMap<number, Iterable<number>>;

export interface HintOptions extends RateOptions, CandidateOptions {
  /** A cell without notes rules nothing out, and one with a single note is not filled. */
  notes?: Notes;
  /** How much to reveal. The default is `"move"`, which is everything. */
  stage?: "where" | "technique" | "move";
  /** Gives every step to the solution. */
  all?: boolean;
}

/** A digit in a cell. `cell` is a name such as `r1c6`, and the numbers are from 1. */
export interface Candidate {
  cell: string;
  row: number;
  column: number;
  digit: number;
  symbol: string;
}

/** One statement of a chain: that a candidate is true (`on`), or that it is false. */
export interface Link extends Candidate {
  on: boolean;
  /** The indices of the earlier links of its chain that it follows from. */
  from: number[];
  rule: "assumption" | "cell" | "house" | "pattern" | "chains";
  house?: string;
  /** The statement and its reason. */
  text: string;
  /** The inner chains that prove it. */
  chains?: Link[][];
}

/** The keys of a later stage than the one asked for are left out. */
export interface HintStep {
  /** Logic has run out, so the step gives a cell from the solution. */
  from_solution: boolean;
  where: string;
  /** In a variant, the cells of the clue, region or other house that `where` names. */
  clue?: string[];
  technique?: string;
  grade?: Grade;
  cells?: string[];
  reason?: string;
  place?: Candidate | null;
  remove?: Candidate[];
  /** With `se`, these take the place of the grade. */
  rating?: number;
  assumes_unique?: boolean;
  /** With `se`, the chains that prove the step. Each starts with an assumption. */
  chains?: Link[][];
}

/** What `sudoku hint --format json` writes. */
export interface Hint {
  status: "hint" | "mistakes" | "stuck" | "solved";
  verdict: Verdict;
  mistakes: {
    kind: "wrong_digit" | "changed_given" | "lost_candidate";
    cell: string;
    text: string;
    /** In a variant, the cells of the rule that the digit breaks. */
    clue?: string[];
  }[];
  steps: HintStep[];
  solution?: string;
}

/** A player's mistakes, or else the next move and why it is right. */
export function hint(puzzle: Puzzle, options?: HintOptions): Hint;
export const hintMany: Many<HintOptions, Hint>;

/** The form that a 4x4, 6x6 or 9x9 grid shares with all its isomorphs. */
export function canon(puzzle: Puzzle, options?: ReadOptions): string;
export const canonMany: Many<ReadOptions, string>;

export interface ShuffleOptions extends ReadOptions {
  seed?: Seed;
  /** How many isomorphs. The default is 1. */
  count?: number;
  /** A grid to transform alike. */
  solution?: Puzzle | null;
}

export interface Shuffled {
  puzzle: string;
  solution: string | null;
}

/** Random isomorphs of a puzzle. */
export function shuffle(puzzle: Puzzle, options?: ShuffleOptions): Shuffled[];
export const shuffleMany: Many<
  Omit<ShuffleOptions, "solution"> & { solutions?: readonly (Puzzle | null)[] },
  Shuffled[]
>;

export interface MinimizeOptions extends TimedOptions {
  seed?: Seed;
}

/** A cage, dot, line or other clue of a variant, with a name such as `"17 cage at r1c1"`. */
export interface DrawnClue {
  name: string;
  cells: number[];
}

export interface Minimized {
  puzzle: string;
  solution: string;
  /** The cells whose clues went, in order. */
  removed: number[];
  /** The drawn clues of a variant that went, after those. */
  removedRules: DrawnClue[];
  /** A large grid may have clues that could not be shown to be needed. */
  minimal: "yes" | "unproved";
}

/** Takes clues out, in seeded order, until none can go. */
export function minimize(puzzle: Puzzle, options?: MinimizeOptions): Minimized;
export const minimizeMany: Many<MinimizeOptions, Minimized>;

/** The givens and drawn clues that could each go. `minimal` is null if only unproved ones leave it open. */
export function spareClues(
  puzzle: Puzzle,
  options?: TimedOptions,
): {
  minimal: boolean | null;
  spare: number[];
  unproved: number[];
  spareRules: DrawnClue[];
  unprovedRules: DrawnClue[];
};

export interface TraceOptions extends SolveOptions {
  /** Cuts the search short. The default is 100,000, and the most is a million. */
  maxSteps?: number;
}

type At = { cell: number; row: number; column: number };

/** A line of `sudoku watch --trace`. Skip the events that you do not know. */
export type TraceEvent = { solver: string; step: number } & (
  | { event: "start"; puzzle: string; box: string; symbols: string }
  | ({ event: "guess" | "deduce"; digit: number } & At)
  | ({ event: "retreat" } & At)
  | ({ event: "segment"; batches: number | null } & At)
  | { event: "dead_end" | "solution" }
  | {
      event: "end";
      complete: boolean;
      verdict: Verdict;
      solutions: number;
      solution: string | null;
      guesses: number;
      dead_ends: number;
    }
);

/** A search in the compact form that the web page's player takes. */
export interface PackedTrace {
  name: string;
  summary: string;
  boxRows: number;
  givens: number[];
  symbols: string;
  /** Three numbers a step: its kind, its cell, and its digit or its batches. */
  steps: number[];
  /** Null if the search was cut short. */
  verdict: Verdict | null;
}

/** The steps of a solver, which is `dlx` by default. */
export function trace(puzzle: Puzzle, options: TraceOptions & { packed: true }): PackedTrace;
export function trace(puzzle: Puzzle, options?: TraceOptions & { packed?: false }): TraceEvent[];
