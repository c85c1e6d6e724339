//! Languages: their codes, their names and their plural rules.

use crate::plural::PluralRule;
use std::fmt;
use std::str::FromStr;
use wickmoor_quest::is_language_code;

const ONE_FORM: &str = "nplurals=1; plural=0;";
const ONE_IS_SINGULAR: &str = "nplurals=2; plural=(n != 1);";
const ZERO_IS_SINGULAR: &str = "nplurals=2; plural=(n > 1);";
const CZECH: &str = "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);";
const POLISH: &str = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);";
const RUSSIAN: &str =
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);";
const ROMANIAN: &str = "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);";
const LITHUANIAN: &str = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);";
const LATVIAN: &str = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n!=0 ? 1 : 2);";
const SLOVENIAN: &str = "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);";
const ARABIC: &str =
    "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);";

/// A language whose name and plural rule are known.
struct Known {
    code: &'static str,
    english_name: &'static str,
    own_name: &'static str,
    plural_forms: &'static str,
}

const fn known(
    code: &'static str,
    english_name: &'static str,
    own_name: &'static str,
    plural_forms: &'static str,
) -> Known {
    Known { code, english_name, own_name, plural_forms }
}

/// Any other language works too: it goes by its code, and its file says what its plural rule is.
const KNOWN: &[Known] = &[
    known("ar", "Arabic", "Arabic", ARABIC),
    known("be", "Belarusian", "Беларуская", RUSSIAN),
    known("bg", "Bulgarian", "Български", ONE_IS_SINGULAR),
    known("ca", "Catalan", "Català", ONE_IS_SINGULAR),
    known("cs", "Czech", "Čeština", CZECH),
    known("da", "Danish", "Dansk", ONE_IS_SINGULAR),
    known("de", "German", "Deutsch", ONE_IS_SINGULAR),
    known("el", "Greek", "Ελληνικά", ONE_IS_SINGULAR),
    known("en", "English", "English", ONE_IS_SINGULAR),
    known("eo", "Esperanto", "Esperanto", ONE_IS_SINGULAR),
    known("es", "Spanish", "Español", ONE_IS_SINGULAR),
    known("et", "Estonian", "Eesti", ONE_IS_SINGULAR),
    known("fi", "Finnish", "Suomi", ONE_IS_SINGULAR),
    known("fr", "French", "Français", ZERO_IS_SINGULAR),
    known("he", "Hebrew", "Hebrew", ONE_IS_SINGULAR),
    known("hr", "Croatian", "Hrvatski", RUSSIAN),
    known("hu", "Hungarian", "Magyar", ONE_IS_SINGULAR),
    known("id", "Indonesian", "Bahasa Indonesia", ONE_FORM),
    known("it", "Italian", "Italiano", ONE_IS_SINGULAR),
    known("ja", "Japanese", "日本語", ONE_FORM),
    known("ko", "Korean", "한국어", ONE_FORM),
    known("lt", "Lithuanian", "Lietuvių", LITHUANIAN),
    known("lv", "Latvian", "Latviešu", LATVIAN),
    known("nb", "Norwegian", "Norsk", ONE_IS_SINGULAR),
    known("nl", "Dutch", "Nederlands", ONE_IS_SINGULAR),
    known("pl", "Polish", "Polski", POLISH),
    known("pt", "Portuguese", "Português", ONE_IS_SINGULAR),
    known("pt-br", "Brazilian Portuguese", "Português do Brasil", ZERO_IS_SINGULAR),
    known("ro", "Romanian", "Română", ROMANIAN),
    known("ru", "Russian", "Русский", RUSSIAN),
    known("sk", "Slovak", "Slovenčina", CZECH),
    known("sl", "Slovenian", "Slovenščina", SLOVENIAN),
    known("sr", "Serbian", "Српски", RUSSIAN),
    known("sv", "Swedish", "Svenska", ONE_IS_SINGULAR),
    known("th", "Thai", "ไทย", ONE_FORM),
    known("tr", "Turkish", "Türkçe", ONE_IS_SINGULAR),
    known("uk", "Ukrainian", "Українська", RUSSIAN),
    known("vi", "Vietnamese", "Tiếng Việt", ONE_FORM),
    known("zh", "Chinese", "中文", ONE_FORM),
    known("zh-hans", "Simplified Chinese", "简体中文", ONE_FORM),
    known("zh-hant", "Traditional Chinese", "繁體中文", ONE_FORM),
];

/// A language, known by a code such as `fr` or `pt_BR`. Codes that differ only in how they are spelt are equal.
#[derive(Clone, Debug)]
pub struct Language {
    code: String,
    /// The code in small letters, with hyphens between its parts. Chinese goes by its script, and not by a country.
    tag: String,
}

/// Why there is no such language.
#[derive(Debug, thiserror::Error)]
pub enum LanguageError {
    /// The text is no code.
    #[error("`{}` is not a language's code, such as `fr` or `pt_BR`", .0.escape_debug())]
    NotACode(String),
    /// The text is a language's name, which no system would know it by.
    #[error("`{name}` is the language's name; its code is `{code}`")]
    Name {
        /// What was given.
        name: String,
        /// What was meant.
        code: &'static str,
    },
    /// Neither the quest nor the engine has anything in it.
    #[error("there is no translation into `{wanted}`, only `{}`; `wickmoor translate` begins one", offered.join("`, `"))]
    NotOffered {
        /// The code that was asked for.
        wanted: String,
        /// The codes that could have been.
        offered: Vec<String>,
    },
}

impl FromStr for Language {
    type Err = LanguageError;

    fn from_str(code: &str) -> Result<Language, LanguageError> {
        if !is_language_code(code) {
            return Err(LanguageError::NotACode(code.to_owned()));
        }
        let mut tag = code.to_ascii_lowercase().replace(['_', '@'], "-");
        match tag.strip_prefix("zh-").and_then(|rest| rest.split('-').next()) {
            Some("hans" | "cn" | "sg") => tag = "zh-hans".to_owned(),
            Some("hant" | "tw" | "hk" | "mo") => tag = "zh-hant".to_owned(),
            _ => {}
        }
        Ok(Language { code: code.to_owned(), tag })
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Language) -> bool {
        self.tag == other.tag
    }
}

/// It is displayed as its code.
impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.code)
    }
}

impl Language {
    /// The language of a code that is known to be one.
    pub(crate) fn of(code: &str) -> Language {
        code.parse().expect("the compiler checks a quest's code, and the engine's are constants")
    }

    /// Its code in small letters, with hyphens between the parts.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// The one of `offered` that serves a reader of this language best: itself, the language that it is a variant
    /// of, or else another variant.
    pub fn nearest_among<'a>(&self, offered: &'a [Language]) -> Option<&'a Language> {
        let wider = offered.iter().filter(|other| other.includes(self)).max_by_key(|other| other.tag.len());
        wider.or_else(|| offered.iter().find(|other| other.without_variant() == self.without_variant()))
    }

    /// Refuses a code that is really the name of a language, such as `German`.
    pub fn check_is_no_name(&self) -> Result<(), LanguageError> {
        let is_named = |known: &&Known| {
            [known.english_name, known.own_name].iter().any(|name| name.eq_ignore_ascii_case(&self.code))
        };
        match KNOWN.iter().find(is_named) {
            Some(known) => Err(LanguageError::Name { name: self.code.clone(), code: known.code }),
            None => Ok(()),
        }
    }

    /// Its name in itself or, if `can_draw` refuses that, in English.
    pub fn name(&self, can_draw: impl Fn(&str) -> bool) -> String {
        let Some(known) = self.known() else { return self.code.clone() };
        let name = if can_draw(known.own_name) { known.own_name } else { known.english_name };
        if known.code == self.tag { name.to_owned() } else { format!("{name} ({})", self.code) }
    }

    /// Whether the other is this, or a variant of it, as `fr_CA` is of `fr`.
    pub(crate) fn includes(&self, other: &Language) -> bool {
        other.tag.strip_prefix(&self.tag).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
    }

    /// The value of `Plural-Forms` that a new file has.
    pub(crate) fn plural_forms(&self) -> &'static str {
        self.known().map_or(ONE_IS_SINGULAR, |known| known.plural_forms)
    }

    /// The rule of a file that gives none.
    pub(crate) fn plural_rule(&self) -> PluralRule {
        PluralRule::parse(self.plural_forms()).expect("the rules in the table are sound")
    }

    fn without_variant(&self) -> &str {
        self.tag.split('-').next().unwrap_or(&self.tag)
    }

    fn known(&self) -> Option<&'static Known> {
        let with_code = |code: &str| KNOWN.iter().find(|known| known.code == code);
        with_code(&self.tag).or_else(|| with_code(self.without_variant()))
    }
}
