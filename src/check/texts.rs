//! What players read: placeholders, words too wide for the text box, and long pages.

use super::context::{Context, quest_site, step_site};
use super::{Finding, Site};
use crate::city::Action;
use crate::diagnostic::{Code, quoted};
use crate::engine::{MapId, StepId};

/// About two sentences.
const LONGEST_PAGE: usize = 160;

// Widths are in thousandths of the font's size. DreamMist's text box wraps between words and never inside one.

/// The box is at most 780 pixels wide, with a margin of 22 on the left and letters of 24.
const WIDEST_BOX: usize = (780 - 22) * 1000 / 24;
/// On a phone of 360 pixels it is 336 wide, with a margin of 16 and letters of 19.
const PHONE_BOX: usize = (336 - 16) * 1000 / 19;
const LETTER_SPACING: usize = 10;

/// The advance of a character in Pixelify Sans.
fn advance(letter: char) -> usize {
    match letter {
        '\u{300}'..='\u{36f}' => 0,
        '!' | '.' | ':' | 'i' | 'l' | '|' => 222,
        '`' | '\'' | '*' | ',' | ';' | '^' => 267,
        '-' | '(' | ')' | '[' | ']' => 374,
        '1' | 'I' => 404,
        '_' | '{' | '}' | '"' | 'j' | '/' | '\\' => 480,
        '#' | '&' | 'a' | 't' => 677,
        'M' | 'W' | 'm' | 'w' | '%' => 767,
        _ => 586,
    }
}

/// Whether a text is shown in the text box, or is a name or a line of the Journal.
#[derive(Clone, Copy, PartialEq)]
enum Shown {
    InBox,
    Elsewhere,
}

/// Calls `read` with each text, and a way to get its place.
fn each_text(context: &Context, mut read: impl FnMut(&str, Shown, &dyn Fn() -> Site)) {
    use Shown::{Elsewhere, InBox};
    let city = context.city;
    for who in context.everyone() {
        let (npc, story) = (who.npc, &who.npc.story);
        read(&npc.name, Elsewhere, &|| who.site().key("name"));
        read(&npc.dialogue, InBox, &|| who.site().key("dialogue"));
        for (key, text) in [("done", &story.done), ("locked", &story.locked)] {
            read(text.as_deref().unwrap_or_default(), InBox, &|| who.story_site(key));
        }
        if let Some(trainer) = &npc.trainer {
            let site = |key| who.site().key("trainer").key(key);
            read(&trainer.defeat, InBox, &|| site("defeat"));
            read(&trainer.badge, Elsewhere, &|| site("badge"));
            for (key, text) in [("last", &trainer.lines.last), ("low", &trainer.lines.low)] {
                read(text.as_deref().unwrap_or_default(), Elsewhere, &|| site("lines").key(key));
            }
        }
    }
    for id in context.world.action_ids() {
        if let Action::Say { text, .. } | Action::Ask { text, .. } = context.world.action(id).source {
            read(text, InBox, &|| context.action_site(id).key("text"));
        }
    }
    if let Some(intro) = &city.intro {
        read(&intro.speech, InBox, &|| Site::default().key("intro"));
    }
    for (index, step) in StepId::enumerate(&city.story) {
        read(&step.name, Elsewhere, &|| step_site(index).key("name"));
        read(step.goal.as_deref().unwrap_or_default(), Elsewhere, &|| step_site(index).key("goal"));
        read(&step.blocked, InBox, &|| step_site(index).key("blocked"));
    }
    for (index, quest) in city.quests.iter().enumerate() {
        read(&quest.name, Elsewhere, &|| quest_site(index).key("name"));
    }
    for (index, map) in MapId::enumerate(&city.maps) {
        read(&map.name, Elsewhere, &|| Site::map(index).key("name"));
    }
}

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    each_text(context, |text, shown, site| {
        if let Some(note) = text.lines().find_map(author_note) {
            let message = format!("players will read the placeholder {}", quoted(note));
            let help = "write the real text, and keep notes in a `//` comment";
            found.push(Finding::new(Code::Placeholder, site(), message).help(help));
        } else if let Some(variable) = variable(text) {
            let message = format!("players will read {} as it is written", quoted(variable));
            let help = "DreamMist fills nothing into a text, not even the player's name; reword it";
            found.push(Finding::new(Code::Placeholder, site(), message).help(help));
        }
        if let Some((width, word)) =
            widest_word(text).filter(|own| shown == Shown::InBox && own.0 > PHONE_BOX)
        {
            let screen = if width > WIDEST_BOX { "on every screen" } else { "on a phone" };
            let message = format!("{} runs out of the text box {screen}", quoted(word));
            let help = "the box never breaks a word; put in a space or a hyphen about every 25 letters";
            found.push(Finding::new(Code::LongWord, site(), message).help(help));
        }
    });
}

pub fn long_pages(context: &Context, found: &mut Vec<Finding>) {
    each_text(context, |text, shown, site| {
        let lines: Vec<_> = text.lines().collect();
        let pages = lines.split(|line| line.trim().is_empty());
        let longest = pages.map(|page| page.iter().map(|line| line.chars().count()).sum::<usize>()).max();
        if let Some(length) = longest.filter(|&length| shown == Shown::InBox && length > LONGEST_PAGE) {
            let message = format!("one page of this text has {length} characters");
            let help = "a page reads best with a sentence or two; neighbouring strings are pages";
            found.push(Finding::new(Code::LongPage, site(), message).help(help));
        }
    });
}

/// What people type for a whole text that they have yet to write.
const STAND_INS: [&str; 14] = [
    "placeholder",
    "placeholder text",
    "text here",
    "text goes here",
    "dialogue here",
    "dialogue goes here",
    "sample text",
    "dummy text",
    "asdf",
    "todo",
    "tba",
    "tbd",
    "wip",
    "xxx",
];
/// What marks a text as unwritten wherever it stands, in capitals or not.
const MARKERS: [&str; 4] = ["lorem ipsum", "fixme", "[insert ", "<insert "];
/// The same, at the start of a line only.
const OPENERS: [&str; 4] = ["todo:", "tbd:", "wip:", "xxx "];

/// The words by which a line shows that it is still to be written.
fn author_note(line: &str) -> Option<&str> {
    let bare = line.trim_matches(|letter: char| !letter.is_alphanumeric());
    let folded = line.to_ascii_lowercase();
    let is_stand_in = STAND_INS.iter().any(|own| own.eq_ignore_ascii_case(bare));
    // A sentence of Spanish may be the one word "Todo".
    if is_stand_in && (bare != "Todo" || line == bare) {
        return Some(bare);
    }
    if let Some((start, marker)) = MARKERS.iter().find_map(|own| Some((folded.find(own)?, own))) {
        let bracketed = line[start..].find([']', '>']).filter(|_| marker.ends_with(' '));
        return Some(&line[start..start + bracketed.map_or(marker.len(), |end| end + 1)]);
    }
    let begins = |own: &&&str| bare.get(..own.len()).is_some_and(|start| start.eq_ignore_ascii_case(own));
    if let Some(opener) = OPENERS.iter().find(begins) {
        return Some(&bare[..opener.len() - 1]);
    }
    // A line in capitals may have the Spanish word "todo".
    let is_shouted = || !line.contains(char::is_lowercase) && !line.contains("TODO:");
    let mut words = line.split(|letter: char| !letter.is_alphanumeric());
    words.find(|&word| matches!(word, "TBD" | "PLACEHOLDER") || word == "TODO" && !is_shouted())
}

/// What other games would fill in: any name in braces, or that of the player or the rival in brackets.
fn variable(text: &str) -> Option<&str> {
    text.match_indices(['{', '<', '[']).find_map(|(start, opening)| {
        let inner = &text[start + 1..];
        let length =
            inner.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_ ".contains(byte)).count();
        let name = inner[..length].replace(['_', ' '], "").to_ascii_lowercase();
        let is_name = ["player", "playername", "name", "rival", "rivalname"].contains(&&*name)
            || opening == "{" && length > 0 && !inner[..length].trim().contains(' ');
        (is_name && inner[length..].starts_with(['}', '>', ']'])).then(|| &text[start..start + length + 2])
    })
}

/// Scripts from Hebrew on are not measured. The font lacks them, and many wrap without spaces.
fn widest_word(text: &str) -> Option<(usize, &str)> {
    let pieces = text.split(|letter: char| letter.is_whitespace() || letter >= '\u{590}');
    let words = pieces.flat_map(|piece| piece.split_inclusive(['-', '?', '\u{ad}']));
    words.map(|word| (word.chars().map(|letter| advance(letter) + LETTER_SPACING).sum(), word)).max()
}
