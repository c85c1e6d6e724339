//! The operators of expressions, and their arithmetic. The rules and the checker share it.

/// The largest size of any number. It keeps arithmetic on positions and times far from overflow.
pub(crate) const MAX_NUMBER: f64 = 1e9;
/// Numbers that differ by less than this are always equal.
const NEGLIGIBLE_GAP: f64 = 1e-10;
/// Numbers that differ by this much or more are never equal.
const CLEAR_GAP: f64 = 1e-3;
/// The share of a number that rounding may have taken from it.
const ROUNDING_ERROR: f64 = 1e-12;

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    /// `not a`.
    Not,
    /// `-a`.
    Negate,
    /// `abs(a)`.
    Abs,
    /// `whole(a)`.
    Whole,
    /// `dice(a)`.
    Dice,
}

/// An operator with two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    /// `a + b`.
    Add,
    /// `a - b`.
    Subtract,
    /// `a * b`.
    Multiply,
    /// `a / b`.
    Divide,
    /// `a < b`.
    Less,
    /// `a <= b`.
    AtMost,
    /// `a == b`.
    Equal,
    /// `a != b`.
    Unequal,
    /// `a >= b`.
    AtLeast,
    /// `a > b`.
    Greater,
    /// `a and b`.
    And,
    /// `a or b`.
    Or,
    /// `remainder(a, b)`.
    Remainder,
    /// `min(a, b)`.
    Min,
    /// `max(a, b)`.
    Max,
    /// `random(a, b)`.
    Random,
}

/// Whether two numbers count as equal. Positions and health keep only seven digits, and no fraction such as 0.1 is
/// held exactly, so a difference beyond the seventh digit is none. Whole numbers that differ are never equal.
#[inline]
fn is_same(left: f64, right: f64) -> bool {
    let gap = (left - right).abs();
    gap < CLEAR_GAP && (gap < NEGLIGIBLE_GAP || left as f32 == right as f32)
}

/// The number rounded down, unless it is only a rounding error short of a whole number, as `0.29 * 100` is.
#[inline]
fn round_down(number: f64) -> f64 {
    (number + number.abs() * ROUNDING_ERROR).floor()
}

/// The number that stands for a truth.
#[inline]
fn truth(holds: bool) -> f64 {
    if holds { 1.0 } else { 0.0 }
}

impl Unary {
    /// The operator's result, or `None` if it depends on chance.
    #[inline]
    pub fn apply(self, operand: f64) -> Option<f64> {
        match self {
            Unary::Not => Some(truth(operand == 0.0)),
            // Subtracting, unlike negating, never gives -0.
            Unary::Negate => Some(0.0 - operand),
            Unary::Abs => Some(operand.abs()),
            Unary::Whole => Some(round_down(operand)),
            Unary::Dice => None,
        }
    }
}

impl Binary {
    /// Whether these operands make it divide by zero, or give a result that has to be cut short.
    #[inline]
    pub fn is_out_of_range(self, left: f64, right: f64) -> bool {
        match self {
            Binary::Add => (left + right).abs() > MAX_NUMBER,
            Binary::Subtract => (left - right).abs() > MAX_NUMBER,
            Binary::Multiply => (left * right).abs() > MAX_NUMBER,
            Binary::Divide => right == 0.0 || (left / right).abs() > MAX_NUMBER,
            Binary::Remainder => right == 0.0,
            _ => false,
        }
    }

    /// The operator's result, or `None` if it depends on chance. A result is within a billion of 0, and never NaN.
    #[inline]
    pub fn apply(self, left: f64, right: f64) -> Option<f64> {
        let result = match self {
            Binary::Add => left + right,
            Binary::Subtract => left - right,
            Binary::Multiply => left * right,
            Binary::Divide | Binary::Remainder if right == 0.0 => 0.0,
            Binary::Remainder => left - right * round_down((left / right).clamp(-MAX_NUMBER, MAX_NUMBER)),
            Binary::Divide => left / right,
            Binary::Less => truth(left < right && !is_same(left, right)),
            Binary::AtMost => truth(left < right || is_same(left, right)),
            Binary::Equal => truth(is_same(left, right)),
            Binary::Unequal => truth(!is_same(left, right)),
            Binary::AtLeast => truth(left > right || is_same(left, right)),
            Binary::Greater => truth(left > right && !is_same(left, right)),
            Binary::And => truth(left != 0.0 && right != 0.0),
            Binary::Or => truth(left != 0.0 || right != 0.0),
            Binary::Min => left.min(right),
            Binary::Max => left.max(right),
            Binary::Random => return None,
        };
        Some(result.clamp(-MAX_NUMBER, MAX_NUMBER))
    }
}
