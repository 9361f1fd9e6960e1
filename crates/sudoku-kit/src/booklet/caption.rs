//! The room that a title needs. Only the browser can measure text, so this allows for a wide font.

/// The millimetres from one line to the next, and of an em, as in `booklet.css`.
const LINE_HEIGHT: usize = 4;
const EM: f32 = 3.2;
/// In ems.
const SPACE: f32 = 0.35;

/// The millimetres by which a caption is taller than one line. The labels share its first line.
pub fn added_height(labels: &[&str], title: &str, width: usize) -> usize {
    let room = width as f32 / EM;
    let labels = labels.iter().filter(|it| !it.is_empty());
    // A label is set in larger type, and has a margin.
    let mut used: f32 = labels.map(|it| 1.15 * ems(it) + 0.5).sum();
    let mut breaks = 0;
    for word in title.split(|it: char| it == ' ' || it.is_control()) {
        if word.is_empty() {
            continue;
        }
        if used + ems(word) > room {
            (breaks, used) = (breaks + 1, 0.0);
        }
        // A word that is longer than a line is broken anywhere.
        for letter in word.chars().map(em_width) {
            if used + letter > room {
                (breaks, used) = (breaks + 1, 0.0);
            }
            used += letter;
        }
        used += SPACE;
    }
    breaks * LINE_HEIGHT
}

fn ems(text: &str) -> f32 {
    text.chars().map(em_width).sum()
}

fn em_width(letter: char) -> f32 {
    match letter {
        ' ' | '.' | ',' | ':' | ';' | '\'' | '·' | 'i' | 'j' | 'l' | 'I' => SPACE,
        '-' | '/' | '(' | ')' | '!' | 'f' | 'r' | 't' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.02,
        'a'..='z' | '0'..='9' => 0.64,
        '!'..='~' => 0.84,
        // The alphabets of Europe and western Asia, and then ideographs and emoji.
        ..'\u{900}' => 1.1,
        _ => 1.4,
    }
}
