use std::process::ExitCode;

use clap::Parser;
use toolgate::Cli;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> ExitCode {
    match Cli::parse().run().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", toolgate::printable(&format!("{error:#}")));
            toolgate::Exit::code_of(&error)
        }
    }
}
