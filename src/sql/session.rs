//! Runs a script's statements in order.

use super::bind::{Binder, Context};
use super::catalog::{Catalog, Object};
use super::explain::plan_and_tasks;
use super::index::Tally;
use super::limits::{Budget, MAX_JOBS, MAX_SCRIPT_BYTES};
use super::plan::{Operation, Plan, total_size};
use super::syntax::ast::{Alteration, CreateTable, Job, ObjectKind, Path, Statement};
use super::syntax::{Parser, tokenize};
use super::{alter, define, listing, optimize, translate};
use crate::config::options::PipelineOptions;
use crate::config::{Configuration, LayeredConfig, ReadableConfig, WritableConfig, planning};
use crate::error::{Error, Result, Span};
use crate::runtime::{JobPlan, Recipe};
use crate::storage::Storage;
use crate::whole_module::whole_module_only;
use std::rc::Rc;

/// What a statement gives the caller. Those that only change the catalog give nothing.
pub struct Outcome {
    pub span: Span,
    pub effect: Effect,
}

pub enum Effect {
    /// With the configuration as it was at that statement.
    Job {
        plan: JobPlan,
        config: Configuration,
        recipe: Recipe,
    },
    Explanation(String),
    Set {
        key: String,
    },
}

/// After an error, `catalog` and `config` hold what the statements before it did.
pub fn execute(
    script: &str,
    catalog: &mut Catalog,
    config: &mut LayeredConfig,
    storage: &Storage,
) -> Result<Vec<Outcome>> {
    let mut session = Session { catalog, config, storage, budget: Budget::default(), explains_all: false };
    session.run(script).map_err(|error| error.located_in(script))
}

/// The plans of a script's jobs, as if each had EXPLAIN before it.
pub fn explain(script: &str, catalog: &Catalog, config: &LayeredConfig, storage: &Storage) -> Result<String> {
    let (catalog, config) = (&mut catalog.clone(), &mut config.clone());
    let mut session = Session { catalog, config, storage, budget: Budget::default(), explains_all: true };
    let outcomes = session.run(script).map_err(|error| error.located_in(script))?;
    let text = |outcome: Outcome| if let Effect::Explanation(text) = outcome.effect { Some(text) } else { None };
    Ok(outcomes.into_iter().filter_map(text).collect::<Vec<_>>().join("\n"))
}

struct Session<'a> {
    catalog: &'a mut Catalog,
    config: &'a mut LayeredConfig,
    storage: &'a Storage,
    budget: Budget,
    explains_all: bool,
}

impl Session<'_> {
    fn run(&mut self, script: &str) -> Result<Vec<Outcome>> {
        if script.len() > MAX_SCRIPT_BYTES {
            return Err(Error::limit(format!("A script can be at most {} MiB long", MAX_SCRIPT_BYTES >> 20))
                .with_hint("Read long lists of rows from a file."));
        }
        self.catalog.script += 1;
        let tokens = tokenize(script)?;
        let mut parser = Parser::new(script, &tokens);
        let (mut outcomes, mut jobs) = (Vec::new(), 0);
        while let Some((statement, span)) = parser.next_statement()? {
            let effect = self.statement(statement).map_err(|error| error.at(span))?;
            jobs += usize::from(matches!(effect, Some(Effect::Job { .. })));
            if jobs > MAX_JOBS {
                let error = Error::limit(format!("A script can start at most {MAX_JOBS} jobs"));
                return Err(error.with_hint("The INSERTs of a statement set are one job.").at(span));
            }
            outcomes.extend(effect.map(|effect| Outcome { span, effect }));
        }
        Ok(outcomes)
    }

    fn statement(&mut self, statement: Statement) -> Result<Option<Effect>> {
        self.budget.spend(200 + self.catalog.catalogs.len() + self.catalog.databases.len() / 8)?;
        if !matches!(statement, Statement::Set { .. } | Statement::Reset(_)) {
            planning::check_dialect(self.config)?;
        }
        match statement {
            Statement::Set { key, value } => {
                self.config.set_string(&key.text, &value.text).map_err(|error| error.at(key.span.to(value.span)))?;
                return Ok(Some(Effect::Set { key: key.text }));
            }
            Statement::Reset(Some(key)) => self.config.reset(&key.text),
            Statement::Reset(None) => self.config.reset_all(),
            Statement::CreateTable(create) => return self.create_table(*create),
            Statement::CreateView { header, columns, query } => {
                let view = define::view(query, columns, &self.context(&self.config.flatten())?)?;
                self.catalog.create(&header, Object::View(view))?;
            }
            Statement::Alter { path, if_exists: true, .. }
                if self.catalog.find(&path, &self.catalog.current_database).is_err() => {}
            Statement::Alter { kind, path, change, .. } => self.alter(kind, &path, *change)?,
            Statement::CreateDatabase(header) => self.catalog.create_database(&header)?,
            Statement::Drop { kind: ObjectKind::Catalog, path, if_exists, .. } => {
                self.catalog.drop_catalog(&path.last().text, if_exists)?
            }
            Statement::Drop { kind: ObjectKind::Database, path, if_exists, cascade, .. } => {
                self.catalog.drop_database(&path, if_exists, cascade)?;
            }
            Statement::Drop { kind, path, temporary, if_exists, .. } => {
                self.catalog.drop_object(kind, &path, temporary, if_exists)?;
            }
            Statement::CreateFunction(name) if self.storage.functions.get(&name.text).is_some() => {}
            Statement::CreateFunction(name) => {
                let error =
                    Error::unsupported(format!("The class behind `{}` cannot be loaded in a browser", name.text));
                return Err(error.with_hint("Register a JavaScript function of that name first.").at(name.span));
            }
            Statement::Show(what) => {
                return Ok(Some(Effect::Explanation(listing::show(&what, &self.context(&self.config.flatten())?)?)));
            }
            Statement::Describe(path) => {
                return Ok(Some(Effect::Explanation(listing::describe(
                    &path,
                    &self.context(&self.config.flatten())?,
                )?)));
            }
            Statement::UseCatalog(name) => self.catalog.use_catalog(&name)?,
            Statement::CreateCatalog(header, options) => self.catalog.create_catalog(&header, &options)?,
            Statement::AddJar => {}
            Statement::UseDatabase(path) => self.catalog.use_database(&path)?,
            Statement::Run(job) => return self.plan(job, false).map(Some),
            Statement::Explain(job) => return self.plan(job, true).map(Some),
        }
        Ok(None)
    }

    fn create_table(&mut self, create: CreateTable) -> Result<Option<Effect>> {
        if create.header.temporary && create.query.is_some() {
            return Err(Error::invalid("CREATE TABLE AS cannot make a temporary table"));
        }
        let config = self.config.flatten();
        let context = self.context(&config)?;
        let table = define::table(&create, &context)?;
        let filling =
            create.query.map(|query| define::filling(create.header.path.clone(), query, &context)).transpose()?;
        self.catalog.create(&create.header, Object::Table(Box::new(table)))?;
        filling.map(|insert| self.plan(Job::Inserts(vec![insert]), false)).transpose()
    }

    fn alter(&mut self, kind: ObjectKind, path: &Path, change: Alteration) -> Result<()> {
        whole_module_only();
        self.budget.spend(self.catalog.entries.len() / 16)?;
        let (entry, config) = (self.catalog.alterable(kind, path)?.clone(), self.config.flatten());
        let name = if let Alteration::Rename(new) = &change { new } else { path }.last().clone();
        let object = alter::altered(&entry, change, path.span(), &self.context(&config)?)?;
        self.catalog.replace(&entry, &name, object)
    }

    fn context<'a>(&'a self, config: &'a Configuration) -> Result<Context<'a>> {
        Context::new(self.catalog, config, self.storage, &self.budget)
    }

    fn plan(&self, job: Job, only_explains: bool) -> Result<Effect> {
        let config = self.config.flatten();
        let (sinks, plan) = plan_job(&job, &self.context(&config)?)?;
        if only_explains || self.explains_all {
            let text = plan_and_tasks(&sinks, &plan.graph, &config)?;
            return self.budget.spend_on_bytes(text.len()).map(|()| Effect::Explanation(text));
        }
        let catalog = self.catalog.clone();
        let recipe: Recipe = Rc::new(move |config, storage| {
            Ok(plan_job(&job, &Context::new(&catalog, config, storage, &Budget::default())?)?.1)
        });
        Ok(Effect::Job { plan, config, recipe })
    }
}

/// Returns the optimized plan of each sink too.
fn plan_job(job: &Job, context: &Context) -> Result<(Vec<Plan>, JobPlan)> {
    planning::check_sql_job(context.config)?;
    let mut binder = Binder::new(context);
    let sinks = match job {
        Job::Select(query) => vec![binder.collect(query)?],
        Job::Inserts(inserts) => inserts.iter().map(|insert| binder.insert(insert)).collect::<Result<_>>()?,
    };
    total_size(&sinks)?;
    sinks.iter().try_for_each(|sink| context.budget.spend(sink.cells().saturating_mul(3)))?;
    let (default_name, result_columns) = match (job, &sinks[0].operation) {
        (Job::Select(_), Operation::Sink(sink)) => ("collect".to_owned(), sink.fields.clone()),
        _ => (insert_job_name(&sinks), Vec::new()),
    };
    let sinks = optimize::optimize(sinks, context)?;
    let name = context.config.get_optional(PipelineOptions::NAME).unwrap_or(default_name);
    let graph = translate::translate(name, &sinks, context)?;
    Ok((sinks, JobPlan { graph, result_columns }))
}

/// Flink numbers the uses of a table that several INSERTs write to.
fn insert_job_name(sinks: &[Plan]) -> String {
    let tables: Vec<&str> = sinks
        .iter()
        .filter_map(
            |plan| if let Operation::Sink(sink) = &plan.operation { Some(&*sink.identity.full_name) } else { None },
        )
        .collect();
    let (mut names, mut turns) = (Tally::default(), Vec::new());
    for table in &tables {
        turns.push(names.add(table));
    }
    let name = |(table, turn): (&&str, usize)| match names.count(table) {
        1 => table.to_string(),
        _ => format!("{table}_{turn}"),
    };
    format!("insert-into_{}", tables.iter().zip(turns).map(name).collect::<Vec<_>>().join(","))
}
