//! What the HUD shows, gathered from every actor's active states.

use super::widget::{Bar, Counter, IconRow, Widget};
use crate::eval::{Evaluator, Scope};
use crate::message::Message;
use crate::stage::{ActorId, ActorIndex};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Ability, AbilityId, Colour, Lasting, Medal, Tables};

/// However many a quest asks for, the screen has room for this many widgets of one kind.
const MAX_WIDGETS_OF_A_KIND: usize = 8;

/// All that the HUD shows.
#[derive(Debug, Default)]
pub struct Hud<'a> {
    /// What the player should do next.
    pub objective: Option<Objective>,
    /// Something extra that the player could do.
    pub optional_objective: Option<Objective>,
    /// The widgets, in the order of their actors and their lines.
    pub widgets: Vec<Widget>,
    /// The hotbar. It is empty if there is none to draw.
    pub hotbar: Vec<HotbarSlot<'a>>,
    /// The hero's `dodge`, if it is to be drawn.
    pub dodge: Option<HotbarSlot<'a>>,
    /// The actor that the hero could talk to, use, lift or take hold of.
    pub listener: Option<ActorId>,
    /// The medal earned so far in this attempt at a trial.
    pub medal: Option<Medal>,
    /// The strongest omen.
    pub omen: Option<Omen>,
}

/// An `objective` line that holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Objective {
    /// What to do.
    pub text: Message,
    /// Where an arrow points.
    pub position: Option<Vec2>,
}

/// An `omen` line that holds.
#[derive(Clone, Copy, Debug)]
pub struct Omen {
    /// Its colour.
    pub colour: Colour,
    /// Its strength, above 0 and up to 1.
    pub strength: f32,
    /// The position of the actor that it comes from.
    pub origin: Vec2,
}

/// One slot of the hotbar.
#[derive(Debug)]
pub struct HotbarSlot<'a> {
    /// Its ability.
    pub ability: &'a Ability,
    /// Whether the ability's `needs` holds.
    pub is_learned: bool,
    /// Whether the hero has the light to cast it.
    pub is_affordable: bool,
    /// The share of its cooldown that is still to run.
    pub cooldown_left: f32,
    /// Whether the second button casts it.
    pub is_second: bool,
}

impl World {
    /// What the HUD shows. Of the dead, only the hero adds to it.
    pub fn hud<'a>(&self, tables: &'a Tables) -> Hud<'a> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        let mut hud = Hud { medal: self.stage.attempt.medal, ..Hud::default() };
        for (index, actor) in self.stage.actors.indexed() {
            if !actor.is_alive() && !self.is_hero(index) {
                continue;
            }
            // A sleeper's bar and omen wait for the hero, but its objective leads the way to it.
            let is_shown = |word| is_for_hud(word) && (!actor.is_asleep() || matches!(word, Lasting::Objective { .. }));
            let pick = |word, _| is_shown(word).then_some(word);
            for word in Evaluator::for_observer(self, tables).lasting(index, pick) {
                hud.add(word, &mut evaluator, index);
            }
        }
        if !self.has_panel() {
            hud.listener = evaluator.nearest_listener().map(|listener| self.stage.actors[listener.actor].id);
        }
        hud.hotbar = hotbar_slots(&mut evaluator);
        hud.dodge = dodge_slot(&mut evaluator);
        hud
    }
}

fn is_for_hud(word: &Lasting) -> bool {
    matches!(word, Lasting::Objective { .. } | Lasting::Widget(_) | Lasting::Omen { .. })
}

fn hotbar_slots<'a>(evaluator: &mut Evaluator<'_, 'a>) -> Vec<HotbarSlot<'a>> {
    let Some(hotbar) = evaluator.hotbar().filter(|hotbar| hotbar.is_shown) else { return Vec::new() };
    let second_slot = evaluator.second_slot();
    let mut slots = Vec::new();
    for (slot, &ability) in (0..).zip(hotbar.abilities) {
        slots.push(HotbarSlot { is_second: second_slot == Some(slot), ..slot_of(evaluator, ability) });
    }
    slots
}

fn dodge_slot<'a>(evaluator: &mut Evaluator<'_, 'a>) -> Option<HotbarSlot<'a>> {
    let dodge = evaluator.dodge().filter(|dodge| dodge.is_shown)?;
    Some(slot_of(evaluator, dodge.ability))
}

/// A slot that holds one of the hero's abilities.
fn slot_of<'a>(evaluator: &mut Evaluator<'_, 'a>, ability: AbilityId) -> HotbarSlot<'a> {
    let world = evaluator.world;
    let now = world.stage.time_ticks;
    let cooldown_left = match world.hero().cooldown_of(ability, now) {
        Some(cooldown) => (cooldown.ready_tick - now) as f32 / (cooldown.ready_tick - cooldown.start_tick) as f32,
        None => 0.0,
    };
    HotbarSlot {
        ability: &evaluator.tables[ability],
        is_learned: evaluator.has_learned(world.hero_index(), ability),
        is_affordable: evaluator.can_afford(world.hero_index(), ability),
        cooldown_left,
        is_second: false,
    }
}

impl Hud<'_> {
    /// The widgets that are bars.
    pub fn bars(&self) -> impl Iterator<Item = &Bar> {
        self.widgets.iter().filter_map(|widget| if let Widget::Bar(bar) = widget { Some(bar) } else { None })
    }

    /// The widgets that are counters.
    pub fn counters(&self) -> impl Iterator<Item = &Counter> {
        self.widgets
            .iter()
            .filter_map(|widget| if let Widget::Counter(counter) = widget { Some(counter) } else { None })
    }

    /// The widgets that are rows of icons.
    pub fn icon_rows(&self) -> impl Iterator<Item = &IconRow> {
        self.widgets.iter().filter_map(|widget| if let Widget::Icons(row) = widget { Some(row) } else { None })
    }

    /// Adds one of an actor's lasting words. The first objective of each sort counts, and the strongest omen.
    fn add(&mut self, word: &Lasting, evaluator: &mut Evaluator, index: ActorIndex) {
        let stage = &evaluator.world.stage;
        let scope = Scope::of_actor(stage, index);
        match word {
            Lasting::Objective { text, at, optional } => {
                let objective = if *optional { &mut self.optional_objective } else { &mut self.objective };
                if objective.is_none() {
                    let text = evaluator.message(text, &scope);
                    let position = at.as_ref().and_then(|place| evaluator.position(place, &scope));
                    *objective = Some(Objective { text, position });
                }
            }
            Lasting::Widget(line) => {
                let count = self.widgets.iter().filter(|widget| widget.is_same_kind(line)).count();
                if count < MAX_WIDGETS_OF_A_KIND {
                    self.widgets.push(Widget::of(line, evaluator, &scope));
                }
            }
            Lasting::Omen { colour, by } => {
                let strength = evaluator.number(by, &scope).min(1.0);
                if strength > self.omen.map_or(0.0, |omen| omen.strength) {
                    self.omen = Some(Omen { colour: *colour, strength, origin: stage.actors[index].position() });
                }
            }
            _ => {}
        }
    }
}
