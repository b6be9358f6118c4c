const MARK: char = '\u{feff}';

/// How a file was saved, so that it can be written back the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    form: Form,
    byte_order_mark: bool,
    /// Lines end in a lone carriage return. They are read as line feeds.
    carriage_returns: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Form {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
}

/// Bytes that are not text in an encoding that mistc reads.
#[derive(Debug, PartialEq, Eq)]
pub struct Undecodable {
    /// What the bytes appear to be.
    pub looks_like: &'static str,
    /// The text, with U+FFFD for what could not be read.
    pub lossy: String,
}

impl Encoding {
    /// Reads UTF-8 and UTF-16, with or without a byte-order mark. Older code pages are refused
    /// rather than guessed, since a wrong guess would garble dialogue unnoticed.
    pub fn decode(bytes: Vec<u8>) -> Result<(String, Self), Undecodable> {
        let form = match bytes[..] {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                return Err(Undecodable { looks_like: "UTF-32", lossy: String::new() });
            }
            [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => Form::Utf16Little,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, _, ..] => Form::Utf16Big,
            _ => Form::Utf8,
        };
        let mut text = match form {
            Form::Utf8 => decode_utf8(bytes)?,
            Form::Utf16Little => decode_utf16(&bytes, u16::from_le_bytes)?,
            Form::Utf16Big => decode_utf16(&bytes, u16::from_be_bytes)?,
        };
        let byte_order_mark = text.starts_with(MARK);
        if byte_order_mark {
            text.remove(0);
        }
        let carriage_returns = !text.contains('\n') && text.contains('\r');
        if carriage_returns {
            text = text.replace('\r', "\n");
        }
        Ok((text, Self { form, byte_order_mark, carriage_returns }))
    }

    /// The inverse of [`Self::decode`].
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut whole: String = self.byte_order_mark.then_some(MARK).into_iter().collect();
        whole.push_str(text);
        if self.carriage_returns {
            whole = whole.replace('\n', "\r");
        }
        match self.form {
            Form::Utf8 => whole.into_bytes(),
            Form::Utf16Little => whole.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Form::Utf16Big => whole.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

fn decode_utf8(bytes: Vec<u8>) -> Result<String, Undecodable> {
    String::from_utf8(bytes).map_err(|error| {
        let bytes = error.as_bytes();
        let looks_like = if bytes.contains(&0) { "binary data" } else { "Windows-1252" };
        Undecodable { looks_like, lossy: String::from_utf8_lossy(bytes).into_owned() }
    })
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Undecodable> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    match String::from_utf16(&units) {
        Ok(text) if odd_byte.is_empty() => Ok(text),
        _ => Err(Undecodable { looks_like: "damaged UTF-16", lossy: String::from_utf16_lossy(&units) }),
    }
}

#[cfg(test)]
mod tests {
    use super::Encoding;

    const TEXT: &str = "say \"é😀\"\n";

    #[test]
    fn every_saved_form_reads_as_the_same_text_and_writes_back_unchanged() {
        let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = format!("\u{feff}{TEXT}");
        let forms: [Vec<u8>; 7] = [
            TEXT.into(),
            marked.clone().into(),
            TEXT.replace('\n', "\r").into(),
            little(&marked),
            little(TEXT),
            big(&marked),
            big(TEXT),
        ];
        for bytes in forms {
            let (text, encoding) = Encoding::decode(bytes.clone()).unwrap();
            assert_eq!(text, TEXT);
            assert_eq!(encoding.encode(&text), bytes);
        }
    }

    #[test]
    fn what_cannot_be_read_is_named() {
        let name = |bytes: &[u8]| Encoding::decode(bytes.to_vec()).unwrap_err().looks_like;
        assert_eq!(name(b"Pok\xe9mon"), "Windows-1252");
        assert_eq!(name(b"\x89PNG\r\n\x1a\n\0"), "binary data");
        assert_eq!(name(b"\xff\xfea\0b"), "damaged UTF-16");
        assert_eq!(name(b"\xff\xfe\0\0a\0\0\0"), "UTF-32");
    }
}
