//! Parses an SVG file, with the pictures that are embedded in it and none from outside.

use super::error::PictureError;
use super::limits::MAX_PIXELS;
use glam::{Vec2, vec2};
use resvg::usvg::{Group, ImageHrefResolver, ImageKind, Node, Options, Resolvers, Tree};
use std::fmt::Write;
use std::sync::Arc;
use wickmoor_base::text::decode_text;
use wickmoor_base::xml::parse_xml;
use wickmoor_quest::tables::{Rect, Sprite};

/// The most elements that are looked through for embedded pictures, counted again wherever they are used.
const MAX_ELEMENTS: usize = 2_000_000;
const PHYSICAL_UNITS: [&str; 5] = ["mm", "cm", "in", "pt", "pc"];

/// A parsed SVG, with what its root says of its size.
pub(super) struct SvgFile {
    pub tree: Tree,
    pub view_box: Option<Rect>,
    pub unit: SizeUnit,
}

/// What an SVG's `width` and `height` are measured in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SizeUnit {
    Pixels,
    Physical,
    /// It has neither, or they are percentages.
    Unstated,
}

impl SvgFile {
    pub(super) fn parse(sprite: &Sprite) -> Result<SvgFile, PictureError> {
        let text = decode_text(&sprite.file.bytes);
        let document = parse_xml(&text)?;
        let options = Options { style_sheet: style_that_shows_views(sprite), ..Options::default() };
        let tree = Tree::from_xmltree(&document, &options, &resolvers(true))?;
        let mut allowance = Allowance { elements: MAX_ELEMENTS, pixels: MAX_PIXELS };
        allowance.spend_on(tree.root()).ok_or(PictureError::TooLarge)?;

        let root = document.root_element();
        let unit = match root.attribute("width").or(root.attribute("height")).map(str::trim) {
            Some(length) if PHYSICAL_UNITS.iter().any(|unit| length.ends_with(unit)) => SizeUnit::Physical,
            Some(length) if length.trim_end_matches("px").parse::<f32>().is_ok() => SizeUnit::Pixels,
            _ => SizeUnit::Unstated,
        };
        Ok(SvgFile { tree, view_box: root.attribute("viewBox").and_then(parse_view_box), unit })
    }
}

fn parse_view_box(text: &str) -> Option<Rect> {
    let numbers = text.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|word| !word.is_empty());
    let numbers: Vec<f32> = numbers.map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [x, y, width, height] = numbers[..] else { return None };
    let view_box = Rect { min: vec2(x, y), max: vec2(x + width, y + height) };
    (view_box.max.is_finite() && view_box.max.cmpgt(view_box.min).all()).then_some(view_box)
}

/// An artist hides all but one view of a figure, so as to work on that one. This shows them again.
fn style_that_shows_views(sprite: &Sprite) -> Option<String> {
    let mut style = String::new();
    for part in sprite.parts.iter().filter(|part| part.is_view) {
        // Writing to a string cannot fail.
        let _ = write!(style, "[id=\"{}\"] {{ display: inline !important }}", part.id.replace(['"', '\\'], ""));
    }
    (!style.is_empty()).then_some(style)
}

/// Takes embedded pictures, and refuses every link, since a stranger's picture must not load other files.
fn resolvers(takes_svg: bool) -> Resolvers<'static> {
    let resolve_data =
        move |_: &str, bytes: Arc<Vec<u8>>, options: &Options, _: &Resolvers| match image::guess_format(&bytes) {
            Ok(image::ImageFormat::Png) => Some(ImageKind::PNG(bytes)),
            Ok(image::ImageFormat::Jpeg) => Some(ImageKind::JPEG(bytes)),
            Ok(image::ImageFormat::Gif) => Some(ImageKind::GIF(bytes)),
            Ok(image::ImageFormat::WebP) => Some(ImageKind::WEBP(bytes)),
            _ if takes_svg => {
                let text = decode_text(&bytes);
                Tree::from_xmltree(&parse_xml(&text).ok()?, options, &resolvers(false)).ok().map(ImageKind::SVG)
            }
            _ => None,
        };
    Resolvers {
        image_href: ImageHrefResolver {
            resolve_data: Box::new(resolve_data),
            resolve_string: Box::new(|_, _, _| None),
        },
    }
}

/// How much more a drawing may hold.
struct Allowance {
    elements: usize,
    /// Of embedded pictures, which are decoded each time that they are drawn.
    pixels: usize,
}

impl Allowance {
    /// It is `None` if the group holds more than is left.
    fn spend_on(&mut self, group: &Group) -> Option<()> {
        for node in group.children() {
            self.elements = self.elements.checked_sub(1)?;
            match node {
                Node::Group(inner) => self.spend_on(inner)?,
                Node::Image(image) if !matches!(image.kind(), ImageKind::SVG(_)) => {
                    let size = Vec2::new(image.size().width(), image.size().height());
                    self.pixels = self.pixels.checked_sub(size.element_product() as usize)?;
                }
                _ => {}
            }
            let mut outcome = Some(());
            node.subroots(|root| outcome = outcome.and_then(|()| self.spend_on(root)));
            outcome?;
        }
        Some(())
    }
}
