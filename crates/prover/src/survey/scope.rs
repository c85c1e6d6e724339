//! A world seen through its scene's model: which actor plays which role, and whether a rule would do anything now.

use crate::context::Context;
use crate::model::nature::answers_to_blow;
use crate::model::{Effect, Fact, Matter, RoleId, RuleId, SceneModel, TermId, all_hold};
use wickmoor_quest::tables::{AbilityId, Expr, Tables};
use wickmoor_sim::{Actor, ActorId, World};

/// How many dialogues deep it is followed whether opening one would do anything.
const MAX_OPENING_DEPTH: usize = 4;

/// A world, with its scene's model.
pub(crate) struct Scope<'a> {
    pub context: Context<'a>,
    pub tables: &'a Tables,
    pub scene: &'a SceneModel<'a>,
    pub world: &'a World,
    /// The actors that have roles, in the order of their roles.
    pub members: Vec<Member<'a>>,
    /// For each role, the position of its first member. There is one more at the end.
    starts: Vec<usize>,
}

/// An actor with its role.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    pub role: RoleId,
    pub actor: &'a Actor,
}

/// What is supposed in judging a condition.
#[derive(Clone, Copy)]
pub(crate) struct Standpoint {
    /// Whether the hero may be anywhere, and not only where it is.
    pub is_anywhere: bool,
    /// The blow that is being answered, if that is known.
    pub blow: Option<AbilityId>,
}

impl Standpoint {
    pub(crate) const HERE: Standpoint = Standpoint { is_anywhere: false, blow: None };
    pub(crate) const ANYWHERE: Standpoint = Standpoint { is_anywhere: true, blow: None };
}

impl<'a> Scope<'a> {
    pub(crate) fn new(context: Context<'a>, world: &'a World) -> Scope<'a> {
        let scene = context.model.scene(world.stage().scene);
        let mut members = Vec::with_capacity(world.stage().actors.len());
        for actor in &world.stage().actors {
            members.extend(scene.role_of(world, actor).map(|role| Member { role, actor }));
        }
        members.sort_by_key(|member| member.role);
        let mut starts = Vec::with_capacity(scene.book.roles.len() + 1);
        for (position, member) in members.iter().enumerate() {
            starts.resize(member.role.0 + 1, position);
        }
        starts.resize(scene.book.roles.len() + 1, members.len());
        Scope { context, tables: context.tables(), scene, world, members, starts }
    }

    /// A role's actors, living or not.
    pub(crate) fn actors(&self, role: RoleId) -> impl Iterator<Item = &'a Actor> + Clone {
        self.members[self.starts[role.0]..self.starts[role.0 + 1]].iter().map(|member| member.actor)
    }

    pub(crate) fn living(&self, role: RoleId) -> impl Iterator<Item = &'a Actor> + Clone {
        self.actors(role).filter(|actor| actor.is_alive())
    }

    /// The living actors, apart from the director and the hero.
    pub(crate) fn others(&self) -> impl Iterator<Item = Member<'a>> {
        self.members.iter().copied().filter(|member| member.role > RoleId::HERO && member.actor.is_alive())
    }

    pub(crate) fn member(&self, id: ActorId) -> Option<Member<'a>> {
        let actor = self.world.stage().actor(id)?;
        Some(Member { role: self.scene.role_of(self.world, actor)?, actor })
    }

    /// Whether a fact is in focus.
    pub(crate) fn minds(&self, focus: &Matter, fact: Fact) -> bool {
        self.scene.book.facts.find(fact).is_some_and(|id| focus.has_fact(id))
    }

    /// The value of an actor's expression.
    pub(crate) fn evaluate(&self, actor: &Actor, expr: &Expr) -> f64 {
        self.world.evaluate_for_hero(self.tables, actor.id, expr).unwrap_or(0.0)
    }

    /// The value of a flag, a variable or an item's count. `actor` is whose variable it is.
    pub(crate) fn number(&self, fact: Fact, actor: &Actor) -> f64 {
        match fact {
            Fact::Global(global) => self.world.value_of(global),
            Fact::Item(item) => self.world.progress().owned(&self.tables[item]).into(),
            Fact::Variable(_, index) => actor.variables().get(index).copied().unwrap_or(0.0),
            Fact::Medal(scene) => self.evaluate(actor, &Expr::Medal(scene)),
            _ => 0.0,
        }
    }

    /// Whether one of an actor's terms holds, if that can be told.
    pub(crate) fn judge(&self, id: TermId, actor: &Actor, standpoint: Standpoint) -> Option<bool> {
        let term = self.scene.term(id);
        if term.reading.is_uncertain {
            return answers_to_blow(self.tables, term.expr, standpoint.blow?);
        }
        if term.reading.senses_hero && standpoint.is_anywhere {
            return None;
        }
        Some(self.evaluate(actor, term.expr) != 0.0)
    }

    /// Whether a rule could change anything that is in focus, if its cause came now.
    pub(crate) fn may_act(&self, focus: &Matter, id: RuleId, actor: &Actor, standpoint: Standpoint) -> bool {
        self.may_act_at_depth(focus, id, actor, standpoint, 0)
    }

    fn may_act_at_depth(
        &self,
        focus: &Matter,
        id: RuleId,
        actor: &Actor,
        standpoint: Standpoint,
        depth: usize,
    ) -> bool {
        let rule = self.scene.rule(id);
        let mut judge = |term| self.judge(term, actor, standpoint);
        if !actor.machine.is_in(rule.state) || all_hold(&rule.guards, &mut judge) == Some(false) {
            return false;
        }
        match &rule.effect {
            Effect::Set { value, parts, .. } => {
                let old = self.number(self.scene.fact(rule.writes[0]), actor);
                let cap = self.scene.caps[rule.writes[0].0];
                parts.holds(&mut judge).is_none() || self.evaluate(actor, value).min(cap) != old.min(cap)
            }
            Effect::GoHome => actor.position() != actor.home(),
            // A script goes on later, when its conditions may have changed.
            Effect::Open if depth < MAX_OPENING_DEPTH && !self.is_script(self.scene.fact(rule.writes[0])) => {
                let needs_it = |inner: &&RuleId| self.scene.rule(**inner).needs.contains(&rule.writes[0]);
                let mut inner = self.scene.rules_of_roles[rule.role.0].iter().filter(needs_it);
                inner.any(|&id| focus.has_rule(id) && self.may_act_at_depth(focus, id, actor, standpoint, depth + 1))
            }
            _ => true,
        }
    }

    fn is_script(&self, talk: Fact) -> bool {
        matches!(talk, Fact::Talk(_, dialogue) if self.tables[dialogue].is_script())
    }

    /// The role of a conversation's partner. With none, it is the scene's.
    pub(crate) fn partner_role(&self, partner: Option<ActorId>) -> RoleId {
        partner.and_then(|id| self.member(id)).map_or(RoleId::DIRECTOR, |member| member.role)
    }
}
