//! Compiling an actor with its settings filled, and sharing the result between placements.

use super::filling::Unfilled;
use super::values::unfilled_needs;
use crate::compile::compiler::Compiler;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::line::{Argument, Line};
use crate::setting::Settings;
use crate::span::Span;
use crate::tables::{ActorKind, KindId, SceneId};
use crate::vocabulary::{NameKind, SettingKind};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_syntax::clip;

/// The kinds that have been made for placements with no lines of their own.
pub(in crate::compile) type SharedKinds = BTreeMap<SharedKey, KindId>;

/// All that such a kind depends on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::compile) struct SharedKey {
    scene: Option<SceneId>,
    actor: KindId,
    block_size: Option<[u32; 2]>,
    /// The file that the values are written in, which decides what their names mean.
    file: u32,
    values: String,
}

/// What a line itself fills, as it would be written, in the order of the alphabet.
pub(in crate::compile) fn filled_text(line: &Line) -> String {
    let fields: BTreeSet<String> = line.fills.iter().map(|fill| format!("{}={}", fill.name, fill.value)).collect();
    Vec::from_iter(fields).join(" ")
}

impl Compiler<'_> {
    /// The kind for an actor or a `place` that has all its inherited lines.
    pub(in crate::compile) fn actor_with_settings(&mut self, name: &str, line: &Line, lineage: &[usize]) -> ActorKind {
        let settings = self.settings_of(line);
        let filled = self.filled_actor(line, &settings, Unfilled::LeftOut);
        self.compile_filled(name, &filled, lineage, &settings)
    }

    pub(super) fn compile_filled(
        &mut self,
        name: &str,
        filled: &Line,
        lineage: &[usize],
        settings: &Settings,
    ) -> ActorKind {
        let first_mention = self.mentions.as_ref().map_or(0, Vec::len);
        self.scope.settings = settings.clone();
        let kind = self.actor(name, filled, lineage);
        self.forget_mentions_of_values(settings, first_mention);
        kind
    }

    /// A name that fills a setting was noted as it was checked. The lines that use it do not know its place in a list.
    fn forget_mentions_of_values(&mut self, settings: &Settings, first_mention: usize) {
        let Some(mentions) = &mut self.mentions else { return };
        let of_names =
            settings.iter().filter(|setting| setting.kind.names().is_some() || setting.kind == SettingKind::Route);
        let spans: BTreeSet<Span> =
            of_names.flat_map(|setting| &setting.values).map(|value| value.given.span).collect();
        let later = mentions.split_off(first_mention);
        mentions.extend(later.into_iter().filter(|mention| !spans.contains(&mention.span)));
    }

    /// The kind that was made for an earlier `place` like this one. Once there are errors, each is checked by itself.
    pub(in crate::compile) fn shared_kind(&self, line: &Line, named: KindId) -> Option<KindId> {
        self.shared_kinds.get(&self.shared_key(line, named)?).copied().filter(|_| !self.faults.has_errors())
    }

    /// What a `place` has in common with those that can share its kind, if any can.
    fn shared_key(&self, line: &Line, named: KindId) -> Option<SharedKey> {
        if !line.lines.is_empty() || self.mentions.is_some() {
            return None;
        }
        let block_size = line.object.as_ref().and_then(|object| object.block_size).map(|size| size.to_array());
        let values = filled_text(line);
        Some(SharedKey { scene: self.scope.scene, actor: named, block_size, file: line.span.file, values })
    }

    /// The kind for a `place` line, which is `extended` with all that it inherits from the actor that is `named`.
    pub(in crate::compile) fn placed_with_settings(&mut self, line: &Line, extended: &Line, named: KindId) -> KindId {
        self.check_needed(extended);
        let settings = self.settings_of(extended);
        let parent = &self.actors[named.index()];
        let name = parent.line.name::<()>().text_or_empty();
        let filled = self.filled_actor(extended, &settings, Unfilled::LeftOut);
        let kind = self.compile_filled(name, &filled, &parent.lineage, &settings);
        let id = self.add_kind(kind);
        if let Some(key) = self.shared_key(line, named) {
            self.shared_kinds.insert(key, id);
        }
        id
    }

    /// Notes the actors that cannot appear as they are declared.
    pub(in crate::compile) fn note_unfilled_actors(&mut self) {
        for (index, actor) in self.actors.iter().enumerate() {
            if let Some(setting) = unfilled_needs(&actor.line).next() {
                self.unfilled_actors.insert(index.into(), setting);
            }
        }
    }

    /// Reports an argument that names an actor to appear, if that has a setting which must be filled.
    pub(in crate::compile) fn check_is_complete(&mut self, argument: Argument<KindId>, kind: KindId) {
        if argument.part.names != Some(NameKind::Actor) {
            return;
        }
        let Some(setting) = self.unfilled_actors.get(&kind) else { return };
        let actor = clip(argument.text_or_empty());
        let name = clip(setting.name().text_or_empty());
        let message = format!(
            "`{actor}` needs its setting `{name}`, which cannot be filled here; \
             declare an actor with `extends=\"{actor}\" {name}=...`, and name that"
        );
        let fault = Fault::new(argument.span(), Code::MISSING_VALUE, message);
        self.faults.add_error(fault.related(setting.span, "it is declared here"));
    }
}
