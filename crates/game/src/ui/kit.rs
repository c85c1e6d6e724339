//! What the page keeps from frame to frame: its type, its pictures, and where its buttons were.

use super::SCREEN;
use crate::input::Prompts;
use eframe::egui::emath::TSTransform;
use eframe::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use eframe::egui::{self, Event, FontData, FontFamily, Pos2, Rect, accesskit, vec2};
use std::collections::HashMap;
use std::sync::Arc;
use wickmoor_quest::tables::{SpriteId, Tables};
use wickmoor_view::TILE;

pub(super) struct Choice {
    pub n: usize,
    pub id: egui::Id,
    /// In the window, as is `dial`, the value between its arrows.
    pub rect: Rect,
    pub dial: Option<Rect>,
}

/// Of the panel that is too tall for the page, if there is one.
#[derive(Default)]
pub(crate) struct Scroll {
    pub(super) offset: f32,
    /// The height of what is scrolled, and the button in it that had the cursor.
    pub(super) of: (f32, Option<usize>),
    /// It has no list to follow, so up and down move it; and how hard they now do.
    pub is_by_keys: bool,
    pub push: f32,
}

pub(crate) struct Kit {
    pub(super) pictures: HashMap<(SpriteId, u32), Option<egui::TextureHandle>>,
    /// From the screen of 1280 by 720 to the window.
    pub(super) to_window: TSTransform,
    pub(super) choices: Vec<Choice>,
    /// The quest's own font, once it has been looked for.
    font: Option<Option<FontFamily>>,
    /// The page is this many times smaller than the screen, so all on it is larger.
    pub text_size: f32,
    pub prompts: Prompts,
    pub scroll: Scroll,
}

impl Default for Kit {
    fn default() -> Self {
        let (pictures, to_window, choices, prompts, scroll) = Default::default();
        Kit { pictures, to_window, choices, font: None, text_size: 1.0, prompts, scroll }
    }
}

/// The game's type, which goes by the names `plain` and `bold`.
pub fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::empty();
    for (name, data) in [("plain", dejavu::serif::regular()), ("bold", dejavu::serif::bold())] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(data)));
        fonts.families.insert(FontFamily::Name(name.into()), vec![name.into()]);
    }
    fonts
        .families
        .extend([FontFamily::Proportional, FontFamily::Monospace].map(|family| (family, vec!["plain".into()])));
    fonts
}

impl Kit {
    pub(crate) fn new(ctx: &egui::Context) -> Kit {
        ctx.set_fonts(fonts());
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        Kit::default()
    }

    /// Readies a window for drawing worlds and pages.
    pub(crate) fn install(context: &eframe::CreationContext) -> Result<Kit, String> {
        wickmoor_view::install(context.wgpu_render_state.as_ref().ok_or("there is no graphics adapter")?);
        Ok(Kit::new(&context.egui_ctx))
    }

    /// Call when the quest is exchanged for an edit of it.
    pub(crate) fn reload(&mut self, old: &Tables, new: &Tables) {
        if old.sprites != new.sprites {
            self.pictures.clear();
        }
        self.font.take_if(|_| old.font != new.font);
    }

    /// Letters that the quest's font lacks are taken from the game's.
    pub(super) fn own_font(&mut self, ctx: &egui::Context, q: &Tables) -> Option<FontFamily> {
        let add = || {
            let bytes = &wickmoor_view::own_font(q)?.bytes;
            let name = format!("{:x}", xxhash_rust::xxh3::xxh3_64(bytes));
            let family = FontFamily::Name(name[..].into());
            for (name, data, priority) in [
                (format!("below {name}"), FontData::from_static(dejavu::serif::regular()), FontPriority::Lowest),
                (name, FontData::from_owned(bytes.to_vec()), FontPriority::Highest),
            ] {
                ctx.add_font(FontInsert {
                    name,
                    data,
                    families: vec![InsertFontFamily { family: family.clone(), priority }],
                });
            }
            Some(family)
        };
        self.font.get_or_insert_with(add).clone().filter(|family| ctx.fonts(|fonts| fonts.families().contains(family)))
    }

    /// Where in the window a point is that lies this many tiles from the middle.
    pub(crate) fn in_window(&self, tiles: glam::Vec2) -> Pos2 {
        self.to_window * (SCREEN.center() + vec2(tiles.x, tiles.y) * TILE)
    }

    pub(crate) fn on_screen(&self, pointer: Pos2) -> Pos2 {
        self.to_window.inverse() * pointer
    }

    pub(crate) fn tiles_from_middle(&self, pointer: Pos2) -> glam::Vec2 {
        let offset = (SCREEN.clamp(self.on_screen(pointer)) - SCREEN.center()) / TILE;
        glam::vec2(offset.x, offset.y)
    }

    fn under(&self, pointer: Pos2) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.rect.contains(pointer))
    }

    pub(crate) fn choice_at(&self, pointer: Pos2) -> Option<usize> {
        self.under(pointer).map(|choice| choice.n)
    }

    /// -1 or 1 on a dial's arrows, and otherwise 0.
    pub(crate) fn arrow_at(&self, pointer: Pos2) -> i8 {
        let dial =
            self.under(pointer).and_then(|choice| choice.dial).filter(|dial| pointer.x > dial.left() - dial.height());
        dial.map_or(0, |dial| (pointer.x - dial.center().x).signum() as i8)
    }

    /// So that a double click does not land on a page that has not been drawn yet.
    pub(crate) fn forget_choices(&mut self) {
        self.choices.clear();
    }

    /// A screen reader's press of a button becomes a click on it. Other events are as they were.
    pub(crate) fn as_clicks(&self, event: Event) -> Vec<Event> {
        let Event::AccessKitActionRequest(request) = &event else { return vec![event] };
        let is_meant = |choice: &&Choice| {
            request.action == accesskit::Action::Click && choice.id.accesskit_id() == request.target_node
        };
        let click = |pos, pressed| Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        let spots = self.choices.iter().filter(is_meant).map(|choice| choice.rect.left_center() + vec2(2.0, 0.0));
        spots.flat_map(|at| [click(at, true), click(at, false)]).collect()
    }
}
