//! An ability that is cast at dummies, or a dialogue that can be answered, played over and over in a small scene that is
//! added to a copy of the quest.

use super::dialogue_excerpt::{self, Excerpt};
use crate::play::TickClock;
use crate::setup::Setup;
use crate::state::EditorState;
use crate::{theme, widgets};
use eframe::egui::{Context, Event, Rect, Sense, Ui};
use std::sync::Arc;
use wickmoor_base::jobs::{self, Crash, Worker};
use wickmoor_game::{Pane, Session};
use wickmoor_quest::tables::{AbilityId, ActorKind, Lasting, TICKS_PER_SECOND, Tables};
use wickmoor_quest::{BORROWED, Quest, Source};
use wickmoor_sim::{Input, PanelKind, Start, World};
use wickmoor_syntax::quote;

const SCENE_TEMPLATE: &str = include_str!("preview.kdl");
const DIALOGUE_STAGE: &str = include_str!("dialogue_stage.kdl");
const DUMMY_PICTURE: &str = include_str!("preview.svg");
const SCENE_NAME: &str = "preview-stage";
const MAP_COLUMNS: usize = 27;
const MAP_ROWS: usize = 15;
const ZOOM: f32 = 1.7;
/// A dialogue's preview is a fraction of the window, so its text is enlarged.
const DIALOGUE_TEXT_SCALE: f32 = 1.5;
/// The scene says when a round is over. One that never ends is cut off after this long.
const MAX_ROUND_TICKS: u64 = 12 * TICKS_PER_SECOND as u64;

/// What a preview is of.
#[derive(Clone, PartialEq)]
pub(super) enum Subject {
    /// An ability, by its full name.
    Ability(String),
    Dialogue(Excerpt),
}

/// The preview, and the worker that compiles its scene.
pub(super) struct Preview {
    worker: Worker<Option<Arc<Quest>>>,
    /// What was last given to the worker.
    subject: Option<(Arc<Quest>, Subject)>,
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

    /// Fills the room that there is. `name` is that of the ability or the dialogue.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &EditorState, subject: Subject, name: &str, pane: &mut Pane) {
        let is_dialogue = matches!(subject, Subject::Dialogue(_));
        if let Some(quest) = &editor.quest {
            self.set_subject(quest, subject);
        }
        self.take_compiled_scene(pane);
        if let Some(session) = &self.session
            && is_round_over(session, is_dialogue)
        {
            self.begin_round(session.quest().clone());
        }
        if let Some(crash) = &self.crash {
            ui.colored_label(theme::DANGER, crash.to_string());
            return;
        }
        let Some(session) = &mut self.session else {
            widgets::note(ui, "The preview comes once the quest has no errors.");
            return;
        };
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        widgets::name_area(&response, &format!("Preview of {name}"));
        if is_dialogue {
            forward_clicks(ui, rect, pane);
        }
        self.clock.advance(ui.input(|input| input.time));
        while self.clock.take_tick() {
            let input = if is_dialogue { pane.next_input(session) } else { Input::default() };
            session.step(input);
        }
        pane.enlarge_text(if is_dialogue { DIALOGUE_TEXT_SCALE } else { 1.0 });
        pane.show(ui, rect, session, self.clock.blend());
        pane.enlarge_text(1.0);
        ui.ctx().request_repaint();
    }

    /// The game that is being shown.
    pub(super) fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    /// Has the scene compiled again if the quest or the subject is another than before.
    fn set_subject(&mut self, quest: &Arc<Quest>, subject: Subject) {
        if let Some((old_quest, old_subject)) = &self.subject {
            if Arc::ptr_eq(old_quest, quest) && *old_subject == subject {
                return;
            }
            self.session.take_if(|_| std::mem::discriminant(old_subject) != std::mem::discriminant(&subject));
        }
        self.subject = Some((quest.clone(), subject.clone()));
        self.crash = None;
        let quest = quest.clone();
        self.worker.start(jobs::once(move || {
            let mut source = match &subject {
                Subject::Ability(name) => with_ability_scene(&quest, name)?,
                Subject::Dialogue(excerpt) => with_dialogue_scene(&quest, excerpt)?,
            };
            let map = ("1 ".repeat(MAP_COLUMNS) + "\n").repeat(MAP_ROWS);
            source.insert("(preview).txt", map.as_bytes());
            Quest::draft(source).quest.map(Arc::new)
        }));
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

/// Hands the game what the pointer does over its picture. The keys stay with the fields beside it.
fn forward_clicks(ui: &Ui, rect: Rect, pane: &mut Pane) {
    for event in ui.input(|input| input.events.clone()) {
        let is_for_game = match event {
            Event::PointerMoved(point) | Event::PointerButton { pos: point, pressed: true, .. } => {
                rect.contains(point) && widgets::is_uncovered(ui, point)
            }
            Event::PointerButton { .. } => true,
            _ => false,
        };
        if is_for_game {
            pane.handle_event(&event);
        }
    }
}

/// A dialogue waits for as long as the maker likes, unless it has led to another scene or to an ending.
fn is_round_over(session: &Session, is_dialogue: bool) -> bool {
    let world = session.world();
    let tables = session.quest().tables();
    let has_left = tables[world.stage().scene].name != SCENE_NAME;
    let is_talking =
        world.panel(tables).is_none_or(|panel| matches!(panel.kind, PanelKind::Talk { .. } | PanelKind::Ask(_)));
    let is_cut_off = if is_dialogue { has_left || !is_talking } else { world.ticks() > MAX_ROUND_TICKS };
    is_cut_off || world.variable(session.quest(), "preview-over") == Some(1.0)
}

/// The quest's files with the scene for an ability, unless the ability is not in it.
fn with_ability_scene(quest: &Quest, name: &str) -> Option<Source> {
    let tables = quest.tables();
    let ability = tables.abilities.iter().position(|ability| ability.name == name)?;
    let sprite = caster_sprite(tables, ability.into());
    // The template is split first, since either name may itself hold a word in capitals.
    let pieces: Vec<String> = SCENE_TEMPLATE.split("ABILITY").map(|piece| piece.replace("SPRITE", &sprite)).collect();
    let mut source = quest.source().clone();
    source.insert(&format!("{BORROWED}preview.kdl"), pieces.join(&quote(name)).as_bytes());
    source.insert(&format!("art/{BORROWED}preview-dummy.svg"), DUMMY_PICTURE.as_bytes());
    Some(source)
}

/// The quest's files with the scene for a dialogue, unless the dialogue's file is not among them yet.
fn with_dialogue_scene(quest: &Quest, excerpt: &Excerpt) -> Option<Source> {
    let mut source = quest.source().clone();
    source.insert(&excerpt.file, format!("{}{}", quest.source().text(&excerpt.file)?, excerpt.text).as_bytes());
    let name = format!("{}{}", quest.tables().libraries.prefix_of(&excerpt.file), dialogue_excerpt::NAME);
    source.insert(&format!("{BORROWED}preview.kdl"), DIALOGUE_STAGE.replace("DIALOGUE", &quote(&name)).as_bytes());
    Some(source)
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
