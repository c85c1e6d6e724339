//! The parser's view of the tokens: one at a time, with spaces and comments passed over and mistakes reported.
//! A `}` that closes nothing is reported and passed over too, so that it costs nothing else on its line.

use crate::error::{MAX_ERRORS, SyntaxError, SyntaxErrorKind};
use crate::lexer::Lexer;
use crate::remedy::explain;
use crate::token::{Span, Token, TokenKind};

/// A place among the tokens of part of a text.
pub(crate) struct Cursor<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    errors: &'a mut Vec<SyntaxError>,
    /// The current token's kind, or `None` at the end. It is never trivia.
    kind: Option<TokenKind>,
    /// Where the current token stands. It is empty at the end.
    span: Span,
    /// Where the token before it ends, trivia aside.
    previous_end: usize,
    /// Where the `//` comment just before it starts.
    comment_start: Option<usize>,
    /// How many blocks are open.
    depth: usize,
}

impl<'a> Cursor<'a> {
    /// A cursor on the first token of the part of `text` that `span` covers.
    pub(crate) fn new(text: &'a str, span: Span, errors: &'a mut Vec<SyntaxError>) -> Cursor<'a> {
        let start = span.start;
        let lexer = Lexer::new(text, span);
        let mut cursor = Cursor {
            text,
            lexer,
            errors,
            kind: None,
            span: start..start,
            previous_end: start,
            comment_start: None,
            depth: 0,
        };
        cursor.advance();
        cursor
    }

    /// The current token's kind, or `None` at the end.
    pub(crate) fn kind(&self) -> Option<TokenKind> {
        self.kind
    }

    /// Where the current token stands.
    pub(crate) fn span(&self) -> Span {
        self.span.clone()
    }

    /// What lies between the current token's quotes, if it is a text that needs no checking or decoding.
    pub(crate) fn plain_text(&self) -> Option<&'a str> {
        self.lexer.is_after_plain_text().then(|| &self.text[self.span.start + 1..self.span.end - 1])
    }

    /// The current token as it is written.
    pub(crate) fn token_text(&self) -> &'a str {
        &self.text[self.span()]
    }

    /// Where the last token that was passed ends.
    pub(crate) fn previous_end(&self) -> usize {
        self.previous_end
    }

    /// Where the `//` comment just before the current token starts.
    pub(crate) fn comment_start(&self) -> Option<usize> {
        self.comment_start
    }

    /// Whether the current token is of this kind.
    pub(crate) fn is_at(&self, kind: TokenKind) -> bool {
        self.kind == Some(kind)
    }

    /// Whether no space or comment comes before the current token.
    pub(crate) fn touches_previous(&self) -> bool {
        self.span.start == self.previous_end
    }

    /// Whether the current token ends a node.
    pub(crate) fn is_at_terminator(&self) -> bool {
        matches!(self.kind, None | Some(TokenKind::Newline | TokenKind::Semicolon | TokenKind::CloseBrace))
    }

    /// Whether a line ends between this byte and the current token.
    pub(crate) fn has_newline_since(&self, byte: usize) -> bool {
        self.text[byte..self.span.start].contains('\n')
    }

    /// Moves to the next token that is not trivia.
    pub(crate) fn advance(&mut self) {
        self.previous_end = self.span.end;
        self.comment_start = None;
        match self.lexer.next_usual_token() {
            Some(token) if self.is_stray_brace(&token) => self.advance_past_trivia(Some(token)),
            Some(token) => {
                self.kind = Some(token.kind);
                self.span = token.span;
            }
            None => self.advance_past_trivia(None),
        }
    }

    fn is_stray_brace(&self, token: &Token) -> bool {
        token.kind == TokenKind::CloseBrace && self.depth == 0
    }

    /// Moves to the next token that is not trivia, and reports the mistakes on the way. It starts with the token
    /// that has been taken from the lexer already, if there is one.
    #[inline(never)]
    fn advance_past_trivia(&mut self, mut taken: Option<Token>) {
        while let Some(token) = taken.take().or_else(|| self.lexer.next()) {
            if self.is_stray_brace(&token) {
                self.report(SyntaxError::surplus(SyntaxErrorKind::StrayBrace, token.span));
                continue;
            }
            match token.kind {
                TokenKind::Comment if self.text[token.span.start..].starts_with("//") => {
                    self.comment_start = Some(token.span.start);
                }
                TokenKind::Mistake(mistake) => self.report(explain(mistake, self.text, token.span.clone())),
                _ => {}
            }
            if !token.kind.is_trivia() {
                self.kind = Some(token.kind);
                self.span = token.span;
                return;
            }
        }
        self.kind = None;
        self.span = self.lexer.position()..self.lexer.position();
    }

    /// Passes the current token if it is of this kind.
    pub(crate) fn skip(&mut self, kind: TokenKind) {
        if self.is_at(kind) {
            self.advance();
        }
    }

    /// How many blocks are open.
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// Passes the current token, which is a `{`.
    pub(crate) fn enter_block(&mut self) {
        self.depth += 1;
        self.advance();
    }

    /// Passes the `}` of the open block and says where it stands, unless the text ends without one.
    pub(crate) fn leave_block(&mut self) -> Option<usize> {
        self.depth -= 1;
        let close = self.is_at(TokenKind::CloseBrace).then_some(self.span.start);
        self.skip(TokenKind::CloseBrace);
        close
    }

    /// Passes all the tokens that are left, without reading them.
    pub(crate) fn skip_to_end(&mut self) {
        self.lexer.skip_to_end();
        self.advance();
    }

    /// Records an error, unless there are too many already.
    pub(crate) fn report(&mut self, error: SyntaxError) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(error);
        }
    }
}
