//! The totals of `check`: a sentence for one prediction, and a table for several or for groups.

use sudoku_kit::{Accuracies, Accuracy};

pub fn words(totals: &Accuracies, predictions: &[String], by: Option<&str>) -> String {
    let total = totals.total();
    // Powers of two show the curve, up to all the replies of a row.
    let most = total.iter().map(Accuracy::most_samples).max().unwrap_or(0);
    let powers = (0..usize::BITS)
        .map(|power| 1 << power)
        .take_while(|&k| k < most);
    let ks: Vec<usize> = powers.chain((most > 1).then_some(most)).collect();
    let mut lines = Vec::new();
    if by.is_some() || predictions.len() > 1 {
        let mut header = Vec::from_iter(by.map(str::to_owned));
        header
            .extend(["prediction", "grids", "right", "accuracy", "blank cells"].map(String::from));
        header.extend(ks.iter().map(|k| format!("pass@{k}")));
        let (mut rows, mut groups) = (vec![header], totals.groups());
        groups.push(("all".to_owned(), &total));
        for (group, accuracies) in groups {
            for (name, accuracy) in predictions.iter().zip(accuracies) {
                let mut row = Vec::from_iter(by.map(|_| group.escape_debug().to_string()));
                row.push(name.clone());
                row.extend(figures(accuracy, &ks));
                rows.push(row);
            }
        }
        let mut labels = 1 + usize::from(by.is_some());
        if predictions.len() == 1 {
            labels -= 1;
            rows.iter_mut().for_each(|row| _ = row.remove(labels));
        }
        lines = aligned(&rows, labels);
    }
    if let [only] = &total[..] {
        lines.push(only.summary.to_string());
        let passes = ks
            .iter()
            .map(|&k| format!("pass@{k} {}", percent(only.pass_at(k))));
        let passes = Vec::from_iter(passes).join(", ");
        lines.extend((most > 1).then(|| format!("over {} puzzles: {passes}", only.rows())));
    }
    lines.join("\n")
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
