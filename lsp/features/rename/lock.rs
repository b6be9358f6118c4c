//! Has a rename keep the keys in players' saves. The lock file is edited with the sources, so that one undo takes
//! back both.

use lsp_types::{Position, Range, TextEdit, Uri};
use similar::{DiffTag, TextDiff};

use super::file_name;
use super::reach::Reached;
use crate::analysis::Analysis;
use crate::diagnostic::Code;
use crate::lsp::workspace::Workspace;
use crate::source::Buffers;

#[derive(Default)]
pub struct Carried {
    pub edits: Option<(Uri, Vec<TextEdit>)>,
    pub warning: Option<String>,
}

/// `renamed` is the game as it is with `buffers`.
pub fn carry(
    workspace: &Workspace,
    reached: &Reached,
    renamed: &Analysis,
    buffers: &Buffers,
) -> Result<Carried, String> {
    if let Some(found) = reached.game.diagnostics.iter().find(|found| found.code == Code::BadLock) {
        return Err(found.message.clone());
    }
    let (Some(before), Some(after)) = (&reached.game.saves, &renamed.saves) else {
        return Ok(Carried::default());
    };
    let Some(file) = before.file() else { return without_lock_file(workspace, reached, buffers) };
    let lock = before.earlier.lock.clone().renamed(&before.roster, &after.roster);
    if lock == before.earlier.lock {
        return Ok(Carried::default());
    }
    let uri = file
        .path
        .as_deref()
        .and_then(|path| workspace.uri_of(path))
        .ok_or("the lock file cannot be edited")?;
    Ok(Carried { edits: Some((uri, changed_lines(&file.text, &before.text_of(&lock)))), warning: None })
}

/// A compiled city knows no names, but usually enough else to give the same keys after a rename.
fn without_lock_file(workspace: &Workspace, reached: &Reached, buffers: &Buffers) -> Result<Carried, String> {
    let [before, after] =
        [&workspace.buffers, buffers].map(|buffers| workspace.try_compiling(&reached.main, buffers));
    let main = file_name(&reached.main);
    if before.keys == after.keys {
        Ok(Carried::default())
    } else if before.saves.is_some_and(|saves| saves.has_history()) {
        Err(format!(
            "this would lose what players have saved; compile `{main}` first, which writes its lock file"
        ))
    } else {
        let warning = format!(
            "`{main}` has no lock file yet, so this changes an id that saves go by. If the game is out, undo it, \
             compile, and rename again."
        );
        Ok(Carried { edits: None, warning: Some(warning) })
    }
}

/// Whole lines, which still fit if the editor holds an earlier rename that is not saved.
fn changed_lines(old: &str, new: &str) -> Vec<TextEdit> {
    let lines: Vec<_> = new.split_inclusive('\n').collect();
    let start_of = |line: usize| Position::new(line as u32, 0);
    let diff = TextDiff::from_lines(old, new);
    let changes =
        diff.ops().iter().map(|change| change.as_tag_tuple()).filter(|(tag, ..)| *tag != DiffTag::Equal);
    changes
        .map(|(_, old, new)| {
            TextEdit::new(Range::new(start_of(old.start), start_of(old.end)), lines[new].concat())
        })
        .collect()
}
