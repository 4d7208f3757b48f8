import { join, padTo, u16, u32, u64 } from './bytes';

/** A 64-bit Linux program with one section of code, which is `code` and is never run. */
export function elfFile(code: Buffer | string = Buffer.alloc(64)) {
  const names = padTo(join('\0.text\0.shstrtab\0'), 8);
  const [codeAt, namesAt] = [64, 64 + code.length];
  const section = (name, type, flags, address, offset, size) =>
    join(u32(name, type), u64(flags, address, offset, size, 0, 0, 0));
  return join(
    padTo(join('\x7fELF\x02\x01\x01'), 16),
    u16(2, 62),
    u32(1),
    u64(0xffffffff81000001n, 0, namesAt + names.length),
    u32(0),
    u16(64, 56, 0, 64, 3, 2),
    code,
    names,
    Buffer.alloc(64),
    section(1, 1, 6, 0xffffffff81000000n, codeAt, code.length),
    section(7, 3, 0, 0, namesAt, names.length),
  );
}
