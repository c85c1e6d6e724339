//! The editor in a window that no display shows.

use eframe::egui::{Event, PointerButton, Pos2, Rect};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use wickmoor_editor::{Editor, Project, Setup};
use wickmoor_quest::Source;
use wickmoor_sim::state::Actor;

pub(crate) use eframe::egui::{Key, Modifiers};
pub(crate) use std::fs;
pub(crate) use std::path::Path;
pub(crate) use tempfile::{TempDir, tempdir};

pub(crate) const CTRL: Modifiers = Modifiers::COMMAND;

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn shipped(name: &str) -> Arc<Source> {
    Arc::new(Source::open(&repository().join("quests").join(name)).unwrap())
}

pub(crate) static GAME: LazyLock<Arc<Source>> = LazyLock::new(|| shipped("wickmoor"));
pub(crate) static STARTER: LazyLock<Arc<Source>> = LazyLock::new(|| shipped("starter"));

pub(crate) fn setup(folder: &Path) -> Setup {
    Setup { home: folder.join("home"), game: GAME.clone(), starter: STARTER.clone() }
}

/// A folder with a copy of the quest in `quest`.
pub(crate) fn copy_of(source: &Source) -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let quest = folder.path().join("quest");
    wickmoor_editor::unpack(&quest, source).unwrap();
    (folder, quest)
}

/// Changes a file as a text editor would.
#[track_caller]
pub(crate) fn edit_on_disk(file: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(old), "{text}");
    fs::write(file, text.replacen(old, new, 1)).unwrap();
}

pub(crate) struct Window<App: 'static = Editor>(pub Harness<'static, App>);

impl<App: eframe::App> Window<App> {
    /// A frame is two ticks.
    pub(crate) fn of(app: impl FnOnce(&mut eframe::CreationContext) -> App) -> Self {
        let builder = Harness::builder().with_size([1280.0, 800.0]).with_step_dt(1.0 / 30.0).with_max_steps(2).wgpu();
        Window(builder.build_eframe(app))
    }

    pub(crate) fn frames(&mut self, count: usize) {
        self.0.run_steps(count);
    }

    /// For what comes from other threads. The limit is only against a test that would hang.
    #[track_caller]
    pub(crate) fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !holds(self) {
            assert!(began.elapsed() < Duration::from_secs(60), "it never came");
            std::thread::sleep(Duration::from_millis(5));
            self.frames(1);
        }
    }

    pub(crate) fn send(&mut self, event: Event) {
        self.0.input_mut().events.push(event);
        self.frames(1);
    }

    pub(crate) fn hold(&mut self, key: Key, pressed: bool) {
        self.send(Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE });
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }
}

impl Window {
    pub(crate) fn open(folder: &Path, path: Option<&Path>) -> Window {
        let mut window = Window::of(|context| {
            wickmoor_view::install(context.wgpu_render_state.as_ref().unwrap());
            let mut editor = Editor::new(&context.egui_ctx, setup(folder), Default::default());
            path.into_iter().for_each(|path| editor.open(&context.egui_ctx, path).unwrap());
            editor
        });
        window.settle();
        window
    }

    /// Waits for the checker without letting game time pass, so that a slow machine plays the same game.
    pub(crate) fn settle(&mut self) {
        for _ in 0..2 {
            self.0.state_mut().wait();
            self.frames(1);
        }
    }

    pub(crate) fn press(&mut self, modifiers: Modifiers, key: Key) {
        for pressed in [true, false] {
            self.send(Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers });
        }
        self.settle();
    }

    pub(crate) fn tap(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
        self.settle();
    }

    /// Replaces what is in a field, and presses Enter.
    #[track_caller]
    pub(crate) fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.press(CTRL, Key::A);
        self.type_text(text);
        self.tap(Key::Enter);
    }

    pub(crate) fn drag_with(&mut self, button: PointerButton, way: &[Pos2]) {
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.send(Event::PointerMoved(way[0]));
        self.send(event(way[0], true));
        way[1..].iter().for_each(|&at| self.send(Event::PointerMoved(at)));
        self.send(event(way[way.len() - 1], false));
        self.settle();
    }

    pub(crate) fn click_at(&mut self, at: Pos2) {
        // Long enough after the last to be no double click.
        self.frames(if self.0.state().session().is_some() { 0 } else { 10 });
        self.drag_with(PointerButton::Primary, &[at]);
    }

    pub(crate) fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_with(PointerButton::Primary, &[from, from.lerp(to, 0.5), to, to]);
    }

    /// Of several with this label, the last.
    #[track_caller]
    pub(crate) fn rect(&self, label: &str) -> Rect {
        self.0.get_all_by_label(label).last().unwrap().rect()
    }

    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) {
        if !self.0.ctx.content_rect().shrink(30.0).with_min_y(0.0).y_range().contains(self.rect(label).center().y) {
            self.0.get_all_by_label(label).last().unwrap().scroll_to_me();
            self.frames(15);
        }
        self.click_at(self.rect(label).center());
    }

    #[track_caller]
    pub(crate) fn click_containing(&mut self, text: &str) {
        self.click_at(self.0.get_by_label_contains(text).rect().center());
    }

    /// Once any glide is over.
    #[track_caller]
    pub(crate) fn drag_between(&mut self, from: &str, to: &str) {
        self.frames(12);
        self.drag(self.rect(from).center(), self.rect(to).center());
    }

    /// The middle of a cell.
    pub(crate) fn cell(&self, x: i32, y: i32) -> Pos2 {
        self.0.state().in_window(glam::ivec2(x, y).as_vec2() + 0.5).unwrap()
    }

    pub(crate) fn paint(&mut self, [x, y]: [i32; 2], [to_x, to_y]: [i32; 2]) {
        self.drag(self.cell(x, y), self.cell(to_x, to_y));
    }

    pub(crate) fn project(&self) -> &Project {
        self.0.state().project().unwrap()
    }

    pub(crate) fn text(&self, path: &str) -> &str {
        self.project().text(path)
    }

    pub(crate) fn world(&self) -> &wickmoor_sim::World {
        self.0.state().session().unwrap().world()
    }

    pub(crate) fn actor(&self, kind: &str) -> Option<&Actor> {
        let q = self.0.state().session().unwrap().quest().tables();
        self.world().stage().actors.iter().find(|actor| q[actor.kind].name == kind)
    }

    pub(crate) fn states(&self, kind: &str) -> Vec<&str> {
        let (actor, q) = (self.actor(kind).unwrap(), self.0.state().session().unwrap().quest().tables());
        actor.machine.active().iter().skip(1).map(|&state| q[actor.kind].chart.name(state)).collect()
    }

    /// With `WICKMOOR_REWRITE`, redraws one of the manual's pictures.
    pub(crate) fn illustrate(&mut self, name: &str) {
        let file = repository().join(format!("docs/pictures/{name}.png"));
        if std::env::var_os("WICKMOOR_REWRITE").is_some() {
            self.0.set_render_cursor(false);
            self.0.render().unwrap().save(&file).unwrap();
        }
        assert!(file.exists(), "{}", file.display());
    }
}
