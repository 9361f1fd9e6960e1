//! Puzzles as one HTML file for printing, with their solutions at the back.

mod caption;

use std::fmt;

use sudoku_logic::Grade;

use self::caption::LINE_HEIGHT;
use crate::draw::{symbol_ranges, wrapped};
use crate::{Drawing, Puzzle};

const STYLE: &str = include_str!("booklet/booklet.css");
/// The millimetres of a page between its header and its footer.
const PAGE_WIDTH: usize = 182;
const PAGE_HEIGHT: usize = 237;

/// Numbered puzzles, several to a page, then their solutions. It is displayed as HTML that needs no
/// other file, and whose pages fit both A4 and Letter.
///
/// ```
/// let mut booklet = sudoku_kit::Booklet::new();
/// for it in sudoku_kit::Generator::new(7).with_grade(true).generate(12)? {
///     booklet.add(&it.puzzle, it.solution.as_ref(), it.grade);
/// }
/// assert!(booklet.to_string().starts_with("<!doctype html>"));
/// # Ok::<(), sudoku_kit::GenerateError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Booklet {
    items: Vec<Item>,
}

#[derive(Clone, Debug)]
struct Item {
    number: usize,
    titles: Vec<String>,
    puzzle: Puzzle,
    solution: Option<Puzzle>,
    grade: Option<Grade>,
}

impl Booklet {
    /// No puzzle yet.
    pub fn new() -> Booklet {
        Booklet::default()
    }

    /// Adds a puzzle, under the next number. A solution of another size is left out.
    pub fn add(&mut self, puzzle: &Puzzle, solution: Option<&Puzzle>, grade: Option<Grade>) {
        self.add_titled(&[], puzzle, solution, grade);
    }

    /// Like `add`, with ids or titles to print whole after the number. They are taken as plain text.
    pub fn add_titled(
        &mut self,
        titles: &[String],
        puzzle: &Puzzle,
        solution: Option<&Puzzle>,
        grade: Option<Grade>,
    ) {
        let fits = |it: &&Puzzle| it.shape().side() == puzzle.shape().side();
        self.items.push(Item {
            number: self.items.len() + 1,
            titles: titles.to_vec(),
            puzzle: puzzle.clone(),
            solution: solution.filter(fits).cloned(),
            grade,
        });
    }
}

impl Item {
    /// What follows its number. The grade comes first, so that no title has to flow round it.
    fn caption(&self, digits: Option<String>, write_title: impl Fn(&str) -> String) -> String {
        let labels = self.grade.map(|it| {
            let (first, rest) = it.name().split_at(1);
            first.to_uppercase() + rest
        });
        let labels = labels.into_iter().chain(digits);
        Vec::from_iter(labels.chain(self.titles.iter().map(|it| write_title(it)))).join(" · ")
    }
}

/// The two parts of a booklet.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Puzzles,
    Solutions,
}

/// A drawing, and the millimetres that it takes with its caption and its rules.
struct Figure<'a> {
    item: &'a Item,
    drawing: Drawing,
    shows_rules: bool,
    grid: usize,
    width: usize,
    height: usize,
    /// The width of the caption, and the height that it adds by wrapping.
    caption_width: usize,
    raised: usize,
}

impl Figure<'_> {
    /// The grid is smaller by up to `spare` millimetres, which its caption may take.
    fn new(item: &Item, section: Section, spare: usize) -> Figure<'_> {
        let (problem, side) = (item.puzzle.problem(), item.puzzle.shape().side());
        let solution = item
            .solution
            .as_ref()
            .filter(|_| section == Section::Solutions);
        let drawing = Drawing::new(problem, item.puzzle.symbols, solution.map(Puzzle::cells));
        let [across, down, mut grid] = match (section, side) {
            (Section::Puzzles, ..=4) | (Section::Solutions, 5..=9) => [3, 4, 50],
            (Section::Puzzles, ..=9) | (Section::Solutions, 10..=16) => [2, 3, 71],
            (Section::Puzzles, ..=16) | (Section::Solutions, 17..) => [1, 2, 110],
            (Section::Puzzles, _) => [1, 1, 180],
            (Section::Solutions, _) => [5, 6, 29],
        };
        let cut = spare.min(grid / 6);
        let (mut width, mut height) = (PAGE_WIDTH / across, PAGE_HEIGHT / down - cut);
        grid -= cut;
        let shows_rules = section == Section::Puzzles && !problem.is_plain();
        if shows_rules {
            // A line of the rules is 3.3 mm high, and a letter of a wide font 1.45 mm across.
            let height_with = |grid: usize| {
                let lines = |it: &String| wrapped(it, grid * 100 / 145).len();
                grid + 10 + drawing.sentences().iter().map(lines).sum::<usize>() * 33 / 10
            };
            (width, grid) = match side <= 9 && height_with(84) <= PAGE_HEIGHT / 2 {
                true => (PAGE_WIDTH / 2, 84 - cut),
                false => (PAGE_WIDTH, 160),
            };
            height = height_with(grid);
        }
        // Whether the digits are named depends on the page, so they get room anyway.
        let names_digits = section == Section::Puzzles && !shows_rules;
        let digits = names_digits.then(|| symbol_ranges(item.puzzle.shape(), item.puzzle.symbols));
        let caption = item.caption(digits, str::to_owned);
        let raised = |width| caption::added_height(item.number, &caption, width);
        // A title gets the page's width if it would stand taller than its grid, or if that is free.
        let room = if width == PAGE_WIDTH { 0 } else { grid };
        let mut caption_width = grid;
        if raised(grid) > room {
            (width, caption_width) = (PAGE_WIDTH, PAGE_WIDTH);
        }
        Figure {
            item,
            drawing,
            shows_rules,
            grid,
            width,
            height,
            caption_width,
            raised: raised(caption_width),
        }
    }

    fn digits(&self) -> String {
        symbol_ranges(self.item.puzzle.shape(), self.item.puzzle.symbols)
    }
}

/// Fills rows and then pages with figures, in their order, as the browser will wrap them.
fn pages<'a>(figures: impl Iterator<Item = Figure<'a>>) -> impl Iterator<Item = Vec<Figure<'a>>> {
    let mut figures = figures.peekable();
    std::iter::from_fn(move || {
        let (mut page, mut above) = (Vec::new(), 0);
        // The grids of a row are level, under its tallest caption.
        let (mut row_width, mut row_raised, mut row_height) = (0, 0, 0);
        while let Some(next) = figures.peek() {
            if row_width + next.width > PAGE_WIDTH {
                above += row_raised + row_height;
                (row_width, row_raised, row_height) = (0, 0, 0);
            }
            row_width += next.width;
            (row_raised, row_height) = (next.raised.max(row_raised), next.height.max(row_height));
            if above + row_raised + row_height > PAGE_HEIGHT && !page.is_empty() {
                break;
            }
            page.extend(figures.next());
        }
        (!page.is_empty()).then_some(page)
    })
}

impl fmt::Display for Booklet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">"
        )?;
        writeln!(f, "<title>Sudoku</title>\n<style>\n{STYLE}</style>")?;
        let mut page_number = 0;
        for section in [Section::Puzzles, Section::Solutions] {
            let is_shown = |item: &&Item| section == Section::Puzzles || item.solution.is_some();
            let items = self.items.iter().filter(is_shown);
            // All the grids of a section make the same room, for up to two more lines of a caption.
            let is_enough = |&spare: &usize| {
                let mut titled = items.clone().filter(|it| !it.titles.is_empty());
                titled.all(|it| Figure::new(it, section, spare).raised <= spare)
            };
            let spare = [0, LINE_HEIGHT].into_iter().find(is_enough);
            let spare = spare.unwrap_or(2 * LINE_HEIGHT);
            for page in pages(items.map(|it| Figure::new(it, section, spare))) {
                page_number += 1;
                write_page(f, section, &page, page_number)?;
            }
        }
        writeln!(f, "</html>")
    }
}

fn write_page(
    f: &mut fmt::Formatter<'_>,
    section: Section,
    figures: &[Figure<'_>],
    number: usize,
) -> fmt::Result {
    // The top of the page has the rule of the classic puzzles. If their digits differ, each names its own.
    let classic = Vec::from_iter(figures.iter().filter(|it| !it.shows_rules));
    let has_variant = classic.len() < figures.len();
    let is_mixed = has_variant || classic.iter().any(|it| it.digits() != classic[0].digits());
    let (title, remark) = match (section, classic.first()) {
        (Section::Solutions, _) => ("Solutions", "The clues are in bold."),
        (Section::Puzzles, None) => ("Sudoku", ""),
        (Section::Puzzles, _) if has_variant => (
            "Sudoku",
            "Where no rules are printed, each row, column and box holds each digit once.",
        ),
        (Section::Puzzles, _) if is_mixed => {
            ("Sudoku", "Each row, column and box holds each digit once.")
        }
        (Section::Puzzles, Some(first)) => ("Sudoku", first.drawing.sentences()[0].as_str()),
    };
    writeln!(
        f,
        "<section>\n<header><h2>{title}</h2><span>{remark}</span></header>\n<div>"
    )?;
    for figure in figures {
        let Figure {
            item,
            grid,
            width,
            height,
            caption_width,
            ..
        } = figure;
        let class = if *width == PAGE_WIDTH {
            " class=\"alone\""
        } else {
            ""
        };
        writeln!(
            f,
            "<figure{class} style=\"--grid:{grid}mm;--caption:{caption_width}mm;\
             width:{width}mm;min-height:{height}mm\">"
        )?;
        let names_digits = is_mixed && section == Section::Puzzles && !figure.shows_rules;
        // Each title keeps its own direction of writing.
        let isolated = |it: &str| format!("<bdi>{}</bdi>", escaped(it));
        let caption = item.caption(names_digits.then(|| figure.digits()), isolated);
        writeln!(
            f,
            "<figcaption><b>{}.</b> {caption}</figcaption>",
            item.number
        )?;
        writeln!(f, "{}", figure.drawing.picture())?;
        for sentence in figure
            .drawing
            .sentences()
            .iter()
            .filter(|_| figure.shows_rules)
        {
            writeln!(f, "<p>{}</p>", escaped(sentence))?;
        }
        writeln!(f, "</figure>")?;
    }
    writeln!(f, "</div>\n<footer>{number}</footer>\n</section>")
}

fn escaped(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    text.replace('&', "&amp;").replace('<', "&lt;")
}
