//! The sets of nodes within which a player can get from each to each, by Tarjan's algorithm.

use crate::play::graph::NodeId;

const UNSEEN: usize = usize::MAX;

/// Found on demand, for as long as the moves that count stay the same.
pub struct Components {
    /// For each node, its position in `members` once it has one.
    component: Vec<usize>,
    /// For each node, when it was first seen.
    number: Vec<usize>,
    /// A component comes after all that it leads to.
    pub members: Vec<Vec<NodeId>>,
}

impl Components {
    pub fn new(nodes: usize) -> Self {
        Self { component: vec![UNSEEN; nodes], number: vec![UNSEEN; nodes], members: Vec::new() }
    }

    pub fn clear(&mut self) {
        for node in self.members.drain(..).flatten() {
            (self.component[node], self.number[node]) = (UNSEEN, UNSEEN);
        }
    }

    pub fn of(&self, node: NodeId) -> Option<usize> {
        Some(self.component[node]).filter(|&component| component != UNSEEN)
    }

    /// Finds those of a node and of all that it leads to, and says how many nodes were new.
    pub fn explore<I: Iterator<Item = NodeId>>(&mut self, root: NodeId, next: impl Fn(NodeId) -> I) -> usize {
        let (mut seen, mut open) = (0, Vec::new());
        // Each node on the way down, with the earliest that it is known to lead back to.
        let mut path: Vec<(NodeId, usize, I)> = Vec::new();
        let mut entering = self.of(root).is_none().then_some(root);
        loop {
            if let Some(node) = entering.take() {
                self.number[node] = seen;
                path.push((node, seen, next(node)));
                open.push(node);
                seen += 1;
            }
            let Some((node, earliest, onwards)) = path.last_mut() else { return seen };
            match onwards.next() {
                Some(target) if self.number[target] == UNSEEN => entering = Some(target),
                Some(target) if self.component[target] == UNSEEN => {
                    *earliest = self.number[target].min(*earliest)
                }
                Some(_) => {}
                None => {
                    let (node, earliest) = (*node, *earliest);
                    path.pop();
                    if earliest == self.number[node] {
                        let members =
                            open.split_off(open.partition_point(|&other| self.number[other] < earliest));
                        members.iter().for_each(|&member| self.component[member] = self.members.len());
                        self.members.push(members);
                    } else if let Some((_, above, _)) = path.last_mut() {
                        *above = earliest.min(*above);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Components;

    #[test]
    fn circles_are_one_component_and_come_after_what_they_lead_to() {
        let edges: [&[usize]; 6] = [&[1], &[2, 3], &[0], &[4], &[3], &[0]];
        let mut components = Components::new(edges.len());
        assert_eq!(components.explore(0, |node| edges[node].iter().copied()), 5);
        assert_eq!(components.explore(5, |node| edges[node].iter().copied()), 1);
        assert_eq!(components.members, [vec![3, 4], vec![0, 1, 2], vec![5]]);
    }
}
