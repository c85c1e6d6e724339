//! Tokens: the pieces that the lexer cuts a text into.

/// A range of bytes in a text.
pub type Span = std::ops::Range<usize>;

/// A piece of a text. The tokens of a text follow one another with no gaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Where it is.
    pub span: Span,
}

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Spaces, or a newline that a `\` has escaped.
    Space,
    /// The end of a line.
    Newline,
    /// A `// comment`, without its newline, or a `/* comment */`.
    Comment,
    /// A `\` that continues the line on the next.
    Continuation,
    /// `/-`, which comments out the node, entry or block that follows.
    Slashdash,
    /// `{`.
    OpenBrace,
    /// `}`.
    CloseBrace,
    /// `;`.
    Semicolon,
    /// `=`.
    Equals,
    /// A name in brackets before a value or a node, such as `(u8)`.
    TypeAnnotation,
    /// A text without quotes.
    Identifier,
    /// A text in quotes, which may be raw or have several lines. Its escapes are not yet checked.
    QuotedText,
    /// A number, in any base.
    Number,
    /// `#true`, `#false`, `#null`, `#inf`, `#-inf` or `#nan`.
    Keyword,
    /// A common mistake, for which there is a remedy.
    Mistake(Mistake),
    /// Characters that mean nothing in KDL.
    Unknown,
}

/// A common mistake that can be recognised in one token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// A text whose closing quote is missing.
    UnclosedText,
    /// A text between curly or single quotes.
    WrongQuotes,
    /// `true` or `false` without its `#`.
    BareSwitch,
    /// A number that begins with its point.
    LeadingPoint,
    /// A number with a comma in it or after it.
    CommaInNumber,
    /// A word that KDL takes only in quotes, such as `0.5s`.
    NeedsQuotes,
    /// A comment that begins with `#`.
    HashComment,
    /// A `/*` with no `*/`.
    UnclosedComment,
}

impl TokenKind {
    /// Whether it is a comment, even one that is wrongly written.
    pub fn is_comment(self) -> bool {
        matches!(self, TokenKind::Comment | TokenKind::Mistake(Mistake::HashComment | Mistake::UnclosedComment))
    }

    /// Whether it only separates the other tokens of a line.
    pub fn is_trivia(self) -> bool {
        matches!(self, TokenKind::Space | TokenKind::Continuation) || self.is_comment()
    }

    /// Whether it is a word without quotes, well formed or not.
    pub(crate) fn is_word(self) -> bool {
        match self {
            TokenKind::Identifier | TokenKind::Number | TokenKind::Keyword => true,
            TokenKind::Mistake(Mistake::UnclosedText | Mistake::WrongQuotes) => false,
            TokenKind::Mistake(_) => !self.is_comment(),
            _ => false,
        }
    }
}

/// A token's kind and its length in bytes, as the lexer finds them at the start of a text.
pub(crate) struct Lexeme {
    pub(crate) kind: TokenKind,
    pub(crate) length: usize,
}

impl Lexeme {
    pub(crate) fn new(kind: TokenKind, length: usize) -> Lexeme {
        Lexeme { kind, length }
    }

    pub(crate) fn mistake(mistake: Mistake, length: usize) -> Lexeme {
        Lexeme { kind: TokenKind::Mistake(mistake), length }
    }
}
