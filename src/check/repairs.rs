//! What import would do to a city's JSON, in words.

use super::{Finding, Site};
use crate::city::read::{Repair, RepairKind};
use crate::city::{FieldPath, Segment};
use crate::diagnostic::{Code, quoted};
use crate::engine::MapId;

pub fn of_repair(Repair { path, kind }: &Repair) -> Finding {
    let (map, within) = path.split_map();
    let is_shared = match within.first() {
        Some(Segment::Key(key)) => matches!(&**key, "zones" | "story" | "quests" | "rules"),
        _ => false,
    };
    let site = Site { map: (!is_shared).then_some(MapId(map)), ..Site::shared(path.clone()) };
    let last_key = path.0.iter().rposition(|segment| matches!(segment, Segment::Key(_)));
    let name =
        last_key.map_or("the city".into(), |last| quoted(&FieldPath(path.0[last..].to_vec()).to_string()));
    match kind {
        RepairKind::Fatal { expected } => Finding::new(
            Code::ImportFails,
            site,
            format!("DreamMist cannot import the file unless {name} is there and is {expected}"),
        )
        .help("write it as the format has it"),
        RepairKind::Defaulted { outcome } => {
            Finding::new(Code::MissingField, site, format!("{name} is missing, so import {outcome}"))
                .help("write it out")
        }
        RepairKind::Missing => Finding::new(Code::InvalidField, site, format!("{name} is missing"))
            .help("the format requires it, even where it is empty"),
        RepairKind::Mistyped { expected } => {
            Finding::new(Code::InvalidField, site, format!("{name} must be {expected}"))
                .help("DreamMist would drop or misread anything else")
        }
        RepairKind::Clamped { found, becomes } => Finding::new(
            Code::ImportAlters,
            site,
            format!("{name} is {found}, and import makes it {becomes}"),
        )
        .help("write a value that DreamMist keeps"),
        RepairKind::Replaced { problem, outcome } => {
            Finding::new(Code::ImportAlters, site, format!("{name} {problem}, so import {outcome}"))
                .help("mend it or remove it: import says nothing of what it changes")
        }
        RepairKind::UnknownField => Finding::new(
            Code::UnknownField,
            site,
            format!("DreamMist has no field {name} here, and import drops it"),
        )
        .help("only people, doors and steps keep fields of your own"),
    }
}
