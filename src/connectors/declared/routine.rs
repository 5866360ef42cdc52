//! A user's generator on the virtual clock: it runs until it yields a sleep, and goes on when that is over.

use crate::data::{MILLISECOND, Nanos};
use crate::error::Result;
use crate::runtime::Context;
use crate::storage::namespace::code::{Instance, Transaction, UserCode};
use crate::storage::namespace::records::Records;
use serde_json::Value as Json;

/// Far beyond any run, and small enough that times cannot overflow.
const LONGEST_SLEEP: Nanos = Nanos::MAX / 2;
/// A record is about a hundredth of the work of waking up.
const RECORDS_PER_EFFORT: u64 = 100;

pub struct Routine {
    instance: Instance,
    /// Its context, until it has been opened.
    details: Option<Json>,
    transaction: Transaction,
    pub wakes_at: Option<Nanos>,
    pub has_ended: bool,
}

impl Routine {
    /// With `Transaction::Whole`, all that it does from one sleep to the next commits together.
    pub fn new(code: &UserCode, details: Json, transaction: Transaction) -> Self {
        Self { instance: Instance::new(code), details: Some(details), transaction, wakes_at: None, has_ended: false }
    }

    pub fn on_timer(&mut self, now: Nanos) {
        self.wakes_at = self.wakes_at.filter(|&time| time > now);
    }

    /// Nothing but running it can tell how much is left.
    pub fn remaining_rows(&self) -> Option<u64> {
        Some((!self.has_ended).into())
    }

    /// Runs it until it sleeps, ends or has emitted `max_rows`.
    pub fn resume(&mut self, max_rows: usize, context: &mut Context) -> Result<Records> {
        let (instance, log) = (&self.instance, &mut context.printed);
        self.details.take().map_or(Ok(()), |details| instance.open(&details, log))?;
        let reply = instance.attempt("resume", &max_rows.into(), &Records::default(), self.transaction, log);
        let reply = instance.checked(reply)?;
        instance.journal().effort.update(|effort| effort + 1 + reply.records.len() as u64 / RECORDS_PER_EFFORT);
        if reply.status.has_ended {
            self.has_ended = true;
            instance.complete(log)?;
        } else if reply.status.sleep_ms > 0.0 {
            let sleep = (reply.status.sleep_ms * MILLISECOND as f64).round() as Nanos;
            self.wakes_at = Some(context.now + sleep.clamp(1, LONGEST_SLEEP));
        }
        Ok(reply.records)
    }
}
