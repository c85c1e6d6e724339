//! The open panel, in the words and figures that it shows.

use crate::World;
use crate::actor::first_lasting;
use crate::eval::{Context, Reader};
use crate::flow::{Answer, Showing};
use crate::stage::{DIRECTOR, HERO};
use wickmoor_quest::tables::*;

#[derive(Debug)]
pub struct Panel<'a> {
    pub kind: PanelKind<'a>,
    pub choices: Vec<&'a str>,
    /// Beside the choices, in a dialogue.
    pub answers: &'a [Answer],
    /// What a lost game says.
    pub last_words: String,
    pub cursor: usize,
    /// Ticks since it opened.
    pub age: u64,
}

#[derive(Debug)]
pub enum PanelKind<'a> {
    Intro(&'a Trial),
    Talk { speaker: &'a str, portrait: Option<SpriteId>, text: &'a str },
    TrialEnd(Results<'a>),
    Defeat,
    Ending { title: &'a str, text: &'a str },
}

#[derive(Debug)]
pub struct Results<'a> {
    pub trial: &'a Trial,
    pub score: f64,
    pub medal: Option<Medal>,
    pub best: Option<f64>,
    pub is_best: bool,
    /// The best medal held, this run's included.
    pub held: Option<Medal>,
    /// The reward was given in this very run.
    pub rewarded: bool,
    pub assisted: bool,
    pub skipped: bool,
}

impl World {
    #[doc(hidden)]
    pub fn has_panel(&self) -> bool {
        self.overlay.is_some()
    }

    #[doc(hidden)]
    pub fn panel<'a>(&'a self, q: &'a Tables) -> Option<Panel<'a>> {
        let (overlay, scene, run) = (self.overlay.as_ref()?, &q[self.stage.scene], &self.stage.run);
        let kind = match &overlay.showing {
            Showing::Intro => PanelKind::Intro(scene.trial.as_ref()?),
            Showing::Talk(talk) => {
                let portrait = match q[talk.dialogue].0.get(talk.beat) {
                    Some(Beat::Say { portrait, .. }) => *portrait,
                    _ => None,
                };
                PanelKind::Talk { speaker: &talk.speaker, portrait, text: &talk.text }
            }
            Showing::Defeat => PanelKind::Defeat,
            Showing::Ending { title, text, .. } => PanelKind::Ending { title, text },
            Showing::TrialEnd { .. } => {
                let record = self.progress.trials.get(&scene.name).copied().unwrap_or_default();
                PanelKind::TrialEnd(Results {
                    trial: scene.trial.as_ref()?,
                    score: run.score,
                    medal: run.medal,
                    best: record.best,
                    is_best: record != run.before,
                    held: record.medal,
                    rewarded: run.rewarded,
                    assisted: run.assisted,
                    skipped: run.skipped,
                })
            }
        };
        let answers = if let Showing::Talk(talk) = &overlay.showing { &talk.choices[..] } else { &[] };
        let words = |n: usize| {
            let text = first_lasting!(Reader::new(self, q), n, Lasting::Defeat(text) => text)?;
            Some(Reader::new(self, q).words(text, &Context::of(&self.stage.actors[n], n)))
        };
        let last_words = [DIRECTOR, HERO]
            .into_iter()
            .filter(|_| matches!(kind, PanelKind::Defeat))
            .find_map(words)
            .unwrap_or_default();
        Some(Panel { kind, answers, last_words, choices: overlay.choices(), cursor: overlay.cursor, age: overlay.age })
    }
}
