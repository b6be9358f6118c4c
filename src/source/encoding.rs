/// How a file was saved, so that it can be written back the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    /// What its byte-order mark says. A file with none is UTF-8.
    marked_as: Option<Form>,
    /// Lines end in a lone carriage return. They are read as line feeds.
    carriage_returns: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Utf8,
    Utf16Le,
    Utf16Be,
}

/// Bytes that are not text in an encoding that mistc reads.
#[derive(Debug, PartialEq, Eq)]
pub struct Undecodable {
    pub cause: &'static str,
    /// The text, with U+FFFD for what could not be read.
    pub lossy: String,
}

impl Encoding {
    /// Reads UTF-8, and UTF-16 that has a byte-order mark. Nothing else is guessed at, since a wrong guess
    /// would garble dialogue unnoticed.
    pub fn decode(bytes: &[u8]) -> Result<(String, Self), Undecodable> {
        let (marked_as, (text, is_malformed)) = match bytes {
            [0xff, 0xfe, rest @ ..] => (Some(Form::Utf16Le), from_utf16(rest, u16::from_le_bytes)),
            [0xfe, 0xff, rest @ ..] => (Some(Form::Utf16Be), from_utf16(rest, u16::from_be_bytes)),
            [0xef, 0xbb, 0xbf, rest @ ..] => (Some(Form::Utf8), from_utf8(rest)),
            _ => (None, from_utf8(bytes)),
        };
        if text.contains('\0') {
            let cause = "it has zero bytes, as UTF-16 with no byte-order mark, UTF-32 and binary files do";
            return Err(Undecodable { cause, lossy: String::new() });
        }
        if is_malformed {
            let cause = match marked_as {
                None | Some(Form::Utf8) => "it is not UTF-8, and most likely Windows-1252",
                Some(Form::Utf16Le | Form::Utf16Be) => "it is damaged UTF-16",
            };
            return Err(Undecodable { cause, lossy: text });
        }
        let carriage_returns = !text.contains('\n') && text.contains('\r');
        let text = if carriage_returns { text.replace('\r', "\n") } else { text };
        Ok((text, Self { marked_as, carriage_returns }))
    }

    /// The inverse of [`Self::decode`].
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut whole = [self.marked_as.map_or("", |_| "\u{feff}"), text].concat();
        if self.carriage_returns {
            whole = whole.replace('\n', "\r");
        }
        match self.marked_as {
            Some(Form::Utf16Le) => whole.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(Form::Utf16Be) => whole.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            None | Some(Form::Utf8) => whole.into_bytes(),
        }
    }
}

/// With U+FFFD for what is malformed, and whether anything is.
fn from_utf8(bytes: &[u8]) -> (String, bool) {
    str::from_utf8(bytes)
        .map_or_else(|_| (String::from_utf8_lossy(bytes).into(), true), |text| (text.into(), false))
}

/// The same.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let (pairs, odd) = bytes.as_chunks();
    // Half a unit counts as half a surrogate pair.
    let units: Vec<_> = pairs.iter().copied().map(unit).chain(odd.iter().map(|_| 0xd800)).collect();
    String::from_utf16(&units).map_or_else(|_| (String::from_utf16_lossy(&units), true), |text| (text, false))
}

#[cfg(test)]
mod tests {
    use super::Encoding;

    const TEXT: &str = "say \"é😀\"\n";

    fn little_endian(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn every_saved_form_reads_as_the_same_text_and_writes_back_unchanged() {
        let marked = format!("\u{feff}{TEXT}");
        let forms: [Vec<u8>; 5] = [
            TEXT.into(),
            marked.clone().into(),
            TEXT.replace('\n', "\r").into(),
            little_endian(&marked),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in forms {
            let (text, encoding) = Encoding::decode(&bytes).unwrap();
            assert_eq!(text, TEXT);
            assert_eq!(encoding.encode(&text), bytes);
        }
    }

    #[test]
    fn what_cannot_be_read_is_named() {
        let cases: [(&[u8], &str); 6] = [
            (b"Pok\xe9mon", "Windows-1252"),
            (b"\x89PNG\r\n\x1a\n\0", "binary"),
            (b"\xff\xfea\0b", "damaged UTF-16"),
            (b"\xff\xfe\0\0a\0\0\0", "UTF-32"),
            (&little_endian("city"), "UTF-16 with no byte-order mark"),
            (&little_endian(TEXT), "UTF-16 with no byte-order mark"),
        ];
        for (bytes, cause) in cases {
            assert!(Encoding::decode(bytes).unwrap_err().cause.contains(cause), "{cause}");
        }
    }
}
