//! A booklet, as a browser lays it out.

use std::fs;

use sudoku_kit::{Booklet, Grade, Puzzle};

use crate::rendered;

/// Replaces the page with its count of figures and its faults.
const MEASURE: &str = r#"<script>
const box = (it) => it.getBoundingClientRect(), mm = 96 / 25.4, faults = [];
const figures = document.querySelectorAll("figure");
for (const figure of figures) {
  const part = (name) => figure.querySelector(name), range = document.createRange();
  range.selectNodeContents(part("bdi"));
  const [text, caption, grid] = [range, part("figcaption"), part("svg")].map(box);
  const page = box(figure.closest("section")), number = part("b").textContent;
  if (text.left < caption.left - 1 || text.right > caption.right + 1) faults.push(`${number} is cut`);
  if (text.bottom > grid.top + 1) faults.push(`${number} covers its grid`);
  // On a screen a page has 12 mm of padding.
  if (page.height > 275 * mm) faults.push(`${number} is on a page that is too long`);
}
document.documentElement.textContent = `${figures.length} figures [${faults}]`;
</script>"#;

#[test]
#[ignore = "needs Chromium"]
fn titles_are_whole_and_each_page_fits_its_paper() {
    let long = "The Grand Winter Championship of 2031, round 12 · by Wolfgang Müller";
    let titles = ["7", long, &"W".repeat(70), &long.repeat(9)];
    let puzzles = [16, 36, 81, 256].map(|cells| ".".repeat(cells));
    let (mut booklet, mut count) = (Booklet::new(), 0);
    for puzzle in puzzles.iter().map(String::as_str).chain([".AntiKing"]) {
        let puzzle: Puzzle = puzzle.parse().unwrap();
        let solution = sudoku_kit::solve(&puzzle).unwrap().solution;
        for title in titles.iter().flat_map(|it| [it; 7]).chain(&titles) {
            booklet.add_titled(
                &[title.to_string()],
                &puzzle,
                solution.as_ref(),
                Some(Grade::Extreme),
            );
            count += 2;
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("booklet.html");
    fs::write(&path, format!("{booklet}{MEASURE}")).unwrap();
    let report = rendered(&path, "");
    assert!(
        report.contains(&format!(">{count} figures []<")),
        "{report}"
    );
}
