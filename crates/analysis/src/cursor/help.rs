//! What the word, field or name at the cursor means.

use super::{Blank, Cursor};
use crate::completion::{KINDS_IN_EXPRESSIONS, kind_named_by};
use crate::outline::Item;
use std::ops::Range;
use wickmoor_quest::vocabulary::{Form, Group, NameKind, Part, Word, find_word};
use wickmoor_syntax::TokenKind;

/// Help with something in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Help {
    /// The bytes that it is about.
    pub bytes: Range<usize>,
    /// The help, in Markdown. Whatever the quest's maker wrote is in a block of code.
    pub markdown: String,
}

impl<'a> Cursor<'a> {
    /// Help with what is at the cursor, if anything is.
    pub fn help(&self) -> Option<Help> {
        let token = self.current.as_ref()?;
        let bytes = token.span.clone();
        if self.earlier.is_empty() {
            return Some(Help { bytes, markdown: word_help(find_word(self.groups(), self.text_of(token))?) });
        }
        if token.kind == TokenKind::Identifier && self.text[token.span.end..].starts_with('=') {
            return Some(Help { bytes, markdown: self.blank_help(self.field_named(self.text_of(token))?) });
        }
        let blank = self.blank()?;
        if let Some(name) = self.name_bytes(blank)
            && let Some(markdown) = self.name_help(blank, &self.text[name.clone()])
        {
            return Some(Help { bytes: name, markdown });
        }
        Some(Help { bytes, markdown: self.blank_help(blank) })
    }

    /// The line that declares the name at the cursor, as far as the outlines can tell.
    pub fn declaration(&self) -> Option<&'a Item> {
        let blank = self.blank()?;
        self.declaration_of(blank, &self.text[self.name_bytes(blank)?])
    }

    /// The name at the cursor, if it stands where one of this kind is wanted.
    pub fn name_of_kind(&self, kind: NameKind) -> Option<&'a str> {
        let blank = self.blank().filter(|blank| blank.names() == Some(kind))?;
        Some(&self.text[self.name_bytes(blank)?])
    }

    fn name_bytes(&self, blank: Blank) -> Option<Range<usize>> {
        let bare = self.current.as_ref().filter(|token| token.kind == TokenKind::Identifier);
        let value = self.quoted_bytes().or(bare.map(|token| token.span.clone()))?;
        if self.is_in_prose(&value, blank) { None } else { Some(self.name_within(value, blank)) }
    }

    fn declaration_of(&self, blank: Blank, name: &str) -> Option<&'a Item> {
        let mut kinds = vec![NameKind::Setting];
        kinds.extend(blank.names());
        if blank.is_expression() {
            kinds.extend([NameKind::LocalVariable, NameKind::Thing]);
            kinds.extend(KINDS_IN_EXPRESSIONS);
        }
        kinds.into_iter().find_map(|kind| self.completer.outlines.declaration(kind, name, self.line()))
    }

    fn name_help(&self, blank: Blank, name: &str) -> Option<String> {
        if blank.is_expression()
            && let Some(word) = find_word(&[Group::Expression], name)
        {
            return Some(built_in_help(word));
        }
        if let Some(declaration) = self.declaration_of(blank, name) {
            return Some(self.declaration_help(declaration));
        }
        let stat = find_word(&[Group::Stat], name.trim_start_matches("max-")).filter(|_| blank.is_expression())?;
        Some(format!("`{name}`\n\n{}", stat.help))
    }

    fn blank_help(&self, blank: Blank) -> String {
        match blank {
            Blank::Part(part) => part_help(part),
            Blank::Setting(setting) => self.declaration_help(setting.declaration),
        }
    }

    /// A line as it is written, with the comments above it and the settings that it has.
    fn declaration_help(&self, line: &Item) -> String {
        let text_of = |line: &Item| self.completer.source.text(&line.address.file).unwrap_or("");
        let mut rows: Vec<String> =
            line.comments(text_of(line)).iter().map(|comment| format!("// {comment}")).collect();
        rows.push(line.head(text_of(line)).to_owned());
        for setting in self.completer.outlines.settings_of(line) {
            rows.push(format!("    {}", setting.declaration.head(text_of(setting.declaration))));
        }
        code_block(&rows.join("\n"))
    }
}

impl Blank<'_> {
    /// What it is the name of, if it is one name.
    fn names(self) -> Option<NameKind> {
        match self {
            Blank::Part(part) => kind_named_by(part),
            Blank::Setting(setting) => setting.names(),
        }
    }
}

/// A block whose fence is longer than any in the text, so that the text cannot end it.
fn code_block(text: &str) -> String {
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}kdl\n{text}\n{fence}")
}

fn word_help(word: &Word) -> String {
    let mut help = format!("{}\n\n{}\n", word.usage(), word.help);
    for part in word.parts {
        help += &format!("\n- {}", part_help(part));
    }
    help
}

fn built_in_help(word: &Word) -> String {
    let arguments: Vec<&str> = word.parts.iter().map(|part| part.name).collect();
    let brackets = if arguments.is_empty() { String::new() } else { format!("({})", arguments.join(", ")) };
    format!("`{}{brackets}`\n\n{}", word.name, word.help)
}

fn part_help(part: &Part) -> String {
    let sign = if part.form == Form::Field { "=" } else { "" };
    let default = part.default_value().map_or_else(String::new, |value| format!(" Without it, that is `{value}`."));
    format!("`{}{sign}` (`{}`): {}{default}", part.name, part.kind, part.help)
}
