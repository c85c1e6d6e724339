//! The lexer. It cuts any text into tokens, and gives a common mistake a token of its own, so that the mistake
//! spoils nothing round it. Words without quotes are sorted out in `word`, and `usual` has the short cuts for speed.

use crate::characters::{
    is_identifier_character, is_invisible_space, is_newline, is_space, is_space_or_newline, is_wrong_quote,
    line_length, newline_length,
};
use crate::literal::{TRIPLE_QUOTE, text_value};
use crate::token::{Lexeme, Mistake, Span, Token, TokenKind};
use crate::usual::{plain_quoted_text, usual_word};
use crate::word::{classify, read_word};

/// The tokens of a text, in order. Their spans cover it exactly.
pub fn tokenize(text: &str) -> impl Iterator<Item = Token> {
    Lexer::new(text, 0..text.len())
}

/// An iterator over the tokens of part of a text.
pub(crate) struct Lexer<'a> {
    /// The text, up to the end of the part that is to be read.
    text: &'a str,
    /// Where the next token starts.
    position: usize,
    /// Where the last text ends that `plain_quoted_text` found.
    plain_text_end: usize,
    /// Whether a `\` has escaped the next newline.
    is_continuing: bool,
    /// Whether triple quotes were never closed. Searching the whole text again for each would take quadratic time.
    has_unclosed_triple_quote: bool,
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        if self.position == self.text.len() {
            return None;
        }
        let lexeme = self.usual_lexeme().unwrap_or_else(|| self.any_lexeme());
        Some(self.take(lexeme))
    }
}

impl<'a> Lexer<'a> {
    /// A lexer for the part of `text` that `span` covers.
    pub(crate) fn new(text: &'a str, span: Span) -> Lexer<'a> {
        Lexer {
            text: &text[..span.end],
            position: span.start,
            plain_text_end: 0,
            is_continuing: false,
            has_unclosed_triple_quote: false,
        }
    }

    /// Where the next token starts.
    pub(crate) fn position(&self) -> usize {
        self.position
    }

    /// Whether the last token was a text in quotes that stands for exactly what is between them.
    pub(crate) fn is_after_plain_text(&self) -> bool {
        self.plain_text_end == self.position
    }

    /// Passes over all that is left.
    pub(crate) fn skip_to_end(&mut self) {
        self.position = self.text.len();
    }

    /// Passes over plain spaces, and takes the next token if it is one of the usual ones. None of those is trivia
    /// or a mistake. This is the parser's quick way through nearly all of a file.
    #[inline(always)]
    pub(crate) fn next_usual_token(&mut self) -> Option<Token> {
        while self.text.as_bytes().get(self.position) == Some(&b' ') {
            self.position += 1;
        }
        let lexeme = self.usual_lexeme()?;
        Some(self.take(lexeme))
    }

    fn take(&mut self, lexeme: Lexeme) -> Token {
        let start = self.position;
        self.position += lexeme.length;
        Token { kind: lexeme.kind, span: start..self.position }
    }

    /// The next token, if it is punctuation, or a word or a text of the plainest kind.
    #[inline(always)]
    fn usual_lexeme(&mut self) -> Option<Lexeme> {
        let rest = &self.text.as_bytes()[self.position..];
        let kind = match rest.first()? {
            b'a'..=b'z' | b'0'..=b'9' | b'-' => return usual_word(rest),
            b'"' => {
                let lexeme = plain_quoted_text(rest)?;
                self.plain_text_end = self.position + lexeme.length;
                return Some(lexeme);
            }
            b'\n' if !self.is_continuing => TokenKind::Newline,
            b'{' => TokenKind::OpenBrace,
            b'}' => TokenKind::CloseBrace,
            b';' => TokenKind::Semicolon,
            b'=' => TokenKind::Equals,
            _ => return None,
        };
        Some(Lexeme::new(kind, 1))
    }

    /// The next token, which is not punctuation.
    fn any_lexeme(&mut self) -> Lexeme {
        let rest = &self.text[self.position..];
        if rest.starts_with("//") {
            Lexeme::new(TokenKind::Comment, line_length(rest))
        } else if rest.starts_with("/*") {
            block_comment(rest)
        } else if rest.starts_with("/-") {
            Lexeme::new(TokenKind::Slashdash, 2)
        } else if rest.starts_with("# ") {
            Lexeme::mistake(Mistake::HashComment, line_length(rest))
        } else if starts_quoted_text(rest) {
            self.quoted_text(rest)
        } else if rest.starts_with('\\') {
            self.is_continuing = after_continuation(rest).is_some();
            Lexeme::new(if self.is_continuing { TokenKind::Continuation } else { TokenKind::Unknown }, 1)
        } else if rest.starts_with(is_any_space) {
            Lexeme::new(TokenKind::Space, rest.len() - rest.trim_start_matches(is_any_space).len())
        } else if rest.starts_with(is_wrong_quote) {
            wrongly_quoted_text(rest)
        } else if let Some(length) = newline_length(rest) {
            self.newline(length)
        } else if let Some(after) = self.after_type_annotation(rest) {
            Lexeme::new(TokenKind::TypeAnnotation, rest.len() - after.len())
        } else {
            read_word(rest)
        }
    }

    fn newline(&mut self, length: usize) -> Lexeme {
        let kind = if self.is_continuing { TokenKind::Space } else { TokenKind::Newline };
        self.is_continuing = false;
        Lexeme::new(kind, length)
    }

    /// The text in quotes that `text` starts with. If it is never closed, it ends with its line.
    fn quoted_text(&mut self, text: &str) -> Lexeme {
        let hashes = text.bytes().take_while(|&byte| byte == b'#').count();
        if !text[hashes..].starts_with(TRIPLE_QUOTE) {
            return match find_closing_quotes(text, hashes, 1) {
                Search::Closed { end } => Lexeme::new(TokenKind::QuotedText, end),
                Search::Unclosed { end } => unclosed_text(&text[..end]),
            };
        }
        if !self.has_unclosed_triple_quote
            && let Search::Closed { end } = find_closing_quotes(text, hashes, TRIPLE_QUOTE.len())
        {
            return Lexeme::new(TokenKind::QuotedText, end);
        }
        self.has_unclosed_triple_quote = true;
        unclosed_text(&text[..line_length(text)])
    }

    /// What follows the type annotation that `text` starts with. Brackets with no value after them are not one:
    /// they are far more likely to be an expression that lacks its quotes.
    fn after_type_annotation<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let inside = after_trivia(text.strip_prefix('(')?);
        let name_length = if starts_quoted_text(inside) {
            let Lexeme { kind, length } = self.quoted_text(inside);
            Some(length).filter(|_| kind == TokenKind::QuotedText && text_value(&inside[..length]).is_some())?
        } else {
            let length = inside.find(|character| !is_identifier_character(character))?;
            Some(length).filter(|_| length > 0 && classify(&inside[..length]) == TokenKind::Identifier)?
        };
        let after = after_trivia(&inside[name_length..]).strip_prefix(')')?;
        let starts_value = |first| is_identifier_character(first) || matches!(first, '"' | '#');
        after_trivia(after).starts_with(starts_value).then_some(after)
    }
}

fn is_any_space(character: char) -> bool {
    is_space(character) || is_invisible_space(character)
}

/// The `/* comment */` that `text` starts with. Such comments nest.
fn block_comment(text: &str) -> Lexeme {
    let mut depth = 0_usize;
    let mut position = 0;
    while let Some(pair) = text.as_bytes().get(position..position + 2) {
        match pair {
            b"/*" => depth += 1,
            b"*/" => depth -= 1,
            _ => {
                position += 1;
                continue;
            }
        }
        position += 2;
        if depth == 0 {
            return Lexeme::new(TokenKind::Comment, position);
        }
    }
    Lexeme::mistake(Mistake::UnclosedComment, text.len())
}

/// What follows the spaces and block comments that `text` starts with.
fn after_spaces(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_any_space);
        if !text.starts_with("/*") {
            return text;
        }
        text = &text[block_comment(text).length..];
    }
}

/// The next line, if `text` starts with a `\` that has only spaces and comments after it on its line.
fn after_continuation(text: &str) -> Option<&str> {
    let mut rest = after_spaces(text.strip_prefix('\\')?);
    if rest.starts_with("//") || rest.starts_with("# ") {
        rest = &rest[line_length(rest)..];
    }
    if rest.is_empty() { Some(rest) } else { Some(&rest[newline_length(rest)?..]) }
}

/// What follows the spaces, block comments and escaped newlines that `text` starts with.
fn after_trivia(text: &str) -> &str {
    let mut rest = after_spaces(text);
    while let Some(next_line) = after_continuation(rest) {
        rest = after_spaces(next_line);
    }
    rest
}

fn starts_quoted_text(text: &str) -> bool {
    text.trim_start_matches('#').starts_with('"')
}

/// Where the search for a text's closing quotes stopped.
enum Search {
    /// Just after them.
    Closed { end: usize },
    /// At the end of the line or of the file, without them.
    Unclosed { end: usize },
}

/// Looks for the end of a text that opens with so many hashes and quotes. A text with hashes has no escapes.
fn find_closing_quotes(text: &str, hashes: usize, quotes: usize) -> Search {
    let bytes = text.as_bytes();
    let mut position = hashes + quotes;
    while let Some(offset) = bytes[position..].iter().position(|byte| matches!(byte, b'"' | b'\\' | b'\n')) {
        position += offset;
        let rest = &text[position..];
        match bytes[position] {
            b'"' if starts_with_closing_quotes(rest, hashes, quotes) => {
                return Search::Closed { end: position + quotes + hashes };
            }
            b'\n' if quotes == 1 => return Search::Unclosed { end: position },
            b'\\' if hashes == 0 => position += escape_length(rest),
            _ => position += 1,
        }
    }
    Search::Unclosed { end: text.len() }
}

fn starts_with_closing_quotes(text: &str, hashes: usize, quotes: usize) -> bool {
    let mut bytes = text.bytes();
    let has_quotes = (0..quotes).all(|_| bytes.next() == Some(b'"'));
    has_quotes && bytes.take(hashes).take_while(|&byte| byte == b'#').count() == hashes
}

/// The length of the `\` that `text` starts with, and of the character or the run of whitespace that it escapes.
fn escape_length(text: &str) -> usize {
    let escaped = &text[1..];
    match escaped.len() - escaped.trim_start_matches(is_space_or_newline).len() {
        0 => 1 + escaped.chars().next().map_or(0, char::len_utf8),
        whitespace => 1 + whitespace,
    }
}

/// Braces at the end of the line are left out of the text, so that they still open and close their blocks.
fn unclosed_text(line: &str) -> Lexeme {
    Lexeme::mistake(Mistake::UnclosedText, line.trim_end_matches([' ', '{', '}', ';', '\r']).len())
}

/// A text that opens with a wrong quote. It runs to the next quote of any kind, or to the end of the line.
fn wrongly_quoted_text(text: &str) -> Lexeme {
    for (offset, character) in text.char_indices().skip(1) {
        if character == '"' || is_wrong_quote(character) {
            return Lexeme::mistake(Mistake::WrongQuotes, offset + character.len_utf8());
        } else if is_newline(character) {
            return Lexeme::mistake(Mistake::WrongQuotes, offset);
        }
    }
    Lexeme::mistake(Mistake::WrongQuotes, text.len())
}
