//! The matches that one key has under way, and how a row moves them on. It decides as Flink's automaton does.

use super::{Pattern, Skip};
use crate::error::{Error, Result};
use crate::operators::state::{Heap, Ranked, read_word};
use std::ops::Range;

/// Each row is tried on each of them.
const MAX_ATTEMPTS: usize = 2_000;
/// The start of the one attempt that waits for its first row.
const NOT_STARTED: i64 = i64::MAX;

/// The rows of a match follow one another, so their counts say all about it.
#[derive(Clone)]
pub struct Attempt {
    /// The number of its first row.
    pub start: i64,
    start_time: i64,
    /// The rows that each variable has taken.
    counts: Vec<i64>,
}

/// Given a variable and some attempts, the places of those in which the new row fits that variable.
pub type Test<'a> = dyn FnMut(usize, &[&Attempt]) -> Result<Vec<u32>> + 'a;

pub struct Attempts {
    /// The number that the next row gets.
    pub next_row: i64,
    open: Heap<Attempt>,
    /// They wait for the open ones that started earlier.
    complete: Heap<Attempt>,
}

/// What one row makes of one attempt.
#[derive(Clone, Default)]
struct Successors {
    open: Vec<Attempt>,
    complete: Vec<Attempt>,
}

impl Ranked for Attempt {
    fn rank(&self) -> i64 {
        self.start
    }
}

impl Attempt {
    fn not_started(pattern: &Pattern) -> Self {
        Self { start: NOT_STARTED, start_time: i64::MAX, counts: vec![0; pattern.variables.len()] }
    }

    /// The numbers of a variable's rows, or of all.
    pub fn rows_of(&self, variable: Option<usize>) -> Range<i64> {
        let end_of = |variables: usize| self.start + self.counts[..variables].iter().sum::<i64>();
        variable.map_or_else(|| self.start..end_of(self.counts.len()), |own| end_of(own)..end_of(own + 1))
    }

    /// The first variable that has a say in the next row.
    fn position(&self, pattern: &Pattern) -> usize {
        let Some(last) = self.counts.iter().rposition(|&count| count > 0) else { return 0 };
        let variable = &pattern.variables[last];
        last + usize::from(self.counts[last] == variable.most && !variable.is_greedy)
    }

    fn next_start(&self, pattern: &Pattern) -> Result<i64> {
        let (variable, is_last) = match pattern.skip {
            Skip::PastLastRow => return Ok(self.rows_of(None).end),
            Skip::ToNextRow => return Ok(self.start + 1),
            Skip::To { variable, is_last } => (variable, is_last),
        };
        let (mut rows, name) = (self.rows_of(Some(variable)), &pattern.variables[variable].name);
        let problem = match if is_last { rows.next_back() } else { rows.next() } {
            Some(row) if row > self.start => return Ok(row),
            Some(_) => "where the match itself starts",
            None => "which has no row in this match",
        };
        Err(Error::data(format!("AFTER MATCH cannot skip to `{name}`, {problem}")).with_hint("Use SKIP TO NEXT ROW."))
    }
}

impl Attempts {
    /// From what `write` wrote, or from no bytes.
    pub fn read(bytes: &[u8], pattern: &Pattern) -> Self {
        let Some((head, rest)) = bytes.split_at_checked(16) else {
            return Self { next_row: 0, open: Heap(vec![Attempt::not_started(pattern)]), complete: Heap::default() };
        };
        let mut open = Vec::new();
        for words in rest.chunks(8 * (2 + pattern.variables.len())) {
            let counts = (2..words.len() / 8).map(|word| read_word(words, word)).collect();
            open.push(Attempt { start: read_word(words, 0), start_time: read_word(words, 1), counts });
        }
        let complete = Heap(open.split_off(read_word(head, 1) as usize));
        Self { next_row: read_word(head, 0), open: Heap(open), complete }
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        let mut write = |words: &[i64]| words.iter().for_each(|word| out.extend_from_slice(&word.to_le_bytes()));
        write(&[self.next_row, self.open.0.len() as i64]);
        for attempt in self.open.0.iter().chain(&self.complete.0) {
            write(&[attempt.start, attempt.start_time]);
            write(&attempt.counts);
        }
    }

    /// The number of the oldest row that is still needed.
    pub fn oldest_row(&self) -> i64 {
        self.next_row.min(self.open.0[0].start).min(self.complete.0.first().map_or(NOT_STARTED, |first| first.start))
    }

    pub fn next_timeout(&self, pattern: &Pattern) -> Option<i64> {
        self.open.0[0].start_time.checked_add(pattern.within_ms?)
    }

    pub fn drop_timed_out(&mut self, time: i64, pattern: &Pattern) {
        let is_late = |attempt: &Attempt| {
            pattern.within_ms.and_then(|within| attempt.start_time.checked_add(within)).is_some_and(|end| end <= time)
        };
        if is_late(&self.open.0[0]) {
            self.open.refill(&|attempt| !is_late(attempt));
        }
    }

    /// Each attempt goes on in every way that the row allows, and one more starts with it.
    pub fn take_row(&mut self, time: i64, pattern: &Pattern, test: &mut Test) -> Result<()> {
        let mut before = std::mem::take(&mut self.open).0;
        let fresh = before.iter().position(|attempt| attempt.start == NOT_STARTED).unwrap_or_default();
        (before[fresh].start, before[fresh].start_time) = (self.next_row, time);
        self.next_row += 1;
        let mut after = successors(&before, pattern, test)?;
        after[fresh].open.push(Attempt::not_started(pattern));
        let mut found = Heap::default();
        for Successors { open, complete } in after {
            open.into_iter().for_each(|attempt| self.open.push(attempt));
            complete.into_iter().for_each(|attempt| found.push(attempt));
        }
        found.0.into_iter().for_each(|attempt| self.complete.push(attempt));
        if self.open.0.len() - 1 + self.complete.0.len() > MAX_ATTEMPTS {
            let message = format!("One key of MATCH_RECOGNIZE has more than {MAX_ATTEMPTS} matches under way");
            return Err(Error::limit(message).with_hint("Add WITHIN, or DEFINE the first variable more narrowly."));
        }
        Ok(())
    }

    /// The next match that no open attempt can come before. Those that it makes the pattern skip are dropped.
    pub fn next_match(&mut self, pattern: &Pattern) -> Result<Option<Attempt>> {
        if self.complete.0.first().is_none_or(|first| self.open.0[0].start < first.start) {
            return Ok(None);
        }
        let found = self.complete.pop();
        let next_start = found.next_start(pattern)?;
        self.open.drop_below(next_start);
        self.complete.drop_below(next_start);
        Ok(Some(found))
    }
}

/// Goes through the variables in order, and tests the row once for all attempts that may give it to one.
fn successors(before: &[Attempt], pattern: &Pattern, test: &mut Test) -> Result<Vec<Successors>> {
    let mut after = vec![Successors::default(); before.len()];
    // The attempts that have come to the variable. One that has placed the row only looks for the pattern's end.
    let mut arrived: Vec<(usize, Option<Attempt>)> = Vec::new();
    for (index, variable) in pattern.variables.iter().enumerate() {
        arrived.extend((0..before.len()).filter(|&own| before[own].position(pattern) == index).map(|own| (own, None)));
        if arrived.is_empty() {
            continue;
        }
        let passing = test(index, &arrived.iter().map(|&(own, _)| &before[own]).collect::<Vec<_>>())?;
        let rest = &pattern.variables[index + 1..];
        for (place, (own, placed)) in (0..).zip(std::mem::take(&mut arrived)) {
            let (count, fits) = (before[own].counts[index], passing.binary_search(&place).is_ok());
            let may_leave_with = |count: i64| count >= variable.least && !(fits && variable.is_greedy);
            if fits && placed.is_none() && count < variable.most {
                let mut longer = before[own].clone();
                longer.counts[index] += 1;
                if may_leave_with(count + 1) && rest.iter().all(|later| later.least == 0) {
                    arrived.push((own, Some(longer.clone())));
                }
                after[own].open.extend((!rest.is_empty() || count + 1 < variable.most).then_some(longer));
            }
            if may_leave_with(count) {
                arrived.push((own, placed));
            }
        }
    }
    arrived.into_iter().for_each(|(own, placed)| after[own].complete.extend(placed));
    Ok(after)
}
