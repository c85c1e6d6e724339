//! The settings that a menu can change, and how each changes.

use crate::storage::{Dial, Settings};

/// One row of the options.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setting {
    Dial(Dial),
    FullScreen,
    Shake,
    Flashes,
    Light,
    HoldToRepeat,
    ExtraCheckpoints,
}

/// How the player asked for a setting to change. One that is not a number changes alike for all three.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Adjustment {
    Decrease,
    Increase,
    /// Increases it, and goes round from the most to the least.
    Cycle,
}

impl Setting {
    /// Changes this setting by one step.
    pub(crate) fn adjust(self, settings: &mut Settings, adjustment: Adjustment) {
        match self {
            Setting::Dial(dial) => turn_dial(dial, settings, adjustment),
            Setting::FullScreen => settings.full_screen = !settings.full_screen,
            Setting::Shake => settings.shake = !settings.shake,
            Setting::Flashes => settings.flashes = !settings.flashes,
            Setting::HoldToRepeat => settings.hold_to_repeat = !settings.hold_to_repeat,
            Setting::ExtraCheckpoints => settings.extra_checkpoints = !settings.extra_checkpoints,
            Setting::Light => {
                settings.quick_light = match settings.quick_light {
                    None => Some(false),
                    Some(false) => Some(true),
                    Some(true) => None,
                };
            }
        }
    }
}

fn turn_dial(dial: Dial, settings: &mut Settings, adjustment: Adjustment) {
    let range = dial.range();
    let value = settings.dial_mut(dial);
    *value = match adjustment {
        Adjustment::Cycle if *value == range.most => range.least,
        Adjustment::Cycle | Adjustment::Increase => (*value + range.step).min(range.most),
        Adjustment::Decrease => value.saturating_sub(range.step).max(range.least),
    };
}
