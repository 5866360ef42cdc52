//! Starts and stops the programs of deployed applications. Each run is a job.

use super::{Environment, JobId};
use crate::data::{MILLISECOND, SECOND};
use crate::error::{Code, Error, Result};
use crate::metrics::{JobState, View};
use crate::programs::{Applications, Launch, Program, ProgramKind, Run};
use crate::runtime::Job;
use crate::storage::namespace::code::Dispatch;
use crate::storage::namespace::declaration::Kind;
use crate::storage::namespace::records::Records;
use crate::storage::namespace::resources::Namespace;
use crate::storage::namespace::table::Table;
use serde_json::Value as Json;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// As CDAP's transactions have.
const REQUEST_TIMEOUT_SECONDS: u64 = 30;
/// A few seconds of work: as many wake-ups, or a hundred times as many records.
const MAX_EFFORT_TO_END: u64 = 200_000;

#[derive(Default)]
pub struct Programs {
    pub applications: Applications,
    /// By run. Users' code reaches them while the environment is busy.
    pub tokens: Rc<RefCell<BTreeMap<JobId, Rc<Table>>>>,
    runs: BTreeMap<JobId, Rc<Run>>,
}

impl Environment {
    pub fn deploy(&mut self, namespace: &Namespace, application: &Json, dispatch: Dispatch) -> Result<Json> {
        self.check_none_runs(&|program| program.is_in(namespace, application["name"].as_str().unwrap_or_default()))?;
        self.programs.applications.deploy(namespace, application, dispatch, &self.storage)
    }

    pub fn delete_application(&mut self, namespace: &Namespace, name: &str) -> Result<()> {
        self.check_none_runs(&|program| program.is_in(namespace, name))?;
        self.programs.applications.delete(namespace, name)?;
        self.programs.runs.retain(|_, run| !run.program.is_in(namespace, name));
        Ok(())
    }

    /// Any program of the namespace may be using it.
    pub fn delete_resource(&mut self, namespace: &Namespace, kind: Kind, name: &str) -> Result<()> {
        self.check_none_runs(&|program| program.namespace.name == namespace.name)?;
        namespace.delete(kind, name)
    }

    fn check_none_runs(&mut self, is_in_the_way: &dyn Fn(&Program) -> bool) -> Result<()> {
        self.tend_workflows();
        let Some(run) = self.running_programs().find(|run| is_in_the_way(&run.program)) else { return Ok(()) };
        let (name, application) = (run.program.name(), run.program.application_name());
        Err(Error::new(Code::Conflict, format!("The program {name} of {application} is running"))
            .with_hint("Stop it first."))
    }

    fn running_programs(&self) -> impl Iterator<Item = &Rc<Run>> {
        self.running.iter().filter(|&&id| !self.jobs[id].has_ended()).filter_map(|&id| self.run(id))
    }

    /// Oldest first.
    pub fn runs_of(&self, program: &Program) -> Vec<JobId> {
        self.programs.runs.iter().filter(|(_, run)| run.program.is_same(program)).map(|(&id, _)| id).collect()
    }

    pub fn run(&self, id: JobId) -> Option<&Rc<Run>> {
        self.programs.runs.get(&id)
    }

    pub fn start_program(&mut self, program: &Program, arguments: &Json) -> Result<JobId> {
        self.check_none_runs(&|other| other.is_same(program))?;
        self.start_run(program, arguments, None)
    }

    fn start_run(&mut self, program: &Program, arguments: &Json, token: Option<Rc<Table>>) -> Result<JobId> {
        let config = self.config.borrow().flatten();
        let run = Run::new(program.clone(), arguments, config, &self.storage, &self.programs.applications);
        run.id.set(self.jobs.len());
        let id = self.launch(run.plan()?, run.job_config()?, None)?;
        self.jobs[id].is_batch = run.is_batch();
        self.programs.runs.insert(id, run);
        let token = token.unwrap_or_else(|| Table::new(&program.namespace.journal));
        self.programs.tokens.borrow_mut().insert(id, token);
        Ok(id)
    }

    /// Does nothing to a program that is not running.
    pub fn stop_program(&mut self, program: &Program) {
        for id in self.runs_of(program) {
            self.job(id).cancel();
        }
        self.tend_workflows();
    }

    /// Runs the clock until the service has answered.
    pub fn request(&mut self, program: &Program, request: Records) -> Result<Records> {
        let name = program.name();
        if program.kind != ProgramKind::Service {
            return Err(Error::invalid(format!("{name} is not a service")));
        }
        let run = self.running_programs().find(|run| run.program.is_same(program)).cloned();
        let run =
            run.ok_or_else(|| Error::invalid(format!("The service {name} is not running")).with_hint("Start it."))?;
        let (id, exchange, deadline) = (run.id.get(), &run.exchange, self.now + REQUEST_TIMEOUT_SECONDS * SECOND);
        let sent = |job: &Job| job.snapshot(View::Complete).sinks.values().map(|it| it.external.records).sum();
        let sent_before: f64 = sent(&self.jobs[id]);
        exchange.request.replace(Some(request));
        exchange.response.take();
        // The response is known as the step begins, and sent when that ends.
        while !self.jobs[id].has_ended() && self.now < deadline {
            self.advance(MILLISECOND)?;
            if exchange.response.borrow().is_some() && sent(&self.jobs[id]) > sent_before {
                break;
            }
        }
        exchange.request.take();
        exchange.response.take().ok_or_else(|| {
            self.jobs[id].snapshot(View::Complete).error.unwrap_or_else(|| {
                Error::limit(format!("The service {name} did not answer within {REQUEST_TIMEOUT_SECONDS} s"))
            })
        })
    }

    /// Starts the programs that workflows have asked for, tells them how those ended, and stops those of a workflow
    /// that has gone.
    pub(super) fn tend_workflows(&mut self) {
        if self.programs.applications.launches.borrow().is_empty() {
            return;
        }
        let mut launches = self.programs.applications.launches.take();
        launches.retain(|launch| {
            if Rc::strong_count(launch) == 1 {
                launch.job.get().into_iter().for_each(|id| self.job(id).cancel());
                return false;
            }
            launch.outcome.replace(self.outcome_of(launch));
            launch.outcome.borrow().is_none()
        });
        self.programs.applications.launches.replace(launches);
    }

    fn outcome_of(&mut self, launch: &Launch) -> Option<Result<()>> {
        let Some(id) = launch.job.get() else {
            let token = self.programs.tokens.borrow().get(&launch.parent.id.get()).cloned();
            let started = self.start_run(&launch.program, launch.arguments(), token);
            return started.map(|id| launch.job.set(Some(id))).err().map(Err);
        };
        let ended = self.jobs[id].has_ended().then(|| self.jobs[id].snapshot(View::Complete))?;
        let stopped = || Error::invalid(format!("The program {} was stopped", launch.program.name()));
        Some(if ended.state == JobState::Finished { Ok(()) } else { Err(ended.error.unwrap_or_else(stopped)) })
    }

    pub(super) fn print_last_words(&mut self) {
        if self.storage.namespaces.journal.last_words.borrow().is_empty() {
            return;
        }
        for (id, line) in self.storage.namespaces.journal.last_words.take() {
            self.jobs[id].print(line);
        }
    }

    pub fn tell_time(&self) {
        self.storage.namespaces.journal.now_ms.set(self.start_epoch_ms + (self.now / MILLISECOND) as i64);
    }

    /// Nothing can tell whether a user's generator ends, so a run to the end gives up on one in time.
    pub(super) fn check_patience(&self) -> Result<()> {
        if self.storage.namespaces.journal.effort.get() <= MAX_EFFORT_TO_END {
            return Ok(());
        }
        let message = format!(
            "A program has woken {MAX_EFFORT_TO_END} times, or emitted a hundred times as many records, and not ended"
        );
        Err(Error::limit(message).with_hint("Use advance() or play() to run it for a while, or stop it first."))
    }
}
