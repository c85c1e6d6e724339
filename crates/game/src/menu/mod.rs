//! The main menu and the pause menu: a tree of pages, walked with a stack.
//!
//! A [`Page`] is only a name. What it shows, its [`PageContent`], is worked out afresh from a [`MenuContext`] whenever
//! it is needed, so no page can be out of date. Choosing an [`Item`] gives a [`Command`], which `app` carries out, and
//! `ui` draws the pages.
//!
//! To add a page, add it to [`Page`]; the compiler then asks for its content in [`MenuContext::content`].

mod context;
mod game_pages;
mod option_pages;
mod page;
mod setting;
mod stack;

pub(crate) use context::MenuContext;
pub(crate) use page::{Command, Item, Page, PageContent, SlotUse};
pub(crate) use setting::Adjustment;
pub(crate) use stack::{CursorStep, MenuStack};
