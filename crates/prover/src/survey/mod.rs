//! Taking stock of a world: what still matters in it, what is about to happen, and where the hero can go.
//!
//! | Module | Job |
//! |---|---|
//! | `scope` | The world's actors by role, and whether a rule would do anything now |
//! | `focus` | What can still matter, given all that has happened |
//! | `pending` | What will happen if the player only waits |
//! | `ground`, `areas`, `region` | Where the hero can stand, where it would be noticed, and where it can walk unnoticed |
//! | `key` | The situation, as a digest |

mod areas;
mod focus;
mod ground;
mod key;
mod pending;
mod region;
mod scope;

pub(crate) use areas::{Area, AreaKind};
pub(crate) use ground::{Ground, Mark};
pub(crate) use key::{Key, digest_of_facts, digest_of_inputs};
pub(crate) use pending::{Pending, PendingKind, find_pending};
pub(crate) use region::{Border, Region};
pub(crate) use scope::{Member, Scope, Standpoint};

use crate::context::Context;
use crate::model::{Cause, Fact, Holding, Matter, RoleId, Rule, RuleId, Term, TermId};
use wickmoor_quest::tables::{EventId, Gait};
use wickmoor_sim::World;

/// A time limit of more ticks than this is taken to be met.
pub(crate) const LONGEST_RACE_TICKS: u64 = 30 * 60;

/// All that is needed to name a world's situation, and to list the moves from it.
pub(crate) struct Survey<'a> {
    pub scope: Scope<'a>,
    /// What can still matter.
    pub focus: Matter,
    pub pending: Vec<Pending>,
    pub areas: Vec<Area>,
    pub region: Region,
}

impl<'a> Survey<'a> {
    pub(crate) fn new(context: Context<'a>, world: &'a World) -> Survey<'a> {
        let scope = Scope::new(context, world);
        let focus = focus::focus_of(&scope);
        let pending = find_pending(&scope, &focus, true);
        let ground = Ground::of(&scope);
        let areas = areas::armed_areas(&scope, &focus, &ground, |role| scope.scene.holdings[role.0] == Holding::Free);
        let is_steered = world.hero_move(scope.tables).is_some_and(|movement| movement.gait == Gait::Steer);
        let mut region = Region::new(&scope, ground, &areas);
        if is_steered {
            region.flood(counts_steps(&scope, &focus));
        }
        Survey { scope, focus, pending, areas, region }
    }

    /// The region of a hero who also keeps clear of whatever would send it elsewhere, if a search leaves any such thing
    /// to the player's skill.
    pub(crate) fn wary_region(&self) -> Option<Region> {
        let scope = &self.scope;
        let is_free = |role: RoleId| scope.scene.holdings[role.0] == Holding::Free;
        let is_guard =
            |role| !is_free(role) && self.rules_of(role).any(|(id, _)| scope.scene.first_write(id) == Fact::Way);
        scope.others().find(|member| is_guard(member.role))?;
        let ground = Ground::of(scope);
        let areas = areas::armed_areas(scope, &self.focus, &ground, |role| is_free(role) || is_guard(role));
        let mut region = Region::new(scope, ground, &areas);
        region.flood(false);
        Some(region)
    }

    /// Whether the time that a walk takes may matter, so that it must really be walked.
    pub(crate) fn is_hurried(&self) -> bool {
        self.region.is_rough() || self.pending.iter().any(|pending| pending.ticks <= LONGEST_RACE_TICKS)
    }

    /// Whether a fact can still matter.
    pub(crate) fn minds(&self, fact: Fact) -> bool {
        self.scope.minds(&self.focus, fact)
    }

    /// The rules that can still matter.
    pub(crate) fn rules(&self) -> impl Iterator<Item = (RuleId, &'a Rule<'a>)> + Clone {
        let scene = self.scope.scene;
        self.focus.rules.iter().map(move |&id| (id, scene.rule(id)))
    }

    /// The terms of those rules that go by something about a role.
    pub(crate) fn terms_about(&self, role: RoleId) -> impl Iterator<Item = (TermId, &'a Term<'a>)> + Clone {
        let scene = self.scope.scene;
        let uses = scene.terms_about_roles[role.0].iter().filter(|(rule, _)| self.focus.has_rule(*rule));
        uses.map(move |&(_, id)| (id, scene.term(id)))
    }

    /// The rules that can still matter, and are one role's.
    pub(crate) fn rules_of(&self, role: RoleId) -> impl Iterator<Item = (RuleId, &'a Rule<'a>)> + Clone {
        let scene = self.scope.scene;
        let ids = scene.rules_of_roles[role.0].iter().filter(|&&id| self.focus.has_rule(id));
        ids.map(move |&id| (id, scene.rule(id)))
    }
}

/// Whether the hero's very next step would change something, wherever it led.
fn counts_steps(scope: &Scope, focus: &Matter) -> bool {
    if !scope.tables[scope.scene.id].turns {
        return false;
    }
    focus.rules.iter().any(|&id| {
        let rule = scope.scene.rule(id);
        let is_each_step = rule.cause == Cause::Event(EventId::TURN)
            || (rule.cause == Cause::Event(EventId::MOVED) && rule.role == RoleId::HERO);
        let mut awake = scope.living(rule.role).filter(|actor| !actor.is_asleep());
        is_each_step && awake.any(|actor| scope.may_act(focus, id, actor, Standpoint::HERE))
    })
}
