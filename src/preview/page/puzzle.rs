//! What `mistc solve` finds of one map, as the page draws it.

use serde::Serialize;

use crate::city::Point;
use crate::diagnostic::capitalised;
use crate::prove::{Answer, Shove, Solved};

#[derive(Serialize)]
pub struct Puzzle {
    routes: Vec<Route>,
    stops: Vec<Point>,
    unneeded: Vec<Point>,
}

/// A way through it, or into a jam.
#[derive(Serialize)]
struct Route {
    kind: &'static str,
    text: String,
    from: Point,
    to: Option<Point>,
    trail: Vec<Point>,
    pushes: Vec<Shove>,
}

impl Puzzle {
    pub fn of(solved: &Solved) -> Self {
        let ways = solved.ways.iter().map(|way| {
            let (kind, trail, pushes) = match &way.answer {
                Answer::Solved { trail, pushes, .. } => ("solved", trail.clone(), pushes.clone()),
                Answer::Impossible => ("impossible", Vec::new(), Vec::new()),
                Answer::Undecided => ("undecided", Vec::new(), Vec::new()),
            };
            Route {
                kind,
                text: capitalised(&way.summary()),
                from: way.from.at,
                to: Some(way.to.at),
                trail,
                pushes,
            }
        });
        let jams = solved.jams.iter().map(|jam| Route {
            kind: "jam",
            text: capitalised(&jam.summary()),
            from: jam.from.at,
            to: None,
            trail: Vec::new(),
            pushes: jam.pushes.clone(),
        });
        Self {
            routes: ways.chain(jams).collect(),
            stops: solved.stops.clone(),
            unneeded: solved.unneeded.iter().map(|piece| piece.at).collect(),
        }
    }
}
