//! An even, bounded sample of the keys that have taken a HASH edge, to tell which one is hot.

use crate::data::{Batch, Field, Key, Value};
use crate::expr::Expr;
use crate::graph::Partitioner;
use crate::metrics::KeySpread;
use crate::runtime::Random;
use rand::{RngExt, SeedableRng};
use std::cmp::Ordering;

const MAX_SAMPLES: usize = 1024;

pub struct KeySample {
    key: Key,
    samples: Vec<Sample>,
    /// The mean number of records from one sample to the next. Gaps vary, so that they miss no key that takes turns.
    mean_gap: u64,
    to_skip: u64,
    random: Random,
}

struct Sample {
    values: Vec<Value>,
    hash_code: u32,
    subtask: u32,
}

impl KeySample {
    pub fn of(partitioner: &Partitioner, seed: u64) -> Option<Self> {
        let Partitioner::Hash(key) = partitioner else { return None };
        Some(Self {
            key: key.clone(),
            samples: Vec::new(),
            mean_gap: 1,
            to_skip: 0,
            random: Random::seed_from_u64(seed),
        })
    }

    pub fn add(&mut self, batch: &Batch, targets: &[u32]) {
        while self.to_skip < batch.len as u64 {
            if self.samples.len() == MAX_SAMPLES {
                self.samples.retain(|_| self.random.random());
                self.mean_gap *= 2;
            }
            let row = self.to_skip as usize;
            let values = values_of(&self.key, batch, row);
            let place = self.samples.partition_point(|other| other.values.partial_cmp(&values) == Some(Ordering::Less));
            let hash_code = self.key.hash_codes(&batch.take(&[row as u32]))[0];
            self.samples.insert(place, Sample { values, hash_code, subtask: targets[row] });
            self.to_skip += self.random.random_range(1..2 * self.mean_gap);
        }
        self.to_skip -= batch.len as u64;
    }

    /// The samples are kept sorted, so that equal keys stand together.
    pub fn spread(&self) -> Option<KeySpread> {
        let keys: Vec<_> = self.samples.chunk_by(|a, b| a.hash_code == b.hash_code && a.values == b.values).collect();
        let hottest = keys.iter().max_by_key(|run| run.len())?;
        Some(KeySpread {
            sampled: self.samples.len() as u32,
            distinct: keys.len() as u32,
            hottest: describe(&self.key, &hottest[0].values),
            hottest_share: hottest.len() as f64 / self.samples.len() as f64,
            hottest_subtask: hottest[0].subtask,
            hash_codes: keys.iter().map(|run| (run[0].hash_code, run.len() as u32)).collect(),
        })
    }
}

fn values_of(key: &Key, batch: &Batch, row: usize) -> Vec<Value> {
    match key {
        Key::Long(column) => vec![batch.columns[*column].value(row)],
        Key::Row(fields) => fields.iter().map(|(column, _)| batch.columns[*column].value(row)).collect(),
    }
}

fn describe(key: &Key, values: &[Value]) -> String {
    let equation = |((_, field), value): (&(usize, Field), &Value)| {
        format!("{} = {}", field.name, Expr::literal(value.clone(), field.data_type.clone()))
    };
    match (key, values) {
        (Key::Row(fields), _) => fields.iter().zip(values).map(equation).collect::<Vec<_>>().join(", "),
        (Key::Long(_), [Value::Long(key)]) => format!("key {key}"),
        (Key::Long(_), _) => "the null key".into(),
    }
}
