//! The input is `[paths, maxBytes, reply]`.
#![no_main]

use serde_json::Value;
use toolgate_core::{
    json,
    trim::{Fields, shorten},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok((fields, budget, mut reply)) = json::decode::<(Fields, usize, Value)>(bytes) else {
        return;
    };
    let whole = reply.to_string().len();
    fields.apply(&mut reply);
    assert!(reply.to_string().len() <= whole);

    let mut again = reply.clone();
    fields.apply(&mut again);
    assert_eq!(again, reply, "what the paths keep, they keep a second time");

    let budget = budget.max(4);
    shorten(&mut reply, budget);
    assert!(reply.to_string().len() <= budget);
});
