//! The game in a window that no display shows.

use eframe::egui::{Event, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use wickmoor_game::{Game, Identity, Launch};
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::state::{Actor, Stage};

pub(crate) use eframe::egui::{Key, vec2};
pub(crate) use tempfile::tempdir;
pub(crate) use wickmoor_game::Screen;

pub(crate) static QUEST: LazyLock<Arc<Quest>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests/wickmoor");
    Arc::new(Quest::new(Source::open(&folder).unwrap()).unwrap())
});

/// A quest of one open field, with these lines in its scene and at its top.
pub(crate) fn small_quest(scene: &str, top: &str) -> Arc<Quest> {
    let text = format!(
        r#"quest "Small" start="field"; tileset "plain" {{ tile 1 "floor"; }}; actor "me" {{ move "steer"; }}
           scene "field" {{ tiles "plain"; map "field.txt"; marker "start" 3 3; hero "me" at="start"; {scene}
           }}
           {top}"#
    );
    let mut source = Source::default();
    source.insert("quest.kdl", text.as_bytes());
    source.insert("field.txt", "1 1 1 1 1 1 1 1\n".repeat(8).as_bytes());
    Arc::new(Quest::new(source).unwrap())
}

/// To the main menu.
pub(crate) fn launch(quest: Arc<Quest>, home: &Path) -> Launch {
    let identity = Identity::of_built_in(&quest.tables().saves);
    Launch { quest, identity, home: home.to_owned(), seed: 1, scene: None, record: None }
}

pub(crate) struct Window(pub Harness<'static, Game>);

impl Window {
    /// On the main menu, past the opening.
    pub(crate) fn open(home: &Path) -> Window {
        let mut window = Window::with(home, None, None);
        window.tap(&[Key::Escape]);
        window.frames(14);
        window
    }

    /// A frame is two ticks.
    pub(crate) fn with(home: &Path, scene: Option<&str>, record: Option<PathBuf>) -> Window {
        Window::of(Launch { scene: scene.map(str::to_owned), record, ..launch(QUEST.clone(), home) })
    }

    pub(crate) fn of(launch: Launch) -> Window {
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 30.0).wgpu();
        Window(builder.build_eframe(|context| Game::new(context, launch, Default::default()).unwrap()))
    }

    pub(crate) fn close(mut self) {
        eframe::App::on_exit(self.0.state_mut());
    }

    pub(crate) fn frames(&mut self, count: usize) {
        self.0.run_steps(count);
    }

    pub(crate) fn send(&mut self, event: Event) {
        self.0.input_mut().events.push(event);
    }

    pub(crate) fn set_key(&mut self, key: Key, pressed: bool) {
        if self.0.ctx.input(|input| input.key_down(key)) != pressed {
            self.send(Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE });
        }
    }

    pub(crate) fn tap(&mut self, keys: &[Key]) {
        for (&key, pressed) in keys.iter().flat_map(|key| [(key, true), (key, false)]) {
            self.set_key(key, pressed);
            self.frames(1);
        }
    }

    pub(crate) fn click_at(&mut self, pos: Pos2) {
        self.send(Event::PointerMoved(pos));
        for pressed in [true, false] {
            self.send(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.frames(2);
    }

    #[track_caller]
    pub(crate) fn click(&mut self, labels: &[&str]) {
        for label in labels {
            self.click_at(self.spot(label));
        }
    }

    #[track_caller]
    pub(crate) fn spot(&self, label: &str) -> Pos2 {
        self.0.get_by_role_and_label(eframe::egui::Role::Button, label).rect().center()
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub(crate) fn screen(&self) -> Screen {
        self.0.state().screen()
    }

    pub(crate) fn world(&self) -> &wickmoor_sim::World {
        self.0.state().session().world()
    }

    pub(crate) fn stage(&self) -> &Stage {
        self.world().stage()
    }

    pub(crate) fn actor(&self, kind: &str) -> Option<&Actor> {
        self.stage().actors.iter().find(|actor| QUEST.tables()[actor.kind].name == kind)
    }

    /// Holds the arrow keys that go this way.
    pub(crate) fn steer(&mut self, way: glam::Vec2) {
        let keys =
            [(Key::ArrowLeft, -way.x), (Key::ArrowRight, way.x), (Key::ArrowUp, -way.y), (Key::ArrowDown, way.y)];
        keys.into_iter().for_each(|(key, amount)| self.set_key(key, amount > 0.2));
        self.frames(1);
    }
}
