//! The names by which tools know kinds of mistake.

/// The name of a kind of mistake. It stays the same when the message is reworded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(&'static str);

impl Code {
    /// A code for a check in another crate. The name is in lower case, with hyphens.
    pub const fn new(name: &'static str) -> Code {
        Code(name)
    }

    /// Its name.
    pub fn as_str(self) -> &'static str {
        self.0
    }

    /// A file, a folder or a pack that cannot be read.
    pub const UNREADABLE_FILE: Code = Code("unreadable-file");
    /// A byte that is not text in its file's encoding.
    pub const STRAY_BYTE: Code = Code("stray-byte");
    /// Something that is beyond one of the limits on a quest's size.
    pub const TOO_LARGE: Code = Code("too-large");
    /// A word that the language does not have.
    pub const UNKNOWN_WORD: Code = Code("unknown-word");
    /// A word that belongs somewhere else.
    pub const MISPLACED_WORD: Code = Code("misplaced-word");
    /// Braces after a word that takes none.
    pub const UNEXPECTED_BLOCK: Code = Code("unexpected-block");
    /// A field that its word does not take.
    pub const UNKNOWN_FIELD: Code = Code("unknown-field");
    /// A field that is given twice.
    pub const DUPLICATE_FIELD: Code = Code("duplicate-field");
    /// A value beyond those that its word takes.
    pub const EXTRA_VALUE: Code = Code("extra-value");
    /// A needed value or field that is left out.
    pub const MISSING_VALUE: Code = Code("missing-value");
    /// A needed line that is left out.
    pub const MISSING_LINE: Code = Code("missing-line");
    /// A value that its part cannot have.
    pub const WRONG_VALUE: Code = Code("wrong-value");
    /// A number in whose place its limit is used.
    pub const BEYOND_LIMIT: Code = Code("beyond-limit");
    /// A second thing where there can be only one.
    pub const DUPLICATE: Code = Code("duplicate");
    /// A name of something that is not there.
    pub const UNKNOWN_NAME: Code = Code("unknown-name");
    /// A name that two libraries offer.
    pub const AMBIGUOUS_NAME: Code = Code("ambiguous-name");
    /// A name that expressions could not speak of.
    pub const UNUSABLE_NAME: Code = Code("unusable-name");
    /// A template that is used as if it were complete.
    pub const TEMPLATE_USED: Code = Code("template-used");
    /// Something that extends, casts or is worked out from itself.
    pub const CIRCLE: Code = Code("circle");
    /// An expression that cannot be read.
    pub const MALFORMED_EXPRESSION: Code = Code("malformed-expression");
    /// A number, a truth or a place where another of these is needed.
    pub const WRONG_TYPE: Code = Code("wrong-type");
    /// States or transitions that make no statechart.
    pub const INVALID_CHART: Code = Code("invalid-chart");
    /// A picture that is not a sound SVG file.
    pub const INVALID_SVG: Code = Code("invalid-svg");
    /// Notes that make no tune.
    pub const INVALID_TUNE: Code = Code("invalid-tune");
    /// A map that cannot be read or used.
    pub const INVALID_MAP: Code = Code("invalid-map");
    /// A map that could be read in more than one way.
    pub const AMBIGUOUS_MAP: Code = Code("ambiguous-map");
    /// A tile number that the tileset lacks.
    pub const UNKNOWN_TILE: Code = Code("unknown-tile");
    /// A floor that lacks one entrance with a way from it to an exit.
    pub const UNFINISHED_FLOOR: Code = Code("unfinished-floor");
    /// An object of a map for which nothing is placed.
    pub const UNUSED_OBJECT: Code = Code("unused-object");
    /// Something that a map's editor shows or does, and the game does not.
    pub const NOT_SHOWN: Code = Code("not-shown");
    /// A map on which nothing stops the hero.
    pub const NOTHING_SOLID: Code = Code("nothing-solid");
    /// Something that is placed beyond the edges of its map.
    pub const OFF_THE_MAP: Code = Code("off-the-map");
    /// An ability that damages its own caster, probably by mistake.
    pub const HURTS_CASTER: Code = Code("hurts-caster");
    /// A saved variable or a `once` on an actor that is never placed.
    pub const NO_MEMORY: Code = Code("no-memory");
    /// An event that is waited for and never sent.
    pub const UNSENT_EVENT: Code = Code("unsent-event");
    /// An event that is sent and never waited for.
    pub const UNANSWERED_EVENT: Code = Code("unanswered-event");
    /// A state, a scene or an ending that play can never come to.
    pub const UNREACHABLE: Code = Code("unreachable");
    /// An attack whose warning is too short to walk out of.
    pub const UNDODGEABLE: Code = Code("undodgeable");
    /// A scene's variable that is used in another scene.
    pub const FOREIGN_VARIABLE: Code = Code("foreign-variable");
}
