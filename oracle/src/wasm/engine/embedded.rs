//! The child's side of an engine that is linked in. A message is its length and then `postcard`'s encoding.

use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::os::fd::AsFd;

use anyhow::Result;
use corpus::wasm::{End, Image, Outcome, State};
use serde::{Deserialize, Serialize};

/// The names under which state is exported.
pub const MEMORY: &str = "isadiff memory";

pub fn global_name(index: u32) -> String {
    format!("isadiff global {index}")
}

#[derive(Serialize, Deserialize)]
pub struct Request<'a> {
    pub binary: &'a [u8],
    pub globals: u32,
    /// Whether an instance is as new once its memory and globals have been put back.
    pub is_reusable: bool,
    pub calls: Vec<(&'a str, Vec<u128>)>,
}

/// An instance in some engine. Values are bits, as in an [`Outcome`].
pub trait Embedded: Sized {
    type Engine;
    type Module;

    fn engine() -> Result<Self::Engine>;
    fn compile(engine: &Self::Engine, binary: &[u8]) -> Result<Self::Module, End>;
    fn instantiate(module: &Self::Module, globals: u32) -> Result<Self, End>;
    fn call(&mut self, export: &str, arguments: &[u128]) -> End;
    fn globals(&mut self) -> Vec<u128>;
    /// To the values that they had after instantiation.
    fn reset_globals(&mut self);
    fn memory(&mut self) -> &mut [u8];
}

pub fn framed(message: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; 4];
    postcard::to_extend(message, &mut bytes)?;
    let length = u32::try_from(bytes.len() - 4)?;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    Ok(bytes)
}

pub fn serve<E: Embedded>() -> Result<()> {
    // `Stdout` would cut a message at its last newline.
    let mut output = File::from(std::io::stdout().as_fd().try_clone_to_owned()?);
    let (engine, mut input, mut length) = (E::engine()?, BufReader::with_capacity(1 << 16, std::io::stdin()), [0; 4]);
    crate::process::confine()?;
    while input.read_exact(&mut length).is_ok() {
        let mut request = vec![0; u32::from_le_bytes(length) as usize];
        input.read_exact(&mut request)?;
        output.write_all(&framed(&answer::<E>(&engine, &postcard::from_bytes(&request)?))?)?;
    }
    Ok(())
}

fn answer<E: Embedded>(engine: &E::Engine, request: &Request) -> Vec<Outcome> {
    let (module, mut kept) = (E::compile(engine, request.binary), None);
    let mut call = |export, arguments| {
        let (mut instance, initial) = match kept.take() {
            Some(kept) => kept,
            None => {
                let mut instance = E::instantiate(module.as_ref().map_err(End::clone)?, request.globals)?;
                let initial = request.is_reusable.then(|| Image::of(instance.memory()));
                (instance, initial)
            }
        };
        let end = instance.call(export, arguments);
        let state = State { globals: instance.globals(), memory: Image::of(instance.memory()) };
        if let Some(image) = &initial {
            state.memory.change_to(image, instance.memory());
            instance.reset_globals();
            kept = Some((instance, initial));
        }
        Ok(Outcome { end, state: Some(state) })
    };
    request
        .calls
        .iter()
        .map(|(export, arguments)| call(export, arguments).unwrap_or_else(|end| Outcome { end, state: None }))
        .collect()
}
