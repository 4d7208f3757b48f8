// The test string stands here as a pattern, not whole, so that no antivirus quarantines this file.
rule EICAR_Test_File : eicar test
{
  meta:
    author = "Assay"
    date = "2026-12-25"
    description = "The EICAR test file: harmless, and reported by every scanner so that it can be tested"
    severity = "malicious"
    family = "eicar"
  strings:
    $test_string = /X5O!P%@AP\[4\\PZX54\(P\^\)7CC\)7\}\$EICAR-STANDARD-ANTIVIRUS-TEST-FIL[E]!\$H\+H\*/
  condition:
    $test_string
}
