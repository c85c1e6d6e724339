//! The server's loop, and the files and quests that are open. `requests` hands each request to what answers it.

mod requests;

use crate::error::{RequestError, ServeError};
use crate::open_quest::{Document, OpenQuest};
use crate::roots::find_root;
use crate::{Setup, diagnostics};
use gen_lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, InitializeParams,
    TextDocumentContentChangeEvent, Uri, WorkspaceFolders,
};
use lsp_server::{Connection, Message, Notification, Request, Response};
use serde_json::{from_value, json};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;
use wickmoor_base::files::OnChange;
use wickmoor_base::jobs::{Crash, panic_message};

/// Something that wakes the server.
enum Event {
    Message(Message),
    /// A check has ended, or is due to begin.
    Check,
    /// Something has changed in the folder of the quest with this root.
    Disk(PathBuf),
    Disconnected,
}

struct Server {
    setup: Setup,
    connection: Connection,
    events: Sender<Event>,
    workspace_folders: Vec<PathBuf>,
    /// By their folders.
    quests: BTreeMap<PathBuf, OpenQuest>,
    is_shut_down: bool,
}

/// Serves one client on standard input and output, until it leaves.
pub fn serve(setup: Setup) -> Result<(), ServeError> {
    let (connection, threads) = Connection::stdio();
    let (id, parameters) = connection.initialize_start()?;
    let about = json!({ "name": "wickmoor", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(id, json!({ "capabilities": requests::capabilities(), "serverInfo": about }))?;
    let (events, inbox) = channel();
    let messages = connection.receiver.clone();
    let forwarded = events.clone();
    std::thread::spawn(move || {
        // Once the server has stopped, nobody is left to hear.
        for event in messages.into_iter().map(Event::Message).chain([Event::Disconnected]) {
            let _ = forwarded.send(event);
        }
    });
    // A client that describes itself oddly is still served, with each quest found from its files.
    let workspace_folders = from_value(parameters).map_or_else(|_| Vec::new(), workspace_folders);
    let mut server =
        Server { setup, connection, events, workspace_folders, quests: BTreeMap::new(), is_shut_down: false };
    server.run(&inbox);
    let is_shut_down = server.is_shut_down;
    drop(server);
    threads.join()?;
    if is_shut_down { Ok(()) } else { Err(ServeError::NoShutdown) }
}

fn workspace_folders(parameters: InitializeParams) -> Vec<PathBuf> {
    let Some(WorkspaceFolders::WorkspaceFolderList(folders)) =
        parameters.workspace_folders_initialize_params.workspace_folders
    else {
        return Vec::new();
    };
    folders.iter().filter_map(|folder| folder.uri.to_file_path().ok()).collect()
}

/// A file's path in the quest at `root`, if it is in that folder.
fn path_within(root: &Path, file: &Path) -> Option<String> {
    let names: Option<Vec<&str>> = file.strip_prefix(root).ok()?.iter().map(|name| name.to_str()).collect();
    Some(names?.join("/"))
}

impl Server {
    fn run(&mut self, inbox: &Receiver<Event>) {
        loop {
            let next_check = self.quests.values().filter_map(|quest| quest.check_due).min();
            let event = match next_check {
                Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())).unwrap_or(Event::Check),
                None => inbox.recv().unwrap_or(Event::Disconnected),
            };
            match event {
                Event::Message(Message::Request(request)) => self.answer(request),
                Event::Message(Message::Notification(notification)) if notification.method == "exit" => return,
                Event::Message(Message::Notification(notification)) => self.hear(notification),
                Event::Message(Message::Response(_)) | Event::Check => {}
                Event::Disk(root) => {
                    if let Some(quest) = self.quests.get_mut(&root) {
                        quest.note_change();
                    }
                }
                Event::Disconnected => return,
            }
            self.update_quests();
        }
    }

    fn send(&self, message: impl Into<Message>) {
        // If the client has gone, the loop hears of that next.
        let _ = self.connection.sender.send(message.into());
    }

    fn answer(&mut self, request: Request) {
        let Request { id, method, params } = request;
        let result = catch_unwind(AssertUnwindSafe(|| self.work_out(&method, params)));
        let result = result.unwrap_or_else(|panic| Err(RequestError::Crash(Crash(panic_message(&*panic).to_owned()))));
        self.send(match result {
            Ok(value) => Response::new_ok(id, value),
            Err(error) => Response::new_err(id, error.code() as i32, error.to_string()),
        });
    }

    fn hear(&mut self, Notification { method, params }: Notification) {
        let heard = match method.as_str() {
            "textDocument/didOpen" => from_value(params).map(|parameters| self.open(parameters)),
            "textDocument/didChange" => from_value(params).map(|parameters| self.change(parameters)),
            "textDocument/didClose" => from_value(params).map(|parameters| self.close(&parameters)),
            _ => Ok(()),
        };
        if let Err(error) = heard {
            eprintln!("{method}: {error}");
        }
    }

    /// Runs the checks that are due, sends what they have found, and forgets each quest that has no file open.
    fn update_quests(&mut self) {
        let mut news = Vec::new();
        for quest in self.quests.values_mut() {
            quest.update(Instant::now());
            if quest.documents.is_empty() {
                quest.report = Default::default();
                quest.has_news = true;
            }
            if quest.has_news {
                news.extend(diagnostics::take_news(quest));
            }
        }
        self.quests.retain(|_, quest| !quest.documents.is_empty());
        for parameters in news {
            self.send(Notification::new("textDocument/publishDiagnostics".to_owned(), parameters));
        }
    }

    /// The quest that a file is in, and its path there. The file is open, is another of such a quest's, or is a copy.
    fn find(&mut self, uri: &Uri) -> Option<(&mut OpenQuest, String)> {
        let file = uri.to_file_path().ok()?;
        let mut nearest = None;
        for (root, quest) in &mut self.quests {
            match path_within(root, &file) {
                Some(path) if quest.documents.contains_key(&path) => return Some((quest, path)),
                Some(path) => nearest = Some((quest, path)),
                None => nearest = nearest.or_else(|| quest.original_of(&file).map(|path| (quest, path))),
            }
        }
        nearest
    }

    fn open(&mut self, DidOpenTextDocumentParams { text_document: item }: DidOpenTextDocumentParams) {
        // A text that is no file, and a copy of a built-in file, are part of no quest.
        let Ok(file) = item.uri.to_file_path() else { return };
        if file.starts_with(&self.setup.copies_folder) {
            return;
        }
        let Some(root) = find_root(&*self.setup.files, &file, &self.workspace_folders) else { return };
        let Some(path) = path_within(&root, &file) else { return };
        let on_checked = self.waker(|| Event::Check);
        let changed_root = root.clone();
        let on_disk_change = self.waker(move || Event::Disk(changed_root.clone()));
        let new_quest = || OpenQuest::new(&self.setup, &root, on_checked, on_disk_change);
        let document = Document { uri: item.uri, version: item.version, text: item.text.into() };
        self.quests.entry(root.clone()).or_insert_with(new_quest).open(&path, document);
    }

    fn waker(&self, event: impl Fn() -> Event + Send + Sync + 'static) -> OnChange {
        let events = self.events.clone();
        // Once the server has stopped, nobody is left to wake.
        Arc::new(move || drop(events.send(event())))
    }

    fn change(&mut self, mut parameters: DidChangeTextDocumentParams) {
        let uri = parameters.text_document.text_document_identifier.uri;
        let Some((quest, path)) = self.find(&uri).filter(|(quest, path)| quest.documents.contains_key(path)) else {
            return;
        };
        // The server asks for whole texts.
        let whole_text = parameters.content_changes.pop();
        if let Some(TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(change)) = whole_text {
            quest.change(&path, Document { uri, version: parameters.text_document.version, text: change.text.into() });
        }
    }

    fn close(&mut self, parameters: &DidCloseTextDocumentParams) {
        if let Some((quest, path)) = self.find(&parameters.text_document.uri) {
            quest.documents.remove(&path);
            quest.note_change();
        }
    }
}
