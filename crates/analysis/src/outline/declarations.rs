//! Finding the line that a name stands for, with no compiling.

use super::item::Item;
use super::outlines::Outlines;
use wickmoor_quest::kind_declared_by;
use wickmoor_quest::vocabulary::{Group, NameKind, Part, SettingKind, WordId};

impl Outlines {
    /// The line that declares what a name of some kind means on the line `from`.
    pub fn declaration<'a>(&'a self, kind: NameKind, name: &str, from: &'a Item) -> Option<&'a Item> {
        let declares = |line: &&Item| match kind {
            NameKind::Thing => {
                (line.is(WordId::ScenePlace) || line.is(WordId::SceneProp)) && line.text("name") == Some(name)
            }
            _ => line.title() == name && line.word.and_then(|word| word.declares()) == Some(kind),
        };
        let mut near = self.lines_in_scope(from);
        if matches!(kind, NameKind::Marker | NameKind::Thing | NameKind::Variable) {
            let led_to = from.word.and_then(|word| self.scene_led_to(from, word.part("at")?));
            let scenes = led_to.filter(|_| from.text("at") == Some(name)).or_else(|| self.scene_round(from));
            near.splice(0..0, scenes.into_iter().flat_map(|scene| self.merged_children(scene)));
        }
        near.retain(|line| line.address.path.len() > 1);
        let top_words = Group::Top.words().iter().filter(|word| kind_declared_by(word) == Some(kind));
        let mut at_top = top_words.filter_map(|word| self.named_in(word.name, name, &from.address.file));
        near.into_iter().find(declares).or_else(|| at_top.next())
    }

    /// The scene that a line is in, or is.
    pub fn scene_round(&self, line: &Item) -> Option<&Item> {
        let top = self.file(&line.address.file)?.at(line.address.path.get(..1)?)?;
        top.is(WordId::TopScene).then_some(top)
    }

    /// The scene that a line leads to, if this part of it says where the hero arrives there.
    pub fn scene_led_to(&self, line: &Item, part: &Part) -> Option<&Item> {
        let names_scene = |other: &&Part| other.names == Some(NameKind::Scene);
        let scene_part = line.word?.parts.iter().find(names_scene).filter(|_| part.name == "at")?;
        self.named_in("scene", line.text(scene_part.name)?, &line.address.file)
    }

    /// The scene with which a line fills a setting, and whose markers its other settings are then likely to name.
    pub fn scene_filled_in(&self, line: &Item) -> Option<&Item> {
        let setting = self.settings_of(line).into_iter().find(|setting| setting.kind == SettingKind::Scene)?;
        self.named_in("scene", line.field(setting.name())?.value.text()?, &line.address.file)
    }
}
