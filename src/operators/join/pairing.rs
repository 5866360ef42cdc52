//! What the joins with state share: deciding which of a key's rows match, and emitting pairs.

use crate::data::{Batch, Cell, CellRows, DataType, NULL_CELL, Nanos, RowKind, append_bytes};
use crate::error::Result;
use crate::expr::{Evaluator, Expr, Zone};
use crate::operators::state::{Emitter, Keyed, Logic, Place};
use crate::operators::{Blueprint, Join, JoinKind};

/// Expressions are slow to start. So an inner join emits this many candidates for a row unchecked, and checks the
/// whole step's output at once.
const UNCHECKED_CANDIDATES: usize = 16;
/// The other joins check the candidates of many rows ahead, until they have about so many bytes of them.
const FORESEEN_BYTES: usize = 64 << 10;

pub struct Pairing {
    pub kind: JoinKind,
    nulls_match: Vec<bool>,
    condition: Option<Evaluator>,
    checks_output: bool,
    /// Of both sides' columns.
    types: Vec<DataType>,
    /// A row of nulls for each side.
    nulls: [Vec<u8>; 2],
    candidates: CellRows,
    /// Whether each of the next candidates matches, if `foresee` has checked them already.
    verdicts: std::vec::IntoIter<bool>,
    /// Where the candidates are, and after `check` the matches.
    pub places: Vec<Place>,
}

pub fn keyed(name: &'static str, cost: Nanos, join: &Join) -> Keyed {
    let [left, right] = &join.inputs;
    let is_filter = matches!(join.kind, JoinKind::Semi | JoinKind::Anti);
    let mut keyed = Keyed::new(name, cost, left, if is_filter { left.types.clone() } else { pair_types(join) });
    keyed.keys.push(right.key.clone());
    keyed
}

pub fn running(
    keyed: Keyed,
    join: &Join,
    zone: &Zone,
    logic: Box<dyn Fn(Pairing) -> Box<dyn Logic>>,
) -> Result<Blueprint> {
    let (join, zone) = (join.clone(), zone.clone());
    keyed.running(Box::new(move |seed| {
        let compile = |condition| Evaluator::new(std::slice::from_ref(condition), &zone, seed);
        Ok(logic(Pairing {
            kind: join.kind,
            nulls_match: join.nulls_match.clone(),
            condition: join.condition.as_ref().map(compile).transpose()?,
            checks_output: join.kind == JoinKind::Inner && join.condition.as_ref().is_some_and(Expr::is_deterministic),
            types: pair_types(&join),
            nulls: join.inputs.each_ref().map(|input| vec![NULL_CELL; input.types.len()]),
            candidates: CellRows::default(),
            verdicts: Default::default(),
            places: Vec::new(),
        }))
    }))
}

fn pair_types(join: &Join) -> Vec<DataType> {
    join.inputs[0].types.iter().chain(&join.inputs[1].types).cloned().collect()
}

impl Pairing {
    /// Whether a side's rows come out, with nulls, when nothing matches them.
    #[inline]
    pub fn is_outer(&self, side: usize) -> bool {
        self.kind == JoinKind::Full || self.kind == [JoinKind::Left, JoinKind::Right][side]
    }

    /// Forgets the last row's matches, and says whether a row with this key can have any.
    #[inline]
    pub fn begin(&mut self, key: &[u8]) -> bool {
        self.places.clear();
        self.nulls_match.iter().zip(Cell::all(key)).all(|(&null_matches, cell)| null_matches || cell.0.is_some())
    }

    /// Whether each row's candidates must be checked before the next row is joined.
    pub fn checks_each_row(&self) -> bool {
        self.condition.is_some() && !self.checks_output
    }

    /// Notes a pair that will be offered, and says whether there is room for more.
    #[inline]
    pub fn expect(&mut self, side: usize, row: &[u8], other: &[u8]) -> bool {
        let pair = self.candidates.begin();
        ordered(side, row, other).iter().for_each(|part| append_bytes(pair, part));
        self.candidates.byte_count() < FORESEEN_BYTES
    }

    /// Checks the expected pairs all at once. Exactly these must be offered next.
    pub fn foresee(&mut self, now_ms: i64) -> Result<()> {
        let mut verdicts = vec![false; self.candidates.count()];
        self.matching_candidates(now_ms)?.into_iter().for_each(|candidate| verdicts[candidate as usize] = true);
        self.verdicts = verdicts.into_iter();
        Ok(())
    }

    fn matching_candidates(&mut self, now_ms: i64) -> Result<Vec<u32>> {
        let Some(condition) = &mut self.condition else { return Ok(Vec::new()) };
        condition.filter(&self.candidates.take(&self.types), now_ms)
    }

    /// Offers one of the other side's rows to the `row` on `side`.
    #[inline]
    pub fn offer(&mut self, side: usize, row: &[u8], other: &[u8], place: Place) {
        let verdict = self.verdicts.next();
        self.places.extend(verdict.unwrap_or(true).then_some(place));
        if verdict.is_none() && self.condition.is_some() {
            self.expect(side, row, other);
        }
    }

    /// Leaves the matches in `places`.
    #[inline]
    pub fn check(&mut self, now_ms: i64) -> Result<()> {
        if self.candidates.count() <= if self.checks_output { UNCHECKED_CANDIDATES } else { 0 } {
            self.candidates.clear();
            return Ok(());
        }
        let kept = self.matching_candidates(now_ms)?;
        for (index, &candidate) in kept.iter().enumerate() {
            self.places[index] = self.places[candidate as usize];
        }
        self.places.truncate(kept.len());
        Ok(())
    }

    pub fn check_output(&mut self, output: Batch, now_ms: i64) -> Result<Batch> {
        let Some(condition) = self.condition.as_mut().filter(|_| self.checks_output) else { return Ok(output) };
        let kept = condition.filter(&output, now_ms)?;
        Ok(if kept.len() == output.len { output } else { output.select(&kept) })
    }

    #[inline]
    pub fn emit(&self, out: &mut Emitter, kind: RowKind, side: usize, row: &[u8], other: &[u8]) {
        out.row(kind, &ordered(side, row, other));
    }

    pub fn emit_padded(&self, out: &mut Emitter, kind: RowKind, side: usize, row: &[u8]) {
        self.emit(out, kind, side, row, &self.nulls[1 - side]);
    }
}

#[inline]
fn ordered<'a>(side: usize, row: &'a [u8], other: &'a [u8]) -> [&'a [u8]; 2] {
    if side == 0 { [row, other] } else { [other, row] }
}
