//! All that is drawn over the world: the HUD, panels, menus and notices.
//!
//! There are three spaces. The *window* is measured in egui's points. The *screen* has the shape of the quest's view,
//! is usually 1280 by 720, and is scaled to fit the window. The *page* is what everything is laid out on: it is the
//! screen at the usual text size, and smaller, so that all on it looks larger, at a greater one. On a touch screen it
//! covers the whole window.
//!
//! A [`Canvas`] is made for each frame and draws on the page. [`UiState`] is what outlives the frame, such as where the
//! buttons were. The world holds texts only as ids and values, and they are put into words here, by a `Translator`.

mod badges;
mod book;
mod button;
mod canvas;
mod column;
mod credits;
mod fonts;
mod geometry;
mod hud;
mod menu;
mod notices;
mod page_layout;
pub mod palette;
mod panels;
mod performance;
mod pictures;
mod plate;
mod play;
mod screen_layout;
mod scroll;
mod state;
mod text_style;
mod textures;
mod timeline;
mod touch;

pub(crate) use book::page_title;
pub(crate) use canvas::Canvas;
pub(crate) use credits::draw_credits_page;
pub use fonts::fonts;
pub(crate) use menu::{draw_menu_page, draw_title_screen};
pub(crate) use notices::draw_notices;
pub(crate) use performance::draw_performance;
pub(crate) use play::{draw_overlays, draw_world};
pub(crate) use state::{MenuTarget, UiState};
pub(crate) use timeline::{Timeline, TimelineButton, timeline_track};
pub(crate) use touch::draw_touch_controls;
