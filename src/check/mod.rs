//! Checks on a City, a file to a topic. They see nothing of the source but its names.

mod advice;
mod cast;
mod changes;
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
pub mod subject;
mod texts;
mod zones;

pub use changes::of_change;
pub use explore::{Explored, Fact, Restrictions};
pub use finding::{Finding, Site};
pub use picture::{Symbol, excerpt, solid_thing, symbol_of_npc, symbol_of_terrain};
pub use repairs::of_repair;
use subject::Subject;

use crate::diagnostic::Code;
use crate::engine::MapId;

/// All findings, topic by topic. Matters of craft are looked at only `with_advice`.
pub fn check(subject: &Subject, with_advice: bool) -> Vec<Finding> {
    let mut found = Vec::new();
    if subject.city.maps.is_empty() {
        return found;
    }
    limits::check(subject, &mut found);
    references::check(subject, &mut found);
    pokemon::check(subject, &mut found);
    region::overlaps(subject, &mut found);
    if !subject.world.is_playable() {
        return found;
    }
    // What leads nowhere, or to two places, makes a guess of all that follows from it.
    let has_any =
        |found: &[Finding], codes: &[Code]| found.iter().any(|finding| codes.contains(&finding.code()));
    let is_joined = !has_any(&found, &[Code::UnknownMap, Code::MapsOverlap, Code::DuplicateId]);
    let is_plotted =
        !has_any(&found, &[Code::UnknownStep, Code::UnknownPerson, Code::UnknownItem, Code::DuplicateId]);

    space::check(subject, &mut found);
    zones::check(subject, &mut found);
    texts::check(subject, &mut found);
    let can_start = !has_any(&found, &[Code::BlockedStart]);
    if is_joined && can_start {
        region::check(subject, &mut found);
        space::check_reach(subject, &mut found);
    }
    if is_plotted {
        story::check(subject, is_joined && can_start, &mut found);
    }
    if with_advice && is_joined && is_plotted {
        advice::check(subject, &mut found);
    }
    if subject.is_out_of_budget() {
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
    use super::{Code, Subject, check};
    use crate::city::{Json, Labels, read::import};

    #[test]
    fn checks_that_run_out_of_budget_say_so() {
        let city = import(&Json::parse(r#"{ "width": 8, "height": 8, "layers": {} }"#).unwrap()).city;
        let labels = Labels::from_titles(&city);
        let gives_up =
            |subject: &Subject| check(subject, false).iter().any(|found| found.code() == Code::Undecided);
        let subject = Subject::new(&city, &labels);
        assert!(!gives_up(&subject));
        assert!(subject.afford(usize::MAX).is_none() && gives_up(&subject));
    }
}
