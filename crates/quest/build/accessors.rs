//! Writes a module for each group. It has a type for each word, with a method for each part, and an enum of the words.

use crate::model::{Group, Part, Word, field, is_on, type_name, word_id};

/// Its words are not lines, so they get only an enum.
const EXPRESSION_GROUP: &str = "expression";
/// For what the compiler has no duty to use. A part's own method has no such mark, so one that is never read is
/// warned of.
const OPTIONAL: &str = "#[allow(dead_code)]";
/// Methods and variants are named as the language names its parts and words, and not as Rust would.
const LANGUAGE_NAMES: &str =
    "#[allow(clippy::min_ident_chars, clippy::new_ret_no_self, clippy::wrong_self_convention)]";

pub(crate) fn write(groups: &[Group]) -> String {
    let mut code = String::new();
    for group in groups {
        let body = if group.name == EXPRESSION_GROUP { term_enum(group) } else { line_types(group) };
        let name = &group.name;
        code += &format!("{LANGUAGE_NAMES} pub(crate) mod {name} {{\nuse crate::vocabulary::WordId;\n{body}}}\n");
    }
    code
}

fn term_enum(group: &Group) -> String {
    let mut variants = String::new();
    let mut arms = String::new();
    for word in &group.words {
        let name = type_name(&word.name);
        variants += &format!("{name},\n");
        arms += &format!("WordId::{} => Some(Self::{name}),\n", word_id(group, word));
    }
    format!(
        "pub(crate) enum Any {{\n{variants}}}\n\
         impl Any {{ pub(crate) fn of(id: WordId) -> Option<Self> {{ match id {{\n{arms}_ => None }} }} }}\n"
    )
}

fn line_types(group: &Group) -> String {
    let mut code = "use crate::line::Line;\n".to_owned();
    let mut variants = String::new();
    let mut arms = String::new();
    let mut shared_methods = String::new();
    for word in &group.words {
        let name = type_name(&word.name);
        let id = word_id(group, word);
        variants += &format!("{name}({name}<'a>),\n");
        arms += &format!("WordId::{id} => Some(Self::{name}({name}(line))),\n");
        code += &format!("typed_line!({name}, {id});\nimpl<'a> {name}<'a> {{\n{}}}\n", own_methods(word));
    }
    // Shared parts come last, so they are counted from the end.
    for (from_end, part) in group.words[0].parts.iter().rev().take_while(|part| part.is_shared).enumerate() {
        shared_methods += &method(part, &format!("self.0.word.parts.len() - {}", from_end + 1));
    }
    if !shared_methods.is_empty() {
        code += "#[derive(Clone, Copy)] pub(crate) struct Shared<'a>(pub(crate) &'a Line);\n";
        code += &format!("impl<'a> Shared<'a> {{\n{shared_methods}}}\n");
    }
    code + &format!(
        "{OPTIONAL} #[derive(Clone, Copy)] pub(crate) enum Any<'a> {{\n{variants}}}\n\
         impl<'a> Any<'a> {{ {OPTIONAL} pub(crate) fn of(line: &'a Line) -> Option<Self> {{ \
         match line.word.id {{\n{arms}_ => None }} }} }}\n"
    )
}

fn own_methods(word: &Word) -> String {
    let mut code = String::new();
    for (index, part) in word.parts.iter().enumerate().filter(|(_, part)| !part.is_shared) {
        let constant = part.name.replace('-', "_").to_uppercase();
        code += &format!("{OPTIONAL} pub(crate) const {constant}: &'static str = {:?};\n", part.name);
        // A declared name is read through `Line::name` too.
        let is_declared_name = index == 0 && field(&word.node, "declares").is_some();
        if is_declared_name || is_on(&part.node, "indirect") {
            code += OPTIONAL;
        }
        code += &method(part, &index.to_string());
    }
    code
}

/// The method that reads a part. `index` is the Rust for the part's position among its word's.
fn method(part: &Part, index: &str) -> String {
    let name = part.name.replace('-', "_");
    let argument = format!("self.0.argument::<()>({index})");
    // A part that takes the rest has many values, which are read one by one.
    let is_rest = part.node.name == "rest";
    let Some(fixed) = fixed_value(part).filter(|_| !is_rest) else {
        let kind = argument_kind(part);
        return format!(
            "pub(crate) fn r#{name}(self) -> crate::line::Argument<'a, {kind}> {{ self.0.argument({index}) }}\n"
        );
    };
    let FixedValue { rust_type, reading, stand_in } = fixed;
    let reader = if part.is_needed() || part.default().is_some() {
        format!("{rust_type} {{ {argument}.{reading}.unwrap_or({stand_in}) }}")
    } else {
        format!("Option<{rust_type}> {{ {argument}.{reading} }}")
    };
    format!(
        "pub(crate) fn r#{name}(self) -> {reader}\n\
         {OPTIONAL} pub(crate) fn {name}_span(self) -> crate::span::Span {{ {argument}.span() }}\n"
    )
}

/// The Rust for reading a part whose value needs no compiling.
struct FixedValue {
    rust_type: String,
    /// The call on an `Argument` that gives an `Option` of that type.
    reading: String,
    /// What is used in place of a value that has been reported as wrong or missing.
    stand_in: String,
}

fn fixed_value(part: &Part) -> Option<FixedValue> {
    let fixed = |rust_type: &str, reading: &str, stand_in: &str| FixedValue {
        rust_type: rust_type.to_owned(),
        reading: reading.to_owned(),
        stand_in: stand_in.to_owned(),
    };
    if let Some(choices) = part.choices() {
        let enum_name = field(&part.node, "enum").expect("vocabulary.kdl: a choice needs `enum=`");
        let path = format!("super::choices::{enum_name}");
        let pairs: String = choices.iter().map(|name| format!("({name:?}, {path}::{}), ", type_name(name))).collect();
        return Some(fixed(&path, &format!("choice(&[{pairs}])"), &format!("{path}::{}", type_name(choices[0]))));
    }
    match part.kind.as_str() {
        "number" | "time" => Some(fixed("f32", "number()", "0.0")),
        "whole" => Some(fixed("u32", "whole()", "0")),
        "switch" => Some(fixed("bool", "switch()", "false")),
        "colour" => Some(fixed("glam::Vec3", "colour()", "glam::Vec3::ZERO")),
        _ => None,
    }
}

/// The type that says how the compiler may read an argument.
fn argument_kind(part: &Part) -> String {
    match part.kind.as_str() {
        "text" if part.is_shown() => "super::kinds::ShownText".to_owned(),
        "text" | "name" | "file" | "whole" => "super::kinds::Plain".to_owned(),
        "any" | "literal" => "super::kinds::NumberOrTruth".to_owned(),
        other => format!("super::kinds::{}", type_name(other)),
    }
}
