//! What characters own, and how it changes hands.

mod appraisal;
pub mod belongings;
pub mod goods;
pub mod lore;
pub mod market;
pub mod range;
pub mod trade;
