//! A job as a JavaScript class.

use super::convert::{read_json, to_js, to_js_by_json};
use super::rows;
use super::subtasks::take_subtasks;
use crate::diagnose::Evidence;
use crate::environment::{Environment, JobId};
use crate::error::{Error, Result};
use crate::metrics::{JobSnapshot, View};
use crate::overview::Subtasks;
use crate::pipeline::{Place, read_parallelism, read_rate};
use crate::runtime::{Job, Rescale};
use js_sys::Array;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;

const VIEWS: [(&str, View); 3] = [("complete", View::Complete), ("flink-2", View::Flink2), ("flink-1", View::Flink1)];

#[wasm_bindgen]
#[derive(Clone)]
pub struct JobHandle {
    environment: Weak<RefCell<Environment>>,
    id: JobId,
    /// The snapshot that JavaScript last got. It is all that there is of a job that runs elsewhere.
    latest: RefCell<Option<Rc<JobSnapshot>>>,
}

impl JobHandle {
    pub fn new(environment: &Rc<RefCell<Environment>>, id: JobId) -> Self {
        Self { environment: Rc::downgrade(environment), id, latest: RefCell::default() }
    }

    #[cfg(feature = "tools")]
    pub fn mirroring(snapshot: JobSnapshot) -> Self {
        Self { environment: Weak::new(), id: 0, latest: RefCell::new(Some(Rc::new(snapshot))) }
    }

    /// The snapshot that the page shows, or a new one if that is in another view. It may lack its subtasks.
    pub fn shown(&self, view: Option<View>) -> Result<Rc<JobSnapshot>> {
        let is_mirror = self.environment.strong_count() == 0;
        match self.latest.borrow().clone() {
            Some(latest) if is_mirror || view.is_none_or(|view| view == latest.metrics) => Ok(latest),
            _ => self.read(view.unwrap_or_default()).map(Rc::new),
        }
    }

    fn read(&self, view: View) -> Result<JobSnapshot> {
        self.with(&mut |job| Ok(job.snapshot(view)))
    }

    pub fn with<T>(&self, action: &mut dyn FnMut(&mut Job) -> Result<T>) -> Result<T> {
        self.in_environment(&mut |environment, id| action(environment.job(id)))
    }

    pub fn in_environment<T>(&self, action: &mut dyn FnMut(&mut Environment, JobId) -> Result<T>) -> Result<T> {
        let environment =
            self.environment.upgrade().ok_or_else(|| Error::invalid("The environment has been disposed"))?;
        action(&mut environment.borrow_mut(), self.id)
    }
}

#[wasm_bindgen]
impl JobHandle {
    /// The snapshot without its subtasks, and those as numbers.
    pub fn snapshot(&self, options_json: &str) -> Result<Array> {
        let (view, subtasks) = read_json("options", options_json, |options| {
            options.allow_only(&["metrics", "subtasks"])?;
            Ok((read_view(options)?, options.optional("subtasks", read_subtasks)?))
        })?;
        let mut snapshot = self.read(view)?;
        if let Some(subtasks) = subtasks {
            snapshot.vertices.iter_mut().for_each(|vertex| vertex.subtasks = subtasks.among(&vertex.subtasks));
        }
        let numbers = take_subtasks(&mut snapshot);
        let plain = to_js_by_json(&snapshot);
        self.latest.replace(Some(Rc::new(snapshot)));
        Ok(Array::of2(&plain, &numbers))
    }

    pub fn diagnose(&self, options_json: &str) -> Result<JsValue> {
        let view = read_json("options", options_json, |options| {
            options.allow_only(&["metrics"])?;
            read_view(options)
        })?;
        self.with(&mut |job| Ok(to_js(&Evidence::of(job, view).findings())))
    }

    pub fn printed(&self, options_json: &str) -> Result<Array> {
        let last = read_last(options_json)?;
        self.with(&mut |job| Ok(rows::lines(&job.output().last_lines(last).collect::<Vec<_>>())))
    }

    pub fn columns(&self) -> Result<JsValue> {
        self.with(&mut |job| Ok(rows::columns(&job.output().columns)))
    }

    pub fn rows(&self, options_json: &str) -> Result<Array> {
        let last = read_last(options_json)?;
        self.with(&mut |job| Ok(rows::by_column(&job.output().columns, &job.output().last_rows(last))))
    }

    /// For each operator, its name and then its rows.
    pub fn sample(&self, options_json: &str) -> Result<Array> {
        let vertex = read_json("options", options_json, |options| {
            options.allow_only(&["vertex"])?;
            options.optional("vertex", read_index)
        })?;
        self.with(&mut |job| {
            Ok(job.sample(vertex.unwrap_or(0))?.iter().map(|(node, batch)| rows::printed(node, batch)).collect())
        })
    }

    #[wasm_bindgen(js_name = rowCount)]
    pub fn row_count(&self) -> Result<f64> {
        self.with(&mut |job| Ok(job.output().row_count().max(0) as f64))
    }

    /// The kinds, and the columns.
    pub fn changelog(&self, options_json: &str) -> Result<Array> {
        let last = read_last(options_json)?;
        self.with(&mut |job| {
            let changes = job.output().last_changes(last);
            Ok(Array::of2(&rows::kinds(&changes), &rows::by_column(&job.output().columns, &changes)))
        })
    }

    pub fn fail(&self, options_json: &str) -> Result<()> {
        let (vertex, subtask) = read_json("options", options_json, |options| {
            options.allow_only(&["vertex", "subtask"])?;
            Ok((options.optional("vertex", read_index)?, options.optional("subtask", read_index)?))
        })?;
        self.with(&mut |job| job.fail(vertex.unwrap_or(0), subtask.unwrap_or(0)))
    }

    pub fn cancel(&self) -> Result<()> {
        self.with(&mut |job| {
            job.cancel();
            Ok(())
        })
    }

    #[wasm_bindgen(js_name = setRate)]
    pub fn set_rate(&self, source: &str, rate_json: &str) -> Result<()> {
        let rate = read_json("rate", rate_json, |rate| (!rate.value.is_null()).then(|| read_rate(rate)).transpose())?;
        self.with(&mut |job| job.set_rate(source, rate.as_ref()))
    }

    #[wasm_bindgen(js_name = setCost)]
    pub fn set_cost(&self, operator: &str, cost_json: &str) -> Result<()> {
        let cost = read_json("cost", cost_json, |cost| cost.duration())?;
        self.with(&mut |job| job.set_cost(operator, cost))
    }

    pub fn rescale(&self, parallelism_json: &str) -> Result<()> {
        let rescale = read_json("parallelism", parallelism_json, |place| match place.value.is_object() {
            true => read_vertex_parallelism(place).map(Rescale::Some),
            false => read_parallelism(place).map(Rescale::All),
        })?;
        self.with(&mut |job| job.rescale(&rescale))
    }
}

pub fn read_view(options: &Place) -> Result<View> {
    Ok(options.optional("metrics", |name| name.choice(&VIEWS))?.unwrap_or_default())
}

fn read_subtasks(place: &Place) -> Result<Subtasks> {
    if !place.value.is_object() {
        return place.choice(&[("notable", Subtasks::Notable)]);
    }
    place.allow_only(&["from", "count"])?;
    let (from, count) = (place.optional("from", read_index)?, place.optional("count", read_index)?);
    Ok(Subtasks::Range { from: from.unwrap_or(0), count: count.unwrap_or(usize::MAX) })
}

pub fn read_vertex_parallelism(place: &Place) -> Result<Vec<(usize, u32)>> {
    let read = |(vertex, place): (&str, Place)| {
        let vertex = vertex.parse().map_err(|_| place.error("expected the index of a vertex as the key"))?;
        Ok((vertex, read_parallelism(&place)?))
    };
    place.entries()?.map(read).collect()
}

fn read_index(place: &Place) -> Result<usize> {
    Ok(place.whole(0..=u32::MAX.into())? as usize)
}

fn read_last(options_json: &str) -> Result<usize> {
    read_json("options", options_json, |options| {
        options.allow_only(&["last"])?;
        Ok(options.optional("last", read_index)?.unwrap_or(usize::MAX))
    })
}
