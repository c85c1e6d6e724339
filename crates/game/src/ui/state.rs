//! What the interface keeps from frame to frame: its font, its pictures, and where its buttons were.

use super::fonts::{QuestFont, fonts};
use super::geometry::to_egui;
use super::screen_layout::ScreenLayout;
use super::scroll::ScrollState;
use super::textures::Textures;
use crate::input::{
    Aim, Device, InputCollector, InputContext, MIN_TARGET_SIDE, PointerTarget, Prompts, TouchAim, TouchButton,
    TouchHold,
};
use crate::menu::Adjustment;
use crate::session::Session;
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

/// A button of a menu or a panel, as it was clicked or tapped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MenuTarget {
    /// Its place among the buttons of its menu or panel.
    pub index: usize,
    /// What that does to it, if it is a dial.
    pub adjustment: Adjustment,
}

/// All of the interface that outlives a frame.
pub(crate) struct UiState {
    /// The page is this many times smaller than the screen, so all on it is this many times larger.
    pub text_scale: f32,
    /// What the fingers are holding, which is drawn.
    pub touch_hold: TouchHold,
    /// The round buttons of a touch screen, as they were last drawn.
    pub touch_buttons: Vec<TouchButton>,
    /// Every button of any kind that was last drawn, with its label and its place in the window.
    pub labelled_targets: Vec<(String, Rect)>,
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
            touch_hold: TouchHold::default(),
            touch_buttons: Vec::new(),
            labelled_targets: Vec::new(),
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
    }

    /// Takes the prompts and the held keys from the input, and tells it whether those keys scroll.
    ///
    /// Call it before each frame is drawn.
    pub(crate) fn exchange_with_input(&mut self, input: &mut InputCollector) {
        self.prompts = input.prompts;
        self.scroll.key_direction = input.held_direction(InputContext::Menu).y;
        input.is_scrolling_panel = self.scroll.follows_keys;
    }

    /// Where in the window a point of a session's world was last drawn.
    pub(crate) fn position_in_window(&self, session: &Session, position_in_tiles: glam::Vec2) -> Pos2 {
        let offset_in_tiles = (position_in_tiles - session.world().stage().camera) * session.view().magnification();
        self.layout.to_window * (self.layout.screen.center() + to_egui(offset_in_tiles) * self.layout.tile_side)
    }

    /// How far from the middle of the screen a point of the window is, or else the nearest point of the screen.
    pub(crate) fn offset_in_tiles(&self, position: Pos2) -> glam::Vec2 {
        let screen = self.layout.screen;
        let offset = (screen.clamp(self.position_on_screen(position)) - screen.center()) / self.layout.tile_side;
        glam::vec2(offset.x, offset.y)
    }

    /// A finger's aim, in tiles.
    pub(crate) fn aim_of(&self, aim: TouchAim) -> Aim {
        match aim {
            TouchAim::At(position) => Aim::FromCamera(self.offset_in_tiles(position)),
            TouchAim::FromHero(offset) => Aim::FromHero(offset),
        }
    }

    /// Scrolls the open menu or panel, whose content a finger has moved this many points down.
    pub(crate) fn drag_panel(&mut self, distance: f32) {
        self.scroll.dragged_points += distance;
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
        Some(PointerTarget { offset_in_tiles: self.offset_in_tiles(position), button_index: self.button_at(position) })
    }

    /// The index of the button at this point of the window.
    pub(crate) fn button_at(&self, position: Pos2) -> Option<usize> {
        self.area_at(position).map(|area| area.index)
    }

    /// The button at this point of the window. A dial cycles, unless the point is on one of its arrows.
    pub(crate) fn target_at(&self, position: Pos2) -> Option<MenuTarget> {
        let area = self.area_at(position)?;
        let reach = |dial: Rect| if self.prompts.device == Device::Touch { MIN_TARGET_SIDE } else { dial.height() };
        let adjustment = match area.dial_in_window {
            Some(dial) if position.x >= dial.center().x => Adjustment::Increase,
            Some(dial) if position.x > dial.left() - reach(dial) => Adjustment::Decrease,
            _ => Adjustment::Cycle,
        };
        Some(MenuTarget { index: area.index, adjustment })
    }

    /// Forgets where the buttons were, so that nothing can be clicked until more are drawn.
    pub(crate) fn forget_buttons(&mut self) {
        self.buttons.clear();
        self.touch_buttons.clear();
        self.labelled_targets.clear();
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
        self.forget_buttons();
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
