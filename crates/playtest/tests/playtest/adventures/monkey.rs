//! Random play in a dungeon that is packed with parts, with quitting, reloading and heavy replays along the way.

use super::explorer::{DOWN, LEFT, RIGHT, UP};
use super::quest_of;
use crate::harness::{
    Button, Event, Input, Outcome, Play, Progress, Quest, SECOND, Start, Vec2, cell_of, idle, replay,
};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;
use wickmoor_quest::tables::Solid;
use wickmoor_sim::{Random, save};

const SITTINGS_IN_A_GAME: usize = 5;
const LONGEST_SITTING_TICKS: usize = 20 * SECOND as usize;
const LONGEST_STROKE_TICKS: usize = 40;
const ROOM_WIDTH: f32 = 9.0;

/// Two rooms with pits (2), a ledge (4), ice (5) and belts (7), joined in row 3.
const MAP: &str = "000000000000000000\n011111110011111110\n011511110011777210\n011511111111111110\n\
                   012111110011111110\n011111110044411110\n017771210011111110\n011111110011155110\n\
                   000000000000000000\n";

/// Each thing that gives a key remembers it. The smith only borrows one.
const QUEST: &str = r#"
    quest "Packed" start="hall"
    use "parts"
    actor "imp" extends="slime" blows=1 returns=#false {
        on "died" { script { wait "1s"; give "small-key"; }; }
    }
    actor "smith" extends="villager" {
        state "idle" { on "use" if="has(small-key)" goto="polishing" { take "small-key"; }; }
        state "polishing" {
            enter { script { wait "1s"; say "Good as new."; wait "0.5s"; give "small-key"; }; }
            done goto="idle"
        }
    }
    scene "hall" {
        tiles "dungeon"; map "rooms.txt"; rooms width=9 height=9
        marker "start" 5.5 3.5
        marker "bridge" 2 4 width=1 height=1
        hero "hero" at="start"
        enter { give "bomb" count="room-for(bomb)" announce=#false; }
        every "3s" { pick { chance 1 { set-tile "wall" at="bridge"; }; chance 2 { set-tile "pit" at="bridge"; }; }; }
        every "0.7s" { pick { chance 1 { damage 9 who="hero"; }; chance 19; }; }
        place "key" 6 3; place "key" 2 6; place "key" 12 2
        place "chest" 7 1 holds="small-key" count=2
        place "pot" 5 2 holds="small-key"; place "pot" 7 4; place "bush" 11 4 holds="small-key"
        place "locked-door" 4 1; place "locked-door" 7 5; place "locked-door" 5 1; place "locked-door" 14 4
        place "block" 4 3; place "block" 5 5; place "block" 12 3
        place "plate" 4 5 opens="portcullis"; place "gate" 1 2 name="portcullis"
        place "smith" 6 1
        place "imp" 4.5 4.5; place "slime" 15.5 6.5 holds="small-key"; place "bat" 14.5 1.5
        place "fight" 13 4 traps="way"; place "gate" 9 3 name="way"
        place "checkpoint" 11 3; place "spikes" 13 1 seconds=1
        place "stairs" 4 7 name="down" to="cellar" at="up"
    }
    scene "cellar" {
        tiles "dungeon"; map "rooms.txt"; rooms width=9 height=9
        hero "hero" at="up"
        place "stairs" 5 3 name="up" to="hall" at="down"
        place "key" 6 3; place "pot" 5 2; place "pot" 4 3; place "locked-door" 6 2; place "smith" 5 4
        place "beetle" 2.5 1.5; place "guard" 15.5 3.5 sends-to="up" facing="left"
    }"#;

/// One game, played over several sittings.
struct Monkey {
    random: Random,
    play: Play,
    /// The progress as it was when the world was last at rest, which is what the game keeps.
    saved: Progress,
    /// The kinds of thing that have happened, to show that the play is not idle.
    feats: BTreeSet<&'static str>,
}

impl Monkey {
    fn new(quest: &Arc<Quest>, seed: u64) -> Monkey {
        let play = Play::new(quest.clone(), &Start::game(Progress::default(), seed));
        Monkey { random: Random::new(seed), play, saved: Progress::default(), feats: BTreeSet::new() }
    }

    /// Plays for a while, and then quits at whatever tick it has come to and continues from the save.
    fn play_a_sitting(&mut self) {
        let last_tick = self.random.below(LONGEST_SITTING_TICKS) as u64;
        while self.play.world.ticks() < last_tick {
            let (first_input, later_input) = self.stroke();
            self.step(first_input);
            for _ in 0..self.random.below(LONGEST_STROKE_TICKS) {
                self.step(later_input);
            }
            let reloaded = self.play.world.reloaded(&self.play.quest, &self.play.quest);
            assert_eq!(reloaded, self.play.world, "a reload with no edit changed the world");
        }
        self.play.assert_no_faults();
        let replayed = replay(&self.play.recording, &self.play.quest, true).unwrap();
        assert_eq!(replayed.hash(), self.play.world.hash());
        let progress = save::decode(&save::encode(&self.saved)).unwrap();
        self.play = Play::new(self.play.quest.clone(), &Start::game(progress, last_tick));
    }

    /// The input that begins a stretch of play, and the one that is then held.
    fn stroke(&mut self) -> (Input, Input) {
        let ways = [UP, DOWN, LEFT, RIGHT, RIGHT, UP + RIGHT, DOWN + LEFT, Vec2::ZERO];
        let mut held = idle().walking(ways[self.random.below(ways.len())]);
        let button = match self.random.below(16) {
            0..=6 => Button::Talk,
            7..=10 => Button::Action,
            11 | 12 => Button::Dodge,
            13 => Button::Slot(1),
            14 => Button::Bag,
            _ => Button::Back,
        };
        if button == Button::Talk {
            held = held.holding(button);
        }
        let is_reading = self.play.world.has_panel() && self.play.world.outcome() == Outcome::Playing;
        (held.pressing(button), if is_reading { held.pressing(Button::Back) } else { held })
    }

    fn step(&mut self, input: Input) {
        let first_event = self.play.events.len();
        let was_tumbling = self.play.stage().is_tumbling(self.play.hero().id);
        self.play.step(input);
        let play = &self.play;
        if play.events[first_event..].contains(&Event::Arrived) && play.world.ticks() > 1 {
            assert!(play.stage().actors.iter().all(|actor| !actor.is_aloft()), "a thing was carried into a scene");
            self.feats.insert("arrival");
        }
        if was_tumbling && !play.stage().is_tumbling(play.hero().id) {
            self.feats.insert("tumble");
        }
        if play.world.is_at_rest() {
            self.saved = play.world.progress().clone();
            assert_keys_add_up(&self.saved);
        }
        assert_all_stand_where_they_may(play);
        self.note_feats();
    }

    fn note_feats(&mut self) {
        let play = &self.play;
        let feats = [
            ("carrying", play.stage().carried().is_some()),
            ("pushing", play.all("parts:block").iter().any(|block| play.stage().is_off_ground(block))),
            ("dying", play.world.outcome() == Outcome::Lost),
            ("second room", play.hero().position().x > ROOM_WIDTH),
            ("unlocking", doors_opened(&self.saved) > 0),
            ("owing", !play.world.is_at_rest() && !play.world.has_panel() && play.stage().darkness() == 0.0),
        ];
        self.feats.extend(feats.into_iter().filter(|(_, has_happened)| *has_happened).map(|(name, _)| name));
    }
}

fn doors_opened(progress: &Progress) -> u32 {
    let doors = progress.placements.values().filter(|memory| memory.kind.contains("locked-door"));
    doors.filter(|memory| memory.variables.get("open") == Some(&1.0)).count() as u32
}

fn assert_keys_add_up(progress: &Progress) {
    let mut found = 0;
    for memory in progress.placements.values() {
        for variable in ["given", "emptied"] {
            found += memory.variables.get(variable).map_or(0, |&count| count as u32);
        }
        found += u32::from(memory.kind == "imp" && memory.gone);
    }
    let held = progress.items.get("parts:small-key").copied().unwrap_or(0);
    assert_eq!(found, held + doors_opened(progress), "a key was lost or doubled: {progress:?}");
}

fn assert_all_stand_where_they_may(play: &Play) {
    let stage = play.stage();
    for kind in ["parts:hero", "parts:slime", "parts:beetle", "parts:guard", "parts:key"] {
        for actor in play.all(kind).into_iter().filter(|actor| !stage.is_tumbling(actor.id)) {
            assert!(!stage.walls.is_solid_at(actor.position()), "{kind} is in a wall at {}", actor.position());
        }
    }
    for enemy in play.all("parts:enemy") {
        let is_east = |position: Vec2| position.x >= ROOM_WIDTH;
        assert_eq!(is_east(enemy.position()), is_east(enemy.previous_position), "an enemy left its room");
    }
    let mut filled_cells = BTreeSet::new();
    for block in play.all("parts:block").into_iter().filter(|block| !stage.is_off_ground(block)) {
        let cell = cell_of(block.position());
        let is_in_wall = stage.tiles_at(play.tables(), cell).any(|tile| tile.solid != Solid::No);
        assert!(!is_in_wall, "a block is in a wall at {cell}");
        assert!(filled_cells.insert(cell.to_array()), "two blocks are at {cell}");
    }
}

/// Plays a game from each seed, and gives all that happened in any of them.
fn play_games(seeds: Range<u64>) -> BTreeSet<&'static str> {
    let quest = quest_of(QUEST, MAP);
    let mut feats = BTreeSet::new();
    for seed in seeds {
        println!("seed {seed}");
        let mut monkey = Monkey::new(&quest, seed);
        for _ in 0..SITTINGS_IN_A_GAME {
            monkey.play_a_sitting();
        }
        feats.append(&mut monkey.feats);
    }
    feats
}

#[test]
fn random_play_loses_no_key_and_leaves_nobody_in_a_wall() {
    let expected = ["arrival", "carrying", "dying", "owing", "pushing", "second room", "tumble", "unlocking"];
    assert_eq!(play_games(0..5), BTreeSet::from(expected));
}

#[test]
#[ignore = "it takes minutes"]
fn much_random_play_loses_no_key_and_leaves_nobody_in_a_wall() {
    play_games(0..100);
}
