//! A quest that has files open in the text editor.

use crate::Setup;
use crate::lines::Lines;
use crate::overlay::Overlay;
use gen_lsp_types::{Location, TextEdit, Uri};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use wickmoor_analysis::{Completer, Outlines, Symbols};
use wickmoor_base::files::{Guard, OnChange, WatchedFolder};
use wickmoor_base::jobs::{self, Runner, Worker};
use wickmoor_quest::{BORROWED, Code, Quest, Report, Source, read_whole};

/// A check begins this long after a change, so that it does not compete with the completion that follows a key.
const CHECK_DELAY: Duration = Duration::from_millis(50);
const CHECKER_CRASHED: Code = Code::new("checker-crashed");

/// A file as the text editor has it.
#[derive(Clone)]
pub(crate) struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<str>,
}

/// What came of reading a quest and checking it.
struct Checked {
    /// `None` if its folder could not be read.
    text: Option<(Source, Outlines)>,
    quest: Option<Quest>,
    report: Report,
}

/// A quest's files as they are being typed, and what was last found of them.
pub(crate) struct OpenQuest {
    setup: Setup,
    root: PathBuf,
    /// The open files, by their paths in the quest.
    pub documents: BTreeMap<String, Document>,
    /// The files, with all that they borrow.
    pub source: Source,
    pub outlines: Outlines,
    /// The latest version that could run, for the names that no line declares.
    pub last_good: Option<Quest>,
    /// What the last check found.
    pub report: Report,
    /// Whether `report` has yet to be sent.
    pub has_news: bool,
    /// The files that the client has been told of diagnostics in.
    pub files_with_diagnostics: BTreeSet<String>,
    /// They are resolved when they are first asked for after a change.
    symbols: Option<Symbols>,
    checker: Worker<Checked>,
    /// When the next check is to begin, if anything has changed since the last began.
    pub check_due: Option<Instant>,
    on_disk_change: OnChange,
    watch: Option<Guard>,
}

fn read(overlay: &Overlay, root: &Path, game: &Source) -> Result<Source, Report> {
    Ok(Source::open(overlay, root)?.borrowing_from(game))
}

fn check(overlay: &Overlay, root: &Path, game: &Source) -> Checked {
    match read(overlay, root, game) {
        Ok(source) => {
            let outlines = Outlines::of(&source);
            let analysis = wickmoor_analysis::check(source.clone());
            Checked { text: Some((source, outlines)), quest: analysis.quest, report: analysis.report }
        }
        Err(report) => Checked { text: None, quest: None, report },
    }
}

impl OpenQuest {
    /// A quest with no file open yet. `on_checked` and `on_disk_change` are called on other threads.
    pub(crate) fn new(setup: &Setup, root: &Path, on_checked: OnChange, on_disk_change: OnChange) -> OpenQuest {
        OpenQuest {
            setup: setup.clone(),
            root: root.to_owned(),
            documents: BTreeMap::new(),
            source: Source::default(),
            outlines: Outlines::default(),
            last_good: None,
            report: Report::default(),
            has_news: false,
            files_with_diagnostics: BTreeSet::new(),
            symbols: None,
            checker: Worker::new(Runner::Thread, move || on_checked()),
            check_due: None,
            on_disk_change,
            watch: None,
        }
    }

    /// Takes a file that has been opened. If it is new to the quest, the quest is read at once.
    pub(crate) fn open(&mut self, path: &str, document: Document) {
        self.change(path, document);
        if self.source.text(path).is_some() {
            return;
        }
        // If the folder cannot be read, the check that is due says why.
        if let Ok(source) = read(&self.overlay(), &self.root, &self.setup.game) {
            self.outlines = Outlines::of(&source);
            self.source = source;
            let folders = vec![WatchedFolder { path: self.root.clone(), is_recursive: true }];
            self.watch.get_or_insert_with(|| self.setup.files.watch(folders, self.on_disk_change.clone()));
        }
    }

    /// Takes a file's new text.
    pub(crate) fn change(&mut self, path: &str, document: Document) {
        if self.source.text(path).is_some() {
            self.source.insert(path, document.text.as_bytes());
            self.source.refresh_libraries(&self.setup.game);
            self.outlines.refresh(&self.source, path);
        }
        self.documents.insert(path.to_owned(), document);
        self.note_change();
    }

    /// Has the quest read and checked again soon.
    pub(crate) fn note_change(&mut self) {
        self.symbols = None;
        self.check_due = Some(Instant::now() + CHECK_DELAY);
    }

    fn overlay(&self) -> Overlay {
        let files = &self.setup.files;
        let root = files.resolve(&self.root).unwrap_or_else(|_| self.root.clone());
        let mut texts = BTreeMap::new();
        for (path, document) in &self.documents {
            // A file that has never been saved has no links to follow.
            let full_path = root.join(path);
            texts.insert(files.resolve(&full_path).unwrap_or(full_path), document.text.clone());
        }
        Overlay { below: files.clone(), texts }
    }

    /// Begins a check if one is due by `now`, and takes in the answer to the last if it has come.
    pub(crate) fn update(&mut self, now: Instant) {
        if self.check_due.take_if(|due| *due <= now).is_some() {
            let overlay = self.overlay();
            let root = self.root.clone();
            let game = self.setup.game.clone();
            self.checker.start(jobs::once(move || check(&overlay, &root, &game)));
        }
        let Some(answer) = self.checker.poll() else { return };
        let checked = answer.unwrap_or_else(|crash| Checked {
            text: None,
            quest: None,
            report: Report::about("", CHECKER_CRASHED, crash),
        });
        self.last_good = checked.quest.or(self.last_good.take());
        // Otherwise it is about text that has changed since.
        if self.check_due.is_none() && !self.checker.is_busy() {
            if let Some((source, outlines)) = checked.text {
                self.source = source;
                self.outlines = outlines;
            }
            self.report = checked.report;
            self.has_news = true;
        }
    }

    /// Returns once the files and the report are up to date.
    pub(crate) fn finish_checking(&mut self) {
        self.update(Instant::now() + CHECK_DELAY);
        self.checker.wait();
        self.update(Instant::now());
    }

    /// Where the compiler takes each name to be meant.
    pub(crate) fn symbols(&mut self) -> &Symbols {
        self.finish_checking();
        self.symbols.get_or_insert_with(|| Symbols::of(&self.source))
    }

    pub(crate) fn completer(&self) -> Completer<'_> {
        Completer { outlines: &self.outlines, source: &self.source, tables: self.last_good.as_ref().map(Quest::tables) }
    }

    pub(crate) fn lines(&self, path: &str) -> Lines<'_> {
        let has_mark = self.documents.get(path).is_some_and(|document| document.text.starts_with('\u{feff}'));
        Lines::new(self.source.text(path).unwrap_or(""), has_mark)
    }

    /// The path in the quest of the built-in file that has its copy at `file`.
    pub(crate) fn original_of(&self, file: &Path) -> Option<String> {
        self.source.paths().find(|path| path.contains(BORROWED) && self.copy_of(path) == file).map(str::to_owned)
    }

    fn copy_of(&self, path: &str) -> PathBuf {
        self.setup.copies_folder.join(path.replace(BORROWED, ""))
    }

    /// The address at which the client can open a file. A built-in one is copied out for that.
    pub(crate) fn uri(&self, path: &str) -> Option<Uri> {
        if let Some(document) = self.documents.get(path) {
            return Some(document.uri.clone());
        }
        if !path.contains(BORROWED) {
            // What is wrong with the folder as a whole is shown in an open file, since no editor opens a folder.
            let file = self.root.join(path);
            let open_file = self.documents.values().next().filter(|_| self.setup.files.is_folder(&file));
            return open_file.map(|document| document.uri.clone()).or_else(|| Uri::from_file_path(file).ok());
        }
        let copy = self.copy_of(path);
        let bytes = self.source.read(path).ok()?;
        if !self.setup.files.read(&copy, u64::MAX).is_ok_and(|old| old == bytes) {
            // Without a copy there is nothing for the client to show.
            self.setup.files.write(&copy, bytes).ok()?;
        }
        Uri::from_file_path(copy).ok()
    }

    /// An edit to a file. Any lines that it adds end as the file's own do.
    pub(crate) fn edit(&self, path: &str, range: gen_lsp_types::Range, text: &str) -> TextEdit {
        let needs_returns = text.contains('\n') && self.has_windows_line_endings(path);
        TextEdit::new(range, if needs_returns { text.replace('\n', "\r\n") } else { text.to_owned() })
    }

    fn has_windows_line_endings(&self, path: &str) -> bool {
        match self.documents.get(path) {
            Some(document) => document.text.contains('\r'),
            None => read_whole(&*self.setup.files, &self.root.join(path)).is_ok_and(|bytes| bytes.contains(&b'\r')),
        }
    }

    pub(crate) fn location(&self, path: &str, bytes: &Range<usize>) -> Option<Location> {
        Some(Location::new(self.uri(path)?, self.lines(path).range(bytes)))
    }
}
