//! The overview's layout and moving layer, for `www/elements/graph`.

use super::convert::{read_json, to_js_by_json};
use super::job::{JobHandle, read_view};
use super::painter::paint;
use crate::error::Result;
use crate::overview::{Direction, Layout, Marks, Measures, Size};
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

#[wasm_bindgen]
pub struct OverviewHandle {
    layout: Layout,
    marks: Marks,
    colours: Vec<String>,
}

#[wasm_bindgen]
impl OverviewHandle {
    /// Lays a job out, given the sizes at which the page draws its cards and its external systems.
    #[wasm_bindgen(constructor)]
    pub fn new(
        job: &JobHandle,
        downwards: bool,
        room: f32,
        card_width: f32,
        card_heights: &[f32],
        external_width: f32,
        external_height: f32,
    ) -> Result<OverviewHandle> {
        let snapshot = job.shown(None)?;
        let external = Size { width: external_width, height: external_height };
        let direction = if downwards { Direction::Down } else { Direction::Right };
        let layout = Layout::of(&snapshot, &Measures { card_width, card_heights, external, room }, direction);
        Ok(Self { marks: Marks::new(&layout, &snapshot), layout, colours: Vec::new() })
    }

    pub fn layout(&self) -> JsValue {
        to_js_by_json(&self.layout)
    }

    /// Takes the rates, queues, watermarks and barriers of the job's latest snapshot.
    pub fn observe(&mut self, job: &JobHandle, options_json: &str) -> Result<()> {
        self.marks.observe(&*job.shown(Some(read_json("options", options_json, read_view)?))?);
        Ok(())
    }

    pub fn advance(&mut self, elapsed_ms: f32, speed: f32) {
        self.marks.advance(elapsed_ms, speed);
    }

    pub fn settle(&mut self) {
        self.marks.settle();
    }

    /// For uncounted records, records, watermarks and barriers.
    #[wasm_bindgen(js_name = setColours)]
    pub fn set_colours(&mut self, colours: Vec<String>) {
        self.colours = colours;
    }

    /// Paints the marks in a part of the layout, which the context draws `scale` times as large.
    pub fn paint(&self, context: &CanvasRenderingContext2d, scale: f64, left: f32, top: f32, right: f32, bottom: f32) {
        let mut marks = self.marks.list();
        marks.retain(|mark| (left..right).contains(&mark.at.x) && (top..bottom).contains(&mark.at.y));
        paint(context, scale, &marks, &self.colours);
    }
}
