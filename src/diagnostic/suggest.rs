//! "Did you mean".

use std::cell::Cell;

use super::{Diagnostic, Fix, describe_character, one_of, plain_twin, quoted};
use crate::source::Span;

/// How many pairs of words one stage may compare. Each unknown name is compared with every known one,
/// so without a bound a file of thousands of both would take their product.
const COMPARISONS: usize = 400_000;
const LONGEST_WORD: usize = 64;

/// Finds the words nearest to a misspelt one.
#[derive(Debug)]
pub struct Suggester {
    comparisons_left: Cell<usize>,
}

/// The known words that are nearest to what was written.
#[derive(Clone, Debug)]
pub struct Suggestion {
    written: String,
    /// At least one, and all equally near.
    words: Vec<String>,
    /// Whether one word is so near, and the others so far, that nothing else can have been meant.
    pub certain: bool,
    /// Whether what was written could also be the name of something that the author has yet to write.
    may_be_unwritten: bool,
}

impl Default for Suggester {
    fn default() -> Self {
        Self { comparisons_left: Cell::new(COMPARISONS) }
    }
}

impl Suggester {
    pub fn is_spent(&self) -> bool {
        self.comparisons_left.get() == 0
    }

    pub fn nearest<W: AsRef<str>>(
        &self,
        written: &str,
        known: impl IntoIterator<Item = W>,
    ) -> Option<Suggestion> {
        if written.len() > LONGEST_WORD {
            return None;
        }
        let skeleton = skeleton(written);
        let length = skeleton.chars().count();
        let reach = (length.div_ceil(3)).clamp(1, 4);
        let mut near = Vec::new();
        for word in known {
            self.comparisons_left.set(self.comparisons_left.get().checked_sub(1)?);
            let word = word.as_ref();
            if word != written && word.len() <= LONGEST_WORD {
                near.extend(distance(&skeleton, word, reach).map(|distance| (distance, word.to_owned())));
            }
        }
        near.sort();
        near.dedup();
        let best = near.first()?.0;
        let words: Vec<_> =
            near.into_iter().take_while(|near| near.0 == best).take(3).map(|near| near.1).collect();
        // `route_3` beside `route_2` is more likely a map still to be written than a typo.
        let digits = |word: &str| word.chars().filter(char::is_ascii_digit).collect::<String>();
        let typo = match length {
            0..=2 => 0,
            3..=7 => 1,
            _ => 2,
        };
        let certain = words.len() == 1 && best <= typo && digits(written) == digits(&words[0]);
        Some(Suggestion { written: written.into(), words, certain, may_be_unwritten: false })
    }
}

/// A word without the differences that are never meant: case, dashes and look-alike letters.
fn skeleton(word: &str) -> String {
    let mut plain = String::with_capacity(word.len());
    for character in word.chars().filter(|character| !matches!(character, '_' | '-')) {
        match plain_twin(character) {
            Some(twin) => plain.push_str(&twin.to_lowercase()),
            None => plain.extend(character.to_lowercase()),
        }
    }
    plain
}

/// The edits between a skeleton and a word, if they are near. One that is part of the other counts as
/// just beyond `reach`, so that it is offered only when nothing is nearer.
fn distance(written: &str, word: &str, reach: usize) -> Option<usize> {
    let word = skeleton(word);
    let edits =
        (written.len().abs_diff(word.len()) <= 2 * reach).then(|| strsim::osa_distance(written, &word));
    let (short, long) = if written.len() < word.len() { (written, &*word) } else { (&*word, written) };
    let is_part = short.len() >= 3
        && short.len() * 3 >= long.len()
        && (long.starts_with(short) || long.ends_with(short));
    edits.filter(|&edits| edits <= reach && edits < long.len()).or(is_part.then_some(reach + 1))
}

/// Whether two names differ only as their skeletons hide, or by two letters swapped inside a word. Swapped
/// vowels, first letters and last letters make real words, as `trail` and `trial` or `acts` and `cats` do.
fn is_mere_slip(written: &str, known: &str) -> bool {
    let letters = |word: &str| word.chars().collect::<Vec<_>>();
    let is_swap = |written: Vec<char>, known: Vec<char>| {
        let first = written.iter().zip(&known).take_while(|(a, b)| a == b).count();
        let (&[a, b, ref rest @ ..], Some(&before)) = (&written[first..], written[..first].last()) else {
            return false;
        };
        [before, a, b].iter().all(|letter| letter.is_alphabetic())
            && rest.first().is_some_and(|after| after.is_alphabetic())
            && !("aeiou".contains(a) && "aeiou".contains(b))
            && known[first..] == [&[b, a], rest].concat()
    };
    skeleton(written) == skeleton(known) || is_swap(letters(written), letters(known))
}

impl Suggestion {
    /// A word that is known to be what other languages or formats call `written`.
    pub fn synonym(written: &str, word: &str) -> Self {
        Self { written: written.into(), words: vec![word.into()], certain: true, may_be_unwritten: false }
    }

    pub fn doubted_if(self, doubt: bool) -> Self {
        Self { certain: self.certain && !doubt, ..self }
    }

    /// For a name that authors make up. `house_b` is one letter from `house_a` and no typo, so only a slip that
    /// nobody would choose as a second name is safe to fix.
    pub fn of_own_name(self) -> Self {
        Self { may_be_unwritten: !is_mere_slip(&self.written, self.best()), ..self }
    }

    pub fn best(&self) -> &str {
        &self.words[0]
    }

    pub fn into_words(self) -> Vec<String> {
        self.words
    }

    /// The word, unless others are as near.
    pub fn only(&self) -> Option<&str> {
        (self.words.len() == 1).then(|| self.best())
    }

    /// Adds the question to a diagnostic, and for each word a fix that writes it at all `spans`.
    pub fn offer(&self, diagnostic: Diagnostic, spans: &[Span]) -> Diagnostic {
        let mut diagnostic =
            diagnostic.help(format!("did you mean {}?", one_of(self.words.iter().map(|w| quoted(w)))));
        let disguised = self.written.chars().find_map(|letter| Some((letter, plain_twin(letter)?)));
        if let Some((letter, twin)) = disguised {
            diagnostic = diagnostic
                .help(format!("this has {}, which only looks like `{twin}`", describe_character(letter)));
        }
        for word in &self.words {
            let edits = spans.iter().flat_map(|&span| Fix::write(span, word).edits).collect();
            let safe = self.certain && !self.may_be_unwritten;
            diagnostic.fixes.push(Fix { title: format!("write `{word}`"), safe, edits });
        }
        diagnostic
    }
}

#[cfg(test)]
mod tests {
    use super::{Suggester, is_mere_slip};

    fn nearest(written: &str, known: &[&str]) -> Option<(Vec<String>, bool)> {
        Suggester::default().nearest(written, known).map(|found| (found.words, found.certain))
    }

    #[test]
    fn one_typo_from_one_word_is_certain() {
        for written in ["meet_porf", "meetProf", "meet-prof", "mеet_prof"] {
            assert_eq!(nearest(written, &["meet_prof", "beat_kit"]), Some((vec!["meet_prof".into()], true)));
        }
    }

    #[test]
    fn ties_numbers_and_parts_are_offered_but_in_doubt() {
        assert_eq!(nearest("bat", &["cat", "bag"]), Some((vec!["bag".into(), "cat".into()], false)));
        assert_eq!(nearest("route_3", &["route_2"]), Some((vec!["route_2".into()], false)));
        assert_eq!(nearest("lab", &["oak_lab"]), Some((vec!["oak_lab".into()], false)));
    }

    #[test]
    fn a_name_that_could_be_a_sibling_is_no_mere_slip() {
        let siblings = [
            ("house_b", "house_a"),
            ("gym_north", "gym_south"),
            ("meet_tim", "meet_tom"),
            ("anna", "ann"),
            ("castle", "cattle"),
            ("sea_trial", "sea_trail"),
            ("road_ab", "road_ba"),
            ("route_12", "route_21"),
        ];
        assert!(siblings.iter().all(|(written, known)| !is_mere_slip(written, known)));
        for written in ["meet_porf", "meetProf", "meet-prof", "mеet_prof"] {
            assert!(is_mere_slip(written, "meet_prof"), "{written}");
        }
    }

    #[test]
    fn a_far_word_is_not_offered() {
        assert_eq!(nearest("harbour", &["meet_prof"]), None);
        assert_eq!(nearest("a", &["b"]), None);
    }
}
