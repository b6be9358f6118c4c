//! `mistc explain [CODE]`

use super::{Status, output};
use crate::analysis::Settings;
use crate::diagnostic::{Code, Severity};

pub fn run(code: Option<&str>) -> Result<Status, String> {
    let text = match code {
        Some(name) => page(Settings::code_named(name)?),
        None => Code::ALL.iter().copied().map(line).collect(),
    };
    Ok(output::print(text.as_bytes()))
}

fn page(code: Code) -> String {
    let weight = match (code.severity(), code.poison()) {
        (Severity::Error, Some(_)) => "An error, which cannot be allowed.",
        (Severity::Error, None) => "An error, unless it is allowed.",
        (Severity::Warning, _) => "A warning.",
        (Severity::Advice, _) => "Advice, shown with `--advice`.",
    };
    code.page().replacen("\n\n", &format!("\n\n{weight}\n\n"), 1)
}

fn line(code: Code) -> String {
    format!("{:<23}{:<9}{}\n", code.name(), code.severity().name(), code.summary())
}
