//! Statements as text, laid out in the one style.

/// How long a line may get where there is a choice.
const WIDTH: usize = 110;
pub const INDENT: &str = "  ";

/// A statement, or an option on a line of its own. With no words it is an empty line.
#[derive(Default)]
pub struct Node {
    words: String,
    /// The strings that end its first line. Each takes a line if they do not fit on one.
    pages: Vec<String>,
    block: Option<Vec<Node>>,
    /// What follows its block on the same line.
    sequel: Option<Box<Node>>,
}

impl Node {
    pub fn new(words: impl Into<String>) -> Self {
        Self { words: words.into(), ..Self::default() }
    }

    pub fn saying(self, text: &str) -> Self {
        Self { pages: text.split("\n\n").map(super::literals::string).collect(), ..self }
    }

    pub fn holding(self, block: Vec<Self>) -> Self {
        Self { block: Some(block), ..self }
    }

    /// Gives it an `else`, which is an `if` or a block with no words.
    pub fn otherwise(self, branch: Self) -> Self {
        let words = format!("else {}", branch.words).trim_end().into();
        Self { sequel: Some(Box::new(branch.reworded(words))), ..self }
    }

    pub fn has_words(&self, words: &str) -> bool {
        self.words == words
    }

    pub fn reworded(self, words: String) -> Self {
        Self { words, ..self }
    }

    /// The text of one that has no block, on one line.
    pub fn line(&self) -> Option<String> {
        self.block.is_none().then(|| self.head(" "))
    }

    fn head(&self, between_pages: &str) -> String {
        if self.pages.is_empty() {
            return self.words.clone();
        }
        format!("{} {}", self.words, self.pages.join(between_pages))
    }

    fn write(&self, depth: usize, out: &mut String) {
        let head = self.head(" ");
        let is_kept = self.pages.len() < 2 || fits(&head, depth);
        out.push_str(&if is_kept { head } else { self.head(&format!("\n{}", INDENT.repeat(depth + 1))) });
        match self.block.as_deref() {
            None => {}
            Some([]) => out.push_str(" {}"),
            Some(block) => {
                out.push_str(" {\n");
                write_lines(block, depth + 1, out);
                out.extend([&INDENT.repeat(depth), "}"]);
            }
        }
        if let Some(sequel) = &self.sequel {
            out.push(' ');
            sequel.write(depth, out);
        }
    }
}

pub fn fits(line: &str, depth: usize) -> bool {
    depth * INDENT.len() + line.chars().count() <= WIDTH
}

/// Puts an empty line between the groups that are not empty.
pub fn paragraphs(groups: impl IntoIterator<Item = Vec<Node>>) -> Vec<Node> {
    let mut nodes = Vec::new();
    for group in groups.into_iter().filter(|group| !group.is_empty()) {
        nodes.extend((!nodes.is_empty()).then(Node::default));
        nodes.extend(group);
    }
    nodes
}

pub fn text(nodes: &[Node]) -> String {
    let mut text = String::new();
    write_lines(nodes, 0, &mut text);
    text
}

fn write_lines(nodes: &[Node], depth: usize, out: &mut String) {
    for node in nodes {
        if !node.words.is_empty() {
            out.push_str(&INDENT.repeat(depth));
            node.write(depth, out);
        }
        out.push('\n');
    }
}
