//! A described source: random keys, and if asked for, a watermark for each split.

use super::description::{KEY_COLUMN, SourceTraits, WatermarkTraits};
use super::keys::Keys;
use super::record::{SIZE_COLUMN, framing_bytes, long_column};
use crate::config::options::{ExecutionConfigOptions, PipelineOptions};
use crate::config::{Configuration, ReadableConfig};
use crate::data::{Batch, MILLISECOND, Mark, Nanos, Watermark, nanos};
use crate::error::Result;
use crate::metrics::Gauges;
use crate::runtime::{Context, Random, Saved, Source, SplitWatermarks, State, SubtaskInfo};
use rand::SeedableRng;
use std::rc::Rc;

/// What the instances of one source share.
pub struct SourceSetup {
    traits: SourceTraits,
    keys: Keys,
    /// How many of a record's columns some operator looks at.
    columns: usize,
    watermark_interval: Nanos,
    idle_timeout: Option<Nanos>,
}

impl SourceSetup {
    pub fn new(traits: &SourceTraits, columns: usize, config: &Configuration) -> Self {
        let default_timeout = nanos(config.get(ExecutionConfigOptions::TABLE_EXEC_SOURCE_IDLE_TIMEOUT));
        let idle_timeout = traits.watermarks.and_then(|watermarks| watermarks.idle_timeout).unwrap_or(default_timeout);
        Self {
            traits: traits.clone(),
            keys: Keys::new(traits.key_count, traits.skew),
            columns,
            watermark_interval: nanos(config.get(PipelineOptions::AUTO_WATERMARK_INTERVAL)) / MILLISECOND * MILLISECOND,
            idle_timeout: Some(idle_timeout).filter(|&timeout| timeout > 0),
        }
    }

    /// The splits that get records. They are the first ones, and are dealt round robin to the subtasks.
    pub fn active_splits(&self) -> Option<u32> {
        self.traits.watermarks.and_then(|watermarks| Some(watermarks.splits? - watermarks.idle_splits))
    }
}

pub struct DescribedSource {
    setup: Rc<SourceSetup>,
    info: SubtaskInfo,
    position: Position,
    splits: Option<Splits>,
}

#[derive(Clone)]
struct Position {
    remaining: Option<u64>,
    random: Random,
}

impl DescribedSource {
    pub fn new(setup: Rc<SourceSetup>, info: SubtaskInfo) -> Self {
        let splits = setup
            .traits
            .watermarks
            .filter(|_| setup.watermark_interval > 0)
            .map(|traits| Splits::new(traits, &setup, &info));
        let position = Position { remaining: None, random: Random::seed_from_u64(info.seed) };
        let mut source = Self { setup, info, position, splits };
        source.take_share_of(source.setup.traits.records);
        source
    }

    fn take_share_of(&mut self, records: Option<u64>) {
        let readers = self.setup.active_splits().unwrap_or(u32::MAX).min(self.info.parallelism);
        self.position.remaining = records.map(|records| dealt_to(self.info.index, readers, records));
    }
}

/// How many of `count` things one of `hands` gets when they are dealt in turn.
fn dealt_to(hand: u32, hands: u32, count: u64) -> u64 {
    if hand < hands { (count + u64::from(hands - 1 - hand)) / u64::from(hands) } else { 0 }
}

impl Source for DescribedSource {
    fn read(&mut self, max_rows: usize, context: &mut Context) -> Result<Batch> {
        let (traits, Position { remaining, random }) = (&self.setup.traits, &mut self.position);
        let rows = remaining.unwrap_or(u64::MAX).min(max_rows as u64) as usize;
        *remaining = remaining.map(|remaining| remaining - rows as u64);
        let framing = framing_bytes(traits.is_legacy);
        let column = |index: usize| match index {
            KEY_COLUMN => self.setup.keys.draw(rows, random),
            SIZE_COLUMN => vec![i64::from(traits.record_bytes + framing); rows],
            _ => vec![i64::from(framing); rows],
        };
        let columns = (0..self.setup.columns).map(column).map(long_column).collect();
        context.external_bytes += u64::from(traits.record_bytes) * rows as u64;
        let marks = self.splits.as_mut().map_or(Vec::new(), |splits| splits.deal(rows, context));
        Ok(Batch { marks, ..Batch::new(columns, rows) })
    }

    fn remaining_rows(&self) -> Option<u64> {
        self.position.remaining
    }

    fn gauges(&self) -> Gauges {
        let silent_split = self.splits.as_ref().and_then(|splits| splits.silent_split(&self.info));
        Gauges { silent_split, ..Gauges::default() }
    }

    fn snapshot(&self) -> State {
        State::new(self.position.clone(), 8)
    }

    fn restore(&mut self, saved: &Saved) {
        match saved.own::<Position>() {
            Some(position) => self.position = position.clone(),
            None => self.take_share_of(self.setup.traits.records.map(|records| records - saved.records)),
        }
    }

    fn next_timer(&self) -> Option<Nanos> {
        self.splits.as_ref()?.watermarks.next_timer()
    }

    fn on_timer(&mut self, context: &mut Context) -> Batch {
        Batch {
            marks: self
                .splits
                .as_mut()
                .map(|splits| splits.watermarks.report(context.now, &|_| false))
                .unwrap_or_default(),
            ..Batch::default()
        }
    }
}

/// The splits of one subtask. A record's event time is when it arrived.
struct Splits {
    watermarks: SplitWatermarks,
    /// How many get records. They come first.
    active: usize,
    /// Over all subtasks.
    total: u32,
    next_in_turn: usize,
    out_of_orderness: Nanos,
}

impl Splits {
    fn new(traits: WatermarkTraits, setup: &SourceSetup, info: &SubtaskInfo) -> Self {
        let own = |splits: Option<u32>| {
            dealt_to(info.index, info.parallelism, splits.unwrap_or(info.parallelism).into()) as usize
        };
        let mut watermarks = SplitWatermarks::new(setup.watermark_interval, setup.idle_timeout);
        watermarks.reset(own(traits.splits), info.now);
        Self {
            watermarks,
            total: traits.splits.unwrap_or(info.parallelism),
            active: own(setup.active_splits()),
            next_in_turn: 0,
            out_of_orderness: traits.out_of_orderness,
        }
    }

    fn deal(&mut self, rows: usize, context: &Context) -> Vec<Mark> {
        let watermark =
            Watermark(context.epoch_ms - ((context.backlog_wait + self.out_of_orderness) / MILLISECOND) as i64 - 1);
        let mut marks = Vec::new();
        for row in 0..rows.min(self.active) {
            self.watermarks.observe(self.next_in_turn, watermark, context.now, row, &mut marks);
            self.next_in_turn = (self.next_in_turn + 1) % self.active;
        }
        marks
    }

    /// The first of its splits that gets no records, unless those have gone idle.
    fn silent_split(&self, info: &SubtaskInfo) -> Option<u32> {
        let split = info.index + self.active as u32 * info.parallelism;
        (split < self.total && self.watermarks.is_silent(self.active)).then_some(split)
    }
}
