//! Strings.

use super::next;
use crate::ast::Binder;
use crate::ast::error::{FormError, ValueError};
use crate::ast::values::{Backdrop, Constant, Extra, Type};
use crate::source::Spanned;
use crate::syntax::TokenKind;

/// A string without its quotes, whichever were used, and how many bytes came before it.
fn inside(written: &str) -> (&str, usize) {
    let mut characters = written.chars();
    let quote = characters.next().map_or(0, char::len_utf8);
    let rest = characters.as_str();
    (rest.strip_suffix(['"', '“', '”', '\'', '’']).unwrap_or(rest), quote)
}

/// What stands between the quotes of the next token, if that is a string.
pub fn inside_next<'a>(binder: &Binder<'a>) -> Option<&'a str> {
    binder.next_text().filter(|_| binder.next_is(TokenKind::Text)).map(|written| inside(written).0)
}

pub fn spanned(binder: &mut Binder) -> Option<Spanned<String>> {
    let token = binder.expect(TokenKind::Text, "a text in double quotes")?;
    let (inner, offset) = inside(token.value);
    let mut text = String::with_capacity(inner.len());
    let mut rest = inner;
    while let Some(backslash) = rest.find('\\') {
        text.push_str(&rest[..backslash]);
        rest = &rest[backslash..];
        let (length, character) = escape(rest);
        if character.is_none() {
            let start = offset + inner.len() - rest.len();
            binder.report(
                token.span.part(start..start + length),
                ValueError::BadEscape { written: rest[..length].into() },
            );
        }
        text.extend(character);
        rest = &rest[length..];
    }
    Some(Spanned::new(text + rest, token.span))
}

/// The length of the escape that starts a text, and what it stands for.
fn escape(text: &str) -> (usize, Option<char>) {
    let letter = text[1..].chars().next();
    let character = match letter {
        Some('"' | '\\') => letter,
        Some('n') => Some('\n'),
        Some('t') => Some('\t'),
        Some('r') => Some('\r'),
        Some('u') if text[2..].starts_with('{') => {
            let digits = text[3..].bytes().take_while(u8::is_ascii_hexdigit).count();
            let closed = text[3 + digits..].starts_with('}');
            let number = u32::from_str_radix(&text[3..3 + digits], 16).ok().filter(|_| closed);
            return (3 + digits + usize::from(closed), number.and_then(char::from_u32));
        }
        _ => None,
    };
    (1 + letter.map_or(0, char::len_utf8), character)
}

pub fn single(binder: &mut Binder) -> Option<String> {
    match binder.take_value(Type::Text) {
        Some(Some(Constant::Text(text))) => Some(text),
        Some(_) => None,
        None if binder.misnamed_value(Type::Text, "a text") => None,
        None => spanned(binder).map(|text| text.value),
    }
}

pub fn title(binder: &mut Binder) -> Option<String> {
    let title = single(binder)?;
    if binder.next_is(TokenKind::Text) {
        binder.report(binder.next_span(), FormError::SecondTitle);
        pages(binder);
    }
    Some(title)
}

/// Neighbouring strings, joined by the empty line at which DreamMist turns the page.
pub fn pages(binder: &mut Binder) -> Option<String> {
    let mut text = single(binder)?;
    while next::text(binder) {
        text.push_str("\n\n");
        text.push_str(&single(binder)?);
    }
    Some(text)
}

fn checked<T>(binder: &mut Binder, rule: &'static str, read: impl FnOnce(String) -> Option<T>) -> Option<T> {
    let text = spanned(binder)?;
    read(text.value).or_else(|| {
        binder.report(text.span, ValueError::BadValue { rule });
        None
    })
}

pub fn id(binder: &mut Binder) -> Option<String> {
    checked(binder, "an id cannot be empty, or `?`", |id| (!matches!(&*id, "" | "?")).then_some(id))
}

pub fn color(binder: &mut Binder) -> Option<i32> {
    checked(binder, "a colour is like \"#2ecc40\", and not black, which DreamMist would make green", |text| {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        i32::from_str_radix(digits, 16).ok().filter(|&color| color != 0)
    })
}

pub fn backdrop(binder: &mut Binder) -> Option<Backdrop> {
    Some(Backdrop { url: single(binder)?, platforms: binder.take_word("platforms") })
}

pub fn extra(binder: &mut Binder) -> Option<Box<Extra>> {
    let field = spanned(binder)?;
    let from_file = binder.take_word("from");
    let extra = Extra { field, text: spanned(binder)?, from_file };
    binder.bound.extras.push(extra.clone());
    Some(Box::new(extra))
}
