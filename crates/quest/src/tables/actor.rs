//! Kinds of actor: their stats, their statechart, and what each of its states and transitions does.

use super::{
    AbilityId, Actions, EventId, Expr, Faces, Guarded, KindId, Lasting, Layer, Look, PerStat, SceneId, SideId, Sprite,
};
use crate::span::Span;
use glam::{IVec2, Vec2, vec2};
use wickmoor_chart::{Chart, StateId, TransitionId};

/// All that the actors of one kind have in common.
#[derive(Clone, Debug, PartialEq)]
pub struct ActorKind {
    /// Its name in the quest. A director has its scene's name, and a prop its sprite's.
    pub name: String,
    /// The scene that it is made for, if it is a director, a prop, or a placed actor with lines of its own.
    pub scene: Option<SceneId>,
    /// Whether it is only for others to extend.
    pub is_template: bool,
    /// This kind and all that it extends.
    pub lineage: Vec<KindId>,
    /// This kind and all that extend it, in the order of their ids.
    pub family: Vec<KindId>,
    /// The expression for each stat.
    pub stats: PerStat<Expr>,
    /// The radius of its body.
    pub radius: f32,
    /// The side that it is on.
    pub side: Option<SideId>,
    /// How it collides.
    pub body: Body,
    /// Whether things that are pushed or thrown keep off its cells.
    pub is_doorway: bool,
    /// Whether it never sleeps, and may leave its room.
    pub is_always_awake: bool,
    /// The time for which it stays to be seen after dying.
    pub linger_seconds: f32,
    /// The ways that it can face.
    pub faces: Faces,
    /// Whether any state has a `sight`.
    pub has_sight: bool,
    /// Whether it has no side and answers `hit` or `shrugged`, and so can be struck even without health.
    pub minds_blows: bool,
    /// The condition under which a placed one that dies or is removed stays gone.
    pub once: Option<Expr>,
    /// Where its `once` and its saved variables are written.
    pub memory_spans: Vec<Span>,
    /// Its own variables.
    pub vars: Vec<LocalVariable>,
    /// The shape of its statechart. The actor's own lines are the root state.
    pub chart: Chart,
    /// What each of the chart's states does, in the chart's order.
    pub states: Vec<State>,
    /// What each of the chart's transitions does, in the chart's order.
    pub transitions: Vec<Transition>,
    /// The transitions that are taken before, and as well as, whichever the chart chooses.
    pub always: Vec<TransitionId>,
    /// The events that some transition answers. Others need not be delivered.
    pub heard_events: Vec<EventId>,
    /// Whether any state waits on a condition, which must then be tested every tick.
    pub has_conditions: bool,
    /// Whether any state blocks tiles.
    pub can_block: bool,
    /// Whether any state lets the hero push it.
    pub is_pushable: bool,
    /// If it is snapped to the cells, how many it covers each way.
    pub snap_size: Option<IVec2>,
}

impl ActorKind {
    /// The lasting words of its first states, as far as can be told without playing. Those with no condition come
    /// first, and among them the innermost state's.
    pub fn initial_lasting(&self) -> impl Iterator<Item = &Guarded<Lasting>> {
        let first_states: Vec<StateId> =
            std::iter::successors(Some(StateId::ROOT), |&state| self.first_child(state)).collect();
        let mut lines = Vec::new();
        for state in first_states.iter().rev() {
            lines.extend(&self.states[state.index()].lasting);
        }
        lines.sort_by_key(|line| line.only_if.is_some());
        lines.into_iter()
    }

    /// The lasting words of all its states.
    pub fn all_lasting(&self) -> impl Iterator<Item = &Lasting> {
        self.states.iter().flat_map(|state| &state.lasting).map(|line| &line.value)
    }

    /// Whether it is snapped to cells and makes them solid. Such a thing keeps to them, even in a wall.
    pub fn fills_cells(&self) -> bool {
        self.snap_size.is_some() && self.can_block
    }

    /// Where its feet are when it is put at a place.
    pub fn snapped(&self, place: Vec2) -> Vec2 {
        if self.snap_size.is_some() { self.feet_in_cell_at(place) } else { place }
    }

    /// Where its feet are when the cell that holds a place is the top left one of its cells.
    pub fn feet_in_cell_at(&self, place: Vec2) -> Vec2 {
        place.floor() + 0.5 + self.feet_from_first_cell()
    }

    /// How far its feet are from the middle of the top left one of its cells. They are in the middle of the lowest row.
    pub fn feet_from_first_cell(&self) -> Vec2 {
        (self.snap_size.unwrap_or(IVec2::ONE) - 1).as_vec2() * vec2(0.5, 1.0)
    }

    /// How far below its feet one of its looks is drawn. A bitmap that is snapped to a cell lines up with the map's
    /// tiles, and so stands on the cell's bottom edge.
    pub fn sink_of(&self, look: &Look, picture: &Sprite) -> f32 {
        let is_fixture = self.snap_size.is_some() && !look.turns && look.layer == Layer::Standing;
        if is_fixture && picture.sheet.is_some() && picture.feet.is_none() { 0.5 } else { 0.0 }
    }

    fn first_child(&self, parent: StateId) -> Option<StateId> {
        self.chart.states().find(|&state| self.chart.parent(state) == Some(parent))
    }

    /// What it looks like at first, or else in any state.
    pub fn look(&self) -> Option<&Look> {
        let in_any_state = self.states.iter().flat_map(|state| &state.lasting);
        for line in self.initial_lasting().chain(in_any_state) {
            if let Lasting::Look(look) = &line.value {
                return Some(look);
            }
        }
        None
    }
}

/// A variable of which each actor has its own.
#[derive(Clone, Debug, PartialEq)]
pub struct LocalVariable {
    /// Its name in the quest.
    pub name: String,
    /// Its first value.
    pub start: Expr,
    /// Whether a placed actor keeps it across scenes and saves.
    pub is_saved: bool,
}

/// The way that an actor collides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// It jostles others.
    Walks,
    /// It jostles others, and in turns can be pushed a cell.
    Movable,
    /// It is never moved.
    Fixed,
    /// It meets only walls.
    Loose,
    /// It meets nothing.
    Floats,
}

impl Body {
    /// Whether other actors have to go round it.
    #[inline]
    pub fn takes_room(self) -> bool {
        matches!(self, Body::Walks | Body::Movable | Body::Fixed)
    }
}

/// What one state of a chart does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// The actions on entering it.
    pub enter: Actions,
    /// The actions on leaving it.
    pub exit: Actions,
    /// The ability that is cast on entering it.
    pub ability: Option<AbilityId>,
    /// The words that hold while it is active.
    pub lasting: Vec<Guarded<Lasting>>,
    /// Its `after` and `every` transitions.
    pub timers: Vec<TransitionId>,
}

/// What one transition of a chart waits for, and what it does.
#[derive(Clone, Debug, PartialEq)]
pub struct Transition {
    /// What sets it off.
    pub trigger: Trigger,
    /// The condition that must hold too.
    pub only_if: Option<Expr>,
    /// Whether it is among its kind's `always`, and so is never the one that the chart chooses.
    pub is_always: bool,
    /// The actions on taking it.
    pub actions: Actions,
    /// Where its word is written.
    pub span: Span,
    /// The parts of the condition, with the whole last, for showing why it does not hold.
    pub clauses: Vec<Clause>,
}

/// A part of a condition that has a value of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    /// The part as it is written.
    pub text: String,
    /// The part, compiled.
    pub value: Expr,
    /// Whether its value is true or false, and not a number.
    pub is_truth: bool,
}

/// What sets off a transition.
#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    /// An event.
    On {
        /// The event.
        event: EventId,
        /// The kind that its sender must be of.
        from: Option<KindId>,
    },
    /// The transition's condition coming to hold.
    When,
    /// Time passing in the state.
    Timer {
        /// The time.
        time: Expr,
        /// Whether it starts again each time that it runs out.
        repeats: bool,
    },
    /// The end of the state's ability or walk, or a final state inside it.
    Done,
}
