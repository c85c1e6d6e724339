//! Answering blows: which ability struck, and who can be struck without having health.

use super::compiler::Compiler;
use crate::diagnostic::Code;
use crate::line::Line;
use crate::line::TypedLine;
use crate::tables::{Binary, Clause, EventId, Expr, ThingsHit, Transition, Trigger};
use crate::words::choices::AreaShape;
use crate::words::{ability, stat, state, top};

/// The events that a blow causes.
const BLOW_EVENTS: [EventId; 3] = [EventId::HIT, EventId::SHRUGGED, EventId::DIED];

impl Compiler<'_> {
    /// Adds to a transition's condition the `by=` of its line, if that has one.
    pub(super) fn require_blow(&mut self, transition: &mut Transition, line: &Line) {
        let Some(on) = state::On::of(line) else { return };
        let Some(ability) = self.id_or_template(on.by()) else { return };
        if !matches!(transition.trigger, Trigger::On { event, .. } if BLOW_EVENTS.contains(&event)) {
            let message = "only `hit`, `shrugged` and `died` come by an ability; to ask who sent an event, use `from=`";
            self.faults.error(on.by().span(), Code::WRONG_VALUE, message);
        }
        let by = Expr::By(ability);
        let text = format!("by({})", on.by().text_or_empty());
        transition.clauses.insert(0, Clause { text, value: by.clone(), is_truth: true });
        transition.only_if = Some(match transition.only_if.take() {
            Some(condition) => Expr::binary(Binary::And, by, condition),
            None => by,
        });
    }
}

/// Whether an actor's line makes a thing that any side can strike. A scene's director has no body to be struck.
pub(super) fn minds_blows(actor: &Line, heard_events: &[EventId]) -> bool {
    let answers_blows = heard_events.contains(&EventId::HIT) || heard_events.contains(&EventId::SHRUGGED);
    answers_blows && actor.find::<stat::Side>().is_none() && top::Scene::of(actor).is_none()
}

/// Which things an area hits. A swing or a thrust at what the caster faces leaves that thing's neighbours alone.
pub(super) fn things_hit(area: ability::Area, aims_ahead: bool) -> ThingsHit {
    let is_swing = aims_ahead && !matches!(area.shape(), AreaShape::Circle);
    area.things().unwrap_or(if is_swing { ThingsHit::Faced } else { ThingsHit::All })
}
