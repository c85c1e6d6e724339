//! Breaking text into lines by Unicode's rules, and the scripts that need more than breaks at spaces.

use unicode_linebreak::{BreakClass, BreakOpportunity, break_property, linebreaks};

/// Whether a text has Chinese or Japanese in it, whose words have no spaces between them.
pub fn has_unspaced_script(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(|letter| break_property(letter.into()) == BreakClass::Ideographic)
}

/// Whether a letter is of a script that is read from right to left, such as Hebrew or Arabic.
pub(crate) fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        || matches!(letter, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}

/// Breaks a text into lines of some width, the first of which begins `indent` in.
///
/// No line begins with a closing mark or ends with an opening one. A word that is too wide has a line to itself.
pub fn wrap(text: &str, width: f32, indent: f32, mut width_of: impl FnMut(char) -> f32) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut line_start = 0;
    let mut word_start = 0;
    let mut line_width = indent;
    for (word_end, opportunity) in linebreaks(text) {
        let word = &text[word_start..word_end];
        let word_width: f32 = word.trim_end().chars().map(&mut width_of).sum();
        if line_width + word_width > width && word_start > line_start {
            lines.push(text[line_start..word_start].trim_end());
            line_start = word_start;
            line_width = 0.0;
        }
        line_width += word_width + word[word.trim_end().len()..].chars().map(&mut width_of).sum::<f32>();
        if opportunity == BreakOpportunity::Mandatory {
            lines.push(text[line_start..word_end].trim_end());
            line_start = word_end;
            line_width = 0.0;
        }
        word_start = word_end;
    }
    lines
}
