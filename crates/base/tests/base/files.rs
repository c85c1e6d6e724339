//! Every back end keeps the same promises. The browser's is tried by `tests/browser`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use wickmoor_base::files::{Cause, Disk, Entry, Files, Guard, Kind, Memory, WatchedFolder};

/// This is only against a test that would hang.
const PATIENCE: Duration = Duration::from_secs(60);

fn on_each_back_end(test: impl Fn(&dyn Files, &Path)) {
    let folder = tempfile::tempdir().unwrap();
    test(&Disk, folder.path());
    test(&Memory::default(), Path::new("home"));
}

fn watch(files: &dyn Files, path: PathBuf) -> (Guard, Receiver<()>) {
    let (tell, news) = channel();
    let on_change = Arc::new(move || _ = tell.send(()));
    (files.watch(vec![WatchedFolder { path, is_recursive: true }], on_change), news)
}

#[test]
fn any_bytes_are_read_back_within_the_limit() {
    on_each_back_end(|files, root| {
        let path = root.join("deep/er/file");
        files.write(&path, b"old").unwrap();
        files.write(&path, b"\xff\0new").unwrap();
        assert_eq!(files.read(&path, 5).unwrap(), b"\xff\0new");
        assert!(matches!(files.read(&path, 4).unwrap_err().cause, Cause::TooLarge(4)));
        assert!(matches!(files.read_stream(&path, 4).unwrap_err().cause, Cause::TooLarge(4)));
        assert!(matches!(files.read(&root.join("deep"), 9).unwrap_err().cause, Cause::NotAFile));
        assert!(files.read(&root.join("other"), 9).unwrap_err().is_missing());
        assert!(files.read(&path.join("inside"), 9).unwrap_err().is_missing());
    });
}

#[test]
fn creating_replaces_nothing_and_a_file_is_no_folder() {
    on_each_back_end(|files, root| {
        let path = root.join("file");
        files.create(&path, b"first").unwrap();
        assert!(matches!(files.create(&path, b"second").unwrap_err().cause, Cause::Exists));
        assert!(files.write(&path.join("inside"), b"third").is_err());
        assert_eq!(files.read(&path, 9).unwrap(), b"first");
    });
}

#[test]
fn a_listing_follows_renaming_and_removing() {
    on_each_back_end(|files, root| {
        for name in ["a", "b", "c/d"] {
            files.write(&root.join(name), b"").unwrap();
        }
        files.rename(&root.join("a"), &root.join("e")).unwrap();
        files.remove(&root.join("b")).unwrap();
        assert!(files.remove(&root.join("b")).unwrap_err().is_missing());
        let mut entries = files.list(root).unwrap();
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        assert_eq!(
            entries,
            [Entry { name: "c".into(), kind: Kind::Folder }, Entry { name: "e".into(), kind: Kind::File }]
        );
        assert_eq!(files.resolve(&root.join("c/../e")).unwrap(), files.resolve(&root.join("e")).unwrap());
    });
}

#[test]
fn a_lock_keeps_others_out_until_it_is_dropped() {
    on_each_back_end(|files, root| {
        let path = root.join("saves/slot.lock");
        let held = files.lock(&path).unwrap();
        assert!(files.lock(&path).is_none());
        drop(held);
        assert!(files.lock(&path).is_some());
    });
}

#[test]
fn a_watch_tells_of_a_change() {
    on_each_back_end(|files, root| {
        let path = root.join("quest/maps/cave.txt");
        files.write(&path, b"1").unwrap();
        let (_watch, news) = watch(files, root.join("quest"));
        wait_for_quiet(&news);
        files.write(&path, b"2").unwrap();
        news.recv_timeout(PATIENCE).unwrap();
    });
}

#[test]
fn a_folder_on_disk_that_is_replaced_is_still_watched() {
    let root = tempfile::tempdir().unwrap();
    let quest = root.path().join("quest");
    let map = quest.join("maps/cave.txt");
    Disk.write(&map, b"1").unwrap();
    let (_watch, news) = watch(&Disk, quest.clone());
    news.recv_timeout(PATIENCE).unwrap();
    std::fs::rename(&quest, root.path().join("old")).unwrap();
    Disk.write(&map, b"2").unwrap();
    wait_for_quiet(&news);
    Disk.write(&map, b"3").unwrap();
    news.recv_timeout(PATIENCE).unwrap();
}

/// Lets earlier news pass, so that it is not taken for what comes next.
fn wait_for_quiet(news: &Receiver<()>) {
    while news.recv_timeout(Duration::from_millis(700)).is_ok() {}
}
