//! The sandbox, tested through a small poise bot and through bare REST calls.

mod bot;
mod faults;
mod refusals;
mod scripts;
