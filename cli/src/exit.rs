//! Exit codes that a script can act on.

use std::process::ExitCode;

pub const HELP: &str = "Exit codes: 0 done, 1 refused or failed, 2 wrong usage, 3 key refused, 4 \
                        gateway not reached, 5 upstream failed, 6 call waits for approval.";

#[derive(Clone, Copy, Debug)]
pub enum Exit {
    Failed = 1,
    KeyRefused = 3,
    NotReached = 4,
    Upstream = 5,
    Held = 6,
}

#[derive(Debug, thiserror::Error)]
#[error("{1}")]
struct Coded(Exit, String);

impl Exit {
    pub(crate) fn because(self, message: impl Into<String>) -> anyhow::Error {
        Coded(self, message.into()).into()
    }

    pub(crate) fn for_status(status: u16) -> Self {
        match status {
            401 | 403 => Self::KeyRefused,
            503 => Self::NotReached,
            502 | 504 => Self::Upstream,
            _ => Self::Failed,
        }
    }

    pub fn code_of(error: &anyhow::Error) -> ExitCode {
        (error.downcast_ref().map_or(Self::Failed, |Coded(exit, _)| *exit) as u8).into()
    }
}
