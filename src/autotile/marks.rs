//! Ledges, ice, arrows, counters and warp pads. DreamMist draws none of them by itself.

use super::Canvas;
use crate::catalog::Layer::{Behavior as Behaviors, Decor};
use crate::catalog::edges::Edges;
use crate::catalog::themes::Interior;
use crate::catalog::{Behavior, Dir, edges};
use crate::city::{Action, TileSet, Trigger};

/// A trigger of more tiles is no pad, but a line that a guard holds.
const LARGEST_PAD: usize = 2;

pub fn draw(canvas: &mut Canvas, interior: Option<&Interior>) {
    for (value, tiles) in canvas.map[Behaviors].tiles_by_number() {
        let blank = canvas.blank(&tiles);
        match Behavior::from_value(value) {
            Behavior::Normal | Behavior::Surf => {}
            Behavior::Ice => canvas.put(Decor, &blank, edges::ICE),
            Behavior::Push(dir) => canvas.put(Decor, &blank, edges::arrow(dir)),
            Behavior::Ledge(dir) => {
                match interior.and_then(|own| own.own_ledges().find(|ledge| ledge.0 == dir)) {
                    Some((_, tile)) => canvas.put(Decor, &blank, tile),
                    None => canvas.outline(Decor, &edges::ledge(dir), &blank, &tiles, |_| true),
                }
            }
            Behavior::Counter => {
                let [across @ .., down] = interior.map_or([edges::COUNTER; 4], |interior| interior.counters);
                canvas.outline(Decor, &Edges::row(across), &blank, &tiles, |_| true);
                canvas.put(Decor, &blank.and(&tiles.shifted(Dir::Up)), down);
            }
        }
    }
    let pads: TileSet =
        canvas.map.triggers.iter().filter(|trigger| is_pad(trigger)).map(|trigger| trigger.area).collect();
    canvas.put(Decor, &canvas.blank(&pads), edges::WARP_PAD);
}

/// Whether it warps the player every time, with no word said.
fn is_pad(trigger: &Trigger) -> bool {
    let first = trigger.actions.iter().find(|action| !matches!(action, Action::Wait { .. }));
    !trigger.once && trigger.area.size.tiles() <= LARGEST_PAD && matches!(first, Some(Action::Warp { .. }))
}
