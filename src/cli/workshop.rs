//! Searches puzzles on all cores, and remembers them, so that an edit to one map solves only that map again.

use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, thread};

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxHashMap;

use super::STACK;
use crate::os;
use crate::prove::{PuzzleSurvey, Surveyor, Workshop};

/// Past this many the cache starts over. A game has a few dozen, and each edit of a puzzle adds a few.
const MOST_REMEMBERED: usize = 512;
/// Less work than this is done sooner than threads are started.
const WORTH_THREADS: u64 = 2_000_000;

pub struct Pool {
    shows_progress: bool,
    known: Mutex<FxHashMap<(Surveyor, u64), Arc<PuzzleSurvey>>>,
}

impl Pool {
    pub fn new(shows_progress: bool) -> Self {
        Self { shows_progress, known: Mutex::default() }
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Pool").finish_non_exhaustive()
    }
}

impl Workshop for Pool {
    fn survey(&self, puzzles: Vec<Surveyor>, budget: u64) -> Vec<Arc<PuzzleSurvey>> {
        let keys: Vec<_> = puzzles.into_iter().map(|puzzle| (puzzle, budget)).collect();
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let work = budget * keys.iter().filter(|key| !known.contains_key(key)).count() as u64;
        let bar = os::progress_bar(self.shows_progress, work, "searching puzzles {wide_bar} {percent}%");
        let survey = |key: &(Surveyor, u64)| {
            known.get(key).cloned().unwrap_or_else(|| Arc::new(key.0.survey(budget, &|work| bar.inc(work))))
        };
        let surveys: Vec<_> = if budget < WORTH_THREADS || work <= budget {
            keys.iter().map(survey).collect()
        } else {
            keys.par_iter().map(survey).collect()
        };
        bar.finish_and_clear();
        if known.len() > MOST_REMEMBERED {
            known.clear();
        }
        known.extend(keys.into_iter().zip(surveys.iter().cloned()));
        surveys
    }

    // Starting all of rayon's threads would take longer than a small game does.
    fn join(&self, own: &mut dyn FnMut(), beside: &(dyn Fn() + Sync)) {
        thread::scope(|scope| {
            let _ = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, beside);
            own();
        });
    }
}
