//! A stage's subtask: its transactions, its counts, and what becomes of its output and its errors.

use super::Target;
use super::attempt::{Attempt, Attempts, Stash};
use super::inbox::{Inbox, Ticket};
use super::stage::{Counts, Feed, Open, Opening, Outcome, Partitioning, Stage, Step};
use super::wire::{self, Outlet};
use crate::data::{Batch, Nanos, key_group, subtask_of_key_group};
use crate::error::Result;
use crate::programs::Run;
use crate::runtime::{Context, Operator, Saved, Signal, Source, State, SubtaskInfo};
use crate::storage::namespace::code::Rejection;
use crate::storage::namespace::datum::Datum;
use crate::storage::namespace::records::{Records, RecordsBuilder};
use std::rc::Rc;

/// A stage logs its first rejections, so that none goes unnoticed without an error dataset.
const LOGGED_REJECTIONS: u64 = 10;

/// What a stage's subtasks have in common.
pub struct Setup {
    pub run: Rc<Run>,
    pub stage: Stage,
    pub index: usize,
    pub outlet: Outlet,
    pub inbox: Option<Rc<Inbox>>,
    pub counts: Rc<Counts>,
    pub attempts: Rc<Attempts>,
}

struct Subtask {
    setup: Rc<Setup>,
    info: SubtaskInfo,
    attempt: Rc<Attempt>,
    stash: Stash,
}

impl Subtask {
    fn new(setup: &Rc<Setup>, info: SubtaskInfo) -> Self {
        Self { setup: setup.clone(), info, attempt: setup.attempts.join(setup.index, info), stash: Stash::default() }
    }

    fn open<T: ?Sized>(&self, open: &Open<T>, context: &mut Context) -> Result<Box<T>> {
        let (run, log) = (&self.setup.run, &mut context.printed);
        self.attempt.open(run, log)?;
        self.noting_failure(open(&mut Opening { run, subtask: self.info, driver: &self.attempt.driver, log }))
    }

    fn noting_failure<T>(&self, result: Result<T>) -> Result<T> {
        result.inspect_err(|_| self.attempt.driver.has_failed.set(true))
    }

    /// Does some work and stores its output in one transaction. `tickets` are those of its input, if it has any.
    fn transact(
        &mut self,
        tickets: Option<&[Ticket]>,
        context: &mut Context,
        work: &mut dyn FnMut(&mut Context) -> Result<Outcome>,
    ) -> Result<Batch> {
        let setup = self.setup.clone();
        let Setup { run, stage, outlet, inbox, counts, .. } = &*setup;
        let done = run.program.namespace.journal.transact(|| {
            let mut outcome = work(context)?;
            // A MapReduce hashes by a field of its own making.
            if !run.is_batch() {
                outlet.check_keys(&outcome.records, &stage.name)?;
            }
            let (emitted, errors) = (outcome.records.len() as u64, error_records(&stage.name, &outcome.rejections));
            if let Some(dataset) = &stage.error_dataset {
                self.write(dataset, errors.clone())?;
            }
            if let Some(target) = &outcome.target {
                self.write(target, std::mem::take(&mut outcome.records))?;
            }
            Ok((outcome, emitted, errors))
        });
        let (Outcome { records, rejections, stopped, .. }, emitted, errors) = self.noting_failure(done)?;

        let settled = tickets.map(|all| stopped.as_ref().map_or(all, |(done, _)| &all[..*done]));
        inbox.iter().for_each(|inbox| settled.into_iter().flatten().for_each(|&ticket| inbox.settle(ticket)));
        let logged = rejections.iter().take(LOGGED_REJECTIONS.saturating_sub(counts.errors.get()) as usize);
        context.printed.extend(logged.map(|it| format!("{} rejected a record: {}", stage.name, it.message)));
        let rejected = rejections.len() as u64;
        counts.records_in.update(|count| count + settled.map_or(emitted + rejected, |all| all.len() as u64));
        counts.records_out.update(|count| count + emitted);
        counts.errors.update(|count| count + rejected);
        if tickets.is_none() {
            context.external_bytes += records.bytes();
        }
        let batch = joined(outlet.send(records, false, &run.inboxes), outlet.send(errors, true, &run.inboxes));
        self.noting_failure(stopped.map_or(Ok(batch), |(_, error)| Err(error)))
    }

    fn write(&mut self, target: &Target, records: Records) -> Result<()> {
        match () {
            _ if records.is_empty() => Ok(()),
            _ if self.setup.run.is_batch() => self.stash.add(target, records),
            _ => target.write(&[records]),
        }
    }

    fn end(&mut self, context: &mut Context) -> Result<()> {
        let stash = std::mem::take(&mut self.stash);
        self.noting_failure(self.attempt.end(self.setup.index, self.info.index, stash, &mut context.printed))
    }
}

fn error_records(stage: &str, rejections: &[Rejection]) -> Records {
    let mut records = RecordsBuilder::default();
    for Rejection { code, message, record } in rejections {
        records.field("errMsg", &Datum::text(message)).field("invalidRecord", &Datum::from_json(record));
        records.field("stage", &Datum::text(stage)).field("errCode", &Datum::integer(*code)).end_record();
    }
    records.finish()
}

fn joined(first: Batch, second: Batch) -> Batch {
    match (first.len, second.len) {
        (_, 0) => first,
        (0, _) => second,
        _ => Batch::concat(&[(&first, 0..first.len), (&second, 0..second.len)]),
    }
}

pub struct FeedSource {
    /// Opened by the first read, since only that can fail.
    feed: Option<Box<dyn Feed>>,
    open: Open<dyn Feed>,
    is_endless: bool,
    has_ended: bool,
    subtask: Subtask,
}

impl FeedSource {
    pub fn new(setup: &Rc<Setup>, info: SubtaskInfo, open: &Open<dyn Feed>, is_endless: bool) -> Self {
        Self { feed: None, open: open.clone(), is_endless, has_ended: false, subtask: Subtask::new(setup, info) }
    }
}

impl Source for FeedSource {
    fn read(&mut self, max_rows: usize, context: &mut Context) -> Result<Batch> {
        let feed = match &mut self.feed {
            Some(feed) => feed,
            unopened => unopened.insert(self.subtask.open(&self.open, context)?),
        };
        let batch = self.subtask.transact(None, context, &mut |context| feed.read(max_rows, context))?;
        if feed.has_ended() {
            self.has_ended = true;
            self.subtask.end(context)?;
        }
        Ok(batch)
    }

    fn remaining_rows(&self) -> Option<u64> {
        let left = || self.feed.as_ref().map_or(0, |feed| feed.backlog()).max(1);
        if self.has_ended { Some(0) } else { (!self.is_endless).then(left) }
    }

    fn has_rows_now(&self) -> bool {
        self.feed.as_ref().is_none_or(|feed| feed.has_rows_now())
    }

    fn is_asleep(&self) -> bool {
        self.next_timer().is_some()
    }

    fn backlog(&self) -> Option<u64> {
        Some(self.feed.as_ref().map_or(0, |feed| feed.backlog()))
    }

    /// Positions and inboxes commit with each transaction, so a checkpoint has nothing to add.
    fn snapshot(&self) -> State {
        State::new((), 0)
    }

    fn restore(&mut self, _saved: &Saved) {}

    fn next_timer(&self) -> Option<Nanos> {
        self.feed.as_ref()?.wakes_at()
    }

    fn on_timer(&mut self, context: &mut Context) -> Batch {
        self.feed.iter_mut().for_each(|feed| feed.on_timer(context.now));
        Batch::default()
    }
}

pub struct StepOperator {
    /// Opened by a timer that is due at once, since only then can it fail.
    step: Option<Box<dyn Step>>,
    open: Open<dyn Step>,
    /// Records before this one were sent to an earlier run.
    first_own_ticket: Ticket,
    subtask: Subtask,
}

impl StepOperator {
    pub fn new(setup: &Rc<Setup>, info: SubtaskInfo, open: &Open<dyn Step>) -> Self {
        let first_own_ticket = setup.run.inboxes.next_ticket.get();
        Self { step: None, open: open.clone(), first_own_ticket, subtask: Subtask::new(setup, info) }
    }

    /// The first time, it also takes what an earlier run left in the inbox.
    fn open(&mut self, context: &mut Context) -> Result<Batch> {
        if self.step.is_some() {
            return Ok(Batch::default());
        }
        self.step = Some(self.subtask.open(&self.open, context)?);
        let Some(inbox) = &self.subtask.setup.inbox else { return Ok(Batch::default()) };
        let (records, tickets) = self.own_share(inbox.leftovers(self.first_own_ticket));
        self.take(&records, &tickets, context)
    }

    /// With hash partitioning each subtask takes its keys. Otherwise the first to start takes all.
    fn own_share(&self, (records, tickets): (Records, Vec<Ticket>)) -> (Records, Vec<Ticket>) {
        let Some((_, Partitioning::Hash(field))) = self.subtask.setup.stage.inputs.first() else {
            return (records, tickets);
        };
        let SubtaskInfo { index, parallelism, max_parallelism, .. } = self.subtask.info;
        let keys = Batch::new(vec![Rc::new(wire::key_column(&records, field))], records.len());
        let (mut own, mut own_tickets) = (RecordsBuilder::default(), Vec::new());
        for (row, code) in wire::key_in(0, field).hash_codes(&keys).into_iter().enumerate() {
            if subtask_of_key_group(key_group(code, max_parallelism), parallelism, max_parallelism) == index {
                own.copy(&records, row);
                own_tickets.push(tickets[row]);
            }
        }
        (own.finish(), own_tickets)
    }

    fn take(&mut self, records: &Records, tickets: &[Ticket], context: &mut Context) -> Result<Batch> {
        let Some(step) = self.step.as_mut().filter(|_| !records.is_empty()) else { return Ok(Batch::default()) };
        if self.subtask.setup.stage.external.is_some() {
            context.external_bytes += records.bytes();
        }
        self.subtask.transact(Some(tickets), context, &mut |context| step.process(records, context))
    }
}

impl Operator for StepOperator {
    fn process(&mut self, _port: usize, batch: Batch, context: &mut Context) -> Result<Batch> {
        let mut emitted = self.open(context)?;
        if batch.len > 0 {
            let Setup { stage, inbox, .. } = &*self.subtask.setup;
            let (records, tickets) = wire::receive(&batch, stage.takes_errors, inbox.as_deref());
            emitted = joined(emitted, self.take(&records, &tickets, context)?);
        }
        // Which input a record came from is not known, so each takes the time of the input at its share of the batch.
        let origin = |row| batch.origins.get(row * batch.len / emitted.len).copied();
        emitted.origins = (0..emitted.len).filter_map(origin).collect();
        Ok(emitted)
    }

    fn on_signal(&mut self, signal: Signal, context: &mut Context) -> Result<Batch> {
        let (leftovers, now) = (self.open(context)?, context.now);
        let Some(step) = &mut self.step else { return Ok(leftovers) };
        let emitted = match signal {
            Signal::Timer if step.wakes_at().is_some_and(|time| time <= now) => {
                self.subtask.transact(Some(&[]), context, &mut |context| step.wake(context))?
            }
            Signal::End => {
                let last = self.subtask.transact(Some(&[]), context, &mut |context| step.end(context))?;
                self.subtask.end(context)?;
                last
            }
            _ => Batch::default(),
        };
        Ok(joined(leftovers, emitted))
    }

    fn next_timer(&self) -> Option<Nanos> {
        self.step.as_ref().map_or(Some(0), |step| step.wakes_at())
    }
}
