//! Checks on a City, a file to a topic. They see nothing of the source but its names.

mod advice;
mod cast;
mod changes;
pub mod context;
mod cutscenes;
mod explore;
mod finding;
mod limits;
mod picture;
mod pokemon;
mod references;
mod region;
mod rehearsal;
mod repairs;
mod space;
mod story;
mod texts;
mod zones;

pub use changes::of_change;
use context::Context;
pub use explore::{Explored, Fact, Restrictions};
pub use finding::{Finding, Site};
pub use picture::{Symbol, excerpt, solid_thing, symbol_of_npc, symbol_of_terrain};
pub use repairs::of_repair;

use crate::diagnostic::Code;
use crate::engine::MapId;

/// The checks that say whether a city can be played at all.
pub fn basics(context: &Context) -> Vec<Finding> {
    let mut found = Vec::new();
    if context.city.maps.is_empty() {
        return found;
    }
    limits::check(context, &mut found);
    references::check(context, &mut found);
    pokemon::check(context, &mut found);
    region::overlaps(context, &mut found);
    if context.world.is_playable() {
        space::check_footing(context, &mut found);
    }
    found
}

/// What [`basics`] found, and then all else, topic by topic. Matters of craft are looked at only `with_advice`.
pub fn rest(context: &Context, mut found: Vec<Finding>, with_advice: bool) -> Vec<Finding> {
    if context.city.maps.is_empty() || !context.world.is_playable() {
        return found;
    }
    // What leads nowhere, or to two places, makes a guess of all that follows from it.
    let has_any =
        |found: &[Finding], codes: &[Code]| found.iter().any(|finding| codes.contains(&finding.code()));
    let is_joined = !has_any(&found, &[Code::UnknownMap, Code::MapsOverlap, Code::DuplicateId]);
    let is_plotted =
        !has_any(&found, &[Code::UnknownStep, Code::UnknownPerson, Code::UnknownItem, Code::DuplicateId]);

    space::check_maps(context, &mut found);
    zones::check(context, &mut found);
    texts::check(context, &mut found);
    let can_start = !has_any(&found, &[Code::BlockedStart]);
    if is_joined && can_start {
        region::check(context, &mut found);
        space::check_reach(context, &mut found);
    }
    if is_plotted {
        story::check(context, is_joined && can_start, &mut found);
    }
    if with_advice && is_joined && is_plotted {
        advice::check(context, &mut found);
    }
    if context.is_out_of_budget() {
        let message = "there may be more mistakes than are reported: the checks have too many cases to try";
        found.push(
            Finding::new(Code::Undecided, Site::map(MapId::OUTSIDE), message)
                .help("try more with `--effort 10`"),
        );
    }
    found
}

#[cfg(test)]
mod tests {
    use super::{Code, Context, rest};
    use crate::city::{Json, Labels, read::import};

    #[test]
    fn checks_that_run_out_of_budget_say_so() {
        let city = import(&Json::parse(r#"{ "width": 8, "height": 8, "layers": {} }"#).unwrap()).city;
        let labels = Labels::from_titles(&city);
        let gives_up = |context: &Context| {
            rest(context, Vec::new(), false).iter().any(|found| found.code() == Code::Undecided)
        };
        let context = Context::new(&city, &labels);
        assert!(!gives_up(&context));
        assert!(context.afford(usize::MAX).is_none() && gives_up(&context));
    }
}
