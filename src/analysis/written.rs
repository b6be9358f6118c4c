//! Checks see only the city. This fits what they find to the way that it was written.

use std::collections::HashMap;

use crate::ast::Keyword;
use crate::catalog::{Brush, Floor, Term};
use crate::check::Finding;
use crate::city::Segment;
use crate::diagnostic::{Code, Diagnostic};
use crate::lower::{Located, Origins};

/// Keeps a dead branch only if the author wrote its condition, and it goes the same way in every copy: a stamp or a
/// cutscene may need in one place what it does not in another. A pattern's condition counts only where it
/// leaves something unplayed, so a `port` may have a `when` that holds at all the others.
pub fn of_written_conditions(mut findings: Vec<Finding>, origins: &Origins) -> Vec<Finding> {
    if findings.iter().all(|finding| finding.code() != Code::DeadBranch) {
        return findings;
    }
    let (copies, mut dead) = (origins.conditions(), HashMap::new());
    findings.retain(|finding| {
        finding.code() != Code::DeadBranch || {
            let Located { span, is_synthetic, .. } = origins.locate(&finding.site.path);
            if is_synthetic && finding.others.is_empty() {
                return false;
            }
            let so_far = dead.entry((span, finding.diagnostic.message.clone())).or_insert(0);
            *so_far += 1;
            copies.get(&span) == Some(so_far)
        }
    });
    findings
}

/// The compiler tests steps for phases and prizes, and a city file does not tell those tests from an author's.
pub fn may_be_generated(finding: &Finding) -> bool {
    finding.code() == Code::DeadBranch
        && matches!(finding.site.path.0.last(), Some(Segment::Key(key)) if &**key == "step")
}

/// Adds a diagnostic to a report, in the words of the statements that it points at.
pub fn add(report: &mut Vec<Diagnostic>, mut diagnostic: Diagnostic, places: &[Located]) {
    if let (Code::PaintedOver, [stroke, cut, ..]) = (diagnostic.code, places)
        && cut.keyword == Some(Keyword::Border)
    {
        reword_over_border(&mut diagnostic, stroke);
        // It is a habit, and so on every map.
        let is_same =
            |other: &Diagnostic| other.code == diagnostic.code && other.message == diagnostic.message;
        if let Some(first) = report.iter_mut().find(|other| ground_of(stroke).is_some() && is_same(other)) {
            *first = first.clone().merged(diagnostic);
            return;
        }
    }
    report.push(diagnostic);
}

/// The word of a brush that only covers the ground.
fn ground_of(stroke: &Located) -> Option<&'static str> {
    let word = stroke.keyword?.word();
    matches!(Brush::named(word)?, Brush::Patch(_) | Brush::Plant(_)).then_some(word)
}

fn reword_over_border(diagnostic: &mut Diagnostic, stroke: &Located) {
    let Some(word) = ground_of(stroke) else { return };
    let floor =
        Floor::from_word(word).map(|_| format!("; for all of the ground, give the map `floor {word}`"));
    diagnostic.message = format!("this `{word}` is painted over the `border`, and cuts its trees");
    diagnostic.help = Some(format!("write it before the `border`{}", floor.unwrap_or_default()));
}
