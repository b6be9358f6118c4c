//! Gives a lowered game the keys that players' saves have for it.

use std::collections::HashSet;
use std::path::PathBuf;

use super::earlier::{Earlier, Origin, Search};
use super::{Analysis, Settings};
use crate::ast::Field;
use crate::city::{FieldPath, OUTSIDE, Segment};
use crate::diagnostic::{Code, Diagnostic, Note, NoteKind, all_of, counted};
use crate::saves::{Changes, Contest, Inversion, Lock, Update};
use crate::source::{FileId, Loader, SourceFile, Span, lock_of};

/// More names than this are no help in a note.
const MOST_LISTED: usize = 4;

/// A game beside its lock.
#[derive(Debug, Default)]
pub struct Saves {
    /// What the game holds, in the order of its source.
    pub roster: Lock,
    pub earlier: Earlier,
    /// The lock as it should be now.
    pub lock: Lock,
    changes: Changes,
}

impl Analysis {
    pub(super) fn assign_keys(&mut self, loader: &dyn Loader, settings: &Settings) {
        if self.city.maps.is_empty() {
            return;
        }
        let roster = self.roster();
        let earlier = match (Search { loader, settings, roster: &roster }).run(&mut self.sources) {
            Ok(earlier) => earlier,
            Err(error) => return self.diagnostics.push(*error),
        };
        let Update { lock, keys, changes, inversions } = Update::of(&earlier.lock, &roster, &self.city);
        if let Some(suppression) = self.suppression.as_ref().filter(|suppression| suppression.is_whole) {
            let found = inversions.iter().map(|inversion| self.report_inversion(inversion, &roster));
            let found: Vec<_> =
                found.filter(|found| !suppression.allowed.silences(found.code, found.spans())).collect();
            self.diagnostics.extend(found);
        }
        (self.keys, self.saves) = (keys, Some(Saves { roster, earlier, lock, changes }));
    }

    fn roster(&self) -> Lock {
        let mut with_id: HashSet<Span> = HashSet::new();
        for outer in &self.statements {
            outer.walk(&mut |statement| with_id.extend(statement.has(Field::Id).then_some(statement.span)));
        }
        let city = &self.city;
        let is_set_by_extra = |path: &FieldPath| {
            let (map, rest) = path.split_map();
            let (own, is_inner) = (&city.maps[map], map != OUTSIDE);
            is_inner && city.maps[OUTSIDE].extra.contains_key("interiors")
                || match rest {
                    [Segment::Key(list), _] if own.extra.contains_key(&**list) => true,
                    [Segment::Key(list), Segment::Index(at)] if list == "story" => {
                        city.story[*at].extra.contains_key("id")
                    }
                    [_, Segment::Index(at)] => own.triggers[*at].extra.contains_key("id"),
                    _ => own.extra.contains_key("id"),
                }
        };
        let is_pinned =
            |path| is_set_by_extra(&path) || with_id.contains(&self.origins.locate(&path).statement);
        Lock::of(city, &self.labels, &is_pinned)
    }

    fn report_inversion(
        &self,
        &Inversion { map, first, second, contest }: &Inversion,
        roster: &Lock,
    ) -> Diagnostic {
        let span = |position| self.origins.locate(&FieldPath::map(map).item("npcs", position)).span;
        let [one, other] = [first, second].map(|position| roster.maps[map].people[position].describe());
        let (both, outcome) = match contest {
            Contest::Talk(at) => (format!("stand on {at}"), "be talked to"),
            Contest::Sight(at) => (format!("see {at}"), "walk up"),
        };
        let message =
            format!("{one} and {other} both {both}, and players' saves need {other} to {outcome} first");
        Diagnostic::new(Code::SaveOrder, span(first), message)
            .related(span(second), "this has the lower index")
            .help(format!("write {one} below {other}, or accept that order with `allow save_order`"))
            .help(format!("if players may meet {other} afresh, delete its line from the lock file"))
    }

    /// The lock file's real path and its name, unless the source is no file.
    pub(crate) fn lock_file(&self) -> Option<(PathBuf, String)> {
        let main = self.saves.as_ref().and_then(|_| self.sources[FileId::default()].path.as_deref())?;
        Some((lock_of(main), lock_of(self.main_file.as_ref()).display().to_string()))
    }
}

impl Saves {
    /// The lock file, if there is one.
    pub fn file(&self) -> Option<&SourceFile> {
        if let Origin::LockFile(file) = &self.earlier.origin { Some(file) } else { None }
    }

    /// Whether the game has been compiled or shared before, as far as its folder tells.
    pub fn has_history(&self) -> bool {
        !matches!(self.earlier.origin, Origin::Nowhere)
    }

    /// A lock as text, with the line ends that the file has.
    pub fn text_of(&self, lock: &Lock) -> String {
        let has_crlf = self.file().is_some_and(|file| file.text.contains("\r\n"));
        if has_crlf { lock.to_text().replace('\n', "\r\n") } else { lock.to_text() }
    }

    /// What the lock file should hold, if that is not what it does. It stays encoded as it is.
    pub fn new_bytes(&self) -> Option<Vec<u8>> {
        let encoding = self.file().map(|file| file.encoding);
        let is_current = encoding.is_some() && self.lock == self.earlier.lock;
        (!is_current).then(|| encoding.unwrap_or_default().encode(&self.text_of(&self.lock)))
    }

    /// What to say once the lock file has been written.
    pub fn written(&self, name: &str) -> Vec<Note> {
        const COMMIT: &str = "commit it with the source";
        let changes = self.changes_in_words();
        let message = match &self.earlier.origin {
            Origin::LockFile(_) => changes.map(|changes| format!("updated `{name}`: {changes}")),
            Origin::Nowhere => Some(format!(
                "created `{name}`, which keeps players' saves valid in later versions; {COMMIT}"
            )),
            Origin::Orphan(from) | Origin::Output(from) => {
                let changes = changes.map(|changes| format!(" ({changes})")).unwrap_or_default();
                Some(format!(
                    "created `{name}` from `{from}`, so that its players' saves stay valid{changes}; {COMMIT}"
                ))
            }
        };
        self.with_repinned(name, message)
    }

    /// What to say when the lock file is only read.
    pub fn only_read(&self, name: &str) -> Vec<Note> {
        let message = match &self.earlier.origin {
            Origin::Nowhere => None,
            Origin::LockFile(_) => {
                self.changes_in_words().map(|changes| format!("`{name}` is behind the source: {changes}"))
            }
            Origin::Orphan(from) | Origin::Output(from) => {
                Some(format!("there is no `{name}`, so `{from}` stands in for it"))
            }
        };
        self.with_repinned(
            name,
            message.map(|message| message + "; compiling to a file or `mistc share` writes it"),
        )
    }

    fn with_repinned(&self, name: &str, message: Option<String>) -> Vec<Note> {
        let repinned = self.changes.repinned.iter().map(|change| {
            Note::new(
                NoteKind::Saves,
                name,
                format!("`id` changes {change}, so players lose what they have saved under it"),
            )
        });
        message.map(|message| Note::new(NoteKind::Lock, name, message)).into_iter().chain(repinned).collect()
    }

    /// "added `ann` in `town` and the step `win`; retired the sign at 1,1 in `town`"
    fn changes_in_words(&self) -> Option<String> {
        let listed = |(word, all): (&str, &Vec<String>)| {
            let others = all.len().checked_sub(MOST_LISTED).filter(|&others| others > 0);
            let names =
                all.iter().take(MOST_LISTED).cloned().chain(others.map(|others| counted(others, "other")));
            (!all.is_empty()).then(|| format!("{word} {}", all_of(names)))
        };
        let lists = [("added", &self.changes.new), ("retired", &self.changes.gone)];
        let lists: Vec<_> = lists.into_iter().filter_map(listed).collect();
        (!lists.is_empty()).then(|| lists.join("; "))
    }
}
