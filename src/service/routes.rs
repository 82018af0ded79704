//! The one table that gives each request its use case and says who may make it. No arm is a
//! wildcard, so a new request does not compile until it is here.

use super::crafting::{self, assist, odds, plan, start, work};
use super::gm::{catalogue, curse, grants, house, inbox, items, overview, projects, reveal, undo};
use super::looking::{help, history, inspect, inventory, recipes};
use super::people::{claims, erase, manage, sheet};
use super::property::{market, trade};
use super::rights::{
    Route, active, anyone, gm, gm_or_manager, manager, member, owner, reader, viewer,
};
use super::{
    CampaignRequest, GmRequest, PlayerRequest, Request, Settings, campaigns, notices, settings,
    spreadsheet,
};

pub fn route(request: &Request) -> Route<'_> {
    match request {
        Request::Help { topic } => {
            anyone(|visit, trail| help::help(&visit, trail, topic.as_deref()))
        }
        Request::Erase { confirmed } => {
            anyone(|visit, _| erase::erase(visit, *confirmed)).deleting(*confirmed)
        }
        Request::Campaign(request) => of_campaign(request),
        Request::Player { character, request } => {
            of_player(request).acting_as(character.as_ref(), request)
        }
        Request::Gm(request) => of_gm(request),
        Request::Page { of, .. } => route(of),
        Request::GmView(request) => route(request).in_gm_view(),
    }
}

fn of_campaign(request: &CampaignRequest) -> Route<'_> {
    use CampaignRequest::*;
    match request {
        Create { name, rules, gm_role, gm_channel, clock } => manager(|visit, trail| {
            campaigns::create(
                visit,
                trail,
                name,
                rules,
                (*gm_role, *gm_channel),
                clock.unwrap_or_default(),
            )
        }),
        // Only the campaigns that the caller runs can be named.
        Here { name, place } => anyone(|visit, trail| campaigns::bind(visit, trail, name, *place)),
        List => anyone(|visit, _| campaigns::list(&visit)),
        Delete { confirmed } => {
            gm_or_manager(|desk| campaigns::delete(desk, *confirmed)).deleting(*confirmed)
        }
        CampaignRequest::Settings(new) if new.is_only_the_role() => {
            gm_or_manager(|desk| settings::settings(desk, new.clone()))
        }
        CampaignRequest::Settings(new) => gm(|desk| settings::settings(desk, new.clone())),
    }
}

impl Settings {
    fn is_only_the_role(&self) -> bool {
        *self == Self { gm_role: self.gm_role, ..Self::default() }
    }
}

fn of_player(request: &PlayerRequest) -> Route<'_> {
    use PlayerRequest::*;
    match request {
        CreateCharacter { name, stats } => member(|desk| sheet::create(desk, name, stats.clone())),
        Claim { name } => member(|desk| claims::claim(desk, name)),
        Reminders { on } => member(|desk| notices::set_reminders(desk, *on)),
        Details { entry } => member(|desk| history::details(desk, *entry)),
        Buy { what: None } => member(|desk| market::shop(desk)).surveying(),
        // The offer itself says whose players may answer it.
        AnswerTrade { offer, accept } => member(|desk| trade::answer(desk, offer, *accept)),

        History(filter) => {
            reader(|desk, who| history::history(desk, who, filter.clone())).looking()
        }
        Recipes { search } => {
            viewer(|desk, who| recipes::list(desk, who, search.as_deref())).looking().surveying()
        }
        Inspect { name } => viewer(|desk, who| inspect::inspect(desk, who, name)).looking(),

        Projects => owner(|desk, who| crafting::projects::list(desk, who)).looking(),
        Project { project } => {
            owner(|desk, who| crafting::projects::open(desk, who, *project)).looking()
        }
        Inventory => owner(|desk, who| inventory::inventory(desk, who)).looking(),
        Odds { project, item, enchantment } => owner(|desk, who| {
            odds::odds(desk, who, project.clone(), item.clone(), enchantment.clone())
        })
        .looking(),
        Sheet => owner(|desk, who| sheet::show(desk, who)),
        Switch => owner(sheet::switch),
        EditCharacter { name, stats } => {
            owner(|desk, who| sheet::edit(desk, who, name.clone(), stats.clone()))
        }
        Retire { confirmed } => owner(|desk, who| sheet::retire(desk, who, *confirmed)),
        Curse { matter, answer, step } => {
            owner(|desk, who| curse::for_crafter(desk, who, *matter, *answer, *step))
        }

        Plan(order) => active(|desk, who| plan::plan(desk, who, order)).looking(),
        Start { order, quote } => active(|desk, who| start::start(desk, who, order, quote)),
        BuyForPlan { what, order } => active(|desk, who| plan::buy_missing(desk, who, what, order)),
        Work(asked) => active(|desk, who| work::work(desk, who, asked.clone())),
        Abandon { project, step } => active(|desk, who| work::abandon(desk, who, *project, *step)),
        Assist { project } => active(|desk, who| assist::toggle(desk, who, *project)),
        Buy { what: Some(what) } => active(|desk, who| market::buy(desk, who, what)),
        Sell { what } => active(|desk, who| market::sell(desk, who, what)),
        ConfirmSale { goods, price } => {
            active(|desk, who| market::confirm_sale(desk, who, goods, *price))
        }
        Drop { what } => active(|desk, who| market::discard(desk, who, what)),
        Give { to, what } => active(|desk, who| trade::give(desk, who, to, what)),
        Trade { with, give, get } => {
            active(|desk, who| trade::offer(desk, who, with, give.as_deref(), get.clone()))
        }
    }
}

fn of_gm(request: &GmRequest) -> Route<'_> {
    use GmRequest::*;
    match request {
        Grant { characters, what, reason } => {
            gm(|desk| grants::grant(desk, characters, what)).because(reason)
        }
        Take { characters, what, reason } => {
            gm(|desk| grants::take(desk, characters, what)).because(reason)
        }
        Loot { characters, what, reason } => {
            gm(|desk| grants::loot(desk, characters, what)).because(reason)
        }
        Advance { days } => gm(|desk| grants::advance(desk, *days)),
        Entry(edit) => gm(|desk| catalogue::edit(desk, edit)),
        Remove { name } => gm(|desk| catalogue::remove(desk, name)),
        Character(edit) => gm(|desk| manage::edit(desk, edit)).because(&edit.reason),
        Inbox => gm(|desk| inbox::list(desk)),
        Matter { matter } => gm(|desk| inbox::open(desk, *matter)),
        Settle { matter, verdict, step } => {
            gm(|desk| inbox::settle(desk, *matter, verdict.clone(), *step))
        }
        Claims => gm(|desk| claims::list(desk)),
        SettleClaims { matters, approve } => gm(|desk| claims::settle_all(desk, matters, *approve)),
        Reveal { name, to, holder, category } => gm(|desk| {
            reveal::reveal(desk, name, to.as_deref(), holder.as_deref(), category.as_deref())
        }),
        Curse { character, item, secretly } => {
            gm(|desk| curse::begin(desk, character, item, *secretly))
        }
        Damage { character, item, amount, ruined } => {
            gm(|desk| items::damage(desk, character, item, *amount, *ruined))
        }
        Item { character, item, stats, reason } => {
            gm(|desk| items::correct(desk, character, item, stats.as_deref())).because(reason)
        }
        Undo { entry } => gm(|desk| undo::preview(desk, *entry)).surveying(),
        ConfirmUndo { entry } => gm(|desk| undo::confirm(desk, *entry)),
        House { set, reset } => gm(|desk| house::house(desk, set.as_deref(), reset.as_deref())),
        Import { upload, previewed } => {
            gm(|desk| spreadsheet::import(desk, *upload, *previewed)).rehearsed()
        }
        Overview => gm(|desk| overview::overview(desk)).surveying(),
        Project(edit) => gm(|desk| projects::edit(desk, edit)).because(&edit.reason),
        Act { project, action, step } => gm(|desk| projects::act(desk, *project, action, *step)),
    }
}
