//! The statements of a plan.

use super::lines::{self, Shape};
use super::raw::in_sheet;
use super::{Coat, Given, Site, Sketch, Stroke};
use crate::catalog::{Behavior, Brush, Layer, Sheet, Term, tiles};
use crate::city::{Map, Point, Rect};
use crate::decompile::names::Names;
use crate::decompile::node::Node;
use crate::lower::{Paint, TREE};

/// `and` cannot carry on over a line end, so an area that is longer than this takes several statements.
const LONGEST_AREA: usize = 76;

pub struct Writer<'a> {
    pub map: &'a Map,
    pub given: &'a Given,
    pub names: &'a Names,
    /// The tiles that have a name like `lab.front`.
    pub fronts: Vec<(Point, String)>,
}

impl Writer<'_> {
    /// `door` writes a door, if it needs writing.
    pub fn coat(&self, coat: &Coat, door: impl FnOnce(usize, Option<Site>) -> Option<Node>) -> Vec<Node> {
        match *coat {
            Coat::Border(paint) => vec![Node::new(format!("border {}", self.placeless(paint)))],
            Coat::Stroke(ref stroke) => self.stroke(stroke),
            Coat::Sketch(ref sketch) => vec![self.sketch(sketch)],
            Coat::Building(site) => vec![Node::new(format!("{} at {}", site.word, site.corner))],
            Coat::Door(position, site) => door(position, site).into_iter().collect(),
            Coat::Rows(layer, rect, ref cells) => vec![self.rows(layer, rect, cells)],
        }
    }

    fn stroke(&self, stroke: &Stroke) -> Vec<Node> {
        let (brush, options) = self.brush(stroke.paint);
        // The rim of a patch depends on all of its area.
        let can_be_split = !matches!(stroke.paint, Paint::Patch(_));
        let mut areas: Vec<String> = Vec::new();
        for piece in self.pieces(stroke) {
            match areas.last_mut().filter(|area| !can_be_split || area.len() + piece.len() <= LONGEST_AREA) {
                Some(area) => area.extend([" and ", &piece]),
                None => areas.push(piece),
            }
        }
        let is_raw = brush.contains(' ') && matches!(stroke.paint, Paint::Raw(..));
        let at = if is_raw || matches!(stroke.paint, Paint::Thing(_)) { " at" } else { "" };
        areas.iter().map(|area| Node::new(format!("{brush}{at} {area}{options}"))).collect()
    }

    fn pieces(&self, stroke: &Stroke) -> Vec<String> {
        if let Paint::Trees { .. } = stroke.paint {
            let lone_or_wall = |&rect: &Rect| if rect.size == TREE { Rect::tile(rect.origin) } else { rect };
            return stroke.rects.iter().map(|rect| lone_or_wall(rect).to_string()).collect();
        }
        if let Paint::Thing(_) = stroke.paint {
            return stroke.rects.iter().map(|rect| rect.origin.to_string()).collect();
        }
        let is_way = matches!(stroke.paint, Paint::Ground(_));
        let place = |at: Point| match self.fronts.iter().find(|(front, _)| is_way && *front == at) {
            Some((_, name)) => name.clone(),
            None => at.to_string(),
        };
        let write = |shape| match shape {
            Shape::Rect(rect) if rect == self.map.bounds() => "all".into(),
            // A road that merely starts in front of a door does not belong to it.
            Shape::Rect(rect) if rect.size.width > 2 => rect.to_string(),
            Shape::Rect(rect) if rect.size.tiles() == 1 => place(rect.origin),
            Shape::Rect(rect) => format!("{} {}", place(rect.origin), rect.size),
            Shape::Line { stops, width } => {
                let line = stops.into_iter().map(place).collect::<Vec<_>>().join(" -> ");
                if width == 1 { line } else { format!("{line} width {width}") }
            }
        };
        let may_wind = is_way || stroke.paint == Paint::Object(tiles::FENCE);
        lines::shapes(&stroke.rects, may_wind).into_iter().map(write).collect()
    }

    fn sketch(&self, sketch: &Sketch) -> Node {
        let keys = sketch.keys.chunk_by(|a, b| a.0 == b.0).map(|keys| {
            let key = |&(character, paint)| format!("key \"{character}\" {}", self.placeless(paint));
            keys.iter().map(key).collect::<Vec<_>>().join("; ")
        });
        let lines = keys.chain(sketch.rows.iter().map(|row| format!("|{row}|")));
        Node::new(format!("sketch at {}", sketch.bounds.origin)).holding(lines.map(Node::new).collect())
    }

    fn rows(&self, layer: Layer, rect: Rect, cells: &[u32]) -> Node {
        let row = |cells: &[u32]| {
            let numbers = cells.iter().map(|&value| in_sheet(layer, value).1.to_string());
            Node::new(numbers.collect::<Vec<_>>().join(" "))
        };
        let sheet = cells.iter().find_map(|&value| in_sheet(layer, value).0);
        Node::new(format!("paint {} at {}{}", layer.word(), rect.origin, sheet_option(sheet)))
            .holding(cells.chunks(rect.size.width as usize).map(row).collect())
    }

    fn placeless(&self, paint: Paint) -> String {
        let (brush, options) = self.brush(paint);
        brush + &options
    }

    /// What stands before a brush's area, and what after it.
    fn brush(&self, paint: Paint) -> (String, String) {
        let word = |brush| Brush::all().iter().find(|row| row.1 == brush).map_or("", |row| row.0).to_owned();
        let flag = |is_set, option: &str| if is_set { format!(" {option}") } else { String::new() };
        let zone_option = |zone| self.zone(zone).map_or(String::new(), |name| format!(" zone {name}"));
        match paint {
            Paint::Water { surf, zone } => (word(Brush::Water), flag(surf, "surf") + &zone_option(zone)),
            Paint::Plant { tile, zone } => (word(Brush::Plant(tile)), zone_option(zone)),
            Paint::Trees { tree, walk_behind } => (word(Brush::Tree(tree)), flag(walk_behind, "walk_behind")),
            Paint::Ground(tile) => (word(Brush::Ground(tile)), String::new()),
            Paint::Patch(terrain) => (word(Brush::Patch(terrain)), String::new()),
            Paint::Object(tile) => (word(Brush::Object(tile)), String::new()),
            Paint::Building(building) => (word(Brush::Building(building)), String::new()),
            Paint::Thing(picture) => (word(Brush::Thing(picture)), String::new()),
            Paint::Behavior(behavior) => {
                (self.number(Layer::Behavior, behavior.value(), true), String::new())
            }
            Paint::Plain => ("plain".into(), String::new()),
            Paint::Clear => ("clear".into(), String::new()),
            Paint::Raw(layer, value) => {
                let (sheet, number) = in_sheet(layer, value);
                (self.number(layer, number, false), sheet_option(sheet))
            }
        }
    }

    /// The brush that puts a number in a grid. Those of behaviors also decide what is solid.
    fn number(&self, layer: Layer, value: u32, sets_solid: bool) -> String {
        let named = match (layer, Behavior::from_value(value)) {
            (_, Behavior::Ledge(dir)) if sets_solid => Some(format!("ledge {}", dir.word())),
            (_, Behavior::Push(dir)) if sets_solid => Some(format!("push {}", dir.word())),
            (_, Behavior::Ice) if sets_solid => Some("ice".into()),
            (_, Behavior::Counter) if sets_solid => Some("counter".into()),
            (Layer::Solid, _) if value == 1 => Some("wall".into()),
            (Layer::Zone, _) => self.zone(value).map(|name| format!("encounters {name}")),
            (Layer::Gate, _) if self.given.gates.contains(&value) => {
                Some(format!("gate {}", self.names.steps[value as usize - 1]))
            }
            _ => None,
        };
        named.unwrap_or_else(|| format!("paint {} {value}", layer.word()))
    }

    fn zone(&self, number: u32) -> Option<&String> {
        self.names.zones.get(number.checked_sub(1)? as usize)
    }
}

fn sheet_option(sheet: Option<Sheet>) -> String {
    sheet.map_or(String::new(), |sheet| format!(" sheet {}", sheet.word()))
}
