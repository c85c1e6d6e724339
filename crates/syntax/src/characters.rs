//! The classes of characters in KDL's grammar.

/// Whether KDL counts the character as a space within a line.
pub(crate) fn is_space(character: char) -> bool {
    matches!(
        character,
        ' ' | '\t' | '\u{a0}' | '\u{1680}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}'
    )
}

/// Whether the character is a zero-width space or a byte order mark. Both arrive unseen in pasted text.
pub(crate) fn is_invisible_space(character: char) -> bool {
    matches!(character, '\u{200b}' | '\u{feff}')
}

/// Whether KDL counts the character as the end of a line.
pub(crate) fn is_newline(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether the character is a space or the end of a line.
pub(crate) fn is_space_or_newline(character: char) -> bool {
    is_space(character) || is_newline(character)
}

/// The length in bytes of the newline that `text` starts with, if it starts with one.
pub(crate) fn newline_length(text: &str) -> Option<usize> {
    if text.starts_with("\r\n") {
        return Some(2);
    }
    text.chars().next().filter(|&first| is_newline(first)).map(char::len_utf8)
}

/// The length in bytes of the first line of `text`, without its newline.
pub(crate) fn line_length(text: &str) -> usize {
    for (offset, byte) in text.bytes().enumerate() {
        // Only these bytes can begin a newline, and testing for them is quicker than decoding every character.
        if matches!(byte, b'\n'..=b'\r' | 0xc2 | 0xe2) && text[offset..].starts_with(is_newline) {
            return offset;
        }
    }
    text.len()
}

/// Whether KDL takes the character only as an escape: most control characters, and those that turn text round.
pub(crate) fn is_disallowed(character: char) -> bool {
    matches!(
        character,
        '\0'..='\u{8}'
            | '\u{e}'..='\u{1f}'
            | '\u{200e}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}'
            | '\u{feff}'
    )
}

/// Whether the character can be part of a text that has no quotes.
pub(crate) fn is_identifier_character(character: char) -> bool {
    let is_punctuation = matches!(character, '\\' | '/' | '(' | ')' | '{' | '}' | '[' | ']' | ';' | '"' | '#' | '=');
    !is_punctuation && !is_space_or_newline(character) && !is_disallowed(character)
}

/// Whether the character is a quotation mark that KDL does not use.
pub(crate) fn is_wrong_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '‘' | '’' | '\'')
}
