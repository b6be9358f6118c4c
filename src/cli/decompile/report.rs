//! What `decompile` has to say.

use std::path::PathBuf;

use crate::analysis::{Analysis, Failure};
use crate::diagnostic::render::{Format, printable};
use crate::diagnostic::{Code, Diagnostic, Severity, counted};

const MOST_DIFFERENCES_SHOWN: usize = 50;

pub fn listed(paths: &[PathBuf]) -> String {
    match paths {
        [main, others @ ..] if !others.is_empty() => {
            format!("{} and {}", main.display(), counted(others.len(), "more file"))
        }
        _ => paths.iter().map(|path| path.display().to_string()).collect(),
    }
}

/// What an author should know of the city that went in.
pub fn notes(input: &Analysis) -> String {
    let count =
        |test: &dyn Fn(&Diagnostic) -> bool| input.diagnostics.iter().filter(|found| test(found)).count();
    let repairs = count(&|found| matches!(found.code, Code::ImportAlters | Code::MissingField));
    let errors = count(&|found| found.severity() == Severity::Error && found.code != Code::ImportAlters);
    let notes = [
        (repairs, format!("import would change or make up {} of the city", counted(repairs, "value"))),
        (
            errors,
            format!("the city has {}, and the source keeps those that import does", counted(errors, "error")),
        ),
    ];
    let notes = notes.into_iter().filter(|&(count, _)| count > 0);
    notes.map(|(_, note)| format!("note: {note}; `mistc check` on the city says more\n")).collect()
}

pub fn failure(failure: Failure, input: &str, format: Format) -> String {
    let (reason, details) = match failure {
        Failure::Refused(reason) => (reason, String::new()),
        Failure::Rejected(source) => ("the source would not compile".into(), source.report(format)),
        Failure::Differs(differences) => {
            let shown = differences.iter().take(MOST_DIFFERENCES_SHOWN);
            let lines = shown.map(|difference| format!("  {}\n", printable(&difference.to_string())));
            (format!("the source would differ in {}", counted(differences.len(), "field")), lines.collect())
        }
    };
    format!("error: cannot decompile `{}`: {}\n{details}", printable(input), printable(&reason))
}

#[cfg(test)]
mod tests {
    use super::{Failure, Format, failure};
    use crate::city::{City, Map, Size};
    use crate::decompile::Decompiler;

    #[test]
    fn a_source_that_differs_is_reported_by_path() {
        let city = City { maps: vec![Map::empty(Size::new(8, 8))], ..City::default() };
        let lowered = City { author: "Ada".into(), ..city.clone() };
        let differences = Decompiler::new(city).unwrap().compare(lowered);
        assert_eq!(
            failure(Failure::Differs(differences), "town.json", Format::Human),
            "error: cannot decompile `town.json`: the source would differ in 1 field\n  \
             author: the city has \"\", and the source gives \"Ada\"\n"
        );
    }
}
