//! The fingers on the screen, each with its role.

use super::TouchStyle;
use super::buttons::{TouchButton, TouchCommand};
use crate::input::Action;
use crate::ui::MenuTarget;
use eframe::egui::{Pos2, TouchPhase, Vec2};
use std::collections::BTreeMap;

/// The stick is all the way over this far from its middle, and its middle is drawn along by a thumb that goes further.
pub(crate) const STICK_RADIUS: f32 = 40.0;
/// Within this share of its radius the stick is at rest, and from the second share on it is at full speed.
const STICK_DEAD_SHARE: f32 = 0.15;
const STICK_FULL_SHARE: f32 = 0.7;
/// A stick is held straight if it strays from an axis by less than this slope, since no thumb is exact.
const STICK_STRAIGHT_SLOPE: f32 = 0.2;
/// A finger that has moved this far is dragging, and is no tap.
const DRAG_DISTANCE: f32 = 10.0;
/// A finger on a button aims once it has moved this far.
const AIM_DISTANCE: f32 = 16.0;
/// A drag from a button aims a tile further for each of these.
const AIM_POINTS_PER_TILE: f32 = 12.0;
const SWIPE_DISTANCE: f32 = 24.0;
/// A swipe is diagonal if it is at least this steep both ways.
const SWIPE_DIAGONAL_SLOPE: f32 = 0.55;
/// A finger that stays down this long after a swipe walks on.
const SWIPE_REPEAT_SECONDS: f64 = 0.7;

/// A finger landing, moving or lifting.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub finger: u64,
    pub phase: TouchPhase,
    pub position: Pos2,
}

/// What a finger has landed on.
#[derive(Clone, Copy)]
pub(crate) enum Landing {
    /// A menu or a panel, and perhaps one of its buttons.
    Menu(Option<MenuTarget>),
    Button(TouchButton),
    World {
        style: TouchStyle,
        is_on_stick_side: bool,
    },
}

/// Where a finger aims.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TouchAim {
    /// At what is under this point of the window.
    At(Pos2),
    /// This far from the hero, in tiles.
    FromHero(glam::Vec2),
}

/// Something that a finger has just done.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Gesture {
    /// A tap on a menu or a panel, and perhaps on one of its buttons.
    MenuTap(Option<MenuTarget>),
    /// A menu or a panel was dragged this far down.
    Scroll(f32),
    Command(TouchCommand, Option<TouchAim>),
    /// A tap on the world.
    Tap(Pos2),
    /// A drag across the world has begun, which casts the first ability there.
    BeginFiring(Pos2),
    /// A swipe, as a step along each axis.
    Step(glam::Vec2),
}

/// All that the fingers are holding.
#[derive(Clone, Default)]
pub(crate) struct TouchHold {
    pub walk: glam::Vec2,
    pub actions: Vec<Action>,
    pub aim: Option<TouchAim>,
    /// The middle of the stick and the thumb on it, while there is one.
    pub stick: Option<(Pos2, Pos2)>,
}

#[derive(Clone, Copy)]
enum Role {
    /// It has not moved far, and so may yet be a tap.
    Resting(Landing),
    Scrolling,
    AimingButton(TouchButton),
    Stick {
        middle: Pos2,
    },
    Firing,
    Pointing,
    Swiped {
        at_seconds: f64,
    },
}

struct Finger {
    role: Role,
    start: Pos2,
    position: Pos2,
}

/// The fingers that are down.
#[derive(Default)]
pub(crate) struct Fingers {
    down: BTreeMap<u64, Finger>,
}

impl Fingers {
    /// Takes a finger that has landed.
    pub(crate) fn land(&mut self, touch: Touch, landing: Landing) -> Option<Gesture> {
        let finger = Finger { role: Role::Resting(landing), start: touch.position, position: touch.position };
        self.down.insert(touch.finger, finger);
        match landing {
            Landing::Button(TouchButton { command: TouchCommand::AimAndCast(_), .. }) => None,
            Landing::Button(button) => Some(Gesture::Command(button.command, None)),
            Landing::Menu(_) | Landing::World { .. } => None,
        }
    }

    /// Takes a finger that has moved.
    pub(crate) fn drag(&mut self, touch: Touch, now_seconds: f64) -> Option<Gesture> {
        let has_stick = self.down.values().any(|finger| matches!(finger.role, Role::Stick { .. }));
        let finger = self.down.get_mut(&touch.finger)?;
        let before = std::mem::replace(&mut finger.position, touch.position);
        let gesture = match finger.role {
            Role::Resting(landing) => finger.begin_dragging(landing, has_stick, now_seconds),
            Role::Scrolling => Some(Gesture::Scroll(touch.position.y - before.y)),
            _ => None,
        };
        if let Role::Stick { middle } = &mut finger.role {
            let tilt = touch.position - *middle;
            *middle = touch.position - tilt.normalized() * tilt.length().min(STICK_RADIUS);
        }
        gesture
    }

    /// Takes a finger that has lifted.
    pub(crate) fn lift(&mut self, touch: Touch) -> Option<Gesture> {
        let finger = self.down.remove(&touch.finger)?;
        match finger.role {
            Role::Resting(Landing::Menu(target)) => Some(Gesture::MenuTap(target)),
            Role::Resting(Landing::World { .. }) => Some(Gesture::Tap(finger.start)),
            Role::Resting(Landing::Button(button)) | Role::AimingButton(button) => {
                let casts = matches!(button.command, TouchCommand::AimAndCast(_));
                casts.then(|| Gesture::Command(button.command, finger.aim()))
            }
            _ => None,
        }
    }

    /// Whether a finger is down that landed on a menu or a panel.
    pub(crate) fn is_on_menu(&self, touch: Touch) -> bool {
        let role = self.down.get(&touch.finger).map(|finger| finger.role);
        matches!(role, Some(Role::Resting(Landing::Menu(_)) | Role::Scrolling))
    }

    /// Forgets a finger that the system has taken away.
    pub(crate) fn cancel(&mut self, touch: Touch) {
        self.down.remove(&touch.finger);
    }

    /// Forgets every finger, so that none goes on into another screen.
    pub(crate) fn release_all(&mut self) {
        self.down.clear();
    }

    /// All that the fingers are holding at this time.
    pub(crate) fn hold(&self, now_seconds: f64) -> TouchHold {
        let mut hold = TouchHold::default();
        for finger in self.down.values() {
            hold.aim = finger.aim().or(hold.aim);
            match finger.role {
                // Where holding repeats every ability, this would cast before it could be aimed.
                Role::Resting(Landing::Button(TouchButton { command: TouchCommand::AimAndCast(_), .. })) => {}
                Role::Resting(Landing::Button(button)) | Role::AimingButton(button) => {
                    hold.actions.push(button.command.action());
                }
                Role::Stick { middle } => {
                    hold.walk = walk_of((finger.position - middle) / STICK_RADIUS);
                    hold.stick = Some((middle, finger.position));
                }
                Role::Firing => hold.actions.push(Action::Cast(0)),
                Role::Swiped { at_seconds } if now_seconds - at_seconds >= SWIPE_REPEAT_SECONDS => {
                    hold.walk = step_of(finger.position - finger.start);
                }
                _ => {}
            }
        }
        hold
    }
}

impl Finger {
    /// Gives a finger that was resting the role of a drag, if it has moved far enough for that.
    fn begin_dragging(&mut self, landing: Landing, has_stick: bool, now_seconds: f64) -> Option<Gesture> {
        let moved = self.position - self.start;
        let needed = match landing {
            Landing::Button(_) => AIM_DISTANCE,
            Landing::World { style: TouchStyle::Swipes, .. } => SWIPE_DISTANCE,
            Landing::Menu(_) | Landing::World { .. } => DRAG_DISTANCE,
        };
        if moved.length() < needed {
            return None;
        }
        self.role = match landing {
            Landing::Menu(_) => Role::Scrolling,
            Landing::Button(button) => Role::AimingButton(button),
            Landing::World { style: TouchStyle::Swipes, .. } => Role::Swiped { at_seconds: now_seconds },
            Landing::World { style: TouchStyle::Pointer, .. } => Role::Pointing,
            Landing::World { is_on_stick_side: true, .. } if !has_stick => Role::Stick { middle: self.start },
            Landing::World { .. } => Role::Firing,
        };
        match self.role {
            Role::Scrolling => Some(Gesture::Scroll(moved.y)),
            Role::Swiped { .. } => Some(Gesture::Step(step_of(moved))),
            Role::Firing => Some(Gesture::BeginFiring(self.position)),
            _ => None,
        }
    }

    fn aim(&self) -> Option<TouchAim> {
        let moved = self.position - self.start;
        match self.role {
            Role::Firing | Role::Pointing | Role::Resting(Landing::World { style: TouchStyle::Pointer, .. }) => {
                Some(TouchAim::At(self.position))
            }
            // A finger that comes back to where it landed leaves the aim to the game again.
            Role::AimingButton(button) if moved.length() >= AIM_DISTANCE => {
                let is_cast = matches!(button.command.action(), Action::Cast(_));
                is_cast.then(|| TouchAim::FromHero(glam::vec2(moved.x, moved.y) / AIM_POINTS_PER_TILE))
            }
            _ => None,
        }
    }
}

/// The walk for a stick's tilt, which is 1 long at its rim.
fn walk_of(tilt: Vec2) -> glam::Vec2 {
    let strength = (tilt.length() - STICK_DEAD_SHARE) / (STICK_FULL_SHARE - STICK_DEAD_SHARE);
    without_slight_axis(tilt, STICK_STRAIGHT_SLOPE).normalize_or_zero() * strength.clamp(0.0, 1.0)
}

/// The step for a swipe: -1, 0 or 1 along each axis.
fn step_of(moved: Vec2) -> glam::Vec2 {
    let direction = without_slight_axis(moved, SWIPE_DIAGONAL_SLOPE);
    direction.map(|axis| if axis == 0.0 { 0.0 } else { axis.signum() })
}

/// A direction, with either of its parts dropped that is less than this share of the other.
fn without_slight_axis(direction: Vec2, slope: f32) -> glam::Vec2 {
    let least = direction.abs().max_elem() * slope;
    glam::vec2(direction.x, direction.y).map(|axis| if axis.abs() < least { 0.0 } else { axis })
}
