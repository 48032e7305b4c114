//! The `liegeward` program.

mod cli;
mod jobs;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let cli::Cli { command, options } = cli::Cli::parse();
    match jobs::carry_out(command.unwrap_or(cli::Job::Play), &options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            jobs::remark(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
