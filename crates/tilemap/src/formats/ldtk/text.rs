//! The pieces that LDtk's JSON is made of, and their places in its files.

use super::EDITOR;
use super::error::Cause;
use crate::formats::json;
use crate::formats::span::{Span, span_in};
use crate::model::MapError;
use glam::{Vec2, Vec4};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// The largest size of any number that is used, so that sums and products of them stay finite.
const MAX_NUMBER: f64 = (1 << 24) as f64;

/// A number of a sensible size.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Number(pub f32);

impl Number {
    pub(super) fn one() -> Number {
        Number(1.0)
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Number, D::Error> {
        let number = f64::deserialize(deserializer)?;
        if number.abs() > MAX_NUMBER {
            return Err(D::Error::custom(format_args!("a number here can be at most {MAX_NUMBER}")));
        }
        Ok(Number(number as f32))
    }
}

pub(super) fn vector([x, y]: [Number; 2]) -> Vec2 {
    Vec2::new(x.0, y.0)
}

/// A name, and the piece of the file that writes it.
pub(super) struct Identifier<'a> {
    pub name: String,
    pub written: &'a str,
}

impl<'de: 'a, 'a> Deserialize<'de> for Identifier<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Identifier<'a>, D::Error> {
        let written = <&RawValue>::deserialize(deserializer)?.get();
        let name = serde_json::from_str(written).map_err(|_| D::Error::custom("an identifier is text, in quotes"))?;
        Ok(Identifier { name, written })
    }
}

/// The red, green, blue and opacity of a colour that is written `#rrggbb`.
pub(super) fn colour(written: &str) -> Option<Vec4> {
    let digits = written.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Vec4::from_array([red, green, blue, u8::MAX].map(f32::from)) / f32::from(u8::MAX))
}

/// The part of a file that holds one level. Finding a fault's line in it takes no time over the levels before it.
#[derive(Clone, Copy)]
pub(super) struct LevelText<'a> {
    pub text: &'a str,
    /// How many bytes of the file come before it.
    pub bytes_before: usize,
    /// How many line breaks of the file come before it.
    pub lines_before: usize,
}

impl<'a> LevelText<'a> {
    pub(super) fn whole_file(text: &'a str) -> LevelText<'a> {
        LevelText { text, bytes_before: 0, lines_before: 0 }
    }

    pub(super) fn parse<T: Deserialize<'a>>(&self) -> Result<T, MapError> {
        json::parse(self.text, self.text, EDITOR).map_err(|error| self.shifted(error))
    }

    /// The place in the file of a slice of the text, without any quotes round it.
    pub(super) fn span_of(&self, part: &str) -> Span {
        let unquoted = part.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(part);
        let span = span_in(self.text, unquoted);
        span.start + self.bytes_before..span.end + self.bytes_before
    }

    /// The error that a slice of the text is at fault.
    pub(super) fn error(&self, part: &str, cause: Cause) -> MapError {
        self.shifted(MapError::new(self.text, span_in(self.text, part), cause))
    }

    fn shifted(&self, mut error: MapError) -> MapError {
        error.line += self.lines_before;
        error.span = error.span.start + self.bytes_before..error.span.end + self.bytes_before;
        error
    }
}
