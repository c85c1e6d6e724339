//! What a player could ever come to, from a new game. It errs towards "could": only a condition on flags that
//! nothing reachable sets, on items that nothing reachable gives, or on medals of trials out of reach, is known to
//! be false. So what it leaves out is truly out of reach, and only the prover can say that the rest is not.

use super::surface::{surfaces_of, tile_numbers};
use crate::tables::{
    Ability, AbilityId, Action, Beat, Binary, Delivery, DialogueId, Expr, GlobalId, Guarded, Item, ItemAction, ItemId,
    ItemUse, KindId, Lasting, Scene, SceneId, Tables, TextId,
};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_chart::{Flood, StateId};

/// Something that play can come to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reachable {
    Scene(SceneId),
    Kind(KindId),
    Ability(AbilityId),
    Dialogue(DialogueId),
    /// Having an item.
    Item(ItemId),
    /// A change to a flag.
    Flag(GlobalId),
    /// An ending, known by its title.
    Ending(TextId),
}

/// The things that play has come to, and so what conditions can hold.
pub(super) struct Reach<'a> {
    tables: &'a Tables,
    things: BTreeSet<Reachable>,
    /// The scenes' variables that are taken to have known values.
    assumed: BTreeMap<GlobalId, f64>,
    granted: Granted,
    /// Whether everything counts as reached, so that no flag or item is known to be missing.
    has_everything: bool,
}

/// What is taken to be reached, though nothing leads to it, so as to see what follows from it.
#[derive(Clone, Default)]
pub(super) struct Granted {
    pub scenes: Vec<SceneId>,
    pub states: BTreeMap<KindId, Vec<StateId>>,
}

impl<'a> Reach<'a> {
    fn of_nothing(tables: &'a Tables) -> Self {
        let granted = Granted::default();
        Reach { tables, things: BTreeSet::new(), assumed: BTreeMap::new(), granted, has_everything: false }
    }

    /// The reach of a game in which anything may have happened.
    pub(super) fn of_everything(tables: &'a Tables) -> Self {
        Reach { has_everything: true, ..Reach::of_nothing(tables) }
    }

    /// The reach of a new game on entering a scene, when nothing has happened yet.
    pub(super) fn at_start_of(tables: &'a Tables, scene: &Scene) -> Self {
        let mut reach = Reach::of_nothing(tables);
        let mut starts = BTreeMap::new();
        for variable in &scene.vars {
            if let Some(start) = reach.constant_value(&variable.start) {
                starts.insert(variable.global, start);
            }
        }
        reach.assumed = starts;
        reach
    }

    /// The reach of all possible play.
    pub(super) fn of_quest(tables: &'a Tables, granted: &Granted) -> Self {
        let mut reach = Reach { granted: granted.clone(), ..Reach::of_nothing(tables) };
        reach.things.insert(Reachable::Scene(tables.start));
        reach.things.extend(granted.scenes.iter().copied().map(Reachable::Scene));
        let first_items = tables.concrete_items().filter(|(_, item)| item.start > 0);
        reach.things.extend(first_items.map(|(id, _)| Reachable::Item(id)));
        // A flag that is newly set can open a way from anything that was reached before.
        loop {
            let count_before = reach.things.len();
            let mut pending: Vec<Reachable> = reach.things.iter().copied().collect();
            while let Some(thing) = pending.pop() {
                let found = reach.leads_to(thing);
                pending.extend(found.into_iter().filter(|&next| reach.things.insert(next)));
            }
            if reach.things.len() == count_before {
                return reach;
            }
        }
    }

    pub(super) fn contains(&self, thing: Reachable) -> bool {
        self.has_everything || self.things.contains(&thing)
    }

    /// These things, and all that they bring about without leaving the scene. An item is the hero's, and no part
    /// of whatever gives it.
    pub(super) fn within_scene(&self, mut pending: Vec<Reachable>) -> BTreeSet<Reachable> {
        let mut found = BTreeSet::new();
        while let Some(thing) = pending.pop() {
            if !matches!(thing, Reachable::Scene(_) | Reachable::Item(_)) && found.insert(thing) {
                pending.extend(self.leads_to(thing));
            }
        }
        found
    }

    /// An expression's value, if it can only ever have one.
    pub(super) fn constant_value(&self, expr: &Expr) -> Option<f64> {
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Global(id) if !self.tables[*id].saved => self.assumed.get(id).copied(),
            Expr::Global(id) if !self.contains(Reachable::Flag(*id)) => Some(self.tables[*id].start),
            Expr::Medal(id) if !self.contains(Reachable::Scene(*id)) => Some(0.0),
            Expr::Owned(id) | Expr::Wears(id)
                if self.tables[*id].start == 0 && !self.contains(Reachable::Item(*id)) =>
            {
                Some(0.0)
            }
            Expr::Unary { operator, operand } => operator.apply(self.constant_value(operand)?),
            Expr::Binary { operator, left, right } => {
                match (operator, [self.constant_value(left), self.constant_value(right)]) {
                    (_, [Some(left), Some(right)]) => operator.apply(left, right),
                    (Binary::And, sides) if sides.contains(&Some(0.0)) => Some(0.0),
                    (Binary::Or, sides) if sides.contains(&Some(1.0)) => Some(1.0),
                    _ => None,
                }
            }
            Expr::If { condition, then, otherwise } => {
                self.constant_value(if self.constant_value(condition)? != 0.0 { then } else { otherwise })
            }
            _ => None,
        }
    }

    fn may_hold(&self, condition: &Option<Expr>) -> bool {
        condition.as_ref().is_none_or(|condition| self.constant_value(condition) != Some(0.0))
    }

    /// Those of some guarded things whose conditions may hold.
    fn possible<'list, T>(&self, list: &'list [Guarded<T>]) -> impl Iterator<Item = &'list T> {
        list.iter().filter(|guarded| self.may_hold(&guarded.only_if)).map(|guarded| &guarded.value)
    }

    /// The things that one thing can bring about directly.
    pub(super) fn leads_to(&self, thing: Reachable) -> Vec<Reachable> {
        let mut found = Vec::new();
        match thing {
            Reachable::Scene(id) => self.add_from_scene(&self.tables[id], &mut found),
            Reachable::Kind(id) => self.add_from_kind(id, &mut found),
            Reachable::Dialogue(id) => self.add_from_dialogue(&self.tables[id].beats, &mut found),
            Reachable::Ability(id) => self.add_from_ability(&self.tables[id], &mut found),
            Reachable::Item(id) => self.add_from_item(&self.tables[id], &mut found),
            Reachable::Flag(_) | Reachable::Ending(_) => {}
        }
        found
    }

    fn add_from_actions(&self, actions: &[Guarded<Action>], found: &mut Vec<Reachable>) {
        for action in self.possible(actions) {
            match action {
                Action::SetGlobal { global, value }
                    if self.constant_value(value) != Some(self.tables[*global].start) =>
                {
                    found.push(Reachable::Flag(*global));
                }
                Action::Item(ItemAction::Give { item, .. }) => found.push(Reachable::Item(*item)),
                Action::Cast(id) => found.push(Reachable::Ability(*id)),
                Action::Spawn { kind, .. } => found.push(Reachable::Kind(*kind)),
                Action::Dialogue(id) | Action::Branching(id) | Action::Script(id) => {
                    found.push(Reachable::Dialogue(*id));
                }
                Action::Go(destination) => found.push(Reachable::Scene(destination.scene)),
                Action::Ending { title, .. } => found.push(Reachable::Ending(*title)),
                // These are listed, so that whoever adds an action must say whether it leads anywhere.
                Action::SetGlobal { .. }
                | Action::SetLocal { .. }
                | Action::SetText { .. }
                | Action::Send { .. }
                | Action::Remove(_)
                | Action::Teleport { .. }
                | Action::SetTile(_)
                | Action::RemoveForever(_)
                | Action::Face { .. }
                | Action::Stick(_)
                | Action::Item(ItemAction::Take { .. } | ItemAction::Wear(_))
                | Action::Refresh(_)
                | Action::Revive
                | Action::Pass
                | Action::Checkpoint(_)
                | Action::Finish
                | Action::Sound(_)
                | Action::Burst { .. }
                | Action::Shake { .. }
                | Action::Banner { .. }
                | Action::Effect { .. } => {}
            }
        }
    }

    fn add_from_ability(&self, ability: &Ability, found: &mut Vec<Reachable>) {
        if !self.may_hold(&ability.needs) {
            return;
        }
        for hook in ability.hooks() {
            self.add_from_actions(hook, found);
        }
        if let Delivery::Summon(summon) = &ability.delivery {
            found.push(Reachable::Kind(summon.kind));
        }
    }

    fn add_from_item(&self, item: &Item, found: &mut Vec<Reachable>) {
        self.add_from_actions(&item.on_get, found);
        match &item.usage {
            Some(ItemUse::Casts(id) | ItemUse::Replaces { new: id, .. }) => found.push(Reachable::Ability(*id)),
            Some(ItemUse::Runs(on_use)) if self.may_hold(&on_use.only_if) => {
                self.add_from_actions(&on_use.value, found);
            }
            Some(ItemUse::Runs(_)) | None => {}
        }
    }

    fn add_from_scene(&self, scene: &Scene, found: &mut Vec<Reachable>) {
        found.extend([Reachable::Kind(scene.director), Reachable::Kind(scene.hero)]);
        found.extend(self.possible(&scene.placed).map(|placement| Reachable::Kind(placement.kind)));
        found.extend(scene.spread.iter().map(|spread| Reachable::Kind(spread.kind)));
        found.extend(self.possible(&scene.doors).map(|door| Reachable::Scene(door.to.scene)));
        found.extend(scene.edges.iter().map(|edge| Reachable::Scene(edge.to)));
        let mut surfaces = surfaces_of(self.tables, scene);
        for &number in scene.repainting.tiles.values() {
            surfaces.extend(self.tables[scene.tileset].tile(number).and_then(|tile| tile.surface));
        }
        for pit in surfaces.into_iter().filter_map(|surface| surface.pit) {
            found.extend(pit.to.map(|landing| Reachable::Scene(landing.scene)));
        }
        for number in tile_numbers(&scene.layout) {
            if let Some(kind) = self.tables[scene.tileset].tile(number).and_then(|tile| tile.spawn) {
                found.push(Reachable::Kind(kind));
            }
        }
        let Some(trial) = &scene.trial else { return };
        found.push(Reachable::Scene(trial.leave.scene));
        if let Some(reward) = &trial.reward
            && trial.medals.iter().any(|medal| self.constant_value(&medal.earned) != Some(0.0))
        {
            found.push(Reachable::Flag(reward.flag));
        }
    }

    fn add_from_kind(&self, kind_id: KindId, found: &mut Vec<Reachable>) {
        let kind = &self.tables[kind_id];
        let mut flood = Flood::new(&kind.chart);
        let granted_states = self.granted.states.get(&kind_id).into_iter().flatten();
        for &start in [StateId::ROOT].iter().chain(granted_states) {
            flood.spread_from(start, |id| self.may_hold(&kind.transitions[id.index()].only_if));
        }
        for id in kind.chart.states().filter(|&id| flood.has_reached(id)) {
            for transition_id in kind.chart.transitions(id) {
                let transition = &kind.transitions[transition_id.index()];
                if self.may_hold(&transition.only_if) {
                    self.add_from_actions(&transition.actions, found);
                }
            }
            let state = &kind.states[id.index()];
            self.add_from_actions(&state.enter, found);
            self.add_from_actions(&state.exit, found);
            if let Some(ability) = state.ability {
                found.push(Reachable::Ability(ability));
            }
            for lasting in self.possible(&state.lasting) {
                match lasting {
                    Lasting::Talk { dialogue, .. } => found.push(Reachable::Dialogue(*dialogue)),
                    Lasting::Dodge { ability, .. } => found.push(Reachable::Ability(*ability)),
                    Lasting::Liftable(liftable) => found.extend(liftable.strikes_with.map(Reachable::Ability)),
                    Lasting::Hotbar { abilities, .. } => {
                        found.extend(abilities.iter().copied().map(Reachable::Ability));
                    }
                    _ => {}
                }
            }
        }
    }

    fn add_from_dialogue(&self, beats: &[Beat], found: &mut Vec<Reachable>) {
        let mut visited = BTreeSet::new();
        let mut pending = vec![0];
        while let Some(index) = pending.pop() {
            if !visited.insert(index) {
                continue;
            }
            match beats.get(index) {
                Some(Beat::Say { choices, then, .. }) => {
                    let open = self.possible(choices).filter(|choice| self.may_hold(&choice.needs));
                    pending.extend(open.map(|choice| choice.leads_to));
                    pending.push(*then);
                }
                Some(Beat::Unless { condition, skip_to }) => match self.constant_value(condition) {
                    Some(0.0) => pending.push(*skip_to),
                    Some(_) => pending.push(index + 1),
                    None => pending.extend([*skip_to, index + 1]),
                },
                Some(Beat::Do(action)) => {
                    self.add_from_actions(std::slice::from_ref(action), found);
                    pending.push(index + 1);
                }
                Some(Beat::Pick { chances, then }) => {
                    pending.extend(self.possible(chances).map(|chance| chance.leads_to));
                    pending.push(*then);
                }
                Some(Beat::WaitUntil(condition)) if self.constant_value(condition) == Some(0.0) => {}
                Some(Beat::Ask(_) | Beat::Walk(_) | Beat::Wait(_) | Beat::WaitUntil(_)) => pending.push(index + 1),
                Some(Beat::Jump(to)) => pending.push(*to),
                Some(Beat::Back | Beat::Again { .. }) | None => {}
            }
        }
    }
}
