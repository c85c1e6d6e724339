//! Where a value mentions settings. This is found before the value is compiled, since it decides whether its line is
//! compiled at all, and how often.

use crate::compile::expr::choice_at;
use crate::compile::expr::name_length;
use crate::line::PartValue;
use crate::setting::{Setting, Settings};
use crate::vocabulary::{self, Group, Kind, SettingKind, Word};

/// A mention of a setting.
pub(super) struct Use<'a> {
    pub setting: &'a Setting,
    /// The byte of the value's text at which the name begins.
    pub offset: usize,
}

/// An open bracket in an expression.
struct Bracket {
    function: Option<&'static Word>,
    /// The position of the argument that is being read.
    argument: usize,
}

/// The setting that stands for the whole of a value, if one does.
pub(super) fn whole_use<'a>(given: &PartValue, settings: &'a Settings) -> Option<&'a Setting> {
    settings.get(given.value.text()?).filter(|setting| setting.kind.stands_for(given.part))
}

/// Every mention of a setting in a value. To ask whether one is `filled` is not to mention it.
pub(super) fn uses_in<'a>(given: &PartValue, settings: &'a Settings) -> Vec<Use<'a>> {
    let mut uses = Vec::new();
    let Some(text) = given.value.text() else { return uses };
    if let Some(setting) = whole_use(given, settings) {
        uses.push(Use { setting, offset: 0 });
    } else if matches!(given.part.kind, Kind::Wording | Kind::Text) {
        uses = uses_in_text(text, given.part.kind, settings);
    } else if given.part.is_expression() {
        add_uses_in_expression(text, 0, settings, &mut uses);
    }
    uses
}

/// The mentions between braces. Unless the text is of the kind `Wording`, only a name alone counts.
pub(super) fn uses_in_text<'a>(text: &str, kind: Kind, settings: &'a Settings) -> Vec<Use<'a>> {
    let mut uses = Vec::new();
    let mut start = 0;
    while let Some((before, rest)) = text[start..].split_once('{') {
        let Some((inside, _)) = rest.split_once('}') else { break };
        start += before.len() + 1;
        let is_shown = |setting: &&Setting| setting.kind.is_words() || setting.kind == SettingKind::Number;
        if let Some(setting) = settings.get(inside).filter(is_shown) {
            uses.push(Use { setting, offset: start });
        } else if kind == Kind::Wording && choice_at(rest).is_none() {
            add_uses_in_expression(inside, start, settings, &mut uses);
        }
        start += inside.len() + 1;
    }
    uses
}

/// `base` is where the expression begins in its value's text.
fn add_uses_in_expression<'a>(text: &str, base: usize, settings: &'a Settings, uses: &mut Vec<Use<'a>>) {
    let mut brackets: Vec<Bracket> = Vec::new();
    let mut function = None;
    let mut expects_option = false;
    let mut position = 0;
    while let Some(letter) = text[position..].chars().next() {
        let length = name_length(&text[position..]);
        let mut end = position + length.max(letter.len_utf8());
        let name = &text[position..end];
        if letter == '\'' {
            // Words in single quotes are no names.
            end += text[end..].find(letter).map_or(0, |length| length + 1);
        } else if letter == '(' {
            brackets.push(Bracket { function: function.take(), argument: 0 });
        } else if letter == ')' {
            brackets.pop();
        } else if letter == ',' {
            if let Some(bracket) = brackets.last_mut() {
                bracket.argument += 1;
            }
        } else if length > 0 && text[end..].trim_start().starts_with('(') {
            function = vocabulary::find_word(&[Group::Expression], name);
        } else if length > 0 {
            // After a number it is a unit, and after a dot it is another actor's stat or variable.
            let is_suffix = text[..position].ends_with(|last: char| last == '.' || last.is_ascii_digit());
            let setting = settings.get(name).filter(|setting| fits(setting.kind, brackets.last()));
            let setting = setting.filter(|_| !is_suffix && !expects_option);
            expects_option = setting.is_some_and(|setting| setting.kind == SettingKind::Choice);
            uses.extend(setting.map(|setting| Use { setting, offset: base + position }));
        }
        position = end;
    }
}

/// Whether a setting's name means the setting, directly inside this bracket.
fn fits(kind: SettingKind, bracket: Option<&Bracket>) -> bool {
    let part = bracket.and_then(|bracket| bracket.function?.parts.get(bracket.argument));
    match part.map(|part| part.kind) {
        Some(Kind::Reference(wanted)) => kind.names() == Some(wanted),
        _ => kind.is_term(),
    }
}
