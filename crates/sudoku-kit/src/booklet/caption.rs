//! The room that a title needs. Only the browser can measure text, so this allows for a wide font.

/// The millimetres from one line to the next, and of an em, as in `booklet.css`.
pub const LINE_HEIGHT: usize = 4;
const EM: f32 = 3.2;
/// In ems.
const SPACE: f32 = 0.35;

/// The millimetres by which the caption after a number is taller than one line.
pub fn added_height(number: usize, caption: &str, width: usize) -> usize {
    let room = width as f32 / EM;
    // The number is set in larger, bold type, and has a margin.
    let mut used = 1.25 * ems(&format!("{number}.")) + 0.5;
    let mut breaks = 0;
    for word in caption.split(|it: char| it == ' ' || it.is_control()) {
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
