rule PowerShell_Encoded_Command : encoded_powershell
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "A PowerShell command is given in Base64"
    severity = "info"
  strings:
    $encoded = /(powershell|pwsh)[^\n\x00]{0,200}\s[-\/]e[ncodema]{0,13}\s{1,9}["']?[a-z0-9+\/]{20}/ nocase ascii wide
  condition:
    $encoded
}

rule PowerShell_Encoded_Hidden
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "An encoded PowerShell command runs in a hidden window"
    severity = "suspicious"
  strings:
    $hidden = /(powershell|pwsh)[^\n\x00]{0,200}\s[-\/]w[indowstyle]{0,10}\s{1,9}["']?(h[iden]{0,5}|1)["'\s]/ nocase ascii wide
  condition:
    PowerShell_Encoded_Command and $hidden
}

rule PowerShell_Encoded_Download
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "An encoded PowerShell command downloads something, or runs text as code"
    severity = "suspicious"
  strings:
    // PowerShell encodes UTF-16, hence `wide`. Base64 cannot be matched in any letter case, hence the spellings.
    $client = "WebClient" wide base64 base64wide
    $client_lower = "webclient" wide base64 base64wide
    $download = ".Download" wide base64 base64wide
    $request = "Invoke-WebRequest" wide base64 base64wide
    $request_short = "iwr " wide base64 base64wide
    $run = "Invoke-Expression" wide base64 base64wide
    $run_short = "IEX" wide base64 base64wide
    $run_lower = "iex" wide base64 base64wide
  condition:
    PowerShell_Encoded_Command and any of them
}

rule PowerShell_Hidden_Download_And_Run
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "PowerShell runs what it downloads or decodes, in a hidden window"
    severity = "suspicious"
  strings:
    $hidden = /(powershell|pwsh)[^\n\x00]{0,200}\s[-\/]w[indowstyle]{0,10}\s{1,9}["']?(h[iden]{0,5}|1)["'\s]/ nocase ascii wide
    $get = /Download(String|File|Data)|Invoke-(WebRequest|RestMethod)|FromBase64String|[ (]i(wr|rm) / nocase ascii wide
    $run = /Invoke-Expression|Start-Process|[ |("]iex[ ("\r\n]/ nocase ascii wide
  condition:
    // All in one command, so that a manual which mentions each is left alone.
    $hidden and $get in (@hidden..@hidden + 2000) and $run in (@hidden..@hidden + 2000)
}
