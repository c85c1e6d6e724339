//! Compiled expressions. A truth is the number 1 or 0.

use super::{GlobalId, KindId, MarkerId, SceneId};
use wickmoor_chart::StateId;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(f64),
    Global(GlobalId),
    /// A variable of the actor's own.
    Local(usize),
    Stat(Place, Stat),
    Health(Place),
    Light(Place),
    Time,
    Shot,
    Floor,
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    /// 0 for x, 1 for y.
    Coordinate(Place, usize),
    Distance(Place, Place),
    Steps(Place),
    Sees(Place),
    Inside(MarkerId, Place),
    Is(Place, KindId),
    Count(KindId),
    In(StateId),
    Medal(SceneId),
}

impl Default for Expr {
    fn default() -> Self {
        Expr::Number(0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Not,
    Negate,
    Abs,
    Whole,
    Dice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    And,
    Or,
    Remainder,
    Min,
    Max,
    Random,
}

/// Whether two numbers count as equal. Positions and health keep only seven digits, and no fraction such as 0.1 is
/// held exactly, so a difference beyond the seventh digit is none. Whole numbers that differ are never equal.
#[inline]
fn is_same(a: f64, b: f64) -> bool {
    let gap = (a - b).abs();
    gap < 1e-3 && (gap < 1e-10 || a as f32 == b as f32)
}

/// Rounded down, unless it is only a rounding error short of a whole number, as `0.29 * 100` is.
#[inline]
fn whole(a: f64) -> f64 {
    (a + a.abs() * 1e-12).floor()
}

impl Unary {
    /// `None` if it depends on chance.
    #[inline]
    pub fn apply(self, a: f64) -> Option<f64> {
        Some(match self {
            Unary::Not => (a == 0.0).into(),
            Unary::Negate => 0.0 - a,
            Unary::Abs => a.abs(),
            Unary::Whole => whole(a),
            Unary::Dice => return None,
        })
    }
}

impl Binary {
    /// Whether it divides by zero, or its result has to be cut short.
    #[inline]
    pub fn slips(self, a: f64, b: f64) -> bool {
        match self {
            Binary::Add => (a + b).abs() > 1e9,
            Binary::Subtract => (a - b).abs() > 1e9,
            Binary::Multiply => (a * b).abs() > 1e9,
            Binary::Divide => b == 0.0 || (a / b).abs() > 1e9,
            Binary::Remainder => b == 0.0,
            _ => false,
        }
    }

    /// `None` if it depends on chance. A result is within a billion of 0, and never NaN.
    #[inline]
    pub fn apply(self, a: f64, b: f64) -> Option<f64> {
        let result = match self {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a * b,
            Binary::Divide | Binary::Remainder if b == 0.0 => 0.0,
            Binary::Remainder => a - b * whole((a / b).clamp(-1e9, 1e9)),
            Binary::Divide => a / b,
            Binary::Less => (a < b && !is_same(a, b)).into(),
            Binary::AtMost => (a < b || is_same(a, b)).into(),
            Binary::Equal => is_same(a, b).into(),
            Binary::Unequal => (!is_same(a, b)).into(),
            Binary::AtLeast => (a > b || is_same(a, b)).into(),
            Binary::Greater => (a > b && !is_same(a, b)).into(),
            Binary::And => (a != 0.0 && b != 0.0).into(),
            Binary::Or => (a != 0.0 || b != 0.0).into(),
            Binary::Min => a.min(b),
            Binary::Max => a.max(b),
            Binary::Random => return None,
        };
        Some(result.clamp(-1e9, 1e9))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Place {
    #[default]
    Me,
    Hero,
    Scene,
    Target,
    Owner,
    Other,
    Aim,
    Here,
    Home,
    Marker(MarkerId),
    Nearest(KindId),
    Point(Box<[Expr; 2]>),
    Offset(Box<(Place, [Expr; 2])>),
    Near(Box<(Place, Expr)>),
    Anywhere(MarkerId, Box<Expr>),
}

/// Whom an action is done to.
#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    One(Place),
    Every(KindId),
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    MaxHealth,
    Speed,
    Power,
    Defence,
    CooldownRate,
    MaxLight,
    LightRate,
    Range,
}

impl Stat {
    /// Each stat, in order, with the word that sets it.
    pub const ALL: [(Stat, &str); 8] = [
        (Stat::MaxHealth, "health"),
        (Stat::Speed, "speed"),
        (Stat::Power, "power"),
        (Stat::Defence, "defence"),
        (Stat::CooldownRate, "cooldown-rate"),
        (Stat::MaxLight, "light"),
        (Stat::LightRate, "light-rate"),
        (Stat::Range, "range"),
    ];
}

/// Text with `{expressions}` in it: runs of words, each followed by a value or by nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wording(pub Vec<(String, Option<Expr>)>);

/// Something that counts only if its condition, if any, holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Guarded<T> {
    pub only_if: Option<Expr>,
    pub it: T,
}
