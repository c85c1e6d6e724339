//! What the interface keeps from frame to frame: its font, its pictures, and where its buttons were.

use super::fonts::{QuestFont, fonts};
use super::geometry::to_egui;
use super::screen_layout::ScreenLayout;
use super::scroll::ScrollState;
use super::textures::Textures;
use crate::input::{InputCollector, InputContext, PointerTarget, Prompts};
use crate::menu::Adjustment;
use eframe::egui::{self, Context, Event, Modifiers, PointerButton, Pos2, Rect, accesskit, vec2};
use wickmoor_quest::tables::Tables;

/// Where a button was last drawn.
pub(super) struct ButtonArea {
    /// Its place among the buttons of its menu or panel.
    pub index: usize,
    /// What a screen reader knows it by.
    pub id: egui::Id,
    pub rect_in_window: Rect,
    /// The number and its two arrows, if the button is a dial.
    pub dial_in_window: Option<Rect>,
}

/// All of the interface that outlives a frame.
pub(crate) struct UiState {
    /// The page is this many times smaller than the screen, so all on it is this many times larger.
    pub text_scale: f32,
    pub(super) prompts: Prompts,
    pub(super) layout: ScreenLayout,
    pub(super) buttons: Vec<ButtonArea>,
    pub(super) scroll: ScrollState,
    pub(super) quest_font: QuestFont,
    pub(super) textures: Textures,
}

impl Default for UiState {
    fn default() -> Self {
        UiState {
            text_scale: 1.0,
            prompts: Prompts::default(),
            layout: ScreenLayout::UNKNOWN,
            buttons: Vec::new(),
            scroll: ScrollState::default(),
            quest_font: QuestFont::default(),
            textures: Textures::default(),
        }
    }
}

impl UiState {
    /// The state for a window that shows nothing but the game. The window is given the game's fonts.
    pub(crate) fn for_whole_window(context: &Context) -> UiState {
        context.set_fonts(fonts());
        context.options_mut(|options| options.zoom_with_keyboard = false);
        UiState::default()
    }

    /// Forgets whatever an edit of the quest has changed.
    pub(crate) fn reload(&mut self, old: &Tables, new: &Tables) {
        if old.sprites != new.sprites || old.style != new.style {
            self.textures = Textures::default();
        }
        if old.font != new.font {
            self.quest_font = QuestFont::NotLookedFor;
        }
    }

    /// Takes the prompts and the held keys from the input, and tells it whether those keys scroll.
    ///
    /// Call it before each frame is drawn.
    pub(crate) fn exchange_with_input(&mut self, input: &mut InputCollector) {
        self.prompts = input.prompts;
        self.scroll.key_direction = input.held_direction(InputContext::Menu).y;
        input.is_scrolling_panel = self.scroll.follows_keys;
    }

    /// Where in the window a point is that lies this far from the middle of the screen.
    pub(crate) fn position_in_window(&self, offset_in_tiles: glam::Vec2) -> Pos2 {
        self.layout.to_window * (self.layout.screen.center() + to_egui(offset_in_tiles) * self.layout.tile_side)
    }

    /// Where on the screen a point of the window is.
    pub(crate) fn position_on_screen(&self, position_in_window: Pos2) -> Pos2 {
        self.layout.to_window.inverse() * position_in_window
    }

    /// What is under the pointer, if this is one of the pointer's events.
    pub(crate) fn pointer_target(&self, event: &Event) -> Option<PointerTarget> {
        let (Event::PointerMoved(position) | Event::PointerButton { pos: position, .. }) = *event else {
            return None;
        };
        let screen = self.layout.screen;
        let offset = (screen.clamp(self.position_on_screen(position)) - screen.center()) / self.layout.tile_side;
        Some(PointerTarget { offset_in_tiles: glam::vec2(offset.x, offset.y), button_index: self.button_at(position) })
    }

    /// The index of the button at this point of the window.
    pub(crate) fn button_at(&self, position: Pos2) -> Option<usize> {
        self.area_at(position).map(|area| area.index)
    }

    /// What a click at this point of the window does to a dial. Away from its arrows, it cycles.
    pub(crate) fn adjustment_at(&self, position: Pos2) -> Adjustment {
        let Some(dial) = self.area_at(position).and_then(|area| area.dial_in_window) else {
            return Adjustment::Cycle;
        };
        if position.x <= dial.left() - dial.height() {
            Adjustment::Cycle
        } else if position.x < dial.center().x {
            Adjustment::Decrease
        } else {
            Adjustment::Increase
        }
    }

    /// Forgets where the buttons were, so that nothing can be clicked until more are drawn.
    pub(crate) fn forget_buttons(&mut self) {
        self.buttons.clear();
    }

    /// The same events, with each press of a button by a screen reader turned into a click on that button.
    pub(crate) fn with_screen_reader_clicks(&self, events: Vec<Event>) -> Vec<Event> {
        let mut translated = Vec::new();
        for event in events {
            let Event::AccessKitActionRequest(request) = &event else {
                translated.push(event);
                continue;
            };
            for area in &self.buttons {
                if request.action == accesskit::Action::Click && area.id.accesskit_id() == request.target_node {
                    // The left end is clear of a dial's arrows.
                    translated.extend(click_events(area.rect_in_window.left_center() + vec2(2.0, 0.0)));
                }
            }
        }
        translated
    }

    /// Forgets the last frame's buttons and scrolling, which the new frame will tell afresh.
    pub(super) fn begin_frame(&mut self, layout: ScreenLayout) {
        self.layout = layout;
        self.buttons.clear();
        self.scroll.follows_keys = false;
        self.textures.trim();
    }

    fn area_at(&self, position: Pos2) -> Option<&ButtonArea> {
        self.buttons.iter().find(|area| area.rect_in_window.contains(position))
    }
}

fn click_events(position: Pos2) -> [Event; 2] {
    [true, false].map(|pressed| Event::PointerButton {
        pos: position,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    })
}
