//! Turning the player's input into the intent of actors.

use super::dodging;
use crate::eval::{Evaluator, HOTBAR_SLOTS};
use crate::input::{Assists, Button, Input};
use crate::player::Controls;
use crate::stage::{ActorId, Actors, Intent};
use crate::world::World;
use wickmoor_quest::tables::{Scene, Tables};

/// The input that the rules obey. In a `cinema`, that is only the assists.
pub(crate) fn unless_only_watching(world: &World, tables: &Tables, input: Input) -> Input {
    let is_watching = !world.has_panel() && Evaluator::for_observer(world, tables).cinema_zoom().is_some();
    if is_watching { Input::default().assisted(input.assists()) } else { input }
}

/// Updates the player's controls and sets the intents. It runs in every tick, so a press in a hit-stop is not lost.
pub(crate) fn read(world: &mut World, tables: &Tables, input: Input) {
    dodging::read(world, input);
    let pressed_slot = pressed_slot(world, tables, input);
    let has_panel = world.has_panel();
    if !has_panel && input.assists() != Assists::default() {
        world.stage.attempt.is_assisted = true;
    }

    let controls = &mut world.player.controls;
    controls.assists = input.assists();
    controls.has_pointed |= input.aim_in_tiles() != controls.last_aim || input.is_pressed(Button::Click);
    controls.last_aim = input.aim_in_tiles();
    controls.muted_buttons &= input.held;
    if has_panel {
        controls.buffered_press = None;
        controls.muted_buttons = input.held;
    } else if let Some(slot) = pressed_slot {
        controls.buffer_press(slot);
    }

    let hero_intent = intent_of(controls, input, &tables[world.stage.scene]);
    set_intents(&mut world.stage.actors, world.player.actor, hero_intent);
}

/// The hotbar slot that was pressed. Other abilities come before the first, which is the one most often held down.
fn pressed_slot(world: &World, tables: &Tables, input: Input) -> Option<u8> {
    if let Some(slot) = highest_slot(|button| input.is_pressed(button)) {
        return Some(slot);
    }
    if input.is_pressed(Button::Second)
        && let Some(slot) = Evaluator::for_rules(world, tables).second_slot()
    {
        return Some(slot);
    }
    (input.is_pressed(Button::Action) || input.is_pressed(Button::Click)).then_some(0)
}

fn highest_slot(is_down: impl Fn(Button) -> bool) -> Option<u8> {
    (0..HOTBAR_SLOTS).rev().find(|&slot| is_down(Button::Slot(slot)))
}

fn intent_of(controls: &Controls, input: Input, scene: &Scene) -> Intent {
    let input = Input { held: input.held & !controls.muted_buttons, ..input };
    Intent {
        walk: input.walk_direction(),
        pointer: if controls.has_pointed { input.aim_in_tiles() } else { None },
        aim: input.aim_in_tiles(),
        pressed_slot: controls.buffered_press.map(|press| press.slot),
        held_slot: highest_slot(|button| input.is_held(button)),
        holds_first: input.is_held(Button::Action) || input.is_held(Button::Click) || input.is_held(Button::Slot(0)),
        holds_second: input.is_held(Button::Second),
        talks: input.is_pressed(Button::Talk) || (scene.turns && input.is_pressed(Button::Action)),
        holds_talk: input.is_held(Button::Talk),
    }
}

/// Any actor with a `steer` or a `pointer` move follows the player's steering, but only the hero does the rest.
fn set_intents(actors: &mut Actors, hero: ActorId, hero_intent: Intent) {
    let steering = Intent { walk: hero_intent.walk, pointer: hero_intent.pointer, ..Intent::default() };
    for actor in actors.steerable_mut() {
        actor.intent = steering;
    }
    if let Some(index) = actors.index_of(hero) {
        actors[index].intent = hero_intent;
    }
}
