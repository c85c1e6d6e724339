//! Playing in real time, with a player's delay.
//!
//! The bot glances at the screen a few times a second, and acts on each glance only after its reaction time. Then
//! `goals` says where it would like to go, or `leaving` by which way out; `route` finds the way; `snag` frees it if it
//! is walking on the spot; `evasion` keeps it from harm; and `combat` casts. Between decisions it keeps the stick where it was.
//! A hero whose weapon is aimed `ahead` fights by `fencing` instead.

mod attention;
mod combat;
mod evasion;
mod fencing;
mod goals;
mod leaving;
mod route;
mod snag;

use super::memory::Danger;
use super::mind::{Glance, Mind};
use combat::Caster;
use glam::Vec2;
use goals::{GoalChooser, Wish};
use snag::SnagWatch;
use std::collections::VecDeque;
use wickmoor_sim::{ActorId, Button, Event, Input, World};

/// A ripple is put down to an actor that is this near to its centre.
const RIPPLE_MAKER_RADIUS_IN_TILES: f32 = 0.3;

/// The part of the bot that plays scenes in real time.
#[derive(Default)]
pub(super) struct RealTimePlayer {
    /// The glances that are waiting out the reaction time, oldest first.
    pending: VecDeque<PendingGlance>,
    /// The ripples that have shown since the last glance.
    ripples: Vec<Ripple>,
    /// What it goes on doing between decisions.
    held_input: Input,
    /// The rest of a manoeuvre, which comes before that.
    manoeuvre: VecDeque<Input>,
    distracted_until_tick: u64,
    goals: GoalChooser,
    snag_watch: SnagWatch,
    caster: Caster,
    wits: evasion::Wits,
}

/// A glance that has not been acted on, with the ripples that showed before it.
struct PendingGlance {
    glance: Glance,
    ripples: Vec<Ripple>,
}

/// A ring that shows through fog, and so gives away the prowler that made it.
struct Ripple {
    maker: ActorId,
    position: Vec2,
}

impl RealTimePlayer {
    /// Lets go of the controls and drops what it was about to react to, as when a panel opens.
    pub(super) fn interrupt(&mut self) {
        self.held_input = Input::default();
        self.manoeuvre.clear();
        self.pending.clear();
    }

    /// The input for the next tick. `recent_inputs` are those that were sent within the reaction time.
    pub(super) fn react(
        &mut self,
        mind: &mut Mind,
        world: &World,
        events: &[Event],
        recent_inputs: &VecDeque<Input>,
    ) -> Input {
        self.watch(mind, world, events);
        let Some(mut glance) = self.take_in_glance(mind, world.ticks()) else {
            return self.manoeuvre.pop_front().unwrap_or(self.held_input);
        };
        attention::attend_to_nearest(mind, &mut glance.seen);
        // The glance is old, but the bot knows what it has pressed since then.
        let mut imagined_events = Vec::new();
        for &input in recent_inputs {
            glance.seen.step(mind.quest, input, &mut imagined_events);
        }
        if glance.seen.stage().scene != world.stage().scene {
            return self.held_input;
        }
        self.decide(mind, &glance, world.ticks())
    }

    /// Notes this tick's ripples, and glances at the screen if it is time to.
    fn watch(&mut self, mind: &mut Mind, world: &World, events: &[Event]) {
        for event in events {
            if let Some(ripple) = prowlers_ripple(mind, world, event) {
                self.ripples.push(ripple);
            }
        }
        if world.ticks().is_multiple_of(mind.aptitude.decision_interval_ticks) {
            let glance = mind.glance(world);
            self.pending.push_back(PendingGlance { glance, ripples: std::mem::take(&mut self.ripples) });
        }
    }

    /// Remembers a glance whose reaction time is over. It gives the glance, unless the bot's attention has wandered.
    fn take_in_glance(&mut self, mind: &mut Mind, now: u64) -> Option<Glance> {
        let reaction_ticks = mind.aptitude.reaction_ticks;
        let due = self.pending.pop_front_if(|pending| now >= pending.glance.seen.ticks() + reaction_ticks)?;
        mind.look_at_actors(&due.glance.seen);
        for ripple in due.ripples {
            mind.memory.dangers.insert(ripple.maker, Danger { position: ripple.position, noticed_tick: now });
        }
        if mind.random.unit() < mind.aptitude.lapse_chance {
            self.distracted_until_tick = now + mind.aptitude.lapse_ticks;
        }
        if now < self.distracted_until_tick { None } else { Some(due.glance) }
    }

    fn decide(&mut self, mind: &mut Mind, glance: &Glance, now: u64) -> Input {
        let enemy = mind.choose_enemy(&glance.seen, glance.objective);
        mind.note_fight(enemy.is_some(), now);
        self.manoeuvre.clear();
        if let Some(enemy) = enemy
            && fencing::is_fencer(mind, &glance.seen)
        {
            self.goals.note_busy(&glance.seen);
            self.held_input = Input::default();
            self.manoeuvre = fencing::plan(mind, &glance.seen, enemy).into();
            return self.manoeuvre.pop_front().unwrap_or_default();
        }
        let wish = self.goals.wish(mind, glance);
        let wished_direction = match wish {
            Wish::Walk(direction) => direction,
            Wish::Talk => Vec2::ZERO,
        };
        let hero_position = glance.seen.hero().position();
        let freed_direction = self.snag_watch.steer(wished_direction, hero_position, now, mind.random);
        let may_dodge = self.wits.remembers_dodge(mind, &glance.seen);
        let evasion = evasion::evade(mind, &glance.seen, freed_direction, may_dodge);
        self.held_input = Input::default().walking(evasion.direction);
        if evasion.is_dodge {
            return self.held_input.pressing(Button::Dodge);
        }
        match wish {
            Wish::Walk(_) => self.caster.add_best_cast(mind, glance, self.held_input),
            Wish::Talk => self.held_input.pressing(Button::Talk),
        }
    }
}

/// The ripple that an event is, if a prowler made it and it is on the screen.
fn prowlers_ripple(mind: &Mind, world: &World, event: &Event) -> Option<Ripple> {
    let Event::Burst { position, ripple: true, .. } = *event else {
        return None;
    };
    let actors = world.stage().actors.iter();
    let mut prowlers = actors.filter(|actor| actor.side.is_none() && mind.natures[actor.kind].prowls);
    let maker = prowlers.find(|actor| actor.position().distance(position) < RIPPLE_MAKER_RADIUS_IN_TILES)?;
    world.sight(mind.tables).on_screen(position).then_some(Ripple { maker: maker.id, position })
}
