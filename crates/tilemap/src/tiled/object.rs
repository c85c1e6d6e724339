//! Objects, with what their templates, tiles and layers give them.

use super::data::tile_of;
use super::element::{Element, Fault, Span};
use super::{Files, Look, Property, Tiled, properties, unflipped};
use crate::beside;
use glam::Vec2;

#[derive(Clone, Debug)]
pub struct Object {
    pub name: String,
    pub class: String,
    /// Its top left corner and its size, in tiles. Rotation is left out.
    pub corner: Vec2,
    pub size: Vec2,
    /// The tile that it looks like, with its flips.
    pub tile: Option<i32>,
    pub visible: bool,
    pub properties: Vec<Property>,
    /// Where these are written, or else where the object begins.
    pub name_span: Span,
    pub class_span: Span,
    pub span: Span,
    /// Its position as Tiled has it, in pixels.
    pub(super) position: Vec2,
    pub(super) address: Vec<usize>,
}

impl Object {
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    /// Where an actor that it stands for has its feet.
    pub fn feet(&self) -> Vec2 {
        let height = if self.tile.is_some() { self.size.y - self.size.y.min(1.0) / 2.0 } else { self.size.y / 2.0 };
        self.corner + Vec2::new(self.size.x / 2.0, height)
    }
}

impl Files<'_> {
    /// The template's object, and its tile by this map's numbers.
    fn template(&mut self, path: &str, object: &Element) -> Result<(Element, Option<i32>), Fault> {
        let (path, _, root) = self.fetch(path, object, "template")?;
        let Some(model) = root.child("object") else {
            return object.fault("template", format!("`{path}` is not a template: it has no object"));
        };
        let tile = || {
            let (set, gid) = (root.child("tileset")?, model.number("gid", 0).ok().filter(|&gid| gid > 0)?);
            let first = self.firsts.get(&beside(&path, set.text_of("source")))?;
            tile_of(gid).checked_add(first + 1 - i32::from(set.number::<u16>("firstgid", 1).ok()?))
        };
        Ok((model.clone(), tile()))
    }

    pub(super) fn object(
        &mut self,
        path: &str,
        map: &Tiled,
        [own, layer]: [&Element; 2],
        look: Look,
        address: Vec<usize>,
    ) -> Result<Object, Fault> {
        let template = own.get("template").map(|_| self.template(path, own));
        let (model, tile) =
            template.and_then(|it| it.map_err(|fault| self.missing.push(fault)).ok()).unwrap_or_default();
        let tile = Some(tile_of(own.number("gid", 0)?)).filter(|&tile| tile >= 0).or(tile);
        let about = tile.and_then(|tile| map.tiles.get(&unflipped(tile)));
        let natural = about.and_then(|about| about.cut).map_or(Vec2::ZERO, |cut| cut.drawn);
        let size = own.pair(["width", "height"], model.pair(["width", "height"], natural).unwrap_or(natural))?.abs();
        let position = own.pair(["x", "y"], Vec2::ZERO)?;
        let anchor = tile.map_or(Vec2::ZERO, |_| about.map_or(Vec2::Y, |about| about.anchor));
        let span = own.span.start..own.span.start;
        let mut all = properties(own);
        for inherited in properties(&model)
            .into_iter()
            .chain(about.iter().flat_map(|about| about.properties.clone()))
            .chain(properties(layer))
        {
            if !all.iter().any(|property| property.name == inherited.name) {
                all.push(Property { span: span.clone(), ..inherited });
            }
        }
        let class = own.class().or(model.class()).map(|(class, _)| class).or(about.map(|about| &about.class[..]));
        Ok(Object {
            name: own.get("name").or(model.get("name")).unwrap_or_default().to_owned(),
            class: class.unwrap_or_default().to_owned(),
            corner: (position + look.offset - anchor * size) / map.cell - map.origin.as_vec2(),
            size: size / map.cell,
            tile,
            visible: look.visible && own.get("visible").or(model.get("visible")) != Some("0"),
            properties: all,
            name_span: own.span_of("name").unwrap_or(span.clone()),
            class_span: own.class().map_or(span.clone(), |(_, span)| span),
            span,
            position,
            address,
        })
    }
}
