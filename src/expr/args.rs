//! What a function sees when it runs: its arguments as columns, or one row of them.

use super::display::{is_infix, write_literal};
use super::moment::Moment;
use super::{Expr, Zone};
use crate::data::{Column, DataType, ITEM_BYTES, Layout, Texts, TextsBuilder, TypeKind, Value, Values};
use crate::error::{Code, Error, Result};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::any::Any;
use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

const MAX_VALUE_BYTES: u64 = 16 << 20;
const MAX_COLUMN_BYTES: u64 = 256 << 20;

/// Call it before building a string that may be much longer than the arguments.
pub fn check_size(bytes: u64) -> Result<()> {
    if bytes <= MAX_VALUE_BYTES {
        return Ok(());
    }
    Err(Error::limit("The result would be larger than 16 MiB")
        .with_hint("Make a shorter value, or spread it over rows."))
}

pub fn check_column_size(bytes: u64) -> Result<()> {
    if bytes <= MAX_COLUMN_BYTES {
        return Ok(());
    }
    Err(Error::limit("The values that one function computes for one batch of rows would take more than 256 MiB"))
}

/// A column with a value for each row, or with one value for all.
#[derive(Clone)]
pub struct Operand {
    pub column: Rc<Column>,
    row_mask: usize,
}

impl From<Rc<Column>> for Operand {
    fn from(column: Rc<Column>) -> Self {
        Self { row_mask: if column.len() == 1 { 0 } else { usize::MAX }, column }
    }
}

impl Operand {
    pub fn is_constant(&self) -> bool {
        self.row_mask == 0
    }

    /// Where the column holds a row's value.
    #[inline]
    pub fn at(&self, row: usize) -> usize {
        row & self.row_mask
    }

    pub fn expanded(&self, len: usize) -> Result<Rc<Column>> {
        if !self.is_constant() || len == 1 {
            return Ok(self.column.clone());
        }
        check_column_size(self.column.weight(0..1) * len as u64)?;
        Ok(Rc::new(self.column.take(&vec![0; len])))
    }

    #[inline]
    pub fn is_null(&self, row: usize) -> bool {
        self.column.is_null(self.at(row))
    }

    pub fn value(&self, row: usize) -> Value {
        self.column.value(self.at(row))
    }

    pub fn longs(&self) -> &[i64] {
        self.column.longs()
    }

    pub fn doubles(&self) -> &[f64] {
        if let Values::Double(values) = &self.column.values { values } else { &[] }
    }

    pub fn texts(&self) -> Cow<'_, Texts> {
        if let Values::Text(texts) = &self.column.values { Cow::Borrowed(texts) } else { Cow::default() }
    }

    #[inline]
    pub fn text(&self, row: usize) -> &str {
        if let Values::Text(texts) = &self.column.values { texts.get(self.at(row)) } else { "" }
    }

    /// An integer, or the unscaled value of a decimal in either layout.
    #[inline]
    pub fn exact(&self, row: usize) -> i128 {
        match &self.column.values {
            Values::Long(values) => values[self.at(row)].into(),
            Values::Wide(values) => values[self.at(row)],
            _ => 0,
        }
    }
}

/// Combines two slices of one length, of which either may instead hold one value for all rows.
#[inline]
pub fn zip_with<T: Copy, U>(left: &[T], right: &[T], combine: impl Fn(T, T) -> U) -> Vec<U> {
    match (left, right) {
        (_, &[right]) => left.iter().map(|&left| combine(left, right)).collect(),
        (&[left], _) => right.iter().map(|&right| combine(left, right)).collect(),
        _ => left.iter().zip(right).map(|(&left, &right)| combine(left, right)).collect(),
    }
}

/// One call in one evaluator, and what it keeps between batches.
pub struct Site {
    pub name: &'static str,
    pub exprs: Rc<[Expr]>,
    pub result: DataType,
    pub zone: Zone,
    /// Each call has its own, so that what a row draws does not depend on how rows are batched.
    pub random: RefCell<Xoshiro256PlusPlus>,
    pub prepared: RefCell<Vec<Prepared>>,
}

pub struct Prepared {
    arg: usize,
    source: String,
    value: Rc<dyn Any>,
}

impl Site {
    pub fn kind(&self, arg: usize) -> &TypeKind {
        self.exprs[arg].type_kind()
    }

    /// What `make` makes of an argument's text, such as a compiled pattern. It is kept until the text changes.
    pub fn prepare<T: Any>(&self, arg: usize, source: &str, make: &dyn Fn(&str) -> Result<T>) -> Result<Rc<T>> {
        if let Some(Ok(value)) = self.recall(arg, source).map(Rc::downcast) {
            return Ok(value);
        }
        let value = Rc::new(make(source)?);
        self.remember(arg, source, value.clone());
        Ok(value)
    }

    fn recall(&self, arg: usize, source: &str) -> Option<Rc<dyn Any>> {
        let never_changes = self.exprs.get(arg).is_none_or(|expr| expr.as_literal().is_some());
        let is_current = |known: &&Prepared| known.arg == arg && (never_changes || known.source == source);
        self.prepared.borrow().iter().find(is_current).map(|known| known.value.clone())
    }

    fn remember(&self, arg: usize, source: &str, value: Rc<dyn Any>) {
        let mut prepared = self.prepared.borrow_mut();
        prepared.retain(|known| known.arg != arg);
        prepared.push(Prepared { arg, source: source.into(), value });
    }
}

/// The arguments for one or more rows. Unless there is just one row, or the function draws random numbers,
/// at least one operand has a value for each.
pub struct Args<'a> {
    pub site: &'a Site,
    pub operands: &'a [Operand],
    pub len: usize,
    pub clock: Clock,
}

#[derive(Clone, Copy)]
pub struct Clock {
    pub epoch_ms: i64,
    /// Absent before the first one.
    pub watermark_ms: Option<i64>,
}

impl Deref for Args<'_> {
    type Target = Site;

    fn deref(&self) -> &Site {
        self.site
    }
}

impl Args<'_> {
    /// The rows where any of the first `count` arguments is null.
    pub fn nulls_in(&self, count: usize) -> Option<Vec<bool>> {
        let mut all: Option<Vec<bool>> = None;
        for nulls in self.operands.iter().take(count).filter_map(|operand| operand.column.nulls.as_ref()) {
            match (&nulls[..], &mut all) {
                ([true], _) => return Some(vec![true; self.len]),
                ([false], _) => {}
                (_, None) => all = Some(nulls.clone()),
                (_, Some(all)) => all.iter_mut().zip(nulls).for_each(|(all, null)| *all |= null),
            }
        }
        all
    }

    pub fn nulls(&self) -> Option<Vec<bool>> {
        self.nulls_in(self.operands.len())
    }

    /// A column for each argument, with a value for each row.
    pub fn expanded(&self) -> Result<Vec<Rc<Column>>> {
        self.operands.iter().map(|operand| operand.expanded(self.len)).collect()
    }

    /// The result, null wherever an argument is.
    pub fn finish(&self, values: Values) -> Result<Rc<Column>> {
        Ok(Rc::new(Column { values, nulls: self.nulls() }))
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        Row { args: self, index }
    }

    /// Computes the rows where no argument is null.
    pub fn map_rows(&self, compute: &dyn Fn(&Row) -> Result<Value>) -> Result<Rc<Column>> {
        self.map_rows_except(self.nulls(), compute)
    }

    pub fn map_rows_except(
        &self,
        nulls: Option<Vec<bool>>,
        compute: &dyn Fn(&Row) -> Result<Value>,
    ) -> Result<Rc<Column>> {
        if let Layout::Bool | Layout::Long | Layout::Double = self.result.kind.layout() {
            return self.map_words_except(nulls, compute);
        }
        let (mut values, mut bytes) = (Vec::with_capacity(self.len), 0);
        for index in 0..self.len {
            let row = self.row(index);
            let is_null = nulls.as_ref().is_some_and(|nulls| nulls[index]);
            let value = if is_null { Value::Null } else { compute(&row).map_err(|error| row.blamed(error))? };
            bytes += heap_bytes(&value);
            check_column_size(bytes)?;
            values.push(value);
        }
        Ok(Rc::new(Column::from_values(&self.result, &values)))
    }

    /// For results of one word, which need not be kept as values on the way.
    fn map_words_except(
        &self,
        nulls: Option<Vec<bool>>,
        compute: &dyn Fn(&Row) -> Result<Value>,
    ) -> Result<Rc<Column>> {
        let (mut nulls, mut words) = (nulls.unwrap_or_else(|| vec![false; self.len]), vec![0; self.len]);
        for (index, (is_null, word)) in nulls.iter_mut().zip(&mut words).enumerate().filter(|(_, row)| !*row.0) {
            let row = self.row(index);
            match compute(&row) {
                Ok(Value::Long(value)) => *word = value,
                Ok(Value::Double(value)) => *word = value.to_bits() as i64,
                Ok(Value::Bool(value)) => *word = value.into(),
                Ok(_) => *is_null = true,
                Err(error) => return Err(row.blamed(error)),
            }
        }
        let values = match self.result.kind.layout() {
            Layout::Bool => Values::Bool(words.iter().map(|&word| word != 0).collect()),
            Layout::Double => Values::Double(words.iter().map(|&word| f64::from_bits(word as u64)).collect()),
            _ => Values::Long(words),
        };
        Ok(Rc::new(Column::new(values, nulls)))
    }

    pub fn map_texts_except(
        &self,
        nulls: Option<Vec<bool>>,
        write: &dyn Fn(&Row, &mut String) -> Result<bool>,
    ) -> Result<Rc<Column>> {
        let mut nulls = nulls.unwrap_or_else(|| vec![false; self.len]);
        let mut texts = TextsBuilder::with_capacity(self.len, self.len * 16);
        for (index, is_null) in nulls.iter_mut().enumerate() {
            let row = self.row(index);
            *is_null = *is_null || !write(&row, &mut texts.buffer).map_err(|error| row.blamed(error))?;
            check_column_size(texts.buffer.len() as u64)?;
            texts.end_row();
        }
        Ok(Rc::new(Column::new(Values::Text(texts.finish()), nulls)))
    }
}

fn heap_bytes(value: &Value) -> u64 {
    match value {
        Value::Text(text) => text.len() as u64,
        Value::Binary(bytes) => bytes.len() as u64,
        Value::List(items) | Value::Row(items) => items.iter().map(|item| ITEM_BYTES + heap_bytes(item)).sum(),
        _ => 0,
    }
}

pub struct Row<'a> {
    args: &'a Args<'a>,
    pub index: usize,
}

impl<'a> Deref for Row<'a> {
    type Target = Args<'a>;

    fn deref(&self) -> &Args<'a> {
        self.args
    }
}

/// Some accessors are never inlined, since a hundred functions call them.
impl Row<'_> {
    pub fn has(&self, arg: usize) -> bool {
        arg < self.operands.len()
    }

    pub fn is_null(&self, arg: usize) -> bool {
        self.operands[arg].is_null(self.index)
    }

    #[inline(never)]
    pub fn value(&self, arg: usize) -> Value {
        self.operands[arg].value(self.index)
    }

    #[inline(never)]
    pub fn text(&self, arg: usize) -> &str {
        self.operands[arg].text(self.index)
    }

    pub fn text_or<'a>(&'a self, arg: usize, default: &'a str) -> &'a str {
        if self.has(arg) { self.text(arg) } else { default }
    }

    /// Of a string or of a binary value.
    pub fn bytes(&self, arg: usize) -> &[u8] {
        let operand = &self.operands[arg];
        match &operand.column.values {
            Values::Binary(values) => &values[operand.at(self.index)],
            _ => self.text(arg).as_bytes(),
        }
    }

    #[inline(never)]
    pub fn long(&self, arg: usize) -> i64 {
        self.operands[arg].exact(self.index) as i64
    }

    pub fn long_or(&self, arg: usize, default: i64) -> i64 {
        if self.has(arg) { self.long(arg) } else { default }
    }

    pub fn moment(&self, arg: usize) -> Moment {
        let operand = &self.operands[arg];
        match &operand.column.values {
            Values::Long(values) => Moment::of(&Value::Long(values[operand.at(self.index)]), self.kind(arg)),
            _ => Moment::of(&self.value(arg), self.kind(arg)),
        }
    }

    /// Adds the call, with this row's values, to an error.
    pub fn blamed(&self, error: Error) -> Error {
        if error.code == Code::Unsupported || self.name == "CAST" {
            return error;
        }
        let shown = |arg: usize| {
            let mut text = String::new();
            write_literal(&mut text, &self.value(arg), self.kind(arg));
            shortened(&text)
        };
        let values: Vec<_> = (0..self.operands.len().min(8)).map(shown).collect();
        match &values[..] {
            [left, right] if is_infix(self.name) => {
                error.within(format!("Cannot compute {left} {} {right}", self.name))
            }
            _ => error.within(format!("Cannot compute {}({})", self.name, values.join(", "))),
        }
    }
}

/// For a message.
pub fn shortened(text: &str) -> String {
    text.char_indices().nth(80).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}
