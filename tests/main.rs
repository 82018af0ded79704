//! Every test that runs the real binary, in one crate so that there is one link step.

mod archive;
#[cfg(unix)]
mod faults;
mod hosted;
mod imports;
mod play;
mod properties;
mod released;
mod responder;
mod serve;
mod spreadsheets;
mod transcripts;
