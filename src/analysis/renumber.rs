//! Edits that change a level or a sum of money, in whatever way the source writes it.

use super::Analysis;
use crate::ast::Field;
use crate::check::Site;
use crate::diagnostic::Edit;
use crate::playtest::{Number, Rewrite};
use crate::source::Span;

impl Analysis {
    /// `None` if the source does not spell the number out, as when `extra` sets it.
    pub(super) fn edit_for(&self, Rewrite { number, old, new }: &Rewrite) -> Option<Edit> {
        let (span, change) = match number {
            Number::Member { trainer, member } => return self.member_edit(trainer, member, *old, new - old),
            Number::Wild { entry, is_highest } => {
                let whole = self.origins.option(&entry.path, Field::Levels)?;
                let (bytes, dots) = (whole.bytes(), self.sources.text(whole).find(".."));
                let half = |dots| {
                    if *is_highest {
                        bytes.start + dots + 2..bytes.end
                    } else {
                        bytes.start..bytes.start + dots
                    }
                };
                (dots.map_or(whole, |dots| Span::new(whole.file, half(dots))), new - old)
            }
            Number::Plain(site) => (self.value_in(self.origins.locate(&site.path).span, *old)?, new - old),
        };
        Some(Edit { span, text: changed(self.sources.text(span), change) })
    }

    fn member_edit(&self, trainer: &Site, member: &Site, old: i32, change: i32) -> Option<Edit> {
        let (own, owner) = (self.origins.locate(&member.path), self.origins.locate(&trainer.path));
        let level = self.origins.option(&member.path, Field::MemberLevel);
        let written = level.map_or("+0", |span| self.sources.text(span));
        let after =
            |span: Span, text| Edit { span: Span::new(span.file, span.bytes().end..span.bytes().end), text };
        let edit = |span| Edit { span, text: changed(self.sources.text(span), change) };
        if owner.statement.contains(own.statement) || !written.starts_with(['+', '-']) {
            return Some(level.map_or_else(|| after(own.span, format!(" {change:+}")), edit));
        }
        // A character's team serves all their battles, so it is the level of this one that changes.
        match self
            .origins
            .option(&trainer.path, Field::BaseLevel)
            .filter(|&span| owner.statement.contains(span))
        {
            Some(span) => Some(edit(span)),
            None => {
                let offset: i32 = written.replace(' ', "").parse().ok()?;
                Some(after(owner.span, format!(" level {}", old - offset + change)))
            }
        }
    }

    /// The number in some words, or else the name or sum that follows `money` or `fare` at their end.
    fn value_in(&self, span: Span, number: i32) -> Option<Span> {
        let (text, mut start) = (self.sources.text(span), span.bytes().start);
        for word in text.split(|letter: char| letter.is_ascii() && !letter.is_alphanumeric() && letter != '_')
        {
            if word.parse() == Ok(number) {
                return Some(Span::new(span.file, start..start + word.len()));
            }
            start += word.len() + 1;
        }
        let words: Vec<_> = text.split_whitespace().collect();
        let value = &words[words.iter().rposition(|word| ["money", "fare"].contains(word))? + 1..];
        (value.len() % 2 == 1 && value.iter().skip(1).step_by(2).all(|sign| ["+", "-"].contains(sign)))
            .then_some(span)
    }
}

/// Adds to the last term of a sum, or else adds a term.
fn changed(text: &str, change: i32) -> String {
    let front = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_name = front.ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
    let sign = |value: i64| if value < 0 { '-' } else { '+' };
    let change = i64::from(change);
    let Some(last) = text[front.len()..].parse::<i64>().ok().filter(|_| !is_name) else {
        return format!("{text} {} {}", sign(change), change.abs());
    };
    let Some(before) = front.trim_end().strip_suffix(['+', '-']) else {
        return format!("{front}{}", last + change);
    };
    let value = if front.trim_end().ends_with('-') { change - last } else { change + last };
    format!("{before}{}{}{}", sign(value), &front[before.len() + 1..], value.abs())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_number_keeps_its_form() {
        let cases = [("12", "9"), ("level 12", "level 9"), ("-2", "-5"), ("+ 2", "- 1"), ("+3", "+0")];
        let sums = [("cap", "cap - 3"), ("cap2", "cap2 - 3"), ("cap + 5", "cap + 2"), ("cap - 1", "cap - 4")];
        for (old, new) in cases.into_iter().chain(sums) {
            assert_eq!(super::changed(old, -3), new);
        }
    }
}
