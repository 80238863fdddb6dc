//! `/api/v1/admin` and `/health`.

mod app_hooks;
mod audit;
mod connections;
mod jobs;
mod keys;
mod oauth_clients;
mod overlays;
mod plugins;
mod rotation;
mod settings;
mod shipped;
mod sign_in;
mod webhooks;

use toolgate_core::flows::migration::{Migration, MigrationStep};
use toolgate_core::{domain::access::Admin, flows::doctor::Doctor};

use crate::kit::reply::{self, Answer};
use crate::kit::{app::Part, params::Params, public_url::PublicUrl, route::Route};
use crate::wire::admin::{Diagnosis, Health};

pub fn routes() -> Vec<Route> {
    let own = vec![
        Route::new("GET /health", health).named("checkHealth", "Check health").keyless(),
        Route::new("GET /api/v1/admin/doctor", doctor)
            .named("diagnoseGateway", "Diagnose the gateway"),
        Route::new("POST /api/v1/admin/migration", migrate)
            .named("migrateRecords", "Migrate some stored records")
            .query::<bool>("back", "Store them as release 0.1.0 reads them."),
    ];
    let catalog = [
        plugins::routes(),
        overlays::routes(),
        shipped::routes(),
        oauth_clients::routes(),
        app_hooks::routes(),
    ];
    let others = [
        keys::routes(),
        settings::routes(),
        rotation::routes(),
        jobs::routes(),
        webhooks::routes(),
        audit::routes(),
        sign_in::routes(),
    ];
    [own, connections::routes()].into_iter().chain(catalog).chain(others).flatten().collect()
}

/// Touches nothing, so that a caller without a key cannot run up the store's bill.
async fn health() -> Answer<Health> {
    reply::with(Health { status: "ok", version: env!("CARGO_PKG_VERSION") })
}

async fn doctor(admin: Admin, it: Part<Doctor>, public: PublicUrl) -> Answer<Diagnosis<'static>> {
    let public_url = public.as_str();
    reply::with(Diagnosis { public_url, checks: it.examine(&admin, public_url).await })
}

async fn migrate(by: Admin, it: Part<Migration>, params: Params) -> Answer<MigrationStep> {
    reply::with(it.step(&by, params.flag("back")?).await?)
}
