//! Links each use of a stamp to the stamp, and cuts the links that would never end or grow too large.

use std::mem;

use super::error::NameError;
use super::{Body, Game, Item};
use crate::ast::values::NameKind;
use crate::ast::{Keyword, Statement, key};
use crate::diagnostic::Diagnostic;

pub const DEEPEST: usize = 32;
/// Statements that come from stamps, with each use counted once.
pub const MOST_STATEMENTS: usize = 200_000;

#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    UnderWay,
    Done { statements: usize, depth: usize },
}

struct Linker<'g, 'a> {
    game: &'g mut Game<'a>,
    visits: Vec<Visit>,
    /// The stamps that are being visited, outermost first.
    chain: Vec<usize>,
    innermost_first: Vec<usize>,
    statements: usize,
    has_refused: bool,
    report: &'g mut Vec<Diagnostic>,
}

/// Returns the stamps in an order where each comes after those that it uses.
pub fn link(game: &mut Game, report: &mut Vec<Diagnostic>) -> Vec<usize> {
    let visits = vec![Visit::NotYet; game.stamps.len()];
    let mut linker = Linker {
        game,
        visits,
        chain: Vec::new(),
        innermost_first: Vec::new(),
        statements: 0,
        has_refused: false,
        report,
    };
    for stamp in 0..linker.visits.len() {
        linker.visit(stamp);
    }
    for map in 0..linker.game.maps.len() {
        let mut items = mem::take(&mut linker.game.maps[map].body.items);
        linker.link_items(&mut items);
        linker.game.maps[map].body.items = items;
    }
    linker.innermost_first
}

impl<'a> Linker<'_, 'a> {
    fn visit(&mut self, stamp: usize) {
        if !matches!(self.visits[stamp], Visit::NotYet) {
            return;
        }
        self.visits[stamp] = Visit::UnderWay;
        self.chain.push(stamp);
        let mut items = mem::take(&mut self.game.stamps[stamp].items);
        self.visits[stamp] = self.link_items(&mut items);
        self.game.stamps[stamp].items = items;
        self.chain.pop();
        self.innermost_first.push(stamp);
    }

    /// The instance that a use has for itself, or else the stamp that it names.
    fn stamp_of(&mut self, user: &'a Statement) -> Option<usize> {
        if user.keyword != Keyword::UseStamp {
            return None;
        }
        let Some(instance) = &user.expansion else {
            return self.game.find(NameKind::Stamp, &user.value(key::OfStamp)?.value);
        };
        self.game.stamps.push(Body::new(instance, self.report));
        self.visits.push(Visit::NotYet);
        Some(self.visits.len() - 1)
    }

    fn link_items(&mut self, items: &mut [Item<'a>]) -> Visit {
        let (mut all_statements, mut deepest) = (items.len(), 0);
        for item in items {
            let user = item.statement.brush();
            let Some(stamp) = self.stamp_of(user) else { continue };
            let span = user.value(key::OfStamp).map_or(user.head, |name| name.span);
            if self.chain.len() <= DEEPEST {
                self.visit(stamp);
            }
            match self.visits[stamp] {
                Visit::Done { statements, depth }
                    if depth <= DEEPEST && self.statements + statements <= MOST_STATEMENTS =>
                {
                    self.statements += statements;
                    all_statements += statements;
                    deepest = deepest.max(depth);
                    // A stamp with parameters is only followed to find circles, unless it has been given arguments.
                    let is_usable =
                        user.expansion.is_some() || !self.game.stamps[stamp].statement.is_template();
                    item.stamp = is_usable.then_some(stamp);
                }
                Visit::UnderWay => {
                    let circle = self.chain.iter().skip_while(|&&outer| outer != stamp).chain([&stamp]);
                    let names =
                        circle.filter_map(|&stamp| self.game.stamps[stamp].statement.value(key::Name));
                    self.report.push(NameError::RecursiveStamp { circle: names.cloned().collect() }.at(span));
                }
                _ if self.has_refused => {}
                _ => {
                    self.has_refused = true;
                    self.report.push(NameError::StampsTooLarge.at(span));
                }
            }
        }
        Visit::Done { statements: all_statements, depth: deepest + 1 }
    }
}
