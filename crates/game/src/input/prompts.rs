//! The names of the controls, as they are now bound on the device last used.

use super::{ACTS, Act, Bindings, Layout, PAD, Switch};
use std::borrow::Cow;

#[derive(Clone, Copy, Default)]
pub(crate) struct Prompts {
    pub bindings: Bindings,
    pub on_pad: bool,
    pub layout: Layout,
}

impl Prompts {
    /// As the player's keyboard has it.
    pub(crate) fn name(&self, switch: Switch) -> Option<&'static str> {
        match switch {
            Switch::Key(position) => Switch::Key(self.layout.label(position)).name(),
            other => other.name(),
        }
    }

    fn names(&self, act: Act) -> impl Iterator<Item = &'static str> {
        let (keys, pad) = self.bindings.0[act.index()].split_at(PAD);
        if self.on_pad { pad } else { keys }.iter().flatten().filter_map(|&switch| self.name(switch))
    }

    /// The main action casts the first ability too.
    fn or_else(&self, act: Act) -> Act {
        if act == Act::Cast(0) && self.names(act).next().is_none() { Act::Action } else { act }
    }

    /// For a key cap.
    pub(crate) fn first(&self, act: Act) -> &'static str {
        self.names(self.or_else(act)).next().unwrap_or("?")
    }

    pub(crate) fn all(&self, act: Act) -> String {
        or_list(self.names(act).map(str::to_owned))
    }

    fn walking(&self) -> String {
        let place = |place: usize| {
            let names: Vec<&str> = (0..4).filter_map(|act| self.name(self.bindings.0[act][place]?)).collect();
            match names.concat() {
                all if all == "Up arrowLeft arrowDown arrowRight arrow" => "arrows".to_owned(),
                all if all.len() == names.len() => all,
                _ => names.join(", "),
            }
        };
        if self.on_pad { "Left stick".into() } else { or_list((0..PAD).map(place).filter(|names| !names.is_empty())) }
    }

    /// With each `[talk]`, `[move]` and the like spelled out.
    pub(crate) fn spelled<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !text.contains('[') {
            return text.into();
        }
        let text =
            text.replace("[move]", &self.walking()).replace("[aim]", if self.on_pad { "Right stick" } else { "Mouse" });
        ACTS.iter()
            .fold(text, |text, it| text.replace(&format!("[{}]", it.name), &self.all(self.or_else(it.act))))
            .into()
    }
}

fn or_list(names: impl Iterator<Item = String>) -> String {
    names.reduce(|all, name| format!("{all} or {name}")).unwrap_or("(not bound)".into())
}
