//! Seeded random play against the service, in every ruleset. `docs/properties.md` lists the laws.

mod audit;
mod books;
mod cast;
mod circles;
mod cursed_trade;
mod edge_cases;
mod hidden_finds;
mod intruders;
mod laws;
mod markers;
mod moves;
mod names;
mod random_play;
mod seeds;
mod setup;
mod table;
mod taps;
mod twins;
