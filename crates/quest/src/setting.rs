//! An actor's settings, and the values that they are filled with.

use crate::line::PartValue;
use crate::span::Span;
use crate::vocabulary::SettingKind;
use std::collections::BTreeMap;
use std::sync::Arc;
use wickmoor_syntax::Value;

/// A field of a `place` or an `actor` line that is none of its word's own, and so must name a setting.
#[derive(Clone, Debug)]
pub(crate) struct Fill {
    pub name: String,
    pub value: Value,
    /// Where it is written, with its name.
    pub span: Span,
    /// Whether it is written on an ancestor's line.
    pub is_inherited: bool,
}

/// A setting as it is for one kind of actor.
#[derive(Debug)]
pub(crate) struct Setting {
    pub name: String,
    pub kind: SettingKind,
    /// What a choice can be.
    pub options: Vec<String>,
    /// Whether the lines that mention it are repeated for each value.
    pub is_many: bool,
    /// There are none if it is unfilled, or was filled wrongly.
    pub values: Vec<SettingValue>,
}

/// One value of a setting.
#[derive(Clone, Debug)]
pub(crate) struct SettingValue {
    /// The value, with the place of the whole list that it is in.
    pub given: PartValue,
    /// The byte of that list's text at which it begins.
    pub offset: usize,
}

/// The settings that a line can name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    by_name: Arc<BTreeMap<String, Setting>>,
    /// Which repetition of the line this is, from 0.
    step: usize,
}

/// Where a value comes from, which decides what the names in it can mean.
#[derive(Clone, Debug, Default)]
pub(crate) enum Origin {
    /// It is written where there are no settings.
    #[default]
    Plain,
    /// It is written in an actor that has these settings.
    Among(Settings),
    /// It fills a setting. Whoever wrote it may not know the actor's variables, so they hide no other name.
    Filled,
}

impl Settings {
    pub(crate) fn new(settings: Vec<Setting>) -> Settings {
        let by_name = settings.into_iter().map(|setting| (setting.name.clone(), setting)).collect();
        Settings { by_name: Arc::new(by_name), step: 0 }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Setting> {
        self.by_name.get(name)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Setting> {
        self.by_name.values()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    /// The same settings, for one repetition of a line.
    pub(crate) fn at_step(&self, step: usize) -> Settings {
        Settings { step, ..self.clone() }
    }

    /// A setting's value in this repetition. A list that is too short repeats its last.
    pub(crate) fn value_of<'a>(&self, setting: &'a Setting) -> Option<&'a SettingValue> {
        setting.values.get(self.step).or(setting.values.last())
    }
}

impl PartValue {
    /// The settings that it can name.
    pub(crate) fn settings(&self) -> Option<&Settings> {
        if let Origin::Among(settings) = &self.origin { Some(settings) } else { None }
    }

    /// The setting whose name is the whole of it.
    pub(crate) fn setting(&self) -> Option<&Setting> {
        self.settings()?.get(self.value.text()?.trim())
    }

    pub(crate) fn is_filled(&self) -> bool {
        matches!(self.origin, Origin::Filled)
    }
}
