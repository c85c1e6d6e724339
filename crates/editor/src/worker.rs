//! Work that is done on another thread, so that the window never waits for it.

use eframe::egui::Context;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};

/// A job that panicked, with what the panic said. The worker goes on to the next.
#[derive(Debug, thiserror::Error)]
#[error("Wickmoor has hit a fault of its own ({0}).")]
pub struct Crash(String);

/// A thread that does one kind of job. Of jobs that pile up, only the latest is done.
pub struct Worker<Job, Done> {
    jobs: Sender<(u64, Job)>,
    done: Receiver<(u64, Result<Done, Crash>)>,
    sent: u64,
    answered: u64,
    answer: Option<Result<Done, Crash>>,
}

impl<Job: Send + 'static, Done: Send + 'static> Worker<Job, Done> {
    pub fn new(ctx: &Context, mut work: impl FnMut(Job) -> Done + Send + 'static) -> Self {
        let (jobs, waiting) = channel();
        let (answers, done) = channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            while let Ok(first) = waiting.recv() {
                let (n, job) = waiting.try_iter().last().unwrap_or(first);
                let answer = catch_unwind(AssertUnwindSafe(|| work(job)));
                let answer = answer.map_err(|panic| Crash(wickmoor_game::crash::message(&*panic).to_owned()));
                let _ = answers.send((n, answer));
                ctx.request_repaint();
            }
        });
        Worker { jobs, done, sent: 0, answered: 0, answer: None }
    }

    pub fn send(&mut self, job: Job) {
        self.sent += u64::from(self.jobs.send((self.sent + 1, job)).is_ok());
    }

    pub fn is_busy(&self) -> bool {
        self.answered < self.sent
    }

    /// The latest answer, if one has come.
    pub fn poll(&mut self) -> Option<Result<Done, Crash>> {
        if let Some((n, answer)) = self.done.try_iter().last() {
            self.answered = n;
            self.answer = Some(answer);
        }
        self.answer.take()
    }

    /// Until the last job is done. Its answer is kept for `poll`.
    pub fn wait(&mut self) {
        while self.is_busy() {
            (self.answered, self.answer) = self.done.recv().map_or((self.sent, None), |(n, done)| (n, Some(done)));
        }
    }
}
