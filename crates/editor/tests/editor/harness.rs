//! The editor in a window that no display shows.

use crate::fixtures::{GAME, QuestOnDisk, repository, setup_in};
use eframe::egui::{DroppedFile, Event, Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use wickmoor_editor::{Editor, Project, Setup};
use wickmoor_game::Session;
use wickmoor_quest::tables::Tables;
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::{Actor, PanelKind, World};
use wickmoor_tilemap::read_number_grid;

/// A frame is two ticks of the game.
const FRAME_SECONDS: f32 = 1.0 / 30.0;
const DOUBLE_CLICK_FRAMES: usize = 10;
/// This is only against a test that would hang.
const PATIENCE: Duration = Duration::from_secs(60);

/// The window, and the ways in which a maker works it. Widgets are found by their labels for screen readers.
pub(crate) struct Window {
    pub harness: Harness<'static, Editor>,
}

impl Window {
    /// Opens the editor on a path, or else on its welcome page.
    pub(crate) fn new(setup: Setup, path: Option<&Path>) -> Window {
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(FRAME_SECONDS).with_max_steps(2);
        let harness = builder.wgpu().build_eframe(|context| {
            wickmoor_view::install_renderer(context.wgpu_render_state.as_ref().unwrap());
            let mut editor = Editor::new(&context.egui_ctx, setup, Default::default());
            if let Some(path) = path {
                editor.open(&context.egui_ctx, path).unwrap();
            }
            editor
        });
        let mut window = Window { harness };
        window.settle();
        window
    }

    pub(crate) fn open(quest: &QuestOnDisk) -> Window {
        Window::new(setup_in(quest.folder.path()), Some(&quest.root()))
    }

    /// Opens one file by itself, with the rules of `game`.
    pub(crate) fn open_lone_map(folder: &QuestOnDisk, name: &str, game: &Arc<Source>) -> Window {
        Window::new(Setup { game: game.clone(), ..setup_in(folder.folder.path()) }, Some(&folder.path(name)))
    }

    pub(crate) fn frames(&mut self, count: usize) {
        self.harness.run_steps(count);
    }

    /// Waits for background work without letting game time pass, so that a slow machine plays the same game.
    pub(crate) fn settle(&mut self) {
        for _ in 0..2 {
            self.harness.state_mut().wait();
            self.frames(1);
        }
    }

    /// Runs frames until something has come about, such as news of a change on disk.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, condition: impl Fn(&Window) -> bool) {
        let start = Instant::now();
        while !condition(self) {
            assert!(start.elapsed() < PATIENCE, "it never came");
            std::thread::sleep(Duration::from_millis(5));
            self.frames(1);
        }
    }

    pub(crate) fn send(&mut self, event: Event) {
        self.harness.input_mut().events.push(event);
        self.frames(1);
    }

    pub(crate) fn hold(&mut self, key: Key, pressed: bool) {
        self.send(Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE });
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        for pressed in [true, false] {
            self.send(Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers });
        }
        self.settle();
    }

    pub(crate) fn tap(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    /// Presses a key with Ctrl.
    pub(crate) fn control(&mut self, key: Key) {
        self.press(Modifiers::COMMAND, key);
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
        self.settle();
    }

    /// Types over what is in a field.
    #[track_caller]
    pub(crate) fn overtype(&mut self, label: &str, text: &str) {
        self.click(label);
        self.control(Key::A);
        self.type_text(text);
    }

    /// Types over what is in a field, and presses Enter.
    #[track_caller]
    pub(crate) fn fill(&mut self, label: &str, text: &str) {
        self.overtype(label, text);
        self.tap(Key::Enter);
    }

    /// Presses a button at the first point, moves through the others, and lets go.
    pub(crate) fn drag_with(&mut self, button: PointerButton, points: &[Pos2]) {
        self.send_drag(button, points);
        self.settle();
    }

    /// Clicks, and leaves any background work that this begins to go on.
    pub(crate) fn click_without_waiting(&mut self, point: Pos2) {
        self.send_drag(PointerButton::Primary, &[point]);
    }

    fn send_drag(&mut self, button: PointerButton, points: &[Pos2]) {
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.send(Event::PointerMoved(points[0]));
        self.send(event(points[0], true));
        for &point in &points[1..] {
            self.send(Event::PointerMoved(point));
        }
        self.send(event(points[points.len() - 1], false));
    }

    /// Drops a file on the window.
    pub(crate) fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(DroppedPath(path.to_owned())));
        self.frames(3);
    }

    /// Clicks with Shift held.
    pub(crate) fn shift_click_at(&mut self, pos: Pos2) {
        self.send(Event::PointerMoved(pos));
        for pressed in [true, false] {
            self.send(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::SHIFT,
            });
        }
    }

    /// Takes the Place tool, finds something in its palette, and puts that in a cell.
    #[track_caller]
    pub(crate) fn place(&mut self, name: &str, [x, y]: [i32; 2]) {
        self.click("Place");
        self.overtype("Search things to place", name);
        self.click(name);
        self.click_cell(x, y);
        self.frames(2);
    }

    /// Holds a key for so many frames of the running game.
    pub(crate) fn walk(&mut self, key: Key, frame_count: usize) {
        self.hold(key, true);
        self.frames(frame_count);
        self.hold(key, false);
    }

    /// Starts the game with the hero in a cell.
    pub(crate) fn play_from(&mut self, x: i32, y: i32) {
        self.click("Move");
        self.send(Event::PointerMoved(self.cell(x, y)));
        self.tap(Key::F5);
        self.frames(20);
    }

    /// The name of the scene that is being played.
    pub(crate) fn played_scene(&self) -> &str {
        &self.tables()[self.world().stage().scene].name
    }

    pub(crate) fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_with(PointerButton::Primary, &[from, from.lerp(to, 0.5), to, to]);
    }

    /// Drags one widget on to another.
    #[track_caller]
    pub(crate) fn drag_between(&mut self, from: &str, to: &str) {
        self.drag(self.rect(from).center(), self.rect(to).center());
    }

    /// Clicks, long enough after the last click to be no double click. During play no time is let pass.
    pub(crate) fn click_at(&mut self, point: Pos2) {
        if self.harness.state().session().is_none() {
            self.frames(DOUBLE_CLICK_FRAMES);
        }
        self.drag_with(PointerButton::Primary, &[point]);
    }

    /// Clicks a widget, scrolling to it first if need be.
    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) {
        let in_reach = self.harness.ctx.content_rect().shrink(30.0).with_min_y(0.0).y_range();
        if !in_reach.contains(self.rect(label).center().y) {
            self.harness.get_all_by_label(label).last().unwrap().scroll_to_me();
            self.frames(15);
        }
        self.click_at(self.rect(label).center());
    }

    #[track_caller]
    pub(crate) fn click_containing(&mut self, text: &str) {
        self.click_at(self.harness.get_by_label_contains(text).rect().center());
    }

    /// Where a widget is. Of several with this label, it is the last.
    #[track_caller]
    pub(crate) fn rect(&self, label: &str) -> Rect {
        self.harness.get_all_by_label(label).last().unwrap().rect()
    }

    /// Where the widgets are whose labels have this text in them.
    pub(crate) fn rects_containing(&self, text: &str) -> Vec<Rect> {
        self.harness.query_all_by_label_contains(text).map(|node| node.rect()).collect()
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Where a point of the map or the game is.
    pub(crate) fn point(&self, position_in_tiles: glam::Vec2) -> Pos2 {
        self.harness.state().position_in_window(position_in_tiles).unwrap()
    }

    /// Where the middle of a cell is.
    pub(crate) fn cell(&self, x: i32, y: i32) -> Pos2 {
        self.point(glam::ivec2(x, y).as_vec2() + 0.5)
    }

    pub(crate) fn click_cell(&mut self, x: i32, y: i32) {
        self.click_at(self.cell(x, y));
    }

    pub(crate) fn drag_cells(&mut self, [from_x, from_y]: [i32; 2], [to_x, to_y]: [i32; 2]) {
        self.drag(self.cell(from_x, from_y), self.cell(to_x, to_y));
    }

    /// Paints one of the starter's cells.
    pub(crate) fn paint_some_water(&mut self) {
        self.click("water");
        self.click_cell(10, 5);
    }

    pub(crate) fn project(&self) -> &Project {
        self.harness.state().project().unwrap()
    }

    /// Checks that the quest compiles, as it is in the editor.
    #[track_caller]
    pub(crate) fn assert_has_no_error(&self) {
        let checked = Quest::check(self.project().source().clone().borrowing_from(&GAME));
        assert!(checked.report.errors.is_empty(), "{}", checked.report);
    }

    pub(crate) fn text(&self, path: &str) -> &str {
        self.project().text(path)
    }

    /// A grid's rows with no spaces, and with `.` for an empty cell.
    pub(crate) fn rows(&self, path: &str) -> Vec<String> {
        let symbol = |&tile: &i32| if tile < 0 { ".".to_owned() } else { tile.to_string() };
        read_number_grid(self.text(path)).unwrap().rows().map(|row| row.iter().map(symbol).collect()).collect()
    }

    pub(crate) fn world(&self) -> &World {
        self.harness.state().session().unwrap().world()
    }

    pub(crate) fn tables(&self) -> &Tables {
        self.harness.state().session().unwrap().quest().tables()
    }

    pub(crate) fn hero(&self) -> &Actor {
        self.world().hero()
    }

    /// The first actor of a kind in the running game.
    #[track_caller]
    pub(crate) fn actor(&self, kind: &str) -> &Actor {
        self.world().stage().actors.iter().find(|actor| self.tables()[actor.kind].name == kind).unwrap()
    }

    /// The names of the states that an actor is in, outermost first.
    pub(crate) fn states(&self, kind: &str) -> Vec<&str> {
        let actor = self.actor(kind);
        actor.machine.active().iter().skip(1).map(|&state| self.tables()[actor.kind].chart.name(state)).collect()
    }

    /// Checks that the manual has a picture of this name and, with `WICKMOOR_REWRITE`, draws it again.
    pub(crate) fn illustrate(&mut self, name: &str) {
        let file = repository().join(format!("docs/pictures/{name}.png"));
        if std::env::var_os("WICKMOOR_REWRITE").is_some() {
            self.harness.set_render_cursor(false);
            self.harness.render().unwrap().save(&file).unwrap();
        }
        assert!(file.exists(), "{}", file.display());
    }
}

/// A file that is dropped on the window.
#[derive(Debug)]
struct DroppedPath(PathBuf);

impl DroppedFile for DroppedPath {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, DropError> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

/// What egui's trait takes for an error.
type DropError = String;

/// The line that is being said in a game, if one is.
pub(crate) fn line_being_said(session: &Session) -> Option<String> {
    let tables = session.quest().tables();
    let PanelKind::Talk { text, .. } = session.world().panel(tables)?.kind else { return None };
    Some(text.word(tables))
}

/// Checks that `text` has `part` in it, and shows the text if not.
#[track_caller]
pub(crate) fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part}\nis not in\n{text}");
}
