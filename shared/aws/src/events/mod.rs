//! The `events` function: calls by direct invocation, from SQS and from EventBridge.

mod shapes;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use aws_sdk_sqs::types::MessageAttributeValue;
use lambda_runtime::{Context, LambdaEvent, service_fn};
use serde_json::{json, value::RawValue};
use shapes::{Message, Shape};
use toolgate_core::base::ids::{Subject, ToolSlug};
use toolgate_core::base::{deadline::Deadline, json};
use toolgate_core::calls::call::{Action, Execution};
use toolgate_core::{Code, Gateway};
use toolgate_http::{ExecuteReply, ExecuteRequest};

use crate::Error;
use crate::lambda::{note_failure, required, start};

const FIRST_ID: &str = "toolgateFirstId";
/// Step Functions takes 256 KB, with what it wraps around a reply.
const DIRECT_REPLY_BYTES: usize = 200 * 1024;
/// For a notice and a dead letter, after a call that took all its time.
const SPARE_TIME: Duration = Duration::from_secs(5);

#[tokio::main(flavor = "current_thread")]
pub async fn serve_events() -> Result<(), Error> {
    let (gateway, config) = start(crate::backends::FOR_CALLS).await?;
    let events = Events {
        gateway,
        sqs: aws_sdk_sqs::Client::new(&config),
        dead_letters: required("TOOLGATE_DEAD_LETTER_URL")?,
    };
    let events = &events;
    lambda_runtime::run(service_fn(|event: LambdaEvent<Box<RawValue>>| async move {
        events.handle(event.payload.get(), &event.context).await.inspect_err(note_failure)
    }))
    .await
}

struct Events {
    gateway: Arc<Gateway>,
    sqs: aws_sdk_sqs::Client,
    dead_letters: String,
}

#[derive(PartialEq)]
enum Fate {
    Done,
    DeadLettered,
    TryAgain,
}

impl Events {
    async fn handle(&self, event: &str, context: &Context) -> Result<Box<RawValue>, Error> {
        Ok(match shapes::recognise(event).ok_or(shapes::ACCEPTED)? {
            // Lambda keeps the request's id when it repeats an asynchronous invocation.
            Shape::Direct => json::raw(&ExecuteReply::from(
                &self.run(event, &context.request_id, Some(DIRECT_REPLY_BYTES)).await,
            ))?,
            Shape::Queue(messages) => {
                let ids = self.batch(&messages, context.deadline()).await;
                let failures = ids.into_iter().map(|id| json!({"itemIdentifier": id}));
                json::raw(&json!({"batchItemFailures": failures.collect::<Vec<_>>()}))?
            }
            Shape::Bus { id, detail } => match self.deliver(detail.get(), &id).await {
                Fate::TryAgain => {
                    return Err("The call failed for now, and should be delivered again.".into());
                }
                fate => json::raw(&json!({"deadLettered": fate == Fate::DeadLettered}))?,
            },
        })
    }

    /// The ids to hand back. A call begins only if it has all its time, since one that is cut off cannot be repeated.
    async fn batch<'a>(&self, messages: &'a [Message], end: SystemTime) -> Vec<&'a str> {
        let (mut handed_back, mut stopped) = (Vec::new(), false);
        for (position, message) in messages.iter().enumerate() {
            stopped |=
                position > 0 && SystemTime::now() + self.gateway.call_time + SPARE_TIME > end;
            let fate = if stopped {
                Fate::TryAgain
            } else {
                self.deliver(&message.body, message.first_id()).await
            };
            stopped |= fate != Fate::Done && message.is_ordered();
            handed_back.extend((fate == Fate::TryAgain).then_some(message.message_id.as_str()));
        }
        handed_back
    }

    async fn deliver(&self, body: &str, id: &str) -> Fate {
        let execution = self.run(body, id, None).await;
        match &execution.error {
            Some(_) if execution.is_worth_repeating() => Fate::TryAgain,
            Some(error) if error.code != Code::ApprovalRequired => {
                match self.dead_letter(body, id, error.code).await {
                    Ok(()) => Fate::DeadLettered,
                    Err(cause) => {
                        let cause = crate::describe(&*cause);
                        tracing::error!(id, cause, "a dead letter was not sent");
                        Fate::TryAgain
                    }
                }
            }
            _ => Fate::Done,
        }
    }

    async fn dead_letter(&self, body: &str, id: &str, code: Code) -> Result<(), Error> {
        let text = |value: &str| {
            MessageAttributeValue::builder().data_type("String").string_value(value).build()
        };
        let letter = self.sqs.send_message().queue_url(&self.dead_letters).message_body(body);
        letter
            .message_attributes(FIRST_ID, text(id)?)
            .message_attributes("toolgateError", text(code.as_str())?)
            .send()
            .await?;
        Ok(())
    }

    async fn run(&self, body: &str, id: &str, inline_bytes: Option<usize>) -> Execution {
        let Gateway { settings, runner, call_time, .. } = &*self.gateway;
        let deadline = Deadline::after(*call_time);
        let asked = settings.events_caller().await.and_then(|caller| {
            json::decode_request::<ExecuteRequest>(body.as_bytes())?.into_call(
                &caller,
                false,
                Default::default(),
            )
        });
        let (asked, execution) = match asked {
            Ok((who, mut call)) => {
                call.idempotency_key.get_or_insert_with(|| id.to_owned());
                call.inline_bytes = inline_bytes.unwrap_or(call.inline_bytes);
                call.keep_result = true;
                let execution = runner.execute(&who, &call, deadline).await;
                (Some((who.subject().clone(), call.action)), execution)
            }
            Err(error) => (None, Execution::refused(error)),
        };
        self.announce(id, asked, &execution).await;
        execution
    }

    async fn announce(&self, id: &str, asked: Option<(Subject, Action)>, execution: &Execution) {
        let (subject, action) = asked.unzip();
        let tool = match action {
            Some(Action::Tool { tool, .. }) => tool.parse::<ToolSlug>().ok(),
            _ => None,
        };
        let mut detail = execution.outcome();
        detail["sourceId"] = id.into();
        detail["tool"] = json!(tool);
        detail["retryable"] = execution.is_worth_repeating().into();
        detail["replayed"] = execution.replayed.into();
        let notices = &self.gateway.notices;
        notices.announce(notices.draft("tool.executed", subject.as_ref(), detail)).await;
    }
}
