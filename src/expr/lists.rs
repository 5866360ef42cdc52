//! Arrays and maps, a column at a time. No item is taken out of its column: a function only chooses places among its
//! arguments' items, and those are then gathered all at once.

use super::args::{Args, Operand, Row, check_column_size};
use super::order::{Keep, deduplicate};
use crate::data::{Column, ITEM_BYTES, TextsBuilder, Value, Values};
use crate::error::Result;
use std::ops::Range;
use std::rc::Rc;

/// A map's items are rows of a key, which is side 0, and a value.
pub fn side(entries: &Rc<Column>, side: usize) -> &Rc<Column> {
    if let Values::Row(sides) = &entries.values { &sides[side] } else { entries }
}

pub fn entries(keys: Rc<Column>, values: Rc<Column>) -> Rc<Column> {
    Rc::new(Values::Row(vec![keys, values]).into())
}

impl Operand {
    /// Those of all rows' arrays or maps.
    pub fn items(&self) -> &Rc<Column> {
        if let Values::List { items, .. } = &self.column.values { items } else { &self.column }
    }

    /// Where a row's items are.
    #[inline]
    pub fn places(&self, row: usize) -> Range<u32> {
        let Values::List { offsets, .. } = &self.column.values else { return 0..0 };
        offsets[self.at(row)]..offsets[self.at(row) + 1]
    }
}

/// The items of some lists, and then some single values, end to end in one column.
pub struct Pool<'a> {
    pub items: Rc<Column>,
    lists: &'a [Operand],
    singles: &'a [Operand],
    starts: Vec<u32>,
}

impl<'a> Pool<'a> {
    pub fn new(lists: &'a [Operand], singles: &'a [Operand]) -> Result<Self> {
        let (mut parts, mut starts, mut count, mut bytes) = (Vec::new(), Vec::new(), 0, 0);
        for column in lists.iter().map(Operand::items).chain(singles.iter().map(|single| &single.column)) {
            parts.push((&**column, 0..column.len()));
            starts.push(count as u32);
            count += column.len() as u64;
            bytes += column.weight(0..column.len());
            check_column_size(bytes + ITEM_BYTES * count)?;
        }
        Ok(Self { items: Rc::new(Column::concat(&parts)), lists, singles, starts })
    }

    pub fn of_list(&self, list: usize, row: usize) -> Range<u32> {
        let Range { start, end } = self.lists[list].places(row);
        self.starts[list] + start..self.starts[list] + end
    }

    pub fn of_lists(&self, row: usize) -> impl Iterator<Item = u32> {
        (0..self.lists.len()).flat_map(move |list| self.of_list(list, row))
    }

    pub fn of_singles(&self, row: usize) -> impl Iterator<Item = u32> {
        let starts = &self.starts[self.lists.len()..];
        self.singles.iter().zip(starts).map(move |(single, start)| start + single.at(row) as u32)
    }
}

/// Takes a row, and an empty list in which to put the places of its result's items.
type Choose<'a> = &'a dyn Fn(&Row, &mut Vec<u32>) -> Result<()>;

/// For a `Choose` that cannot fail.
pub fn chosen(places: &mut Vec<u32>, choice: impl Iterator<Item = u32>) -> Result<()> {
    places.extend(choice);
    Ok(())
}

impl Args<'_> {
    /// For each row that is not null, a list of the chosen items.
    pub fn choose_lists(&self, items: &Column, nulls: Option<Vec<bool>>, choose: Choose) -> Result<Rc<Column>> {
        let (mut chosen, mut places, mut offsets, mut bytes) = (Vec::new(), Vec::new(), vec![0], 0);
        for index in 0..self.len {
            if !nulls.as_ref().is_some_and(|nulls| nulls[index]) {
                let row = self.row(index);
                choose(&row, &mut places).map_err(|error| row.blamed(error))?;
            }
            for place in places.drain(..) {
                bytes += ITEM_BYTES + items.weight(place as usize..place as usize + 1);
                check_column_size(bytes)?;
                chosen.push(place);
            }
            offsets.push(chosen.len() as u32);
        }
        Ok(Rc::new(Column { values: Values::List { offsets, items: Rc::new(items.take(&chosen)) }, nulls }))
    }

    /// As `choose_lists`, of entries. A repeated key keeps its first place and its last value.
    pub fn choose_maps(&self, entries: &Rc<Column>, nulls: Option<Vec<bool>>, choose: Choose) -> Result<Rc<Column>> {
        self.choose_lists(entries, nulls, &|row, places| {
            choose(row, places).map(|()| deduplicate(side(entries, 0), places, Keep::Last))
        })
    }

    /// For each row where no argument is null, the chosen item if there is one.
    pub fn choose_items(&self, items: &Column, choose: &dyn Fn(&Row) -> Result<Option<u32>>) -> Result<Rc<Column>> {
        let (mut nulls, mut bytes) = (self.nulls().unwrap_or_else(|| vec![false; self.len]), 0);
        let mut chosen = vec![0; self.len];
        for (index, is_null) in nulls.iter_mut().enumerate() {
            let row = self.row(index);
            let place = if *is_null { None } else { choose(&row).map_err(|error| row.blamed(error))? };
            *is_null = place.is_none_or(|place| items.is_null(place as usize));
            chosen[index] = place.unwrap_or(0);
        }
        if !nulls.contains(&false) {
            return Ok(Rc::new(Column::from_values(&self.result, &vec![Value::Null; self.len])));
        }
        for &place in &chosen {
            bytes += items.weight(place as usize..place as usize + 1);
            check_column_size(bytes)?;
        }
        Ok(Rc::new(Column::new(items.take(&chosen).values, nulls)))
    }

    /// For each row where no argument is null, a list of the strings that `write` adds, or NULL if it returns `false`.
    pub fn write_lists(&self, write: &dyn Fn(&Row, &mut Strings) -> Result<bool>) -> Result<Rc<Column>> {
        let mut nulls = self.nulls().unwrap_or_else(|| vec![false; self.len]);
        let (mut strings, mut offsets) = (Strings::default(), vec![0]);
        for (index, is_null) in nulls.iter_mut().enumerate() {
            let row = self.row(index);
            *is_null = *is_null || !write(&row, &mut strings).map_err(|error| row.blamed(error))?;
            offsets.push(strings.nulls.len() as u32);
        }
        let items = Rc::new(Column::new(Values::Text(strings.texts.finish()), strings.nulls));
        Ok(Rc::new(Column::new(Values::List { offsets, items }, nulls)))
    }
}

#[derive(Default)]
pub struct Strings {
    texts: TextsBuilder,
    nulls: Vec<bool>,
}

impl Strings {
    pub fn push(&mut self, text: Option<&str>) -> Result<()> {
        self.texts.push(text.unwrap_or(""));
        self.nulls.push(text.is_none());
        check_column_size(self.texts.buffer.len() as u64 + ITEM_BYTES * self.nulls.len() as u64)
    }
}
