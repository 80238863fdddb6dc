//! The AWS backends, and how a Lambda function starts.

pub mod backends;
mod bus;
mod dynamodb;
mod events;
mod http_client;
mod kms;
mod lambda;
mod s3;
mod worker;

pub use dynamodb::DynamoStore;
pub use events::serve_events;
pub use lambda::{sdk_config, serve};
pub use lambda_runtime::Error;
pub use worker::serve_jobs;

/// An SDK error with its causes, but not the raw response that its debug form would add.
fn describe(error: &dyn std::error::Error) -> String {
    std::iter::successors(Some(error), |error| error.source())
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(": ")
}
