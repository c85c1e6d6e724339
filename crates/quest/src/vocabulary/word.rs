//! Words and their groups, and the rules that follow from a word's declaration.

use super::part::{Constant, Form, Kind, Limits, NameKind, Part, Unit};
use std::ops::Range;
use wickmoor_syntax::{Entry, Value};

include!(concat!(env!("OUT_DIR"), "/declarations.rs"));

/// What is declared about a group.
struct GroupRow {
    name: &'static str,
    help: &'static str,
    /// The positions of its words among all the words.
    words: Range<usize>,
}

/// The declaration of a word that can begin a line, or stand in an expression.
#[derive(Debug)]
pub struct Word {
    /// Its identity.
    pub id: WordId,
    /// Its spelling. Words of different groups may share one.
    pub name: &'static str,
    /// The group that it is in.
    pub group: Group,
    /// What it means, for makers.
    pub help: &'static str,
    /// The groups whose words may stand inside it.
    pub holds: &'static [Group],
    /// How often it may stand in one place.
    pub repeat: Repeat,
    /// The name of the set of words that exclude each other. For most words it is their own name.
    pub family: &'static str,
    /// Its own values and fields, followed by the fields that its whole group takes.
    pub parts: &'static [Part],
    declares: Option<NameKind>,
    opens_scope: bool,
}

/// How often a word may stand in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// Once, counting all the words of its family.
    Once,
    /// Once for each first value.
    Named,
    /// Any number of times.
    Many,
}

/// What a line sets. Of lines that have the same slot, only one can count.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub(crate) family: &'static str,
    /// The first value of a named word, and empty for any other.
    pub(crate) name: String,
}

impl Group {
    /// Its name in the reference.
    pub fn name(self) -> &'static str {
        GROUPS[self as usize].name
    }

    /// Where its words go and what they have in common, for makers.
    pub fn help(self) -> &'static str {
        GROUPS[self as usize].help
    }

    /// Its words, in the order declared.
    pub fn words(self) -> &'static [Word] {
        &WORDS[GROUPS[self as usize].words.clone()]
    }
}

impl WordId {
    /// The word's declaration.
    pub fn word(self) -> &'static Word {
        &WORDS[self as usize]
    }
}

impl Word {
    /// The part of this name.
    pub fn part(&self, name: &str) -> Option<&'static Part> {
        self.parts.iter().find(|part| part.name == name)
    }

    /// The parts that are written as `name=value`.
    pub fn fields(&self) -> impl Iterator<Item = &'static Part> + use<> {
        self.parts.iter().filter(|part| part.form == Form::Field)
    }

    /// The kind of name that its first value brings into being, if it does.
    pub fn declares(&self) -> Option<NameKind> {
        self.declares
    }

    /// Whether the states, variables, markers and grounds declared inside such a line are that line's own.
    pub fn opens_scope(&self) -> bool {
        self.opens_scope
    }

    /// Whether such a line may have settings inside it, and fields that fill them.
    pub fn has_settings(&self) -> bool {
        matches!(self.id, WordId::TopActor | WordId::ScenePlace)
    }

    /// The part that each of a line's entries gives, in order. An entry that fits no part gets `None`.
    pub fn match_entries(&self, entries: &[Entry]) -> impl Iterator<Item = Option<&'static Part>> {
        let mut ordered = self.parts.iter().filter(|part| part.form != Form::Field).peekable();
        entries.iter().map(move |entry| match &entry.name {
            Some(name) => self.fields().find(|part| part.name == name),
            None if ordered.peek()?.form == Form::Rest => ordered.peek().copied(),
            None => ordered.next(),
        })
    }

    /// What a line with this word and this first value sets. It is `None` if the line only adds to others.
    pub fn slot(&self, first_value: Option<&Value>) -> Option<Slot> {
        let name = match self.repeat {
            Repeat::Many => return None,
            Repeat::Once => String::new(),
            Repeat::Named => match first_value? {
                Value::Text(name) => name.clone(),
                Value::Number(number) => number.to_string(),
                _ => return None,
            },
        };
        Some(Slot { family: self.family, name })
    }

    /// The least that must be written, for a message: "`door AREA to=SCENE`".
    pub fn usage(&self) -> String {
        let mut usage = self.name.to_owned();
        for part in self.parts {
            if part.form != Form::Field {
                usage += &format!(" {}", part.name.to_uppercase());
            } else if part.needed {
                usage += &format!(" {}={}", part.name, part.kind.to_string().to_uppercase());
            }
        }
        format!("`{usage}`")
    }
}

/// The words of these groups, in the order declared.
pub fn words(groups: &[Group]) -> impl Iterator<Item = &'static Word> {
    Group::ALL.into_iter().filter(|group| groups.contains(group)).flat_map(Group::words)
}

/// The word of this name in these groups.
pub fn find_word(groups: &[Group], name: &str) -> Option<&'static Word> {
    words(groups).find(|word| word.name == name)
}
