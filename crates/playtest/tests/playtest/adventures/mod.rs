//! Tests of the library of parts, and of the templates and the pages of the manual that are made of it.
//!
//! `explorer` is a scripted player who has only a person's controls.

mod explorer;
mod manual;
mod parts;
mod templates;
