//! The hero's `dodge`: an ability with a button of its own, which goes the way that the hero does.

use super::hero::do_deed;
use crate::eval::Evaluator;
use crate::event::Events;
use crate::input::{Button, Input};
use crate::world::World;
use wickmoor_quest::tables::Tables;

/// The ticks for which a press that comes too early still counts.
const PRESS_BUFFER_TICKS: u8 = 8;
/// How far ahead of the hero a dodge is aimed, in tiles.
const AIM_TILES: f32 = 4.0;

/// Notes a press of the button. It runs in every tick, so a press in a hit-stop is not lost.
pub(super) fn read(world: &mut World, input: Input) {
    if world.has_panel() {
        world.player.controls.dodge_ticks_left = 0;
    } else if input.is_pressed(Button::Dodge) {
        world.player.controls.dodge_ticks_left = PRESS_BUFFER_TICKS;
    }
}

/// Casts the dodge if its button has just been pressed, and says whether it could.
pub(super) fn dodge(world: &mut World, tables: &Tables, events: &mut Events) -> bool {
    if world.player.controls.dodge_ticks_left == 0 {
        return false;
    }
    world.player.controls.dodge_ticks_left -= 1;
    let index = world.hero_index();
    let mut evaluator = Evaluator::for_rules(world, tables);
    let Some(ability) = evaluator.dodge().map(|dodge| dodge.ability) else { return false };
    let deed = evaluator.cast_of(ability, None);
    if !evaluator.can_do(deed) {
        return false;
    }
    world.player.controls.dodge_ticks_left = 0;
    let hero = &mut world.stage.actors[index];
    hero.facing = hero.intent.walk.normalize_or(hero.facing);
    hero.intent.aim = Some(hero.position() + hero.facing * AIM_TILES);
    do_deed(world, tables, events, deed);
    true
}
