//! Translations, from writing a PO file to the words that a player reads.

mod checking;
mod files;
mod gettext;
mod plurals;
mod shipped;
mod support;
mod translating;
mod updating;
mod wrapping;
