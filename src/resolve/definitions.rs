//! Values and cutscenes that lead back to themselves, and values that hide someone.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::Game;
use super::error::NameError;
use crate::ast::values::{Constant, NameKind};
use crate::ast::{Bound, key};
use crate::diagnostic::Diagnostic;

pub fn check(game: &Game, bound: &Bound, report: &mut Vec<Diagnostic>) {
    if !game.definitions.is_empty() {
        circles(game, bound, report);
        hidden_speakers(game, report);
    }
}

fn circles(game: &Game, bound: &Bound, report: &mut Vec<Diagnostic>) {
    let mut graph = DiGraph::new();
    let nodes: Vec<_> = game.definitions.iter().map(|&definition| graph.add_node(definition)).collect();
    let mut in_order: Vec<_> = game.definitions.iter().map(|definition| definition.span).zip(0..).collect();
    in_order.sort();
    for reference in
        bound.references.iter().filter(|own| matches!(own.kind, NameKind::Value | NameKind::Cutscene))
    {
        let span = reference.name.span;
        let user = in_order[..in_order.partition_point(|(own, _)| own.before() <= span.before())].last();
        if let Some(&(_, user)) = user.filter(|(own, _)| own.contains(span))
            && let Some(used) = game.find(reference.kind, &reference.name.value)
        {
            graph.add_edge(nodes[user], nodes[used], span);
        }
    }
    for mut circle in kosaraju_scc(&graph) {
        circle.sort();
        let mut uses = graph.edges(circle[0]).filter(|edge| circle.binary_search(&edge.target()).is_ok());
        if let Some(edge) = uses.next() {
            let members = circle.iter().filter_map(|&node| graph[node].name().cloned()).collect();
            report.push(NameError::Circular { members }.at(*edge.weight()));
        }
    }
}

/// `say NAME …` would take the name for a text.
fn hidden_speakers(game: &Game, report: &mut Vec<Diagnostic>) {
    let texts =
        game.definitions.iter().filter(|own| matches!(own.value(key::Constant), Some(Constant::Text(_))));
    let mut texts: FxHashMap<_, _> =
        texts.filter_map(|text| text.name().map(|name| (&name.value, name.span))).collect();
    let items = game.maps.iter().map(|map| &map.body).chain(&game.stamps).flat_map(|body| &body.items);
    for name in items.filter(|item| item.statement.keyword.is_thing()).flat_map(|item| item.names()) {
        if let Some(first) = texts.remove(&name.value) {
            report.push(NameError::Duplicate { noun: "text", name: name.value.clone(), first }.at(name.span));
        }
    }
}
