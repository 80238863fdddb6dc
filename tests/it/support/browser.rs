//! As much of a browser as the connect pages need: one cookie, and forms.

use serde_json::{Value, json};
use url::form_urlencoded;

use super::{Client, Reply, merged};

/// A query or a form as a JSON object. No name may be repeated.
pub fn fields(text: &str) -> Value {
    let pairs = form_urlencoded::parse(text.as_bytes());
    let fields: Value = pairs.into_owned().collect();
    assert_eq!(fields.as_object().unwrap().len(), pairs.count(), "a name is repeated in {text}");
    fields
}

/// Follows no redirect by itself.
#[derive(Clone)]
pub struct Browser {
    http: Client,
    cookie: String,
}

impl Browser {
    pub fn new() -> Self {
        Self { http: Client::new(""), cookie: String::new() }
    }

    pub async fn open(&mut self, url: &str) -> Reply {
        let page = Reply::of(self.http.request("GET", url).header("cookie", &self.cookie)).await;
        if let Some(cookie) = page.headers.get("set-cookie") {
            self.cookie = cookie.to_str().unwrap().split(';').next().unwrap().to_owned();
        }
        page
    }

    /// Opens the page and submits its form with `typed`.
    pub async fn submit(&mut self, url: &str, typed: Value) -> Reply {
        let page = self.open(url).await.expect(200);
        let (_, rest) = page.text.split_once(r#"name="proof" value=""#).unwrap();
        self.post(url, merged(json!({"proof": rest.split('"').next()}), typed)).await
    }

    pub async fn post(&self, url: &str, form: Value) -> Reply {
        let pairs = form.as_object().unwrap().iter().map(|(k, v)| (k, v.as_str().unwrap()));
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        let request = self.http.request("POST", url).header("cookie", &self.cookie).body(body);
        Reply::of(request.header("content-type", "application/x-www-form-urlencoded")).await
    }

    /// Leaves a link's page for the provider, and returns the query of the authorize URL.
    pub async fn begin(&mut self, link: &str) -> Value {
        self.submit(link, json!({"method": "oauth2"})).await.redirect().1
    }

    /// Returns from the provider, which adds `outcome` to the state.
    pub async fn come_back(&mut self, asked: &Value, outcome: &str) -> Reply {
        let [uri, state] = ["redirect_uri", "state"].map(|name| asked[name].as_str().unwrap());
        self.open(&format!("{uri}?state={state}&{outcome}")).await
    }

    pub async fn sign_in(&mut self, link: &str) -> Reply {
        let asked = self.begin(link).await;
        self.come_back(&asked, "code=MARKER-code").await
    }
}

impl Reply {
    /// Where a 303 leads: the address, and its query.
    #[track_caller]
    pub fn redirect(self) -> (String, Value) {
        let reply = self.expect(303);
        let (address, query) = reply.headers["location"].to_str().unwrap().split_once('?').unwrap();
        (address.to_owned(), fields(query))
    }
}
