//! The input is `[paths, maxBytes, reply]`.
#![no_main]

use serde_json::value::RawValue;
use toolgate_core::{
    base::json,
    spec::trim::{FieldHints, Fields, shorten},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // As every reply is, before it is trimmed.
    let bytes = &*json::with_whole_characters(bytes);
    let Ok((fields, budget, reply)) = json::decode::<(Fields, usize, Box<RawValue>)>(bytes) else {
        return;
    };
    if json::parse_reply(reply.get().as_bytes()).is_none() {
        return drop(fields.apply(&reply));
    }
    let kept = fields.apply(&reply).unwrap();
    assert!(kept.get().len() <= reply.get().len());
    assert_eq!(fields.apply(&kept).unwrap().get(), kept.get(), "what is kept is kept again");
    assert!(
        FieldHints::of(&fields, &reply, &kept).is_none_or(|hints| hints.available.len() <= 100)
    );

    let mut reply = json::parse_reply(kept.get().as_bytes()).unwrap();
    let budget = budget.max(4);
    shorten(&mut reply, budget);
    assert!(reply.to_string().len() <= budget);
});
