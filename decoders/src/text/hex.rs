//! Bytes as people paste them.

use super::{AsmError, Parser, Problem, quoted};

/// Reads bytes in memory order: `13051500`, `13 05 15 00` or `[0x13,0x05,0x15,0x00]`, with `#` before a comment.
pub fn parse_hex(text: &str) -> Result<Vec<u8>, AsmError> {
    let (mut parser, mut bytes) = (Parser::new(text, b'#'), Vec::new());
    while parser.next_statement() {
        if !b",[]".iter().any(|&sign| parser.eat(sign)) {
            group(&mut parser, &mut bytes).map_err(|problem| problem.locate(text))?;
        }
    }
    Ok(bytes)
}

fn group(parser: &mut Parser, bytes: &mut Vec<u8>) -> Result<(), Problem> {
    let (at, start) = (parser.position(), bytes.len());
    let (word, number) = parser.named("bytes in hex", |word| {
        let number = word.strip_prefix("0x").or(word.strip_prefix("0X"));
        let digits = number.unwrap_or(word);
        (!digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_hexdigit())).then_some((word, number))
    })?;
    let refusal = |why| Problem::new(at, format!("{} {why}", quoted(word)));
    match number {
        Some(digits) if digits.len() <= 2 => bytes.extend(u8::from_str_radix(digits, 16)),
        Some(_) => return Err(refusal("could be in either byte order: give the bytes in memory order, without `0x`")),
        None => {
            bytes.resize(start + word.len() / 2, 0);
            ::hex::decode_to_slice(word, &mut bytes[start..]).map_err(|_| refusal("has an odd number of digits"))?;
        }
    }
    Ok(())
}
