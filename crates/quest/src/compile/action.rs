//! Actions and effects.

use super::Compiler;
use crate::diagnostic::no_such;
use crate::line::Line;
use crate::tables::*;

impl Compiler<'_> {
    /// The actions and effects directly inside `holder`.
    pub(super) fn actions(&mut self, holder: Option<&Line>) -> Actions {
        let lines = holder.iter().flat_map(|holder| &holder.lines);
        lines.filter(|line| matches!(&line.word.group[..], "action" | "effect")).map(|line| self.action(line)).collect()
    }

    pub(super) fn action(&mut self, line: &Line) -> Guarded<Action> {
        let action = match line.name() {
            "set" => self.set(line),
            "send" => {
                self.mention("event", line, "event");
                self.sent.extend(line.maybe_text("event").map(|name| (name.to_owned(), line.span_of("event"))));
                Action::Send {
                    event: self.names.intern("event", line.text("event")).into(),
                    to: self.who(line, "to"),
                    after: self.maybe_amount(line, "after"),
                    persist: line.switch("persist"),
                }
            }
            "cast" => self.maybe_id(line, "ability").map_or(Action::Pass, Action::Cast),
            "spawn" => Action::Spawn {
                kind: self.id(line, "actor"),
                at: self.place(line, "at"),
                count: self.amount(line, "count"),
            },
            "remove" => Action::Remove(self.who(line, "who").unwrap_or(Who::One(Place::Me))),
            "stick" => Action::Stick(Stick {
                seconds: line.number("for"),
                rides: line.switch("rides"),
                sink: line.number("sink"),
            }),
            "dialogue" => Action::Dialogue(self.id(line, "name")),
            "pass" => Action::Pass,
            "go" => Action::Go(self.destination(line, "scene")),
            "ending" => {
                self.endings.push((line.text("title").to_owned(), line.span));
                Action::Ending {
                    title: line.text("title").to_owned(),
                    text: self.wording(line, "text"),
                    last: line.switch("final"),
                }
            }
            _ if line.word.group == "action" => Action::Plain(self.phrase(line)),
            _ => Action::Effect {
                effect: self.effect(line),
                amount: self.amount(line, "amount"),
                who: self.who(line, "who"),
            },
        };
        self.guarded(line, action)
    }

    fn effect(&mut self, line: &Line) -> Effect {
        match line.name() {
            "damage" => Effect::Damage,
            "heal" => Effect::Heal,
            "kindle" => Effect::Kindle,
            "immunity" => Effect::Immunity { sprite: self.maybe_id(line, "sprite"), persist: line.switch("persist") },
            "knockback" => Effect::Knockback,
            "stun" => Effect::Stun,
            "slow" => Effect::Slow { to: line.number("to") },
            other => unreachable!("`{other}` is in the vocabulary but has no meaning"),
        }
    }

    fn set(&mut self, line: &Line) -> Action {
        let Some(name) = line.maybe_text("name") else { return Action::Pass };
        if let Some(n) = self.scope.vars.iter().position(|(var, _)| var == name) {
            self.mention("var", line, "name");
            return Action::SetLocal(n, self.value_for(self.scope.vars[n].1, line, "to"));
        }
        if let Some(n) = self.names.find("variable", name) {
            self.mention("variable", line, "name");
            self.note_use(n.into(), line.span_of("name"));
            return Action::SetGlobal(n.into(), self.value_for(self.names.truths[n], line, "to"));
        }
        let known = self.scope.vars.iter().map(|(var, _)| &var[..]).chain(self.names.all("variable"));
        let message = match Stat::ALL.iter().any(|(_, stat)| *stat == name.trim_start_matches("max-")) {
            true => format!("`{name}` is a stat; work it out from a variable, `set` that, and then `refresh`"),
            false => no_such("flag or variable", name, known),
        };
        self.faults.error(line.span_of("name"), message);
        Action::Pass
    }

    fn value_for(&mut self, truth: bool, line: &Line, part: &str) -> Expr {
        if truth { self.condition(line, part).unwrap_or_default() } else { self.amount(line, part) }
    }
}
