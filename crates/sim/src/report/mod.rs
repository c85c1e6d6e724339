//! The world as the player is to see it. Nothing here changes anything.

mod figure;
mod hud;
mod insight;
mod panel;

pub use figure::{Figure, Mood, Pose};
pub use hud::{Hud, Omen, Slot, Widget};
pub use insight::Insight;
pub use panel::{Panel, PanelKind, Results};

/// A number as players read it: whole, or to one decimal place.
pub fn figure(number: f64) -> String {
    let text = format!("{number:.1}");
    if text == "-0.0" {
        return "0".to_owned();
    }
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}
