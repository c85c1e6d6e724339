//! Resolving a name by the file in which it is written, and the mistakes that come with libraries.

use super::compiler::Compiler;
use super::expr::is_name;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::libraries::{Libraries, QUEST_PREFIX, SEPARATOR, kind_declared_by};
use crate::limits::MAX_USE_LINES;
use crate::line::Argument;
use crate::span::Span;
use crate::vocabulary::{self, Group, NameKind};
use crate::words::kinds::Plain;
use crate::words::{library, top};
use std::borrow::Cow;
use std::collections::BTreeMap;
use wickmoor_syntax::clip;

/// The kinds of declared thing whose names can stand by themselves in an expression.
const TERM_KINDS: [NameKind; 3] = [NameKind::Variable, NameKind::Number, NameKind::Actor];

impl Compiler<'_> {
    /// The full name of what a name that stands by itself in an expression means, if that is declared at the top. The
    /// writer's own names hide a library's, whatever their kinds.
    pub(super) fn full_name_of_term<'n>(&self, name: &'n str, span: Span) -> Cow<'n, str> {
        let libraries = &self.names.libraries;
        if libraries.is_empty() {
            return name.into();
        }
        let path = self.names.path_at(span);
        let own = TERM_KINDS.into_iter().find(|&kind| libraries.is_own(kind, name, path));
        if own.is_none() && libraries.prefix_of(path).is_empty() && self.is_marker_or_thing(name, span) {
            return name.into();
        }
        let offered = || TERM_KINDS.into_iter().find(|&kind| !libraries.offers(kind, name, path).is_empty());
        libraries.full_name(own.or_else(offered).unwrap_or(NameKind::Variable), name, path)
    }

    /// Whether the scene that is being compiled, or else any, has a marker or a placed thing of this name.
    fn is_marker_or_thing(&self, name: &str, span: Span) -> bool {
        let is_marker = match self.scope.scene {
            Some(scene) => self.names.scenes[scene.index()].has_marker(name),
            None => self.names.find(NameKind::Marker, name).is_some(),
        };
        is_marker || self.is_thing(name, span)
    }

    /// The fault of a name of this kind that means nothing where it is written.
    pub(super) fn unknown_name(&mut self, kind: NameKind, name: &str, span: Span) -> Fault {
        if let Some(fault) = self.library_fault(kind, name, span) {
            return fault;
        }
        let fault = if name.contains(SEPARATOR) {
            self.faults.no_such(span, kind.name(), name, self.names.full_names(kind))
        } else {
            self.faults.no_such(span, kind.name(), name, self.names.all_at(kind, span))
        };
        self.suggesting_use(fault, kind, name)
    }

    /// The fault of an unknown name, with the `use` line that would give it a meaning, if there is one.
    pub(super) fn suggesting_use(&self, fault: Fault, kind: NameKind, name: &str) -> Fault {
        let Some(library) = self.source.unused_library_with(kind, name) else { return fault };
        fault.followed_by(&format!("The library `{library}` has one; for that, add the line `use \"{library}\"`"))
    }

    /// The fault of a `use` line that names no library. It suggests one whose own name is like the one that is written.
    fn missing_library(&mut self, written: &str, span: Span) -> Fault {
        let folders = self.source.usable_libraries();
        let names = folders.iter().copied().map(Libraries::name_of_folder);
        let nearest = self.faults.nearest(Libraries::name_of_folder(written), names);
        let fault =
            |remedy: &str| Fault::new(span, Code::UNKNOWN_NAME, format!("no library `{}`; {remedy}", clip(written)));
        match folders.into_iter().find(|folder| Some(Libraries::name_of_folder(folder)) == nearest) {
            Some(folder) => fault(&format!("did you mean `{}`?", clip(folder))).substituting(written, folder),
            None => fault(
                "name a folder inside the quest that has a .kdl file in it, or a library that comes with the program",
            ),
        }
    }

    /// The fault of a name that stands by itself in an expression, if libraries are why it means nothing.
    pub(super) fn library_fault_of_term(&self, name: &str, span: Span) -> Option<Fault> {
        TERM_KINDS.into_iter().find_map(|kind| self.library_fault(kind, name, span))
    }

    /// The fault of a name that two libraries offer, that a library takes from the quest, or that a `sprite` line
    /// with no picture takes from a library.
    pub(super) fn library_fault(&self, kind: NameKind, name: &str, span: Span) -> Option<Fault> {
        let libraries = &self.names.libraries;
        let path = self.names.path_at(span);
        let shown = clip(name);
        if let [first, second, ..] = &libraries.offers(kind, name, path)[..] {
            let message = format!("`{shown}` could be `{}` or `{}`; write the one you mean", clip(first), clip(second));
            return Some(Fault::new(span, Code::AMBIGUOUS_NAME, message).substituting(name, first));
        }
        if kind == NameKind::Sprite
            && libraries.is_own(kind, name, path)
            && let Some(namesake) = libraries.namesake(kind, name, path)
        {
            let message = format!(
                "`{shown}` is declared as a sprite of your own, but has no picture; \
                 save one under art/, or add `extends=\"{}\"` to its line",
                clip(&namesake)
            );
            return Some(Fault::new(span, Code::UNKNOWN_NAME, message));
        }
        if libraries.prefix_of(path).is_empty() || !libraries.is_own(kind, name, "") {
            return None;
        }
        let message = format!(
            "this library has no {} `{shown}`, and does not see the quest's; \
             declare one here, or write `{QUEST_PREFIX}{shown}`",
            kind.name()
        );
        Some(Fault::new(span, Code::UNKNOWN_NAME, message))
    }

    /// Reports whatever is wrong with the `use` lines. Every name must have been declared.
    pub(super) fn check_uses(&mut self, lines: &[top::Use]) {
        if let Some(extra) = lines.get(MAX_USE_LINES) {
            return self.faults.refuse(extra.span, format!("a quest can have at most {MAX_USE_LINES} `use` lines"));
        }
        let mut folders_by_name = BTreeMap::new();
        for line in lines {
            let Some(written) = line.library().text() else { continue };
            let span = line.library().span();
            let Some(folder) = self.source.folder_used(self.source.path_of(span).unwrap_or(""), written) else {
                let fault = self.missing_library(written, span);
                // Every name that the library was to give would be reported too.
                return self.faults.give_up(fault);
            };
            let name = Libraries::name_of_folder(&folder).to_owned();
            if !is_name(&name) || name.contains(SEPARATOR) || QUEST_PREFIX.strip_suffix(SEPARATOR) == Some(&name) {
                let message = "a library is called after its folder, so give that a name of letters, digits and \
                    hyphens, other than `quest`";
                return self.faults.give_up(Fault::new(span, Code::UNUSABLE_NAME, message));
            }
            let (first_folder, first_span) = folders_by_name.entry(name.clone()).or_insert((folder.clone(), span));
            if *first_folder != folder {
                let message = format!("two libraries are called `{}`; rename the folder of one", clip(&name));
                let fault = Fault::new(span, Code::DUPLICATE, message).related(*first_span, "the other is used here");
                return self.faults.give_up(fault);
            }
            for replace in line.each() {
                self.check_replacement(replace, &folder);
            }
        }
    }

    fn check_replacement(&mut self, line: library::Replace, folder: &str) {
        let Some(kind) = self.replaced_kind(line.word()) else { return };
        let Some(name) = line.name().text() else { return };
        let libraries = &self.names.libraries;
        if !libraries.is_own(kind, name, folder) {
            let fault = self.faults.no_such(line.name().span(), kind.name(), name, libraries.own_names(kind, folder));
            return self.faults.add_error(fault.prefixed("the library has nothing to replace"));
        }
        let stand_in = if line.with().is_given() { line.with() } else { line.name() };
        let written = stand_in.text_or_empty();
        let path = self.names.path_at(line.span);
        if libraries.is_own(kind, written, path) {
            return self.mention(kind, stand_in);
        }
        if written == name {
            let message = format!(
                "there is no {} `{}` of your own; declare one, or name another in `with=`",
                line.word().text_or_empty(),
                clip(name)
            );
            return self.faults.error(stand_in.span(), Code::UNKNOWN_NAME, message);
        }
        self.mention(kind, stand_in);
        if !self.numbers.contains_key(&*self.names.full_name(kind, written, stand_in.span())) {
            self.look_up(kind, written, stand_in.span());
        }
    }

    /// The kind of name that the word in a `replace` line declares.
    fn replaced_kind(&mut self, argument: Argument<Plain>) -> Option<NameKind> {
        let written = argument.text()?;
        let kind = vocabulary::find_word(&[Group::Top], written).and_then(kind_declared_by);
        if kind.is_none() {
            let words = Group::Top.words().iter().filter(|word| kind_declared_by(word).is_some());
            let fault = self.faults.no_such(argument.span(), "declaration", written, words.map(|word| word.name));
            self.faults.add_error(fault);
        }
        kind
    }
}
