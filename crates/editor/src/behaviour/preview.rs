//! An ability, cast over and over at dummies, in a small scene that is added to a copy of the quest.

use crate::desk::Desk;
use crate::theme::*;
use crate::worker::{Crash, Worker};
use eframe::egui::{Context, Ui};
use std::sync::Arc;
use wickmoor_game::{Pane, Session};
use wickmoor_quest::outline::quoted;
use wickmoor_quest::tables::{Lasting, TICKS};
use wickmoor_quest::{BORROWED, Quest};
use wickmoor_sim::{Input, Start, World};

const STAGE: &str = include_str!("preview.kdl");
const DUMMY: &str = include_str!("preview.svg");
const SCENE: &str = "preview-stage";
const ZOOM: f32 = 1.7;
/// The scene says when a round is over; one that never ends is cut off after this many ticks.
const LONGEST: u64 = 12 * TICKS as u64;

pub(super) struct Preview {
    worker: Worker<(Arc<Quest>, String), Option<Arc<Quest>>>,
    /// The quest and the ability that were last sent to be staged.
    of: Option<(Arc<Quest>, String)>,
    session: Option<Session>,
    crash: Option<Crash>,
    /// The time of the last frame, and the ticks owed since.
    now: f64,
    owed: f64,
}

/// The caster looks like the first actor that has the ability.
fn stage((quest, ability): (Arc<Quest>, String)) -> Option<Arc<Quest>> {
    let (q, mut source) = (quest.tables(), quest.source().clone());
    let id = q.abilities.iter().position(|it| it.name == ability)?.into();
    let on_hotbar = |line: &Lasting| matches!(line, Lasting::Hotbar { abilities, .. } if abilities.contains(&id));
    let user = q.kinds.iter().find(|kind| {
        kind.states.iter().any(|it| it.ability == Some(id) || it.lasting.iter().any(|line| on_hotbar(&line.it)))
    });
    let look = user.and_then(|kind| kind.look()).or(q[q[q.start].hero].look());
    let sprite = look.map_or("\"preview-dummy\"".to_owned(), |look| {
        format!("{} scale={}", quoted(&q[look.sprite].name), look.scale)
    });
    let text =
        STAGE.split("ABILITY").map(|part| part.replace("SPRITE", &sprite)).collect::<Vec<_>>().join(&quoted(&ability));
    source.insert(&format!("{BORROWED}preview.kdl"), text.as_bytes());
    source.insert(&format!("art/{BORROWED}preview-dummy.svg"), DUMMY.as_bytes());
    source.insert("(preview).txt", ("1 ".repeat(27) + "\n").repeat(15).as_bytes());
    Quest::draft(source).0.map(Arc::new)
}

impl Preview {
    pub(super) fn new(ctx: &Context) -> Preview {
        Preview { worker: Worker::new(ctx, stage), of: None, session: None, crash: None, now: 0.0, owed: 0.0 }
    }

    pub(super) fn wait(&mut self) {
        self.worker.wait();
    }

    fn begin(&mut self, quest: Arc<Quest>) {
        let Ok(world) = World::new(&quest, &Start::scene(SCENE, 0)) else { return };
        match &mut self.session {
            Some(session) => session.replace(quest, world),
            None => self.session.insert(Session::of(world, quest, 0)).zoom(ZOOM),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &Desk, ability: &str, pane: &mut Pane) {
        if let Some(quest) = desk
            .quest
            .as_ref()
            .filter(|&quest| !self.of.as_ref().is_some_and(|of| Arc::ptr_eq(&of.0, quest) && of.1 == ability))
        {
            self.crash = None;
            self.worker.send(self.of.insert((quest.clone(), ability.to_owned())).clone());
        }
        let is_over = |it: &&Session| {
            it.world().ticks() > LONGEST || it.world().variable(it.quest(), "preview-over") == Some(1.0)
        };
        match self.worker.poll() {
            Some(Ok(None)) => self.session = None,
            Some(Err(crash)) => {
                self.session = None;
                self.crash = Some(crash);
            }
            Some(Ok(Some(quest))) => {
                pane.reset();
                self.begin(quest);
            }
            None => self
                .session
                .as_ref()
                .filter(is_over)
                .map(|it| it.quest().clone())
                .into_iter()
                .for_each(|quest| self.begin(quest)),
        }
        if let Some(crash) = &self.crash {
            ui.colored_label(DANGER, crash.to_string());
            return;
        }
        let Some(session) = &mut self.session else {
            return note(ui, "The preview comes once the ability has no errors.");
        };
        let now = ui.input(|input| input.time);
        self.owed = (self.owed + (now - std::mem::replace(&mut self.now, now)) * f64::from(TICKS)).min(15.0);
        (0..self.owed as u32).for_each(|_| session.step(Input::default()));
        self.owed = self.owed.fract();
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), eframe::egui::Sense::hover());
        named(response, &format!("Preview of {ability}"));
        pane.show(ui, rect, session, self.owed as f32);
        ui.ctx().request_repaint();
    }
}
