//! `mistc battle FILE TRAINER`

use std::path::PathBuf;

use clap::Args;

use super::playtest::{self, Dice};
use super::session::Session;
use super::{Status, names};
use crate::catalog::{Species, fold};
use crate::diagnostic::{Suggester, Verdict, quoted};
use crate::engine::Save;
use crate::playtest::{Options, Sparring};

/// How many whole games are played to learn what bots bring to a battle.
const RUNS_FOR_PARTIES: usize = 90;

#[derive(Args)]
pub struct Request {
    /// A .mist file, a city's .json or share code, or `-` for standard input
    file: PathBuf,
    /// Their name in the source, or their title
    trainer: String,
    /// Their map, if the name is used on several
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    /// Such as "torchic 12, lotad 10" [default: what the typical bot has by then]
    #[arg(long, value_name = "POKEMON")]
    party: Option<String>,
    #[command(flatten)]
    dice: Dice,
}

pub fn run(
    session: &Session,
    Request { file, trainer, map, party, dice }: &Request,
) -> Result<Status, String> {
    let (party, options) = (party.as_deref().map(read_party).transpose()?, dice.options());
    let analysis = session.analyze(file)?;
    if analysis.verdict == Verdict::NotRun {
        return Ok(session.report(&analysis).max(Status::InputHasErrors));
    }
    let context = analysis.context();
    let id = names::trainer(
        &context,
        trainer,
        map.as_deref().map(|name| names::map(&context, name)).transpose()?,
    )?;
    let sparring = match party {
        Some(party) => Sparring::with_party(&context, id, &party, options),
        None => playtest::play(session, &context, Options { runs: RUNS_FOR_PARTIES, ..options })
            .and_then(|playtest| Sparring::with_bots(&context, id, &playtest, options))
            .ok_or_else(|| format!("no bot gets to fight {}; give a `--party`", quoted(trainer)))?,
    };
    Ok(playtest::finish(session, &analysis, "battle", Some(&sparring), &sparring.to_text()))
}

fn read_party(text: &str) -> Result<Vec<(Species, u8)>, String> {
    let party: Vec<_> = text.split(',').map(|member| read_member(member.trim())).collect::<Result<_, _>>()?;
    if party.len() > Save::PARTY_SIZE { Err("a party has at most 6 Pokémon".into()) } else { Ok(party) }
}

fn read_member(text: &str) -> Result<(Species, u8), String> {
    let parts = text
        .rsplit_once(char::is_whitespace)
        .and_then(|(name, level)| Some((name.trim(), level.parse().ok()?)));
    let Some((name, level @ 1..=100)) = parts else {
        return Err(format!(
            "{} is not a species and a level from 1 to 100, such as `torchic 12`",
            quoted(text)
        ));
    };
    let species = Species::with_key(&name.to_lowercase().replace(['_', ' '], "-")).ok_or_else(|| {
        let known: Vec<_> = Species::all().map(|own| fold(own.key()).to_string()).collect();
        let guess = Suggester::default()
            .nearest(name, &known)
            .map(|guess| format!("; did you mean {}?", quoted(guess.best())));
        format!("there is no species called {}{}", quoted(name), guess.unwrap_or_default())
    })?;
    Ok((species, level))
}
