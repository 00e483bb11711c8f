//! The functions whose names start with `path_`.

use super::call::functions;
use super::descriptors::{RIGHT_TO_READ, RIGHT_TO_WRITE, mode_of, times};
use super::{Call, Halt, Outcome};
use crate::host::{Errno, MAX_PATH, Mode, Opening, Result, Target};

functions! { c;
    path_open(fd: i32, lookup: u32, path: u32, size: u32, opening: u32, rights: u64, _: u64, flags: u32, out: u32) =>
        c.on((fd, path, size), lookup, |c, target| {
            let mut mode = mode_of(flags);
            mode.set(Mode::WRITE, rights & RIGHT_TO_WRITE != 0);
            mode.set(Mode::READ, rights & RIGHT_TO_READ != 0 || rights & RIGHT_TO_WRITE == 0);
            c.bytes(out, 4)?;
            let object = c.open(target, mode, Opening::from_bits_truncate(opening as u8), 0o666)?;
            c.descriptors.add(object, mode, false).and_then(|number| c.store(out, number))
        });
    path_create_directory(fd: i32, path: u32, size: u32) => c.on((fd, path, size), 0, |c, it| c.make_folder(it, 0o777));
    path_remove_directory(fd: i32, path: u32, size: u32) => c.on((fd, path, size), 0, |c, it| c.remove(it, true));
    path_unlink_file(fd: i32, path: u32, size: u32) => c.on((fd, path, size), 0, |c, it| c.remove(it, false));
    path_filestat_get(fd: i32, lookup: u32, path: u32, size: u32, out: u32) =>
        c.on((fd, path, size), lookup, |c, it| c.store_status(it, out));
    path_filestat_set_times(fd: i32, lookup: u32, path: u32, size: u32, accessed: i64, written: i64, flags: u32) =>
        c.on((fd, path, size), lookup, |c, it| c.set_times(it, times([accessed, written], flags)?));
    path_readlink(fd: i32, path: u32, size: u32, buffer: u32, room: u32, out: u32) =>
        c.on((fd, path, size), 0, |c, it| {
            let mut contents = c.read_link(it)?;
            contents.truncate(room as usize);
            c.store_bytes(buffer, &contents).and(c.store(out, contents.len() as u32))
        });
    path_symlink(contents: u32, length: u32, fd: i32, path: u32, size: u32) =>
        c.on((fd, path, size), 0, |c, it| c.path(contents, length).and_then(|contents| c.make_link(&contents, it)));
    path_link(from: i32, lookup: u32, old: u32, old_size: u32, to: i32, new: u32, new_size: u32) =>
        c.on((from, old, old_size), lookup, |c, old| c.on((to, new, new_size), 0, |c, new| c.hard_link(old, new)));
    path_rename(from: i32, old: u32, old_size: u32, to: i32, new: u32, new_size: u32) =>
        c.on((from, old, old_size), 0, |c, old| c.on((to, new, new_size), 0, |c, new| c.rename(old, new, true)));
}

/// Of the folder that it starts from. A link may lead elsewhere, but only within the guest's tree.
fn climbs_out(path: &[u8]) -> bool {
    let depth = path.split(|&byte| byte == b'/').try_fold(0_u32, |depth, name| match name {
        b"" | b"." => Some(depth),
        b".." => depth.checked_sub(1),
        _ => Some(depth + 1),
    });
    path.starts_with(b"/") || depth.is_none()
}

impl Call<'_> {
    fn path(&self, address: u32, size: u32) -> Result<Vec<u8>> {
        if size as usize >= MAX_PATH { Err(Errno::NAMETOOLONG) } else { self.bytes(address, size).map(<[u8]>::to_vec) }
    }

    fn on<E>(
        &mut self,
        (fd, address, size): (i32, u32, u32),
        lookup: u32,
        act: impl FnOnce(&mut Self, Target) -> std::result::Result<(), E>,
    ) -> Outcome
    where
        Halt: From<E> + From<Errno>,
    {
        let (base, path) = (self.handle(fd)?, self.path(address, size)?);
        let target = Target::Path { base: Some(base), path: &path, follows: lookup & 1 != 0 };
        if climbs_out(&path) { Err(Halt::NotCapable) } else { Ok(act(self, target)?) }
    }
}
