//! What import would cut, move or redraw, in words.

use super::{Finding, Site};
use crate::catalog::Layer;
use crate::catalog::limits::Limit;
use crate::city::{Change, ChangeKind};
use crate::diagnostic::Code;
use crate::engine::MapId;

pub fn of_change(change: &Change) -> Finding {
    let site = Site { map: change.map.map(MapId), tile: change.tile, ..Site::shared(change.path.clone()) };
    match change.kind {
        ChangeKind::Cut { limit, length, has_pairs } => of_cut(site, limit, length, has_pairs),
        ChangeKind::TriggerMoved { from, bounds } => {
            let message = format!("this trigger at {from} leaves the map, so import moves or shrinks it");
            Finding::new(Code::ImportAlters, site, message)
                .help(format!("keep it within 0,0 to {}", bounds.last()))
        }
        ChangeKind::GrassMoved => {
            let site = change
                .map
                .zip(change.tile)
                .map_or(site, |(map, at)| Site::painted(MapId(map), at, Layer::Ground));
            Finding::new(
                Code::ImportAlters,
                site,
                "tall grass lies on `ground` here, so import moves it to `decor`",
            )
            .help("use the `tall_grass` brush, or put it on `decor`")
        }
    }
}

fn of_cut(site: Site, limit: Limit, length: usize, has_pairs: bool) -> Finding {
    let most = limit.most();
    let text = |code, what: &str| {
        let message = format!("{what} is {length} characters long, and DreamMist cuts it to {most}");
        let emoji = if has_pairs { "; an emoji counts as two" } else { "" };
        Finding::new(code, site.clone(), message).help(format!("shorten it by {}{emoji}", length - most))
    };
    let list = |what: &str, cure: &str| {
        let message = format!("there are {length} {what}, and DreamMist keeps only the first {most}");
        Finding::new(Code::TooMany, site.clone(), message).help(cure)
    };
    match limit {
        Limit::Author => text(Code::TooLong, "the author's name"),
        Limit::MapTitle => text(Code::TooLong, "this map's title"),
        Limit::ZoneTitle => text(Code::TooLong, "this zone's title"),
        Limit::QuestTitle => text(Code::TooLong, "this quest's title"),
        Limit::TriggerTitle => text(Code::TooLong, "this trigger's title"),
        Limit::ScriptText => text(Code::TooLong, "this text"),
        Limit::Intro => text(Code::EditorLimit, "the intro"),
        Limit::InnerMaps => {
            list("maps beside the city", "merge or remove some; each `staffed` building adds a room")
        }
        Limit::LevelCaps => list("level caps", "the last cap holds for all later badges"),
        Limit::Actions => {
            list("actions in this list", "join neighbouring `say`s into pages, or split the cutscene")
        }
        Limit::Steps => list("steps in this move", "split it into several moves"),
        Limit::Starters => list("starters", "offer fewer"),
    }
}
