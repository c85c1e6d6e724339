//! The pages of options.

use super::page::{Command, Item, Page, PageContent};
use super::setting::Setting;
use crate::input::{Action, BindingSlot, ControlNames};
use crate::storage::{Dial, Settings};
use wickmoor_assets::Typeface;
use wickmoor_quest::tables::{Lasting, Tables};
use wickmoor_sim::BookPage;
use wickmoor_translation::{Language, Phrase, Translator, has_texts_in, offered_languages};

/// What these pages are worked out from.
pub(super) struct OptionPages<'a> {
    pub settings: &'a Settings,
    pub translator: &'a Translator,
    pub controls: ControlNames<'a>,
}

impl OptionPages<'_> {
    /// The page that leads to the others.
    pub(super) fn options_page(&self) -> PageContent {
        let items = vec![
            Item::link(self.phrase(Phrase::Sound), Page::Sound),
            Item::link(self.phrase(Phrase::Picture), Page::Picture),
            Item::link(self.phrase(Phrase::Controls), Page::Controls),
            Item::link(self.phrase(Phrase::Assists), Page::Assists),
            // Its own name is beside it, for whoever cannot read the rest.
            Item::link(self.phrase(Phrase::Language), Page::Language)
                .with_detail(self.name_of(self.translator.language())),
        ];
        PageContent::new(self.phrase(Phrase::Options), items)
    }

    /// The languages that are on offer, after an item that follows the system's.
    pub(super) fn language_page(&self, follows_system: bool) -> PageContent {
        let in_use = self.phrase(Phrase::InUse);
        let system = Item::new(self.phrase(Phrase::SystemLanguage), Command::ChooseLanguage(None));
        let mut items = vec![system.with_detail(if follows_system { in_use } else { "" })];
        for (index, language) in offered_languages(self.translator.quest()).iter().enumerate() {
            let detail = if language == self.translator.language() && !follows_system {
                in_use
            } else if has_texts_in(self.translator.quest(), language) {
                ""
            } else {
                self.phrase(Phrase::MenusOnly)
            };
            items.push(Item::new(&self.name_of(language), Command::ChooseLanguage(Some(index))).with_detail(detail));
        }
        PageContent::new(self.phrase(Phrase::Language), items)
    }

    /// The page of volumes.
    pub(super) fn sound_page(&self) -> PageContent {
        let items = vec![
            self.dial_item(Phrase::MasterVolume, Dial::Volume, &self.settings.volume.to_string()),
            self.dial_item(Phrase::MusicVolume, Dial::Music, &self.settings.music.to_string()),
            self.dial_item(Phrase::EffectsVolume, Dial::Effects, &self.settings.effects.to_string()),
        ];
        PageContent::new(self.phrase(Phrase::Sound), items)
    }

    /// The page of all that changes how the game looks.
    pub(super) fn picture_page(&self) -> PageContent {
        let light = match self.settings.quick_light {
            None => Phrase::AutomaticLight,
            Some(true) => Phrase::QuickLight,
            Some(false) => Phrase::FineLight,
        };
        let items = vec![
            self.switch_item(Phrase::FullScreen, Setting::FullScreen, self.settings.full_screen),
            self.dial_item(Phrase::Brightness, Dial::Brightness, &self.settings.brightness.to_string()),
            self.dial_item(Phrase::TextSize, Dial::TextSize, &self.percent(self.settings.text_size_percent)),
            self.switch_item(Phrase::ScreenShake, Setting::Shake, self.settings.shake),
            self.switch_item(Phrase::Flashes, Setting::Flashes, self.settings.flashes),
            Item::new(self.phrase(Phrase::LightQuality), Command::Adjust(Setting::Light))
                .with_detail(self.phrase(light)),
        ];
        PageContent::new(self.phrase(Phrase::Picture), items)
    }

    /// The page of all that makes the game easier.
    pub(super) fn assists_page(&self, tables: &Tables) -> PageContent {
        let settings = self.settings;
        let mut items = vec![
            self.dial_item(Phrase::GameSpeed, Dial::Speed, &self.percent(settings.speed_percent)),
            self.dial_item(Phrase::DamageTaken, Dial::Damage, &self.percent(settings.damage_percent)),
            self.switch_item(Phrase::HoldToRepeat, Setting::HoldToRepeat, settings.hold_to_repeat),
        ];
        if tables.has_extra_checkpoints {
            items.push(self.switch_item(
                Phrase::ExtraCheckpoints,
                Setting::ExtraCheckpoints,
                settings.extra_checkpoints,
            ));
        }
        let note = if tables.trials().next().is_some() { Phrase::AssistsNoteWithTrials } else { Phrase::AssistsNote };
        PageContent::new(self.phrase(Phrase::Assists), items).with_note(self.phrase(note))
    }

    /// Every action that the quest has a use for, with its controls on the device that was last used.
    pub(super) fn controls_page(&self, tables: &Tables) -> PageContent {
        let mut items = Vec::new();
        for action in Action::ALL.into_iter().filter(|&action| applies_to_quest(action, tables)) {
            let clash =
                BindingSlot::ALL.into_iter().find_map(|slot| self.controls.prompts.bindings.clash(action, slot));
            let detail = self.with_clash(&self.controls.all_bound_to(action), clash);
            items.push(Item::link(&self.title_of(action), Page::Binding(action)).with_detail(detail));
        }
        items.push(Item::new(self.phrase(Phrase::RestoreAllDefaults), Command::RestoreAllBindings));
        PageContent::new(self.phrase(Phrase::Controls), items)
    }

    /// The three slots of one action.
    pub(super) fn binding_page(&self, action: Action) -> PageContent {
        let mut items = Vec::new();
        for slot in BindingSlot::ALL {
            let label = match slot {
                BindingSlot::Key => Phrase::Key,
                BindingSlot::OtherKey => Phrase::OtherKey,
                BindingSlot::Gamepad => Phrase::Gamepad,
            };
            let name = self.controls.in_slot(action, slot).unwrap_or(self.phrase(Phrase::NoControl));
            let detail = self.with_clash(name, self.controls.prompts.bindings.clash(action, slot));
            items.push(Item::link(self.phrase(label), Page::AwaitPress(action, slot)).with_detail(detail));
        }
        items.push(Item::new(self.phrase(Phrase::RestoreDefault), Command::RestoreBinding(action)));
        PageContent::new(&self.title_of(action), items)
    }

    /// A page with no items, which asks for a press.
    pub(super) fn await_press_page(&self, action: Action, slot: BindingSlot) -> PageContent {
        let note = match slot {
            BindingSlot::Gamepad => Phrase::PressButtonNote,
            BindingSlot::Key | BindingSlot::OtherKey => Phrase::PressKeyNote,
        };
        PageContent::new(&self.title_of(action), Vec::new()).with_note(self.phrase(note))
    }

    fn dial_item(&self, label: Phrase, dial: Dial, value: &str) -> Item {
        Item::new(self.phrase(label), Command::Adjust(Setting::Dial(dial))).with_detail(format!("◂ {value} ▸"))
    }

    fn switch_item(&self, label: Phrase, setting: Setting, is_on: bool) -> Item {
        let value = if is_on { Phrase::On } else { Phrase::Off };
        Item::new(self.phrase(label), Command::Adjust(setting)).with_detail(self.phrase(value))
    }

    /// The names of an action's controls, with a warning if another action has one of them too.
    fn with_clash(&self, names: &str, clash: Option<Action>) -> String {
        let Some(other) = clash else { return names.to_owned() };
        self.translator.sentence(Phrase::Clash.with("controls", names).with("action", self.title_of(other)))
    }

    fn name_of(&self, language: &Language) -> String {
        let typeface = Typeface::new(self.translator.fonts());
        language.name(|name| name.chars().all(|letter| typeface.has(letter)))
    }

    fn title_of(&self, action: Action) -> String {
        self.translator.sentence(action.title())
    }

    fn percent(&self, number: u8) -> String {
        self.translator.sentence(Phrase::Percent.with("number", number))
    }

    fn phrase(&self, phrase: Phrase) -> &str {
        self.translator.phrase(phrase)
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
