//! Running the binary as a person would from a shell.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::NamedTempFile;

use super::PATIENCE;

/// The binary under test, with none of the developer's own `TOOLGATE_` or proxy settings.
pub fn toolgate() -> Command {
    let binary = std::env::var("TOOLGATE_BIN");
    let mut command = Command::new(binary.as_deref().unwrap_or(env!("CARGO_BIN_EXE_toolgate")));
    for (name, _) in std::env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        if upper.starts_with("TOOLGATE_") || upper.ends_with("_PROXY") {
            command.env_remove(name);
        }
    }
    command.stdin(Stdio::null());
    command
}

/// A command that has ended.
#[derive(Debug)]
pub struct Ran {
    command: String,
    success: bool,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Polls, so that the test's mocks go on answering, and kills a command that never ends.
    pub async fn of(mut command: Command, input: &str) -> Self {
        let files = [input, "", ""].map(|text| {
            let file = NamedTempFile::new().unwrap();
            fs::write(&file, text).unwrap();
            file
        });
        let [stdin, stdout, stderr] = files.each_ref().map(|file| file.reopen().unwrap());
        let mut process = command.stdin(stdin).stdout(stdout).stderr(stderr).spawn().unwrap();
        let deadline = Instant::now() + PATIENCE;
        while process.try_wait().unwrap().is_none() && Instant::now() < deadline {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        process.kill().unwrap();
        let status = process.wait().unwrap();
        let command = format!("{:?}", command.get_args().collect::<Vec<_>>());
        assert!(status.code().is_some(), "{command} did not end by itself");
        let [_, stdout, stderr] = files.map(|file| fs::read_to_string(file).unwrap());
        Self { command, success: status.success(), code: status.code(), stdout, stderr }
    }

    /// It succeeded, and printed `words`.
    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert!(self.success && self.stdout.contains(words), "expected {words:?} from {self:#?}");
        self
    }

    /// It succeeded, and printed nothing but JSON.
    #[track_caller]
    pub fn json(self) -> Value {
        assert!(self.success, "{self:#?}");
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{} printed {}", self.command, self.stdout))
    }

    /// It failed without a panic, and said `words` on standard error.
    #[track_caller]
    pub fn fails(self, words: &str) -> Self {
        let explained = self.stderr.contains(words) && !self.stderr.contains("panicked");
        assert!(!self.success && explained, "expected a failure with {words:?} from {self:#?}");
        self
    }
}
