//! Timings, and the lines that report them.

use std::time::Duration;

#[derive(Default)]
pub struct Timings(Vec<f64>);

impl Timings {
    pub fn add(&mut self, time: Duration) {
        self.0.push(milliseconds(time));
    }

    /// In milliseconds, by nearest rank.
    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[(sorted.len() * percent).div_ceil(100) - 1]
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

fn figure(what: &str, value: f64, unit: &str) -> String {
    let decimals = if value < 10.0 { 2 } else { 0 };
    format!("  {what:<54} {value:>7.decimals$} {unit:<2}")
}

pub fn report(what: &str, value: f64, unit: &str) {
    println!("{}", figure(what, value, unit).trim_end());
}

pub fn judge(what: &str, value: f64, unit: &str, target: Target) {
    let (is_met, sign, bound) = match target {
        Target::AtMost(most) => (value <= most, '≤', most),
        Target::AtLeast(least) => (value >= least, '≥', least),
    };
    let (verdict, bound) = (if is_met { "met" } else { "MISSED" }, (bound * 100.0).round() / 100.0);
    println!("{}  {verdict} ({sign} {bound})", figure(what, value, unit));
}
