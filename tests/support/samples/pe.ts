import { join, padTo, u16, u32, u64, utf16 } from './bytes';

const PAGE = 0x1000;
const SECTOR = 0x200;
const HEADERS = 0x400;
export const SECTION_FLAGS = { code: 0x60000020, data: 0x40000040, writableCode: 0xe0000020 };

function versionNode(key, value, children = [], isText = true) {
  const head = padTo(join(u16(0, isText ? value.length / 2 : value.length, +isText), utf16(`${key}\0`)), 4);
  const node = join(head, padTo(value, 4), children);
  node.writeUInt16LE(node.length);
  return node;
}

function versionResource(fields) {
  const none = Buffer.alloc(0);
  const strings = Object.entries(fields).map(([key, value]) => versionNode(key, utf16(`${value}\0`)));
  const table = versionNode('StringFileInfo', none, [versionNode('040904B0', none, strings)]);
  return versionNode('VS_VERSION_INFO', padTo(u32(0xfeef04bd, 0x10000), 52), [table], false);
}

/** The first section, with the import, export and resource tables. */
function tables({ imports, exports, version, is64 }) {
  let data = Buffer.alloc(4);
  const put = (...parts) => {
    const address = PAGE + data.length;
    data = padTo(join(data, ...parts), 4);
    return address;
  };
  const word = is64 ? u64 : u32;
  const thunk = (name) =>
    typeof name === 'number' ? (1n << (is64 ? 63n : 31n)) + BigInt(name) : put(u16(0), `${name}\0`);
  const descriptors = Object.entries(imports).map(([library, names]) => {
    const thunks = put(word(...names.map(thunk), 0));
    return u32(thunks, 0, 0, put(`${library}\0`), thunks);
  });
  const directories = Array.from({ length: 16 }, () => u32(0, 0));
  if (descriptors.length)
    directories[1] = u32(put(descriptors, Buffer.alloc(20)), 20 * descriptors.length + 20);
  if (exports.length) {
    const lists = [
      put(u32(...exports.map(() => PAGE))),
      put(u32(...exports.map((name) => put(`${name}\0`)))),
      put(u16(...exports.keys())),
    ];
    directories[0] = u32(
      put(u32(0, 0, 0, put('sample.dll\0'), 1, exports.length, exports.length, ...lists)),
      40,
    );
  }
  if (version) {
    const resource = versionResource(version);
    const level = (id, next) => join(u32(0, 0, 0), u16(0, 1), u32(id, next));
    const leaf = u32(put(resource), resource.length, 0, 0);
    directories[2] = u32(put(level(16, 0x80000018), level(1, 0x80000030), level(0x409, 0x48), leaf), 0x58);
  }
  return { data, directories };
}

/** A Windows program with real headers and tables, and no code. A number among the imports is an ordinal. */
export function peFile({
  imports = { 'KERNEL32.dll': ['ExitProcess'] },
  exports = [],
  version = null,
  sections = [],
  overlay = '',
  is64 = false,
  isDll = false,
  entryPoint = PAGE,
  linkedAt = '2024-03-01T12:00:00Z',
} = {}) {
  const { data, directories } = tables({ imports, exports, version, is64 });
  const all = [{ name: '.rdata', data }, ...sections];
  const bodies = all.map((section) => padTo(Buffer.from(section.data), SECTOR));
  let [address, offset] = [PAGE, HEADERS];
  const rows = all.map(({ name, flags = SECTION_FLAGS.data }, index) => {
    const { length } = bodies[index];
    const row = join(name.padEnd(8, '\0'), u32(length || PAGE, address, length, offset, 0, 0, 0, flags));
    address += Math.ceil((length || PAGE) / PAGE) * PAGE;
    offset += length;
    return row;
  });
  const optional = join(
    u16(is64 ? 0x20b : 0x10b, 14),
    u32(0, 0, 0, entryPoint, PAGE),
    is64 ? u64(0x140000000) : u32(0, 0x400000),
    u32(PAGE, SECTOR, 6, 0, 6, 0, address, HEADERS, 0),
    u16(3, 0x140),
    (is64 ? u64 : u32)(0x100000, PAGE, 0x100000, PAGE),
    u32(0, 16),
    directories,
  );
  const headers = join(
    padTo(join('MZ', Buffer.alloc(22), u16(0x40)), 0x3c),
    u32(0x40),
    'PE\0\0',
    u16(is64 ? 0x8664 : 0x14c, all.length),
    u32(Date.parse(linkedAt) / 1000, 0, 0),
    u16(optional.length, isDll ? 0x2002 : 2),
    optional,
    rows,
  );
  return join(padTo(headers, HEADERS), bodies, overlay);
}
