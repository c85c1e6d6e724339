//! The settings that an actor or a `place` has, and the fields that fill them.

use super::item::Item;
use super::outlines::Outlines;
use wickmoor_quest::vocabulary::{NameKind, SettingKind, WordId};
use wickmoor_syntax::Value;

/// A setting, as it is seen from one line.
#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    /// The `setting` line.
    pub declaration: &'a Item,
    /// What it is filled with.
    pub kind: SettingKind,
    /// What it holds unless the line fills it: what an ancestor fills it with, or else its default.
    pub inherited: Option<&'a Value>,
}

impl<'a> Setting<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        self.declaration.title()
    }

    /// What it is for. This may be empty.
    pub fn about(self) -> &'a str {
        self.declaration.text("about").unwrap_or("")
    }

    /// Whether the line must fill it before the actor can appear.
    pub fn is_needed(self) -> bool {
        self.inherited.is_none() && !self.declaration.is_on("optional")
    }

    /// Whether whoever places the actor is asked for it.
    pub fn is_asked_for(self) -> bool {
        self.is_needed() || self.declaration.is_on("ask")
    }

    /// Whether it is filled with an expression.
    pub fn is_expression(self) -> bool {
        matches!(self.kind, SettingKind::Number | SettingKind::Condition)
    }

    /// What it is filled with the names of, if with names.
    pub fn names(self) -> Option<NameKind> {
        if self.kind == SettingKind::Route { Some(NameKind::Marker) } else { self.kind.names() }
    }

    /// Whether its value lists several things.
    pub fn is_list(self) -> bool {
        self.declaration.is_on("many") || self.kind == SettingKind::Route
    }

    /// What a choice can be.
    pub fn options(self) -> impl Iterator<Item = &'a str> {
        self.declaration.text("options").unwrap_or("").split_whitespace()
    }
}

impl Outlines {
    /// The settings that a line declares or inherits, those of the nearest declaration first.
    pub fn settings_of<'a>(&'a self, item: &'a Item) -> Vec<Setting<'a>> {
        let mut settings: Vec<Setting> = Vec::new();
        if !item.word.is_some_and(|word| word.has_settings()) {
            return settings;
        }
        let lineage = self.lineage(item);
        for (generation, holder) in lineage.iter().enumerate() {
            for declaration in holder.children.iter().filter(|line| line.is(WordId::StatSetting)) {
                let name = declaration.title();
                let Some(kind) = declaration.text("kind").and_then(SettingKind::named) else { continue };
                if settings.iter().any(|nearer| nearer.name() == name) {
                    continue;
                }
                let filled = lineage[1..=generation].iter().find_map(|ancestor| ancestor.field(name));
                let inherited = filled.or(declaration.value("default")).map(|written| &written.value);
                settings.push(Setting { declaration, kind, inherited });
            }
        }
        settings
    }

    /// The settings that the values of a line can name: those of the actor that it is inside.
    pub(crate) fn settings_round<'a>(&'a self, item: &Item) -> Vec<Setting<'a>> {
        let scope = item.address.parent().and_then(|holder| self.scope_of(&holder));
        scope.map_or_else(Vec::new, |actor| self.settings_of(actor))
    }
}
