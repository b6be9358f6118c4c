//! A translator's PO file, and putting its texts into a city.

use std::collections::{HashMap, HashSet};
use std::iter;

use ferrocat_po::parse_po;

use super::TextError;
use super::passages::{self, Key};
use crate::city::{City, FieldPath};
use crate::diagnostic::{Diagnostic, Mistake};
use crate::source::{FileId, Span};

pub struct Catalog {
    entries: HashMap<Key, Entry>,
}

struct Entry {
    translation: String,
    /// A tool has guessed it, or its original has changed since.
    is_fuzzy: bool,
    /// The line of its `msgid`.
    span: Span,
}

impl Catalog {
    pub fn parse(file: FileId, text: &str) -> Result<Self, Box<Diagnostic>> {
        let lines = || {
            text.split_inclusive('\n').scan(0, |start, line| {
                let bytes = *start..*start + line.trim_end().len();
                *start += line.len();
                Some((line, Span::new(file, bytes)))
            })
        };
        // The parser would make room for as many forms as the brackets ask for.
        let is_plural = |line: &str| line.trim_start_matches(['#', '~', ' ', '\t']).starts_with("msgstr[");
        if let Some((_, span)) = lines().find(|(line, _)| line.split('\r').any(is_plural)) {
            return Err(TextError::Plural.at(span).into());
        }
        // It would also take a text that is cut off for a whole one.
        let is_cut = |line: &str| !line.is_empty() && !line.starts_with('#') && !line.ends_with('"');
        if let Some((_, span)) = lines().find(|(line, _)| is_cut(line.trim().trim_start_matches('\u{feff}')))
        {
            return Err(TextError::Malformed("the line does not end with a quote".into()).at(span).into());
        }
        // And it does not know the earlier original of an obsolete entry, which `msgmerge --previous` leaves.
        let parsed = parse_po(&text.replace("\n#~|", "\n#|")).map_err(|error| {
            let line = error.position().and_then(|at| lines().nth(at.line().saturating_sub(1)));
            TextError::Malformed(error.message().into())
                .at(line.map_or(Span::new(file, 0..0), |(_, span)| span))
        })?;
        // The parser keeps no positions. The header is the one `msgid` that is no item.
        let ids: Vec<_> = lines()
            .filter(|(line, _)| line.trim_start().starts_with("msgid"))
            .map(|(_, span)| span)
            .collect();
        let items: Vec<_> = parsed.items.into_iter().filter(|item| !item.obsolete).collect();
        let spans = ids
            .iter()
            .skip(ids.len().saturating_sub(items.len()))
            .copied()
            .chain(iter::repeat(Span::new(file, 0..0)));
        let mut entries = HashMap::new();
        for (item, span) in items.into_iter().zip(spans) {
            let translation = item.msgstr.first().unwrap_or_default().into();
            let entry = Entry { translation, is_fuzzy: item.flags.iter().any(|flag| flag == "fuzzy"), span };
            if let Some(first) = entries.insert((item.msgctxt.unwrap_or_default(), item.msgid), entry) {
                return Err(TextError::Twice { first: first.span }.at(span).into());
            }
        }
        Ok(Self { entries })
    }

    /// Replaces each text that has a translation, and gives its path with the entry. `locate` says where a value
    /// was written.
    pub fn apply(
        &self,
        city: &mut City,
        locate: &dyn Fn(&FieldPath) -> Span,
        report: &mut Vec<Diagnostic>,
    ) -> Vec<(FieldPath, Span)> {
        let (mut met, mut translated) = (HashSet::new(), Vec::new());
        passages::each(city, &mut |passage| {
            let key = passage.key();
            let entry = self.entries.get(&key);
            let is_first = met.insert(key);
            match entry.filter(|entry| !entry.translation.trim().is_empty()) {
                Some(entry) if !entry.is_fuzzy => {
                    passage.text.clone_from(&entry.translation);
                    translated.push((passage.path, entry.span));
                }
                _ if !is_first => {}
                Some(entry) => {
                    report.push(TextError::Fuzzy { original: locate(&passage.path) }.at(entry.span))
                }
                None => {
                    let missing = TextError::Missing {
                        text: passage.text.clone(),
                        entry: entry.map(|entry| entry.span),
                    };
                    report.push(missing.at(locate(&passage.path)));
                }
            }
        });
        let unmet =
            self.entries.iter().filter(|&(key, entry)| !met.contains(key) && !entry.translation.is_empty());
        let mut unmet: Vec<_> = unmet.map(|(_, entry)| entry.span).collect();
        unmet.sort();
        report.extend(unmet.into_iter().map(|span| TextError::Obsolete.at(span)));
        translated
    }
}
