//! Work that is done on another thread, so that the window never waits for it.

use eframe::egui::Context;
use std::sync::mpsc::{Receiver, Sender, channel};

/// Of jobs that pile up, only the latest is done.
pub(crate) struct Worker<Job, Done> {
    jobs: Sender<(u64, Job)>,
    done: Receiver<(u64, Done)>,
    sent: u64,
    answered: u64,
    answer: Option<Done>,
}

impl<Job: Send + 'static, Done: Send + 'static> Worker<Job, Done> {
    pub(crate) fn new(ctx: &Context, mut work: impl FnMut(Job) -> Done + Send + 'static) -> Self {
        let ((jobs, waiting), (answers, done), ctx) = (channel(), channel(), ctx.clone());
        std::thread::spawn(move || {
            while let Ok(first) = waiting.recv() {
                let (n, job) = waiting.try_iter().last().unwrap_or(first);
                let _ = answers.send((n, work(job)));
                ctx.request_repaint();
            }
        });
        Worker { jobs, done, sent: 0, answered: 0, answer: None }
    }

    pub(crate) fn send(&mut self, job: Job) {
        self.sent += u64::from(self.jobs.send((self.sent + 1, job)).is_ok());
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.answered < self.sent
    }

    /// The latest answer, if one has come.
    pub(crate) fn poll(&mut self) -> Option<Done> {
        self.done.try_iter().for_each(|(n, done)| (self.answered, self.answer) = (n, Some(done)));
        self.answer.take()
    }

    /// Until the last job is done. Its answer is kept for `poll`.
    pub(crate) fn wait(&mut self) {
        while self.is_busy() {
            (self.answered, self.answer) = self.done.recv().map_or((self.sent, None), |(n, done)| (n, Some(done)));
        }
    }
}
