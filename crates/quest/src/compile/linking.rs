//! Joining libraries to the quest, before anything is inherited or declared.
//!
//! A library's declarations get their full names, and so does each `extends=`. Every other name stays as it is written,
//! and is resolved by its span when it is compiled, since a line may be inherited by, or filled in from, another file.

use crate::libraries::{Libraries, QUEST_PREFIX, SEPARATOR};
use crate::line::{Line, PartValue, TypedLine};
use crate::source::Source;
use crate::tables::SavedName;
use crate::vocabulary::{Form, Kind, NameKind, Repeat, WordId};
use crate::words::top;
use wickmoor_syntax::Value;

/// What is needed to link the lines of one file.
pub(super) struct Linker<'a> {
    pub source: &'a Source,
    pub libraries: &'a Libraries,
    pub path: &'a str,
}

impl Linker<'_> {
    pub(super) fn link(&self, lines: &mut Vec<Line>) {
        if self.libraries.is_empty() {
            return;
        }
        for line in lines.iter_mut() {
            self.link_parent(line);
        }
        if self.prefix().is_empty() {
            return;
        }
        // What a quest has only one of, such as its `quest` line, is for the quest to say.
        lines.retain(|line| line.word.repeat != Repeat::Once);
        for line in lines {
            self.name_in_full(line);
            self.link_files(line);
        }
    }

    fn prefix(&self) -> &str {
        self.libraries.prefix_of(self.path)
    }

    fn link_parent(&self, line: &mut Line) {
        let own_name = line.values.iter().find(|given| given.part.form != Form::Field).map(|given| given.value.clone());
        let Some(given) = line.values.iter_mut().find(|given| given.part.name == top::Actor::EXTENDS) else { return };
        let Some((kind, written)) = given.part.names.zip(given.value.text()) else { return };
        // Nothing can extend itself, so its own name there means a library's namesake.
        if own_name.as_ref() == Some(&given.value)
            && let Some(namesake) = self.libraries.namesake(kind, written, self.path)
        {
            given.value = Value::Text(namesake);
            return;
        }
        let is_own = self.libraries.is_own(kind, written, self.path);
        if !is_own && self.libraries.offers(kind, written, self.path).len() != 1 {
            return;
        }
        // A sprite's lines suit its own parent's picture, and might not suit a replacement.
        let parent = if kind == NameKind::Sprite && is_own {
            format!("{}{written}", self.prefix())
        } else {
            self.libraries.full_name(kind, written, self.path).into_owned()
        };
        let needs_prefix = !self.prefix().is_empty() && !parent.contains(SEPARATOR);
        given.value = Value::Text(if needs_prefix { format!("{QUEST_PREFIX}{parent}") } else { parent });
    }

    /// Gives a library's declaration its full name, and likewise any other name in it that saves can hold.
    fn name_in_full(&self, line: &mut Line) {
        if line.word.repeat == Repeat::Named {
            self.add_prefix(line, 0);
        }
        if line.word.id == WordId::TopScene {
            for variable in line.lines.iter_mut().filter(|inner| inner.word.id == WordId::SceneVar) {
                self.add_prefix(variable, 0);
            }
        }
        if top::Renamed::of(line).is_some_and(|renamed| renamed.kind() != SavedName::Marker) {
            self.add_prefix(line, 1);
            self.add_prefix(line, 2);
        }
    }

    fn add_prefix(&self, line: &mut Line, part_index: usize) {
        let part = &line.word.parts[part_index];
        if let Some(given) = line.values.iter_mut().find(|given| given.is_for(part))
            && let Value::Text(name) = &mut given.value
        {
            name.insert_str(0, self.prefix());
        }
    }

    /// Makes the paths in a library's declaration start from the quest's folder.
    fn link_files(&self, line: &mut Line) {
        for given in line.values.iter_mut().filter(|given| given.part.name == top::Sound::FILE) {
            if line.word.id == WordId::TopSprite {
                self.link_picture(given);
            } else {
                self.link_file(given);
            }
        }
        let inner_values = line.lines.iter_mut().flat_map(|inner| &mut inner.values);
        for given in inner_values.filter(|given| given.part.kind == Kind::File) {
            self.link_file(given);
        }
    }

    fn link_file(&self, given: &mut PartValue) {
        if let Some(written) = given.value.text() {
            given.value = Value::Text(self.path_of(written));
        }
    }

    fn path_of(&self, written: &str) -> String {
        self.source.path_from(self.libraries.folder_of(self.path), written)
    }

    /// A sprite's `file=` may be a picture's name, in place of a path.
    fn link_picture(&self, given: &mut PartValue) {
        let Some(written) = given.value.text() else { return };
        let path = self.path_of(written);
        if self.source.index_of(&path).is_some() {
            given.value = Value::Text(path);
        } else if self.libraries.is_own(NameKind::Sprite, written, self.path) {
            given.value = Value::Text(format!("{}{written}", self.prefix()));
        }
    }
}
