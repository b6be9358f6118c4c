//! `mistc preview` and `mistc graph`. Both show what there is of a game with errors.

use std::io::{self, Write};
use std::path::Path;

use super::arguments::{Overlay, Preview};
use super::session::{Session, is_standard};
use super::{Status, art, destination, names, output, seeds};
use crate::analysis::Analysis;
use crate::check::context::Context;
use crate::diagnostic::{all_of, quoted};
use crate::os;
use crate::preview::{Moment, Overlays, Picture, Selection, Sheets, graph, png, svg, text};
use crate::seal;

#[derive(Clone, Copy)]
enum Form {
    Text,
    Png,
    Svg,
    Page,
}

pub fn preview(
    session: &Session,
    Preview { file, map, after, output: out, art: folder, no_art, show: shown, seeds }: &Preview,
) -> Result<Status, String> {
    let out = out.as_deref().unwrap_or(Path::new("-"));
    let form = match out.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        None | Some("txt") => Form::Text,
        Some("png") => Form::Png,
        Some("svg") => Form::Svg,
        Some("html" | "htm") => Form::Page,
        Some(_) => return Err("a preview is a `.png`, `.svg`, `.html` or `.txt` file".into()),
    };
    let seal = match form {
        Form::Text => seal::Form::Text,
        Form::Png => seal::Form::Png,
        Form::Svg | Form::Page => seal::Form::Markup,
    };
    show(session, file, (out, seal), |analysis, context| {
        let map = map.as_deref().map(|name| names::map(context, name)).transpose()?;
        let after = after.as_deref().map(|name| names::moment(context, name)).transpose()?;
        let variants = match (map, seeds) {
            (Some(map), Some(seeds)) => {
                seeds::variants(session, file, &context.labels.maps[map], seeds.clone())?
            }
            _ => Vec::new(),
        };
        let contexts: Vec<_> = variants.iter().map(|variant| variant.analysis.context()).collect();
        let used = contexts.iter().chain([context]).flat_map(|own| Sheets::used_by(own.city)).collect();
        let loaded = match (form, folder) {
            (Form::Text, _) => None,
            (_, Some(folder)) => Some(art::from_folder(folder, used)?),
            (_, None) => (!no_art).then(|| art::from_cache(used)).transpose()?,
        };
        if let Some(loaded) = loaded.as_ref().filter(|loaded| !loaded.missing.is_empty()) {
            let names = all_of(loaded.missing.iter().map(|name| quoted(name)));
            session
                .remark(&format!("the art lacks {names}, so mistc's own drawings stand in for those tiles"));
        }
        let overlays = Overlays {
            collision: shown.contains(&Overlay::Collision),
            hidden: shown.contains(&Overlay::Hidden),
            rulers: shown.contains(&Overlay::Rulers),
            daylight: shown.contains(&Overlay::Daylight),
        };
        let selection = Selection {
            sheets: loaded.as_ref().map_or(Sheets::NONE, |loaded| &loaded.sheets),
            context,
            map,
            moment: after.map(|step| Moment::after(context, step)),
            after: after.flatten(),
        };
        let sheet = contexts
            .iter()
            .zip(&variants)
            .map(|(context, variant)| (Selection { context, moment: None, ..selection }, &variant.caption));
        let sheet: Vec<_> = sheet.collect();
        let picture = || {
            if sheet.is_empty() {
                Picture::of(&selection, overlays)
            } else {
                Picture::contact_sheet(selection.sheets, &sheet, overlays)
            }
        };
        let (mut bytes, is_colored) = (Vec::new(), session.colors_stdout && is_standard(out));
        match form {
            Form::Text if sheet.is_empty() => bytes = text::render(&selection, is_colored).into(),
            Form::Text => {
                for (selection, [seed, figures]) in &sheet {
                    bytes.extend(
                        format!("{seed}\n{figures}\n{}\n", text::render(selection, is_colored)).bytes(),
                    );
                }
            }
            Form::Png => png::write(&picture(), &mut bytes).map_err(|cause| cause.to_string())?,
            Form::Svg => bytes = svg::render(&picture()).into(),
            Form::Page if !sheet.is_empty() => {
                return Err("`--seeds` gives a `.png`, `.svg` or `.txt` file".into());
            }
            Form::Page => {
                let routes = analysis.routes(analysis.verdict, &session.settings, false);
                bytes = analysis.page(&selection, &analysis.to_report(), &routes).to_html(&os::page()).into();
            }
        }
        Ok(bytes)
    })
}

pub fn graph(session: &Session, file: &Path, of_maps: bool, out: Option<&Path>) -> Result<Status, String> {
    let draw = if of_maps { graph::of_maps } else { graph::of_story };
    show(session, file, (out.unwrap_or(Path::new("-")), seal::Form::Mermaid), |_, context| {
        Ok(draw(context).into())
    })
}

fn show(
    session: &Session,
    file: &Path,
    (out, form): (&Path, seal::Form),
    draw: impl Fn(&Analysis, &Context) -> Result<Vec<u8>, String>,
) -> Result<Status, String> {
    if is_standard(out) {
        session.claim_stdout("this")?;
    }
    let mut analysis = session.analyze(file)?;
    let context = analysis.context();
    if !context.world.is_playable() {
        let status = session.report(&analysis);
        session.remark(if analysis.city.maps.is_empty() {
            "there is no city to show"
        } else {
            "this city is too large to show"
        });
        return Ok(status.max(Status::InputHasErrors));
    }
    let bytes = draw(&analysis, &context).inspect_err(|_| _ = session.report(&analysis))?;
    Ok(deliver(session, &mut analysis, out, &bytes, form))
}

/// Writes what was made of a game, and reports on both.
pub fn deliver(
    session: &Session,
    analysis: &mut Analysis,
    out: &Path,
    bytes: &[u8],
    form: seal::Form,
) -> Status {
    let written = write(analysis, out, bytes, form);
    match &written {
        Err(cause) if output::reader_has_left(cause) => return Status::Trouble,
        Err(cause) => analysis.could_not_write(out, cause),
        Ok(()) => {}
    }
    let status = session.report(analysis);
    if written.is_ok() && !is_standard(out) {
        session.remark(&format!("wrote {}", out.display()));
    }
    status
}

/// Only a file needs a seal, by which the next run knows it.
pub(super) fn write(game: &mut Analysis, out: &Path, bytes: &[u8], form: seal::Form) -> io::Result<()> {
    let sealed = |file: &mut dyn Write| file.write_all(&form.seal(bytes.to_vec()));
    let Some(pending) = destination::prepare(out, game, sealed)? else {
        return destination::stream(out, |out| out.write_all(bytes));
    };
    game.notes.extend(pending.put_in_place()?);
    Ok(())
}
