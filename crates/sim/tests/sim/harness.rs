//! Small quests to try things in, and a way to play them.

use std::path::Path;
use std::sync::Arc;
use wickmoor_base::files::Disk;
use wickmoor_quest::vocabulary::NameKind;
use wickmoor_sim::save;

pub(crate) use glam::{IVec2, Vec2, ivec2, vec2};
pub(crate) use wickmoor_quest::tables::{Medal, Stat, Tables};
pub(crate) use wickmoor_quest::{Quest, Source};
pub(crate) use wickmoor_sim::{
    Actor, Assists, Button, Event, Input, Outcome, Panel, PanelKind, Progress, Recording, Stage, Start, World, cell_of,
};

/// The file that holds a test's own lines.
pub(crate) const TEST_FILE: &str = "test.kdl";

/// The lines that every test's quest has.
const COMMON_LINES: &str = r#"
    tileset "plain" { tile 0 "wall" solid="wall"; tile 1 "floor"; tile 2 "fence" solid="low"; }
    scene "bare" template=#true { tiles "plain"; map "room.txt"; marker "start" 10 10; var "n" 0; }
    actor "post" { side "night"; health 100; body "fixed"; size 0.4; }
    actor "walker" { side "day"; health 100; speed 5; move "steer"; }
"#;

/// A map of 40 by 20. A wall runs down column 30, with a doorway in row 15 and a low stretch in row 3.
fn room_map() -> String {
    let mut map = String::new();
    for y in 0..20 {
        for x in 0..40 {
            map += match (x, y) {
                (30, 3) => "2 ",
                (30, 15) => "1 ",
                (0 | 30 | 39, _) | (_, 0 | 19) => "0 ",
                _ => "1 ",
            };
        }
        map.push('\n');
    }
    map
}

/// The source of a quest that has the common lines, two maps and a picture, and these lines of its own.
pub(crate) fn source_with(lines: &str) -> Source {
    let mut source = Source::default();
    source.insert("art/dot.svg", b"<svg/>");
    source.insert("open.txt", "1 1 1 1 1 1 1 1 1 1 1 1 1 1\n".repeat(14).as_bytes());
    source.insert("room.txt", room_map().as_bytes());
    source.insert("room.kdl", COMMON_LINES.as_bytes());
    source.insert(TEST_FILE, lines.as_bytes());
    source
}

/// A quest of one room, with these lines for its scene, for its hero at (10, 10), and at the top.
#[track_caller]
pub(crate) fn room_quest(scene: &str, hero: &str, top: &str) -> Arc<Quest> {
    compile(source_with(&format!(
        r#"quest "Test" start="room"
           actor "me" extends="walker" {{ {hero}
           }}
           scene "room" extends="bare" {{ hero "me" at="start"; {scene}
           }}
           {top}"#
    )))
}

/// A quest with the program's library of parts, if it says `use "parts"`.
fn with_parts(source: Source) -> Source {
    if !source.uses_libraries() {
        return source;
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests/parts");
    source.borrowing_from(&Source::default().offering("parts", &Source::open(&Disk, &folder).unwrap()))
}

#[track_caller]
pub(crate) fn compile(source: Source) -> Arc<Quest> {
    match Quest::new(with_parts(source)) {
        Ok(quest) => Arc::new(quest),
        Err(report) => panic!("{report}"),
    }
}

/// A quest with a piece of its own lines replaced.
#[track_caller]
pub(crate) fn edited(quest: &Quest, old: &str, new: &str) -> Arc<Quest> {
    let mut source = quest.source().clone();
    let text = source.text(TEST_FILE).unwrap().to_owned();
    assert!(text.contains(old), "the quest has no `{old}`");
    source.insert(TEST_FILE, text.replace(old, new).as_bytes());
    compile(source)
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

/// A world being played, with its events and its recording so far.
#[derive(Clone)]
pub(crate) struct Play {
    pub quest: Arc<Quest>,
    pub world: World,
    pub events: Vec<Event>,
    pub recording: Recording,
}

impl Play {
    pub(crate) fn new(quest: Arc<Quest>, start: &Start) -> Play {
        let world = World::new(&quest, start).unwrap();
        let recording = Recording::new(&quest, start);
        Play { quest, world, events: Vec::new(), recording }
    }

    /// One scene of a quest, past its introduction.
    pub(crate) fn scene(quest: Arc<Quest>, name: &str, seed: u64) -> Play {
        Play::new(quest, &Start { skip_intro: true, ..Start::scene(name, seed) })
    }

    /// The scene of a [`room_quest`].
    #[track_caller]
    pub(crate) fn room(scene: &str, hero: &str, top: &str) -> Play {
        Play::scene(room_quest(scene, hero, top), "room", 0)
    }

    /// As [`Play::room`], but the hero starts in the middle of the cell (10, 10), unless the scene has a `start`.
    #[track_caller]
    pub(crate) fn room_of_cells(scene: &str, hero: &str, top: &str) -> Play {
        let start = if scene.contains(r#"marker "start""#) { "" } else { r#"marker "start" 10.5 10.5;"# };
        Play::room(&format!("{start} {scene}"), hero, top)
    }

    /// The same quest, begun again from the progress so far.
    pub(crate) fn resumed(&self) -> Play {
        Play::new(self.quest.clone(), &Start { skip_intro: true, ..Start::game(self.world.progress().clone(), 0) })
    }

    /// Goes on in another version of the quest, as a hot reload does.
    pub(crate) fn reload(&mut self, quest: Arc<Quest>) {
        self.world = self.world.reloaded(&self.quest, &quest);
        self.quest = quest;
    }

    /// Goes on with a piece of the quest's own lines replaced.
    #[track_caller]
    pub(crate) fn edit(&mut self, old: &str, new: &str) {
        self.reload(edited(&self.quest, old, new));
    }

    /// The progress so far, written as a save and read back.
    pub(crate) fn saved_progress(&self) -> Progress {
        save::decode(&save::encode(self.world.progress())).unwrap()
    }

    pub(crate) fn step(&mut self, input: Input) {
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

    /// Waits for something to happen, and returns the ticks that it took.
    #[track_caller]
    pub(crate) fn until(&mut self, max_ticks: u32, has_happened: impl Fn(&Play) -> bool) -> u32 {
        for ticks in 0..=max_ticks {
            if has_happened(self) {
                return ticks;
            }
            self.wait(1);
        }
        panic!("it did not happen in {max_ticks} ticks");
    }

    /// Picks the choice of the open panel that has this label.
    #[track_caller]
    pub(crate) fn choose(&mut self, label: &str) {
        let choices = self.choices();
        let Some(choice) = choices.iter().position(|choice| choice == label) else {
            panic!("there is no `{label}` in {choices:?}");
        };
        self.step(idle().choosing(choice as u8).pressing(Button::Talk));
    }

    #[track_caller]
    pub(crate) fn panel(&self) -> Panel<'_> {
        self.world.panel(self.tables()).expect("a panel is open")
    }

    #[track_caller]
    pub(crate) fn choices(&self) -> Vec<String> {
        self.panel().choices.iter().map(|choice| choice.label(self.tables())).collect()
    }

    /// The line of dialogue that is showing.
    pub(crate) fn line(&self) -> Option<String> {
        match self.world.panel(self.tables())?.kind {
            PanelKind::Talk { text, .. } => Some(text.word(self.tables())),
            _ => None,
        }
    }

    pub(crate) fn tables(&self) -> &Tables {
        self.quest.tables()
    }

    pub(crate) fn stage(&self) -> &Stage {
        self.world.stage()
    }

    pub(crate) fn hero(&self) -> &Actor {
        self.world.hero()
    }

    pub(crate) fn hero_cell(&self) -> IVec2 {
        cell_of(self.hero().position())
    }

    pub(crate) fn scene_name(&self) -> &str {
        self.world.scene_name(&self.quest)
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.world.outcome() == Outcome::Playing
    }

    #[track_caller]
    pub(crate) fn variable(&self, name: &str) -> f64 {
        self.world.variable(&self.quest, name).unwrap()
    }

    /// The living actors of a kind, or of kinds that extend it.
    #[track_caller]
    pub(crate) fn living(&self, kind: &str) -> Vec<&Actor> {
        let kind = &*self.tables().full_name(NameKind::Actor, kind);
        let kind = self.tables().kinds.iter().position(|other| other.name == kind).unwrap().into();
        self.stage().actors.iter().filter(|actor| actor.is_alive() && actor.is_a(self.tables(), kind)).collect()
    }

    /// The first living actor of a kind.
    #[track_caller]
    pub(crate) fn first(&self, kind: &str) -> &Actor {
        self.living(kind)[0]
    }

    pub(crate) fn healths(&self, kind: &str) -> Vec<f32> {
        self.living(kind).iter().map(|actor| actor.health).collect()
    }

    /// The names of an actor's innermost states, with spaces between.
    pub(crate) fn states_of(&self, actor: &Actor) -> String {
        actor.machine.leaves(&self.tables()[actor.kind].chart).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn scene_states(&self) -> String {
        self.states_of(self.stage().director())
    }

    pub(crate) fn medal(&self, trial: &str) -> Option<Medal> {
        self.world.progress().medal(trial)
    }

    pub(crate) fn count_events(&self, counts: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| counts(event)).count()
    }

    /// The text of each fault so far.
    pub(crate) fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for event in &self.events {
            if let Event::Fault(fault) = event {
                faults.push(fault.to_string());
            }
        }
        faults
    }

    #[track_caller]
    pub(crate) fn assert_one_fault(&self, part_of_its_text: &str) {
        let faults = self.faults();
        assert_eq!(faults.len(), 1, "{faults:?}");
        assert!(faults[0].contains(part_of_its_text), "{faults:?}");
    }
}
