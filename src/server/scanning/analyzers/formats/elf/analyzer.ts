import { KIB } from '../../../../../contract/limits';
import type { ProgramSection } from '../../../../../contract/schemas/analysis';
import { hex, toFields, type Analyzer } from '../../analyzer';
import { entropyOf } from '../../general/entropy';
import type { Source } from '../../source';
import { ElfFile, isElf, type ElfSection } from './file';

const TYPES = ['None', 'Object file', 'Executable', 'Shared library', 'Core dump'];
const SHARED_OBJECT = 3;
const MACHINES: Record<number, string> = {
  2: 'SPARC',
  3: 'x86',
  4: 'Motorola 68000',
  8: 'MIPS',
  20: 'PowerPC',
  21: 'PowerPC 64',
  22: 'IBM S/390',
  40: 'ARM',
  42: 'SuperH',
  62: 'x86-64',
  183: 'ARM64',
  243: 'RISC-V',
};
const SECTION_TYPE = { unused: 0, memoryOnly: 8 };
const FLAG = { write: 1, load: 2, execute: 4 };

function toSection(source: Source, { name, type, flags, address, offset, size }: ElfSection): ProgramSection {
  const sizeInFile = type === SECTION_TYPE.memoryOnly ? 0 : size;
  return {
    name,
    address: hex(address),
    offset,
    size: sizeInFile,
    memory_size: flags & FLAG.load ? size : 0,
    permissions: `${flags & FLAG.load ? 'r' : '-'}${flags & FLAG.write ? 'w' : '-'}${flags & FLAG.execute ? 'x' : '-'}`,
    entropy: sizeInFile ? entropyOf(source, offset, size, 256 * KIB) : null,
  };
}

export const elfAnalyzer: Analyzer = {
  noun: 'ELF file',
  read(source) {
    if (!isElf(source)) return null;
    const elf = new ElfFile(source);
    const isProgram = elf.type === SHARED_OBJECT && elf.isPositionIndependentProgram();
    const header = toFields({
      Type: isProgram ? 'Position-independent executable' : (TYPES[elf.type] ?? hex(elf.type)),
      Machine: MACHINES[elf.machine] ?? hex(elf.machine),
      Class: `${elf.is64 ? 64 : 32}-bit, ${elf.isBigEndian ? 'big' : 'little'}-endian`,
      'Entry point': hex(elf.entryPoint),
      Interpreter: elf.interpreter(),
      Libraries: elf.libraries().join(', '),
    });
    const sections = elf.sections().filter(({ type }) => type !== SECTION_TYPE.unused);
    return { view: { elf: { header, sections: sections.map((section) => toSection(source, section)) } } };
  },
};
