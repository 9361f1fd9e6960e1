//! The pieces of SVG that the charts share.

use std::fmt::Display;

use maud::{Markup, html};

use super::axis::{Axis, Percent};

/// Paths cannot hold percentages, so they are drawn on a stretched grid of this many steps a side.
pub(super) const STEPS: u32 = 200;

/// The step of that grid nearest to a place.
pub(super) fn step(place: Percent) -> u32 {
    (place.0 / 100.0 * f64::from(STEPS)).round() as u32
}

/// A path in steps, from the top left corner.
pub(super) fn stretched(class: &str, path: &str) -> Markup {
    html! {
        svg viewBox={ "0 0 " (STEPS) " " (STEPS) } preserveAspectRatio="none" {
            path class=(class) d=(path) {}
        }
    }
}

/// An upright line at each tick.
pub(super) fn uprights(axis: &Axis) -> Markup {
    let places = axis.ticks.iter().map(|tick| step(tick.place));
    let path: String = places.map(|x| format!("M{x} 0V{STEPS}")).collect();
    stretched("grid", &path)
}

/// The labels of a horizontal axis, on one baseline.
pub(super) fn labels(axis: &Axis, y: impl Display) -> Markup {
    html! {
        @for tick in &axis.ticks {
            text.tick.minor[tick.is_minor] x=(tick.place) y=(y) { (tick.label) }
        }
    }
}

/// The labels above a column of [`track`]s.
pub(super) fn ruler(axis: &Axis) -> Markup {
    html! { svg.ruler aria-hidden="true" { (labels(axis, 13)) } }
}

/// One row of a table, drawn against the axis of its [`ruler`].
pub(super) fn track(axis: &Axis, class: &str, content: Markup) -> Markup {
    html! { svg.track aria-hidden="true" { (uprights(axis)) g class=(class) { (content) } } }
}

/// A stroke along the middle of a track.
pub(super) fn span(class: &str, from: Percent, to: Percent) -> Markup {
    html! { line class=(class) x1=(from) x2=(to) y1="50%" y2="50%" {} }
}

/// The ring behind the mark of a solver in first place.
pub(super) fn ring(x: Percent, y: impl Display) -> Markup {
    html! { circle.ring cx=(x) cy=(y) r="10" {} }
}

/// The arrow that follows the mark of a lower bound.
pub(super) fn onward(x: Percent, y: impl Display) -> Markup {
    html! { use href="#onward" x=(x) y=(y) {} }
}

/// A chart with two axes, each with its title.
pub(super) fn frame(x: (&Axis, &str), y: (&Axis, &str), content: Markup) -> Markup {
    let ((x, x_title), (y, y_title)) = (x, y);
    html! {
        p.y-title { (y_title) }
        div.frame {
            svg role="img" aria-label={ (y_title) " against " (x_title) } {
                (uprights(x))
                @for tick in y.ticks.iter().filter(|tick| !tick.is_minor) {
                    @let place = tick.place.flipped();
                    line.grid x2="100%" y1=(place) y2=(place) {}
                    text.tick.left x="-9" y=(place) { (tick.label) }
                }
                g transform="translate(0 20)" { (labels(x, "100%")) }
                (content)
            }
        }
        p.x-title { (x_title) }
    }
}
