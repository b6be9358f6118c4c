//! Remembers plans, so that an editor does not search again for an edit elsewhere.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Outcome, Request, generate};

/// Enough for several games that are open at once.
const MOST_KEPT: usize = 256;

/// The latest comes last.
#[derive(Debug, Default)]
pub struct Memo(Mutex<Vec<(Request, Arc<Outcome>)>>);

impl Memo {
    pub fn generate(&self, request: &Request) -> Arc<Outcome> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept.iter().position(|(own, _)| own == request).map(|position| kept.remove(position));
        let (request, outcome) = known.unwrap_or_else(|| (request.clone(), Arc::new(generate(request))));
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        kept.push((request, Arc::clone(&outcome)));
        outcome
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::analysis::{Input, Settings, lower};
    use crate::source::MemoryLoader;

    #[test]
    fn only_an_edit_in_its_area_runs_a_generator_again() {
        let settings = Settings::default();
        let plan = |others: &str| {
            let source = format!("city town 30x20 {{ {others}; generate forest 0,0 20x20 }}");
            let input = Input::Text { name: "town.mist", bytes: source.as_bytes() };
            lower(input, &MemoryLoader::default(), &settings.clone());
            settings.memo.0.lock().unwrap().last().unwrap().1.clone()
        };
        let first = plan("flowers 25,5");
        assert!(Arc::ptr_eq(&first, &plan("house at 22,2; item potion at 25,9")));
        assert!(!Arc::ptr_eq(&first, &plan("flowers 5,5")));
    }
}
