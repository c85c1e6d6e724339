//! Seeded random texts: valid documents that use all of KDL's grammar, and soups of tokens that are often wrong.

use fastrand::Rng;

const IDENTIFIERS: &[&str] =
    &["a", "b-1", "Wall", "_", "-", "+x", "--5", ".", "..5", "-.a", "é", "it's", "a,b", "truer", "<*>", "名前", "e5"];
const NUMBERS: &[&str] = &[
    "0",
    "-0",
    "+7",
    "12",
    "007",
    "1_000_",
    "0.5",
    "-0.25",
    "1_0.2_5",
    "1e3",
    "2.5E-2",
    "1e+1_0",
    "1e999",
    "0xfF",
    "-0x1_0",
    "-0.25",
    "0o17",
    "+0b1_01",
    "9007199254740993",
    "123456789012345678901234567890",
];
const KEYWORDS: &[&str] = &["#true", "#false", "#null", "#inf", "#-inf", "#nan"];
const TEXT_PIECES: &[&str] = &[
    "a",
    " ",
    "é",
    "{",
    "}",
    ";",
    "//",
    "/*",
    "#",
    "'",
    "“",
    "\t",
    "\\n",
    "\\\"",
    "\\\\",
    "\\s",
    "\\t",
    "\\r",
    "\\b",
    "\\f",
    "\\u{1F600}",
    "\\u{a}",
    "\\  ",
    "\\\n   ",
    "\\ \r\n\n",
];
const RAW_PIECES: &[&str] = &["a", " ", "\\", "\\n", "a\"b", "#a", "{", "//", "é"];
const NEWLINES: &[&str] = &["\n", "\n", "\n", "\r\n", "\r", "\u{b}", "\u{c}", "\u{85}", "\u{2028}", "\u{2029}"];
const SPACES: &[&str] = &[
    " ",
    " ",
    " ",
    " ",
    "\t",
    "  ",
    "\u{a0}",
    "\u{2003}",
    "\u{3000}",
    "/* c */",
    "/* /* { */\n\" */",
    " \\\n",
    "\\ // c\n ",
    "\\/**/\r\n",
];
const SOUP: &[&str] = &[
    "a",
    "a",
    "b-1",
    " ",
    " ",
    " ",
    " ",
    " a",
    " a",
    "\t",
    "\n",
    "\n",
    "\r\n",
    "\u{2028}",
    "\u{a0}",
    ";",
    " {",
    "{",
    "}",
    " {}",
    " { b }",
    " x=1",
    " x=",
    "=",
    " 1",
    " 2.5",
    "0",
    "-",
    "+",
    ".",
    "5",
    "e",
    "_",
    " 0x",
    " 0b1",
    "f",
    ",",
    " \"é\"",
    " \"\"",
    "\"",
    "\\\"",
    "\\n",
    "\\u{41}",
    " #\"r\"#",
    "#",
    " \"\"\"\n x\n \"\"\"",
    "\"\"\"\n",
    " \\\n",
    "\\",
    " #true",
    " #nan",
    "true",
    " null",
    "// c",
    " // c\n",
    "/*",
    "*/",
    "/* c */",
    "/",
    " /-",
    " /- 1",
    "\n/-\n",
    "(",
    ")",
    " (t)",
    " (t)1",
    "[",
    "\u{1}",
    "\u{7f}",
    "\u{202e}",
];

const MAX_GENERATED_DEPTH: usize = 3;

/// A writer of random texts.
pub(crate) struct Generator {
    random: Rng,
    text: String,
}

impl Generator {
    pub(crate) fn new(seed: u64) -> Generator {
        Generator { random: Rng::with_seed(seed), text: String::new() }
    }

    /// A word and then a few tokens, or parts of tokens, chosen with no regard to grammar.
    pub(crate) fn soup(&mut self) -> String {
        self.text.push('a');
        self.write_some(SOUP, 8);
        std::mem::take(&mut self.text)
    }

    /// A valid document.
    pub(crate) fn document(&mut self) -> String {
        if self.one_in(10) {
            self.text.push('\u{feff}');
        }
        self.nodes(0);
        std::mem::take(&mut self.text)
    }

    /// A valid document in which a few characters have been replaced by soup.
    pub(crate) fn damaged_document(&mut self) -> String {
        let mut text = self.document();
        let start = text.floor_char_boundary(self.random.usize(..=text.len()));
        let end = text.floor_char_boundary(start + self.random.usize(..3));
        text.replace_range(start..end, self.choose(SOUP));
        text
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.random.usize(..odds) == 0
    }

    fn choose(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }

    fn write_one(&mut self, choices: &[&'static str]) {
        let choice = self.choose(choices);
        self.text += choice;
    }

    fn write_some(&mut self, choices: &[&'static str], most: usize) {
        for _ in 0..self.random.usize(..=most) {
            self.write_one(choices);
        }
    }

    fn maybe_space(&mut self) {
        if self.one_in(4) {
            self.write_one(SPACES);
        }
    }

    fn nodes(&mut self, depth: usize) {
        let count = self.random.usize(..4);
        for index in 0..count {
            self.maybe_space();
            let is_commented_out = self.one_in(8);
            if is_commented_out {
                self.slashdash();
            }
            self.node(depth);
            match self.random.usize(..5) {
                0 if !is_commented_out => self.text.push(';'),
                1 => self.text += "// \"c {\n",
                2 if index + 1 == count => {}
                _ => self.write_one(NEWLINES),
            }
        }
    }

    fn slashdash(&mut self) {
        self.write_one(&["/-", "/- ", "/-\n", "/- // c\n  "]);
    }

    fn node(&mut self, depth: usize) {
        self.maybe_type_annotation();
        self.string();
        for _ in 0..self.random.usize(..4) {
            self.write_one(SPACES);
            if self.one_in(8) {
                self.slashdash();
            }
            self.entry();
        }
        if depth < MAX_GENERATED_DEPTH {
            self.maybe_commented_block(depth);
            if self.one_in(3) {
                self.maybe_space();
                self.block(depth);
                self.maybe_commented_block(depth);
            }
        }
        self.maybe_space();
    }

    fn maybe_commented_block(&mut self, depth: usize) {
        if self.one_in(12) {
            self.write_one(SPACES);
            self.slashdash();
            self.block(depth);
        }
    }

    fn block(&mut self, depth: usize) {
        self.text.push('{');
        self.nodes(depth + 1);
        self.text.push('}');
    }

    fn entry(&mut self) {
        if self.one_in(3) {
            self.string();
            self.maybe_space();
            self.text.push('=');
            self.maybe_space();
        }
        self.maybe_type_annotation();
        match self.random.usize(..5) {
            0 | 1 => self.write_one(NUMBERS),
            2 => self.write_one(KEYWORDS),
            _ => self.string(),
        }
    }

    fn maybe_type_annotation(&mut self) {
        if self.one_in(8) {
            self.text.push('(');
            self.maybe_space();
            self.string();
            self.maybe_space();
            self.text.push(')');
            self.maybe_space();
        }
    }

    fn string(&mut self) {
        match self.random.usize(..10) {
            0..4 => self.write_one(IDENTIFIERS),
            4..7 => {
                self.text.push('"');
                self.write_some(TEXT_PIECES, 4);
                self.text.push('"');
            }
            7 => {
                let hashes = self.choose(&["#", "##"]);
                self.text += &format!("{hashes}\"");
                self.write_some(RAW_PIECES, 4);
                self.text += &format!("\"{hashes}");
            }
            8 => self.multi_line_string("", TEXT_PIECES),
            _ => self.multi_line_string("#", RAW_PIECES),
        }
    }

    fn multi_line_string(&mut self, hashes: &str, pieces: &[&'static str]) {
        let indent = self.choose(&["", "  ", "\t", "\u{a0} "]);
        self.text += &format!("{hashes}\"\"\"");
        self.write_one(NEWLINES);
        for _ in 0..self.random.usize(..4) {
            if self.one_in(4) {
                self.write_one(&["", " ", "     "]);
            } else {
                self.text += indent;
                self.write_some(pieces, 3);
                self.write_one(&["x", "\"\"x", "x\""]);
            }
            self.write_one(NEWLINES);
        }
        self.text += &format!("{indent}\"\"\"{hashes}");
    }
}
