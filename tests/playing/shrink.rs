//! Makes a source that shows a fault as small as it will go.

/// Takes out runs of lines, and then of words, for as long as the fault still shows.
pub fn shrink(source: &str, shows_fault: impl Fn(&str) -> bool) -> String {
    let mut text = source.replace(';', "\n").replace('{', "{\n").replace('}', "\n}");
    assert!(shows_fault(&text), "{text}");
    loop {
        let before = text.len();
        for (ends, longest) in [(&['\n'][..], 6), (&[' ', '\n'], 3)] {
            let mut parts: Vec<_> =
                text.split_inclusive(ends).flat_map(|part| apart(part, ends.len() > 1)).collect();
            for start in (0..parts.len()).rev() {
                for end in start + 1..=start + longest {
                    let Some(rest) = parts.get(end..).map(|tail| [&parts[..start], tail].concat()) else {
                        break;
                    };
                    if !parts[start].trim().is_empty() && shows_fault(&rest.concat()) {
                        parts = rest;
                        break;
                    }
                }
            }
            text = parts.concat();
        }
        if text.len() == before {
            return text
                .lines()
                .map(str::trim)
                .filter(|line| !line.is_empty())
                .map(|line| format!("{line}\n"))
                .collect();
        }
    }
}

/// A word leaves its line break behind.
fn apart(part: &str, is_word: bool) -> Vec<&str> {
    part.strip_suffix('\n').filter(|_| is_word).map_or(vec![part], |word| vec![word, "\n"])
}
