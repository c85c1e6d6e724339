//! Looks inside an SVG, for the groups that can be parts and for what will not be drawn.

use super::parts::views_among;
use crate::compile::compiler::Compiler;
use crate::diagnostic::Code;
use crate::faults::Fault;
use crate::source::SourceFile;
use crate::span::Span;
use crate::tables::Sprite;
use roxmltree::Node;
use wickmoor_base::xml::parse_xml;

/// The elements that draw something where they stand.
const DRAWN_ELEMENTS: [&str; 13] =
    ["g", "a", "use", "svg", "switch", "image", "path", "rect", "circle", "ellipse", "line", "polygon", "polyline"];
/// Inkscape and Illustrator keep the name that the artist gave to a layer in these attributes.
const LABEL_ATTRIBUTES: [&str; 2] = ["label", "data-name"];
const FILTERED_VIEWS: &str = "the views in this group all show at once, since it has a filter; put that on each view";
const NOT_TEXT: &str = "this is not UTF-8 text; save it as a plain SVG, not a compressed one, in UTF-8";

/// An element at the top of an SVG, which can be a part.
pub(super) struct SvgGroup {
    pub id: String,
    /// Its name in the drawing program.
    pub label: Option<String>,
    pub is_hidden: bool,
    /// Whether it is a layer or a frame that holds the whole drawing.
    pub holds_all: bool,
}

impl SvgGroup {
    /// Its label, if it has one, and then its id.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.label.as_deref().into_iter().chain([self.id.as_str()])
    }

    fn of(element: Node, holds_all: bool) -> Option<SvgGroup> {
        let label = element.attributes().find(|attribute| LABEL_ATTRIBUTES.contains(&attribute.name()));
        Some(SvgGroup {
            id: element.attribute("id")?.to_owned(),
            label: label.map(|label| label.value().to_owned()),
            is_hidden: property(element, "display") == Some("none"),
            holds_all,
        })
    }
}

impl Compiler<'_> {
    /// An SVG's top-level groups. It is `None` if the picture is broken, or left out as in a recording.
    pub(super) fn svg_groups(&mut self, sprite: &Sprite) -> Option<Vec<SvgGroup>> {
        let source = self.source;
        let index = source.index_of(&sprite.file.path)?;
        let file = &source.all_files()[index];
        if file.text().is_empty() {
            return None;
        }
        let fault = match parse_xml(file.text()) {
            Ok(svg) if svg.root_element().has_tag_name("svg") => {
                if sprite.is_used {
                    self.warn_of_what_is_not_drawn(index, svg.root_element());
                }
                let (groups, filtered) = top_level_groups(svg.root_element());
                if let Some(filtered) = filtered.filter(|_| sprite.is_used)
                    && !views_among(&top_level_groups(filtered).0, sprite).is_empty()
                {
                    self.faults.warn(Span::new(index, &filtered.range()), Code::INVALID_SVG, FILTERED_VIEWS);
                }
                return Some(groups);
            }
            Ok(_) => Fault::new(line_span(index, file, 1), Code::INVALID_SVG, "this is not an SVG picture"),
            Err(error) if file.stray_byte.is_some_and(|stray| stray.line == error.line) => {
                Fault::new(line_span(index, file, error.line), Code::INVALID_SVG, NOT_TEXT)
            }
            Err(error) => Fault::new(line_span(index, file, error.line), Code::INVALID_SVG, error.cause),
        };
        if sprite.may_be_spare() {
            self.faults.add_warning(fault);
        } else {
            self.faults.add_error(fault);
        }
        None
    }

    /// Warns of the first text or linked picture.
    fn warn_of_what_is_not_drawn(&mut self, file: usize, root: Node) {
        for node in root.descendants() {
            let is_link =
                |link: roxmltree::Attribute| link.name() == "href" && !link.value().trim().starts_with("data:");
            let message = if node.has_tag_name("text") {
                "text in an SVG is not drawn; turn it into paths"
            } else if node.has_tag_name("image") && node.attributes().any(is_link) {
                "a picture that an SVG links to is not drawn; embed it"
            } else {
                continue;
            };
            self.faults.warn(Span::new(file, &node.range()), Code::INVALID_SVG, message);
            return;
        }
    }
}

/// The elements at the top. Those inside a lone group count too, since editors put everything in a layer or a frame.
///
/// A lone group that has a filter must be drawn in one piece, so it is not entered, and is given as well.
fn top_level_groups<'a, 'input>(root: Node<'a, 'input>) -> (Vec<SvgGroup>, Option<Node<'a, 'input>>) {
    let mut groups = Vec::new();
    let mut parent = root;
    loop {
        let drawn: Vec<Node> =
            parent.children().filter(|child| DRAWN_ELEMENTS.contains(&child.tag_name().name())).collect();
        groups.extend(drawn.iter().filter_map(|&child| SvgGroup::of(child, drawn.len() == 1)));
        match drawn[..] {
            [lone] if lone.has_tag_name("g") => parent = lone,
            _ => return (groups, None),
        }
        if property(parent, "filter").is_some_and(|filter| filter != "none") {
            return (groups, Some(parent));
        }
    }
}

/// A property of an element, from its `style` or else from the attribute of that name.
fn property<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let declarations = element.attribute("style").unwrap_or("").split(';');
    let styled = declarations.filter_map(|text| text.split_once(':')).find(|(key, _)| key.trim() == name);
    styled.map(|(_, value)| value).or(element.attribute(name)).map(str::trim)
}

/// The span from the start of a line, counted from 1, to the end of the file.
fn line_span(index: usize, file: &SourceFile, line: usize) -> Span {
    let start = file.text().split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    Span::new(index, &(start..file.text().len()))
}
