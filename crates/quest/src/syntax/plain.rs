//! KDL as it is nearly always written, read many times faster than the full parser reads it. Any other file, and
//! any with a mistake, is left to that.

use super::{Entry, MAX_DEPTH, Node, Value};

struct Plain<'a> {
    text: &'a str,
    at: usize,
}

pub(super) fn parse(text: &str) -> Option<Vec<Node>> {
    let (mut plain, mut nodes, mut depth) = (Plain { text, at: 0 }, Vec::new(), 0);
    loop {
        plain.take(|byte| matches!(byte, b' ' | b'\t' | b'\n'));
        if plain.at == text.len() {
            return (depth == 0).then_some(nodes);
        } else if plain.eat("//") {
            plain.take(|byte| byte != b'\n');
        } else if plain.eat("}") {
            depth = usize::checked_sub(depth, 1)?;
            plain.end()?;
        } else {
            nodes.push(plain.node(depth)?);
            if plain.eat("{") {
                depth = Some(depth + 1).filter(|&depth| depth <= MAX_DEPTH)?;
            } else {
                plain.end()?;
            }
        }
    }
}

impl<'a> Plain<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.rest().starts_with(mark).then(|| self.at += mark.len()).is_some()
    }

    /// `wanted` must give the same answer for all that is not ASCII.
    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().position(|byte| !wanted(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn gap(&mut self) -> bool {
        !self.take(|byte| matches!(byte, b' ' | b'\t')).is_empty()
    }

    fn is_at_end(&self) -> bool {
        self.rest().is_empty() || self.rest().starts_with(['\n', ';', '}']) || self.rest().starts_with("//")
    }

    fn end(&mut self) -> Option<()> {
        self.gap();
        self.is_at_end().then(|| _ = self.eat(";"))
    }

    fn word(&mut self) -> Option<&'a str> {
        let word = self.take(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let is_keyword = matches!(word, "true" | "false" | "null" | "inf" | "nan");
        (word.starts_with(|c: char| c.is_ascii_alphabetic()) && !is_keyword).then_some(word)
    }

    fn node(&mut self, depth: usize) -> Option<Node> {
        let (start, name) = (self.at as u32, self.word()?.to_owned());
        let mut node = Node { depth: depth as u8, name, bytes: start..self.at as u32, entries: Vec::new() };
        while self.gap() && !self.is_at_end() && !self.rest().starts_with('{') {
            if self.eat("\\\n") {
                self.gap();
            }
            let (start, before) = (self.at as u32, self.at);
            let name = self.word().filter(|_| self.eat("=")).map(str::to_owned);
            self.at = if name.is_some() { self.at } else { before };
            node.entries.push(Entry { name, value: self.value()?, bytes: start..self.at as u32 });
        }
        (self.text[..self.at].ends_with([' ', '\t']) || self.is_at_end()).then_some(node)
    }

    fn value(&mut self) -> Option<Value> {
        if self.eat("\"") {
            let run = |plain: &mut Self| plain.take(|byte| !matches!(byte, b'"' | b'\\' | ..b' ' | 0x7f));
            let mut text = run(self).to_owned();
            while self.eat("\\\"") {
                text = text + "\"" + run(self);
            }
            let is_usual = |c: char| !matches!(c, '\u{80}'..='\u{9f}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{206f}' | '\u{feff}');
            (self.eat("\"") && text.chars().all(is_usual)).then_some(Value::Text(text))
        } else if self.eat("#") {
            self.take(|byte| byte.is_ascii_alphabetic()).parse().ok().map(Value::Switch)
        } else if self.rest().starts_with(|c: char| c.is_ascii_alphabetic()) {
            self.word().map(|word| Value::Text(word.to_owned()))
        } else {
            let number = self.take(|byte| byte.is_ascii_digit() || matches!(byte, b'-' | b'.'));
            let has_ends =
                number.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) && !number.ends_with('.');
            let whole = || number.parse::<i64>().ok().map(|whole| whole as f64);
            whole().or_else(|| number.parse().ok()).filter(|_| has_ends && number.len() < 16).map(Value::Number)
        }
    }
}
