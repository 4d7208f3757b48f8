// These rules read the part "[actions]", in which Assay lists a PDF's actions as "automatic Launch: target".

rule PDF_JavaScript : pdf_script
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The PDF has JavaScript, as many forms do"
    severity = "info"
  strings:
    $part = "[actions]\n"
    $script = /\n(automatic|manual) JavaScript:/
  condition:
    $part at 0 and $script
}

rule PDF_Launch : pdf_launch
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The PDF can open another file"
    severity = "info"
  strings:
    $part = "[actions]\n"
    $launch = /\n(automatic|manual) Launch:/
  condition:
    $part at 0 and $launch
}

rule PDF_Launch_Program
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The PDF starts a program or a script, or opens another file unasked"
    severity = "suspicious"
  strings:
    $unasked = /\nautomatic Launch:[^\n]{0,200}/
    $program = /\nmanual Launch:[^\n]{0,500}(\.(exe|scr|bat|cmd|vbs|jse?|hta|ps1|lnk|msi|jar)["\s]|\b(cmd|powershell|mshta)\s)/ nocase
  condition:
    PDF_Launch and any of them
}

rule PDF_Script_Opens_Payload
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "A script in the PDF opens an attached file, or the address of a program"
    severity = "suspicious"
  strings:
    $export = "exportDataObject"
    $and_open = /nLaunch["']?\s{0,9}:\s{0,9}[12]/
    $fetch_program = /launchURL\s{0,9}\([^)]{1,500}\.(exe|scr|hta|vbs|js|msi|iso|lnk)["'?]/ nocase
  condition:
    PDF_JavaScript and (($export and $and_open) or $fetch_program)
}

rule PDF_Script_Obfuscated
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "A script runs when the PDF is opened, and evaluates text that it decodes or holds escaped machine code"
    severity = "suspicious"
  strings:
    $automatic = "\nautomatic JavaScript:"
    $evaluate = /\beval\s{0,9}\(\s{0,9}(unescape|String\.fromCharCode|decodeURIComponent|util\.stringFromStream)/
    $machine_code = /(%u[0-9a-fA-F]{4}){16}/
  condition:
    PDF_JavaScript and $automatic and ($evaluate or $machine_code)
}
