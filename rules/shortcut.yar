// These rules read the part "[shortcut]", in which Assay lists a shortcut's fields as "Target: value".

rule Shortcut_Shell : shortcut_shell
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The shortcut starts a shell or a script host"
    severity = "info"
  strings:
    $part = "[shortcut]\n"
    $shell = /\n(Target|Also named): ([^\n]{0,600}[\\\/ ])?(cmd|powershell|pwsh|mshta|[wc]script|rundll32|regsvr32|msiexec|conhost|forfiles|wmic|certutil|bitsadmin|curl)(\.exe)?[,\n]|\nTarget: %comspec%/ nocase
  condition:
    $part at 0 and $shell
}

rule Shortcut_Shell_Download
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The shortcut starts a shell with a remote address or an encoded command"
    severity = "suspicious"
  strings:
    $arguments = "\nArguments: "
    $remote = /(https?|ftp):\/\/[^\s"']{1,100}|\\\\[\w.-]{1,100}@(SSL|\d)/ nocase
    $fetch = /Download(String|File|Data)|Invoke-(WebRequest|RestMethod)|\b(iwr|irm)\s/ nocase
    $encoded = /FromBase64String|\s[-\/]e[ncodema]{0,13}\s["']?[a-z0-9+\/]{20}/ nocase
  condition:
    Shortcut_Shell and for any of ($remote, $fetch, $encoded) : ($ in (@arguments..filesize))
}

rule Shortcut_Shell_Disguised
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The shortcut starts a shell, and wears a document's icon or hides its command"
    severity = "suspicious"
  strings:
    $icon = /\nIcon: [^\n]{0,300}(\.(pdf|docx?|xlsx?|txt|jpe?g|png)|(acrord32|acrobat|winword|wordicon|excel|msedge|notepad|wordpad)\.exe)\n/ nocase
    $padding = "\nBlank padding: "
    $carets = /(\w\^){5}/
  condition:
    Shortcut_Shell and any of them
}
