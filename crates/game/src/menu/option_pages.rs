//! The pages of options.

use super::page::{Command, Item, Page, PageContent};
use super::setting::Setting;
use crate::input::{Action, BindingSlot, Prompts};
use crate::storage::{Dial, Settings};
use wickmoor_quest::tables::{Lasting, Tables};
use wickmoor_sim::BookPage;

const ASSISTS_NOTE: &str = "Play the way that suits you.";
const ASSISTS_NOTE_WITH_TRIALS: &str = "Play the way that suits you. A medal won with these wears a small spark. \
    A trial can also be skipped, from its pause menu.";

/// What these pages are worked out from.
pub(super) struct OptionPages<'a> {
    pub settings: &'a Settings,
    pub prompts: &'a Prompts,
}

impl OptionPages<'_> {
    /// The page of volumes.
    pub(super) fn sound_page(&self) -> PageContent {
        let items = vec![
            dial_item("Master", Dial::Volume, self.settings.volume, ""),
            dial_item("Music", Dial::Music, self.settings.music, ""),
            dial_item("Effects", Dial::Effects, self.settings.effects, ""),
        ];
        PageContent::new("Sound", items)
    }

    /// The page of all that changes how the game looks.
    pub(super) fn picture_page(&self) -> PageContent {
        let light = match self.settings.quick_light {
            None => "Automatic",
            Some(true) => "Quick",
            Some(false) => "Fine",
        };
        let items = vec![
            switch_item("Full screen", Setting::FullScreen, self.settings.full_screen),
            dial_item("Brightness", Dial::Brightness, self.settings.brightness, ""),
            dial_item("Text size", Dial::TextSize, self.settings.text_size_percent, "%"),
            switch_item("Screen shake", Setting::Shake, self.settings.shake),
            switch_item("Flashes", Setting::Flashes, self.settings.flashes),
            Item::new("Light", Command::Adjust(Setting::Light)).with_detail(light),
        ];
        PageContent::new("Picture", items)
    }

    /// The page of all that makes the game easier.
    pub(super) fn assists_page(&self, tables: &Tables) -> PageContent {
        let mut items = vec![
            dial_item("Game speed", Dial::Speed, self.settings.speed_percent, "%"),
            dial_item("Damage taken", Dial::Damage, self.settings.damage_percent, "%"),
            switch_item("Hold to repeat", Setting::HoldToRepeat, self.settings.hold_to_repeat),
        ];
        if tables.has_extra_checkpoints {
            items.push(switch_item("Extra checkpoints", Setting::ExtraCheckpoints, self.settings.extra_checkpoints));
        }
        let note = if tables.trials().next().is_some() { ASSISTS_NOTE_WITH_TRIALS } else { ASSISTS_NOTE };
        PageContent::new("Assists", items).with_note(note)
    }

    /// Every action that the quest has a use for, with its controls on the device that was last used.
    pub(super) fn controls_page(&self, tables: &Tables) -> PageContent {
        let mut items = Vec::new();
        for action in Action::ALL.into_iter().filter(|&action| applies_to_quest(action, tables)) {
            let clash = BindingSlot::ALL.into_iter().find_map(|slot| self.prompts.bindings.clash(action, slot));
            let detail = with_clash(&self.prompts.all_names(action), clash);
            items.push(Item::link(&action.title(), Page::Binding(action)).with_detail(detail));
        }
        items.push(Item::new("Restore all defaults", Command::RestoreAllBindings));
        PageContent::new("Controls", items)
    }

    /// The three slots of one action.
    pub(super) fn binding_page(&self, action: Action) -> PageContent {
        let mut items = Vec::new();
        for slot in BindingSlot::ALL {
            let label = match slot {
                BindingSlot::Key => "Key",
                BindingSlot::OtherKey => "Other key",
                BindingSlot::Gamepad => "Gamepad",
            };
            let name = self.prompts.name_in_slot(action, slot).unwrap_or("None");
            let detail = with_clash(name, self.prompts.bindings.clash(action, slot));
            items.push(Item::link(label, Page::AwaitPress(action, slot)).with_detail(detail));
        }
        items.push(Item::new("Restore default", Command::RestoreBinding(action)));
        PageContent::new(&action.title(), items)
    }
}

/// A page of the book is of use if the quest has it. The bag's control opens the book at whichever page comes first.
fn applies_to_quest(action: Action, tables: &Tables) -> bool {
    match action {
        Action::Bag => !BookPage::all_in(tables).is_empty(),
        Action::Map => BookPage::Map.is_in(tables),
        Action::Journal => BookPage::Journal.is_in(tables),
        Action::Dodge => tables.scenes.iter().any(|scene| {
            !scene.is_template && tables[scene.hero].all_lasting().any(|word| matches!(word, Lasting::Dodge { .. }))
        }),
        _ => true,
    }
}

/// The page that leads to the others.
pub(super) fn options_page() -> PageContent {
    let items = vec![
        Item::link("Sound", Page::Sound),
        Item::link("Picture", Page::Picture),
        Item::link("Controls", Page::Controls),
        Item::link("Assists", Page::Assists),
    ];
    PageContent::new("Options", items)
}

/// A page with no items, which asks for a press.
pub(super) fn await_press_page(action: Action, slot: BindingSlot) -> PageContent {
    let note = match slot {
        BindingSlot::Gamepad => "Press a button. The one that it has clears it, and Start leaves it as it is.",
        BindingSlot::Key | BindingSlot::OtherKey => {
            "Press a key or a mouse button. The one that it has clears it, and Escape leaves it as it is."
        }
    };
    PageContent::new(&action.title(), Vec::new()).with_note(note)
}

fn dial_item(label: &str, dial: Dial, value: u8, unit: &str) -> Item {
    Item::new(label, Command::Adjust(Setting::Dial(dial))).with_detail(format!("◂ {value}{unit} ▸"))
}

fn switch_item(label: &str, setting: Setting, is_on: bool) -> Item {
    Item::new(label, Command::Adjust(setting)).with_detail(if is_on { "On" } else { "Off" })
}

/// The names of an action's controls, with a warning if another action has one of them too.
fn with_clash(names: &str, clash: Option<Action>) -> String {
    match clash {
        Some(other) => format!("{names} (clashes with {})", other.title()),
        None => names.to_owned(),
    }
}
