//! What the names in an expression mean.

use super::expr::{Parser, Typed};
use crate::diagnostic::no_such;
use crate::syntax::Value;
use crate::tables::*;
use crate::vocabulary::{self, Part, Word};
use wickmoor_chart::StateId;

const KEYWORDS: [&str; 6] = ["and", "or", "not", "true", "false", "all"];
const GAUGES: [&str; 2] = ["max-health", "max-light"];

fn built_in() -> impl Iterator<Item = &'static Word> {
    vocabulary::words(&["expression"])
}

fn stat_names<'a>() -> impl Iterator<Item = &'a str> {
    Stat::ALL.into_iter().map(|(_, name)| name).chain(GAUGES)
}

/// A function is told from a variable by its bracket, so only bare words are taken.
pub(super) fn is_reserved(name: &str) -> bool {
    let bare = built_in().filter(|word| word.parts.is_empty()).map(|word| &word.name[..]);
    bare.chain(KEYWORDS).chain(stat_names()).any(|taken| taken == name)
}

fn stat(name: &str, who: Place) -> Option<Typed> {
    Some(Typed::Number(match name {
        "health" => Expr::Health(who),
        "light" => Expr::Light(who),
        "max-health" => Expr::Stat(who, Stat::MaxHealth),
        "max-light" => Expr::Stat(who, Stat::MaxLight),
        _ => Expr::Stat(who, Stat::ALL.into_iter().find(|&(_, word)| word == name)?.0),
    }))
}

/// A call's arguments, sorted by type.
#[derive(Default)]
struct Arguments {
    numbers: Vec<Expr>,
    places: Vec<Place>,
    named: usize,
    state: Option<StateId>,
}

impl Parser<'_, '_> {
    pub(super) fn term(&mut self) -> Option<Typed> {
        let start = self.at;
        let name = self.name()?;
        let it = if self.rest().starts_with('(') { self.call(name, start)? } else { self.bare(name, start)? };
        if !self.eat(".") {
            return Some(it);
        }
        let (who, start) = (self.place(it, start)?, self.at);
        let name = self.name()?;
        stat(name, who).or_else(|| self.fail(start, no_such("stat", name, stat_names())))
    }

    fn bare(&mut self, name: &str, start: usize) -> Option<Typed> {
        self.at = start + name.len();
        let typed = |truth, expr| Some(if truth { Typed::Truth(expr) } else { Typed::Number(expr) });
        let names = &self.c.names;
        if let Some(word) = built_in().find(|word| word.name == name && word.parts.is_empty()) {
            Some(build(&word.name, Arguments::default()))
        } else if let Ok(truth) = name.parse::<bool>() {
            typed(true, Expr::Number(f64::from(truth)))
        } else if let Some(n) = self.c.scope.vars.iter().position(|(var, _)| var == name) {
            self.mention("var", name, start);
            typed(self.c.scope.vars[n].1, Expr::Local(n))
        } else if let Some(n) = names.find("variable", name) {
            let truth = names.truths[n];
            self.mention("variable", name, start);
            let span = self.span_from(start);
            self.c.note_use(n.into(), span);
            typed(truth, Expr::Global(n.into()))
        } else if let Some(it) = stat(name, Place::Me) {
            Some(it)
        } else if let Some(it) = self.named_number(name, start) {
            it
        } else {
            self.named_place(name, start)
        }
    }

    fn named_place(&mut self, name: &str, start: usize) -> Option<Typed> {
        self.mention(if self.c.names.find("actor", name).is_some() { "actor" } else { "marker" }, name, start);
        let (span, c) = (self.span_from(start), &mut *self.c);
        if let Some(kind) = c.names.find("actor", name) {
            return Some(Typed::Place(Place::Nearest(kind.into())));
        }
        if c.names.find("marker", name).is_some() {
            return c.lookup("marker", name, span).map(|marker| Typed::Place(Place::Marker(marker.into())));
        }
        let own = c.scope.vars.iter().map(|(var, _)| &var[..]).chain(c.numbers.keys().map(String::as_str));
        let declared = ["variable", "marker", "actor"].into_iter().flat_map(|kind| c.names.all(kind));
        let known: Vec<&str> =
            own.chain(declared).take(1000).chain(stat_names()).chain(built_in().map(|w| &w.name[..])).collect();
        let message = match name.rsplit_once('-') {
            _ if known.contains(&name) => format!("`{name}` needs brackets, as in `{name}(...)`"),
            Some((left, right))
                if known.contains(&left) && (known.contains(&right) || right.parse::<f32>().is_ok()) =>
            {
                format!("to subtract, put spaces round the minus: `{left} - {right}`")
            }
            _ => no_such("name", name, known),
        };
        self.fail(start, message)
    }

    fn call(&mut self, name: &str, start: usize) -> Option<Typed> {
        let functions = || built_in().filter(|word| !word.parts.is_empty());
        let Some(word) = functions().find(|word| word.name == name) else {
            return self.fail(start, no_such("function", name, functions().map(|word| &word.name[..])));
        };
        let mut arguments = Arguments::default();
        let mut complete = true;
        for (n, part) in word.parts.iter().enumerate() {
            match &part.default {
                _ if self.eat(if n == 0 { "(" } else { "," }) => self.argument(part, &mut arguments)?,
                Some(Value::Number(number)) => arguments.numbers.push(Expr::Number(*number)),
                Some(place) => {
                    arguments.places.push(if place.text() == Some("hero") { Place::Hero } else { Place::Me })
                }
                None => complete = false,
            }
        }
        if !(complete && self.eat(")")) {
            let parts: Vec<&str> = word.parts.iter().map(|part| &part.name[..]).collect();
            return self.fail(start, format!("write this as `{name}({})`", parts.join(", ")));
        }
        Some(build(name, arguments))
    }

    fn argument(&mut self, part: &Part, arguments: &mut Arguments) -> Option<()> {
        self.rest();
        let start = self.at;
        match &part.kind[..] {
            "amount" => arguments.numbers.push(self.level(0).and_then(|it| self.number(it, start))?),
            "condition" => arguments.numbers.push(self.level(0).and_then(|it| self.truth(it, start))?),
            "place" => arguments.places.push(self.level(0).and_then(|it| self.place(it, start))?),
            kind => {
                let (name, span) = (self.name()?, self.span_from(start));
                self.mention(kind, name, start);
                match kind {
                    "state" => arguments.state = Some(self.c.state_named(name, span)?),
                    _ => arguments.named = self.c.lookup(kind, name, span)?,
                }
            }
        }
        Some(())
    }
}

fn build(name: &str, Arguments { numbers, places, named, state }: Arguments) -> Typed {
    let (mut numbers, mut places) = (numbers.into_iter(), places.into_iter());
    let mut number = || numbers.next().unwrap_or_default();
    let mut place = || places.next().unwrap_or_default();
    let unary = |operator, a| Typed::Number(Expr::Unary(operator, Box::new(a)));
    let binary = |operator, a, b| Typed::Number(Expr::Binary(operator, Box::new([a, b])));
    match name {
        "self" => Typed::Place(Place::Me),
        "hero" => Typed::Place(Place::Hero),
        "scene" => Typed::Place(Place::Scene),
        "target" => Typed::Place(Place::Target),
        "owner" => Typed::Place(Place::Owner),
        "other" => Typed::Place(Place::Other),
        "aim" => Typed::Place(Place::Aim),
        "here" => Typed::Place(Place::Here),
        "home" => Typed::Place(Place::Home),
        "point" => Typed::Place(Place::Point(Box::new([number(), number()]))),
        "offset" => Typed::Place(Place::Offset(Box::new((place(), [number(), number()])))),
        "near" => Typed::Place(Place::Near(Box::new((place(), number())))),
        "anywhere" => Typed::Place(Place::Anywhere(named.into(), Box::new(number()))),
        "x" => Typed::Number(Expr::Coordinate(place(), 0)),
        "y" => Typed::Number(Expr::Coordinate(place(), 1)),
        "distance" => Typed::Number(Expr::Distance(place(), place())),
        "steps" => Typed::Number(Expr::Steps(place())),
        "sees" => Typed::Truth(Expr::Sees(place())),
        "inside" => Typed::Truth(Expr::Inside(named.into(), place())),
        "is" => Typed::Truth(Expr::Is(place(), named.into())),
        "count" => Typed::Number(Expr::Count(named.into())),
        "in" => Typed::Truth(Expr::In(state.unwrap_or(StateId::ROOT))),
        "time" => Typed::Number(Expr::Time),
        "shot" => Typed::Number(Expr::Shot),
        "floor" => Typed::Number(Expr::Floor),
        "medal" => Typed::Number(Expr::Medal(named.into())),
        "random" => binary(Binary::Random, number(), number()),
        "remainder" => binary(Binary::Remainder, number(), number()),
        "min" => binary(Binary::Min, number(), number()),
        "max" => binary(Binary::Max, number(), number()),
        "dice" => unary(Unary::Dice, number()),
        "abs" => unary(Unary::Abs, number()),
        "whole" => unary(Unary::Whole, number()),
        "if" => Typed::Number(Expr::If(Box::new([number(), number(), number()]))),
        other => unreachable!("`{other}` is in the vocabulary but has no meaning"),
    }
}
