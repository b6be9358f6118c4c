//! Timing whole processes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fmt};

/// What one command takes.
pub struct Run {
    pub milliseconds: f64,
    megabytes: Option<f64>,
}

/// Up to 41 rounds, and fewer of what is slow, but at least three.
pub fn rounds() -> impl Iterator<Item = usize> {
    let start = Instant::now();
    (0..41).take_while(move |&round| round < 3 || start.elapsed().as_secs() < 4)
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Runs the commands in turns, so that all meet the same machine. Each must end with `exit_code`.
/// With no folder each run gets an empty one, and so never waits for the disk to let go of an earlier output.
pub fn side_by_side(commands: &[Vec<&str>], folder: Option<&Path>, exit_code: i32) -> Vec<Run> {
    let mut samples = vec![Vec::new(); commands.len()];
    for _ in rounds() {
        for (words, samples) in commands.iter().zip(&mut samples) {
            let (mut command, empty) = (bare_command(words[0]), tempfile::tempdir().unwrap());
            let folder = folder.unwrap_or(empty.path());
            command.args(&words[1..]).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
            let start = Instant::now();
            let status = command.status().unwrap();
            samples.push(start.elapsed().as_secs_f64() * 1000.0);
            assert_eq!(status.code(), Some(exit_code), "{words:?}");
        }
    }
    let run = |(words, samples): (&Vec<&str>, _)| Run {
        milliseconds: median(samples),
        megabytes: peak_memory(words, folder.unwrap_or(tempfile::tempdir().unwrap().path())),
    };
    commands.iter().zip(samples).map(run).collect()
}

/// A command that inherits only `PATH`. What else is set would be timed too: `NODE_EXTRA_CA_CERTS` can double
/// the time of a short script, and cargo's `LD_LIBRARY_PATH` slows the loader.
pub fn bare_command(program: &str) -> Command {
    let mut command = Command::new(program);
    // One at a time, since after `env_clear` the program is started by a slower `fork`.
    for (name, _) in env::vars_os().filter(|(name, _)| !name.eq_ignore_ascii_case("PATH")) {
        command.env_remove(name);
    }
    command
}

/// Needs GNU time.
fn peak_memory(words: &[&str], folder: &Path) -> Option<f64> {
    let output = bare_command("time").args(["-f", "%M"]).args(words).current_dir(folder).output().ok()?;
    let kilobytes: f64 = String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

/// Two cells of a table.
impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let memory = self.megabytes.map_or("unknown".into(), |megabytes| format!("{megabytes:.0} MB"));
        write!(out, "{:.1} ms | {memory}", self.milliseconds)
    }
}
