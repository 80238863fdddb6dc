//! Uploads, file arguments, and replies that come as files.

use axum::extract::{FromRequest, Multipart, Request};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::json;

use crate::support::{Answer, Client, Reply, USER, World, merged, tool};

const MB: usize = 1024 * 1024;
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\xff\r\n--\r\n";

async fn world_that_takes_files() -> World {
    let takes = |slug, body_type, whole| {
        let args = json!({"file": {"type": "string"}});
        let bindings = json!({"file": {"file": true, "whole": whole}});
        tool(slug, "POST /in", json!({"args": args, "bindings": bindings, "bodyType": body_type}))
    };
    World::with_tools([
        takes("ACME_PARTS", "multipart", false),
        takes("ACME_RAW", "binary", true),
        takes("ACME_JSON", "json", false),
    ])
    .await
}

async fn upload(client: &Client, field: &str, bytes: &[u8]) -> Reply {
    let head = format!(
        "--cut\r\nContent-Disposition: form-data; name=\"{field}\"; filename=\"../dot.png\"\r\n\
         Content-Type: image/png\r\n\r\n"
    );
    let request = client.request("POST", "/proxy/tools/upload");
    let request = request.header("content-type", "multipart/form-data; boundary=cut");
    Reply::of(request.body([head.as_bytes(), bytes, b"\r\n--cut--\r\n"].concat())).await
}

#[tokio::test]
async fn an_upload_arrives_unchanged_in_each_kind_of_body() {
    let world = world_that_takes_files().await;
    let file = upload(&world.token(json!({})).await, "file", PNG).await.expect(200);
    let file = file.has(json!({"name": "dot.png", "contentType": "image/png", "size": PNG.len()}));
    let send = async |tool| {
        world.call(tool, json!({"file": file["ref"]})).await.expect(200);
        world.upstream.take_one()
    };
    let raw = send("ACME_RAW").await;
    assert_eq!((raw.header("content-type"), &*raw.body), (Some("image/png"), PNG));
    assert_eq!(send("ACME_JSON").await.json(), json!({"file": BASE64_STANDARD.encode(PNG)}));

    let sent = send("ACME_PARTS").await;
    let mut request = Request::new(sent.body.into());
    *request.headers_mut() = sent.headers;
    let mut parts = Multipart::from_request(request, &()).await.unwrap();
    let part = parts.next_field().await.unwrap().unwrap();
    let about = [part.name(), part.file_name(), part.content_type()];
    assert_eq!(about, ["file", "dot.png", "image/png"].map(Some));
    assert_eq!(part.bytes().await.unwrap(), PNG);
}

#[tokio::test]
async fn a_ref_works_only_for_its_subject_and_goes_with_the_user() {
    let world = world_that_takes_files().await;
    let namesakes = upload(&world.agent(USER).await, "file", PNG).await.string("ref");
    let erased = upload(&world.token(json!({})).await, "file", PNG).await.string("ref");
    let is_on_disk = || world.gateway.files().iter().any(|path| path.ends_with(&erased));
    assert!(is_on_disk());
    world.project.delete(&format!("/api/v1/users?userId={USER}")).await.ok();
    assert!(!is_on_disk());
    world.connect(USER, "acme", json!({"token": "MARKER-again"})).await;
    for file in [&*namesakes, &erased, "../master.key", ""] {
        world.call("ACME_RAW", json!({"file": file})).await.error(404, "not_found");
    }
    world.upstream.assert_idle();
}

#[tokio::test]
async fn a_bad_upload_says_what_to_change() {
    let world = World::new().await;
    let agent = world.agent("bot").await;
    upload(&agent, "file", b"").await.agent_error(400, "invalid_request").mentions("empty");
    upload(&agent, "image", PNG).await.agent_error(400, "invalid_request").mentions("`file`");
    let oversized = upload(&agent, "file", &vec![0; 4 * MB]).await;
    oversized.agent_error(413, "too_large").mentions("/api/v1/files");
    for (changes, status, words) in [
        (json!({"size": 0}), 400, "empty"),
        (json!({"size": 50 * MB + 1}), 413, "50 MB"),
        (json!({"name": "a\r\nb"}), 400, "name"),
        (json!({"contentType": "a/b\r\nX: y"}), 400, "contentType"),
    ] {
        let file = merged(json!({"name": "a", "contentType": "a/b", "size": 1}), changes);
        agent.post("/api/v1/files", file).await.expect(status).mentions(words);
    }
}

#[tokio::test]
async fn an_upload_url_takes_the_announced_size_past_the_request_limit() {
    let (world, anyone) = (world_that_takes_files().await, Client::new(""));
    let bytes = PNG.repeat(5 * MB / PNG.len());
    let file = json!({"userId": USER, "name": "a", "contentType": "a/b", "size": bytes.len()});
    let file = world.project.post("/api/v1/files", file).await.ok();
    let (url, params) = (file.string("uploadUrl"), json!({"file": file["ref"]}));
    anyone.send_raw("PUT", &url, PNG).await.expect(400);
    world.call("ACME_RAW", params.clone()).await.expect(400).mentions("uploadUrl");
    anyone.send_raw("PUT", &url, bytes.clone()).await.ok();
    anyone.get(&url).await.expect(403);
    world.call("ACME_RAW", params).await.expect(200);
    assert!(world.upstream.take_one().body == bytes);
}

#[tokio::test]
async fn a_large_reply_is_an_attachment_behind_a_signed_url() {
    let (world, anyone) = (World::simple().await, Client::new(""));
    let page = "<p>".repeat(2 * MB + 1);
    world.upstream.on("/thing", Answer::bytes(200, "text/html", page.clone()));
    let reply = world.call("ACME_GET", json!({})).await.has(json!({"dataKind": "file"}));
    let url = reply["data"]["url"].as_str().unwrap();
    let file = anyone.get(url).await.expect(200);
    assert!(file.text == page);
    assert_eq!(file.headers["content-disposition"], "attachment");
    anyone.get(&url[..url.len() - 1]).await.expect(403);
    anyone.send_raw("PUT", url, "other").await.expect(403);
}
