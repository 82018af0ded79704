//! The stated limits. Each is far above real use; `docs/hosting.md` lists them.

pub const NAME_CHARS: usize = 80;
pub const TEXT_CHARS: usize = 1_000;
/// A GM's notes, and likewise public notes, which gather a spreadsheet's spare columns.
pub const NOTE_CHARS: usize = 4_000;
pub const LIST_LENGTH: usize = 100;
pub const QUANTITY: i64 = 1_000_000;
/// In copper: ten billion gold.
pub const COINS: i64 = 1_000_000_000_000;
/// A century, in days.
pub const DAYS: i64 = 36_500;
pub const STEPS_AT_ONCE: i64 = 100;
pub const ITEMS_AT_ONCE: i64 = 100;

/// Stocks, items and lessons that one grant, take or split moves, among all its characters.
pub const HANDED_OUT_AT_ONCE: usize = 10_000;
pub const CAMPAIGNS_PER_GUILD: usize = 25;
pub const CHARACTERS_PER_CAMPAIGN: usize = 2_000;
pub const ENTRIES_PER_CAMPAIGN: usize = 50_000;
pub const PROJECTS_PER_CHARACTER: usize = 50;
pub const ITEMS_PER_CHARACTER: usize = 2_000;
pub const COMMANDS_WAITING_PER_MEMBER: usize = 10;

pub const SHEET_BYTES: usize = 5 << 20;
pub const SHEET_UNPACKED_BYTES: usize = 50 << 20;
pub const SHEET_ROWS: usize = 20_000;
/// The text of every cell that is read, counted each time that a workbook repeats it.
pub const SHEET_TEXT_BYTES: usize = 10 << 20;
/// The names in all of a file's lists.
pub const SHEET_LISTED_NAMES: usize = 500_000;
/// Errors, and likewise warnings, that one preview lists.
pub const SHEET_REMARKS: usize = 20_000;
/// Stocks, items, lessons and projects that one import hands to characters.
pub const SHEET_HOLDINGS: usize = 20_000;
pub const SHEET_HEADERS_REMEMBERED: i64 = 100;

pub const MEGABYTE: u64 = 1_000_000;
/// Just under what Discord lets anyone attach.
pub const EXPORT_BYTES: u64 = 10 * MEGABYTE;
pub const UNPACKED_EXPORT_BYTES: u64 = 300 * MEGABYTE;
pub const UNPACKED_EXPORT_BYTES_FOR_HOST: u64 = 10_000 * MEGABYTE;
pub const EXPORT_ROW_BYTES: u64 = 3 * MEGABYTE;

/// The controls of a member's older private cards are deleted.
pub const PRIVATE_CARDS_PER_MEMBER: i64 = 500;
pub const QUESTIONS_PER_CHARACTER: usize = 5;

pub const SITES_PER_CAMPAIGN: usize = 1_000;
pub const OFFERS_PER_CHARACTER: usize = 25;
