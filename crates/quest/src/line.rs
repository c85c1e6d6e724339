//! Lines: syntax that has been matched against the vocabulary. Every word is known, and every fixed value is of its
//! kind or marked as broken. The compiler reads a line's parts through the types in `words`.

use crate::literal;
use crate::setting::{Fill, Origin};
use crate::span::Span;
use crate::tables::Colour;
use crate::vocabulary::{self, Group, Kind, NameKind, Part, Slot, Word, WordId};
use glam::UVec2;
use std::marker::PhantomData;
use std::sync::LazyLock;
use wickmoor_syntax::Value;

/// For each word, in the order of their ids, a line that has only the word's defaults.
static DEFAULT_LINES: LazyLock<Vec<Line>> =
    LazyLock::new(|| vocabulary::words(&Group::ALL).map(|word| Line::new(word, Span::NOWHERE, Vec::new())).collect());

/// A word with its values, and the lines inside its braces.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub word: &'static Word,
    /// Where the word is written.
    pub span: Span,
    /// The values as written, followed by the defaults of the parts that were left out.
    pub values: Vec<PartValue>,
    pub lines: Vec<Line>,
    /// The fields that fill settings.
    pub fills: Vec<Fill>,
    /// The object of a map that this line stands for, if it was not written in a `.kdl` file.
    pub object: Option<Box<ObjectIdentity>>,
}

/// What a map's editor knows an object by, and how large it is there.
#[derive(Clone, Debug)]
pub(crate) struct ObjectIdentity {
    pub name: Option<String>,
    pub id: Option<String>,
    /// The name by which other objects' properties point to it, if any does.
    pub pointed_name: Option<String>,
    /// The tiles that it covers each way, if its actor is to block those.
    pub block_size: Option<UVec2>,
    pub near_misses: Vec<NearMiss>,
}

/// A property of an object that does nothing, and is named nearly as one of its actor's settings is.
#[derive(Clone, Debug)]
pub(crate) struct NearMiss {
    pub property: String,
    pub setting: String,
    pub span: Span,
}

/// A value, with the part that it is given for.
#[derive(Clone, Debug)]
pub(crate) struct PartValue {
    pub part: &'static Part,
    pub value: Value,
    /// Where it is written, with any `name=`. For a default, it is where the line's word is.
    pub span: Span,
    pub origin: Origin,
}

/// A type in `words` that stands for a line with one particular word.
pub(crate) trait TypedLine<'a>: Sized {
    const ID: WordId;

    /// Wraps a line that is known to have the word.
    fn wrap(line: &'a Line) -> Self;

    /// The line as this type, if it has the word.
    fn of(line: &'a Line) -> Option<Self> {
        (line.word.id == Self::ID).then(|| Self::wrap(line))
    }
}

impl PartValue {
    pub(crate) fn new(part: &'static Part, value: Value, span: Span) -> PartValue {
        PartValue { part, value, span, origin: Origin::Plain }
    }

    pub(crate) fn is_for(&self, part: &Part) -> bool {
        std::ptr::eq(self.part, part)
    }
}

impl Line {
    /// A line with these values, and the defaults of all other parts.
    pub(crate) fn new(word: &'static Word, span: Span, mut values: Vec<PartValue>) -> Line {
        for part in word.parts {
            if !values.iter().any(|given| given.is_for(part))
                && let Some(value) = part.default_value()
            {
                values.push(PartValue::new(part, value, span));
            }
        }
        Line { word, span, values, lines: Vec::new(), fills: Vec::new(), object: None }
    }

    /// A copy without the lines inside it.
    pub(crate) fn head(&self) -> Line {
        let Line { word, span, values, fills, object, lines: _ } = self;
        Line {
            word,
            span: *span,
            values: values.clone(),
            lines: Vec::new(),
            fills: fills.clone(),
            object: object.clone(),
        }
    }

    /// The number of its lines and values, at any depth.
    pub(crate) fn size(&self) -> usize {
        1 + self.values.len() + self.fills.len() + self.lines.iter().map(Line::size).sum::<usize>()
    }

    /// What it sets, for telling whether another line sets the same.
    pub(crate) fn slot(&self) -> Option<Slot> {
        let first = self.word.parts.first().and_then(|_| self.name::<()>().given);
        self.word.slot(first.map(|given| &given.value))
    }

    /// What is given for the word's part at this position.
    pub(crate) fn argument<K>(&self, index: usize) -> Argument<'_, K> {
        let part = &self.word.parts[index];
        let given = self.values.iter().find(|given| given.is_for(part) && !matches!(given.value, Value::Broken));
        Argument { line: self, part, given, kind: PhantomData }
    }

    /// Its first value, which for a declaration is the name that it declares. The word must have a part.
    pub(crate) fn name<K>(&self) -> Argument<'_, K> {
        self.argument(0)
    }

    /// The state that an actor, a scene, a state or a history begins in, if it names one. It may be inherited from a
    /// line with another word.
    pub(crate) fn initial_state(&self) -> Option<&PartValue> {
        self.values.iter().find(|given| given.part.kind == Kind::Reference(NameKind::State))
    }

    /// The lines directly inside it that have one word.
    pub(crate) fn each<'a, T: TypedLine<'a>>(&'a self) -> impl Iterator<Item = T> {
        self.lines.iter().filter_map(T::of)
    }

    /// The first line directly inside it that has one word.
    pub(crate) fn find<'a, T: TypedLine<'a>>(&'a self) -> Option<T> {
        self.each().next()
    }

    /// The first line directly inside it that has one word, or else a line with that word's defaults.
    pub(crate) fn find_or_default<'a, T: TypedLine<'a>>(&'a self) -> T {
        self.find().unwrap_or_else(|| T::wrap(&DEFAULT_LINES[T::ID as usize]))
    }
}

/// What a line gives for one part, which may be nothing. `K` is the part's kind, from `words::kinds`.
pub(crate) struct Argument<'a, K> {
    line: &'a Line,
    pub part: &'static Part,
    /// `None` if it was left out and has no default, or has been reported as wrong.
    pub given: Option<&'a PartValue>,
    kind: PhantomData<K>,
}

impl<K> Clone for Argument<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Argument<'_, K> {}

impl<'a, K> Argument<'a, K> {
    /// The same argument, to be read as another kind.
    pub(crate) fn read_as<Other>(self) -> Argument<'a, Other> {
        Argument { line: self.line, part: self.part, given: self.given, kind: PhantomData }
    }

    /// One argument for each value of a part that takes the rest.
    pub(crate) fn all(self) -> impl Iterator<Item = Argument<'a, K>> {
        let values = self.line.values.iter();
        let own = values.filter(move |given| given.is_for(self.part) && !matches!(given.value, Value::Broken));
        own.map(move |given| Argument { given: Some(given), ..self })
    }

    pub(crate) fn is_given(self) -> bool {
        self.given.is_some()
    }

    /// Where it is written, or else where its line's word is.
    pub(crate) fn span(self) -> Span {
        self.given.map_or(self.line.span, |given| given.span)
    }

    pub(crate) fn text(self) -> Option<&'a str> {
        self.given?.value.text()
    }

    /// Its text, or an empty stand-in. A needed value that is not there has been reported already.
    pub(crate) fn text_or_empty(self) -> &'a str {
        self.text().unwrap_or("")
    }

    /// Its number with all its digits, for what expressions work on.
    pub(crate) fn exact_number(self) -> Option<f64> {
        literal::number(&self.given?.value)
    }

    pub(crate) fn number(self) -> Option<f32> {
        self.exact_number().map(|number| number as f32)
    }

    pub(crate) fn whole(self) -> Option<u32> {
        self.number().map(|number| number as u32)
    }

    pub(crate) fn switch(self) -> Option<bool> {
        self.given?.value.switch()
    }

    pub(crate) fn colour(self) -> Option<Colour> {
        literal::colour(self.text()?)
    }

    /// The option that is paired with the name that was chosen.
    pub(crate) fn choice<T: Copy>(self, options: &[(&str, T)]) -> Option<T> {
        let chosen = self.text()?;
        options.iter().find(|(name, _)| *name == chosen).map(|&(_, option)| option)
    }
}
