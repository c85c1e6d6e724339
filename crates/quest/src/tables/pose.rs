//! Poses and directions, and what an artist means by a name such as `Walk Up`, `idle_left` or `runNE`.

use super::SpriteId;
use crate::span::Span;

/// A pose that the rules give an actor by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    /// Standing.
    Idle,
    /// Walking.
    Move,
    /// Beginning a cast.
    Windup,
    /// Letting a cast go.
    Attack,
    /// Having just been hit.
    Hurt,
    /// Having died.
    Dead,
}

impl Pose {
    /// All these poses.
    pub const ALL: [Pose; 6] = [Pose::Idle, Pose::Move, Pose::Windup, Pose::Attack, Pose::Hurt, Pose::Dead];

    /// Its name, as a quest writes it.
    pub const fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// Its name, and then what else artists call it, from the likeliest.
    const fn spellings(self) -> &'static [&'static str] {
        match self {
            Pose::Idle => &["idle", "stand", "standing", "default", "loop"],
            Pose::Move => &["move", "walk", "walking", "moving", "run", "running", "fly", "flying"],
            Pose::Windup => &["windup"],
            Pose::Attack => &["attack", "attacking", "atk", "slash", "swing", "shoot", "cast"],
            Pose::Hurt => &["hurt", "hit", "damage", "damaged"],
            Pose::Dead => &["dead", "death", "die", "dying"],
        }
    }
}

/// A way that a figure can face. They go clockwise on the screen, an eighth of a turn apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// East.
    Right,
    /// South-east.
    DownRight,
    /// South, towards the player.
    Down,
    /// South-west.
    DownLeft,
    /// West.
    Left,
    /// North-west.
    UpLeft,
    /// North, away from the player.
    Up,
    /// North-east.
    UpRight,
}

impl Direction {
    /// All the directions, in order.
    pub const ALL: [Direction; 8] = [
        Direction::Right,
        Direction::DownRight,
        Direction::Down,
        Direction::DownLeft,
        Direction::Left,
        Direction::UpLeft,
        Direction::Up,
        Direction::UpRight,
    ];

    /// The direction that a word means, however it is cased or hyphenated: `up`, `North`, `down-left` or `NE`.
    pub fn named(word: &str) -> Option<Direction> {
        let key: String = letters_of(word).collect();
        if let Some(direction) = Direction::straight(&key) {
            return Some(direction);
        }
        key.char_indices().find_map(|(split, _)| Direction::diagonal(&key[..split], &key[split..]))
    }

    fn straight(key: &str) -> Option<Direction> {
        match key {
            "right" | "east" | "side" | "r" | "e" => Some(Direction::Right),
            "down" | "south" | "front" | "d" | "s" => Some(Direction::Down),
            "left" | "west" | "l" | "w" => Some(Direction::Left),
            "up" | "north" | "back" | "u" | "n" => Some(Direction::Up),
            _ => None,
        }
    }

    /// The diagonal that two whole words name, or two initials of which the upright one is first.
    fn diagonal(first: &str, second: &str) -> Option<Direction> {
        if (first.len() == 1) != (second.len() == 1) || matches!(first, "r" | "e" | "l" | "w") {
            return None;
        }
        match (Direction::straight(first)?, Direction::straight(second)?) {
            (Direction::Down, Direction::Right) | (Direction::Right, Direction::Down) => Some(Direction::DownRight),
            (Direction::Down, Direction::Left) | (Direction::Left, Direction::Down) => Some(Direction::DownLeft),
            (Direction::Up, Direction::Left) | (Direction::Left, Direction::Up) => Some(Direction::UpLeft),
            (Direction::Up, Direction::Right) | (Direction::Right, Direction::Up) => Some(Direction::UpRight),
            _ => None,
        }
    }

    /// The direction with left and right exchanged.
    pub fn mirrored(self) -> Direction {
        Direction::ALL[(Direction::ALL.len() + Direction::Left as usize - self as usize) % Direction::ALL.len()]
    }

    /// The eighths of a turn between two directions, from 0 to 4.
    pub fn eighths_from(self, other: Direction) -> usize {
        let apart = (self as usize).abs_diff(other as usize);
        apart.min(Direction::ALL.len() - apart)
    }
}

/// The name of an animation or of a part's pose, with what it means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PoseName {
    /// The name as it is written.
    pub written: String,
    /// What the figure does: the name without its direction, in small letters and digits alone. It may be empty.
    pub action: String,
    /// The way that the figure faces, if the name says.
    pub direction: Option<Direction>,
    /// The built-in pose that it can stand for.
    pub built_in: Option<Pose>,
    /// How loosely it stands for that pose. It is 0 for the pose's own name, and the lowest that a sprite has is used.
    pub looseness: usize,
}

/// What is added to the looseness of an action that has other words beside a pose's, such as `sword attack 2`.
const LOOSENESS_AMONG_WORDS: usize = 100;
/// The looseness with which a direction alone stands for `move`.
const LOOSENESS_OF_DIRECTION_ALONE: usize = 200;

impl PoseName {
    /// Reads a name.
    ///
    /// `asked_poses` are those that the quest's `pose` lines name. One of these, such as `pick-up`, is never taken for
    /// an action and a direction, unless the action is built in.
    pub fn parse(written: &str, asked_poses: &[String]) -> PoseName {
        let words = words_of(written);
        let whole = PoseName::of_words(written, &words, None);
        let Some((action_words, direction)) = split_direction(&words) else {
            return whole;
        };
        let split = PoseName::of_words(written, &action_words, Some(direction));
        let is_asked = asked_poses.iter().any(|asked| whole.is_called(asked));
        if whole.is_built_in_action() || (is_asked && !split.is_built_in_action()) { whole } else { split }
    }

    fn of_words(written: &str, words: &[String], direction: Option<Direction>) -> PoseName {
        let mut name =
            PoseName { written: written.to_owned(), action: words.concat(), direction, built_in: None, looseness: 0 };
        let among_words = || words.iter().rev().find_map(|word| built_in_pose(word));
        if let Some((pose, rank)) = built_in_pose(&name.action) {
            name.built_in = Some(pose);
            name.looseness = rank;
        } else if let Some((pose, rank)) = among_words() {
            name.built_in = Some(pose);
            name.looseness = LOOSENESS_AMONG_WORDS + rank;
        } else if name.is_direction_alone() {
            name.built_in = Some(Pose::Move);
            name.looseness = LOOSENESS_OF_DIRECTION_ALONE;
        }
        name
    }

    /// Whether its action is a built-in pose by one of its spellings, and nothing more.
    pub fn is_built_in_action(&self) -> bool {
        self.built_in.is_some() && self.looseness < LOOSENESS_AMONG_WORDS
    }

    /// Whether it is a direction and nothing else, such as `up`.
    pub fn is_direction_alone(&self) -> bool {
        self.action.is_empty() && self.direction.is_some()
    }

    /// Whether a `pose` line with this name asks for just this, whatever the case and the punctuation.
    pub fn is_called(&self, name: &str) -> bool {
        self.written == name || (letters_of(name).next().is_some() && letters_of(&self.written).eq(letters_of(name)))
    }

    /// Whether a `pose` line with this name asks for its action, in whichever direction.
    pub fn has_action(&self, name: &str) -> bool {
        !self.action.is_empty() && self.action.chars().eq(letters_of(name))
    }
}

/// The letters and digits of a name, in lower case.
fn letters_of(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// The words of a name, in lower case. A word ends at punctuation, at a capital after a small letter, and at a digit.
fn words_of(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for letter in name.chars() {
        let goes_on = previous.is_alphanumeric()
            && previous.is_numeric() == letter.is_numeric()
            && !(previous.is_lowercase() && letter.is_uppercase());
        previous = letter;
        match words.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
    }
    words
}

/// The built-in pose that a word means, and the word's place among that pose's spellings.
fn built_in_pose(word: &str) -> Option<(Pose, usize)> {
    Pose::ALL.into_iter().find_map(|pose| Some((pose, pose.spellings().iter().position(|&other| other == word)?)))
}

/// The last direction that some words name, and the words that are left.
fn split_direction(words: &[String]) -> Option<(Vec<String>, Direction)> {
    for end in (1..=words.len()).rev() {
        for start in end.saturating_sub(2)..end {
            if let Some(direction) = Direction::named(&words[start..end].concat()) {
                return Some(([&words[..start], &words[end..]].concat(), direction));
            }
        }
    }
    // The two may be run together, as in `walkup`. An initial would not do, or `attacks` would face south.
    let [word] = words else { return None };
    Pose::ALL.iter().flat_map(|pose| pose.spellings()).find_map(|&action| {
        let rest = word.strip_prefix(action).filter(|rest| rest.len() > 1)?;
        Some((vec![action.to_owned()], Direction::named(rest)?))
    })
}

/// A `pose` line. Whether the pose exists may only show once a picture is decoded.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedPose {
    /// The pose's name.
    pub name: String,
    /// The sprites of every actor that has the line.
    pub sprites: Vec<SpriteId>,
    /// Where the name is written.
    pub span: Span,
    /// Where one of the quest's own files gives a sprite to an actor that has the line, if any does.
    pub quest_look: Option<Span>,
}
