//! What the rules tell the outside. Nothing in the rules depends on these being read.

use crate::fault::Fault;
use crate::message::Message;
use crate::stage::{ActorId, Stage, Zone};
use glam::Vec2;
use wickmoor_chart::{StateId, TransitionId};
use wickmoor_quest::tables::{AbilityId, Colour, ItemId, KindId, SoundId, SpriteId};

/// The list that a tick adds its events to.
pub type Events = Vec<Event>;

/// Something that happened in a tick, for the view, the sound, the saves or a tool to react to.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Progress that is worth saving has changed.
    Save,
    /// The player chose to go back to the main menu.
    Quit,
    /// The quest ran away with itself and was cut off.
    Fault(Fault),
    /// The hero arrived in a scene, or on a floor.
    Arrived,
    /// A moment that may have a sound.
    Cue(Cue),
    /// A `sound` action ran.
    Sound {
        /// The sound to play.
        sound: SoundId,
        /// Where it comes from, unless it comes from the hero or the scene.
        position: Option<Vec2>,
    },
    /// An actor was hurt or healed, or blocked a blow.
    Health {
        /// The actor.
        actor: ActorId,
        /// Where it stands.
        position: Vec2,
        /// The points gained. It is below 0 for damage, and 0 for a blow that was blocked.
        change: f32,
        /// Whether the actor is the hero.
        is_hero: bool,
    },
    /// An actor died at this position.
    Died(Vec2),
    /// The hero, or an enemy of the hero's, took a blow.
    Harm(Harm),
    /// The player gave this answer in a dialogue.
    Chose(Message),
    /// The hero began to cast this ability.
    Used(AbilityId),
    /// An actor entered a state of its chart.
    Entered {
        /// The actor's kind.
        kind: KindId,
        /// The state.
        state: StateId,
    },
    /// A transition's moment came. Only a world with tracing enabled reports this.
    Trace(Trace),
    /// A zone struck, or pulsed.
    Blast(Zone),
    /// A `burst` action ran.
    Burst {
        /// Its centre.
        position: Vec2,
        /// Its colour.
        colour: Colour,
        /// Its size, in tiles.
        size: f32,
        /// Whether it is a ring in place of sparks.
        ripple: bool,
    },
    /// A `shake` action ran, with this strength from 0 to 1.
    Shake(f32),
    /// A `give` was announced, or found too little room.
    Gift(Gift),
    /// A `banner` action ran.
    Banner {
        /// The large line.
        title: Message,
        /// The small line.
        text: Message,
        /// The picture beside them.
        icon: Option<SpriteId>,
    },
}

/// What came of a `give`.
#[derive(Clone, Debug, PartialEq)]
pub struct Gift {
    /// The item.
    pub item: ItemId,
    /// What it is for.
    pub about: Message,
    /// How many the player got.
    pub count: u32,
    /// How many there was no room for.
    pub left_over: u32,
    /// Whether the item has just gone on a button.
    pub has_new_button: bool,
}

/// A report of what became of a transition whose moment had come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    /// The actor whose chart was running.
    pub actor: ActorId,
    /// That actor's kind.
    pub kind: KindId,
    /// The transition, in that kind's chart.
    pub transition: TransitionId,
    /// What became of it.
    pub verdict: Verdict,
}

/// What became of a transition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It was taken.
    Taken,
    /// Its `if=` did not hold.
    Refused,
    /// It could have been taken, but this other transition came first.
    Beaten(TransitionId),
}

/// A blow on the hero or on an enemy of the hero's, reported so that a playtest can keep count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Harm {
    /// Whether the hero took the blow.
    pub on_hero: bool,
    /// The health lost. It is 0 for an actor that has no health.
    pub amount: f32,
    /// The ability that struck, if one did.
    pub ability: Option<AbilityId>,
    /// The kind of actor that dealt the blow, if that actor is still there.
    pub by: Option<KindId>,
}

/// A moment that every quest has. It plays the quest's sound of the same name, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// A menu's cursor moved.
    MenuMove,
    /// A choice was picked.
    MenuPick,
    /// The player went back in a menu.
    MenuBack,
    /// A line of dialogue appeared.
    Talk,
    /// The hero took a step.
    Step,
    /// The hero pushed something by a cell.
    Push,
    /// The hero lifted something.
    Lift,
    /// The hero threw something.
    Throw,
    /// An actor fell into a pit.
    Fall,
    /// An actor hopped over a ledge.
    Hop,
    /// The hero went through a door.
    Door,
    /// The hero went down to the next floor.
    Stairs,
    /// A checkpoint was reached.
    Checkpoint,
    /// The player was given an item, with an announcement.
    Item,
    /// A medal was earned.
    Medal,
    /// A trial ended, and its reward was given.
    Reward,
    /// A trial or the game was won.
    Victory,
    /// A trial or the game was lost.
    Defeat,
    /// The player asked for something that cannot be done.
    Denied,
    /// An actor other than the hero was hurt.
    Hit,
    /// The hero was hurt.
    Hurt,
    /// A blow was blocked.
    Block,
    /// An actor died.
    Perish,
}

impl Cue {
    /// The name of the sound that a quest declares for this cue.
    pub fn sound_name(self) -> &'static str {
        match self {
            Cue::MenuMove => "menu-move",
            Cue::MenuPick => "menu-pick",
            Cue::MenuBack => "menu-back",
            Cue::Talk => "talk",
            Cue::Step => "step",
            Cue::Push => "push",
            Cue::Lift => "lift",
            Cue::Throw => "throw",
            Cue::Fall => "fall",
            Cue::Hop => "hop",
            Cue::Door => "door",
            Cue::Stairs => "stairs",
            Cue::Checkpoint => "checkpoint",
            Cue::Item => "item",
            Cue::Medal => "medal",
            Cue::Reward => "reward",
            Cue::Victory => "victory",
            Cue::Defeat => "defeat",
            Cue::Denied => "denied",
            Cue::Hit => "hit",
            Cue::Hurt => "hurt",
            Cue::Block => "block",
            Cue::Perish => "perish",
        }
    }
}

/// Adds a fault to the events, unless it has already been reported in this scene.
pub(crate) fn report_fault(stage: &mut Stage, events: &mut Events, fault: Fault) {
    if stage.runaways.note(&fault, stage.ticks_since_arrival) {
        events.push(Event::Fault(fault));
    }
}
