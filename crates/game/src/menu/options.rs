//! The pages of options.

use super::{Facts, Item, Order, Page, item, open};
use crate::input::{ACTS, PAD};
use crate::storage::{Dial, Settings};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setting {
    Dial(Dial),
    FullScreen,
    Shake,
    Flashes,
    Light,
    HoldToRepeat,
}

impl Setting {
    /// `by` is -1 or 1 from the arrows, or 0 for a press, which goes up and round.
    pub(crate) fn adjust(self, settings: &mut Settings, by: i8) {
        match self {
            Setting::Dial(dial) => {
                let (value, [least, most, step]) = settings.dial(dial);
                *value = match by {
                    0 if *value == most => least,
                    0.. => (*value + step).min(most),
                    _ => value.saturating_sub(step).max(least),
                }
            }
            Setting::FullScreen => settings.full_screen ^= true,
            Setting::Shake => settings.shake ^= true,
            Setting::Flashes => settings.flashes ^= true,
            Setting::Light => {
                settings.quick_light = settings.quick_light.map_or(Some(false), |quick| (!quick).then_some(true))
            }
            Setting::HoldToRepeat => settings.hold_to_repeat ^= true,
        }
    }
}

fn dial(label: &str, dial: Dial, value: u8, unit: &str) -> Item {
    Item { detail: format!("◂ {value}{unit} ▸"), ..item(label, Order::Adjust(Setting::Dial(dial))) }
}

fn switch(label: &str, setting: Setting, on: bool) -> Item {
    Item { detail: if on { "On" } else { "Off" }.into(), ..item(label, Order::Adjust(setting)) }
}

impl Facts<'_> {
    /// A title, a note, and the items.
    pub(super) fn options(&self, page: Page) -> (&'static str, &'static str, Vec<Item>) {
        let it = self.settings;
        match page {
            Page::Sound => (
                "Sound",
                "",
                vec![
                    dial("Master", Dial::Volume, it.volume, ""),
                    dial("Music", Dial::Music, it.music, ""),
                    dial("Effects", Dial::Effects, it.effects, ""),
                ],
            ),
            Page::Picture => (
                "Picture",
                "",
                vec![
                    switch("Full screen", Setting::FullScreen, it.full_screen),
                    dial("Brightness", Dial::Brightness, it.brightness, ""),
                    dial("Text size", Dial::TextSize, it.text_size, "%"),
                    switch("Screen shake", Setting::Shake, it.shake),
                    switch("Flashes", Setting::Flashes, it.flashes),
                    Item {
                        detail: it.quick_light.map_or("Automatic", |quick| if quick { "Quick" } else { "Fine" }).into(),
                        ..item("Light", Order::Adjust(Setting::Light))
                    },
                ],
            ),
            Page::Assists => (
                "Assists",
                "Play the way that suits you. A medal won with these wears a small spark. A trial can also be skipped, from its pause menu.",
                vec![
                    dial("Game speed", Dial::Speed, it.speed, "%"),
                    dial("Damage taken", Dial::Damage, it.damage, "%"),
                    switch("Hold to repeat", Setting::HoldToRepeat, it.hold_to_repeat),
                ],
            ),
            Page::Controls => {
                let row = |n: usize| {
                    let rival = (0..=PAD).find_map(|place| self.prompts.bindings.rival(n, place));
                    Item { detail: clashing(self.prompts.all(ACTS[n].act), rival), ..open(ACTS[n].title, Page::Act(n)) }
                };
                let restore = item("Restore all defaults", Order::Restore(None));
                ("Controls", "", (0..ACTS.len()).map(row).chain([restore]).collect())
            }
            Page::Act(n) => {
                let (bindings, restore) = (&self.prompts.bindings, item("Restore default", Order::Restore(Some(n))));
                let row = |(place, label): (usize, &str)| {
                    let name = bindings.0[n][place].and_then(|switch| self.prompts.name(switch)).unwrap_or("None");
                    Item {
                        detail: clashing(name.into(), bindings.rival(n, place)),
                        ..open(label, Page::Press(n, place))
                    }
                };
                (
                    ACTS[n].title,
                    "",
                    ["Key", "Other key", "Gamepad"].into_iter().enumerate().map(row).chain([restore]).collect(),
                )
            }
            Page::Press(n, PAD) => (
                ACTS[n].title,
                "Press a button. The one that it has clears it, and Start leaves it as it is.",
                Vec::new(),
            ),
            Page::Press(n, _) => (
                ACTS[n].title,
                "Press a key or a mouse button. The one that it has clears it, and Escape leaves it as it is.",
                Vec::new(),
            ),
            _ => {
                let pages = [
                    ("Sound", Page::Sound),
                    ("Picture", Page::Picture),
                    ("Controls", Page::Controls),
                    ("Assists", Page::Assists),
                ];
                ("Options", "", pages.map(|(label, page)| open(label, page)).into())
            }
        }
    }
}

fn clashing(names: String, rival: Option<&str>) -> String {
    rival.map_or(names.clone(), |rival| format!("{names} (clashes with {rival})"))
}
