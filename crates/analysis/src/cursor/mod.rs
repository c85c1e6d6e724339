//! What a text editor asks about a place in a file: `suggestions` for what is being typed, and `help` with what is there.
//!
//! The line at the cursor is read from its tokens, since it may be half typed, and the rest of the quest from its
//! outlines. Nothing is compiled.

mod help;
mod suggestions;

pub use help::Help;
pub use suggestions::{Suggestion, SuggestionKind, Suggestions};

use crate::completion::{Completer, is_route};
use crate::outline::{Item, Setting};
use crate::symbols::is_in_name;
use std::ops::Range;
use wickmoor_quest::vocabulary::{Form, Group, Kind, Part, SettingKind, Word, find_word};
use wickmoor_syntax::{Mistake, Token, TokenKind, tokenize};

/// A place in a `.kdl` file, and the line that it is in.
pub struct Cursor<'a> {
    completer: Completer<'a>,
    text: &'a str,
    byte: usize,
    /// The line whose block the cursor is in, or else the file.
    holder: &'a Item,
    /// The line's tokens before the one at the cursor, without spaces and comments.
    earlier: Vec<Token>,
    /// The token that the cursor is in or just after, unless it is among spaces and signs.
    current: Option<Token>,
}

/// What a value gives.
#[derive(Clone, Copy)]
enum Blank<'a> {
    Part(&'static Part),
    Setting(Setting<'a>),
}

impl<'a> Cursor<'a> {
    /// The place at a byte of a file. There is none in a comment, or in a file of another kind.
    pub fn at(completer: Completer<'a>, file: &str, byte: usize) -> Option<Cursor<'a>> {
        let text = completer.source.text(file)?;
        let byte = text.floor_char_boundary(byte);
        let holder = completer.outlines.file(file)?.holder_at(text, byte);
        let line_above = holder.children.iter().rfind(|line| line.span.start <= byte);
        let start = line_above.unwrap_or(holder).span.start;
        let end = text[byte..].find('\n').map_or(text.len(), |length| byte + length);
        let mut cursor = Cursor { completer, text, byte, holder, earlier: Vec::new(), current: None };
        for Token { kind, span } in tokenize(text.get(start..end)?) {
            let token = Token { kind, span: start + span.start..start + span.end };
            let is_at_cursor = (token.span.start..=token.span.end).contains(&byte);
            match kind {
                _ if kind.is_comment() && is_at_cursor && token.span.start < byte => return None,
                _ if token.span.start > byte => break,
                TokenKind::Newline | TokenKind::Semicolon | TokenKind::OpenBrace | TokenKind::CloseBrace => {
                    if token.span.end <= byte {
                        cursor.earlier.clear();
                    }
                }
                TokenKind::Slashdash | TokenKind::TypeAnnotation => {}
                _ if kind.is_trivia() => {}
                TokenKind::Equals if token.span.end > byte => {}
                _ if is_at_cursor && kind != TokenKind::Equals => {
                    cursor.current = Some(token);
                    break;
                }
                _ => cursor.earlier.push(token),
            }
        }
        Some(cursor)
    }

    fn text_of(&self, token: &Token) -> &'a str {
        &self.text[token.span.clone()]
    }

    /// The groups whose words can begin the line.
    fn groups(&self) -> &'static [Group] {
        if self.holder.address.path.is_empty() {
            &[Group::Top]
        } else {
            self.holder.word.map_or(&[], |word| word.holds)
        }
    }

    /// The word that begins the line, once the cursor is past it.
    fn word(&self) -> Option<&'static Word> {
        find_word(self.groups(), self.text_of(self.earlier.first()?))
    }

    /// The line in the outline or, if too little of it could be read, the line that holds it.
    fn line(&self) -> &'a Item {
        let start = self.earlier.first().map(|token| token.span.start);
        self.holder.children.iter().find(|line| Some(line.span.start) == start).unwrap_or(self.holder)
    }

    /// The settings that fields of the line can fill.
    fn settings(&self) -> Vec<Setting<'a>> {
        let line = self.line();
        if line.address == self.holder.address { Vec::new() } else { self.completer.outlines.settings_of(line) }
    }

    fn field_named(&self, name: &str) -> Option<Blank<'a>> {
        let part = self.word()?.fields().find(|part| part.name == name);
        part.map(Blank::Part).or_else(|| self.settings().into_iter().find(|one| one.name() == name).map(Blank::Setting))
    }

    fn is_after_equals(&self) -> bool {
        self.earlier.last().is_some_and(|token| token.kind == TokenKind::Equals)
    }

    /// What a value at the cursor would give: the field before its `=`, or else the next part in order.
    fn blank(&self) -> Option<Blank<'a>> {
        if let [.., name, _] = &self.earlier[..]
            && self.is_after_equals()
        {
            return self.field_named(self.text_of(name));
        }
        let field_count = self.earlier.iter().filter(|token| token.kind == TokenKind::Equals).count();
        // A field is three tokens, and the word is one.
        let value_count = self.earlier.len().saturating_sub(3 * field_count + 1);
        let ordered: Vec<&Part> = self.word()?.parts.iter().filter(|part| part.form != Form::Field).collect();
        let rest = ordered.last().filter(|part| part.form == Form::Rest);
        ordered.get(value_count).or(rest).map(|&part| Blank::Part(part))
    }

    /// The bytes between the quotes that the cursor is in, if it is in any.
    fn quoted_bytes(&self) -> Option<Range<usize>> {
        let token = self.current.as_ref()?;
        let written = self.text_of(token);
        let start = token.span.start + written.find('"')? + 1;
        let end = match token.kind {
            TokenKind::QuotedText => token.span.start + written.rfind('"')?,
            TokenKind::Mistake(Mistake::UnclosedText) => token.span.end,
            _ => return None,
        };
        (start..=end).contains(&self.byte).then_some(start..end)
    }

    /// The bytes of the name round the cursor, within a value. In an expression it ends at any sign.
    fn name_within(&self, value: Range<usize>, blank: Blank) -> Range<usize> {
        let is_part_of_it = |letter: char| {
            if blank.is_expression() {
                is_in_name(letter) || letter == ':'
            } else {
                !blank.is_list() || !" |".contains(letter)
            }
        };
        let before = self.text[value.start..self.byte].trim_end_matches(is_part_of_it);
        let after = self.text[self.byte..value.end].trim_start_matches(is_part_of_it);
        value.start + before.len()..value.end - after.len()
    }

    /// Whether the cursor is in words for the player, and not in an expression's braces among them.
    fn is_in_prose(&self, value: &Range<usize>, blank: Blank) -> bool {
        let before = &self.text[value.start..self.byte];
        blank.is_wording() && before.rfind('{') <= before.rfind('}')
    }
}

impl Blank<'_> {
    fn is_expression(self) -> bool {
        match self {
            Blank::Part(part) => part.is_expression(),
            Blank::Setting(setting) => setting.is_expression() || self.is_wording(),
        }
    }

    fn is_wording(self) -> bool {
        match self {
            Blank::Part(part) => part.kind == Kind::Wording,
            Blank::Setting(setting) => setting.kind == SettingKind::Text,
        }
    }

    /// Whether one value can hold several names.
    fn is_list(self) -> bool {
        match self {
            Blank::Part(part) => is_route(part),
            Blank::Setting(setting) => setting.is_list(),
        }
    }
}
