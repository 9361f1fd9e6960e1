//! The totals of `check`: a sentence for one prediction, and a table for several or for groups.

use sudoku_kit::{Accuracies, Accuracy};

/// The report, and whether every grid is right.
pub fn words(totals: &Accuracies, predictions: &[String], by: Option<&str>) -> (String, bool) {
    let total = Vec::from_iter((0..predictions.len()).map(|it| totals.total(it)));
    // Powers of two show the curve, up to all the replies of a row.
    let most = total.iter().map(Accuracy::most_samples).max().unwrap_or(0);
    let powers = (0..usize::BITS).map(|power| 1 << power);
    let mut ks = Vec::from_iter(powers.take_while(|&k| k < most));
    ks.extend((most > 1).then_some(most));
    let (mut lines, has_several) = (Vec::new(), predictions.len() > 1);
    if by.is_some() || has_several {
        let labels = |group: &str, prediction: &str| {
            let group = by.map(|_| group.escape_debug().to_string());
            Vec::from_iter(
                group
                    .into_iter()
                    .chain(has_several.then(|| prediction.to_owned())),
            )
        };
        let mut header = labels(by.unwrap_or_default(), "prediction");
        let label_count = header.len();
        header.extend(["grids", "right", "accuracy", "blank cells"].map(String::from));
        header.extend(ks.iter().map(|k| format!("pass@{k}")));
        let (mut rows, mut groups) = (vec![header], totals.groups());
        groups.extend(total.iter().enumerate().map(|(at, it)| ("all", at, it)));
        for (group, at, accuracy) in groups {
            rows.push([labels(group, &predictions[at]), figures(accuracy, &ks)].concat());
        }
        lines = aligned(&rows, label_count);
    }
    if let [only] = &total[..] {
        lines.push(only.summary.to_string());
        let pass = |&k: &usize| format!("pass@{k} {}", percent(only.pass_at(k)));
        let passes = Vec::from_iter(ks.iter().map(pass)).join(", ");
        lines.extend((most > 1).then(|| format!("over {} puzzles: {passes}", only.rows())));
    }
    let is_right = total.iter().all(|it| it.summary.right == it.summary.grids);
    (lines.join("\n"), is_right)
}

fn figures(accuracy: &Accuracy, ks: &[usize]) -> Vec<String> {
    let share = |part: u64, whole: u64| match whole {
        0 => "-".to_owned(),
        _ => percent(part as f64 / whole as f64),
    };
    let it = accuracy.summary;
    let mut figures = vec![it.grids.to_string(), it.right.to_string()];
    figures.extend([share(it.right, it.grids), share(it.blanks_right, it.blanks)]);
    figures.extend(ks.iter().map(|&k| percent(accuracy.pass_at(k))));
    figures
}

/// Rounded down, so that 100% means all. The small term undoes the error of a binary fraction.
fn percent(share: f64) -> String {
    format!("{:.2}%", (share * 10_000.0 + 1e-9).floor() / 100.0)
}

/// The first columns are `labels`, which stand at the left of their space.
fn aligned(rows: &[Vec<String>], labels: usize) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    let cell = |(column, text): (usize, &String)| match column < labels {
        true => format!("{text:<0$}", widths[column].min(200)),
        false => format!("{text:>0$}", widths[column]),
    };
    let line = |row: &Vec<String>| Vec::from_iter(row.iter().enumerate().map(cell)).join("  ");
    rows.iter().map(line).collect()
}
