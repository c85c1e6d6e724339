//! Kinds of actor: stats, a chart, and what each of its states means.

use super::*;
use wickmoor_chart::{Chart, StateId};

#[derive(Clone, Debug, PartialEq)]
pub struct ActorKind {
    pub name: String,
    /// For a director, a prop, or a placed actor with lines of its own: the scene that it is made for.
    pub scene: Option<SceneId>,
    pub template: bool,
    /// This kind and all that it extends.
    pub lineage: Vec<KindId>,
    /// In the order of [`Stat::ALL`].
    pub stats: [Expr; 8],
    /// The radius, in tiles.
    pub size: f32,
    pub side: Option<SideId>,
    pub body: Body,
    /// Seconds.
    pub lingers: f32,
    pub vars: Vec<(String, Expr)>,
    pub chart: Chart,
    /// Beside the chart's states.
    pub states: Vec<State>,
    /// Beside the chart's transitions.
    pub transitions: Vec<Transition>,
    /// The events that some transition answers; others need not be delivered.
    pub hears: Vec<EventId>,
    /// Whether any state waits on a condition, or blocks tiles; most actors can skip that work each tick.
    pub watches: bool,
    pub can_block: bool,
}

impl ActorKind {
    /// The lasting words of its first states, innermost first, as far as can be told without playing.
    pub fn at_first(&self) -> impl Iterator<Item = &Guarded<Lasting>> {
        let inner = |&state: &StateId| self.chart.states().find(|&other| self.chart.parent(other) == Some(state));
        let states: Vec<StateId> = std::iter::successors(Some(StateId::ROOT), inner).collect();
        let mut lines: Vec<_> = states.iter().rev().flat_map(|state| &self.states[state.index()].lasting).collect();
        lines.sort_by_key(|line| line.only_if.is_some());
        lines.into_iter()
    }

    pub fn look(&self) -> Option<&Look> {
        let lines = self.at_first().chain(self.states.iter().flat_map(|state| &state.lasting));
        lines.into_iter().find_map(|line| if let Lasting::Look(look) = &line.it { Some(look) } else { None })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Walks,
    Movable,
    Fixed,
    Loose,
    Floats,
}

impl Body {
    pub fn takes_room(self) -> bool {
        matches!(self, Body::Walks | Body::Movable | Body::Fixed)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub enter: Actions,
    pub exit: Actions,
    pub ability: Option<AbilityId>,
    pub lasting: Vec<Guarded<Lasting>>,
    /// This state's `after` and `every` transitions.
    pub timers: Vec<wickmoor_chart::TransitionId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Transition {
    pub trigger: Trigger,
    pub only_if: Option<Expr>,
    pub actions: Actions,
    /// Where it is written: the file's place among the quest's, and the byte.
    pub written: (usize, usize),
    /// The condition's parts, the whole last, for showing why it does not hold.
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    pub text: String,
    pub value: Expr,
    pub is_truth: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    On { event: EventId, from: Option<KindId> },
    When,
    Timer { time: Expr, repeats: bool },
    Done,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Lasting {
    Look(Look),
    Pose(String),
    Move(Move),
    Hotbar {
        abilities: Vec<AbilityId>,
        shown: bool,
    },
    Talk {
        dialogue: DialogueId,
        reach: f32,
    },
    Blocks {
        size: glam::IVec2,
        solid: Solid,
    },
    Immune {
        damage: bool,
        control: bool,
        arc: f32,
    },
    Reveal(f32),
    Fog {
        remembers: bool,
    },
    Ambient {
        from: Colour,
        to: Colour,
        by: Expr,
    },
    Motes(Motes),
    Haze {
        haze: Haze,
        opacity: Expr,
    },
    Omen {
        colour: Colour,
        by: Expr,
    },
    Cinema {
        zoom: f32,
    },
    Music(MusicId),
    Camera {
        place: Place,
        pull: f32,
    },
    Objective {
        text: Wording,
        at: Option<Place>,
        optional: bool,
    },
    Defeat(Wording),
    /// Any word that only the HUD needs to understand.
    Widget(Phrase),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub sprite: SpriteId,
    pub scale: f32,
    pub lift: f32,
    pub opacity: Expr,
    pub layer: Layer,
    pub turns: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Ground,
    Standing,
    Sky,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motes {
    pub colour: Colour,
    pub count: u32,
    pub rise: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haze {
    pub sprite: SpriteId,
    pub count: u32,
    /// Tiles a second.
    pub drift: glam::Vec2,
    pub scale: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub how: Gait,
    pub to: Option<Place>,
    pub speed: Option<Expr>,
    pub keep: f32,
    /// Seconds.
    pub glide: f32,
    /// 1 on each axis that is free.
    pub axes: glam::Vec2,
    pub diagonals: bool,
    pub within: Option<MarkerId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Steer,
    Pointer,
    Go,
    Chase,
    Follow,
    Flee,
    Wander,
    Drift,
    Still,
}
