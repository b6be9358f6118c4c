//! A solved map in words.

use super::{Answer, Jam, Place, Shove, Solved, Way};
use crate::diagnostic::render::printable;
use crate::diagnostic::{all_of, counted};

fn pushes(count: usize) -> String {
    format!("{count} {}", if count == 1 { "push" } else { "pushes" })
}

fn place(place: &Place) -> String {
    format!("{} at {}", place.name, place.at)
}

/// "up 3, left, down 2"
fn in_runs(moves: &[&str]) -> String {
    let run = |run: &[&str]| if run.len() == 1 { run[0].into() } else { format!("{} {}", run[0], run.len()) };
    moves.chunk_by(|first, second| first == second).map(run).collect::<Vec<_>>().join(", ")
}

fn listed(shoves: &[Shove]) -> String {
    shoves.iter().map(|shove| format!("{} {}", shove.at, shove.dir)).collect::<Vec<_>>().join("; ")
}

impl Way {
    pub fn summary(&self) -> String {
        let outcome = match &self.answer {
            Answer::Solved { moves, pushes: shoves, is_shortest, .. } => {
                let caveat = if *is_shortest { "" } else { ", and there may be a shorter way" };
                format!("{}, {}{caveat}", counted(moves.len(), "move"), pushes(shoves.len()))
            }
            Answer::Impossible => "cannot be solved".into(),
            Answer::Undecided => "not known; try `--effort 10`".into(),
        };
        format!("from {} to {}: {outcome}", place(&self.from), place(&self.to))
    }
}

impl Jam {
    pub fn summary(&self) -> String {
        format!(
            "from {}, {} can jam it until the map is loaded again",
            place(&self.from),
            pushes(self.pushes.len())
        )
    }
}

impl Solved {
    /// A few words on the whole map: its longest way, unless there is something that no way leads to.
    pub fn headline(&self) -> Option<String> {
        if self.unsolved().any(|way| matches!(way.answer, Answer::Undecided)) {
            return Some("too hard to solve while typing".into());
        }
        let length = |way: &Way| {
            if let Answer::Solved { pushes, moves, .. } = &way.answer {
                Some((pushes.len(), moves.len()))
            } else {
                None
            }
        };
        match self.ways.iter().filter_map(length).max().filter(|_| !self.has_unreached_goal()) {
            Some((0, moves)) => Some(format!("solved in {}", counted(moves, "move"))),
            Some((count, _)) => Some(format!("solved in {}", pushes(count))),
            None => (!self.ways.is_empty()).then(|| "cannot be solved".into()),
        }
    }

    pub fn to_text(&self) -> String {
        let mut lines = Vec::new();
        for way in &self.ways {
            lines.push(way.summary());
            if let Answer::Solved { moves, .. } = &way.answer {
                lines.push(format!("  {}", in_runs(moves)));
            }
        }
        if self.ways.is_empty() {
            lines.push("no way through it takes a push or a slide".into());
        }
        if !self.unneeded.is_empty() {
            lines.push(format!("no solution needs {}", all_of(self.unneeded.iter().map(place))));
        }
        if !self.stops.is_empty() {
            lines.push(format!(
                "before any push, slides stop at {}",
                self.stops.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
            ));
        }
        lines.extend(self.jams.iter().map(|jam| format!("{}: {}", jam.summary(), listed(&jam.pushes))));
        lines.iter().fold(format!("{}\n", printable(&self.map)), |text, line| {
            format!("{text}  {}\n", printable(line))
        })
    }
}
