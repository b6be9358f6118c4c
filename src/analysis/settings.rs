use std::path::PathBuf;
use std::sync::Arc;

use super::last_proof::LastProof;
use crate::diagnostic::{Code, Diagnostic, Severity, Suggester, quoted};
use crate::generate::Memo;
use crate::prove::{Budget, Workshop};

/// How to analyse a game. Start from [`Settings::default`].
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Warnings fail too.
    pub strict: bool,
    /// Matters of craft are reported too.
    pub advice: bool,
    /// `import` and `extra … from` may read files outside the main file's folder.
    pub allow_outside: bool,
    /// The city's `updated`, in milliseconds.
    pub updated: u64,
    /// How many times as long as usual a search may take. 0 counts as 1.
    pub effort: u32,
    /// Without one, all is done on this thread, and each puzzle is searched anew.
    pub(crate) workshop: Option<Arc<dyn Workshop>>,
    /// Only where a game is analysed again and again.
    pub(super) last_proof: Option<Arc<LastProof>>,
    /// A PO file of the loader's, whose texts replace those of the source.
    pub translation: Option<PathBuf>,
    /// The file that the city will replace, which stands in for a missing lock file.
    pub(crate) output: Option<PathBuf>,
    /// A city's JSON is an error, as it is when compiling.
    pub(crate) mist_only: bool,
    /// What each word means is kept.
    pub(crate) for_editor: bool,
    /// A game that could be played is left `undecided`, with no diagnostic that says so.
    pub(crate) skips_play: bool,
    /// A city's JSON is only read, as a source is by `lower`.
    pub(crate) skips_checks: bool,
    /// A map, and a seed that stands in for those of its generators.
    pub(crate) reseed: Option<(String, u32)>,
    /// What generators have made with these settings or a clone of them.
    pub(crate) memo: Arc<Memo>,
    allowed: Vec<Code>,
}

impl Settings {
    /// Silences a code everywhere, unless it stands for a hole in the city.
    ///
    /// # Errors
    /// A message, if there is no such code.
    pub fn allow(&mut self, code: &str) -> Result<(), String> {
        self.allowed.push(Self::code_named(code)?);
        Ok(())
    }

    /// These and their clones then prove a game again only once its rules have changed.
    pub(crate) fn remember_proofs(&mut self) {
        self.last_proof = Some(Arc::default());
    }

    pub(crate) fn budget(&self) -> Budget<'_> {
        Budget::new(self.effort, self.workshop.as_deref())
    }

    pub(crate) fn code_named(name: &str) -> Result<Code, String> {
        Code::named(name).ok_or_else(|| {
            let guess = Suggester::default().nearest(name, Code::ALL.iter().map(|code| code.name()));
            let question =
                guess.map(|guess| format!("; did you mean `{}`?", guess.best())).unwrap_or_default();
            format!("there is no code called {}{question}", quoted(name))
        })
    }

    /// Leaves those that are to be shown, in the order of the source.
    pub(super) fn arrange(&self, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.retain(|diagnostic| self.shows(diagnostic.code));
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.map(|span| span.before()));
    }

    pub(super) fn shows(&self, code: Code) -> bool {
        let is_allowed = !code.leaves_hole() && self.allowed.contains(&code);
        !is_allowed && (self.advice || code.severity() != Severity::Advice)
    }
}
