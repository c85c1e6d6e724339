//! The paths by which one file names another.

use wickmoor_tilemap::{rebase_path, resolve_path};

#[test]
fn a_name_is_resolved_from_the_folder_of_the_file_that_has_it() {
    assert_eq!(resolve_path("maps/deep/m.tmx", r"..\.\art\t.png"), "maps/art/t.png");
    assert_eq!(resolve_path("m.tmx", "../t.png"), "../t.png");
    assert_eq!(resolve_path("maps/m.tmx", "/art/t.png"), "/art/t.png");
}

#[test]
fn a_path_is_rebased_in_any_systems_form() {
    for (old_file, new_file, name, expected) in [
        ("/a/maps/m.tmx", "/a/out/deep/m.tmx", "../art/t.png", "../../art/t.png"),
        (r"C:\a\maps\m.tmx", r"C:\a\out\m.tmx", "t.tsx", "../maps/t.tsx"),
        (r"C:\a\m.tmx", r"c:\a\n.tmx", "art/t.png", "art/t.png"),
        (r"C:\a\m.tmx", r"D:\b\m.tmx", "t.png", "C:/a/t.png"),
        (r"\\host\share\a\m.tmx", r"\\host\share\m.tmx", "t.png", "a/t.png"),
        (r"C:\a\m.tmx", r"C:\b\m.tmx", "E:/t.png", "E:/t.png"),
    ] {
        assert_eq!(rebase_path(old_file, new_file, name), expected, "{old_file} to {new_file}");
    }
}
