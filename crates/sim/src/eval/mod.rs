//! Working out a quest's expressions, places and lasting words.
//!
//! An [`Evaluator`] reads the world with its own copy of the random generator, so asking it changes nothing. The
//! functions here are for the rules: they ask an evaluator, and then keep the random numbers that it drew.

mod evaluator;
mod hotbar;
mod items;
mod lasting;
mod listeners;
mod scope;
mod steps;
mod texts;
mod things;

pub(crate) use evaluator::Evaluator;
pub(crate) use hotbar::{Deed, HOTBAR_SLOTS};
pub(crate) use lasting::first_lasting;
pub(crate) use listeners::Response;
pub(crate) use scope::Scope;

use crate::message::Message;
use crate::stage::ActorIndex;
use crate::time::to_ticks;
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Expr, Place, Tables, Wording};

/// Asks an evaluator something, and advances the world's random generator by what it drew.
#[inline]
fn with_draws<T>(world: &mut World, tables: &Tables, ask: impl FnOnce(&mut Evaluator) -> T) -> T {
    let mut evaluator = Evaluator::for_rules(world, tables);
    let answer = ask(&mut evaluator);
    world.random = evaluator.into_random();
    answer
}

/// An expression's value with all its digits, for what is kept in a variable or shown to the player.
#[inline]
pub(crate) fn exact(world: &mut World, tables: &Tables, expression: &Expr, scope: &Scope) -> f64 {
    match expression {
        Expr::Number(number) => *number,
        _ => with_draws(world, tables, |evaluator| evaluator.exact(expression, scope)),
    }
}

/// An expression's value to about seven digits, for a length, a speed or health.
pub(crate) fn number(world: &mut World, tables: &Tables, expression: &Expr, scope: &Scope) -> f32 {
    exact(world, tables, expression, scope) as f32
}

/// A time that is given in seconds, as ticks.
pub(crate) fn ticks(world: &mut World, tables: &Tables, seconds: &Expr, scope: &Scope) -> u64 {
    to_ticks(exact(world, tables, seconds, scope))
}

/// Whether there is no condition, or it holds.
#[inline]
pub(crate) fn allows(world: &mut World, tables: &Tables, condition: &Option<Expr>, scope: &Scope) -> bool {
    condition.as_ref().is_none_or(|condition| exact(world, tables, condition, scope) != 0.0)
}

/// The position of a place, unless the place is missing.
#[inline]
pub(crate) fn position(world: &mut World, tables: &Tables, place: &Place, scope: &Scope) -> Option<Vec2> {
    with_draws(world, tables, |evaluator| evaluator.position(place, scope))
}

/// The actor that a place names, if it names one that is there.
pub(crate) fn actor_index(world: &mut World, tables: &Tables, place: &Place, scope: &Scope) -> Option<ActorIndex> {
    with_draws(world, tables, |evaluator| evaluator.actor_index(place, scope))
}

/// A text with its values worked out.
pub(crate) fn message(world: &mut World, tables: &Tables, wording: &Wording, scope: &Scope) -> Message {
    with_draws(world, tables, |evaluator| evaluator.message(wording, scope))
}
