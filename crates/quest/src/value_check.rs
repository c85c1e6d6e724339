//! Whether a value is of the kind that its part takes, and within that part's limits.

use crate::diagnostic::Code;
use crate::faults::{Fault, Faults};
use crate::literal;
use crate::span::Span;
use crate::tables::MAX_NUMBER;
use crate::vocabulary::{Kind, Part};
use wickmoor_syntax::Value;

/// The value if it fits the part, the limit that it is beyond, or else `Value::Broken`. A fix needs `value_span`, which
/// is `span` without any `name=`.
pub(crate) fn checked_value(
    faults: &mut Faults,
    part: &Part,
    value: &Value,
    span: Span,
    value_span: Option<Span>,
) -> Value {
    let mended = |fault: Fault, text: String| match value_span {
        Some(value_span) => fault.replacing(value_span, text),
        None => fault,
    };
    if let Kind::Choice(choices) = part.kind
        && let Value::Text(text) = value
        && !choices.contains(&text.as_str())
    {
        let fault = faults.no_such(span, "choice", text, choices.iter().copied());
        faults.add_error(fault);
        return Value::Broken;
    }
    if let Some(wanted) = wanted_instead(part.kind, value) {
        let mut fault = Fault::new(span, Code::WRONG_VALUE, format!("`{}` should be {wanted}", part.name));
        if let Some(plain) = unquoted(part.kind, value) {
            fault = mended(fault, plain.to_string());
        }
        faults.add_error(fault);
        return Value::Broken;
    }
    if let Some(limits) = part.range
        && let Some(number) = literal::number(value)
        && limits.clamp(number) != number
    {
        let used = limits.clamp(number);
        let message = format!("`{}` has a limit: it is {limits}, so {used} is used here", part.name);
        faults.add_warning(mended(Fault::new(span, Code::BEYOND_LIMIT, message), used.to_string()));
        return Value::Number(used);
    }
    value.clone()
}

/// What should be written for a part of this kind, if `value` will not do.
fn wanted_instead(kind: Kind, value: &Value) -> Option<&'static str> {
    let fits = match value {
        Value::Broken => true,
        Value::Null => false,
        Value::Number(number) if number.is_nan() || number.abs() > MAX_NUMBER => {
            return Some("a number within a billion of 0");
        }
        Value::Number(number) => match kind {
            Kind::Whole => number.fract() == 0.0 && *number >= 0.0,
            Kind::Time => *number >= 0.0,
            _ => matches!(kind, Kind::Number | Kind::Amount | Kind::Any | Kind::Literal),
        },
        Value::Switch(_) => matches!(kind, Kind::Switch | Kind::Condition | Kind::Any | Kind::Literal),
        Value::Text(text) => match kind {
            Kind::Number | Kind::Whole | Kind::Switch | Kind::Literal => false,
            Kind::Time => literal::seconds(text).is_some(),
            Kind::Colour => literal::colour(text).is_some(),
            Kind::Text | Kind::Wording => true,
            _ => !text.trim().is_empty(),
        },
    };
    if fits {
        return None;
    }
    Some(match kind {
        Kind::Number => "a plain number without quotes, such as 2.5",
        Kind::Whole => "a whole number from 0 up, without quotes",
        Kind::Time => "a time, such as \"0.5s\" or \"250ms\"",
        Kind::Colour => "a colour, such as \"#ffc857\"",
        Kind::Switch => "#true or #false",
        Kind::Literal => "#true, #false or a number",
        Kind::Amount | Kind::Any => "a number, or an expression in quotes",
        Kind::Condition => "a condition in quotes, such as \"health < 50%\"",
        Kind::Text | Kind::Wording => "text in quotes",
        Kind::Name | Kind::File | Kind::Place | Kind::Who | Kind::Choice(_) | Kind::Reference(_) => "a name in quotes",
    })
}

/// The number or switch that a text would be without its quotes, if that would fit.
fn unquoted(kind: Kind, value: &Value) -> Option<Value> {
    let plain = match value.text()? {
        "true" | "#true" => Value::Switch(true),
        "false" | "#false" => Value::Switch(false),
        digits => Value::Number(digits.parse().ok()?),
    };
    wanted_instead(kind, &plain).is_none().then_some(plain)
}
