//! What the HUD shows, gathered from every actor's active states.

use crate::World;
use crate::eval::{Context, Reader};
use crate::stage::HERO;
use glam::Vec2;
use wickmoor_quest::tables::*;

/// However many a quest asks for, the screen has room for this many of a kind.
const MAX_WIDGETS: usize = 8;
const MAX_ICONS: f32 = 20.0;

#[derive(Debug, Default)]
pub struct Hud<'a> {
    pub objective: Option<(String, Option<Vec2>)>,
    pub extra: Option<(String, Option<Vec2>)>,
    pub counters: Vec<(&'a str, String)>,
    pub bars: Vec<Bar<'a>>,
    pub icons: Vec<Icons>,
    pub hotbar: Vec<Slot<'a>>,
    /// Whoever the hero could talk to.
    pub listener: Option<crate::actor::ActorId>,
    /// Earned so far in this run.
    pub medal: Option<Medal>,
    pub omen: Option<Omen>,
}

#[derive(Clone, Copy, Debug)]
pub struct Omen {
    pub colour: Colour,
    pub strength: f32,
    pub from: Vec2,
}

#[derive(Debug)]
pub struct Bar<'a> {
    pub label: &'a str,
    pub full: f32,
    pub colour: Colour,
    pub wide: bool,
    /// How full it is and can be, if it is to say.
    pub figures: Option<[f32; 2]>,
}

#[derive(Debug)]
pub struct Icons {
    pub filled: u32,
    pub of: u32,
    pub full: SpriteId,
    pub empty: Option<SpriteId>,
}

#[derive(Debug)]
pub struct Slot<'a> {
    pub ability: &'a Ability,
    pub learned: bool,
    pub affordable: bool,
    /// The share of its cooldown still to run.
    pub cooling: f32,
    /// The second button casts it.
    pub second: bool,
}

impl World {
    #[doc(hidden)]
    pub fn hud<'a>(&'a self, q: &'a Tables) -> Hud<'a> {
        let mut reader = Reader::new(self, q);
        let mut hud = Hud { medal: self.stage.run.medal, ..Hud::default() };
        for (n, actor) in self.stage.actors.iter().enumerate().filter(|&(n, actor)| actor.is_alive() || n == HERO) {
            let context = Context::of(actor, n);
            let widget = |it: &'a Lasting, _| {
                use Lasting::*;
                matches!(it, Objective { .. } | Counter { .. } | Bar { .. } | Icons { .. } | Omen { .. }).then_some(it)
            };
            for widget in Reader::new(self, q).lasting(n, widget) {
                hud.add(widget, &mut reader, &context);
            }
        }
        if self.overlay.is_none() {
            hud.listener = reader.listener().map(|(n, _)| self.stage.actors[n].id);
        }
        if let Some((abilities, true)) = reader.hotbar() {
            let (second, now) = (reader.second_slot(), self.stage.time);
            let slot = |(&id, slot): (&AbilityId, u8)| {
                let cooldown =
                    self.stage.hero().cooldowns.iter().find(|&&(other, _, ready)| other == id && ready > now);
                Slot {
                    ability: &q[id],
                    learned: reader.has_learned(HERO, id),
                    affordable: reader.can_afford(HERO, id),
                    cooling: cooldown.map_or(0.0, |&(_, cast, ready)| (ready - now) as f32 / (ready - cast) as f32),
                    second: second == Some(slot),
                }
            };
            hud.hotbar = abilities.iter().zip(0..).map(slot).collect();
        }
        hud
    }
}

impl<'a> Hud<'a> {
    fn add(&mut self, widget: &'a Lasting, reader: &mut Reader, context: &Context) {
        match widget {
            Lasting::Objective { text, at, optional } => {
                let line = if *optional { &mut self.extra } else { &mut self.objective };
                line.get_or_insert_with(|| {
                    (reader.words(text, context), at.as_ref().and_then(|at| reader.point(at, context)))
                });
            }
            Lasting::Counter { label, text } if self.counters.len() < MAX_WIDGETS => {
                self.counters.push((label, reader.words(text, context)));
            }
            Lasting::Bar { label, amount, of, colour, wide, figures } if self.bars.len() < MAX_WIDGETS => {
                let [amount, of] = [amount, of].map(|it| reader.number(it, context));
                let (full, figures) = ((amount / of.max(1e-6)).clamp(0.0, 1.0), figures.then_some([amount, of]));
                self.bars.push(Bar { label, full, colour: *colour, wide: *wide, figures });
            }
            Lasting::Icons { amount, of, full, empty } if self.icons.len() < MAX_WIDGETS => {
                let [filled, of] = [amount, of].map(|count| reader.number(count, context).ceil().min(MAX_ICONS) as u32);
                self.icons.push(Icons { filled, of, full: *full, empty: *empty });
            }
            Lasting::Omen { colour, by } => {
                let (strength, actors) = (reader.number(by, context).min(1.0), &reader.w.stage.actors);
                if strength > self.omen.map_or(0.0, |omen| omen.strength) {
                    self.omen = Some(Omen { colour: *colour, strength, from: actors[context.me.unwrap_or(HERO)].at });
                }
            }
            _ => {}
        }
    }
}
