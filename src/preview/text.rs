//! Maps as text, a character to a tile, for reading coordinates from.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::Selection;
use super::things::{Kind, Thing};
use crate::check::{Symbol, symbol_of_npc, symbol_of_terrain};
use crate::diagnostic::render::printable;
use crate::engine::MapId;

const OUT_OF_REACH: Symbol = ('-', "out of reach");

pub fn render(selection: &Selection, colored: bool) -> String {
    let (mut text, mut legend) = (String::new(), BTreeMap::new());
    // Writing to a `String` cannot fail.
    let _ = selection.maps().try_for_each(|map| write_map(selection, map, colored, &mut legend, &mut text));
    let legend: Vec<_> = legend.into_iter().map(|(symbol, meaning)| format!("{symbol} {meaning}")).collect();
    text + &legend.join("  ") + "\n"
}

fn symbol_of(selection: &Selection, map: MapId, thing: &Thing) -> Option<Symbol> {
    match thing.kind {
        Kind::Spawn => Some(('@', "spawn")),
        Kind::Door => Some(('D', "door")),
        Kind::Gate => Some(('G', "gate")),
        Kind::Trigger => Some(('!', "trigger")),
        Kind::Exit | Kind::Mark => None,
        Kind::Person | Kind::Item | Kind::Obstacle | Kind::Sign => {
            thing.npc.map(|index| symbol_of_npc(&selection.context.city.maps[map].npcs[index]))
        }
    }
}

fn write_map(
    selection: &Selection,
    map: MapId,
    colored: bool,
    legend: &mut BTreeMap<char, &str>,
    out: &mut String,
) -> fmt::Result {
    let (context, things) = (selection.context, selection.things(map));
    let (content, name) = (&context.city.maps[map], &context.labels.maps[map]);
    let title = if *name == content.name { String::new() } else { format!(" \"{}\"", content.name) };
    let region = content.region.map(|at| format!(" region {at}")).unwrap_or_default();
    writeln!(out, "{}", printable(&format!("{name}{title} {}{region}", content.size)))?;

    let (bounds, board) = (content.bounds(), &context.world.boards[map]);
    let floor = board.passable().without(&board.ledges);
    let out_of_reach = selection.reach(map).map(|reach| floor.without(reach)).unwrap_or_default();
    let mut symbols: Vec<_> = bounds
        .points()
        .map(|at| if out_of_reach.contains(at) { OUT_OF_REACH } else { symbol_of_terrain(content, at) })
        .collect();
    // A trigger or a gate hides no wall, and nothing that stands on it.
    let (flat, upright): (Vec<_>, Vec<_>) =
        things.iter().partition(|thing| matches!(thing.kind, Kind::Trigger));
    for (thing, symbol) in
        flat.into_iter().chain(upright).filter_map(|thing| Some((thing, symbol_of(selection, map, thing)?)))
    {
        let shows = |at: &_| !matches!(thing.kind, Kind::Trigger | Kind::Gate) || board.is_open(*at);
        let tiles = thing.area.overlap(bounds).into_iter().flat_map(|area| area.points()).filter(shows);
        for at in tiles {
            symbols[(at.y * content.size.width + at.x) as usize] = symbol;
        }
    }
    let tens: String = bounds.columns().step_by(10).map(|x| format!("{x:<10}")).collect();
    let units: String = bounds.columns().map(|x| char::from(b'0' + (x % 10) as u8)).collect();
    writeln!(out, "    {}\n    {units}", tens.trim_end())?;
    for (y, row) in symbols.chunks(content.size.width as usize).enumerate() {
        write!(out, "{y:>3} ")?;
        for run in row.chunk_by(|a, b| a.0 == b.0) {
            let (symbol, meaning) = run[0];
            legend.insert(symbol, meaning);
            let tiles: String = std::iter::repeat_n(symbol, run.len()).collect();
            if colored {
                write!(out, "\x1b[{}m{tiles}\x1b[0m", color_of(symbol))
            } else {
                out.write_str(&tiles)
            }?;
        }
        out.push('\n');
    }
    for thing in &things {
        let symbol = symbol_of(selection, map, thing).map_or(' ', |(symbol, _)| symbol);
        writeln!(out, "  {symbol} {:<10} {}", thing.area.to_string(), printable(&thing.text))?;
    }
    writeln!(out)
}

/// One of the terminal's own sixteen, which suit its background.
fn color_of(symbol: char) -> &'static str {
    match symbol {
        'T' | 't' => "32",
        '"' | ';' => "92",
        '~' | 'w' => "34",
        '_' => "36",
        ':' | '=' | 'v' | '^' | '<' | '>' => "33",
        'B' => "31",
        '.' | '-' | ',' | '%' => "2",
        '#' => "0",
        'D' | '@' => "1;36",
        'G' | 'O' | '!' => "1;35",
        _ => "1",
    }
}
