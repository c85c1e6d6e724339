//! What stands on the map: actors, props, markers, regions, doors, and Tiled's objects.

use super::MapEditor;
use super::paint::{Touch, touches};
use super::plan::{Plan, scene_lines};
use super::scenes::playable;
use super::tools::Tool;
use crate::desk::{Desk, Go};
use crate::project::{Project, free_name};
use crate::theme::*;
use eframe::egui::{Key, Modifiers, PointerButton, Response, ScrollArea, Ui};
use glam::{Vec2, vec2};
use wickmoor_quest::outline::{Address, Item, quoted};
use wickmoor_quest::tables::{Expr, Layer, Look, Tables};
use wickmoor_quest::vocabulary::Value;

/// Points within which a click takes hold of something.
const REACH: f32 = 10.0;

#[derive(Clone, PartialEq)]
pub(super) enum Origin {
    Line(Address),
    /// A sheet of the plan, and one of its objects.
    Object(usize, usize),
}

pub(super) struct Thing {
    pub origin: Origin,
    pub name: String,
    /// Its feet or, if it has a size, its top left corner.
    pub at: Vec2,
    pub size: Vec2,
    pub look: Option<Look>,
    pub leads_to: Option<String>,
    /// One of Tiled's tile objects.
    is_picture: bool,
}

impl Thing {
    pub(super) fn can_resize(&self) -> bool {
        !self.is_picture && self.size != Vec2::ZERO
    }
}

/// A drag, of something or of a new region.
pub(super) struct Grip {
    pub thing: Option<Origin>,
    pub from: Vec2,
    pub to: Vec2,
    by_corner: bool,
}

pub(super) fn look_of(q: &Tables, word: &str, name: &str) -> Option<Look> {
    let prop = |sprite| Look {
        sprite,
        scale: 1.0,
        lift: 0.0,
        opacity: Expr::Number(1.0),
        layer: Layer::Standing,
        turns: false,
    };
    match word {
        "place" => q.kinds.iter().find(|kind| kind.scene.is_none() && kind.name == name)?.look().cloned(),
        _ => q.sprite_named(name).map(prop),
    }
}

fn pair(line: &Item, [x, y]: [&str; 2]) -> Vec2 {
    vec2(line.number(x).unwrap_or(0.0), line.number(y).unwrap_or(0.0))
}

pub(super) fn set_pair(project: &mut Project, line: &Address, parts: [&str; 2], to: Vec2) -> Result<(), String> {
    let tidy = |number: f32| Value::Number((f64::from(number) * 100.0).round() / 100.0);
    parts.into_iter().zip(to.to_array()).try_for_each(|(part, number)| project.set_values(line, part, &[tidy(number)]))
}

pub(super) fn things(desk: &Desk, plan: &Plan, scene: &str) -> Vec<Thing> {
    let (outlines, Some(q)) = (desk.project.outlines(), desk.quest.as_ref().map(|quest| quest.tables())) else {
        return Vec::new();
    };
    let (doors, mut all) = (scene_lines(&outlines, scene, "door"), Vec::new());
    let own = |word| scene_lines(&outlines, scene, word).into_iter().filter(|_| desk.project.lone_scene().is_none());
    for line in own("marker").chain(own("prop")).chain(own("place")) {
        let (name, at) = (line.title(), pair(line, ["x", "y"]));
        // Lines inside it make a kind of its own.
        let compiled = q
            .scene_named(scene)
            .and_then(|scene| q[scene].placed.iter().find(|it| it.it.1 == at && q[it.it.0].name == name));
        let look = compiled.and_then(|it| q[it.it.0].look().cloned()).or_else(|| look_of(q, &line.name, name));
        let door = doors.iter().find(|door| line.name == "marker" && door.title() == name);
        all.push(Thing {
            origin: Origin::Line(line.address.clone()),
            name: name.to_owned(),
            at,
            size: pair(line, ["width", "height"]),
            look: look.filter(|_| line.name != "marker"),
            leads_to: door.map(|door| door.text("to").unwrap_or_default().to_owned()),
            is_picture: false,
        });
    }
    for (n, tiled) in plan.sheets.iter().enumerate().filter_map(|(n, sheet)| Some((n, sheet.map.tiled()?))) {
        all.extend(tiled.objects.iter().enumerate().map(|(k, object)| {
            let look = look_of(q, "place", if object.class.is_empty() { &object.name } else { &object.class });
            let (at, size) = if look.is_some() { (object.feet(), Vec2::ZERO) } else { (object.corner, object.size) };
            let name = if object.name.is_empty() { &object.class } else { &object.name };
            let leads_to = object.property("to").map(|to| to.value.clone());
            Thing {
                origin: Origin::Object(n, k),
                name: name.clone(),
                at,
                size,
                look,
                leads_to,
                is_picture: object.tile.is_some(),
            }
        }));
    }
    all
}

impl MapEditor {
    /// Points before areas, and of areas the smallest.
    fn under<'a>(&self, things: &'a [Thing], at: Vec2) -> Option<&'a Thing> {
        let score = |thing: &Thing| {
            let (gap, reach) = match &thing.look {
                Some(look) => (
                    at.distance(thing.at).min(at.distance(thing.at - Vec2::Y * 0.6 * look.scale)),
                    0.7 * look.scale.max(1.0),
                ),
                None => (at.distance(thing.at), 0.0),
            };
            let inside = at.cmpge(thing.at).all() && at.cmple(thing.at + thing.size).all();
            if thing.size == Vec2::ZERO {
                (gap < reach.max(REACH / self.camera.zoom)).then_some(gap)
            } else {
                inside.then(|| 100.0 + thing.size.element_product())
            }
        };
        things
            .iter()
            .filter_map(|thing| Some((thing, score(thing)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(thing, _)| thing)
    }

    pub(super) fn handle(
        &mut self,
        ui: &Ui,
        response: &Response,
        desk: &mut Desk,
        things: &mut Vec<Thing>,
        panning: bool,
    ) {
        let (step, size) =
            (if ui.input(|input| input.modifiers.command) { 0.1 } else { 0.5 }, self.plan.size().as_vec2());
        let snap = |at: Vec2| (at / step).round() * step;
        for (touch, at) in touches(ui, response) {
            let at = self.camera.on_map(at).clamp(Vec2::ZERO, size);
            match touch {
                Touch::Down(PointerButton::Primary) if !panning && self.tool == Tool::Things => {
                    let chosen = things.iter().find(|it| Some(&it.origin) == self.chosen.as_ref() && it.can_resize());
                    let corner = chosen.filter(|it| (it.at + it.size).distance(at) * self.camera.zoom < REACH);
                    self.chosen = corner.or(self.under(things, at)).map(|thing| thing.origin.clone());
                    self.grip = self.chosen.clone().map(|thing| Grip {
                        thing: Some(thing),
                        from: at,
                        to: at,
                        by_corner: corner.is_some(),
                    });
                }
                Touch::Down(PointerButton::Primary) if !panning => {
                    self.grip = Some(Grip { thing: None, from: snap(at), to: snap(at), by_corner: false })
                }
                Touch::Moved => self.grip.iter_mut().for_each(|grip| grip.to = grip.from + snap(at - grip.from)),
                Touch::Up(PointerButton::Primary) => match self.grip.take() {
                    Some(Grip { thing: None, from, to, .. }) => self.add(desk, things, from, to),
                    Some(grip) if grip.from != grip.to => {
                        things
                            .iter_mut()
                            .filter(|it| Some(&it.origin) == grip.thing.as_ref())
                            .for_each(|it| self.shift(desk, it, &grip));
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        if let Some(grip) = &self.grip {
            things.iter_mut().filter(|it| Some(&it.origin) == grip.thing.as_ref()).for_each(|it| dragged(it, grip));
        } else if let (Tool::Place, Some((word, name)), Some(at), Some(quest)) =
            (self.tool, &self.placing, self.pointer, &desk.quest)
        {
            let (origin, look) = (Origin::Object(usize::MAX, 0), look_of(quest.tables(), word, name));
            things.push(Thing {
                origin,
                name: name.clone(),
                at: snap(at),
                size: Vec2::ZERO,
                look,
                leads_to: None,
                is_picture: false,
            });
        }
        if pressed(ui, Modifiers::NONE, Key::Delete) {
            self.delete(desk);
        }
    }

    fn shift(&self, desk: &mut Desk, thing: &mut Thing, grip: &Grip) {
        dragged(thing, grip);
        desk.change(&format!("moving {}", thing.name), |project| match &thing.origin {
            Origin::Line(line) if grip.by_corner => set_pair(project, line, ["width", "height"], thing.size),
            Origin::Line(line) => set_pair(project, line, ["x", "y"], thing.at),
            &Origin::Object(sheet, n) if grip.by_corner => {
                self.edit_tiled(project, sheet, |map, text| Some(map.with_object_sized(text, n, thing.size)))
            }
            &Origin::Object(sheet, n) => {
                self.edit_tiled(project, sheet, |map, text| Some(map.with_object_moved(text, n, grip.to - grip.from)))
            }
        });
    }

    pub(super) fn edit_tiled(
        &self,
        project: &mut Project,
        sheet: usize,
        edit: impl FnOnce(&wickmoor_tilemap::tiled::Tiled, &str) -> Option<String>,
    ) -> Result<(), String> {
        let sheet = self.plan.sheets.get(sheet).ok_or("That map is no longer there.")?;
        let text = sheet.map.tiled().and_then(|map| edit(map, project.text(&sheet.path)));
        project.write(&sheet.path, &text.ok_or("This map's layers cannot be changed from here.")?)
    }

    fn add(&mut self, desk: &mut Desk, things: &[Thing], from: Vec2, to: Vec2) {
        let outlines = desk.project.outlines();
        let Some(scene) = outlines.named("scene", &self.scene) else { return };
        let tidy = |at: Vec2| at.to_array().map(|number| (f64::from(number) * 10.0).round() / 10.0);
        let region = Some((to - from).abs())
            .filter(|size| size.min_element() > 0.0)
            .or((self.tool == Tool::Door).then_some(Vec2::ONE));
        let [x, y] = tidy(if self.tool == Tool::Place { to } else { from.min(to) });
        let stem = match (self.tool, region) {
            (Tool::Door, _) => "doorway",
            (_, Some(_)) => "region",
            _ => "spot",
        };
        let name = free_name(stem, |name| things.iter().any(|thing| thing.name == name));
        let size =
            region.map(tidy).map(|[width, height]| format!(" width={width} height={height}")).unwrap_or_default();
        let (word, line) = match (self.tool, &self.placing) {
            (Tool::Place, Some((word, name))) => (*word, format!("{word} {} {x} {y}", quoted(name))),
            (Tool::Place, None) => return desk.say("Choose an actor or a prop on the right first."),
            _ => ("marker", format!("marker {} {x} {y}{size}", quoted(&name))),
        };
        let after = |words: &[&str]| scene.inside.iter().rposition(|it| words.contains(&&it.name[..])).map(|n| n + 1);
        let n = after(&[word]).or(after(&["place", "prop", "marker", "hero"])).unwrap_or(usize::MAX);
        let other = playable(&outlines).find(|&other| other != self.scene).unwrap_or(&self.scene);
        let added = desk.change(&format!("adding a {word}"), |project| {
            let added = project.insert(&scene.address, n, &line)?;
            if self.tool == Tool::Door {
                project.insert(
                    &scene.address,
                    n.saturating_add(1),
                    &format!("door {} to={}", quoted(&name), quoted(other)),
                )?;
            }
            Ok(added)
        });
        self.chosen = added.map(Origin::Line);
    }

    /// With the doors that a marker is the area of.
    fn delete(&mut self, desk: &mut Desk) {
        let (outlines, Some(chosen)) = (desk.project.outlines(), self.chosen.take()) else { return };
        desk.change("deleting", |project| match chosen {
            Origin::Object(sheet, n) => self
                .edit_tiled(project, sheet, |map, text| (n < map.objects.len()).then(|| map.without_object(text, n))),
            Origin::Line(line) => {
                let name = outlines.at(&line).filter(|it| it.name == "marker").map(Item::title);
                let doors =
                    scene_lines(&outlines, &self.scene, "door").into_iter().filter(|door| Some(door.title()) == name);
                project.remove_all(doors.map(|door| door.address.clone()).chain([line]).collect())
            }
        });
    }

    pub(super) fn inspector(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let (outlines, things) = (desk.project.outlines(), things(desk, &self.plan, &self.scene));
        let chosen = things.iter().find(|thing| Some(&thing.origin) == self.chosen.as_ref());
        if heading(ui, "Inspector", |ui| chosen.is_some() && ui.button("Delete").clicked()) {
            return self.delete(desk);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match chosen.map(|thing| &thing.origin) {
            Some(Origin::Line(line)) => {
                let Some(item) = outlines.at(line) else { return };
                self.form.show(ui, desk, item);
                for door in scene_lines(&outlines, &self.scene, "door")
                    .into_iter()
                    .filter(|it| item.name == "marker" && it.title() == item.title())
                {
                    ui.separator();
                    self.form.show(ui, desk, door);
                }
                if item.name != "marker" && ui.button("Open its behaviour").clicked() {
                    let kind = outlines
                        .named("actor", item.title())
                        .filter(|_| item.name == "place" && item.inside.is_empty());
                    desk.go = Some(Go::Line(kind.unwrap_or(item).address.clone()));
                }
            }
            Some(&Origin::Object(sheet, n)) => {
                for object in self.plan.sheets[sheet].map.tiled().map(|map| &map.objects[n]).into_iter() {
                    let own = [("name", &object.name), ("class", &object.class)].into_iter();
                    own.chain(object.properties.iter().map(|it| (&it.name[..], &it.value)))
                        .for_each(|(name, value)| drop(ui.label(format!("{name}: {value}"))));
                }
                note(ui, "This is an object of the Tiled map. Its properties are changed in Tiled.");
            }
            None => {
                note(ui, "Click something on the map, or here.");
                let mut listed: Vec<&Thing> = things.iter().collect();
                listed.sort_by_key(|thing| thing.name.is_empty());
                let name = |thing: &Thing| match thing.name.is_empty() {
                    true => format!("An object at {:.0}, {:.0}", thing.at.x, thing.at.y),
                    false => thing.name.clone(),
                };
                for thing in listed.into_iter().take(500).filter(|thing| row(ui, false, name(thing)).clicked()) {
                    self.chosen = Some(thing.origin.clone());
                    self.camera.look_at(thing.at);
                }
            }
        });
    }
}

fn dragged(thing: &mut Thing, grip: &Grip) {
    match grip.by_corner {
        true => thing.size = (thing.size + grip.to - grip.from).max(Vec2::splat(0.5)),
        false => thing.at += grip.to - grip.from,
    }
}
