//! The maps, steps and trainers that are named on the command line.

use crate::check::context::Context;
use crate::diagnostic::{Suggester, all_of, quoted};
use crate::engine::{MapId, NpcId, StepId};
use crate::playtest::name_of;

/// What `--after` takes for a new game, unless a step has that name.
const NEW_GAME: &str = "start";

pub fn map(context: &Context, name: &str) -> Result<MapId, String> {
    find("map", name, &context.labels.maps, context.city.maps.iter().map(|map| [&map.name, &map.id]))
        .map(MapId)
}

/// The step after which something starts, or `None` for a new game.
pub fn moment(context: &Context, name: &str) -> Result<Option<StepId>, String> {
    match find(
        "step",
        name,
        &context.labels.steps,
        context.city.story.iter().map(|step| [&step.name, &step.id]),
    ) {
        Err(_) if name == NEW_GAME => Ok(None),
        found => found.map(|step| Some(StepId(step))),
    }
}

/// Of one who has several teams on a map, the first.
pub fn trainer(context: &Context, name: &str, map: Option<MapId>) -> Result<NpcId, String> {
    let all: Vec<_> =
        context.everyone().filter(|who| who.npc.has_team() && map.is_none_or(|map| map == who.map)).collect();
    let names: Vec<_> = all.iter().map(|who| name_of(context, who.id())).collect();
    let found = find("trainer", name, &names, all.iter().map(|who| [&who.npc.name; 2]))?;
    let mut maps: Vec<_> = all
        .iter()
        .zip(&names)
        .filter(|(_, own)| **own == names[found])
        .map(|(who, _)| context.map_name(who.map))
        .collect();
    maps.dedup();
    if maps.len() > 1 {
        return Err(format!(
            "there is a {} on {}; say which with `--map`",
            quoted(&names[found]),
            all_of(maps)
        ));
    }
    Ok(all[found].id())
}

/// By its name, or else by its title or its id, in any case.
fn find<'n>(
    noun: &str,
    wanted: &str,
    names: &[String],
    others: impl Iterator<Item = [&'n String; 2]>,
) -> Result<usize, String> {
    let loosely =
        |name: &String| name.to_lowercase().replace(' ', "_") == wanted.to_lowercase().replace(' ', "_");
    let by_other = || {
        names.iter().zip(others).position(|(name, others)| loosely(name) || others.into_iter().any(loosely))
    };
    names.iter().position(|name| name == wanted).or_else(by_other).ok_or_else(|| {
        let help = match Suggester::default().nearest(wanted, names) {
            Some(guess) => format!("did you mean {}?", quoted(guess.best())),
            None if names.is_empty() => "this game has none".into(),
            None => format!("this game has {}", all_of(names.iter().take(50).map(|name| quoted(name)))),
        };
        format!("there is no {noun} called {}; {help}", quoted(wanted))
    })
}
