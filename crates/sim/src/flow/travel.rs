//! Doors, stairs and checkpoints.

use super::Showing;
use crate::Event;
use crate::event::Cue;
use crate::motion::cell_of;
use crate::stage::{DIRECTOR, HERO, Stage};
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

impl Stage {
    /// From 0 in plain sight to 1 in the dark between scenes.
    pub fn fade(&self) -> f32 {
        let dark = self.leaving.map_or(FADE_TICKS.saturating_sub(self.shown), |leaving| leaving.ticks);
        dark as f32 / FADE_TICKS as f32
    }
}

impl Tick<'_> {
    pub(crate) fn enter_scene(&mut self, to: Destination, introduce: bool) {
        let scene = &self.q[to.scene];
        self.w.overlay = None;
        self.out.push(Event::Arrived);
        // Quitting in a trial comes back outside it.
        self.keep_place(scene.trial.as_ref().map_or(to, |trial| trial.leave));
        self.set_stage(to);
        if scene.trial.is_some() {
            self.w.stage.run.before = *self.w.progress.trials.entry(scene.name.clone()).or_default();
            if introduce {
                self.show(Showing::Intro);
            }
        }
    }

    pub(crate) fn keep_place(&mut self, place: Destination) {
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
        self.w.stage.leaving.get_or_insert(Leaving { to: Some(to), ticks: 0 });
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
        let kind = hero.kind;
        match leaving.to {
            Some(to) => self.enter_scene(to, true),
            None => {
                self.out.push(Event::Arrived);
                self.descend();
            }
        }
        // Summons come along wherever the hero is still the same hero.
        let hero = self.w.stage.hero().clone();
        for (kind, left) in followers.into_iter().filter(|_| hero.kind == kind) {
            let Some(n) = self.spawn(kind, hero.at, Some(hero.id)) else { continue };
            let (now, actor) = (self.w.stage.time, &mut self.w.stage.actors[n]);
            (actor.side, actor.summoned, actor.expires) = (hero.side, true, left.map(|left| now + left));
        }
    }

    pub(crate) fn use_doors(&mut self) {
        let (scene, at) = (self.scene(), self.w.stage.hero().at);
        if self.w.overlay.is_some() {
            return;
        }
        for Guarded { only_if, it: (marker, to) } in &scene.doors {
            if scene.markers.get(marker).is_some_and(|area| area.contains(at)) && self.allows(only_if, &self.director())
            {
                self.cue(Cue::Door);
                return self.leave_for(*to);
            }
        }
        let stage = &self.w.stage;
        if let Layout::Floors(floors) = &scene.layout
            && stage.tiles_at(self.q, cell_of(at)).any(|tile| tile.role == Some(Role::Exit))
        {
            if stage.floor + 1 < floors.len() {
                self.cue(Cue::Stairs);
                self.w.stage.leaving.get_or_insert(Leaving { to: None, ticks: 0 });
            } else {
                self.tell(DIRECTOR, EventId::EXIT, Some(HERO));
                self.deliver_mail();
                self.judge();
            }
        }
    }
}
