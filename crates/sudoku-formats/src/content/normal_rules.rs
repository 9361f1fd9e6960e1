//! Whether some English says the normal rules of Sudoku, all of them and nothing more.

use super::text::{is_listed, is_number};

/// All the words that it takes to state the normal rules. Few variants can be put in these alone.
const NORMAL_WORDS: &str = "normal standard classic classical regular plain basic vanilla usual \
    ordinary traditional default original sudoku rule rules constraint constraints apply applies \
    follow only no none not t never cannot can may must should shall will extra additional other \
    special variant the a an each every all any same and or nor of in into within inside per to \
    from through with without so such that it its they them their is are be been has have do does \
    you your s by as at most for also fill fills filled filling place placed put enter insert write \
    complete completed solve solved use uses used using ensure make sure contain contains \
    containing hold holds include includes appear appears occur occurs repeat repeats repeated \
    repeating repetition repetitions duplicate duplicates unique uniqueness distinct different \
    exactly once twice more than one nine three digit digits number numbers value values symbol \
    symbols inclusive row rows column columns col cols box boxes block blocks subgrid subgrids sub \
    square squares region house houses unit units nonet grid grids board cell cells empty blank \
    blanks missing remaining given givens clue clues puzzle game goal objective solution valid \
    change changed unchanged remain bold outlined marked symmetric easy medium hard expert";
const NEGATIONS: &str = "no none not t never cannot nor without";
/// The normal rules use these words only to forbid what they name.
const FORBIDDEN: &str = "repeat repeats repeated repeating repetition repetitions duplicate \
                         duplicates same twice more extra additional other special";
/// They may forbid these too.
const MAY_BE_DENIED: &str = "change changed variant";
/// They speak of all cells, or of the empty or the given ones, and never of chosen ones.
const WHICH_CELLS: &str = "each every all empty blank remaining missing given filled";
const DRAWN: &str = "marked bold outlined";
const HOUSES: [&str; 3] = [
    "row rows",
    "column columns col cols",
    "box boxes block blocks subgrid subgrids sub square squares region nonet",
];

pub fn states_normal_rules(text: &str) -> bool {
    let all = words(text);
    let [rows, columns, boxes] = HOUSES.map(|house| has(&all, house));
    let boxes = boxes || (rows && all.iter().any(|it| it.eq_ignore_ascii_case("3x3")));
    // Numbers alone may be cells, or a code for a rule. Rows and columns alone are a Latin square.
    !all.is_empty()
        && (rows == columns && columns == boxes)
        && (all.iter()).all(|it| is_size(it) || is_listed(NORMAL_WORDS, it))
        && text.split(['.', ';', '!', '\n']).all(is_normal_sentence)
}

fn is_normal_sentence(sentence: &str) -> bool {
    let words = words(sentence);
    let (denies, forbidden) = (has(&words, NEGATIONS), has(&words, FORBIDDEN));
    let names_houses = HOUSES[..2].iter().all(|house| has(&words, house));
    (denies == forbidden || (denies && (words.len() == 1 || has(&words, MAY_BE_DENIED))))
        && (!has(&words, "cell cells") || has(&words, WHICH_CELLS) || names_houses)
        && (!has(&words, DRAWN) || (names_houses && !has(&words, "cell cells")))
}

fn words(text: &str) -> Vec<&str> {
    let tokens = text.split(|c: char| !c.is_alphanumeric());
    Vec::from_iter(tokens.filter(|it| !it.is_empty() && !is_number(it) && *it != "true"))
}

fn has(words: &[&str], list: &str) -> bool {
    words.iter().any(|word| is_listed(list, word))
}

fn is_size(word: &str) -> bool {
    word.split(['x', 'X', '×']).all(is_number)
}
