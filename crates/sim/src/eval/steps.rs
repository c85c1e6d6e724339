//! `steps`, which searches no further than a comparison with it needs.

use super::evaluator::{Evaluator, FAR_AWAY};
use super::scope::Scope;
use crate::navigation::steps_between;
use glam::Vec2;
use wickmoor_quest::tables::{Binary, Expr, Place};
use wickmoor_tilemap::Steps;

impl Evaluator<'_, '_> {
    /// The steps from the actor to a place.
    pub(super) fn steps_to(&mut self, place: &Place, scope: &Scope) -> f64 {
        let to = self.position(place, scope);
        self.steps_within(to, f64::INFINITY, scope)
    }

    /// The truth of a comparison that has `steps` on one side. It is `None` for any other expression.
    #[inline]
    pub(super) fn compare_steps(&mut self, operator: Binary, left: &Expr, right: &Expr, scope: &Scope) -> Option<f64> {
        match (left, right) {
            (Expr::Steps(place), _) if is_comparison(operator) => {
                let to = self.position(place, scope);
                let bound = self.exact(right, scope);
                operator.apply(self.steps_within(to, bound, scope), bound)
            }
            (_, Expr::Steps(place)) if is_comparison(operator) => {
                let bound = self.exact(left, scope);
                let to = self.position(place, scope);
                operator.apply(bound, self.steps_within(to, bound, scope))
            }
            _ => None,
        }
    }

    /// The steps to a position, or perhaps `FAR_AWAY` in place of a count that is above `bound` and below that.
    #[inline]
    fn steps_within(&self, to: Option<Vec2>, bound: f64, scope: &Scope) -> f64 {
        let stage = &self.world.stage;
        let steps = if self.tables[stage.scene].turns { Steps::Diagonal } else { Steps::Straight };
        // The bound is rounded, since numbers that are very nearly equal compare as equal.
        let most = if bound < f64::from(FAR_AWAY) - 1.0 { (bound + 0.5) as u32 } else { u32::MAX };
        let count = scope
            .own_actor(stage)
            .zip(to)
            .and_then(|(actor, to)| steps_between(&stage.walls, [actor.position(), to], actor.radius(), steps, most));
        count.map_or(FAR_AWAY.into(), f64::from)
    }
}

#[inline]
fn is_comparison(operator: Binary) -> bool {
    matches!(
        operator,
        Binary::Less | Binary::AtMost | Binary::Equal | Binary::Unequal | Binary::AtLeast | Binary::Greater
    )
}
