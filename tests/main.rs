//! Every test that runs the real binary, in one crate so that there is one link step.

mod archive;
#[cfg(unix)]
mod faults;
mod floors;
mod hosted;
mod imports;
mod play;
mod properties;
mod released;
mod responder;
mod serve;
mod spreadsheets;
mod starters;
mod statements;
mod transcripts;

/// The binary's allocator, for the tests that run the service in this process.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
