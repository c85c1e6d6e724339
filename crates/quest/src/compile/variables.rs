//! The warning about a scene's `var` that is used where that scene is not. There it reads 0, and forgets what is set.

use super::Compiler;
use super::reach::{Reach, Thing};
use crate::diagnostic::clip;
use crate::syntax::Span;
use crate::tables::{GlobalId, SceneId};
use std::collections::{BTreeMap, BTreeSet};

impl Compiler<'_> {
    /// Notes that whatever is being compiled reads or sets this flag or variable.
    pub(super) fn note_use(&mut self, global: GlobalId, span: Span) {
        if let Some(user) = self.scope.user.filter(|_| !self.tables[global].saved) {
            self.variable_uses.entry(user).or_default().insert((span, global));
        }
    }

    /// A line that serves several scenes is in order if any of them has the variable.
    pub(super) fn foreign_variables(&self, reach: &Reach) -> Vec<(Span, String)> {
        let q = &self.tables;
        let mut reach = reach.clone();
        let mut met = BTreeSet::new();
        let mut lacking = BTreeMap::new();
        for (n, scene) in q.scenes.iter().enumerate().filter(|(_, scene)| !scene.template) {
            let own = Thing::Scene(SceneId::from(n));
            let inhabitants = reach.leads_to(own);
            let mut users = reach.within_scene(inhabitants);
            users.insert(own);
            let declared: BTreeSet<GlobalId> = scene.vars.iter().map(|(id, _)| *id).collect();
            for &(span, global) in users.iter().filter_map(|user| self.variable_uses.get(user)).flatten() {
                if declared.contains(&global) {
                    met.insert((span, global));
                } else {
                    lacking.entry((span, global)).or_insert(&scene.name);
                }
            }
        }
        lacking.retain(|usage, _| !met.contains(usage));
        let mut warnings = Vec::new();
        for ((span, global), scene) in lacking {
            let name = clip(&q[global].name);
            let message = format!(
                "`{name}` is another scene's `var`, so in `{}` it starts at 0 each time; \
                 to carry it between scenes make it a `flag`, or else give this scene its own `var`",
                clip(scene)
            );
            warnings.push((span, message));
        }
        warnings
    }
}
