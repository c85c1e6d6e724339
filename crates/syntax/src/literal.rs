//! The values that keywords, numbers and quoted texts stand for.

use crate::characters::{is_disallowed, is_newline, is_space, is_space_or_newline, line_length, newline_length};
use crate::tree::Value;

/// What opens and closes a text of several lines.
pub(crate) const TRIPLE_QUOTE: &str = "\"\"\"";

/// The most hexadecimal digits in a `\u{...}` escape.
const MAX_ESCAPE_DIGITS: usize = 6;

/// The value of a word such as `#true`, if it is a keyword.
pub(crate) fn keyword_value(word: &str) -> Option<Value> {
    match word {
        "#true" => Some(Value::Switch(true)),
        "#false" => Some(Value::Switch(false)),
        "#null" => Some(Value::Null),
        "#inf" => Some(Value::Number(f64::INFINITY)),
        "#-inf" => Some(Value::Number(f64::NEG_INFINITY)),
        "#nan" => Some(Value::Number(f64::NAN)),
        _ => None,
    }
}

/// The base that a number without its sign is written in, and its digits.
fn split_radix(unsigned: &str) -> (u32, &str) {
    match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        _ => (10, unsigned),
    }
}

fn without_sign(number: &str) -> &str {
    if let [b'+' | b'-', ..] = number.as_bytes() { &number[1..] } else { number }
}

/// What follows the digits that `text` starts with. Underscores count as digits, but cannot come first.
fn after_digits(text: &str, radix: u32) -> Option<&str> {
    let length = text.bytes().take_while(|&byte| char::from(byte).is_digit(radix) || byte == b'_').count();
    (length > 0 && !text.starts_with('_')).then(|| &text[length..])
}

/// What follows the number that `word` starts with.
fn after_number(word: &str) -> Option<&str> {
    let (radix, digits) = split_radix(without_sign(word));
    let mut rest = after_digits(digits, radix)?;
    if radix == 10 {
        if let Some(fraction) = rest.strip_prefix('.') {
            rest = after_digits(fraction, radix)?;
        }
        if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
            rest = after_digits(without_sign(exponent), radix)?;
        }
    }
    Some(rest)
}

/// Whether the whole word is a number.
pub(crate) fn is_number(word: &str) -> bool {
    after_number(word).is_some_and(str::is_empty)
}

/// The value of a word for which [`is_number`] holds.
pub(crate) fn number_value(word: &str) -> Option<f64> {
    if let Some(number) = short_decimal_value(word) {
        return Some(number);
    }
    let word = word.replace('_', "");
    let (radix, digits) = split_radix(without_sign(&word));
    if radix == 10 {
        // Adding zero turns `-0` into `0`.
        return word.parse::<f64>().ok().map(|number| number + 0.0);
    }
    // The digits are known to be valid, so the only possible failure is that there are too many.
    let magnitude = u128::from_str_radix(digits, radix).map_or(f64::INFINITY, |whole| whole as f64);
    Some(if word.starts_with('-') { 0.0 - magnitude } else { magnitude })
}

/// The value of a number that has only a few digits, a sign and a point, as nearly all have. Its digits and the
/// power of ten are both exact as an `f64`, so their quotient is rounded correctly.
fn short_decimal_value(word: &str) -> Option<f64> {
    if word.len() > f64::DIGITS as usize {
        return None;
    }
    let mut digits = 0_i64;
    let mut divisor = 1_i64;
    let mut is_fraction = false;
    for byte in without_sign(word).bytes() {
        match byte {
            b'0'..=b'9' => {
                digits = digits * 10 + i64::from(byte - b'0');
                if is_fraction {
                    divisor *= 10;
                }
            }
            b'.' => is_fraction = true,
            _ => return None,
        }
    }
    let signed = if word.starts_with('-') { -digits } else { digits };
    Some(signed as f64 / divisor as f64)
}

/// The text that a quoted token stands for. There is none if an escape, a character or the indentation is wrong.
pub(crate) fn text_value(token: &str) -> Option<String> {
    let quoted = token.trim_matches('#');
    let is_raw = quoted.len() < token.len();
    if let Some(after_opening) = quoted.strip_prefix(TRIPLE_QUOTE) {
        return multi_line_value(after_opening.strip_suffix(TRIPLE_QUOTE)?, is_raw);
    }
    let body = quoted.strip_prefix('"')?.strip_suffix('"')?;
    if is_raw { line_value(body, true) } else { line_value(&without_escaped_whitespace(body), false) }
}

/// The value of what lies between triple quotes. The closing quotes' indentation is taken off every line.
fn multi_line_value(body: &str, is_raw: bool) -> Option<String> {
    let body = &body[newline_length(body)?..];
    let body = if is_raw { body.to_owned() } else { without_escaped_whitespace(body) };
    let mut lines = split_lines(&body);
    let indent = lines.pop().filter(|last| last.chars().all(is_space))?;
    let mut values = Vec::new();
    for line in lines {
        if line.chars().all(is_space) {
            values.push(String::new());
        } else {
            values.push(line_value(line.strip_prefix(indent)?, is_raw)?);
        }
    }
    Some(values.join("\n"))
}

fn split_lines(mut text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    loop {
        let (line, rest) = text.split_at(line_length(text));
        lines.push(line);
        match newline_length(rest) {
            Some(length) => text = &rest[length..],
            None => return lines,
        }
    }
}

/// `text` without each `\` that whitespace follows, and without that whitespace. Other escapes stay as they are.
fn without_escaped_whitespace(mut text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once('\\') {
        result.push_str(before);
        text = after.trim_start_matches(is_space_or_newline);
        if text.len() == after.len() {
            // A whole escape is copied, so that nothing can be joined into one by what is removed.
            let length = read_escape(after).map_or(after.len(), |(_, rest)| after.len() - rest.len());
            result.push('\\');
            result.push_str(&after[..length]);
            text = &after[length..];
        }
    }
    result + text
}

/// The value of one line of a text, from which escaped whitespace has been removed.
fn line_value(mut line: &str, is_raw: bool) -> Option<String> {
    if line.contains(|character| is_newline(character) || is_disallowed(character)) {
        return None;
    }
    let mut value = String::with_capacity(line.len());
    while !is_raw && let Some((before, after)) = line.split_once('\\') {
        let (character, rest) = read_escape(after)?;
        value.push_str(before);
        value.push(character);
        line = rest;
    }
    Some(value + line)
}

/// The character that an escape stands for, and the text after it, given the text after its `\`.
fn read_escape(text: &str) -> Option<(char, &str)> {
    let character = match text.bytes().next()? {
        b'\\' => '\\',
        b'"' => '"',
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b's' => ' ',
        _ => return read_unicode_escape(text),
    };
    Some((character, &text[1..]))
}

fn read_unicode_escape(text: &str) -> Option<(char, &str)> {
    let inside = text.strip_prefix("u{")?;
    let (digits, rest) = inside.split_at(inside.find(|character: char| !character.is_ascii_hexdigit())?);
    if digits.len() > MAX_ESCAPE_DIGITS {
        return None;
    }
    let code_point = u32::from_str_radix(digits, 16).ok()?;
    Some((char::from_u32(code_point)?, rest.strip_prefix('}')?))
}
