//! The game inside the editor.
//!
//! `playback` runs the game and keeps its past in a `timeline` and a `log`. This file gives it the keys and the time,
//! and draws it above its `controls`. One actor can be watched, and `debugger` explains what that one does. `story`
//! puts a witness of the prover's on the timeline. `bot` is apart from all these: it plays a scene out of sight.

mod bot;
mod clock;
mod controls;
mod debugger;
mod log;
mod playback;
mod story;
mod timeline;

pub(crate) use bot::BotWindow;
pub(crate) use clock::TickClock;
pub(crate) use story::{LoadedWitness, WitnessJob};
pub use timeline::Timeline;

use crate::state::EditorState;
use crate::{theme, widgets};
use debugger::WatchedActor;
use eframe::egui::{Align2, Event, FontId, Key, Modifiers, Painter, Pos2, Rect, Sense, Shape, Ui, vec2};
use glam::Vec2;
use playback::{Mode, Playback};
use std::sync::Arc;
use wickmoor_analysis::Item;
use wickmoor_game::{Pane, Session};
use wickmoor_quest::Quest;
use wickmoor_sim::{Actor, ActorId, Start, StartError, World};

const ASPECT_RATIO: f32 = 16.0 / 9.0;
/// How far outside an actor a click still picks it.
const PICK_MARGIN_IN_TILES: f32 = 0.8;
/// How far above an actor's feet its middle is taken to be.
const BODY_HEIGHT_IN_TILES: f32 = 0.6;
const STEP_RING_RADIUS_IN_TILES: f32 = 0.9;

/// Where the hero begins.
#[derive(Default)]
pub(crate) struct StartingPoint {
    pub floor: usize,
    /// In tiles. With `None`, the scene decides.
    pub position: Option<Vec2>,
}

/// Why play cannot begin.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PlayError {
    #[error("The quest cannot be played until its errors are mended.")]
    HasErrors,
    #[error(transparent)]
    Start(#[from] StartError),
}

/// A game that is being played in the editor. It touches no save.
pub(crate) struct Play {
    playback: Playback,
    clock: TickClock,
    watched: Option<ActorId>,
    /// Whether the watched actor has been clicked since [`Play::take_clicked_actor`] was last called.
    is_newly_clicked: bool,
    /// Where the game was last drawn.
    picture_rect: Rect,
}

impl Play {
    /// Begins the scene that is on the map.
    pub(crate) fn start(editor: &EditorState, from: &StartingPoint, pane: &mut Pane) -> Result<Play, PlayError> {
        let quest = editor.quest.clone().ok_or(PlayError::HasErrors)?;
        let mut start = Start::scene(&editor.scene, 0);
        start.skip_intro = true;
        let mut world = World::new(&quest, &start)?;
        world.place_hero(&quest, from.floor, from.position);
        pane.reset();
        Ok(Play::new(Playback::new(quest, world)))
    }

    /// Shows a witness of the prover's, paused.
    pub(crate) fn of_witness(loaded: LoadedWitness, editor: &EditorState, pane: &mut Pane) -> Play {
        pane.reset();
        let mut play = Play::new(Playback::of_witness(loaded));
        // The art may have changed while it was being loaded.
        if let Some(quest) = editor.quest.clone().filter(|quest| !Arc::ptr_eq(quest, play.session().quest())) {
            play.reload(quest, pane);
        }
        play
    }

    fn new(playback: Playback) -> Play {
        Play {
            playback,
            clock: TickClock::default(),
            watched: None,
            is_newly_clicked: false,
            picture_rect: Rect::NOTHING,
        }
    }

    pub(crate) fn has_story(&self) -> bool {
        self.playback.story.is_some()
    }

    /// Shows the steps of the witness on the timeline.
    pub(crate) fn show_story(&mut self, ui: &mut Ui) {
        story::show(ui, &mut self.playback);
    }

    /// Notes that the rules are no longer those that the witness on the timeline was recorded by.
    pub(crate) fn outdate_story(&mut self) {
        if let Some(story) = &mut self.playback.story {
            story.is_outdated = true;
        }
    }

    pub(crate) fn session(&self) -> &Session {
        &self.playback.session
    }

    /// Gives the running game a new version of the quest.
    pub(crate) fn reload(&mut self, quest: Arc<Quest>, pane: &mut Pane) {
        pane.reload(self.session().quest().tables(), quest.tables());
        self.playback.reload(quest);
    }

    /// Takes this frame's input and runs the ticks that are due. Call it before anything is drawn.
    pub(crate) fn update(&mut self, ui: &Ui, editor: &mut EditorState, pane: &mut Pane) {
        for _ in 0..widgets::consume_key_presses(ui, Modifiers::NONE, Key::F6) {
            self.playback.toggle_pause();
            // Otherwise the keys that are meant for the hero would be typed into a field.
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        for _ in 0..widgets::consume_key_presses(ui, Modifiers::NONE, Key::F7) {
            self.playback.step_once(editor);
        }
        self.forward_input(ui, pane);
        let is_running = self.playback.mode != Mode::Paused && !widgets::is_dialog_open(ui);
        if is_running {
            self.clock.advance(ui.input(|input| input.time));
            self.run_due_ticks(editor, pane);
            ui.ctx().request_repaint();
        } else {
            self.clock.stop();
        }
        pane.update_music(self.session(), is_running);
    }

    /// Hands the game the events that are not meant for the editor round it.
    fn forward_input(&self, ui: &Ui, pane: &mut Pane) {
        let events = ui.input(|input| input.events.clone());
        let is_elsewhere = widgets::is_dialog_open(ui)
            || ui.ctx().text_edit_focused()
            || events.contains(&Event::WindowFocused(false));
        if is_elsewhere || self.playback.mode != Mode::Live {
            pane.release_controls();
            return;
        }
        for event in &events {
            let is_for_game = match *event {
                Event::PointerMoved(point) | Event::PointerButton { pos: point, pressed: true, .. } => {
                    self.picture_rect.contains(point) && widgets::is_uncovered(ui, point)
                }
                Event::Key { modifiers, pressed: true, .. } => !modifiers.command,
                _ => true,
            };
            if is_for_game {
                pane.handle_event(event);
            }
        }
    }

    fn run_due_ticks(&mut self, editor: &mut EditorState, pane: &mut Pane) {
        while self.playback.mode != Mode::Paused && self.clock.take_tick() {
            if self.playback.mode == Mode::Live {
                let input = pane.next_input(self.session());
                self.playback.step_with(input, editor);
            } else if self.playback.is_in_past() {
                self.playback.step_as_before(editor);
            } else {
                self.playback.mode = Mode::Paused;
                editor.show_message("That was the last of the same inputs.");
                return;
            }
            pane.play_sounds(self.session());
        }
    }

    /// Fills the room that there is with the game and its controls.
    pub(crate) fn show(&mut self, ui: &mut Ui, editor: &mut EditorState, pane: &mut Pane) {
        let room = ui.available_size() - vec2(0.0, controls::HEIGHT + ui.spacing().item_spacing.y);
        let height = room.y.min(room.x / ASPECT_RATIO).max(1.0);
        let (outer, response) = ui.allocate_exact_size(vec2(room.x.max(1.0), height), Sense::click());
        widgets::name_area(&response, "The game");
        self.picture_rect = Rect::from_center_size(outer.center(), vec2(height * ASPECT_RATIO, height));
        let blend = if self.playback.mode == Mode::Paused { 1.0 } else { self.clock.blend() };
        pane.show(ui, self.picture_rect, &mut self.playback.session, blend);
        if ui.input(|input| input.pointer.primary_pressed())
            && let Some(pointer) = response.interact_pointer_pos()
        {
            self.pick_actor(pointer, pane);
        }
        let painter = ui.painter_at(self.picture_rect);
        self.ring_watched_actor(&painter, pane);
        self.ring_current_step(&painter, pane);
        self.draw_mode_badge(&painter);
        controls::show_buttons(ui, &mut self.playback, editor);
        controls::show_timeline(ui, &mut self.playback, self.watched);
    }

    /// Watches the actor nearest to a click. One with transitions goes before one without.
    fn pick_actor(&mut self, pointer: Pos2, pane: &Pane) {
        let session = self.session();
        let tables = session.quest().tables();
        let is_live = self.playback.mode == Mode::Live;
        let points_per_tile =
            pane.position_in_window(session, Vec2::X).x - pane.position_in_window(session, Vec2::ZERO).x;
        let mut candidates = Vec::new();
        for actor in &session.world().stage().actors {
            let kind = &tables[actor.kind];
            let middle = pane.position_in_window(session, actor.position() - Vec2::Y * BODY_HEIGHT_IN_TILES);
            let gap_in_tiles = middle.distance(pointer) / points_per_tile - kind.radius;
            // During play, a click near the hero is only aim.
            let is_aim = is_live && actor.id == session.world().hero().id;
            if kind.look().is_some() && !is_aim && gap_in_tiles < PICK_MARGIN_IN_TILES {
                candidates.push(Candidate { id: actor.id, is_inert: kind.transitions.is_empty(), gap_in_tiles });
            }
        }
        let Some(best) = candidates.into_iter().min_by(Candidate::compare) else { return };
        if !is_live || self.watched != Some(best.id) {
            self.watched = Some(best.id);
            self.is_newly_clicked = true;
        }
    }

    fn ring_watched_actor(&self, painter: &Painter, pane: &Pane) {
        let Some(WatchedActor { actor, kind, .. }) = self.watched_actor() else { return };
        if kind.look().is_some() {
            let feet = pane.position_in_window(self.session(), actor.position());
            let corner =
                pane.position_in_window(self.session(), actor.position() + Vec2::new(1.0, 0.45) * (kind.radius + 0.25));
            painter.add(Shape::ellipse_stroke(feet, corner - feet, (2.0, theme::LIVE)));
        }
    }

    /// Rings the place where the story's current step is taken.
    fn ring_current_step(&self, painter: &Painter, pane: &Pane) {
        let Some(story) = self.playback.story.as_ref().filter(|story| !story.is_outdated) else { return };
        let Some(index) = story.index_at(self.playback.tick()) else { return };
        let step = &story.steps[index];
        if step.scene == self.session().world().stage().scene {
            let centre = pane.position_in_window(self.session(), step.position);
            let edge = pane.position_in_window(self.session(), step.position + Vec2::X * STEP_RING_RADIUS_IN_TILES);
            // The dark edge sets it off from pale ground.
            painter.circle_stroke(centre, centre.distance(edge) - 1.5, (5.5, theme::INK));
            painter.circle_stroke(centre, centre.distance(edge), (2.5, theme::GOLD));
        }
    }

    fn draw_mode_badge(&self, painter: &Painter) {
        let text = match self.playback.mode {
            Mode::Live => return,
            Mode::Paused => "Paused",
            Mode::Replaying => "The same inputs",
        };
        let galley = painter.layout_no_wrap(text.into(), FontId::proportional(13.0), theme::INK);
        let badge = Align2::LEFT_BOTTOM.anchor_size(self.picture_rect.left_bottom() + vec2(12.0, -10.0), galley.size());
        painter.rect_filled(badge.expand2(vec2(7.0, 3.0)), 5.0, theme::GOLD);
        painter.galley(badge.min, galley, theme::INK);
    }

    fn watched_actor(&self) -> Option<WatchedActor<'_>> {
        let session = self.session();
        let actor = session.world().stage().actor(self.watched?)?;
        Some(WatchedActor { actor, kind: &session.quest().tables()[actor.kind], session, log: &self.playback.log })
    }

    /// The actor that has been clicked since this was last called, if any has.
    pub(crate) fn take_clicked_actor(&mut self) -> Option<WatchedActor<'_>> {
        if !self.is_newly_clicked {
            return None;
        }
        self.is_newly_clicked = false;
        self.watched_actor()
    }

    /// Watches an actor of the kind or the scene with this name, unless one is being watched already.
    pub(crate) fn watch_kind(&mut self, name: &str) {
        if self.watched_actor().is_some_and(|watched| self.is_of_kind(watched.actor, name)) {
            return;
        }
        let first = self.session().world().stage().actors.iter().find(|actor| self.is_of_kind(actor, name));
        self.watched = first.map(|actor| actor.id);
    }

    fn is_of_kind(&self, actor: &Actor, name: &str) -> bool {
        let tables = self.session().quest().tables();
        tables[actor.kind].lineage.iter().any(|&ancestor| tables[ancestor].name == name)
    }

    pub(crate) fn is_watched_actor_in(&self, state_name: &str) -> bool {
        self.watched_actor().is_some_and(|watched| watched.is_in(state_name))
    }

    /// How long ago the watched actor took the transition on this line, if that was lately.
    pub(crate) fn ticks_since_taken(&self, line: &Item) -> Option<u64> {
        self.watched_actor()?.ticks_since_taken(line)
    }

    /// Shows what the watched actor is doing.
    pub(crate) fn show_watched_actor(&self, ui: &mut Ui) {
        match self.watched_actor() {
            Some(watched) => watched.show(ui),
            None => widgets::note(ui, "Click an actor in the game to look into it."),
        }
    }

    /// Shows why the watched actor has or has not taken the transition on this line.
    pub(crate) fn explain_transition(&self, ui: &mut Ui, line: &Item) {
        if let Some(watched) = self.watched_actor()
            && let Some(transition) = watched.transition_on(line)
        {
            watched.explain(ui, transition);
        } else {
            widgets::note(ui, "No actor in the running game has this line yet.");
        }
    }
}

/// An actor that a click may have been meant for.
struct Candidate {
    id: ActorId,
    is_inert: bool,
    gap_in_tiles: f32,
}

impl Candidate {
    /// The likelier of the two is the lesser.
    fn compare(&self, other: &Candidate) -> std::cmp::Ordering {
        self.is_inert.cmp(&other.is_inert).then(self.gap_in_tiles.total_cmp(&other.gap_in_tiles))
    }
}
