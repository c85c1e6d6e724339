//! A world to try things in.

use std::path::Path;
use std::sync::{Arc, LazyLock};
use wickmoor_quest::{Quest, Source};

pub(crate) use glam::{IVec2, Vec2, ivec2, vec2};
pub(crate) use wickmoor_quest::tables::{Medal, Stat, Tables};
pub(crate) use wickmoor_sim::state::{Actor, PanelKind, Stage};
pub(crate) use wickmoor_sim::{Button, Event, Input, Outcome, Progress, Recording, Start, World};

pub(crate) static SHIPPED: LazyLock<Arc<Quest>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests/wickmoor");
    compile(Source::open(&folder).unwrap())
});

#[track_caller]
pub(crate) fn compile(source: Source) -> Arc<Quest> {
    Arc::new(Quest::new(source).unwrap_or_else(|report| panic!("{report}")))
}

/// 40 by 20. A wall runs down column 30, with a doorway in row 15 and a low stretch in row 3.
fn room() -> String {
    let tile = |x, y| match (x, y) {
        (30, 3) => "2 ",
        (30, 15) => "1 ",
        (0 | 30 | 39, _) | (_, 0 | 19) => "0 ",
        _ => "1 ",
    };
    (0..20).flat_map(|y| (0..40).map(move |x| tile(x, y)).chain(["\n"])).collect()
}

const ROOM: &str = r#"
    tileset "plain" { tile 0 "wall" solid="wall"; tile 1 "floor"; tile 2 "fence" solid="low"; }
    scene "bare" template=#true { tiles "plain"; map "room.txt"; marker "start" 10 10; var "n" 0; }
    actor "post" { side "night"; health 100; body "fixed"; size 0.4; }
"#;

pub(crate) fn idle() -> Input {
    Input::default()
}

pub(crate) fn walk(x: f32, y: f32) -> Input {
    idle().walking(vec2(x, y))
}

#[track_caller]
pub(crate) fn assert_near(got: impl Into<f64>, wanted: impl Into<f64>, slack: f64) {
    let got = got.into();
    let wanted = wanted.into();
    assert!((got - wanted).abs() <= slack, "{got} is not within {slack} of {wanted}");
}

#[derive(Clone)]
pub(crate) struct Play {
    pub quest: Arc<Quest>,
    pub world: World,
    /// All so far.
    pub events: Vec<Event>,
    pub recording: Recording,
}

impl Play {
    pub(crate) fn new(quest: Arc<Quest>, start: &Start) -> Play {
        let (world, recording) = (World::new(&quest, start).unwrap(), Recording::new(&quest, start));
        Play { quest, world, events: Vec::new(), recording }
    }

    /// A scene of the shipped quest, past its introduction.
    pub(crate) fn scene(name: &str, seed: u64) -> Play {
        Play::of(SHIPPED.clone(), name, seed)
    }

    fn of(quest: Arc<Quest>, name: &str, seed: u64) -> Play {
        let mut start = Start::scene(name, seed);
        start.skip_intro = true;
        Play::new(quest, &start)
    }

    pub(crate) fn game(progress: &Progress, seed: u64) -> Play {
        Play::new(SHIPPED.clone(), &Start::game(progress.clone(), seed))
    }

    /// A scene of the shipped quest, with one piece of a file's text replaced.
    #[track_caller]
    pub(crate) fn edited(name: &str, seed: u64, file: &str, from: &str, to: &str) -> Play {
        let mut source = SHIPPED.source().clone();
        let text = source.text(file).unwrap().to_owned();
        assert!(text.contains(from), "{file} has no `{from}`");
        source.insert(file, text.replace(from, to).as_bytes());
        Play::of(compile(source), name, seed)
    }

    /// A quest of its own: the room, with these lines for its scene, for the hero at (10, 10), and at the top.
    #[track_caller]
    pub(crate) fn room(scene: &str, hero: &str, top: &str) -> Play {
        let text = format!(
            r#"quest "Test" start="room"
               actor "walker" {{ side "day"; health 100; speed 5; move "steer"; }}
               actor "me" extends="walker" {{ {hero}
               }}
               scene "room" extends="bare" {{ hero "me" at="start"; {scene}
               }}
               {top}"#
        );
        let mut source = Source::default();
        source.insert("art/dot.svg", b"<svg/>");
        source.insert("open.txt", "1 1 1 1 1 1 1 1 1 1 1 1 1 1\n".repeat(14).as_bytes());
        Play::in_room(source, &text)
    }

    /// The shipped hero with every ability, in the room.
    pub(crate) fn arena(scene: &str) -> Play {
        let flags = ["wisp", "ward", "spark", "sunfall", "hound"].map(|name| format!("set \"has-{name}\";")).concat();
        let text = format!(
            "scene \"room\" extends=\"bare\" {{ hero \"hero\" at=\"start\"; practice {{ {flags} }}; {scene} }}"
        );
        Play::in_room(SHIPPED.source().clone(), &text)
    }

    #[track_caller]
    fn in_room(mut source: Source, text: &str) -> Play {
        source.insert("room.kdl", ROOM.as_bytes());
        source.insert("room.txt", room().as_bytes());
        source.insert("test.kdl", text.as_bytes());
        Play::of(compile(source), "room", 0)
    }

    pub(crate) fn step(&mut self, input: Input) {
        self.world.step(&self.quest, input, &mut self.events);
        self.recording.push(input, &self.world);
    }

    pub(crate) fn hold(&mut self, input: Input, ticks: u32) {
        (0..ticks).for_each(|_| self.step(input));
    }

    pub(crate) fn wait(&mut self, ticks: u32) {
        self.hold(idle(), ticks);
    }

    pub(crate) fn press(&mut self, button: Button) {
        self.step(idle().pressing(button));
    }

    pub(crate) fn cast(&mut self, slot: u8, at: Vec2) {
        self.step(idle().pressing(Button::Slot(slot)).aiming(at));
    }

    /// Waits for something, and says how many ticks it took.
    #[track_caller]
    pub(crate) fn until(&mut self, limit: u32, done: impl Fn(&Play) -> bool) -> u32 {
        for ticks in 0..=limit {
            if done(self) {
                return ticks;
            }
            self.wait(1);
        }
        panic!("it did not happen in {limit} ticks");
    }

    pub(crate) fn choices(&self) -> Vec<&str> {
        self.world.panel(self.q()).map(|panel| panel.choices).unwrap_or_default()
    }

    /// The line of dialogue that is showing.
    pub(crate) fn line(&self) -> Option<&str> {
        match self.world.panel(self.q())?.kind {
            PanelKind::Talk { text, .. } => Some(text),
            _ => None,
        }
    }

    /// Reads on until this choice is offered, and takes it.
    #[track_caller]
    pub(crate) fn choose(&mut self, label: &str) {
        for _ in 0..100 {
            let (before, n) = (
                self.world.panel(self.q()).map(|panel| panel.age),
                self.choices().iter().position(|c| c.starts_with(label)),
            );
            assert!(
                n.is_some() || before.is_some() && self.choices().is_empty(),
                "no `{label}` in {:?}",
                self.choices()
            );
            self.step(idle().choosing(n.unwrap_or(0) as u8).pressing(Button::Talk));
            if n.is_some() && self.world.panel(self.q()).is_none_or(|panel| Some(panel.age) <= before) {
                return;
            }
        }
        panic!("`{label}` was never taken");
    }

    pub(crate) fn q(&self) -> &Tables {
        self.quest.tables()
    }

    pub(crate) fn stage(&self) -> &Stage {
        self.world.stage()
    }

    pub(crate) fn hero(&self) -> &Actor {
        self.stage().hero()
    }

    pub(crate) fn scene_name(&self) -> &str {
        self.world.scene_name(&self.quest)
    }

    pub(crate) fn playing(&self) -> bool {
        self.world.outcome() == Outcome::Playing
    }

    #[track_caller]
    pub(crate) fn var(&self, name: &str) -> f64 {
        self.world.variable(&self.quest, name).unwrap()
    }

    /// The living actors of a kind, or of kinds that extend it.
    #[track_caller]
    pub(crate) fn all(&self, kind: &str) -> Vec<&Actor> {
        let kind = self.q().kinds.iter().position(|other| other.name == kind).unwrap().into();
        self.stage().actors.iter().filter(|actor| actor.is_alive() && actor.is_a(self.q(), kind)).collect()
    }

    #[track_caller]
    pub(crate) fn the(&self, kind: &str) -> &Actor {
        self.all(kind)[0]
    }

    pub(crate) fn healths(&self, kind: &str) -> Vec<f32> {
        self.all(kind).iter().map(|actor| actor.health).collect()
    }

    pub(crate) fn is_in(&self, actor: &Actor, state: &str) -> bool {
        self.q()[actor.kind].chart.find(state).is_some_and(|state| actor.machine.is_in(state))
    }

    pub(crate) fn leaves(&self, actor: &Actor) -> String {
        actor.machine.leaves(&self.q()[actor.kind].chart).collect::<Vec<_>>().join(" ")
    }

    /// The scene's own innermost states.
    pub(crate) fn state(&self) -> String {
        self.leaves(&self.stage().actors[0])
    }

    pub(crate) fn marker(&self, name: &str) -> Vec2 {
        self.q()[self.stage().scene].markers[&self.q().marker_named(name).unwrap()].middle()
    }

    pub(crate) fn medal(&self, trial: &str) -> Option<Medal> {
        self.world.progress().medal(trial)
    }

    pub(crate) fn music(&self) -> &str {
        &self.q()[self.world.mood(self.q()).music.unwrap()].name
    }

    pub(crate) fn faults(&self) -> Vec<&str> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Fault(why) = event { Some(&why[..]) } else { None })
            .collect()
    }

    /// With `WICKMOOR_RECORDINGS` naming a folder, leaves the run there to be looked at with `wickmoor shot`.
    pub(crate) fn keep(&self, name: &str) {
        if let Some(folder) = std::env::var_os("WICKMOOR_RECORDINGS") {
            std::fs::write(Path::new(&folder).join(format!("{name}.replay")), self.recording.to_bytes()).unwrap();
        }
    }
}
