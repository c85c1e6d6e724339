//! The player's hold on the hero: talking and the hotbar. Steering is in `motion`.

use crate::actor::first_lasting;
use crate::eval::Reader;
use crate::event::Cue;
use crate::input::Assists;
use crate::stage::{DIRECTOR, HERO};
use crate::world::Tick;
use crate::{Button, Input, World};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::*;

/// A press that comes too early is remembered for this many ticks.
const BUFFER_TICKS: u8 = 6;
const SLOTS: u8 = 6;
/// A stick aims at an enemy within this many radians and tiles, or else this far off.
const AIM_HELP: f32 = 0.45;
const AIM_RANGE: f32 = 12.0;
const AIM_REACH: f32 = 5.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Controls {
    pub walk: Vec2,
    pub aim: Option<Vec2>,
    /// The pointer moved or clicked, and the hero has not yet been told.
    pub pointed: bool,
    /// A hotbar slot that was pressed, and for how many more ticks it counts.
    wanted: Option<(u8, u8)>,
    /// What the second button casts.
    second: Option<u8>,
    /// Buttons held since a panel was open, which should not spill into play.
    muted: u32,
    pub assists: Assists,
}

impl<'a> Reader<'a> {
    pub(crate) fn hotbar(&mut self) -> Option<(&'a [AbilityId], bool)> {
        first_lasting!(self, HERO, Lasting::Hotbar { abilities, shown } => (&abilities[..], *shown))
    }

    pub(crate) fn has_learned(&mut self, n: usize, ability: AbilityId) -> bool {
        let context = crate::eval::Context::of(&self.w.stage.actors[n], n);
        self.q[ability].needs.as_ref().is_none_or(|needs| self.holds(needs, &context))
    }

    pub(crate) fn second_slot(&mut self) -> Option<u8> {
        let ((abilities, _), last) = (self.hotbar()?, self.w.controls.second);
        let known = |&slot: &u8| abilities.get(usize::from(slot)).is_some_and(|&id| self.has_learned(HERO, id));
        last.into_iter().chain(1..SLOTS).find(known)
    }

    /// The nearest actor that the hero could talk to.
    pub(crate) fn listener(&mut self) -> Option<(usize, DialogueId)> {
        let (stage, q) = (&self.w.stage, self.q);
        let within_reach = |n: usize| {
            let (dialogue, reach) = first_lasting!(self, n, Lasting::Talk { dialogue, reach } => (*dialogue, *reach))?;
            let (actor, from) = (&stage.actors[n], stage.hero().at);
            let to_body = actor.at.distance(from) - q[actor.kind].size;
            let gap = actor.block.map_or(to_body, |block| to_body.min(block.distance(from)));
            (gap <= reach && actor.is_alive() && stage.reaches(from, actor)).then_some((gap, n, dialogue))
        };
        let nearest = (HERO + 1..stage.actors.len()).filter_map(within_reach).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(_, n, dialogue)| (n, dialogue))
    }
}

impl World {
    /// How much closer the scene is seen, while it is only to be watched.
    #[doc(hidden)]
    pub fn cinema(&self, q: &Tables) -> Option<f32> {
        first_lasting!(Reader::new(self, q), DIRECTOR, Lasting::Cinema { zoom } => *zoom)
    }

    /// Where a stick that points this way is aiming. A hero that is itself the pointer does not aim.
    #[doc(hidden)]
    pub fn aim_along(&self, q: &Tables, way: Vec2) -> Option<Vec2> {
        let (hero, gait) = (self.stage.hero(), first_lasting!(Reader::new(self, q), HERO, Lasting::Move(it) => it.how));
        let enemies = self.stage.actors.iter().filter(|it| it.is_alive() && it.is_enemy_of(hero.side));
        let near = enemies.map(|it| it.at).filter(|at| at.distance(hero.at) < AIM_RANGE);
        let off = |at: &Vec2| way.angle_to(*at - hero.at).abs();
        let helped = near.filter(|at| off(at) < AIM_HELP).min_by(|a, b| off(a).total_cmp(&off(b)));
        (gait != Some(Gait::Pointer)).then(|| helped.unwrap_or(hero.at + way.normalize_or_zero() * AIM_REACH))
    }
}

impl Tick<'_> {
    /// Runs every tick, so that a press during a hit-stop is not lost.
    pub(crate) fn read_controls(&mut self, input: Input) {
        let pressed = self.slot_of(|button| input.pressed(button));
        let controls = &mut self.w.controls;
        controls.pointed |= input.aim() != controls.aim || input.pressed(Button::Click);
        (controls.walk, controls.aim, controls.assists) = (input.walk(), input.aim(), input.assists());
        self.w.stage.run.assisted |= controls.assists != Assists::default() && self.w.overlay.is_none();
        controls.muted &= input.held;
        if self.w.overlay.is_some() {
            (controls.wanted, controls.muted) = (None, input.held);
        } else if let Some(slot) = pressed {
            controls.wanted = Some((slot, BUFFER_TICKS));
        }
    }

    /// Other abilities come before the first, which is the one most often held down.
    fn slot_of(&self, down: impl Fn(Button) -> bool) -> Option<u8> {
        let numbered = (0..SLOTS).rev().find(|&slot| down(Button::Slot(slot)));
        let second = || if down(Button::Second) { self.reader().second_slot() } else { None };
        numbered.or_else(second).or((down(Button::Action) || down(Button::Click)).then_some(0))
    }

    pub(crate) fn obey(&mut self, input: Input) {
        if !(input.pressed(Button::Talk) && self.talk()) {
            self.cast_as_asked(input);
        }
    }

    /// To whoever is near or, failing that, through the hero's own menu.
    pub(crate) fn talk(&mut self) -> bool {
        let mut reader = self.reader();
        let own = first_lasting!(reader, HERO, Lasting::Talk { dialogue, .. } => (HERO, *dialogue));
        let Some((n, dialogue)) = reader.listener().or(own) else { return false };
        let hero = self.w.stage.hero().at;
        let listener = &mut self.w.stage.actors[n];
        listener.facing = (hero - listener.at).normalize_or(listener.facing);
        self.open_dialogue(dialogue, Some(n));
        true
    }

    pub(crate) fn cast_as_asked(&mut self, mut input: Input) -> bool {
        if let Some((slot, left)) = self.w.controls.wanted.take() {
            if self.cast_slot(slot, false) {
                return true;
            } else if left > 0 {
                self.w.controls.wanted = Some((slot, left - 1));
            } else if self.reader().hotbar().is_some_and(|(_, shown)| shown) && slot > 0 {
                self.cue(Cue::Denied);
            }
        }
        input.held &= !self.w.controls.muted;
        let first = [Button::Action, Button::Click, Button::Slot(0)].into_iter().any(|button| input.holds(button));
        let held = self.slot_of(|button| input.holds(button));
        held.is_some_and(|slot| self.cast_slot(slot, true)) || first && self.cast_slot(0, true)
    }

    pub(crate) fn cast_slot(&mut self, slot: u8, repeating: bool) -> bool {
        let ability = self.reader().hotbar().and_then(|(abilities, _)| abilities.get(usize::from(slot)).copied());
        let Some(ability) = ability.filter(|&id| !repeating || self.q[id].repeats || self.w.controls.assists.repeats)
        else {
            return false;
        };
        if self.w.stage.hero().casting.is_some() || !self.reader().can_cast(HERO, ability) {
            return false;
        }
        self.queue_cast(HERO, ability, None);
        if slot > 0 {
            self.w.controls.second = Some(slot);
        }
        true
    }
}
