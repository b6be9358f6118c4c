//! Tells mistc's own outputs from all other files.
//!
//! Each output ends in a checksum of what comes before, in a place that its format ignores. So an output says
//! by itself whether it has been edited, on any machine and with no record beside it.

mod unsealed;

use std::io::{self, Write};

use flate2::{Crc, CrcWriter};

/// The format of an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    City,
    /// SVG or HTML.
    Markup,
    Mermaid,
    Png,
    Po,
    Text,
}

const PNG_END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";

impl Form {
    const ALL: [Self; 6] = [Self::City, Self::Markup, Self::Mermaid, Self::Png, Self::Po, Self::Text];

    /// The last bytes of the format, which have to stay last.
    fn closing(self) -> &'static [u8] {
        match self {
            Self::City => b"}",
            Self::Png => PNG_END,
            Self::Markup | Self::Mermaid | Self::Po | Self::Text => b"",
        }
    }

    /// The seal and the closing. Its length does not depend on the checksum.
    fn ending(self, checksum: u32) -> Vec<u8> {
        let words = format!("written by mistc, checksum {checksum:08x}");
        let seal = match self {
            // JSON has no comments, and a field would be one that DreamMist's format lacks.
            Self::City => (0..32).map(|bit| if checksum >> bit & 1 == 1 { b'\t' } else { b' ' }).collect(),
            Self::Markup => format!("<!-- {words} -->\n").into_bytes(),
            Self::Mermaid => format!("%% {words}\n").into_bytes(),
            Self::Png => png_chunk(format!("tEXtComment\0{words}").as_bytes()),
            Self::Po => format!("\n# {words}\n").into_bytes(),
            Self::Text => format!("({words})\n").into_bytes(),
        };
        [&seal, self.closing()].concat()
    }

    fn is_sealed(self, file: &[u8]) -> bool {
        let sample = self.ending(0);
        let Some(length) = file.len().checked_sub(sample.len()) else { return false };
        let (content, ending) = file.split_at(length);
        ending.last() == sample.last() && ending == self.ending(checksum(content))
    }

    pub fn seal(self, mut file: Vec<u8>) -> Vec<u8> {
        file.truncate(file.len().saturating_sub(self.closing().len()));
        file.extend(self.ending(checksum(&file)));
        file
    }
}

/// [`Form::seal`] for a city, which may be too large to hold as a whole.
pub fn write_city(out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // The checksum is slow on the many small writes of a serialiser.
    let mut buffer = io::BufWriter::with_capacity(1 << 18, CrcWriter::new(out));
    write(&mut buffer)?;
    // The closing brace is a small write, so it is still in the buffer.
    let (mut summed, rest) = buffer.into_parts();
    let rest = rest.map_err(io::Error::other)?;
    summed.write_all(rest.strip_suffix(Form::City.closing()).unwrap_or(&rest))?;
    let ending = Form::City.ending(summed.crc().sum());
    summed.into_inner().write_all(&ending)
}

/// Whether mistc wrote a file, and nobody has changed it since.
pub fn is_own(file: &[u8]) -> bool {
    let is_intact = |file: &[u8]| Form::ALL.iter().any(|form| form.is_sealed(file)) || unsealed::is_own(file);
    // Git on Windows changes line ends, and many tools add a last one. Neither is anyone's work.
    let without_returns = || file.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<_>>();
    is_intact(file)
        || file.starts_with(b"{") && file.ends_with(b"\n") && is_intact(file.trim_ascii_end())
        || file.ends_with(b"\r\n") && is_intact(&without_returns())
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// `content` starts with the four letters of the chunk's type.
fn png_chunk(content: &[u8]) -> Vec<u8> {
    [&(content.len() as u32 - 4).to_be_bytes(), content, &checksum(content).to_be_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use super::{Form, is_own, write_city};

    #[test]
    fn a_change_to_any_byte_breaks_the_seal() {
        for form in Form::ALL {
            let sealed = form.seal([b"some content\n", form.closing()].concat());
            assert!(is_own(&sealed), "{form:?}");
            for position in 0..sealed.len() {
                let mut changed = sealed.clone();
                changed[position] ^= 1;
                assert!(!is_own(&changed), "{form:?}, byte {position}");
            }
        }
    }

    #[test]
    fn a_streamed_city_is_sealed_like_a_whole_one_and_is_still_json() {
        let (json, mut streamed) = (format!("{{\"a\":\"{}\"}}", "x".repeat(600_000)), Vec::new());
        write_city(&mut streamed, |out| json.as_bytes().chunks(999).try_for_each(|part| out.write_all(part)))
            .unwrap();
        assert!(streamed == Form::City.seal(json.clone().into()));
        assert_eq!(serde_json::from_slice::<serde_json::Value>(&streamed).unwrap().to_string(), json);
    }
}
