//! Searching for tools and toolkits.

use serde_json::json;

use crate::support::{World, tool};

async fn world_to_search() -> World {
    let described = |slug, name, description| {
        tool(slug, "GET /x", json!({"name": name, "description": description}))
    };
    let world = World::with_tools([
        described("ACME_A", "Archive", "Keeps an old invoice."),
        described("ACME_B", "Create invoice", "Bills a customer."),
        described("ACME_C", "listPullRequests", "Open ones first."),
        tool("ACME_OFF", "GET /x", json!({"name": "Invoice", "enabled": false})),
    ])
    .await;
    let tools = [described("SKY_NOW", "Forecast", "Tomorrow's temperature.")];
    world.install("sky", json!({"description": "Weather reports.", "tools": tools})).await;
    world
}

async fn found(world: &World, query: &str) -> Vec<String> {
    let reply = world.project.get(&format!("/api/v1/tools/search?q={query}")).await;
    reply.expect(200).column("tools", "slug")
}

#[tokio::test]
async fn a_name_outranks_a_description_through_stems_identifiers_and_typos() {
    let world = world_to_search().await;
    for query in ["invoice", "INVOICING", "invocie", "can you please help me with my invoices"] {
        assert_eq!(found(&world, query).await, ["ACME_B", "ACME_A"], "{query}");
    }
    assert_eq!(found(&world, "pull request").await, ["ACME_C"]);
    assert_eq!(found(&world, "invoice forecast&plugin=sky").await, ["SKY_NOW"]);
    let pages = world.project.pages("/api/v1/tools/search?q=invoice&limit=1").await;
    let slugs: Vec<_> = pages.iter().map(|page| page.column("tools", "slug")).collect();
    assert_eq!(slugs, [["ACME_B"], ["ACME_A"]]);
}

#[tokio::test]
async fn search_text_is_never_syntax_and_is_required() {
    let world = world_to_search().await;
    for query in ["-forecast", "NOT forecast", "\"forecast", "(forecast*", "zz:forecast^2%00"] {
        assert_eq!(found(&world, query).await, ["SKY_NOW"], "{query}");
    }
    for query in ["*", ".*", "%25", "%FF", "zebra"] {
        assert!(found(&world, query).await.is_empty(), "{query}");
    }
    let agent = world.agent("bot").await;
    for query in ["", "?keywords=", "?keywords=%20"] {
        let reply = agent.get(&format!("/proxy/tools/search{query}")).await;
        reply.agent_error(400, "invalid_request").mentions("keywords");
    }
    let long = format!("/api/v1/tools/search?q={}", "a".repeat(2001));
    agent.get(&long).await.error(400, "invalid_request");
}

#[tokio::test]
async fn a_toolkit_is_found_by_its_own_words_or_a_tools_in_the_serving_revision() {
    let mut world = world_to_search().await;
    let next = json!({"tools": [tool("SKY_TIDE", "GET /x", json!({}))]});
    world.draft("sky", next).await.ok();
    world.restart().await;
    let agent = world.agent("bot").await;
    for words in ["sky", "weather", "temperature"] {
        let reply = agent.get(&format!("/proxy/tools/search?keywords={words}")).await;
        reply.has(json!({"toolkits": [{"slug": "sky", "toolCount": 1}], "nextCursor": null}));
    }
    let within = agent.get("/proxy/tools/toolkit/sky/search?q=forecast invoice tide").await;
    assert_eq!(within.column("tools", "slug"), ["SKY_NOW"]);
    world.review("sky", json!({"reviewStatus": "approved"})).await.ok();
    assert_eq!(found(&world, "forecast tide").await, ["SKY_TIDE"]);
}
