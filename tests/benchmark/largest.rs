//! The largest case of each command, in a campaign at every stated limit, and how long another
//! guild waits meanwhile.

use std::path::PathBuf;

use anyhow::Result;
use forgehand::limits;
use forgehand::sandbox::{Member, Reply};

use crate::bot::{Bot, press, run};
use crate::campaigns::{PLAYERS, Played, beside_work};
use crate::figures::{Target, judge};

const HALF_A_SECOND: Target = Target::AtMost(500.0);
/// With the starters, these come close to the catalogue's limit.
const MATERIALS: usize = limits::SHEET_ROWS;
const RECIPES: usize = limits::SHEET_ROWS;
const ENCHANTMENTS: usize = 9_500;
const CROWD: usize = limits::CHARACTERS_PER_CAMPAIGN - 10;

struct Trial<'a> {
    bot: &'a Bot,
    gm: Member,
    /// Plays Hoarder, who has as many items and projects as anyone may.
    ann: Member,
    bob: Member,
    neighbour: Member,
}

pub async fn measure() -> Result<()> {
    let bot = Played::new().await?.in_guilds(2).await?;
    let guild = bot.site.guild(2);
    let [gm, ann, bob] = ["gm", "ann", "bob"].map(|name| guild.member(name));
    let trial = Trial { bot: &bot, gm, ann, bob, neighbour: bot.site.guild(1).member(PLAYERS[0]) };
    trial.fill_the_campaign().await?;
    trial.move_goods().await?;
    trial.craft().await?;
    trial.look().await?;
    trial.rule().await?;
    trial.leave().await
}

fn list(parts: usize, part: impl Fn(usize) -> String) -> String {
    (0..parts).map(part).collect::<Vec<_>>().join(", ")
}

/// As many swords as a character can hold.
fn swords() -> String {
    let at_once = limits::ITEMS_AT_ONCE as usize;
    list(limits::ITEMS_PER_CHARACTER / at_once, |_| format!("{at_once} Longsword"))
}

fn ores(parts: usize) -> String {
    list(parts, |number| format!("5 Ore {number}"))
}

impl Trial<'_> {
    async fn beside<T>(&self, what: &str, task: impl Future<Output = Result<T>>) -> Result<T> {
        let (value, waits) = beside_work(&self.neighbour, task).await?;
        judge(what, waits.percentile(100), "ms", HALF_A_SECOND);
        Ok(value)
    }

    async fn run(&self, member: &Member, line: &str, expected: &str) -> Result<Reply> {
        self.beside(&forgehand::name::clipped(line, 52), run(member, line, expected)).await
    }

    async fn press(
        &self,
        member: &Member,
        card: &Reply,
        label: &str,
        expected: &str,
    ) -> Result<Reply> {
        self.beside(&format!("  {label}"), press(member, card, label, expected)).await
    }

    fn file(
        &self,
        name: &str,
        header: &str,
        rows: usize,
        row: impl Fn(usize) -> String,
    ) -> Result<PathBuf> {
        let path = self.bot.site.folder.path().join(name);
        let rows: Vec<_> = (0..rows).map(row).collect();
        std::fs::write(&path, format!("{header}\n{}\n", rows.join("\n")))?;
        Ok(path)
    }

    async fn import(&self, file: PathBuf) -> Result<()> {
        let line = format!("/gm import file:{}", file.display());
        let what = format!("/gm import of {}", file.file_name().unwrap_or_default().display());
        let preview = self.beside(&what, run(&self.gm, &line, "Confirm")).await?;
        self.press(&self.gm, &preview, "Confirm", "Imported").await.map(drop)
    }

    async fn undo(&self) -> Result<()> {
        let preview = self.run(&self.gm, "/gm undo", "Confirm").await?;
        self.press(&self.gm, &preview, "Confirm", "taken back").await.map(drop)
    }

    async fn fill_the_campaign(&self) -> Result<()> {
        self.run(&self.gm, "/campaign create name:Vast rules:smithing", "Vast").await?;
        let materials = |name, price: usize| {
            self.file(name, "name,kind,price,for sale", MATERIALS, move |number| {
                format!("Ore {number},metal,{price} gp,yes")
            })
        };
        self.import(materials("materials.csv", 1)?).await?;
        self.import(materials("dearer materials.csv", 2)?).await?;
        self.undo().await?;
        let header = "name,category,rarity,materials,work checks,work dc,craft dc,threshold";
        let recipe = |number| {
            format!("Blade {number},weapon,common,\"1 metal, 1 Leather, 1 Bronze\",3,10,13,24")
        };
        self.import(self.file("recipes.csv", header, RECIPES, recipe)?).await?;
        let enchantment = |number| format!("Charm {number},12,It hums.");
        self.import(self.file(
            "enchantments.csv",
            "name,difficulty,effect",
            ENCHANTMENTS,
            enchantment,
        )?)
        .await?;
        let each = limits::SHEET_HOLDINGS / CROWD / 2;
        let extra = |number| format!("Extra {number},2,\"{}\",{each} Dagger", ores(each));
        self.import(self.file("characters.csv", "name,strength,stock,items", CROWD, extra)?)
            .await?;
        self.run(&self.ann, "/character create name:Hoarder stats:strength=3", "joins").await?;
        run(&self.bob, "/character create name:Buyer stats:strength=3", "joins").await?;
        let project = |number| format!("Extra {},Longsword,\"Steel, Leather\"", number % CROWD);
        self.import(self.file(
            "projects.csv",
            "character,item,materials",
            limits::SHEET_ROWS,
            project,
        )?)
        .await?;
        let own = |_| "Hoarder,Longsword,\"Steel, Leather\"".to_owned();
        let projects = limits::PROJECTS_PER_CHARACTER - 2;
        self.import(self.file("own projects.csv", "character,item,materials", projects, own)?)
            .await?;
        self.run(&self.ann, "/character reminders on:true", "Reminders are on").await.map(drop)
    }

    async fn move_goods(&self) -> Result<()> {
        let (gm, ann, bob, swords) = (&self.gm, &self.ann, &self.bob, swords());
        run(gm, "/gm grant character:Hoarder what:100000 gp, 9000 days", "gets").await?;
        self.run(gm, &format!("/gm grant character:Hoarder what:{swords}"), "2000").await?;
        self.run(ann, &format!("/sell what:{swords}"), "Sold 2000").await?;
        self.undo().await?;
        self.run(ann, "/drop what:all Longsword", "2000").await?;
        self.undo().await?;
        self.run(gm, &format!("/gm take character:Hoarder what:{swords}"), "2000").await?;
        self.undo().await?;
        self.run(ann, &format!("/give to:Buyer what:{swords}"), "2000").await?;
        let offer =
            self.run(bob, &format!("/trade with:Hoarder give:{swords} get:1 gp"), "Accept").await?;
        self.press(ann, &offer, "Accept", "2000").await?;
        self.run(ann, &format!("/buy what:{}", ores(limits::LIST_LENGTH)), "Bought").await?;
        let slips = list(limits::LIST_LENGTH, |number| format!("Oer {number}"));
        self.run(ann, &format!("/buy what:{slips}"), "Which do you mean?").await?;
        let most = ores(limits::HANDED_OUT_AT_ONCE / limits::CHARACTERS_PER_CAMPAIGN);
        self.run(gm, &format!("/gm grant character:everyone what:{most}"), "gets").await?;
        self.run(gm, &format!("/gm take character:everyone what:{most}"), "loses").await?;
        self.undo().await?;
        self.run(gm, "/gm loot character:everyone what:1000000 gp, 1000000 Steel", "gets").await?;
        self.run(gm, &format!("/gm grant character:everyone what:{swords}"), "limit")
            .await
            .map(drop)
    }

    async fn craft(&self) -> Result<()> {
        let (gm, ann) = (&self.gm, &self.ann);
        run(gm, "/gm grant character:Hoarder what:9 Steel, 9 Leather", "gets").await?;
        let plan = self.run(ann, "/craft item:Greatsword", "Start").await?;
        self.press(ann, &plan, "Start", "starts").await?;
        let steps = format!("/work project:Greatsword times:{}", limits::STEPS_AT_ONCE);
        self.run(ann, &steps, "Work check").await?;
        self.run(ann, "/odds project:Greatsword", "odds").await?;
        self.run(ann, "/enchant item:Longsword enchantment:Charm 7 ", "Enchanting check").await?;
        self.run(gm, "/gm damage character:Hoarder item:Longsword #1 amount:1", "").await?;
        self.run(ann, "/repair item:Longsword #1", "").await?;
        self.run(ann, "/learn", "plan").await.map(drop)
    }

    async fn look(&self) -> Result<()> {
        for (line, expected) in [
            ("/projects", "projects"),
            ("/inventory", "inventory"),
            ("/recipes", "recipes"),
            ("/inspect name:Longswrod", "Longsword"),
            ("/history", "history"),
            ("/history material:Ore 1", "history"),
            ("/buy", "For sale"),
            ("/help", "rules"),
            ("/character sheet", "Hoarder"),
            ("/character edit stats:strength=4", "Strength"),
            ("/character switch name:Hoarder", "Hoarder"),
            ("/character claim name:Extra 7", "approve"),
            ("/campaign list", "Vast"),
        ] {
            self.run(&self.ann, line, expected).await?;
        }
        Ok(())
    }

    async fn rule(&self) -> Result<()> {
        // Its name has a number only if the dice have left it unlike the others.
        let items = self.gm.suggest("/gm item character:Hoarder item:Longsword").await?;
        let item = items[0].value.as_str().unwrap_or_default();
        let rename = format!("/gm item character:Hoarder item:{item} stats:name=Edge");
        for (line, expected) in [
            ("/gm inbox", "Inbox"),
            ("/gm overview", "overview"),
            ("/history", "history"),
            ("/gm advance days:30", "moves on"),
            ("/gm material name:Bronze rename:Brass", "edited"),
            ("/gm material name:Ore 3 secret:It hums.", "edited"),
            ("/gm reveal name:Ore 3", "Revealed"),
            ("/gm recipe name:Blade 7 stats:work dc=11", "edited"),
            ("/gm enchantment name:Charm 7 stats:difficulty=11", "edited"),
            ("/gm remove name:Charm 8", "removed"),
            ("/gm house set:starting coins=60 gp", "60 gp"),
            ("/gm character name:Extra 9 status:dead", "dead"),
            ("/gm project character:Hoarder project:Greatsword end:true", "ended"),
            (&rename, "Edge"),
            ("/gm curse character:Hoarder item:Edge", "curse"),
            ("/campaign settings cap_days:60", "60 (the most days"),
            ("/campaign here name:Vast", "bound"),
            ("/gm export", "tables"),
        ] {
            self.run(&self.gm, line, expected).await?;
        }
        Ok(())
    }

    async fn leave(&self) -> Result<()> {
        let (gm, ann) = (&self.gm, &self.ann);
        self.run(gm, "/campaign export", "exported").await?;
        self.run(gm, "/campaign restore file:vast-campaign.json.gz name:Copy", "restored").await?;
        let asked = run(&self.bob, "/character retire", "Confirm").await?;
        self.beside("/character retire", press(&self.bob, &asked, "Confirm", "retires")).await?;
        let asked = run(ann, "/character erase", "Confirm").await?;
        self.beside("/character erase", press(ann, &asked, "Confirm", "erased")).await?;
        let asked = run(gm, "/campaign delete", "Confirm").await?;
        self.beside("/campaign delete", press(gm, &asked, "Confirm", "deleted")).await.map(drop)
    }
}
