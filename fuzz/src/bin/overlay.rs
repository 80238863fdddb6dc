//! The input is `[overlay, fixedParams, arguments, search]`. The overlay brings the schemas, and
//! the tools that come of it are called and searched.
#![no_main]

use std::sync::LazyLock;

use serde_json::{Map, Value, json};
use toolgate_core::{
    base::json,
    spec::{
        export::mcp_schema,
        fixed::{self, Fixed},
        manifest::{Manifest, ManifestInput, Overlay, Tool},
        request::Draft,
        schema::Schema,
        search::{Index, Source, scores, tool_hits},
    },
};

type Arguments = Map<String, Value>;

static BASE: LazyLock<Manifest> = LazyLock::new(|| {
    let schema = json!({"type": "object", "properties": {"a": {"type": "string"}}});
    let manifest = json!({
        "slug": "api",
        "name": "API",
        "baseUrl": "https://api.example/v1",
        "authMethods": [{"type": "none"}],
        "tools": [
            {"slug": "API_GET", "method": "GET", "path": "/items", "inputSchema": schema},
            {"slug": "API_PUT", "method": "PUT", "path": "/items", "inputSchema": schema},
        ],
    });
    ManifestInput::parse(manifest.to_string().as_bytes()).unwrap().into_manifest()
});

fn check_call(manifest: &Manifest, tool: &Tool, params: &Fixed, arguments: &Arguments) {
    let schema = Schema::compile(tool.schema()).unwrap();
    let Ok(accepted) = fixed::accept(tool, &schema, params, arguments.clone()) else { return };
    assert!(params.iter().all(|(name, value)| fixed::is_same(&accepted[name], value)));
    let names: Vec<_> = schema.property_names().collect();
    let _ = Draft::new(manifest, tool, &names, &accepted, &[]);
}

fn check_hiding(tool: &Tool, params: &Fixed) {
    let mut schema = tool.schema();
    fixed::hide(&mut schema, params);
    assert!(!params.keys().any(|name| fixed::declares(&schema, name)));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = json::decode::<(Overlay, Fixed, Arguments, String)>(bytes);
    let Ok((overlay, params, arguments, search)) = input else { return };
    let Ok((laid, covered)) = overlay.lay(Manifest::clone(&BASE)) else { return };
    let restored = covered.restore(laid.tools.clone());
    assert_eq!(json::encode(&restored).unwrap(), json::encode(&*BASE).unwrap());

    for tool in &laid.tools {
        assert!(mcp_schema(tool).is_object());
        check_call(&laid, tool, &params, &arguments);
        check_hiding(tool, &params);
    }

    let (tools, plugin) = (Index::of_tools(&laid, &laid.tools), Index::of_plugin(&laid));
    let found = scores(&[&tools, &plugin], &search).concat();
    assert_eq!(found.len(), tools.documents.len() + plugin.documents.len());
    assert!(found.iter().all(|score| score.is_finite() && *score >= 0.0));
    let source = Source { plugin: &laid, index: tools.into(), is_connected: true, likeness: None };
    assert!(tool_hits(&[source], &search, |_, _| true).iter().all(|hit| hit.score.is_finite()));
});
