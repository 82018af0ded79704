//! `forgehand play` and `forgehand demo`: the real bot, connected to the sandbox.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use anyhow::{Context, Result, ensure};
use forgehand::catalogue::EntryKind;
use forgehand::rules::{self, Book};
use forgehand::sandbox::{self, Host, Sandbox, Terminal};
use forgehand::service::{Moment, Service, Snowflake};
use forgehand::typed;
use tracing::level_filters::LevelFilter;

use crate::bot::{Access, Running};

const DEFAULT_RULES: &str = "smithing";
/// Its story has a secret material, a curse and the GM's private view.
const DEFAULT_STORY: &str = "5e";
const STORY_SEED: u64 = 1;
/// Where a seeded clock starts: noon on 1 January 2026, UTC.
const SEEDED_START: Moment = Moment(1_767_268_800);
const READY_MATERIALS: usize = 6;

#[derive(clap::Args)]
pub struct Play {
    /// A file of steps to run, in place of the prompt or piped input
    script: Option<PathBuf>,
    /// The ready campaign's ruleset
    #[arg(long, value_name = "NAME", default_value = DEFAULT_RULES)]
    rules: String,
    /// Fix the dice, the ids and the clock
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start as the GM, with no campaign
    #[arg(long)]
    empty: bool,
    /// Keep the game in this file, and carry on from it
    #[arg(long, value_name = "FILE")]
    database: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Demo {
    /// The ruleset whose story to play
    #[arg(long, value_name = "NAME", default_value = DEFAULT_STORY)]
    rules: String,
}

impl Demo {
    pub fn run(self) -> Result<()> {
        let story = rules::named(&self.rules)?.story();
        let (rules, seed) = (self.rules, Some(STORY_SEED));
        Play { script: None, rules, seed, empty: true, database: None }.perform(Some(story))
    }
}

impl Play {
    pub fn run(self) -> Result<()> {
        let read = |path: &PathBuf| {
            std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
        };
        let script = self.script.as_ref().map(read).transpose()?;
        self.perform(script.as_deref())
    }

    /// On one thread, the bot takes up events in the order sent, so a seeded run repeats exactly.
    #[tokio::main(flavor = "current_thread")]
    async fn perform(self, script: Option<&str>) -> Result<()> {
        crate::log::start(LevelFilter::WARN);
        let book = rules::named(&self.rules)?.book();
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let sandbox = Sandbox::start(sandbox::Options::default()).await?;
        let setup = Setup {
            access: Access { token: sandbox::TOKEN.to_owned(), api_url: Some(sandbox.url()) },
            database: self.database.unwrap_or_else(|| scratch.path().join("play.db")),
            clock: Clock { start: self.seed.map(|_| SEEDED_START), waited: Arc::default() },
            seed: self.seed,
        };
        let service = setup.open()?;
        let guilds = service.guilds().await?;
        // The bot would take every real guild for one that had removed it.
        ensure!(
            guilds.is_empty() || guilds.contains(&Snowflake(sandbox.home().id().0)),
            "{} holds a real server's campaigns; give `play` a file of its own",
            setup.database.display()
        );
        let bot = Running::start(&setup.access, service).await?;

        let mut terminal =
            Terminal::new(&sandbox, Table { setup, bot }, std::io::stdout()).styled_for_stdout();
        let outcome = async {
            if !self.empty && guilds.is_empty() {
                terminal.prelude(&ready_campaign(book)).await?;
                terminal.run(&welcome(book)).await?;
            }
            match script {
                Some(script) => terminal.run(script).await,
                None => terminal.run_stdin().await,
            }
        }
        .await;
        terminal.host().bot.stop().await;
        outcome
    }
}

fn ready_campaign(book: &Book) -> String {
    let Book { name, example_stats, example_surroundings, example_grant, .. } = book;
    let materials: String = (book.starters.iter())
        .filter(|entry| entry.kind == EntryKind::Material && !book.kit.contains(&entry.name))
        .take(READY_MATERIALS)
        .map(|material| format!(", 5 {}", typed::quoted(&material.name)))
        .chain(example_grant.iter().map(|more| format!(", {more}")))
        .collect();
    let surroundings = match example_surroundings.as_str() {
        "" => String::new(),
        stats => format!(" surroundings:{stats}"),
    };
    format!(
        "/campaign create name:The Marches rules:{name} gm_role:@GM gm_channel:#gm
        /campaign settings typed_dice:true{surroundings}
        as ann
        /character create name:Brenna stats:{example_stats}
        as bob
        /character create name:Corin stats:{example_stats}
        as gm
        /gm grant character:Brenna, Corin what:500 gp, 10 days{materials}
        as ann"
    )
}

fn welcome(book: &Book) -> String {
    let Book { name, summary, .. } = book;
    format!(
        "# The Marches is a campaign under the {name} rules. {summary}
        # You are ann, who plays Brenna. bob plays Corin, and gm runs the game.
        # Try `/forge` and `press Craft`, then `choose NAME`, `press Start` and `press Work`.
        # Tab completes. `as gm` changes seats, `wait 1 day` moves time on, and `help` lists the rest."
    )
}

/// Real time, or a fixed start, plus every `wait` so far.
#[derive(Clone)]
struct Clock {
    start: Option<Moment>,
    waited: Arc<AtomicI64>,
}

impl Clock {
    fn now(&self) -> Moment {
        let start = self.start.unwrap_or_else(crate::serve::wall_clock);
        Moment(start.0 + self.waited.load(Ordering::Relaxed))
    }
}

/// What outlasts a restart.
struct Setup {
    access: Access,
    database: PathBuf,
    clock: Clock,
    seed: Option<u64>,
}

impl Setup {
    fn open(&self) -> Result<Service> {
        let clock = self.clock.clone();
        Service::open(&self.database, Arc::new(move || clock.now()), self.seed)
    }
}

/// The bot, as the terminal controls it.
struct Table {
    setup: Setup,
    bot: Running,
}

impl Host for Table {
    async fn restart(&mut self) -> Result<()> {
        self.bot.stop().await;
        // The same seed would deal the same dice and ids again.
        self.setup.seed = self.setup.seed.map(|seed| seed.wrapping_add(1));
        self.bot = Running::start(&self.setup.access, self.setup.open()?).await?;
        Ok(())
    }

    async fn advance(&mut self, seconds: i64) -> Result<()> {
        let left = jiff::Timestamp::MAX.as_second() - self.now();
        let seconds = Some(seconds).filter(|seconds| *seconds < left);
        let seconds = seconds.context("the calendar ends in the year 9999")?;
        self.setup.clock.waited.fetch_add(seconds, Ordering::Relaxed);
        self.bot.tidy().await
    }

    fn now(&self) -> i64 {
        self.setup.clock.now().0
    }

    async fn settle(&mut self) -> Result<()> {
        self.bot.settle().await
    }
}
