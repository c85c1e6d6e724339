//! Which of the libraries' declarations the quest comes to. The others are checked, but raise no warning, and the game
//! neither loads nor shows them.

use super::compiler::Compiler;
use crate::diagnostic::Code;
use crate::libraries::kind_declared_by;
use crate::line::Line;
use crate::paths::is_lent;
use crate::span::Span;
use crate::vocabulary::NameKind;
use std::collections::{BTreeMap, BTreeSet};

/// The warnings that say only that the quest does not take up something that a library offers.
const UNTAKEN_OFFERS: [Code; 3] = [Code::UNSENT_EVENT, Code::UNANSWERED_EVENT, Code::NO_MEMORY];

/// Something that is declared at the top.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct TopName {
    kind: NameKind,
    full_name: String,
}

/// What names what.
#[derive(Default)]
pub(super) struct Usage {
    /// What each line at the top of a library declares, by where the line begins.
    declarations: BTreeMap<Span, Option<TopName>>,
    /// The things that each declaration of a library names. Those under `None` are named by the quest.
    named_by: BTreeMap<Option<TopName>, BTreeSet<TopName>>,
    used: BTreeSet<TopName>,
}

impl Usage {
    /// The declaration of a library that a span is in.
    fn owner(&self, span: Span) -> Option<&TopName> {
        let (start, thing) = self.declarations.range(..=Span { end: u32::MAX, ..span }).next_back()?;
        thing.as_ref().filter(|_| start.file == span.file)
    }

    pub(super) fn is_in_use(&self, span: Span) -> bool {
        self.owner(span).is_none_or(|owner| self.used.contains(owner))
    }

    fn follow_names(&mut self) {
        let mut pending = vec![None];
        while let Some(user) = pending.pop() {
            for thing in self.named_by.remove(&user).unwrap_or_default() {
                self.used.insert(thing.clone());
                pending.push(Some(thing));
            }
        }
    }
}

impl Compiler<'_> {
    pub(super) fn note_library_declarations(&mut self, lines: &[Line]) {
        for line in lines.iter().filter(|line| !self.names.prefix_at(line.span).is_empty()) {
            let thing = kind_declared_by(line.word)
                .map(|kind| TopName { kind, full_name: line.name::<()>().text_or_empty().to_owned() });
            self.usage.declarations.insert(line.span, thing);
        }
    }

    /// Notes that the value at `span` names the thing with this full name.
    pub(super) fn note_usage(&mut self, kind: NameKind, full_name: &str, span: Span) {
        if self.names.libraries.library_of(full_name).is_some() {
            let owner = self.usage.owner(span).cloned();
            self.usage.named_by.entry(owner).or_default().insert(TopName { kind, full_name: full_name.to_owned() });
        }
    }

    /// Finds what is unused, once all that names anything has been compiled.
    pub(super) fn find_unused(&mut self) {
        if self.names.libraries.is_empty() {
            return;
        }
        self.usage.follow_names();
        let usage = &self.usage;
        let pictures = self.tables.sprites.iter();
        let pictures = pictures.map(|sprite| TopName { kind: NameKind::Sprite, full_name: sprite.name.clone() });
        for thing in usage.declarations.values().flatten().cloned().chain(pictures) {
            if !usage.used.contains(&thing) && self.names.libraries.library_of(&thing.full_name).is_some() {
                self.names.libraries.unused.entry(thing.kind).or_default().insert(thing.full_name);
            }
        }
        self.trail.events_sent.retain(|&(_, span)| usage.is_in_use(span));
        self.trail.events_heard.retain(|&(_, span)| usage.is_in_use(span));
    }

    /// Drops the warnings that do not concern the quest's maker: those of unused declarations, those in the program's
    /// own libraries, and `UNTAKEN_OFFERS` in any library.
    pub(super) fn drop_library_warnings(&mut self) {
        let Compiler { usage, names, faults, poses, .. } = self;
        poses.retain(|&span, _| usage.is_in_use(span));
        faults.retain_warnings(|span, code| {
            let is_offer = UNTAKEN_OFFERS.contains(&code) && !names.prefix_at(span).is_empty();
            usage.is_in_use(span) && !is_offer && !is_lent(names.path_at(span))
        });
    }
}
