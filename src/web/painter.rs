//! Draws the overview's marks on a canvas.

use crate::overview::{Mark, Point, Shape};
use std::f64::consts::TAU;
use web_sys::CanvasRenderingContext2d as Context;

/// From the bottom layer to the top one. The page gives their colours in this order.
const SHAPES: [Shape; 4] = [Shape::UncountedRecord, Shape::Record, Shape::Watermark, Shape::Barrier];
const RECORD_RADIUS: f64 = 2.7;
/// With a smaller radius on the screen, a square of the same area looks like a dot, and is twice as quick to fill.
const LEAST_ROUND_PIXELS: f64 = 1.7;
const SQUARE_SIDE: f64 = 1.77 * RECORD_RADIUS;

/// Outlines, as steps along a mark's heading and to its right.
const DIAMOND: [(f32, f32); 4] = [(5.0, 0.0), (0.0, 7.5), (-5.0, 0.0), (0.0, -7.5)];
const BAR: [(f32, f32); 4] = [(2.0, 13.0), (-2.0, 13.0), (-2.0, -13.0), (2.0, -13.0)];

/// Draws under the context's transform, with one path for each shape.
pub fn paint(context: &Context, scale: f64, marks: &[Mark], colours: &[String]) {
    for (shape, colour) in SHAPES.into_iter().zip(colours) {
        context.begin_path();
        context.set_fill_style_str(colour);
        for mark in marks.iter().filter(|mark| mark.shape == shape) {
            match shape {
                Shape::Record if RECORD_RADIUS * scale < LEAST_ROUND_PIXELS => square(context, mark.at),
                Shape::Record | Shape::UncountedRecord => circle(context, mark.at),
                Shape::Watermark => polygon(context, mark, &DIAMOND),
                Shape::Barrier => polygon(context, mark, &BAR),
            }
        }
        if shape == Shape::UncountedRecord {
            context.set_stroke_style_str(colour);
            context.stroke();
        } else {
            context.fill();
        }
    }
}

fn circle(context: &Context, centre: Point) {
    let (x, y) = (f64::from(centre.x), f64::from(centre.y));
    context.move_to(x + RECORD_RADIUS, y);
    // It fails only for a negative radius.
    let _ = context.arc(x, y, RECORD_RADIUS, 0.0, TAU);
}

fn square(context: &Context, centre: Point) {
    let [x, y] = [centre.x, centre.y].map(|middle| f64::from(middle) - SQUARE_SIDE / 2.0);
    context.fill_rect(x, y, SQUARE_SIDE, SQUARE_SIDE);
}

fn polygon(context: &Context, &Mark { at, heading, .. }: &Mark, outline: &[(f32, f32)]) {
    for (index, (ahead, aside)) in outline.iter().enumerate() {
        let x = f64::from(at.x + heading.x * ahead - heading.y * aside);
        let y = f64::from(at.y + heading.y * ahead + heading.x * aside);
        if index == 0 { context.move_to(x, y) } else { context.line_to(x, y) }
    }
}
