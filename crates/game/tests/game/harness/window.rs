//! The game in a window that no display shows, with a keyboard and a mouse.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use std::sync::Arc;
use wickmoor_game::{Game, Home, Identity, LanguageWishes, Launch, Screen, WINDOW_SIZE};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Tables;
use wickmoor_sim::{Actor, Panel, Stage, World};
use wickmoor_view::Audio;

/// A launch that leads to the main menu, with the saves that the quest would have if it were built in.
pub(crate) fn launch(quest: &Arc<Quest>, home: &Home) -> Launch {
    let identity = Identity::of_built_in(&quest.tables().saves);
    Launch {
        quest: quest.clone(),
        identity,
        home: home.clone(),
        languages: LanguageWishes::default(),
        seed: 1,
        scene: None,
        record: None,
    }
}

/// A running game. Each of its frames is two ticks long.
pub(crate) struct Window {
    pub harness: Harness<'static, Game>,
}

impl Window {
    pub(crate) fn new(launch: Launch) -> Window {
        let builder = Harness::builder().with_size(WINDOW_SIZE).with_step_dt(1.0 / 30.0).wgpu();
        Window { harness: builder.build_eframe(|context| Game::new(context, launch, Audio::default()).unwrap()) }
    }

    /// A game on its main menu, past any opening.
    pub(crate) fn on_main_menu(quest: &Arc<Quest>, home: &Home) -> Window {
        let mut window = Window::new(launch(quest, home));
        window.tap(&[Key::Escape]);
        window.wait_for_main_menu();
        window
    }

    /// A game that has gone straight into a scene.
    pub(crate) fn in_scene(quest: &Arc<Quest>, scene: &str, home: &Home) -> Window {
        Window::new(Launch { scene: Some(scene.to_owned()), ..launch(quest, home) })
    }

    pub(crate) fn close(mut self) {
        eframe::App::on_exit(self.game());
    }

    pub(crate) fn run_frames(&mut self, count: usize) {
        self.harness.run_steps(count);
    }

    /// Runs for as long as the main menu takes to fade in.
    pub(crate) fn wait_for_main_menu(&mut self) {
        self.run_frames(14);
    }

    /// Queues an event for the next frame.
    pub(crate) fn send(&mut self, event: Event) {
        self.harness.input_mut().events.push(event);
    }

    /// Queues a press of the key that has this label, at this position of an American keyboard.
    pub(crate) fn send_press(&mut self, label: Key, position: Option<Key>) {
        let modifiers = Modifiers::NONE;
        self.send(Event::Key { key: label, physical_key: position, pressed: true, repeat: false, modifiers });
    }

    /// Queues a press or a release of a key, unless it is that way already.
    pub(crate) fn set_key(&mut self, key: Key, pressed: bool) {
        if self.harness.ctx.input(|input| input.key_down(key)) != pressed {
            self.send(Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: Modifiers::NONE });
        }
    }

    /// Presses and releases each key in turn, with a frame for each change.
    pub(crate) fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            for pressed in [true, false] {
                self.set_key(key, pressed);
                self.run_frames(1);
            }
        }
    }

    /// Holds the arrow keys that go this way, and no others, for a frame.
    pub(crate) fn steer(&mut self, direction: glam::Vec2) {
        const THRESHOLD: f32 = 0.2;
        self.set_key(Key::ArrowLeft, direction.x < -THRESHOLD);
        self.set_key(Key::ArrowRight, direction.x > THRESHOLD);
        self.set_key(Key::ArrowUp, direction.y < -THRESHOLD);
        self.set_key(Key::ArrowDown, direction.y > THRESHOLD);
        self.run_frames(1);
    }

    pub(crate) fn click_at(&mut self, position: Pos2) {
        self.send(Event::PointerMoved(position));
        for pressed in [true, false] {
            let button = PointerButton::Primary;
            self.send(Event::PointerButton { pos: position, button, pressed, modifiers: Modifiers::NONE });
        }
        self.run_frames(2);
    }

    /// Clicks the button with each label in turn.
    #[track_caller]
    pub(crate) fn click(&mut self, labels: &[&str]) {
        for label in labels {
            self.click_at(self.button_centre(label));
        }
    }

    #[track_caller]
    pub(crate) fn button_centre(&self, label: &str) -> Pos2 {
        self.harness.get_by_role_and_label(Role::Button, label).rect().center()
    }

    /// Whether the button with this label has the cursor, as a screen reader would hear it.
    pub(crate) fn has_cursor_on(&self, label: &str) -> bool {
        self.harness.query_all_by_label(label).any(|node| node.accesskit_node().is_focused())
    }

    /// Whether any text in view contains this.
    pub(crate) fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// How many texts in view are exactly this.
    pub(crate) fn count_of(&self, text: &str) -> usize {
        self.harness.query_all_by_label(text).count()
    }

    #[track_caller]
    pub(crate) fn assert_shows(&self, text: &str) {
        assert!(self.shows(text), "`{text}` is not among {:?}", self.texts());
    }

    #[track_caller]
    pub(crate) fn assert_does_not_show(&self, text: &str) {
        assert!(!self.shows(text), "`{text}` is among {:?}", self.texts());
    }

    /// Leaves a picture of the window in the folder that `WICKMOOR_PICTURES` names, if that is set.
    pub(crate) fn keep_picture(&mut self, name: &str) {
        let Some(folder) = std::env::var_os("WICKMOOR_PICTURES") else { return };
        let picture = self.harness.render().unwrap();
        let file = std::fs::File::create(std::path::Path::new(&folder).join(format!("{name}.png"))).unwrap();
        let mut encoder = png::Encoder::new(file, picture.width(), picture.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&picture).unwrap();
    }

    pub(crate) fn game(&mut self) -> &mut Game {
        self.harness.state_mut()
    }

    pub(crate) fn screen(&self) -> Screen {
        self.harness.state().screen()
    }

    pub(crate) fn world(&self) -> &World {
        self.harness.state().session().world()
    }

    pub(crate) fn stage(&self) -> &Stage {
        self.world().stage()
    }

    pub(crate) fn hero(&self) -> &Actor {
        self.world().hero()
    }

    pub(crate) fn tables(&self) -> &Tables {
        self.quest().tables()
    }

    pub(crate) fn panel(&self) -> Option<Panel<'_>> {
        self.world().panel(self.tables())
    }

    pub(crate) fn scene_name(&self) -> &str {
        self.world().scene_name(self.quest())
    }

    /// The value of a flag, or of one of the scene's variables.
    pub(crate) fn variable(&self, name: &str) -> Option<f64> {
        self.world().variable(self.quest(), name)
    }

    /// The first actor of this kind.
    #[track_caller]
    pub(crate) fn actor(&self, kind: &str) -> &Actor {
        self.stage().actors.iter().find(|actor| self.tables()[actor.kind].name == kind).unwrap()
    }

    fn quest(&self) -> &Quest {
        self.harness.state().session().quest()
    }

    fn texts(&self) -> Vec<String> {
        let nodes = self.harness.query_all_by_label_contains("");
        nodes.filter_map(|node| node.accesskit_node().label().or(node.accesskit_node().value())).collect()
    }
}
