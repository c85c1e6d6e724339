//! Changed copies of a quest: without its art, with another number, or round a map that belongs to no quest.

use super::file::{SourceFile, field_text, has_word};
use super::store::Source;
use crate::folder::ReadError;
use crate::paths::{BORROWED, is_art, is_translation, sprite_name};
use crate::vocabulary::WordId;
use crate::words::top;
use wickmoor_base::text::{Splice, decode_text, splice};
use wickmoor_syntax::{Entry, Node, quote};
use wickmoor_tilemap::{MapData, MapWorld};

/// The name of the scene that is made for a lone map which has its own art.
pub(crate) const LONE_SCENE: &str = "lone-map";

/// A quest that has been made to play one map.
#[derive(Clone, Debug)]
pub struct LoneMap {
    /// The quest, with the map in it.
    pub source: Source,
    /// The name of the scene that plays the map.
    pub scene: String,
}

impl Source {
    /// The quest with its pictures, sounds and fonts emptied, and no translations. The rules need only the names.
    pub fn without_art(&self) -> Source {
        let mut source = self.clone();
        for path in self.paths().filter(|path| is_art(path)) {
            source.put(SourceFile::new(path, &[]));
        }
        source.files.retain(|file| !is_translation(&file.path));
        source
    }

    /// A quest without art, with its pictures, sounds, fonts and translations back wherever `other` has them.
    pub fn with_art_of(&self, other: &Source) -> Source {
        let mut source = self.without_art();
        for file in other.language_files().into_iter().filter_map(|path| other.file(path)) {
            source.put(file.clone());
        }
        for path in self.paths().filter(|path| is_art(path)) {
            let offered = || other.offered.iter().find(|file| file.path == path).map(AsRef::as_ref);
            if let Some(file) = other.file(path).or_else(offered).or_else(|| other.picture_of(sprite_name(path)?)) {
                source.put(SourceFile { path: path.to_owned(), ..file.clone() });
            }
        }
        source
    }

    fn picture_of(&self, sprite: &str) -> Option<&SourceFile> {
        self.file(self.paths().find(|path| sprite_name(path) == Some(sprite))?)
    }

    /// The quest with another expression for one `number`. It is `None` if there is no number of that name.
    pub fn with_number(&self, name: &str, expression: &str) -> Option<Source> {
        let (file, node) = self.find_declaration(WordId::TopNumber, name)?;
        Some(self.with_splices(file, vec![replace_value(node.entries.get(1)?, expression)]))
    }

    /// The quest with `grid`, under the path `name`, as the only floor of its `lone-floor` scene.
    pub fn with_lone_floor(&self, name: &str, grid: &[u8]) -> Option<LoneMap> {
        let scene = field_text(self.declarations(WordId::TopQuest).next()?, top::Quest::LONE_FLOOR)?;
        let mut source = self.clone();
        if let Some((file, node)) = self.find_declaration(WordId::TopScene, scene) {
            let mut floors = node.children.iter().filter(|child| has_word(child, WordId::SceneFloor));
            let mut splices = Vec::new();
            if let Some(path) = floors.next().and_then(|first| first.entries.first()) {
                splices.push(replace_value(path, name));
            }
            splices.extend(floors.map(|floor| Splice::insert(floor.span.start, "/-")));
            source = self.with_splices(file, splices);
        }
        source.insert(name, grid);
        Some(LoneMap { source, scene: scene.to_owned() })
    }

    /// The quest with a map that belongs to no quest. A map of plain numbers is played as
    /// [`Source::with_lone_floor`] plays it. One with its own art, or a world of maps, gets a new scene with the first
    /// scene's hero.
    pub fn with_lone_map(
        &self,
        name: &str,
        bytes: &[u8],
        read: impl FnMut(&str) -> Result<Vec<u8>, ReadError>,
    ) -> Option<LoneMap> {
        let text = decode_text(bytes);
        // The checker reports whatever is wrong with a map that cannot be read.
        if !MapWorld::recognises(&text) && !MapData::read_alone(name, &text).is_ok_and(|map| map.has_own_art()) {
            return self.with_lone_floor(name, bytes);
        }
        let start = field_text(self.declarations(WordId::TopQuest).next()?, top::Quest::START)?;
        let (_, first_scene) = self.find_declaration(WordId::TopScene, start)?;
        let hero = first_scene.children.iter().find(|node| has_word(node, WordId::SceneHero))?.first_text()?;
        let scene = format!("scene {LONE_SCENE} {{\nmap {}\nhero {}\n}}", quote(name), quote(hero));
        let mut source = self.clone();
        source.insert(&format!("{BORROWED}{LONE_SCENE}.kdl"), scene.as_bytes());
        source.insert(name, bytes);
        source.gather(read);
        Some(LoneMap { source, scene: LONE_SCENE.to_owned() })
    }

    /// The first declaration with this word and this name, and the file that it is in.
    fn find_declaration(&self, word: WordId, name: &str) -> Option<(&SourceFile, &Node)> {
        for file in &self.files {
            let is_wanted = |node: &&Node| has_word(node, word) && node.first_text() == Some(name);
            if let Some(node) = file.nodes().iter().find(is_wanted) {
                return Some((file, node));
            }
        }
        None
    }

    fn with_splices(&self, file: &SourceFile, splices: Vec<Splice>) -> Source {
        let mut source = self.clone();
        source.insert(&file.path, splice(file.text(), splices).as_bytes());
        source
    }
}

fn replace_value(entry: &Entry, text: &str) -> Splice {
    Splice::replace(entry.value_start..entry.span.end, quote(text))
}
