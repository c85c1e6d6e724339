//! All that a player can do next, and the inputs that do it.
//!
//! In turns this leaves nothing out. In real time the hero goes from the middle of one cell to the middle of the next,
//! so it is complete only for quests in which nothing is gained by stopping between them.

use glam::{IVec2, Vec2};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{Stat, TICKS_PER_SECOND};
use wickmoor_sim::{Button, Input, Start, World, cell_of, middle_of};
use wickmoor_tilemap::DIRECTIONS;

/// A hero who is within this many tiles of a cell's middle is at it.
const MIDDLE_TILES: f32 = 0.01;
/// A hero who is further than this many tiles from the cell that it is making for has been taken elsewhere.
const ASTRAY_TILES: f32 = 1.5;
/// The ticks for which the hero leans on a solid actor. A crate gives way sooner.
const STRAINING_TICKS: u32 = 18;
/// The ticks for which the hero leans on a solid tile. A ledge is hopped over sooner.
const LEANING_TICKS: u32 = 7;
/// The quiet ticks in a row after which all that a move has set off has happened, timers aside. A wait is this long.
pub(super) const QUIET_TICKS: u32 = 3;
/// The most ticks that a walk may take, or the world may take to come to rest.
const MAX_TICKS: u32 = 300;

/// One thing that a player does.
#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    /// Makes for the next cell. Whatever is in the way is bumped into, pushed or hopped over.
    Walk(IVec2),
    /// Backs into the next cell, holding on to whatever is on the other side.
    Pull(IVec2),
    Press(Button),
    Answer(u8),
    Wait,
    QuitAndContinue,
}

/// Every move that is open to the player.
pub(super) fn moves(quest: &Quest, world: &World) -> Vec<Move> {
    let mut moves = Vec::new();
    if world.is_at_rest() {
        moves.push(Move::QuitAndContinue);
    }
    if let Some(panel) = world.panel(quest.tables()) {
        moves.extend((0..panel.choices.len().max(1) as u8).map(Move::Answer));
        moves.push(Move::Press(Button::Back));
        return moves;
    }
    let cell = cell_of(world.hero().position());
    for step in DIRECTIONS {
        let is_straight = step.length_squared() == 1;
        if is_straight || is_in_turns(quest, world) {
            moves.push(Move::Walk(step));
        }
        if is_straight && is_blocked_by_actor(world, cell - step) {
            moves.push(Move::Pull(step));
        }
    }
    moves.push(Move::Press(Button::Talk));
    for slot in 0..world.hud(quest.tables()).hotbar.len() as u8 {
        moves.push(Move::Press(Button::Slot(slot)));
    }
    moves.push(Move::Wait);
    moves
}

/// The world after a move, when it next waits for the player.
pub(super) fn play(quest: &Quest, world: &World, chosen: Move) -> World {
    let mut game = Game { quest, world: world.clone() };
    match chosen {
        Move::Walk(step) => game.walk(step),
        Move::Pull(step) => game.pull(step),
        Move::Press(button) => game.tick(Input::default().pressing(button)),
        Move::Answer(choice) => game.tick(Input::default().choosing(choice).pressing(Button::Talk)),
        Move::Wait => {}
        Move::QuitAndContinue => game.world = World::new(quest, &Start::game(world.progress().clone(), 0)).unwrap(),
    }
    game.come_to_rest();
    game.world
}

fn is_in_turns(quest: &Quest, world: &World) -> bool {
    quest.tables()[world.stage().scene].turns
}

fn is_blocked_by_actor(world: &World, cell: IVec2) -> bool {
    let stage = world.stage();
    !stage.walls.is_open(cell) && stage.actors.iter().any(|actor| cell_of(actor.position()) == cell)
}

/// A world that is being played.
struct Game<'a> {
    quest: &'a Quest,
    world: World,
}

impl Game<'_> {
    fn tick(&mut self, input: Input) {
        self.world.step(self.quest, input, &mut Vec::new());
    }

    fn position(&self) -> Vec2 {
        self.world.hero().position()
    }

    /// Whether a panel, a fade or a hop has taken the hero out of the player's hands.
    fn is_interrupted(&self) -> bool {
        let stage = self.world.stage();
        self.world.has_panel() || stage.is_still || stage.is_off_ground(self.world.hero())
    }

    /// The stick, pushed just far enough to stop on a position.
    fn steering_to(&self, goal: Vec2) -> Input {
        let stride = self.world.hero().stat(Stat::Speed) / TICKS_PER_SECOND as f32;
        Input::default().walking(((goal - self.position()) / stride).clamp_length_max(1.0))
    }

    fn walk(&mut self, step: IVec2) {
        if is_in_turns(self.quest, &self.world) {
            return self.tick(Input::default().walking(step.as_vec2()));
        }
        let goal = middle_of(cell_of(self.position()) + step);
        let patience = if is_blocked_by_actor(&self.world, cell_of(goal)) { STRAINING_TICKS } else { LEANING_TICKS };
        let mut leaning_ticks = 0;
        for _ in 0..MAX_TICKS {
            let before = self.position();
            self.tick(self.steering_to(goal));
            if self.position().distance(before) < MIDDLE_TILES {
                leaning_ticks += 1;
            }
            let gap = self.position().distance(goal);
            let is_on_the_way = (MIDDLE_TILES..ASTRAY_TILES).contains(&gap);
            // A hero who follows a crate goes a little past the middle.
            let is_past = (goal - self.position()).dot(step.as_vec2()) < 0.0;
            if !is_on_the_way || is_past || leaning_ticks > patience || self.is_interrupted() {
                return;
            }
        }
        panic!("a walk to {goal} never ends");
    }

    fn pull(&mut self, step: IVec2) {
        let holding = Input::default().holding(Button::Talk);
        let backing = holding.walking(step.as_vec2());
        if is_in_turns(self.quest, &self.world) {
            self.tick(backing);
            return self.tick(holding);
        }
        let from = cell_of(self.position());
        self.tick(Input::default().walking(-step.as_vec2()));
        for _ in 0..2 * STRAINING_TICKS {
            self.tick(backing);
            if cell_of(self.position()) != from || self.is_interrupted() {
                return;
            }
        }
    }

    /// Plays on until a panel is open, or all is quiet and the hero is in the middle of a cell.
    fn come_to_rest(&mut self) {
        let mut quiet_ticks = 0;
        for _ in 0..MAX_TICKS {
            if self.world.has_panel() || quiet_ticks == QUIET_TICKS {
                return;
            }
            let is_in_turns = is_in_turns(self.quest, &self.world);
            let middle = middle_of(cell_of(self.position()));
            let is_centred = is_in_turns || self.position().distance(middle) < MIDDLE_TILES;
            self.tick(if is_centred { Input::default() } else { self.steering_to(middle) });
            let is_others_turn = is_in_turns && !self.world.stage().awaits_hero();
            let is_quiet = is_centred && !is_others_turn && self.world.is_at_rest() && !self.is_interrupted();
            quiet_ticks = if is_quiet { quiet_ticks + 1 } else { 0 };
        }
        panic!("the world never comes to rest, with the hero at {}", self.position());
    }
}
