//! The parser: recursive descent over a `Cursor`, with one level of recursion for each level of braces.
//!
//! A mistaken token becomes a broken value, and its line is still read. Any other fault loses the node that it is
//! in, though the nodes in that node's block are kept under an empty name.

use crate::cursor::Cursor;
use crate::error::{SyntaxError, SyntaxErrorKind};
use crate::literal::{keyword_value, number_value, text_value};
use crate::token::{Span, TokenKind};
use crate::tree::{Braces, Entry, MAX_DEPTH, Node, Value};

/// The nodes in the part of `text` that `span` covers. There are none if its braces nest too deeply.
pub(crate) fn parse_nodes(text: &str, span: Span, errors: &mut Vec<SyntaxError>) -> Vec<Node> {
    let mut parser = Parser {
        cursor: Cursor::new(text, span, errors),
        pending_nodes: Vec::new(),
        pending_entries: Vec::new(),
        is_too_deep: false,
        has_unclosed_block: false,
        last_unreadable: None,
    };
    let nodes = parser.nodes();
    if parser.is_too_deep { Vec::new() } else { nodes }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    /// The nodes read so far in all open blocks, and the entries of the node being read. They are gathered here so
    /// that each list in the tree is allocated once, at its exact size: allocating is most of the parser's work.
    pending_nodes: Vec<Node>,
    pending_entries: Vec<Entry>,
    is_too_deep: bool,
    /// Whether a block has run to the end of the text. Only the innermost such block is reported.
    has_unclosed_block: bool,
    /// Where the last unreadable node ended, so that a line with several is reported once.
    last_unreadable: Option<usize>,
}

/// The current token cannot come where it does, so its node cannot be read.
struct Unreadable;

/// What follows the entries of a node.
enum AfterHead {
    /// A block, or the end of the node.
    Anything,
    /// A block whose `/-` has been passed.
    CommentedBlock,
}

impl Parser<'_> {
    /// Reads nodes up to the `}` of the open block, or to the end.
    fn nodes(&mut self) -> Vec<Node> {
        let first = self.pending_nodes.len();
        let mut is_line_start = self.cursor.depth() == 0;
        loop {
            let comments_start = self.skip_blank_lines(is_line_start);
            let start = self.cursor.span().start;
            match self.cursor.kind() {
                None | Some(TokenKind::CloseBrace) => break,
                Some(TokenKind::Slashdash) => {
                    self.skip_slashdash();
                    self.node(&mut Node { span: start..start, ..Node::default() });
                }
                Some(_) => {
                    let mut node = Node { span: start..start, comments_start, ..Node::default() };
                    if self.node(&mut node) {
                        self.pending_nodes.push(node);
                    }
                }
            }
            self.cursor.skip(TokenKind::Semicolon);
            is_line_start = false;
        }
        self.pending_nodes.split_off(first)
    }

    /// Passes empty lines and comments, and says where the comment lines just above the next token start.
    fn skip_blank_lines(&mut self, mut is_line_start: bool) -> Option<usize> {
        let mut comments_start = None;
        while self.cursor.is_at(TokenKind::Newline) {
            comments_start = match self.cursor.comment_start() {
                Some(start) if is_line_start => comments_start.or(Some(start)),
                _ => None,
            };
            is_line_start = true;
            self.cursor.advance();
        }
        comments_start
    }

    /// Passes a `/-` and the empty lines after it.
    fn skip_slashdash(&mut self) {
        loop {
            let span = self.cursor.span();
            self.cursor.advance();
            self.skip_blank_lines(false);
            if !self.cursor.is_at(TokenKind::Slashdash) {
                return;
            }
            self.cursor.report(SyntaxError::surplus(SyntaxErrorKind::RepeatedSlashdash, span));
        }
    }

    /// Fills in a node whose start is known, up to its terminator. Says whether any of it is worth keeping.
    fn node(&mut self, node: &mut Node) -> bool {
        let head = self.head(node);
        node.entries = self.pending_entries.split_off(0);
        let Ok(after_head) = head else {
            self.unreadable_node(node);
            return node.braces.is_some();
        };
        if let AfterHead::CommentedBlock = after_head {
            self.block(&mut Node::default());
        }
        let ending = self.blocks(node);
        node.span.end = self.cursor.previous_end();
        if let Err(surplus) = ending {
            self.unreadable_node(&mut Node { span: surplus, ..Node::default() });
        }
        true
    }

    /// Reads a node's name, and its entries into `pending_entries`.
    fn head(&mut self, node: &mut Node) -> Result<AfterHead, Unreadable> {
        self.cursor.skip(TokenKind::TypeAnnotation);
        let name_start = self.cursor.span().start;
        node.name = match self.value()? {
            Value::Text(name) => name,
            Value::Broken => String::new(),
            _ => return Err(Unreadable),
        };
        node.name_span = name_start..self.cursor.previous_end();
        while !self.cursor.is_at_terminator() && !self.cursor.is_at(TokenKind::OpenBrace) {
            if self.cursor.touches_previous() {
                return Err(Unreadable);
            }
            if !self.cursor.is_at(TokenKind::Slashdash) {
                let entry = self.entry()?;
                self.pending_entries.push(entry);
                continue;
            }
            self.skip_slashdash();
            if self.cursor.is_at(TokenKind::OpenBrace) {
                return Ok(AfterHead::CommentedBlock);
            }
            self.entry()?;
        }
        Ok(AfterHead::Anything)
    }

    /// Reads a value or a property. It is inlined, with the two functions below, to save copying their results.
    #[inline(always)]
    fn entry(&mut self) -> Result<Entry, Unreadable> {
        let start = self.cursor.span().start;
        let has_annotation = self.cursor.is_at(TokenKind::TypeAnnotation);
        let first = self.unnamed_entry(start)?;
        if !self.cursor.is_at(TokenKind::Equals) {
            return Ok(first);
        }
        self.cursor.advance();
        let second = self.unnamed_entry(start)?;
        match first.value {
            Value::Text(name) if !has_annotation => Ok(Entry { name: Some(name), ..second }),
            Value::Broken => Ok(Entry { value: Value::Broken, ..second }),
            _ => Err(Unreadable),
        }
    }

    /// Reads a value, with any type annotation, as an entry that began at `start`.
    #[inline(always)]
    fn unnamed_entry(&mut self, start: usize) -> Result<Entry, Unreadable> {
        self.cursor.skip(TokenKind::TypeAnnotation);
        let value_start = self.cursor.span().start;
        let value = self.value()?;
        Ok(Entry { name: None, value, span: start..self.cursor.previous_end(), value_start })
    }

    #[inline(always)]
    fn value(&mut self) -> Result<Value, Unreadable> {
        let kind = self.cursor.kind().ok_or(Unreadable)?;
        let mut value = match kind {
            TokenKind::Identifier => Value::Text(self.cursor.token_text().to_owned()),
            TokenKind::QuotedText => match self.cursor.plain_text() {
                Some(text) => Value::Text(text.to_owned()),
                None => Value::Text(text_value(self.cursor.token_text()).ok_or(Unreadable)?),
            },
            TokenKind::Number => Value::Number(number_value(self.cursor.token_text()).ok_or(Unreadable)?),
            TokenKind::Keyword => keyword_value(self.cursor.token_text()).ok_or(Unreadable)?,
            TokenKind::Mistake(_) => Value::Broken,
            _ => return Err(Unreadable),
        };
        self.cursor.advance();
        // A word that touches a mistake is part of it, as in `night"`, whose opening quote is missing.
        while kind != TokenKind::QuotedText && self.cursor.touches_previous() {
            match self.cursor.kind() {
                Some(TokenKind::Mistake(_)) => value = Value::Broken,
                Some(next) if next.is_word() && value == Value::Broken => {}
                _ => break,
            }
            self.cursor.advance();
        }
        Ok(value)
    }

    /// Reads a node's block, and any that are commented out before and after it, up to the node's terminator.
    /// Fails with the place of anything else that comes first.
    fn blocks(&mut self, node: &mut Node) -> Result<(), Span> {
        while !self.cursor.is_at_terminator() {
            let span = self.cursor.span();
            if self.cursor.is_at(TokenKind::OpenBrace) && node.braces.is_none() {
                self.block(node);
                continue;
            }
            if !self.cursor.is_at(TokenKind::Slashdash) {
                return Err(span);
            }
            self.skip_slashdash();
            if !self.cursor.is_at(TokenKind::OpenBrace) {
                return Err(span);
            }
            self.block(&mut Node::default());
        }
        Ok(())
    }

    /// Reads the block at the current `{` into `node`.
    fn block(&mut self, node: &mut Node) {
        let open = self.cursor.span();
        if self.cursor.depth() == MAX_DEPTH {
            self.report(SyntaxErrorKind::TooDeep { limit: MAX_DEPTH }, open);
            self.is_too_deep = true;
            self.cursor.skip_to_end();
            return;
        }
        self.cursor.enter_block();
        node.children = self.nodes();
        let braces = Braces { open: open.start, close: self.cursor.leave_block() };
        if braces.close.is_none() && !self.has_unclosed_block && !self.is_too_deep {
            self.has_unclosed_block = true;
            self.report(SyntaxErrorKind::UnclosedBrace, open);
        }
        node.braces = Some(braces);
    }

    /// Reports a node that cannot be read and passes the rest of it, keeping only its start and its block.
    fn unreadable_node(&mut self, node: &mut Node) {
        let start = node.span.start;
        *node = Node { name_span: start..start, ..Node::default() };
        self.skip_unreadable_tokens();
        let end = match self.cursor.kind() {
            Some(TokenKind::OpenBrace | TokenKind::Semicolon) => self.cursor.span().end,
            _ => self.cursor.previous_end(),
        };
        if self.last_unreadable.is_none_or(|last| self.cursor.has_newline_since(last)) {
            self.report(SyntaxErrorKind::UnreadableLine, start..end);
        }
        self.last_unreadable = Some(self.cursor.span().start);
        while self.cursor.is_at(TokenKind::OpenBrace) {
            self.block(node);
            self.skip_unreadable_tokens();
        }
        node.span = start..self.cursor.previous_end();
    }

    fn skip_unreadable_tokens(&mut self) {
        while !self.cursor.is_at_terminator() && !self.cursor.is_at(TokenKind::OpenBrace) {
            self.cursor.advance();
        }
    }

    fn report(&mut self, kind: SyntaxErrorKind, span: Span) {
        self.cursor.report(SyntaxError { kind, span, fix: None });
    }
}
