//! What the HUD shows, gathered from every actor's active states.

use crate::World;
use crate::eval::{Context, Reader};
use crate::stage::HERO;
use glam::Vec2;
use wickmoor_quest::tables::*;

/// However many a quest asks for, the screen has room for this many of a kind.
const MAX_WIDGETS: usize = 8;

#[derive(Debug, Default)]
pub struct Hud<'a> {
    pub objective: Option<(String, Option<Vec2>)>,
    pub extra: Option<(String, Option<Vec2>)>,
    pub widgets: Vec<Widget<'a>>,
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

/// A line such as `bar`, with its expressions worked out.
#[derive(Debug)]
pub struct Widget<'a> {
    pub phrase: &'a Phrase,
    amounts: Vec<(&'static str, f64)>,
    texts: Vec<(&'static str, String)>,
}

impl Widget<'_> {
    pub fn amount(&self, part: &str) -> f64 {
        self.amounts.iter().find(|it| it.0 == part).map_or(0.0, |it| it.1)
    }

    pub fn text(&self, part: &str) -> &str {
        self.texts.iter().find(|it| it.0 == part).map_or("", |it| &it.1)
    }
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
                matches!(it, Lasting::Objective { .. } | Lasting::Widget(_) | Lasting::Omen { .. }).then_some(it)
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
    pub fn each(&self, word: &str) -> impl Iterator<Item = &Widget<'a>> {
        self.widgets.iter().filter(move |widget| widget.phrase.word == word)
    }

    fn add(&mut self, widget: &'a Lasting, reader: &mut Reader, context: &Context) {
        match widget {
            Lasting::Objective { text, at, optional } => {
                let line = if *optional { &mut self.extra } else { &mut self.objective };
                line.get_or_insert_with(|| {
                    (reader.words(text, context), at.as_ref().and_then(|at| reader.point(at, context)))
                });
            }
            Lasting::Widget(phrase) if self.each(phrase.word).count() < MAX_WIDGETS => self.widgets.push(Widget {
                phrase,
                amounts: phrase.amounts().map(|(part, it)| (part, reader.exact(it, context))).collect(),
                texts: phrase.wordings().map(|(part, it)| (part, reader.words(it, context))).collect(),
            }),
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
