//! A game that can be paused, stepped, rewound and given new rules. Nothing here draws.

use super::log::TransitionLog;
use super::story::{LoadedWitness, Story};
use super::timeline::Timeline;
use crate::state::EditorState;
use std::sync::Arc;
use wickmoor_chart::StateId;
use wickmoor_game::Session;
use wickmoor_quest::tables::KindId;
use wickmoor_quest::{Quest, unqualified};
use wickmoor_sim::{Event, Input, World};

/// What moves the game on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// The maker is playing.
    Live,
    Paused,
    /// The remembered inputs are played again, against the rules as they are.
    Replaying,
}

/// The game, with its past.
pub(super) struct Playback {
    pub session: Session,
    pub timeline: Timeline,
    pub log: TransitionLog,
    pub mode: Mode,
    /// The steps of the prover's witness, for as long as the timeline holds its inputs.
    pub story: Option<Story>,
}

impl Playback {
    pub(super) fn new(quest: Arc<Quest>, mut world: World) -> Playback {
        world.enable_tracing();
        let timeline = Timeline::new(&world, &quest);
        Playback {
            session: Session::from_world(quest, world, 0),
            timeline,
            log: TransitionLog::default(),
            mode: Mode::Live,
            story: None,
        }
    }

    /// A game with a witness as its timeline, paused at the story's chosen step.
    pub(super) fn of_witness(loaded: LoadedWitness) -> Playback {
        let tick = loaded.story.chosen_tick();
        let mut playback = Playback {
            session: Session::from_world(loaded.quest, loaded.world, 0),
            timeline: loaded.timeline,
            log: TransitionLog::default(),
            mode: Mode::Paused,
            story: Some(loaded.story),
        };
        playback.seek(tick);
        playback
    }

    /// The tick that is shown.
    pub(super) fn tick(&self) -> u64 {
        self.session.world().ticks()
    }

    /// Whether the game has been wound back, so that what was done next is remembered.
    pub(super) fn is_in_past(&self) -> bool {
        self.tick() < self.timeline.last_tick()
    }

    pub(super) fn toggle_pause(&mut self) {
        self.mode = if self.mode == Mode::Paused { Mode::Live } else { Mode::Paused };
    }

    /// Carries the present moment over to new rules.
    pub(super) fn reload(&mut self, quest: Arc<Quest>) {
        // It comes afresh from the timeline, so that the versions that were passed through while typing leave no mark.
        let world = match self.timeline.world_at(self.tick(), &quest) {
            Some(world) => world,
            None => self.session.world().reloaded(self.session.quest(), &quest),
        };
        self.replace_world(quest, world);
    }

    /// Pauses at another tick.
    pub(super) fn seek(&mut self, tick: u64) {
        let quest = self.session.quest().clone();
        self.mode = Mode::Paused;
        if let Some(world) = self.timeline.world_at(tick, &quest) {
            self.replace_world(quest, world);
        }
    }

    fn replace_world(&mut self, quest: Arc<Quest>, mut world: World) {
        world.enable_tracing();
        self.session.replace(quest, world);
    }

    /// Pauses, and takes one step with the remembered input.
    pub(super) fn step_once(&mut self, editor: &mut EditorState) {
        self.mode = Mode::Paused;
        self.step_as_before(editor);
    }

    /// Takes a step with the remembered input or, at the end of the timeline, with none.
    pub(super) fn step_as_before(&mut self, editor: &mut EditorState) {
        match self.timeline.input_at(self.tick()) {
            Some(remembered) => {
                self.timeline.record(self.session.world(), self.session.quest(), None);
                self.advance(remembered, editor);
            }
            None => self.step_with(Input::default(), editor),
        }
    }

    /// Takes a step with a new input. Whatever was remembered from here on is forgotten.
    pub(super) fn step_with(&mut self, input: Input, editor: &mut EditorState) {
        if self.is_in_past() {
            self.story = None;
        }
        self.timeline.record(self.session.world(), self.session.quest(), Some(input));
        self.advance(input, editor);
    }

    fn advance(&mut self, input: Input, editor: &mut EditorState) {
        self.session.step(input);
        self.log.record(&self.session);
        for event in self.session.events() {
            match event {
                &Event::Entered { kind, state } if self.is_breakpoint(editor, kind, state) => {
                    let kind = &self.session.quest().tables()[kind];
                    editor.show_message(format!("Paused: `{}` has entered `{}`.", kind.name, kind.chart.name(state)));
                    self.mode = Mode::Paused;
                }
                Event::Fault(fault) => editor.show_error(format!("A fault in the quest: {fault}.")),
                Event::Quit => self.mode = Mode::Paused,
                _ => {}
            }
        }
    }

    /// Whether there is a breakpoint on this state, for this kind of actor or one that it extends.
    fn is_breakpoint(&self, editor: &EditorState, kind: KindId, state: StateId) -> bool {
        let tables = self.session.quest().tables();
        let kind = &tables[kind];
        editor.breakpoints.iter().any(|breakpoint| {
            breakpoint.state == kind.chart.name(state)
                && kind.lineage.iter().any(|&ancestor| unqualified(&tables[ancestor].name) == breakpoint.actor_kind)
        })
    }
}
