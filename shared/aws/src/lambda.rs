//! Start-up: the environment that the stack sets, turned into a gateway.

use std::{sync::Arc, time::Duration};

use aws_config::{BehaviorVersion, SdkConfig, timeout::TimeoutConfig};
use toolgate_core::{Backends, Gateway, Options, egress::parse_net, limits};
use toolgate_http::{App, Route};

use crate::{DynamoStore, Error, kms::KmsKeys};

/// Serves API Gateway's events until Lambda ends the process.
pub async fn serve(routes: Vec<Route>) -> Result<(), Error> {
    let app = App { gateway: gateway().await? };
    lambda_http::run(toolgate_http::router(app, routes)).await
}

/// Short attempts, so that a stalled connection leaves time to try another.
pub async fn sdk_config() -> SdkConfig {
    let timeouts = TimeoutConfig::builder()
        .operation_attempt_timeout(Duration::from_secs(3))
        .operation_timeout(Duration::from_secs(8));
    aws_config::defaults(BehaviorVersion::latest()).timeout_config(timeouts.build()).load().await
}

async fn gateway() -> Result<Arc<Gateway>, Error> {
    toolgate_http::logging::start();
    let config = sdk_config().await;
    let backends = Backends {
        store: Arc::new(DynamoStore::new(&config, required("TOOLGATE_TABLE")?)),
        keys: Arc::new(KmsKeys::new(&config, required("TOOLGATE_KMS_KEY_ARN")?)),
    };
    let call_time = optional("TOOLGATE_TIMEOUT_MS")
        .map(|text| text.parse().map(Duration::from_millis))
        .transpose()?;
    let options = Options {
        admin_key_sha256: required("TOOLGATE_ADMIN_KEY_SHA256")?,
        allow_net: optional("TOOLGATE_ALLOW_NET")
            .iter()
            .flat_map(|list| list.split(','))
            .map(parse_net)
            .collect::<Result<_, _>>()?,
        call_time: call_time.unwrap_or(limits::CALL_TIME).min(limits::CALL_TIME),
    };
    Ok(Arc::new(Gateway::new(backends, options)))
}

fn optional(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

fn required(name: &str) -> Result<String, Error> {
    optional(name).ok_or_else(|| format!("{name} is not set").into())
}
