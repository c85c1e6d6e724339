//! What all the readers of one map share.

use super::classes::Classes;
use super::element::Element;
use super::error::{Budget, Cause, Fault, Warnings};
use super::parse::{LinkedFile, parse};
use super::pictures::Pictures;
use crate::file_paths::resolve_path;
use crate::formats::importer::NamedFiles;
use crate::formats::span::Span;
use crate::model::Properties;
use wickmoor_base::text::decode_text;

/// The files, pictures and classes that a map draws on, and what has been found wrong with them.
pub(super) struct Resources<'a, 'files> {
    pub files: &'a mut NamedFiles<'files>,
    pub pictures: Pictures,
    pub classes: Classes,
    pub budget: Budget,
    /// Those whose places are in the map's own file.
    pub warnings: Warnings,
}

/// The file that some elements are written in.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub path: &'a str,
    /// Where the map calls on that file, unless it is the map's own.
    pub span_in_map: Option<&'a Span>,
}

impl Origin<'_> {
    /// The place in the map's file that stands for a place in this file.
    pub(super) fn in_map(&self, span: &Span) -> Span {
        self.span_in_map.unwrap_or(span).clone()
    }
}

impl<'a, 'files> Resources<'a, 'files> {
    pub(super) fn new(files: &'a mut NamedFiles<'files>) -> Self {
        Resources {
            files,
            pictures: Pictures::default(),
            classes: Classes::default(),
            budget: Budget::default(),
            warnings: Warnings::default(),
        }
    }

    /// Reads the file that an attribute of `naming` names. That element is in the file at `naming_path`.
    pub(super) fn read_linked(
        &mut self,
        naming_path: &str,
        naming: &Element,
        attribute: &str,
    ) -> Result<LinkedFile, Fault> {
        let path = resolve_path(naming_path, naming.get_or_empty(attribute));
        let bytes = self.files.read(&path).map_err(|error| naming.fault_at(attribute, Cause::UnreadableFile(error)))?;
        self.budget.spend(bytes.len(), &naming.span_of(attribute))?;
        let text = decode_text(&bytes);
        let tree = parse(&text).map_err(|fault| naming.fault_at(attribute, fault.within(&path, &text)))?;
        Ok(LinkedFile { path, text, root: tree.root })
    }

    /// The properties that are written on an element.
    pub(super) fn own_properties(&mut self, element: &Element, origin: Origin) -> Result<Properties, Fault> {
        self.classes.own_properties(element, origin, &mut self.budget)
    }

    /// The default properties of a class. `span` is where the map uses it.
    pub(super) fn class_defaults(&mut self, class: &str, span: &Span) -> Result<Properties, Fault> {
        self.classes.defaults(class, span, &mut self.budget)
    }

    /// The properties that are written on an element, and then those of its class.
    pub(super) fn properties(&mut self, element: &Element, origin: Origin) -> Result<Properties, Fault> {
        let mut properties = self.own_properties(element, origin)?;
        if let Some(class) = element.class() {
            properties.inherit(&self.class_defaults(&class.value, &origin.in_map(&class.span))?);
        }
        Ok(properties)
    }
}
