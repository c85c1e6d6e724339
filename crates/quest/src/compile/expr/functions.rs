//! The words of the vocabulary's `expression` group: reading a call's arguments, and what each word compiles to.

use super::parser::{Parser, Typed};
use super::settings::blank_like;
use crate::diagnostic::Code;
use crate::tables::{Ahead, Axis, Binary, Expr, Near, Offset, Place, Point, Unary};
use crate::vocabulary::{self, Group, Kind, NameKind, Part, Word};
use crate::words::expression::Any;
use std::collections::VecDeque;
use wickmoor_chart::StateId;
use wickmoor_syntax::Value;

/// A call's arguments, sorted by type. Those of one type are taken in the order written.
#[derive(Default)]
pub(super) struct CallArguments {
    numbers: VecDeque<Expr>,
    places: VecDeque<Place>,
    /// The position, in its table, of the marker, actor or scene that is named.
    named: Option<usize>,
    state: Option<StateId>,
}

/// These panic only if `build` disagrees with the vocabulary, which the test of every function would show.
impl CallArguments {
    fn number(&mut self) -> Expr {
        self.numbers.pop_front().expect("the word declares a number here")
    }

    fn offset(&mut self) -> Typed {
        Typed::Place(Place::Offset(Box::new(Offset { from: self.place(), x: self.number(), y: self.number() })))
    }

    fn place(&mut self) -> Place {
        self.places.pop_front().expect("the word declares a place here")
    }

    fn id<Id: From<usize>>(&self) -> Id {
        self.named.expect("the word declares a name").into()
    }

    fn unary(&mut self, operator: Unary) -> Typed {
        Typed::Number(Expr::unary(operator, self.number()))
    }

    fn conditional(&mut self) -> Typed {
        let condition = Box::new(self.number());
        let then = Box::new(self.number());
        let otherwise = Box::new(self.number());
        Typed::Number(Expr::If { condition, then, otherwise })
    }

    fn binary(&mut self, operator: Binary) -> Typed {
        Typed::Number(Expr::binary(operator, self.number(), self.number()))
    }

    /// Adds the default of a part, and says whether it has one. A default is a number, or a place such as `hero`.
    fn add_default(&mut self, part: &Part) -> bool {
        match part.default_value() {
            Some(Value::Number(number)) => self.numbers.push_back(Expr::Number(number)),
            Some(Value::Text(name)) => {
                let word = vocabulary::find_word(&[Group::Expression], &name);
                let Some(Typed::Place(place)) = word.and_then(|word| build(word, CallArguments::default())) else {
                    return false;
                };
                self.places.push_back(place);
            }
            _ => return false,
        }
        true
    }
}

impl Parser<'_, '_> {
    /// Reads the brackets after a function's name, which begins at `start`.
    pub(super) fn call(&mut self, name: &str, start: usize) -> Option<Typed> {
        let functions = Group::Expression.words().iter().filter(|word| !word.parts.is_empty());
        let Some(word) = functions.clone().find(|word| word.name == name) else {
            return self.fail_unknown(start, "function", functions.map(|word| word.name));
        };
        let mut arguments = CallArguments::default();
        let mut is_complete = true;
        let blanks_before = std::mem::take(&mut self.blank_count);
        for (index, part) in word.parts.iter().enumerate() {
            if self.eat(if index == 0 { "(" } else { "," }) {
                self.call_argument(part, &mut arguments)?;
            } else if !arguments.add_default(part) {
                is_complete = false;
            }
        }
        if !is_complete || !self.eat(")") {
            let parts: Vec<&str> = word.parts.iter().map(|part| part.name).collect();
            let message = format!("write this as `{name}({})`", parts.join(", "));
            return self.fail(start, Code::MALFORMED_EXPRESSION, message);
        }
        let has_blank = std::mem::replace(&mut self.blank_count, blanks_before) > 0;
        build(word, arguments).map(|built| if has_blank { blank_like(built) } else { built })
    }

    fn call_argument(&mut self, part: &Part, arguments: &mut CallArguments) -> Option<()> {
        let start = self.next_start();
        if let Kind::Reference(kind) = part.kind {
            let name = self.name()?;
            if kind == NameKind::Setting {
                arguments.numbers.push_back(self.is_filled(name, start)?);
                return Some(());
            }
            if let Some(setting) = self.setting_named(name).filter(|setting| setting.kind.names() == Some(kind)) {
                arguments.named = Some(self.named_by_setting(setting, kind)?);
                return Some(());
            }
            let span = self.span_from(start);
            self.mention(kind, name, start);
            if kind == NameKind::State {
                arguments.state = Some(self.compiler.state_named(name, span)?);
            } else {
                arguments.named = Some(self.compiler.look_up(kind, name, span)?);
            }
            if kind == NameKind::Item {
                self.compiler.trail.items_asked_about.push((arguments.id(), span));
            }
            return Some(());
        }
        let parsed = self.expression()?;
        match part.kind {
            Kind::Place => arguments.places.push_back(self.expect_place(parsed, start)?),
            Kind::Condition => arguments.numbers.push_back(self.expect_truth(parsed, start)?),
            _ => arguments.numbers.push_back(self.expect_number(parsed, start)?),
        }
        Some(())
    }
}

/// What a word of the `expression` group compiles to.
pub(super) fn build(word: &Word, mut given: CallArguments) -> Option<Typed> {
    Some(match Any::of(word.id)? {
        Any::Itself => Typed::Place(Place::Me),
        Any::Hero => Typed::Place(Place::Hero),
        Any::Scene => Typed::Place(Place::Scene),
        Any::Target => Typed::Place(Place::Target),
        Any::Owner => Typed::Place(Place::Owner),
        Any::Other => Typed::Place(Place::Other),
        Any::Aim => Typed::Place(Place::Aim),
        Any::Here => Typed::Place(Place::Here),
        Any::Home => Typed::Place(Place::Home),
        Any::Point => Typed::Place(Place::Point(Box::new(Point { x: given.number(), y: given.number() }))),
        Any::Offset => given.offset(),
        Any::Ahead => Typed::Place(Place::Ahead(Box::new(Ahead { of: given.place(), distance: given.number() }))),
        Any::Near => Typed::Place(Place::Near(Box::new(Near { from: given.place(), distance: given.number() }))),
        Any::Anywhere => Typed::Place(Place::Anywhere { area: given.id(), clearance: Box::new(given.number()) }),
        Any::X => Typed::Number(Expr::Coordinate(given.place(), Axis::X)),
        Any::Y => Typed::Number(Expr::Coordinate(given.place(), Axis::Y)),
        Any::Distance => Typed::Number(Expr::Distance(given.place(), given.place())),
        Any::Steps => Typed::Number(Expr::Steps(given.place())),
        Any::Sees => Typed::Truth(Expr::Sees(given.place())),
        Any::Tile => Typed::Number(Expr::Tile(given.place())),
        Any::Inside => Typed::Truth(Expr::Inside(given.id(), given.place())),
        Any::Is => Typed::Truth(Expr::Is(given.place(), given.id())),
        Any::By => Typed::Truth(Expr::By(given.id())),
        Any::Count => Typed::Number(Expr::Count(given.id())),
        Any::Carrying => Typed::Truth(Expr::Carrying(given.id())),
        Any::InRoom => Typed::Number(Expr::InRoom(given.id())),
        Any::In => Typed::Truth(Expr::In(given.state.expect("the word declares a state"))),
        Any::Filled => Typed::Truth(given.number()),
        Any::Time => Typed::Number(Expr::Time),
        Any::Shot => Typed::Number(Expr::Shot),
        Any::Floor => Typed::Number(Expr::Floor),
        Any::Best => Typed::Number(Expr::Best(given.id())),
        Any::Played => Typed::Number(Expr::Played),
        Any::ExtraCheckpoints => Typed::Truth(Expr::ExtraCheckpoints),
        Any::Medal => Typed::Number(Expr::Medal(given.id())),
        Any::Has => Typed::Truth(Expr::binary(Binary::AtLeast, Expr::Owned(given.id()), given.number())),
        Any::Owned => Typed::Number(Expr::Owned(given.id())),
        Any::RoomFor => Typed::Number(Expr::RoomFor(given.id())),
        Any::Wears => Typed::Truth(Expr::Wears(given.id())),
        Any::Random => given.binary(Binary::Random),
        Any::Remainder => given.binary(Binary::Remainder),
        Any::Min => given.binary(Binary::Min),
        Any::Max => given.binary(Binary::Max),
        Any::Dice => given.unary(Unary::Dice),
        Any::Abs => given.unary(Unary::Abs),
        Any::Whole => given.unary(Unary::Whole),
        Any::If => given.conditional(),
    })
}
