//! Where each box, arrow and label goes, in CSS pixels. `www/elements/graph/layout.ts` has the same shapes.

use super::diagram::{Diagram, Part, Traffic};
use super::layers::{Layers, sorted_by};
use super::route::{Point, Route};
use crate::metrics::JobSnapshot;
use serde::Serialize;

/// Between the ends of arrows that share a side of a box.
const PORT_SPACING: f32 = 44.0;
/// The most that spare room adds to a gap between layers, and that a lack of room takes from it.
const MOST_SPREAD: f32 = 120.0;
const MOST_SQUEEZE: f32 = 20.0;
const LABEL: Size = Size { width: 96.0, height: 40.0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Right,
    Down,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Size {
    pub width: f32,
    pub height: f32,
}

/// How large the page draws things.
pub struct Measures<'a> {
    pub card_width: f32,
    /// One for each vertex.
    pub card_heights: &'a [f32],
    pub external: Size,
    /// The length along the flow that the graph should have, or 0 for any.
    pub room: f32,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Layout {
    pub size: Size,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Node {
    pub part: Part,
    /// The top left one.
    pub corner: Point,
    pub size: Size,
}

#[derive(Clone, Debug, Serialize)]
pub struct Edge {
    /// Indexes into the nodes.
    pub from: usize,
    pub to: usize,
    /// Its index among a task's inputs, or among an external system's links.
    pub index: usize,
    pub route: Route,
    /// The point that its label goes below, or in a downward layout to the right of.
    pub label: Point,
}

impl Direction {
    fn point(self, along: f32, across: f32) -> Point {
        match self {
            Direction::Right => Point { x: along, y: across },
            Direction::Down => Point { x: across, y: along },
        }
    }

    /// A size as its extent along the flow, and across it.
    fn extents(self, size: Size) -> (f32, f32) {
        let Point { x, y } = self.point(size.width, size.height);
        (x, y)
    }

    /// The room that an arrow needs between two layers, for its marks and its label.
    fn gap(self, traffic: Traffic) -> f32 {
        match (self, traffic) {
            (Direction::Right, Traffic::Network(_)) => 116.0,
            (Direction::Right, Traffic::External { .. }) => 68.0,
            (Direction::Down, Traffic::Network(_)) => 88.0,
            (Direction::Down, Traffic::External { .. }) => 52.0,
        }
    }
}

impl Layout {
    pub fn of(job: &JobSnapshot, measures: &Measures, direction: Direction) -> Self {
        let diagram = Diagram::of(job);
        let size_of = |part: &Part| match *part {
            Part::Task(id) => {
                Size { width: measures.card_width, height: measures.card_heights.get(id).copied().unwrap_or(0.0) }
            }
            _ => measures.external,
        };
        let (lengths, breadths): (Vec<f32>, Vec<f32>) =
            diagram.parts.iter().map(|part| direction.extents(size_of(part))).unzip();
        let layers = Layers::arrange(&diagram, &breadths);
        let mut bands = bands(&diagram, &layers, &lengths, direction);
        if measures.room > 0.0 {
            spread(&mut bands, measures.room);
        }
        let grid = Grid { layers, bands, lengths, direction };

        let mut layout = Layout { size: grid.size(), ..Layout::default() };
        for (id, part) in diagram.parts.iter().enumerate() {
            let corner = direction.point(grid.start_of(id), grid.layers.slots[id].across - breadths[id] / 2.0);
            layout.nodes.push(Node { part: part.clone(), corner, size: size_of(part) });
        }
        for (id, arrow) in diagram.arrows.iter().enumerate() {
            let (route, bends) = grid.route(id);
            let label = layout.label_spot(&route, &bends, direction);
            layout.edges.push(Edge { from: arrow.from, to: arrow.to, index: arrow.index, route, label });
        }
        layout
    }

    /// In a gap between layers, where no box is: the middle of the last one, unless another label is there.
    fn label_spot(&self, route: &Route, bends: &[(f32, f32)], direction: Direction) -> Point {
        let (first, last) = (bends[0], bends[bends.len() - 1]);
        let spots = [(last, 0.5), (first, 0.5), (last, 0.7), (first, 0.3)].map(|((start, end), share)| {
            let (at, heading) = route.at(start + (end - start) * share, 0.0);
            // A label hangs below or to the right, so on a slope it steps aside from its own line.
            match direction {
                Direction::Right => Point { x: at.x - heading.y * 40.0, y: at.y },
                Direction::Down => Point { x: at.x, y: at.y - heading.x * 20.0 },
            }
        });
        let collide = |a: Point, b: Point| (a.x - b.x).abs() < LABEL.width && (a.y - b.y).abs() < LABEL.height;
        spots.into_iter().find(|&spot| !self.edges.iter().any(|edge| collide(edge.label, spot))).unwrap_or(spots[0])
    }
}

/// Where each layer starts and ends along the flow. Arrows that climb far get a wider gap, to stay gentle.
fn bands(diagram: &Diagram, layers: &Layers, lengths: &[f32], direction: Direction) -> Vec<(f32, f32)> {
    let mut gaps = vec![0.0_f32; layers.layers.len()];
    for (arrow, chain) in diagram.arrows.iter().zip(&layers.chains) {
        for pair in chain.windows(2) {
            let (tail, head) = (&layers.slots[pair[0]], &layers.slots[pair[1]]);
            let climb = (tail.across - head.across).abs().min(480.0);
            gaps[tail.layer] = gaps[tail.layer].max(direction.gap(arrow.traffic) + (climb / 4.0).round());
        }
    }
    let mut bands = Vec::new();
    let mut start = 0.0;
    for (layer, gap) in layers.layers.iter().zip(gaps) {
        let end = start + layer.iter().filter_map(|&id| lengths.get(id)).fold(0.0_f32, |a, &b| a.max(b));
        bands.push((start, end));
        start = end + gap;
    }
    bands
}

/// Longer edges show their marks better, and shorter ones leave the text larger.
fn spread(bands: &mut [(f32, f32)], room: f32) {
    let spare = room - bands.last().map_or(0.0, |band| band.1);
    let extra = (spare / (bands.len().max(2) - 1) as f32).clamp(-MOST_SQUEEZE, MOST_SPREAD).floor();
    for (layer, band) in bands.iter_mut().enumerate() {
        *band = (band.0 + extra * layer as f32, band.1 + extra * layer as f32);
    }
}

struct Grid {
    layers: Layers,
    bands: Vec<(f32, f32)>,
    /// Of each box, along the flow.
    lengths: Vec<f32>,
    direction: Direction,
}

impl Grid {
    fn size(&self) -> Size {
        let across = self.layers.slots.iter().map(|slot| slot.across + slot.breadth / 2.0).fold(0.0, f32::max);
        let Point { x, y } = self.direction.point(self.bands.last().map_or(0.0, |band| band.1), across);
        Size { width: x, height: y }
    }

    fn start_of(&self, part: usize) -> f32 {
        let (start, end) = self.bands[self.layers.slots[part].layer];
        ((start + end - self.lengths[part]) / 2.0).round()
    }

    /// Runs straight inside layers and bends only in the gaps between them, so it never meets a box.
    /// Also gives the distances along the route at which each bend starts and ends.
    fn route(&self, arrow: usize) -> (Route, Vec<(f32, f32)>) {
        let point = |along, across| self.direction.point(along, across);
        let chain = &self.layers.chains[arrow];
        let (tail, head) = (chain[0], chain[chain.len() - 1]);
        let mut across = self.port(arrow, &|chain| (chain[0], chain[1]));
        let mut route = Route::starting_at(point(self.start_of(tail) + self.lengths[tail], across));
        let mut bends = Vec::new();
        for &id in &chain[1..] {
            let slot = &self.layers.slots[id];
            let (from, to) = (self.bands[slot.layer - 1].1, self.bands[slot.layer].0);
            let next = match id == head {
                true => self.port(arrow, &|chain| (chain[chain.len() - 1], chain[chain.len() - 2])),
                false => slot.across,
            };
            let middle = (from + to) / 2.0;
            route.line_to(point(from, across));
            let bend_start = route.length();
            route.curve_to(point(middle, across), point(middle, next), point(to, next));
            bends.push((bend_start, route.length()));
            across = next;
        }
        route.line_to(point(self.start_of(head), across));
        (route, bends)
    }

    /// Where an arrow meets a box. `end` gives a chain's slot at that end, and the slot next to it.
    fn port(&self, arrow: usize, end: &dyn Fn(&[usize]) -> (usize, usize)) -> f32 {
        let Layers { slots, chains, .. } = &self.layers;
        let (part, _) = end(&chains[arrow]);
        let sharing: Vec<_> = (0..chains.len()).filter(|&other| end(&chains[other]).0 == part).collect();
        let order = sorted_by(&sharing, &|other| slots[end(&chains[other]).1].across);
        let rank = order.iter().take_while(|&&other| other != arrow).count() as f32;
        let count = order.len() as f32;
        let spacing = PORT_SPACING.min(slots[part].breadth * 0.8 / count);
        (slots[part].across + (rank - (count - 1.0) / 2.0) * spacing).round()
    }
}
