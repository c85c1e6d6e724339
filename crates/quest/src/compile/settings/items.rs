//! What an item stands for where a sprite or some words are wanted.

use crate::compile::compiler::Compiler;
use crate::diagnostic::Code;
use crate::libraries::{QUEST_PREFIX, SEPARATOR};
use crate::line::PartValue;
use crate::tables::Item;
use crate::vocabulary::NameKind;
use wickmoor_syntax::{Value, clip};

impl Compiler<'_> {
    fn item_named_by(&self, given: &PartValue) -> Option<&Item> {
        self.tables.items.get(self.names.find_at(NameKind::Item, given.value.text()?, given.span)?)
    }

    /// The value that names an item's icon, as if it were written in place of the item's name.
    pub(super) fn icon_of_item(&mut self, given: &PartValue) -> Option<PartValue> {
        let item = self.item_named_by(given)?;
        let Some(icon) = item.icon else {
            let message = format!("`{}` is to be drawn here, but has no picture; give it an `icon=`", clip(&item.name));
            self.faults.warn(given.span, Code::MISSING_VALUE, message);
            return None;
        };
        let name = &self.tables.sprites.get(icon.index())?.name;
        let needs_prefix = !name.contains(SEPARATOR) && !self.names.prefix_at(given.span).is_empty();
        let prefix = if needs_prefix { QUEST_PREFIX } else { "" };
        Some(PartValue { value: Value::Text(format!("{prefix}{name}")), ..given.clone() })
    }

    /// The value that gives an item's title.
    pub(super) fn title_of_item(&self, given: &PartValue) -> Option<PartValue> {
        let title = self.texts.written(self.item_named_by(given)?.title);
        Some(PartValue { value: Value::Text(title.to_owned()), ..given.clone() })
    }
}
