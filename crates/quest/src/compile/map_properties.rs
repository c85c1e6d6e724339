//! The properties of a map's objects, as the lines and fields that they stand for.

use super::compiler::Compiler;
use super::expr::is_reserved;
use super::facing;
use super::map_files::MapFile;
use super::map_nodes::{as_field, given_property, node, property_value, text};
use super::spelling::{folded, hyphenated};
use crate::diagnostic::Code;
use crate::faults::{Fault, Faults};
use crate::line::Line;
use crate::matcher::Matcher;
use crate::span::Span;
use crate::vocabulary::{self, Group, Kind, NameKind, Part, Word, WordId};
use crate::words::{scene, stat};
use wickmoor_syntax::{Entry, Node, clip};
use wickmoor_tilemap::{MapObject, Property};

const SETTING_GROUPS: [Group; 2] = [Group::Stat, Group::Lasting];
/// The kinds of declared thing that a property can name.
const NAMED_KINDS: [NameKind; 4] = [NameKind::Sprite, NameKind::Dialogue, NameKind::Music, NameKind::Ability];

impl Compiler<'_> {
    /// The field `if=` for an object that has that property.
    pub(super) fn condition_field(&mut self, object: &MapObject, map: &MapFile) -> Option<Entry> {
        let property = given_property(object, scene::Place::IF)?;
        self.faults.note_property(map.span(&property.span), &property.name);
        Some(as_field(scene::Place::IF, expression(property)))
    }

    /// The line by which a property sets one of an actor's variables, stats or lasting words, if it is named for one.
    pub(super) fn property_line(
        &mut self,
        property: &Property,
        actor: &Line,
        object: &MapObject,
        map: &MapFile,
    ) -> Option<Node> {
        if property.value.trim().is_empty() {
            return None;
        }
        let wanted = folded(&property.name);
        let variables = || actor.each::<stat::Var>().map(|var| var.name().text_or_empty());
        let variable = variables().find(|&name| name == property.name);
        let setting = match variable.or_else(|| variables().find(|name| folded(name) == wanted)) {
            Some(name) => node(WordId::StatVar, vec![text(name, &object.span), expression(property)], object),
            None => self.word_setting(property, object, map)?,
        };
        self.faults.note_property(map.span(&property.span), &property.name);
        Some(setting)
    }

    /// The line for a property that has the name of a word. If the word cannot take its value, it is likely meant for
    /// some other game, and is left out with a warning.
    fn word_setting(&mut self, property: &Property, object: &MapObject, map: &MapFile) -> Option<Node> {
        let word = word_for(property)?;
        let value = word.parts.first().map_or(property_value(property), |part| self.value_for(part, property));
        let setting = Node { name_span: property.span.clone(), ..node(word.id, vec![value], object) };
        let mut trial = Faults::default();
        let lines =
            Matcher { file: map.file, faults: &mut trial }.lines(std::slice::from_ref(&setting), &SETTING_GROUPS);
        let fault = trial.into_first_error().or_else(|| self.unknown_name_in(lines.first()?));
        let Some(fault) = fault.or_else(|| facing::fault_of(lines.first()?)) else {
            return Some(setting);
        };
        if self.trail.ignored_properties.insert((map.file, property.name.clone())) {
            let prefix = format!("the property `{}` is ignored", clip(&property.name));
            self.faults.add_warning(fault.prefixed(&prefix).with_code(Code::UNUSED_OBJECT));
        }
        None
    }

    /// A property's value, spelt as the part needs it.
    fn value_for(&self, part: &Part, property: &Property) -> Entry {
        let respelt = hyphenated(&property.value);
        let needs_respelling = match part.kind {
            Kind::Amount => return expression(property),
            Kind::Choice(choices) => choices.contains(&respelt.as_str()),
            _ => part
                .names
                .is_some_and(|kind| !self.is_declared(kind, &property.value) && self.is_declared(kind, &respelt)),
        };
        if needs_respelling { text(&respelt, &property.span) } else { property_value(property) }
    }

    fn is_declared(&self, kind: NameKind, name: &str) -> bool {
        if kind == NameKind::Sprite {
            self.find_sprite(name, Span::NOWHERE).is_some()
        } else {
            self.names.find(kind, name).is_some()
        }
    }

    /// The fault of a line whose value names something that the quest lacks.
    fn unknown_name_in(&mut self, line: &Line) -> Option<Fault> {
        let given = line.values.first()?;
        let kind = given.part.names.filter(|kind| NAMED_KINDS.contains(kind))?;
        let name = given.value.text().filter(|name| !self.is_declared(kind, name))?;
        Some(self.faults.no_such(given.span, kind.name(), name, self.names.all(kind)))
    }
}

/// The stat or the lasting word that a property is named for.
pub(super) fn word_for(property: &Property) -> Option<&'static Word> {
    let word = vocabulary::find_word(&SETTING_GROUPS, &hyphenated(&property.name));
    word.filter(|word| !matches!(word.id, WordId::StatVar | WordId::StatSetting))
}

/// A property's value as an expression. Plain words with spaces between them, such as `Iron Key`, are one name.
pub(super) fn expression(property: &Property) -> Entry {
    let words: Vec<&str> = property.value.split_whitespace().collect();
    let is_plain = |word: &&str| word.chars().all(char::is_alphanumeric) && !is_reserved(word);
    let is_one_name = words.len() > 1 && words.iter().all(is_plain);
    if is_one_name { text(&words.join("-"), &property.span) } else { property_value(property) }
}
