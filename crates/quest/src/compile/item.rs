//! Items, and the actions that give, take and wear them.

use super::compiler::Compiler;
use super::reach::Reachable;
use crate::diagnostic::Code;
use crate::extends::Declaration;
use crate::line::{Argument, TypedLine};
use crate::span::Span;
use crate::tables::{Action, Ammunition, Bonus, Expr, Item, ItemAction, ItemId, ItemUse, Stat};
use crate::words::{action, item, top};
use wickmoor_syntax::clip;

impl Compiler<'_> {
    pub(super) fn items(&mut self, declarations: &[Declaration]) {
        for (index, declaration) in declarations.iter().enumerate() {
            self.scope.thing = Some(Reachable::Item(index.into()));
            let ancestors = declaration.lineage.iter().map(|&ancestor| top::Item::wrap(&declarations[ancestor].line));
            let item = self.item(&ancestors.collect::<Vec<_>>());
            self.tables.items.push(item);
        }
    }

    /// `lineage` is the item's line, with all the lines that it inherits, and then those of its ancestors.
    fn item(&mut self, lineage: &[top::Item]) -> Item {
        let line = lineage[0];
        self.check_usable(line.name());
        self.id_or_template(line.extends());
        let title = line.find::<item::Title>();
        let item = Item {
            name: line.name().text_or_empty().to_owned(),
            is_template: line.template(),
            title: self.title_or_name(title.map(item::Title::text), &line),
            about: self.wording(line.find_or_default::<item::About>().text()),
            icon: self.optional_id(nearest_with_field(lineage, |line| line.icon().span()).icon()),
            most: self.amount(nearest_with_field(lineage, |line| line.most().span()).most()),
            start: nearest_with_field(lineage, |line| line.start_span()).start(),
            slot: nearest_with_field(lineage, |line| line.slot().span()).slot().text().map(str::to_owned),
            is_listed: nearest_with_field(lineage, |line| line.bag_span()).bag(),
            usage: self.item_use(line),
            spends: line.find::<item::Spends>().map(|spends| self.ammunition(spends)),
            on_get: self.hook(line.find::<item::OnGet>().as_deref()),
            bonuses: line.lines.iter().filter_map(item::Any::of).filter_map(|inner| self.bonus(inner)).collect(),
        };
        if !item.is_template {
            self.check_item(&item, line);
        }
        item
    }

    fn item_use(&mut self, line: top::Item) -> Option<ItemUse> {
        if let Some(on_use) = line.find::<item::OnUse>() {
            let actions = self.actions(&on_use);
            return Some(ItemUse::Runs(self.guarded(on_use.r#if(), actions)));
        }
        let ability = line.find::<item::Ability>()?;
        let new = self.id(ability.name());
        Some(match self.optional_id(ability.replaces()) {
            Some(old) => ItemUse::Replaces { old, new },
            None => ItemUse::Casts(new),
        })
    }

    fn ammunition(&mut self, line: item::Spends) -> Ammunition {
        Ammunition { item: self.id(line.item()), count: self.amount(line.count()) }
    }

    /// The change that a line makes to a stat, if it makes one.
    fn bonus(&mut self, line: item::Any) -> Option<Bonus> {
        let (stat, change) = match line {
            item::Any::Health(health) => (Stat::MaxHealth, health.change()),
            item::Any::Speed(speed) => (Stat::Speed, speed.change()),
            item::Any::Power(power) => (Stat::Power, power.change()),
            item::Any::Defence(defence) => (Stat::Defence, defence.change()),
            item::Any::CooldownRate(rate) => (Stat::CooldownRate, rate.change()),
            item::Any::Light(light) => (Stat::MaxLight, light.change()),
            item::Any::LightRate(rate) => (Stat::LightRate, rate.change()),
            item::Any::Range(range) => (Stat::Range, range.change()),
            item::Any::Title(_)
            | item::Any::About(_)
            | item::Any::Ability(_)
            | item::Any::Spends(_)
            | item::Any::OnUse(_)
            | item::Any::OnGet(_) => return None,
        };
        let is_share = change.text_or_empty().trim_end().ends_with('%');
        Some(Bonus { stat, amount: self.amount(change), is_share })
    }

    fn check_item(&mut self, item: &Item, line: top::Item) {
        if let Some(spends) = line.find::<item::Spends>()
            && item.usage.is_none()
        {
            let message = "nothing uses this item, so it would never spend anything; add an `ability` or an `on-use`";
            self.faults.error(spends.span, Code::MISSING_LINE, message);
        }
        if let Expr::Number(most) = item.most
            && f64::from(item.start) > most
        {
            let message = format!("the player starts with {}, but can have only {most}; raise its `most=`", item.start);
            self.faults.warn(line.start_span(), Code::BEYOND_LIMIT, message);
        }
    }

    pub(super) fn give(&mut self, line: action::Give) -> Action {
        let count = self.amount(line.count());
        Action::Item(ItemAction::Give { item: self.id(line.item()), count, announce: line.announce() })
    }

    pub(super) fn take(&mut self, line: action::Take) -> Action {
        Action::Item(ItemAction::Take { item: self.id(line.item()), count: self.amount(line.count()) })
    }

    pub(super) fn wear(&mut self, item: Argument<ItemId>) -> Option<Action> {
        let id = self.optional_id(item)?;
        self.trail.items_worn.push((id, item.span()));
        Some(Action::Item(ItemAction::Wear(id)))
    }

    /// Reports each `wear` of an item with no slot, and each question about a template. Call it once all is compiled.
    pub(super) fn check_item_uses(&mut self) {
        for &(id, span) in &self.trail.items_worn {
            if let Some(item) = self.tables.items.get(id.index()).filter(|item| item.slot.is_none()) {
                let message = format!("`{}` cannot be worn; give it a slot, as in `slot=\"charm\"`", clip(&item.name));
                self.faults.error(span, Code::WRONG_VALUE, message);
            }
        }
        for &(id, span) in &self.trail.items_asked_about {
            if let Some(item) = self.tables.items.get(id.index()).filter(|item| item.is_template) {
                let message = format!("`{}` is only a template; name one that extends it", clip(&item.name));
                self.faults.error(span, Code::TEMPLATE_USED, message);
            }
        }
    }
}

/// The nearest of an item's lineage that writes a field out, or else the item itself, which has the field's default.
fn nearest_with_field<'a>(lineage: &[top::Item<'a>], span_of_field: impl Fn(top::Item<'a>) -> Span) -> top::Item<'a> {
    // A field that is left out has the span of its line's word.
    lineage.iter().copied().find(|&line| span_of_field(line) != line.span).unwrap_or(lineage[0])
}
