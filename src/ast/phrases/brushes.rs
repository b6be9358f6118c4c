//! Brushes that other statements name, and the parts of a sketch.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{compose, is_combining_mark};

use super::{numbers, term, texts};
use crate::ast::error::{KeywordError, ValueError};
use crate::ast::values::Blocker;
use crate::ast::vocabulary::Keywords;
use crate::ast::{Binder, Context, Expected, Keyword, Statement};
use crate::catalog::{Brush, Sheet};
use crate::source::Spanned;
use crate::syntax::TokenKind;

/// The brush of a `border` or a `scatter`.
pub fn lent(binder: &mut Binder) -> Option<Box<Statement>> {
    binder.could_take(|| [Expected::Brush]);
    let Some(word) = binder.word_at(0).filter(|_| binder.option_ahead().is_none()) else {
        return binder.expected("a brush");
    };
    let keyword = match binder.statement_ahead(Context::Key) {
        Some(keyword) if keyword.is_brush() => keyword,
        _ if binder.is_stamp(word) => Keyword::UseStamp,
        Some(_) => return binder.expected("a brush"),
        None => {
            let guess = binder.guess_word(word, Context::Key, Keywords::NONE);
            match guess
                .as_ref()
                .and_then(|guess| Keyword::named(guess.best()))
                .filter(|keyword| keyword.is_brush() && keyword.row().arguments.is_empty())
            {
                Some(keyword) => {
                    binder.report(
                        binder.next_span(),
                        KeywordError::UnknownStatement { word: word.into(), context: Context::Map, guess },
                    );
                    keyword
                }
                None => Keyword::UseStamp,
            }
        }
    };
    Some(Box::new(binder.lent_brush(keyword)))
}

pub fn blocker(binder: &mut Binder) -> Option<Blocker> {
    if binder.next_is(TokenKind::Number) {
        return numbers::whole(binder, "a tile", 1..=i32::MAX).map(Blocker::Tile);
    }
    let objects = Brush::all().iter().filter_map(|&(word, brush)| match brush {
        Brush::Object(tile) if Sheet::of(tile).is_none() => Some((word, Blocker::Tile(tile as i32))),
        _ => None,
    });
    term::choice(binder, [("wall", Blocker::Wall), ("person", Blocker::Person)].into_iter().chain(objects))
}

pub fn key_characters(binder: &mut Binder) -> Option<Vec<char>> {
    let text = texts::spanned(binder)?;
    let mut characters: Vec<_> = text.value.nfc().filter(|&mark| !is_selector(mark)).collect();
    let rule = if characters.is_empty() {
        "a key needs a character"
    } else if characters.iter().any(|&character| character == '.' || character.is_whitespace()) {
        "`.` and a space leave a tile alone, so they cannot be keys"
    } else {
        let mut seen = HashSet::new();
        characters.retain(|&character| seen.insert(character));
        return Some(characters);
    };
    binder.report(text.span, ValueError::BadValue { rule });
    None
}

/// What keyboards put after a symbol to ask for it in colour.
fn is_selector(character: char) -> bool {
    character == '\u{fe0f}'
}

pub fn meaning(binder: &mut Binder) -> Option<Box<Statement>> {
    if !binder.next_is(TokenKind::Word) {
        return binder.expected("a brush, a person or a thing");
    }
    binder.statement(Context::Key).map(Box::new)
}

/// A row's characters, one a tile. Any kind of space but a tab is a plain one.
pub fn characters(binder: &mut Binder) -> Option<Vec<Spanned<char>>> {
    let row = binder.take(TokenKind::Row)?;
    let mut characters: Vec<Spanned<char>> = Vec::new();
    for (offset, character) in row.value[..row.value.len() - 1].char_indices().skip(1) {
        let span = row.span.part(offset..offset + character.len_utf8());
        let last = characters.last_mut().filter(|_| is_combining_mark(character));
        let joined = last.as_ref().and_then(|last| {
            if is_selector(character) { Some(last.value) } else { compose(last.value, character) }
        });
        match last.zip(joined) {
            Some((last, joined)) => *last = Spanned::new(joined, last.span.to(span)),
            None if character.is_whitespace() && character != '\t' => {
                characters.push(Spanned::new(' ', span))
            }
            None => characters.push(Spanned::new(character, span)),
        }
    }
    Some(characters)
}
