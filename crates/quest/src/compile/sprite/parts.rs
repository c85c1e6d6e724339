//! The lines that animate and light a sprite, and the groups of an SVG that show it from different sides.

use super::svg::SvgGroup;
use crate::compile::compiler::Compiler;
use crate::line::{Argument, Line};
use crate::tables::{Direction, Ease, Light, PartMotion, PoseName, Sprite, SpritePart, Sway};
use crate::words::kinds::Plain;
use crate::words::{part, sprite};
use glam::{Vec2, vec2};
use std::collections::BTreeSet;

/// At most this many of an SVG's groups are taken for views by their names.
const MAX_VIEW_GROUPS: usize = 256;

/// A group whose name is a pose.
pub(super) struct View<'a> {
    group: &'a SvgGroup,
    pose: PoseName,
}

impl Compiler<'_> {
    /// Gives each of a declaration's parts the id of the group that it names, by its id or else by its label.
    pub(super) fn find_parts(&mut self, sprite: &mut Sprite, line: &Line, groups: &[SvgGroup]) {
        for (part, part_line) in sprite.parts.iter_mut().zip(line.each::<sprite::Part>()) {
            let Some(name) = part_line.id().text() else { continue };
            let labelled = || groups.iter().find(|group| group.label.as_deref() == Some(name));
            if let Some(group) = groups.iter().find(|group| group.id == name).or_else(labelled) {
                part.id.clone_from(&group.id);
            } else {
                let known = groups.iter().flat_map(SvgGroup::names);
                let fault = self.faults.no_such(part_line.id().span(), "top-level group", name, known);
                self.faults.add_error(fault);
            }
        }
    }
}

/// Marks the parts that are views of the figure, and lists their poses.
///
/// If some parts are posed by a direction alone, those are the views, and the others follow the one that is chosen.
pub(super) fn find_views(sprite: &mut Sprite, groups: &[SvgGroup]) {
    for View { group, pose } in views_among(groups, sprite) {
        let index = sprite.parts.iter().position(|part| part.id == group.id).unwrap_or(sprite.parts.len());
        if index == sprite.parts.len() {
            sprite.parts.push(SpritePart { id: group.id.clone(), ..SpritePart::default() });
        }
        let part = &mut sprite.parts[index];
        if part.poses.is_empty() && part.unless.is_empty() {
            part.poses.push(pose);
            part.is_view = true;
        }
    }
    let has_direction_alone = |part: &SpritePart| part.poses.iter().any(PoseName::is_direction_alone);
    let goes_by_directions_alone = sprite.parts.iter().any(has_direction_alone);
    // If no part shows the figure from the side, the plain parts do, and a part such as `pose="up"` only adds to them.
    let is_sideways = |direction| !matches!(direction, Direction::Up | Direction::Down);
    let has_side_view =
        |part: &SpritePart| part.is_view || part.poses.iter().any(|pose| pose.direction.is_some_and(is_sideways));
    if !sprite.parts.iter().any(has_side_view) {
        return;
    }
    let mut listed = BTreeSet::new();
    for part in &mut sprite.parts {
        if goes_by_directions_alone {
            part.is_view = has_direction_alone(part);
        } else {
            part.is_view |= part.poses.iter().any(|pose| pose.direction.is_some());
        }
        if part.is_view {
            sprite.views.extend(part.poses.iter().filter(|pose| listed.insert(pose.written.clone())).cloned());
        }
    }
}

/// The groups that are named for poses, if they are plainly views of a figure, and not its limbs.
pub(super) fn views_among<'a>(groups: &'a [SvgGroup], sprite: &Sprite) -> Vec<View<'a>> {
    let view_of = |group: &'a SvgGroup| {
        let mut poses = group.names().map(|name| PoseName::parse(name, &sprite.asked_poses));
        poses.find(|pose| pose.is_direction_alone() || pose.is_built_in_action()).map(|pose| View { group, pose })
    };
    let mut views: Vec<View> = groups.iter().filter_map(view_of).take(MAX_VIEW_GROUPS).collect();
    if views.iter().any(|view| view.pose.direction.is_some() && !view.pose.is_direction_alone()) {
        views.retain(|view| !view.pose.is_direction_alone());
        return views;
    }
    views.retain(|view| view.pose.is_direction_alone());
    if are_sides_of_figure(&views, groups, sprite) { views } else { Vec::new() }
}

/// Whether groups that are named by a direction alone are views. A house has a front and a back too, and so has a bush.
fn are_sides_of_figure(views: &[View], groups: &[SvgGroup], sprite: &Sprite) -> bool {
    let place_of = |direction| views.iter().position(|view| view.pose.direction == Some(direction));
    let Some(front) = place_of(Direction::Down) else { return false };
    let Some(back) = place_of(Direction::Up) else { return false };
    let has_name = |name: &str| views.iter().any(|view| view.pose.is_called(name));
    let has_side = place_of(Direction::Left).or(place_of(Direction::Right)).is_some();
    if has_side && (has_name("side") || has_name("up") || has_name("north")) {
        return true;
    }
    if views.iter().any(|view| sprite.parts.iter().any(|part| part.id == view.group.id)) {
        return false;
    }
    let is_shadow = |group: &SvgGroup| group.names().any(|name| name.to_lowercase().contains("shadow"));
    let are_all_there_is = groups.iter().filter(|group| !group.holds_all && !is_shadow(group)).count() == views.len();
    // The back of a bush would never be painted over its front.
    let is_back_on_top = has_name("back") && back > front;
    views.iter().any(|view| view.group.is_hidden) || (are_all_there_is && (sprite.is_figure || is_back_on_top))
}

fn pose_names(argument: Argument<Plain>, asked_poses: &[String]) -> Vec<PoseName> {
    argument.text_or_empty().split_whitespace().map(|name| PoseName::parse(name, asked_poses)).collect()
}

pub(super) fn part(line: sprite::Part, asked_poses: &[String]) -> SpritePart {
    SpritePart {
        id: line.id().text_or_empty().to_owned(),
        pivot: vec2(line.pivot_x(), line.pivot_y()),
        unlit: line.unlit(),
        poses: pose_names(line.pose(), asked_poses),
        is_view: false,
        unless: pose_names(line.unless(), asked_poses),
        motions: line.lines.iter().filter_map(|inner| motion(inner, asked_poses)).collect(),
    }
}

fn motion(line: &Line, asked_poses: &[String]) -> Option<PartMotion> {
    let sway = match part::Any::of(line)? {
        part::Any::Swing(swing) => Sway::Swing(swing.amount().to_radians()),
        part::Any::Bob(bob) => Sway::Slide(Vec2::NEG_Y * bob.amount()),
        part::Any::Shift(shift) => Sway::Slide(Vec2::X * shift.amount()),
        part::Any::Pulse(pulse) => Sway::Pulse(pulse.amount()),
        part::Any::Spin(spin) => Sway::Spin(spin.amount()),
        part::Any::Flicker(flicker) => Sway::Flicker(flicker.amount()),
        part::Any::Frame(frame) => Sway::Frame { index: (frame.amount() - 1.0) as u32, of: frame.of() },
        part::Any::Hold(hold) => {
            Sway::Hold { angle: hold.angle().to_radians(), offset: vec2(hold.x(), hold.y()), scale: hold.scale() }
        }
        part::Any::Ease(ease) => Sway::Ease(Ease {
            angle: ease.angle().to_radians(),
            offset: vec2(ease.x(), ease.y()),
            scale: ease.scale(),
            opacity: ease.opacity(),
            delay_seconds: ease.after(),
            is_reversed: ease.from(),
        }),
    };
    let shared = part::Shared(line);
    let poses = pose_names(shared.pose(), asked_poses);
    Some(PartMotion { sway, period: shared.period(), phase: shared.phase(), poses })
}

pub(super) fn light(line: sprite::Light, asked_poses: &[String]) -> Light {
    Light {
        colour: line.colour(),
        radius: line.radius(),
        glow: line.glow(),
        at: vec2(line.x(), line.y()),
        flicker: line.flicker(),
        poses: pose_names(line.pose(), asked_poses),
    }
}
