//! An ability, cast over and over at dummies, in a small scene that is added to a copy of the quest.

use crate::play::TickClock;
use crate::setup::Setup;
use crate::state::EditorState;
use crate::{theme, widgets};
use eframe::egui::{Context, Sense, Ui};
use std::sync::Arc;
use wickmoor_base::jobs::{self, Crash, Worker};
use wickmoor_game::{Pane, Session};
use wickmoor_quest::tables::{AbilityId, ActorKind, Lasting, TICKS_PER_SECOND, Tables};
use wickmoor_quest::{BORROWED, Quest};
use wickmoor_sim::{Input, Start, World};
use wickmoor_syntax::quote;

const SCENE_TEMPLATE: &str = include_str!("preview.kdl");
const DUMMY_PICTURE: &str = include_str!("preview.svg");
const SCENE_NAME: &str = "preview-stage";
const MAP_COLUMNS: usize = 27;
const MAP_ROWS: usize = 15;
const ZOOM: f32 = 1.7;
/// The scene says when a round is over. One that never ends is cut off after this long.
const MAX_ROUND_TICKS: u64 = 12 * TICKS_PER_SECOND as u64;

/// What a preview is of.
#[derive(Clone)]
struct Subject {
    quest: Arc<Quest>,
    ability: String,
}

/// The preview, and the worker that compiles its scene.
pub(super) struct Preview {
    worker: Worker<Option<Arc<Quest>>>,
    /// What was last given to the worker.
    subject: Option<Subject>,
    session: Option<Session>,
    crash: Option<Crash>,
    clock: TickClock,
}

impl Preview {
    pub(super) fn new(context: &Context, setup: &Setup) -> Preview {
        Preview {
            worker: setup.new_worker(context),
            subject: None,
            session: None,
            crash: None,
            clock: TickClock::default(),
        }
    }

    /// Returns once the scene has been compiled.
    pub(super) fn wait(&mut self) {
        self.worker.wait();
    }

    /// Fills the room that there is.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &EditorState, ability: &str, pane: &mut Pane) {
        if let Some(quest) = &editor.quest {
            self.set_subject(quest, ability);
        }
        self.take_compiled_scene(pane);
        if let Some(session) = &self.session
            && is_round_over(session)
        {
            self.begin_round(session.quest().clone());
        }
        if let Some(crash) = &self.crash {
            ui.colored_label(theme::DANGER, crash.to_string());
            return;
        }
        let Some(session) = &mut self.session else {
            widgets::note(ui, "The preview comes once the ability has no errors.");
            return;
        };
        self.clock.advance(ui.input(|input| input.time));
        while self.clock.take_tick() {
            session.step(Input::default());
        }
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        widgets::name_area(&response, &format!("Preview of {ability}"));
        pane.show(ui, rect, session, self.clock.blend());
        ui.ctx().request_repaint();
    }

    /// Has the scene compiled again if the quest or the ability is another than before.
    fn set_subject(&mut self, quest: &Arc<Quest>, ability: &str) {
        if self.subject.as_ref().is_some_and(|old| Arc::ptr_eq(&old.quest, quest) && old.ability == ability) {
            return;
        }
        let subject = Subject { quest: quest.clone(), ability: ability.to_owned() };
        self.subject = Some(subject.clone());
        self.crash = None;
        self.worker.start(jobs::once(move || compile_scene(&subject)));
    }

    fn take_compiled_scene(&mut self, pane: &mut Pane) {
        match self.worker.poll() {
            Some(Ok(Some(quest))) => {
                pane.reset();
                self.begin_round(quest);
            }
            Some(Ok(None)) => self.session = None,
            Some(Err(crash)) => {
                self.session = None;
                self.crash = Some(crash);
            }
            None => {}
        }
    }

    fn begin_round(&mut self, quest: Arc<Quest>) {
        let Ok(world) = World::new(&quest, &Start::scene(SCENE_NAME, 0)) else {
            self.session = None;
            return;
        };
        if let Some(session) = &mut self.session {
            session.replace(quest, world);
        } else {
            let mut session = Session::from_world(quest, world, 0);
            session.set_zoom(ZOOM);
            self.session = Some(session);
        }
    }
}

fn is_round_over(session: &Session) -> bool {
    let world = session.world();
    world.ticks() > MAX_ROUND_TICKS || world.variable(session.quest(), "preview-over") == Some(1.0)
}

/// The quest with the preview's scene added, unless the ability is not in it or the result cannot run.
fn compile_scene(subject: &Subject) -> Option<Arc<Quest>> {
    let tables = subject.quest.tables();
    let ability = tables.abilities.iter().position(|ability| ability.name == subject.ability)?;
    let sprite = caster_sprite(tables, ability.into());
    // The template is split first, since either name may itself hold a word in capitals.
    let pieces: Vec<String> = SCENE_TEMPLATE.split("ABILITY").map(|piece| piece.replace("SPRITE", &sprite)).collect();
    let scene = pieces.join(&quote(&subject.ability));
    let map = ("1 ".repeat(MAP_COLUMNS) + "\n").repeat(MAP_ROWS);
    let mut source = subject.quest.source().clone();
    source.insert(&format!("{BORROWED}preview.kdl"), scene.as_bytes());
    source.insert(&format!("art/{BORROWED}preview-dummy.svg"), DUMMY_PICTURE.as_bytes());
    source.insert("(preview).txt", map.as_bytes());
    Quest::draft(source).quest.map(Arc::new)
}

/// The values of the caster's `sprite` line. It looks like the first actor that has the ability, or else the hero.
fn caster_sprite(tables: &Tables, ability: AbilityId) -> String {
    let owner = tables.kinds.iter().find(|kind| has_ability(kind, ability));
    let hero = &tables[tables[tables.start].hero];
    match owner.and_then(ActorKind::look).or(hero.look()) {
        Some(look) => format!("{} scale={}", quote(&tables[look.sprite].name), look.scale),
        None => quote("preview-dummy"),
    }
}

/// Whether one of an actor's states casts the ability, or has it on a hotbar.
fn has_ability(kind: &ActorKind, ability: AbilityId) -> bool {
    for state in &kind.states {
        if state.ability == Some(ability) {
            return true;
        }
        for line in &state.lasting {
            if matches!(&line.value, Lasting::Hotbar { abilities, .. } if abilities.contains(&ability)) {
                return true;
            }
        }
    }
    false
}
