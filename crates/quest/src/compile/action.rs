//! Actions and effects.

use super::compiler::Compiler;
use super::script::branches_or_speaks;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::line::{Argument, Line};
use crate::tables::{Action, Actions, Effect, Expr, Guarded, Stat, Stick};
use crate::vocabulary::NameKind;
use crate::words::kinds::NumberOrTruth;
use crate::words::{action, effect};

impl Compiler<'_> {
    /// The actions and effects that are directly inside a line.
    pub(super) fn actions(&mut self, holder: &Line) -> Actions {
        let plain_count = holder.lines.iter().take_while(|line| !branches_or_speaks(line)).count();
        let (plain, rest) = holder.lines.split_at(plain_count);
        let mut actions: Actions = plain.iter().filter_map(|line| self.guarded_action(line)).collect();
        if !rest.is_empty() {
            actions.push(Guarded { only_if: None, value: self.branching(rest) });
        }
        actions
    }

    /// An action or an effect, with its condition. It is `None` for any other line, and for some that have errors.
    pub(super) fn guarded_action(&mut self, line: &Line) -> Option<Guarded<Action>> {
        if let Some(typed) = effect::Any::of(line) {
            let shared = effect::Shared(line);
            let (effect, amount) = self.effect(typed);
            let action = Action::Effect { effect, amount, who: self.optional_who(shared.who()) };
            return Some(self.guarded(shared.r#if(), action));
        }
        let action = self.action(action::Any::of(line)?);
        let only_if = self.condition(action::Shared(line).r#if());
        Some(Guarded { only_if, value: action? })
    }

    fn action(&mut self, line: action::Any) -> Option<Action> {
        Some(match line {
            action::Any::Set(set) => self.set(set)?,
            action::Any::Send(send) => self.send(send)?,
            action::Any::Cast(cast) => Action::Cast(self.optional_id(cast.ability())?),
            action::Any::Spawn(spawn) => Action::Spawn {
                kind: self.id(spawn.actor()),
                at: self.place(spawn.at()),
                count: self.amount(spawn.count()),
            },
            action::Any::Face(face) => self.face(face),
            action::Any::Remove(remove) if remove.forever() => Action::RemoveForever(self.who(remove.who())),
            action::Any::Remove(remove) => Action::Remove(self.who(remove.who())),
            action::Any::Teleport(teleport) => self.teleport(teleport),
            action::Any::SetTile(set_tile) => self.set_tile(set_tile)?,
            action::Any::Stick(stick) => {
                Action::Stick(Stick { seconds: stick.r#for(), rides: stick.rides(), sink: stick.sink() })
            }
            action::Any::Give(give) => self.give(give),
            action::Any::Take(take) => self.take(take),
            action::Any::Wear(wear) => self.wear(wear.item())?,
            action::Any::Refresh(refresh) => Action::Refresh(self.who(refresh.who())),
            action::Any::Revive(_) => Action::Revive,
            // These are laid out as beats, together with the lines after them.
            action::Any::If(_)
            | action::Any::Else(_)
            | action::Any::Pick(_)
            | action::Any::Say(_)
            | action::Any::Ask(_) => return None,
            action::Any::Script(script) => self.script(script),
            action::Any::Dialogue(dialogue) => Action::Dialogue(self.id(dialogue.name())),
            action::Any::Pass(_) => Action::Pass,
            action::Any::Go(go) => Action::Go(self.destination(go.scene(), go.at())),
            action::Any::Checkpoint(checkpoint) => Action::Checkpoint(self.optional_id(checkpoint.at())),
            action::Any::Finish(_) => Action::Finish,
            action::Any::Ending(ending) => self.ending(ending),
            action::Any::Sound(sound) => Action::Sound(self.id(sound.name())),
            action::Any::Burst(burst) => Action::Burst {
                colour: burst.colour(),
                at: self.place(burst.at()),
                size: burst.size(),
                ripple: burst.ripple(),
            },
            action::Any::Shake(shake) => Action::Shake { strength: shake.strength() },
            action::Any::Banner(banner) => Action::Banner {
                title: self.wording(banner.title()),
                text: self.wording(banner.text()),
                icon: self.optional_id(banner.icon()),
            },
        })
    }

    /// An effect, and its amount.
    fn effect(&mut self, line: effect::Any) -> (Effect, Expr) {
        match line {
            effect::Any::Damage(damage) => (Effect::Damage, self.amount(damage.amount())),
            effect::Any::Heal(heal) => (Effect::Heal, self.amount(heal.amount())),
            effect::Any::Kindle(kindle) => (Effect::Kindle, self.amount(kindle.amount())),
            effect::Any::Immunity(immunity) => {
                let effect =
                    Effect::Immunity { sprite: self.optional_id(immunity.sprite()), persist: immunity.persist() };
                (effect, self.amount(immunity.amount()))
            }
            effect::Any::Knockback(knockback) => (Effect::Knockback, self.amount(knockback.amount())),
            effect::Any::Stun(stun) => (Effect::Stun, self.amount(stun.amount())),
            effect::Any::Slow(slow) => (Effect::Slow { speed_share: slow.to() }, self.amount(slow.amount())),
        }
    }

    fn send(&mut self, line: action::Send) -> Option<Action> {
        let to = self.optional_who(line.to());
        let after = self.optional_amount(line.after());
        let event = self.event(line.event())?;
        self.trail.events_sent.push((event, line.event().span()));
        Some(Action::Send { event, to, after, persist: line.persist() })
    }

    fn ending(&mut self, line: action::Ending) -> Action {
        let title = self.text(line.title());
        self.trail.endings.push((title, line.span));
        Action::Ending { title, text: self.wording(line.text()), is_final: line.r#final() }
    }

    fn set(&mut self, line: action::Set) -> Option<Action> {
        let name = line.name().text()?;
        let span = line.name().span();
        if let Some(variable) = self.own_variable(name, line.name().given?) {
            self.mention(NameKind::LocalVariable, line.name());
            let value = self.new_value(line.to(), self.scope.variables[variable].is_truth)?;
            return Some(Action::SetLocal { variable, value });
        }
        if let Some(index) = self.names.find_at(NameKind::Variable, name, span) {
            self.mention(NameKind::Variable, line.name());
            if self.tables.text_variables.contains_key(&index.into()) {
                return self.set_text(line, index.into());
            }
            self.note_use(index.into(), span);
            let value = self.new_value(line.to(), self.names.globals[index].is_truth)?;
            return Some(Action::SetGlobal { global: index.into(), value });
        }
        let fault = if Stat::ALL.iter().any(|stat| stat.word() == name.trim_start_matches("max-")) {
            let message = format!("`{name}` is a stat; work it out from a variable, `set` that, and then `refresh`");
            Fault::new(span, Code::UNKNOWN_NAME, message)
        } else if let Some(fault) = self.library_fault(NameKind::Variable, name, span) {
            fault
        } else {
            let known = self.scope.variable_names().chain(self.names.all_at(NameKind::Variable, span));
            self.faults.no_such(span, "flag or variable", name, known)
        };
        self.faults.add_error(fault);
        None
    }

    fn new_value(&mut self, argument: Argument<NumberOrTruth>, is_truth: bool) -> Option<Expr> {
        if is_truth { self.condition(argument.read_as()) } else { self.optional_amount(argument.read_as()) }
    }
}
