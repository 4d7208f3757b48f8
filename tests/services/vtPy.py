"""What a script for VirusTotal does, with only the host changed."""

import asyncio
import json
import sys

import vt

host, key, sample, sha256, copy = sys.argv[1:]


async def main():
    seen = {}
    async with vt.Client(key, host=host) as client:
        try:
            await client.get_object_async(f"/files/{sha256}")
        except vt.APIError as error:
            seen["before"] = error.code

        with open(sample, "rb") as file:
            analysis = await client.scan_file_async(file, wait_for_completion=True)
        seen["upload"] = [analysis.status, analysis.stats["malicious"]]

        report = await client.get_object_async(f"/files/{sha256}")
        threat = report.last_analysis_results["Starter pack"]["result"]
        seen["report"] = [report.id, report.meaningful_name, report.size, threat, type(report.last_analysis_date).__name__]

        answer = await (await client.post_async(f"/files/{sha256}/analyse")).json_async()
        analysis = await client.wait_for_analysis_completion(vt.Object.from_dict(answer["data"]))
        seen["rescan"] = [analysis.status, analysis.stats["malicious"]]

        with open(copy, "wb") as file:
            await client.download_file_async(sha256, file)
    print(json.dumps(seen))


asyncio.run(main())
