rule HTML_Builds_Download : html_download
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "A script in the page makes a file and offers it for download, as an export button does"
    severity = "info"
  strings:
    $page = /<(!doctype html|html|head|body|svg|script)[\s>]/ nocase
    $script = "<script" nocase
    $make = /createObjectURL|msSave(OrOpen)?Blob|data:application\/[\w.-]{1,40};base64/
    $save = /\.download\s{0,9}=|["']download["']|\sdownload=|msSave(OrOpen)?Blob/
  condition:
    $page in (0..1024) and uint16(0) != 0x5a4d and $script and $make and $save
}

rule HTML_Smuggling
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The page carries a program or an archive in Base64, and saves it by script"
    severity = "suspicious"
  strings:
    $save_unasked = /\.click\s{0,9}\(|dispatchEvent|msSave(OrOpen)?Blob/
    // The first bytes of a Windows program, zip, RAR, 7z, cab, VHD or shortcut.
    $payload = /["'`,>](TV(qQ|pQ|oA|ro)|UEsDB|UmFyIRoH|N3q8rycc|TVNDRgAA|Y29uZWN0aXg|TAAAAAEUAgA)[A-Za-z0-9+\/]{60}/
    $decode = /\batob\s{0,9}\(/
    $long_text = /["'`,][A-Za-z0-9+\/]{400}/
    $risky_name = /(download["']?\s{0,9}[=,]|[nN]ame\s{0,9}=)\s{0,9}["'][^"'\n]{1,100}\.(exe|dll|scr|iso|img|vhdx?|lnk|hta|vbs|msi)["']/
    // An Office file is a zip too, and reports do offer their tables as one.
    $office_name = /\.(xlsx|docx|pptx)["']/
    $zip = /["'`,>]UEsDB[A-Za-z0-9+\/]{60}/
  condition:
    HTML_Builds_Download and $save_unasked and (
      ($payload and not ($office_name and #zip == #payload)) or ($decode and $long_text and $risky_name)
    )
}
