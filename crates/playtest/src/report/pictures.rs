//! The quest's own pictures of the ground. Some scenes have no walls, and are one large prop.

use crate::run::Prop;
use glam::vec2;
use wickmoor_base::xml::parse_xml;
use wickmoor_quest::tables::{Rect, Tables};

/// The pixels to a tile of an SVG that is made for Wickmoor.
const PIXELS_PER_TILE: f32 = 48.0;
/// A picture counts as ground if it is at least this many tiles each way.
const LEAST_SIDE_IN_TILES: f32 = 4.0;
/// The signs that are left as they are in a `data:` address. None means anything there, or in an attribute.
const PLAIN_SIGNS: &[u8] = b" -.,=()_";

/// An SVG file, and the ground that it covers when its feet are at the origin.
pub(super) struct Picture<'a> {
    text: &'a str,
    area: Rect,
}

impl<'a> Picture<'a> {
    /// A prop's picture, if that is a large SVG which is made for Wickmoor and lies on the ground.
    pub(super) fn of_ground(prop: &Prop, tables: &'a Tables) -> Option<Picture<'a>> {
        if !prop.is_on_ground {
            return None;
        }
        // A file that is not such an SVG is no mistake. Its prop is only marked.
        let text = std::str::from_utf8(&tables[prop.sprite].file.bytes).ok()?;
        let document = parse_xml(text).ok()?;
        let area = area_in_tiles(document.root_element().attribute("viewBox")?)?;
        let is_made_for_wickmoor = area.min.max_element() < 0.0;
        let is_large = area.size().min_element() * prop.scale >= LEAST_SIDE_IN_TILES;
        (is_made_for_wickmoor && is_large).then_some(Picture { text, area })
    }

    /// The picture as an image. A browser runs no script in an image, and fetches nothing for one.
    pub(super) fn to_svg(&self) -> String {
        let mut address = String::from("data:image/svg+xml,");
        for byte in self.text.bytes() {
            if byte.is_ascii_alphanumeric() || PLAIN_SIGNS.contains(&byte) {
                address.push(char::from(byte));
            } else {
                address += &format!("%{byte:02X}");
            }
        }
        let corner = self.area.min;
        let size = self.area.size();
        format!(r#"<image x="{}" y="{}" width="{}" height="{}" href="{address}"/>"#, corner.x, corner.y, size.x, size.y)
    }
}

fn area_in_tiles(view_box: &str) -> Option<Rect> {
    let words = view_box.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|word| !word.is_empty());
    let numbers: Vec<f32> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let [x, y, width, height] = numbers[..] else { return None };
    let area = Rect { min: vec2(x, y) / PIXELS_PER_TILE, max: vec2(x + width, y + height) / PIXELS_PER_TILE };
    area.size().is_finite().then_some(area)
}
