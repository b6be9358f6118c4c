//! A solved map in words.

use super::{Answer, Place, Shove, Solved, Way};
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
        for Way { from, to, answer } in &self.ways {
            let way = format!("from {} to {}", place(from), place(to));
            match answer {
                Answer::Solved { moves, pushes: shoves, is_shortest, .. } => {
                    let caveat = if *is_shortest { "" } else { ", and there may be a shorter way" };
                    lines.push(format!(
                        "{way}: {}, {}{caveat}",
                        counted(moves.len(), "move"),
                        pushes(shoves.len())
                    ));
                    lines.push(format!("  {}", in_runs(moves)));
                }
                Answer::Impossible => lines.push(format!("{way}: cannot be solved")),
                Answer::Undecided => lines.push(format!("{way}: not known; try `--effort 10`")),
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
                "slides stop at {}",
                self.stops.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
            ));
        }
        lines.extend(self.jams.iter().map(|jam| {
            format!(
                "from {}, {} can jam it until the map is loaded again: {}",
                place(&jam.from),
                pushes(jam.pushes.len()),
                listed(&jam.pushes)
            )
        }));
        lines.iter().fold(format!("{}\n", printable(&self.map)), |text, line| {
            format!("{text}  {}\n", printable(line))
        })
    }
}
