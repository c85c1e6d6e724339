//! Resolving the names that lines use. Each of these methods reports a name that is not there.

use super::compiler::Compiler;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::line::Argument;
use crate::span::Span;
use crate::tables::{Destination, EventId, GlobalId, MarkerId, SceneId};
use crate::vocabulary::NameKind;
use crate::words::kinds::Plain;
use wickmoor_chart::StateId;
use wickmoor_syntax::clip;

impl Compiler<'_> {
    /// The id of what a needed argument names, or a stand-in.
    pub(super) fn id<Id: From<usize>>(&mut self, argument: Argument<Id>) -> Id {
        self.optional_id(argument).unwrap_or(Id::from(0))
    }

    /// The ids of all that a part which takes the rest names.
    pub(super) fn ids<Id: From<usize>>(&mut self, argument: Argument<Id>) -> Vec<Id> {
        argument.all().filter_map(|one| self.optional_id(one)).collect()
    }

    /// The id of what an argument names, which must be neither a template nor an actor with a setting to fill.
    pub(super) fn optional_id<Id: From<usize>>(&mut self, argument: Argument<Id>) -> Option<Id> {
        let index: usize = self.id_to_fill(argument.read_as())?;
        self.check_is_complete(argument.read_as(), index.into());
        Some(index.into())
    }

    /// The id of what an argument names, which must not be a template.
    pub(super) fn id_to_fill<Id: From<usize>>(&mut self, argument: Argument<Id>) -> Option<Id> {
        let index: usize = self.id_or_template(argument.read_as())?;
        if let Some(&declared) = self.names.templates.get(&(argument.part.names?, index)) {
            let message = format!("`{}` is only a template; name one that extends it", clip(argument.text_or_empty()));
            let fault = Fault::new(argument.span(), Code::TEMPLATE_USED, message);
            self.faults.add_error(fault.related(declared, "it is declared here"));
        }
        Some(index.into())
    }

    /// The id of what an argument names, where a template will do.
    pub(super) fn id_or_template<Id: From<usize>>(&mut self, argument: Argument<Id>) -> Option<Id> {
        let kind = argument.part.names?;
        let name = argument.text()?;
        self.mention_at(kind, name, argument.span(), 0);
        self.look_up(kind, name, argument.span()).map(Id::from)
    }

    /// The position of a thing in its table.
    pub(super) fn look_up(&mut self, kind: NameKind, name: &str, span: Span) -> Option<usize> {
        if kind == NameKind::Sprite {
            return self.look_up_sprite(name, span);
        }
        if kind == NameKind::Thing {
            return self.look_up_thing(name, span);
        }
        let full_name = self.names.full_name(kind, name, span);
        self.note_usage(kind, &full_name, span);
        let found = self.names.find_full(kind, &full_name);
        if kind == NameKind::Marker {
            self.trail.markers_named.insert(name.to_owned());
        }
        if kind == NameKind::Marker
            && let Some(scene) = self.scope.scene
        {
            // The levels of a world share their lines, so a marker on any of them will do.
            if self.level_with_marker(scene, name).is_none() {
                self.report_missing_marker(scene, name, span);
            }
        } else if found.is_none() {
            let fault = self.unknown_name(kind, name, span);
            self.faults.add_error(fault);
        }
        found
    }

    /// The scene itself if it has a marker, or else the first level of its world that does.
    fn level_with_marker(&self, scene: SceneId, name: &str) -> Option<SceneId> {
        if self.names.scenes[scene.index()].has_marker(name) {
            return Some(scene);
        }
        self.names.level_markers.get(&self.plans.scenes[scene.index()].origin)?.get(name).copied()
    }

    fn report_missing_marker(&mut self, scene: SceneId, name: &str, span: Span) {
        let own = self.names.scenes[scene.index()].markers.iter().map(String::as_str);
        let fault = self.faults.no_such(span, NameKind::Marker.name(), name, own);
        self.faults.add_error(fault);
    }

    /// A scene, and a marker in that scene. The name of a whole world means whichever of its levels has the marker.
    pub(super) fn destination(&mut self, named: Argument<SceneId>, marker: Argument<MarkerId>) -> Destination {
        let mut scene = self.optional_id(named);
        if let Some(asked) = scene
            && let Some(name) = marker.text()
            && let Some(level) = self.level_with_marker(asked, name).filter(|&level| level != asked)
        {
            let full_name = self.names.full_name(NameKind::Scene, named.text_or_empty(), named.span());
            if full_name == self.plans.scenes[asked.index()].declared_as {
                scene = Some(level);
            } else {
                self.report_missing_marker(asked, name, marker.span());
            }
        }
        let present_scene = self.scope.scene;
        self.scope.scene = scene;
        let at = self.optional_id(marker);
        self.scope.scene = present_scene;
        if let Some(scene) = scene {
            self.tables.arrivals.entry(scene).or_default().extend(at);
        }
        Destination { scene: scene.unwrap_or(SceneId(0)), at }
    }

    /// One of the states of the actor that is being compiled.
    pub(super) fn state_named(&mut self, name: &str, span: Span) -> Option<StateId> {
        let found = self.scope.states.get(name).copied();
        if found.is_none() {
            let known = self.scope.states.keys().map(String::as_str);
            let fault = self.faults.no_such(span, NameKind::State.name(), name, known);
            self.faults.add_error(fault);
        }
        found
    }

    /// The id of an event. Events need no declaration.
    pub(super) fn event(&mut self, argument: Argument<Plain>) -> Option<EventId> {
        self.mention(NameKind::Event, argument);
        Some(self.names.intern(NameKind::Event, argument.text()?).into())
    }

    /// Notes, for the audit, that whatever is being compiled reads or sets this flag or variable.
    pub(super) fn note_use(&mut self, global: GlobalId, span: Span) {
        if let Some(thing) = self.scope.thing
            && !self.tables[global].saved
        {
            self.trail.variable_uses.entry(thing).or_default().insert((span, global));
        }
    }
}
