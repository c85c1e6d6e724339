//! Words that hold while a state does.

use super::Compiler;
use crate::line::Line;
use crate::tables::*;
use glam::{Vec2, vec2};

const MAX_HOTBAR: usize = 6;

impl Compiler<'_> {
    pub(super) fn lasting(&mut self, line: &Line) -> Guarded<Lasting> {
        let lasting = match line.name() {
            "sprite" => Lasting::Look(Look {
                sprite: self.id(line, "name"),
                scale: line.number("scale"),
                lift: line.number("lift"),
                opacity: self.amount(line, "opacity"),
                layer: line.choice("layer", &[Layer::Ground, Layer::Standing, Layer::Sky]),
                turns: line.switch("turns"),
            }),
            "pose" => Lasting::Pose(line.text("name").to_owned()),
            "move" => Lasting::Move(self.movement(line)),
            "hotbar" => {
                if let Some(extra) = line.all("abilities").nth(MAX_HOTBAR) {
                    self.faults.error(extra.span, format!("a hotbar holds at most {MAX_HOTBAR} abilities"));
                }
                Lasting::Hotbar { abilities: self.ids(line, "abilities"), shown: line.switch("shown") }
            }
            "talk" => Lasting::Talk { dialogue: self.id(line, "dialogue"), reach: line.number("reach") },
            "blocks" => Lasting::Blocks {
                size: vec2(line.number("width"), line.number("height")).as_ivec2(),
                solid: if line.switch("low") { Solid::Low } else { Solid::Wall },
            },
            "immune" => {
                let (damage, control) = line.choice("to", &[(true, true), (true, false), (false, true)]);
                Lasting::Immune { damage, control, arc: line.number("arc").to_radians() }
            }
            "reveal" => Lasting::Reveal(line.number("radius")),
            "fog" => Lasting::Fog { remembers: line.switch("remembers") },
            "ambient" => {
                let from = line.colour("colour");
                Lasting::Ambient { from, to: line.maybe_colour("to").unwrap_or(from), by: self.amount(line, "by") }
            }
            "motes" => Lasting::Motes(Motes {
                colour: line.colour("colour"),
                count: line.number("count") as u32,
                rise: line.number("rise"),
            }),
            "haze" => {
                let (drift, scale) = (vec2(line.number("drift"), -line.number("rise")), line.number("scale"));
                let haze = Haze { sprite: self.id(line, "name"), count: line.number("count") as u32, drift, scale };
                Lasting::Haze { haze, opacity: self.amount(line, "opacity") }
            }
            "omen" => Lasting::Omen { colour: line.colour("colour"), by: self.amount(line, "by") },
            "cinema" => Lasting::Cinema { zoom: line.number("zoom") },
            "music" => Lasting::Music(self.id(line, "name")),
            "camera" => Lasting::Camera { place: self.place(line, "place"), pull: line.number("pull") },
            "objective" => Lasting::Objective {
                text: self.wording(line, "text"),
                at: self.maybe_place(line, "at"),
                optional: line.switch("optional"),
            },
            "defeat" => Lasting::Defeat(self.wording(line, "text")),
            _ => Lasting::Widget(self.phrase(line)),
        };
        self.guarded(line, lasting)
    }

    fn movement(&mut self, line: &Line) -> Move {
        use Gait::*;
        Move {
            how: line.choice("how", &[Steer, Pointer, Go, Chase, Follow, Flee, Wander, Drift, Still]),
            to: self.maybe_place(line, "to"),
            speed: self.maybe_amount(line, "speed"),
            keep: line.number("keep"),
            glide: line.number("glide"),
            axes: line.choice("axis", &[Vec2::ONE, Vec2::X, Vec2::Y]),
            diagonals: line.switch("diagonals"),
            within: self.maybe_id(line, "within"),
        }
    }
}
