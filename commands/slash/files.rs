//! `/gm import` and `/gm export`.

use forgehand::limits;
use forgehand::service::{GmRequest, Service};
use forgehand::sheets::Format;
use serenity::all::Attachment;

use super::{Context, Outcome, ask_as_gm};
use crate::download;

#[derive(poise::ChoiceParameter)]
enum FormatChoice {
    #[name = "xlsx"]
    Xlsx,
    #[name = "csv"]
    Csv,
    #[name = "ledger"]
    Ledger,
}

/// Preview and import a spreadsheet of materials, recipes, characters, shop stock and more
#[poise::command(slash_command)]
pub async fn import(
    ctx: Context<'_>,
    #[description = "A CSV, TSV or xlsx file. Without one, a form takes a pasted table"]
    file: Option<Attachment>,
) -> Outcome {
    let Some(file) = file else { return ask_as_gm(ctx, GmRequest::PasteTable).await };
    let work = |service: Service, caller| async move {
        let download = download::attachment(&file, limits::SHEET_BYTES);
        service.import(caller, file.filename.clone(), download).await
    };
    ctx.data().respond_after_calls(ctx.interaction.into(), work).await;
    Ok(())
}

/// Get the catalogue, characters and projects as a spreadsheet to edit and import
#[poise::command(slash_command)]
pub async fn export(
    ctx: Context<'_>,
    #[description = "One workbook (the default), a CSV file for each table, or the whole ledger"]
    format: Option<FormatChoice>,
) -> Outcome {
    let format = match format {
        Some(FormatChoice::Ledger) => {
            return super::ask_as_gm(ctx, forgehand::service::GmRequest::Ledger).await;
        }
        Some(FormatChoice::Csv) => Format::Csv,
        Some(FormatChoice::Xlsx) | None => Format::Xlsx,
    };
    let work = |service: Service, caller| async move { service.export(caller, format).await };
    ctx.data().respond(ctx.interaction.into(), work).await;
    Ok(())
}
