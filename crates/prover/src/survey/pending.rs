//! What will happen, of all that matters, if the player only waits.

use super::scope::{Scope, Standpoint};
use crate::digest::Digest;
use crate::model::{Cause, Fact, Holding, Matter, RoleId, RuleId, TermId};
use wickmoor_quest::tables::{Beat, EventId, Expr, Gait, TICKS_PER_SECOND};
use wickmoor_sim::{Actor, ScriptWait};

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// A condition on the clock is tried at every step of this many ticks, up to the second number, and then ever further
/// apart, up to the third.
const CLOCK_STEP_TICKS: u64 = SECOND / 4;
const CLOSE_CLOCK_TICKS: u64 = 8 * SECOND;
const FURTHEST_CLOCK_TICKS: u64 = 3600 * SECOND;

/// Something that is going to happen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pending {
    /// A digest of what it is.
    pub source: u64,
    pub kind: PendingKind,
    /// How long it will take. For a motion, it is only how long to wait before looking again.
    pub ticks: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PendingKind {
    /// A condition holds, and will be noticed.
    Condition,
    /// It waits for the scene's clock.
    Timer,
    /// Something is on its way, and nobody can say for how long.
    Motion,
}

/// All that is going to happen. Conditions on the clock cost the most to find, and are left out unless `with_clock`.
pub(crate) fn find_pending(scope: &Scope, focus: &Matter, with_clock: bool) -> Vec<Pending> {
    let mut pending = Vec::new();
    for &rule in scope.scene.polls.iter().filter(|&&rule| focus.has_rule(rule)) {
        for actor in scope.living(scope.scene.rule(rule).role).filter(|actor| !actor.is_asleep()) {
            pending.extend(pending_poll(scope, focus, rule, actor));
        }
    }
    add_messages(scope, focus, &mut pending);
    add_motions(scope, focus, &mut pending);
    if with_clock {
        add_clock_changes(scope, focus, &mut pending);
    }
    pending.sort_by_key(|pending| (pending.source, pending.ticks));
    pending.dedup();
    pending
}

fn pending_poll(scope: &Scope, focus: &Matter, id: RuleId, actor: &Actor) -> Option<Pending> {
    let rule = scope.scene.rule(id);
    let Cause::Timer { transition, repeats } = rule.cause else {
        let is_due = scope.may_act(focus, id, actor, Standpoint::HERE);
        return is_due.then(|| Pending { source: Digest::of(&id), kind: PendingKind::Condition, ticks: 1 });
    };
    let (_, ticks) = scope.world.stage().timers_of(actor).find(|&(timer, _)| timer == transition)?;
    // An `after` has only one chance, so it counts even if its condition does not hold yet.
    let counts = !repeats || scope.may_act(focus, id, actor, Standpoint::HERE);
    let source = || Digest::of(&(rule.role, transition.index()));
    counts.then(|| Pending { source: source(), kind: PendingKind::Timer, ticks: ticks.max(1) })
}

/// Adds the events that are on their way, and the scripts that wait.
fn add_messages(scope: &Scope, focus: &Matter, pending: &mut Vec<Pending>) {
    let stage = scope.world.stage();
    for letter in stage.pending_letters() {
        let signal = Fact::Signal(scope.partner_role(Some(letter.recipient)), letter.event);
        if scope.minds(focus, signal) {
            let ticks = letter.ticks_left.max(1);
            pending.push(Pending { source: Digest::of(&signal), kind: PendingKind::Timer, ticks });
        }
    }
    for run in stage.running_scripts() {
        let Some(member) = scope.member(run.actor).filter(|member| !member.actor.is_asleep()) else { continue };
        let talk = Fact::Talk(member.role, run.script);
        let has_come_true = || match scope.tables[run.script].beats.get(run.beat) {
            Some(Beat::WaitUntil(condition)) => scope.evaluate(member.actor, condition) != 0.0,
            _ => false,
        };
        let (kind, ticks) = match run.wait {
            _ if !scope.minds(focus, talk) => continue,
            ScriptWait::Ticks(ticks) => (PendingKind::Timer, ticks.max(1)),
            ScriptWait::Condition if has_come_true() => (PendingKind::Condition, 1),
            ScriptWait::Condition => continue,
            ScriptWait::Other => (PendingKind::Motion, 1),
        };
        pending.push(Pending { source: Digest::of(&talk), kind, ticks });
    }
}

/// Adds the walks and the blows of things that are not kept out of play.
fn add_motions(scope: &Scope, focus: &Matter, pending: &mut Vec<Pending>) {
    const LOOK_AGAIN_TICKS: u64 = 4;
    let motion = |fact: Fact| Pending { source: Digest::of(&fact), kind: PendingKind::Motion, ticks: LOOK_AGAIN_TICKS };
    for (caster, ability) in scope.world.stage().blows_under_way() {
        let role = scope.partner_role(Some(caster));
        if role != RoleId::HERO && scope.minds(focus, Fact::Cast(role, ability)) {
            pending.push(motion(Fact::Cast(role, ability)));
        }
    }
    for &role in &scope.scene.walkers {
        if scope.scene.holdings[role.0] != Holding::Free || !scope.minds(focus, Fact::Position(role)) {
            continue;
        }
        for actor in scope.living(role).filter(|actor| !actor.is_asleep()) {
            let goes = scope.world.move_of(scope.tables, actor.id).is_some_and(|movement| movement.gait == Gait::Go);
            if (goes && !actor.has_arrived()) || actor.is_casting() {
                pending.push(motion(Fact::Position(role)));
            }
        }
    }
}

/// The terms that go by the clock, or by a variable that holds a time.
pub(super) fn clock_terms<'s>(scope: &'s Scope, focus: &'s Matter) -> impl Iterator<Item = TermId> + 's {
    let rules = scope.scene.clock_rules.iter().filter(|&&rule| focus.has_rule(rule));
    let terms = rules.flat_map(|rule| &scope.scene.terms_of_rules[rule.0]).copied();
    terms.filter(|&term| scope.scene.is_about_time(term))
}

fn add_clock_changes(scope: &Scope, focus: &Matter, pending: &mut Vec<Pending>) {
    for id in clock_terms(scope, focus) {
        let term = scope.scene.term(id);
        let awaits_hero = |&rule: &RuleId| {
            let cause = scope.scene.rule(rule).cause;
            let is_awaited = cause == Cause::Event(EventId::DIED) || scope.scene.rule(rule).is_set_off_by_hand();
            is_awaited && scope.scene.terms_of_rules[rule.0].contains(&id)
        };
        let counts_when_held = scope.scene.clock_rules.iter().any(awaits_hero);
        for actor in scope.living(term.role).filter(|actor| counts_when_held || !actor.is_held()) {
            if let Some(ticks) = ticks_until_change(scope, actor, term.expr) {
                pending.push(Pending { source: Digest::of(&id), kind: PendingKind::Timer, ticks });
            }
        }
    }
}

/// How long it is until a condition on the clock changes, if it is seen to.
fn ticks_until_change(scope: &Scope, actor: &Actor, expr: &Expr) -> Option<u64> {
    let now = scope.world.stage().time_ticks;
    let holds_after = |ticks: u64| value_at(scope, actor, expr, (now + ticks) as f64 / SECOND as f64) != 0.0;
    let holds_now = holds_after(0);
    let mut unchanged = 0;
    let mut changed = CLOCK_STEP_TICKS;
    while holds_after(changed) == holds_now {
        unchanged = changed;
        changed += if changed < CLOSE_CLOCK_TICKS { CLOCK_STEP_TICKS } else { changed };
        if unchanged > FURTHEST_CLOCK_TICKS {
            return None;
        }
    }
    while changed - unchanged > 1 {
        let middle = unchanged.midpoint(changed);
        if holds_after(middle) == holds_now {
            unchanged = middle;
        } else {
            changed = middle;
        }
    }
    Some(changed)
}

/// The value that an expression would have at another time, if nothing else changed.
fn value_at(scope: &Scope, actor: &Actor, expr: &Expr, seconds: f64) -> f64 {
    let value_of = |part: &Expr| value_at(scope, actor, part, seconds);
    match expr {
        Expr::Time => seconds,
        Expr::Number(number) => *number,
        Expr::Unary { operator, operand } => operator.apply(value_of(operand)).unwrap_or(0.0),
        Expr::Binary { operator, left, right } => operator.apply(value_of(left), value_of(right)).unwrap_or(0.0),
        Expr::If { condition, then, otherwise } => value_of(if value_of(condition) != 0.0 { then } else { otherwise }),
        _ => scope.evaluate(actor, expr),
    }
}
