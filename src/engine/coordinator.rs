//! The one thread that lists folders and assembles reports, again and again until nothing more is wanted.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::pool::Pool;
use super::watch::{Watcher, Watching};
use super::{Shared, Wake, lock};
use crate::report::{Report, Request};
use crate::source::{Disk, Location};
use crate::work::{Job, Memo};

/// Changes are taken once there has been none for this long, or at the latest after the second.
const QUIET: Duration = Duration::from_millis(60);
const LONGEST_DELAY: Duration = Duration::from_millis(300);
/// The least time between two reports of work in progress.
const PACE: Duration = Duration::from_millis(100);
/// How long a complete report stays up in place of a partial successor, so that saving a file blanks nothing.
const GRACE: Duration = Duration::from_millis(350);
/// After a round that took this long, reading a few small files on the spot is cheaper than another round.
const LONG_ROUND: Duration = Duration::from_millis(40);
const POLL: Duration = Duration::from_millis(700);
/// How long the storage gets to recover before all that it failed to give is asked for again.
const RETRY: Duration = Duration::from_secs(3);

/// Each look at S3 or HDFS costs requests.
const REMOTE_POLL: Duration = Duration::from_secs(60);
/// How often a store is listed anew for one report, because a file was replaced while it was read.
const MOST_RELISTINGS: u8 = 2;

pub enum Message {
    Request(Box<Request>),
    Changed(Vec<PathBuf>),
    /// The watcher lost events.
    ListAgain,
    RanDry,
    Close,
}

pub struct Coordinator {
    shared: Arc<Shared>,
    pool: Arc<Pool>,
    wake: Option<Wake>,
    watcher: Option<Watcher>,
    disk: Disk,
    memo: Memo,
    request: Option<Request>,
    /// Changed paths that are not taken yet, with the times of the first and the last event.
    changed: Option<(HashSet<PathBuf>, Instant, Instant)>,
    /// A partial report that is not shown yet, and when it will be.
    held_back: Option<(Report, Instant)>,
    is_complete: bool,
    /// Whether the storage failed to answer for the last report.
    has_outage: bool,
    /// When S3 and HDFS were last listed.
    refreshed: Instant,
    relistings: u8,
    /// When the last report was done, and how long it took.
    last_round: (Instant, Duration),
}

impl Coordinator {
    pub fn new(
        base: Location,
        wake: Option<Wake>,
        shared: Arc<Shared>,
        pool: Arc<Pool>,
        messages: Sender<Message>,
    ) -> Self {
        let watcher = wake.is_some().then(|| Watcher::new(messages));
        let hook = watcher.clone();
        let disk = Disk::new(base, move |folder| hook.iter().for_each(|watcher| watcher.watch(folder)));
        let memo = Memo::default();
        let last_round = (Instant::now(), Duration::ZERO);
        Self {
            shared,
            pool,
            wake,
            watcher,
            disk,
            memo,
            request: None,
            changed: None,
            held_back: None,
            is_complete: true,
            has_outage: false,
            refreshed: Instant::now(),
            relistings: 0,
            last_round,
        }
    }

    pub fn run(mut self, inbox: &Receiver<Message>) {
        loop {
            let first = match self.next_alarm() {
                Some(alarm) => inbox.recv_timeout(alarm.saturating_duration_since(Instant::now())),
                None => inbox.recv().map_err(|_| RecvTimeoutError::Disconnected),
            };
            let mut is_due = false;
            for message in first.into_iter().chain(inbox.try_iter().take(100_000)) {
                match message {
                    Message::Close => return,
                    Message::Request(request) => is_due |= self.take_request(*request),
                    Message::Changed(paths) => {
                        let now = Instant::now();
                        let (changed, _, last) = self.changed.get_or_insert((HashSet::new(), now, now));
                        changed.extend(paths);
                        *last = now;
                    }
                    Message::ListAgain => {
                        self.refresh();
                        is_due = true;
                    }
                    Message::RanDry => {}
                }
            }
            if self.take_what_is_due() || is_due {
                self.round();
            }
            if let Some((report, _)) = self.held_back.take_if(|(_, until)| *until <= Instant::now()) {
                self.publish(report);
            }
        }
    }

    fn take_request(&mut self, request: Request) -> bool {
        if self.request.as_ref().is_some_and(|old| old.call.paths != request.call.paths) {
            // The folders of the old paths are no longer watched, so nothing remembered of them can be trusted.
            self.watcher.iter().for_each(Watcher::reset);
            self.disk.mark_all_changed();
        }
        self.request = Some(request);
        true
    }

    fn refresh(&mut self) {
        self.disk.refresh();
        self.refreshed = Instant::now();
    }

    fn refresh_due_at(&self) -> Option<Instant> {
        let request = self.request.as_ref().filter(|request| !request.access.is_unwatched)?;
        let is_idle = self.wake.is_some() && self.is_complete && !lock(&self.shared.state).is_paused;
        (is_idle && !request.remote_roots().is_empty()).then(|| self.refreshed + REMOTE_POLL)
    }

    fn changes_due_at(&self) -> Option<Instant> {
        self.changed.as_ref().map(|(_, first, last)| (*last + QUIET).min(*first + LONGEST_DELAY))
    }

    /// On a large folder a round takes long, and must leave the cores to the readers.
    fn paced(&self, least: Duration) -> Instant {
        self.last_round.0 + least.max(4 * self.last_round.1)
    }

    fn poll_due_at(&self) -> Option<Instant> {
        match self.watcher.as_ref()?.state() {
            Watching::Polling(_) => Some(self.paced(POLL)),
            _ => self.has_outage.then(|| self.paced(RETRY)),
        }
    }

    fn next_alarm(&self) -> Option<Instant> {
        let is_working = !self.is_complete && self.wake.is_some() && !lock(&self.shared.state).is_paused;
        let progress = is_working.then(|| self.paced(PACE).max(Instant::now() + PACE / 2));
        [
            self.changes_due_at(),
            progress,
            self.poll_due_at(),
            self.refresh_due_at(),
            self.held_back.as_ref().map(|(_, until)| *until),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    fn take_what_is_due(&mut self) -> bool {
        let now = Instant::now();
        let mut is_due =
            self.pool.has_finished() && (self.pool.is_dry() || (self.wake.is_some() && self.paced(PACE) <= now));
        if self.changes_due_at().is_some_and(|due| due <= now)
            && let Some((changed, ..)) = self.changed.take()
        {
            self.watcher.iter().for_each(|watcher| watcher.forget(&changed));
            if self.disk.mark_changed(changed) {
                self.memo.hurry_all();
                is_due = true;
            }
        }
        if self.poll_due_at().is_some_and(|due| due <= now) {
            self.disk.mark_all_changed();
            is_due = true;
        }
        if self.refresh_due_at().is_some_and(|due| due <= now) {
            self.refresh();
            is_due = true;
        }
        is_due
    }

    fn round(&mut self) {
        let start = Instant::now();
        let job = Job::default();
        let Some(request) = &self.request else { return };
        {
            let mut state = lock(&self.shared.state);
            if state.is_paused {
                return self.last_round.0 = start;
            }
            state.listing = Some(job.clone());
            match &self.wake {
                Some(_) if state.report.is_none() => self.memo.hurry(),
                None if self.last_round.1 > LONG_ROUND => self.memo.hurry_all(),
                _ => {}
            }
        }
        self.disk.job = job.clone();
        self.pool.take_finished().into_iter().for_each(|(key, answer)| self.memo.store(key, answer));
        let report = Report::assemble(request, self.wake.is_some(), &mut self.disk, &mut self.memo);
        let wanted = self.memo.take_wanted();
        self.disk.forget_unused();
        if report.is_complete && self.disk.saw_replacement() && self.relistings < MOST_RELISTINGS {
            self.relistings += 1;
            self.refresh();
            return self.round();
        } else if !report.is_complete && wanted.is_empty() && !job.is_cancelled() {
            // A task that was done on the spot met a fault that may pass. No reader will finish and start the next try.
            return self.round();
        } else if report.is_complete {
            self.relistings = 0;
            // The pause between two looks starts when the work is done, however long that took.
            self.refreshed = if self.is_complete { self.refreshed } else { Instant::now() };
        }
        self.last_round = (Instant::now(), start.elapsed());

        let mut state = lock(&self.shared.state);
        state.listing = None;
        state.watching = self.watcher.as_ref().map(Watcher::state).unwrap_or_default();
        self.pool.replace(if state.is_paused { Vec::new() } else { wanted });
        let follows_complete =
            state.report.as_ref().is_some_and(|old| old.is_complete && old.request.call.paths == request.call.paths);
        drop(state);
        self.is_complete = report.is_complete;
        self.has_outage = report.data.outage.as_ref().is_some_and(|fault| fault.problem.remote().is_none());
        if job.is_cancelled() {
            // Its listing was cut short.
            self.wake.iter().for_each(|wake| wake.call());
        } else if report.is_complete || (self.wake.is_some() && !follows_complete) {
            self.held_back = None;
            self.publish(report);
        } else if self.wake.is_some() {
            let until = self.held_back.take().map_or(start + GRACE, |(_, until)| until);
            self.held_back = Some((report, until));
        }
    }

    fn publish(&self, report: Report) {
        let old = lock(&self.shared.state).report.replace(Arc::new(report));
        self.shared.published.notify_all();
        self.wake.iter().for_each(|wake| wake.call());
        drop(old);
    }
}
