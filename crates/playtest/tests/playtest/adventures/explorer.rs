//! A scripted player for adventures. It goes from cell to cell, and has only a person's controls.

use crate::harness::{Button, Play, SECOND, Vec2, idle, ivec2, middle_of, vec2};

pub(super) const UP: Vec2 = Vec2::NEG_Y;
pub(super) const DOWN: Vec2 = Vec2::Y;
pub(super) const LEFT: Vec2 = Vec2::NEG_X;
pub(super) const RIGHT: Vec2 = Vec2::X;

/// How near to a cell's middle counts as having arrived, in tiles.
const ARRIVAL_TILES: f32 = 0.1;
/// The gap between two bodies across which the sword is swung, in tiles.
const SWORD_GAP_TILES: f32 = 0.75;
/// The distance that is kept from an enemy that is about to strike, in tiles.
const SAFE_TILES: f32 = 3.4;

impl Play {
    /// Walks straight to each cell in turn.
    #[track_caller]
    pub(super) fn walk_through(&mut self, cells: &[(i32, i32)]) {
        for &(column, row) in cells {
            let has_arrived = self.try_walking_to(column, row);
            assert!(has_arrived, "stopped at {} on the way to ({column}, {row})", self.hero().position());
        }
    }

    /// Walks straight towards a cell, and says whether it got there or to another scene.
    pub(super) fn try_walking_to(&mut self, column: i32, row: i32) -> bool {
        let goal = middle_of(ivec2(column, row));
        let scene = self.stage().scene;
        for _ in 0..10 * SECOND {
            let offset = goal - self.hero().position();
            if self.stage().scene != scene {
                self.wait(SECOND);
                return true;
            }
            if offset.length() < ARRIVAL_TILES {
                self.wait(1);
                return true;
            }
            self.step(idle().walking(offset.normalize()));
        }
        false
    }

    /// Walks on to stairs, and waits for the scene that they lead to.
    #[track_caller]
    pub(super) fn take_stairs(&mut self, column: i32, row: i32, scene: &str) {
        self.walk_through(&[(column, row)]);
        self.wait_until(3 * SECOND, |play| play.scene_name() == scene);
        self.wait(SECOND);
    }

    /// Turns one way, presses a button, and waits for what comes of it.
    pub(super) fn act(&mut self, direction: Vec2, button: Button) {
        self.hold(idle().walking(direction), 2);
        self.press(button);
        self.wait(SECOND * 2 / 3);
    }

    /// Presses the talk button at something, and reads all that it says.
    pub(super) fn use_thing(&mut self, direction: Vec2) {
        self.act(direction, Button::Talk);
        self.read_on();
    }

    /// Reads on until the panel closes.
    #[track_caller]
    pub(super) fn read_on(&mut self) {
        for _ in 0..100 {
            if !self.world.has_panel() {
                return;
            }
            self.press(Button::Talk);
            self.wait(SECOND / 4);
        }
        panic!("the panel never closed");
    }

    /// Leans on the block that is in front until it stands in a cell.
    #[track_caller]
    pub(super) fn push_block(&mut self, direction: Vec2, column: i32, row: i32) {
        let goal = middle_of(ivec2(column, row));
        for _ in 0..10 * SECOND {
            if self.positions("parts:block").iter().any(|block| block.distance(goal) < 0.5) {
                self.wait(SECOND);
                return;
            }
            self.step(idle().walking(direction));
        }
        panic!("the blocks stopped at {:?}", self.positions("parts:block"));
    }

    /// Fights with the sword until no enemy is left between two corners.
    #[track_caller]
    pub(super) fn clear_room(&mut self, corner: (i32, i32), far_corner: (i32, i32)) {
        let min = ivec2(corner.0, corner.1).as_vec2();
        let max = ivec2(far_corner.0, far_corner.1).as_vec2() + 1.0;
        for _ in 0..120 * SECOND {
            assert!(self.hero().is_alive(), "the hero fell");
            let mut enemies = self.all("parts:enemy");
            enemies.retain(|enemy| enemy.position().clamp(min, max) == enemy.position());
            enemies.sort_by(|first, second| {
                self.distance_from_hero(first.position()).total_cmp(&self.distance_from_hero(second.position()))
            });
            let Some(enemy) = enemies.first() else {
                self.wait(SECOND);
                return;
            };
            let offset = enemy.position() - self.hero().position();
            let gap = offset.length() - enemy.radius() - self.hero().radius();
            self.fight_for_a_tick(offset, gap);
        }
        panic!("the fight never ended");
    }

    /// Backs away from a warning, or else lines up with an enemy and strikes.
    fn fight_for_a_tick(&mut self, offset: Vec2, gap: f32) {
        let is_warned = self.stage().zones.iter().any(|zone| self.distance_from_hero(zone.position) > 0.5);
        let is_across = offset.x.abs() > offset.y.abs();
        let facing = if is_across { vec2(offset.x.signum(), 0.0) } else { vec2(0.0, offset.y.signum()) };
        let sideways = offset - facing * offset.dot(facing);
        if is_warned {
            let away = if offset.length() < SAFE_TILES { facing.perp() - facing } else { Vec2::ZERO };
            self.step(idle().walking(away));
        } else if sideways.length() > 0.4 {
            self.step(idle().walking(sideways.normalize()));
        } else if gap > SWORD_GAP_TILES || self.hero().facing != facing {
            self.step(idle().walking(facing));
        } else {
            self.press(Button::Action);
        }
    }

    /// Types an answer to an `ask`, and gives it.
    pub(super) fn answer(&mut self, text: &str) {
        for letter in text.chars() {
            self.step(idle().typing(letter));
        }
        self.press(Button::Talk);
        self.wait(SECOND / 2);
    }

    /// Whether any actor of a kind is in a pose.
    pub(super) fn is_posed(&self, kind: &str, pose: &str) -> bool {
        let actors = self.all(kind);
        let mut figures = self.world.figures(self.tables());
        figures.any(|figure| figure.named_pose == Some(pose) && actors.contains(&figure.actor))
    }

    /// Waits for an ending, and checks that the whole run replays through a save and a load at every tick.
    #[track_caller]
    pub(super) fn assert_finishes(&mut self, name: &str) {
        self.keep_recording(name);
        self.wait_until(10 * SECOND, |play| play.world.progress().finished);
        self.keep_recording(name);
        self.assert_no_faults();
        let replayed = crate::harness::replay(&self.recording, &self.quest, true).unwrap();
        assert_eq!(replayed.hash(), self.world.hash());
    }
}
