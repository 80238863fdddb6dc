//! The store's contract, on the table that `TOOLGATE_TABLE` names.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod suite;

async fn store() -> (toolgate_aws::DynamoStore, ()) {
    let table = std::env::var("TOOLGATE_TABLE")
        .expect("TOOLGATE_TABLE must name a table; tests/interop/run makes one");
    (toolgate_aws::DynamoStore::new(&toolgate_aws::sdk_config().await.unwrap(), table), ())
}
