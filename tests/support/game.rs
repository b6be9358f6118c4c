use std::fs;
use std::path::Path;

use mistc::{Analysis, Format, Input, MemoryLoader, Settings, analyze};
use serde_json::Value;

use super::{Folder, files_in, in_project};

/// The files of a game, each by its name and the main one first.
#[derive(Clone, Debug)]
pub struct Game {
    pub files: Vec<(String, String)>,
}

impl Game {
    pub fn new(source: &str) -> Self {
        Self::named("town.mist", source)
    }

    pub fn named(name: &str, text: &str) -> Self {
        Self { files: vec![(name.into(), text.into())] }
    }

    /// A lone file, or a folder whose main file is `main.mist`.
    pub fn read(path: &Path) -> Self {
        let (folder, paths) = match path.is_dir() {
            true => (path, files_in(path, "mist")),
            false => (path.parent().unwrap(), vec![path.into()]),
        };
        let name = |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
        let mut files: Vec<_> =
            paths.iter().map(|path| (name(path), fs::read_to_string(path).unwrap())).collect();
        files.sort_by_key(|(name, _)| name != "main.mist");
        Self { files }
    }

    pub fn lanternfall() -> Self {
        Self::read(&in_project("examples/lanternfall"))
    }

    pub fn wild_survey() -> Self {
        Self::read(&in_project("examples/wild_survey.mist"))
    }

    /// All but those two, which take too long to prove and to generate again and again.
    pub fn examples() -> Vec<Self> {
        let mut paths: Vec<_> =
            fs::read_dir(in_project("examples")).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_none_or(|extension| extension == "mist"));
        paths.retain(|path| !path.ends_with("lanternfall") && !path.ends_with("wild_survey.mist"));
        paths.sort();
        paths.iter().map(|path| Self::read(path)).collect()
    }

    pub fn main(&self) -> &str {
        &self.files[0].0
    }

    pub fn analyze_with(&self, settings: &Settings) -> Analysis {
        let mut loader = MemoryLoader::default();
        self.files.iter().for_each(|(name, text)| loader.insert(name, text.as_str()));
        analyze(Input::File(self.main().as_ref()), &loader, settings)
    }

    pub fn analyze(&self) -> Analysis {
        self.analyze_with(&Settings::default())
    }

    pub fn report_with(&self, settings: &Settings) -> Value {
        serde_json::from_str(&self.analyze_with(settings).report(Format::Json)).unwrap()
    }

    pub fn report(&self) -> Value {
        self.report_with(&Settings::default())
    }

    pub fn diagnostics(&self) -> Vec<Value> {
        self.report()["diagnostics"].as_array().unwrap().clone()
    }

    pub fn codes(&self) -> Vec<String> {
        self.diagnostics().iter().map(|found| found["code"].as_str().unwrap().into()).collect()
    }

    /// The city's JSON, even if its story cannot be finished, or else the report.
    pub fn compile(&self) -> Result<Vec<u8>, String> {
        let mut settings = Settings::default();
        for code in ["impossible_step", "story_cycle", "unfinishable"] {
            settings.allow(code).unwrap();
        }
        let (analysis, mut json) = (self.analyze_with(&settings), Vec::new());
        analysis.write_city(&mut json).map_err(|_| analysis.report(Format::Human))?;
        Ok(json)
    }

    pub fn city(&self) -> Value {
        serde_json::from_slice(&self.compile().unwrap_or_else(|report| panic!("{report}"))).unwrap()
    }

    pub fn saved(&self) -> Folder {
        self.files.iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text))
    }

    /// The game after `mistc fix`.
    pub fn fixed(&self) -> Self {
        self.fixed_with(&[])
    }

    pub fn fixed_with(&self, flags: &[&str]) -> Self {
        let folder = self.saved();
        folder.run(&[&["fix", self.main()], flags].concat());
        Self { files: self.files.iter().map(|(name, _)| (name.clone(), folder.text(name))).collect() }
    }

    /// Its source above its report, for a snapshot.
    pub fn shown_with(&self, settings: &Settings) -> String {
        let sources = self.files.iter().map(|(name, text)| format!("----- {name}\n{}\n", text.trim_end()));
        format!(
            "{}----- report\n{}",
            sources.collect::<String>(),
            self.analyze_with(settings).report(Format::Human)
        )
    }
}
