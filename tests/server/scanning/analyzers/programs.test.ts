import { analysisOf, byName } from '../../../support/samples/analysisOf';
import { noise } from '../../../support/samples/bytes';
import { elfFile } from '../../../support/samples/elf';
import { peFile, SECTION_FLAGS } from '../../../support/samples/pe';

test.each([false, true])('a Windows program shows its structure (64-bit: %s)', async (is64) => {
  const version = { CompanyName: 'Пример', FileVersion: '1.2' };
  const sections = [{ name: '.text', data: noise(4096), flags: SECTION_FLAGS.writableCode }];
  const file = peFile({
    is64,
    isDll: true,
    exports: ['Start', 'Stop'],
    version,
    sections,
    overlay: 'abababab',
  });
  const { pe } = await analysisOf(file);

  expect(byName(pe.header)).toMatchObject({
    Type: is64 ? 'PE32+ library' : 'PE32 library',
    Machine: is64 ? 'x86-64' : 'x86',
    'Entry point': '0x1000 in .rdata',
    'Image base': is64 ? '0x140000000' : '0x400000',
    Mitigations: 'ASLR, DEP',
  });
  expect(pe.sections[1]).toMatchObject({
    name: '.text',
    size: 4096,
    permissions: 'rwx',
    entropy: expect.closeTo(7.95, 1),
  });
  expect(pe.imports).toEqual([{ library: 'KERNEL32.dll', functions: ['ExitProcess'] }]);
  expect(pe.exports).toEqual(['Start', 'Stop']);
  expect(byName(pe.version)).toEqual(version);
  expect(pe.overlay).toEqual({ offset: file.length - 8, size: 8, entropy: 1, is_signature: false });
});

test('a program that is cut short says so', async () => {
  const { pe, notes } = await analysisOf(peFile().subarray(0, 100));
  expect(pe).toBeUndefined();
  expect(notes).toEqual(['This Windows program could not be read through. It is cut short or damaged.']);
});

test('a list too long to show is cut, with a note', async () => {
  const { pe, notes } = await analysisOf(
    peFile({ exports: Array.from({ length: 2001 }, (_, n) => `f${n}`) }),
  );
  expect(pe.exports).toHaveLength(2000);
  expect(notes).toEqual([expect.stringContaining('cut short')]);
});

test('an ELF file shows its header and sections', async () => {
  const { elf } = await analysisOf(elfFile());
  expect(byName(elf.header)).toEqual({
    Type: 'Executable',
    Machine: 'x86-64',
    Class: '64-bit, little-endian',
    'Entry point': '0xffffffff81000001',
  });
  expect(elf.sections).toMatchObject([
    { name: '.text', size: 64, permissions: 'r-x', entropy: 0 },
    { name: '.shstrtab', permissions: '---' },
  ]);
});
