use crate::diagnostic::{Code, Diagnostic, Mistake, quoted};
use crate::source::Span;

/// A door that cannot lead where it is meant to.
pub enum DoorError {
    NoEntrance { stamp: Span },
    DoorInBrush { user: Span },
    StaffedTwice,
    NoDoorBack { from: String, to: String, declared: Span, automatic: Option<String> },
}

impl Mistake for DoorError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::NoEntrance { stamp } => {
                error(Code::MissingOption, "this stamp has no entrance to lead anywhere".into())
                    .related(stamp, "the stamp is declared here")
                    .help("add `entrance X,Y` to the stamp")
            }
            Self::DoorInBrush { user } => error(
                Code::MisplacedStatement,
                "a stamp that borders or is scattered cannot hold a door".into(),
            )
            .related(user, "it is used here"),
            Self::StaffedTwice => error(Code::DuplicateName, "these buildings would share one room".into())
                .help("write each `staffed` building on its own, and name it with `as NAME`"),
            Self::NoDoorBack { from, to, declared, automatic } => {
                error(Code::NoDoorBack, format!("{} has no door back to {}", quoted(&to), quoted(&from)))
                    .related(
                        declared,
                        automatic.map_or("declared here".into(), |other| {
                            format!("its automatic door leads to {}", quoted(&other))
                        }),
                    )
                    .help(format!(
                        "add `door at X,Y to {from}` there, or make this one-way with `arrive X,Y`"
                    ))
            }
        }
    }
}
