use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// How a file was saved, so that it can be written back the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    /// What its byte-order mark says. A file with none is UTF-8.
    marked_as: Option<&'static encoding_rs::Encoding>,
    /// Lines end in a lone carriage return. They are read as line feeds.
    carriage_returns: bool,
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
        let (text, encoding, is_malformed) = UTF_8.decode(bytes);
        if text.contains('\0') {
            let cause = "it has zero bytes, as UTF-16 with no byte-order mark, UTF-32 and binary files do";
            return Err(Undecodable { cause, lossy: String::new() });
        }
        if is_malformed {
            let cause = match encoding == UTF_8 {
                true => "it is not UTF-8, and most likely Windows-1252",
                false => "it is damaged UTF-16",
            };
            return Err(Undecodable { cause, lossy: text.into_owned() });
        }
        let carriage_returns = !text.contains('\n') && text.contains('\r');
        let text = if carriage_returns { text.replace('\r', "\n") } else { text.into_owned() };
        let marked_as = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        Ok((text, Self { marked_as, carriage_returns }))
    }

    /// The inverse of [`Self::decode`]. `encoding_rs` writes no UTF-16.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut whole = [self.marked_as.map_or("", |_| "\u{feff}"), text].concat();
        if self.carriage_returns {
            whole = whole.replace('\n', "\r");
        }
        match self.marked_as {
            Some(form) if form == UTF_16LE => whole.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(form) if form == UTF_16BE => whole.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => whole.into_bytes(),
        }
    }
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
