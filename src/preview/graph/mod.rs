//! The story and the maps as Mermaid flowcharts.

mod maps;
mod story;

pub use maps::of_maps;
pub use story::of_story;

/// Some lines as the text of a node or an edge. What Mermaid or HTML could act on is written as a number.
fn label<L: AsRef<str>>(lines: impl IntoIterator<Item = L>) -> String {
    let escape = |letter: char| match letter {
        _ if letter.is_control() || letter.is_whitespace() => " ".into(),
        _ if letter.is_alphanumeric() || "_,.'!?-".contains(letter) => letter.to_string(),
        _ => format!("#{};", u32::from(letter)),
    };
    let lines: Vec<String> =
        lines.into_iter().map(|line| line.as_ref().chars().map(escape).collect()).collect();
    let text = lines.join("<br>");
    format!("\"{}\"", if text.trim().is_empty() { "#32;" } else { &text })
}
