//! Files, pipes and signals: nothing is lost, and sow behaves as other Unix tools do.
#![cfg(unix)]

mod encodings;
mod overwriting;
mod places;
mod playing;
#[cfg(target_os = "linux")]
mod signals;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use crate::common::{Ran, SOW};

const RULES: &str = "game \"Mine\"\nextends kalah\n";
const UNTIDY: &str = "GAME  \"Mine\"\nextends kalah\n";
const RECORD: &str = "[Variant \"abapa\"]\n\n1. F f\n";

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    #[track_caller]
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Hidden ones too.
    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A shell script, in which `sow` is the program under test.
    fn command(&self, script: &str) -> Command {
        let programs = std::path::Path::new(SOW).parent().unwrap().display();
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
        command
    }

    fn run(&self, script: &str) -> Ran {
        let output = self.command(script).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap_or(-1), stdout, stderr }
    }

    /// The script fails for this reason, and changes no file.
    #[track_caller]
    fn assert_refuses(&self, script: &str, cause: &str) {
        let contents = || self.names().into_iter().map(|name| (fs::read(self.path(&name)).ok(), name));
        let before: Vec<_> = contents().collect();
        let ran = self.run(script);
        assert!(ran.status > 0 && ran.stderr.contains(cause), "{script}: {ran:?}");
        assert!(contents().eq(before), "{script}");
    }
}
