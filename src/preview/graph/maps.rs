//! Maps, with their doors, exits, warps and gates.

use std::collections::{BTreeMap, BTreeSet};

use super::label;
use crate::catalog::{Dir, Layer};
use crate::check::context::Context;
use crate::city::Action;
use crate::engine::{MapId, Spot, StepId};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    Edge(Dir),
    Door,
    Warp,
}

pub fn of_maps(context: &Context) -> String {
    let (world, labels) = (&context.world, context.labels);
    let gate = |Spot { map, at }: Spot| world.gate(context.city.maps[map][Layer::Gate].get(at));
    // For each way from one map to another, the gate on each of its tiles.
    let mut ways: BTreeMap<(MapId, MapId, Way), BTreeSet<Option<StepId>>> = BTreeMap::new();
    let mut add = |from, to, way, gate| ways.entry((from, to, way)).or_default().extend([gate]);
    for (map, content) in MapId::enumerate(&context.city.maps) {
        for (at, to) in content.doors.iter().filter_map(|door| Some((door.at, world.map(&door.to)?))) {
            add(map, to, Way::Door, gate(Spot { map, at }));
        }
        for crossing in &world.crossings[map] {
            add(
                map,
                crossing.to.map,
                Way::Edge(crossing.dir),
                gate(Spot { map, at: crossing.from }).or(gate(crossing.to)),
            );
        }
    }
    for scene in &context.scenes {
        Action::each(scene.actions, &mut |action| {
            if let Action::Warp { to, .. } = action
                && let Some(to) = world.map(to)
            {
                add(scene.map, to, Way::Warp, None);
            }
        });
    }

    let mut lines = vec!["flowchart LR".to_owned()];
    for (map, name) in MapId::enumerate(&labels.maps) {
        let is_on_a_way = |step: StepId| {
            ways.iter()
                .any(|(&(from, to, _), gates)| [from, to].contains(&map) && gates.contains(&Some(step)))
        };
        let gates = world.boards[map]
            .gates
            .keys()
            .filter(|&&step| !is_on_a_way(step))
            .map(|&step| format!("gate {}", labels.steps[step]));
        let text = label(
            [name.clone()]
                .into_iter()
                .chain((world.start().map == map).then(|| "new game".into()))
                .chain(gates),
        );
        lines.push(if world.region(map).is_some() {
            format!("  m{map}[{text}]")
        } else {
            format!("  m{map}([{text}])")
        });
    }
    for (&(from, to, way), gates) in &ways {
        let (word, way_back) = match way {
            Way::Edge(dir) => (dir.compass(), Some(Way::Edge(dir.opposite()))),
            Way::Door => ("door", Some(Way::Door)),
            Way::Warp => ("warp", None),
        };
        let back = way_back.and_then(|way| ways.get(&(to, from, way)));
        if back.is_some() && to < from {
            continue;
        }
        let steps: BTreeSet<_> = gates.iter().chain(back.into_iter().flatten()).flatten().collect();
        let text = label(
            [word.to_owned()]
                .into_iter()
                .chain(steps.into_iter().map(|&step| format!("gate {}", labels.steps[step]))),
        );
        let arrow = if back.is_some() {
            "<-->"
        } else if way == Way::Warp {
            "-.->"
        } else {
            "-->"
        };
        lines.push(format!("  m{from} {arrow}|{text}| m{to}"));
    }
    lines.join("\n") + "\n"
}
