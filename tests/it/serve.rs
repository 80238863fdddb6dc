//! Starting and stopping `toolgate serve`, and its demo.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::{Client, Gateway, Options, Ran, Reply, Upstream, toolgate};

/// Sends what a shell would make of a `curl` line. It knows only `-s`, `-H` and `-d`.
async fn replay(gateway: &Gateway, line: &str) -> Reply {
    let pieces = line.split('\'').enumerate();
    let mut words = pieces.flat_map(|(n, piece)| match n % 2 {
        0 => piece.split_whitespace().collect(),
        _ => vec![piece],
    });
    assert_eq!(words.next(), Some("curl"));
    let (mut path, mut headers, mut body) = (None, Vec::new(), None);
    while let Some(word) = words.next() {
        match word {
            "-s" => {}
            "-H" => headers.push(words.next().unwrap().split_once(": ").unwrap()),
            "-d" => body = words.next(),
            _ => {
                path = Some(
                    word.strip_prefix(&gateway.url).unwrap_or_else(|| panic!("{word} in {line}")),
                )
            }
        }
    }
    if !headers.iter().any(|(name, _)| name.eq_ignore_ascii_case("content-type")) {
        headers.push(("content-type", "application/x-www-form-urlencoded"));
    }
    let request =
        Client::new(&gateway.url).request("POST", path.unwrap()).body(body.unwrap().to_owned());
    Reply::of(
        headers.into_iter().fold(request, |request, (name, value)| request.header(name, value)),
    )
    .await
}

#[tokio::test]
async fn the_demos_curl_line_works_with_no_settings_and_again_after_a_restart() {
    let options =
        Options { allow_net: None, admin_key: None, args: vec!["--demo".into()], env: vec![] };
    let mut gateway = Gateway::start(options).await;
    for first_start in [true, false] {
        if !first_start {
            gateway.restart().await;
        }
        let line = gateway.printed_line("curl ").await;
        replay(&gateway, &line).await.expect(200).has(json!({"success": true, "dataKind": "json"}));
    }
}

#[tokio::test]
async fn the_first_start_makes_an_admin_key_and_shows_it_once() {
    let mut gateway = Gateway::start(Options { admin_key: None, ..Options::default() }).await;
    let line = gateway.printed_line("nk_admin_").await;
    let key = &line[line.find("nk_admin_").unwrap()..];
    gateway.client(key).get("/api/v1/admin/keys").await.expect(200);
    assert!(!gateway.logs().contains(key));

    gateway.restart().await;
    gateway.client(key).get("/api/v1/admin/keys").await.expect(200);
    assert!(!gateway.stdout().contains("nk_admin_"));
    for file in gateway.files() {
        assert!(!String::from_utf8_lossy(&std::fs::read(&file).unwrap()).contains(key), "{file:?}");
    }
}

#[tokio::test]
async fn the_data_folder_and_the_master_key_are_private() {
    let gateway = Gateway::start(Options::default()).await;
    for (path, mode) in [(gateway.data(), 0o700), (gateway.data().join("master.key"), 0o600)] {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, mode, "{path:?}");
    }
}

#[tokio::test]
async fn a_start_that_cannot_work_says_why() {
    let mut gateway = Gateway::start(Options::default()).await;
    gateway.kill();
    let serve = async |args: &[&str], admin_key: &str| {
        let mut command = toolgate();
        command.arg("serve").arg("--data").arg(gateway.data()).args(args);
        command.env("TOOLGATE_ADMIN_KEY", admin_key);
        Ran::of(command, "").await
    };
    let taken = format!("127.0.0.1:{}", Upstream::start().await.port);
    serve(&["--listen", &taken], "").await.fails("--listen");
    serve(&["--listen", &taken, "--allow-net", "everything"], "").await.fails("--allow-net");
    serve(&["--listen", "127.0.0.1:0"], "short").await.fails("TOOLGATE_ADMIN_KEY");

    // A new master key would hide the loss of the one that opens the stored secrets.
    std::fs::remove_file(gateway.data().join("master.key")).unwrap();
    serve(&["--listen", "127.0.0.1:0"], "").await.fails("master.key");
}
