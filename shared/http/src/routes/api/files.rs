use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use toolgate_core::base::{ids::Subject, limits};
use toolgate_core::domain::access::Caller;
use toolgate_core::domain::files::{Files, NewFile};
use toolgate_core::{Code, Error};

use crate::kit::extract::{Agent, Json, read_body};
use crate::kit::reply::{self, Answer, Created};
use crate::kit::{app::Part, operation::Body, route::Route};
use crate::wire::files::{Announcement, ExpectedFile, FileForm, FileView};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new("POST /api/v1/files", announce)
            .named("announceFile", "Announce a file")
            .takes::<Announcement>(),
        Route::new("POST /proxy/tools/upload", upload)
            .named("uploadFile", "Upload a file")
            .body(Body::of::<FileForm>("multipart/form-data"), true),
    ]
}

async fn announce(
    caller: Arc<Caller>,
    files: Part<Files>,
    Json(it): Json<Announcement>,
) -> Created<ExpectedFile> {
    let owner = &caller.acting_for(Subject::named(it.user_id, it.agent_id)?)?;
    let new = NewFile { owner, name: &it.name, content_type: &it.content_type };
    let (file, upload_url) = files.expect(new, it.size).await?;
    reply::with(ExpectedFile { file: file.into(), upload_url })
}

async fn upload(Agent(owner): Agent, files: Part<Files>, request: Request) -> Answer<FileView> {
    fn malformed<E>(_: E) -> Error {
        Error::invalid("Send multipart/form-data with the file in the field `file`.")
    }
    let (parts, body) = request.into_parts();
    let body = read_body(&parts, body, limits::REQUEST_BYTES).await.map_err(|error| match error
        .code
    {
        Code::TooLarge => Code::TooLarge
            .error("An upload may have 4 MB at most. POST /api/v1/files takes files up to 50 MB."),
        _ => error,
    })?;
    let mut request = Request::new(axum::body::Body::from(body));
    *request.headers_mut() = parts.headers;
    DefaultBodyLimit::disable().apply(&mut request);
    let mut parts = Multipart::from_request(request, &()).await.map_err(malformed)?;
    while let Some(part) = parts.next_field().await.map_err(malformed)? {
        if part.name() == Some("file") {
            let name = part.file_name().unwrap_or("file").to_owned();
            let content_type = part.content_type().unwrap_or("application/octet-stream").to_owned();
            let bytes = part.bytes().await.map_err(malformed)?;
            let new = NewFile { owner: &owner, name: &name, content_type: &content_type };
            return reply::with(files.store(new, bytes).await?.into());
        }
    }
    Err(malformed(()).into())
}
