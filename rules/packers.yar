import "math"
import "pe"

rule Packer_UPX : packed upx
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The program is packed with UPX"
    severity = "info"
  strings:
    $mark = "UPX!"
  condition:
    (uint32(0) == 0x464c457f and $mark in (0..1024)) or
    (uint16(0) == 0x5a4d and for any section in pe.sections : (section.name == "UPX0" or section.name == "UPX1"))
}

rule Packer_Known_Sections : packed
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The program has the sections of ASPack, MPRESS, PECompact, Petite, NsPack, MEW, Upack, WWPack, yoda, Enigma, Themida or VMProtect"
    severity = "info"
  condition:
    uint16(0) == 0x5a4d and for any section in pe.sections : (
      section.name matches /^(\.aspack|\.MPRESS[12]|PEC2|\.petite|\.?nsp[01]|MEW|\.Upack|\.WWP32|yC$|\.enigma[12]|\.themida|\.winlice|\.vmp[01])/
    )
}

rule Packer_Unpacks_Itself : packed
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The program starts in a writable section that is compressed or encrypted"
    severity = "info"
  condition:
    uint16(0) == 0x5a4d and for any section in pe.sections : (
      pe.entry_point_raw >= section.virtual_address and
      pe.entry_point_raw < section.virtual_address + section.virtual_size and
      section.characteristics & pe.SECTION_MEM_WRITE != 0 and
      math.entropy(section.raw_data_offset, math.min(section.raw_data_size, 1048576)) > 7.2
    )
}

rule Packer_UPX_Disguised
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The program is packed with UPX, and its sections are renamed to hide that"
    severity = "suspicious"
  strings:
    $mark = "UPX!"
  condition:
    uint16(0) == 0x5a4d and not Packer_UPX and $mark in (0..1024) and pe.sections[0].raw_data_size == 0
}

rule Packer_Posing_As_Microsoft
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The program is packed and unsigned, and says that Microsoft made it"
    severity = "suspicious"
  condition:
    (Packer_UPX or Packer_Known_Sections or Packer_Unpacks_Itself) and
    pe.version_info["CompanyName"] istartswith "Microsoft" and pe.number_of_signatures == 0
}
