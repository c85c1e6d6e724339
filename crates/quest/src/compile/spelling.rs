//! Names as makers write them in a map's editor: `Front Door`, `front_door` and `FrontDoor` are all `front-door`.

/// The words of a name, in lower case. A word ends at a space or a mark, before a capital, and where digits begin.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if letter.is_alphanumeric() {
            let starts_word = !previous.is_alphanumeric()
                || (letter.is_uppercase() && !previous.is_uppercase())
                || (letter.is_numeric() && !previous.is_numeric());
            match words.last_mut() {
                Some(word) if !starts_word => word.extend(letter.to_lowercase()),
                _ => words.push(letter.to_lowercase().collect()),
            }
        }
        previous = letter;
    }
    words
}

/// The name as a quest would write it: in lower case, with hyphens between its words.
pub(super) fn hyphenated(name: &str) -> String {
    words(name).join("-")
}

/// What all the spellings of a name have in common: its letters and digits, in lower case.
pub(super) fn folded(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether any word of the name, or its singular, is one of these.
pub(super) fn has_word(name: &str, wanted: &[&str]) -> bool {
    words(name).iter().any(|word| is_one_of(word, wanted))
}

/// Whether a word in lower case, or its singular, is one of these.
pub(super) fn is_one_of(word: &str, wanted: &[&str]) -> bool {
    wanted.contains(&word) || word.strip_suffix('s').is_some_and(|singular| wanted.contains(&singular))
}

/// The name of a file without its folder and its ending.
pub(super) fn file_stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
