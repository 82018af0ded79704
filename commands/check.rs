//! `forgehand check`: imports spreadsheets into a scratch campaign, and says what came of it.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use forgehand::service::{Caller, CampaignRequest, Moment, Request, Service, Snowflake};
use forgehand::{limits, name, rules};

#[derive(clap::Args)]
pub struct Check {
    /// CSV, TSV or xlsx files. Each can use what the earlier ones hold
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The ruleset whose columns they have
    #[arg(long, value_name = "NAME")]
    rules: String,
}

impl Check {
    #[tokio::main(flavor = "current_thread")]
    pub async fn run(self) -> Result<()> {
        let rules = rules::named(&self.rules)?.book().name.clone();
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let service =
            Service::open(&scratch.path().join("check.db"), Arc::new(Moment::default), Some(0))?;
        let gm = Caller { guild: Snowflake(1), manages_server: true, ..Caller::default() };
        let create = CampaignRequest::Create {
            name: "Check".to_owned(),
            rules,
            gm_role: None,
            gm_channel: None,
            clock: None,
            starters: None,
        };
        service.handle(gm.clone(), Request::Campaign(create)).await;

        let (mut errors, mut questions) = (0, 0);
        for path in &self.files {
            let file = name::one_line(&path.file_name().unwrap_or_default().to_string_lossy());
            let bytes = read(path).with_context(|| format!("cannot read {path:?}"))?;
            let found = service.rehearse_import(gm.clone(), file.clone(), bytes).await;
            let found = found.with_context(|| file.clone())?;
            let heading = (self.files.len() > 1).then(|| format!("== {file}"));
            match print(heading.iter().chain(&found.lines)) {
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
                _ => (errors, questions) = (errors + found.errors, questions + found.questions),
            }
        }
        ensure!(errors == 0, "found {}", name::counted(errors as i64, "error"));
        ensure!(questions == 0, "found {} to answer", name::counted(questions as i64, "question"));
        Ok(())
    }
}

/// One byte past the limit is enough for a refusal.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limits::SHEET_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn print<'a>(mut lines: impl Iterator<Item = &'a String>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    lines.try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()
}
