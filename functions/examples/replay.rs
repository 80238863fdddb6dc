//! A function that sends the requests in `STEPS` and does nothing else: what the benchmark's stubs
//! add to a cold start. It has no SDK, signs nothing and parses no reply.

use futures::future::try_join_all;
use lambda_http::{Error, Request, service_fn};

/// A method, a URL, headers and a body.
type Recorded = (String, String, Vec<(String, String)>, String);

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Error> {
    let steps: Vec<Vec<Recorded>> = serde_json::from_str(&std::env::var("STEPS")?)?;
    let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build()?;
    let send = async |(method, url, headers, body): &Recorded| {
        let request = client.request(method.parse()?, url).body(body.clone());
        let request = headers.iter().fold(request, |it, (name, value)| it.header(name, value));
        Ok::<_, Error>(request.send().await?.error_for_status()?.bytes().await?)
    };
    let (init, call) = steps.split_first().ok_or("STEPS is empty")?;
    try_join_all(init.iter().map(send)).await?;
    lambda_http::run(service_fn(async |_: Request| {
        for step in call {
            try_join_all(step.iter().map(send)).await?;
        }
        Ok::<_, Error>("ok")
    }))
    .await
}
