//! Why a player who has what someone needs can never bring it to them.

use super::{Cause, Need, Patch, Reached};
use crate::catalog::Layer;
use crate::check::Site;
use crate::check::context::{Context, door_site};
use crate::engine::Spot;
use crate::prove::model::{Edge, Model, NodeId, Role};
use crate::prove::search::States;
use crate::prove::symbolic::Set;

/// Someone who can be got to, though never with all that they need.
pub struct Errand {
    pub name: String,
    pub site: Site,
    pub needs: Vec<Need>,
}

/// The way with no return that the needs lie past. `states` has all that a player can get into.
pub fn cause(
    context: &Context,
    model: &mut Model,
    states: &States,
    reached: &Reached,
    errand: &Errand,
) -> Option<Cause> {
    let saves = errand.needs.iter().fold(Set::ALL, |all, need| {
        let own = need.saves(model);
        model.sets.and(all, own)
    });
    let late = states.with(model, saves);
    let is_beyond = |node: NodeId| node.is_place() && !late[model.class(node)].is_empty();
    let map_of = |node: NodeId| model.node(node).phase.map;
    let is_taken = |edge: &&Edge| {
        edge.label.role == Role::Play
            && reached.nodes.contains(edge.from.index())
            && reached.nodes.contains(edge.to.index())
    };
    let ways_in = model
        .edges
        .iter()
        .filter(is_taken)
        .filter(|edge| edge.from.is_place() && !is_beyond(edge.from) && is_beyond(edge.to));
    let way_in = ways_in.min_by_key(|edge| model.class(edge.to))?;
    // A cutscene that leads towards the way in was likely meant to lead back.
    let leads_back = |edge: &&Edge| {
        is_beyond(edge.from)
            && model.cue(edge).is_some()
            && map_of(edge.from) != map_of(edge.to)
            && model.class(edge.to) <= model.class(edge.from)
    };
    let way_back = model
        .edges
        .iter()
        .filter(is_taken)
        .filter(leads_back)
        .find(|edge| map_of(edge.to) == map_of(way_in.to));

    let (far, entrance) =
        (map_of(way_back.map_or(way_in.to, |edge| edge.from)), site_of(context, model, way_in));
    let text =
        format!("{} needs what lies past a way with no return, in {}", errand.name, context.map_name(far));
    let spot = Spot { map: map_of(way_in.to), at: model.node(way_in.to).at };
    let cause = match way_back {
        Some(edge) => {
            let text = format!("{text}: this leads only as far as {}", context.map_name(map_of(edge.to)));
            Cause::new(
                site_of(context, model, edge),
                text,
                "let it lead all the way back, or add a way that does",
                Patch::WayBack(spot),
            )
            .also(entrance, "this leads there")
        }
        None => Cause::new(
            entrance,
            text,
            "add a way back, or put what is needed on the near side",
            Patch::WayBack(spot),
        ),
    };
    Some(cause.also(errand.site.clone(), "this is never got back to"))
}

fn site_of(context: &Context, model: &Model, edge: &Edge) -> Site {
    let map = model.node(edge.from).phase.map;
    let ahead = edge.starts.first().map(|&(at, dir)| at.step(dir));
    let door = context.city.maps[map].doors.iter().position(|door| Some(door.at) == ahead);
    let scene = model.cue(edge).map(|cue| context.cue_site(cue));
    let tile = || ahead.map(|at| Site::painted(map, at, Layer::Behavior));
    scene
        .or(door.zip(ahead).map(|(door, at)| door_site(map, door, at)))
        .or_else(tile)
        .unwrap_or(Site::map(map))
}
