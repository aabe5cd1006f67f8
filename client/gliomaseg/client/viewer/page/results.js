// Getting things out: saving, downloads and the comparison.

import { $, element, onPicked, toast } from "./dom.js";
import { showComparison } from "./panel.js";

const UNTIL_DONE = { seconds: 600 };

export function startResults(current, onSaved) {
  $("#save").onclick = async () => {
    toast("Saving…", UNTIL_DONE);
    toast(`Saved in ${await current().save()}`);
    onSaved();
  };

  $("#downloads").onclick = async ({ target: { value: what } }) => {
    if (!what) return;
    const study = current();
    $("#downloads").hidePopover();
    toast("Preparing the download…", UNTIL_DONE);
    await study.sync();
    const href = URL.createObjectURL(await (await study.call("download", { what })).blob());
    const download = `${study.name}_${study.report.edited ? "edited_" : ""}${what}`;
    element("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    toast("");
  };

  $("#compare").onclick = () => $("#earlier-report").click();
  onPicked("#earlier-report", async ([file]) => {
    await current().sync();
    showComparison(await (await current().call("compare", { name: file.name }, file)).json());
  });
}
