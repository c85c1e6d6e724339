//! Facing, sight and patrols.

use super::compiler::Compiler;
use super::map_files::MapFile;
use super::map_nodes::{as_field, given_property, text};
use super::spelling::folded;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::line::{Line, TypedLine};
use crate::tables::{Action, Direction, Faces, Gait, MarkerId, Patrol, SightCone, Turn};
use crate::vocabulary::NameKind;
use crate::words::{action, lasting, scene, stat};
use wickmoor_syntax::{Entry, clip};
use wickmoor_tilemap::MapObject;

impl Compiler<'_> {
    /// The ways that an actor can face.
    pub(super) fn faces(&mut self, actor: &Line) -> Faces {
        let Some(line) = actor.find::<stat::Faces>() else { return Faces::Freely };
        if let Some(fault) = fault_of(&line) {
            self.faults.add_error(fault);
        }
        if line.ways() == 8 { Faces::EightWays } else { Faces::FourWays }
    }

    pub(super) fn face(&mut self, line: action::Face) -> Action {
        let turn = self.optional_place(line.to()).map_or(Turn::Way(line.way()), Turn::Towards);
        Action::Face { turn, who: self.who(line.who()) }
    }

    /// The round that a `move` walks.
    pub(super) fn patrol(&mut self, line: lasting::Move) -> Patrol {
        let span = line.route().span();
        let written = line.route().text_or_empty();
        if let Some(fault) = fault_of(&line) {
            self.faults.add_error(fault);
        }
        let mut route = Vec::new();
        let mut offset = 0;
        for piece in written.split_inclusive(char::is_whitespace) {
            let name = piece.trim_end();
            if !name.is_empty() && self.faults.spend_work(span, 1) {
                self.mention_at(NameKind::Marker, name, span, offset);
                route.extend(self.look_up(NameKind::Marker, name, span).map(MarkerId::from));
            }
            offset += piece.len();
        }
        Patrol { route, pause_seconds: line.pause(), turns_back: line.back() }
    }

    /// The field `facing=` for an object that has that property, unless its actor has a variable of that name.
    pub(super) fn facing_field(&mut self, object: &MapObject, actor: &Line, map: &MapFile) -> Option<Entry> {
        let property = given_property(object, scene::Place::FACING)?;
        if actor.each::<stat::Var>().any(|var| folded(var.name().text_or_empty()) == scene::Place::FACING) {
            return None;
        }
        let way = Direction::named(&property.value);
        if way.is_none() && self.trail.ignored_properties.insert((map.file, property.name.clone())) {
            let message = format!(
                "the property `{}` is ignored: `{}` is no way to face; write one such as `up`, `left` or `down-right`",
                clip(&property.name),
                clip(&property.value)
            );
            self.faults.warn(map.span(&property.span), Code::UNUSED_OBJECT, message);
        }
        Some(as_field(scene::Place::FACING, text(way?.name(), &property.span)))
    }
}

pub(super) fn sight_cone(line: lasting::Sight) -> SightCone {
    SightCone { radius: line.radius(), arc: line.arc().to_radians(), is_shown: line.shown(), colour: line.colour() }
}

/// The mistake in a `faces` or a `move` whose values are each of the right kind, if it has one.
pub(super) fn fault_of(line: &Line) -> Option<Fault> {
    if let Some(faces) = stat::Faces::of(line) {
        let message = "an actor faces 4 or 8 ways; to let it face any way, leave this out";
        return (!matches!(faces.ways(), 4 | 8)).then(|| Fault::new(faces.ways_span(), Code::WRONG_VALUE, message));
    }
    let movement = lasting::Move::of(line)?;
    let route = movement.route();
    if movement.how() == Gait::Patrol {
        let message = "a patrol needs markers to walk to; add them, as in `move \"patrol\" route=\"gate well\"`";
        route.text_or_empty().trim().is_empty().then(|| Fault::new(route.span(), Code::MISSING_VALUE, message))
    } else {
        let message = "only `move \"patrol\"` walks a route; use that, or remove this";
        route.is_given().then(|| Fault::new(route.span(), Code::WRONG_VALUE, message))
    }
}
