//! Checking the lines that are left out for as long as some setting is unfilled.

use super::filling::Unfilled;
use crate::compile::compiler::Compiler;
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::line::Line;
use crate::setting::Settings;
use crate::span::Span;
use crate::words::stat;
use std::collections::BTreeSet;
use wickmoor_chart::{Flood, StateId};

/// The mistakes that a blank cannot be the cause of.
const SURE_MISTAKES: [Code; 3] = [Code::UNKNOWN_NAME, Code::MALFORMED_EXPRESSION, Code::WRONG_TYPE];

/// An actor with all its lines, which have blanks where a setting is unfilled.
struct WithBlanks<'a> {
    actor: &'a Declaration,
    settings: Settings,
    filled: Line,
}

impl Compiler<'_> {
    /// Compiles each actor that has settings with all its lines, for the sake of their mistakes, their events and their
    /// mentions. The tables that this makes are thrown away.
    pub(in crate::compile) fn check_unfilled_lines(&mut self) {
        let mut actors = Vec::new();
        for actor in self.actors.iter().filter(|actor| actor.line.find::<stat::Setting>().is_some()) {
            let settings = self.settings_of(&actor.line);
            let filled = self.filled_actor(&actor.line, &settings, Unfilled::Kept);
            actors.push(WithBlanks { actor, settings, filled });
        }
        if actors.is_empty() {
            return;
        }
        let tables = self.tables.clone();
        let texts = self.texts.clone();
        let trail = std::mem::take(&mut self.trail);
        let poses = std::mem::take(&mut self.poses);
        let faults = self.faults.set_aside();
        let mut states_in_use = BTreeSet::new();
        for actor in &actors {
            self.dry_run(actor, &mut states_in_use);
        }
        self.faults.restore(faults, &SURE_MISTAKES);
        self.tables = tables;
        self.texts = texts;
        self.poses = poses;
        let found = std::mem::replace(&mut self.trail, trail);
        self.trail.events_sent.extend(found.events_sent);
        self.trail.events_heard.extend(found.events_heard);
        self.trail.states_in_use = states_in_use;
    }

    /// Compiles one actor, and adds the states that anything leads to.
    fn dry_run(&mut self, blanks: &WithBlanks, states_in_use: &mut BTreeSet<Span>) {
        let name = blanks.filled.name::<()>().text_or_empty();
        let kind = self.compile_filled(name, &blanks.filled, &blanks.actor.lineage, &blanks.settings);
        let spans = self.trail.state_spans.pop().unwrap_or_default();
        let mut flood = Flood::new(&kind.chart);
        flood.spread_from(StateId::ROOT, |_| true);
        for (span, state) in spans.into_iter().zip(kind.chart.states()) {
            if flood.has_reached(state) {
                states_in_use.insert(span);
            }
        }
    }
}
