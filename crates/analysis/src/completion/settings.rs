//! What a setting could be filled with, and the settings that a value could name.

use super::names::{Completer, Completion};
use super::values::{LIKELY_COLOUR, LIKELY_NUMBER, LIKELY_TEXT};
use crate::outline::{Item, Setting};
use wickmoor_quest::vocabulary::{Kind, NameKind, Part, SettingKind, WordId};
use wickmoor_syntax::Value;

impl Completer<'_> {
    /// The names that could fill a setting on a line, nearest first. A setting that holds no names has none.
    pub fn names_for_setting(&self, item: &Item, setting: Setting) -> Vec<String> {
        match setting.kind {
            SettingKind::Choice => setting.options().map(str::to_owned).collect(),
            SettingKind::Route => self.names_of_kind(item, NameKind::Marker),
            SettingKind::Marker if let Some(scene) = self.outlines.scene_filled_in(item) => self.places_in(scene),
            SettingKind::Flag => self.flag_names(item),
            SettingKind::Actor => {
                let mut names = self.names_of_kind(item, NameKind::Actor);
                names.retain(|name| self.can_appear_unfilled(name, item));
                names
            }
            kind => kind.names().map_or_else(Vec::new, |kind| self.names_of_kind(item, kind)),
        }
    }

    /// The names that could finish a word that is being typed for a setting, best first.
    pub fn complete_setting(&self, item: &Item, setting: Setting, typed_word: &str) -> Vec<Completion> {
        if setting.is_expression() {
            let condition = WordId::ScenePlace.word().part("if").filter(|_| !typed_word.is_empty());
            return condition.map_or_else(Vec::new, |part| self.complete(item, part, typed_word));
        }
        let mut names = self.names_for_setting(item, setting);
        if names.iter().any(|name| name == typed_word) {
            return Vec::new();
        }
        names.retain(|name| name.contains(typed_word));
        names.sort_by_key(|name| !name.starts_with(typed_word));
        names.into_iter().map(|name| Completion::new(name, setting.kind.name())).collect()
    }

    /// A likely value for each setting that an actor needs, as the fields of a new `place` line in `scene`. One that
    /// nothing in the quest could fill is left out.
    pub fn likely_settings(&self, scene: &Item, actor: &Item) -> String {
        let mut fields = String::new();
        for setting in self.needs_of(actor) {
            if let Some(value) = self.likely_setting(scene, setting) {
                fields += &format!(" {}={value}", setting.name());
            }
        }
        fields
    }

    /// The settings that an actor leaves for whoever places it, and cannot do without.
    fn needs_of<'a>(&'a self, actor: &'a Item) -> impl Iterator<Item = Setting<'a>> {
        let settings = self.outlines.settings_of(actor).into_iter();
        settings.filter(|setting| setting.is_needed() && actor.field(setting.name()).is_none())
    }

    fn can_appear_unfilled(&self, actor_name: &str, seen_from: &Item) -> bool {
        let actor = self.outlines.named_in("actor", actor_name, &seen_from.address.file);
        actor.is_none_or(|actor| self.needs_of(actor).next().is_none())
    }

    fn likely_setting(&self, scene: &Item, setting: Setting) -> Option<Value> {
        let text = match setting.kind {
            SettingKind::Number => return Some(Value::Number(LIKELY_NUMBER)),
            SettingKind::Switch | SettingKind::Condition => return Some(Value::Switch(true)),
            SettingKind::Text => LIKELY_TEXT.to_owned(),
            SettingKind::Colour => LIKELY_COLOUR.to_owned(),
            SettingKind::Scene => {
                let names = self.names_for_setting(scene, setting);
                names.iter().find(|name| *name != scene.title()).or(names.first())?.clone()
            }
            _ => self.names_for_setting(scene, setting).into_iter().next()?,
        };
        Some(Value::Text(text))
    }

    /// The settings whose names can be written in a part of a line.
    pub(super) fn settings_for(&self, item: &Item, part: &Part) -> Vec<Completion> {
        let mut settings = self.outlines.settings_round(item);
        let is_text = matches!(part.kind, Kind::Wording);
        settings.retain(|setting| {
            let is_inside = part.is_expression() && (!is_text || setting.kind.is_words() || setting.kind.is_term());
            is_inside || setting.kind.stands_for(part)
        });
        settings.into_iter().map(|setting| Completion::new(setting.name(), NameKind::Setting.name())).collect()
    }

    /// The names of the things in the scene that a line is in or, outside a scene, in any.
    pub(super) fn thing_names<'a>(&'a self, item: &'a Item) -> Vec<&'a str> {
        let top = self.outlines.file(&item.address.file).and_then(|file| file.at(item.address.path.get(..1)?));
        let scene = top.filter(|top| top.is(WordId::TopScene));
        let holders =
            scene.map_or_else(|| self.outlines.declarations("scene").collect(), |one| self.outlines.lineage(one));
        let mut names = Vec::new();
        for line in holders.into_iter().flat_map(|holder| &holder.children) {
            if line.address != item.address && (line.is(WordId::ScenePlace) || line.is(WordId::SceneProp)) {
                names.extend(line.text("name"));
            }
        }
        // Only the tables know of the objects on maps.
        let own_name = item.text("name");
        for compiled in self.tables.iter().flat_map(|tables| &tables.scenes) {
            if scene.is_none_or(|scene| scene.title() == compiled.declared_as) {
                let placed = compiled.placed.iter().filter_map(|placed| placed.value.name.as_deref());
                names.extend(placed.filter(|&name| Some(name) != own_name));
            }
        }
        names
    }

    /// The flags and the scenes' variables, without any actor's own.
    pub(super) fn flag_names(&self, item: &Item) -> Vec<String> {
        let lines = self.outlines.files().flat_map(Item::descendants);
        let declared = lines.filter(|line| line.is(WordId::TopFlag) || line.is(WordId::SceneVar)).map(Item::title);
        let mut names = self.with_library_names(declared.collect(), item, NameKind::Variable);
        names.dedup();
        names
    }
}
