//! A statement that stands for one object of the city, and may have `extra`s.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::Draft;
use super::files::Attachments;
use super::node::{self, Node};
use crate::ast::{Field, Keyword};
use crate::city::{Extra, FieldPath, Json};

/// Each option is given with the field of the JSON that it sets. It is left out if the statement does not
/// take it, or if an `extra` sets that field: editing it would then do nothing.
pub struct Declaration<'a> {
    keyword: Keyword,
    /// Its keyword, arguments and place.
    head: String,
    extras: BTreeMap<&'a str, &'a Json>,
    brief: Vec<String>,
    /// The options that take a line each, if there is a block.
    long: Vec<Node>,
    /// If not all fields are wanted, those that are.
    only: Option<&'a [String]>,
}

impl<'a> Draft<'a> {
    /// `own` holds the fields of the object that the model has no place for.
    pub fn declare(
        &self,
        keyword: Keyword,
        arguments: &str,
        object: &FieldPath,
        own: &'a Extra,
    ) -> Declaration<'a> {
        let extras = own.iter().chain(self.corrections.extras(object).into_iter().flatten());
        Declaration {
            keyword,
            head: format!("{} {arguments}", keyword.word()),
            extras: extras.map(|(field, json)| (field.as_str(), json)).collect(),
            brief: Vec::new(),
            long: Vec::new(),
            only: None,
        }
    }
}

impl<'a> Declaration<'a> {
    pub fn only(mut self, fields: &'a [String]) -> Self {
        self.extras.retain(|field, _| fields.iter().any(|wanted| wanted == field));
        Self { only: Some(fields), ..self }
    }

    /// Each option as a line of its own, without the statement.
    pub fn into_options(self, files: &mut Attachments) -> Vec<Node> {
        let extras = self.extras.iter().map(|(field, json)| files.extra("", field, json));
        self.brief.into_iter().map(Node::new).chain(self.long).chain(extras).collect()
    }

    pub fn is_overridden(&self, sets: &str) -> bool {
        self.extras.contains_key(sets)
    }

    fn takes(&self, option: Field, sets: &str) -> bool {
        let is_wanted = self.only.is_none_or(|fields| fields.iter().any(|field| field == sets));
        is_wanted && option.row().on.has(self.keyword) && !self.is_overridden(sets)
    }

    pub fn flag(&mut self, sets: &str, option: Field, is_set: bool) {
        self.brief.extend((is_set && self.takes(option, sets)).then(|| option.word().into()));
    }

    pub fn brief(&mut self, sets: &str, option: Field, value: Option<impl Display>) {
        let value = value.filter(|_| self.takes(option, sets));
        self.brief.extend(value.map(|value| format!("{} {value}", option.word())));
    }

    pub fn line(&mut self, sets: &str, option: Field, value: Option<impl Display>) {
        self.node(sets, option, value.map(|value| Node::new(format!("{} {value}", option.word()))));
    }

    /// An empty text is left out.
    pub fn text(&mut self, sets: &str, option: Field, text: Option<&String>) {
        let text = text.filter(|text| !text.is_empty());
        self.node(sets, option, text.map(|text| Node::new(option.word()).saying(text)));
    }

    pub fn node(&mut self, sets: &str, option: Field, node: Option<Node>) {
        self.long.extend(node.filter(|_| self.takes(option, sets)));
    }

    fn first_line(&self) -> String {
        self.brief.iter().fold(self.head.clone(), |line, option| line + " " + option)
    }

    /// `owner` names the files of its large `extra`s, and `depth` is how many blocks it stands in.
    pub fn finish(mut self, content: Vec<Node>, owner: &str, depth: usize, files: &mut Attachments) -> Node {
        self.long.extend(self.extras.iter().map(|(field, json)| files.extra(owner, field, json)));
        let mut first_line = self.first_line();
        if let Some(say) = self.sign_text() {
            return say.reworded(first_line);
        }
        if content.is_empty()
            && let Some(line) = self.on_one_line(&first_line).filter(|line| node::fits(line, depth))
        {
            return Node::new(line);
        }
        if !node::fits(&format!("{first_line} {{"), depth) {
            self.long.splice(..0, self.brief.into_iter().map(Node::new));
            first_line = self.head;
        }
        match node::paragraphs([self.long, content]) {
            block if block.is_empty() => Node::new(first_line),
            block => Node::new(first_line).holding(block),
        }
    }

    /// Takes the `say` of a sign that has no more to it, which needs neither that word nor a block.
    fn sign_text(&mut self) -> Option<Node> {
        let has_other_text = self.brief.iter().any(|option| option.ends_with('"'));
        let is_plain = self.keyword == Keyword::Sign && self.long.len() == 1 && !has_other_text;
        self.long.pop_if(|only| is_plain && only.has_words(Field::Say.word()))
    }

    fn on_one_line(&self, first_line: &str) -> Option<String> {
        match &self.long[..] {
            [] => Some(first_line.into()),
            [only] => Some(format!("{first_line} {}", only.line()?)),
            _ => None,
        }
    }
}
