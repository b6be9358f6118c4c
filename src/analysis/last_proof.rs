//! Keeps a proof for as long as an author changes only what the game says and how it looks.

use std::cell::RefCell;
use std::sync::{Mutex, PoisonError};

use crate::catalog::{Layer, tiles};
use crate::check::context::Context;
use crate::check::{Finding, Site};
use crate::city::{Action, City, Labels, TILESETS};
use crate::diagnostic::{Code, Verdict};
use crate::prove::{self, Audience, Budget};

#[derive(Debug, Default)]
pub struct LastProof(Mutex<Option<Proof>>);

/// All that the prover was given, and what it made of that.
#[derive(Debug)]
struct Proof {
    city: City,
    labels: Labels,
    effort: u32,
    checked: Vec<(Code, Vec<Site>)>,
    /// Each finding of which it asked whether that would be shown, with the answer.
    silences: Vec<(Finding, bool)>,
    result: (Verdict, Vec<Finding>),
}

impl LastProof {
    /// What [`prove::prove`] gives. The prover sees only the skeleton, so nothing else can outdate its result.
    pub fn prove(&self, context: &Context, audience: Audience, budget: Budget) -> (Verdict, Vec<Finding>) {
        let (city, labels, effort) = (skeleton(context.city), context.labels, budget.effort());
        let checked = || {
            let summary = |finding: &Finding| (finding.code(), finding.sites().cloned().collect());
            (audience.checked)().iter().map(summary).collect::<Vec<_>>()
        };
        let still_holds = |proof: &&Proof| {
            (&proof.city, &proof.labels, proof.effort) == (&city, labels, effort)
                && proof.checked == checked()
                && proof
                    .silences
                    .iter()
                    .all(|(finding, was_silent)| (audience.is_silent)(finding) == *was_silent)
        };
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(proof) = last.as_ref().filter(still_holds) {
            return proof.result.clone();
        }
        let silences = RefCell::new(Vec::new());
        let is_silent = |finding: &Finding| {
            let is_silent = (audience.is_silent)(finding);
            silences.borrow_mut().push((finding.clone(), is_silent));
            is_silent
        };
        let audience = Audience { checked: &|| (audience.checked)(), is_silent: &is_silent };
        let result = prove::prove(&Context::new(&city, labels).with_effort(effort), audience, budget);
        let proof = Proof {
            city,
            labels: labels.clone(),
            effort,
            checked: checked(),
            silences: silences.take(),
            result,
        };
        last.insert(proof).result.clone()
    }
}

/// The same game with no words or tiles but those that a rule or a finding has a use for.
fn skeleton(city: &City) -> City {
    let mut city = city.clone();
    for map in &mut city.maps {
        map[Layer::Ground].replace(|tile| if tiles::is_water(tile) { tile } else { 0 });
        map.extra.remove(TILESETS);
        map[Layer::Decor].replace(|_| 0);
        for npc in &mut map.npcs {
            let defeat = npc.trainer.as_mut().map(|trainer| &mut trainer.defeat);
            let texts = [Some(&mut npc.dialogue), npc.story.locked.as_mut(), npc.story.done.as_mut(), defeat];
            texts.into_iter().flatten().for_each(hush);
            npc.script.iter_mut().for_each(|script| hush_all(&mut script.actions));
        }
        map.triggers.iter_mut().for_each(|trigger| hush_all(&mut trigger.actions));
    }
    for step in &mut city.story {
        step.goal.iter_mut().chain([&mut step.blocked]).for_each(hush);
    }
    city
}

/// Some rules ask whether there is a text at all.
fn hush(text: &mut String) {
    if !text.is_empty() {
        *text = "…".into();
    }
}

/// A question stays, since the way into a mistake quotes it.
fn hush_all(actions: &mut [Action]) {
    for action in actions {
        if let Action::Say { text, .. } = action {
            hush(text);
        } else if let Action::Ask { yes: first, no: second, .. }
        | Action::If { then: first, otherwise: second, .. } = action
        {
            hush_all(first);
            hush_all(second);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::analysis::{Input, Settings, analyze};
    use crate::diagnostic::Verdict;
    use crate::diagnostic::render::Format;
    use crate::source::MemoryLoader;

    const GAME: &str = r#"
step meet_ada goal "Find Ada"
city town 8x8 spawn 1,1 {
  person ada lass at 3,1 script { say "Hello."; ask "Stay?" { complete meet_ada } }
  person bo lass at 5,5 say "Hm."
}"#;

    fn report(source: &str, settings: &Settings) -> String {
        let input = Input::Text { name: "town.mist", bytes: source.as_bytes() };
        analyze(input, &MemoryLoader::default(), settings).report(Format::Json)
    }

    #[test]
    fn only_an_edit_of_words_or_looks_keeps_the_proof_and_none_changes_the_report() {
        for (old, new, is_kept) in [
            ("Hello.", "Well, hello there.", true),
            ("Hm.", "Hm, hm.", true),
            ("Find Ada", "Look for Ada", true),
            ("1,1 {", "1,1 {\n  path 0,3 8x2", true),
            ("Stay?", "Will you stay?", false),
            ("person ada", "person eve", false),
            ("script {", "script always {", false),
            ("1,1 {", "1,1 {\n  fence 0,3 8x1", false),
        ] {
            let (edited, mut settings) = (GAME.replace(old, new), Settings::default());
            settings.remember_proofs();
            assert!(report(GAME, &settings).contains("answers no here"));
            assert_eq!(report(&edited, &settings), report(&edited, &Settings::default()), "{new}");

            report(GAME, &settings);
            let last = settings.last_proof.clone().unwrap();
            last.0.lock().unwrap().as_mut().unwrap().result.0 = Verdict::NotRun;
            assert_eq!(report(&edited, &settings).contains("not_run"), is_kept, "{new}");
        }
    }
}
