//! A world to try things in, and short ways to ask the bot to play.

use std::path::Path;
use std::sync::Arc;
use wickmoor_playtest::{Batch, Plan, Skill};
use wickmoor_quest::tables::{KindId, Rect};
use wickmoor_sim::{Fault, Figure, Hud, Mood, Panel, Replay, ReplayError, Stage, TrialResults};

pub(crate) use glam::{IVec2, Vec2, ivec2, vec2};
pub(crate) use wickmoor_quest::tables::{Medal, Stat, Tables};
pub(crate) use wickmoor_quest::{Quest, Source};
pub(crate) use wickmoor_sim::{
    Actor, Button, Event, Input, Outcome, PanelKind, Progress, Recording, Start, World, cell_of, middle_of,
};

/// The ticks in a second.
pub(crate) const SECOND: u32 = wickmoor_quest::tables::TICKS_PER_SECOND;

/// A test that plays for longer than this has got stuck.
const MAX_TICKS: u64 = 3600 * SECOND as u64;

/// Reads a quest's folder, given its path from this crate.
pub(crate) fn open_source(path: &str) -> Source {
    lend_libraries(open_folder(path))
}

/// Gives a quest that uses the library of parts all that the program would lend it.
pub(crate) fn lend_libraries(source: Source) -> Source {
    if !source.uses_libraries() {
        return source;
    }
    source.borrowing_from(&open_folder("../../quests/wickmoor").offering("parts", &open_folder("../../quests/parts")))
}

fn open_folder(path: &str) -> Source {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    Source::open(&wickmoor_base::files::Disk, &folder).unwrap_or_else(|report| panic!("{report}"))
}

#[track_caller]
pub(crate) fn compile(source: Source) -> Arc<Quest> {
    Arc::new(Quest::new(source).unwrap_or_else(|report| panic!("{report}")))
}

/// A plan of recorded runs from seed 0, of one scene or of the whole quest.
pub(crate) fn plan(scene: Option<&str>, skill: Skill, run_count: usize) -> Plan {
    Plan { scene: scene.map(str::to_owned), items: Vec::new(), skill, first_seed: 0, run_count, record: true }
}

pub(crate) fn bot_plays_scene(quest: &Quest, scene: &str, skill: Skill, run_count: usize) -> Batch {
    Batch::play(quest, &plan(Some(scene), skill, run_count), || {}).unwrap()
}

pub(crate) fn bot_plays_game(quest: &Quest, skill: Skill, run_count: usize) -> Batch {
    Batch::play(quest, &plan(None, skill, run_count), || {}).unwrap()
}

/// The world at the end of a recording. In heavy mode it is saved, loaded and compared after every tick.
pub(crate) fn replay(recording: &Recording, quest: &Quest, heavy: bool) -> Result<World, ReplayError> {
    let mut replay = Replay::new(recording, quest, heavy).unwrap();
    while replay.step(&mut Vec::new())? {}
    Ok(replay.world().clone())
}

pub(crate) fn idle() -> Input {
    Input::default()
}

pub(crate) fn walk(x: f32, y: f32) -> Input {
    idle().walking(vec2(x, y))
}

#[track_caller]
pub(crate) fn assert_near(actual: impl Into<f64>, expected: impl Into<f64>, tolerance: f64) {
    let actual = actual.into();
    let expected = expected.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// A world in play, with all that has happened in it.
#[derive(Clone)]
pub(crate) struct Play {
    pub quest: Arc<Quest>,
    pub world: World,
    /// Every event so far.
    pub events: Vec<Event>,
    pub recording: Recording,
}

/// Starting and playing.
impl Play {
    pub(crate) fn new(quest: Arc<Quest>, start: &Start) -> Play {
        let world = World::new(&quest, start).unwrap();
        let recording = Recording::new(&quest, start);
        Play { quest, world, events: Vec::new(), recording }
    }

    /// One scene of a quest, past its introduction.
    pub(crate) fn in_scene(quest: Arc<Quest>, scene: &str, seed: u64) -> Play {
        let mut start = Start::scene(scene, seed);
        start.skip_intro = true;
        Play::new(quest, &start)
    }

    pub(crate) fn step(&mut self, input: Input) {
        assert!(self.world.ticks() < MAX_TICKS, "stuck at {} in {}", self.hero().position(), self.scene_name());
        self.world.step(&self.quest, input, &mut self.events);
        self.recording.push(input, &self.world);
    }

    pub(crate) fn hold(&mut self, input: Input, ticks: u32) {
        for _ in 0..ticks {
            self.step(input);
        }
    }

    pub(crate) fn wait(&mut self, ticks: u32) {
        self.hold(idle(), ticks);
    }

    pub(crate) fn press(&mut self, button: Button) {
        self.step(idle().pressing(button));
    }

    pub(crate) fn cast(&mut self, slot: u8, aim: Vec2) {
        self.step(idle().pressing(Button::Slot(slot)).aiming(aim));
    }

    pub(crate) fn click(&mut self, position: Vec2) {
        self.step(idle().aiming(position).pressing(Button::Click));
    }

    /// Waits for something, and says how many ticks that took.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, most_ticks: u32, has_happened: impl Fn(&Play) -> bool) -> u32 {
        for ticks in 0..=most_ticks {
            if has_happened(self) {
                return ticks;
            }
            self.wait(1);
        }
        panic!("it did not happen in {most_ticks} ticks");
    }

    /// Reads on until a choice that begins with this label is offered, and takes it.
    #[track_caller]
    pub(crate) fn choose(&mut self, label: &str) {
        for _ in 0..100 {
            let choices = self.choices();
            let age_before = self.panel().age_ticks;
            let Some(index) = choices.iter().position(|choice| choice.starts_with(label)) else {
                assert!(choices.is_empty(), "no `{label}` in {choices:?}");
                self.step(idle().choosing(0).pressing(Button::Talk));
                continue;
            };
            self.step(idle().choosing(index as u8).pressing(Button::Talk));
            // A panel that has only just opened may ignore a press.
            if !self.world.has_panel() || self.panel().age_ticks <= age_before {
                return;
            }
        }
        panic!("`{label}` was never taken");
    }

    /// In turns, takes one step or strikes one blow, and waits for the next turn.
    pub(crate) fn take_step(&mut self, direction: IVec2) {
        self.step(idle().walking(direction.as_vec2()));
        self.wait_for_turn();
    }

    /// In turns, opens the hero's menu, takes these choices, and waits for the next turn.
    pub(crate) fn use_menu(&mut self, labels: &[&str]) {
        self.press(Button::Action);
        for label in labels {
            self.choose(label);
        }
        self.wait_for_turn();
    }

    pub(crate) fn wait_for_turn(&mut self) {
        self.wait(2);
        while self.is_playing() && !(self.stage().awaits_hero() && self.stage().darkness() == 0.0) {
            // Someone may have spoken up.
            self.step(if self.world.has_panel() { idle().pressing(Button::Talk) } else { idle() });
        }
        self.wait(1);
    }

    /// If `WICKMOOR_RECORDINGS` names a folder, leaves the run there to be looked at with `wickmoor shot`.
    pub(crate) fn keep_recording(&self, name: &str) {
        if let Some(folder) = std::env::var_os("WICKMOOR_RECORDINGS") {
            std::fs::write(Path::new(&folder).join(format!("{name}.replay")), self.recording.to_bytes()).unwrap();
        }
    }
}

/// Reading the world.
impl Play {
    pub(crate) fn tables(&self) -> &Tables {
        self.quest.tables()
    }

    pub(crate) fn stage(&self) -> &Stage {
        self.world.stage()
    }

    pub(crate) fn hero(&self) -> &Actor {
        self.world.hero()
    }

    pub(crate) fn hud(&self) -> Hud<'_> {
        self.world.hud(self.tables())
    }

    /// The scoreboard's lines, each as `label: text`.
    pub(crate) fn counters(&self) -> Vec<String> {
        let tables = self.tables();
        let hud = self.hud();
        hud.counters().map(|counter| format!("{}: {}", counter.label.word(tables), counter.text.word(tables))).collect()
    }

    /// What the objective says.
    #[track_caller]
    pub(crate) fn objective(&self) -> String {
        self.hud().objective.expect("there is an objective").text.word(self.tables())
    }

    pub(crate) fn owned(&self, item: &str) -> u32 {
        self.world.progress().items.get(item).copied().unwrap_or(0)
    }

    pub(crate) fn mood(&self) -> Mood {
        self.world.mood(self.tables())
    }

    #[track_caller]
    pub(crate) fn panel(&self) -> Panel<'_> {
        self.world.panel(self.tables()).expect("a panel is open")
    }

    /// The labels of the open panel's choices.
    #[track_caller]
    pub(crate) fn choices(&self) -> Vec<String> {
        self.panel().choices.iter().map(|choice| choice.label(self.tables())).collect()
    }

    /// The line of dialogue that is showing.
    #[track_caller]
    pub(crate) fn line(&self) -> String {
        let PanelKind::Talk { text, .. } = self.panel().kind else { panic!("the panel is not a dialogue") };
        text.word(self.tables())
    }

    #[track_caller]
    pub(crate) fn trial_results(&self) -> TrialResults<'_> {
        let PanelKind::TrialEnd(results) = self.panel().kind else { panic!("the panel is not an end screen") };
        results
    }

    pub(crate) fn scene_name(&self) -> &str {
        self.world.scene_name(&self.quest)
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.world.outcome() == Outcome::Playing
    }

    #[track_caller]
    pub(crate) fn variable(&self, name: &str) -> f64 {
        self.world.variable(&self.quest, name).unwrap_or_else(|| panic!("there is no variable `{name}`"))
    }

    /// The living actors of a kind, and of kinds that extend it.
    #[track_caller]
    pub(crate) fn all(&self, kind_name: &str) -> Vec<&Actor> {
        let index = self.tables().kinds.iter().position(|kind| kind.name == kind_name);
        let kind = KindId::from(index.unwrap_or_else(|| panic!("there is no kind `{kind_name}`")));
        self.stage().actors.iter().filter(|actor| actor.is_alive() && actor.is_a(self.tables(), kind)).collect()
    }

    /// The first living actor of a kind.
    #[track_caller]
    pub(crate) fn the(&self, kind_name: &str) -> &Actor {
        self.all(kind_name).first().unwrap_or_else(|| panic!("no `{kind_name}` is alive"))
    }

    pub(crate) fn positions(&self, kind_name: &str) -> Vec<Vec2> {
        self.all(kind_name).iter().map(|actor| actor.position()).collect()
    }

    pub(crate) fn distance_from_hero(&self, position: Vec2) -> f32 {
        position.distance(self.hero().position())
    }

    pub(crate) fn is_in(&self, actor: &Actor, state: &str) -> bool {
        self.tables()[actor.kind].chart.find(state).is_some_and(|state| actor.machine.is_in(state))
    }

    /// An actor's innermost states, with spaces between.
    pub(crate) fn state_of(&self, actor: &Actor) -> String {
        actor.machine.leaves(&self.tables()[actor.kind].chart).collect::<Vec<_>>().join(" ")
    }

    /// The scene's own innermost states, with spaces between.
    pub(crate) fn scene_state(&self) -> String {
        self.state_of(self.stage().director())
    }

    pub(crate) fn marker_area(&self, name: &str) -> Rect {
        self.tables()[self.stage().scene].markers[&self.tables().marker_named(name).unwrap()]
    }

    /// The middle of a marker.
    pub(crate) fn marker(&self, name: &str) -> Vec2 {
        self.marker_area(name).middle()
    }

    /// The first figure that is drawn with this sprite.
    pub(crate) fn figure(&self, sprite: &str) -> Option<Figure<'_>> {
        self.world.figures(self.tables()).find(|figure| self.tables()[figure.look.sprite].name == sprite)
    }

    pub(crate) fn medal(&self, trial: &str) -> Option<Medal> {
        self.world.progress().medal(trial)
    }

    pub(crate) fn music(&self) -> &str {
        &self.tables()[self.mood().music.unwrap()].name
    }

    /// Every fault so far.
    pub(crate) fn faults(&self) -> Vec<&Fault> {
        let mut faults = Vec::new();
        for event in &self.events {
            if let Event::Fault(fault) = event {
                faults.push(fault);
            }
        }
        faults
    }

    #[track_caller]
    pub(crate) fn assert_no_faults(&self) {
        assert!(self.faults().is_empty(), "{:?}", self.faults());
    }
}
