//! What a bot does when it is short of a fare.

use super::bot::Bot;
use super::paths::Goal;
use crate::catalog::kit;
use crate::engine::{Input, Spot};

/// A fare that takes no longer than this to earn, from something that does not run out, is affordable.
const PATIENCE_IN_SECONDS: f64 = 600.0;
const MOST_SHIFTS: u32 = 100;

impl Bot<'_, '_> {
    /// Works for whoever pays, asks for rematches, or else fights a new trainer. Says whether it found any of these,
    /// and whether the first two soon brought the amount.
    pub fn earn(&mut self, amount: u32) -> (bool, bool) {
        let (home, start, blackouts) =
            (self.state.visit.spot(), self.hands.record.seconds, self.hands.record.blackouts);
        let mut has_earned = false;
        for _ in 0..MOST_SHIFTS {
            let money = self.state.save.money;
            if money >= amount || !self.work(home) && !self.rematch(home) || self.state.save.money <= money {
                break;
            }
            has_earned = true;
        }
        let is_soon = has_earned
            && self.state.save.money >= amount
            && self.hands.record.seconds - start <= PATIENCE_IN_SECONDS;
        (has_earned || self.go(Goal::Trainer, Some(home)) || self.hands.record.blackouts > blackouts, is_soon)
    }

    fn work(&mut self, home: Spot) -> bool {
        self.hands.is_agreeable = true;
        let has_worked = self.go(Goal::Job, Some(home));
        self.hands.is_agreeable = false;
        has_worked
    }

    fn rematch(&mut self, home: Spot) -> bool {
        if self.state.save.bag[kit::VS_SEEKER] == 0 {
            return false;
        }
        self.recover(home, true);
        for _ in self.state.save.steps..self.state.save.seeker_ready_at {
            self.go(Goal::Stroll, Some(home));
        }
        self.go(Goal::Veteran, Some(home)) && {
            self.press(Input::Use(kit::VS_SEEKER));
            self.press(Input::Talk);
            true
        }
    }
}
