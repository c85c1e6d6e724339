//! Going from scene to scene, and the place where a saved game goes on.

use super::Showing;
use crate::Event;
use crate::actor::Actor;
use crate::stage::Stage;
use crate::world::Tick;
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::*;

const FADE_TICKS: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leaving {
    /// None for the next floor.
    pub to: Option<Destination>,
    ticks: u64,
}

impl Leaving {
    pub(super) fn towards(to: Option<Destination>) -> Leaving {
        Leaving { to, ticks: 0 }
    }
}

impl Stage {
    /// From 0 in plain sight to 1 in the dark between scenes.
    pub fn fade(&self) -> f32 {
        let dark = self.leaving.map_or(FADE_TICKS.saturating_sub(self.shown), |leaving| leaving.ticks);
        dark as f32 / FADE_TICKS as f32
    }
}

impl Tick<'_> {
    /// `traveller` is the hero who has walked here from another scene, if one has.
    pub(crate) fn enter_scene(&mut self, to: Destination, introduce: bool, traveller: Option<&Actor>) {
        let scene = &self.q[to.scene];
        self.w.overlay = None;
        self.out.push(Event::Arrived);
        self.w.is_replay &= scene.trial.is_some();
        // Quitting in a trial comes back outside it.
        self.keep_place(scene.trial.as_ref().map_or(to, |trial| trial.leave));
        self.set_stage(to, traveller);
        if scene.trial.is_some() {
            self.w.stage.run.before = *self.w.progress.trials.entry(scene.name.clone()).or_default();
            if introduce {
                self.w.stage.next_panel.get_or_insert(Showing::Intro);
            }
        }
    }

    pub(crate) fn keep_place(&mut self, place: Destination) {
        if self.w.is_replay {
            return;
        }
        self.w.progress.scene = Some(self.q[place.scene].name.clone());
        self.w.progress.marker = place.at.map(|marker| self.q.markers[marker.0 as usize].clone());
        self.out.push(Event::Save);
    }

    pub(super) fn kept_place(&self) -> Destination {
        let progress = &self.w.progress;
        let scene = progress.scene.as_deref().and_then(|name| self.q.scene_named(name)).unwrap_or(self.q.start);
        Destination { scene, at: progress.marker.as_deref().and_then(|name| self.q.marker_named(name)) }
    }

    pub(crate) fn leave_for(&mut self, to: Destination) {
        let is_way_out = self.scene().trial.as_ref().is_some_and(|trial| trial.leave.scene == to.scene);
        let to = if self.w.is_replay && is_way_out { self.kept_place() } else { to };
        self.w.stage.leaving.get_or_insert(Leaving::towards(Some(to)));
    }

    pub(crate) fn fade_out(&mut self) {
        let Some(leaving) = &mut self.w.stage.leaving else { return };
        leaving.ticks += 1;
        let Some(leaving) = self.w.stage.leaving.take_if(|leaving| leaving.ticks >= FADE_TICKS) else { return };
        let (stage, hero) = (&self.w.stage, self.w.stage.hero());
        let own =
            stage.actors.iter().filter(|actor| actor.summoned && actor.is_alive() && actor.owner == Some(hero.id));
        let followers: Vec<_> =
            own.map(|actor| (actor.kind, actor.expires.map(|at| at.saturating_sub(stage.time)))).collect();
        let traveller = hero.clone();
        match leaving.to {
            Some(to) => self.enter_scene(to, true, Some(&traveller)),
            None => {
                self.out.push(Event::Arrived);
                self.descend();
            }
        }
        // Summons come along wherever the hero is still the same hero.
        let hero = self.w.stage.hero().clone();
        for (kind, left) in followers.into_iter().filter(|_| hero.kind == traveller.kind) {
            let Some(n) = self.spawn(kind, hero.at, Some(hero.id)) else { continue };
            let (now, actor) = (self.w.stage.time, &mut self.w.stage.actors[n]);
            (actor.side, actor.summoned, actor.expires) = (hero.side, true, left.map(|left| now + left));
        }
    }
}
