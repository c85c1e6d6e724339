//! Lines as types, so that a misspelt word or part does not build.
//!
//! These modules are generated from `vocabulary.kdl`, one for each group. `action::Spawn` is a line whose word is
//! `spawn`, and has a method for each of that word's parts. `action::Any` is a line with any word of the group, to be
//! matched exhaustively. `action::Shared` has the methods for the fields that every word of the group takes.
//!
//! A method gives a number, a switch, a colour or one of the `choices` directly. For anything else it gives an
//! `Argument`, marked with one of the `kinds`, which only the right method of the compiler accepts. For code that works
//! on syntax, each part's name is a constant too, such as `action::Spawn::COUNT`.

pub(crate) mod choices;
pub(crate) mod kinds;

macro_rules! typed_line {
    ($name:ident, $id:ident) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name<'a>(&'a Line);

        impl<'a> crate::line::TypedLine<'a> for $name<'a> {
            const ID: WordId = WordId::$id;

            fn wrap(line: &'a Line) -> Self {
                $name(line)
            }
        }

        impl<'a> std::ops::Deref for $name<'a> {
            type Target = &'a Line;

            fn deref(&self) -> &&'a Line {
                &self.0
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/accessors.rs"));
