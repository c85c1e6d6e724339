//! Carrying a world over to an edited quest. Everything goes by name, and what has lost its name is dropped.

use crate::actor::{Actor, ActorId, Life};
use crate::combat::Caster;
use crate::flow::{Showing, Talk};
use crate::motion::cell_of;
use crate::stage::{DIRECTOR, HERO, Stage};
use crate::world::Tick;
use crate::{Start, World, ticks};
use glam::Vec2;
use std::collections::BTreeMap;
use wickmoor_chart::{StateId, TransitionId};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::*;

/// An actor begins this near to where it is placed, walls and cells allowing.
const NEAR_HOME: f32 = 1.5;

/// What the old quest's ids are in the new one.
pub(crate) struct Twins<'a> {
    old: &'a Tables,
    new: &'a Tables,
    kinds: Vec<Option<KindId>>,
    /// Each actor that stays: its old kind, its new one, and the states that it is now in.
    actors: BTreeMap<ActorId, (KindId, KindId, Vec<StateId>)>,
}

fn named<T: From<usize>>(old: &[String], new: &[String], id: u32) -> Option<T> {
    new.iter().position(|name| *name == old[id as usize]).map(T::from)
}

impl Twins<'_> {
    pub(crate) fn kind(&self, kind: KindId) -> Option<KindId> {
        self.kinds[kind.0 as usize]
    }

    pub(crate) fn event(&self, event: EventId) -> Option<EventId> {
        named(&self.old.events, &self.new.events, event.0)
    }

    pub(crate) fn ability(&self, ability: AbilityId) -> Option<AbilityId> {
        self.new.abilities.iter().position(|it| it.name == self.old[ability].name).map(AbilityId::from)
    }

    fn side(&self, side: Option<SideId>) -> Option<SideId> {
        named(&self.old.sides, &self.new.sides, side?.0)
    }

    pub(crate) fn caster(&self, mut caster: Caster) -> Caster {
        caster.side = self.side(caster.side);
        caster
    }

    /// Only if the actor is still in it.
    pub(crate) fn state(&self, actor: ActorId, state: StateId) -> Option<StateId> {
        let (old, new, active) = self.actors.get(&actor)?;
        let twin = if state == StateId::ROOT {
            Some(state)
        } else {
            self.new[*new].chart.find(self.old[*old].chart.name(state))
        };
        twin.filter(|twin| active.contains(twin))
    }

    /// As `state`, if it also casts what it did.
    pub(crate) fn casting_state(&self, actor: ActorId, state: StateId) -> Option<StateId> {
        let ((old, new, _), twin) = (self.actors.get(&actor)?, self.state(actor, state)?);
        let cast = self.old[*old].states[state.index()].ability.and_then(|ability| self.ability(ability));
        (cast == self.new[*new].states[twin.index()].ability).then_some(twin)
    }

    /// Points a talk at its dialogue in the new quest. False if that is gone or has been edited.
    fn carry_talk(&self, talk: &mut Talk) -> bool {
        let twin: Option<DialogueId> = named(&self.old.dialogue_names, &self.new.dialogue_names, talk.dialogue.0);
        let Some(twin) = twin.filter(|&twin| self.new[twin] == self.old[talk.dialogue]) else { return false };
        talk.dialogue = twin;
        true
    }

    fn destination(&self, to: Destination) -> Option<Destination> {
        let at = to.at.and_then(|marker| named(&self.old.markers, &self.new.markers, marker.0));
        Some(Destination { scene: self.new.scene_named(&self.old[to.scene].name)?, at })
    }
}

fn kind_twins(old: &Tables, new: &Tables, [before, after]: [&Scene; 2]) -> Vec<Option<KindId>> {
    let declared = |kind: &ActorKind| new.kinds.iter().position(|it| it.scene.is_none() && it.name == kind.name);
    let mut twins: Vec<_> = old.kinds.iter().map(|kind| declared(kind).map(KindId::from)).collect();
    // A placed actor with lines of its own is known by its place.
    let mut free: Vec<(KindId, Vec2)> = after.placed.iter().map(|placed| placed.it).collect();
    for &Guarded { it: (kind, at), .. } in &before.placed {
        if let Some(n) = free.iter().position(|&(other, place)| place == at && new[other].name == old[kind].name) {
            let twin = free.remove(n).0;
            if old[kind].scene.is_some() {
                twins[kind.0 as usize] = Some(twin);
            }
        }
    }
    twins[before.director.0 as usize] = Some(after.director);
    twins
}

fn fits(stage: &Stage, before: &Scene, after: &Scene) -> bool {
    before.turns == after.turns
        && match (&before.layout, &after.layout) {
            (Layout::Layers(_), Layout::Layers(_)) => true,
            (Layout::Floors(_), Layout::Floors(floors)) => stage.floor < floors.len(),
            (maze, other) => maze == other,
        }
}

/// A state's timers, each with where it leads and how many before it lead there too.
fn timers_of(kind: &ActorKind, state: StateId) -> Vec<(TransitionId, (Option<&str>, usize))> {
    let target = |&timer: &TransitionId| kind.chart.targets(timer).first().map(|&state| kind.chart.name(state));
    let timers = &kind.states[state.index()].timers;
    let key = |n: usize| (target(&timers[n]), timers[..n].iter().filter(|it| target(it) == target(&timers[n])).count());
    (0..timers.len()).map(|n| (timers[n], key(n))).collect()
}

fn fixed_ticks(kind: &ActorKind, timer: TransitionId) -> Option<u64> {
    let Trigger::Timer { time: Expr::Number(seconds), .. } = kind.transitions[timer.index()].trigger else {
        return None;
    };
    Some(ticks(seconds))
}

impl World {
    /// This world, which was made from `old`, as a world of `new`. Where the scene is gone, or is laid out in
    /// another way, it begins again.
    #[doc(hidden)]
    pub fn carried(&self, old: &Quest, new: &Quest) -> World {
        let (from, to) = (old.tables(), new.tables());
        let before = &from[self.stage.scene];
        let found = to.scene_named(&before.name);
        let Some(scene) = found.filter(|&scene| fits(&self.stage, before, &to[scene])) else {
            let start = Start {
                scene: found.map(|_| before.name.clone()),
                skip_intro: true,
                ..Start::game(self.progress.clone(), self.tick)
            };
            let start = Start { is_replay: self.is_replay, ..start };
            let mut world = World::new(new, &start).expect("the scene is the quest's own");
            world.tick = self.tick;
            world.scratch.tracing = self.scratch.tracing;
            return world;
        };
        let mut twins =
            Twins { old: from, new: to, kinds: kind_twins(from, to, [before, &to[scene]]), actors: BTreeMap::new() };
        let (mut world, mut entered) = (self.clone(), Vec::new());
        world.stage.scene = scene;
        world.stage.actors.clear();
        for (n, actor) in self.stage.actors.iter().enumerate() {
            let Some(kind) = (n == HERO).then_some(to[scene].hero).or(twins.kind(actor.kind)) else { continue };
            let (machine, fresh) = actor.machine.carried(&from[actor.kind].chart, &to[kind].chart);
            twins.actors.insert(actor.id, (actor.kind, kind, machine.active().to_vec()));
            world.stage.actors.push(Actor { kind, machine, vars: vec![0.0; to[kind].vars.len()], ..actor.clone() });
            entered.push((actor, fresh));
        }
        world.progress.follow_renames(to);
        let flags = &world.progress.flags;
        let value = |global: &Global| {
            let saved = flags.get(&global.name).copied().filter(|_| global.saved);
            saved.or_else(|| self.variable(old, &global.name)).unwrap_or(global.start)
        };
        world.globals = to.globals.iter().map(value).collect();
        // They speak of the old quest's sounds and states.
        world.scratch.untold.clear();
        world.between_ticks(to, |tick| {
            tick.carry_stage(&twins);
            for (id, start) in to[scene].vars.iter().filter(|(id, _)| self.variable(old, &to[*id].name).is_none()) {
                tick.w.globals[id.0 as usize] = tick.exact(start, &tick.director());
            }
            for (n, (actor, _)) in entered.iter().enumerate() {
                tick.carry_actor(n, actor, &twins);
            }
            for (n, (was, states)) in entered.iter().enumerate() {
                if was.is_alive() && !states.is_empty() {
                    tick.enter_states(n, states);
                }
            }
            tick.carry_placings(&self.stage, from);
        });
        world
    }
}

impl Tick<'_> {
    fn carry_stage(&mut self, twins: &Twins) {
        let (has_trial, stage, new) = (self.scene().trial.is_some(), &mut self.w.stage, twins.new);
        let carry = |ability: &mut AbilityId, fits: fn(&Delivery) -> bool| {
            twins.ability(*ability).filter(|&twin| fits(&new[twin].delivery)).map(|twin| *ability = twin).is_some()
        };
        stage.shots.retain_mut(|shot| carry(&mut shot.ability, |it| matches!(it, Delivery::Projectile(_))));
        stage.remnants.retain_mut(|remnant| carry(&mut remnant.ability, |it| matches!(it, Delivery::Projectile(_))));
        stage.zones.retain_mut(|zone| carry(&mut zone.ability, |it| matches!(it, Delivery::Area(_))));
        let casters = stage
            .shots
            .iter_mut()
            .map(|shot| &mut shot.caster)
            .chain(stage.zones.iter_mut().map(|zone| &mut zone.caster));
        casters.for_each(|caster| *caster = twins.caster(*caster));
        for cast in std::mem::take(&mut stage.casts) {
            match cast.carried(twins) {
                Some(cast) => stage.casts.push(cast),
                None => stage.zones.iter_mut().for_each(|zone| zone.call_off(cast.id, stage.time)),
            }
        }
        let mut mail = std::mem::take(&mut stage.mail);
        while let Some((due, letter)) = mail.take_due(u64::MAX) {
            letter.carried(twins).into_iter().for_each(|letter| stage.mail.add(due, letter));
        }
        stage.leaving = stage.leaving.and_then(|mut leaving| {
            leaving.to = leaving.to.map_or(Some(None), |to| twins.destination(to).map(Some))?;
            let deeper = matches!(&new[stage.scene].layout, Layout::Floors(floors) if stage.floor + 1 < floors.len());
            (leaving.to.is_some() || deeper).then_some(leaving)
        });
        self.w.overlay.take_if(|overlay| match &mut overlay.showing {
            Showing::Intro | Showing::TrialEnd { .. } => !has_trial,
            Showing::Talk(talk) => !twins.carry_talk(talk),
            _ => false,
        });
        stage.waiting.retain_mut(|talk| twins.carry_talk(talk));
        stage.next_panel.take_if(|showing| *showing == Showing::Intro && !has_trial);
        let underfoot = stage.doors_underfoot.iter();
        stage.doors_underfoot = underfoot.filter_map(|door| named(&twins.old.markers, &new.markers, door.0)).collect();
        self.rebuild_walls();
        self.gather_crowd();
    }

    fn carry_actor(&mut self, n: usize, was: &Actor, twins: &Twins) {
        let (old, new, now) = (&twins.old[was.kind], &self.q[self.w.stage.actors[n].kind], self.w.stage.time);
        let stage = &mut self.w.stage;
        let actor = &mut stage.actors[n];
        actor.side = if was.side == old.side { new.side } else { twins.side(was.side) };
        actor.casting = was.casting.and_then(|mut casting| {
            casting.ability = stage.casts.iter().find(|cast| cast.id == casting.cast)?.ability;
            Some(casting)
        });
        actor.cooldowns =
            was.cooldowns.iter().filter_map(|&(id, from, to)| Some((twins.ability(id)?, from, to))).collect();
        actor.shields.retain_mut(|shield| {
            shield.sprite = shield.sprite.and_then(|sprite| twins.new.sprite_named(&twins.old[sprite].name));
            shield.state.as_mut().is_none_or(|state| twins.state(was.id, *state).map(|twin| *state = twin).is_some())
        });
        actor.course.line = was.course.line.and_then(|(state, line)| {
            let twin = twins
                .state(was.id, state)
                .filter(|_| old.stats[Stat::Speed as usize] == new.stats[Stat::Speed as usize])?;
            (new.states[twin.index()].lasting.get(line) == old.states[state.index()].lasting.get(line))
                .then_some((twin, line))
        });
        actor.block = was.block.filter(|_| new.can_block);
        let kept: Vec<_> =
            was.machine.active().iter().filter_map(|&state| Some((state, twins.state(was.id, state)?))).collect();
        let (mut carried, mut added) = (Vec::new(), Vec::new());
        for &(state, twin) in &kept {
            let before = timers_of(old, state);
            for (timer, key) in timers_of(new, twin) {
                match before.iter().find(|(_, other)| *other == key) {
                    Some(&(old_timer, _)) => carried.push((old_timer, timer)),
                    None => added.push(timer),
                }
            }
        }
        // A timer has run for as long as it had, whatever it is now set to.
        let timer = |&(due, old_timer): &(u64, TransitionId)| {
            let &(_, timer) = carried.iter().find(|(it, _)| *it == old_timer)?;
            let (before, after) = fixed_ticks(old, old_timer).zip(fixed_ticks(new, timer)).unwrap_or_default();
            Some(((due + after).saturating_sub(before).max(now.min(due)), timer))
        };
        actor.timers = was.timers.iter().filter_map(timer).collect();
        actor.timers.sort_by_key(|&(due, _)| due);

        let context = self.context(n);
        for (k, (name, start)) in new.vars.iter().enumerate() {
            let kept = old.vars.iter().position(|(other, _)| other == name).map(|k| was.vars[k]);
            self.w.stage.actors[n].vars[k] = kept.unwrap_or_else(|| self.exact(start, &context));
        }
        for (k, stat) in new.stats.iter().enumerate().filter(|&(k, stat)| old.stats[k] != *stat) {
            self.w.stage.actors[n].stats[k] = self.number(stat, &context).max(0.0);
        }
        // Whoever is unhurt stays unhurt.
        let actor = &mut self.w.stage.actors[n];
        let keep = |had: f32, stat, actor: &Actor| {
            if had == was.stat(stat) { actor.stat(stat) } else { had.min(actor.stat(stat)) }
        };
        (actor.health, actor.light) =
            (keep(was.health, Stat::MaxHealth, actor), keep(was.light, Stat::MaxLight, actor));
        if was.life != Life::Living {
            return;
        }
        added.into_iter().for_each(|timer| self.set_timer(n, timer));
        for &(_, twin) in kept.iter().filter(|&&(state, _)| twins.casting_state(was.id, state).is_none()) {
            new.states[twin.index()].ability.into_iter().for_each(|ability| self.queue_cast(n, ability, Some(twin)));
        }
    }

    /// What the edit has placed appears, what it has taken off the map goes, and nobody is left in a new wall.
    fn carry_placings(&mut self, was: &Stage, old: &Tables) {
        let (q, scene) = (self.q, self.scene());
        let placed = |scene: &Scene| scene.placed.iter().map(|placed| placed.it).collect::<Vec<_>>();
        let mut gone = [was.on_tiles(old), placed(&old[was.scene])].concat();
        let guarded = self.w.stage.on_tiles(q).into_iter().map(|it| (it, &None));
        let mut wanted: Vec<_> =
            guarded.chain(scene.placed.iter().map(|placed| (placed.it, &placed.only_if))).collect();
        wanted.retain(|&((kind, at), _)| {
            let same = gone.iter().position(|&(other, place)| place == at && old[other].name == q[kind].name);
            same.map(|n| gone.remove(n)).is_none()
        });
        for (kind, at) in gone {
            let placed_here = |&(_, actor): &(usize, &Actor)| {
                actor.life != Life::Gone && actor.owner.is_none() && q[actor.kind].name == old[kind].name
            };
            let gaps = self
                .w
                .stage
                .actors
                .iter()
                .enumerate()
                .skip(HERO + 1)
                .filter(placed_here)
                .map(|(n, it)| (n, it.home.distance(at)));
            let nearest = gaps.filter(|&(_, gap)| gap < NEAR_HOME).min_by(|a, b| a.1.total_cmp(&b.1));
            nearest.into_iter().for_each(|(n, _)| self.remove(n));
        }
        let mut appeared = false;
        for ((kind, at), only_if) in wanted {
            appeared |= self.allows(only_if, &self.context(DIRECTOR)) && self.spawn(kind, at, None).is_some();
        }
        self.rebuild_walls();
        for n in HERO..self.w.stage.actors.len() {
            let (stage, actor) = (&self.w.stage, &self.w.stage.actors[n]);
            if !stage.is_open(cell_of(actor.at)) && was.is_open(cell_of(actor.at)) {
                let at = self.standing_room(&q[actor.kind], actor.at);
                self.w.stage.actors[n].put_at(at);
            }
        }
        if appeared {
            self.deliver_mail();
        }
        self.clear_away();
    }
}
