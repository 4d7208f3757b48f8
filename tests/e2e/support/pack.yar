// A second engine for the browser tests. Its rules match only the words that samples.ts writes.
rule Canary_Dropper : dropper
{
  meta:
    author = "Assay tests"
    description = "Stands in for a malicious program"
    family = "canary"
  strings:
    $marker = "canary-dropper"
  condition:
    $marker
}

rule SUSP_Canary_Script : script
{
  strings:
    $marker = "canary-script"
  condition:
    $marker
}
