//! The places that generators make, and waiting for them.

use std::mem;
use std::sync::Arc;

use super::{ItemId, Layout};
use crate::ast::Statement;
use crate::ast::values::Name;
use crate::catalog::Dir;
use crate::city::Point;
use crate::diagnostic::quoted;
use crate::generate::{Spot, SpotKind};
use crate::lower::error::GenerateError;
use crate::lower::{Context, Generated};
use crate::resolve::Item;
use crate::source::Span;

/// Whether places are asked for that no generator has made yet.
#[derive(Default)]
pub(super) struct Wait {
    /// By what is being worked out now.
    is_pending: bool,
    has_happened: bool,
    /// No generator is left to wait for.
    is_over: bool,
}

impl<'a> Layout<'a> {
    /// What `work` gives, unless it has asked for a place that is not made yet.
    pub fn unless_waiting<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let outer = mem::take(&mut self.wait.is_pending);
        let result = work(self);
        let inner = self.wait.is_pending;
        self.wait.is_pending |= outer;
        (!inner).then_some(result)
    }

    /// Makes an error of asking for such a place. Says whether the map must be laid out again for that.
    pub fn stop_waiting(&mut self) -> bool {
        !mem::replace(&mut self.wait.is_over, true) && self.wait.has_happened
    }

    fn generated_by(
        &mut self,
        cx: &mut Context,
        generator: ItemId,
        asked_at: Span,
    ) -> Option<Arc<Generated>> {
        match self.generated.iter().find(|(id, _)| *id == generator) {
            Some((_, generated)) => generated.clone(),
            None if self.wait.is_over => cx.fail(asked_at, GenerateError::WaitsForItself),
            None => {
                (self.wait.is_pending, self.wait.has_happened) = (true, true);
                None
            }
        }
    }

    /// What a generator's block puts down, each with its `place` statement.
    pub fn guests_of(
        &self,
        generator: ItemId,
    ) -> impl Iterator<Item = (&'a Item<'a>, &'a Statement)> + use<'a> {
        let after = &self.frames[generator.frame].body.items[generator.position + 1..];
        after.iter().map_while(|item| Some((item, item.host?.1)))
    }

    pub(super) fn seats(&mut self, cx: &mut Context, guest: ItemId, generator: usize) -> Option<Vec<Point>> {
        let (generator, statement) = (ItemId { position: generator, ..guest }, self.item(guest).statement);
        // A generator whose own area has an error never runs.
        if self.wait.is_over && self.generated.iter().all(|(id, _)| *id != generator) {
            return None;
        }
        let generated = self.generated_by(cx, generator, statement.head)?;
        let (_, spots) = generated.guests.iter().find(|(span, _)| *span == statement.span)?;
        Some(spots.iter().map(|spot| spot.at).collect())
    }

    /// `den.far`, of which `whole` is all.
    pub(super) fn generated_place(
        &mut self,
        cx: &mut Context,
        generator: ItemId,
        part: &Name,
        whole: Span,
    ) -> Option<Point> {
        let generated = self.generated_by(cx, generator, whole)?;
        let Some(&(_, spot)) = generated.names.iter().find(|(name, _)| *name == part.value) else {
            let has = SpotKind::ALL.into_iter().filter_map(|kind| listed(kind, &generated.names)).collect();
            return cx.fail(part.span, GenerateError::NoSuchPlace { name: part.value.clone(), has });
        };
        cx.generated_places.push((whole, generated.statement, spot));
        Some(spot.at)
    }

    /// The middle of the map or, where that is generated, a free tile near it.
    pub fn centre(&self) -> Point {
        let (centre, all) = (self.size.centre(), self.generated.iter().filter_map(|(_, own)| own.as_ref()));
        let innermost =
            all.filter(|own| own.bounds().contains(centre)).min_by_key(|own| own.bounds().size.tiles());
        innermost.and_then(|own| own.plan()?.spawn).unwrap_or(centre)
    }

    /// The way that someone looks by default on a generated place.
    pub fn facing_at(&self, at: Point) -> Option<Dir> {
        self.generated.iter().find_map(|(_, generated)| generated.as_ref()?.spot_at(at)?.facing)
    }
}

/// "`room1` to `room4`"
fn listed(kind: SpotKind, names: &[(String, Spot)]) -> Option<String> {
    let mut own = names.iter().filter(|(_, spot)| spot.kind == kind).map(|(name, _)| quoted(name));
    let first = own.next()?;
    Some(own.next_back().map_or(first.clone(), |last| format!("{first} to {last}")))
}
