//! Lines of styled text, in which every character is one column wide.

use crossterm::style::{Attribute, Attributes, Color, ContentStyle};

pub const PLAIN: ContentStyle = style(None, Attributes::none());
pub const DIM: ContentStyle = style(None, Attributes::none().with(Attribute::Dim));
pub const BOLD: ContentStyle = style(None, Attributes::none().with(Attribute::Bold));
pub const GUESS: ContentStyle = style(Some(Color::DarkYellow), Attributes::none());
pub const DEDUCTION: ContentStyle = style(Some(Color::DarkCyan), Attributes::none());
pub const RETREAT: ContentStyle = style(Some(Color::Red), Attributes::none());
pub const SEGMENT: ContentStyle = style(Some(Color::Magenta), Attributes::none());
pub const SUCCESS: ContentStyle = style(Some(Color::DarkGreen), Attributes::none());

/// crossterm leaves the colour out when `NO_COLOR` is set.
const fn style(foreground_color: Option<Color>, attributes: Attributes) -> ContentStyle {
    ContentStyle {
        foreground_color,
        background_color: None,
        underline_color: None,
        attributes,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StyledLine(pub Vec<(char, ContentStyle)>);

impl StyledLine {
    pub fn new(text: &str, style: ContentStyle) -> StyledLine {
        StyledLine::default().then(text, style)
    }

    pub fn then(mut self, text: &str, style: ContentStyle) -> StyledLine {
        self.0.extend(text.chars().map(|each| (each, style)));
        self
    }

    /// Pads or cuts the line to this width.
    pub fn fitted(mut self, width: usize) -> StyledLine {
        self.0.resize(width, (' ', PLAIN));
        self
    }
}

/// Writes `right` beside `left`, from this column.
pub fn put_beside(left: &mut Vec<StyledLine>, column: usize, right: Vec<StyledLine>) {
    left.resize(left.len().max(right.len()), StyledLine::default());
    for (line, addition) in left.iter_mut().zip(right) {
        line.0.resize(column, (' ', PLAIN));
        line.0.extend(addition.0);
    }
}

pub fn width_of(lines: &[StyledLine]) -> usize {
    lines.iter().map(|line| line.0.len()).max().unwrap_or(0)
}

/// Puts as many items on each line as fit in `columns`, with `gap` spaces between them.
pub fn wrap(
    items: impl IntoIterator<Item = StyledLine>,
    gap: usize,
    columns: usize,
) -> Vec<StyledLine> {
    let mut lines: Vec<StyledLine> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(StyledLine(line)) if line.len() + gap + item.0.len() <= columns => {
                line.resize(line.len() + gap, (' ', PLAIN));
                line.extend(item.0);
            }
            _ => lines.push(item),
        }
    }
    lines
}
