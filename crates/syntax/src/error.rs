//! Syntax errors. Each message says what to write instead.

use crate::token::Span;

/// The most errors that are reported for one file.
pub const MAX_ERRORS: usize = 500;

/// A mistake in how a file is written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct SyntaxError {
    /// What is wrong.
    pub kind: SyntaxErrorKind,
    /// Where it is wrong.
    pub span: Span,
    /// A change that mends it, where the writer's meaning is clear.
    pub fix: Option<Fix>,
}

/// A change to a text that mends a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// The bytes to take out.
    pub span: Span,
    /// What to put in their place.
    pub replacement: String,
}

/// What is wrong with a piece of a file. A `word` is the text at fault, clipped to a length that suits a message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxErrorKind {
    /// A text's closing quote is missing.
    #[error("this text has no closing quote; end it with \" on the same line")]
    UnclosedText,
    /// A text is between curly or single quotes.
    #[error("write text between straight double quotes: \"like this\"")]
    WrongQuotes,
    /// A switch lacks its `#`.
    #[error("write `#{word}`, with a #")]
    BareSwitch {
        /// `true` or `false`.
        word: String,
    },
    /// A number begins with its point.
    #[error("put a 0 before the point in `{word}`")]
    LeadingPoint {
        /// The number.
        word: String,
    },
    /// A number has a comma in it or after it.
    #[error("write decimals with a point, and no commas between values")]
    CommaInNumber,
    /// A word can be written only in quotes.
    #[error("put this in quotes: \"{word}\"")]
    NeedsQuotes {
        /// The word.
        word: String,
    },
    /// A comment begins with `#`.
    #[error("start a comment with //, not #")]
    HashComment,
    /// A `/*` has no `*/`.
    #[error("this comment never ends; close it with */")]
    UnclosedComment,
    /// A `/-` is followed by another.
    #[error("one /- is enough")]
    RepeatedSlashdash,
    /// A `}` has no `{`.
    #[error("this }} closes nothing; remove it, or add a {{ above")]
    StrayBrace,
    /// A `{` has no `}`.
    #[error("this {{ is never closed; a }} is missing somewhere inside or after it")]
    UnclosedBrace,
    /// Blocks are nested too deeply.
    #[error("braces nest more than {limit} deep here")]
    TooDeep {
        /// The deepest that they may nest.
        limit: usize,
    },
    /// A line is wrong in some way that has no remedy of its own.
    #[error(
        "this line cannot be read; write a word, its values, any name=value fields and any {{, all on one short line"
    )]
    UnreadableLine,
}

impl SyntaxError {
    /// An error about a token that should simply be removed.
    pub(crate) fn surplus(kind: SyntaxErrorKind, span: Span) -> SyntaxError {
        let fix = Fix { span: span.clone(), replacement: String::new() };
        SyntaxError { kind, span, fix: Some(fix) }
    }

    /// The name by which tools know this kind of error. It stays the same when the message is reworded.
    pub fn code(&self) -> &'static str {
        match self.kind {
            SyntaxErrorKind::UnclosedText => "unclosed-text",
            SyntaxErrorKind::WrongQuotes => "wrong-quotes",
            SyntaxErrorKind::BareSwitch { .. } => "bare-switch",
            SyntaxErrorKind::LeadingPoint { .. } => "leading-point",
            SyntaxErrorKind::CommaInNumber => "comma-in-number",
            SyntaxErrorKind::NeedsQuotes { .. } => "needs-quotes",
            SyntaxErrorKind::HashComment => "hash-comment",
            SyntaxErrorKind::UnclosedComment => "unclosed-comment",
            SyntaxErrorKind::RepeatedSlashdash => "repeated-slashdash",
            SyntaxErrorKind::StrayBrace => "stray-brace",
            SyntaxErrorKind::UnclosedBrace => "unclosed-brace",
            SyntaxErrorKind::TooDeep { .. } => "nested-too-deep",
            SyntaxErrorKind::UnreadableLine => "unreadable-line",
        }
    }
}
