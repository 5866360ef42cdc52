//! Owns the configuration, the catalog, the files and the jobs, and the clock that they share.

mod agenda;
#[cfg(feature = "tools")]
mod programs;

use crate::config::{Configuration, LayeredConfig};
use crate::data::{MILLISECOND, Nanos};
use crate::error::{Error, Result};
use crate::pipeline;
use crate::runtime::{Job, JobPlan, Recipe, derive_seed};
use crate::sql::{self, Catalog, Effect};
use crate::storage::{Storage, Topics};
use agenda::Agenda;
use serde::Serialize;
use std::cell::RefCell;
use std::rc::Rc;

/// 2025-01-01T00:00:00Z. A fixed date, so that runs repeat.
pub const DEFAULT_START_EPOCH_MS: i64 = 1_735_689_600_000;
/// About 140 years, which leaves room to add any step or timer to any time.
const END_OF_TIME: Nanos = Nanos::MAX / 4;

pub type JobId = usize;

/// What a statement that starts no job has to say.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum StatementResult {
    Explain { line: usize, text: String },
    Set { line: usize, key: String },
}

pub struct Environment {
    pub config: Rc<RefCell<LayeredConfig>>,
    pub storage: Storage,
    /// Of the last script that ran.
    pub results: Vec<StatementResult>,
    #[cfg(feature = "tools")]
    pub programs: programs::Programs,
    catalog: Catalog,
    seed: u64,
    /// Decides the seed of its first job. A twin has the number of the job that it repeats.
    first_job_number: u64,
    start_epoch_ms: i64,
    now: Nanos,
    jobs: Vec<Job>,
    /// The jobs that had not ended when the clock last stopped.
    running: Vec<JobId>,
    agenda: Agenda,
}

impl Environment {
    pub fn new(seed: u64, start_epoch_ms: i64, configuration: Configuration) -> Self {
        Self {
            config: Rc::new(RefCell::new(LayeredConfig::new(configuration))),
            storage: Storage { topics: Topics::new(seed), ..Storage::default() },
            results: Vec::new(),
            #[cfg(feature = "tools")]
            programs: Default::default(),
            catalog: Catalog::default(),
            seed,
            first_job_number: 0,
            start_epoch_ms,
            now: 0,
            jobs: Vec::new(),
            running: Vec::new(),
            agenda: Agenda::default(),
        }
    }

    pub fn now(&self) -> Nanos {
        self.now
    }

    pub fn job(&mut self, id: JobId) -> &mut Job {
        #[cfg(feature = "tools")]
        self.print_last_words();
        self.agenda.watch(id);
        &mut self.jobs[id]
    }

    /// An environment in which the first job has the seed and the starting date of job `id`, and a copy of its storage.
    pub fn twin_for(&self, id: JobId) -> Self {
        let start_epoch_ms = self.jobs.get(id).map_or(self.start_epoch_ms, Job::start_epoch_ms);
        let mut twin = Self::new(self.seed, start_epoch_ms, Configuration::new());
        (twin.storage, twin.first_job_number) = (self.storage.copy(), self.first_job_number + id as u64);
        twin
    }

    /// Starts a described pipeline, given as JSON.
    pub fn submit(&mut self, pipeline: &str) -> Result<JobId> {
        let (plan, config, recipe) = pipeline::plan(pipeline, self.config.borrow().flatten())?;
        self.launch(plan, config, Some(recipe))
    }

    pub fn launch(&mut self, plan: JobPlan, config: Configuration, recipe: Option<Recipe>) -> Result<JobId> {
        let job = self.prepare(plan, config, recipe, self.jobs.len())?;
        Ok(self.start(job))
    }

    /// Starts a script's jobs. A script with an error changes nothing.
    pub fn execute_sql(&mut self, script: &str) -> Result<Vec<JobId>> {
        let (mut catalog, mut config) = (self.catalog.clone(), self.config.borrow().clone());
        let (mut jobs, mut results) = (Vec::new(), Vec::new());
        let (mut line, mut counted_bytes) = (1, 0);
        for sql::Outcome { span, effect } in sql::execute(script, &mut catalog, &mut config, &self.storage)? {
            line += script[counted_bytes..span.start].matches('\n').count();
            counted_bytes = span.start;
            match effect {
                Effect::Job { plan, config, recipe } => {
                    let job = self.prepare(plan, config, Some(recipe), self.jobs.len() + jobs.len());
                    jobs.push(job.map_err(|error| error.at(span).located_in(script))?);
                }
                Effect::Explanation(text) => results.push(StatementResult::Explain { line, text }),
                Effect::Set { key } => results.push(StatementResult::Set { line, key }),
            }
        }
        let tables: Rc<[String]> = catalog.names().into();
        jobs.iter_mut().for_each(|job| job.tables = tables.clone());
        (self.catalog, *self.config.borrow_mut(), self.results) = (catalog, config, results);
        Ok(jobs.into_iter().map(|job| self.start(job)).collect())
    }

    pub fn explain_sql(&self, script: &str) -> Result<String> {
        sql::explain(script, &self.catalog, &self.config.borrow(), &self.storage)
    }

    fn prepare(&self, plan: JobPlan, config: Configuration, recipe: Option<Recipe>, id: JobId) -> Result<Job> {
        let seed = derive_seed(self.seed, self.first_job_number + id as u64);
        let mut job = Job::new(plan, config, seed, self.start_epoch_ms + (self.now / MILLISECOND) as i64)?;
        job.recipe = recipe;
        Ok(job)
    }

    fn start(&mut self, job: Job) -> JobId {
        self.running.push(self.jobs.len());
        self.agenda.add(self.now);
        self.jobs.push(job);
        self.jobs.len() - 1
    }

    pub fn advance(&mut self, span: Nanos) -> Result<()> {
        self.advance_while(span, &mut || true)
    }

    /// Stops early, between two events, once `may_go_on` says so.
    pub fn advance_while(&mut self, span: Nanos, may_go_on: &mut dyn FnMut() -> bool) -> Result<()> {
        let target = self.now.saturating_add(span);
        if target > END_OF_TIME {
            return Err(Error::limit("The virtual clock ends after about 140 years"));
        }
        loop {
            let Some((time, id)) = self.next_event().filter(|(time, _)| *time <= target) else {
                self.now = target;
                break;
            };
            self.handle_event(time, id);
            if !may_go_on() {
                break;
            }
        }
        self.stop_clock();
        Ok(())
    }

    /// Runs until every job has ended. Fails, as early as it can tell, if one never will.
    pub fn run_to_end(&mut self) -> Result<()> {
        let result = self.handle_all_events();
        self.stop_clock();
        result
    }

    fn handle_all_events(&mut self) -> Result<()> {
        self.running.iter().try_for_each(|&id| self.jobs[id].check_can_end())?;
        #[cfg(feature = "tools")]
        self.storage.namespaces.journal.effort.set(0);
        while let Some((time, id)) = self.next_event() {
            if time > END_OF_TIME {
                return Err(Error::limit("The job would end after the virtual clock does, in about 140 years"));
            }
            let restarts = self.jobs[id].restarts();
            self.handle_event(time, id);
            #[cfg(feature = "tools")]
            self.check_patience()?;
            if self.jobs[id].restarts() > restarts {
                self.jobs[id].check_can_end()?;
            }
        }
        if self.running.iter().all(|&id| self.jobs[id].has_ended()) {
            Ok(())
        } else {
            Err(Error::invalid("A job never ends: it waits for input that nothing will write"))
        }
    }

    fn next_event(&mut self) -> Option<(Nanos, JobId)> {
        #[cfg(feature = "tools")]
        {
            self.tend_workflows();
            self.print_last_words();
        }
        self.agenda.next_event(&mut self.jobs, self.now)
    }

    fn handle_event(&mut self, time: Nanos, id: JobId) {
        self.now = time;
        #[cfg(feature = "tools")]
        self.tell_time();
        self.jobs[id].handle_next_event();
        self.agenda.watch(id);
    }

    /// Brings the clocks of the jobs that have been waiting up to the environment's.
    fn stop_clock(&mut self) {
        #[cfg(feature = "tools")]
        self.tell_time();
        self.running.retain(|&id| {
            self.jobs[id].move_clock(self.now - self.agenda.start_of(id));
            !self.jobs[id].has_ended()
        });
    }
}
