//! How actors and the scene look.

use crate::World;
use crate::actor::{Actor, first_lasting};
use crate::eval::{Context, Reader};
use crate::stage::{DIRECTOR, HERO};
use wickmoor_quest::tables::*;

/// Frames that a pose is held after the moment itself.
const HURT_FRAMES: u64 = 12;
const ATTACK_FRAMES: u64 = 14;
const MAX_HAZES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    Idle,
    Move,
    Windup,
    Attack,
    Hurt,
    Dead,
}

impl Pose {
    /// As a quest writes them, in order.
    pub const NAMES: [&str; 6] = ["idle", "move", "windup", "attack", "hurt", "dead"];

    pub fn name(self) -> &'static str {
        Pose::NAMES[self as usize]
    }
}

pub struct Figure<'a> {
    pub actor: &'a Actor,
    pub look: &'a Look,
    pub opacity: f32,
    pub pose: Pose,
    pub named_pose: Option<&'a str>,
    /// With the seconds it has left.
    pub shield: Option<(SpriteId, f32)>,
    pub stunned: bool,
    /// It shows a gauge of its own on the HUD.
    pub has_bar: bool,
}

pub struct Mood {
    pub ambient: Colour,
    pub motes: Option<Motes>,
    /// Each with its opacity.
    pub hazes: Vec<(Haze, f32)>,
    pub music: Option<MusicId>,
    /// Where fog is cleared from, and how far; `None` if there is no fog.
    pub eyes: Option<Vec<(crate::actor::ActorId, f32)>>,
}

impl World {
    #[doc(hidden)]
    pub fn figures<'a>(&'a self, q: &'a Tables) -> impl Iterator<Item = Figure<'a>> {
        let (stage, mut reader) = (&self.stage, Reader::new(self, q));
        stage.actors.iter().enumerate().filter_map(move |(n, actor)| {
            let look = first_lasting!(reader, n, Lasting::Look(look) => look)?;
            let within = |moment: Option<u64>, frames| moment.is_some_and(|at| stage.frames < at + frames);
            let pose = match actor.casting {
                _ if actor.died_at.is_some() => Pose::Dead,
                Some(casting) if stage.time < casting.release => Pose::Windup,
                Some(casting) if casting.dash_at(stage.time).is_some() => Pose::Attack,
                _ if within(actor.acted_at, ATTACK_FRAMES) => Pose::Attack,
                _ if within(actor.hurt_at, HURT_FRAMES) => Pose::Hurt,
                _ if actor.velocity.length() > 0.2 && self.overlay.is_none() => Pose::Move,
                _ => Pose::Idle,
            };
            let left = |until: u64| until.saturating_sub(stage.time) as f32 / TICKS as f32;
            Some(Figure {
                actor,
                look,
                opacity: reader.number(&look.opacity, &Context::of(actor, n)).clamp(0.0, 1.0),
                pose,
                named_pose: first_lasting!(reader, n, Lasting::Pose(name) => &name[..]),
                shield: actor.shields.iter().find_map(|shield| Some((shield.sprite?, left(shield.until)))),
                stunned: actor.stunned_until > stage.time,
                has_bar: first_lasting!(reader, n, Lasting::Widget(Phrase { word: "bar", .. }) => ()).is_some(),
            })
        })
    }

    #[doc(hidden)]
    pub fn mood<'q>(&'q self, q: &'q Tables) -> Mood {
        let (actors, mut reader) = (&self.stage.actors, Reader::new(self, q));
        // Any living actor may set the mood, and the latest to arrive wins over the scene.
        macro_rules! latest {
            ($pattern:pat => $result:expr) => {
                (0..actors.len()).rev().filter(|&n| n == HERO || actors[n].is_alive()).find_map(|n| first_lasting!(reader, n, $pattern => (n, $result)))
            };
        }
        let ambient = latest!(Lasting::Ambient { from, to, by } => (from, to, by));
        let foggy = first_lasting!(reader, DIRECTOR, Lasting::Fog { .. } => ()).is_some();
        let eye = |n: usize| first_lasting!(reader, n, Lasting::Reveal(radius) => (actors[n].id, *radius));
        let eyes = foggy.then(|| (0..actors.len()).filter_map(eye).collect());
        let haze =
            |it: &'q Lasting, _| if let Lasting::Haze { haze, opacity } = it { Some((*haze, opacity)) } else { None };
        let mut hazes = Vec::new();
        for (n, actor) in actors.iter().enumerate() {
            for (haze, opacity) in Reader::new(self, q).lasting(n, haze).take(MAX_HAZES - hazes.len()) {
                hazes.push((haze, reader.number(opacity, &Context::of(actor, n)).clamp(0.0, 1.0)));
            }
        }
        Mood {
            ambient: ambient.map_or(Colour::ONE, |(n, (from, to, by))| {
                from.lerp(*to, reader.number(by, &Context::of(&actors[n], n)).clamp(0.0, 1.0))
            }),
            motes: latest!(Lasting::Motes(motes) => *motes).map(|(_, motes)| motes),
            hazes,
            music: latest!(Lasting::Music(music) => *music).map(|(_, music)| music),
            eyes,
        }
    }
}
