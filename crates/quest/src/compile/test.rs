//! A quest's own tests.

use super::compiler::Compiler;
use super::names::Scope;
use crate::diagnostic::Code;
use crate::line::{Argument, Line};
use crate::tables::{Binary, Claim, ClaimKind, Expr, ItemId, Journey, Moment, SceneId, Tables, Test, Unary, WinRange};
use crate::vocabulary::NameKind;
use crate::words::kinds::{Amount, Condition};
use crate::words::{goal, runs, test, top};
use wickmoor_syntax::clip;

const ENDING: &str = "an ending";

impl Compiler<'_> {
    /// Call it once it is known what is unused, so that a test makes nothing count as used. A library's tests are
    /// checked, and then left out.
    pub(super) fn tests(&mut self, lines: &[top::Test]) {
        let earlier_scope = std::mem::take(&mut self.scope);
        for &line in lines {
            self.scope = Scope { owner: line.span, ..Scope::default() };
            let test = self.test(line);
            if self.names.prefix_at(line.span).is_empty() {
                self.tables.tests.push(test);
            }
        }
        self.scope = earlier_scope;
    }

    fn test(&mut self, line: top::Test) -> Test {
        if line.lines.is_empty() {
            let message = "this tests nothing; give it a line such as `{ can-reach; }`";
            self.faults.warn(line.span, Code::MISSING_LINE, message);
        }
        let mut claims = Vec::new();
        for inner in &line.lines {
            if let Some(claim) = test::Any::of(inner) {
                claims.push(Claim { span: inner.span, kind: self.claim(claim) });
            }
        }
        Test { name: line.name().text_or_empty().to_owned(), claims }
    }

    fn claim(&mut self, line: test::Any) -> ClaimKind {
        match line {
            test::Any::CanReach(line) => {
                let goal = self.moment(line.condition(), line.scene(), line.item());
                ClaimKind::CanReach(self.journey(&line, goal, line.ending()))
            }
            test::Any::CannotReach(line) => {
                let goal = self.moment(line.condition(), line.scene(), line.item());
                ClaimKind::CannotReach(self.journey(&line, goal, line.ending()))
            }
            test::Any::Always(line) => {
                let condition = self.saved_condition(line.condition()).unwrap_or_default();
                ClaimKind::Always { written: written(line.condition()), breach: Expr::unary(Unary::Not, condition) }
            }
            test::Any::Wins(line) => ClaimKind::Wins(self.win_range(line)),
        }
    }

    /// A goal that names nothing is an ending.
    fn journey(&mut self, line: &Line, mut goal: Moment, is_ending: bool) -> Journey {
        if is_ending || goal.phrases.is_empty() {
            goal.is_ending = true;
            goal.phrases.insert(0, ENDING.to_owned());
        }
        Journey { goal, without: line.find().map(|without| self.without(without)) }
    }

    fn without(&mut self, line: goal::Without) -> Moment {
        if line.values.is_empty() {
            let message = "`without` needs a condition, a `scene=` or an `item=`";
            self.faults.error(line.span, Code::MISSING_VALUE, message);
        }
        self.moment(line.condition(), line.scene(), line.item())
    }

    fn moment(&mut self, condition: Argument<Condition>, scene: Argument<SceneId>, item: Argument<ItemId>) -> Moment {
        let mut moment = Moment { scene: self.optional_id(scene), ..Moment::default() };
        if let Some(name) = scene.text() {
            moment.phrases.push(format!("the scene `{name}`"));
        }
        let mut conditions = Vec::new();
        if let Some(id) = self.optional_id(item) {
            conditions.push(Expr::binary(Binary::AtLeast, Expr::Owned(id), Expr::Number(1.0)));
            moment.phrases.push(format!("the item `{}`", item.text_or_empty()));
        }
        if let Some(expr) = self.saved_condition(condition) {
            conditions.push(expr);
            moment.phrases.push(format!("`{}`", written(condition)));
        }
        moment.condition = conditions.into_iter().reduce(|left, right| Expr::binary(Binary::And, left, right));
        moment
    }

    /// A condition that must read only what a save holds, since that is all that means the same in every scene.
    fn saved_condition(&mut self, argument: Argument<Condition>) -> Option<Expr> {
        let condition = self.condition(argument)?;
        if let Some(what) = first_unsaved_term(&condition, &self.tables) {
            let message = format!(
                "a test can read only flags, items and medals, and `number`s made of them, but this reads {what}"
            );
            self.faults.error(argument.span(), Code::WRONG_VALUE, message);
        }
        Some(condition)
    }

    fn win_range(&mut self, line: test::Wins) -> WinRange {
        let most = self.share(line.most());
        let usual_least = if line.most().is_given() { 0.0 } else { 1.0 };
        let least = self.share(line.least()).unwrap_or(usual_least);
        if most.is_some_and(|most| most < least) {
            let message = "`most` is less than `least`, so this can never pass; swap them";
            self.faults.error(line.most().span(), Code::WRONG_VALUE, message);
        }
        WinRange {
            scene: self.optional_id(line.scene()),
            skill: line.skill(),
            least,
            most: most.unwrap_or(1.0),
            run_count: line.runs(),
            first_seed: line.seed(),
            numbers: line.each().filter_map(|with| self.other_value(with)).collect(),
        }
    }

    fn other_value(&mut self, line: runs::With) -> Option<(String, f64)> {
        let name = line.name().text()?;
        if !self.numbers.contains_key(name) {
            let fault =
                self.faults.no_such(line.name().span(), "number", name, self.numbers.keys().map(|name| &**name));
            self.faults.add_error(fault);
            return None;
        }
        self.mention(NameKind::Number, line.name());
        let Expr::Number(value) = self.optional_amount(line.value())? else {
            self.faults.error(line.value().span(), Code::WRONG_VALUE, "write a fixed number here, such as 0 or \"2s\"");
            return None;
        };
        Some((name.to_owned(), value))
    }

    /// A fixed number from 0 to 1.
    fn share(&mut self, argument: Argument<Amount>) -> Option<f64> {
        match self.optional_amount(argument)? {
            Expr::Number(share) if (0.0..=1.0).contains(&share) => Some(share),
            _ => {
                let message =
                    format!("`{}` should be a share of the runs, from \"0%\" to \"100%\"", argument.part.name);
                self.faults.error(argument.span(), Code::WRONG_VALUE, message);
                None
            }
        }
    }
}

/// A condition as the quest has it. One that is not text is a switch.
fn written(condition: Argument<Condition>) -> String {
    match condition.switch() {
        Some(is_on) => is_on.to_string(),
        None => condition.text_or_empty().trim().to_owned(),
    }
}

/// A phrase for the first thing in an expression that is no flag, item, medal or constant.
fn first_unsaved_term(expr: &Expr, tables: &Tables) -> Option<String> {
    let first_among = |operands: &[&Expr]| operands.iter().find_map(|operand| first_unsaved_term(operand, tables));
    match expr {
        Expr::Number(_) | Expr::Medal(_) | Expr::Owned(_) | Expr::RoomFor(_) | Expr::Wears(_) => None,
        Expr::Global(id) if tables[*id].saved => None,
        Expr::Global(id) => Some(format!("`{}`, which is a scene's `var`; make it a `flag`", clip(&tables[*id].name))),
        Expr::Unary { operator: Unary::Dice, .. } | Expr::Binary { operator: Binary::Random, .. } => {
            Some("a random number".to_owned())
        }
        Expr::Unary { operand, .. } => first_unsaved_term(operand, tables),
        Expr::Binary { left, right, .. } => first_among(&[left, right]),
        Expr::If { condition, then, otherwise } => first_among(&[condition, then, otherwise]),
        Expr::Text(_) | Expr::SameText(_) => {
            Some("a text; have the quest set a flag where it compares that".to_owned())
        }
        _ => Some("something of the scene in play; have the quest set a flag when that happens".to_owned()),
    }
}
