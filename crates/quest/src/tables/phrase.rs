//! A line that is compiled from its word's declaration alone, and so needs no table or compiler of its own.

use super::*;

/// Its parts are asked for by their names in `vocabulary.kdl`. One that was left out gives `None`, or else nothing
/// much: zero, black, or no text.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub word: &'static str,
    pub(crate) parts: Vec<(&'static str, Term)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    /// An amount or a condition; or a number, a time or a switch, which is an `Expr::Number`.
    Amount(Expr),
    /// A text, a name, a choice or a wording.
    Words(Wording),
    Colour(Colour),
    Place(Place),
    Who(Who),
    /// Something that the quest declares, by its index.
    Id(usize),
}

macro_rules! part {
    ($phrase:ident, $name:ident, $kind:ident) => {
        $phrase.parts.iter().find_map(|part| match part {
            (name, Term::$kind(it)) if *name == $name => Some(it),
            _ => None,
        })
    };
}

impl Phrase {
    pub fn amounts(&self) -> impl Iterator<Item = (&'static str, &Expr)> {
        self.parts.iter().filter_map(|(name, term)| if let Term::Amount(it) = term { Some((*name, it)) } else { None })
    }

    pub fn wordings(&self) -> impl Iterator<Item = (&'static str, &Wording)> {
        self.parts.iter().filter_map(|(name, term)| if let Term::Words(it) = term { Some((*name, it)) } else { None })
    }

    pub fn amount(&self, name: &str) -> &Expr {
        part!(self, name, Amount).unwrap_or(&Expr::Number(0.0))
    }

    /// Of a part that cannot be an expression.
    pub fn number(&self, name: &str) -> f32 {
        if let Expr::Number(number) = self.amount(name) { *number as f32 } else { 0.0 }
    }

    pub fn switch(&self, name: &str) -> bool {
        self.number(name) != 0.0
    }

    pub fn wording(&self, name: &str) -> &Wording {
        static NOTHING: Wording = Wording(Vec::new());
        part!(self, name, Words).unwrap_or(&NOTHING)
    }

    pub fn colour(&self, name: &str) -> Colour {
        part!(self, name, Colour).copied().unwrap_or_default()
    }

    pub fn place(&self, name: &str) -> Option<&Place> {
        part!(self, name, Place)
    }

    pub fn who(&self, name: &str) -> Option<&Who> {
        part!(self, name, Who)
    }

    pub fn id<T: From<usize>>(&self, name: &str) -> Option<T> {
        part!(self, name, Id).map(|&index| index.into())
    }
}
