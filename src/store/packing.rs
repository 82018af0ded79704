//! The JSON that a campaign piles up is compressed. One value is too short to repeat itself, so
//! LZ4 is given a dictionary of what most values say.
//!
//! A packed value is a blob. Text in the same column is plain JSON, as format 1 wrote it.

use std::borrow::Cow;

use lz4_flex::block::{compress_prepend_size_with_dict, decompress_with_dict, uncompressed_size};
use rusqlite::Connection;
use rusqlite::functions::FunctionFlags;
use rusqlite::types::{FromSqlError, FromSqlResult, Value, ValueRef};

use super::Result;

/// A released format: stored values point into it, so not one byte may change.
const DICTIONARY: &str = concat!(
    // Replies
    r#"{"card":{"title":"","lines":[[{"text":""}],[],[{"strong":""},{"text":": "},{"time":17"#,
    r#"}],[{"text":"Downtime: days"}]],"footer":"Entry . /gm undo entry: takes it back.","#,
    r#""tone":"good","buttons":[{"label":"Work","look":"main","target":":0"},{"label":""#,
    r#":1"},{"label":"Details","target":":2"}],"selects":[{"prompt":"","options":[[""#,
    r#"]],"chosen":null}]},"delivery":"private"}"}]},"delivery":"public"}"#,
    // Terms and materials
    r#"{"task":"enchant","subject":{"id":0,"kind":"enchantment","name":"","effect":"","rare":true"#,
    r#"{"task":"craft","subject":{"id":10000,"kind":"recipe","name":"","fields":{"category":""#,
    r#"","description":"A ","materials":[[1,""],[1,""]],"price":00,"rarity":"uncommon","level":"#,
    r#"}},"materials":[{"id":100000,"name":"","quantity":1,"fields":{"description":"A "#,
    r#".","difficulty":0,"for sale":true,"kind":"","listed":true,"price":"#,
    r#"00,"rarity":"common"}},{"id":10000,"for sale":false,"listed":false,"secret":""#,
    r#"00,"rarity":"common"}}],"coins":0,"quantity":1},"options":{"style":"},"house":{""#,
    // Controls
    r#"[{"request":{"gm":{"settle":{"matter":,"verdict":"approve","step":}}},"manner":"once"},"#,
    r#"{"request":{"gm":{"confirm_undo":{"entry":{"act":{"request":{"page":{"of":{"gm_view":"#,
    r#"{"player":{"request":{"inspect":{"name":{"history":{"before":{"assist":{"project":"#,
    r#"000001,"request":{"buy_for_plan":{"what":"","order":{"chosen":[["#,
    r#"000001,"request":{"start":{"order":{"subject":10000,"quote":{"coins":0,"materials":[[100000"#,
    r#",1]]}}}}},"manner":"once"},{"request":{"player":{"character":"#,
    r#"000001,"request":{"plan":{"subject":10000,"materials":"1 "#,
    r#""}}}},"manner":"redraw"},{"request":{"player":{"character":"#,
    r#"000001,"request":{"plan_page":{"order":{"subject":10000,"materials":"1 ","quantity":1,"#,
    r#""private":false},"page":"brief"},"page":"odds"},"page":"details"}}}}},"#,
    r#"000001,"request":{"role_play":{"project":000001,"action":"finish","step":"#,
    r#"[{"request":{"player":{"character":000001,"request":{"work":{"project":"#,
    r#"000001,"action":"work","times":100,"step":"#,
    r#"}}}}},{"request":{"player":{"request":{"details":{"entry":}}}}}]"#,
    // Changes
    r#"[{"added":{"table":"projects","id":000001}},{"added":{"table":"knowledge","id":"#,
    r#"000002}},{"added":{"table":"matters","id":[{"added":{"table":"items","id":"#,
    r#"000001}},{"edited":{"table":"items","id":000001,"before":{"owner":},"after":{"owner":null}}}"#,
    r#"000001,"before":{"ending":null,"stage":"active","state":{""#,
    r#"},"after":{"ending":"Made","stage":"ended","state":{""#,
    r#"[{"edited":{"table":"projects","id":000001,"before":{"rolled":false,"state":{"successes":"#,
    r#"},"after":{"rolled":true,"state":{"progress":000001,"before":{"state":{"successes":"#,
    r#"},"step":,"touched":17},"after":{"state":{"successes":},"after":{"step":}}}]"#,
    // Stories
    r#"{"title":" buys  sells  gives  starts  gets  is made"}},{"aside":[,"note":"","#,
    r#"Bought 1  for  gp."}}],"cause":"buying"}"}}],"cause":"crafting"}"#,
    r#""typed_dice":true,"secrets":[{"material":,"edition":}],"category":""#,
    r#""arithmetic":"gm","audience":"crafter","from_materials":true},{"fact":{"audience":"gm","#,
    r#"","beats":[{"fact":{"audience":"everyone","text":"It takes 1  gp."}}]}"#,
    r#" works on ","beats":[{"check":{"label":"Craft Work"#,
    r#" check","roll":{"die":{"Plain":20},"faces":[]},"modifiers":[{"label":"strength","amount":"#,
    r#"},{"label":"proficiency","amount":}],"target":"#,
    r#","verdict":"Failure","arithmetic":"everyone","audience":"everyone"}}]}"#,
    r#","verdict":"Success","arithmetic":"everyone","audience":"everyone"}},"#,
    r#"{"fact":{"audience":"everyone","text":"The "#,
);

pub fn pack(json: String) -> Value {
    // Packing adds a few bytes of its own.
    if json.len() < 16 {
        return json.into();
    }
    compress_prepend_size_with_dict(json.as_bytes(), DICTIONARY.as_bytes()).into()
}

pub fn unpack(stored: ValueRef<'_>) -> FromSqlResult<Cow<'_, str>> {
    let ValueRef::Blob(packed) = stored else { return stored.as_str().map(Cow::Borrowed) };
    let json = uncompressed_size(packed).and_then(|(size, block)| {
        // A damaged size must not reserve gigabytes. LZ4 never shrinks anything 256 times.
        decompress_with_dict(block, size.min(256 * packed.len()), DICTIONARY.as_bytes())
    });
    String::from_utf8(json.map_err(FromSqlError::other)?)
        .map(Cow::Owned)
        .map_err(FromSqlError::other)
}

/// Lets SQL call `pack` and `unpack`.
pub fn add_functions(connection: &Connection) -> Result<()> {
    let pure = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    connection.create_scalar_function("pack", 1, pure, |call| call.get(0).map(pack))?;
    connection
        .create_scalar_function("unpack", 1, pure, |call| Ok(unpack(call.get_raw(0))?.into_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dictionary_is_the_released_one() {
        let mut checksum = flate2::Crc::new();
        checksum.update(DICTIONARY.as_bytes());
        assert_eq!(checksum.sum(), 4_289_264_857);
    }

    #[test]
    fn packed_and_plain_values_read_alike() {
        let json = r#"{"title":"Åsa works on Épée","beats":[{"check":{"label":"Work check"}}]}"#;
        let Value::Blob(packed) = pack(json.to_owned()) else { panic!("it was not packed") };
        assert!(packed.len() < json.len());
        assert_eq!(unpack(ValueRef::Blob(&packed)).unwrap(), json);
        assert_eq!(unpack(json.into()).unwrap(), json);
        assert!(unpack(ValueRef::Blob(&packed[..packed.len() - 1])).is_err());
    }
}
