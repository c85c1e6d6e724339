//! The round buttons of a touch screen: one for each thing that can be done just now.

use super::MIN_TARGET_SIDE;
use crate::input::Action;
use crate::session::Session;
use eframe::egui::{Pos2, Rect, Vec2, vec2};
use wickmoor_quest::tables::{Ability, Delivery, Place, Shape};
use wickmoor_sim::{BookPage, HotbarSlot, PanelKind, UsableButtons};

/// The buttons for the right thumb lie within a square of this side, in the lower right corner.
pub(crate) const CLUSTER_SIDE: f32 = 226.0;
/// The room that the buttons in the upper right corner take from the edge.
pub(crate) const CORNER_WIDTH: f32 = MIN_TARGET_SIDE + CORNER_MARGIN;

const CORNER_MARGIN: f32 = 8.0;
/// The room from one button in the corner to the next, which has the caption of the first in it.
const CORNER_PITCH: f32 = 56.0;
const MAIN_RADIUS: f32 = 36.0;
const RADIUS: f32 = 26.0;
/// The middle of the main button, from the lower right corner.
const MAIN_CENTRE: Vec2 = vec2(-60.0, -58.0);
/// The places of the others, from the main button: a near arc of three, and a far one of four.
const DODGE_OFFSET: Vec2 = vec2(-75.0, 16.0);
const TALK_OFFSET: Vec2 = vec2(0.0, -77.0);
const SLOT_OFFSETS: [Vec2; 5] =
    [vec2(-62.0, -47.0), vec2(-137.0, 14.0), vec2(-127.0, -48.0), vec2(-94.0, -102.0), vec2(-41.0, -132.0)];
/// A finger that lands this near a button is on it.
const SLACK: f32 = 6.0;

/// What a touch button does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TouchCommand {
    /// It does an action as the finger lands, and holds it until the finger lifts.
    Press(Action),
    /// It casts a slot as the finger lifts, so that a drag can aim it first.
    AimAndCast(u8),
    /// It skips what is being watched.
    Skip,
}

/// One round button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TouchButton {
    pub command: TouchCommand,
    pub centre: Pos2,
    pub radius: f32,
}

impl TouchCommand {
    /// The action that it does, or that a key would do the same with.
    pub(crate) fn action(self) -> Action {
        match self {
            TouchCommand::Press(action) => action,
            TouchCommand::AimAndCast(slot) => Action::Cast(slot),
            TouchCommand::Skip => Action::Talk,
        }
    }

    fn for_slot(slot: &HotbarSlot) -> TouchCommand {
        if slot.ability.is_some_and(is_worth_aiming) {
            TouchCommand::AimAndCast(slot.number)
        } else {
            TouchCommand::Press(Action::Cast(slot.number))
        }
    }
}

impl TouchButton {
    /// The one of some buttons that a finger has landed on.
    pub(crate) fn under(buttons: &[TouchButton], position: Pos2) -> Option<TouchButton> {
        let gap = |button: &TouchButton| button.centre.distance(position) - button.radius;
        buttons.iter().copied().filter(|button| gap(button) <= SLACK).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}

/// Whether an ability is cast once, and goes where the player points.
fn is_worth_aiming(ability: &Ability) -> bool {
    let has_direction = match &ability.delivery {
        Delivery::Projectile(_) => true,
        Delivery::Area(area) => area.at == Place::Aim || !matches!(area.shape, Shape::Circle),
        Delivery::Caster | Delivery::Summon(_) => false,
    };
    has_direction && !ability.repeats && ability.aim.as_ref().is_none_or(|aim| *aim == Place::Aim)
}

/// The buttons that a window has while it shows a session. `usable` is what the session's hero can do.
pub(crate) fn touch_buttons(session: &Session, usable: &UsableButtons, window: Rect) -> Vec<TouchButton> {
    let mut buttons = Vec::new();
    let mut centre = window.right_top() + vec2(-1.0, 1.0) * (CORNER_MARGIN + MIN_TARGET_SIDE / 2.0);
    for command in corner_commands(session) {
        buttons.push(TouchButton { command, centre, radius: MIN_TARGET_SIDE / 2.0 });
        centre.y += CORNER_PITCH;
    }
    if !session.world().has_panel() && !session.is_showing_cinema() {
        add_hero_buttons(&mut buttons, usable, window.right_bottom() + MAIN_CENTRE);
    }
    buttons
}

fn corner_commands(session: &Session) -> Vec<TouchCommand> {
    let pause = TouchCommand::Press(Action::Pause);
    let tables = session.tables();
    let Some(panel) = session.world().panel(tables) else {
        return if session.is_showing_cinema() {
            vec![pause, TouchCommand::Skip]
        } else if BookPage::all_in(tables).is_empty() {
            vec![pause]
        } else {
            vec![pause, TouchCommand::Press(Action::Bag)]
        };
    };
    match panel.kind {
        // These fill the screen, and have their own ways out.
        PanelKind::Book(_) | PanelKind::Ask(_) => Vec::new(),
        PanelKind::Talk { .. } if !panel.choices.is_empty() => vec![pause, TouchCommand::Press(Action::Back)],
        _ => vec![pause],
    }
}

fn add_hero_buttons(buttons: &mut Vec<TouchButton>, usable: &UsableButtons, main_centre: Pos2) {
    let mut add = |command, offset: Vec2| {
        let radius = if offset == Vec2::ZERO { MAIN_RADIUS } else { RADIUS };
        buttons.push(TouchButton { command, centre: main_centre + offset, radius });
    };
    let main = usable.slots.iter().find(|slot| slot.number == 0);
    if let Some(main) = main {
        add(TouchCommand::for_slot(main), Vec2::ZERO);
    }
    if usable.can_talk {
        add(TouchCommand::Press(Action::Talk), if main.is_some() { TALK_OFFSET } else { Vec2::ZERO });
    }
    if usable.dodge.is_some() {
        add(TouchCommand::Press(Action::Dodge), DODGE_OFFSET);
    }
    for (slot, offset) in usable.slots.iter().filter(|slot| slot.number > 0).zip(SLOT_OFFSETS) {
        add(TouchCommand::for_slot(slot), offset);
    }
}
