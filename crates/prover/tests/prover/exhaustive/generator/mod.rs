//! A tiny quest for each seed.
//!
//! A scene is a few *sites* on a grid, joined by corridors that are three cells long and one cell wide. A thing stands
//! on a site or in the middle of a corridor, so things are too far apart to be reached two at a time, and a hero in
//! real time can do nothing between cells that it cannot do from their middles.
//!
//! `layout` digs the scenes and joins them. `obstacles` fills some corridors, and asks `switches` for whatever opens
//! them. `extras` fills some of the sites that are left. All of them write in a `Draft`.

mod draft;
mod extras;
mod layout;
mod obstacles;
mod switches;

use super::files::Files;
use draft::Draft;

/// The quest of a seed.
pub(super) fn generate(seed: u64) -> Files {
    let mut draft = Draft::new(seed);
    layout::dig(&mut draft);
    for _ in 0..draft.between(2, 4) {
        obstacles::add(&mut draft);
    }
    for _ in 0..draft.between(1, 2) {
        extras::add(&mut draft);
    }
    draft.into_files()
}
