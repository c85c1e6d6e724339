//! The paths by which one file names another. They are handled as text, so any system's form is understood anywhere.

/// The slashes in `//server/share/`, which is to a network path what `C:/` is to a local one.
const SLASHES_IN_SHARE_ROOT: usize = 4;

/// How many folders above a file are looked in for the project that it belongs to.
const MAX_FOLDERS_ABOVE: usize = 17;

/// The folder that a file is in, and then each above that. Each is empty or ends in `/`, so a name can be added to it.
pub fn folders_at_and_above(path: &str) -> impl Iterator<Item = String> {
    (0..=MAX_FOLDERS_ABOVE).map(move |height| {
        let mut folder = resolve_path(path, &format!("{}_", "../".repeat(height)));
        folder.pop();
        folder
    })
}

/// The path of the file that the file at `naming_file` calls `name`, with `/` between folders.
pub fn resolve_path(naming_file: &str, name: &str) -> String {
    let name = with_forward_slashes(name);
    let is_absolute = name.starts_with('/') || name.get(1..3) == Some(":/");
    if is_absolute {
        return name;
    }
    let naming_file = with_forward_slashes(naming_file);
    let mut parts = folders_of(&naming_file);
    for part in name.split('/') {
        let can_go_up = parts.last().is_some_and(|last| !matches!(*last, "" | "." | ".."));
        match part {
            "" | "." => {}
            ".." if can_go_up => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The name by which the file at `new_file` can mean the file that the one at `old_file` calls `name`.
///
/// Both files are given as absolute paths. Between two drives there is no relative way, so the name is then absolute.
pub fn rebase_path(old_file: &str, new_file: &str, name: &str) -> String {
    let target = resolve_path(old_file, name);
    if target == with_forward_slashes(name) {
        return name.to_owned();
    }
    let new_file = with_forward_slashes(new_file);
    let root = root_of(&new_file);
    let is_on_same_drive = target.get(..root.len()).is_some_and(|target_root| target_root.eq_ignore_ascii_case(root));
    if !is_on_same_drive {
        return target;
    }
    let new_file_from_root = resolve_path("", &new_file[root.len()..]);
    let target_from_root = resolve_path("", &target[root.len()..]);
    let folders = folders_of(&new_file_from_root);
    let target_parts: Vec<&str> = target_from_root.split('/').collect();
    let shared_count = folders.iter().zip(&target_parts).take_while(|(folder, part)| folder == part).count();
    "../".repeat(folders.len() - shared_count) + &target_parts[shared_count..].join("/")
}

/// Whether what follows a path's last dot is this, in either case.
pub(crate) fn has_ending(path: &str, ending: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(ending))
}

fn with_forward_slashes(path: &str) -> String {
    path.replace('\\', "/")
}

/// The parts of a file's path, without the file's own name.
fn folders_of(path: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = path.split('/').collect();
    parts.pop();
    parts
}

/// The beginning of an absolute path: `/`, `C:/` or `//server/share/`.
fn root_of(path: &str) -> &str {
    let slash_count = if path.starts_with("//") { SLASHES_IN_SHARE_ROOT } else { 1 };
    match path.match_indices('/').nth(slash_count - 1) {
        Some((offset, _)) => &path[..=offset],
        None => "",
    }
}
