//! What everything else uses. It knows nothing of the product.

pub mod clock;
pub mod crypto;
pub mod deadline;
pub mod error;
pub mod ids;
pub mod json;
pub mod limits;
pub mod page;
#[cfg(test)]
pub mod testing;
pub mod waiting;
