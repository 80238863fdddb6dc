//! The `toolgate` binary: the local server, and commands that manage a local or a deployed gateway.

mod client;
mod commands;
mod documents;
mod exit;
mod output;
pub mod serve;
pub mod sqlite;

use clap::{CommandFactory, Parser, Subcommand};
use client::Client;
use commands::{
    approvals, audit, connections, doctor, executions, folder, grants, import, jobs, keys, migrate,
    plugins, rotate, settings, sign_in, tools, triggers, webhooks,
};
pub use exit::Exit;
pub use output::printable;

/// A tool gateway for AI agents
#[derive(Parser)]
#[command(version, after_help = exit::HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    client: Client,
}

#[derive(Subcommand)]
enum Command {
    /// Run the gateway on this machine
    Serve(serve::Serve),
    /// Turn an API description into a manifest, offline
    Import(import::Command),
    /// Apply, review and list plugins
    #[command(subcommand)]
    Plugins(plugins::Command),
    /// List and call tools
    #[command(subcommand)]
    Tools(tools::Command),
    /// Store, list and delete users' connections
    #[command(subcommand)]
    Connections(connections::Command),
    /// Let one user call with another's connection
    #[command(subcommand)]
    Grants(grants::Command),
    /// Make, list and revoke API keys
    #[command(subcommand)]
    Keys(keys::Command),
    /// See and decide calls that wait for a person
    #[command(subcommand)]
    Approvals(approvals::Command),
    /// Watch a user's account for new things
    #[command(subcommand)]
    Triggers(triggers::Command),
    /// Have events sent to your own programs
    #[command(subcommand)]
    Webhooks(webhooks::Command),
    /// Show the execution log, newest first
    Executions(executions::Command),
    /// List work that is not finished, or retry what has failed
    Jobs(jobs::Command),
    /// Show the gateway's settings, or change them
    Settings(settings::Command),
    /// Let people sign in through your identity provider
    #[command(subcommand)]
    SignIn(sign_in::Command),
    /// Show who changed what, newest first
    Audit(audit::Command),
    /// Make the gateway match a folder of manifests and settings
    Apply(folder::apply::Command),
    /// Write the gateway's plugins and settings to a folder
    Export(folder::export::Command),
    /// Move every secret under a new master key, while calls go on. If it is interrupted, run it again
    RotateKey,
    /// Rewrite the keys and plugins that an earlier release stored, while calls go on
    Migrate(migrate::Command),
    /// Check a gateway, and say what to fix
    Doctor,
    /// Print a completion script for your shell
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    pub async fn run(self) -> anyhow::Result<()> {
        match self.command {
            Command::Serve(serve) => serve.run().await,
            Command::Import(command) => command.run(&self.client),
            Command::Plugins(command) => command.run(&self.client).await,
            Command::Tools(command) => command.run(&self.client).await,
            Command::Connections(command) => command.run(&self.client).await,
            Command::Keys(command) => command.run(&self.client).await,
            Command::Approvals(command) => command.run(&self.client).await,
            Command::Triggers(command) => command.run(&self.client).await,
            Command::Webhooks(command) => command.run(&self.client).await,
            Command::Executions(command) => command.run(&self.client).await,
            Command::Jobs(command) => command.run(&self.client).await,
            Command::Settings(command) => command.run(&self.client).await,
            Command::Grants(command) => command.run(&self.client).await,
            Command::SignIn(command) => command.run(&self.client).await,
            Command::Audit(command) => command.run(&self.client).await,
            Command::Apply(command) => command.run(&self.client).await,
            Command::Export(command) => command.run(&self.client).await,
            Command::Migrate(command) => command.run(&self.client).await,
            Command::Doctor => doctor::run(&self.client).await,
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "toolgate", &mut script);
                output::print_own(&script)
            }
            Command::RotateKey => rotate::run(&self.client).await,
        }
    }
}
