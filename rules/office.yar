// These rules read what Assay decodes from a document. Each such part starts with its name, as in "[macros]".

rule Office_Macros : macros
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The document has macros"
    severity = "info"
  strings:
    $part = "[macros]\n"
  condition:
    $part at 0
}

rule Office_Macro_Auto_Run : auto_run
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "A macro runs by itself when the document is opened or closed"
    severity = "info"
  strings:
    $handler = /\b(Sub|Function)\s{1,9}(Auto_?(Open|Close|Exec)|(Document|Workbook)_(Open|Close|BeforeClose|Activate))\b/ nocase
    $sheet_name = /\n(_xlnm\.|' Started by )?Auto_(Open|Close)/ nocase
  condition:
    Office_Macros and any of them
}

rule Office_Macro_Auto_Run_Download
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "A macro runs by itself, and saves or starts what it downloads"
    severity = "suspicious"
  strings:
    $to_file = "URLDownloadTo" nocase
    $request = /XMLHTTP|WinHttpRequest|InternetOpenUrl/ nocase
    $use_save = "SaveToFile" nocase
    $use_write = "For Binary" nocase
    $use_start = /\bShell\s?[ ("]|WScript\.Shell|ShellExecute/ nocase
  condition:
    Office_Macro_Auto_Run and ($to_file or ($request and any of ($use_*)))
}

rule Office_Macro_Auto_Run_Shell
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "A macro runs by itself, and starts a shell, a script host or a command that it disguises"
    severity = "suspicious"
  strings:
    $start = /\bShell\s?[ ("]|WScript\.Shell|ShellExecute|Win32_Process|CreateProcess|=EXEC\(/ nocase
    $program = /powershell|\bcmd(\.exe)?\s{1,9}\/[ckr]|mshta|[wc]script(\.exe|\s)|rundll32|regsvr32|certutil|bitsadmin|msiexec/ nocase
    $reversed = "StrReverse" nocase
    $character = /\bChr[WB]?\$?\(/ nocase
  condition:
    Office_Macro_Auto_Run and $start and ($program or $reversed or #character >= 30)
}

rule Office_Macro_Auto_Run_Injection
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "A macro runs by itself, and starts code in memory that it has set aside"
    severity = "suspicious"
  strings:
    $allocate = /VirtualAlloc|NtAllocateVirtualMemory|HeapCreate/ nocase
    $run = /Create(Remote)?Thread|QueueUserAPC|CallWindowProc|EnumSystemLocales/ nocase
  condition:
    Office_Macro_Auto_Run and all of them
}

rule Office_Hidden_Macro_Sheet_Auto_Run
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "A hidden Excel 4.0 macro sheet runs by itself"
    severity = "suspicious"
  strings:
    $hidden = "\n' Excel 4.0 macro sheet, hidden"
  condition:
    Office_Macro_Auto_Run and $hidden
}

rule Office_Remote_Template : remote_template
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The document loads its template from a web server"
    severity = "info"
  strings:
    $part = "[references]\n"
    $remote = /\nattachedTemplate (https?|ftp):/ nocase
  condition:
    $part at 0 and $remote
}

rule Office_Remote_Template_With_Code
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The document loads a template from a web server, and not one of the kind that cannot hold macros"
    severity = "suspicious"
  strings:
    $remote = /\nattachedTemplate (https?|ftp):[^\n]{0,200}/ nocase
    $without_macros = /\nattachedTemplate (https?|ftp):[^\n?#]{1,1000}\.dotx\n/ nocase
  condition:
    Office_Remote_Template and #remote > #without_macros
}

rule Office_Remote_Object_Handler
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The document loads a remote object that Windows would run as a page or a script"
    severity = "suspicious"
  strings:
    $part = "[references]\n"
    $handler = /\n(oleObject|frame) (mhtml|ms-msdt|search-ms|script):[^\n]{0,200}/ nocase
    $script = /\n(oleObject|frame) https?:[^\n]{1,1000}(!|\.(hta|sct|rtf))\n/ nocase
  condition:
    $part at 0 and ($handler or $script)
}
