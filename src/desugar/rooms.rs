//! Maps that are not written out: rooms from a stamp, and the outside map of a `game`.

use super::Rewriter;
use super::characters::inherit;
use super::travel::{tripwire, warp};
use crate::ast::values::{Anchor, NameKind};
use crate::ast::{Entry, Field, Keyword, Statement, Value, key};
use crate::catalog::limits;

impl Rewriter<'_, '_> {
    /// Gives a room `like` a stamp the size and the options of that, and puts it down first.
    pub(super) fn room_from_stamp(&self, room: &mut Statement) {
        let Some(name) = room.get(key::Template).map(|name| name.cloned()) else { return };
        let expansion = room.expansion.take();
        if let Some(stamp) = expansion.as_deref().or(self.declaration(NameKind::Stamp, Some(&name.value))) {
            let applies = |field: Field| field != Field::Allow && field.row().on.has(Keyword::Room);
            if expansion.is_some() || !stamp.is_template() {
                inherit(room, stamp, applies);
            }
            if let Some(&(width, height)) = stamp.value(key::StampSize).filter(|_| !room.has(Field::Size)) {
                let least = *limits::MAP_SIDE.start();
                let value = Some(Value::Size((width.max(least), height.max(least))));
                room.entries.push(Entry { field: Field::Size, span: name.span, value });
            }
        }
        let put_down = room.derive(Keyword::UseStamp).with_spanned(Value::OfStamp(name.value), name.span);
        room.content.insert(0, Statement { expansion, ..put_down.at_anchor(Anchor::Tile((0, 0))) });
    }
}

/// DreamMist takes a game's title from its outside map, so that is an empty one apart from all others. Whoever is
/// put there, as by an Escape Rope with no door to follow, is at the start after one step.
pub fn lobby(game: &Statement) -> Statement {
    let side = *limits::MAP_SIDE.start();
    let city = Statement { keyword: Keyword::City, is_synthetic: true, ..game.clone() }
        .with(Value::Size((side, side)));
    city.holding(game.value(key::Start).map(|start| tripwire(game, [warp(game, Some(start))])))
}
