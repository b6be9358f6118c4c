//! Boulders that a few pushes put in the player's own way, until they save and continue.

use super::Survey;
use crate::check::Finding;
use crate::diagnostic::Code;
use crate::engine::Spot;
use crate::prove::model::{ClassId, Doubt, Role};
use crate::prove::refine::{Prover, Setback};
use crate::prove::replay::Player;
use crate::prove::search::Plan;
use crate::prove::sokoban::{Destination, Puzzle};
use crate::prove::stuck::Mistake;

/// A jam that takes more pushes than this is the player's own doing.
const FEW_PUSHES: usize = 3;

impl Survey<'_, '_> {
    pub(super) fn jams(&self, prover: &mut Prover) -> Result<Vec<Finding>, Setback> {
        let mut found: Vec<Finding> = Vec::new();
        for origin in prover.model.puzzle_origins() {
            let is_told = |finding: &Finding| finding.site.map == Some(origin.map);
            if !found.iter().any(is_told) && !self.checked_as(&[Code::Softlock]).any(is_told) {
                found.extend(self.jam(prover, origin)?);
            }
        }
        Ok(found)
    }

    fn jam(&self, prover: &mut Prover, origin: Spot) -> Result<Option<Finding>, Setback> {
        let (world, budget) = (&self.context.world, prover.budget.moment());
        let destinations = Destination::all(world, origin.map);
        let jam_in = |puzzle: &Puzzle| puzzle.shortest_jam(&destinations, FEW_PUSHES, budget);
        if jam_in(&Puzzle::at_home(world, origin, &Default::default())).is_none() {
            return Ok(None);
        }
        let (model, reach) = (&mut prover.model, prover.reach.clone());
        let arcs: Vec<_> = model
            .arc_ids()
            .filter(|&id| {
                model.arc(id).label.doubt == Some(Doubt::Boulders(origin))
                    && model.arc(id).label.role == Role::Play
            })
            .collect();
        let mut domain = (*reach).clone();
        domain[ClassId::CLOSED] = Default::default();
        let plan = Plan::to_enter(model, domain.clone(), &arcs, &domain);
        let Some(way) = prover.carry_out(plan, Role::Play, &domain)? else { return Ok(None) };
        let mut player = Player::resume(&prover.model, way);
        let puzzle = player.puzzle(&world.boards[origin.map].doorways);
        let Some(inputs) = jam_in(&puzzle).and_then(|pushes| puzzle.presses(&pushes)) else {
            return Ok(None);
        };
        for input in inputs {
            player.press(input);
        }
        let outcome =
            format!("can go on in {} only by saving and continuing", self.context.map_name(origin.map));
        Ok(Some(Mistake::of(self.context, &player.into_legs()).finding(Code::Trap, &outcome)))
    }
}
