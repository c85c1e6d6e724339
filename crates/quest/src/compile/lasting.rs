//! Words that hold while a state does.

use super::compiler::Compiler;
use super::facing::sight_cone;
use super::handling::pushable;
use crate::diagnostic::Code;
use crate::line::Line;
use crate::tables::{Bar, Counter, Guarded, Haze, Icons, Lasting, Look, Motes, Move, Solid, Widget};
use crate::words::choices::{FreeAxes, Harm};
use crate::words::lasting::{self, Any};
use glam::{IVec2, Vec2, uvec2, vec2};

const MAX_HOTBAR: usize = 6;

impl Compiler<'_> {
    /// A lasting word, with its condition. It is `None` for any other line.
    pub(super) fn guarded_lasting(&mut self, line: &Line) -> Option<Guarded<Lasting>> {
        let lasting = self.lasting(Any::of(line)?);
        Some(self.guarded(lasting::Shared(line).r#if(), lasting))
    }

    fn lasting(&mut self, line: Any) -> Lasting {
        match line {
            Any::Sprite(sprite) => Lasting::Look(self.look(sprite)),
            Any::Pose(pose) => Lasting::Pose(pose.name().text_or_empty().to_owned()),
            Any::Move(movement) => Lasting::Move(self.movement(movement)),
            Any::Hotbar(hotbar) => self.hotbar(hotbar),
            Any::Dodge(dodge) => Lasting::Dodge { ability: self.id(dodge.ability()), shown: dodge.shown() },
            Any::Talk(talk) => Lasting::Talk { dialogue: self.id(talk.dialogue()), reach: talk.reach() },
            Any::Blocks(blocks) => Lasting::Blocks {
                size: uvec2(blocks.width(), blocks.height()).as_ivec2(),
                solid: if blocks.low() { Solid::Low } else { Solid::Wall },
            },
            Any::Pushable(line) => pushable(line),
            Any::Liftable(liftable) => self.liftable(liftable),
            Any::Immune(immune) => Lasting::Immune {
                damage: immune.to() != Harm::Control,
                control: immune.to() != Harm::Damage,
                arc: immune.arc().to_radians(),
            },
            Any::Sight(sight) => Lasting::Sight(sight_cone(sight)),
            Any::Reveal(reveal) => Lasting::Reveal { radius: reveal.radius() },
            Any::Pin(pin) => Lasting::Pin { icon: self.id(pin.icon()), is_known: pin.known() },
            Any::Fog(fog) => Lasting::Fog { remembers: fog.remembers() },
            Any::Ambient(ambient) => Lasting::Ambient {
                from: ambient.colour(),
                to: ambient.to().unwrap_or(ambient.colour()),
                by: self.amount(ambient.by()),
            },
            Any::Motes(motes) => {
                Lasting::Motes(Motes { colour: motes.colour(), count: motes.count(), rise: motes.rise() })
            }
            Any::Haze(haze) => self.haze(haze),
            Any::Omen(omen) => Lasting::Omen { colour: omen.colour(), by: self.amount(omen.by()) },
            Any::Cinema(cinema) => Lasting::Cinema { zoom: cinema.zoom() },
            Any::Music(music) => Lasting::Music(self.id(music.name())),
            Any::Camera(camera) => Lasting::Camera { place: self.place(camera.place()), pull: camera.pull() },
            Any::Objective(objective) => Lasting::Objective {
                text: self.wording(objective.text()),
                at: self.optional_place(objective.at()),
                optional: objective.optional(),
            },
            Any::Defeat(defeat) => Lasting::Defeat(self.wording(defeat.text())),
            Any::Counter(counter) => Lasting::Widget(Widget::Counter(self.counter(counter))),
            Any::Bar(bar) => Lasting::Widget(Widget::Bar(self.bar(bar))),
            Any::Tally(tally) => Lasting::Widget(Widget::Tally(self.id(tally.item()))),
            Any::Icons(icons) => Lasting::Widget(Widget::Icons(self.icons(icons))),
        }
    }

    fn look(&mut self, line: lasting::Sprite) -> Look {
        Look {
            sprite: self.id(line.name()),
            scale: line.scale(),
            lift: line.lift(),
            opacity: self.amount(line.opacity()),
            layer: line.layer(),
            turns: line.turns(),
            // `fit_to_cells` gives it its size, once all of the actor's lines are known.
            tiled_over: line.tiled().then_some(IVec2::ONE),
        }
    }

    fn movement(&mut self, line: lasting::Move) -> Move {
        Move {
            gait: line.how(),
            to: self.optional_place(line.to()),
            speed: self.optional_amount(line.speed()),
            keep: line.keep(),
            glide_seconds: line.glide(),
            axes: match line.axis() {
                FreeAxes::Both => Vec2::ONE,
                FreeAxes::X => Vec2::X,
                FreeAxes::Y => Vec2::Y,
            },
            diagonals: line.diagonals(),
            within: self.optional_id(line.within()),
            patrol: self.patrol(line),
        }
    }

    fn hotbar(&mut self, line: lasting::Hotbar) -> Lasting {
        if let Some(extra) = line.abilities().all().nth(MAX_HOTBAR) {
            let message = format!("a hotbar holds at most {MAX_HOTBAR} abilities");
            self.faults.error(extra.span(), Code::EXTRA_VALUE, message);
        }
        Lasting::Hotbar { abilities: self.ids(line.abilities()), shown: line.shown() }
    }

    fn haze(&mut self, line: lasting::Haze) -> Lasting {
        let drift = vec2(line.drift(), -line.rise());
        let haze = Haze { sprite: self.id(line.name()), count: line.count(), drift, scale: line.scale() };
        Lasting::Haze { haze, opacity: self.amount(line.opacity()) }
    }

    fn counter(&mut self, line: lasting::Counter) -> Counter {
        Counter { label: self.text(line.label()), text: self.wording(line.text()) }
    }

    fn bar(&mut self, line: lasting::Bar) -> Bar {
        Bar {
            label: self.text(line.label()),
            amount: self.amount(line.amount()),
            of: self.amount(line.of()),
            colour: line.colour(),
            wide: line.wide(),
            figures: line.figures(),
            parts: line.parts(),
            full: self.optional_id(line.full()),
            empty: self.optional_id(line.empty()),
        }
    }

    fn icons(&mut self, line: lasting::Icons) -> Icons {
        Icons {
            amount: self.amount(line.amount()),
            of: self.amount(line.of()),
            full: self.id(line.full()),
            empty: self.optional_id(line.empty()),
            parts: line.parts(),
        }
    }
}
